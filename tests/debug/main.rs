//! Debug information, as DXC's disassembler shows it.
//!
//! Each `.hlsl` and `.ll` file here is compiled with `-g` and the flags of each `RUN:` line. Its
//! `STORE:` lines give, in order, each store to a buffer or an output:
//!
//! ```text
//! STORE: put.hlsli:3 < calls.hlsl:9 with i=2 v@32=stored sum=fadd gone=?
//! ```
//!
//! That is its place, the calls that it was inlined through, and what the last record above it says
//! of some variables: a constant, the stored value, the instruction that computes it, or nothing.
//! `@32` names the piece at that bit. The tests are ignored unless `DXCOMPILER` names DXC's library.

mod listing;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use libtest_mimic::{Arguments, Completion, Failed, Trial};

use listing::Listing;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/debug");

fn main() {
    let mut files: Vec<PathBuf> = fs::read_dir(HERE)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| {
            path.extension()
                .is_some_and(|it| it == "hlsl" || it == "ll")
        })
        .collect();
    files.sort();
    let trials = files.into_iter().map(|path| {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        Trial::ignorable_test(name.clone(), move || {
            if env::var_os("DXCOMPILER").is_none() {
                let reason = "DXCOMPILER does not name libdxcompiler";
                return Ok(Completion::ignored_with(reason));
            }
            check(&name, &fs::read_to_string(path)?)?;
            Ok(Completion::Completed)
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn directives<'a>(source: &'a str, name: &str) -> Vec<&'a str> {
    let rest = |line: &'a str| Some(line.split_once(name)?.1.trim());
    source.lines().filter_map(rest).collect()
}

fn check(name: &str, source: &str) -> Result<(), Failed> {
    let (runs, expected) = (directives(source, "RUN:"), directives(source, "STORE:"));
    if runs.is_empty() || expected.is_empty() {
        return Err("the file needs RUN: and STORE: lines".into());
    }
    for flags in runs {
        let text = disassembly(name, flags)?;
        let stores = Listing::new(&text).stores();
        let describe = |(index, store): (usize, &listing::Store)| {
            store.describe(expected.get(index).copied().unwrap_or_default())
        };
        let found: Vec<String> = stores.iter().enumerate().map(describe).collect();
        if found != expected {
            return Err(format!("with {flags}, the stores are {found:#?} in\n{text}").into());
        }
    }
    Ok(())
}

/// DXC's text for a container that its validator accepts.
fn disassembly(name: &str, flags: &str) -> Result<String, Failed> {
    let container = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("debug-{name}.dxil"));
    let mut compile = Command::new(env!("CARGO_BIN_EXE_dxil-prep"));
    compile
        .args(["compile", name, "-g"])
        .args(flags.split_whitespace());
    output_of(compile.arg("-o").arg(&container))?;
    let dxc = |action: &str| {
        let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
        output_of(
            python
                .args(["../conformance/dxc.py", action])
                .arg(&container),
        )
    };
    dxc("validate")?;
    dxc("disassemble")
}

fn output_of(command: &mut Command) -> Result<String, Failed> {
    let output = command.current_dir(HERE).output()?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    if !output.status.success() {
        return Err(format!("{text}{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(text)
}
