//! What LLVM's instructions compute, as one small function each.
//!
//! Nothing here is shared with the passes' constant folding, so that one mistake cannot hide in both. Where LLVM
//! leaves a result undefined it is Direct3D's.

use std::cmp::Ordering;

use super::scalar::{I32, Scalar};
use crate::ir::{AtomicOp, BinaryOp, CastOp, IntPredicate};

/// The types of a kernel's first operand and of its result.
#[derive(Clone, Copy)]
pub struct Types {
    pub from: Scalar,
    pub to: Scalar,
}

impl Types {
    pub fn both(ty: Scalar) -> Types {
        Types { from: ty, to: ty }
    }
}

/// Computes one lane's result from three operands, of which it may ignore some.
pub type Kernel = fn(Types, u64, u64, u64) -> u64;

#[inline]
pub fn unary(t: Types, a: u64, function: impl Fn(f64) -> f64) -> u64 {
    t.to.encode(function(t.from.decode(a)))
}

#[inline]
pub fn binary(t: Types, a: u64, b: u64, function: impl Fn(f64, f64) -> f64) -> u64 {
    t.to.encode(function(t.to.decode(a), t.to.decode(b)))
}

pub fn of_binary(op: BinaryOp) -> Kernel {
    use BinaryOp::*;
    match op {
        Add => |t, a, b, _| t.to.wrap(a.wrapping_add(b)),
        Sub => |t, a, b, _| t.to.wrap(a.wrapping_sub(b)),
        Mul => |t, a, b, _| t.to.wrap(a.wrapping_mul(b)),
        UDiv => |t, a, b, _| t.to.wrap(a.checked_div(b).unwrap_or(u64::MAX)),
        URem => |t, a, b, _| t.to.wrap(a.checked_rem(b).unwrap_or(u64::MAX)),
        SDiv => |t, a, b, _| t.to.wrap(if b == 0 { -1 } else { t.to.signed(a).wrapping_div(t.to.signed(b)) } as u64),
        SRem => |t, a, b, _| t.to.wrap(if b == 0 { -1 } else { t.to.signed(a).wrapping_rem(t.to.signed(b)) } as u64),
        Shl => |t, a, b, _| t.to.wrap(a << shift(t, b)),
        LShr => |t, a, b, _| a >> shift(t, b),
        AShr => |t, a, b, _| t.to.wrap((t.to.signed(a) >> shift(t, b)) as u64),
        And => |_, a, b, _| a & b,
        Or => |_, a, b, _| a | b,
        Xor => |_, a, b, _| a ^ b,
        FAdd => |t, a, b, _| binary(t, a, b, |x, y| x + y),
        FSub => |t, a, b, _| binary(t, a, b, |x, y| x - y),
        FMul => |t, a, b, _| binary(t, a, b, |x, y| x * y),
        FDiv => |t, a, b, _| binary(t, a, b, |x, y| x / y),
        FRem => |t, a, b, _| binary(t, a, b, |x, y| x % y),
    }
}

fn shift(t: Types, amount: u64) -> u32 {
    amount as u32 & (t.to.bits().next_power_of_two() - 1)
}

/// `None` for a cast that keeps the bits.
pub fn of_cast(op: CastOp) -> Option<Kernel> {
    use CastOp::*;
    Some(match op {
        ZExt | Bitcast | AddrSpaceCast | IntToPtr => return None,
        Trunc | PtrToInt | PtrToAddr => truncate,
        SExt => |t, a, _, _| t.to.wrap(t.from.signed(a) as u64),
        FpTrunc | FpExt => float_to_float,
        FpToUi => float_to_unsigned,
        FpToSi => float_to_signed,
        UiToFp => |t, a, _, _| t.to.encode(integer_to_float(t.to, a)),
        SiToFp => |t, a, _, _| {
            let number = t.from.signed(a);
            t.to.encode(integer_to_float(t.to, number.unsigned_abs()).copysign(number as f64))
        },
    })
}

/// Going through `f64` would round a large integer twice.
fn integer_to_float(ty: Scalar, integer: u64) -> f64 {
    if ty.bits() == 32 { (integer as f32).into() } else { integer as f64 }
}

