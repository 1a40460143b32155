//! Compiles each `NAME.ll` in this folder and runs it with `NAME.json`. `docs/run.md` describes
//! that file.
//!
//! Each shader is a test of its name, so `cargo test --test shaders TEXT` picks some.

mod check;
mod microsoft;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use dxil_prep::Options;
use libtest_mimic::{Arguments, Failed, Trial};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/shaders");

/// A pipeline file without its shader gives a name too, so that its test fails.
fn shader_names() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(FOLDER).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        if let Some((name, "ll" | "json")) = file.rsplit_once('.') {
            names.insert(name.to_owned());
        }
    }
    names
}

fn read(name: &str, extension: &str) -> Option<String> {
    fs::read_to_string(Path::new(FOLDER).join(format!("{name}.{extension}"))).ok()
}

fn check_shader(name: &str) -> Result<(), Failed> {
    let source = read(name, "ll").ok_or(format!("there is no {name}.ll"))?;
    check::check(&source, read(name, "json").as_deref())?;
    Ok(())
}

/// A shader that does not compile is left out, since its own test fails.
fn containers() -> Vec<microsoft::Named> {
    let compile = |name: String| {
        let output = dxil_prep::compile(&read(&name, "ll")?, &Options::default()).ok()?;
        Some((name, output.bytes))
    };
    shader_names().into_iter().filter_map(compile).collect()
}

fn main() -> ExitCode {
    let mut trials = vec![microsoft::trial(containers)];
    for name in shader_names() {
        trials.push(Trial::test(name.clone(), move || check_shader(&name)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
