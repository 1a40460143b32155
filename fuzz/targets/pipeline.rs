//! Any bytes as a pipeline file. The first line names one shader to run, or a vertex and a pixel
//! shader to draw with. The shaders are those of `tests/shaders` and `fuzz/graphics`.

#![no_main]

use std::collections::HashMap;
use std::fs;
use std::sync::LazyLock;

use dxil_prep::Options;
use dxil_prep_fuzz::{accepted, draw_briefly, mutate_text, run_briefly};

/// Containers by the names of their source files.
static SHADERS: LazyLock<HashMap<String, Vec<u8>>> = LazyLock::new(|| {
    let mut shaders = HashMap::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/shaders")).unwrap() {
        let file = file.unwrap();
        if let Some(name) = file.file_name().to_string_lossy().strip_suffix(".ll") {
            let source = fs::read_to_string(file.path()).unwrap();
            let output = dxil_prep::compile(&source, &Options::default()).unwrap();
            shaders.insert(name.to_owned(), output.bytes);
        }
    }
    let varyings = "SV_Position,TEXCOORD0";
    let vertex = include_str!("../graphics/vertex.ll");
    let pixel = include_str!("../graphics/pixel.ll");
    shaders.insert(
        "vertex".into(),
        compile(vertex, "POSITION,TEXCOORD0", varyings),
    );
    shaders.insert("pixel".into(), compile(pixel, varyings, "SV_Target0"));
    shaders
});

fn compile(source: &str, inputs: &str, outputs: &str) -> Vec<u8> {
    let mut options = Options::default();
    options.inputs = Some(Options::parse_list(inputs));
    options.outputs = Some(Options::parse_list(outputs));
    dxil_prep::compile(source, &options).unwrap().bytes
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = accepted(dxil_prep::decode(bytes)) else {
        return;
    };
    let Some((names, pipeline)) = text.split_once('\n') else {
        return;
    };
    let shaders: Vec<_> = names.split(' ').map(|name| SHADERS.get(name)).collect();
    match shaders[..] {
        [Some(shader)] => run_briefly(shader, pipeline),
        [Some(vertex), Some(pixel)] => draw_briefly(vertex, pixel, pipeline),
        _ => {}
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    if seed.is_multiple_of(2) {
        mutate_text(data, size, most, seed)
    } else {
        libfuzzer_sys::fuzzer_mutate(data, size, most)
    }
});
