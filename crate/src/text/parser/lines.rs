//! Reads an instruction without tokens if an earlier line was the same but for the names of its values.
//!
//! Compilers write few kinds of line, each of many tokens. A line's *form* is its text with holes for those names.

use std::ops::Range;

use super::*;

/// In words of eight bytes. A longer line is always read token by token, so a text without line breaks stays linear.
const LONGEST_FORM: usize = 48;
/// Past so many forms all are forgotten, so that lines that never repeat take no memory.
const MOST_FORMS: usize = 4096;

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

pub struct Lines {
    forms: Vec<Form>,
    index: HashIndex,
    /// The text of each form, eight bytes to a word.
    words: Vec<u64>,
    operands: Vec<Operand>,
    /// Of the line in hand: its form, the names in its holes, and the names that were read as values.
    form: [u64; LONGEST_FORM],
    holes: Vec<(Name, Span)>,
    values: Vec<Span>,
    /// How far a line that is too long was scanned. Statements that share it need not scan it again.
    long_line_end: usize,
}

impl Default for Lines {
    fn default() -> Lines {
        let (forms, index, words, operands, holes, values) = Default::default();
        Lines { forms, index, words, operands, form: [0; LONGEST_FORM], holes, values, long_line_end: 0 }
    }
}

/// A line whose form and holes are in [`Lines`].
#[derive(Clone, Copy)]
struct Scanned {
    hash: u32,
    words: usize,
    end: usize,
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
            _ if self.start < self.lines.long_line_end => None,
            Token::Local if self.source.as_bytes()[self.end..].starts_with(b" =") => self.scan_form(self.end),
            Token::Word | Token::DebugRecord => self.scan_form(self.start),
            _ => None,
        };
        if let Some(scanned) = scanned
            && let Some(inst) = self.repeat(scanned)?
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
        if let Some(scanned) = scanned.filter(|_| self.module.metadata.count() == nodes) {
            self.remember(inst, scanned);
        }
        Ok(inst)
    }

    /// Fills `form` and `holes` from `at` on.
    #[inline(never)]
    fn scan_form(&mut self, mut at: usize) -> Option<Scanned> {
        let (text, mut hash) = (self.source.as_bytes(), 0_u64);
        self.lines.holes.clear();
        for words in 0..LONGEST_FORM {
            let mut word = u64::from_le_bytes(*text.get(at..at + 8)?.first_chunk()?);
            let stops = first_equal(word, b'%') | first_equal(word, b'\n');
            let up_to_stop = stops ^ stops.wrapping_sub(1);
            word &= up_to_stop;
            self.lines.form[words] = word;
            hash = hash.rotate_left(7) ^ word;
            if stops == 0 {
                at += 8;
                continue;
            }
            at += stops.trailing_zeros() as usize / 8 + 1;
            if text[at - 1] == b'\n' {
                return Some(Scanned { hash: HashIndex::mix(hash), words: words + 1, end: at - 1 });
            }
            match self.value_name(at) {
                Some((name, length)) => {
                    self.lines.holes.push((name, Span::new(at - 1, at + length)));
                    at += length;
                }
                // The name stays in the form. Its `%` becomes 0xFF, which no text has, to tell it from a hole.
                None => self.lines.form[words] |= up_to_stop & !(up_to_stop >> 8),
            }
        }
        self.lines.long_line_end = at;
        None
    }

    /// Takes the line if its form is known.
    #[inline]
    fn repeat(&mut self, Scanned { hash, words: count, end }: Scanned) -> Result<Option<Inst>> {
        let Lines { forms, index, words, form, .. } = &self.lines;
        let is_it = |at: usize| words[forms[at].words.clone()] == form[..count];
        let Some(found) = index.find(hash, is_it) else { return Ok(None) };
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
    fn remember(&mut self, inst: Inst, Scanned { hash, words, end }: Scanned) {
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
        lines.words.extend_from_slice(&lines.form[..words]);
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
