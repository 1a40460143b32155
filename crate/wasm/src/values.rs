//! JavaScript values, made and read.

use js_sys::{Array, Object, Reflect, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use dxil_prep::Diagnostic;

/// The error is what JavaScript catches.
pub type Thrown<T> = Result<T, JsValue>;

/// An object with those of the fields that are not `undefined`.
pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = JsValue::from(Object::new());
    for (name, value) in fields.iter().filter(|field| !field.1.is_undefined()) {
        // A new plain object takes any property.
        let _ = Reflect::set(&object, &JsValue::from_str(name), value);
    }
    object
}

pub fn bytes(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).into()
}

pub fn misuse(message: &[&str]) -> JsValue {
    object(&[("misuse", message.concat().into())])
}

pub fn wrong_value(name: &str, expected: &str) -> JsValue {
    misuse(&["`", name, "` must be ", expected])
}

/// Reads the argument or option `name`. `expected` says in words what a `T` is.
pub fn read<T: DeserializeOwned>(name: &str, value: JsValue, expected: &str) -> Thrown<T> {
    serde_wasm_bindgen::from_value(value).map_err(|_| wrong_value(name, expected))
}

pub fn strings(name: &str, value: JsValue) -> Thrown<Vec<String>> {
    read(name, value, "an array of strings")
}

#[derive(Serialize)]
struct JsDiagnostic<'a> {
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<u32>,
    rendered: &'a str,
}

pub fn diagnostics(diagnostics: &[Diagnostic], filename: &str) -> JsValue {
    let convert = |diagnostic: &Diagnostic| {
        let (location, rendered) = (diagnostic.location.as_ref(), diagnostic.render(filename));
        let fields = JsDiagnostic {
            severity: diagnostic.severity.name(),
            code: diagnostic.code,
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
            line: location.map(|at| at.line),
            column: location.map(|at| at.utf16_column),
            length: location.map(|at| at.utf16_length),
            offset: diagnostic.offset.map(|offset| offset as u32),
            rendered: rendered.trim_end(),
        };
        serde_wasm_bindgen::to_value(&fields).unwrap_or_default()
    };
    diagnostics.iter().map(convert).collect::<Array>().into()
}
