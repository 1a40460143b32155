//! `@FILE`, which stands for the words in a file.

use std::path::{Path, PathBuf};

use source::{Code, Diagnostic, Error, limits};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::session::Session;

/// A command line with no `@FILE` left.
#[derive(Default)]
pub struct Expanded {
    pub words: Vec<String>,
    /// The files that were read for it.
    pub files: Vec<PathBuf>,
}

pub fn expand(words: &[String], session: &mut Session) -> Outcome<Expanded> {
    let mut expanded = Expanded::default();
    let mut pending: Vec<String> = words.iter().rev().cloned().collect();
    while let Some(word) = pending.pop() {
        let Some(path) = word.strip_prefix('@').map(Path::new) else {
            expanded.words.push(word);
            continue;
        };
        if expanded.files.len() == limits::RESPONSE_FILES {
            let most = limits::RESPONSE_FILES;
            let message = format!("the command reads more than {most} response files");
            let error = Diagnostic::error(Code::Limit, message).help("one may name itself");
            return Err(Error::from(error).into());
        }
        let Some(words) = split(&session.read_text(path)?) else {
            let message = format!("a quote in {} is not closed", path.display());
            return Err(Failure::usage(message, "close it on the same line"));
        };
        pending.extend(words.into_iter().rev());
        expanded.files.push(path.into());
    }
    Ok(expanded)
}

/// The words of a file, or `None` if a quote is left open. A line that starts with `#` is a
/// comment.
fn split(text: &str) -> Option<Vec<String>> {
    let lines = text.split(['\r', '\n']).map(str::trim_start);
    let mut words = Vec::new();
    for mut rest in lines.filter(|line| !line.starts_with('#')) {
        while !rest.is_empty() {
            let (word, after) = first_word(rest)?;
            words.push(word);
            rest = after.trim_start();
        }
    }
    Some(words)
}

/// The word that `text` starts with, and what follows it.
///
/// Double quotes are Windows' own, so a backslash in a path needs no escape. Single quotes count
/// at the start of a word, where build tools on other systems put them.
fn first_word(text: &str) -> Option<(String, &str)> {
    if let Some(quoted) = text.strip_prefix('\'') {
        let (word, after) = quoted.split_once('\'')?;
        return Some((word.into(), after));
    }
    let mut word = String::new();
    let mut is_quoted = false;
    let mut backslashes = 0;
    for (offset, c) in text.char_indices() {
        match c {
            // Before a quote, two backslashes stand for one, and an odd one escapes it.
            '"' => {
                word.truncate(word.len() - backslashes + backslashes / 2);
                if backslashes % 2 == 1 {
                    word.push('"');
                } else {
                    is_quoted = !is_quoted;
                }
            }
            _ if c.is_whitespace() && !is_quoted => return Some((word, &text[offset..])),
            _ => word.push(c),
        }
        backslashes = if c == '\\' { backslashes + 1 } else { 0 };
    }
    (!is_quoted).then_some((word, ""))
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn quotes_group_and_backslashes_stay() {
        let text = "# flags\r\n-I \"C:\\a b\\\\\" c\\d.hlsl\n  -DS=\\\"x\\\" 'e f' it's";
        let words = ["-I", "C:\\a b\\", "c\\d.hlsl", "-DS=\"x\"", "e f", "it's"];
        assert_eq!(split(text).unwrap(), words);
        assert_eq!(split("-I \"a\nb\""), None);
    }
}
