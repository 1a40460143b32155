//! Refuses text that naga would recurse on past the limits, before naga sees it.

use source::{Code, Result, Span, fail, limits};

/// Whether a `/*` inside a comment needs a `*/` of its own.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(all(feature = "wgsl", feature = "glsl")), expect(dead_code))]
pub enum Comments {
    Nest,
    Flat,
}

/// A token, as far as depth is concerned.
#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    Open,
    Close,
    EndOfBlock,
    EndOfStatement,
    Comma,
    /// An operator, which takes the tree one level deeper.
    Link,
    /// What starts a condition or a loop, for which naga writes a block in a block.
    Branch,
    Else,
    Operand,
}

impl Piece {
    pub fn of_word(word: &str) -> Piece {
        match word {
            "if" | "for" | "while" | "do" => Piece::Branch,
            "else" => Piece::Else,
            _ => Piece::Operand,
        }
    }
}

/// What lies between the top level and a token.
#[derive(Clone, Copy, Default)]
struct Depth {
    links: usize,
    branches: usize,
}

/// An upper bound on the depth of the syntax tree, kept token by token.
#[derive(Default)]
pub struct Gauge {
    /// The depth at each open bracket.
    brackets: Vec<Depth>,
    depth: Depth,
    /// Whether a statement has just ended. Its chain goes on only with an `else`.
    has_ended: bool,
    declarations: usize,
}

impl Gauge {
    pub fn take(&mut self, piece: Piece, span: Span) -> Result<()> {
        let outer = self.brackets.last().copied().unwrap_or_default();
        if std::mem::take(&mut self.has_ended) && piece != Piece::Else {
            self.depth = outer;
        }
        match piece {
            Piece::Open => {
                // Calls and indices chain as operators do.
                self.depth.links += 1;
                self.brackets.push(self.depth);
            }
            Piece::Close | Piece::EndOfBlock => {
                self.depth = self.brackets.pop().unwrap_or_default()
            }
            Piece::Comma => self.depth = outer,
            Piece::Link => self.depth.links += 1,
            Piece::Branch => self.depth.branches += 1,
            Piece::EndOfStatement | Piece::Else | Piece::Operand => {}
        }
        self.has_ended = matches!(piece, Piece::EndOfBlock | Piece::EndOfStatement);
        self.declarations += usize::from(self.has_ended && self.brackets.is_empty());

        let counts = [
            (
                self.brackets.len(),
                limits::NAGA_NESTING,
                "brackets are open",
            ),
            (
                self.depth.branches,
                limits::NAGA_NESTING,
                "conditions and loops are nested or chained",
            ),
            (
                self.depth.links,
                limits::NAGA_CHAIN,
                "operators and calls are chained",
            ),
            (
                self.declarations,
                limits::NAGA_DECLARATIONS,
                "declarations are made",
            ),
        ];
        match counts.into_iter().find(|(count, limit, _)| count > limit) {
            Some((_, limit, what)) => fail(Code::Limit, span, format!("more than {limit} {what}")),
            None => Ok(()),
        }
    }
}

pub fn check_text(text: &str, comments: Comments) -> Result<()> {
    if text.trim().is_empty() {
        return fail(Code::Empty, Span::NONE, "the input is empty");
    }
    let mut gauge = Gauge::default();
    let mut is_in_directive = false;
    let mut at = 0;
    while at < text.len() {
        let rest = &text[at..];
        let (length, mut piece) = next_piece(rest, comments);
        // A directive is a statement of its own, up to the end of its line.
        if rest.starts_with('#') {
            is_in_directive = true;
        } else if is_in_directive && rest.starts_with('\n') {
            is_in_directive = false;
            piece = Some(Piece::Comma);
        }
        if let Some(piece) = piece {
            gauge.take(piece, Span::new(at, at + length))?;
        }
        at += length;
    }
    Ok(())
}

/// The length of what `text` starts with, and what it is unless it is a space or a comment.
fn next_piece(text: &str, comments: Comments) -> (usize, Option<Piece>) {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let piece = match text.as_bytes() {
        [b'/', b'/', ..] => return (text.find('\n').unwrap_or(text.len()), None),
        [b'/', b'*', ..] => return (comment_length(text, comments), None),
        [b'\\', b'\n', ..] => return (2, None),
        [byte, ..] if byte.is_ascii_whitespace() => return (1, None),
        [b'.', b'0'..=b'9', ..] => Piece::Operand,
        [byte, ..] if is_in_word(byte) => {
            let length = text.bytes().take_while(is_in_word).count();
            return (length, Some(Piece::of_word(&text[..length])));
        }
        [b'(' | b'[' | b'{', ..] => Piece::Open,
        [b')' | b']', ..] => Piece::Close,
        [b'}', ..] => Piece::EndOfBlock,
        [b';', ..] => Piece::EndOfStatement,
        [b',', ..] => Piece::Comma,
        [b'?', ..] => Piece::Branch,
        _ => Piece::Link,
    };
    (1, Some(piece))
}

fn comment_length(text: &str, comments: Comments) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        match &text.as_bytes()[at..] {
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            [b'/', b'*', ..] if comments == Comments::Nest => (at, depth) = (at + 2, depth + 1),
            _ => at += 1,
        }
    }
    at
}
