//! From the words of a command line to a request.

use std::path::{Path, PathBuf};

use source::spelling::nearest;

use super::flags::{Action, DIRECTORY, FILE, FLAGS, Flag};
use super::other_flags::{Refusal, is_harmless, refusal_of};
use super::request::{Request, Task};
use crate::Language;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::host::{Host, STANDARD_STREAM, is_standard_stream};

/// Flags that contradict each other.
const OPPOSITES: [[&str; 2]; 6] = [
    ["Zi", "Zs"],
    ["Zss", "Zsb"],
    ["Zpr", "Zpc"],
    ["pack-optimized", "pack-prefix-stable"],
    ["enable-payload-qualifiers", "disable-payload-qualifiers"],
    ["P", "M"],
];

/// What one word is.
enum Word<'a> {
    Input,
    /// With the rest of the word.
    Honoured(&'static Flag, &'a str),
    Harmless,
    Refused(&'static Refusal),
    Unknown,
}

pub fn parse(words: &[String], host: &dyn Host) -> Outcome<Request> {
    let mut request = Request::default();
    let mut given = Vec::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        if word == "--" {
            request.inputs.extend(words.by_ref().cloned());
            break;
        }
        match classify(word, host) {
            Word::Input => request.inputs.push(word.clone()),
            Word::Honoured(flag, rest) => {
                given.push(flag.name);
                apply(flag, rest, &mut words, &mut request)?;
            }
            Word::Harmless => {}
            Word::Refused(refusal) => {
                let message = format!("{word} is not supported: {}", refusal.reason);
                return Err(Failure::usage(message, refusal.remedy));
            }
            Word::Unknown => return Err(unknown(word)),
        }
    }
    let is_contradiction = |pair: &&[&str; 2]| pair.iter().all(|name| given.contains(name));
    if let Some([first, second]) = OPPOSITES.iter().find(is_contradiction) {
        let message = format!("-{first} and -{second} contradict each other");
        return Err(Failure::usage(message, "give one of them"));
    }
    if !matches!(request.task, Task::Help | Task::Version) {
        request.debug.check()?;
        request.options.debug = request.debug.is_wanted();
        request.pdb = request.debug.pdb_file().map(PathBuf::from);
        settle_files(&mut request)?;
    }
    Ok(request)
}

fn classify<'a>(word: &'a str, host: &dyn Host) -> Word<'a> {
    if let Some(name) = word.strip_prefix("--").or(word.strip_prefix('-')) {
        return if name.is_empty() {
            Word::Input
        } else {
            find(name)
        };
    }
    let Some(name) = word.strip_prefix('/') else {
        return Word::Input;
    };
    let meaning = find(name);
    if host.file_id(Path::new(word)).is_some() || looks_like_path(name, &meaning) {
        return Word::Input;
    }
    meaning
}

/// Whether a word that starts with `/` and names no file is still a path, as `/Data/lost.hlsl` is.
/// `name` is the word without that `/`, and `meaning` is what it would be as a flag.
fn looks_like_path(name: &str, meaning: &Word) -> bool {
    let before_value = name.split('=').next().unwrap_or_default();
    let is_source = Language::of_path(before_value).is_some();
    match meaning {
        Word::Honoured(flag, _) if matches!(flag.action, Action::Text(FILE, _)) => false,
        Word::Honoured(flag, _) if matches!(flag.action, Action::Text(DIRECTORY, _)) => is_source,
        Word::Refused(_) => is_source,
        _ => is_source || before_value.contains('/'),
    }
}

/// What a word means, without its `-` or `/`. The flag with the longest name that fits counts.
fn find(name: &str) -> Word<'_> {
    let dashed = name.replace('_', "-");
    if is_harmless(&dashed) {
        return Word::Harmless;
    }
    if let Some(refusal) = refusal_of(&dashed) {
        return Word::Refused(refusal);
    }
    let fits = |flag: &&Flag| match flag.action {
        Action::Switch(_) => dashed == flag.name,
        _ => dashed.starts_with(flag.name),
    };
    match FLAGS.iter().filter(fits).max_by_key(|flag| flag.name.len()) {
        Some(flag) => Word::Honoured(flag, &name[flag.name.len()..]),
        None => Word::Unknown,
    }
}

