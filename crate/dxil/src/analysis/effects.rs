//! What an instruction does besides computing its result, before or after intrinsics become DXIL
//! operations.

use super::intrinsics::{Effect, Intrinsics};
use crate::{DxOp, OpFunctions};
use ir::*;

pub struct Effects {
    intrinsics: Intrinsics,
    operations: OpFunctions,
}

impl Effects {
    pub fn of(module: &Module) -> Effects {
        Effects {
            intrinsics: Intrinsics::of(module),
            operations: OpFunctions::of(module),
        }
    }

    /// A plain load counts as `Read`. A terminator, and a call of anything unknown, count as
    /// `Write`.
    #[inline]
    pub fn of_inst(&self, module: &Module, body: &Body, inst: InstId) -> Effect {
        let may_do_more =
            Opcodes::CALL | Opcodes::ACCESS | Opcodes::TERMINATOR | Opcodes::DEBUG_RECORD;
        if body.is(inst, may_do_more) {
            self.of_any(module, body, inst)
        } else {
            Effect::Pure
        }
    }

    fn of_any(&self, module: &Module, body: &Body, inst: InstId) -> Effect {
        match body[inst].op {
            Op::Call { callee, .. } => match self.intrinsics[callee] {
                Some(intrinsic) => intrinsic.effect(),
                None => self
                    .operations
                    .op(module, body, inst)
                    .map_or(Effect::Write, operation_effect),
            },
            Op::Load { atomic: None, .. } if !body[inst].flags.contains(Flags::VOLATILE) => {
                Effect::Read
            }
            Op::Load { .. }
            | Op::Store { .. }
            | Op::AtomicRmw { .. }
            | Op::CmpXchg { .. }
            | Op::Fence(_) => Effect::Write,
            Op::Ret | Op::Br | Op::Switch | Op::Unreachable | Op::DebugRecord { .. } => {
                Effect::Write
            }
            _ => Effect::Pure,
        }
    }
}

fn operation_effect(op: DxOp) -> Effect {
    use DxOp::{
        CBufferLoad, CBufferLoadLegacy, CheckAccessFullyMapped, CreateHandle, GetDimensions,
    };
    match op.effect() {
        _ if op.is_wave() => Effect::Lanes,
        crate::Effect::None if op.is_gradient() => Effect::Lanes,
        crate::Effect::Read if op.is_gradient() => Effect::Sample,
        crate::Effect::None => Effect::Pure,
        // What these read, no shader can change.
        _ if matches!(
            op,
            CreateHandle | CBufferLoad | CBufferLoadLegacy | GetDimensions | CheckAccessFullyMapped
        ) =>
        {
            Effect::Pure
        }
        crate::Effect::Read => Effect::Read,
        _ => Effect::Write,
    }
}
