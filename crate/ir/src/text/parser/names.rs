//! The names of values, blocks, globals and types.

use super::*;

impl Parser<'_> {
    /// Takes a token that is a name with a sigil or a colon.
    pub(super) fn name(&mut self) -> Result<Name> {
        self.peek_name().inspect(|_| self.advance())
    }

    #[inline]
    pub(super) fn peek_name(&mut self) -> Result<Name> {
        match self.name_spelling() {
            [b'"', ..] => self.quoted_symbol().map(Name::Text),
            plain => Ok(self.plain_name(plain)),
        }
    }

    #[inline]
    fn plain_name(&mut self, spelling: &[u8]) -> Name {
        let number = spelling
            .first()
            .filter(|first| first.is_ascii_digit())
            .and_then(|_| cursor::number(spelling));
        match number.and_then(|number| u32::try_from(number).ok()) {
            Some(number) => Name::Number(number),
            None => Name::Text(self.module.symbols.intern(spelling)),
        }
    }

    /// Takes a name, even one of digits, as text.
    pub(super) fn name_symbol(&mut self) -> Result<Symbol> {
        let symbol = match self.name_spelling() {
            [b'"', ..] => self.quoted_symbol()?,
            plain => self.module.symbols.intern(plain),
        };
        self.advance();
        Ok(symbol)
    }

    fn quoted_symbol(&mut self) -> Result<Symbol> {
        let [_, quoted @ .., _] = self.name_spelling() else {
            return self.expected("a name");
        };
        if quoted.is_empty() {
            return self.expected("a name that is not empty");
        }
        self.check_encoding()?;
        Ok(self.module.symbols.intern(cursor::unescape(quoted)))
    }
}
