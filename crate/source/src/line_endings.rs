//! Line endings, of which old Mac files have their own.

use std::borrow::Cow;

/// Turns each carriage return that ends a line alone into a line feed.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let is_before_line_feed = |(offset, _)| text[offset..].starts_with("\r\n");
    if text.match_indices('\r').all(is_before_line_feed) {
        return text.into();
    }
    let lines = text.split("\r\n").map(|line| line.replace('\r', "\n"));
    lines.collect::<Vec<_>>().join("\r\n").into()
}
