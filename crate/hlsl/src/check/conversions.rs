//! Converts values: implicitly, by casts, by constructors and by initializer lists.

use std::cmp::max_by_key;

use source::{Code, Span};

use super::state::{Checked, Checker, Fault, error, refuse};
use crate::program::{Argument, Expr, ExprKind};
use crate::syntax::tree::{self, ExprKind as Syntax, TypeName};
use crate::types::conversion::{Conversion, Explicitness};
use crate::types::numeric::{Numeric, Shape};
use crate::types::object::ObjectKind;
use crate::types::scalar::Scalar;
use crate::types::table::Type;

impl<'a> Checker<'a> {
    pub fn conversion(
        &self,
        from: Type,
        to: Type,
        explicitness: Explicitness,
    ) -> Option<Conversion> {
        self.program
            .types
            .conversion(from, to, explicitness, self.options.edition)
    }

    /// Converts implicitly, with a warning if components are dropped.
    pub fn convert(&mut self, value: Expr, to: Type) -> Checked<Expr> {
        let Some(conversion) = self.conversion(value.ty, to, Explicitness::Implicit) else {
            let message = format!(
                "expected `{}`, found `{}`",
                self.name_of(to),
                self.name_of(value.ty)
            );
            let error = error(Code::Type, value.span, message);
            let has_cast = self.conversion(value.ty, to, Explicitness::Cast).is_some();
            return Err(if has_cast {
                error.help(format!("cast it, with `({})`", self.name_of(to)))
            } else {
                error
            }
            .into());
        };
        if let (Some(source), Some(target)) = (value.ty.numeric(), to.numeric())
            && target.lanes() < source.lanes()
        {
            let message = format!(
                "a `{}` is cut down to a `{}`",
                self.name_of(value.ty),
                self.name_of(to)
            );
            self.warn(Code::Truncation, value.span, message);
        }
        self.warn_of_loss(&value, to);
        let span = value.span;
        self.apply(conversion, value, to, span)
    }

    pub fn cast(&mut self, value: Expr, to: Type, span: Span) -> Checked<Expr> {
        if to == Type::Void {
            return Ok(Expr::new(ExprKind::Sequence(vec![value]), to, span));
        }
        match self.conversion(value.ty, to, Explicitness::Cast) {
            Some(conversion) => self.apply(conversion, value, to, span),
            None => refuse(
                Code::Type,
                span,
                format!(
                    "a `{}` cannot be cast to `{}`",
                    self.name_of(value.ty),
                    self.name_of(to)
                ),
            ),
        }
    }

    fn apply(
        &mut self,
        conversion: Conversion,
        mut value: Expr,
        to: Type,
        span: Span,
    ) -> Checked<Expr> {
        Ok(match conversion {
            Conversion::Identity => value,
            Conversion::Numeric => self.convert_numeric(value, to, span),
            Conversion::FromHeap => Expr::new(ExprKind::Convert(value), to, span),
            Conversion::Flat => {
                let larger = max_by_key(value.ty, to, |&ty| self.program.types.components(ty));
                self.count_listed(larger, span)?;
                Expr::new(ExprKind::Compose(vec![value]), to, span)
            }
            Conversion::Contents => return self.cast(self.contents(value), to, span),
            Conversion::ToBase(path) => {
                for index in path {
                    let Type::Struct(id) = value.ty else { break };
                    let base = self.program.types[id].fields[index as usize].ty;
                    value = Expr::new(ExprKind::Field(value, index), base, span);
                }
                value
            }
        })
    }

    /// Converts between two numeric types whose shapes allow it.
    pub fn convert_numeric(&self, value: Expr, to: Type, span: Span) -> Expr {
        let Some(target) = to.numeric() else {
            return value;
        };
        let value = self.settle_literal(value, target.scalar);
        match (value.ty, to) {
            _ if self.program.types.same(value.ty, to) => value,
            // As a swizzle, a value that is only cut down can still be written.
            (Type::Numeric(source), Type::Numeric(_)) if source.scalar == target.scalar => {
                let lanes = source.shape.lanes_for(target.shape).unwrap_or_default();
                self.folded(Expr::new(ExprKind::Swizzle(value, lanes), to, span))
            }
            _ => self.folded(Expr::new(ExprKind::Convert(value), to, span)),
        }
    }

