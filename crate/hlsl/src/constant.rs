//! Numbers that are known while compiling, and arithmetic on them.

use ir::{low_bits, sign_extend};

use crate::operator::{BinaryOperator, UnaryOperator};
use crate::types::scalar::Scalar;

/// One scalar, already cut or rounded to its type. A bool is the integer 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    Int(i128),
    Float(f64),
}

impl Constant {
    pub fn bool(value: bool) -> Constant {
        Constant::Int(value.into())
    }

    pub fn is_true(self) -> bool {
        self.as_float() != 0.0
    }

    pub fn as_float(self) -> f64 {
        match self {
            Constant::Int(value) => value as f64,
            Constant::Float(value) => value,
        }
    }

    pub fn as_int(self) -> i128 {
        match self {
            Constant::Int(value) => value,
            Constant::Float(value) => value as i128,
        }
    }

    /// The value as `scalar`. An integer wraps, and a float that does not fit saturates, as on a GPU.
    pub fn convert(self, scalar: Scalar) -> Constant {
        let bits = scalar.bits();
        match self {
            _ if scalar == Scalar::Bool => Constant::bool(self.is_true()),
            // By way of a double, a wide integer would be rounded twice.
            Constant::Int(value) if scalar.is_float() && bits == 32 => {
                Constant::Float((value as f32).into())
            }
            _ if scalar.is_float() => Constant::Float(round(self.as_float(), bits)),
            Constant::Int(value) if scalar.is_signed() => {
                Constant::Int(sign_extend(value as u64, bits).into())
            }
            Constant::Int(value) => Constant::Int((value as u64 & low_bits(bits)).into()),
            Constant::Float(value) => {
                let lowest = if scalar.is_signed() {
                    -1 << (bits - 1)
                } else {
                    0
                };
                Constant::Int((value as i128).clamp(lowest, lowest + (1 << bits) - 1))
            }
        }
    }

    pub fn unary(self, operator: UnaryOperator, scalar: Scalar) -> Constant {
        match (operator, self) {
            (UnaryOperator::Plus, _) => self,
            (UnaryOperator::Not, _) => Constant::bool(!self.is_true()),
            (_, Constant::Float(value)) => Constant::Float(-value),
            (UnaryOperator::Minus, Constant::Int(value)) => Constant::Int(-value).convert(scalar),
            (UnaryOperator::Complement, Constant::Int(value)) => {
                Constant::Int(!value).convert(scalar)
            }
        }
    }

    /// The result for two operands of type `scalar`. An integer divided by zero has none.
    pub fn binary(
        self,
        operator: BinaryOperator,
        right: Constant,
        scalar: Scalar,
    ) -> Option<Constant> {
        let result = if scalar.is_float() {
            let (left, right) = (self.as_float(), right.as_float());
            match operator {
                BinaryOperator::Add => Constant::Float(left + right),
                BinaryOperator::Subtract => Constant::Float(left - right),
                BinaryOperator::Multiply => Constant::Float(left * right),
                BinaryOperator::Divide => Constant::Float(left / right),
                BinaryOperator::Remainder => Constant::Float(libm::fmod(left, right)),
                _ => Constant::bool(operator.compare(left, right)),
            }
        } else {
            let (left, right) = (self.as_int() as u64, right.as_int() as u64);
            Constant::Int(
                operator
                    .on_integers(left, right, scalar.bits(), scalar.is_signed())?
                    .into(),
            )
        };
        Some(if operator.gives_bool() {
            result
        } else {
            result.convert(scalar)
        })
    }
}

/// The nearest float of so many bits. Every NaN becomes the same one, since hosts differ in theirs.
fn round(value: f64, bits: u32) -> f64 {
    match bits {
        _ if value.is_nan() => f64::NAN,
        16 => half::f16::from_f64_const(value).to_f64_const(),
        32 => (value as f32).into(),
        _ => value,
    }
}
