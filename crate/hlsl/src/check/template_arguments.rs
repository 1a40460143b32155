//! The values of a template's arguments, and the scope in which its parameters have them.

use source::{Code, Span};

use super::scopes::{ScopeId, ScopeKind, Symbol};
use super::state::{Checked, Checker, Template, TemplateDeclaration, refuse};
use crate::constant::Constant;
use crate::options::MatrixOrder;
use crate::program::{TemplateId, TemplateValue};
use crate::syntax::tree::{
    self, BaseType, Modifiers, ParameterKind, TemplateArgument, TemplateParameter, TypeName,
};
use crate::types::table::Type;

/// The keywords that make a type another argument.
pub const QUALIFIERS: Modifiers = Modifiers::CONST.union(Modifiers::VOLATILE);

impl<'a> Checker<'a> {
    pub fn template_values(
        &mut self,
        arguments: &'a [TemplateArgument<'a>],
    ) -> Checked<Vec<TemplateValue>> {
        arguments
            .iter()
            .map(|argument| self.template_value(argument))
            .collect()
    }

    pub fn template_value(&mut self, argument: &'a TemplateArgument<'a>) -> Checked<TemplateValue> {
        match argument {
            TemplateArgument::Type(name) => {
                if let Some(template) = self.template_named(name) {
                    return Ok(TemplateValue::Template(template));
                }
                let (ty, modifiers) = self.type_to_name(name)?;
                Ok(TemplateValue::Type(ty, modifiers & QUALIFIERS))
            }
            TemplateArgument::Value(expr) => {
                // The parser cannot know that a member of a template's parameter is a type.
                if let tree::ExprKind::Path(path) = &*expr.kind
                    && let Some(Symbol::Type(ty, modifiers)) = self.resolve(path)?
                {
                    return Ok(TemplateValue::Type(ty, modifiers & QUALIFIERS));
                }
                self.integer_constant(expr).map(TemplateValue::Integer)
            }
        }
    }

    /// The template that an argument names, with no arguments of its own.
    fn template_named(&self, name: &TypeName) -> Option<TemplateId> {
        match &name.base {
            BaseType::Named(path) if path.last.arguments.is_none() => {
                match self.first_template(path)? {
                    (template, index) if index == path.qualifiers.len() => Some(template),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// A value for each of a template's parameters: the given one, or else its default.
    pub fn complete_arguments(
        &mut self,
        id: TemplateId,
        given: &[Option<TemplateValue>],
        span: Span,
    ) -> Checked<Vec<TemplateValue>> {
        let Template {
            name,
            declaration: TemplateDeclaration { syntax, seen },
            first,
            scope,
            ..
        } = self.templates[id];
        if given.len() > syntax.parameters.len() {
            return refuse(
                Code::Template,
                span,
                format!(
                    "`{name}` takes at most {} arguments",
                    syntax.parameters.len()
                ),
            );
        }
        let scope = self.scopes.add(ScopeKind::Template, None, Some(scope));
        self.as_declared(scope, seen, |this| {
            let mut values = Vec::new();
            for (index, parameter) in syntax.parameters.iter().enumerate() {
                let default = parameter
                    .default
                    .as_ref()
                    .or_else(|| first.parameters.get(index)?.default.as_ref());
                let value = match (given.get(index), default) {
                    (Some(&Some(value)), _) => value,
                    (_, Some(default)) => this.template_value(default)?,
                    _ => {
                        return refuse(
                            Code::Template,
                            span,
                            format!("`{name}` needs an argument for `{}`", parameter.name.text),
                        );
                    }
                };
                values.push(this.bind(parameter, value, span)?);
            }
            Ok(values)
        })
    }

    /// Declares a parameter in the current scope, and gives its value as its type has it.
    fn bind(
        &mut self,
        parameter: &'a TemplateParameter<'a>,
        value: TemplateValue,
        span: Span,
    ) -> Checked<TemplateValue> {
        let name = parameter.name;
        match (&parameter.kind, value) {
            (ParameterKind::Type, TemplateValue::Type(ty, qualifiers)) => {
                let order = order_modifier(self.program.types.innermost(ty));
                self.declare(name, Symbol::Type(ty, order | qualifiers))?;
                Ok(value)
            }
            (ParameterKind::Template, TemplateValue::Template(template)) => {
                self.declare(name, Symbol::Template(template))?;
                Ok(value)
            }
            (ParameterKind::Value(type_name), TemplateValue::Integer(integer)) => {
                let ty = self.type_of(type_name)?;
                let Some(numeric) = ty.numeric().filter(|numeric| !numeric.scalar.is_float())
                else {
                    return refuse(
                        Code::Template,
                        type_name.span,
                        "a template's value must be an integer",
                    );
                };
                let constant = Constant::Int(integer).convert(numeric.scalar);
                self.declare(name, Symbol::Constant(constant, ty))?;
                Ok(TemplateValue::Integer(constant.as_int()))
            }
            (kind, _) => {
                let what = match kind {
                    ParameterKind::Type => "a type",
                    ParameterKind::Value(_) => "a value",
                    ParameterKind::Template => "a template that is not built in",
                };
                refuse(
                    Code::Template,
                    span,
                    format!("`{}` must be {what}", name.text),
                )
            }
        }
    }

    /// A new scope inside `parent`, in which the parameters have these values.
    pub fn bind_all(
        &mut self,
        parent: ScopeId,
        declaration: TemplateDeclaration<'a>,
        values: &[TemplateValue],
        span: Span,
    ) -> Checked<ScopeId> {
        let scope = self.scopes.add(ScopeKind::Template, None, Some(parent));
        for (parameter, &value) in declaration.syntax.parameters.iter().zip(values) {
            self.as_declared(scope, declaration.seen, |this| {
                this.bind(parameter, value, span)
            })?;
        }
        Ok(scope)
    }
}

/// The keyword that keeps a matrix in its order, wherever a template's parameter names it.
fn order_modifier(ty: Type) -> Modifiers {
    match ty.numeric() {
        Some(numeric) if numeric.order == MatrixOrder::RowMajor => Modifiers::ROW_MAJOR,
        Some(numeric) if numeric.is_transposed() => Modifiers::COLUMN_MAJOR,
        _ => Modifiers::empty(),
    }
}
