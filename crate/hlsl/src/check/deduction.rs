//! Finds a template's arguments from the types that it is used with.

use source::Span;

use super::scopes::{Overload, Symbol, TemplateId};
use super::state::{Checked, Checker};
use super::templates::{as_function, declared_segment};
use crate::program::{FunctionId, TemplateValue};
use crate::syntax::tree::{
    self, BaseType, Dimension, ExprKind, Path, TemplateArgument, TemplateParameter, TypeName,
};
use crate::types::numeric::Shape;
use crate::types::object::ObjectKind;
use crate::types::table::Type;

struct Deduction<'a> {
    parameters: &'a [TemplateParameter<'a>],
    values: Vec<Option<TemplateValue>>,
    /// How many values the caller has stated, which arguments convert to.
    explicit: usize,
    /// Whether a parameter was given two different values.
    has_conflict: bool,
}

impl<'a> Deduction<'a> {
    fn new(parameters: &'a [TemplateParameter<'a>], explicit: &[TemplateValue]) -> Deduction<'a> {
        let mut values: Vec<_> = explicit.iter().copied().map(Some).collect();
        values.resize(parameters.len().max(explicit.len()), None);
        Deduction {
            parameters,
            values,
            explicit: explicit.len(),
            has_conflict: false,
        }
    }

    fn parameter(&self, path: &Path) -> Option<usize> {
        let word = path.as_word()?;
        self.parameters
            .iter()
            .position(|parameter| parameter.name.text == word)
    }
}

/// Turns an error into a mismatch, as C++ does while it tries a template. A limit stays an error.
fn unless_mismatch<T>(result: Checked<T>) -> Checked<Option<T>> {
    match result {
        Err(fault) if fault.is_limit() => Err(fault),
        other => Ok(other.ok()),
    }
}

impl<'a> Checker<'a> {
    /// The instance of a function template for a call, if its arguments can be found.
    pub fn deduce_call(
        &mut self,
        id: TemplateId,
        explicit: &[TemplateValue],
        arguments: &[Type],
        span: Span,
    ) -> Checked<Option<FunctionId>> {
        let syntax = self.templates[id].syntax;
        let Some(function) =
            as_function(syntax).filter(|function| arguments.len() <= function.parameters.len())
        else {
            return Ok(None);
        };
        let mut deduction = Deduction::new(&syntax.parameters, explicit);
        // A literal decides only what nothing else does.
        for are_literals in [false, true] {
            let had_conflict = deduction.has_conflict;
            for (parameter, &ty) in function.parameters.iter().zip(arguments) {
                if ty.is_literal() == are_literals {
                    self.deduce_type(
                        &mut deduction,
                        &parameter.ty,
                        &parameter.declarator.dimensions,
                        ty.concrete(),
                    );
                }
            }
            deduction.has_conflict = if are_literals {
                had_conflict
            } else {
                deduction.has_conflict
            };
        }
        if deduction.has_conflict {
            return Ok(None);
        }
        let instance = self
            .complete_arguments(id, &deduction.values, span)
            .and_then(|values| self.instantiate((id, values), span));
        Ok(match unless_mismatch(instance)? {
            Some(Symbol::Functions(overloads)) => match overloads[..] {
                [Overload::Function(function)] => Some(function),
                _ => None,
            },
            _ => None,
        })
    }

    /// The values of a specialization's own parameters, if it is one for these arguments.
    pub fn match_specialization(
        &mut self,
        id: TemplateId,
        syntax: &'a tree::Template<'a>,
        values: &[TemplateValue],
        span: Span,
    ) -> Checked<Option<Vec<TemplateValue>>> {
        let patterns = declared_segment(syntax)
            .and_then(|segment| segment.arguments.as_deref())
            .unwrap_or_default();
        let mut deduction = Deduction::new(&syntax.parameters, &[]);
        self.deduce_all(&mut deduction, patterns, values);
        let Some(own) = deduction.values.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let substituted = self
            .bind_all(self.templates[id].scope, syntax, &own, span)
            .and_then(|scope| {
                let given = self.outside_function(scope, |this| this.template_values(patterns))?;
                self.complete_arguments(id, &given.into_iter().map(Some).collect::<Vec<_>>(), span)
            });
        let is_match = unless_mismatch(substituted)?.is_some_and(|substituted| {
            substituted
                .into_iter()
                .zip(values)
                .all(|(left, &right)| self.is_same_value(left, right))
        });
        Ok(is_match.then_some(own))
    }

