//! Finds a template's arguments from the types that it is used with.

use source::Span;

use super::scopes::{Overload, ScopeId, Symbol};
use super::state::{Checked, Checker, TemplateDeclaration};
use super::template_arguments::QUALIFIERS;
use super::templates::as_function;
use crate::program::{FunctionId, TemplateId, TemplateValue};
use crate::syntax::tree::{
    self, BaseType, Declaration, Dimension, ExprKind, Modifiers, Path, Segment, TemplateArgument,
    TemplateParameter, TypeName,
};
use crate::types::numeric::Shape;
use crate::types::object::ObjectKind;
use crate::types::table::Type;

/// How much a function template leaves open for a call. Of two that fit, the lower is the more
/// specialized.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Generality {
    /// That of the values that its parameters take.
    size: u64,
    /// How many of the function's parameters take any type at all.
    bare_parameters: usize,
}

struct Deduction<'a> {
    /// Where the patterns stand.
    scope: ScopeId,
    parameters: &'a [TemplateParameter<'a>],
    values: Vec<Option<TemplateValue>>,
    /// How many values the caller has stated, which arguments convert to.
    explicit: usize,
    /// Whether a parameter was given two different values.
    has_conflict: bool,
}

impl<'a> Deduction<'a> {
    fn new(
        scope: ScopeId,
        parameters: &'a [TemplateParameter<'a>],
        explicit: &[TemplateValue],
    ) -> Deduction<'a> {
        let mut values: Vec<_> = explicit.iter().copied().map(Some).collect();
        values.resize(parameters.len().max(explicit.len()), None);
        Deduction {
            scope,
            parameters,
            values,
            explicit: explicit.len(),
            has_conflict: false,
        }
    }

    fn parameter(&self, path: &Path) -> Option<usize> {
        if path.is_qualified() {
            return None;
        }
        self.parameters
            .iter()
            .position(|parameter| parameter.name.text == path.last.name.text)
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
    ) -> Checked<Option<(FunctionId, Generality)>> {
        let syntax = self.templates[id].declaration.syntax;
        let Some(function) =
            as_function(syntax).filter(|function| arguments.len() <= function.parameters.len())
        else {
            return Ok(None);
        };
        let mut deduction = Deduction::new(self.templates[id].scope, &syntax.parameters, explicit);
        // A literal decides only what nothing else does.
        for are_literals in [false, true] {
            for (parameter, &ty) in function.parameters.iter().zip(arguments) {
                if ty.is_literal() == are_literals {
                    let dimensions = &parameter.declarator.dimensions;
                    self.deduce_type(
                        &mut deduction,
                        &parameter.ty,
                        dimensions,
                        ty.concrete(),
                        Modifiers::empty(),
                    )?;
                }
            }
            if deduction.has_conflict && !are_literals {
                return Ok(None);
            }
        }
        let is_bare = |parameter: &&tree::Parameter| match &parameter.ty.base {
            BaseType::Named(path) => {
                parameter.declarator.dimensions.is_empty() && deduction.parameter(path).is_some()
            }
            _ => false,
        };
        let generality = Generality {
            size: self.size_of_values(deduction.values.iter().flatten().copied()),
            bare_parameters: function.parameters.iter().filter(is_bare).count(),
        };
        let Some(values) = unless_mismatch(self.complete_arguments(id, &deduction.values, span))?
        else {
            return Ok(None);
        };
        let instance = self.function_instance(id, values, span)?;
        Ok(instance.map(|function| (function, generality)))
    }

    /// The instance of a function template, unless its signature makes no sense for these values.
    pub fn function_instance(
        &mut self,
        id: TemplateId,
        values: Vec<TemplateValue>,
        span: Span,
    ) -> Checked<Option<FunctionId>> {
        Ok(
            match unless_mismatch(self.instantiate((id, values), span))? {
                Some(Symbol::Functions(overloads)) => match overloads[..] {
                    [Overload::Function(function)] => Some(function),
                    _ => None,
                },
                _ => None,
            },
        )
    }

    /// The values of the parameters of `special`, for which `pattern` is this instance of a template.
    pub fn match_specialization(
        &mut self,
        id: TemplateId,
        special: TemplateDeclaration<'a>,
        pattern: &'a Segment<'a>,
        values: &[TemplateValue],
        span: Span,
    ) -> Checked<Option<Vec<TemplateValue>>> {
        let patterns = pattern.arguments.as_deref().unwrap_or_default();
        let scope = self.templates[id].scope;
        let mut deduction = Deduction::new(scope, &special.syntax.parameters, &[]);
        self.deduce_all(&mut deduction, patterns, values.iter().copied().map(Some))?;
        let Some(own) = deduction.values.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let substituted = self.bind_all(scope, special, &own, span).and_then(|scope| {
            let given =
                self.as_declared(scope, special.seen, |this| this.template_values(patterns))?;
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

    /// How many types, numbers and keywords these values are written with. Of two patterns that both
    /// match, the more specialized has fixed more of those, and leaves fewer to its parameters.
    pub fn size_of_values(&self, values: impl Iterator<Item = TemplateValue>) -> u64 {
        let size = |value| match value {
            TemplateValue::Type(ty, qualifiers) => self
                .size_of_type(ty)
                .saturating_add(qualifiers.bits().count_ones().into()),
            TemplateValue::Integer(_) | TemplateValue::Template(_) => 1,
        };
        values.map(size).fold(0, u64::saturating_add)
    }

    fn size_of_type(&self, ty: Type) -> u64 {
        let types = &self.program.types;
        let arguments = match ty {
            Type::Numeric(numeric) => match numeric.shape {
                Shape::Scalar => 0,
                Shape::Vector(_) => 2,
                Shape::Matrix(..) => 3,
            },
            Type::Array(id) => self.size_of_type(types[id].element).saturating_add(1),
            Type::Object(id) => self.size_of_type(types[id].element).saturating_add(1),
            // The template counts too, since a parameter may stand for it.
            Type::Struct(id) => self
                .instance_of
                .get(&id)
                .map_or(0, |instance| instance.size.saturating_add(1)),
            _ => 0,
        };
        arguments.saturating_add(1)
    }

    fn is_same_value(&self, left: TemplateValue, right: TemplateValue) -> bool {
        match (left, right) {
            (TemplateValue::Type(left, these), TemplateValue::Type(right, those)) => {
                these == those && self.program.types.same(left, right)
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
        &mut self,
        deduction: &mut Deduction,
        patterns: &[TemplateArgument],
        values: impl Iterator<Item = Option<TemplateValue>>,
    ) -> Checked<()> {
        for (pattern, value) in patterns.iter().zip(values) {
            match (pattern, value) {
                (TemplateArgument::Type(pattern), Some(TemplateValue::Type(ty, qualifiers))) => {
                    self.deduce_type(deduction, pattern, &pattern.dimensions, ty, qualifiers)?
                }
                (
                    TemplateArgument::Type(TypeName {
                        base: BaseType::Named(path),
                        ..
                    }),
                    Some(value),
                ) => self.deduce_name(deduction, path, value),
                (TemplateArgument::Value(pattern), Some(value)) => {
                    self.deduce_value(deduction, pattern, value)
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn deduce_name(&self, deduction: &mut Deduction, pattern: &Path, value: TemplateValue) {
        if let Some(parameter) = deduction.parameter(pattern) {
            self.record(deduction, parameter, value);
        }
    }

    fn deduce_value(&self, deduction: &mut Deduction, pattern: &tree::Expr, value: TemplateValue) {
        if let ExprKind::Path(path) = &*pattern.kind {
            self.deduce_name(deduction, path, value);
        }
    }

    /// Records what `ty` says of the parameters in a pattern. A pattern that does not fit says nothing.
    fn deduce_type(
        &mut self,
        deduction: &mut Deduction,
        pattern: &TypeName,
        dimensions: &[Dimension],
        mut ty: Type,
        qualifiers: Modifiers,
    ) -> Checked<()> {
        for dimension in dimensions {
            let Some(array) = self.program.types.as_array(ty) else {
                return Ok(());
            };
            if let (Some(pattern), Some(length)) = (dimension, array.length) {
                self.deduce_value(deduction, pattern, TemplateValue::Integer(length.into()));
            }
            ty = array.element;
        }
        let BaseType::Named(path) = &pattern.base else {
            return Ok(());
        };
        let Some(patterns) = &path.last.arguments else {
            let unmatched = qualifiers - (pattern.modifiers & QUALIFIERS);
            self.deduce_name(deduction, path, TemplateValue::Type(ty, unmatched));
            return Ok(());
        };
        self.nested(pattern.span, |this| {
            let values = this.arguments_for(deduction, path, ty)?;
            this.deduce_all(deduction, patterns, values.into_iter())
        })
    }

    /// The arguments for which the template `path` would be `ty`, as far as they can be told.
    fn arguments_for(
        &mut self,
        deduction: &mut Deduction,
        path: &Path,
        ty: Type,
    ) -> Checked<Vec<Option<TemplateValue>>> {
        let mut name = path.last.name.text;
        if let (Some(parameter), Type::Struct(id)) = (deduction.parameter(path), ty)
            && let Some(instance) = self.instance_of.get(&id)
        {
            self.record(
                deduction,
                parameter,
                TemplateValue::Template(instance.template),
            );
            name = self.templates[instance.template].name;
        } else if let Some((id, _)) = self.within(deduction.scope, |this| this.first_template(path))
            && let syntax = self.templates[id].declaration.syntax
            && let Declaration::Alias(_, target) = &syntax.declaration
            && self.templates[id].name == name
        {
            let mut of_alias = Deduction::new(self.templates[id].scope, &syntax.parameters, &[]);
            self.deduce_type(
                &mut of_alias,
                target,
                &target.dimensions,
                ty,
                Modifiers::empty(),
            )?;
            return Ok(of_alias.values);
        }
        let values = self.arguments_as(ty, name).unwrap_or_default();
        Ok(values.into_iter().map(Some).collect())
    }

    /// The arguments of `ty`, if it or a base of it is an instance of the template of this name.
    fn arguments_as(&self, ty: Type, template: &str) -> Option<Vec<TemplateValue>> {
        let integer = |value: u32| TemplateValue::Integer(value.into());
        match ty {
            Type::Numeric(numeric) => {
                let element = Type::scalar(numeric.scalar).into();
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
                let element = (object.element != Type::Void).then_some(object.element.into());
                let values = element.into_iter().chain([integer(object.number)]);
                (ObjectKind::from_name(template) == Some(object.kind)).then(|| values.collect())
            }
            Type::Struct(id) => match self.instance_of.get(&id) {
                Some(instance) if self.templates[instance.template].name == template => {
                    Some(instance.values.clone())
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
