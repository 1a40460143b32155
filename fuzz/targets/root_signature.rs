//! Any bytes as a root signature string. What is compiled must validate and be read back.

#![no_main]

use dxil_prep::RootSignatureVersion;
use dxil_prep_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = accepted(dxil_prep::decode(bytes)) else {
        return;
    };
    for version in ["1.0", "1.1", "1.2"].map(|name| RootSignatureVersion::from_name(name).unwrap())
    {
        if let Some(output) = accepted(dxil_prep::compile_root_signature(&source, version)) {
            dxil_prep::validate(&output.bytes).unwrap();
            dxil_prep::inspect(&output.bytes).unwrap();
        }
    }
});
