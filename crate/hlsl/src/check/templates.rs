//! Declares templates and their specializations.

use smallvec::smallvec;
use source::{Code, Span};

use super::scopes::{Overload, ScopeId, Symbol};
use super::state::{Checked, Checker, Template, TemplateDeclaration, refuse};
use crate::program::{FunctionId, Parameter, Program, TemplateId};
use crate::syntax::tree::{self, BaseType, Declaration, Path};
use crate::types::table::Type;

/// The name that a template declares, with the arguments that make it a specialization.
pub fn declared_path<'a>(template: &'a tree::Template<'a>) -> Option<&'a Path<'a>> {
    match &template.declaration {
        Declaration::Function(function) => Some(&function.path),
        Declaration::Template(member) => declared_path(member),
        Declaration::Variables(variables) => match (&variables.ty.base, &variables.declarators[..])
        {
            (BaseType::Struct(definition), []) => definition.name.as_ref(),
            (_, [only]) => Some(&only.path),
            _ => None,
        },
        _ => None,
    }
}

pub fn as_struct<'a>(template: &'a tree::Template<'a>) -> Option<&'a tree::Struct<'a>> {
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

/// Whether it is a struct without members, or a function without a body.
pub fn only_declares(template: &tree::Template) -> bool {
    as_struct(template).is_some_and(|declared| declared.members.is_none())
        || as_function(template).is_some_and(|declared| declared.body.is_none())
}

impl<'a> Checker<'a> {
    pub fn template(&mut self, syntax: &'a tree::Template<'a>) -> Checked<()> {
        let declaration = TemplateDeclaration {
            syntax,
            seen: self.seen_so_far(),
        };
        if let Declaration::Alias(name, _) = syntax.declaration {
            let id = self.add_template(name.text, declaration);
            return self.declare(name, Symbol::Template(id));
        }
        let Some(path) = declared_path(syntax) else {
            let message = "a template declares one struct, function, alias or variable";
            return refuse(Code::Template, syntax.span, message);
        };
        if let Some(owner) = self.template_around(syntax, path) {
            return self.outside_member(owner, declaration);
        }
        let scope = self.qualifier(path)?.unwrap_or(self.scope);
        match &syntax.declaration {
            Declaration::Function(function) if syntax.parameters.is_empty() => {
                self.specialize_function(scope, function)
            }
            Declaration::Function(_) => self.within(scope, |this| {
                this.function_template(scope, declaration, path)
            }),
            // `template<>` before a member of one instance says nothing more.
            Declaration::Template(member) if syntax.parameters.is_empty() => self.template(member),
            Declaration::Variables(member)
                if path.is_qualified()
                    && path.last.arguments.is_none()
                    && syntax.parameters.is_empty() =>
            {
                self.variables(member).map(drop)
            }
            _ => self.within(scope, |this| {
                this.type_or_variable_template(declaration, path)
            }),
        }
    }

    fn type_or_variable_template(
        &mut self,
        declaration: TemplateDeclaration<'a>,
        path: &'a Path<'a>,
    ) -> Checked<()> {
        let name = path.last.name;
        let is_specialization = path.last.arguments.is_some();
        match self.declared_here(name.text) {
            Some(Symbol::Template(id)) if is_specialization => {
                self.templates[id].specializations.push(declaration)
            }
            Some(Symbol::Template(_)) if only_declares(declaration.syntax) => {}
            Some(Symbol::Template(id)) if only_declares(self.templates[id].declaration.syntax) => {
                self.templates[id].declaration = declaration
            }
            _ if is_specialization => {
                let message = format!("`{}` is no template of this scope", name.text);
                return refuse(Code::Template, name.span, message);
            }
            _ => {
                let id = self.add_template(name.text, declaration);
                self.declare(name, Symbol::Template(id))?;
            }
        }
        Ok(())
    }

    fn add_template(&mut self, name: &'a str, declaration: TemplateDeclaration<'a>) -> TemplateId {
        let id = self.templates.push(Template {
            name,
            declaration,
            first: declaration.syntax,
            scope: self.scope,
            specializations: Vec::new(),
            outside_members: Vec::new(),
            completed: Vec::new(),
        });
        self.program.template_names[id] = self.scopes.qualified_name(self.scope, name);
        id
    }

