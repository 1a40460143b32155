//! `llvm.arithmetic.fence`: nothing may be reassociated or contracted across it.
//!
//! DXIL has no fence, but a driver leaves alone what is not `fast`. So the operations on both sides
//! lose that.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{Body, EntitySet, Flags, InstId, Opcodes};

#[derive(Clone, Copy)]
enum Side {
    Operands,
    Users,
}

pub fn forbid_reassociation(body: &mut Body, intrinsics: &Intrinsics) {
    let fences = intrinsics.calls(body, &|intrinsic| intrinsic == Intrinsic::ArithmeticFence);
    let rearranging = Flags::REASSOC | Flags::CONTRACT;
    for side in [Side::Operands, Side::Users] {
        let mut visited = EntitySet::new();
        let mut pending: Vec<InstId> = fences.iter().map(|&(call, _)| call).collect();
        while let Some(inst) = pending.pop() {
            for neighbour in neighbours(body, inst, side) {
                if !visited.insert(neighbour) {
                    continue;
                }
                body.set_flags(neighbour, body[neighbour].flags.difference(rearranging));
                if only_moves_value(body, neighbour) {
                    pending.push(neighbour);
                }
            }
        }
    }
}

fn neighbours(body: &Body, inst: InstId, side: Side) -> Vec<InstId> {
    match side {
        Side::Operands => body
            .operands(inst)
            .iter()
            .filter_map(|operand| operand.as_inst())
            .collect(),
        Side::Users => body.users(inst).collect(),
    }
}

/// Whether a later pass may take the instruction away, and leave the arithmetic beyond it next to
/// the fence.
fn only_moves_value(body: &Body, inst: InstId) -> bool {
    let moves = Opcodes::PHI
        | Opcodes::SELECT
        | Opcodes::FREEZE
        | Opcodes::REARRANGE
        | Opcodes::EXTRACT_VALUE;
    body.is(inst, moves | Opcodes::CAST | Opcodes::FNEG)
}
