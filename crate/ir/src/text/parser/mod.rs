//! Reads LLVM text: that of LLVM 19 to 24, and LLVM 3.7's with typed pointers as DXC prints it.
//!
//! A quick first scan finds where each top-level entity starts. Types, attribute groups and the
//! headers of globals and functions are then read before anything that may name them, so only local
//! values and metadata need forward references.

mod attributes;
mod body;
mod calls;
mod constants;
mod counts;
mod cursor;
mod instructions;
mod items;
mod metadata;
mod names;
mod outline;
mod types;

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

use super::lexer::Token;
use super::not_llvm;
use crate::*;
use cursor::Cursor;
use outline::{Entity, Kind};
use source::limits;
use source::{Code, Diagnostic, Result, Span, fail};

/// The triple of finished DXIL.
const DXC_TRIPLE: &str = "dxil-ms-dx";

/// Reads a module. It checks syntax and names; [`crate::verify`] checks the rest.
///
/// Finished DXIL keeps its typed pointers. In any other module `i32*` means `ptr`, as it does to
/// LLVM.
pub fn parse(source: &str) -> Result<Module> {
    let entities = outline::entities(source)?;
    if entities
        .first()
        .is_none_or(|first| first.start != Cursor::at(source, 0).start)
    {
        not_llvm::recognize(source, Cursor::at(source, 0).span())?;
        return Cursor::at(source, 0).expected(outline::ANY_ENTITY);
    }
    let mut parser = Parser::new(source);
    let read = parser.module(&entities, true);
    if parser.has_opaque_pointer && parser.module.has_typed_pointers {
        parser = Parser::new(source);
        parser.module(&entities, false)?;
    } else {
        read?;
    }
    Ok(parser.module)
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    module: Module,
    /// Whether a `ptr` was met, which rules typed pointers out.
    has_opaque_pointer: bool,
    /// How deep the type, constant or metadata being read is nested.
    depth: u32,
    totals: counts::Totals,
    /// Each `%name` of a type, with the place of its definition.
    named_types: FxHashMap<Symbol, (TypeId, Span)>,
    items: FxHashMap<Name, Item>,
    /// Intrinsics that are called without a declaration, by name and type.
    undeclared: FxHashMap<(Symbol, TypeId), FuncId>,
    attribute_groups: FxHashMap<u32, AttrSetId>,
    nodes: metadata::Nodes,
    /// Each named metadata's place in the module's list.
    named_metadata: FxHashMap<Symbol, usize>,
    body: Body,
    locals: body::Locals,
    /// Those of the instruction being read.
    operands: Vec<Value>,
}

impl<'a> Deref for Parser<'a> {
    type Target = Cursor<'a>;

    #[inline]
    fn deref(&self) -> &Cursor<'a> {
        &self.cursor
    }
}

impl DerefMut for Parser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cursor
    }
}

