//! Whether code in a template depends on the template's parameters. C++ looks up the names in such
//! code by other rules.

use super::scopes::{Symbol, THIS};
use super::state::Checker;
use crate::syntax::tree::{BaseType, Declarator, Expr, ExprKind, Path, TemplateArgument, TypeName};

/// A piece of syntax that may hold names.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Type(&'a TypeName<'a>),
    Expr(&'a Expr<'a>),
    Path(&'a Path<'a>),
}

impl<'a> Part<'a> {
    pub fn of_argument(argument: &'a TemplateArgument<'a>) -> Part<'a> {
        match argument {
            TemplateArgument::Type(ty) => Part::Type(ty),
            TemplateArgument::Value(expr) => Part::Expr(expr),
        }
    }

    /// Whether one of the names in it that have no qualifier `is_wanted`.
    pub fn mentions(self, is_wanted: impl Fn(&str) -> bool) -> bool {
        let mut pending = vec![self];
        while let Some(part) = pending.pop() {
            match part {
                Part::Path(path) => {
                    let first = path.qualifiers.first().unwrap_or(&path.last);
                    if !path.is_global && is_wanted(first.name.text) {
                        return true;
                    }
                    push_arguments(path, &mut pending);
                }
                Part::Type(ty) => {
                    pending.extend(ty.dimensions.iter().flatten().map(Part::Expr));
                    match &ty.base {
                        BaseType::Named(path) => pending.push(Part::Path(path)),
                        BaseType::Of(expr) => pending.push(Part::Expr(expr)),
                        _ => {}
                    }
                }
                Part::Expr(expr) => push_operands(expr, &mut pending),
            }
        }
        false
    }
}

fn push_arguments<'a>(path: &'a Path<'a>, parts: &mut Vec<Part<'a>>) {
    for segment in path.qualifiers.iter().chain([&path.last]) {
        parts.extend(segment.arguments.iter().flatten().map(Part::of_argument));
    }
}

fn push_operands<'a>(expr: &'a Expr<'a>, parts: &mut Vec<Part<'a>>) {
    match &*expr.kind {
        ExprKind::Number(_) | ExprKind::Bool(_) | ExprKind::String(_) => {}
        ExprKind::Path(path) => parts.push(Part::Path(path)),
        ExprKind::Member(object, member) => {
            parts.push(Part::Expr(object));
            push_arguments(member, parts);
        }
        ExprKind::Unary(_, only) | ExprKind::Increment { target: only, .. } => {
            parts.push(Part::Expr(only))
        }
        ExprKind::Index(left, right)
        | ExprKind::Binary(_, left, right)
        | ExprKind::Assign(_, left, right) => parts.extend([left, right].map(Part::Expr)),
        ExprKind::Conditional(condition, then, otherwise) => {
            parts.extend([condition, then, otherwise].map(Part::Expr))
        }
        ExprKind::Call(callee, arguments) => {
            parts.push(Part::Expr(callee));
            parts.extend(arguments.iter().map(Part::Expr));
        }
        // Only the stated type decides which function takes such a value.
        ExprKind::Construct(ty, _) | ExprKind::Cast(ty, _) => parts.push(Part::Type(ty)),
        ExprKind::SizeOf(operand) => parts.push(Part::of_argument(operand)),
        ExprKind::List(items) | ExprKind::Sequence(items) => {
            parts.extend(items.iter().map(Part::Expr))
        }
    }
}

impl<'a> Checker<'a> {
    /// All that a template declares counts as dependent, but for its variables of fixed types.
    pub fn is_dependent(&self, part: Part) -> bool {
        let is_dependent_name = |name: &str| match self.scopes.find(self.scope, name, self.seen) {
            Some((Symbol::Local(function, local), _)) => {
                !self.independent_locals.contains(&(function, local))
            }
            Some((_, scope)) => self.scopes.is_in_template(scope),
            None => name == THIS,
        };
        self.scopes.is_in_template(self.scope) && part.mentions(is_dependent_name)
    }

    /// Call it when a variable has been declared.
    pub fn note_dependence(&mut self, ty: &TypeName, declarator: &Declarator) {
        if self.scopes.is_in_template(self.scope)
            && let Some(Symbol::Local(function, local)) = self.declared_here(declarator.name().text)
            && !self.is_dependent(Part::Type(ty))
        {
            self.independent_locals.insert((function, local));
        }
    }
}
