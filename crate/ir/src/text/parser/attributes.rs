//! Attributes. New releases keep adding them, so any word that can mean nothing else is taken for
//! one.

use smallvec::SmallVec;
use source::{Code, Result, fail, limits};

use super::cursor::parse_decimal;
use super::state::{Defined, Parser};
use super::words::{instruction_opcode, starts_constant, starts_type};
use crate::attribute::{Attribute, AttributeValue};
use crate::ids::AttrSetId;
use crate::instruction::Align;
use crate::text::conventions::CONVENTIONS;
use crate::text::lexer::Token;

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

/// LLVM has ten bits for the number of a calling convention.
const LAST_CONVENTION: u64 = 1023;

/// The largest alignment that LLVM takes, in bytes.
const LARGEST_ALIGNMENT: u64 = 1 << 32;

/// The attributes that have a type in their brackets.
const TYPE_ATTRIBUTES: &[&str] = &[
    "byval",
    "byref",
    "sret",
    "elementtype",
    "inalloca",
    "preallocated",
];

/// The words that end a function's attributes: the rest of its header, or the next entity.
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
        match self
            .attribute_groups
            .insert(number, Defined { id: set, span })
        {
            Some(first) => self.redefined(span, first.span),
            None => Ok(()),
        }
    }

    /// The first slots of a function or call: an empty one for itself, and its result's.
    pub(super) fn result_attributes(&mut self) -> Result<Slots> {
        let result = self.attributes(Before::Type)?;
        Ok(Slots::from_slice(&[AttrSetId::EMPTY, result]))
    }

    fn is_at_attribute(&self, before: Before) -> bool {
        match self.token {
            Token::String => true,
            Token::AttributeGroup => matches!(before, Before::Trailer | Before::Instruction),
            Token::Word => match before {
                Before::Brace => true,
                Before::Type => !starts_type(self.text()),
                Before::Value => !starts_constant(self.text()),
                Before::Trailer => !TRAILER_WORDS.contains(&self.text()),
                Before::Instruction => {
                    !self.starts_line() && instruction_opcode(self.text()).is_none()
                }
            },
            _ => false,
        }
    }

    /// Reads a run of attributes and `#N` groups, which may be empty.
    pub(super) fn attributes(&mut self, before: Before) -> Result<AttrSetId> {
        if !self.is_at_attribute(before) {
            return Ok(AttrSetId::EMPTY);
        }
        let mut attributes = Vec::new();
        let mut last_start = self.start;
        while self.is_at_attribute(before) {
            last_start = self.start;
            if self.token == Token::AttributeGroup {
                let group = self.group_reference()?;
                if attributes.is_empty() && !self.is_at_attribute(before) {
                    return Ok(group);
                }
                attributes.extend_from_slice(&self.module.attribute_sets[group]);
            } else if self.token == Token::String {
                attributes.push(self.string_attribute()?);
            } else {
                attributes.push(self.keyword_attribute(before)?);
            }
            if attributes.len() > limits::ATTRIBUTES {
                let message = format!("more than {} attributes", limits::ATTRIBUTES);
                return fail(Code::Limit, self.span_from(last_start), message);
            }
        }
        if before == Before::Type && self.token == Token::Global {
            // The last word was no attribute, but a misspelled type.
            self.seek(last_start);
            return self.expected("a type");
        }
        Ok(self.module.attribute_set(&attributes))
    }

    /// `#N`. Text that is cut from a larger file often lacks its groups, and LLVM takes them as
    /// empty.
    fn group_reference(&mut self) -> Result<AttrSetId> {
        let number = self.u32(Token::AttributeGroup)?;
        let group = self.attribute_groups.get(&number);
        Ok(group.map_or(AttrSetId::EMPTY, |group| group.id))
    }

    /// `"key"` or `"key"="value"`. An empty value is the same as none.
    fn string_attribute(&mut self) -> Result<Attribute> {
        let start = self.start;
        let key = self.string_symbol()?;
        let mut value = None;
        if self.eat(Token::Equals) {
            let bytes = self.string()?;
            self.check_limit(
                start,
                bytes.len(),
                limits::ATTRIBUTE_BYTES,
                "bytes in one attribute",
            )?;
            if !bytes.is_empty() {
                value = Some(self.module.symbols.intern(bytes));
            }
        }
        Ok(Attribute {
            key,
            value: AttributeValue::String(value),
        })
    }

    /// `word` or `word(...)`. A number follows `align` directly, and in a group it follows `=`.
    fn keyword_attribute(&mut self, before: Before) -> Result<Attribute> {
        let word = self.text();
        self.advance();
        let has_equals = before == Before::Brace && self.eat(Token::Equals);
        let value = if has_equals || (word == "align" && self.token == Token::Integer) {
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
            match parse_decimal(text.as_bytes()) {
                Some(number) if !text.is_empty() => AttributeValue::Int(number),
                _ => AttributeValue::Text(self.module.symbols.intern(text)),
            }
        };
        let key = self.module.symbols.intern(word);
        Ok(Attribute { key, value })
    }

    /// A convention's name, `cc N` or `ccN`. Without one it gives 0, the usual convention.
    pub(super) fn calling_convention(&mut self) -> Result<u16> {
        if self.eat_word("cc") {
            return Ok(self.unsigned(Token::Integer, LAST_CONVENTION)? as u16);
        }
        let word = self.word();
        let number = if let Some(&(_, number)) = CONVENTIONS.iter().find(|&&(name, _)| name == word)
        {
            number
        } else if let Some(digits) = word.strip_prefix("cc")
            && let Some(number @ 0..=LAST_CONVENTION) = parse_decimal(digits.as_bytes())
        {
            number as u16
        } else if word.ends_with("cc") {
            return self.unsupported("this calling convention");
        } else {
            return Ok(0);
        };
        self.advance();
        Ok(number)
    }

    /// The number after `align`.
    pub(super) fn alignment(&mut self) -> Result<Align> {
        let span = self.span();
        let bytes = self.unsigned(Token::Integer, LARGEST_ALIGNMENT)?;
        // LLVM 3.7 takes 0 for "none".
        if bytes != 0 && !bytes.is_power_of_two() {
            return fail(Code::Syntax, span, "an alignment is a power of two");
        }
        Ok(Align::of(bytes))
    }
}
