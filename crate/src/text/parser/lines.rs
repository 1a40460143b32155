//! Reads an instruction without tokens if an earlier line was the same but for the names of its values.
//!
//! Compilers write few kinds of line, each of many tokens. A line's *form* is its text with holes for those names.

use std::ops::Range;

use super::*;

/// A longer line is always read token by token. This also bounds the search in a text that has no line breaks.
const LONGEST_FORM: usize = 48;
/// Past so many forms all are forgotten, so that lines that never repeat take no memory.
const MOST_FORMS: usize = 4096;
/// In a word of a form that stands for the name of a type. No text has this byte.
const TYPE_NAME: u64 = 0xFF << 56;

/// What a line of some form reads as.
struct Form {
    inst: Inst,
    /// In [`Lines::words`] and in [`Lines::operands`].
    words: Range<usize>,
    operands: Range<usize>,
    /// Bytes from the end of the instruction to the end of the line.
    tail: usize,
}

#[derive(Clone, Copy)]
enum Operand {
    Same(Value),
    Hole(TypeId),
}

#[derive(Default)]
pub struct Lines {
    forms: Vec<Form>,
    index: HashIndex,
    /// The text of each form, eight bytes to a word.
    words: Vec<u64>,
    operands: Vec<Operand>,
    /// Of the line in hand: its form, the names in its holes, and the names that were read as values.
    form: Vec<u64>,
    holes: Vec<(Name, Span)>,
    values: Vec<Span>,
}

impl Lines {
    pub fn note_value(&mut self, name: Span) {
        self.values.push(name);
    }
}

/// The top bit of the first byte of `word` that is `byte`, and perhaps of later ones.
#[inline(always)]
fn first_equal(word: u64, byte: u8) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    let difference = word ^ (ONES * u64::from(byte));
    difference.wrapping_sub(ONES) & !difference & ONES << 7
}

impl Parser<'_> {
    /// Reads a statement, and gives its instruction. The operands are left in `operands`.
    #[inline]
    pub(super) fn line(&mut self) -> Result<Inst> {
        let has_name = self.token == Token::Local;
        // A form starts with a word, or with the `=` after a name, so the two kinds never meet.
        let scanned = match self.token {
            Token::Local if self.source.as_bytes()[self.end..].starts_with(b" =") => self.scan_form(self.end),
            Token::Word | Token::DebugRecord => self.scan_form(self.start),
            _ => None,
        };
        if let Some((hash, end)) = scanned
            && let Some(inst) = self.repeat(hash, end)?
        {
            return Ok(inst);
        }
        if has_name {
            self.advance();
            self.expect(Token::Equals)?;
        }
        self.lines.values.clear();
        let nodes = self.module.metadata.count();
        let inst = self.instruction()?;
        // A `distinct` node that is written in place is a new one each time.
        if let Some((hash, end)) = scanned.filter(|_| self.module.metadata.count() == nodes) {
            self.remember(inst, hash, end);
        }
        Ok(inst)
    }

    /// Fills `form` and `holes` from `at` on, and gives the form's hash and the end of the line.
    #[inline]
    fn scan_form(&mut self, mut at: usize) -> Option<(u32, usize)> {
        let (text, mut hash) = (self.source.as_bytes(), 0_u64);
        self.lines.form.clear();
        self.lines.holes.clear();
        while self.lines.form.len() < LONGEST_FORM {
            let mut word = u64::from_le_bytes(*text.get(at..)?.first_chunk()?);
            let stops = first_equal(word, b'%') | first_equal(word, b'\n');
            word &= stops ^ stops.wrapping_sub(1);
            self.lines.form.push(word);
            hash = hash.wrapping_add(word).wrapping_mul(0xf135_7aea_2e62_a9c5).rotate_left(26);
            if stops == 0 {
                at += 8;
                continue;
            }
            at += stops.trailing_zeros() as usize / 8;
            if text[at] == b'\n' {
                return Some((HashIndex::mix(hash), at));
            }
            let (start, spelling) = (at, lexer::plain_name(&text[at + 1..]));
            at += 1 + spelling.len();
            // A name in quotes stays part of the form.
            if spelling.is_empty() {
                continue;
            }
            match self.plain_name(spelling) {
                Name::Text(name) if self.is_type_name(name) => {
                    let word = TYPE_NAME | name.index() as u64;
                    self.lines.form.push(word);
                    hash ^= word;
                }
                name => self.lines.holes.push((name, Span::new(start, at))),
            }
        }
        None
    }

    #[inline(always)]
    fn is_type_name(&self, name: Symbol) -> bool {
        !self.named_types.is_empty() && self.named_types.contains_key(&name)
    }

    /// Takes the line if its form is known.
    #[inline]
    fn repeat(&mut self, hash: u32, end: usize) -> Result<Option<Inst>> {
        let Lines { forms, index, words, form, .. } = &self.lines;
        let Some(found) = index.find(hash, |at| words[forms[at].words.clone()] == **form) else { return Ok(None) };
        let Form { inst, tail, ref operands, .. } = forms[found];
        let (operands, before) = (operands.clone(), self.cursor.clone());
        self.seek(end - tail);
        // Anything else might carry the instruction on.
        let is_over = match self.token {
            Token::Word => self.word() != "addrspace",
            token => matches!(token, Token::Local | Token::Label | Token::CloseBrace | Token::DebugRecord),
        };
        if !is_over {
            self.cursor = before;
            return Ok(None);
        }
        self.operands.clear();
        let mut holes = 0;
        for at in operands {
            let value = match self.lines.operands[at] {
                Operand::Same(value) => value,
                Operand::Hole(ty) => {
                    let (name, span) = self.lines.holes[holes];
                    holes += 1;
                    self.named_value(name, ty, span)?
                }
            };
            self.operands.push(value);
        }
        Ok(Some(inst))
    }

    /// Keeps the form of the line that was just read, if its holes are its local operands and nothing else.
    fn remember(&mut self, inst: Inst, hash: u32, end: usize) {
        let is_local = |value: &Value| value.as_const().is_none() && value.as_metadata().is_none();
        let Some(tail) = end.checked_sub(self.previous_end) else { return };
        let lines = &mut self.lines;
        if !lines.holes.iter().map(|hole| &hole.1).eq(&lines.values)
            || self.operands.iter().filter(|value| is_local(value)).count() != lines.holes.len()
        {
            return;
        }
        if lines.forms.len() == MOST_FORMS {
            lines.forms.clear();
            lines.words.clear();
            lines.operands.clear();
            lines.index = HashIndex::default();
        }
        let starts = (lines.words.len(), lines.operands.len());
        lines.words.extend_from_slice(&lines.form);
        lines.operands.extend(self.operands.iter().map(|value| match is_local(value) {
            true => Operand::Hole(self.body.type_of(&self.module, *value)),
            false => Operand::Same(*value),
        }));
        lines.index.insert(hash, lines.forms.len());
        lines.forms.push(Form {
            inst,
            words: starts.0..lines.words.len(),
            operands: starts.1..lines.operands.len(),
            tail,
        });
    }
}
