//! Where the files of `#include` come from.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use hlsl::Included;
use source::{Code, Diagnostic, Result};

/// What a reader of included files gives: a file, none, or the reason why it cannot be read.
pub type IncludeResult = std::result::Result<Option<Included>, String>;

type Reader = dyn Fn(&str) -> IncludeResult + Send + Sync;

/// The files that HLSL may include. By default there are none.
///
/// A file is asked for by each path that an `#include` may mean, until one is found: beside the
/// files that are open, and in [`Options::include_directories`](crate::Options). Those paths have
/// forward slashes.
#[derive(Clone, Default)]
pub struct Includes(Option<Arc<Reader>>);

impl Includes {
    /// Files from pairs of a path and a text. A path may have either slash.
    pub fn from_map<P, T>(files: impl IntoIterator<Item = (P, T)>) -> Includes
    where
        P: AsRef<str>,
        T: Into<String>,
    {
        let files: BTreeMap<String, String> = files
            .into_iter()
            .map(|(path, text)| (Includes::normalize(path.as_ref()), text.into()))
            .collect();
        Includes::from_fn(move |path| files.get(path).cloned())
    }

    /// Files from a function that gives the text at a path, which is [normalized](Self::normalize).
    pub fn from_fn(read: impl Fn(&str) -> Option<String> + Send + Sync + 'static) -> Includes {
        Includes::from_reader(move |path| {
            let identity = Includes::normalize(path);
            Ok(read(&identity).map(|text| Included { text, identity }))
        })
    }

    /// Files from a file system, in which reading can fail and links give a file several paths. A
    /// path keeps its `..` steps.
    pub fn from_reader(read: impl Fn(&str) -> IncludeResult + Send + Sync + 'static) -> Includes {
        Includes(Some(Arc::new(read)))
    }

    /// `path` with forward slashes, without `.`, and with `..` only at its start.
    pub fn normalize(path: &str) -> String {
        let path = path.replace('\\', "/");
        let relative = path.trim_start_matches('/');
        let root = &path[..path.len() - relative.len()];
        let mut steps = Vec::new();
        for step in relative.split('/') {
            match step {
                "" | "." => {}
                ".." if steps.last().is_some_and(|&last| last != "..") => {
                    steps.pop();
                }
                _ => steps.push(step),
            }
        }
        format!("{root}{}", steps.join("/"))
    }

    pub(crate) fn read(&self, path: &str) -> IncludeResult {
        self.0.as_ref().map_or(Ok(None), |read| read(path))
    }
}

impl fmt::Debug for Includes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Includes").finish_non_exhaustive()
    }
}

/// Two are equal if one is a clone of the other.
impl PartialEq for Includes {
    fn eq(&self, other: &Includes) -> bool {
        match (&self.0, &other.0) {
            (Some(own), Some(other)) => Arc::ptr_eq(own, other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}

impl Eq for Includes {}

/// A reader that is borrowed for one compilation, as the front end takes it.
#[derive(Clone, Copy)]
pub struct BorrowedReader<'a>(pub &'a dyn Fn(&str) -> IncludeResult);

impl hlsl::Includes for BorrowedReader<'_> {
    fn read(&mut self, path: &str) -> Result<Option<Included>> {
        (self.0)(path).map_err(|reason| {
            Diagnostic::error(Code::Io, format!("cannot read {path}: {reason}")).into()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Includes;

    #[test]
    fn a_path_loses_its_detours() {
        assert_eq!(Includes::normalize(".\\a/b/..//c.h"), "a/c.h");
        assert_eq!(Includes::normalize("a/../../../c.h"), "../../c.h");
        assert_eq!(Includes::normalize("/a/./c.h"), "/a/c.h");
    }
}
