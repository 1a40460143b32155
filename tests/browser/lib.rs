//! The project's own shaders in headless Chromium: `npm test -- wasm`. `build.rs` writes a test for
//! each.
#![cfg(all(test, target_arch = "wasm32"))]

#[path = "../shaders/check.rs"]
mod check;

use dxil_prep::Options;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

/// `native` is the container or the error of the native build. `values` is what a run of the shader
/// must give.
fn same_as_native(file: &[u8], native: Result<&[u8], &str>, values: Option<&str>) {
    let source = dxil_prep::decode(file);
    let compiled = source
        .clone()
        .and_then(|source| dxil_prep::compile(&source, &Options::default()));
    let compiled = compiled
        .map(|output| output.bytes)
        .map_err(|error| error.render("<stdin>"));
    assert_eq!(compiled.as_deref().map_err(String::as_str), native);
    if values.is_some() {
        check::check(&source.unwrap(), values).unwrap();
    }
}

include!(concat!(env!("OUT_DIR"), "/tests.rs"));
