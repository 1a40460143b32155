//! Any bytes as a container, to every function that takes one. What is signed must validate.

#![no_main]

use std::ops::Range;

use dxil_prep_fuzz::{accepted, run_briefly};

/// Where the header has the digest.
const DIGEST: Range<usize> = 4..20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(inspection) = accepted(dxil_prep::inspect(bytes)) {
        assert!(!inspection.to_string().is_empty() && inspection.to_json().starts_with('{'));
    }
    accepted(dxil_prep::disassemble(bytes));
    // With no digest to check, the validator looks at the parts.
    let mut unsigned = bytes.to_vec();
    if let Some(digest) = unsigned.get_mut(DIGEST) {
        digest.fill(0);
    }
    if let Some(signed) = accepted(dxil_prep::sign(&unsigned)) {
        dxil_prep::validate(&signed).unwrap();
    }
    if let Some(pipeline) = accepted(dxil_prep::starting_pipeline(&unsigned)) {
        run_briefly(&unsigned, &pipeline);
    }
});
