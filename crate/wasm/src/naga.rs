//! The second wasm file: WGSL, GLSL and SPIR-V to HLSL. `web/package/through-naga.ts` hands that to
//! the first.
//!
//! It reads options and throws as the library does. Nothing here calls the compiler, so the linker
//! leaves that out.

#![no_main]
#![expect(
    dead_code,
    reason = "the modules are shared with the library, which uses all of them"
)]

mod diagnostics;
mod includes;
mod keys;
mod naga_options;
mod options;
mod pictures;
mod values;

use dxil_prep::SourceFile;
use js_sys::{JSON, Uint8Array};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::options::Call;
use crate::values::{Thrown, object};

#[wasm_bindgen]
pub fn translate(source: &JsValue, options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(keys::TRANSLATE, options)?;
    let translated = call.check(source_file(source).translate(&call.options))?;
    Ok(object(&[
        ("hlsl", translated.hlsl.as_str().into()),
        (
            "translation",
            JSON::parse(&translated.translation.to_json())?,
        ),
        ("warnings", call.diagnostics(&translated.warnings)),
    ]))
}

#[wasm_bindgen(js_name = sourceLines)]
pub fn source_lines(source: &JsValue, options: &JsValue) -> Thrown<Vec<u32>> {
    let call = Call::new(keys::TRANSLATE, options)?;
    call.check(source_file(source).source_lines(&call.options))
}

#[wasm_bindgen]
pub fn outline(source: &JsValue, options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(keys::TRANSLATE, options)?;
    let outline = call.check(source_file(source).outline(&call.options))?;
    JSON::parse(&serde_json::to_string(&outline).unwrap_or_default())
}

/// `given` is text as a string, or SPIR-V as a `Uint8Array`.
fn source_file(given: &JsValue) -> SourceFile<'static> {
    match given.as_string() {
        Some(text) => SourceFile::Text(text.into()),
        None => SourceFile::Spirv(Uint8Array::new(given).to_vec().into()),
    }
}
