//! What names stand for, scope by scope.

use std::ops::{Index, IndexMut};

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use source::Span;

use crate::constant::Constant;
use crate::program::{FunctionId, GlobalId, LocalId};
use crate::syntax::tree::Modifiers;
use crate::types::table::{StructId, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);
entity_impl!(ScopeId);

impl ScopeId {
    pub const GLOBAL: ScopeId = ScopeId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TemplateId(u32);
entity_impl!(TemplateId);

#[derive(Clone)]
pub enum Symbol {
    Local(FunctionId, LocalId),
    Global(GlobalId),
    Field(StructId, u32),
    /// An enumerator, or the value of a template's parameter.
    Constant(Constant, Type),
    /// With the keywords that a typedef passes on, such as `const`.
    Type(Type, Modifiers),
    Namespace(ScopeId),
    Functions(Overloads),
    /// A template of a type or a variable.
    Template(TemplateId),
    /// Its declaration had an error, so its uses report none.
    Faulty,
}

pub type Overloads = SmallVec<[Overload; 2]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overload {
    Function(FunctionId),
    Template(TemplateId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Namespace,
    Struct(StructId),
    /// It holds the arguments of one instance of a template.
    Template,
    Block,
}

pub struct Scope<'a> {
    pub kind: ScopeKind,
    pub name: Option<String>,
    pub parent: Option<ScopeId>,
    /// Each name's meaning, and where it was declared.
    pub symbols: FxHashMap<&'a str, (Symbol, Span)>,
    /// The namespaces or base classes whose names it sees too.
    pub imports: Vec<ScopeId>,
}

#[derive(Default)]
pub struct Scopes<'a>(PrimaryMap<ScopeId, Scope<'a>>);

impl<'a> Index<ScopeId> for Scopes<'a> {
    type Output = Scope<'a>;

    fn index(&self, id: ScopeId) -> &Scope<'a> {
        &self.0[id]
    }
}

impl IndexMut<ScopeId> for Scopes<'_> {
    fn index_mut(&mut self, id: ScopeId) -> &mut Self::Output {
        &mut self.0[id]
    }
}

impl<'a> Scopes<'a> {
    pub fn add(
        &mut self,
        kind: ScopeKind,
        name: Option<String>,
        parent: Option<ScopeId>,
    ) -> ScopeId {
        self.0.push(Scope {
            kind,
            name,
            parent,
            symbols: FxHashMap::default(),
            imports: Vec::new(),
        })
    }

    /// A scope, and those around it.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// The nearest meaning of an unqualified name.
    pub fn find(&self, scope: ScopeId, name: &str) -> Option<Symbol> {
        self.outwards(scope)
            .find_map(|scope| self.find_member(scope, name))
    }

    /// The meaning of a name in one scope and in what it imports.
    pub fn find_member(&self, scope: ScopeId, name: &str) -> Option<Symbol> {
        let own = |scope: ScopeId| self[scope].symbols.get(name).map(|(symbol, _)| symbol);
        if self[scope].imports.is_empty() {
            return own(scope).cloned();
        }
        let mut found = self.with_imports(scope).into_iter().filter_map(own);
        let mut first = found.next()?.clone();
        // A method hides those of a base class, where the functions of namespaces add up.
        if let Symbol::Functions(overloads) = &mut first
            && !matches!(self[scope].kind, ScopeKind::Struct(_))
        {
            for other in found {
                if let Symbol::Functions(more) = other {
                    add_overloads(overloads, more);
                }
            }
        }
        Some(first)
    }

    fn with_imports(&self, scope: ScopeId) -> Vec<ScopeId> {
        let mut reached = vec![scope];
        let mut seen = FxHashSet::from_iter([scope]);
        let mut next = 0;
        while let Some(&scope) = reached.get(next) {
            for import in &self[scope].imports {
                if seen.insert(*import) {
                    reached.push(*import);
                }
            }
            next += 1;
        }
        reached
    }

    /// The names in one scope and in what it imports, in the order of the alphabet.
    pub fn member_names(&self, scope: ScopeId) -> Vec<&'a str> {
        let scopes = self.with_imports(scope).into_iter();
        let mut names: Vec<&str> = scopes
            .flat_map(|scope| self[scope].symbols.keys().copied())
            .collect();
        names.sort_unstable();
        names
    }

    /// The names of the namespaces and structs around a scope, and its own, from the outermost in.
    pub fn path(&self, scope: ScopeId) -> Vec<String> {
        let mut names: Vec<String> = self
            .outwards(scope)
            .filter_map(|scope| self[scope].name.clone())
            .collect();
        names.reverse();
        names
    }

    pub fn qualified_name(&self, scope: ScopeId, name: &str) -> String {
        let mut path = self.path(scope);
        path.push(name.into());
        path.join("::")
    }
}

pub fn add_overloads(overloads: &mut Overloads, more: &[Overload]) {
    for overload in more {
        if !overloads.contains(overload) {
            overloads.push(*overload);
        }
    }
}
