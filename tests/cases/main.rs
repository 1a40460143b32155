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
//! `BLESS=1` writes those files, and `CASE=text` runs the cases whose path holds the text. In a
//! build with debug assertions, as here, the verifier runs after every pass. Each shader that a
//! line pipes on as a signed container goes to Microsoft's validator.

#[path = "../shaders/microsoft.rs"]
mod microsoft;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::Mutex;
use std::{env, fs, thread};

/// The files of the containers that the cases have made.
static CONTAINERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn inputs_under(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        match path.extension().and_then(|extension| extension.to_str()) {
            _ if path.is_dir() => inputs_under(&path, found),
            Some("ll" | "txt") => found.push(path),
            Some("out") => {
                let has_input = ["ll", "txt"]
                    .iter()
                    .any(|extension| path.with_extension(extension).exists());
                assert!(has_input, "{} has no input", path.display());
            }
            _ => {}
        }
    }
}

/// Splits at spaces, except between double quotes.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('"').enumerate();
    pieces
        .flat_map(|(index, piece)| {
            if index % 2 == 1 {
                vec![piece]
            } else {
                piece.split_whitespace().collect()
            }
        })
        .collect()
}

fn execute(case: &Path, arguments: &[&str], input: &[u8]) -> Output {
    let name = case.file_name().unwrap().to_str().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_dxil-prep"))
        .args(
            arguments
                .iter()
                .map(|argument| argument.replace("%s", name)),
        )
        .current_dir(case.parent().unwrap())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // A command may end without reading its input.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    })
}

fn keep_for_validator(case: &Path, output: &Output) {
    let is_signed = output.stdout.starts_with(b"DXBC") && output.stdout[4..20] != [0; 16];
    let is_shader = output.stdout.windows(4).any(|code| code == b"DXIL");
    let is_too_new = String::from_utf8_lossy(&output.stderr)
        .contains("does not know root signature version 1.2");
    if is_signed && is_shader && !is_too_new {
        let mut containers = CONTAINERS.lock().unwrap();
        let name = format!(
            "case-{}-{}.dxil",
            containers.len(),
            case.file_stem().unwrap().display()
        );
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::write(&file, &output.stdout).unwrap();
        containers.push(file);
    }
}

/// What one `RUN:` line prints.
fn run_line(case: &Path, line: &str) -> Result<String, String> {
    let (mut printed, mut piped) = (String::new(), Vec::new());
    for command in words(line).split(|&word| word == "|") {
        let (status, arguments) = match command {
            ["grep", wanted @ ..] => {
                let text = String::from_utf8_lossy(&piped).into_owned();
                piped = text
                    .split_inclusive('\n')
                    .filter(|line| wanted.iter().any(|word| line.contains(word)))
                    .flat_map(str::bytes)
                    .collect();
                if piped.is_empty() {
                    return Err(format!("`{line}` finds nothing"));
                }
                continue;
            }
            ["not", arguments @ ..] => (1, arguments),
            ["misuse", arguments @ ..] => (2, arguments),
            arguments => (0, arguments),
        };
        let output = execute(case, arguments, &piped);
        printed += &String::from_utf8_lossy(&output.stderr);
        if output.status.code() != Some(status) {
            return Err(format!(
                "`{line}` should exit with {status}, but has {}\n{printed}",
                output.status
            ));
        }
        keep_for_validator(case, &output);
        piped = output.stdout;
    }
    let text = String::from_utf8(piped)
        .map_err(|_| format!("`{line}` prints binary data: pipe it to `inspect -`"))?;
    Ok(printed + &text)
}

fn check(case: &Path) -> Result<(), String> {
    let source = String::from_utf8_lossy(&fs::read(case).unwrap()).into_owned();
    let mut printed = String::new();
    for line in source
        .lines()
        .filter_map(|line| line.strip_prefix("; RUN:"))
        .map(str::trim)
    {
        printed += &format!(
            "{}$ {line}\n{}",
            if printed.is_empty() { "" } else { "\n" },
            run_line(case, line)?
        );
    }
    if printed.is_empty() {
        return Err("it has no `; RUN:` line".into());
    }
    let expected_file = case.with_extension("out");
    let expected = fs::read_to_string(&expected_file)
        .unwrap_or_default()
        .replace("\r\n", "\n");
    if printed == expected {
        return Ok(());
    }
    if env::var_os("BLESS").is_some() {
        return fs::write(expected_file, printed).map_err(|error| error.to_string());
    }
    let same = printed
        .lines()
        .zip(expected.lines())
        .take_while(|(got, wanted)| got == wanted)
        .count();
    let excerpt = |text: &str, mark: &str| -> String {
        text.lines()
            .skip(same)
            .take(6)
            .flat_map(|line| [mark, line, "\n"])
            .collect()
    };
    Err(format!(
        "the output differs from line {} (BLESS=1 accepts it)\n{}{}",
        same + 1,
        excerpt(&expected, "- "),
        excerpt(&printed, "+ ")
    ))
}

#[test]
fn every_case_prints_what_is_expected() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"))
        .with_file_name("tests")
        .join("cases");
    let filter = env::var("CASE").unwrap_or_default();
    let mut cases = Vec::new();
    inputs_under(&root, &mut cases);
    cases.retain(|case| {
        case.strip_prefix(&root)
            .unwrap()
            .to_string_lossy()
            .contains(&filter)
    });
    cases.sort();
    assert!(!cases.is_empty(), "no case matches CASE={filter}");

    let failures_in = |cases: &[PathBuf]| -> Vec<String> {
        cases
            .iter()
            .filter_map(|case| Some(format!("{}: {}", case.display(), check(case).err()?)))
            .collect()
    };
    let share = cases
        .len()
        .div_ceil(thread::available_parallelism().map_or(1, usize::from));
    let failures: Vec<String> = thread::scope(|scope| {
        let workers: Vec<_> = cases
            .chunks(share)
            .map(|cases| scope.spawn(|| failures_in(cases)))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap())
            .collect()
    });
    assert!(
        failures.is_empty(),
        "{}\n{} of {} cases fail",
        failures.join("\n"),
        failures.len(),
        cases.len()
    );
    assert_eq!(microsoft::refusals(&CONTAINERS.lock().unwrap()), "");
}
