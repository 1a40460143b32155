//! One word that says what sort of instruction each is, so that a walk can pass over most without reading them.

use std::ops::{BitOr, BitOrAssign};

use super::*;

/// An instruction has one mark for its opcode, and any of the last four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u32);

macro_rules! marks {
    ($($(#[$doc:meta])* $name:ident $bit:literal,)*) => {
        impl Marks { $($(#[$doc])* pub const $name: Marks = Marks(1 << $bit);)* }
    };
}

marks! {
    FLOAT_BINARY 0, INT_BINARY 1, FNEG 2, CAST 3, ICMP 4, FCMP 5, SELECT 6, PHI 7, FREEZE 8, ALLOCA 9, LOAD 10,
    STORE 11, GEP 12,
    /// `atomicrmw`, `cmpxchg` or `fence`.
    ATOMIC 13,
    /// `extractelement`, `insertelement`, `shufflevector` or `insertvalue`.
    REARRANGE 14,
    EXTRACT_VALUE 15, CALL 16, TERMINATOR 17, DEBUG_RECORD 18,
    /// It has no result.
    VOID 19,
    /// It has a result that is no `i1`, `i32` or `float`.
    RARE_TYPE 20,
    ATTACHMENTS 21,
    /// It has a constant operand, or once had, or another lane that was made with it has.
    CONSTANT 22,
}

impl Marks {
    pub const NONE: Marks = Marks(0);
    pub const ALL: Marks = Marks(u32::MAX);
    const OPCODES: Marks = Marks(Marks::VOID.0 - 1);
    /// What touches memory through a pointer operand, or fences it.
    pub const ACCESS: Marks = Marks(Marks::LOAD.0 | Marks::STORE.0 | Marks::ATOMIC.0);
    /// Each operand has the result's type, conditions and blocks apart.
    pub const KEEPS_TYPE: Marks = Marks(
        Marks::FLOAT_BINARY.0 | Marks::INT_BINARY.0 | Marks::FNEG.0 | Marks::SELECT.0 | Marks::PHI.0 | Marks::FREEZE.0,
    );

    /// All but `CONSTANT`.
    #[inline(always)]
    pub(super) fn of(inst: &Inst) -> Marks {
        let opcode = match inst.op {
            Op::Binary(op) if op.is_float() => Marks::FLOAT_BINARY,
            Op::Binary(_) => Marks::INT_BINARY,
            Op::FNeg => Marks::FNEG,
            Op::Cast(_) => Marks::CAST,
            Op::ICmp(_) => Marks::ICMP,
            Op::FCmp(_) => Marks::FCMP,
            Op::Select => Marks::SELECT,
            Op::Phi => Marks::PHI,
            Op::Freeze => Marks::FREEZE,
            Op::Alloca { .. } => Marks::ALLOCA,
            Op::Load { .. } => Marks::LOAD,
            Op::Store { .. } => Marks::STORE,
            Op::Gep { .. } => Marks::GEP,
            Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence(_) => Marks::ATOMIC,
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector | Op::InsertValue => Marks::REARRANGE,
            Op::ExtractValue => Marks::EXTRACT_VALUE,
            Op::Call { .. } => Marks::CALL,
            Op::Ret | Op::Br | Op::Switch | Op::Unreachable => Marks::TERMINATOR,
            Op::DebugRecord { .. } => Marks::DEBUG_RECORD,
        };
        let result = match inst.ty {
            TypeId::FLOAT | TypeId::I32 | TypeId::I1 => Marks::NONE,
            TypeId::VOID => Marks::VOID,
            _ => Marks::RARE_TYPE,
        };
        opcode | result | if inst.attachments == AttachmentsId::NONE { Marks::NONE } else { Marks::ATTACHMENTS }
    }

    #[inline(always)]
    pub fn opcode(self) -> Marks {
        self.only(Marks::OPCODES)
    }

    /// The marks of every opcode but these.
    #[inline(always)]
    pub fn other_opcodes(self) -> Marks {
        Marks(Marks::OPCODES.0 & !self.0)
    }

    #[inline(always)]
    pub fn has_any(self, other: Marks) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(super) fn only(self, other: Marks) -> Marks {
        Marks(self.0 & other.0)
    }
}

impl BitOr for Marks {
    type Output = Marks;

    #[inline(always)]
    fn bitor(self, other: Marks) -> Marks {
        Marks(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Marks) {
        self.0 |= other.0;
    }
}
