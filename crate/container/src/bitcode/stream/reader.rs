//! Reads a bitstream. Every length is checked against the bits that are left, and every error has
//! its byte offset.

use std::ops::Range;

use source::{Code, Diagnostic, Result, limits};

use super::bits::BitReader;
use super::format::{BLOCK_INFO, Field, MAGIC, SET_BLOCK, encoding, entry, width};
use super::record::Record;

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// Blocks with a higher id are skipped by everyone, and so are their abbreviations.
const KNOWN_BLOCKS: usize = 32;

/// What keeping a record costs besides its operands, in numbers.
const RECORD_OVERHEAD: usize = 6;

/// What keeping one field of an abbreviation costs, in numbers.
const FIELD_COST: usize = 2;

pub enum Entry {
    /// The start of a block, which must now be entered or skipped.
    Block(u32),
    Record,
    End,
}

/// A range of [`StreamReader::fields`].
type Abbreviation = Range<usize>;

/// What holds inside one block.
#[derive(Clone, Copy)]
struct Scope {
    block: u32,
    entry_id_width: u32,
    /// The bit at which it ends.
    end: usize,
    /// How many abbreviations it has from the block info block.
    shared_count: usize,
    /// Where its own abbreviations start in [`StreamReader::local`].
    first_local: usize,
}

pub struct StreamReader<'a> {
    bits: BitReader<'a>,
    scope: Scope,
    enclosing: Vec<Scope>,
    /// The block whose header `next` last read.
    upcoming: Scope,
    /// The fields of every abbreviation.
    fields: Vec<Field>,
    /// By block id, the abbreviations from the block info block.
    shared: [Vec<Abbreviation>; KNOWN_BLOCKS],
    /// The abbreviations that the open blocks define themselves.
    local: Vec<Abbreviation>,
    /// In the block info block: the block that abbreviations are being defined for.
    described_block: usize,
    numbers_left: usize,
}

