//! Sums, products and lengths of vectors and matrices, in the steps that DXC takes.

use dxil::analysis::intrinsics::Intrinsic;
use ir::{BinaryOp, Value, Values};
use source::{Code, Result};

use super::arithmetic::by_kind;
use super::builtins::Call;
use super::generator::Generator;
use crate::operator::BinaryOperator;
use crate::types::numeric::Shape;
use crate::types::scalar::Scalar;

impl Generator<'_, '_> {
    pub fn add(&mut self, left: Value, right: Value) -> Value {
        self.builder.binary(BinaryOp::FAdd, left, right)
    }

    pub fn subtract(&mut self, left: Value, right: Value) -> Value {
        self.builder.binary(BinaryOp::FSub, left, right)
    }

    pub fn multiply(&mut self, left: Value, right: Value) -> Value {
        self.builder.binary(BinaryOp::FMul, left, right)
    }

    pub fn scale(&mut self, vector: Value, factor: Value) -> Value {
        let factors = self.splat(factor, vector);
        self.multiply(vector, factors)
    }

    pub fn dot(&mut self, left: Value, right: Value, scalar: Scalar) -> Value {
        let types = &self.builder.module.types;
        let ty = self.builder.type_of(left);
        if types.lanes(ty).is_some() && scalar.is_float() && scalar != Scalar::F64 {
            return self.intrinsic(Intrinsic::FDot, types.scalar(ty), &[left, right]);
        }
        let pairs: Vec<_> = self
            .lanes(left)
            .into_iter()
            .zip(self.lanes(right))
            .collect();
        self.sum_of_products(&pairs, scalar)
    }

    fn sum_of_products(&mut self, pairs: &[(Value, Value)], scalar: Scalar) -> Value {
        let multiply_add = by_kind(scalar, Intrinsic::FMulAdd, Intrinsic::IMad, Intrinsic::UMad);
        let first = self.binary(BinaryOperator::Multiply, scalar, pairs[0].0, pairs[0].1);
        pairs[1..].iter().fold(first, |sum, &(left, right)| {
            self.apply(multiply_add, &[left, right, sum])
        })
    }

    pub fn product(&mut self, call: &Call, left: Value, right: Value) -> Result<Value> {
        let scalar = call.scalar();
        let shapes: Vec<Shape> = call
            .given()
            .filter_map(|operand| operand.ty.numeric())
            .map(|numeric| numeric.shape)
            .collect();
        let (inner, columns) = match shapes[..] {
            [Shape::Scalar, _] | [_, Shape::Scalar] => {
                let (factor, other) = if shapes[0] == Shape::Scalar {
                    (left, right)
                } else {
                    (right, left)
                };
                let factors = self.splat(factor, other);
                return Ok(self.binary(BinaryOperator::Multiply, scalar, other, factors));
            }
            [Shape::Vector(_), Shape::Vector(_)] => return Ok(self.dot(left, right, scalar)),
            [_, Shape::Vector(length)] => (length, 1),
            [_, matrix] => matrix.dimensions(),
            _ => return self.refuse(Code::Type, "`mul` takes two operands"),
        };
        let (left, right) = (self.lanes(left), self.lanes(right));
        let mut lanes = Values::new();
        for row in left.chunks(inner.into()) {
            for column in 0..usize::from(columns) {
                let factors = right[column..].iter().step_by(columns.into());
                let pairs: Vec<_> = row.iter().copied().zip(factors.copied()).collect();
                lanes.push(self.sum_of_products(&pairs, scalar));
            }
        }
        Ok(self.vector(&lanes))
    }

    /// Expands a square matrix along its first row.
    pub fn determinant(&mut self, lanes: &[Value]) -> Value {
        if let &[only] = lanes {
            return only;
        }
        let size = lanes.len().isqrt();
        let mut sum = lanes[0];
        for column in 0..size {
            let minor: Values = (size..lanes.len())
                .filter(|lane| lane % size != column)
                .map(|lane| lanes[lane])
                .collect();
            let cofactor = self.determinant(&minor);
            let term = self.multiply(lanes[column], cofactor);
            sum = match column {
                0 => term,
                2 => self.add(sum, term),
                _ => self.subtract(sum, term),
            };
        }
        sum
    }

    pub fn length(&mut self, x: Value, scalar: Scalar) -> Value {
        if self
            .builder
            .module
            .types
            .lanes(self.builder.type_of(x))
            .is_none()
        {
            return self.apply(Intrinsic::FAbs, &[x]);
        }
        let squares = self.binary(BinaryOperator::Multiply, scalar, x, x);
        let lanes = self.lanes(squares);
        let sum = lanes[1..]
            .iter()
            .fold(lanes[0], |sum, &square| self.add(sum, square));
        self.apply(Intrinsic::Sqrt, &[sum])
    }

    pub fn distance_vector(&mut self, a: Value, b: Value, scalar: Scalar) -> Value {
        let (a, b) = (self.lanes(a), self.lanes(b));
        let one = self.constant(&[crate::constant::Constant::Int(1)], scalar);
        let product = self.binary(BinaryOperator::Multiply, scalar, a[1], b[1]);
        self.vector(&[one, product, a[2], b[3]])
    }
}
