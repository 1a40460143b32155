//! Writes a bitstream. Each record takes the first abbreviation of its block that fits, so callers
//! need not name one.

use super::bits::BitWriter;
use super::format::{BLOCK_INFO, Field, MAGIC, SET_BLOCK, encoding, entry, width};

/// The width of entry ids in every block.
const ENTRY_ID_WIDTH: u32 = 4;

const WORD_BYTES: usize = size_of::<u32>();

/// The abbreviations of one kind of block.
pub struct BlockAbbreviations {
    pub block: u32,
    /// At most twelve, made of literals, numbers and arrays. Each starts with its record's code.
    pub abbreviations: &'static [&'static [Field]],
}

struct OpenBlock {
    /// The byte where its length goes.
    length_offset: usize,
    abbreviations: &'static [&'static [Field]],
}

pub struct StreamWriter {
    bits: BitWriter,
    block_info: &'static [BlockAbbreviations],
    open_blocks: Vec<OpenBlock>,
}

impl StreamWriter {
    pub fn new(block_info: &'static [BlockAbbreviations]) -> StreamWriter {
        let mut bits = BitWriter::default();
        bits.bytes.extend(MAGIC);
        StreamWriter {
            bits,
            block_info,
            open_blocks: Vec::new(),
        }
    }

    pub fn finish(self) -> Vec<u8> {
        self.bits.bytes
    }

    fn start_entry(&mut self, id: u64) {
        let width = if self.open_blocks.is_empty() {
            width::OUTER_ENTRY_ID
        } else {
            ENTRY_ID_WIDTH
        };
        self.bits.fixed(id, width);
    }

    pub fn enter(&mut self, block: u32) {
        self.start_entry(entry::ENTER_BLOCK);
        self.bits.variable(block.into(), width::BLOCK_ID);
        self.bits
            .variable(ENTRY_ID_WIDTH.into(), width::ENTRY_ID_WIDTH);
        self.bits.align_to_word();
        let info = self.block_info.iter().find(|info| info.block == block);
        self.open_blocks.push(OpenBlock {
            length_offset: self.bits.bytes.len(),
            abbreviations: info.map_or(&[], |info| info.abbreviations),
        });
        self.bits.fixed(0, width::WORD);
    }

    pub fn exit(&mut self) {
        self.start_entry(entry::END_BLOCK);
        self.bits.align_to_word();
        let block = self.open_blocks.pop().expect("a block is open");
        let (length, contents) = self.bits.bytes[block.length_offset..].split_at_mut(WORD_BYTES);
        let words = (contents.len() / WORD_BYTES) as u32;
        length.copy_from_slice(&words.to_le_bytes());
    }

    /// The current place, for [`Self::cut`]. It must be the edge of a block.
    pub fn mark(&self) -> usize {
        self.bits.bytes.len()
    }

    /// Takes out all that was written since `mark`, for [`Self::paste`]. The current place must be
    /// the edge of a block.
    pub fn cut(&mut self, mark: usize) -> Vec<u8> {
        self.bits.bytes.split_off(mark)
    }

    pub fn paste(&mut self, bytes: &[u8]) {
        self.bits.bytes.extend(bytes);
    }

    /// Writes the block info block, which must come before any block that has abbreviations.
    pub fn define_abbreviations(&mut self) {
        self.enter(BLOCK_INFO);
        for info in self.block_info {
            self.record(SET_BLOCK, &[info.block.into()]);
            for &fields in info.abbreviations {
                self.start_entry(entry::DEFINE_ABBREVIATION);
                self.bits.variable(fields.len() as u64, width::FIELD_COUNT);
                for &field in fields {
                    self.define_field(field);
                }
            }
        }
        self.exit();
    }

    fn define_field(&mut self, field: Field) {
        let is_literal = matches!(field, Field::Literal(_));
        self.bits.fixed(is_literal.into(), 1);
        let kind = match field {
            Field::Literal(value) => return self.bits.variable(value, width::LITERAL),
            Field::Fixed(_) => encoding::FIXED,
            Field::Variable(_) => encoding::VARIABLE,
            Field::Array => encoding::ARRAY,
            Field::Char6 => encoding::CHAR6,
            Field::Blob => encoding::BLOB,
        };
        self.bits.fixed(kind, width::ENCODING);
        if let Field::Fixed(width) | Field::Variable(width) = field {
            self.bits.variable(width.into(), width::FIELD_WIDTH);
        }
    }

    pub fn record(&mut self, code: u32, operands: &[u64]) {
        let block = self.open_blocks.last().expect("a block is open");
        for (id, abbreviation) in (entry::FIRST_ABBREVIATION..).zip(block.abbreviations) {
            let fields = &abbreviation[1..];
            if abbreviation[0] == Field::Literal(code.into()) && fits(fields, operands) {
                self.start_entry(id);
                self.write_abbreviated(fields, operands);
                return;
            }
        }
        self.start_entry(entry::UNABBREVIATED);
        self.bits.variable(code.into(), width::NUMBER);
        self.write_array(Field::Variable(width::NUMBER), operands);
    }

    /// A record of the numbers in `head` followed by the bytes of `text`.
    pub fn text_record(&mut self, code: u32, head: &[u64], text: &[u8]) {
        let bytes = text.iter().map(|&byte| u64::from(byte));
        let operands: Vec<_> = head.iter().copied().chain(bytes).collect();
        self.record(code, &operands);
    }

    fn write_abbreviated(&mut self, fields: &[Field], operands: &[u64]) {
        for (index, &field) in fields.iter().enumerate() {
            if field == Field::Array {
                self.write_array(fields[index + 1], &operands[index..]);
                return;
            }
            self.write_number(field, operands[index]);
        }
    }

    fn write_array(&mut self, element: Field, values: &[u64]) {
        self.bits.variable(values.len() as u64, width::NUMBER);
        for &value in values {
            self.write_number(element, value);
        }
    }

    fn write_number(&mut self, field: Field, value: u64) {
        match field {
            Field::Fixed(width) => self.bits.fixed(value, width),
            Field::Variable(width) => self.bits.variable(value, width),
            // A literal takes no bits.
            _ => {}
        }
    }
}

/// Whether an abbreviation, less its code, can encode these operands.
fn fits(fields: &[Field], operands: &[u64]) -> bool {
    for (index, &field) in fields.iter().enumerate() {
        if field == Field::Array {
            let element = fields[index + 1];
            return operands[index..].iter().all(|&value| holds(element, value));
        }
        if !operands
            .get(index)
            .is_some_and(|&value| holds(field, value))
        {
            return false;
        }
    }
    fields.len() == operands.len()
}

fn holds(field: Field, value: u64) -> bool {
    match field {
        Field::Literal(literal) => value == literal,
        Field::Fixed(width) => value >> width == 0,
        Field::Variable(_) => true,
        Field::Array | Field::Char6 | Field::Blob => false,
    }
}
