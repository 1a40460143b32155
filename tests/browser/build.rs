//! Compiles the project's own shaders natively, and writes a test for each that holds the wasm
//! build to the result.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use dxil_prep::Options;

const FOLDERS: [&str; 3] = ["../shaders", "../cases", "../../web/playground/examples"];

fn find_shaders(path: PathBuf, found: &mut Vec<PathBuf>) {
    if path.is_dir() {
        fs::read_dir(path)
            .unwrap()
            .for_each(|entry| find_shaders(entry.unwrap().path(), found));
    } else if path.extension().is_some_and(|extension| extension == "ll") {
        found.push(path);
    }
}

fn main() {
    let mut tests = String::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        let mut shaders = Vec::new();
        find_shaders(folder.into(), &mut shaders);
        assert!(!shaders.is_empty(), "{folder} holds no shader");
        shaders.sort();
        for path in shaders {
            let name = path
                .with_extension("")
                .to_string_lossy()
                .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let bytes = fs::read(&path).unwrap();
            let native = dxil_prep::decode(&bytes)
                .and_then(|source| dxil_prep::compile(&source, &Options::default()));
            let native = match native {
                Ok(output) => format!("Ok(b\"{}\")", output.bytes.escape_ascii()),
                Err(error) => format!("Err({:?})", error.to_string()),
            };
            let values = fs::read_to_string(path.with_extension("json"))
                .ok()
                .filter(|_| folder == FOLDERS[0]);
            let call = format!(
                "same_as_native(b\"{}\", {native}, {values:?})",
                bytes.escape_ascii()
            );
            let name = name.trim_start_matches('_').to_lowercase();
            writeln!(tests, "#[wasm_bindgen_test]\nfn {name}() {{ {call} }}").unwrap();
        }
    }
    fs::write(
        Path::new(&env::var("OUT_DIR").unwrap()).join("tests.rs"),
        tests,
    )
    .unwrap();
}
