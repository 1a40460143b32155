//! Checks an expression, and those kinds that need no other: literals and names.

use source::{Code, Span};

use super::scopes::{Symbol, THIS};
use super::state::{Checked, Checker, error, refuse};
use crate::builtins::constants::CONSTANTS;
use crate::constant::Constant;
use crate::literal::{FloatSuffix, Integer, Number};
use crate::options::Edition;
use crate::program::{Expr, ExprKind};
use crate::syntax::tree::{self, ExprKind as Syntax, Path, TemplateArgument};
use crate::types::scalar::Scalar;
use crate::types::table::Type;

impl<'a> Checker<'a> {
    pub fn expression(&mut self, syntax: &'a tree::Expr<'a>) -> Checked<Expr> {
        self.nested(syntax.span, |this| this.expression_kind(syntax))
    }

    pub fn expressions(&mut self, syntax: &'a [tree::Expr<'a>]) -> Checked<Vec<Expr>> {
        syntax.iter().map(|expr| self.expression(expr)).collect()
    }

    /// This recurses as deep as the source nests, on a JavaScript engine's small stack. Its larger
    /// callees are `#[inline(never)]`, so that its frame stays small.
    fn expression_kind(&mut self, syntax: &'a tree::Expr<'a>) -> Checked<Expr> {
        let span = syntax.span;
        match &*syntax.kind {
            Syntax::Number(number) => self.number(*number, span),
            Syntax::Bool(value) => Ok(Expr::constant(Constant::bool(*value), Type::BOOL, span)),
            Syntax::String(text) => Ok(Expr::new(
                ExprKind::String(text.clone()),
                Type::String,
                span,
            )),
            Syntax::Path(path) => self.named_value(path, span),
            Syntax::Member(object, member) => self.member_access(object, member, span),
            Syntax::Index(whole, index) => self.subscript(whole, index, span),
            Syntax::Call(callee, arguments) => self.call(callee, arguments, span),
            Syntax::Construct(ty, arguments) => self.construct(ty, arguments, span),
            Syntax::Cast(ty, operand) => self.cast_expression(ty, operand, span),
            Syntax::SizeOf(operand) => self.size_of(operand, span),
            Syntax::List(_) => refuse(
                Code::Syntax,
                span,
                "a list in braces can only initialize a variable",
            ),
            Syntax::Unary(operator, operand) => self.unary(*operator, operand, span),
            Syntax::Increment {
                operator,
                is_postfix,
                target,
            } => self.increment(*operator, *is_postfix, target, span),
            Syntax::Binary(operator, left, right) => self.binary(*operator, left, right, span),
            Syntax::Assign(operator, target, value) => {
                self.assignment(*operator, target, value, span)
            }
            Syntax::Conditional(condition, then, otherwise) => {
                self.conditional(condition, then, otherwise, span)
            }
            Syntax::Sequence(all) => self.sequence(all, span),
        }
    }

    fn sequence(&mut self, syntax: &'a [tree::Expr<'a>], span: Span) -> Checked<Expr> {
        let all = self.expressions(syntax)?;
        self.warn_of_comma(&all, span);
        let ty = all.last().map_or(Type::Void, |last| last.ty);
        Ok(Expr::new(ExprKind::Sequence(all), ty, span))
    }

    fn number(&self, number: Number, span: Span) -> Checked<Expr> {
        let has_literal_types = self.options.edition < Edition::Hlsl202x;
        let (value, scalar) = match number {
            Number::Integer(integer) => (
                Constant::Int(integer.value.into()),
                integer_type(integer, has_literal_types),
            ),
            Number::Float(value, suffix) => {
                let scalar = match suffix {
                    None if has_literal_types => Scalar::LiteralFloat,
                    None | Some(FloatSuffix::Float) => Scalar::F32,
                    Some(FloatSuffix::Half) if self.options.has_16_bit_types => Scalar::F16,
                    Some(FloatSuffix::Half) => Scalar::F32,
                    Some(FloatSuffix::Double) => Scalar::F64,
                };
                (Constant::Float(value), scalar)
            }
        };
        Ok(Expr::constant(
            value.convert(scalar),
            Type::scalar(scalar),
            span,
        ))
    }

    fn named_value(&mut self, path: &'a Path<'a>, span: Span) -> Checked<Expr> {
        let name = path.last.name;
        if path.as_word() == Some(THIS) {
            return self.this(span);
        }
        let scope = self.qualifier(path)?;
        if let Some(symbol) = self.resolve_segment(scope, &path.last)? {
            return self.symbol_value(symbol, None, name.text, span);
        }
        match CONSTANTS.iter().find(|(known, _)| *known == name.text) {
            Some(&(_, value)) => Ok(Expr::constant(
                Constant::Int(value.into()),
                Type::UINT,
                span,
            )),
            None => Err(self.undefined(scope, name).into()),
        }
    }

    /// The value that a symbol names. A field is one of `object`, or else of `this`.
    pub fn symbol_value(
        &mut self,
        symbol: Symbol,
        object: Option<Expr>,
        name: &str,
        span: Span,
    ) -> Checked<Expr> {
        match symbol {
            Symbol::Local(function, id) if Some(function) == self.position.function => {
                Ok(Expr::new(
                    ExprKind::Local(id),
                    self.program.functions[function].locals[id].ty,
                    span,
                ))
            }
            Symbol::Local(..) => refuse(
                Code::Undefined,
                span,
                format!("`{name}` belongs to another function"),
            ),
            Symbol::Global(id) => Ok(Expr::new(
                ExprKind::Global(id),
                self.program.globals[id].variable.ty,
                span,
            )),
            Symbol::Constant(value, ty) => Ok(Expr::constant(value, ty, span)),
            Symbol::Field(owner, index) => {
                let object = object.map_or_else(|| self.this(span), Ok)?;
                let whole = self.convert(object, Type::Struct(owner))?;
                let ty = self.program.types[owner].fields[index as usize].ty;
                Ok(Expr::new(ExprKind::Field(whole, index), ty, span))
            }
            Symbol::Functions(_) => Err(error(Code::Type, span, format!("`{name}` is a function"))
                .help("call it, with `()`")
                .into()),
            _ => refuse(Code::Type, span, format!("`{name}` is not a value")),
        }
    }

    pub fn this(&self, span: Span) -> Checked<Expr> {
        match self.position.function.map(|id| &self.program.functions[id]) {
            Some(method) if method.owner.is_some() => {
                let this = &method.parameters[0];
                Ok(Expr::new(ExprKind::Local(this.local), this.ty, span))
            }
            _ => refuse(
                Code::Type,
                span,
                "this needs an object, and stands in no method that has one",
            ),
        }
    }

    fn size_of(&mut self, operand: &'a TemplateArgument<'a>, span: Span) -> Checked<Expr> {
        let ty = match operand {
            TemplateArgument::Type(name) => self.type_of(name)?,
            TemplateArgument::Value(expr) => self.expression(expr)?.ty,
        };
        self.require_complete(ty, span)?;
        if self.program.types.holds_objects(ty) || ty.is_literal() {
            return refuse(Code::Type, span, "a resource or a literal has no size");
        }
        let size = self.layout.size(&self.program.types, ty);
        Ok(Expr::constant(Constant::Int(size.into()), Type::UINT, span))
    }

    pub fn scalar_constant(&mut self, syntax: &'a tree::Expr<'a>) -> Checked<Constant> {
        let expr = self.expression(syntax)?;
        self.evaluator().scalar(&expr).ok_or_else(|| {
            let error = error(Code::Type, syntax.span, "this must be a constant");
            error.help("of the variables, only those that are `static const`, or `const` in a function, are constants").into()
        })
    }

    pub fn integer_constant(&mut self, syntax: &'a tree::Expr<'a>) -> Checked<i128> {
        match self.scalar_constant(syntax)? {
            Constant::Int(value) => Ok(value),
            Constant::Float(_) => refuse(Code::Type, syntax.span, "this must be an integer"),
        }
    }

    /// Turns a string literal into the array of its bytes and a final zero. Shaders that print text
    /// index one, or pass it to a template.
    pub fn spell_out(&mut self, expr: &mut Expr) {
        let ExprKind::String(text) = &*expr.kind else {
            return;
        };
        let constant = |byte: u8| Expr::constant(Constant::Int(byte.into()), Type::UINT, expr.span);
        let bytes: Vec<Expr> = text.bytes().chain([0]).map(constant).collect();
        let ty = self
            .program
            .types
            .array(Type::UINT, Some(bytes.len() as u32));
        *expr = Expr::new(ExprKind::Compose(bytes), ty, expr.span);
    }

    /// The expression's value, if its operands are constants; else the expression.
    pub fn folded(&self, expr: Expr) -> Expr {
        let is_constant = |operand: &Expr| matches!(*operand.kind, ExprKind::Constant(_));
        let has_constant_operands = match &*expr.kind {
            ExprKind::Convert(operand)
            | ExprKind::Unary(_, operand)
            | ExprKind::Swizzle(operand, _) => is_constant(operand),
            ExprKind::Binary(_, left, right) => is_constant(left) && is_constant(right),
            ExprKind::Conditional(first, second, third)
            | ExprKind::Select(first, second, third) => {
                [first, second, third].into_iter().all(is_constant)
            }
            ExprKind::Compose(parts) => !expr.ty.is_aggregate() && parts.iter().all(is_constant),
            ExprKind::Index(whole, index) => {
                let is_list = matches!(*whole.kind, ExprKind::Compose(_));
                is_list && !expr.ty.is_aggregate() && is_constant(index)
            }
            ExprKind::Builtin(_, arguments) => arguments
                .iter()
                .flatten()
                .all(|argument| is_constant(&argument.expr)),
            _ => false,
        };
        if has_constant_operands && let Some(lanes) = self.evaluator().components(&expr) {
            return Expr::new(ExprKind::Constant(lanes.into_owned()), expr.ty, expr.span);
        }
        expr
    }
}

/// The first type that the suffix allows and that holds the value.
fn integer_type(integer: Integer, has_literal_types: bool) -> Scalar {
    if has_literal_types && !integer.is_unsigned && integer.longs == 0 {
        return Scalar::LiteralInt;
    }
    // `long` has 32 bits, until HLSL 202x.
    let long_suffix = if has_literal_types { 2 } else { 1 };
    let is_allowed = |scalar: &Scalar| {
        let has_width = scalar.bits() == 64 || integer.longs < long_suffix;
        let has_sign = if scalar.is_signed() {
            !integer.is_unsigned
        } else {
            integer.is_unsigned || !integer.is_decimal
        };
        let holds_value =
            integer.value <= ir::low_bits(scalar.bits() - u32::from(scalar.is_signed()));
        has_width && has_sign && holds_value
    };
    [Scalar::I32, Scalar::U32, Scalar::I64]
        .into_iter()
        .find(is_allowed)
        .unwrap_or(Scalar::U64)
}
