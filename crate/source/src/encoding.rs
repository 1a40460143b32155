//! From the bytes of a file to text.

use std::borrow::Cow;

use crate::code::Code;
use crate::error::{Result, fail};
use crate::limits;
use crate::span::Span;

/// Reads the bytes of a text file, as UTF-8 or as the UTF-16 that a byte order mark announces.
///
/// Other bytes become U+FFFD, which does no harm in a comment.
///
/// # Errors
///
/// If the file is too large.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    check_size(bytes.len())?;
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}

/// Refuses an input of so many bytes, if that is past the limit.
pub fn check_size(bytes: usize) -> Result<()> {
    if bytes <= limits::INPUT_BYTES {
        return Ok(());
    }
    let mebibytes = limits::INPUT_BYTES >> 20;
    fail(
        Code::Limit,
        Span::NONE,
        format!("the input is larger than the limit of {mebibytes} MiB"),
    )
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_marked_encoding_gives_the_same_text() {
        let text = "; é😀\nx";
        let marked = format!("\u{feff}{text}");
        assert_eq!(decode(marked.as_bytes()).unwrap(), text);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = marked.encode_utf16().flat_map(order).collect();
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }
}
