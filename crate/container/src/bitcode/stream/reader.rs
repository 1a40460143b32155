//! Reads a bitstream. Every length is checked against the bits that are left, and every error has
//! its byte offset.

use std::ops::Range;

use super::*;
use source::limits;
use source::{Code, Diagnostic, Error, Result};

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// Blocks with a higher id are skipped by everyone, and so are their abbreviations.
const KNOWN_BLOCKS: usize = 32;

/// What keeping a record costs besides its operands, in numbers.
const RECORD_OVERHEAD: usize = 6;

#[cold]
fn corrupt(offset: usize, message: String) -> Error {
    Diagnostic::error(Code::Bitcode, message)
        .at_byte(offset)
        .into()
}

pub enum Entry {
    /// The start of a block, which must now be entered or skipped.
    Block(u32),
    Record,
    End,
}

/// A record, whose operands are taken from the front.
#[derive(Default)]
pub struct Record {
    pub code: u32,
    /// The byte of the file where it starts.
    pub offset: usize,
    operands: Vec<u64>,
    taken: usize,
}

impl Record {
    pub fn error(&self, message: impl Into<String>) -> Error {
        corrupt(self.offset, message.into())
    }

    pub fn past_limit(&self, message: &str) -> Error {
        Diagnostic::error(Code::Limit, message)
            .at_byte(self.offset)
            .into()
    }

    pub fn rest(&self) -> &[u64] {
        &self.operands[self.taken..]
    }

    pub fn has_more(&self) -> bool {
        self.taken < self.operands.len()
    }

    pub fn optional(&mut self) -> Option<u64> {
        let operand = self.operands.get(self.taken).copied()?;
        self.taken += 1;
        Some(operand)
    }

    pub fn take(&mut self) -> Result<u64> {
        self.optional().ok_or_else(|| {
            self.error(format!(
                "a record with code {} has too few operands",
                self.code
            ))
        })
    }

    /// The entry of `table` that the next operand names.
    pub fn pick<T: Copy>(&mut self, table: &[T], what: &str) -> Result<T> {
        let number = self.take()?;
        let found = usize::try_from(number)
            .ok()
            .and_then(|index| table.get(index));
        found.copied().ok_or_else(|| self.unknown(what, number))
    }

    pub fn unknown(&self, what: &str, number: u64) -> Error {
        self.error(format!("there is no {what} with number {number}"))
    }

    /// The remaining operands, as bytes.
    pub fn text(&self) -> Vec<u8> {
        self.rest().iter().map(|&operand| operand as u8).collect()
    }
}

/// What holds inside one block.
#[derive(Clone, Copy)]
struct Scope {
    block: u32,
    width: u32,
    /// The bit at which it ends.
    end: usize,
    /// How many abbreviations it has from the block info block, and where its own start in `local`.
    shared: usize,
    first_local: usize,
}

pub struct StreamReader<'a> {
    bytes: &'a [u8],
    /// Where `bytes` start in the file.
    base: usize,
    bit: usize,
    scope: Scope,
    outer: Vec<Scope>,
    /// The block that `next` last announced.
    announced: Scope,
    /// The fields of every abbreviation, which `shared` and `local` cut up.
    fields: Vec<Field>,
    shared: [Vec<Range<usize>>; KNOWN_BLOCKS],
    local: Vec<Range<usize>>,
    /// In the block info block: the block that abbreviations are being defined for.
    described: usize,
    numbers_left: usize,
}

