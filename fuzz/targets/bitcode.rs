//! Any bytes as bare bitcode. What is disassembled must be read back.

#![no_main]

use dxil_prep_fuzz::{accepted, check_reads_back};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(text) = accepted(dxil_prep::disassemble(bytes)) {
        check_reads_back(&text);
    }
});
