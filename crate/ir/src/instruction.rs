//! What an instruction does, apart from its operands.

use crate::flags::Flags;
use crate::ids::{AttrListId, CallSiteId, FuncId, Symbol, TypeId};
use crate::keyword::{
    AtomicOp, BinaryOp, CastOp, DebugRecordKind, FloatPredicate, IntPredicate, Ordering, TailCall,
};

/// Each comment lists the operands, which are in the order of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// `left, right`
    Binary(BinaryOp),
    /// `value`
    FNeg,
    /// `value`
    Cast(CastOp),
    /// `left, right`
    ICmp(IntPredicate),
    /// `left, right`
    FCmp(FloatPredicate),
    /// `condition, then, else`
    Select,
    /// `value, block` for each incoming edge
    Phi,
    /// `value`
    Freeze,
    /// nothing, or `count`
    Alloca {
        allocated: TypeId,
        align: Align,
    },
    /// `pointer`
    Load {
        align: Align,
        atomic: Option<Atomic>,
    },
    /// `value, pointer`
    Store {
        align: Align,
        atomic: Option<Atomic>,
    },
    /// `pointer, indices...`
    Gep {
        source: TypeId,
    },
    /// `pointer, value`
    AtomicRmw {
        op: AtomicOp,
        align: Align,
        atomic: Atomic,
    },
    /// `pointer, expected, new`
    CmpXchg {
        align: Align,
        atomic: Atomic,
        failure: Ordering,
    },
    Fence(Atomic),
    /// `vector, index`
    ExtractElement,
    /// `vector, value, index`
    InsertElement,
    /// `left, right, constant mask`
    ShuffleVector,
    /// `aggregate, i32 constants...`
    ExtractValue,
    /// `aggregate, value, i32 constants...`
    InsertValue,
    /// `arguments...`, then the last `bundled` operands, which belong to the site's bundles
    Call {
        callee: FuncId,
        site: CallSiteId,
        bundled: u16,
    },
    /// nothing, or `value`
    Ret,
    /// `block`, or `condition, then, else`
    Br,
    /// `value, default block`, then `constant, block` for each case
    Switch,
    Unreachable,
    /// The record's arguments. With `list`, the first so many are those of a `!DIArgList`.
    DebugRecord {
        kind: DebugRecordKind,
        list: Option<u16>,
    },
}

impl Op {
    /// A call with no attributes of its own.
    pub fn call(callee: FuncId) -> Op {
        Op::Call {
            callee,
            site: CallSiteId::PLAIN,
            bundled: 0,
        }
    }

    #[inline]
    pub fn callee(self) -> Option<FuncId> {
        if let Op::Call { callee, .. } = self {
            Some(callee)
        } else {
            None
        }
    }

    #[inline]
    pub fn is_terminator(self) -> bool {
        matches!(self, Op::Ret | Op::Br | Op::Switch | Op::Unreachable)
    }

    /// Which operand is the address that it reads or writes.
    #[inline]
    pub fn accessed_operand(self) -> Option<usize> {
        match self {
            Op::Load { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } => Some(0),
            Op::Store { .. } => Some(1),
            _ => None,
        }
    }

    /// The flags that the text may give it.
    pub fn allowed_flags(self) -> Flags {
        use BinaryOp::{AShr, Add, LShr, Mul, Or, SDiv, Shl, Sub, UDiv};
        match self {
            Op::Binary(Add | Sub | Mul | Shl) | Op::Cast(CastOp::Trunc) => Flags::NUW | Flags::NSW,
            Op::Binary(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
            Op::Binary(Or) => Flags::DISJOINT,
            Op::Binary(op) if op.is_float() => Flags::FAST,
            Op::Cast(CastOp::ZExt) => Flags::NNEG,
            Op::Cast(CastOp::UiToFp) => Flags::NNEG | Flags::FAST,
            Op::Cast(CastOp::FpTrunc | CastOp::FpExt | CastOp::SiToFp) => Flags::FAST,
            Op::FNeg | Op::FCmp(_) | Op::Select | Op::Phi | Op::Call { .. } => Flags::FAST,
            Op::ICmp(_) => Flags::SAMESIGN,
            Op::Gep { .. } => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
            Op::Load { .. } | Op::Store { .. } | Op::AtomicRmw { .. } => Flags::VOLATILE,
            Op::CmpXchg { .. } => Flags::WEAK | Flags::VOLATILE,
            _ => Flags::empty(),
        }
    }

    /// The opcode as the text spells it.
    pub fn text(self) -> &'static str {
        match self {
            Op::Binary(op) => op.text(),
            Op::Cast(op) => op.text(),
            Op::FNeg => "fneg",
            Op::ICmp(_) => "icmp",
            Op::FCmp(_) => "fcmp",
            Op::Select => "select",
            Op::Phi => "phi",
            Op::Freeze => "freeze",
            Op::Alloca { .. } => "alloca",
            Op::Load { .. } => "load",
            Op::Store { .. } => "store",
            Op::Gep { .. } => "getelementptr",
            Op::AtomicRmw { .. } => "atomicrmw",
            Op::CmpXchg { .. } => "cmpxchg",
            Op::Fence(_) => "fence",
            Op::ExtractElement => "extractelement",
            Op::InsertElement => "insertelement",
            Op::ShuffleVector => "shufflevector",
            Op::ExtractValue => "extractvalue",
            Op::InsertValue => "insertvalue",
            Op::Call { .. } => "call",
            Op::Ret => "ret",
            Op::Br => "br",
            Op::Switch => "switch",
            Op::Unreachable => "unreachable",
            Op::DebugRecord { .. } => "#dbg_",
        }
    }
}

/// An alignment as bitcode holds it: 0 for none, else one more than its logarithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(pub u8);

impl Align {
    pub const NONE: Align = Align(0);

    /// The largest power of two that divides `bytes`, or none for 0.
    pub fn of(bytes: u64) -> Align {
        Align(if bytes == 0 {
            0
        } else {
            bytes.trailing_zeros() as u8 + 1
        })
    }

    pub fn bytes(self) -> Option<u64> {
        1_u64.checked_shl(u32::from(self.0).checked_sub(1)?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atomic {
    pub ordering: Ordering,
    /// The string of `syncscope`.
    pub scope: Option<Symbol>,
}

impl Atomic {
    pub const SEQ_CST: Atomic = Atomic {
        ordering: Ordering::SeqCst,
        scope: None,
    };
}

impl CallSiteId {
    pub const PLAIN: CallSiteId = CallSiteId::new(0);
}

/// What a call says besides its callee and operands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallSite {
    pub attributes: AttrListId,
    pub convention: u16,
    pub tail: Option<TailCall>,
    /// Each bundle's tag and number of operands.
    pub bundles: Box<[(Symbol, u16)]>,
}