    fn is_same_value(&self, left: TemplateValue, right: TemplateValue) -> bool {
        match (left, right) {
            (TemplateValue::Type(left), TemplateValue::Type(right)) => {
                self.program.types.same(left, right)
            }
            _ => left == right,
        }
    }

    fn record(&self, deduction: &mut Deduction, parameter: usize, value: TemplateValue) {
        let known = *deduction.values[parameter].get_or_insert(value);
        deduction.has_conflict |=
            parameter >= deduction.explicit && !self.is_same_value(known, value);
    }

    fn deduce_all(
        &self,
        deduction: &mut Deduction,
        patterns: &[TemplateArgument],
        values: &[TemplateValue],
    ) {
        for (pattern, &value) in patterns.iter().zip(values) {
            match (pattern, value) {
                (TemplateArgument::Type(pattern), TemplateValue::Type(ty)) => {
                    self.deduce_type(deduction, pattern, &pattern.dimensions, ty)
                }
                (TemplateArgument::Value(pattern), _) => {
                    self.deduce_value(deduction, pattern, value)
                }
                _ => {}
            }
        }
    }

    fn deduce_value(&self, deduction: &mut Deduction, pattern: &tree::Expr, value: TemplateValue) {
        if let ExprKind::Path(path) = &*pattern.kind
            && let Some(parameter) = deduction.parameter(path)
        {
            self.record(deduction, parameter, value);
        }
    }

    /// Records what `ty` says of the parameters in a pattern. A pattern that does not fit says nothing.
    fn deduce_type(
        &self,
        deduction: &mut Deduction,
        pattern: &TypeName,
        dimensions: &[Dimension],
        mut ty: Type,
    ) {
        for dimension in dimensions {
            let Some(array) = self.program.types.as_array(ty) else {
                return;
            };
            if let (Some(pattern), Some(length)) = (dimension, array.length) {
                self.deduce_value(deduction, pattern, TemplateValue::Integer(length.into()));
            }
            ty = array.element;
        }
        let BaseType::Named(path) = &pattern.base else {
            return;
        };
        if let Some(parameter) = deduction.parameter(path) {
            self.record(deduction, parameter, TemplateValue::Type(ty));
        } else if let Some(patterns) = &path.last.arguments
            && let Some(values) = self.arguments_as(ty, path.last.name.text)
        {
            self.deduce_all(deduction, patterns, &values);
        }
    }

    /// The arguments of `ty`, if it or a base of it is an instance of the template of this name.
    fn arguments_as(&self, ty: Type, template: &str) -> Option<Vec<TemplateValue>> {
        let integer = |value: u32| TemplateValue::Integer(value.into());
        match ty {
            Type::Numeric(numeric) => {
                let element = TemplateValue::Type(Type::scalar(numeric.scalar));
                match (template, numeric.shape) {
                    ("vector", Shape::Vector(length)) => {
                        Some(vec![element, integer(length.into())])
                    }
                    ("matrix", Shape::Matrix(rows, columns)) => {
                        Some(vec![element, integer(rows.into()), integer(columns.into())])
                    }
                    _ => None,
                }
            }
            Type::Object(id) => {
                let object = self.program.types[id];
                let element =
                    (object.element != Type::Void).then_some(TemplateValue::Type(object.element));
                let values = element.into_iter().chain([integer(object.number)]);
                (ObjectKind::from_name(template) == Some(object.kind)).then(|| values.collect())
            }
            Type::Struct(id) => match self.instance_of.get(&id) {
                Some((own, values)) if self.templates[*own].name == template => {
                    Some(values.clone())
                }
                _ => {
                    let mut bases = self.program.types[id]
                        .fields
                        .iter()
                        .filter(|field| field.is_base);
                    bases.find_map(|base| self.arguments_as(base.ty, template))
                }
            },
            _ => None,
        }
    }
}
