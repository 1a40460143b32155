//! Microsoft's validator, from the library that `DXCOMPILER` names. `tests/cases` uses it too.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/shaders/validate.py");

/// What Microsoft's validator says against the containers.
pub fn refusals(containers: &[PathBuf]) -> String {
    let Some(library) = env::var_os("DXCOMPILER") else {
        // Unlike `eprintln!`, this shows when the test passes.
        let note = "note: DXCOMPILER does not name libdxcompiler, so Microsoft's validator has not seen the shaders\n";
        io::stderr().write_all(note.as_bytes()).unwrap();
        return String::new();
    };
    let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
    let output = python.arg(SCRIPT).arg(library).args(containers).output();
    let output =
        output.expect("Microsoft's validator is called through Python, which is not on PATH");
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() {
        String::new()
    } else {
        format!("Microsoft's validator, {}:\n{said}", output.status)
    }
}