pub fn of_comparison(predicate: IntPredicate) -> Kernel {
    use IntPredicate::*;
    match predicate {
        Eq => |_, a, b, _| (a == b).into(),
        Ne => |_, a, b, _| (a != b).into(),
        Ugt => |_, a, b, _| (a > b).into(),
        Uge => |_, a, b, _| (a >= b).into(),
        Ult => |_, a, b, _| (a < b).into(),
        Ule => |_, a, b, _| (a <= b).into(),
        Sgt => |t, a, b, _| (t.from.signed(a) > t.from.signed(b)).into(),
        Sge => |t, a, b, _| (t.from.signed(a) >= t.from.signed(b)).into(),
        Slt => |t, a, b, _| (t.from.signed(a) < t.from.signed(b)).into(),
        Sle => |t, a, b, _| (t.from.signed(a) <= t.from.signed(b)).into(),
    }
}

/// `predicate` is the number of a `FloatPredicate`: a bit for each outcome that makes it true.
pub fn compare_floats(t: Types, a: u64, b: u64, predicate: u64) -> u64 {
    let outcome = match t.from.decode(a).partial_cmp(&t.from.decode(b)) {
        Some(Ordering::Equal) => 0,
        Some(Ordering::Greater) => 1,
        Some(Ordering::Less) => 2,
        None => 3,
    };
    predicate >> outcome & 1
}

/// From the old value and the operand, the new value. `None` for what LLVM 3.7 lacks.
pub fn of_atomic(op: AtomicOp) -> Option<Kernel> {
    Some(match op {
        AtomicOp::Xchg => |_, _, new, _| new,
        AtomicOp::Add => of_binary(BinaryOp::Add),
        AtomicOp::Sub => of_binary(BinaryOp::Sub),
        AtomicOp::And => of_binary(BinaryOp::And),
        AtomicOp::Or => of_binary(BinaryOp::Or),
        AtomicOp::Xor => of_binary(BinaryOp::Xor),
        AtomicOp::Nand => |t, a, b, _| t.to.wrap(!(a & b)),
        AtomicOp::Max => signed_max,
        AtomicOp::Min => signed_min,
        AtomicOp::UMax => unsigned_max,
        AtomicOp::UMin => unsigned_min,
        _ => return None,
    })
}

pub fn compare_exchange(_: Types, old: u64, expected: u64, new: u64) -> u64 {
    if old == expected { new } else { old }
}

pub fn copy(_: Types, a: u64, _: u64, _: u64) -> u64 {
    a
}

pub fn truncate(t: Types, a: u64, _: u64, _: u64) -> u64 {
    t.to.wrap(a)
}

pub fn select(_: Types, condition: u64, then: u64, otherwise: u64) -> u64 {
    if condition != 0 { then } else { otherwise }
}

/// Adds `index * stride` to a pointer's offset, which is its low half, and keeps its variable.
pub fn advance_pointer(t: Types, index: u64, stride: u64, pointer: u64) -> u64 {
    pointer >> 32 << 32 | I32.wrap(pointer.wrapping_add(stride.wrapping_mul(t.from.signed(index) as u64)))
}

pub fn float_to_float(t: Types, a: u64, _: u64, _: u64) -> u64 {
    unary(t, a, |x| x)
}

pub fn float_to_signed(t: Types, a: u64, _: u64, _: u64) -> u64 {
    t.to.clamp_signed(t.from.decode(a) as i64)
}

pub fn float_to_unsigned(t: Types, a: u64, _: u64, _: u64) -> u64 {
    t.to.clamp_unsigned(t.from.decode(a) as u64)
}

/// A NaN loses, and +0 is above -0: `f64::max` leaves the latter to the host.
pub fn float_max(t: Types, a: u64, b: u64, _: u64) -> u64 {
    binary(t, a, b, |x, y| if x.is_nan() || y > x || (y == x && x.is_sign_negative()) { y } else { x })
}

pub fn float_min(t: Types, a: u64, b: u64, _: u64) -> u64 {
    binary(t, a, b, |x, y| if x.is_nan() || y < x || (y == x && x.is_sign_positive()) { y } else { x })
}

pub fn signed_max(t: Types, a: u64, b: u64, _: u64) -> u64 {
    if t.to.signed(a) > t.to.signed(b) { a } else { b }
}

pub fn signed_min(t: Types, a: u64, b: u64, _: u64) -> u64 {
    if t.to.signed(a) < t.to.signed(b) { a } else { b }
}

pub fn unsigned_max(_: Types, a: u64, b: u64, _: u64) -> u64 {
    a.max(b)
}

pub fn unsigned_min(_: Types, a: u64, b: u64, _: u64) -> u64 {
    a.min(b)
}
