//! Sets of opcodes, by which a pass asks for the instructions that it works on.

use bitflags::bitflags;

use crate::instruction::Op;

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Opcodes: u32 {
        const FLOAT_BINARY = 1 << 0;
        const INT_BINARY = 1 << 1;
        const FNEG = 1 << 2;
        const CAST = 1 << 3;
        const ICMP = 1 << 4;
        const FCMP = 1 << 5;
        const SELECT = 1 << 6;
        const PHI = 1 << 7;
        const FREEZE = 1 << 8;
        const ALLOCA = 1 << 9;
        const LOAD = 1 << 10;
        const STORE = 1 << 11;
        const GEP = 1 << 12;
        /// `atomicrmw`, `cmpxchg` and `fence`.
        const ATOMIC = 1 << 13;
        /// `extractelement`, `insertelement`, `shufflevector` and `insertvalue`.
        const REARRANGE = 1 << 14;
        const EXTRACT_VALUE = 1 << 15;
        const CALL = 1 << 16;
        const TERMINATOR = 1 << 17;
        const DEBUG_RECORD = 1 << 18;
    }
}

impl Opcodes {
    /// What touches memory through a pointer operand, or fences it.
    pub const ACCESS: Opcodes = Opcodes::LOAD.union(Opcodes::STORE).union(Opcodes::ATOMIC);

    /// What computes with numbers alone, and so neither takes nor gives a pointer.
    pub const ARITHMETIC: Opcodes = Opcodes::FLOAT_BINARY
        .union(Opcodes::INT_BINARY)
        .union(Opcodes::FNEG)
        .union(Opcodes::FCMP);

    /// Each operand has the result's type, conditions and blocks apart.
    pub const KEEPS_TYPE: Opcodes = Opcodes::FLOAT_BINARY
        .union(Opcodes::INT_BINARY)
        .union(Opcodes::FNEG)
        .union(Opcodes::SELECT)
        .union(Opcodes::PHI)
        .union(Opcodes::FREEZE);

    /// The smallest set that holds `op`.
    #[inline]
    pub fn of(op: Op) -> Opcodes {
        match op {
            Op::Binary(op) if op.is_float() => Opcodes::FLOAT_BINARY,
            Op::Binary(_) => Opcodes::INT_BINARY,
            Op::FNeg => Opcodes::FNEG,
            Op::Cast(_) => Opcodes::CAST,
            Op::ICmp(_) => Opcodes::ICMP,
            Op::FCmp(_) => Opcodes::FCMP,
            Op::Select => Opcodes::SELECT,
            Op::Phi => Opcodes::PHI,
            Op::Freeze => Opcodes::FREEZE,
            Op::Alloca { .. } => Opcodes::ALLOCA,
            Op::Load { .. } => Opcodes::LOAD,
            Op::Store { .. } => Opcodes::STORE,
            Op::Gep { .. } => Opcodes::GEP,
            Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence(_) => Opcodes::ATOMIC,
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector | Op::InsertValue => {
                Opcodes::REARRANGE
            }
            Op::ExtractValue => Opcodes::EXTRACT_VALUE,
            Op::Call { .. } => Opcodes::CALL,
            Op::Ret | Op::Br | Op::Switch | Op::Unreachable => Opcodes::TERMINATOR,
            Op::DebugRecord { .. } => Opcodes::DEBUG_RECORD,
        }
    }
}
