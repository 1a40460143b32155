//! Computes instructions on constants.
//!
//! Every result is the same on every host: floats use only the operations that IEEE 754 defines
//! exactly, and a NaN that arithmetic gives has no payload. What LLVM leaves undefined gets the
//! value that Direct3D would give.

use std::cmp::Ordering;

use dxil::analysis::leaves::read_constant;
use ir::{
    BinaryOp, CastOp, ConstId, ConstKind, Constant, FloatPredicate, IntPredicate, Module, Op,
    TypeId, sign_extend,
};
use smallvec::SmallVec;

/// A longer vector is folded once it has been split, so that a chain of inserts cannot fill memory.
const MAX_LANES: u32 = 16;

/// One lane of a constant.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub bits: u64,
    pub width: u32,
    /// Its value if it is a float.
    pub float: f64,
}

impl Number {
    /// The value of a scalar constant of at most 64 bits. An undefined one counts as zero.
    pub fn of(module: &Module, constant: ConstId) -> Option<Number> {
        let width = scalar_width(module, module.constants[constant].ty)?;
        let bits = match module.constants[constant].kind {
            ConstKind::Int(bits) | ConstKind::Float(bits) => bits,
            ConstKind::Undef | ConstKind::Poison => 0,
            _ => return None,
        };
        Some(Number {
            bits,
            width,
            float: module.as_float(constant).unwrap_or(0.0),
        })
    }

    pub fn int(bits: u64, width: u32) -> Number {
        Number {
            bits,
            width,
            float: 0.0,
        }
    }

    pub fn signed(self) -> i64 {
        sign_extend(self.bits, self.width)
    }

    pub fn sign_bit(self) -> u64 {
        1 << (self.width - 1)
    }
}

/// One lane of a result: bits, or a float that is still to be rounded to its type.
pub(super) enum Lane {
    Bits(u64),
    Float(f64),
}

/// Applies `compute` to each lane. A scalar operand is the same in all of them.
pub(super) fn lanewise(
    module: &mut Module,
    ty: TypeId,
    operands: &[ConstId],
    compute: &impl Fn(&[Number]) -> Option<Lane>,
) -> Option<ConstId> {
    let scalar = module.types.scalar(ty);
    scalar_width(module, scalar)?;
    if module.types.lanes(ty).is_some() {
        return build_vector(module, ty, |module, lane| {
            let member = |&operand: &ConstId| module.const_member(operand, lane).unwrap_or(operand);
            let members: SmallVec<[_; 4]> = operands.iter().map(member).collect();
            lanewise(module, scalar, &members, compute)
        });
    }
    let numbers: SmallVec<[_; 4]> = operands
        .iter()
        .map(|&id| Number::of(module, id))
        .collect::<Option<_>>()?;
    Some(match compute(&numbers)? {
        Lane::Bits(bits) => module.const_bits(ty, bits),
        Lane::Float(value) if value.is_nan() => module.const_bits(ty, quiet_nan(ty)),
        Lane::Float(value) => module.const_float(ty, value),
    })
}

/// The width of a number type that can be folded.
fn scalar_width(module: &Module, ty: TypeId) -> Option<u32> {
    module
        .types
        .scalar_bits(ty)
        .filter(|&bits| bits <= u64::BITS)
}

fn quiet_nan(ty: TypeId) -> u64 {
    match ty {
        TypeId::HALF => 0x7e00,
        TypeId::FLOAT => 0x7fc0_0000,
        _ => 0x7ff8_0000_0000_0000,
    }
}

/// A constant of the vector type `ty`, if `make_lane` gives each of its lanes.
fn build_vector(
    module: &mut Module,
    ty: TypeId,
    mut make_lane: impl FnMut(&mut Module, u64) -> Option<ConstId>,
) -> Option<ConstId> {
    let count = module.types.lanes(ty).filter(|&count| count <= MAX_LANES)?;
    let lanes = (0..count).map(|lane| make_lane(module, lane.into()));
    let lanes: SmallVec<[_; 4]> = lanes.collect::<Option<_>>()?;
    Some(module.const_aggregate(ty, &lanes))
}

/// Folds every constant expression that holds no address.
pub fn fold_expressions(module: &mut Module) {
    module.replace_constants(&mut |module, id| {
        let Constant {
            ty,
            kind: ConstKind::Expr {
                op, ref operands, ..
            },
        } = module.constants[id]
        else {
            return id;
        };
        let operands = operands.clone();
        instruction(module, op, ty, &operands).unwrap_or(id)
    });
}

/// The result of any instruction but a call, if it can be computed.
pub(super) fn instruction(
    module: &mut Module,
    op: Op,
    ty: TypeId,
    operands: &[ConstId],
) -> Option<ConstId> {
    match (op, operands) {
        (Op::Cast(CastOp::Bitcast), &[value])
            if module.types.lanes(module.constants[value].ty) != module.types.lanes(ty) =>
        {
            regroup_lanes(module, value, ty)
        }
        (Op::InsertElement, &[vector, value, index]) => {
            let index = module.as_int(index)?;
            build_vector(module, ty, |module, lane| {
                if lane == index {
                    Some(value)
                } else {
                    module.const_member(vector, lane)
                }
            })
        }
        (Op::ShuffleVector, &[left, right, mask]) => {
            let count = module.types.member_count(module.constants[left].ty)?;
            build_vector(module, ty, |module, lane| {
                let pick = module.const_member(mask, lane)?;
                match module.as_int(pick) {
                    Some(pick) if pick < count => module.const_member(left, pick),
                    Some(pick) => module.const_member(right, pick - count),
                    None => Some(module.const_poison(module.types.scalar(ty))),
                }
            })
        }
        (Op::ExtractValue, [whole, path @ ..]) => path.iter().try_fold(*whole, |whole, &index| {
            module.const_member(whole, module.as_int(index)?)
        }),
        (
            Op::Binary(_)
            | Op::FNeg
            | Op::Cast(_)
            | Op::ICmp(_)
            | Op::FCmp(_)
            | Op::Select
            | Op::Freeze,
            _,
        ) => {
            let scalar = module.types.scalar(ty);
            lanewise(module, ty, operands, &|numbers| lane(op, scalar, numbers))
        }
        _ => None,
    }
}

