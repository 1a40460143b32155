//! The parser's tables, and what the readers of all constructs share: lists, limits and errors.

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Error, Result, Span, fail, limits};

use super::cursor::Cursor;
use crate::body::Body;
use crate::counts::too_many;
use crate::ids::{AttrSetId, FuncId, MdId, Symbol, TypeId};
use crate::item::Item;
use crate::module::Module;
use crate::symbol::Name;
use crate::text::lexer::Token;
use crate::value::Value;

/// Defines the struct of a name that the text uses and does not define, if the name is known.
pub type ImplicitTypes = fn(&mut Module, &str) -> Option<TypeId>;

pub struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub module: Module,
    /// Whether a `ptr` was met, which rules typed pointers out.
    pub has_opaque_pointer: bool,
    /// How deep the type, constant or metadata being read is nested.
    pub depth: u32,
    pub totals: Totals,
    pub named_types: FxHashMap<Symbol, Defined<TypeId>>,
    pub implicit_types: ImplicitTypes,
    pub items: FxHashMap<Name, Item>,
    /// Intrinsics that are called without a declaration, by name and type.
    pub undeclared: FxHashMap<(Symbol, TypeId), FuncId>,
    pub attribute_groups: FxHashMap<u32, Defined<AttrSetId>>,
    /// The node of each `!N`.
    pub nodes: FxHashMap<u32, Binding<MdId>>,
    /// Each named metadata's place in the module's list.
    pub named_metadata: FxHashMap<Symbol, usize>,
    /// The function being read.
    pub body: Body,
    pub scope: Scope,
    /// The operands of the instruction being read.
    pub operands: Vec<Value>,
}

/// What a name stands for, and where it is defined.
pub struct Defined<T> {
    pub id: T,
    pub span: Span,
}

/// What a name stands for, where it may be used before it is defined.
#[derive(Clone, Copy)]
pub struct Binding<T> {
    /// Until the name is defined, this is a placeholder.
    pub id: T,
    /// The definition, or else the first use.
    pub span: Span,
    pub is_defined: bool,
}

/// The local names of the function being read.
#[derive(Default)]
pub struct Scope {
    pub names: FxHashMap<Name, Binding<Value>>,
    /// The number of the next value or block that has no name.
    pub next_number: u32,
    /// How many names were used before their definitions.
    pub forward_references: usize,
}

/// The amounts that have a limit, but that no table of the module counts.
#[derive(Default)]
pub struct Totals {
    /// The instructions of the functions that are read to their end.
    pub instructions: usize,
    pub splat_lanes: usize,
    pub string_bytes: usize,
}

impl<'a> Deref for Parser<'a> {
    type Target = Cursor<'a>;

    fn deref(&self) -> &Cursor<'a> {
        &self.cursor
    }
}

impl DerefMut for Parser<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cursor
    }
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, implicit_types: ImplicitTypes) -> Parser<'a> {
        Parser {
            cursor: Cursor::at(source, 0),
            module: Module::default(),
            has_opaque_pointer: false,
            depth: 0,
            totals: Totals::default(),
            named_types: FxHashMap::default(),
            implicit_types,
            items: FxHashMap::default(),
            undeclared: FxHashMap::default(),
            attribute_groups: FxHashMap::default(),
            nodes: FxHashMap::default(),
            named_metadata: FxHashMap::default(),
            body: Body::default(),
            scope: Scope::default(),
            operands: Vec::new(),
        }
    }

    /// Reads a type, constant or metadata node that stands within another.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let start = self.start;
        let outer_depth = self.depth;
        self.descend()?;
        let inner = read(self)?;
        self.depth = outer_depth;
        self.check_counts(start)?;
        Ok(inner)
    }

    /// Goes one level down, until the enclosing [`Self::nested`] ends.
    pub fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!("this nests more than {} deep", limits::NESTING);
            return fail(Code::Limit, self.span(), message);
        }
        Ok(())
    }

    /// Reads items with commas between them, and the bracket that closes them.
    pub fn list(
        &mut self,
        close: Token,
        item: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.token != close {
            item(self)?;
            while self.eat(Token::Comma) {
                let start = self.start;
                item(self)?;
                self.check_counts(start)?;
            }
        }
        if !self.eat(close) {
            return self.expected(&format!("`,` or {}", close.description()));
        }
        Ok(())
    }

    /// Collects the items of a [`Self::list`].
    pub fn list_of<T>(&mut self, close: Token, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.list(close, &mut |parser| {
            items.push(item(parser)?);
            Ok(())
        })?;
        Ok(items)
    }

    /// Refuses what was read from `start` on, if it makes a table too large. An entry of these
    /// takes far more memory than its spelling.
    pub fn check_counts(&self, start: usize) -> Result<()> {
        self.module
            .check_counts()
            .map_err(|error| error.at(self.span_from(start)).into())
    }

    /// Refuses what was read from `start` on, if it takes `count` past `limit`.
    pub fn check_limit(&self, start: usize, count: usize, limit: usize, what: &str) -> Result<()> {
        if count > limit {
            return Err(too_many(limit, what).at(self.span_from(start)).into());
        }
        Ok(())
    }

    pub fn string_symbol(&mut self) -> Result<Symbol> {
        let bytes = self.string()?;
        Ok(self.module.symbols.intern(bytes))
    }

    /// Fails at the first use of a name that never got its definition.
    pub fn check_defined<K, T>(&self, bindings: &FxHashMap<K, Binding<T>>) -> Result<()> {
        let undefined = bindings.values().filter(|binding| !binding.is_defined);
        match undefined.min_by_key(|binding| binding.span.start) {
            Some(first) => Err(self.undefined(first.span).into()),
            None => Ok(()),
        }
    }

    /// The error for the name at `span`, which has no definition.
    pub fn undefined(&self, span: Span) -> Diagnostic {
        Diagnostic::error(
            Code::Undefined,
            format!("{} is not defined", self.quote(span)),
        )
        .at(span)
    }

    /// The error for the name at `span`, which was defined at `first` already.
    pub fn redefined<T>(&self, span: Span, first: Span) -> Result<T> {
        Err(defined_twice(&self.quote(span), span, first))
    }

    /// The error for a value or constant, spelled at `span`, whose type is not the one written
    /// before it.
    pub fn mismatch<T>(&self, span: Span, actual: TypeId, stated: TypeId) -> Result<T> {
        let value = self.quote(span);
        let actual = self.module.type_text(actual);
        let stated = self.module.type_text(stated);
        let message = format!("{value} has type {actual}, but is used as {stated}");
        fail(Code::Type, span, message)
    }
}

pub fn defined_twice(quoted_name: &str, span: Span, first: Span) -> Error {
    Diagnostic::error(Code::Redefined, format!("{quoted_name} is defined twice"))
        .at(span)
        .note(first, "the first definition")
        .into()
}
