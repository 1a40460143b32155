//! The functions that take source text.

use dxil_prep::{Emit, Operation, Output};
use js_sys::Array;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::options::{self, Call};
use crate::values::{Thrown, array, bytes, object, strings};

#[wasm_bindgen]
pub fn compile(source: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(options::COMPILE, options)?;
    let source = call.check(dxil_prep::decode(source))?;
    let output = call.check(dxil_prep::compile(&source, &call.options))?;
    let emitted = match call.options.emit {
        Emit::Text => ("text", text(&output)),
        Emit::Bitcode => ("bitcode", bytes(&output.bytes)),
        _ => ("container", bytes(&output.bytes)),
    };
    let warnings = call.diagnostics(&output.warnings);
    Ok(object(&[emitted, ("warnings", warnings)]))
}

#[wasm_bindgen]
pub fn opt(source: &[u8], passes: &JsValue, options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(options::OPT, options)?;
    let passes = strings("passes", passes)?;
    let passes: Vec<&str> = passes.iter().map(String::as_str).collect();
    let source = call.check(dxil_prep::decode(source))?;
    let output = call.check(dxil_prep::opt(&source, &passes, &call.options))?;
    Ok(object(&[
        ("text", text(&output)),
        ("report", output.report.as_str().into()),
        ("warnings", call.diagnostics(&output.warnings)),
    ]))
}

#[wasm_bindgen(js_name = compileRootSignature)]
pub fn compile_root_signature(source: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(options::ROOT_SIGNATURE, options)?;
    let version = call.options.root_signature_version.unwrap_or_default();
    let source = call.check(dxil_prep::decode(source))?;
    let output = call.check(dxil_prep::compile_root_signature(&source, version))?;
    Ok(object(&[
        ("container", bytes(&output.bytes)),
        ("warnings", call.diagnostics(&output.warnings)),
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