    /// Gives a type to an expression of literals that is no constant, such as `c ? 1 : 2`. It is
    /// computed in the type that it is `wanted` in, where that changes no result.
    pub fn settle_literal(&self, value: Expr, wanted: Scalar) -> Expr {
        let literal = match value.ty {
            Type::Numeric(numeric) if numeric.scalar.is_literal() && !wanted.is_literal() => {
                numeric
            }
            _ => return value,
        };
        if matches!(*value.kind, ExprKind::Constant(_)) {
            return value;
        }
        let is_choice = matches!(
            *value.kind,
            ExprKind::Conditional(..) | ExprKind::Select(..)
        );
        let is_call = matches!(*value.kind, ExprKind::Builtin(..));
        let scalar = match literal.scalar {
            _ if is_choice => wanted,
            Scalar::LiteralFloat if wanted.is_float() && !(is_call && wanted == Scalar::F64) => {
                wanted
            }
            Scalar::LiteralInt if wanted.is_integer() && wanted.bits() == 64 => Scalar::I64,
            other => other.concrete(),
        };
        let settle = |operand: Expr| match operand.ty {
            Type::Numeric(numeric) if numeric.scalar.is_literal() => {
                let span = operand.span;
                self.convert_numeric(operand, numeric.with_scalar(scalar).into(), span)
            }
            _ => operand,
        };
        let ty: Type = literal.with_scalar(scalar).into();
        let kind = match *value.kind {
            ExprKind::Conditional(condition, then, otherwise) => {
                ExprKind::Conditional(condition, settle(then), settle(otherwise))
            }
            ExprKind::Select(condition, then, otherwise) => {
                ExprKind::Select(condition, settle(then), settle(otherwise))
            }
            ExprKind::Binary(operator, left, right) => {
                ExprKind::Binary(operator, settle(left), settle(right))
            }
            ExprKind::Unary(operator, operand) => ExprKind::Unary(operator, settle(operand)),
            ExprKind::Swizzle(whole, lanes) => ExprKind::Swizzle(settle(whole), lanes),
            ExprKind::Index(whole, index) => ExprKind::Index(settle(whole), index),
            ExprKind::Convert(operand) => return self.convert_numeric(operand, ty, value.span),
            ExprKind::Sequence(all) => ExprKind::Sequence(all.into_iter().map(settle).collect()),
            ExprKind::Builtin(builtin, arguments) => {
                let settle_argument = |mut argument: Argument| {
                    argument.expr = settle(argument.expr);
                    argument.ty = argument.expr.ty;
                    argument
                };
                ExprKind::Builtin(
                    builtin,
                    arguments
                        .into_iter()
                        .map(|argument| argument.map(settle_argument))
                        .collect(),
                )
            }
            other => other,
        };
        Expr::new(kind, ty, value.span)
    }

    pub fn cast_expression(
        &mut self,
        ty: &'a TypeName<'a>,
        operand: &'a tree::Expr<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let ty = self.type_of(ty)?;
        if ty != Type::Void {
            self.require_complete(ty, span)?;
        }
        let operand = self.expression(operand)?;
        self.cast(operand, ty, span)
    }

