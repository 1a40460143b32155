//! Compiles each `.hlsl` file in the folders here, and checks what its comments say.
//! `docs/development.md` describes those comments.
//!
//! Each file is a test of its name, so `cargo test --test hlsl TEXT` picks some.

#[path = "../shaders/microsoft.rs"]
mod microsoft;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use dxil_prep::RunOptions;
use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::{Value, json};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/hlsl");

/// A diagnostic's line, severity and message.
type Finding = (u64, String, String);

struct Case {
    name: String,
    path: PathBuf,
    text: String,
}

impl Case {
    /// What follows `// KEY` on each line that has it, with the line's number.
    fn directives(&self, key: &str) -> Vec<(u64, &str)> {
        let marker = format!("// {key}");
        let lines = (1..).zip(self.text.lines());
        lines
            .filter_map(|(number, line)| Some((number, line.split_once(&marker)?.1.trim())))
            .collect()
    }

    fn joined(&self, key: &str) -> String {
        let parts: Vec<&str> = self
            .directives(key)
            .into_iter()
            .map(|(_, text)| text)
            .collect();
        parts.join(" ")
    }

    /// The container, which is empty after an error, and the diagnostics.
    fn compile(&self) -> (Vec<u8>, Vec<Finding>) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dxil-prep"));
        command
            .args(["--error-format", "json", "dxc"])
            .args(self.joined("dxc ").split_whitespace());
        let output = command.arg(&self.path).args(["-Fo", "-"]).output().unwrap();
        let finding = |line: &str| {
            let json: Value = serde_json::from_str(line)
                .unwrap_or_else(|_| json!({ "severity": "crash", "message": line }));
            let text = |key: &str| json[key].as_str().unwrap_or_default().to_owned();
            (
                json["line"].as_u64().unwrap_or(0),
                text("severity"),
                format!("{}; {}", text("message"), text("help")),
            )
        };
        let findings = String::from_utf8_lossy(&output.stderr)
            .lines()
            .map(finding)
            .collect();
        (output.stdout, findings)
    }

    fn check(&self) -> Result<(), Failed> {
        let keys = ["error:", "warning:", "expect ", "has:", "lacks:"];
        if keys.iter().all(|key| self.directives(key).is_empty()) {
            return Err("the file expects nothing".into());
        }
        let (container, findings) = self.compile();
        self.check_diagnostics(findings)?;
        if !self.directives("error:").is_empty() {
            return if container.is_empty() {
                Ok(())
            } else {
                Err("it wrote a container".into())
            };
        }
        self.check_text(&dxil_prep::disassemble(&container)?)?;
        self.check_values(&container)
    }

    /// Every diagnostic must be expected on its line, and every one that is expected must come.
    fn check_diagnostics(&self, mut findings: Vec<Finding>) -> Result<(), Failed> {
        for severity in ["error", "warning"] {
            for (line, text) in self.directives(&format!("{severity}:")) {
                let is_it = |found: &Finding| {
                    found.0 == line && found.1 == severity && found.2.contains(text)
                };
                let index = findings.iter().position(is_it);
                findings.remove(index.ok_or(format!(
                    "line {line} lacks the {severity} `{text}`: {findings:#?}"
                ))?);
            }
        }
        if findings.is_empty() {
            Ok(())
        } else {
            Err(format!("not expected: {findings:#?}").into())
        }
    }

    fn check_text(&self, text: &str) -> Result<(), Failed> {
        for (key, is_wanted) in [("has:", true), ("lacks:", false)] {
            for (line, part) in self.directives(key) {
                if text.contains(part) != is_wanted {
                    return Err(format!("line {line} does not hold of:\n{text}").into());
                }
            }
        }
        Ok(())
    }

    fn check_values(&self, container: &[u8]) -> Result<(), Failed> {
        let mut expected: Vec<(&str, Vec<&str>)> = Vec::new();
        for (_, directive) in self.directives("expect ") {
            let (name, values) = directive
                .split_once(':')
                .ok_or("`expect` needs a name and a colon")?;
            if !expected.iter().any(|(known, _)| *known == name) {
                expected.push((name, Vec::new()));
            }
            let (_, all) = expected
                .iter_mut()
                .find(|(known, _)| *known == name)
                .unwrap();
            all.extend(values.split_whitespace());
        }
        if expected.is_empty() {
            return Ok(());
        }
        let output = dxil_prep::run(container, &self.joined("pipeline:"), &RunOptions::default())?;
        for (name, wanted) in expected {
            let resource = output
                .resources
                .iter()
                .chain(&output.outputs)
                .find(|found| found.name == name);
            let got: Vec<String> = resource
                .ok_or(format!("there is no `{name}`"))?
                .values()
                .take(wanted.len())
                .collect();
            if got.len() != wanted.len()
                || !got
                    .iter()
                    .zip(&wanted)
                    .all(|(got, wanted)| agrees(got, wanted))
            {
                return Err(format!(
                    "`{name}` is\n{}\nand should be\n{}",
                    got.join(" "),
                    wanted.join(" ")
                )
                .into());
            }
        }
        Ok(())
    }
}

/// A value that is written with a `~` before it may be off by a thousandth.
fn agrees(got: &str, wanted: &str) -> bool {
    match (
        got.parse::<f64>(),
        wanted.strip_prefix('~').map(str::parse::<f64>),
    ) {
        (Ok(got), Some(Ok(wanted))) => (got - wanted).abs() <= 0.001,
        _ => got == wanted || got.strip_suffix(".0") == Some(wanted),
    }
}

fn cases() -> Vec<Case> {
    let entries = |folder: &Path| {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
    };
    let mut paths: Vec<PathBuf> = entries(Path::new(FOLDER))
        .flat_map(|folder| entries(&folder))
        .collect();
    paths.retain(|path| {
        path.extension()
            .is_some_and(|extension| extension == "hlsl")
    });
    paths.sort();
    let case = |path: PathBuf| {
        let part = |path: Option<&Path>| {
            path.and_then(Path::file_stem)
                .unwrap()
                .to_string_lossy()
                .into_owned()
        };
        Case {
            name: format!("{}-{}", part(path.parent()), part(Some(&path))),
            text: fs::read_to_string(&path).unwrap(),
            path,
        }
    };
    paths.into_iter().map(case).collect()
}

fn containers() -> Vec<microsoft::Named> {
    let compiled = cases()
        .into_iter()
        .map(|case| (case.name.clone(), case.compile().0));
    compiled
        .filter(|(_, container)| !container.is_empty())
        .collect()
}

fn main() -> ExitCode {
    let mut trials = vec![microsoft::trial(containers)];
    trials.extend(
        cases()
            .into_iter()
            .map(|case| Trial::test(case.name.clone(), move || case.check())),
    );
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
