//! The tokens that the preprocessor reads, and hands on to the parser.

use source::Span;

use crate::options::MatrixOrder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Word,
    /// What C calls a preprocessing number, which may not be a valid literal.
    Number,
    String,
    Character,
    Punctuator,
    /// A character that starts no token, or a quote that is never closed.
    Stray,
    /// A `#pragma` line, whose text starts after the keyword.
    Pragma,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// Its spelling, with quotes and without line splices.
    pub text: &'a str,
    /// For a token from a macro's definition, the place where the macro was used.
    pub span: Span,
    pub starts_line: bool,
    pub follows_space: bool,
    /// Whether it was met inside the expansion of the macro that it names, and so stays as it is.
    pub is_frozen: bool,
    /// The order that `#pragma pack_matrix` gives a matrix declared here.
    pub matrix_order: Option<MatrixOrder>,
}

impl<'a> Token<'a> {
    pub fn new(kind: TokenKind, text: &'a str, span: Span) -> Token<'a> {
        Token {
            kind,
            text,
            span,
            starts_line: false,
            follows_space: false,
            is_frozen: false,
            matrix_order: None,
        }
    }

    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    pub fn is_end(&self) -> bool {
        self.kind == TokenKind::End
    }

    /// How a message refers to it.
    pub fn described(&self) -> String {
        if self.is_end() {
            "the end of the input".into()
        } else {
            format!("`{:.60}`", self.text)
        }
    }
}

/// The tokens' spellings, with one space wherever the source had any.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(token.text);
    }
    text
}

/// The range from the start of `first` to the end of `last`, or just `first` if the two lie apart.
pub fn join_spans(first: Span, last: Span) -> Span {
    if first.file != last.file || last.end < first.end {
        return first;
    }
    Span {
        end: last.end,
        ..first
    }
}
