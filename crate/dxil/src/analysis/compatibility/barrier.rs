//! The four barrier operations, and what their operands ask for.

use ir::{Module, Value};

use crate::DxOp;

// The kinds of memory that `BarrierByMemoryType` orders.
const UAV_MEMORY: u64 = 1;
const GROUPSHARED_MEMORY: u64 = 2;
const NODE_INPUT_MEMORY: u64 = 4;
const NODE_OUTPUT_MEMORY: u64 = 8;

// The semantics of the barriers of shader model 6.8.
const GROUP_SYNC: u64 = 1;
const GROUP_SCOPE: u64 = 2;
const DEVICE_SCOPE: u64 = 4;

/// What a call of a barrier operation asks for.
#[derive(Clone, Copy)]
pub struct Barrier {
    pub needs_group: bool,
    pub needs_node: bool,
    /// Whether the plain `Barrier` operation can say the same.
    pub(super) has_plain_form: bool,
}

impl Barrier {
    // Bits of the plain operation's mode.
    pub const DEVICE_FENCE: u64 = 2;
    pub const GROUP_FENCE: u64 = 4;
    pub const GROUPSHARED_FENCE: u64 = 8;

    /// Every kind of memory, which means those that the stage has.
    pub const ALL_MEMORY: u64 =
        UAV_MEMORY | GROUPSHARED_MEMORY | NODE_INPUT_MEMORY | NODE_OUTPUT_MEMORY;
    pub const ALL_SEMANTICS: u64 = GROUP_SYNC | GROUP_SCOPE | DEVICE_SCOPE;

    /// Reads a call of `op`, if that is a barrier. `args` are the operands after the opcode.
    pub fn of(module: &Module, op: DxOp, args: &[Value]) -> Option<Barrier> {
        let constant = |index: usize| module.as_int(*args.get(index)?);
        let memory = match op {
            DxOp::Barrier => {
                return Some(Barrier {
                    needs_group: constant(0).is_some_and(|mode| mode != Self::DEVICE_FENCE),
                    needs_node: false,
                    has_plain_form: true,
                });
            }
            DxOp::BarrierByMemoryType => constant(0).unwrap_or(0),
            DxOp::BarrierByMemoryHandle | DxOp::BarrierByNodeRecordHandle => 0,
            _ => return None,
        };
        let semantics = constant(1).unwrap_or(0);
        let demanded = if memory == Self::ALL_MEMORY {
            0
        } else {
            memory
        };
        let fences_uavs = memory & UAV_MEMORY != 0 && semantics & (GROUP_SCOPE | DEVICE_SCOPE) != 0;
        let has_effect =
            fences_uavs || memory & GROUPSHARED_MEMORY != 0 || semantics & GROUP_SYNC != 0;
        Some(Barrier {
            needs_group: demanded & GROUPSHARED_MEMORY != 0
                || semantics & (GROUP_SYNC | GROUP_SCOPE) != 0,
            needs_node: demanded & (NODE_INPUT_MEMORY | NODE_OUTPUT_MEMORY) != 0
                || op == DxOp::BarrierByNodeRecordHandle,
            has_plain_form: demanded & !(UAV_MEMORY | GROUPSHARED_MEMORY) == 0 && has_effect,
        })
    }
}
