//! Metadata: definitions, nodes, attachments and debug records.

use super::*;

/// What is known of `!N`.
#[derive(Clone, Copy)]
struct Numbered {
    id: MdId,
    /// Where it was first used, for as long as it is not defined.
    wanted_at: Option<Span>,
}

/// The nodes by their numbers. Printers count them from 0, so few go to the hash table.
#[derive(Default)]
pub struct Nodes {
    dense: Vec<Option<Numbered>>,
    sparse: FxHashMap<u32, Option<Numbered>>,
}

impl Parser<'_> {
    /// `!N = node` or `!name = !{...}`
    pub(super) fn metadata_definition(&mut self) -> Result<()> {
        if self.token == Token::MetadataName {
            return self.named_metadata();
        }
        let (start, span) = (self.start, self.span());
        let (number, entry) = self.numbered()?;
        let id = entry.id;
        if entry.wanted_at.take().is_none() {
            return self.redefined(span);
        }
        self.expect(Token::Equals)?;
        let (node, is_distinct) = self.node_contents()?;
        if is_distinct {
            self.module.metadata.define(id, node);
        } else {
            self.module.metadata.define_shared(id, node);
        }
        self.module
            .metadata
            .set_origin(id, self.cursor.span_from(start), Some(number));
        Ok(())
    }

    fn named_metadata(&mut self) -> Result<()> {
        let (start, name) = (self.start, self.metadata_name());
        self.expect(Token::Equals)?;
        self.expect(Token::Bang)?;
        self.expect(Token::OpenBrace)?;
        let mut operands = Vec::new();
        self.list(Token::CloseBrace, &mut |parser| {
            parser.node().map(|node| operands.push(node))
        })?;
        // As in LLVM, a second definition adds to the first.
        let list = &mut self.module.named_metadata;
        let place = *self.named_metadata.entry(name).or_insert(list.len());
        match list.get_mut(place) {
            Some(named) => named.operands.append(&mut operands),
            None => list.push(NamedMetadata {
                name,
                operands,
                span: self.cursor.span_from(start),
            }),
        }
        Ok(())
    }

    fn metadata_name(&mut self) -> Symbol {
        let name = self
            .module
            .symbols
            .intern(cursor::unescape(self.cursor.name_spelling()));
        self.advance();
        name
    }

    fn numbered(&mut self) -> Result<(u32, &mut Numbered)> {
        let wanted_at = Some(self.span());
        let number = self.u32(Token::MetadataNumber)?;
        let Nodes { dense, sparse } = &mut self.nodes;
        let place = if (number as usize) < self.cursor.source.len() / 32 {
            dense.resize(dense.len().max(number as usize + 1), None);
            &mut dense[number as usize]
        } else {
            sparse.entry(number).or_default()
        };
        Ok((
            number,
            place.get_or_insert_with(|| Numbered {
                id: self.module.metadata.reserve(),
                wanted_at,
            }),
        ))
    }

    pub(super) fn check_nodes_are_defined(&self) -> Result<()> {
        let nodes = self
            .nodes
            .dense
            .iter()
            .chain(self.nodes.sparse.values())
            .flatten();
        let first = nodes
            .filter_map(|node| node.wanted_at)
            .min_by_key(|span| span.start);
        first.map_or(Ok(()), |span| Err(self.undefined(span).into()))
    }

    /// `!kind node`
    pub(super) fn attachment(&mut self) -> Result<(Symbol, MdId)> {
        Ok((self.metadata_name(), self.node()?))
    }

    /// `!N`, or a node written in place.
    fn node(&mut self) -> Result<MdId> {
        if self.token == Token::MetadataNumber {
            return Ok(self.numbered()?.1.id);
        }
        let start = self.start;
        self.descend()?;
        let (node, is_distinct) = self.node_contents()?;
        self.depth -= 1;
        let table = &mut self.module.metadata;
        let id = if is_distinct {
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

    /// A node, and whether it is distinct.
    fn node_contents(&mut self) -> Result<(Metadata, bool)> {
        let is_distinct = self.eat_word("distinct");
        if self.token == Token::MetadataName {
            let kind = self.metadata_name();
            let mut fields = Vec::new();
            self.expect(Token::OpenParen)?;
            self.list(Token::CloseParen, &mut |parser| {
                parser.field().map(|field| fields.push(field))
            })?;
            return Ok((
                Metadata::Specialized {
                    kind,
                    fields: fields.into(),
                    is_distinct,
                },
                is_distinct,
            ));
        }
        if !self.eat(Token::Bang) {
            return self.expected("a metadata node such as `!0` or `!{}`");
        }
        Ok((
            Metadata::Node {
                operands: self.node_operands()?,
                is_distinct,
            },
            is_distinct,
        ))
    }

    fn node_operands(&mut self) -> Result<Box<[Option<MdId>]>> {
        self.expect(Token::OpenBrace)?;
        let mut operands = Vec::new();
        self.list(Token::CloseBrace, &mut |parser| {
            operands.push(if parser.eat_word("null") {
                None
            } else {
                Some(parser.metadata()?)
            });
            Ok(())
        })?;
        Ok(operands.into())
    }

    fn is_at_metadata(&self) -> bool {
        matches!(
            self.token,
            Token::MetadataNumber | Token::MetadataName | Token::Bang
        ) || self.word() == "distinct"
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

    /// A field of debug information. It is only carried along, so any label and any keyword will
    /// do.
    fn field(&mut self) -> Result<(Option<Symbol>, MdField)> {
        let label = if self.token == Token::Label {
            Some(self.name_symbol()?)
        } else {
            None
        };
        let is_plain = |parser: &Self| matches!(parser.token, Token::Word | Token::Integer);
        let value = if self.token == Token::String {
            let string = self.lenient_string()?;
            MdField::String(self.module.symbols.intern(string))
        } else if self.token == Token::OpenBrace
            && label.is_some_and(|label| self.module.symbols.is(label, "operands"))
        {
            self.descend()?;
            let operands = self.node_operands()?;
            self.depth -= 1;
            MdField::Node(self.module.metadata.node(&operands))
        } else if self.is_at_metadata() || !is_plain(self) || types::starts_type(self.word()) {
            MdField::Node(self.metadata()?)
        } else {
            let mut text = String::from(self.text());
            self.advance();
            while self.eat(Token::Bar) {
                if !is_plain(self) {
                    return self.expected("a flag");
                }
                text.extend([" | ", self.text()]);
                self.advance();
            }
            MdField::Text(self.module.symbols.intern(text))
        };
        Ok((label, value))
    }

    /// What follows `metadata` in a call, or an argument of a debug record.
    pub(super) fn metadata_operand(&mut self) -> Result<Value> {
        if self.text() == "!DIArgList" {
            // Only a record can hold such a list. The empty node says that the variable's value is
            // unknown.
            let operands = self.operands.len();
            self.argument_list()?;
            self.operands.truncate(operands);
            return Ok(self.module.metadata.node(&[]).into());
        }
        if self.is_at_metadata() {
            return Ok(self.metadata()?.into());
        }
        let ty = self.ty()?;
        self.value(ty)
    }

    fn argument_list(&mut self) -> Result<()> {
        self.advance();
        self.expect(Token::OpenParen)?;
        self.list(Token::CloseParen, &mut |parser| {
            parser.typed_operand().map(drop)
        })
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
            if parser.text() == "!DIArgList" && list.is_none() && parser.operands.is_empty() {
                parser.argument_list()?;
                list = Some(parser.short_count(parser.operands.len())?);
            } else {
                let operand = parser.metadata_operand()?;
                parser.operands.push(operand);
            }
            Ok(())
        })?;
        Ok(Op::DebugRecord { kind, list })
    }
}
