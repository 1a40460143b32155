//! `llvm.arithmetic.fence`: nothing may be reassociated or contracted across it.
//!
//! DXIL has no fence, but a driver leaves alone what is not `fast`. So the operations on both sides
//! lose that.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{Body, Flags, InstId, Opcodes};

#[derive(Clone, Copy)]
enum Side {
    Operands,
    Users,
}

pub fn forbid_reassociation(body: &mut Body, intrinsics: &Intrinsics) {
    let fences = intrinsics.calls(body, &|intrinsic| intrinsic == Intrinsic::ArithmeticFence);
    if fences.is_empty() {
        return;
    }
    for side in [Side::Operands, Side::Users] {
        let mut is_seen = vec![false; body.inst_count()];
        let mut pending: Vec<InstId> = fences.iter().map(|&(call, _)| call).collect();
        while let Some(inst) = pending.pop() {
            for neighbour in neighbours(body, inst, side) {
                if std::mem::replace(&mut is_seen[neighbour.index()], true) {
                    continue;
                }
                body.set_flags(
                    neighbour,
                    body[neighbour]
                        .flags
                        .difference(Flags::REASSOC | Flags::CONTRACT),
                );
                if only_hands_on(body, neighbour) {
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
fn only_hands_on(body: &Body, inst: InstId) -> bool {
    let moves = Opcodes::PHI
        | Opcodes::SELECT
        | Opcodes::FREEZE
        | Opcodes::REARRANGE
        | Opcodes::EXTRACT_VALUE;
    body.is(inst, moves | Opcodes::CAST | Opcodes::FNEG)
}
