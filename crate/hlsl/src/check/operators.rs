//! Checks operators.

use source::{Code, Span};

use super::state::{Checked, Checker, error, refuse};
use crate::constant::Constant;
use crate::operator::{BinaryOperator, UnaryOperator};
use crate::options::Edition;
use crate::program::{Expr, ExprKind};
use crate::syntax::tree;
use crate::types::conversion::Explicitness;
use crate::types::numeric::{Numeric, Shape};
use crate::types::scalar::Scalar;
use crate::types::table::Type;

impl<'a> Checker<'a> {
    /// The type of an operand, which must be a number.
    fn operand_type(&self, operand: &Expr, spelling: &str) -> Checked<Numeric> {
        match operand.ty.numeric() {
            Some(numeric) => Ok(numeric),
            None => refuse(
                Code::Type,
                operand.span,
                format!(
                    "`{spelling}` does not take a `{}`",
                    self.name_of(operand.ty)
                ),
            ),
        }
    }

    fn require_integer(&self, operand: &Expr, spelling: &str) -> Checked<()> {
        if self.operand_type(operand, spelling)?.scalar.is_float() {
            let message = format!(
                "`{spelling}` takes integers, and this is a `{}`",
                self.name_of(operand.ty)
            );
            return refuse(Code::Type, operand.span, message);
        }
        Ok(())
    }

    /// Converts an operand, which may be a scoped enum.
    fn convert_operand(&mut self, operand: Expr, to: Numeric) -> Checked<Expr> {
        let span = operand.span;
        match operand.ty {
            Type::Enum(..) => Ok(self.convert_numeric(operand, to.into(), span)),
            _ => self.convert(operand, to.into()),
        }
    }

    pub fn unary(
        &mut self,
        operator: UnaryOperator,
        operand: &'a tree::Expr<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let operand = self.expression(operand)?;
        let spelling = operator.spelling();
        if matches!(operand.ty, Type::Struct(_)) {
            return self.call_operator(spelling, operand, Vec::new(), span);
        }
        let numeric = self.operand_type(&operand, spelling)?;
        if operator == UnaryOperator::Complement {
            self.require_integer(&operand, spelling)?;
        }
        let ty = match (operator, numeric.scalar) {
            (UnaryOperator::Not, _) => numeric.with_scalar(Scalar::Bool),
            (_, Scalar::Bool) => numeric.with_scalar(Scalar::I32),
            _ => numeric,
        };
        let operand = self.convert_operand(operand, ty)?;
        Ok(self.folded(Expr::new(
            ExprKind::Unary(operator, operand),
            ty.into(),
            span,
        )))
    }

    pub fn binary(
        &mut self,
        operator: BinaryOperator,
        left: &'a tree::Expr<'a>,
        right: &'a tree::Expr<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let left = self.expression(left)?;
        let right = self.expression(right)?;
        self.apply_binary(operator, left, right, span)
    }

