//! Intrinsics that mix lanes, or that give two results.

use dxil::analysis::intrinsics::Intrinsic::{
    self, All, Any, CopySign, Cos, Cross, Dot2, Dot3, Dot4, FDot, FMulAdd, Frexp, IMad, IMul,
    Length, MatrixMultiply, MatrixTranspose, Modf, Normalize, ReduceAnd, ReduceOr, Reverse, Rsqrt,
    SAddOverflow, SDot, SMulOverflow, SSubOverflow, Sin, SinCos, SplitDouble, Sqrt, Trunc,
    UAddOverflow, UDot, UMad, UMul, UMulOverflow, USubOverflow,
};
use ir::{BinaryOp, FloatPredicate, IntPredicate, TypeId, Value, Values};
use source::{Code, Result, fail};

use super::expander::Expander;

/// Whether an intrinsic that is not elementwise is expanded here.
pub fn is_expanded(intrinsic: Intrinsic, takes_vector: bool) -> bool {
    match intrinsic {
        SAddOverflow | UAddOverflow | SSubOverflow | USubOverflow | SMulOverflow | UMulOverflow => {
            true
        }
        SinCos | Modf | Frexp => true,
        Reverse | MatrixMultiply | MatrixTranspose => true,
        All | Any | Cross | Length | Normalize | FDot | SDot | UDot => true,
        SplitDouble | IMul | UMul => takes_vector,
        _ => Reduction::of(intrinsic).is_some(),
    }
}

/// How a `vector.reduce` intrinsic joins two lanes.
#[derive(Clone, Copy)]
enum Reduction {
    Instruction(BinaryOp),
    Call(Intrinsic),
}

impl Reduction {
    fn of(intrinsic: Intrinsic) -> Option<Reduction> {
        use Reduction::{Call, Instruction};
        Some(match intrinsic {
            Intrinsic::ReduceAdd => Instruction(BinaryOp::Add),
            Intrinsic::ReduceMul => Instruction(BinaryOp::Mul),
            Intrinsic::ReduceAnd => Instruction(BinaryOp::And),
            Intrinsic::ReduceOr => Instruction(BinaryOp::Or),
            Intrinsic::ReduceXor => Instruction(BinaryOp::Xor),
            Intrinsic::ReduceFAdd => Instruction(BinaryOp::FAdd),
            Intrinsic::ReduceFMul => Instruction(BinaryOp::FMul),
            Intrinsic::ReduceSMax => Call(Intrinsic::SMax),
            Intrinsic::ReduceSMin => Call(Intrinsic::SMin),
            Intrinsic::ReduceUMax => Call(Intrinsic::UMax),
            Intrinsic::ReduceUMin => Call(Intrinsic::UMin),
            Intrinsic::ReduceFMax => Call(Intrinsic::MaxNum),
            Intrinsic::ReduceFMin => Call(Intrinsic::MinNum),
            Intrinsic::ReduceFMaximum => Call(Intrinsic::Maximum),
            Intrinsic::ReduceFMinimum => Call(Intrinsic::Minimum),
            _ => return None,
        })
    }
}

