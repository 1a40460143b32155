//! The parser's position in the tokens, and its errors.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use source::{Code, Diagnostic, Span, limits};

use super::names::Names;
use super::tree::Name;
use crate::options::Edition;
use crate::token::{Token, TokenKind, join_spans};

/// The error is boxed, so that the frames of the recursion stay small.
pub type Parsed<T> = Result<T, Box<Diagnostic>>;

/// Words that cannot name anything.
pub const KEYWORDS: &[&str] = &[
    "break",
    "case",
    "cbuffer",
    "class",
    "column_major",
    "const",
    "continue",
    "default",
    "discard",
    "do",
    "else",
    "enum",
    "export",
    "extern",
    "false",
    "for",
    "groupshared",
    "if",
    "in",
    "inline",
    "inout",
    "namespace",
    "nointerpolation",
    "operator",
    "out",
    "packoffset",
    "register",
    "return",
    "row_major",
    "sizeof",
    "static",
    "struct",
    "switch",
    "tbuffer",
    "template",
    "true",
    "typedef",
    "typename",
    "uniform",
    "unsigned",
    "using",
    "while",
];

pub fn is_keyword(word: &str) -> bool {
    static SET: LazyLock<FxHashSet<&str>> = LazyLock::new(|| KEYWORDS.iter().copied().collect());
    SET.contains(word)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    token: usize,
    /// How much of the token is read. Only `>>` and its kin are read in parts, to close templates.
    bytes: usize,
}

pub struct Parser<'a> {
    /// They end with `End`.
    tokens: Vec<Token<'a>>,
    pub position: Position,
    pub edition: Edition,
    pub names: Names<'a>,
    pub errors: Vec<Diagnostic>,
    /// How many of the errors lie in bodies of functions, and so change no declaration.
    pub errors_in_bodies: usize,
    pub warnings: Vec<Diagnostic>,
    /// How deep the tree is at this point.
    depth: u32,
    /// How deep the operand reaches that is being read.
    deepest: u32,
    /// Whether a `>` would close a list of template arguments.
    pub is_in_template_arguments: bool,
}

impl<'a> Parser<'a> {
    pub fn new(mut tokens: Vec<Token<'a>>, edition: Edition) -> Parser<'a> {
        tokens.retain(|token| token.kind != TokenKind::Pragma);
        Parser {
            tokens,
            position: Position::default(),
            edition,
            names: Names::default(),
            errors: Vec::new(),
            errors_in_bodies: 0,
            warnings: Vec::new(),
            depth: 0,
            deepest: 0,
            is_in_template_arguments: false,
        }
    }

    /// The token so many places ahead.
    pub fn ahead(&self, distance: usize) -> &Token<'a> {
        &self.tokens[(self.position.token + distance).min(self.tokens.len() - 1)]
    }

