//! The functions that read a container.

use js_sys::JSON;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::keys;
use crate::options::Call;
use crate::values::{Thrown, strings, wrong_value};

#[wasm_bindgen]
pub fn disassemble(binary: &[u8], options: &JsValue) -> Thrown<String> {
    let call = Call::new(keys::FILE, options)?;
    call.check(dxil_prep::disassemble(binary))
}

#[wasm_bindgen]
pub fn inspect(container: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(keys::FILE, options)?;
    let inspection = call.check(dxil_prep::inspect(container))?;
    JSON::parse(&inspection.to_json())
}

#[wasm_bindgen]
pub fn validate(container: &[u8], options: &JsValue) -> Thrown<()> {
    let call = Call::new(keys::FILE, options)?;
    call.check(dxil_prep::validate(container))
}

#[wasm_bindgen]
pub fn sign(container: &[u8], options: &JsValue) -> Thrown<Vec<u8>> {
    let call = Call::new(keys::FILE, options)?;
    call.check(dxil_prep::sign(container))
}

#[wasm_bindgen]
pub fn strip(container: &[u8], parts: &JsValue, options: &JsValue) -> Thrown<Vec<u8>> {
    let call = Call::new(keys::FILE, options)?;
    let named = |name: String| {
        let expected = "\"debug\", \"reflection\", \"private\" or \"root-signature\"";
        dxil_prep::Strippable::from_name(&name)
            .ok_or_else(|| wrong_value("each of parts", expected))
    };
    let parts: Thrown<Vec<_>> = strings("parts", parts)?.into_iter().map(named).collect();
    call.check(dxil_prep::strip(container, &parts?))
}
