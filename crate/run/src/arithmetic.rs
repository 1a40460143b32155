//! What LLVM's instructions compute, as one small function each.
//!
//! Nothing here is shared with the passes' constant folding, so that one mistake cannot hide in
//! both. Where LLVM leaves a result undefined it is Direct3D's.

use std::cmp::Ordering;

use super::kernel::{Kernel, LaneFunction, Types, kernel};
use super::scalar::{I32, Scalar};
use ir::{AtomicOp, BinaryOp, CastOp, IntPredicate};

pub const COPY: Kernel = kernel!(copy);
pub const SELECT: Kernel = kernel!(select);
pub const TRUNCATE: Kernel = kernel!(truncate);
pub const FLOAT_TO_FLOAT: Kernel = kernel!(float_to_float);
pub const COMPARE_FLOATS: Kernel = kernel!(compare_floats);
pub const ADVANCE_POINTER: Kernel = kernel!(advance_pointer);

#[inline]
pub fn unary(types: Types, a: u64, function: impl Fn(f64) -> f64) -> u64 {
    types.to.encode(function(types.from.decode(a)))
}

#[inline]
pub fn binary(types: Types, a: u64, b: u64, function: impl Fn(f64, f64) -> f64) -> u64 {
    types
        .to
        .encode(function(types.to.decode(a), types.to.decode(b)))
}

pub fn of_binary(op: BinaryOp) -> Kernel {
    match op {
        BinaryOp::Add => kernel!(|types, a, b, _| types.to.wrap(a.wrapping_add(b))),
        BinaryOp::Sub => kernel!(|types, a, b, _| types.to.wrap(a.wrapping_sub(b))),
        BinaryOp::Mul => kernel!(|types, a, b, _| types.to.wrap(a.wrapping_mul(b))),
        BinaryOp::UDiv => {
            kernel!(|types, a, b, _| types.to.wrap(a.checked_div(b).unwrap_or(u64::MAX)))
        }
        BinaryOp::URem => {
            kernel!(|types, a, b, _| types.to.wrap(a.checked_rem(b).unwrap_or(u64::MAX)))
        }
        BinaryOp::SDiv => kernel!(|types, a, b, _| types.to.wrap(if b == 0 {
            -1
        } else {
            types.to.signed(a).wrapping_div(types.to.signed(b))
        } as u64)),
        BinaryOp::SRem => kernel!(|types, a, b, _| types.to.wrap(if b == 0 {
            -1
        } else {
            types.to.signed(a).wrapping_rem(types.to.signed(b))
        } as u64)),
        BinaryOp::Shl => kernel!(|types, a, b, _| types.to.wrap(a << shift(types, b))),
        BinaryOp::LShr => kernel!(|types, a, b, _| a >> shift(types, b)),
        BinaryOp::AShr => kernel!(|types, a, b, _| types
            .to
            .wrap((types.to.signed(a) >> shift(types, b)) as u64)),
        BinaryOp::And => kernel!(|_, a, b, _| a & b),
        BinaryOp::Or => kernel!(|_, a, b, _| a | b),
        BinaryOp::Xor => kernel!(|_, a, b, _| a ^ b),
        BinaryOp::FAdd => kernel!(|types, a, b, _| binary(types, a, b, |x, y| x + y)),
        BinaryOp::FSub => kernel!(|types, a, b, _| binary(types, a, b, |x, y| x - y)),
        BinaryOp::FMul => kernel!(|types, a, b, _| binary(types, a, b, |x, y| x * y)),
        BinaryOp::FDiv => kernel!(|types, a, b, _| binary(types, a, b, |x, y| x / y)),
        BinaryOp::FRem => kernel!(|types, a, b, _| binary(types, a, b, |x, y| x % y)),
    }
}

fn shift(types: Types, amount: u64) -> u32 {
    amount as u32 & (types.to.bits().next_power_of_two() - 1)
}

/// `None` for a cast that keeps the bits.
pub fn of_cast(op: CastOp) -> Option<Kernel> {
    Some(match op {
        CastOp::ZExt | CastOp::Bitcast | CastOp::AddrSpaceCast | CastOp::IntToPtr => return None,
        CastOp::Trunc | CastOp::PtrToInt | CastOp::PtrToAddr => TRUNCATE,
        CastOp::SExt => kernel!(|types, a, _, _| types.to.wrap(types.from.signed(a) as u64)),
        CastOp::FpTrunc | CastOp::FpExt => FLOAT_TO_FLOAT,
        CastOp::FpToUi => kernel!(float_to_unsigned),
        CastOp::FpToSi => kernel!(float_to_signed),
        CastOp::UiToFp => kernel!(|types, a, _, _| types.to.encode(integer_to_float(types.to, a))),
        CastOp::SiToFp => kernel!(|types, a, _, _| {
            let number = types.from.signed(a);
            types
                .to
                .encode(integer_to_float(types.to, number.unsigned_abs()).copysign(number as f64))
        }),
    })
}

