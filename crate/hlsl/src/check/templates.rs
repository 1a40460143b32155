//! Declares templates, and makes their instances.

use smallvec::smallvec;
use source::{Code, Span, limits};

use super::scopes::{Overload, ScopeId, ScopeKind, Symbol, TemplateId};
use super::state::{Checked, Checker, Definition, Fault, Instance, Template, error, refuse};
use crate::constant::Constant;
use crate::options::MatrixOrder;
use crate::program::{FunctionId, TemplateValue};
use crate::syntax::tree::{
    self, BaseType, Declaration, Modifiers, Segment, TemplateArgument, TemplateParameter,
};
use crate::types::table::Type;

/// The name that a template declares, with the arguments that make it a specialization.
pub fn declared_segment<'a>(template: &'a tree::Template<'a>) -> Option<&'a Segment<'a>> {
    match &template.declaration {
        Declaration::Function(function) => Some(&function.path.last),
        Declaration::Variables(variables) => match (&variables.ty.base, &variables.declarators[..])
        {
            (BaseType::Struct(definition), []) => definition.name.as_ref(),
            (_, [only]) => Some(&only.path.last),
            _ => None,
        },
        _ => None,
    }
}

fn as_struct<'a>(template: &'a tree::Template<'a>) -> Option<&'a tree::Struct<'a>> {
    match &template.declaration {
        Declaration::Variables(tree::Variables { ty, declarators }) if declarators.is_empty() => {
            match &ty.base {
                BaseType::Struct(definition) => Some(definition),
                _ => None,
            }
        }
        _ => None,
    }
}