    /// `float4(xy, 0, 1)`. With one argument that is not just its components, it is a cast.
    pub fn construct(
        &mut self,
        ty: &'a TypeName<'a>,
        arguments: &'a [tree::Expr<'a>],
        span: Span,
    ) -> Checked<Expr> {
        let ty = self.type_of(ty)?;
        let arguments = self.expressions(arguments)?;
        self.construct_value(ty, arguments, span)
    }

    pub fn construct_value(
        &mut self,
        ty: Type,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Checked<Expr> {
        let types = &self.program.types;
        match (ty.numeric(), &arguments[..]) {
            (Some(numeric), [only])
                if numeric.shape != Shape::Scalar
                    && types.components(only.ty) < numeric.lanes().into() => {}
            (_, [only]) if self.conversion(only.ty, ty, Explicitness::Cast).is_some() => {
                return self.cast(arguments.remove(0), ty, span);
            }
            (Some(_), _) => {}
            (None, [])
                if types
                    .as_object(ty)
                    .is_some_and(|object| object.kind == ObjectKind::RayQuery) =>
            {
                return Ok(Expr::new(ExprKind::Compose(arguments), ty, span));
            }
            (None, _) => {
                let error = error(
                    Code::Type,
                    span,
                    format!("`{}` has no constructor", self.name_of(ty)),
                );
                return Err(error
                    .help("initialize a variable with a list in braces")
                    .into());
            }
        }
        self.compose(arguments, ty, span)
    }

    /// The value for a variable of type `ty`. A list gives an array without a length its length.
    pub fn initializer(&mut self, syntax: &'a tree::Expr<'a>, ty: Type) -> Checked<Expr> {
        let types = &self.program.types;
        let open_array = types.as_array(ty).filter(|array| array.length.is_none());
        if !matches!(*syntax.kind, Syntax::List(_)) {
            let value = self.expression(syntax)?;
            let has_length = open_array.is_some() && matches!(value.ty, Type::Array(_));
            let length = self
                .program
                .types
                .as_array(value.ty)
                .and_then(|array| array.length);
            let ty = match open_array {
                Some(array) if has_length => self.program.types.array(array.element, length),
                _ => ty,
            };
            return self.convert(value, ty);
        }
        let mut parts = Vec::new();
        self.list_items(syntax, &mut parts)?;
        let types = &mut self.program.types;
        let ty = match open_array {
            Some(array) => {
                let given: u64 = parts.iter().map(|part| types.components(part.ty)).sum();
                let length = given
                    .div_ceil(types.components(array.element).max(1))
                    .clamp(1, u32::MAX.into());
                types.array(array.element, Some(length as u32))
            }
            None => ty,
        };
        self.check_size(ty, syntax.span)?;
        self.compose(parts, ty, syntax.span)
    }

    /// The values in a list. Its inner braces mean nothing.
    fn list_items(&mut self, syntax: &'a tree::Expr<'a>, items: &mut Vec<Expr>) -> Checked<()> {
        match &*syntax.kind {
            Syntax::List(inner) => inner
                .iter()
                .try_for_each(|item| self.list_items(item, items))?,
            _ => items.push(self.expression(syntax)?),
        }
        Ok(())
    }

    /// A value from parts that have exactly its components.
    fn compose(&mut self, parts: Vec<Expr>, ty: Type, span: Span) -> Checked<Expr> {
        self.require_complete(ty, span)?;
        self.count_listed(ty, span)?;
        let holds_objects = self.program.types.holds_objects(ty);
        let parts: Vec<Expr> = parts
            .into_iter()
            .map(|part| {
                if holds_objects {
                    part
                } else {
                    self.contents(part)
                }
            })
            .collect();
        for part in &parts {
            self.require_complete(part.ty, part.span)?;
        }
        let types = &self.program.types;
        let given = parts.iter().fold(0, |sum: u64, part| {
            sum.saturating_add(types.components(part.ty))
        });
        let wanted = types.components(ty);
        if matches!(types.innermost(ty), Type::Struct(id) if self.faulty_structs.contains(&id)) {
            return Err(Fault::REPORTED);
        }
        if given != wanted {
            let message = format!(
                "`{}` has {wanted} components, and is given {given}",
                self.name_of(ty)
            );
            return refuse(Code::Type, span, message);
        }
        let mut targets = types.flatten(ty).into_iter();
        let mut settled = Vec::new();
        for part in parts {
            let mut scalar = Scalar::F32;
            for (from, to) in types.flatten(part.ty).into_iter().zip(&mut targets) {
                if !types.is_component_convertible(from, to) {
                    return refuse(
                        Code::Type,
                        part.span,
                        format!(
                            "expected `{}`, found `{}`",
                            self.name_of(to),
                            self.name_of(from)
                        ),
                    );
                }
                scalar = to
                    .numeric()
                    .map_or(scalar, |numeric: Numeric| numeric.scalar);
            }
            settled.push(self.settle_literal(part, scalar));
        }
        Ok(self.folded(Expr::new(ExprKind::Compose(settled), ty, span)))
    }
}
