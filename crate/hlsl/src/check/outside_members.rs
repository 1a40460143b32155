//! The members of a struct's template that are defined outside it.
//!
//! ```text
//! template<typename T> T Range<T>::length() { return last - first; }
//! template<typename T> static const T Range<T>::none = -1;
//! ```

use source::{Code, Span};

use super::dependence::Part;
use super::scopes::{Overload, ScopeId, Symbol};
use super::state::{Checked, Checker, TemplateDeclaration, refuse};
use super::templates::{as_function, declared_path};
use crate::program::{TemplateId, TemplateValue};
use crate::syntax::tree::{self, Declaration, Path};
use crate::types::table::{StructId, Type};

impl<'a> Checker<'a> {
    /// The first template that a path leads through or to, and the index of its segment.
    pub fn first_template(&self, path: &Path) -> Option<(TemplateId, usize)> {
        let mut scope = path.is_global.then_some(ScopeId::GLOBAL);
        for (index, segment) in path.qualifiers.iter().chain([&path.last]).enumerate() {
            scope = Some(match self.find(scope, segment.name.text)? {
                Symbol::Template(template) => return Some((template, index)),
                Symbol::Namespace(inner) => inner,
                Symbol::Type(Type::Struct(id), _) => self.struct_scopes[id]?,
                _ => return None,
            });
        }
        None
    }

    /// The template whose member `syntax` declares as `path`, unless that is for just one instance.
    pub fn template_around(&self, syntax: &tree::Template, path: &Path) -> Option<TemplateId> {
        let (template, index) = self.first_template(path)?;
        let arguments = path.qualifiers.get(index)?.arguments.as_ref()?;
        let is_parameter = |name: &str| syntax.parameters.iter().any(|own| own.name.text == name);
        let mut parts = arguments.iter().map(Part::of_argument);
        parts
            .any(|part| part.mentions(is_parameter))
            .then_some(template)
    }

    /// Keeps a member's definition, and gives it to the instances that there are.
    pub fn outside_member(
        &mut self,
        template: TemplateId,
        member: TemplateDeclaration<'a>,
    ) -> Checked<()> {
        self.templates[template].outside_members.push(member);
        for (id, own_values) in self.templates[template].completed.clone() {
            self.add_outside_member(template, id, &own_values, member, member.syntax.span)?;
        }
        Ok(())
    }

    /// Gives a new instance the definitions that there are.
    pub fn add_outside_members(
        &mut self,
        template: TemplateId,
        id: StructId,
        own_values: Vec<TemplateValue>,
        span: Span,
    ) -> Checked<()> {
        for member in self.templates[template].outside_members.clone() {
            self.nested(span, |this| {
                this.add_outside_member(template, id, &own_values, member, span)
            })?;
        }
        self.templates[template].completed.push((id, own_values));
        Ok(())
    }

    fn add_outside_member(
        &mut self,
        template: TemplateId,
        id: StructId,
        own_values: &[TemplateValue],
        member: TemplateDeclaration<'a>,
        span: Span,
    ) -> Checked<()> {
        let Some(path) = declared_path(member.syntax) else {
            return Ok(());
        };
        let name = self.templates[template].name;
        let Some(index) = path
            .qualifiers
            .iter()
            .position(|segment| segment.name.text == name && segment.arguments.is_some())
        else {
            return Ok(());
        };
        // It may be the member of another specialization.
        let values = self.instance_of[&id].values.clone();
        let matched =
            self.match_specialization(template, member, &path.qualifiers[index], &values, span)?;
        let (true, Some(mut members)) = (
            matched.as_deref() == Some(own_values),
            self.struct_scopes[id],
        ) else {
            return Ok(());
        };
        for inner in &path.qualifiers[index + 1..] {
            let scope = match self.find(Some(members), inner.name.text) {
                Some(Symbol::Type(Type::Struct(nested), _)) => self.struct_scopes[nested],
                _ => None,
            };
            members = scope.ok_or_else(|| self.undefined(Some(members), inner.name))?;
        }
        let scope = self.bind_all(members, member, own_values, span)?;
        self.as_declared(scope, member.seen, |this| {
            this.define_member(members, member, path)
        })
    }

    fn define_member(
        &mut self,
        members: ScopeId,
        member: TemplateDeclaration<'a>,
        path: &'a Path<'a>,
    ) -> Checked<()> {
        match &member.syntax.declaration {
            Declaration::Function(method) => self.define_method(members, method),
            Declaration::Template(syntax) if as_function(syntax).is_some() => {
                self.function_template(members, TemplateDeclaration { syntax, ..member }, path)
            }
            Declaration::Variables(variables) if !variables.declarators.is_empty() => {
                match self.find(Some(members), path.last.name.text) {
                    // A definition for this instance alone comes first.
                    Some(Symbol::Global(id)) if self.program.globals[id].initializer.is_some() => {
                        Ok(())
                    }
                    _ => self.define_static_member(members, &variables.declarators[0]),
                }
            }
            _ => {
                let message = "a struct in a template must be defined inside the template";
                refuse(Code::Unsupported, path.last.name.span, message)
            }
        }
    }

    fn define_method(&mut self, members: ScopeId, syntax: &'a tree::Function<'a>) -> Checked<()> {
        let name = syntax.path.last.name;
        let defined = self.signature(syntax)?;
        let overloads = match self.find(Some(members), name.text) {
            Some(Symbol::Functions(overloads)) => overloads,
            _ => Default::default(),
        };
        for overload in overloads {
            if let Overload::Function(id) = overload
                && self.has_same_parameters(&self.program.functions[id], &defined)
            {
                // A definition for this instance alone comes first.
                let definition = self.definition(syntax);
                self.definitions.entry(id).or_insert(definition);
                return Ok(());
            }
        }
        let message = format!("no `{}` is declared with these parameters", name.text);
        refuse(Code::Undefined, name.span, message)
    }
}
