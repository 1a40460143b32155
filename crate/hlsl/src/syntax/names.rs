//! Which names are types or templates, as far as the grammar needs to know.

use rustc_hash::FxHashMap;

use super::tree::Path;
use crate::types::spelling::{BuiltInType, built_in_type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Value,
    Type,
    TypeTemplate,
    /// A template of a function or a variable.
    ValueTemplate,
}

impl NameKind {
    pub fn is_type(self) -> bool {
        matches!(self, NameKind::Type | NameKind::TypeTemplate)
    }

    pub fn is_template(self) -> bool {
        matches!(self, NameKind::TypeTemplate | NameKind::ValueTemplate)
    }
}

type Table<'a> = FxHashMap<&'a str, NameKind>;

#[derive(Default)]
struct Scope<'a> {
    /// The name of the namespace or struct whose scope it is.
    owner: Option<&'a str>,
    /// Whether it holds a template's parameters, and passes other names on to the scope around it.
    is_template: bool,
    names: Table<'a>,
    /// The namespaces and base classes whose members it sees.
    imports: Vec<&'a str>,
}

#[derive(Default)]
pub struct Names<'a> {
    global: Scope<'a>,
    nested: Vec<Scope<'a>>,
    /// The members of each namespace and struct, by its unqualified name.
    members: FxHashMap<&'a str, Table<'a>>,
    /// The members of them all, for a qualifier that is an alias or a template's parameter.
    all_members: Table<'a>,
}

impl<'a> Names<'a> {
    pub fn enter(&mut self, owner: Option<&'a str>) {
        self.nested.push(Scope {
            owner,
            imports: owner.into_iter().collect(),
            ..Scope::default()
        });
    }

    pub fn enter_template(&mut self) {
        self.nested.push(Scope {
            is_template: true,
            ..Scope::default()
        });
    }

    /// How many scopes are open, to pass to [`Self::leave_to`].
    pub fn depth(&self) -> usize {
        self.nested.len()
    }

    pub fn leave_to(&mut self, depth: usize) {
        self.nested.truncate(depth);
    }

    fn innermost(&mut self) -> &mut Scope<'a> {
        self.nested.last_mut().unwrap_or(&mut self.global)
    }

    /// Makes the members of a namespace or a struct visible in the innermost scope.
    pub fn import(&mut self, owner: &'a str) {
        self.innermost().imports.push(owner);
    }

    pub fn declare_template_parameter(&mut self, name: &'a str, kind: NameKind) {
        self.innermost().names.insert(name, kind);
    }

    /// Declares a type or a value, which is a template if template parameters were just read.
    pub fn declare(&mut self, name: &'a str, kind: NameKind) {
        let kind = match (self.innermost().is_template, kind) {
            (true, NameKind::Type) => NameKind::TypeTemplate,
            (true, NameKind::Value) => NameKind::ValueTemplate,
            _ => kind,
        };
        let scope = self.nested.iter_mut().rfind(|scope| !scope.is_template);
        let scope = scope.unwrap_or(&mut self.global);
        insert(&mut scope.names, name, kind);
        if let Some(owner) = scope.owner {
            insert(self.members.entry(owner).or_default(), name, kind);
            if kind != NameKind::Value {
                self.all_members.insert(name, kind);
            }
        }
    }

    /// What an unqualified name is, if it is known.
    pub fn kind_of(&self, name: &str) -> Option<NameKind> {
        for scope in self.nested.iter().rev().chain([&self.global]) {
            let imported = || {
                scope
                    .imports
                    .iter()
                    .find_map(|owner| self.members.get(owner)?.get(name))
            };
            if let Some(&kind) = scope.names.get(name).or_else(imported) {
                return Some(kind);
            }
        }
        Some(match built_in_type(name)? {
            BuiltInType::Vector | BuiltInType::Matrix | BuiltInType::Object(_) => {
                NameKind::TypeTemplate
            }
            _ => NameKind::Type,
        })
    }

    /// What `owner::name` is. Without an owner, it is a member of whatever has one of that name.
    pub fn kind_of_member(&self, owner: Option<&str>, name: &str) -> Option<NameKind> {
        let own = owner.and_then(|owner| self.members.get(owner)?.get(name));
        own.or_else(|| self.all_members.get(name)).copied()
    }

    pub fn kind_of_path(&self, path: &Path) -> Option<NameKind> {
        let name = path.last.name.text;
        match path.qualifiers.last() {
            Some(owner) => self.kind_of_member(Some(owner.name.text), name),
            None if path.is_global => self
                .global
                .names
                .get(name)
                .copied()
                .or_else(|| self.kind_of(name)),
            None => self.kind_of(name),
        }
    }
}

/// A name stays a template if any of its overloads is one.
fn insert<'a>(table: &mut Table<'a>, name: &'a str, kind: NameKind) {
    let known = table.entry(name).or_insert(kind);
    if !known.is_template() {
        *known = kind;
    }
}
