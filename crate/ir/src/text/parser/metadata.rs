//! Metadata: definitions, nodes, attachments and debug records.

use std::borrow::Cow;

use source::{Result, Span};

use super::cursor::unescape;
use super::state::{Binding, Parser};
use super::words::starts_type;
use crate::ids::{MdId, Symbol};
use crate::instruction::Op;
use crate::keyword::DebugRecordKind;
use crate::metadata::{MdField, Metadata, NamedMetadata};
use crate::text::lexer::Token;

impl Parser<'_> {
    /// `!N = node` or `!name = !{...}`
    pub(super) fn metadata_definition(&mut self) -> Result<()> {
        if self.token == Token::MetadataName {
            return self.named_metadata();
        }
        let start = self.start;
        let span = self.span();
        let number = self.u32(Token::MetadataNumber)?;
        let binding = self.node_binding(number, span);
        let earlier = *binding;
        binding.span = span;
        binding.is_defined = true;
        if earlier.is_defined {
            return self.redefined(span, earlier.span);
        }
        self.expect(Token::Equals)?;
        let node = self.node_contents()?;
        let table = &mut self.module.metadata;
        if node.is_distinct() {
            table.define(earlier.id, node);
        } else {
            table.define_shared(earlier.id, node);
        }
        table.set_origin(earlier.id, self.cursor.span_from(start), Some(number));
        Ok(())
    }

    fn named_metadata(&mut self) -> Result<()> {
        let start = self.start;
        let name = self.metadata_name();
        self.expect(Token::Equals)?;
        self.expect(Token::Bang)?;
        self.expect(Token::OpenBrace)?;
        let operands = self.list_of(Token::CloseBrace, Self::node)?;
        let span = self.span_from(start);
        // As in LLVM, a second definition adds to the first.
        let list = &mut self.module.named_metadata;
        let place = *self.named_metadata.entry(name).or_insert(list.len());
        match list.get_mut(place) {
            Some(named) => named.operands.extend(operands),
            None => list.push(NamedMetadata {
                name,
                operands,
                span,
            }),
        }
        Ok(())
    }

    fn metadata_name(&mut self) -> Symbol {
        let name = unescape(self.name_spelling());
        self.advance();
        self.module.symbols.intern(name)
    }

    /// What `!number` stands for. Its first mention, at `span`, reserves a node.
    fn node_binding(&mut self, number: u32, span: Span) -> &mut Binding<MdId> {
        self.nodes.entry(number).or_insert_with(|| Binding {
            id: self.module.metadata.reserve(),
            span,
            is_defined: false,
        })
    }

    /// `!kind node`
    pub(super) fn attachment(&mut self) -> Result<(Symbol, MdId)> {
        let start = self.start;
        let kind = self.metadata_name();
        let node = self.node()?;
        self.check_counts(start)?;
        Ok((kind, node))
    }

    /// `!N`, or a node written in place.
    fn node(&mut self) -> Result<MdId> {
        if self.token == Token::MetadataNumber {
            let span = self.span();
            let number = self.u32(Token::MetadataNumber)?;
            return Ok(self.node_binding(number, span).id);
        }
        let start = self.start;
        let node = self.nested(Self::node_contents)?;
        let table = &mut self.module.metadata;
        let id = if node.is_distinct() {
            let id = table.reserve();
            table.define(id, node);
            id
        } else {
            table.intern(node)
        };
        if table.span(id) == Span::NONE {
            table.set_origin(id, self.cursor.span_from(start), None);
        }
        Ok(id)
    }

    /// `!{...}` or `!Kind(...)`, perhaps after `distinct`.
    fn node_contents(&mut self) -> Result<Metadata> {
        let is_distinct = self.eat_word("distinct");
        if self.token == Token::MetadataName {
            let kind = self.metadata_name();
            self.expect(Token::OpenParen)?;
            let fields = self.list_of(Token::CloseParen, Self::field)?.into();
            return Ok(Metadata::Specialized {
                kind,
                fields,
                is_distinct,
            });
        }
        if !self.eat(Token::Bang) {
            return self.expected("a metadata node such as `!0` or `!{}`");
        }
        let operands = self.node_operands()?.into();
        Ok(Metadata::Node {
            operands,
            is_distinct,
        })
    }

    fn node_operands(&mut self) -> Result<Vec<Option<MdId>>> {
        self.expect(Token::OpenBrace)?;
        self.list_of(Token::CloseBrace, |parser| {
            if parser.eat_word("null") {
                return Ok(None);
            }
            parser.metadata().map(Some)
        })
    }

    fn is_at_metadata(&self) -> bool {
        self.word() == "distinct"
            || matches!(
                self.token,
                Token::MetadataNumber | Token::MetadataName | Token::Bang
            )
    }

    /// A node, a string or a constant.
    fn metadata(&mut self) -> Result<MdId> {
        if !self.is_at_metadata() {
            let constant = self.typed_constant()?;
            Ok(self.module.md_constant(constant))
        } else if self.token == Token::Bang && self.peek().token == Token::String {
            self.advance();
            let string = self.string_symbol()?;
            Ok(self.module.metadata.intern(Metadata::String(string)))
        } else {
            self.node()
        }
    }

    /// A field of debug information, with its label. It is only carried along, so any label and any
    /// keyword will do.
    fn field(&mut self) -> Result<(Option<Symbol>, MdField)> {
        let mut label = None;
        if self.token == Token::Label {
            label = Some(self.name_symbol()?);
        }
        let is_operand_list = self.token == Token::OpenBrace
            && label.is_some_and(|label| self.module.symbols.is(label, "operands"));
        let value = if self.token == Token::String {
            let string = self.lenient_string()?;
            MdField::String(self.module.symbols.intern(string))
        } else if is_operand_list {
            let operands = self.nested(Self::node_operands)?;
            MdField::Node(self.module.metadata.node(&operands))
        } else if self.is_at_flag() && !self.is_at_metadata() && !starts_type(self.word()) {
            MdField::Text(self.field_flags()?)
        } else {
            MdField::Node(self.metadata()?)
        };
        Ok((label, value))
    }

    fn is_at_flag(&self) -> bool {
        matches!(self.token, Token::Word | Token::Integer)
    }

    /// A keyword or a number, or several with `|` between them.
    fn field_flags(&mut self) -> Result<Symbol> {
        let mut text = Cow::from(self.text());
        self.advance();
        while self.eat(Token::Bar) {
            if !self.is_at_flag() {
                return self.expected("a flag");
            }
            text += " | ";
            text += self.text();
            self.advance();
        }
        Ok(self.module.symbols.intern(text.as_bytes()))
    }

    /// Reads one operand: what follows `metadata` in a call, or an argument of a debug record.
    pub(super) fn metadata_operand(&mut self) -> Result<()> {
        let metadata = if self.text() == "!DIArgList" {
            // Only a debug record can hold such a list. The empty node says that the variable's
            // value is unknown.
            let operands_before = self.operands.len();
            self.argument_list()?;
            self.operands.truncate(operands_before);
            self.module.metadata.node(&[])
        } else if self.is_at_metadata() {
            self.metadata()?
        } else {
            self.typed_operand()?;
            return Ok(());
        };
        self.operands.push(metadata.into());
        Ok(())
    }

    /// Reads `!DIArgList(...)` into the operands.
    fn argument_list(&mut self) -> Result<()> {
        self.advance();
        self.expect(Token::OpenParen)?;
        self.list_of(Token::CloseParen, Self::typed_operand)?;
        Ok(())
    }

    /// `#dbg_value(...)` and its kin.
    pub(super) fn debug_record(&mut self) -> Result<Op> {
        let Some(kind) = DebugRecordKind::from_text(&self.text()["#dbg_".len()..]) else {
            return self.expected("a debug record such as `#dbg_value`");
        };
        self.advance();
        self.expect(Token::OpenParen)?;
        let mut list = None;
        self.list(Token::CloseParen, &mut |parser| {
            let is_first = list.is_none() && parser.operands.is_empty();
            if !is_first || parser.text() != "!DIArgList" {
                return parser.metadata_operand();
            }
            parser.argument_list()?;
            list = Some(parser.short_count(parser.operands.len())?);
            Ok(())
        })?;
        Ok(Op::DebugRecord { kind, list })
    }
}