    /// Adds an overload to the scope `home`. Each declaration of one function template is an overload
    /// of its own, since only their instances can be compared.
    pub fn function_template(
        &mut self,
        home: ScopeId,
        declaration: TemplateDeclaration<'a>,
        path: &'a Path<'a>,
    ) -> Checked<()> {
        let name = path.last.name;
        if path.last.arguments.is_some() {
            let message = "a function cannot be specialized in part; overload it";
            return refuse(Code::Template, name.span, message);
        }
        let id = self.add_template(name.text, declaration);
        let overloads = smallvec![Overload::Template(id)];
        self.within(home, |this| {
            this.declare(name, Symbol::Functions(overloads))
        })
    }

    /// The templates among the overloads of a name.
    fn function_templates(&self, scope: ScopeId, name: &str) -> Vec<TemplateId> {
        let Some(Symbol::Functions(overloads)) = self.find(Some(scope), name) else {
            return Vec::new();
        };
        let template = |overload| match overload {
            Overload::Template(id) => Some(id),
            Overload::Function(_) => None,
        };
        overloads.into_iter().filter_map(template).collect()
    }

    /// `template<> float f<float>(float x) { ... }`
    fn specialize_function(
        &mut self,
        scope: ScopeId,
        syntax: &'a tree::Function<'a>,
    ) -> Checked<()> {
        let name = syntax.path.last.name;
        let templates = self.function_templates(scope, name.text);
        if templates.is_empty() && syntax.path.is_qualified() {
            return self.function(syntax);
        }
        self.within(scope, |this| {
            let special = this.signature(syntax)?;
            let explicit =
                this.template_values(syntax.path.last.arguments.as_deref().unwrap_or_default())?;
            let types: Vec<Type> = special
                .explicit_parameters()
                .iter()
                .map(|parameter| parameter.ty)
                .collect();
            let mut matches = Vec::new();
            for template in templates {
                matches.extend(this.deduce_call(template, &explicit, &types, name.span)?);
            }
            matches.retain(|&(id, _)| {
                let general = this.program.functions[id].explicit_parameters();
                let is_same = |(parameter, &ty): (&Parameter, &Type)| {
                    this.program.types.same(parameter.ty, ty)
                };
                general.len() == types.len() && general.iter().zip(&types).all(is_same)
            });
            let Some(&(id, _)) = matches.iter().min_by_key(|&&(_, generality)| generality) else {
                let message = format!("no template `{}` has these parameters", name.text);
                return refuse(Code::Template, name.span, message);
            };
            if syntax.body.is_some() {
                this.definitions.insert(id, this.definition(syntax));
                this.pending.push_back(id);
            }
            Ok(())
        })
    }

    /// Whether two instances are one function, whose template is declared twice.
    pub fn is_declared_again(&self, first: FunctionId, second: FunctionId) -> bool {
        let (Some(&one), Some(&other)) =
            (self.template_of.get(&first), self.template_of.get(&second))
        else {
            return false;
        };
        let Program {
            functions,
            function_arguments,
            types,
            ..
        } = &self.program;
        [one, other]
            .iter()
            .any(|&template| only_declares(self.templates[template].declaration.syntax))
            && function_arguments[first] == function_arguments[second]
            && types.same(functions[first].result, functions[second].result)
            && self.has_same_parameters(&functions[first], &functions[second])
    }

    /// Gives an instance of a template without a body that of another declaration.
    pub fn find_later_definition(&mut self, id: FunctionId, span: Span) -> Checked<()> {
        let is_defined = self.definitions.contains_key(&id);
        let (false, Some(&declared)) = (is_defined, self.template_of.get(&id)) else {
            return Ok(());
        };
        let Template { name, scope, .. } = self.templates[declared];
        let values = self.program.function_arguments[id].clone();
        for template in self.function_templates(scope, name) {
            let syntax = self.templates[template].declaration.syntax;
            if !only_declares(syntax)
                && syntax.parameters.len() == values.len()
                && let Some(other) = self.function_instance(template, values.clone(), span)?
                && self.is_declared_again(id, other)
                && let Some(&definition) = self.definitions.get(&other)
            {
                self.definitions.insert(id, definition);
                break;
            }
        }
        Ok(())
    }
}