/// A bitcast that changes the number of lanes.
fn regroup_lanes(module: &mut Module, value: ConstId, ty: TypeId) -> Option<ConstId> {
    if module.types.lanes(ty).is_none() {
        return read_constant(module, value, 0, ty);
    }
    let element = module.types.scalar(ty);
    let bits = module
        .types
        .scalar_bits(element)
        .filter(|bits| bits % 8 == 0)?;
    let size = u64::from(bits / 8);
    build_vector(module, ty, |module, lane| {
        read_constant(module, value, lane * size, element)
    })
}

fn lane(op: Op, ty: TypeId, numbers: &[Number]) -> Option<Lane> {
    Some(match (op, numbers) {
        (Op::Binary(op), &[a, b]) => binary(op, a, b),
        (Op::FNeg, &[a]) => Lane::Bits(a.bits ^ a.sign_bit()),
        (Op::Freeze, &[a]) => Lane::Bits(a.bits),
        (Op::Select, &[condition, a, b]) => {
            Lane::Bits(if condition.bits == 1 { a.bits } else { b.bits })
        }
        (Op::ICmp(predicate), &[a, b]) => Lane::Bits(holds(predicate, a, b).into()),
        (Op::FCmp(predicate), &[a, b]) => {
            // A predicate's number is the set of outcomes that it holds for.
            let outcome = match a.float.partial_cmp(&b.float) {
                Some(Ordering::Less) => FloatPredicate::Olt,
                Some(Ordering::Equal) => FloatPredicate::Oeq,
                Some(Ordering::Greater) => FloatPredicate::Ogt,
                None => FloatPredicate::Uno,
            };
            Lane::Bits((predicate.number() & outcome.number() != 0).into())
        }
        (Op::Cast(op), &[a]) => cast(op, a, ty)?,
        _ => return None,
    })
}

fn cast(op: CastOp, a: Number, ty: TypeId) -> Option<Lane> {
    Some(match op {
        CastOp::Trunc | CastOp::ZExt | CastOp::Bitcast => Lane::Bits(a.bits),
        CastOp::SExt => Lane::Bits(a.signed() as u64),
        CastOp::FpTrunc | CastOp::FpExt => Lane::Float(a.float),
        CastOp::FpToUi if ty == TypeId::I32 => Lane::Bits((a.float as u32).into()),
        CastOp::FpToSi if ty == TypeId::I32 => Lane::Bits(a.float as i32 as u64),
        CastOp::FpToUi => Lane::Bits(a.float as u64),
        CastOp::FpToSi => Lane::Bits(a.float as i64 as u64),
        // By way of a double, a 64-bit integer would be rounded twice.
        CastOp::UiToFp if ty == TypeId::FLOAT => Lane::Float((a.bits as f32).into()),
        CastOp::SiToFp if ty == TypeId::FLOAT => Lane::Float((a.signed() as f32).into()),
        CastOp::UiToFp => Lane::Float(a.bits as f64),
        CastOp::SiToFp => Lane::Float(a.signed() as f64),
        _ => return None,
    })
}

/// Computes a binary operation. Floats are computed as doubles, which have more than twice the
/// digits, so rounding twice changes no result.
pub(super) fn binary(op: BinaryOp, a: Number, b: Number) -> Lane {
    let shift = (b.bits % u64::from(a.width)) as u32;
    Lane::Bits(match op {
        BinaryOp::FAdd => return Lane::Float(a.float + b.float),
        BinaryOp::FSub => return Lane::Float(a.float - b.float),
        BinaryOp::FMul => return Lane::Float(a.float * b.float),
        BinaryOp::FDiv => return Lane::Float(a.float / b.float),
        BinaryOp::FRem => return Lane::Float(a.float % b.float),
        BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem if b.bits == 0 => {
            u64::MAX
        }
        BinaryOp::UDiv => a.bits / b.bits,
        BinaryOp::URem => a.bits % b.bits,
        BinaryOp::SDiv => a.signed().wrapping_div(b.signed()) as u64,
        BinaryOp::SRem => a.signed().wrapping_rem(b.signed()) as u64,
        BinaryOp::Add => a.bits.wrapping_add(b.bits),
        BinaryOp::Sub => a.bits.wrapping_sub(b.bits),
        BinaryOp::Mul => a.bits.wrapping_mul(b.bits),
        BinaryOp::Shl => a.bits << shift,
        BinaryOp::LShr => a.bits >> shift,
        BinaryOp::AShr => (a.signed() >> shift) as u64,
        BinaryOp::And => a.bits & b.bits,
        BinaryOp::Or => a.bits | b.bits,
        BinaryOp::Xor => a.bits ^ b.bits,
    })
}

/// Whether an integer comparison is true.
pub(super) fn holds(predicate: IntPredicate, a: Number, b: Number) -> bool {
    use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    let order = if predicate.is_signed() {
        a.signed().cmp(&b.signed())
    } else {
        a.bits.cmp(&b.bits)
    };
    match predicate {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Ugt | Sgt => order.is_gt(),
        Uge | Sge => order.is_ge(),
        Ult | Slt => order.is_lt(),
        Ule | Sle => order.is_le(),
    }
}
