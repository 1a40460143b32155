//! Writes a bitstream. Each record takes the first abbreviation of its block that fits, so callers
//! need not name one.

use super::*;

/// For each block, its abbreviations: at most twelve, made of literals, numbers and arrays, each
/// led by a literal.
pub type Abbreviations = &'static [(u32, &'static [&'static [Field]])];

/// The width of entry ids in every block.
const WIDTH: u32 = 4;

pub struct StreamWriter {
    bytes: Vec<u8>,
    /// Fewer than 64 bits that are not yet in `bytes`.
    pending: u64,
    pending_bits: u32,
    all_abbreviations: Abbreviations,
    abbreviations: &'static [&'static [Field]],
    /// A bit for each code that one of those is for, modulo 64.
    abbreviated_codes: u64,
    /// For each open block, where its length goes and the abbreviations of the block around it.
    open: Vec<(usize, &'static [&'static [Field]])>,
}

impl StreamWriter {
    pub fn new(all_abbreviations: Abbreviations) -> StreamWriter {
        let (bytes, open) = (MAGIC.to_vec(), Vec::new());
        StreamWriter {
            bytes,
            pending: 0,
            pending_bits: 0,
            all_abbreviations,
            abbreviations: &[],
            abbreviated_codes: 0,
            open,
        }
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    /// `width` is 1 to 63, and `value` fits in it.
    #[inline]
    fn fixed(&mut self, value: u64, width: u32) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= 64 {
            self.flush(value, width);
        }
    }

    /// Writes the full word, and keeps what did not fit of the last value.
    fn flush(&mut self, value: u64, width: u32) {
        self.bytes.extend_from_slice(&self.pending.to_le_bytes());
        self.pending_bits -= 64;
        self.pending = value >> (width - self.pending_bits);
    }

    fn variable(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    /// The same in chunks of six bits, as most numbers are.
    #[inline]
    fn number(&mut self, value: u64) {
        match short_number(value) {
            Some((bits, width)) => self.fixed(bits, width),
            None => self.variable(value, 6),
        }
    }

    /// A count and then as many numbers, which is how most records are written.
    fn numbers(&mut self, values: &[u64]) {
        self.number(values.len() as u64);
        values.iter().for_each(|&value| self.number(value));
    }

    /// A record whose abbreviation, at `place`, is two numbers and then fields that make `width`
    /// bits of `rest`.
    #[inline]
    pub fn pair_record(
        &mut self,
        place: u64,
        [first, second]: [u64; 2],
        rest: u64,
        width: u32,
    ) -> Option<()> {
        let ((first, first_width), (second, second_width)) =
            (short_number(first)?, short_number(second)?);
        let operands = first | (second | rest << second_width) << first_width;
        self.fixed(
            (FIRST_ABBREVIATION + place) | operands << WIDTH,
            WIDTH + first_width + second_width + width,
        );
        Some(())
    }

    fn align(&mut self) {
        self.bytes
            .extend(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(32) as usize * 4]);
        (self.pending, self.pending_bits) = (0, 0);
    }

    pub fn enter(&mut self, block: u32) {
        self.fixed(
            ENTER_BLOCK,
            if self.open.is_empty() {
                OUTER_WIDTH
            } else {
                WIDTH
            },
        );
        self.variable(block.into(), 8);
        self.variable(WIDTH.into(), 4);
        self.align();
        self.open.push((self.bytes.len(), self.abbreviations));
        self.bytes.extend([0; 4]);
        self.adopt(
            self.all_abbreviations
                .iter()
                .find(|row| row.0 == block)
                .map_or(&[], |row| row.1),
        );
    }

