//! Any bytes as LLVM text. What is accepted must print to a fixed point.

#![no_main]

use dxil_prep::{Compilation, Options};
use dxil_prep_fuzz::{accepted, check_reads_back};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = accepted(dxil_prep::decode(bytes)) else {
        return;
    };
    let Some(compilation) = accepted(Compilation::with_passes(&source, &[], &Options::default()))
    else {
        return;
    };
    check_reads_back(&compilation.text());
    check_reads_back(&compilation.listing().text);
});
