//! The parser's place in the text, one token ahead, and the readers of single tokens.

use std::borrow::Cow;

use crate::text::lexer::{Token, next_token};
use source::{Code, Diagnostic, Result, Span, fail};

#[derive(Clone)]
pub struct Cursor<'a> {
    pub source: &'a str,
    /// The next token, which is not yet taken.
    pub token: Token,
    pub start: usize,
    pub end: usize,
    /// Where the token before it ends.
    pub previous_end: usize,
}

impl<'a> Cursor<'a> {
    pub fn at(source: &'a str, offset: usize) -> Cursor<'a> {
        let mut cursor = Cursor {
            source,
            token: Token::End,
            start: 0,
            end: offset,
            previous_end: 0,
        };
        cursor.advance();
        cursor
    }

    pub fn seek(&mut self, offset: usize) {
        self.end = offset;
        self.advance();
    }

    pub fn advance(&mut self) {
        self.previous_end = self.end;
        (self.token, self.start, self.end) = next_token(self.source.as_bytes(), self.end);
    }

    /// The token after the next.
    pub fn peek(&self) -> Cursor<'a> {
        let mut ahead = self.clone();
        ahead.advance();
        ahead
    }

    pub fn span(&self) -> Span {
        match self.token {
            // An error there is best shown after the last token, not on an empty line.
            Token::End => Span::new(self.previous_end, self.previous_end),
            _ => Span::new(self.start, self.end),
        }
    }