    fn apply_binary(
        &mut self,
        operator: BinaryOperator,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Checked<Expr> {
        let spelling = operator.spelling();
        if matches!(left.ty, Type::Struct(_)) {
            return self.call_operator(spelling, left, vec![right], span);
        }
        let mut scalar = self.operation_scalar(operator, &left, &right, span)?;
        let shape = self.common_shape(&left, &right, spelling, span)?;
        let is_constant = |operand: &Expr| matches!(*operand.kind, ExprKind::Constant(_));
        if operator.gives_bool() && !(is_constant(&left) && is_constant(&right)) {
            scalar = scalar.concrete();
        }
        let common = Numeric::new(scalar, shape);
        let left = self.convert_operand(left, common)?;
        let right = self.convert_operand(right, common)?;
        if operator.is_logical() && self.options.edition >= Edition::Hlsl2021 {
            return self.short_circuit(operator, left, right, span);
        }
        let ty = if operator.gives_bool() {
            common.with_scalar(Scalar::Bool)
        } else {
            common
        };
        Ok(self.folded(Expr::new(
            ExprKind::Binary(operator, left, right),
            ty.into(),
            span,
        )))
    }

    fn common_shape(
        &self,
        left: &Expr,
        right: &Expr,
        spelling: &str,
        span: Span,
    ) -> Checked<Shape> {
        let common = self
            .operand_type(left, spelling)?
            .shape
            .combine(self.operand_type(right, spelling)?.shape);
        common.ok_or_else(|| {
            let message = format!(
                "`{spelling}` cannot combine a `{}` and a `{}`",
                self.name_of(left.ty),
                self.name_of(right.ty)
            );
            let error = error(Code::Type, span, message);
            if spelling == "*" {
                error.help("`mul` multiplies matrices")
            } else {
                error
            }
            .into()
        })
    }

    /// The scalar in which a binary operator computes.
    fn operation_scalar(
        &self,
        operator: BinaryOperator,
        left: &Expr,
        right: &Expr,
        span: Span,
    ) -> Checked<Scalar> {
        let spelling = operator.spelling();
        if operator.is_bitwise() || operator.is_shift() {
            self.require_integer(left, spelling)?;
            self.require_integer(right, spelling)?;
        }
        let left = self.operand_type(left, spelling)?.scalar;
        let right = self.operand_type(right, spelling)?.scalar;
        let scalar = match (left, right) {
            _ if operator.is_logical() => return Ok(Scalar::Bool),
            (Scalar::LiteralInt, Scalar::LiteralInt | Scalar::U32) if operator.is_shift() => right,
            _ if operator.is_shift() => left.concrete(),
            _ => left.combine(right),
        };
        if operator == BinaryOperator::Remainder && scalar == Scalar::F64 {
            return refuse(Code::Type, span, "`%` does not take doubles");
        }
        let needs_number = !matches!(operator, BinaryOperator::Equal | BinaryOperator::NotEqual);
        Ok(if scalar == Scalar::Bool && needs_number {
            Scalar::I32
        } else {
            scalar
        })
    }

    fn short_circuit(
        &self,
        operator: BinaryOperator,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Checked<Expr> {
        let is_and = operator == BinaryOperator::LogicalAnd;
        if left.ty.numeric().is_some_and(|numeric| numeric.lanes() > 1) {
            let error = error(
                Code::Type,
                span,
                format!("in HLSL 2021, `{}` takes scalars", operator.spelling()),
            );
            return Err(error
                .help(format!(
                    "for vectors, use `{}(a, b)`",
                    if is_and { "and" } else { "or" }
                ))
                .into());
        }
        let settled = Expr::constant(Constant::bool(!is_and), Type::BOOL, span);
        let (then, otherwise) = if is_and {
            (right, settled)
        } else {
            (settled, right)
        };
        Ok(self.folded(Expr::new(
            ExprKind::Conditional(left, then, otherwise),
            Type::BOOL,
            span,
        )))
    }

    pub fn assignment(
        &mut self,
        operator: Option<BinaryOperator>,
        target: &'a tree::Expr<'a>,
        value: &'a tree::Expr<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let target = self.expression(target)?;
        // A cast to an aggregate may stand for the first components of what is cast.
        match &*target.kind {
            ExprKind::Compose(parts)
                if operator.is_none()
                    && parts.len() == 1
                    && self.is_prefix(target.ty, parts[0].ty) =>
            {
                self.require_writable(&parts[0])?
            }
            _ => self.require_writable(&target)?,
        }
        let ty = target.ty;
        let Some(operator) = operator else {
            self.require_complete(ty, span)?;
            let value = self.initializer(value, ty)?;
            return Ok(Expr::new(ExprKind::Assign(target, value), ty, span));
        };
        let operand = self.expression(value)?;
        self.update(operator, target, operand, false, span)
    }

    /// Whether the components of one type are the first of another's.
    fn is_prefix(&self, part: Type, whole: Type) -> bool {
        let types = &self.program.types;
        types.flatten(whole).starts_with(&types.flatten(part))
    }

    pub fn increment(
        &mut self,
        operator: BinaryOperator,
        is_postfix: bool,
        target: &'a tree::Expr<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let target = self.expression(target)?;
        self.require_writable(&target)?;
        let one = Expr::constant(Constant::Int(1), Type::scalar(Scalar::LiteralInt), span);
        self.update(operator, target, one, is_postfix, span)
    }

    fn update(
        &mut self,
        operator: BinaryOperator,
        target: Expr,
        operand: Expr,
        gives_old_value: bool,
        span: Span,
    ) -> Checked<Expr> {
        let scalar = self.operation_scalar(operator, &target, &operand, span)?;
        let ty = target.ty;
        let numeric = self.operand_type(&target, operator.spelling())?;
        if numeric.scalar == Scalar::Bool && !operator.is_bitwise() {
            return refuse(Code::Type, span, "a `bool` cannot be changed by arithmetic");
        }
        let update = ExprKind::Update {
            operator,
            target,
            operand: self.convert_operand(operand, numeric.with_scalar(scalar))?,
            scalar,
            gives_old_value,
        };
        Ok(Expr::new(update, ty, span))
    }

    pub fn conditional(
        &mut self,
        condition: &'a tree::Expr<'a>,
        then: &'a tree::Expr<'a>,
        otherwise: &'a tree::Expr<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let operands = [
            self.expression(condition)?,
            self.expression(then)?,
            self.expression(otherwise)?,
        ];
        // Before HLSL 2021, DXC skips an operand only where a constant chooses between scalars.
        let is_decided = matches!(*operands[0].kind, ExprKind::Constant(_))
            && operands
                .iter()
                .all(|operand| operand.ty.numeric().is_some_and(|ty| ty.lanes() == 1));
        let short_circuits = is_decided || self.options.edition >= Edition::Hlsl2021;
        self.choice(operands, short_circuits, span)
    }

    /// `?:` or `select`. Only one that short-circuits leaves an operand unevaluated.
    pub fn choice(
        &mut self,
        [condition, then, otherwise]: [Expr; 3],
        short_circuits: bool,
        span: Span,
    ) -> Checked<Expr> {
        let tested = self.operand_type(&condition, "?:")?;
        if short_circuits && tested.lanes() > 1 {
            let error = error(
                Code::Type,
                condition.span,
                "in HLSL 2021, the condition of `?:` is a scalar",
            );
            return Err(error
                .help("for vectors, use `select(condition, a, b)`")
                .into());
        }
        let ty = self.choice_type(tested.shape, &then, &otherwise, span)?;
        let condition_shape = match ty.numeric() {
            Some(numeric) if tested.lanes() > 1 => numeric.shape,
            _ => Shape::Scalar,
        };
        let condition =
            self.convert_operand(condition, Numeric::new(Scalar::Bool, condition_shape))?;
        let (then, otherwise) = (self.convert(then, ty)?, self.convert(otherwise, ty)?);
        let kind = if short_circuits || ty.is_aggregate() || ty == Type::Void {
            ExprKind::Conditional(condition, then, otherwise)
        } else {
            ExprKind::Select(condition, then, otherwise)
        };
        Ok(self.folded(Expr::new(kind, ty, span)))
    }

    fn choice_type(
        &self,
        condition: Shape,
        then: &Expr,
        otherwise: &Expr,
        span: Span,
    ) -> Checked<Type> {
        let (Some(left), Some(right)) = (then.ty.numeric(), otherwise.ty.numeric()) else {
            let converts = self
                .conversion(otherwise.ty, then.ty, Explicitness::Implicit)
                .is_some();
            return Ok(if converts { then.ty } else { otherwise.ty });
        };
        if then.ty == otherwise.ty && condition.lanes() == 1 {
            return Ok(then.ty);
        }
        let shape = self.common_shape(then, otherwise, "?:", span)?;
        let Some(shape) = shape.combine(condition) else {
            return refuse(
                Code::Type,
                span,
                "the condition has another shape than the values",
            );
        };
        Ok(Numeric::new(left.scalar.combine(right.scalar), shape).into())
    }
}
