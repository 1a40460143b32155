//! Constants. Each value has one form, so equal constants have equal ids.

use crate::flags::Flags;
use crate::ids::{ConstId, FuncId, GlobalId, Symbol, TypeId};
use crate::instruction::Op;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: TypeId,
    pub kind: ConstKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstKind {
    /// Zero-extended.
    Int(u64),
    /// The bits of its own type.
    Float(u64),
    /// `null`, `none` or `zeroinitializer`. A zero integer or float is never this.
    Null,
    Undef,
    Poison,
    /// A vector, array or struct that is not all zero, all undef or all poison.
    Aggregate(Box<[ConstId]>),
    Global(GlobalId),
    Function(FuncId),
    Expr {
        op: Op,
        flags: Flags,
        operands: Box<[ConstId]>,
    },
    /// The spelling of an integer of more than 64 bits.
    Wide(Symbol),
}

/// The low `bits` bits, set.
#[inline]
pub fn low_bits(bits: u32) -> u64 {
    if bits >= 64 {
        u64::MAX
    } else {
        (1 << bits) - 1
    }
}

#[inline]
pub fn sign_extend(value: u64, bits: u32) -> i64 {
    let spare = 64 - bits.clamp(1, 64);
    (value << spare) as i64 >> spare
}
