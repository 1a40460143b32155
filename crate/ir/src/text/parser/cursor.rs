//! The parser's place in the text, one token ahead, and the readers of single tokens.

use std::borrow::Cow;

use source::{Code, Diagnostic, Error, Result, Span, fail};

use crate::text::lexer::{Token, next_token};

/// Characters of the source that a message quotes.
const QUOTED_LENGTH: usize = 80;

#[derive(Clone, Copy)]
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
        let mut ahead = *self;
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
    pub fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.previous_end)
    }

    pub fn bytes(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.start..self.end]
    }

    pub fn text(&self) -> &'a str {
        self.source.get(self.start..self.end).unwrap_or("")
    }

    /// The next token if it is a word, or else nothing.
    pub fn word(&self) -> &'a str {
        if self.token == Token::Word {
            self.text()
        } else {
            ""
        }
    }

    /// A name without its sigil or colon.
    pub fn name_spelling(&self) -> &'a [u8] {
        match (self.token, self.bytes()) {
            (Token::Label, [name @ .., _]) | (_, [_, name @ ..]) => name,
            _ => &[],
        }
    }

    pub fn starts_line(&self) -> bool {
        let gap = self.previous_end.min(self.start)..self.start;
        self.source.as_bytes()[gap].contains(&b'\n')
    }

    pub fn eat(&mut self, token: Token) -> bool {
        let is_there = self.token == token;
        if is_there {
            self.advance();
        }
        is_there
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.token == Token::Word && self.bytes() == word.as_bytes() && self.eat(Token::Word)
    }

    /// Takes the next word if `from_text` knows it.
    pub fn eat_keyword<T>(&mut self, from_text: fn(&str) -> Option<T>) -> Option<T> {
        let keyword = from_text(self.word())?;
        self.advance();
        Some(keyword)
    }

    pub fn expect_keyword<T>(
        &mut self,
        from_text: fn(&str) -> Option<T>,
        description: &str,
    ) -> Result<T> {
        match self.eat_keyword(from_text) {
            Some(keyword) => Ok(keyword),
            None => self.expected(description),
        }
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
            self.expected(&format!("`{word}`"))
        }
    }

    /// Takes a number that is not negative, or the one in `#5` or `!5`.
    pub fn unsigned(&mut self, token: Token, max: u64) -> Result<u64> {
        if self.token != token {
            return self.expected(token.description());
        }
        let digits = if token == Token::Integer {
            self.bytes()
        } else {
            self.name_spelling()
        };
        let Some(value) = parse_decimal(digits).filter(|&value| value <= max) else {
            return self.expected(&format!("a number from 0 to {max}"));
        };
        self.advance();
        Ok(value)
    }

    pub fn u32(&mut self, token: Token) -> Result<u32> {
        Ok(self.unsigned(token, u32::MAX.into())? as u32)
    }

    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        self.check_encoding()?;
        self.lenient_string()
    }

    /// Takes a string in which bytes that were not UTF-8 do no harm.
    pub fn lenient_string(&mut self) -> Result<Cow<'a, [u8]>> {
        let (Token::String, [_, quoted @ .., _]) = (self.token, self.bytes()) else {
            return self.expected(Token::String.description());
        };
        self.advance();
        Ok(unescape(quoted))
    }

    /// Refuses a token that held bytes that are not UTF-8: what they stood for is lost.
    pub fn check_encoding(&self) -> Result<()> {
        if !self.text().contains(char::REPLACEMENT_CHARACTER) {
            return Ok(());
        }
        let error = Diagnostic::error(Code::Encoding, "this string holds bytes that are not UTF-8");
        let advice = "save the file as UTF-8, or write such a byte as an escape like \\E9";
        Err(error.at(self.span()).help(advice).into())
    }

    /// Takes `(...)` with all that is in it, and gives the text between the brackets, on one line
    /// and without comments.
    pub fn bracketed_text(&mut self) -> Result<String> {
        self.expect(Token::OpenParen)?;
        let mut text = String::new();
        let mut depth = 0_usize;
        while depth > 0 || self.token != Token::CloseParen {
            match self.token {
                Token::End | Token::Invalid | Token::CloseBrace => return self.expected("`)`"),
                Token::OpenParen => depth += 1,
                Token::CloseParen => depth -= 1,
                _ => self.check_encoding()?,
            }
            if self.start > self.previous_end && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(self.text());
            self.advance();
        }
        self.advance();
        Ok(text)
    }

    /// The text at `span` in backticks, cut short if it is long.
    pub fn quote(&self, span: Span) -> String {
        let range = span.start as usize..span.end as usize;
        let text = self.source.get(range).unwrap_or("");
        let first_line = text.chars().take_while(|&c| c != '\n');
        let shown: String = first_line.take(QUOTED_LENGTH).collect();
        let ellipsis = if shown.len() < text.len() { "..." } else { "" };
        format!("`{shown}{ellipsis}`")
    }

    pub fn expected<T>(&self, what: &str) -> Result<T> {
        Err(self.syntax_error(what))
    }

    #[cold]
    fn syntax_error(&self, expected: &str) -> Error {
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
        let message = format!("expected {expected}, found {found}");
        let error = Diagnostic::error(Code::Syntax, message).at(self.span());
        let advice = match first {
            None => "the file may be cut short",
            Some('\x1b') => "the file holds a terminal's colour codes; save it without them",
            Some('/') => "a comment in LLVM text starts with `;`",
            Some('\'' | '\u{2018}'..='\u{201f}') => "write plain double quotes, \"like these\"",
            Some(char::REPLACEMENT_CHARACTER) => {
                "the file has bytes that are not UTF-8 outside a comment"
            }
            Some(_) => return error.into(),
        };
        error.help(advice).into()
    }

    /// The error for LLVM that is well formed but has no counterpart in DXIL.
    pub fn unsupported<T>(&self, feature: &str) -> Result<T> {
        let message = format!("DXIL cannot express {feature}");
        fail(Code::Unsupported, self.span(), message)
    }
}

/// The value of decimal digits, if there is nothing else and it fits.
pub fn parse_decimal(digits: &[u8]) -> Option<u64> {
    let mut value = 0_u64;
    for &digit in digits {
        let digit = char::from(digit).to_digit(10)?;
        value = value.checked_mul(10)?.checked_add(digit.into())?;
    }
    Some(value)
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
