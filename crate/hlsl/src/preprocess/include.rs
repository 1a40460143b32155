//! Where included files come from, and which paths an `#include` may mean.

use source::Result;

/// The files that a compilation may read.
pub trait Includes {
    /// The file at `path`, or `None` if there is none. The path has forward slashes.
    fn read(&mut self, path: &str) -> Result<Option<Included>>;
}

pub struct Included {
    pub text: String,
    /// A name that all paths to one file share, so that `#pragma once` knows it again.
    pub identity: String,
}

/// Finds no file.
pub struct NoIncludes;

impl Includes for NoIncludes {
    fn read(&mut self, _path: &str) -> Result<Option<Included>> {
        Ok(None)
    }
}

/// The part of `path` before the file's name, with its last slash.
pub fn directory_of(path: &str) -> &str {
    path.rfind(['/', '\\']).map_or("", |slash| &path[..=slash])
}

/// The path of `name` within `directory`, with forward slashes and no needless `.`.
///
/// A `..` stays, since only the file system knows where it leads from a symbolic link.
pub fn resolve(directory: &str, name: &str) -> String {
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    let joined = if name.starts_with(['/', '\\']) || has_drive || directory.is_empty() {
        name.replace('\\', "/")
    } else {
        format!("{directory}/{name}").replace('\\', "/")
    };
    let relative = joined.trim_start_matches('/');
    // Two slashes start a network path.
    let root = &joined[..(joined.len() - relative.len()).min(2)];
    let steps: Vec<&str> = relative
        .split('/')
        .filter(|step| !matches!(*step, "" | "."))
        .collect();
    format!("{root}{}", steps.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_slash_leads_to_one_path() {
        assert_eq!(resolve(directory_of("a\\b.hlsl"), ".\\c//d.h"), "a/c/d.h");
        assert_eq!(resolve("a", "/b/../c.h"), "/b/../c.h");
        assert_eq!(resolve("a", "C:\\c.h"), "C:/c.h");
    }
}
