//! Splits one text into preprocessing tokens.

use bumpalo::Bump;
use source::{Code, FileId, Result, Span, fail, limits};

use crate::token::{Token, TokenKind};

/// Longer ones come first, so that the first match is the longest.
const LONG_PUNCTUATORS: &[&str] = &[
    "<<=", ">>=", "...", "::", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##", "->",
];

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    file: FileId,
    position: usize,
    is_at_line_start: bool,
    /// Holds the spelling of a token that a line splice runs through.
    arena: &'a Bump,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, file: FileId, arena: &'a Bump) -> Lexer<'a> {
        Lexer {
            text,
            file,
            position: 0,
            is_at_line_start: true,
            arena,
        }
    }

    /// The next token, which is `End` from the end of the text on.
    pub fn next_token(&mut self) -> Result<Token<'a>> {
        let before = self.position;
        while self.skip_to_token()? == Some(LineEnd) {
            self.position += 1;
            self.is_at_line_start = true;
        }
        Ok(self.token(before))
    }

    /// The next token, unless the line has ended.
    pub fn next_in_line(&mut self) -> Result<Option<Token<'a>>> {
        let before = self.position;
        if self.skip_to_token()? == Some(LineEnd) || self.peek().is_none() {
            return Ok(None);
        }
        Ok(Some(self.token(before)))
    }

    pub fn rest_of_line(&mut self) -> Result<Vec<Token<'a>>> {
        let mut tokens = Vec::new();
        while let Some(token) = self.next_in_line()? {
            if tokens.len() >= limits::HLSL_TOKENS {
                let message = format!("this line has more than {} tokens", limits::HLSL_TOKENS);
                return fail(Code::Limit, token.span, message);
            }
            tokens.push(token);
        }
        Ok(tokens)
    }

    /// A file name in quotes or angle brackets, in which `\` and `//` mean nothing.
    pub fn header_name(&mut self) -> Result<Option<Token<'a>>> {
        self.skip_to_token()?;
        let rest = &self.text[self.position..];
        let closer = match self.peek() {
            Some(b'"') => '"',
            Some(b'<') => '>',
            _ => return Ok(None),
        };
        let length = match rest[1..].find([closer, '\n', '\r']) {
            Some(last) if rest[1 + last..].starts_with(closer) => last + 2,
            _ => return Ok(None),
        };
        let start = self.position;
        self.position += length;
        let span = self.span_from(start);
        Ok(Some(Token::new(TokenKind::String, &rest[..length], span)))
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.position).in_file(self.file)
    }

    /// The offset of the first byte from `offset` on that is not part of a line splice.
    #[inline]
    fn past_splices(&self, offset: usize) -> usize {
        match self.text.as_bytes().get(offset) {
            Some(b'\\') => self.past_backslashes(offset),
            _ => offset,
        }
    }

    #[cold]
    fn past_backslashes(&self, mut offset: usize) -> usize {
        let bytes = self.text.as_bytes();
        while bytes.get(offset) == Some(&b'\\') {
            // Editors leave spaces after the backslash, and DXC passes over them.
            let rest = self.text[offset + 1..].trim_start_matches([' ', '\t']);
            let line_end = match rest.as_bytes() {
                [b'\r', b'\n', ..] => 2,
                [b'\r' | b'\n', ..] => 1,
                _ => break,
            };
            offset = bytes.len() - rest.len() + line_end;
        }
        offset
    }

    fn peek(&self) -> Option<u8> {
        let offset = self.past_splices(self.position);
        self.text.as_bytes().get(offset).copied()
    }

    /// The byte after the one that `peek` gives.
    fn second_byte(&self) -> Option<u8> {
        let offset = self.past_splices(self.past_splices(self.position) + 1);
        self.text.as_bytes().get(offset).copied()
    }

    fn advance(&mut self) {
        self.position = (self.past_splices(self.position) + 1).min(self.text.len());
    }

    fn advance_while(&mut self, is_wanted: impl Fn(u8) -> bool) {
        loop {
            let rest = self.text.as_bytes()[self.position..].iter();
            let plain = rest.take_while(|&&byte| byte != b'\\' && is_wanted(byte));
            self.position += plain.count();
            if !self.peek().is_some_and(&is_wanted) {
                return;
            }
            self.advance();
        }
    }

    fn eat(&mut self, spelling: &str) -> bool {
        let start = self.position;
        for byte in spelling.bytes() {
            if self.peek() != Some(byte) {
                self.position = start;
                return false;
            }
            self.advance();
        }
        true
    }

    /// Passes over spaces and comments, up to a token or the end of the line.
    fn skip_to_token(&mut self) -> Result<Option<LineEnd>> {
        loop {
            self.position = self.past_splices(self.position);
            let start = self.position;
            match self.peek() {
                Some(b'\n' | b'\r') => return Ok(Some(LineEnd)),
                // Control-Z ends files that were saved under DOS.
                Some(b' ' | b'\t' | 0x0b | 0x0c | 0x1a) => self.position += 1,
                Some(b'/') if self.eat("//") => self.advance_while(|byte| !is_line_end(byte)),
                Some(b'/') if self.eat("/*") => self.skip_block_comment(start)?,
                Some(0x80..) => match self.text[start..].chars().next() {
                    Some(space) if space.is_whitespace() || space == '\u{feff}' => {
                        self.position += space.len_utf8();
                    }
                    _ => return Ok(None),
                },
                _ => return Ok(None),
            }
        }
    }

    fn skip_block_comment(&mut self, start: usize) -> Result<()> {
        while let Some(star) = self.text[self.position..].find('*') {
            self.position += star + 1;
            if self.eat("/") {
                return Ok(());
            }
        }
        let span = Span::new(start, start + 2).in_file(self.file);
        fail(Code::Syntax, span, "this comment is never closed")
    }

    /// Reads the token at the position. The last one ended at `previous_end`.
    fn token(&mut self, previous_end: usize) -> Token<'a> {
        let start = self.position;
        let kind = self.scan();
        let mut token = Token::new(kind, self.spelling(start), self.span_from(start));
        token.follows_space = start > self.past_splices(previous_end);
        token.starts_line = std::mem::take(&mut self.is_at_line_start);
        token
    }

    fn spelling(&self, start: usize) -> &'a str {
        let written = &self.text[start..self.position];
        if !written.bytes().any(is_line_end) {
            return written;
        }
        let mut spliced = String::new();
        let mut offset = start;
        while let Some(character) = self.text[offset..self.position].chars().next() {
            spliced.push(character);
            offset = self
                .past_splices(offset + character.len_utf8())
                .min(self.position);
        }
        self.arena.alloc_str(&spliced)
    }

    fn scan(&mut self) -> TokenKind {
        let Some(first) = self.peek() else {
            return TokenKind::End;
        };
        let is_before_digit = || self.second_byte().is_some_and(|byte| byte.is_ascii_digit());
        match first {
            b'0'..=b'9' => self.scan_number(),
            b'.' if is_before_digit() => self.scan_number(),
            b'"' => self.scan_quoted(first, TokenKind::String),
            b'\'' => self.scan_quoted(first, TokenKind::Character),
            0x80.. => self.scan_foreign_character(),
            _ if is_word_byte(first) => self.scan_word(),
            _ => self.scan_punctuator(first),
        }
    }

    fn scan_word(&mut self) -> TokenKind {
        loop {
            self.advance_while(is_word_byte);
            match self.text[self.position..].chars().next() {
                Some(letter) if letter.is_alphanumeric() => self.position += letter.len_utf8(),
                _ => return TokenKind::Word,
            }
        }
    }

    fn scan_foreign_character(&mut self) -> TokenKind {
        let character = self.text[self.position..]
            .chars()
            .next()
            .unwrap_or_default();
        if character.is_alphabetic() {
            return self.scan_word();
        }
        self.position += character.len_utf8();
        TokenKind::Stray
    }

    fn scan_number(&mut self) -> TokenKind {
        let start = self.position;
        if self.eat("1.#INF") {
            self.advance_while(is_word_byte);
            return TokenKind::Number;
        }
        let is_hexadecimal = self.eat("0x") || self.eat("0X");
        while let Some(byte) = self.peek() {
            if byte == b'.' && self.position > start && self.is_at_swizzle() {
                break;
            }
            if byte != b'.' && !is_word_byte(byte) {
                break;
            }
            self.advance();
            let exponent_letter = if is_hexadecimal { b'p' } else { b'e' };
            let is_exponent = byte.eq_ignore_ascii_case(&exponent_letter);
            if is_exponent && matches!(self.peek(), Some(b'+' | b'-')) {
                self.advance();
            }
        }
        TokenKind::Number
    }

    /// Whether the dot at the position starts a swizzle, as in `1.xxx`.
    fn is_at_swizzle(&self) -> bool {
        matches!(self.second_byte(), Some(b'x' | b'r'))
    }

    fn scan_quoted(&mut self, quote: u8, kind: TokenKind) -> TokenKind {
        self.advance();
        let after_quote = self.position;
        while let Some(byte) = self.peek().filter(|&byte| !is_line_end(byte)) {
            self.advance();
            if byte == quote {
                return kind;
            }
            if byte == b'\\' {
                self.advance();
            }
        }
        // An apostrophe is harmless in `#error` and in a group that is skipped.
        self.position = after_quote;
        TokenKind::Stray
    }

    fn scan_punctuator(&mut self, first: u8) -> TokenKind {
        if self
            .second_byte()
            .is_some_and(|second| b"<>.:+-=&|#".contains(&second))
        {
            for long in LONG_PUNCTUATORS {
                if long.as_bytes()[0] == first && self.eat(long) {
                    return TokenKind::Punctuator;
                }
            }
        }
        self.advance();
        if first.is_ascii_punctuation() && !b"\\`@".contains(&first) {
            TokenKind::Punctuator
        } else {
            TokenKind::Stray
        }
    }
}

#[derive(PartialEq, Eq)]
struct LineEnd;

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')
}

/// The tokens of a text that is in no file. They all get `span`.
pub fn tokens_at<'a>(text: &'a str, span: Span, arena: &'a Bump) -> Result<Vec<Token<'a>>> {
    let mut lexer = Lexer::new(text, FileId::default(), arena);
    let mut tokens = Vec::new();
    loop {
        let token = lexer
            .next_token()
            .map_err(|error| error.map(&|diagnostic| diagnostic.span = span))?;
        if token.is_end() {
            return Ok(tokens);
        }
        if tokens.len() >= limits::HLSL_TOKENS {
            let message = format!("this has more than {} tokens", limits::HLSL_TOKENS);
            return fail(Code::Limit, span, message);
        }
        tokens.push(Token {
            span,
            starts_line: false,
            ..token
        });
    }
}
