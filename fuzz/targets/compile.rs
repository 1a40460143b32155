//! Edited shaders through the whole pipeline, or with one pass left out, or through one pass alone.
//!
//! With debug assertions, the module is verified after every pass.

#![no_main]

use std::hash::{DefaultHasher, Hasher};

use dxil_prep::Options;
use dxil_prep_fuzz::{accepted, mutate_text, run_briefly};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = str::from_utf8(bytes) else {
        return;
    };
    let mut options = Options::default();
    if accepted(dxil_prep::opt(source, &[], &options)).is_none() {
        return;
    }
    if let Some(output) = accepted(dxil_prep::compile(source, &options)) {
        dxil_prep::validate(&output.bytes).unwrap();
        if let Some(pipeline) = accepted(dxil_prep::starting_pipeline(&output.bytes)) {
            run_briefly(&output.bytes, &pipeline);
        }
    }

    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    let passes = dxil_prep::passes();
    let pass = passes[hasher.finish() as usize % passes.len()].name;
    accepted(dxil_prep::opt(source, &[pass], &options));
    options.skip_passes.push(pass.into());
    accepted(dxil_prep::compile(source, &options));
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_text(data, size, most, seed)
});
