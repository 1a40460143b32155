//! Follows handles and resource pointers from the calls that make them to their users.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{Body, CastOp, EntitySet, InstId, Op};

pub fn makes_pointer(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::GetPointer | Intrinsic::GetBasePointer)
}

/// Whether an instruction derives a pointer from its first operand.
pub fn derives_pointer(op: Op) -> bool {
    matches!(
        op,
        Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast)
    )
}

pub fn is_merge(op: Op) -> bool {
    matches!(op, Op::Phi | Op::Select)
}

/// Which argument of a call that makes a handle picks it from its heap or its range of registers.
pub fn index_argument(creator: Intrinsic) -> usize {
    if creator == Intrinsic::HandleFromHeap {
        0
    } else {
        3
    }
}

/// The calls of the intrinsics that `is_wanted` picks.
pub fn calls_of(
    body: &Body,
    intrinsics: &Intrinsics,
    is_wanted: fn(Intrinsic) -> bool,
) -> Vec<InstId> {
    let calls = intrinsics.calls(body, &is_wanted);
    calls.into_iter().map(|(call, _)| call).collect()
}

/// Where some values flow. Both lists are in the order of the function's text, so that no result
/// depends on the order of use lists.
pub struct Flow {
    /// The roots, and all that is derived from them.
    pub derived: Vec<InstId>,
    /// The other instructions that use one of those.
    pub users: Vec<InstId>,
}

/// Follows `roots` through each instruction whose operation `passes_on` picks.
pub fn follow(body: &Body, roots: &[InstId], passes_on: fn(Op) -> bool) -> Flow {
    let mut derived: EntitySet<InstId> = EntitySet::new();
    let mut users: EntitySet<InstId> = EntitySet::new();
    let mut worklist = roots.to_vec();
    while let Some(inst) = worklist.pop() {
        if !derived.insert(inst) {
            continue;
        }
        for user in body.users(inst) {
            if passes_on(body[user].op) {
                worklist.push(user);
            } else {
                users.insert(user);
            }
        }
    }
    let mut flow = Flow {
        derived: Vec::new(),
        users: Vec::new(),
    };
    for inst in body.insts() {
        if derived.contains(inst) {
            flow.derived.push(inst);
        }
        if users.contains(inst) {
            flow.users.push(inst);
        }
    }
    flow
}