pub fn as_function<'a>(template: &'a tree::Template<'a>) -> Option<&'a tree::Function<'a>> {
    match &template.declaration {
        Declaration::Function(function) => Some(function),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub fn template(&mut self, syntax: &'a tree::Template<'a>) -> Checked<()> {
        if let Some(function) = as_function(syntax) {
            return self.function_template(syntax, function);
        }
        let (name, is_specialization) = match (&syntax.declaration, declared_segment(syntax)) {
            (Declaration::Alias(name, _), _) => (*name, false),
            (_, Some(segment)) => (segment.name, segment.arguments.is_some()),
            _ => {
                return refuse(
                    Code::Template,
                    syntax.span,
                    "a template declares one struct, function, alias or variable",
                );
            }
        };
        match self.declared_here(name.text) {
            Some(Symbol::Template(id)) if is_specialization => {
                self.templates[id].specializations.push(syntax)
            }
            Some(Symbol::Template(id))
                if as_struct(self.templates[id].syntax)
                    .is_some_and(|first| first.members.is_none()) =>
            {
                self.templates[id].syntax = syntax;
            }
            _ if is_specialization => {
                return refuse(
                    Code::Template,
                    name.span,
                    format!("`{}` is no template of this scope", name.text),
                );
            }
            _ => {
                let id = self.add_template(name.text, syntax);
                self.declare(name, Symbol::Template(id))?;
            }
        }
        Ok(())
    }

    fn add_template(&mut self, name: &'a str, syntax: &'a tree::Template<'a>) -> TemplateId {
        self.templates.push(Template {
            name,
            syntax,
            first: syntax,
            scope: self.scope,
            specializations: Vec::new(),
            outside_methods: Vec::new(),
        })
    }

    fn function_template(
        &mut self,
        syntax: &'a tree::Template<'a>,
        function: &'a tree::Function<'a>,
    ) -> Checked<()> {
        let name = function.path.last.name;
        if let Some(owner) = function.path.qualifiers.last()
            && let Some(Symbol::Template(id)) = self.scopes.find(self.scope, owner.name.text)
            && !syntax.parameters.is_empty()
        {
            self.templates[id].outside_methods.push(syntax);
            return Ok(());
        }
        let scope = self.qualifier(&function.path)?.unwrap_or(self.scope);
        self.within(scope, |this| {
            let known = match this.declared_here(name.text) {
                Some(Symbol::Functions(overloads)) => overloads,
                _ => smallvec![],
            };
            let templates = known.into_iter().filter_map(|overload| match overload {
                Overload::Template(id) => Some(id),
                Overload::Function(_) => None,
            });
            let templates: Vec<TemplateId> = templates.collect();
            if syntax.parameters.is_empty() {
                return this.specialize_function(&templates, function);
            }
            if function.path.last.arguments.is_some() {
                return refuse(
                    Code::Template,
                    name.span,
                    "a function cannot be specialized in part; overload it",
                );
            }
            if let Some(&id) = templates
                .iter()
                .find(|&&id| declares_only(this.templates[id].syntax, syntax))
            {
                this.templates[id].syntax = syntax;
                return Ok(());
            }
            let id = this.add_template(name.text, syntax);
            this.declare(name, Symbol::Functions(smallvec![Overload::Template(id)]))
        })
    }

    /// `template<> float f<float>(float x) { ... }`
    fn specialize_function(
        &mut self,
        templates: &[TemplateId],
        syntax: &'a tree::Function<'a>,
    ) -> Checked<()> {
        if templates.is_empty() && syntax.path.is_qualified() {
            return self.function(syntax);
        }
        let name = syntax.path.last.name;
        let special = self.signature(syntax)?;
        let explicit =
            self.template_values(syntax.path.last.arguments.as_deref().unwrap_or_default())?;
        let types: Vec<Type> = special
            .explicit_parameters()
            .iter()
            .map(|parameter| parameter.ty)
            .collect();
        for &template in templates {
            let Some(id) = self.deduce_call(template, &explicit, &types, name.span)? else {
                continue;
            };
            let general = self.program.functions[id]
                .explicit_parameters()
                .iter()
                .map(|parameter| parameter.ty);
            if general.len() == types.len()
                && general
                    .zip(&types)
                    .all(|(left, &right)| self.program.types.same(left, right))
            {
                if syntax.body.is_some() {
                    let scope = self.scope;
                    self.definitions.insert(id, Definition { syntax, scope });
                    self.pending.push_back((id, Span::NONE));
                }
                return Ok(());
            }
        }
        refuse(
            Code::Template,
            name.span,
            format!("no template `{}` has these parameters", name.text),
        )
    }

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
            TemplateArgument::Type(name) => self.type_of(name).map(TemplateValue::Type),
            TemplateArgument::Value(expr) => {
                // The parser cannot know that a member of a template's parameter is a type.
                if let tree::ExprKind::Path(path) = &*expr.kind
                    && let Some(Symbol::Type(ty, _)) = self.resolve(path)?
                {
                    return Ok(TemplateValue::Type(ty));
                }
                self.integer_constant(expr).map(TemplateValue::Integer)
            }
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
            syntax,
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
        self.outside_function(scope, |this| {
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
        match (&parameter.value_type, value) {
            (None, TemplateValue::Type(ty)) => {
                self.declare(
                    name,
                    Symbol::Type(ty, order_modifier(self.program.types.innermost(ty))),
                )?;
                Ok(value)
            }
            (Some(type_name), TemplateValue::Integer(integer)) => {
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
            (None, _) => refuse(
                Code::Template,
                span,
                format!("`{}` must be a type", name.text),
            ),
            (Some(_), _) => refuse(
                Code::Template,
                span,
                format!("`{}` must be a value", name.text),
            ),
        }
    }

    /// A new scope inside `parent`, in which the parameters have these values.
    pub fn bind_all(
        &mut self,
        parent: ScopeId,
        syntax: &'a tree::Template<'a>,
        values: &[TemplateValue],
        span: Span,
    ) -> Checked<ScopeId> {
        let scope = self.scopes.add(ScopeKind::Template, None, Some(parent));
        for (parameter, &value) in syntax.parameters.iter().zip(values) {
            self.outside_function(scope, |this| this.bind(parameter, value, span))?;
        }
        Ok(scope)
    }

    /// The type, variable or function that a template is for these arguments.
    pub fn instantiate(&mut self, instance: Instance, span: Span) -> Checked<Symbol> {
        match self.instances.get(&instance) {
            Some(Symbol::Faulty) => return Err(Fault::REPORTED),
            Some(known) => return Ok(known.clone()),
            None => {}
        }
        if self.instances.len() >= limits::TEMPLATE_INSTANCES {
            let message = format!(
                "templates have more than {} instances",
                limits::TEMPLATE_INSTANCES
            );
            return refuse(Code::Limit, span, message);
        }
        let (syntax, values) = self.choose_specialization(&instance, span)?;
        let scope = self.bind_all(self.templates[instance.0].scope, syntax, &values, span)?;
        let first_new = self.diagnostics.len();
        let symbol = self.nested(span, |this| {
            this.outside_function(scope, |this| this.instance(&instance, syntax))
        })?;
        for diagnostic in &mut self.diagnostics[first_new..] {
            if diagnostic.notes.len() < limits::INLINING_NOTES {
                *diagnostic = diagnostic
                    .clone()
                    .note(span, "in the template that is used here");
            }
        }
        self.instances.insert(instance, symbol.clone());
        Ok(symbol)
    }

    fn instance(&mut self, instance: &Instance, syntax: &'a tree::Template<'a>) -> Checked<Symbol> {
        let name = self.templates[instance.0].name;
        if let Some(definition) = as_struct(syntax) {
            return self.struct_instance(instance, definition);
        }
        if let Some(function) = as_function(syntax) {
            let mut signature = self.signature(function)?;
            if let Some(first) = as_function(self.templates[instance.0].first)
                .filter(|&first| !std::ptr::eq(first, function))
            {
                let defaults = self.signature(first)?.parameters;
                for (parameter, declared) in signature.parameters.iter_mut().zip(defaults) {
                    parameter.default = parameter.default.take().or(declared.default);
                }
            }
            let id = self.program.functions.push(signature);
            self.program.function_arguments[id] = instance.1.clone();
            self.define(id, function);
            return Ok(Symbol::Functions(smallvec![Overload::Function(id)]));
        }
        self.declaration(&syntax.declaration)?;
        self.declared_here(name).ok_or(Fault::REPORTED)
    }

    fn struct_instance(
        &mut self,
        instance: &Instance,
        syntax: &'a tree::Struct<'a>,
    ) -> Checked<Symbol> {
        let spell = |value: &TemplateValue| match *value {
            TemplateValue::Type(ty) => self.name_of(ty),
            TemplateValue::Integer(integer) => integer.to_string(),
        };
        let arguments: Vec<String> = instance.1.iter().map(spell).collect();
        let name = self.templates[instance.0].name;
        // Nested templates could double the length of a name at each level.
        let own_name = format!("{name}<{:.500}>", arguments.join(", "));
        let id = self.add_struct(
            self.scopes.qualified_name(self.scope, &own_name),
            syntax.span,
        );
        let symbol = Symbol::Type(Type::Struct(id), Modifiers::empty());
        self.instances.insert(instance.clone(), symbol.clone());
        self.instance_of.insert(id, instance.clone());
        self.program.struct_arguments[id] = instance.1.clone();
        self.scopes[self.scope]
            .symbols
            .insert(name, (symbol.clone(), syntax.span));
        self.define_struct(id, syntax, own_name)?;
        Ok(symbol)
    }

    /// The definition that holds for an instance, and the values of its own parameters.
    fn choose_specialization(
        &mut self,
        instance: &Instance,
        span: Span,
    ) -> Checked<(&'a tree::Template<'a>, Vec<TemplateValue>)> {
        let (id, values) = instance;
        let mut matches = Vec::new();
        for specialization in self.templates[*id].specializations.clone() {
            if let Some(own) = self.match_specialization(*id, specialization, values, span)? {
                matches.push((specialization, own));
            }
        }
        // Of two that both match, the one with fewer parameters has fixed more of the arguments.
        matches.sort_by_key(|(_, own)| own.len());
        match &matches[..] {
            [] => Ok((self.templates[*id].syntax, values.clone())),
            [(first, own), (second, other), ..] if own.len() == other.len() => {
                let error = error(
                    Code::Template,
                    span,
                    "two specializations fit these arguments equally well",
                );
                Err(error
                    .note(first.span, "this one")
                    .note(second.span, "and this one")
                    .into())
            }
            [best, ..] => Ok(best.clone()),
        }
    }

    /// Finds the body of a template's method that is defined outside its struct.
    pub fn define_from_outside(&mut self, id: FunctionId, span: Span) -> Checked<()> {
        let function = &self.program.functions[id];
        let owner = self.instance_of.iter().find(|(owner, _)| {
            self.struct_scopes[**owner]
                .is_some_and(|scope| self.scopes.path(scope) == function.scope)
        });
        let Some((&owner, (template, values))) = owner else {
            return Ok(());
        };
        let (values, members) = (
            values.clone(),
            self.struct_scopes[owner].unwrap_or(self.scope),
        );
        for outside in self.templates[*template].outside_methods.clone() {
            let Some(syntax) = as_function(outside)
                .filter(|syntax| syntax.path.last.name.text == self.program.functions[id].name)
            else {
                continue;
            };
            let scope = self.bind_all(members, outside, &values, span)?;
            let signature = self.outside_function(scope, |this| this.signature(syntax))?;
            if self.has_same_parameters(&signature, &self.program.functions[id]) {
                self.definitions.insert(id, Definition { syntax, scope });
            }
        }
        Ok(())
    }
}

/// Whether `first` is a declaration without a body, of which `later` may be the definition.
fn declares_only(first: &tree::Template, later: &tree::Template) -> bool {
    let (Declaration::Function(declared), Declaration::Function(defined)) =
        (&first.declaration, &later.declaration)
    else {
        return false;
    };
    declared.body.is_none()
        && first.parameters.len() == later.parameters.len()
        && declared.parameters.len() == defined.parameters.len()
}

/// The keyword that keeps a matrix in its order, wherever a template's parameter names it.
fn order_modifier(ty: Type) -> Modifiers {
    match ty.numeric() {
        Some(numeric) if numeric.order == MatrixOrder::RowMajor => Modifiers::ROW_MAJOR,
        Some(numeric) if numeric.is_transposed() => Modifiers::COLUMN_MAJOR,
        _ => Modifiers::empty(),
    }
}
