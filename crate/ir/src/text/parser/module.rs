//! The order in which a module's entities are read.

use source::{Result, Span};

use super::cursor::Cursor;
use super::outline::{Entity, EntityKind, find_entities};
use super::state::{ImplicitTypes, Parser};
use crate::module::Module;
use crate::text::lexer::Token;
use crate::text::not_llvm;

/// The triple of finished DXIL.
const DXC_TRIPLE: &str = "dxil-ms-dx";

/// What may stand at the top level, as an error lists it.
const ANY_ENTITY: &str =
    "`define`, `declare`, `target`, `attributes`, or a global, type or metadata definition";

/// Reads a module. It checks syntax and names; [`crate::verify`] checks the rest. Text that was
/// pasted or saved by hand goes through [`source::tidy`] first.
///
/// Finished DXIL keeps its typed pointers. In any other module `i32*` means `ptr`, as it does to
/// LLVM.
pub fn parse(source: &str) -> Result<Module> {
    parse_with(source, |_, _| None)
}

/// [`parse`], for text that may use some structs without defining them.
pub fn parse_with(source: &str, implicit_types: ImplicitTypes) -> Result<Module> {
    let entities = find_entities(source)?;
    let first_token = Cursor::at(source, 0);
    if entities
        .first()
        .is_none_or(|first| first.start != first_token.start)
    {
        not_llvm::recognize(source, first_token.span())?;
        return first_token.expected(ANY_ENTITY);
    }
    let mut parser = Parser::new(source, implicit_types);
    let mut outcome = parser.read_module(&entities, true);
    if parser.has_opaque_pointer && parser.module.has_typed_pointers {
        // It looked like finished DXIL until a `ptr` came, so it is read again as modern LLVM.
        parser = Parser::new(source, implicit_types);
        outcome = parser.read_module(&entities, false);
    }
    outcome.map(|()| parser.module)
}

impl Parser<'_> {
    fn read_module(&mut self, entities: &[Entity], may_have_typed_pointers: bool) -> Result<()> {
        self.read_each(entities, EntityKind::Setting, Self::setting)?;
        self.module.has_typed_pointers = may_have_typed_pointers && self.is_finished_dxil(entities);
        // The item `ve` came in the same release as the new spelling, and a module may have no
        // float to show it by.
        let data_layout = self.module.data_layout.as_deref().unwrap_or("");
        self.module.has_new_float_spelling = data_layout.contains("-ve-");

        self.read_types(entities)?;
        self.read_each(entities, EntityKind::AttributeGroup, Self::attribute_group)?;
        self.read_each(entities, EntityKind::Comdat, Self::comdat)?;
        self.read_items(entities)?;
        self.read_each(entities, EntityKind::Metadata, Self::metadata_definition)?;
        self.check_defined(&self.nodes)?;
        self.lay_out()
    }

    fn is_finished_dxil(&self, entities: &[Entity]) -> bool {
        let has = |name| {
            let mut starts = entities.iter().map(|entity| entity.start);
            starts.any(|start| self.source[start..].starts_with(name))
        };
        // Text from a stop in the pipeline lists its entries before it is finished.
        self.module.triple.as_deref() == Some(DXC_TRIPLE)
            || (has("!dx.entryPoints") && !has("!dx.resume"))
    }

    /// Declares every named struct before it defines any, since they may name each other.
    fn read_types(&mut self, entities: &[Entity]) -> Result<()> {
        for entity in of_kind(entities, EntityKind::Type) {
            self.seek(entity.start);
            self.declare_type()?;
            self.check_counts(entity.start)?;
        }
        self.read_each(entities, EntityKind::Type, Self::define_type)?;
        self.lay_out()
    }

    /// Reads the header of every global and function, and then their initializers and bodies.
    fn read_items(&mut self, entities: &[Entity]) -> Result<()> {
        let mut headers = Vec::new();
        for entity in of_kind(entities, EntityKind::Item) {
            self.seek(entity.start);
            let item = self.item_header()?;
            headers.push((entity, item, self.start));
            self.check_counts(entity.start)?;
        }
        for (entity, item, contents_start) in headers {
            self.seek(contents_start);
            self.item_contents(item)?;
            self.expect_end(entity)?;
        }
        Ok(())
    }

    fn lay_out(&mut self) -> Result<()> {
        let definition = |name| {
            self.named_types
                .get(&name)
                .map_or(Span::NONE, |named| named.span)
        };
        self.module.lay_out_at(&definition)
    }

    fn read_each(
        &mut self,
        entities: &[Entity],
        kind: EntityKind,
        read: fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        for entity in of_kind(entities, kind) {
            self.seek(entity.start);
            read(self)?;
            self.expect_end(entity)?;
        }
        Ok(())
    }

    fn expect_end(&self, entity: &Entity) -> Result<()> {
        if self.start != entity.end {
            return self.expected(ANY_ENTITY);
        }
        self.check_counts(entity.start)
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
            // The name is only a comment, in effect, so stray bytes do no harm.
            let name = self.lenient_string()?;
            self.module.source_filename = Some(self.module.symbols.intern(name));
            return Ok(());
        }
        let value = String::from_utf8_lossy(&self.string()?).into_owned();
        if key == "triple" {
            self.module.triple = Some(value);
            self.module.triple_span = self.span_from(start);
        } else {
            self.module.data_layout = Some(value);
        }
        Ok(())
    }
}

fn of_kind(entities: &[Entity], kind: EntityKind) -> impl Iterator<Item = &Entity> {
    entities.iter().filter(move |entity| entity.kind == kind)
}
