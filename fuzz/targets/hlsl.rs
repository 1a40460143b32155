//! Edited HLSL. The flags of DXC in its first line choose the profile, the entry and the language.
//! What is signed must validate.

#![no_main]

use dxil_prep::{Edition, Language, Options};
use dxil_prep_fuzz::{accepted, mutate_hlsl};

fn options_of(source: &str) -> Options {
    let mut options = Options::default();
    options.language = Some(Language::Hlsl);
    // Unrolling and inlining would reach the default only after the fuzzer has called it a hang.
    options.max_instructions = 50_000;
    let mut flags = source.lines().next().unwrap_or_default().split(' ');
    while let Some(flag) = flags.next() {
        match flag {
            "-T" => options.profile = flags.next().map(String::from),
            "-E" => options.entry = flags.next().map(String::from),
            "-HV" => {
                options.hlsl_version = flags
                    .next()
                    .and_then(Edition::from_name)
                    .unwrap_or_default()
            }
            "-enable-16bit-types" => options.enable_16bit_types = true,
            _ => {}
        }
    }
    options
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = str::from_utf8(bytes) else {
        return;
    };
    let options = options_of(source);
    accepted(dxil_prep::preprocess(source, &options));
    if let Some(output) = accepted(dxil_prep::compile(source, &options)) {
        dxil_prep::validate(&output.bytes).unwrap();
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_hlsl(data, size, most, seed)
});
