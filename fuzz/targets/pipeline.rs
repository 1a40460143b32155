//! Any bytes as a pipeline file, for one of the shaders in `tests/shaders`, which the first line
//! names.

#![no_main]

use std::collections::HashMap;
use std::fs;
use std::sync::LazyLock;

use dxil_prep_fuzz::{accepted, mutate_text, run_briefly};

static SHADERS: LazyLock<HashMap<String, Vec<u8>>> = LazyLock::new(|| {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/shaders")).unwrap();
    let paths = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("ll".as_ref()));
    let compile = |path: std::path::PathBuf| {
        let output =
            dxil_prep::compile(&fs::read_to_string(&path).unwrap(), &Default::default()).unwrap();
        (
            path.file_stem().unwrap().to_string_lossy().into(),
            output.bytes,
        )
    };
    paths.map(compile).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = accepted(dxil_prep::decode(bytes)) else {
        return;
    };
    let Some((name, pipeline)) = text.split_once('\n') else {
        return;
    };
    if let Some(shader) = SHADERS.get(name) {
        run_briefly(shader, pipeline);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    if seed.is_multiple_of(2) {
        mutate_text(data, size, most, seed)
    } else {
        libfuzzer_sys::fuzzer_mutate(data, size, most)
    }
});