    pub fn token(&self) -> &Token<'a> {
        &self.tokens[self.position.token]
    }

    /// The spelling of the next token.
    pub fn peek(&self) -> &'a str {
        &self.token().text[self.position.bytes..]
    }

    pub fn span(&self) -> Span {
        self.token().span
    }

    /// The token so many places back, or the first.
    pub fn behind(&self, distance: usize) -> &Token<'a> {
        &self.tokens[self.position.token.saturating_sub(distance)]
    }

    pub fn previous_span(&self) -> Span {
        self.behind(1).span
    }

    /// The range from `start` to the last token that was read.
    pub fn span_from(&self, start: Span) -> Span {
        join_spans(start, self.previous_span())
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = *self.token();
        self.position = Position {
            token: self.position.token + usize::from(!token.is_end()),
            bytes: 0,
        };
        token
    }

    #[inline]
    pub fn eat(&mut self, spelling: &str) -> bool {
        let is_next = self.peek() == spelling;
        if is_next {
            self.advance();
        }
        is_next
    }

    pub fn expect(&mut self, spelling: &str) -> Parsed<()> {
        if self.eat(spelling) {
            return Ok(());
        }
        let mut error = self.expected(&format!("`{spelling}`"));
        // What is missing at the end of a line is best shown there.
        if self.token().starts_line || self.token().is_end() {
            error.span = self.previous_span();
        }
        // A line that only lacks its semicolon need not hide the next.
        if spelling == ";" && self.token().starts_line && self.token().is_word() {
            self.record(*error);
            return Ok(());
        }
        Err(error)
    }

    /// Reads the `}` that closes the `{` at `opener`.
    pub fn close_brace(&mut self, opener: Span) -> Parsed<()> {
        if self.token().is_end() {
            let error = error_at(opener, "this `{` is never closed");
            return Err(error
                .help("a `}` is missing, here or in a block inside")
                .into());
        }
        self.expect("}")
    }

    pub fn skip_to_end(&mut self) {
        self.position = Position {
            token: self.tokens.len() - 1,
            bytes: 0,
        };
    }

    /// The index of the next token.
    pub fn token_index(&self) -> usize {
        self.position.token
    }

    /// Reads one `>`, which may be the first character of a longer token.
    pub fn eat_closing_angle(&mut self) -> bool {
        if self.peek().len() > 1 && self.peek().starts_with('>') {
            self.position.bytes += 1;
            return true;
        }
        self.eat(">")
    }

    pub fn is_at_name(&self) -> bool {
        self.token().is_word() && !is_keyword(self.peek())
    }

    pub fn name(&mut self) -> Parsed<Name<'a>> {
        if !self.is_at_name() {
            return Err(self.expected("a name"));
        }
        let Token { text, span, .. } = self.advance();
        Ok(Name { text, span })
    }

    pub fn optional_name(&mut self) -> Option<Name<'a>> {
        if self.is_at_name() {
            self.name().ok()
        } else {
            None
        }
    }

    pub fn expected(&self, what: &str) -> Box<Diagnostic> {
        let token = self.token();
        let message = match (token.kind, token.text) {
            (TokenKind::Stray, "\"" | "'") => "this quote is never closed".into(),
            (TokenKind::Stray, "\u{fffd}") => {
                "this byte is not UTF-8; save the file as UTF-8".into()
            }
            (TokenKind::Stray, "\0") => {
                "a NUL byte; if the file is UTF-16, save it with a byte order mark".into()
            }
            (TokenKind::Stray, text) if !text.is_ascii() => {
                let code = text.chars().next().map_or(0, u32::from);
                format!("`{text}` (U+{code:04X}) means nothing in HLSL; retype it in ASCII")
            }
            _ => format!("expected {what}, found {}", token.described()),
        };
        error_at(token.span, message)
    }

    /// Items between commas, up to and with `closer`. A comma may follow the last in braces.
    pub fn list<T>(
        &mut self,
        closer: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        if self.eat(closer) {
            return Ok(items);
        }
        loop {
            items.push(item(self)?);
            if !self.eat(",") || (closer == "}" && self.peek() == "}") {
                self.expect(closer)?;
                items.shrink_to_fit();
                return Ok(items);
            }
        }
    }

    /// Reads an operand and the operators after it, each of which calls [`Self::sink`].
    pub fn chain<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let result = read(self);
        self.deepest = self.deepest.max(outer);
        result
    }

    /// Counts an operator that puts all of the chain so far one level deeper.
    pub fn sink(&mut self) -> Parsed<()> {
        self.reach(self.deepest + 1)
    }

    /// Notes that the tree is so deep, and fails past the limit.
    fn reach(&mut self, depth: u32) -> Parsed<()> {
        self.deepest = self.deepest.max(depth);
        if depth <= limits::HLSL_NESTING {
            return Ok(());
        }
        let message = format!("the code nests more than {} deep", limits::HLSL_NESTING);
        let error = Diagnostic::error(Code::Limit, message).at(self.span());
        Err(error
            .help("compute a part of it in a variable or a function")
            .into())
    }

    /// Reads something that lies one level deeper in the tree.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.reach(self.depth + 1)?;
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reads something whose names are seen only inside it.
    pub fn scoped<T>(
        &mut self,
        owner: Option<&'a str>,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let depth = self.names.depth();
        self.names.enter(owner);
        let result = self.nested(read);
        self.names.leave_to(depth);
        result
    }
}

pub fn error_at(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(Code::Syntax, message).at(span))
}
