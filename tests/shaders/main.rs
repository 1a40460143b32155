//! Compiles each `NAME.ll` in this folder and runs it with `NAME.json`. `docs/run.md` describes
//! that file.
//!
//! `SHADER=text` picks the cases whose names hold the text.

mod check;
mod drawing;
mod microsoft;
mod numbers;
mod resume;
mod running;

use std::path::{Path, PathBuf};
use std::{env, fs, panic};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/shaders");

fn files(extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(FOLDER)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect();
    files.sort();
    files
}

#[test]
fn every_shader_gives_its_expected_values() {
    let (wanted, scratch) = (
        env::var("SHADER").unwrap_or_default(),
        Path::new(env!("CARGO_TARGET_TMPDIR")),
    );
    let (mut containers, mut failures) = (Vec::new(), String::new());
    for path in files("ll") {
        let name = path.file_stem().unwrap().to_string_lossy();
        if !name.contains(&wanted) {
            continue;
        }
        let (source, case) = (
            fs::read_to_string(&path).unwrap(),
            fs::read_to_string(path.with_extension("json")).ok(),
        );
        match panic::catch_unwind(|| check::check(&source, case.as_deref()))
            .unwrap_or(Err("panicked".into()))
        {
            Ok(container) => {
                let file = scratch.join(format!("{name}.dxil"));
                fs::write(&file, container).unwrap();
                containers.push(file);
            }
            Err(failure) => failures += &format!("{name}: {failure}\n"),
        }
    }
    failures += &microsoft::refusals(&containers);
    assert!(failures.is_empty(), "\n{failures}");
    assert!(!containers.is_empty(), "no shader's name holds {wanted:?}");
}

#[test]
fn every_pipeline_has_its_shader() {
    let orphans: Vec<_> = files("json")
        .into_iter()
        .filter(|path| !path.with_extension("ll").exists())
        .collect();
    assert_eq!(orphans, Vec::<PathBuf>::new());
}
