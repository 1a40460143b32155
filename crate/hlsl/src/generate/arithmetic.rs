//! Operators and conversions, on values in registers.

use ir::{BinaryOp, CastOp, FloatPredicate, IntPredicate, Value};

use super::generator::Generator;
use super::types::scalar_type;
use crate::operator::{BinaryOperator, UnaryOperator};
use crate::types::numeric::Numeric;
use crate::types::scalar::Scalar;

/// An operator's instruction for floats, for signed integers and for unsigned ones.
enum Instruction {
    Arithmetic(BinaryOp, BinaryOp, BinaryOp),
    Comparison(FloatPredicate, IntPredicate, IntPredicate),
}

fn instruction(operator: BinaryOperator) -> Instruction {
    use BinaryOp::{
        AShr, Add, And, FAdd, FDiv, FMul, FRem, FSub, LShr, Mul, Or, SDiv, SRem, Shl, Sub, UDiv,
        URem, Xor,
    };
    use Instruction::{Arithmetic, Comparison};
    use {FloatPredicate as F, IntPredicate as I};
    match operator {
        BinaryOperator::Add => Arithmetic(FAdd, Add, Add),
        BinaryOperator::Subtract => Arithmetic(FSub, Sub, Sub),
        BinaryOperator::Multiply => Arithmetic(FMul, Mul, Mul),
        BinaryOperator::Divide => Arithmetic(FDiv, SDiv, UDiv),
        BinaryOperator::Remainder => Arithmetic(FRem, SRem, URem),
        BinaryOperator::ShiftLeft => Arithmetic(Shl, Shl, Shl),
        BinaryOperator::ShiftRight => Arithmetic(AShr, AShr, LShr),
        BinaryOperator::And | BinaryOperator::LogicalAnd => Arithmetic(And, And, And),
        BinaryOperator::Or | BinaryOperator::LogicalOr => Arithmetic(Or, Or, Or),
        BinaryOperator::Xor => Arithmetic(Xor, Xor, Xor),
        BinaryOperator::Less => Comparison(F::Olt, I::Slt, I::Ult),
        BinaryOperator::Greater => Comparison(F::Ogt, I::Sgt, I::Ugt),
        BinaryOperator::LessOrEqual => Comparison(F::Ole, I::Sle, I::Ule),
        BinaryOperator::GreaterOrEqual => Comparison(F::Oge, I::Sge, I::Uge),
        BinaryOperator::Equal => Comparison(F::Oeq, I::Eq, I::Eq),
        BinaryOperator::NotEqual => Comparison(F::Une, I::Ne, I::Ne),
    }
}

/// The choice for a float, a signed integer or any other scalar.
pub fn by_kind<T>(scalar: Scalar, float: T, signed: T, unsigned: T) -> T {
    match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed() => signed,
        _ => unsigned,
    }
}

impl Generator<'_, '_> {
    /// Both operands have the type `scalar`, in the same number of lanes.
    pub fn binary(
        &mut self,
        operator: BinaryOperator,
        scalar: Scalar,
        left: Value,
        mut right: Value,
    ) -> Value {
        if operator.is_shift() {
            // HLSL takes the count modulo the width, where LLVM leaves a larger one undefined.
            right = self.builder.binary_int(
                BinaryOp::And,
                right,
                (scalar.concrete().bits() - 1).into(),
            );
        }
        match instruction(operator) {
            Instruction::Arithmetic(float, signed, unsigned) => {
                self.builder
                    .binary(by_kind(scalar, float, signed, unsigned), left, right)
            }
            Instruction::Comparison(float, ..) if scalar.is_float() => {
                self.builder.fcmp(float, left, right)
            }
            Instruction::Comparison(_, signed, _) if scalar.is_signed() => {
                self.builder.icmp(signed, left, right)
            }
            Instruction::Comparison(_, _, unsigned) => self.builder.icmp(unsigned, left, right),
        }
    }

    #[inline(never)]
    pub fn unary(&mut self, operator: UnaryOperator, scalar: Scalar, operand: Value) -> Value {
        match operator {
            UnaryOperator::Plus => operand,
            UnaryOperator::Minus if scalar.is_float() => self.builder.fneg(operand),
            UnaryOperator::Minus => {
                let zero = self.zero_like(operand);
                self.builder.binary(BinaryOp::Sub, zero, operand)
            }
            UnaryOperator::Complement | UnaryOperator::Not => {
                self.builder.binary_int(BinaryOp::Xor, operand, u64::MAX)
            }
        }
    }

    pub fn zero_like(&mut self, value: Value) -> Value {
        self.builder.zero(self.builder.type_of(value))
    }

    pub fn float_like(&mut self, value: Value, constant: f64) -> Value {
        self.builder.float(self.builder.type_of(value), constant)
    }

    pub fn is_negative(&mut self, x: Value) -> Value {
        let zero = self.zero_like(x);
        self.builder.fcmp(FloatPredicate::Olt, x, zero)
    }

    pub fn reduce_truth(&mut self, op: BinaryOp, x: Value, scalar: Scalar) -> Value {
        let truths = self.convert_scalars(x, scalar, Scalar::Bool);
        let lanes = self.lanes(truths);
        lanes[1..].iter().fold(lanes[0], |so_far, &lane| {
            self.builder.binary(op, so_far, lane)
        })
    }

    /// Converts each lane.
    pub fn convert_scalars(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        let (from, to) = (from.concrete(), to.concrete());
        let ty = self
            .builder
            .module
            .types
            .shaped_like(self.builder.type_of(value), scalar_type(to));
        let cast = match (from.is_float(), to.is_float()) {
            _ if from == to => return value,
            _ if to == Scalar::Bool => {
                let zero = self.zero_like(value);
                return self.binary(BinaryOperator::NotEqual, from, value, zero);
            }
            (false, false) => return self.builder.resize(value, ty, from.is_signed()),
            (true, true) if to.bits() < from.bits() => CastOp::FpTrunc,
            (true, true) => CastOp::FpExt,
            (true, false) if to.is_signed() => CastOp::FpToSi,
            (true, false) => CastOp::FpToUi,
            (false, true) if from.is_signed() => CastOp::SiToFp,
            (false, true) => CastOp::UiToFp,
        };
        self.builder.cast(cast, value, ty)
    }

    /// Converts the scalars and the shape.
    pub fn convert(&mut self, value: Value, from: Numeric, to: Numeric) -> Value {
        let lanes = from.shape.lanes_for(to.shape).unwrap_or_default();
        if from.lanes() == 1 {
            let scalar = self.convert_scalars(value, from.scalar, to.scalar);
            return self.shuffle(scalar, &lanes);
        }
        let kept = self.shuffle(value, &lanes);
        self.convert_scalars(kept, from.scalar, to.scalar)
    }
}
