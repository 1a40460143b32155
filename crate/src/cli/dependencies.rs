//! Dependency files, in the form that Make and Ninja read.

use std::path::Path;

use super::host::is_standard_stream;

/// A rule that says that `target` is made of `files`.
pub fn make_rule(target: &Path, files: &[&Path]) -> String {
    let named = files.iter().filter(|file| !is_standard_stream(file));
    let files: Vec<String> = named.map(|file| escape(file)).collect();
    format!("{}: {}\n", escape(target), files.join(" \\\n "))
}

fn escape(path: &Path) -> String {
    let path = path.to_string_lossy();
    path.replace(' ', "\\ ")
        .replace('#', "\\#")
        .replace('$', "$$")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_make_would_misread_is_escaped() {
        let files = ["a b.hlsl", "-", "#$.h"].map(Path::new);
        let rule = make_rule(Path::new("out"), &files);
        assert_eq!(rule, "out: a\\ b.hlsl \\\n \\#$$.h\n");
    }
}
