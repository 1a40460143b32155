//! Any bytes as a container, to every function that takes one. What is signed must validate.

#![no_main]

use dxil_prep_fuzz::{accepted, run_briefly};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(inspection) = accepted(dxil_prep::inspect(bytes)) {
        assert!(!inspection.to_string().is_empty() && inspection.to_json().starts_with('{'));
    }
    accepted(dxil_prep::disassemble(bytes));
    // With no digest to check, the validator looks at the parts.
    let mut unsigned = bytes.to_vec();
    unsigned
        .iter_mut()
        .skip(4)
        .take(16)
        .for_each(|byte| *byte = 0);
    if let Some(signed) = accepted(dxil_prep::sign(&unsigned)) {
        dxil_prep::validate(&signed).unwrap();
    }
    if let Some(pipeline) = accepted(dxil_prep::starting_pipeline(&unsigned)) {
        run_briefly(&unsigned, &pipeline);
    }
});