impl<'a> StreamReader<'a> {
    /// `bytes` start with the magic, at `base` in the file, and are within the limit on input.
    pub fn new(bytes: &'a [u8], base: usize) -> StreamReader<'a> {
        let mut bits = BitReader::new(bytes, base);
        bits.position = MAGIC.len() * 8;
        let scope = Scope {
            block: u32::MAX,
            entry_id_width: width::OUTER_ENTRY_ID,
            end: bits.end,
            shared_count: 0,
            first_local: 0,
        };
        StreamReader {
            bits,
            scope,
            enclosing: Vec::new(),
            upcoming: scope,
            fields: Vec::new(),
            shared: Default::default(),
            local: Vec::new(),
            described_block: KNOWN_BLOCKS,
            numbers_left: limits::BITCODE_NUMBERS,
        }
    }

    /// The bits that are left of the current block.
    pub fn bits_left(&self) -> usize {
        self.bits.bits_left()
    }

    /// The next entry of the current block. Abbreviations and block info are dealt with on the way.
    pub fn next(&mut self, record: &mut Record) -> Result<Entry> {
        loop {
            match self.next_in_any_block(record)? {
                Entry::Block(BLOCK_INFO) => self.read_block_info(record)?,
                entry => return Ok(entry),
            }
        }
    }

    /// Reads the next record, skipping inner blocks. False at the end of the block.
    pub fn next_record(&mut self, record: &mut Record) -> Result<bool> {
        loop {
            match self.next(record)? {
                Entry::Block(_) => self.skip(),
                Entry::Record => return Ok(true),
                Entry::End => return Ok(false),
            }
        }
    }

    /// Enters the block that `next` has just found.
    pub fn enter(&mut self) -> Result<()> {
        if !(2..=32).contains(&self.upcoming.entry_id_width) {
            return Err(self
                .bits
                .error("a block has entry ids of an impossible width"));
        }
        self.enclosing.push(self.scope);
        self.scope = self.upcoming;
        self.bits.end = self.scope.end;
        Ok(())
    }

    /// Skips the block that `next` has just found.
    pub fn skip(&mut self) {
        self.bits.position = self.upcoming.end;
    }

    fn next_in_any_block(&mut self, record: &mut Record) -> Result<Entry> {
        loop {
            record.offset = self.bits.offset();
            match self.bits.fixed(self.scope.entry_id_width)? {
                entry::DEFINE_ABBREVIATION => self.define_abbreviation()?,
                entry::END_BLOCK => {
                    self.exit()?;
                    return Ok(Entry::End);
                }
                entry::ENTER_BLOCK => {
                    self.upcoming = self.read_block_header()?;
                    return Ok(Entry::Block(self.upcoming.block));
                }
                id => {
                    self.read_record(id, record)?;
                    return Ok(Entry::Record);
                }
            }
        }
    }

    fn read_block_info(&mut self, record: &mut Record) -> Result<()> {
        self.enter()?;
        loop {
            match self.next_in_any_block(record)? {
                Entry::Record if record.code == SET_BLOCK => {
                    self.described_block = record.take()?.min(KNOWN_BLOCKS as u64) as usize;
                }
                Entry::Record => {}
                Entry::Block(_) => self.skip(),
                Entry::End => return Ok(()),
            }
        }
    }

    fn read_block_header(&mut self) -> Result<Scope> {
        let block = saturate(self.bits.variable(width::BLOCK_ID)?);
        let entry_id_width = saturate(self.bits.variable(width::ENTRY_ID_WIDTH)?);
        self.bits.align_to_word();
        let words = self.bits.fixed(width::WORD)?;
        let words = self.bits.check_left(words, width::WORD)?;
        Ok(Scope {
            block,
            entry_id_width,
            end: self.bits.position + words * width::WORD as usize,
            shared_count: self.shared.get(block as usize).map_or(0, Vec::len),
            first_local: self.local.len(),
        })
    }

    fn exit(&mut self) -> Result<()> {
        self.bits.align_to_word();
        match self.enclosing.pop() {
            Some(enclosing) if self.bits.position == self.scope.end => {
                self.local.truncate(self.scope.first_local);
                self.scope = enclosing;
                self.bits.end = enclosing.end;
                Ok(())
            }
            _ => Err(self
                .bits
                .error("a block does not end where its header says")),
        }
    }

    fn define_abbreviation(&mut self) -> Result<()> {
        const MALFORMED: &str = "an abbreviation is malformed";
        let count = self.bits.variable(width::FIELD_COUNT)?;
        if !(1..=limits::ABBREVIATION_FIELDS).contains(&count) {
            return Err(self.bits.error(MALFORMED));
        }
        self.count_numbers(RECORD_OVERHEAD + FIELD_COST * count as usize)?;
        let start = self.fields.len();
        for _ in 0..count {
            let field = self.read_field_definition()?;
            self.fields.push(field);
        }
        if !is_well_formed(&self.fields[start..]) {
            return Err(self.bits.error(MALFORMED));
        }
        let abbreviation = start..self.fields.len();
        if self.scope.block != BLOCK_INFO {
            self.local.push(abbreviation);
        } else if let Some(shared) = self.shared.get_mut(self.described_block) {
            shared.push(abbreviation);
        }
        Ok(())
    }

    fn read_field_definition(&mut self) -> Result<Field> {
        let is_literal = self.bits.fixed(1)? == 1;
        if is_literal {
            return self.bits.variable(width::LITERAL).map(Field::Literal);
        }
        let kind = self.bits.fixed(width::ENCODING)?;
        let width = match kind {
            encoding::FIXED | encoding::VARIABLE => self.bits.variable(width::FIELD_WIDTH)?,
            _ => 0,
        };
        match (kind, width) {
            (encoding::FIXED | encoding::VARIABLE, 0) => Ok(Field::Literal(0)),
            (encoding::FIXED, 1..=32) => Ok(Field::Fixed(width as u32)),
            (encoding::VARIABLE, 2..=32) => Ok(Field::Variable(width as u32)),
            (encoding::ARRAY, _) => Ok(Field::Array),
            (encoding::CHAR6, _) => Ok(Field::Char6),
            (encoding::BLOB, _) => Ok(Field::Blob),
            _ => Err(self
                .bits
                .error("an abbreviation has a field of unknown encoding or width")),
        }
    }

    /// The abbreviation that an entry id names in the current block.
    fn abbreviation(&self, id: u64) -> Result<Abbreviation> {
        let index = (id - entry::FIRST_ABBREVIATION) as usize;
        let found = match index.checked_sub(self.scope.shared_count) {
            Some(own) => self.local[self.scope.first_local..].get(own),
            None => self.shared[self.scope.block as usize].get(index),
        };
        found
            .cloned()
            .ok_or_else(|| self.bits.error("a record has an undefined abbreviation"))
    }

    fn read_record(&mut self, id: u64, record: &mut Record) -> Result<()> {
        record.operands.clear();
        record.taken = 0;
        if id == entry::UNABBREVIATED {
            record.operands.push(self.bits.variable(width::NUMBER)?);
            self.read_array(Field::Variable(width::NUMBER), &mut record.operands)?;
        } else {
            self.read_abbreviated(self.abbreviation(id)?, &mut record.operands)?;
        }
        self.count_numbers(RECORD_OVERHEAD)?;
        record.code = saturate(record.take()?);
        Ok(())
    }

    fn read_abbreviated(
        &mut self,
        abbreviation: Abbreviation,
        numbers: &mut Vec<u64>,
    ) -> Result<()> {
        for index in abbreviation {
            match self.fields[index] {
                Field::Array => return self.read_array(self.fields[index + 1], numbers),
                Field::Blob => self.read_blob(numbers)?,
                field => numbers.push(self.read_number(field)?),
            }
            self.count_numbers(1)?;
        }
        Ok(())
    }

    /// An abbreviation can make many numbers of two bits, so the size of the input does not bound
    /// them.
    fn count_numbers(&mut self, count: usize) -> Result<()> {
        if count > self.numbers_left {
            let message = "the bitcode holds more numbers than the limit";
            return Err(Diagnostic::error(Code::Limit, message)
                .at_byte(self.bits.offset())
                .into());
        }
        self.numbers_left -= count;
        Ok(())
    }

    /// `field` is no array and no blob.
    fn read_number(&mut self, field: Field) -> Result<u64> {
        match field {
            Field::Literal(value) => Ok(value),
            Field::Fixed(width) => self.bits.fixed(width),
            Field::Variable(width) => self.bits.variable(width),
            _ => Ok(CHAR6[self.bits.fixed(width::CHAR6)? as usize].into()),
        }
    }

    fn read_array(&mut self, element: Field, numbers: &mut Vec<u64>) -> Result<()> {
        let count = self.bits.variable(width::NUMBER)?;
        self.count_numbers(self.bits.check_left(count, 1)?)?;
        for _ in 0..count {
            numbers.push(self.read_number(element)?);
        }
        Ok(())
    }

    fn read_blob(&mut self, numbers: &mut Vec<u64>) -> Result<()> {
        let count = self.bits.variable(width::NUMBER)?;
        self.bits.align_to_word();
        self.count_numbers(self.bits.check_left(count, u8::BITS)?)?;
        for _ in 0..count {
            numbers.push(self.bits.fixed(u8::BITS)?);
        }
        self.bits.align_to_word();
        Ok(())
    }
}

fn saturate(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

/// An array or a blob may only end an abbreviation, and an array's elements must take up bits.
fn is_well_formed(fields: &[Field]) -> bool {
    let scalars = match fields {
        [
            scalars @ ..,
            Field::Array,
            Field::Fixed(_) | Field::Variable(_) | Field::Char6,
        ] => scalars,
        [scalars @ .., Field::Blob] => scalars,
        scalars => scalars,
    };
    !scalars.contains(&Field::Array) && !scalars.contains(&Field::Blob)
}
