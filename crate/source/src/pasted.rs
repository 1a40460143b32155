//! Text as people hand it over: pasted from a chat or a web page, or not text at all.

use std::borrow::Cow;
use std::ops::Range;

use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::encoding::check_size;
use crate::error::Result;
use crate::line_endings::with_line_feeds;
use crate::span::Span;
use crate::suggestion::Command;

/// A binary format that gets mistaken for text.
struct BinaryFormat {
    /// How it starts once it is decoded, when each byte that is no UTF-8 has become U+FFFD.
    magic: &'static str,
    name: &'static str,
    remedy: &'static str,
    command: Option<Command>,
}

const BINARY_FORMATS: &[BinaryFormat] = &[
    BinaryFormat {
        magic: "DXBC",
        name: "a compiled shader container",
        remedy: "turn it into text first",
        command: Some(Command::Disassemble),
    },
    BinaryFormat {
        magic: "BC\u{fffd}",
        name: "LLVM bitcode",
        remedy: "`llvm-dis` turns clang's bitcode into text (or give clang `-S`); for DXIL bitcode",
        command: Some(Command::Disassemble),
    },
    BinaryFormat {
        magic: "\x03\x02\x23\x07",
        name: "SPIR-V",
        remedy: "compile its bytes as SPIR-V, and state no other language",
        command: None,
    },
    BinaryFormat {
        magic: "\x1F\u{fffd}",
        name: "a gzip archive",
        remedy: "unpack it first",
        command: None,
    },
    BinaryFormat {
        magic: "PK\x03\x04",
        name: "a zip archive",
        remedy: "unpack it first",
        command: None,
    },
];

/// A stray zero byte does no harm, but more than so many are binary data or UTF-16.
const MOST_ZERO_BYTES: usize = 4;

/// Blanks what a paste brings along: odd spaces, and all that is outside a Markdown fence. Old Mac
/// line endings become line feeds. No byte moves, so a span in the result is a span in `text`.
///
/// It fails if `text` is no text, or holds several fenced blocks.
pub fn tidy(text: &str) -> Result<Cow<'_, str>> {
    check_size(text.len())?;
    check_is_text(text)?;
    let mut text = with_line_feeds(text);
    if !text.is_ascii() && text.contains(is_odd_space) {
        text = with_plain_spaces(&text).into();
    }
    let Some(block) = fenced_block(&text)? else {
        return Ok(text);
    };
    let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
    let before: String = text[..block.start].bytes().map(blank).collect();
    Ok(format!("{before}{}", &text[block]).into())
}

/// Fails if `text` was decoded from a binary file.
pub fn check_is_text(text: &str) -> Result<()> {
    if let Some(format) = BINARY_FORMATS
        .iter()
        .find(|format| text.starts_with(format.magic))
    {
        let message = format!("the input is {}, not text", format.name);
        let mut error = Diagnostic::error(Code::NotText, message).help(format.remedy);
        if let Some(command) = format.command {
            error = error.suggest_command(command);
        }
        return Err(error.into());
    }
    let zero_bytes = text.trim_end_matches('\0').matches('\0').count();
    if zero_bytes > MOST_ZERO_BYTES {
        let message =
            "the input holds zero bytes, so it is binary, or UTF-16 without a byte order mark";
        let remedy = "if it is text, save it as UTF-8, or as UTF-16 with a byte order mark";
        return Err(Diagnostic::error(Code::NotText, message)
            .help(remedy)
            .into());
    }
    Ok(())
}

/// No-break and other spaces from web pages, zero-width ones, and the byte order mark.
fn is_odd_space(c: char) -> bool {
    matches!(
        c,
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}'
    )
}

/// Replaces each byte of an odd space by a plain one, except in a string.
fn with_plain_spaces(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut is_quoted = false;
    for c in text.chars() {
        match c {
            '"' => is_quoted = !is_quoted,
            '\n' => is_quoted = false,
            _ => {}
        }
        if is_odd_space(c) && !is_quoted {
            plain.push_str(&" ".repeat(c.len_utf8()));
        } else {
            plain.push(c);
        }
    }
    plain
}

/// The one fenced block in `text`, if it has a fence.
fn fenced_block(text: &str) -> Result<Option<Range<usize>>> {
    if !text.contains('`') && !text.contains('~') {
        return Ok(None);
    }
    let mut fences = Vec::new();
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~") {
            fences.push(offset..offset + line.len());
        }
        offset += line.len();
    }
    match &fences[..] {
        [] => Ok(None),
        [open] => Ok(Some(open.end..text.len())),
        [open, close] => Ok(Some(open.end..close.start)),
        [_, _, third, ..] => {
            let message = "the input holds more than one Markdown code block";
            let span = Span::new(third.start, third.end);
            let error = Diagnostic::error(Code::Syntax, message).at(span);
            Err(error.help("keep only the one that you mean").into())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::tidy;

    fn refusal(bytes: &[u8]) -> String {
        let text = crate::decode(bytes).unwrap();
        tidy(&text).unwrap_err().located(&text).render("in")
    }

    #[test]
    fn old_line_endings_are_replaced() {
        assert_eq!(tidy("a\rb\r\nc\r").unwrap(), "a\nb\r\nc\n");
    }

    #[test]
    fn a_fenced_block_keeps_its_place() {
        assert_eq!(
            tidy("é:\n```llvm\r\nx\n```\nmore").unwrap(),
            "   \n        \nx\n"
        );
        assert_eq!(tidy("\u{feff}```\nx").unwrap(), "      \nx");
        assert_eq!(tidy("; ```\nx").unwrap(), "; ```\nx");
    }

    #[test]
    fn odd_spaces_become_plain_except_in_a_string() {
        assert_eq!(
            tidy("a\u{a0}\"\u{a0}\"\u{200b}b").unwrap(),
            "a  \"\u{a0}\"   b"
        );
    }

    #[test]
    fn two_fenced_blocks_are_in_doubt() {
        assert!(
            refusal(b"```\na\n```\n```\nb\n```\n")
                .starts_with("in:4:1: error: the input holds more than one")
        );
    }

    #[test]
    fn what_is_no_text_is_named() {
        assert!(refusal(b"DXBC\x01\x02").contains("dxil-prep disassemble"));
        assert!(refusal(b"BC\xC0\xDE\x35\x14").contains("llvm-dis"));
        assert!(refusal(b"\x1F\x8B\x08").contains("gzip"));
        assert!(refusal(b"t\0a\0r\0g\0e\0t\0").contains("save it as UTF-8"));
    }
}
