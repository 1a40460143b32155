//! A record that has been read.

use source::{Code, Diagnostic, Error, Result, Span};

/// A code and its operands, which are taken from the front.
#[derive(Default)]
pub struct Record {
    pub code: u32,
    /// The byte of the file where it starts.
    pub offset: usize,
    pub(super) operands: Vec<u64>,
    pub(super) taken: usize,
}

impl Record {
    pub fn span(&self) -> Span {
        Span::new(self.offset, self.offset + 1)
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Diagnostic::error(Code::Bitcode, message)
            .at_byte(self.offset)
            .into()
    }

    pub fn past_limit(&self, message: &str) -> Error {
        Diagnostic::error(Code::Limit, message)
            .at_byte(self.offset)
            .into()
    }

    pub fn unknown(&self, what: &str, number: u64) -> Error {
        self.error(format!("there is no {what} with number {number}"))
    }

    /// The operands that are not yet taken.
    pub fn rest(&self) -> &[u64] {
        &self.operands[self.taken..]
    }

    /// The operands that are not yet taken, as bytes.
    pub fn text(&self) -> Vec<u8> {
        self.rest().iter().map(|&operand| operand as u8).collect()
    }

    pub fn has_more(&self) -> bool {
        self.taken < self.operands.len()
    }

    pub fn take_optional(&mut self) -> Option<u64> {
        let operand = *self.operands.get(self.taken)?;
        self.taken += 1;
        Some(operand)
    }

    pub fn take(&mut self) -> Result<u64> {
        let code = self.code;
        self.take_optional()
            .ok_or_else(|| self.error(format!("a record with code {code} has too few operands")))
    }

    pub fn take_bool(&mut self) -> Result<bool> {
        Ok(self.take()? != 0)
    }

    /// The entry of `table` that the next operand names.
    pub fn take_entry<T: Copy>(&mut self, table: &[T], what: &str) -> Result<T> {
        let number = self.take()?;
        self.entry(table, number, what)
    }

    /// The member of an enum that the next operand names.
    pub fn take_enum<T>(&mut self, from_number: fn(u64) -> Option<T>, what: &str) -> Result<T> {
        let number = self.take()?;
        from_number(number).ok_or_else(|| self.unknown(what, number))
    }

    /// The entry of `table` with this number. The record is at fault if there is none.
    pub fn entry<T: Copy>(&self, table: &[T], number: u64, what: &str) -> Result<T> {
        let found = usize::try_from(number)
            .ok()
            .and_then(|index| table.get(index));
        found.copied().ok_or_else(|| self.unknown(what, number))
    }
}
