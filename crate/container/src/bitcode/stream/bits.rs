//! Numbers of any width, packed from the lowest bit of each byte.

use source::{Code, Diagnostic, Error, Result};

use super::format::width;

pub struct BitReader<'a> {
    bytes: &'a [u8],
    /// Where `bytes` start in the file.
    base: usize,
    /// The next bit to read.
    pub position: usize,
    /// The bit at which the current block ends. Nothing past it is read.
    pub end: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8], base: usize) -> BitReader<'a> {
        BitReader {
            bytes,
            base,
            position: 0,
            end: bytes.len() * 8,
        }
    }

    /// The byte of the file that holds the next bit.
    pub fn offset(&self) -> usize {
        self.base + self.position / 8
    }

    pub fn error(&self, message: &str) -> Error {
        Diagnostic::error(Code::Bitcode, message)
            .at_byte(self.offset())
            .into()
    }

    pub fn bits_left(&self) -> usize {
        self.end.saturating_sub(self.position)
    }

    /// Gives `count` back if the block has bits left for so many items of this width.
    pub fn check_left(&self, count: u64, width: u32) -> Result<usize> {
        if count.saturating_mul(width.into()) > self.bits_left() as u64 {
            let message = "the bitcode is truncated or corrupt: it runs past the end of its block";
            return Err(self.error(message));
        }
        Ok(count as usize)
    }

    /// `width` is at most 32.
    pub fn fixed(&mut self, width: u32) -> Result<u64> {
        self.check_left(1, width)?;
        let end = self.position + width as usize;
        let mut window = 0;
        for &byte in self.bytes[self.position / 8..end.div_ceil(8)].iter().rev() {
            window = (window << 8) | u64::from(byte);
        }
        let value = (window >> (self.position % 8)) & ((1 << width) - 1);
        self.position = end;
        Ok(value)
    }

    pub fn variable(&mut self, width: u32) -> Result<u64> {
        let continuation = 1 << (width - 1);
        let mut value = 0;
        for shift in (0..u64::BITS).step_by(width as usize - 1) {
            let chunk = self.fixed(width)?;
            value |= (chunk & (continuation - 1)) << shift;
            if chunk < continuation {
                return Ok(value);
            }
        }
        Err(self.error("a number has more than 64 bits"))
    }

    pub fn align_to_word(&mut self) {
        self.position = self
            .position
            .next_multiple_of(width::WORD as usize)
            .min(self.end);
    }
}

#[derive(Default)]
pub struct BitWriter {
    /// The words that are complete.
    pub bytes: Vec<u8>,
    /// The bits that do not yet fill a word.
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    /// `width` is at most 32, and `value` fits in it.
    pub fn fixed(&mut self, value: u64, width: u32) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= width::WORD {
            self.bytes
                .extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= width::WORD;
            self.pending_bits -= width::WORD;
        }
    }

    #[inline]
    pub fn variable(&mut self, mut value: u64, width: u32) {
        let continuation = 1 << (width - 1);
        while value >= continuation {
            self.fixed((value & (continuation - 1)) | continuation, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    pub fn align_to_word(&mut self) {
        if self.pending_bits > 0 {
            self.fixed(0, width::WORD - self.pending_bits);
        }
    }
}
