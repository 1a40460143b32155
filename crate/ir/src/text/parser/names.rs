//! The names of values, blocks, globals and types.

use source::Result;

use super::cursor::{parse_decimal, unescape};
use super::state::Parser;
use crate::ids::Symbol;
use crate::symbol::Name;
use crate::text::lexer::Token;

impl Parser<'_> {
    /// Takes a token that is a name with a sigil or a colon.
    pub(super) fn name(&mut self) -> Result<Name> {
        let number = parse_decimal(self.name_spelling());
        if let Some(Ok(number)) = number.map(u32::try_from) {
            self.advance();
            return Ok(Name::Number(number));
        }
        self.name_symbol().map(Name::Text)
    }

    /// Takes a name if the next token is a `token`.
    pub(super) fn optional_name(&mut self, token: Token) -> Result<Name> {
        if self.token == token {
            self.name()
        } else {
            Ok(Name::None)
        }
    }

    /// Takes a name, even one of digits, as text.
    pub(super) fn name_symbol(&mut self) -> Result<Symbol> {
        let symbol = match self.name_spelling() {
            b"\"\"" => return self.expected("a name that is not empty"),
            [b'"', quoted @ .., b'"'] => {
                self.check_encoding()?;
                self.module.symbols.intern(unescape(quoted))
            }
            plain => self.module.symbols.intern(plain),
        };
        self.advance();
        Ok(symbol)
    }
}
