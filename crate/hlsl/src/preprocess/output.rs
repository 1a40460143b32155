//! What preprocessing gives.

use source::{Sources, Span};

use crate::token::{Token, TokenKind};

/// Up to so many lines that yield no token are printed as empty lines, and more as a `#line`.
const MOST_BLANK_LINES: u32 = 8;

pub struct Preprocessed<'a> {
    /// They end with `End`.
    pub tokens: Vec<Token<'a>>,
    /// The paths of the included files, in the order in which they were first read.
    pub dependencies: Vec<String>,
    /// The text of the macro that the options name as the root signature, and its definition.
    pub root_signature: Option<(String, Span)>,
}

impl Preprocessed<'_> {
    /// HLSL with no macro or include, in which each line keeps its file and number.
    pub fn print(&self, sources: &Sources, main_path: &str) -> String {
        let mut text = String::new();
        let mut current: Option<(String, u32)> = None;
        let mut previous: Option<&Token> = None;
        for token in self.tokens.iter().filter(|token| !token.is_end()) {
            let is_pragma = token.kind == TokenKind::Pragma;
            if is_pragma && token.text == "once" {
                continue;
            }
            let follows_pragma = previous.is_none_or(|last| last.kind == TokenKind::Pragma);
            if token.starts_line || is_pragma || follows_pragma {
                let location = sources.location(token.span);
                let file = location.file.unwrap_or_else(|| main_path.into());
                start_line(&mut text, current.as_ref(), &file, location.line);
                text.extend((1..location.column).map(|_| ' ').take_while(|_| !is_pragma));
                current = Some((file, location.line));
            } else if token.follows_space || previous.is_some_and(|last| could_merge(last, token)) {
                text.push(' ');
            }
            if is_pragma {
                text.push_str("#pragma ");
            }
            text.push_str(token.text);
            previous = Some(token);
        }
        text + "\n"
    }
}

fn start_line(text: &mut String, current: Option<&(String, u32)>, file: &str, line: u32) {
    if let Some((current_file, current_line)) = current {
        let distance = line.saturating_sub(*current_line);
        if current_file == file && (1..=MOST_BLANK_LINES).contains(&distance) {
            text.push_str(&"\n".repeat(distance as usize));
            return;
        }
        text.push('\n');
    }
    text.push_str(&format!("#line {line} {file:?}\n"));
}

/// Whether two tokens that a macro brought together might read as one.
fn could_merge(left: &Token, right: &Token) -> bool {
    let were_written_together =
        left.span.end == right.span.start && left.span.file == right.span.file;
    let is_separator = |token: &Token| "()[]{},;".contains(token.text);
    !were_written_together && !is_separator(left) && !is_separator(right)
}
