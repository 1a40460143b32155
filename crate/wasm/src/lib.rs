//! The library for JavaScript. `web/package` wraps these functions, and its `types.ts` describes
//! their values.
//!
//! A faulty input throws `{ diagnostics }` and a wrong call `{ misuse }`. Neither is an `Error`,
//! which is how the wrapper tells them from a trap.

#[cfg(feature = "cli")]
mod host;
mod options;
mod run;
mod trace;
mod values;

use js_sys::{Array, JSON};
use wasm_bindgen::prelude::*;

use dxil_prep::{Emit, Operation, Output};
use options::Call;
use run::Format;
use values::{Thrown, bytes, object, read, strings, wrong_value};

fn text_of(output: &Output) -> JsValue {
    JsValue::from_str(&String::from_utf8_lossy(&output.bytes))
}

#[wasm_bindgen]
pub fn compile(source: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(options::COMPILE, options)?;
    let output = call.check(
        dxil_prep::decode(source).and_then(|source| dxil_prep::compile(&source, &call.options)),
    )?;
    let result = match call.options.emit {
        Emit::Container => ("container", bytes(&output.bytes)),
        Emit::Bitcode => ("bitcode", bytes(&output.bytes)),
        Emit::Text => ("text", text_of(&output)),
    };
    Ok(object(&[
        result,
        ("warnings", call.diagnostics(&output.warnings)),
    ]))
}

#[wasm_bindgen]
pub fn opt(source: &[u8], passes: JsValue, options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(options::OPT, options)?;
    let passes = strings("passes", passes)?;
    let passes: Vec<&str> = passes.iter().map(String::as_str).collect();
    let output = call.check(
        dxil_prep::decode(source)
            .and_then(|source| dxil_prep::opt(&source, &passes, &call.options)),
    )?;
    let warnings = call.diagnostics(&output.warnings);
    Ok(object(&[
        ("text", text_of(&output)),
        ("report", output.report.as_str().into()),
        ("warnings", warnings),
    ]))
}

#[wasm_bindgen]
pub fn disassemble(binary: &[u8], options: &JsValue) -> Thrown<String> {
    Call::new(options::FILE, options)?.check(dxil_prep::disassemble(binary))
}

#[wasm_bindgen]
pub fn inspect(container: &[u8], options: &JsValue) -> Thrown<JsValue> {
    JSON::parse(
        &Call::new(options::FILE, options)?
            .check(dxil_prep::inspect(container))?
            .to_json(),
    )
}

#[wasm_bindgen]
pub fn validate(container: &[u8], options: &JsValue) -> Thrown<()> {
    Call::new(options::FILE, options)?.check(dxil_prep::validate(container))
}

#[wasm_bindgen]
pub fn sign(container: &[u8], options: &JsValue) -> Thrown<Vec<u8>> {
    Call::new(options::FILE, options)?.check(dxil_prep::sign(container))
}

#[wasm_bindgen(js_name = compileRootSignature)]
pub fn compile_root_signature(source: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(options::ROOT_SIGNATURE, options)?;
    let version = call.options.root_signature_version.unwrap_or_default();
    let output = call.check(
        dxil_prep::decode(source)
            .and_then(|source| dxil_prep::compile_root_signature(&source, version)),
    )?;
    Ok(object(&[
        ("container", bytes(&output.bytes)),
        ("warnings", call.diagnostics(&output.warnings)),
    ]))
}

#[wasm_bindgen(js_name = spellValues)]
pub fn spell_values(contents: &[u8], format: JsValue) -> Thrown<Array> {
    let expected = "a format, such as f32";
    let name: String = read("format", format, expected)?;
    let format = Format::named(&name).ok_or_else(|| wrong_value("format", expected))?;
    let spelled = Array::new();
    for value in contents.chunks_exact(format.bytes()) {
        let mut bits = [0; 8];
        bits[..value.len()].copy_from_slice(value);
        let mut text = String::new();
        format.print(u64::from_le_bytes(bits), &mut text);
        spelled.push(&text.into());
    }
    Ok(spelled)
}

#[wasm_bindgen]
pub fn operations() -> Array {
    let describe = |operation: Operation| {
        let parameters: Array = operation
            .parameters
            .into_iter()
            .map(JsValue::from_str)
            .collect();
        object(&[
            ("opcode", operation.opcode.into()),
            ("name", operation.name.into()),
            ("parameters", parameters.into()),
            ("shaderModel", operation.shader_model.into()),
        ])
    };
    dxil_prep::operations().into_iter().map(describe).collect()
}
