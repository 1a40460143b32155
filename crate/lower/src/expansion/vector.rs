//! Intrinsics that mix lanes, or that give two results.

use super::Expander;
use dxil::analysis::intrinsics::Intrinsic::{self, *};
use ir::{BinaryOp, FloatPredicate, IntPredicate, TypeId, Value, Values};
use source::{Code, Result, fail};

/// Whether an intrinsic that is not elementwise is written out here.
pub fn is_expanded(intrinsic: Intrinsic, takes_vector: bool) -> bool {
    (SAddOverflow as u8..=UDot as u8).contains(&(intrinsic as u8))
        || takes_vector && matches!(intrinsic, SplitDouble | IMul | UMul)
}

/// How a reduction joins two lanes.
#[derive(Clone, Copy)]
enum Combine {
    Instruction(BinaryOp),
    Call(Intrinsic),
}

impl Expander<'_, '_> {
    pub fn vector(&mut self, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Result<Value> {
        if let &[first, second] = self.builder.module.types.fields(ty) {
            let scalars = [first, second].map(|field| self.builder.module.types.scalar(field));
            let lanes = self.each_lane(args);
            let pairs = lanes
                .iter()
                .map(|args| self.pair(intrinsic, scalars, args))
                .collect::<Result<Vec<_>>>()?;
            let (firsts, seconds): (Values, Values) = pairs.into_iter().unzip();
            let fields = [
                self.builder.compose(first, &firsts),
                self.builder.compose(second, &seconds),
            ];
            return Ok(self.builder.compose(ty, &fields));
        }
        let (a, b) = (
            self.builder.lanes(args[0]),
            args.get(1)
                .map(|&arg| self.builder.lanes(arg))
                .unwrap_or_default(),
        );
        let lanes = match intrinsic {
            FDot | SDot | UDot => return self.dot(&a, &b, intrinsic == UDot),
            Length => {
                let square = self.dot(&a, &a, false)?;
                return self.same(Sqrt, &[square]);
            }
            Normalize => {
                let square = self.dot(&a, &a, false)?;
                let factor = self.same(Rsqrt, &[square])?;
                a.iter()
                    .map(|&lane| self.op(BinaryOp::FMul, lane, factor))
                    .collect()
            }
            Cross if a.len() == 3 => {
                let lane = |(first, second): (usize, usize)| {
                    let (plus, minus) = (
                        self.op(BinaryOp::FMul, a[first], b[second]),
                        self.op(BinaryOp::FMul, a[second], b[first]),
                    );
                    self.op(BinaryOp::FSub, plus, minus)
                };
                [(1, 2), (2, 0), (0, 1)].into_iter().map(lane).collect()
            }
            Cross => return self.refuse(intrinsic, "vectors that do not have three lanes"),
            Reverse => a.into_iter().rev().collect(),
            MatrixTranspose => {
                let [rows, columns] = self.dimensions(&args[1..], &[(0, 1, a.len())])?;
                (0..rows * columns)
                    .map(|at| a[at % columns * rows + at / columns])
                    .collect()
            }
            MatrixMultiply => {
                let count = self.builder.module.types.lanes(ty).unwrap_or(1) as usize;
                let [rows, inner, _] = self.dimensions(
                    &args[2..],
                    &[(0, 1, a.len()), (1, 2, b.len()), (0, 2, count)],
                )?;
                let element = |at: usize| {
                    let row: Values = a[at % rows..].iter().step_by(rows).copied().collect();
                    self.dot(&row, &b[at / rows * inner..][..inner], false)
                };
                (0..count).map(element).collect::<Result<Values>>()?
            }
            All | Any => {
                let flags: Values = a.iter().map(|&lane| self.is_true(lane)).collect();
                return self.reduce(
                    if intrinsic == All {
                        ReduceAnd
                    } else {
                        ReduceOr
                    },
                    &flags,
                );
            }
            // The two that have a start value take it first.
            _ => return self.reduce(intrinsic, &[a, b].concat()),
        };
        Ok(self.builder.compose(ty, &lanes))
    }

    fn pair(
        &mut self,
        intrinsic: Intrinsic,
        types: [TypeId; 2],
        args: &[Value],
    ) -> Result<(Value, Value)> {
        Ok(match intrinsic {
            SinCos => (self.same(Sin, args)?, self.same(Cos, args)?),
            Modf => {
                let (whole, zero) = (self.same(Trunc, args)?, self.builder.zero(types[0]));
                let (difference, is_whole) = (
                    self.op(BinaryOp::FSub, args[0], whole),
                    self.builder.fcmp(FloatPredicate::Oeq, args[0], whole),
                );
                let fraction = self.builder.select(is_whole, zero, difference);
                (self.same(CopySign, &[fraction, args[0]])?, whole)
            }
            Frexp => self.fraction_and_exponent(args[0], types[1])?,
            SplitDouble | IMul | UMul => {
                let ty = self.builder.module.types.literal_struct(&types, false);
                let both = self.intrinsics.call(self.builder, intrinsic, ty, args);
                (self.builder.extract(both, 0), self.builder.extract(both, 1))
            }
            _ => self.with_overflow(intrinsic, args[0], args[1]),
        })
    }

    /// A matrix intrinsic's constant dimensions. Each check names two of them and the lanes that
    /// they make.
    fn dimensions<const N: usize>(
        &self,
        args: &[Value],
        checks: &[(usize, usize, usize)],
    ) -> Result<[usize; N]> {
        let sizes: [u64; N] =
            std::array::from_fn(|at| self.builder.module.as_int(args[at]).unwrap_or(0));
        match checks
            .iter()
            .all(|&(first, second, lanes)| sizes[first] * sizes[second] == lanes as u64)
        {
            true => Ok(sizes.map(|size| size as usize)),
            false => fail(
                Code::Intrinsic,
                self.builder.span,
                "the matrix dimensions are not constants that fit the vectors",
            ),
        }
    }

    fn is_true(&mut self, value: Value) -> Value {
        match self.builder.type_of(value) {
            TypeId::I1 => value,
            ty if ty.is_float() => self.compare(FloatPredicate::Une, value, 0.0),
            _ => self.builder.icmp_int(IntPredicate::Ne, value, 0),
        }
    }

    fn dot(&mut self, a: &[Value], b: &[Value], is_unsigned: bool) -> Result<Value> {
        let ty = self.builder.type_of(a[0]);
        if let (TypeId::HALF | TypeId::FLOAT, count @ 2..=4) = (ty, a.len()) {
            return Ok(self.intrinsics.call(
                self.builder,
                [Dot2, Dot3, Dot4][count - 2],
                ty,
                &[a, b].concat(),
            ));
        }
        let (multiply, accumulate) = match ty.is_float() {
            true => (BinaryOp::FMul, FMulAdd),
            false => (BinaryOp::Mul, if is_unsigned { UMad } else { IMad }),
        };
        let first = self.op(multiply, a[0], b[0]);
        a.iter()
            .zip(b)
            .skip(1)
            .try_fold(first, |sum, (&a, &b)| self.same(accumulate, &[a, b, sum]))
    }

    fn reduce(&mut self, intrinsic: Intrinsic, lanes: &[Value]) -> Result<Value> {
        let step = match intrinsic {
            ReduceAdd => Combine::Instruction(BinaryOp::Add),
            ReduceMul => Combine::Instruction(BinaryOp::Mul),
            ReduceAnd => Combine::Instruction(BinaryOp::And),
            ReduceOr => Combine::Instruction(BinaryOp::Or),
            ReduceXor => Combine::Instruction(BinaryOp::Xor),
            ReduceFAdd => Combine::Instruction(BinaryOp::FAdd),
            ReduceFMul => Combine::Instruction(BinaryOp::FMul),
            ReduceSMax => Combine::Call(SMax),
            ReduceSMin => Combine::Call(SMin),
            ReduceUMax => Combine::Call(UMax),
            ReduceUMin => Combine::Call(UMin),
            ReduceFMax => Combine::Call(MaxNum),
            ReduceFMin => Combine::Call(MinNum),
            ReduceFMaximum => Combine::Call(Maximum),
            _ => Combine::Call(Minimum),
        };
        lanes[1..]
            .iter()
            .try_fold(lanes[0], |total, &lane| match step {
                Combine::Instruction(op) => Ok(self.op(op, total, lane)),
                Combine::Call(intrinsic) => self.same(intrinsic, &[total, lane]),
            })
    }
}
