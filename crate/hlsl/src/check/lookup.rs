//! Declares names, and finds what a path names.

use source::{Code, Diagnostic, Span};

use super::scopes::{ScopeId, Serial, Symbol};
use super::state::{Checked, Checker, Fault, error, refuse};
use crate::syntax::tree::{Name, Path, Segment};
use crate::types::table::Type;

impl<'a> Checker<'a> {
    /// Gives a name its meaning in the current scope. Functions add to those of their name.
    pub fn declare(&mut self, name: Name<'a>, symbol: Symbol) -> Checked<()> {
        if name.text.is_empty() {
            return Ok(());
        }
        let known = self.scopes[self.scope].symbols.get(name.text);
        match (known.map(|entry| (&entry.symbol, entry.span)), &symbol) {
            (Some((Symbol::Type(known, _), _)), Symbol::Type(ty, _)) if known == ty => {}
            (None | Some((Symbol::Faulty, _)), _)
            | (Some((Symbol::Functions(_), _)), Symbol::Functions(_))
            // As in C, a variable may take the name of a struct.
            | (
                Some((Symbol::Type(Type::Struct(_), _), _)),
                Symbol::Global(_) | Symbol::Local(..) | Symbol::Field(..),
            ) => self.scopes.insert(self.scope, name.text, symbol, name.span),
            (Some(_), Symbol::Faulty) => {}
            (Some((_, earlier)), _) => return Err(redefined(name, earlier).into()),
        }
        Ok(())
    }

    /// What the current scope itself says of a name.
    pub fn declared_here(&self, name: &str) -> Option<Symbol> {
        self.scopes.find_own(self.scope, name, Serial::MAX)
    }

    /// The meaning of a name in `scope`, or without one where the checker is.
    pub fn find(&self, scope: Option<ScopeId>, name: &str) -> Option<Symbol> {
        match scope {
            Some(scope) => self.scopes.find_member(scope, name, self.seen),
            None => Some(self.scopes.find(self.scope, name, self.seen)?.0),
        }
    }

    /// What a path names. `None` leaves it to the built-in names, which any declaration hides.
    pub fn resolve(&mut self, path: &'a Path<'a>) -> Checked<Option<Symbol>> {
        let scope = self.qualifier(path)?;
        match self.resolve_segment(scope, &path.last)? {
            None if !path.qualifiers.is_empty() => {
                Err(self.undefined(scope, path.last.name).into())
            }
            found => Ok(found),
        }
    }

    /// The scope that a path's qualifiers lead to, if it has any.
    pub fn qualifier(&mut self, path: &'a Path<'a>) -> Checked<Option<ScopeId>> {
        let mut scope = path.is_global.then_some(ScopeId::GLOBAL);
        for segment in &path.qualifiers {
            let name = segment.name;
            let inner = match self.resolve_segment(scope, segment)? {
                Some(Symbol::Namespace(inner)) => Some(inner),
                Some(Symbol::Type(Type::Struct(id), _)) => {
                    self.complete(Type::Struct(id), name.span)?;
                    self.struct_scopes[id]
                }
                Some(Symbol::Type(Type::Enum(id, _), _)) => self.enum_scopes[id],
                Some(_) => None,
                // The built-in enums are plain numbers, whose names are global.
                None if name.text.ends_with("_FLAG") => Some(ScopeId::GLOBAL),
                None => return Err(self.undefined(scope, name).into()),
            };
            if inner.is_none() {
                return refuse(
                    Code::Type,
                    name.span,
                    format!("`{}` has no members", name.text),
                );
            }
            scope = inner;
        }
        Ok(scope)
    }

    /// Looks a name up, and makes an instance of a template of a type or a variable.
    pub fn resolve_segment(
        &mut self,
        scope: Option<ScopeId>,
        segment: &'a Segment<'a>,
    ) -> Checked<Option<Symbol>> {
        let name = segment.name;
        let found = self.find(scope, name.text);
        let template = match (&found, &segment.arguments) {
            (Some(Symbol::Faulty), _) => return Err(Fault::REPORTED),
            (Some(Symbol::Template(template)), _) => *template,
            // Inside a template, its own name stands for the instance as well.
            (Some(Symbol::Type(Type::Struct(id), _)), Some(_))
                if self.instance_of.contains_key(id) =>
            {
                self.instance_of[id].template
            }
            (None | Some(Symbol::Functions(_)), _) | (_, None) => return Ok(found),
            _ => {
                return refuse(
                    Code::Template,
                    name.span,
                    format!("`{}` is not a template", name.text),
                );
            }
        };
        let arguments = self.template_values(segment.arguments.as_deref().unwrap_or_default())?;
        let given: Vec<_> = arguments.into_iter().map(Some).collect();
        let values = self.complete_arguments(template, &given, name.span)?;
        self.instantiate((template, values), name.span).map(Some)
    }
}

pub fn redefined(name: Name, earlier: Span) -> Diagnostic {
    let message = format!("`{}` is defined twice", name.text);
    error(Code::Redefined, name.span, message).note(earlier, "first here")
}