impl<'a> Parser<'a> {
    fn new(source: &'a str) -> Parser<'a> {
        Parser {
            cursor: Cursor::at(source, 0),
            module: Module::default(),
            has_opaque_pointer: false,
            depth: 0,
            totals: Default::default(),
            named_types: FxHashMap::default(),
            items: FxHashMap::default(),
            undeclared: FxHashMap::default(),
            attribute_groups: FxHashMap::default(),
            nodes: Default::default(),
            named_metadata: FxHashMap::default(),
            body: Body::default(),
            locals: Default::default(),
            operands: Vec::new(),
        }
    }

    fn module(&mut self, entities: &[Entity], may_have_typed_pointers: bool) -> Result<()> {
        self.read_each(entities, Kind::Setting, Self::setting)?;
        let is_finished = self.module.triple.as_deref() == Some(DXC_TRIPLE)
            || entities
                .iter()
                .any(|entity| self.source[entity.start..].starts_with("!dx.entryPoints"));
        self.module.has_typed_pointers = may_have_typed_pointers && is_finished;
        // The item `ve` came in the same release as the new spelling, and a module may have no
        // float to show it by.
        self.module.has_new_float_spelling = self
            .module
            .data_layout
            .as_ref()
            .is_some_and(|text| text.contains("-ve-"));

        for entity in entities.iter().filter(|entity| entity.kind == Kind::Type) {
            self.seek(entity.start);
            self.declare_type()?;
            self.check_counts(entity.start)?;
        }
        self.read_each(entities, Kind::Type, Self::define_type)?;
        self.lay_out()?;
        self.read_each(entities, Kind::AttributeGroup, Self::attribute_group)?;
        self.read_each(entities, Kind::Comdat, Self::comdat)?;

        let items = entities.iter().filter(|entity| entity.kind == Kind::Item);
        if let Some(&Entity { start, .. }) = items.clone().nth(limits::ITEMS) {
            return Err(too_many(limits::ITEMS, "functions and globals")
                .at(Span::new(start, start + 1))
                .into());
        }
        let mut headers = Vec::new();
        for entity in items {
            self.seek(entity.start);
            headers.push((self.item_header()?, self.start, entity));
            self.check_counts(entity.start)?;
        }
        for (item, rest, entity) in headers {
            self.seek(rest);
            self.item_contents(item)?;
            self.expect_end(entity)?;
        }
        self.read_each(entities, Kind::Metadata, Self::metadata_definition)?;
        self.check_nodes_are_defined()?;

        self.lay_out()
    }

    fn lay_out(&mut self) -> Result<()> {
        let definitions = &self.named_types;
        self.module.lay_out_at(&|name| {
            definitions
                .get(&name)
                .map_or(Span::NONE, |definition| definition.1)
        })
    }

    fn read_each(
        &mut self,
        entities: &[Entity],
        kind: Kind,
        read: fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        for entity in entities.iter().filter(|entity| entity.kind == kind) {
            self.seek(entity.start);
            read(self)?;
            self.expect_end(entity)?;
        }
        Ok(())
    }

    fn expect_end(&self, entity: &Entity) -> Result<()> {
        if self.start == entity.end {
            self.check_counts(entity.start)
        } else {
            self.expected(outline::ANY_ENTITY)
        }
    }

    /// `source_filename = "..."`, `target triple = "..."` or `target datalayout = "..."`
    fn setting(&mut self) -> Result<()> {
        let start = self.start;
        self.eat_word("target");
        let key = self.word();
        if key == "module" {
            return self.unsupported("inline assembly");
        }
        self.advance();
        self.expect(Token::Equals)?;
        if key == "source_filename" {
            // Only a comment, in effect, so stray bytes do no harm.
            let name = self.lenient_string()?;
            self.module.source_filename = Some(self.module.symbols.intern(name));
            return Ok(());
        }
        let value = Some(String::from_utf8_lossy(&self.string()?).into());
        match key {
            "triple" => {
                (self.module.triple, self.module.triple_span) = (value, self.span_from(start))
            }
            _ => self.module.data_layout = value,
        }
        Ok(())
    }

    /// Goes one level down in a type, constant or metadata node. The caller comes back up if it
    /// succeeds.
    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return fail(
                Code::Limit,
                self.span(),
                format!("this nests more than {} deep", limits::NESTING),
            );
        }
        Ok(())
    }

    /// Reads items with commas between them, and the bracket that closes them.
    fn list(&mut self, close: Token, item: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.token != close {
            item(self)?;
            while self.eat(Token::Comma) {
                let start = self.start;
                item(self)?;
                self.check_counts(start)?;
            }
        }
        if self.eat(close) {
            Ok(())
        } else {
            self.expected(&["`,` or ", close.description()].concat())
        }
    }

    fn string_symbol(&mut self) -> Result<Symbol> {
        let bytes = self.string()?;
        Ok(self.module.symbols.intern(bytes))
    }

    #[cold]
    fn undefined(&self, span: Span) -> Diagnostic {
        Diagnostic::error(
            Code::Undefined,
            [&self.quote(span), " is not defined"].concat(),
        )
        .at(span)
    }

    #[cold]
    fn redefined<T>(&self, span: Span) -> Result<T> {
        fail(
            Code::Redefined,
            span,
            [&self.quote(span), " is defined twice"].concat(),
        )
    }

    /// The error for a value or constant, spelled at `span`, whose type is not the one written
    /// before it.
    #[cold]
    fn mismatch<T>(&self, span: Span, actual: TypeId, stated: TypeId) -> Result<T> {
        let (actual, stated) = (self.module.type_text(actual), self.module.type_text(stated));
        fail(
            Code::Type,
            span,
            [
                &self.quote(span),
                " has type ",
                &actual,
                ", but is used as ",
                &stated,
            ]
            .concat(),
        )
    }
}
