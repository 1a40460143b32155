//! Compiles the project's own shaders with the native program, and writes a test for each that holds the wasm
//! build to the result.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// As a library, the compiler would be built once more for this script.
const NATIVE: &str = "../../target/debug/dxil-prep";

/// The folder whose shaders may have a `.json` file with the values that a run must give.
const RUNNABLE: &str = "../shaders";
const FOLDERS: [&str; 3] = [RUNNABLE, "../cases", "../../web/playground/examples"];

fn find_shaders(path: PathBuf, found: &mut Vec<PathBuf>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            find_shaders(entry.unwrap().path(), found);
        }
    } else if path.extension().is_some_and(|extension| extension == "ll") {
        found.push(path);
    }
}

/// The source of the test for one shader.
fn test_of(shader: &Path) -> String {
    let name = shader.with_extension("").to_string_lossy().to_lowercase();
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let name = name.trim_start_matches('_');

    let file = fs::read(shader).unwrap();
    let output = Command::new(NATIVE)
        .args(["compile", "-", "-o", "-"])
        .stdin(fs::File::open(shader).unwrap())
        .output()
        .expect("`cargo build` makes the native program");
    let native = if output.status.success() {
        format!("Ok(b\"{}\")", output.stdout.escape_ascii())
    } else {
        format!("Err({:?})", String::from_utf8_lossy(&output.stderr))
    };
    let values = if shader.starts_with(RUNNABLE) {
        fs::read_to_string(shader.with_extension("json")).ok()
    } else {
        None
    };
    let file = file.escape_ascii();
    format!(
        "#[wasm_bindgen_test]\nfn {name}() {{ same_as_native(b\"{file}\", {native}, {values:?}) }}\n"
    )
}

fn main() {
    println!("cargo::rerun-if-changed={NATIVE}");
    let mut tests = String::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        let mut shaders = Vec::new();
        find_shaders(folder.into(), &mut shaders);
        assert!(!shaders.is_empty(), "{folder} holds no shader");
        shaders.sort();
        tests.extend(shaders.iter().map(|shader| test_of(shader)));
    }
    let generated = Path::new(&env::var("OUT_DIR").unwrap()).join("tests.rs");
    fs::write(generated, tests).unwrap();
}
