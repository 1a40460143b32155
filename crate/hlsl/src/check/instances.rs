//! Makes the instances of templates.
//!
//! As in C++, the instance of a struct is only a name at first. It gets its members when a value or
//! a member is needed, so templates can name instances that could never be made.

use smallvec::smallvec;
use source::{Code, Span, limits};

use super::scopes::{Overload, Symbol};
use super::state::{
    Checked, Checker, Fault, Instance, StructInstance, TemplateDeclaration, error, refuse,
};
use super::templates::{as_function, as_struct, declared_path, only_declares};
use crate::program::{TemplateId, TemplateValue};
use crate::syntax::tree::Modifiers;
use crate::types::table::{StructId, Type};

/// The declaration that holds for an instance, and the values of its own parameters.
type Chosen<'a> = (TemplateDeclaration<'a>, Vec<TemplateValue>);

impl<'a> Checker<'a> {
    /// The type, variable or function that a template is for these arguments.
    pub fn instantiate(&mut self, instance: Instance, span: Span) -> Checked<Symbol> {
        if let Some(known) = self.instances.get(&instance) {
            return Ok(known.clone());
        }
        if self.instances.len() >= limits::TEMPLATE_INSTANCES {
            let message = format!(
                "templates have more than {} instances",
                limits::TEMPLATE_INSTANCES
            );
            return refuse(Code::Limit, span, message);
        }
        let (template, values) = &instance;
        let symbol = if as_struct(self.templates[*template].declaration.syntax).is_some() {
            let id = self.name_struct(*template, values);
            Symbol::Type(Type::Struct(id), Modifiers::empty())
        } else {
            let chosen = self.choose_specialization(*template, values, span)?;
            let declaration = chosen.0;
            self.in_instance(*template, &chosen, span, |this| {
                this.function_or_variable(&instance, declaration)
            })?
        };
        self.instances.insert(instance, symbol.clone());
        Ok(symbol)
    }

    /// Checks something with a template's parameters bound. Its errors also point at `span`.
    fn in_instance<T>(
        &mut self,
        template: TemplateId,
        (declaration, values): &Chosen<'a>,
        span: Span,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let scope = self.bind_all(self.templates[template].scope, *declaration, values, span)?;
        let first_new = self.diagnostics.len();
        let result = self.nested(span, |this| {
            this.as_declared(scope, declaration.seen, check)
        });
        for diagnostic in &mut self.diagnostics[first_new..] {
            if diagnostic.notes.len() < limits::INLINING_NOTES {
                *diagnostic = diagnostic
                    .clone()
                    .note(span, "in the template that is used here");
            }
        }
        result
    }

    fn function_or_variable(
        &mut self,
        (template, values): &Instance,
        declaration: TemplateDeclaration<'a>,
    ) -> Checked<Symbol> {
        let Some(function) = as_function(declaration.syntax) else {
            self.declaration(&declaration.syntax.declaration)?;
            return self
                .declared_here(self.templates[*template].name)
                .ok_or(Fault::REPORTED);
        };
        let signature = self.signature(function)?;
        let id = self.program.functions.push(signature);
        self.program.function_arguments[id] = values.clone();
        self.template_of.insert(id, *template);
        self.define(id, function);
        Ok(Symbol::Functions(smallvec![Overload::Function(id)]))
    }

    /// A struct without members yet.
    fn name_struct(&mut self, template: TemplateId, values: &[TemplateValue]) -> StructId {
        let scope = self.templates[template].scope;
        let name = self
            .scopes
            .qualified_name(scope, &self.instance_name(template, values));
        let id = self.add_struct(name, self.templates[template].declaration.syntax.span);
        self.program.struct_arguments[id] = values.to_vec();
        let size = self.size_of_values(values.iter().copied());
        self.instance_of.insert(
            id,
            StructInstance {
                template,
                values: values.to_vec(),
                size,
            },
        );
        id
    }

    fn instance_name(&self, template: TemplateId, values: &[TemplateValue]) -> String {
        let spell = |&value| self.program.spell_argument(value, |ty| self.name_of(ty));
        let arguments: Vec<String> = values.iter().map(spell).collect();
        // Nested templates could double the length of a name at each level.
        format!(
            "{}<{:.500}>",
            self.templates[template].name,
            arguments.join(", ")
        )
    }

    /// Gives `ty` its members, if it is an instance that lacks them and its template has them.
    pub fn complete(&mut self, ty: Type, span: Span) -> Checked<()> {
        match ty {
            Type::Struct(id) if self.struct_scopes[id].is_none() => self.define_instance(id, span),
            _ => Ok(()),
        }
    }

    pub fn complete_values(&mut self, values: &[TemplateValue], span: Span) -> Checked<()> {
        for &value in values {
            if let TemplateValue::Type(ty, _) = value {
                self.complete(ty, span)?;
            }
        }
        Ok(())
    }

    fn define_instance(&mut self, id: StructId, span: Span) -> Checked<()> {
        let Some(instance) = self.instance_of.get(&id) else {
            return Ok(());
        };
        let (template, values) = (instance.template, instance.values.clone());
        let chosen = self.choose_specialization(template, &values, span)?;
        let Some(syntax) = as_struct(chosen.0.syntax).filter(|syntax| syntax.members.is_some())
        else {
            return Ok(());
        };
        self.program.types[id].span = syntax.span;
        self.in_instance(template, &chosen, span, |this| {
            // Inside the struct, the template's name stands for the instance.
            let itself = Symbol::Type(Type::Struct(id), Modifiers::empty());
            this.scopes.insert(
                this.scope,
                this.templates[template].name,
                itself,
                syntax.span,
            );
            this.define_struct(id, syntax, this.instance_name(template, &values))
        })?;
        self.add_outside_members(template, id, chosen.1, span)
    }

    fn choose_specialization(
        &mut self,
        template: TemplateId,
        values: &[TemplateValue],
        span: Span,
    ) -> Checked<Chosen<'a>> {
        let mut matches = Vec::new();
        for special in self.templates[template].specializations.clone() {
            if let Some(path) = declared_path(special.syntax)
                && let Some(own) =
                    self.match_specialization(template, special, &path.last, values, span)?
            {
                let rank = (
                    self.size_of_values(own.iter().copied()),
                    only_declares(special.syntax),
                );
                matches.push((rank, (special, own)));
            }
        }
        matches.sort_by_key(|&(rank, _)| rank);
        match &matches[..] {
            [] => Ok((self.templates[template].declaration, values.to_vec())),
            [(best, (first, _)), (next, (second, _)), ..]
                if best == next && !only_declares(first.syntax) =>
            {
                let message = "two specializations fit these arguments equally well";
                Err(error(Code::Template, span, message)
                    .note(first.syntax.span, "this one")
                    .note(second.syntax.span, "and this one")
                    .into())
            }
            [(_, best), ..] => Ok(best.clone()),
        }
    }
}
