//! The tokens of the HLSL string form: words, numbers and single characters.

use source::{Diagnostic, Error, Result, Span};

use super::error::error;

/// A cursor over the tokens of a string.
pub struct Tokens<'a> {
    text: &'a str,
    /// The next token; empty at the end.
    pub next: &'a str,
    /// Where the next token starts.
    start: usize,
    /// Where the token before the next one ends.
    pub previous_end: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Tokens<'a> {
        let mut tokens = Tokens {
            text,
            next: "",
            start: 0,
            previous_end: 0,
        };
        tokens.advance();
        tokens
    }

    pub fn is_at_end(&self) -> bool {
        self.next.is_empty()
    }

    pub fn advance(&mut self) {
        self.previous_end = self.start + self.next.len();
        let rest = self.skip_blanks();
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_+-.".contains(c);
        let length = match rest.find(|c| !is_in_word(c)) {
            Some(0) => rest.chars().next().map_or(0, char::len_utf8),
            Some(end) => end,
            None => rest.len(),
        };
        self.start = self.text.len() - rest.len();
        self.next = &rest[..length];
    }

    /// The text from the next token on. Comment lines count as blank, since they surround a string
    /// that is kept in a file.
    fn skip_blanks(&self) -> &'a str {
        let mut rest = &self.text[self.previous_end..];
        let mut starts_line = self.previous_end == 0;
        loop {
            let trimmed = rest.trim_start();
            starts_line |= rest[..rest.len() - trimmed.len()].contains('\n');
            let is_comment = trimmed.starts_with(';') || trimmed.starts_with("//");
            if !starts_line || !is_comment {
                return trimmed;
            }
            match trimmed.split_once('\n') {
                Some((_, after)) => rest = after,
                // A string of one line has no comments, as in DXC.
                None if trimmed.len() == self.text.len() => return trimmed,
                None => return "",
            }
        }
    }

    /// The span of the next token.
    pub fn span(&self) -> Span {
        if self.is_at_end() {
            Span::new(self.previous_end, self.previous_end)
        } else {
            Span::new(self.start, self.start + self.next.len())
        }
    }

    /// An error at the next token.
    pub fn error(&self, message: impl Into<String>) -> Error {
        error(self.span(), message).into()
    }

    /// The error for a next token that is not `what`.
    pub fn expected(&self, what: &str) -> Diagnostic {
        let message = match self.next {
            "" => format!("expected {what}, but the root signature ends"),
            token => format!("expected {what}, found '{token:.80}'"),
        };
        error(self.span(), message)
    }

    /// Whether the next token is `word`, in any case.
    pub fn is(&self, word: &str) -> bool {
        !word.is_empty() && self.next.eq_ignore_ascii_case(word)
    }

    /// Takes the next token if it is `word`.
    pub fn accept(&mut self, word: &str) -> bool {
        let is_found = self.is(word);
        if is_found {
            self.advance();
        }
        is_found
    }

    pub fn expect(&mut self, word: &str) -> Result<()> {
        if self.accept(word) {
            Ok(())
        } else {
            Err(self.expected(&format!("'{word}'")).into())
        }
    }
}
