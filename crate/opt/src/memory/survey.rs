//! One quick look at a function, so that a pass skips the steps that have nothing to do.

use super::merges::{self, is_merge};
use ir::*;

#[derive(Default)]
pub struct Survey {
    pub has_locals: bool,
    pub has_accesses: bool,
    /// Phis, selects or comparisons of pointers.
    pub has_merges: bool,
    /// GEPs of GEPs.
    pub has_chains: bool,
    pub has_constant_pointers: bool,
}

impl Survey {
    pub fn of(Builder { module, body, .. }: &Builder) -> Survey {
        let mut survey = Survey::default();
        for inst in body.insts_of(
            Opcodes::ALLOCA | Opcodes::GEP | Opcodes::CAST | Opcodes::ACCESS | merges::marks(),
        ) {
            match body[inst].op {
                Op::Alloca { .. } => survey.has_locals = true,
                Op::Gep { .. } | Op::Cast(CastOp::Bitcast)
                    if module.types.space(body[inst].ty).is_some() =>
                {
                    let from = body.operand(inst, 0);
                    survey.has_constant_pointers |= from.as_const().is_some();
                    survey.has_chains |= matches!(
                        body.definition(from),
                        Some((Op::Gep { .. } | Op::Cast(_), _))
                    );
                }
                Op::Load { .. } => {
                    survey.has_accesses = true;
                    survey.has_constant_pointers |= body.operand(inst, 0).as_const().is_some();
                }
                Op::Store { .. }
                | Op::AtomicRmw { .. }
                | Op::CmpXchg { .. }
                | Op::Cast(CastOp::PtrToInt) => {
                    survey.has_accesses = true;
                }
                _ => survey.has_merges |= is_merge(module, body, inst),
            }
        }
        survey
    }
}