impl<'a> StreamReader<'a> {
    /// `bytes` start with the magic, at `base` in the file, and are within the limit on input.
    pub fn new(bytes: &'a [u8], base: usize) -> StreamReader<'a> {
        let scope = Scope {
            block: u32::MAX,
            width: OUTER_WIDTH,
            end: bytes.len() * 8,
            shared: 0,
            first_local: 0,
        };
        let (outer, fields, shared, local) = Default::default();
        let bit = MAGIC.len() * 8;
        StreamReader {
            bytes,
            base,
            bit,
            scope,
            outer,
            announced: scope,
            fields,
            shared,
            local,
            described: usize::MAX,
            numbers_left: limits::BITCODE_NUMBERS,
        }
    }

    pub fn error(&self, message: &str) -> Error {
        corrupt(self.base + self.bit / 8, message.into())
    }

    pub fn bits_left(&self) -> usize {
        self.scope.end.saturating_sub(self.bit)
    }

    fn need(&self, count: u64, bits_each: u64) -> Result<usize> {
        match count.checked_mul(bits_each) {
            Some(bits) if bits <= self.bits_left() as u64 => Ok(count as usize),
            _ => Err(self
                .error("the bitcode is truncated or corrupt: it runs past the end of its block")),
        }
    }

    /// `width` is at most 32.
    #[inline]
    fn fixed(&mut self, width: u32) -> Result<u64> {
        self.need(1, width.into())?;
        let rest = &self.bytes[self.bit / 8..];
        let window = match rest.first_chunk() {
            Some(&chunk) => u64::from_le_bytes(chunk),
            None => rest
                .iter()
                .rev()
                .fold(0, |window, &byte| window << 8 | u64::from(byte)),
        };
        let value = window >> (self.bit % 8) & ((1 << width) - 1);
        self.bit += width as usize;
        Ok(value)
    }

    fn variable(&mut self, width: u32) -> Result<u64> {
        let (more, mut value) = (1 << (width - 1), 0);
        for shift in (0..64).step_by(width as usize - 1) {
            let chunk = self.fixed(width)?;
            value |= (chunk & (more - 1)) << shift;
            if chunk < more {
                return Ok(value);
            }
        }
        Err(self.error("a number has more than 64 bits"))
    }

    fn align(&mut self) {
        self.bit = self.bit.next_multiple_of(32).min(self.scope.end);
    }

    /// The next entry of the current block. Abbreviations and block info are dealt with on the way.
    pub fn next(&mut self, record: &mut Record) -> Result<Entry> {
        loop {
            record.offset = self.base + self.bit / 8;
            let in_block_info = self.scope.block == BLOCK_INFO;
            match self.fixed(self.scope.width)? {
                END_BLOCK => self.exit()?,
                ENTER_BLOCK => {
                    self.announce()?;
                    match self.announced.block {
                        _ if in_block_info => self.skip(),
                        BLOCK_INFO => self.enter()?,
                        block => return Ok(Entry::Block(block)),
                    }
                    continue;
                }
                DEFINE_ABBREVIATION => {
                    self.define_abbreviation()?;
                    continue;
                }
                id => {
                    self.read_record(id, record)?;
                    if !in_block_info {
                        return Ok(Entry::Record);
                    } else if record.code == SET_BLOCK {
                        self.described = record.take()?.min(KNOWN_BLOCKS as u64) as usize;
                    }
                    continue;
                }
            }
            if !in_block_info {
                return Ok(Entry::End);
            }
        }
    }

    /// Reads the next record, skipping inner blocks. False at the end of the block.
    pub fn next_record(&mut self, record: &mut Record) -> Result<bool> {
        loop {
            match self.next(record)? {
                Entry::Block(_) => self.skip(),
                entry => return Ok(matches!(entry, Entry::Record)),
            }
        }
    }

    fn announce(&mut self) -> Result<()> {
        let (block, width) = (
            self.variable(8)?.min(u32::MAX.into()) as u32,
            self.variable(4)?,
        );
        self.align();
        let words = self.fixed(32)?;
        let end = self.bit + self.need(words, 32)? * 32;
        let shared = self.shared.get(block as usize).map_or(0, Vec::len);
        self.announced = Scope {
            block,
            width: width.min(64) as u32,
            end,
            shared,
            first_local: self.local.len(),
        };
        Ok(())
    }

    pub fn enter(&mut self) -> Result<()> {
        if !(2..=32).contains(&self.announced.width) {
            return Err(self.error("a block has entry ids of an impossible width"));
        }
        self.outer
            .push(std::mem::replace(&mut self.scope, self.announced));
        Ok(())
    }

    pub fn skip(&mut self) {
        self.bit = self.announced.end;
    }

    fn exit(&mut self) -> Result<()> {
        self.align();
        match self.outer.pop() {
            Some(outer) if self.bit == self.scope.end => {
                self.local.truncate(self.scope.first_local);
                self.scope = outer;
                Ok(())
            }
            _ => Err(self.error("a block does not end where its header says")),
        }
    }

    fn define_abbreviation(&mut self) -> Result<()> {
        let (start, count) = (self.fields.len(), self.variable(5)?);
        self.count_numbers(RECORD_OVERHEAD + 2 * count.min(limits::ABBREVIATION_FIELDS) as usize)?;
        for _ in 0..count.min(limits::ABBREVIATION_FIELDS) {
            let field = self.define_field()?;
            self.fields.push(field);
        }
        let is_number = |field: &Field| !matches!(field, Field::Array | Field::Blob);
        let single = match &self.fields[start..] {
            [
                single @ ..,
                Field::Array,
                Field::Fixed(_) | Field::Variable(_) | Field::Char6,
            ] => single,
            [single @ .., Field::Blob] | single => single,
        };
        if count == 0 || count > limits::ABBREVIATION_FIELDS || !single.iter().all(is_number) {
            return Err(self.error("an abbreviation is malformed"));
        }
        let list = match self.scope.block {
            BLOCK_INFO => self.shared.get_mut(self.described),
            _ => Some(&mut self.local),
        };
        list.into_iter()
            .for_each(|list| list.push(start..self.fields.len()));
        Ok(())
    }

    fn define_field(&mut self) -> Result<Field> {
        if self.fixed(1)? == 1 {
            return self.variable(8).map(Field::Literal);
        }
        let encoding = self.fixed(3)?;
        let width = if encoding <= 2 { self.variable(5)? } else { 0 };
        Ok(match (encoding, width) {
            (1 | 2, 0) => Field::Literal(0),
            (1, 1..=32) => Field::Fixed(width as u32),
            (2, 2..=32) => Field::Variable(width as u32),
            (3, _) => Field::Array,
            (4, _) => Field::Char6,
            (5, _) => Field::Blob,
            _ => return Err(self.error("an abbreviation has a field of unknown encoding or width")),
        })
    }

    fn read_record(&mut self, id: u64, record: &mut Record) -> Result<()> {
        let operands = &mut record.operands;
        operands.clear();
        let mut single = 0;
        if id == UNABBREVIATED {
            operands.push(self.variable(6)?);
            self.read_array(Field::Variable(6), operands)?;
        } else {
            let (index, scope) = ((id - FIRST_ABBREVIATION) as usize, self.scope);
            let abbreviation = match index.checked_sub(scope.shared) {
                Some(own) => self.local[scope.first_local..].get(own),
                None => self.shared[scope.block as usize].get(index),
            };
            for at in abbreviation
                .ok_or_else(|| self.error("a record has an undefined abbreviation"))?
                .clone()
            {
                match self.fields[at] {
                    Field::Array => {
                        self.read_array(self.fields[at + 1], operands)?;
                        break;
                    }
                    Field::Blob => self.read_blob(operands)?,
                    field => operands.push(self.read_number(field)?),
                }
                single += 1;
            }
        }
        self.count_numbers(RECORD_OVERHEAD + single)?;
        record.taken = 0;
        record.code = record.take()?.min(u32::MAX.into()) as u32;
        Ok(())
    }

    /// An abbreviation can make many numbers of two bits, so the size of the input does not bound
    /// them.
    fn count_numbers(&mut self, count: usize) -> Result<()> {
        let left = self.numbers_left.checked_sub(count);
        let error =
            || Diagnostic::error(Code::Limit, "the bitcode holds more numbers than the limit");
        self.numbers_left = left.ok_or_else(|| error().at_byte(self.base + self.bit / 8))?;
        Ok(())
    }

    fn read_number(&mut self, field: Field) -> Result<u64> {
        match field {
            Field::Literal(value) => Ok(value),
            Field::Fixed(width) => self.fixed(width),
            Field::Variable(width) => self.variable(width),
            _ => Ok(CHAR6[self.fixed(6)? as usize].into()),
        }
    }

    fn read_array(&mut self, element: Field, operands: &mut Vec<u64>) -> Result<()> {
        let count = self.variable(6)?;
        self.count_numbers(self.need(count, 1)?)?;
        for _ in 0..count {
            operands.push(self.read_number(element)?);
        }
        Ok(())
    }

    fn read_blob(&mut self, operands: &mut Vec<u64>) -> Result<()> {
        let count = self.variable(6)?;
        self.align();
        let size = self.need(count, 8)?;
        self.count_numbers(size)?;
        operands.extend(
            self.bytes[self.bit / 8..][..size]
                .iter()
                .map(|&byte| u64::from(byte)),
        );
        self.bit += size * 8;
        self.align();
        Ok(())
    }
}
