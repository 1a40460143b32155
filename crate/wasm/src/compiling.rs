//! The functions that take source text.

use dxil_prep::{Emit, Operation, Output};
use js_sys::Array;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::keys;
use crate::options::Call;
use crate::values::{Thrown, array, bytes, object, strings, texts};

#[wasm_bindgen]
pub fn compile(source: &str, options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(keys::COMPILE, options)?;
    let output = call.check(dxil_prep::compile(source, &call.options))?;
    let emitted = match call.options.emit {
        Emit::Text => ("text", text(&output)),
        Emit::Bitcode => ("bitcode", bytes(&output.bytes)),
        _ => ("container", bytes(&output.bytes)),
    };
    Ok(object(&[
        emitted,
        ("warnings", call.diagnostics(&output.warnings)),
        ("dependencies", texts(&output.dependencies)),
    ]))
}

#[wasm_bindgen]
pub fn opt(source: &str, passes: &JsValue, options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(keys::OPT, options)?;
    let passes = strings("passes", passes)?;
    let passes: Vec<&str> = passes.iter().map(String::as_str).collect();
    let output = call.check(dxil_prep::opt(source, &passes, &call.options))?;
    Ok(object(&[
        ("text", text(&output)),
        ("report", output.report.as_str().into()),
        ("warnings", call.diagnostics(&output.warnings)),
        ("dependencies", texts(&output.dependencies)),
    ]))
}

#[wasm_bindgen(js_name = compileRootSignature)]
pub fn compile_root_signature(source: &str, options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(keys::ROOT_SIGNATURE, options)?;
    let version = call.options.root_signature_version.unwrap_or_default();
    let output = call.check(dxil_prep::compile_root_signature(source, version))?;
    Ok(object(&[
        ("container", bytes(&output.bytes)),
        ("warnings", call.diagnostics(&output.warnings)),
        ("dependencies", texts(&output.dependencies)),
    ]))
}

#[wasm_bindgen]
pub fn operations() -> Array {
    dxil_prep::operations().iter().map(operation).collect()
}

fn operation(operation: &Operation) -> JsValue {
    let parameters = array(&operation.parameters, |name| JsValue::from_str(name));
    object(&[
        ("opcode", operation.opcode.into()),
        ("name", operation.name.into()),
        ("parameters", parameters),
        ("shaderModel", operation.shader_model.as_str().into()),
    ])
}

fn text(output: &Output) -> JsValue {
    JsValue::from_str(&String::from_utf8_lossy(&output.bytes))
}
