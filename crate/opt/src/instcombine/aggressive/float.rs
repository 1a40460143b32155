//! Algebra on floats. Every instruction that a rule takes apart must have the fast-math flags, so
//! nothing precise changes.

use dxil::analysis::effects::Effects;
use dxil::analysis::intrinsics::Intrinsic;
use ir::BinaryOp::{FAdd, FDiv, FMul, FSub};
use ir::{BinaryOp, Builder, Flags, TypeId, Value};

use crate::instcombine::patterns::{self, binary_operands, common_operand};

fn is_fast(builder: &Builder, value: Value) -> bool {
    value
        .as_inst()
        .is_some_and(|inst| builder.fast_math_of(inst).contains(Flags::UNSAFE_ALGEBRA))
}

fn fast_operands(builder: &Builder, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
    let operands = binary_operands(builder.body, value, op)?;
    is_fast(builder, value).then_some(operands)
}

/// Like [`fast_operands`], of a value that has one use.
fn sole_operands(builder: &Builder, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
    let operands = patterns::sole_operands(builder.body, value, op)?;
    is_fast(builder, value).then_some(operands)
}

/// The other operand of `op` and its constant.
fn with_constant(builder: &Builder, value: Value, op: BinaryOp) -> Option<(Value, f64)> {
    let (left, right) = fast_operands(builder, value, op)?;
    Some((left, builder.module.as_float(right)?))
}

/// A constant for `value`, unless that overflows or is so small that a GPU may flush it.
fn normal_constant(builder: &mut Builder, ty: TypeId, value: f64) -> Option<Value> {
    let (least, greatest) = match ty {
        TypeId::HALF => (1.0 / 16384.0, 65504.0),
        TypeId::FLOAT => (f32::MIN_POSITIVE.into(), f32::MAX.into()),
        _ => (f64::MIN_POSITIVE, f64::MAX),
    };
    (least..=greatest)
        .contains(&value.abs())
        .then(|| builder.float(ty, value))
}

pub(super) fn binary(
    builder: &mut Builder,
    op: BinaryOp,
    left: Value,
    right: Value,
) -> Option<Value> {
    if !builder.fast_math.contains(Flags::UNSAFE_ALGEBRA) {
        return None;
    }
    let is_nan = |&operand: &Value| builder.module.as_float(operand).is_some_and(f64::is_nan);
    if let Some(nan) = [left, right].into_iter().find(is_nan) {
        return Some(nan);
    }
    if let Some(constant) = builder.module.as_float(right) {
        return by_constant(builder, op, left, constant);
    }
    let ty = builder.type_of(left);
    match op {
        FSub if left == right => Some(builder.zero(ty)),
        FSub if builder.module.as_float(left).is_some() => from_constant(builder, left, right),
        FAdd | FSub => {
            cancel(builder, op, left, right).or_else(|| factor(builder, op, left, right))
        }
        FMul => gather_factors(builder, left, right),
        _ => None,
    }
}

fn by_constant(builder: &mut Builder, op: BinaryOp, left: Value, constant: f64) -> Option<Value> {
    let ty = builder.type_of(left);
    let (op, value, constant) = match op {
        FDiv => (FMul, left, 1.0 / constant),
        FSub => (FAdd, left, -constant),
        FMul if constant == -1.0 => return Some(builder.fneg(left)),
        FMul => {
            let (value, inner) = with_constant(builder, left, FMul)?;
            (FMul, value, inner * constant)
        }
        FAdd => {
            let (value, inner) = with_constant(builder, left, FAdd)?;
            if inner + constant == 0.0 {
                return Some(value);
            }
            (FAdd, value, inner + constant)
        }
        _ => return None,
    };
    let constant = normal_constant(builder, ty, constant)?;
    Some(builder.binary(op, value, constant))
}

/// `c - (x + d)` is `(c - d) - x`, and `0 - x` is `-x`.
fn from_constant(builder: &mut Builder, left: Value, right: Value) -> Option<Value> {
    let constant = builder.module.as_float(left)?;
    if constant == 0.0 {
        return Some(builder.fneg(right));
    }
    let (value, inner) = with_constant(builder, right, FAdd)?;
    let difference = normal_constant(builder, builder.type_of(left), constant - inner)?;
    Some(builder.binary(FSub, difference, value))
}

