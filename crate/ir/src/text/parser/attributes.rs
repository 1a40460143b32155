//! Attributes. New releases keep adding them, so any word that can mean nothing else is taken for
//! one.

use smallvec::SmallVec;
use source::Code;

use super::*;
use crate::text::CONVENTIONS;

/// One set for each slot of a function or call.
pub type Slots = SmallVec<[AttrSetId; 16]>;

/// What comes after a run of attributes, and so ends it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Before {
    Type,
    Value,
    /// The rest of a function's header, or the next entity.
    Trailer,
    Instruction,
    /// The brace that closes a group.
    Brace,
}

const TYPE_ATTRIBUTES: &[&str] = &[
    "byval",
    "byref",
    "sret",
    "elementtype",
    "inalloca",
    "preallocated",
];

const TRAILER_WORDS: &[&str] = &[
    "section",
    "partition",
    "comdat",
    "align",
    "gc",
    "prefix",
    "prologue",
    "personality",
    "define",
    "declare",
    "attributes",
    "target",
    "source_filename",
    "module",
    "uselistorder",
    "uselistorder_bb",
];

impl Parser<'_> {
    /// `attributes #N = { ... }`
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        self.advance();
        let span = self.span();
        let number = self.u32(Token::AttributeGroup)?;
        self.expect(Token::Equals)?;
        self.expect(Token::OpenBrace)?;
        let set = self.attributes(Before::Brace)?;
        self.expect(Token::CloseBrace)?;
        self.attribute_groups
            .insert(number, set)
            .map_or(Ok(()), |_| self.redefined(span))
    }

    #[inline]
    pub(super) fn attributes(&mut self, before: Before) -> Result<AttrSetId> {
        if self.is_at_attribute(before) {
            self.attribute_run(before)
        } else {
            Ok(AttrSetId::EMPTY)
        }
    }

    #[inline]
    fn is_at_attribute(&self, before: Before) -> bool {
        matches!(
            self.token,
            Token::Word | Token::String | Token::AttributeGroup
        ) && self.continues_run(before)
    }

    fn continues_run(&self, before: Before) -> bool {
        match (self.token, before) {
            (Token::AttributeGroup, _) => matches!(before, Before::Trailer | Before::Instruction),
            (Token::String, _) | (_, Before::Brace) => true,
            (_, Before::Type) => !types::starts_type(self.text()),
            (_, Before::Value) => !constants::starts_constant(self.text()),
            (_, Before::Trailer) => !TRAILER_WORDS.contains(&self.text()),
            (_, Before::Instruction) => {
                !self.starts_line() && !instructions::starts_instruction(self.text())
            }
        }
    }

    fn attribute_run(&mut self, before: Before) -> Result<AttrSetId> {
        let mut attributes = Vec::new();
        let mut last = self.start;
        while self.is_at_attribute(before) {
            last = self.start;
            if self.token == Token::AttributeGroup {
                // Text that is cut from a larger file often lacks its groups, and LLVM takes them
                // as empty.
                let number = self.u32(Token::AttributeGroup)?;
                let group = self
                    .attribute_groups
                    .get(&number)
                    .copied()
                    .unwrap_or(AttrSetId::EMPTY);
                if attributes.is_empty() && !self.is_at_attribute(before) {
                    return Ok(group);
                }
                attributes.extend_from_slice(&self.module.attribute_sets[group]);
            } else {
                attributes.push(self.attribute(before)?);
            }
            if attributes.len() > limits::ATTRIBUTES {
                return fail(
                    Code::Limit,
                    self.span_from(last),
                    format!("more than {} attributes", limits::ATTRIBUTES),
                );
            }
        }
        if before == Before::Type && self.token == Token::Global {
            // The last word was no attribute, but a misspelled type.
            self.seek(last);
            return self.expected("a type");
        }
        Ok(self.module.attribute_set(&attributes))
    }

    fn attribute(&mut self, before: Before) -> Result<Attribute> {
        if self.token == Token::String {
            let start = self.start;
            let key = self.string_symbol()?;
            let value = if self.eat(Token::Equals) {
                Some(self.string_symbol()?)
            } else {
                None
            };
            let length = value.map_or(0, |value| self.module.symbols.bytes(value).len());
            check_count(length, limits::ATTRIBUTE_BYTES, "bytes in one attribute")
                .map_err(|error| error.at(self.span_from(start)))?;
            return Ok(Attribute {
                key,
                value: AttributeValue::String(value.filter(|_| length > 0)),
            });
        }
        let word = self.text();
        self.advance();
        let value = if (before == Before::Brace && self.eat(Token::Equals))
            || (word == "align" && self.token == Token::Integer)
        {
            AttributeValue::Int(self.unsigned(Token::Integer, u64::MAX)?)
        } else if self.token != Token::OpenParen {
            AttributeValue::None
        } else if TYPE_ATTRIBUTES.contains(&word) {
            self.advance();
            let ty = self.ty()?;
            self.expect(Token::CloseParen)?;
            AttributeValue::Type(ty)
        } else {
            let text = self.bracketed_text()?;
            match cursor::number(text.as_bytes()).filter(|_| !text.is_empty()) {
                Some(number) => AttributeValue::Int(number),
                None => AttributeValue::Text(self.module.symbols.intern(text)),
            }
        };
        Ok(Attribute {
            key: self.module.symbols.intern(word),
            value,
        })
    }

    pub(super) fn calling_convention(&mut self) -> Result<u16> {
        let word = self.word();
        let digits = word
            .strip_prefix("cc")
            .and_then(|digits| cursor::number(digits.as_bytes()));
        let number = match CONVENTIONS.iter().find(|(name, _)| *name == word) {
            Some(&(_, number)) => number,
            None if self.eat_word("cc") => return Ok(self.unsigned(Token::Integer, 1023)? as u16),
            None => match digits {
                Some(number @ 0..=1023) => number as u16,
                _ if word.ends_with("cc") => return self.unsupported("this calling convention"),
                _ => return Ok(0),
            },
        };
        self.advance();
        Ok(number)
    }

    /// The number after `align`.
    pub(super) fn alignment(&mut self) -> Result<Align> {
        let span = self.span();
        let bytes = self.unsigned(Token::Integer, 1 << 32)?;
        // LLVM 3.7 takes 0 for "none".
        if bytes & bytes.wrapping_sub(1) != 0 {
            return fail(Code::Syntax, span, "an alignment is a power of two");
        }
        Ok(Align::of(bytes))
    }
}
