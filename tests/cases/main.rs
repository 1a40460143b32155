//! Cases for the command line: an input, its commands and their expected output, side by side.
//!
//! `tests/cases/TOPIC/NAME.ll` (or `NAME.txt`) holds one or more lines such as
//!
//! ```text
//! ; RUN: opt --passes dxil-prepare %s
//! ; RUN: compile %s -o - | inspect - | grep Stage Threads
//! ; RUN: not compile %s -o - --root-signature "CBV(b0), CBV(b0)"
//! ```
//!
//! `%s` is the file, `not` expects exit status 1 and `misuse` expects 2. `NAME.out` holds what each
//! line prints, standard error first. `grep` keeps the lines that hold any of its words.
//!
//! Each case is a test named `TOPIC/NAME`, so `cargo test --test cases TEXT` picks some. `BLESS=1`
//! writes their `.out` files. In a build with debug assertions, as here, the verifier runs after
//! every pass. Each shader that a line pipes on as a signed container goes to Microsoft's
//! validator.

mod commands;
#[path = "../shaders/microsoft.rs"]
mod microsoft;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{LazyLock, OnceLock};
use std::{env, fs};

use commands::Transcript;
use libtest_mimic::{Arguments, Failed, Trial};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases");

/// The lines that a failure shows of the expected and of the real output.
const EXCERPT_LINES: usize = 6;

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut cases = Vec::new();
    find_cases(Path::new(FOLDER), &mut cases);
    cases.sort_by_key(Case::name);
    cases
});

struct Case {
    input: PathBuf,
    /// The case's own test and the validator's both need it, and the first to ask makes it.
    transcript: OnceLock<Result<Transcript, String>>,
}

impl Case {
    fn name(&self) -> String {
        let path = self.input.strip_prefix(FOLDER).unwrap().with_extension("");
        path.to_string_lossy().replace('\\', "/")
    }

    fn transcript(&self) -> &Result<Transcript, String> {
        self.transcript.get_or_init(|| commands::run(&self.input))
    }

    fn check(&self) -> Result<(), Failed> {
        let printed = &self.transcript().as_ref()?.text;
        let expected_file = self.input.with_extension("out");
        let expected = fs::read_to_string(&expected_file)
            .unwrap_or_default()
            .replace("\r\n", "\n");
        if *printed == expected {
            return Ok(());
        }
        if env::var_os("BLESS").is_some() {
            return Ok(fs::write(expected_file, printed)?);
        }
        Err(first_difference(&expected, printed).into())
    }
}

/// An `.out` file without its input gives a case too, so that its test fails.
fn find_cases(folder: &Path, found: &mut Vec<Case>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            find_cases(&path, found);
            continue;
        }
        let exists_as = |extension| path.with_extension(extension).exists();
        let input = match path.extension().and_then(|extension| extension.to_str()) {
            Some("ll" | "txt") => path,
            Some("out") if !exists_as("ll") && !exists_as("txt") => path.with_extension("ll"),
            _ => continue,
        };
        let transcript = OnceLock::new();
        found.push(Case { input, transcript });
    }
}

fn first_difference(expected: &str, printed: &str) -> String {
    let pairs = expected.lines().zip(printed.lines());
    let same = pairs.take_while(|(wanted, got)| wanted == got).count();
    let line = same + 1;
    let mut message = format!("the output differs from line {line} (BLESS=1 accepts it)\n");
    for (mark, text) in [('-', expected), ('+', printed)] {
        for line in text.lines().skip(same).take(EXCERPT_LINES) {
            message += &format!("{mark} {line}\n");
        }
    }
    message
}

/// A case whose commands fail is left out, since its own test fails.
fn containers() -> Vec<microsoft::Named> {
    let mut containers = Vec::new();
    for case in CASES.iter() {
        let Ok(transcript) = case.transcript() else {
            continue;
        };
        let name = case.name().replace('/', "-");
        for (index, container) in transcript.containers.iter().enumerate() {
            containers.push((format!("{name}-{index}"), container.clone()));
        }
    }
    containers
}

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for case in CASES.iter() {
        trials.push(Trial::test(case.name(), || case.check()));
    }
    trials.push(microsoft::trial(containers));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
