//! What names stand for, scope by scope.

use std::ops::{Index, IndexMut};

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use source::Span;

use crate::constant::Constant;
use crate::program::{FunctionId, GlobalId, LocalId, TemplateId};
use crate::syntax::tree::Modifiers;
use crate::types::table::{StructId, Type};

/// The name of a method's first parameter.
pub const THIS: &str = "this";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);
entity_impl!(ScopeId);

impl ScopeId {
    pub const GLOBAL: ScopeId = ScopeId(0);
}

/// The number of a declaration among those that stand in a namespace. Code sees the names of a
/// namespace up to a serial, which for a template is its own, however late it is instantiated.
pub type Serial = u32;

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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Overload {
    Function(FunctionId),
    Template(TemplateId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Namespace,
    Struct(StructId),
    Enum,
    /// It holds the arguments of one instance of a template.
    Template,
    Block,
}

/// A name's meaning, and where it was first declared.
pub struct Entry {
    pub symbol: Symbol,
    pub span: Span,
    serial: Serial,
}

pub struct Scope<'a> {
    pub kind: ScopeKind,
    pub name: Option<String>,
    pub parent: Option<ScopeId>,
    pub symbols: FxHashMap<&'a str, Entry>,
    /// The namespaces or base classes whose names it sees too, each from some declaration on.
    pub imports: Vec<(ScopeId, Serial)>,
    /// The bases that depend on a template's parameter. Only a qualified name reaches into those.
    pub dependent_bases: Vec<ScopeId>,
}

#[derive(Default)]
pub struct Scopes<'a> {
    all: PrimaryMap<ScopeId, Scope<'a>>,
    /// That of the declaration being checked.
    pub serial: Serial,
    overload_serials: FxHashMap<Overload, Serial>,
}

impl<'a> Index<ScopeId> for Scopes<'a> {
    type Output = Scope<'a>;

    fn index(&self, id: ScopeId) -> &Scope<'a> {
        &self.all[id]
    }
}

impl IndexMut<ScopeId> for Scopes<'_> {
    fn index_mut(&mut self, id: ScopeId) -> &mut Self::Output {
        &mut self.all[id]
    }
}

impl<'a> Scopes<'a> {
    pub fn add(
        &mut self,
        kind: ScopeKind,
        name: Option<String>,
        parent: Option<ScopeId>,
    ) -> ScopeId {
        self.all.push(Scope {
            kind,
            name,
            parent,
            symbols: FxHashMap::default(),
            imports: Vec::new(),
            dependent_bases: Vec::new(),
        })
    }

    /// Gives a name a meaning, in place of any that it has. Functions add to those of their name.
    pub fn insert(&mut self, scope: ScopeId, name: &'a str, symbol: Symbol, span: Span) {
        let serial = self.serial;
        let symbols = &mut self.all[scope].symbols;
        if let Symbol::Functions(more) = &symbol {
            for &overload in more {
                self.overload_serials.entry(overload).or_insert(serial);
            }
            if let Some(Entry {
                symbol: Symbol::Functions(known),
                ..
            }) = symbols.get_mut(name)
            {
                return add_overloads(known, more);
            }
        }
        symbols.insert(
            name,
            Entry {
                symbol,
                span,
                serial,
            },
        );
    }

    /// A scope, and those around it.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// The namespace that a scope is, or lies in.
    pub fn namespace_of(&self, scope: ScopeId) -> ScopeId {
        let is_namespace = |&scope: &ScopeId| self[scope].kind == ScopeKind::Namespace;
        self.outwards(scope)
            .find(is_namespace)
            .unwrap_or(ScopeId::GLOBAL)
    }

    pub fn is_in_template(&self, scope: ScopeId) -> bool {
        self.outwards(scope)
            .any(|scope| self[scope].kind == ScopeKind::Template)
    }

    /// The nearest meaning of an unqualified name, and the scope around `scope` that gives it.
    ///
    /// The names of a namespace that is used count as those of the nearest one that holds both it and
    /// the `using`.
    pub fn find(&self, scope: ScopeId, name: &str, seen: Serial) -> Option<(Symbol, ScopeId)> {
        let mut used = Vec::new();
        for scope in self.outwards(scope) {
            let Scope { kind, imports, .. } = &self[scope];
            let found = if imports.is_empty() && used.is_empty() {
                self.find_own(scope, name, seen)
            } else if let ScopeKind::Struct(_) = kind {
                self.find_among(self.with_imports(scope, &[], seen), name, seen)
            } else {
                used.extend(self.with_imports(scope, &[], seen));
                let lies_within =
                    |inner: &mut ScopeId| self.outwards(*inner).any(|outer| outer == scope);
                let mut here: Vec<ScopeId> = used.extract_if(.., lies_within).collect();
                here.sort_by_key(|&inner| inner != scope);
                self.find_among(here, name, seen)
            };
            if let Some(symbol) = found {
                return Some((symbol, scope));
            }
        }
        None
    }

    /// The meaning of a name in one scope, in what it imports and in its bases.
    pub fn find_member(&self, scope: ScopeId, name: &str, seen: Serial) -> Option<Symbol> {
        let imported = || {
            let scopes = self.with_imports(scope, &self[scope].dependent_bases, seen);
            self.find_among(scopes, name, seen)
        };
        self.find_own(scope, name, seen).or_else(imported)
    }

    /// What one scope itself says of a name.
    pub fn find_own(&self, scope: ScopeId, name: &str, seen: Serial) -> Option<Symbol> {
        let entry = self[scope].symbols.get(name)?;
        let mut symbol = entry.symbol.clone();
        if seen >= self.serial || self[scope].kind != ScopeKind::Namespace {
            return Some(symbol);
        }
        if let Symbol::Functions(overloads) = &mut symbol {
            overloads.retain(|overload| self.overload_serials[overload] <= seen);
        }
        (entry.serial <= seen).then_some(symbol)
    }

    /// The first meaning in these scopes. A method hides those of a base, where the functions of
    /// namespaces add up.
    fn find_among(&self, scopes: Vec<ScopeId>, name: &str, seen: Serial) -> Option<Symbol> {
        let own = |scope: ScopeId| Some((self.find_own(scope, name, seen)?, scope));
        let mut found = scopes.into_iter().filter_map(own);
        let (mut first, scope) = found.next()?;
        if let Symbol::Functions(overloads) = &mut first
            && self[scope].kind == ScopeKind::Namespace
        {
            for (other, _) in found {
                if let Symbol::Functions(more) = other {
                    add_overloads(overloads, &more);
                }
            }
        }
        Some(first)
    }

    /// A scope, its imports and `bases`, and all whose names those see.
    fn with_imports(&self, scope: ScopeId, bases: &[ScopeId], seen: Serial) -> Vec<ScopeId> {
        let mut reached = vec![scope];
        let mut visited = FxHashSet::from_iter([scope]);
        let mut next = 0;
        while let Some(&scope) = reached.get(next) {
            let bases = if next == 0 {
                bases
            } else {
                &self[scope].dependent_bases
            };
            let imports = self[scope]
                .imports
                .iter()
                .filter(|&&(_, since)| since <= seen);
            for &import in imports.map(|(import, _)| import).chain(bases) {
                if visited.insert(import) {
                    reached.push(import);
                }
            }
            next += 1;
        }
        reached
    }

    /// The names in one scope and in what it imports, in the order of the alphabet.
    pub fn member_names(&self, scope: ScopeId) -> Vec<&'a str> {
        let scopes = self
            .with_imports(scope, &self[scope].dependent_bases, Serial::MAX)
            .into_iter();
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