/// Going through `f64` would round a large integer twice.
fn integer_to_float(ty: Scalar, integer: u64) -> f64 {
    if ty.bits() == 32 {
        (integer as f32).into()
    } else {
        integer as f64
    }
}

pub fn of_comparison(predicate: IntPredicate) -> Kernel {
    match predicate {
        IntPredicate::Eq => kernel!(|_, a, b, _| (a == b).into()),
        IntPredicate::Ne => kernel!(|_, a, b, _| (a != b).into()),
        IntPredicate::Ugt => kernel!(|_, a, b, _| (a > b).into()),
        IntPredicate::Uge => kernel!(|_, a, b, _| (a >= b).into()),
        IntPredicate::Ult => kernel!(|_, a, b, _| (a < b).into()),
        IntPredicate::Ule => kernel!(|_, a, b, _| (a <= b).into()),
        IntPredicate::Sgt => {
            kernel!(|types, a, b, _| (types.from.signed(a) > types.from.signed(b)).into())
        }
        IntPredicate::Sge => {
            kernel!(|types, a, b, _| (types.from.signed(a) >= types.from.signed(b)).into())
        }
        IntPredicate::Slt => {
            kernel!(|types, a, b, _| (types.from.signed(a) < types.from.signed(b)).into())
        }
        IntPredicate::Sle => {
            kernel!(|types, a, b, _| (types.from.signed(a) <= types.from.signed(b)).into())
        }
    }
}

/// `predicate` is the number of a `FloatPredicate`: a bit for each outcome that makes it true.
pub fn compare_floats(types: Types, a: u64, b: u64, predicate: u64) -> u64 {
    let outcome = match types.from.decode(a).partial_cmp(&types.from.decode(b)) {
        Some(Ordering::Equal) => 0,
        Some(Ordering::Greater) => 1,
        Some(Ordering::Less) => 2,
        None => 3,
    };
    predicate >> outcome & 1
}

/// From the old value and the operand, the new value. `None` for what LLVM 3.7 lacks.
pub fn of_atomic(op: AtomicOp) -> Option<LaneFunction> {
    Some(match op {
        AtomicOp::Xchg => |_, _, new, _| new,
        AtomicOp::Add => of_binary(BinaryOp::Add).lane,
        AtomicOp::Sub => of_binary(BinaryOp::Sub).lane,
        AtomicOp::And => of_binary(BinaryOp::And).lane,
        AtomicOp::Or => of_binary(BinaryOp::Or).lane,
        AtomicOp::Xor => of_binary(BinaryOp::Xor).lane,
        AtomicOp::Nand => |types, a, b, _| types.to.wrap(!(a & b)),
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

pub fn truncate(types: Types, a: u64, _: u64, _: u64) -> u64 {
    types.to.wrap(a)
}

pub fn select(_: Types, condition: u64, then: u64, otherwise: u64) -> u64 {
    if condition != 0 { then } else { otherwise }
}

/// Adds `index * stride` to a pointer's offset, which is its low half, and keeps its variable.
pub fn advance_pointer(types: Types, index: u64, stride: u64, pointer: u64) -> u64 {
    pointer >> 32 << 32
        | I32.wrap(pointer.wrapping_add(stride.wrapping_mul(types.from.signed(index) as u64)))
}

pub fn float_to_float(types: Types, a: u64, _: u64, _: u64) -> u64 {
    unary(types, a, |x| x)
}

pub fn float_to_signed(types: Types, a: u64, _: u64, _: u64) -> u64 {
    types.to.clamp_signed(types.from.decode(a) as i64)
}

pub fn float_to_unsigned(types: Types, a: u64, _: u64, _: u64) -> u64 {
    types.to.clamp_unsigned(types.from.decode(a) as u64)
}

/// A NaN loses, and +0 is above -0: `f64::max` leaves the latter to the host.
pub fn float_max(types: Types, a: u64, b: u64, _: u64) -> u64 {
    binary(types, a, b, |x, y| {
        if x.is_nan() || y > x || (y == x && x.is_sign_negative()) {
            y
        } else {
            x
        }
    })
}

pub fn float_min(types: Types, a: u64, b: u64, _: u64) -> u64 {
    binary(types, a, b, |x, y| {
        if x.is_nan() || y < x || (y == x && x.is_sign_positive()) {
            y
        } else {
            x
        }
    })
}

pub fn signed_max(types: Types, a: u64, b: u64, _: u64) -> u64 {
    if types.to.signed(a) > types.to.signed(b) {
        a
    } else {
        b
    }
}

pub fn signed_min(types: Types, a: u64, b: u64, _: u64) -> u64 {
    if types.to.signed(a) < types.to.signed(b) {
        a
    } else {
        b
    }
}

pub fn unsigned_max(_: Types, a: u64, b: u64, _: u64) -> u64 {
    a.max(b)
}

pub fn unsigned_min(_: Types, a: u64, b: u64, _: u64) -> u64 {
    a.min(b)
}