/// Carries out a flag. Its value is the `rest` of its word, or else the next of `words`.
fn apply<'a>(
    flag: &Flag,
    rest: &'a str,
    words: &mut impl Iterator<Item = &'a String>,
    request: &mut Request,
) -> Outcome {
    let name = flag.name;
    let mut value = |form: &str| {
        let value = match rest {
            "" => words.next().map(String::as_str),
            _ => Some(rest.strip_prefix('=').unwrap_or(rest)),
        };
        value.filter(|value| !value.is_empty()).ok_or_else(|| {
            Failure::usage(
                format!("-{name} needs a value"),
                format!("give -{name} {form}"),
            )
        })
    };
    match flag.action {
        Action::Switch(set) => set(request),
        Action::Suffix(_, set) => set(request, rest),
        Action::Text(form, set) => set(request, value(form)?),
        Action::Choice(form, set) => {
            let value = value(form)?;
            if set(request, value).is_none() {
                let message = format!("`{value}` is no value of -{name}");
                return Err(Failure::usage(message, format!("give -{name} {form}")));
            }
        }
    }
    Ok(())
}

fn unknown(word: &str) -> Failure {
    let mut names = FLAGS.iter().map(|flag| flag.name);
    let remedy = match nearest(word.trim_start_matches(['-', '/']), &mut names) {
        Some(name) => format!("did you mean -{name}?"),
        None => "-help lists the flags".into(),
    };
    Failure::usage(format!("there is no flag {word}"), remedy)
}

/// Leaves one input, and names exactly the outputs that the task writes.
fn settle_files(request: &mut Request) -> Outcome {
    // In FXC's form, the output follows `-P`.
    if let Task::Preprocess { inputs_before } = request.task {
        let has_two_files = request.inputs.len() == 2 && inputs_before < 2;
        if has_two_files && request.preprocessed.is_none() {
            request.preprocessed = Some(request.inputs.remove(inputs_before).into());
        }
    }
    let input = match &request.inputs[..] {
        [only] => PathBuf::from(only),
        [] => return Err(Failure::usage("no input is named", "give an HLSL file")),
        [first, second, ..] => {
            let message = format!("both {first} and {second} are taken as the input");
            let remedy = "give one file; `dxil-prep compile --out-dir` takes many";
            return Err(Failure::usage(message, remedy));
        }
    };
    let beside_input = |extension| {
        if is_standard_stream(&input) {
            return input.clone();
        }
        input.with_extension(extension)
    };
    if request.wants_dependencies {
        request.dependencies.get_or_insert(beside_input("d"));
    }
    let has_products = request.has_products();
    if request.task == Task::Compile && request.dependencies.is_some() && !has_products {
        request.task = Task::ListDependencies;
    }
    match request.task {
        Task::Preprocess { .. } => {
            request.preprocessed.get_or_insert(beside_input("i"));
        }
        Task::ListDependencies => {
            request.dependencies.get_or_insert(STANDARD_STREAM.into());
        }
        _ if !has_products => request.listing = Some(STANDARD_STREAM.into()),
        _ => {}
    }
    check_outputs(request)
}

fn check_outputs(request: &Request) -> Outcome {
    let is_preprocessing = matches!(request.task, Task::Preprocess { .. });
    if is_preprocessing && request.has_products() {
        let message = "-P compiles nothing, so there is no container to write";
        return Err(Failure::usage(message, "name its output with -Fi"));
    }
    if !is_preprocessing && request.preprocessed.is_some() {
        return Err(Failure::usage("-Fi names the output of -P", "give -P too"));
    }
    if request.extracts_root_signature && request.container.is_none() {
        let message = "-extractrootsignature has no file to write";
        return Err(Failure::usage(message, "give -Fo FILE"));
    }
    Ok(())
}