    /// From `start` to the end of the last token taken.
    #[inline]
    pub fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.previous_end)
    }

    #[inline]
    pub fn bytes(&self) -> &'a [u8] {
        self.source
            .as_bytes()
            .get(self.start..self.end)
            .unwrap_or(&[])
    }

    #[inline]
    pub fn text(&self) -> &'a str {
        self.source.get(self.start..self.end).unwrap_or("")
    }

    /// The next token if it is a word, or else nothing.
    #[inline]
    pub fn word(&self) -> &'a str {
        if self.token == Token::Word {
            self.text()
        } else {
            ""
        }
    }

    /// A name without its sigil or colon.
    #[inline]
    pub fn name_spelling(&self) -> &'a [u8] {
        match (self.token, self.bytes()) {
            (Token::Label, [name @ .., _]) | (_, [_, name @ ..]) => name,
            _ => &[],
        }
    }

    pub fn starts_line(&self) -> bool {
        self.source.as_bytes()[self.previous_end.min(self.start)..self.start].contains(&b'\n')
    }

    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        let is_there = self.token == token;
        if is_there {
            self.advance();
        }
        is_there
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.token == Token::Word && self.bytes() == word.as_bytes() && self.eat(Token::Word)
    }

    /// Takes the next word if `from_text` knows it.
    #[inline]
    pub fn eat_keyword<T>(&mut self, from_text: fn(&str) -> Option<T>) -> Option<T> {
        from_text(self.word()).inspect(|_| self.advance())
    }

    pub fn expect_keyword<T>(
        &mut self,
        from_text: fn(&str) -> Option<T>,
        description: &str,
    ) -> Result<T> {
        self.eat_keyword(from_text)
            .map_or_else(|| self.expected(description), Ok)
    }

    pub fn expect(&mut self, token: Token) -> Result<()> {
        if self.eat(token) {
            Ok(())
        } else {
            self.expected(token.description())
        }
    }

    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) {
            Ok(())
        } else {
            self.expected(&["`", word, "`"].concat())
        }
    }

    /// Takes a number that is not negative, or the one in `#5` or `!5`.
    pub fn unsigned(&mut self, token: Token, most: u64) -> Result<u64> {
        if self.token != token {
            return self.expected(token.description());
        }
        match number(if token == Token::Integer {
            self.bytes()
        } else {
            self.name_spelling()
        }) {
            Some(value) if value <= most => {
                self.advance();
                Ok(value)
            }
            _ => self.expected(&format!("a number from 0 to {most}")),
        }
    }

    pub fn u32(&mut self, token: Token) -> Result<u32> {
        Ok(self.unsigned(token, u32::MAX.into())? as u32)
    }

    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        self.check_encoding()?;
        self.lenient_string()
    }

    pub fn lenient_string(&mut self) -> Result<Cow<'a, [u8]>> {
        let (Token::String, [_, quoted @ .., _]) = (self.token, self.bytes()) else {
            return self.expected(Token::String.description());
        };
        self.advance();
        Ok(unescape(quoted))
    }

    /// Refuses a token in which `decode` met bytes that are not UTF-8: what they stood for is lost.
    pub fn check_encoding(&self) -> Result<()> {
        if self.bytes().is_ascii() || !self.text().contains(char::REPLACEMENT_CHARACTER) {
            return Ok(());
        }
        let error = Diagnostic::error(Code::Encoding, "this string holds bytes that are not UTF-8")
            .at(self.span());
        Err(error
            .help("save the file as UTF-8, or write such a byte as an escape like \\E9")
            .into())
    }

    /// Takes `(...)` with all that is in it, and gives the text between the brackets, on one line
    /// and without comments.
    pub fn bracketed_text(&mut self) -> Result<String> {
        self.expect(Token::OpenParen)?;
        let (mut text, mut depth) = (String::new(), 0_usize);
        while depth > 0 || self.token != Token::CloseParen {
            match self.token {
                Token::End | Token::Invalid | Token::CloseBrace => return self.expected("`)`"),
                Token::OpenParen => depth += 1,
                Token::CloseParen => depth -= 1,
                _ => self.check_encoding()?,
            }
            text.extend([
                if self.start > self.previous_end && !text.is_empty() {
                    " "
                } else {
                    ""
                },
                self.text(),
            ]);
            self.advance();
        }
        self.advance();
        Ok(text)
    }

    /// The text at `span` in backticks, cut short if it is long.
    pub fn quote(&self, span: Span) -> String {
        let text = self
            .source
            .get(span.start as usize..span.end as usize)
            .unwrap_or("");
        let shown: String = text.chars().take_while(|&c| c != '\n').take(80).collect();
        [
            "`",
            &shown,
            if shown.len() < text.len() {
                "...`"
            } else {
                "`"
            },
        ]
        .concat()
    }

    pub fn expected<T>(&self, what: &str) -> Result<T> {
        Err(self.syntax_error(what))
    }

    #[cold]
    fn syntax_error(&self, expected: &str) -> source::Error {
        let first = self
            .source
            .get(self.start..)
            .and_then(|rest| rest.chars().next());
        let found = match (self.token, first) {
            (Token::End, _) | (_, None) => "the end of the file".into(),
            (Token::Invalid, _) if self.bytes().contains(&b'"') => {
                "a string that does not end on its line".into()
            }
            (Token::Invalid, Some(c)) if !c.is_ascii_graphic() => {
                format!("the character U+{:04X}", u32::from(c))
            }
            _ => self.quote(self.span()),
        };
        let mut error = Diagnostic::error(
            Code::Syntax,
            ["expected ", expected, ", found ", &found].concat(),
        );
        error.help = match first {
            None => Some("the file may be cut short"),
            Some('\x1b') => Some("the file holds a terminal's colour codes; save it without them"),
            Some('/') => Some("a comment in LLVM text starts with `;`"),
            Some('\'' | '\u{2018}'..='\u{201f}') => {
                Some("write plain double quotes, \"like these\"")
            }
            Some(char::REPLACEMENT_CHARACTER) => {
                Some("the file has bytes that are not UTF-8 outside a comment")
            }
            Some(_) => None,
        }
        .map(String::from);
        error.at(self.span()).into()
    }

    /// The error for LLVM that is well formed but has no counterpart in DXIL.
    pub fn unsupported<T>(&self, feature: &str) -> Result<T> {
        fail(
            Code::Unsupported,
            self.span(),
            ["DXIL cannot express ", feature].concat(),
        )
    }
}

/// The value of decimal digits, if it fits.
#[inline]
pub fn number(digits: &[u8]) -> Option<u64> {
    let add = |value: u64, digit: &u8| {
        value
            .checked_mul(10)?
            .checked_add(char::from(*digit).to_digit(10)?.into())
    };
    digits.iter().try_fold(0, add)
}

/// Resolves `\\` and `\XX`. Any other backslash stands for itself.
pub fn unescape(mut text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return text.into();
    }
    let hex = |digit: &u8| char::from(*digit).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(text.len());
    loop {
        let (byte, rest) = match text {
            [b'\\', b'\\', rest @ ..] => (b'\\', rest),
            [b'\\', high, low, rest @ ..]
                if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() =>
            {
                (hex(high) << 4 | hex(low), rest)
            }
            [byte, rest @ ..] => (*byte, rest),
            [] => return bytes.into(),
        };
        bytes.push(byte);
        text = rest;
    }
}
