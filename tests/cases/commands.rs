//! Runs the `; RUN:` lines of one case.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::{fs, thread};

/// What a case's commands gave.
#[derive(Default)]
pub struct Transcript {
    /// Each line, followed by what it printed.
    pub text: String,
    /// The signed shaders that the commands wrote.
    pub containers: Vec<Vec<u8>>,
}

pub fn run(case: &Path) -> Result<Transcript, String> {
    let source = fs::read(case).map_err(|error| format!("{}: {error}", case.display()))?;
    let source = String::from_utf8_lossy(&source);
    let mut transcript = Transcript::default();
    let mut sections = Vec::new();
    for line in source.lines() {
        if let Some(line) = line.strip_prefix("; RUN:").map(str::trim) {
            let printed = run_line(case, line, &mut transcript.containers)?;
            sections.push(format!("$ {line}\n{printed}"));
        }
    }
    if sections.is_empty() {
        return Err("it has no `; RUN:` line".into());
    }
    transcript.text = sections.join("\n");
    Ok(transcript)
}

/// What one line prints: the standard error of each command, then the last one's standard output.
fn run_line(case: &Path, line: &str, containers: &mut Vec<Vec<u8>>) -> Result<String, String> {
    let mut printed = String::new();
    let mut piped = Vec::new();
    for command in words(line).split(|&word| word == "|") {
        let (status, arguments) = match command {
            ["grep", wanted @ ..] => {
                piped = grep(&piped, wanted);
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
        if is_for_validator(&output) {
            containers.push(output.stdout.clone());
        }
        piped = output.stdout;
    }
    let text = String::from_utf8(piped)
        .map_err(|_| format!("`{line}` prints binary data: pipe it to `inspect -`"))?;
    Ok(printed + &text)
}

/// Splits at spaces, except between double quotes.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, piece) in line.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(piece);
        } else {
            words.extend(piece.split_whitespace());
        }
    }
    words
}

fn grep(text: &[u8], wanted: &[&str]) -> Vec<u8> {
    String::from_utf8_lossy(text)
        .split_inclusive('\n')
        .filter(|line| wanted.iter().any(|word| line.contains(word)))
        .flat_map(str::bytes)
        .collect()
}

fn execute(case: &Path, arguments: &[&str], input: &[u8]) -> Output {
    let name = case.file_name().unwrap().to_str().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_dxil-prep"))
        .args(arguments.iter().map(|word| word.replace("%s", name)))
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

fn is_for_validator(output: &Output) -> bool {
    let is_signed = output.stdout.starts_with(b"DXBC") && output.stdout[4..20] != [0; 16];
    let is_shader = output.stdout.windows(4).any(|code| code == b"DXIL");
    is_signed && is_shader
}