impl Expander<'_, '_> {
    pub fn vector(&mut self, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Result<Value> {
        if let &[first, second] = self.types().fields(ty) {
            let fields = self.two_results(intrinsic, [first, second], args)?;
            return Ok(self.builder.compose(ty, &fields));
        }
        let left = self.builder.lanes(args[0]);
        let right = match args.get(1) {
            Some(&arg) => self.builder.lanes(arg),
            None => Values::new(),
        };
        let lanes = match intrinsic {
            FDot | SDot | UDot => return self.dot(&left, &right, intrinsic == UDot),
            Length => {
                let square = self.dot(&left, &left, false)?;
                return self.call(Sqrt, &[square]);
            }
            Normalize => {
                let square = self.dot(&left, &left, false)?;
                let factor = self.call(Rsqrt, &[square])?;
                let scale = |lane| self.binary(BinaryOp::FMul, lane, factor);
                left.into_iter().map(scale).collect()
            }
            Cross => self.cross(&left, &right)?,
            Reverse => left.into_iter().rev().collect(),
            MatrixTranspose => {
                let (rows, columns) = self.matrix_shape(args[1], args[2], left.len())?;
                let element = |index| left[index % columns * rows + index / columns];
                (0..left.len()).map(element).collect()
            }
            MatrixMultiply => {
                self.matrix_product(ty, &left, &right, [args[2], args[3], args[4]])?
            }
            All | Any => {
                let flags: Values = left.iter().map(|&lane| self.is_true(lane)).collect();
                return self.reduce(
                    if intrinsic == All {
                        ReduceAnd
                    } else {
                        ReduceOr
                    },
                    &flags,
                );
            }
            // The two reductions that have a start value take it first.
            _ => return self.reduce(intrinsic, &[left, right].concat()),
        };
        Ok(self.builder.compose(ty, &lanes))
    }

    /// The fields of an intrinsic's result that is a pair, computed lane by lane.
    fn two_results(
        &mut self,
        intrinsic: Intrinsic,
        types: [TypeId; 2],
        args: &[Value],
    ) -> Result<[Value; 2]> {
        let scalars = types.map(|field| self.types().scalar(field));
        let mut firsts = Values::new();
        let mut seconds = Values::new();
        for args in self.args_by_lane(args) {
            let (first, second) = self.two_scalars(intrinsic, scalars, &args)?;
            firsts.push(first);
            seconds.push(second);
        }
        Ok([
            self.builder.compose(types[0], &firsts),
            self.builder.compose(types[1], &seconds),
        ])
    }

    fn two_scalars(
        &mut self,
        intrinsic: Intrinsic,
        types: [TypeId; 2],
        args: &[Value],
    ) -> Result<(Value, Value)> {
        let x = args[0];
        Ok(match intrinsic {
            SinCos => (self.call(Sin, args)?, self.call(Cos, args)?),
            Modf => {
                let whole = self.call(Trunc, args)?;
                let difference = self.binary(BinaryOp::FSub, x, whole);
                // The difference of two infinities would be NaN.
                let is_whole = self.builder.fcmp(FloatPredicate::Oeq, x, whole);
                let zero = self.builder.zero(types[0]);
                let fraction = self.builder.select(is_whole, zero, difference);
                (self.call(CopySign, &[fraction, x])?, whole)
            }
            Frexp => self.fraction_and_exponent(x, types[1])?,
            SplitDouble | IMul | UMul => {
                let ty = self.builder.module.types.literal_struct(&types, false);
                let both = self.intrinsics.call(self.builder, intrinsic, ty, args);
                (self.builder.extract(both, 0), self.builder.extract(both, 1))
            }
            _ => self.with_overflow(intrinsic, x, args[1]),
        })
    }

    fn cross(&mut self, left: &[Value], right: &[Value]) -> Result<Values> {
        if left.len() != 3 {
            return self.refuse(Cross, "vectors that do not have three lanes");
        }
        let mut lanes = Values::new();
        for (first, second) in [(1, 2), (2, 0), (0, 1)] {
            let plus = self.binary(BinaryOp::FMul, left[first], right[second]);
            let minus = self.binary(BinaryOp::FMul, left[second], right[first]);
            lanes.push(self.binary(BinaryOp::FSub, plus, minus));
        }
        Ok(lanes)
    }

    /// Multiplies two matrices that are stored column by column, to give a `ty`.
    fn matrix_product(
        &mut self,
        ty: TypeId,
        left: &[Value],
        right: &[Value],
        [rows, inner, columns]: [Value; 3],
    ) -> Result<Values> {
        let result_lanes = self.types().lanes(ty).unwrap_or(1) as usize;
        self.matrix_shape(rows, columns, result_lanes)?;
        self.matrix_shape(inner, columns, right.len())?;
        let (rows, inner) = self.matrix_shape(rows, inner, left.len())?;
        let mut product = Values::new();
        for column in right.chunks(inner) {
            for row in 0..rows {
                let row: Values = left[row..].iter().step_by(rows).copied().collect();
                product.push(self.dot(&row, column, false)?);
            }
        }
        Ok(product)
    }

    /// A matrix's rows and columns, which must be constants whose product is `lanes`.
    fn matrix_shape(&self, rows: Value, columns: Value, lanes: usize) -> Result<(usize, usize)> {
        if let Some(rows) = self.builder.module.as_int(rows)
            && let Some(columns) = self.builder.module.as_int(columns)
            && rows * columns == lanes as u64
        {
            return Ok((rows as usize, columns as usize));
        }
        let message = "the matrix dimensions are not constants that fit the vectors";
        fail(Code::Intrinsic, self.builder.span, message)
    }

    fn is_true(&mut self, value: Value) -> Value {
        match self.builder.type_of(value) {
            TypeId::I1 => value,
            ty if ty.is_float() => self.compare(FloatPredicate::Une, value, 0.0),
            _ => self.builder.icmp_int(IntPredicate::Ne, value, 0),
        }
    }

    fn dot(&mut self, left: &[Value], right: &[Value], is_unsigned: bool) -> Result<Value> {
        let ty = self.builder.type_of(left[0]);
        if let (TypeId::HALF | TypeId::FLOAT, lanes @ 2..=4) = (ty, left.len()) {
            let intrinsic = [Dot2, Dot3, Dot4][lanes - 2];
            let args = [left, right].concat();
            return Ok(self.intrinsics.call(self.builder, intrinsic, ty, &args));
        }
        let (multiply, multiply_add) = if ty.is_float() {
            (BinaryOp::FMul, FMulAdd)
        } else if is_unsigned {
            (BinaryOp::Mul, UMad)
        } else {
            (BinaryOp::Mul, IMad)
        };
        let mut sum = self.binary(multiply, left[0], right[0]);
        for (&left, &right) in left.iter().zip(right).skip(1) {
            sum = self.call(multiply_add, &[left, right, sum])?;
        }
        Ok(sum)
    }

    fn reduce(&mut self, intrinsic: Intrinsic, lanes: &[Value]) -> Result<Value> {
        let Some(reduction) = Reduction::of(intrinsic) else {
            return self.refuse(intrinsic, "this type");
        };
        let mut total = lanes[0];
        for &lane in &lanes[1..] {
            total = match reduction {
                Reduction::Instruction(op) => self.binary(op, total, lane),
                Reduction::Call(intrinsic) => self.call(intrinsic, &[total, lane])?,
            };
        }
        Ok(total)
    }
}
