//! Checks calls, and picks among overloads.

use source::{Code, Diagnostic, Span};

use super::deduction::Generality;
use super::functions::is_const_method;
use super::scopes::{Overload, Overloads, ScopeKind, Symbol};
use super::state::{Checked, Checker, error, refuse};
use crate::program::{Argument, Direction, Expr, ExprKind, FunctionId, TemplateValue};
use crate::syntax::tree::{self, ExprKind as Syntax, Name, Path};
use crate::types::conversion::{Conversion, Explicitness};
use crate::types::table::Type;

/// The most candidates that an error lists.
const LISTED_CANDIDATES: usize = 8;

/// A call whose function is not chosen yet.
pub struct Call<'a> {
    pub name: Name<'a>,
    pub object: Option<Expr>,
    pub template_arguments: Option<Vec<TemplateValue>>,
    pub arguments: Vec<Expr>,
    pub span: Span,
}

/// How well a function fits a call. The lowest wins, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    cost: u64,
    is_template: bool,
    generality: Generality,
    is_const_method: bool,
}

impl<'a> Checker<'a> {
    pub fn call(
        &mut self,
        callee: &'a tree::Expr<'a>,
        arguments: &'a [tree::Expr<'a>],
        span: Span,
    ) -> Checked<Expr> {
        let (object, path) = match &*callee.kind {
            Syntax::Path(path) => (None, path),
            Syntax::Member(object, path) => (Some(self.expression(object)?), &**path),
            _ => {
                let value = self.expression(callee)?;
                let arguments = self.expressions(arguments)?;
                return self.call_operator("()", value, arguments, span);
            }
        };
        let call = Call {
            name: path.last.name,
            object: object.map(|object| self.contents(object)),
            template_arguments: path
                .last
                .arguments
                .as_ref()
                .map(|given| self.template_values(given))
                .transpose()?,
            arguments: self.expressions(arguments)?,
            span,
        };
        self.call_path(path, arguments, call)
    }

    #[inline(never)]
    fn call_path(
        &mut self,
        path: &'a Path<'a>,
        arguments: &'a [tree::Expr<'a>],
        mut call: Call<'a>,
    ) -> Checked<Expr> {
        let mut scope = self.qualifier(path)?;
        match call.object.as_ref().map(|object| object.ty) {
            None => {}
            Some(Type::Struct(id)) => {
                self.require_complete(Type::Struct(id), call.span)?;
                scope = scope.or(self.struct_scopes[id]);
            }
            Some(_) => {
                let chosen = call.template_arguments.as_deref().unwrap_or_default();
                self.complete_values(chosen, call.span)?;
                return self.call_builtin_method(call);
            }
        }
        let mut overloads = match self.resolve_segment(scope, &path.last)? {
            Some(Symbol::Functions(overloads)) => overloads,
            Some(Symbol::Type(ty, _)) => {
                self.complete(ty, call.span)?;
                return self.construct_value(ty, call.arguments, call.span);
            }
            Some(symbol) => {
                let value =
                    self.symbol_value(symbol, call.object.take(), call.name.text, call.name.span)?;
                return self.call_operator("()", value, call.arguments, call.span);
            }
            None => Overloads::new(),
        };
        // As in DXC, a built-in function that fits comes before all others but methods.
        let is_method =
            scope.is_none() && !overloads.is_empty() && self.names_member(call.name.text);
        let may_be_builtin = call.object.is_none() && path.qualifiers.is_empty();
        if scope.is_none() && !is_method {
            self.add_associated_overloads(&mut overloads, &call, arguments);
        }
        if may_be_builtin && !is_method && self.goes_to_builtin(&call, overloads.is_empty()) {
            return self.call_builtin_function(call);
        }
        for argument in &mut call.arguments {
            self.spell_out(argument);
        }
        match self.best_overload(&overloads, &call)? {
            Some(id) => self.call_function(id, call),
            None if overloads.is_empty() => Err(self.undefined(scope, call.name).into()),
            None => Err(self.no_overload(&overloads, &call).into()),
        }
    }

    /// Whether a name without a qualifier is that of a struct's member.
    fn names_member(&self, name: &str) -> bool {
        let found = self.scopes.find(self.scope, name, self.seen);
        found.is_some_and(|(_, scope)| matches!(self.scopes[scope].kind, ScopeKind::Struct(_)))
    }

    /// Calls the method that overloads an operator.
    pub fn call_operator(
        &mut self,
        spelling: &str,
        object: Expr,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Checked<Expr> {
        let method = format!("operator{spelling}");
        let members = if let Type::Struct(id) = object.ty {
            self.struct_scopes[id]
        } else {
            None
        };
        let Some(Symbol::Functions(overloads)) =
            members.and_then(|scope| self.find(Some(scope), &method))
        else {
            return refuse(
                Code::Type,
                span,
                format!("`{}` has no `{method}`", self.name_of(object.ty)),
            );
        };
        let call = Call {
            name: Name {
                text: &method,
                span,
            },
            object: Some(object),
            template_arguments: None,
            arguments,
            span,
        };
        match self.best_overload(&overloads, &call)? {
            Some(id) => self.call_function(id, call),
            None => Err(self.no_overload(&overloads, &call).into()),
        }
    }

    fn best_overload(
        &mut self,
        overloads: &[Overload],
        call: &Call,
    ) -> Checked<Option<FunctionId>> {
        let mut ranked = Vec::new();
        for &overload in overloads {
            ranked.extend(self.rank(overload, call)?);
        }
        ranked.sort_by_key(|&(_, rank)| rank);
        ranked.dedup_by(|later, earlier| {
            later.1 == earlier.1 && self.is_declared_again(earlier.0, later.0)
        });
        if let [(first, best), (second, next), ..] = ranked[..]
            && best == next
        {
            let message = format!(
                "two overloads of `{}` fit ({}) equally well",
                call.name.text,
                self.names_of(&call.arguments)
            );
            let error = error(Code::Overload, call.name.span, message)
                .help("cast the arguments to the types of one");
            return Err(self
                .with_candidates(
                    error,
                    &[Overload::Function(first), Overload::Function(second)],
                )
                .into());
        }
        Ok(ranked.first().map(|&(id, _)| id))
    }

    fn rank(&mut self, overload: Overload, call: &Call) -> Checked<Option<(FunctionId, Rank)>> {
        let (id, generality) = match overload {
            Overload::Function(_) if call.template_arguments.is_some() => return Ok(None),
            Overload::Function(id) => (id, None),
            Overload::Template(template) => {
                let types: Vec<Type> = call.arguments.iter().map(|argument| argument.ty).collect();
                let explicit = call.template_arguments.as_deref().unwrap_or_default();
                let Some((id, generality)) =
                    self.deduce_call(template, explicit, &types, call.span)?
                else {
                    return Ok(None);
                };
                (id, Some(generality))
            }
        };
        let function = &self.program.functions[id];
        let parameters = function.explicit_parameters();
        let Some(omitted) = parameters.get(call.arguments.len()..) else {
            return Ok(None);
        };
        if omitted.iter().any(|parameter| parameter.default.is_none()) {
            return Ok(None);
        }
        let pairs = call.arguments.iter().zip(parameters);
        let cost: Option<u64> = pairs
            .map(|(argument, parameter)| {
                self.passing_cost(argument.ty, parameter.ty, parameter.direction)
            })
            .sum();
        let rank = |cost| Rank {
            cost,
            is_template: generality.is_some(),
            generality: generality.unwrap_or_default(),
            is_const_method: is_const_method(function),
        };
        Ok(cost.map(|cost| (id, rank(cost))))
    }

    /// What it costs to pass an argument for a parameter, if that can be done.
    pub fn passing_cost(
        &self,
        argument: Type,
        parameter: Type,
        direction: Direction,
    ) -> Option<u64> {
        let types = &self.program.types;
        let cost = |from, to| {
            self.conversion(from, to, Explicitness::Implicit)
                .map(|_| types.conversion_cost(from, to))
        };
        if let Some(Conversion::ToBase(path)) =
            self.conversion(argument, parameter, Explicitness::Implicit)
        {
            return Some(path.len() as u64);
        }
        match direction {
            Direction::In => cost(argument, parameter),
            Direction::Out => {
                Some(cost(parameter, argument)? + cost(argument, parameter).unwrap_or(0))
            }
            Direction::InOut => Some(cost(parameter, argument)? + cost(argument, parameter)?),
        }
    }

    fn call_function(&mut self, id: FunctionId, call: Call) -> Checked<Expr> {
        let span = call.span;
        self.complete(self.program.functions[id].result, span)?;
        let function = &self.program.functions[id];
        let (result, owner) = (function.result, function.owner);
        let keeps_object = is_const_method(function) || function.only_reads_object();
        let parameters = function.explicit_parameters().to_vec();
        let mut arguments = Vec::new();
        let mut ignored_object = call.object;
        if let Some(owner) = owner {
            let object = ignored_object.take().map_or_else(|| self.this(span), Ok)?;
            let expr = self.convert(object, Type::Struct(owner))?;
            if !keeps_object {
                self.note_written(&expr);
            }
            let (ty, direction) = (expr.ty, Direction::InOut);
            arguments.push(Argument {
                expr,
                ty,
                direction,
            });
        }
        let mut given = call.arguments.into_iter();
        for parameter in parameters {
            self.complete(parameter.ty, span)?;
            if let Some(value) = given.next().or(parameter.default) {
                arguments.push(self.argument(value, parameter.ty, parameter.direction)?);
            }
        }
        self.note_call(id, span);
        let called = Expr::new(ExprKind::Call(id, arguments), result, span);
        Ok(match ignored_object {
            Some(object) => Expr::new(ExprKind::Sequence(vec![object, called]), result, span),
            None => called,
        })
    }

    /// Records the call, and asks for the body of a template's instance.
    fn note_call(&mut self, callee: FunctionId, span: Span) {
        if let Some(caller) = self.position.function {
            self.program.functions[caller].calls.push((callee, span));
        }
        let function = &self.program.functions[callee];
        if function.is_template_instance && function.body.is_none() {
            self.called_instances.push_back((callee, span));
        }
    }

    pub fn argument(&mut self, value: Expr, ty: Type, direction: Direction) -> Checked<Argument> {
        let is_base = matches!(
            self.conversion(value.ty, ty, Explicitness::Implicit),
            Some(Conversion::ToBase(_))
        );
        let expr = if direction == Direction::In || is_base {
            self.convert(value, ty)?
        } else {
            value
        };
        if direction != Direction::In {
            self.require_writable(&expr)?;
        }
        Ok(Argument {
            expr,
            ty,
            direction,
        })
    }

    fn no_overload(&self, overloads: &[Overload], call: &Call) -> Diagnostic {
        let (name, given) = (call.name.text, self.names_of(&call.arguments));
        let message = match overloads {
            [_] => format!("`{name}` does not take ({given})"),
            _ => format!("no overload of `{name}` takes ({given})"),
        };
        self.with_candidates(error(Code::Overload, call.name.span, message), overloads)
    }

    fn with_candidates(&self, mut error: Diagnostic, overloads: &[Overload]) -> Diagnostic {
        for &overload in overloads.iter().take(LISTED_CANDIDATES) {
            error = match overload {
                Overload::Function(id) => error.note(
                    self.program.functions[id].span,
                    format!("candidate: {}", self.describe_function(id)),
                ),
                Overload::Template(id) => error.note(
                    self.templates[id].declaration.syntax.span,
                    "candidate: this template",
                ),
            };
        }
        error
    }
}