    fn adopt(&mut self, abbreviations: &'static [&'static [Field]]) {
        let bit = |fields: &&[Field]| {
            if let [Field::Literal(code), ..] = fields {
                1 << (code % 64)
            } else {
                0
            }
        };
        self.abbreviations = abbreviations;
        self.abbreviated_codes = abbreviations.iter().map(bit).fold(0, |all, bit| all | bit);
    }

    pub fn exit(&mut self) {
        let Some((length_at, outer)) = self.open.pop() else {
            return;
        };
        self.fixed(END_BLOCK, WIDTH);
        self.align();
        let words = (self.bytes.len() - length_at) as u32 / 4 - 1;
        self.bytes[length_at..length_at + 4].copy_from_slice(&words.to_le_bytes());
        self.adopt(outer);
    }

    /// Takes out all that was written since `mark`, for [`Self::paste`]. Both ends must be the
    /// edges of blocks.
    pub fn cut(&mut self, mark: usize) -> Vec<u8> {
        self.bytes.split_off(mark)
    }

    pub fn mark(&self) -> usize {
        self.bytes.len()
    }

    pub fn paste(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
    }

    /// Writes the block info block, which must come before any block that has abbreviations.
    pub fn define_abbreviations(&mut self) {
        self.enter(BLOCK_INFO);
        for &(block, abbreviations) in self.all_abbreviations {
            self.record(SET_BLOCK, &[block.into()]);
            for fields in abbreviations {
                self.fixed(DEFINE_ABBREVIATION, WIDTH);
                self.variable(fields.len() as u64, 5);
                fields.iter().for_each(|&field| self.define_field(field));
            }
        }
        self.exit();
    }

    fn define_field(&mut self, field: Field) {
        let (encoding, width) = match field {
            Field::Literal(value) => {
                self.fixed(1, 1);
                return self.variable(value, 8);
            }
            Field::Fixed(width) => (1, Some(width)),
            Field::Variable(width) => (2, Some(width)),
            Field::Array => (3, None),
            Field::Char6 => (4, None),
            Field::Blob => (5, None),
        };
        self.fixed(encoding << 1, 4);
        if let Some(width) = width {
            self.variable(width.into(), 5);
        }
    }

    pub fn record(&mut self, code: u32, operands: &[u64]) {
        if self.abbreviated_codes >> (code % 64) & 1 == 1 {
            for (place, fields) in self.abbreviations.iter().enumerate() {
                if let [Field::Literal(own), fields @ ..] = fields
                    && *own == u64::from(code)
                    && fits(fields, operands)
                {
                    return self.abbreviated(place, fields, operands);
                }
            }
        }
        self.fixed(UNABBREVIATED, WIDTH);
        self.number(code.into());
        self.numbers(operands);
    }

    /// A record whose abbreviation, at `place`, is literals and then an array of these numbers.
    pub fn array_record(&mut self, place: u64, numbers: &[u64]) {
        self.fixed(FIRST_ABBREVIATION + place, WIDTH);
        self.numbers(numbers);
    }

    /// A record that fits the block's abbreviation at `place`, whose `fields` follow the code.
    #[inline]
    fn abbreviated(&mut self, place: usize, fields: &[Field], operands: &[u64]) {
        self.fixed(FIRST_ABBREVIATION + place as u64, WIDTH);
        for (index, &field) in fields.iter().enumerate() {
            match field {
                Field::Array => return self.array(fields[index + 1], &operands[index..]),
                _ => self.field(field, operands[index]),
            }
        }
    }

    fn array(&mut self, element: Field, values: &[u64]) {
        if element == Field::Variable(6) {
            return self.numbers(values);
        }
        self.variable(values.len() as u64, 6);
        values.iter().for_each(|&value| self.field(element, value));
    }

    /// A record of the numbers in `head` followed by the bytes of `text`.
    pub fn text_record(&mut self, code: u32, head: &[u64], text: &[u8]) {
        let operands: Vec<u64> = head
            .iter()
            .copied()
            .chain(text.iter().map(|&byte| byte.into()))
            .collect();
        self.record(code, &operands);
    }

    #[inline]
    fn field(&mut self, field: Field, value: u64) {
        match field {
            Field::Fixed(width) => self.fixed(value, width),
            Field::Variable(width) => self.variable(value, width),
            _ => {}
        }
    }
}

/// A number in chunks of six bits, and its width, if four chunks hold it.
#[inline]
fn short_number(value: u64) -> Option<(u64, u32)> {
    if value < 1 << 5 {
        return Some((value, 6));
    }
    let width = (value.ilog2() / 5 + 1) * 6;
    let chunks =
        value & 31 | (value & 31 << 5) << 1 | (value & 31 << 10) << 2 | (value & 31 << 15) << 3;
    (width <= 24).then(|| (chunks | 0x2_0820 >> (24 - width), width))
}

fn fits(fields: &[Field], operands: &[u64]) -> bool {
    let holds = |field: Field, value: u64| match field {
        Field::Literal(literal) => value == literal,
        Field::Fixed(width) => value >> width == 0,
        _ => matches!(field, Field::Variable(_)),
    };
    let (single, rest_fits) = match fields {
        [single @ .., Field::Array, Field::Variable(_)] => (single, single.len() <= operands.len()),
        [single @ .., Field::Array, element] => (
            single,
            operands
                .get(single.len()..)
                .is_some_and(|rest| rest.iter().all(|&value| holds(*element, value))),
        ),
        _ => (fields, fields.len() == operands.len()),
    };
    rest_fits
        && single
            .iter()
            .zip(operands)
            .all(|(&field, &value)| holds(field, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAIR: &[Field] = &[
        Field::Literal(2),
        Field::Variable(6),
        Field::Variable(6),
        Field::Fixed(9),
    ];

    fn block(write: impl Fn(&mut StreamWriter)) -> Vec<u8> {
        let mut stream = StreamWriter::new(&[(8, &[PAIR])]);
        stream.enter(8);
        // Enough to start at many places in a word.
        (0..40).for_each(|_| write(&mut stream));
        stream.exit();
        stream.finish()
    }

    #[test]
    fn short_numbers_have_the_bits_of_the_general_route() {
        assert_eq!(short_number(33), Some((0b000001_100001, 12)));
        assert_eq!(short_number(1 << 20), None);
        let edges = || (0..20).flat_map(|bit| [1 << bit, (2 << bit) - 1]);
        for pair in edges()
            .zip(edges().rev())
            .chain(edges().zip(edges()))
            .map(<[u64; 2]>::from)
        {
            let general = block(|stream| stream.record(2, &[pair[0], pair[1], 0x1AB]));
            assert_eq!(
                block(|stream| stream.pair_record(0, pair, 0x1AB, 9).unwrap()),
                general,
                "{pair:?}"
            );
        }
    }
}
