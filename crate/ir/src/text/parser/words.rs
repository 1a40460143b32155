//! What a word starts: a type, a constant or an instruction.

use super::cursor::parse_decimal;
use crate::ids::{FuncId, TypeId};
use crate::instruction::{Align, Atomic, Op};
use crate::keyword::{AtomicOp, BinaryOp, CastOp, FloatPredicate, IntPredicate};

/// Types that LLVM has and DXIL lacks.
pub const FOREIGN_TYPES: &[&str] = &[
    "bfloat",
    "fp128",
    "x86_fp80",
    "ppc_fp128",
    "x86_amx",
    "x86_mmx",
];

/// Constants that LLVM has and DXIL lacks, such as the address of a block or a signed pointer.
pub const FOREIGN_CONSTANTS: &[&str] = &[
    "blockaddress",
    "dso_local_equivalent",
    "no_cfi",
    "ptrauth",
    "asm",
];

pub fn keyword_type(word: &str) -> Option<TypeId> {
    Some(match word {
        "i32" => TypeId::I32,
        "float" => TypeId::FLOAT,
        "ptr" => TypeId::PTR,
        "void" => TypeId::VOID,
        "half" => TypeId::HALF,
        "double" => TypeId::DOUBLE,
        "label" => TypeId::LABEL,
        "metadata" => TypeId::METADATA,
        "token" => TypeId::TOKEN,
        _ => return None,
    })
}

/// The width of `iN`, or of LLVM 23's byte type `bN`, which is an integer to DXIL.
pub fn integer_bits(word: &str) -> Option<u64> {
    match word.as_bytes() {
        [b'i' | b'b', digits @ ..] if !digits.is_empty() => parse_decimal(digits),
        _ => None,
    }
}

pub fn starts_type(word: &str) -> bool {
    keyword_type(word).is_some()
        || integer_bits(word).is_some()
        || word == "target"
        || FOREIGN_TYPES.contains(&word)
}

pub fn starts_constant(word: &str) -> bool {
    let is_hexadecimal = word.get(1..3) == Some("0x");
    matches!(
        word,
        "undef" | "poison" | "true" | "false" | "null" | "none" | "zeroinitializer" | "splat" | "c"
    ) || is_hexadecimal
        || expression_opcode(word).is_some()
        || FOREIGN_CONSTANTS.contains(&word)
}

/// The operation of a constant expression that starts with `word`. Its fields are placeholders for
/// what follows the opcode.
pub fn expression_opcode(word: &str) -> Option<Op> {
    Some(match word {
        "getelementptr" => Op::Gep {
            source: TypeId::VOID,
        },
        "icmp" => Op::ICmp(IntPredicate::Eq),
        "fcmp" => Op::FCmp(FloatPredicate::False),
        "select" => Op::Select,
        "fneg" => Op::FNeg,
        "extractelement" => Op::ExtractElement,
        "insertelement" => Op::InsertElement,
        "shufflevector" => Op::ShuffleVector,
        "extractvalue" => Op::ExtractValue,
        "insertvalue" => Op::InsertValue,
        _ => match BinaryOp::from_text(word) {
            Some(op) => Op::Binary(op),
            None => Op::Cast(CastOp::from_text(word)?),
        },
    })
}

/// The operation of an instruction that starts with `word`. Its fields are placeholders for what
/// follows the opcode.
pub fn instruction_opcode(word: &str) -> Option<Op> {
    let align = Align::NONE;
    let atomic = Atomic::SEQ_CST;
    Some(match word {
        "call" | "tail" | "musttail" | "notail" => Op::call(FuncId::new(0)),
        "load" => Op::Load {
            align,
            atomic: None,
        },
        "store" => Op::Store {
            align,
            atomic: None,
        },
        "br" => Op::Br,
        "phi" => Op::Phi,
        "ret" => Op::Ret,
        "alloca" => Op::Alloca {
            allocated: TypeId::VOID,
            align,
        },
        "switch" => Op::Switch,
        "freeze" => Op::Freeze,
        "unreachable" => Op::Unreachable,
        "atomicrmw" => Op::AtomicRmw {
            op: AtomicOp::Xchg,
            align,
            atomic,
        },
        "cmpxchg" => Op::CmpXchg {
            align,
            atomic,
            failure: atomic.ordering,
        },
        "fence" => Op::Fence(atomic),
        _ => return expression_opcode(word),
    })
}
