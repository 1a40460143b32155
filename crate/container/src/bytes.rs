//! Little-endian fields: appended to a vector, and read from a region that knows its place in the
//! file.

use std::cell::Cell;

use source::limits;
use source::{Code, Diagnostic, Error, Result};

pub fn put_words(out: &mut Vec<u8>, words: &[u32]) {
    out.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

/// Appends `text` and its terminator, and returns where it starts.
pub fn put_string(out: &mut Vec<u8>, text: &[u8]) -> u32 {
    let start = out.len() as u32;
    out.extend(text);
    out.push(0);
    start
}

pub fn pad_to_word(out: &mut Vec<u8>) {
    out.resize(out.len().next_multiple_of(4), 0);
}

/// Some bytes of a file. Reading takes from the front, and an error names the offset in the whole
/// file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Region<'a> {
    pub data: &'a [u8],
    pub offset: usize,
}

impl<'a> Region<'a> {
    pub fn file(data: &'a [u8]) -> Region<'a> {
        Region { data, offset: 0 }
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Diagnostic::error(Code::Container, message)
            .at_byte(self.offset)
            .into()
    }

    pub fn take(&mut self, size: u64) -> Result<Region<'a>> {
        let halves = usize::try_from(size)
            .ok()
            .and_then(|size| self.data.split_at_checked(size));
        let Some((data, rest)) = halves else {
            let left = self.data.len();
            return Err(self.error(format!(
                "truncated or corrupt: {size} bytes are needed here, and {left} are left"
            )));
        };
        let taken = Region {
            data,
            offset: self.offset,
        };
        *self = Region {
            data: rest,
            offset: self.offset + data.len(),
        };
        Ok(taken)
    }

    /// What follows the first `size` bytes.
    pub fn after(mut self, size: u64) -> Result<Region<'a>> {
        self.take(size).map(|_| self)
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N as u64)
            .map(|taken| std::array::from_fn(|index| taken.data[index]))
    }

    pub fn word(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub fn words<const N: usize>(&mut self) -> Result<[u32; N]> {
        let words = self.take(N as u64 * 4)?.data.as_chunks().0;
        Ok(std::array::from_fn(|index| {
            u32::from_le_bytes(words[index])
        }))
    }

    pub fn word_list(&mut self, count: u32) -> Result<Vec<u32>> {
        Ok(self
            .take(u64::from(count) * 4)?
            .data
            .as_chunks()
            .0
            .iter()
            .map(|&word| u32::from_le_bytes(word))
            .collect())
    }

    /// `count` records of `size` bytes.
    pub fn records(&mut self, count: u32, size: u32) -> Result<Vec<Region<'a>>> {
        if size == 0 && count != 0 {
            return Err(self.error("a table has records of no size"));
        }
        let mut table = self.take(u64::from(count) * u64::from(size))?;
        (0..count).map(|_| table.take(size.into())).collect()
    }
}

/// Bytes that records point into. Many may point at one long string, so all that is taken out is
/// counted.
pub struct Pool<'a> {
    region: Region<'a>,
    taken: Cell<usize>,
}

impl<'a> Pool<'a> {
    pub fn new(region: Region<'a>) -> Pool<'a> {
        Pool {
            region,
            taken: Cell::new(0),
        }
    }

    pub fn slice(&self, at: u64, size: u64) -> Result<Region<'a>> {
        let slice = self.region.after(at)?.take(size)?;
        self.taken.set(self.taken.get() + slice.data.len());
        if self.taken.get() > limits::PART_REFERENCED_BYTES {
            return Err(slice.error("the records of a part refer to more data than the limit"));
        }
        Ok(slice)
    }

    /// The terminated string that starts `at` bytes in.
    pub fn string(&self, at: u32) -> Result<String> {
        let rest = self.region.after(at.into())?;
        let length = rest
            .data
            .iter()
            .position(|&byte| byte == 0)
            .ok_or_else(|| rest.error("a string has no end"))?;
        Ok(String::from_utf8_lossy(self.slice(at.into(), length as u64)?.data).into_owned())
    }
}

pub fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits
        .map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))
        .collect()
}
