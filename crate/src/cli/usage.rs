//! What lies around clap: LLVM's spelling of options on the way in, and faults as diagnostics on
//! the way out.

use std::ffi::OsString;

use clap::ValueEnum;
use clap::error::ErrorKind;

use super::failure::Failure;
use super::messages::{ErrorFormat, PROGRAM};
use crate::Language;

/// LLVM's tools take long options after one dash, as in `-passes=a,b`. This gives each its second
/// dash.
pub fn with_two_dashes(mut words: Vec<OsString>, program: &clap::Command) -> Vec<OsString> {
    let commands = program.get_subcommands().chain([program]);
    let declared = commands
        .flat_map(clap::Command::get_arguments)
        .filter_map(clap::Arg::get_long);
    let long_names: Vec<&str> = declared.chain(["help"]).collect();
    let own = own_words(&words);
    for word in words[..own].iter_mut().take_while(|word| *word != "--") {
        let text = word.to_string_lossy();
        let name = text
            .strip_prefix('-')
            .and_then(|option| option.split('=').next());
        if name.is_some_and(|name| long_names.contains(&name)) {
            *word = OsString::from_iter([OsString::from("-"), word.clone()]);
        }
    }
    words
}

/// How many of the words are this program's own. Those after the command `dxc` are in DXC's form.
fn own_words(words: &[OsString]) -> usize {
    let is_global = |word: &OsString| {
        let text = word.to_string_lossy();
        text.starts_with('-') || ErrorFormat::from_str(&text, false).is_ok()
    };
    match words.iter().position(|word| !is_global(word)) {
        Some(command) if words[command] == "dxc" => command,
        _ => words.len(),
    }
}

/// The format that a faulty command line asks for, in which its fault is reported too.
pub fn error_format_in(words: &[OsString]) -> ErrorFormat {
    let is_joined = words.iter().any(|word| word == "--error-format=json");
    let is_apart = words
        .windows(2)
        .any(|pair| pair == ["--error-format", "json"]);
    if is_joined || is_apart {
        ErrorFormat::Json
    } else {
        ErrorFormat::Human
    }
}

/// Clap's message as a diagnostic, with its tip or else the usage as the remedy.
pub fn explain(error: &clap::Error, words: &[OsString]) -> Failure {
    let text = error.to_string();
    let first_paragraph = text.split("\n\n").next().unwrap_or_default();
    let message: Vec<&str> = first_paragraph
        .trim_start_matches("error: ")
        .lines()
        .map(str::trim)
        .collect();

    let line_after = |label| {
        text.lines()
            .find_map(|line| line.trim().strip_prefix(label))
    };
    let first_word = words
        .first()
        .map(|word| word.to_string_lossy())
        .unwrap_or_default();
    let is_source = Language::of_path(&first_word).is_some();
    let remedy = if error.kind() == ErrorKind::InvalidSubcommand && is_source {
        format!("to compile it: {PROGRAM} compile {first_word} -o shader.dxil")
    } else if first_word.starts_with("-T") || first_word.starts_with("-E") {
        format!("for DXC's flags: {PROGRAM} dxc {first_word} ...")
    } else if let Some(tip) = line_after("tip: ") {
        tip.into()
    } else if let Some(usage) = line_after("Usage: ") {
        format!("usage: {usage} (--help says more)")
    } else {
        "--help lists the options".into()
    };
    Failure::usage(message.join(" "), remedy)
}
