//! Computes instructions on constants.
//!
//! Every result is the same on every host: floats use only the operations that IEEE 754 defines
//! exactly, and a NaN that arithmetic gives has no payload. What LLVM leaves undefined gets the
//! value that Direct3D would give.

use smallvec::SmallVec;

use dxil::analysis::leaves::read_constant;
use ir::*;

/// A longer vector is folded once it has been split, so that a chain of inserts cannot fill memory.
const MOST_LANES: u32 = 16;

/// One lane of a constant.
#[derive(Clone, Copy)]
pub struct Number {
    pub bits: u64,
    pub width: u32,
    /// Its value if it is a float.
    pub float: f64,
}

impl Number {
    /// An undefined one counts as zero.
    pub fn of(module: &Module, constant: ConstId) -> Option<Number> {
        let width = module
            .types
            .scalar_bits(module.constants[constant].ty)
            .filter(|&bits| bits <= 64)?;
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
pub enum Lane {
    Bits(u64),
    Float(f64),
}

/// Applies `compute` to each lane. A scalar operand is the same in all of them.
pub fn lanewise(
    module: &mut Module,
    ty: TypeId,
    operands: &[ConstId],
    compute: &dyn Fn(&[Number]) -> Option<Lane>,
) -> Option<ConstId> {
    let scalar = module.types.scalar(ty);
    module
        .types
        .scalar_bits(scalar)
        .filter(|&bits| bits <= 64)?;
    if let Some(lanes) = module.types.lanes(ty) {
        return compose(module, ty, lanes, &mut |module, lane| {
            let member =
                |&operand: &ConstId| module.const_member(operand, lane.into()).unwrap_or(operand);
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

fn quiet_nan(ty: TypeId) -> u64 {
    match ty {
        TypeId::HALF => 0x7e00,
        TypeId::FLOAT => 0x7fc0_0000,
        _ => 0x7ff8 << 48,
    }
}

type LaneMaker<'a> = &'a mut dyn FnMut(&mut Module, u32) -> Option<ConstId>;

fn compose(module: &mut Module, ty: TypeId, lanes: u32, make: LaneMaker) -> Option<ConstId> {
    if lanes > MOST_LANES {
        return None;
    }
    let members: SmallVec<[_; 4]> = (0..lanes)
        .map(|lane| make(module, lane))
        .collect::<Option<_>>()?;
    Some(module.const_aggregate(ty, &members))
}

/// Folds every constant expression that holds no address.
pub fn fold_expressions(module: &mut Module) {
    let is_arithmetic = |constant: &Constant| {
        matches!(constant.kind, ConstKind::Expr { .. }) && module.types.space(constant.ty).is_none()
    };
    if module
        .constants
        .iter()
        .any(|(_, constant)| is_arithmetic(constant))
    {
        module.replace_constants(&mut |module, id| match module.constants[id].clone() {
            Constant {
                ty,
                kind: ConstKind::Expr { op, operands, .. },
            } => instruction(module, op, ty, &operands).unwrap_or(id),
            _ => id,
        });
    }
}

pub fn instruction(
    module: &mut Module,
    op: Op,
    ty: TypeId,
    operands: &[ConstId],
) -> Option<ConstId> {
    let lanes = module.types.lanes(ty);
    match (op, operands) {
        (Op::Cast(CastOp::Bitcast), &[value])
            if module.types.lanes(module.constants[value].ty) != lanes =>
        {
            let scalar = module.types.scalar(ty);
            let Some(lanes) = lanes else {
                return read_constant(module, value, 0, ty);
            };
            let bytes = module
                .types
                .scalar_bits(scalar)
                .filter(|bits| bits % 8 == 0)?
                / 8;
            compose(module, ty, lanes, &mut |module, lane| {
                read_constant(module, value, (lane * bytes).into(), scalar)
            })
        }
        (Op::InsertElement, &[vector, value, index]) => {
            let index = module.as_int(index)?;
            compose(module, ty, lanes?, &mut |module, lane| {
                if u64::from(lane) == index {
                    Some(value)
                } else {
                    module.const_member(vector, lane.into())
                }
            })
        }
        (Op::ShuffleVector, &[left, right, mask]) => {
            let count = module.types.member_count(module.constants[left].ty)?;
            compose(module, ty, lanes?, &mut |module, lane| {
                let pick = module.const_member(mask, lane.into())?;
                match module.as_int(pick) {
                    Some(pick) => module
                        .const_member(if pick < count { left } else { right }, pick % count.max(1)),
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
            let outcome = a
                .float
                .partial_cmp(&b.float)
                .map_or(8, |order| [4, 1, 2][(order as i8 + 1) as usize]);
            Lane::Bits((predicate.number() & outcome != 0).into())
        }
        (Op::Cast(op), &[a]) => match op {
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
        },
        _ => return None,
    })
}

/// A double has more than twice the digits of a float, so rounding to it first changes no result.
pub fn binary(op: BinaryOp, a: Number, b: Number) -> Lane {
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

pub fn holds(predicate: IntPredicate, a: Number, b: Number) -> bool {
    use IntPredicate::*;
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
