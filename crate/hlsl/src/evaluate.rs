//! Finds the value of an expression that is known while compiling.

use std::borrow::Cow;

use source::limits;

use crate::builtins::signature::Builtin;
use crate::constant::Constant;
use crate::program::{Argument, Expr, ExprKind, FunctionId, Program};
use crate::types::scalar::Scalar;
use crate::types::table::Type;

/// A value's components. Those of a variable are borrowed, since a table may be large.
pub type Components<'p> = Cow<'p, [Constant]>;

#[derive(Clone, Copy)]
pub struct Evaluator<'p> {
    pub program: &'p Program,
    /// The function whose locals the expression names.
    pub function: Option<FunctionId>,
}

impl<'p> Evaluator<'p> {
    pub fn scalar(self, expr: &'p Expr) -> Option<Constant> {
        match *self.components(expr)? {
            [only] => Some(only),
            _ => None,
        }
    }

    pub fn components(self, expr: &'p Expr) -> Option<Components<'p>> {
        let types = &self.program.types;
        let scalar = || expr.ty.numeric().map(|numeric| numeric.scalar);
        Some(match &*expr.kind {
            ExprKind::Constant(lanes) => lanes.into(),
            ExprKind::Global(id) => self.program.globals[*id].variable.value.as_ref()?.into(),
            ExprKind::Local(id) => self.program.functions[self.function?].locals[*id]
                .value
                .as_ref()?
                .into(),
            ExprKind::Field(whole, index) => {
                let Type::Struct(id) = whole.ty else {
                    return None;
                };
                let all = self.components(whole)?;
                let earlier = &types[id].fields[..*index as usize];
                let start = earlier.iter().map(|field| types.components(field.ty)).sum();
                slice(all, start, types.components(expr.ty))?
            }
            ExprKind::Index(whole, index) => {
                let index = u64::try_from(self.scalar(index)?.as_int()).ok()?;
                let length = types.components(expr.ty);
                slice(self.components(whole)?, index.checked_mul(length)?, length)?
            }
            ExprKind::Swizzle(whole, lanes) => {
                let all = self.components(whole)?;
                lanes.iter().map(|&lane| all[usize::from(lane)]).collect()
            }
            ExprKind::Convert(operand) => {
                let (from, to) = (operand.ty.numeric()?, expr.ty.numeric()?);
                let all = self.components(operand)?;
                let lanes = from.shape.lanes_for(to.shape)?;
                lanes
                    .iter()
                    .map(|&lane| all[usize::from(lane)].convert(to.scalar))
                    .collect()
            }
            ExprKind::Compose(parts) => self.compose(parts, expr.ty)?.into(),
            ExprKind::Unary(operator, operand) => {
                let scalar = scalar()?;
                self.components(operand)?
                    .iter()
                    .map(|lane| lane.unary(*operator, scalar))
                    .collect()
            }
            ExprKind::Binary(operator, left, right) => {
                let scalar = left.ty.numeric()?.scalar;
                let (left, right) = (self.components(left)?, self.components(right)?);
                let pairs = left.iter().zip(right.iter());
                pairs
                    .map(|(left, &right)| left.binary(*operator, right, scalar))
                    .collect::<Option<_>>()?
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.components(if self.scalar(condition)?.is_true() {
                    then
                } else {
                    otherwise
                })?
            }
            ExprKind::Select(conditions, then, otherwise) => {
                let conditions = self.components(conditions)?;
                let (then, otherwise) = (self.components(then)?, self.components(otherwise)?);
                let holds = |lane: usize| conditions[lane % conditions.len()].is_true();
                (0..then.len())
                    .map(|lane| {
                        if holds(lane) {
                            then[lane]
                        } else {
                            otherwise[lane]
                        }
                    })
                    .collect()
            }
            ExprKind::Builtin(builtin, arguments) => {
                self.builtin(builtin, arguments, scalar()?)?.into()
            }
            _ => return None,
        })
    }

    fn compose(self, parts: &'p [Expr], ty: Type) -> Option<Vec<Constant>> {
        let types = &self.program.types;
        if types.components(ty) > limits::HLSL_COMPONENTS || types.holds_bit_fields(ty) {
            return None;
        }
        let mut given = Vec::new();
        for part in parts {
            given.extend_from_slice(&self.components(part)?);
        }
        let targets = types.flatten(ty).into_iter().zip(given.iter().cycle());
        targets
            .map(|(ty, value)| Some(value.convert(ty.numeric()?.scalar)))
            .collect()
    }

    fn builtin(
        self,
        builtin: &Builtin,
        arguments: &'p [Option<Argument>],
        result: Scalar,
    ) -> Option<Vec<Constant>> {
        let operand = |index: usize| self.components(&arguments.get(index)?.as_ref()?.expr);
        let first = operand(0)?;
        let second = if arguments.len() == 2 {
            operand(1)?
        } else {
            first.clone()
        };
        let lanes = first.iter().zip(second.iter());
        let fold = |(&x, &y)| {
            let exact = exact_function(builtin.name, x, y, result);
            // Others are left to the driver, unless they are literals, which DXC computes as doubles.
            let value = match exact {
                None if result == Scalar::LiteralFloat => {
                    Constant::Float(real_function(builtin.name, x.as_float(), y.as_float())?)
                }
                _ => exact?,
            };
            // A NaN would lose its bits.
            (!value.as_float().is_nan()).then(|| value.convert(result))
        };
        lanes.map(fold).collect()
    }
}

fn slice(all: Components, start: u64, length: u64) -> Option<Components> {
    let range = usize::try_from(start).ok()?..usize::try_from(start.checked_add(length)?).ok()?;
    Some(match all {
        Cow::Borrowed(all) => all.get(range)?.into(),
        Cow::Owned(all) => all.get(range)?.to_vec().into(),
    })
}

/// The functions whose result is the same on every GPU. One of one argument ignores `y`.
fn exact_function(name: &str, x: Constant, y: Constant, result: Scalar) -> Option<Constant> {
    use Constant::{Float, Int};
    Some(match (name, x, y) {
        ("abs", Int(x), _) => Int(x.abs()),
        ("abs", Float(x), _) => Float(x.abs()),
        ("min", Int(x), Int(y)) => Int(x.min(y)),
        ("max", Int(x), Int(y)) => Int(x.max(y)),
        ("min", Float(x), Float(y)) => Float(libm::fmin(x, y)),
        ("max", Float(x), Float(y)) => Float(libm::fmax(x, y)),
        ("asfloat", Int(bits), _) => Float(f32::from_bits(bits as u32).into()),
        ("asint" | "asuint", Float(x), _) if result.bits() == 32 && !x.is_nan() => {
            Int((x as f32).to_bits().into())
        }
        ("asint" | "asuint", Int(_), _) | ("asfloat", Float(_), _) => x,
        _ => return None,
    })
}

fn real_function(name: &str, x: f64, y: f64) -> Option<f64> {
    Some(match name {
        "acos" => libm::acos(x),
        "asin" => libm::asin(x),
        "atan" => libm::atan(x),
        "atan2" => libm::atan2(x, y),
        "ceil" => libm::ceil(x),
        "cos" => libm::cos(x),
        "exp" => libm::exp(x),
        "exp2" => libm::exp2(x),
        "floor" => libm::floor(x),
        "log" => libm::log(x),
        "log10" => libm::log10(x),
        "log2" => libm::log2(x),
        "pow" => libm::pow(x, y),
        "rcp" => 1.0 / x,
        "rsqrt" => 1.0 / libm::sqrt(x),
        "sin" => libm::sin(x),
        "sqrt" => libm::sqrt(x),
        "tan" => libm::tan(x),
        _ => return None,
    })
}