/// `(x + y) - y`, `(x - y) + y` and `y + (x - y)` are `x`.
fn cancel(builder: &Builder, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    let before_subtracting = |difference, y| {
        let (x, subtracted) = fast_operands(builder, difference, FSub)?;
        (subtracted == y).then_some(x)
    };
    if op == FAdd {
        return before_subtracting(left, right).or_else(|| before_subtracting(right, left));
    }
    match fast_operands(builder, left, FAdd)? {
        (x, y) | (y, x) if y == right => Some(x),
        _ => None,
    }
}

/// `a * x + a * y` is `a * (x + y)`, and `x * c + x` is `x * (c + 1)`.
fn factor(builder: &mut Builder, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    let left_factors = sole_operands(builder, left, FMul);
    if let Some((x, constant)) = left_factors
        && x == right
        && constant.as_const().is_some()
    {
        let one = builder.float(builder.type_of(x), 1.0);
        let sum = builder.binary(op, constant, one);
        return Some(builder.binary(FMul, x, sum));
    }
    let (common, x, y) = common_operand(left_factors?, sole_operands(builder, right, FMul)?)?;
    let sum = builder.binary(op, x, y);
    Some(builder.binary(FMul, sum, common))
}

/// `(x * c) * (y * d)` is `(x * y) * (c * d)`.
fn gather_factors(builder: &mut Builder, left: Value, right: Value) -> Option<Value> {
    let (x, c) = sole_operands(builder, left, FMul)?;
    let (y, d) = sole_operands(builder, right, FMul)?;
    let both = builder.module.as_float(c)? * builder.module.as_float(d)?;
    let both = normal_constant(builder, builder.type_of(x), both)?;
    let product = builder.binary(FMul, x, y);
    Some(builder.binary(FMul, product, both))
}

/// `-(x - y)` is `y - x`, and `-(x * c)` is `x * -c`.
pub(super) fn negation(builder: &mut Builder, value: Value) -> Option<Value> {
    if !builder.fast_math.contains(Flags::UNSAFE_ALGEBRA) {
        return None;
    }
    if let Some((x, y)) = sole_operands(builder, value, FSub) {
        return Some(builder.binary(FSub, y, x));
    }
    let (x, constant) = sole_operands(builder, value, FMul)?;
    let negative = builder.float(builder.type_of(x), -builder.module.as_float(constant)?);
    Some(builder.binary(FMul, x, negative))
}

pub(super) fn call(
    builder: &mut Builder,
    effects: &Effects,
    intrinsic: Intrinsic,
    args: &[Value],
) -> Option<Value> {
    if !builder.fast_math.contains(Flags::UNSAFE_ALGEBRA) {
        return None;
    }
    match (intrinsic, args) {
        (Intrinsic::FMulAdd, &[a, b, c]) => mad(builder, a, b, c),
        (Intrinsic::MinNum | Intrinsic::MaxNum, &[a, b]) if a == b => Some(a),
        (Intrinsic::Saturate | Intrinsic::FAbs, &[x]) => {
            let (_, inner) = effects.intrinsics().definition(builder.body, x)?;
            (inner == intrinsic || inner == Intrinsic::Saturate).then_some(x)
        }
        (Intrinsic::Dot2 | Intrinsic::Dot3 | Intrinsic::Dot4, _) => {
            let (left, right) = args.split_at(args.len() / 2);
            let is_zero = |value| builder.module.as_float(value) == Some(0.0);
            let mut terms = left
                .iter()
                .zip(right)
                .filter(|&(&a, &b)| !is_zero(a) && !is_zero(b));
            match (terms.next(), terms.next()) {
                (None, _) => Some(builder.zero(builder.type_of(args[0]))),
                (Some((&a, &b)), None) => Some(builder.binary(FMul, a, b)),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Writes out `a * b + c` where the product or the sum then folds away.
fn mad(builder: &mut Builder, a: Value, b: Value, c: Value) -> Option<Value> {
    let number = |value| builder.module.as_float(value);
    let is_trivial =
        |factor| number(factor).is_some_and(|factor| factor == 0.0 || factor.abs() == 1.0);
    let folds = is_trivial(a)
        || is_trivial(b)
        || number(c) == Some(0.0)
        || number(a).and(number(b)).is_some();
    folds.then(|| {
        let product = builder.binary(FMul, a, b);
        builder.binary(FAdd, product, c)
    })
}
