//! From the bytes of a file, as editors and shells save it, to the text that was meant.

use std::borrow::Cow;

use crate::diagnostic::{Diagnostic, Result, Span};
use crate::{census, limits};

/// How much of a file is searched for signs of binary data or of a Markdown fence.
const HEAD_BYTES: usize = 16 << 10;

/// Binary formats that get mistaken for text: magic number, name and remedy.
const BINARY_FORMATS: &[(&[u8], &str, &str)] = &[
    (b"DXBC", "a compiled shader container", "`dxil-prep disassemble` turns it into text"),
    (b"BC\xC0\xDE", "LLVM bitcode", BITCODE_REMEDY),
    (b"\xDE\xC0\x17\x0B", "LLVM bitcode", BITCODE_REMEDY),
    (b"\x03\x02\x23\x07", "SPIR-V", "compile the shader for a `dxil` target instead"),
    (b"\x1F\x8B", "a gzip archive", "unpack it first"),
    (b"PK\x03\x04", "a zip archive", "unpack it first"),
];

const BITCODE_REMEDY: &str =
    "`llvm-dis` turns clang's bitcode into text (or give clang `-S`); `dxil-prep disassemble` does it for DXIL bitcode";

/// Reads the bytes of a text file: LLVM text, a pipeline file or a root signature string.
///
/// It takes UTF-8 and UTF-16, with or without a byte order mark. Bytes that are neither become U+FFFD, which does no
/// harm in a comment. Text around a Markdown code fence is blanked, so that lines keep their numbers.
///
/// # Errors
///
/// If the file is binary, too large, or holds several fenced blocks.
///
/// ```
/// assert_eq!(dxil_prep::decode(b"\xFF\xFEo\0k\0").unwrap(), "ok");
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    check_size(bytes.len())?;
    if let Some((_, name, remedy)) = BINARY_FORMATS.iter().find(|(magic, ..)| bytes.starts_with(magic)) {
        return Err(Diagnostic::error("not-text", ["the input is ", name, ", not text"].concat()).help(*remedy).into());
    }
    let mut text = match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [1..=255, 0, 1..=255, 0, ..] => from_utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, 0, 1..=255, ..] => from_utf16(bytes, u16::from_be_bytes),
        _ => from_utf8(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)),
    };
    // A stray zero does no harm, but this many are binary data.
    if memchr::memchr_iter(0, head(text.trim_end_matches('\0'))).nth(4).is_some() {
        let error = Diagnostic::error("not-text", "the input is not UTF-8 or UTF-16 text: it holds zero bytes");
        return Err(error.help("if it is text in another encoding, save it as UTF-8").into());
    }
    if head(&text).contains(&b'\r') && !head(&text).contains(&b'\n') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    match tidy(&text).map_err(|error| error.located(&text))? {
        Cow::Owned(tidied) => Ok(tidied.into()),
        Cow::Borrowed(_) => Ok(text),
    }
}

/// Blanks what a paste brings along: odd spaces, and all that is outside a Markdown fence. No byte moves, so a span in
/// the result is a span in `text`.
pub fn tidy(text: &str) -> Result<Cow<'_, str>> {
    check_size(text.len())?;
    let text =
        if census::is_ascii(text) || !text.contains(is_odd_space) { text.into() } else { with_plain_spaces(text) };
    let Some((start, end)) = fenced_block(&text)? else { return Ok(text) };
    let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
    let mut tidied: String = text[..start].bytes().map(blank).collect();
    tidied.push_str(&text[start..end]);
    Ok(tidied.into())
}

/// No-break and other spaces from web pages, zero-width ones, and the byte order mark.
fn is_odd_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}')
}

fn with_plain_spaces(text: &str) -> Cow<'static, str> {
    let (mut plain, mut is_quoted) = (String::with_capacity(text.len()), false);
    for c in text.chars() {
        is_quoted = c != '\n' && is_quoted != (c == '"');
        if is_odd_space(c) && !is_quoted {
            plain.push_str(&"   "[..c.len_utf8()]);
        } else {
            plain.push(c);
        }
    }
    plain.into()
}

/// The range of the one fenced block in `text`, if it has a fence.
fn fenced_block(text: &str) -> Result<Option<(usize, usize)>> {
    if memchr::memchr2(b'`', b'~', head(text)).is_none() {
        return Ok(None);
    }
    let (mut start, mut end, mut offset) = (None, None, 0);
    for line in text.split_inclusive('\n') {
        let next = offset + line.len();
        if start.is_none() && offset > HEAD_BYTES {
            break;
        }
        if line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~") {
            match (start, end) {
                (None, _) => start = Some(next),
                (_, None) => end = Some(offset),
                _ => {
                    let error = Diagnostic::error("syntax", "the input holds more than one Markdown code block");
                    return Err(error.at(Span::new(offset, next)).help("keep only the one that you mean").into());
                }
            }
        }
        offset = next;
    }
    Ok(start.map(|start| (start, end.unwrap_or(text.len()))))
}

fn head(text: &str) -> &[u8] {
    &text.as_bytes()[..text.len().min(HEAD_BYTES)]
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > limits::INPUT_BYTES {
        let message = format!("the input is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20);
        return Err(Diagnostic::error("limit", message).into());
    }
    Ok(())
}

fn from_utf8(bytes: &[u8]) -> Cow<'_, str> {
    // The strict check is several times faster on ASCII than the lossy one.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(bytes: &[u8]) -> String {
        decode(bytes).unwrap_err().render("in")
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "; é😀\nx";
        let marked = format!("\u{feff}{text}");
        assert_eq!(decode(marked.as_bytes()).unwrap(), text);
        for source in [text, &marked] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(decode(&source.encode_utf16().flat_map(order).collect::<Vec<_>>()).unwrap(), text);
            }
        }
    }

    #[test]
    fn stray_bytes_and_old_line_ends_are_replaced() {
        assert_eq!(decode(b"; caf\xE9\rx\r").unwrap(), "; caf\u{fffd}\nx\n");
    }

    #[test]
    fn a_fenced_block_keeps_its_place() {
        assert_eq!(tidy("é:\n```llvm\r\nx\n```\nmore").unwrap(), "   \n        \nx\n");
        assert_eq!(tidy("\u{feff}```\nx").unwrap(), "      \nx");
        assert_eq!(tidy("; ```\nx").unwrap(), "; ```\nx");
    }

    #[test]
    fn odd_spaces_become_plain_except_in_a_string() {
        assert_eq!(tidy("a\u{a0}\"\u{a0}\"\u{200b}b").unwrap(), "a  \"\u{a0}\"   b");
    }

    #[test]
    fn two_fenced_blocks_are_in_doubt() {
        assert!(refusal(b"```\na\n```\n```\nb\n```\n").starts_with("in:4:1: error: the input holds more than one"));
    }

    #[test]
    fn binary_files_are_named() {
        assert!(refusal(b"DXBC\x01\x02").contains("dxil-prep disassemble"));
        assert!(refusal(b"BC\xC0\xDE\x35\x14").contains("llvm-dis"));
        assert!(refusal(b"\x7FELF\x02\0\0\0\0\0\x01").contains("zero bytes"));
    }
}
