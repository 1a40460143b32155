//! What an editor asks about HLSL.

use dxil_prep::{Entry, Prototype};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::keys;
use crate::options::Call;
use crate::values::{Thrown, array, object, texts};

#[wasm_bindgen]
pub fn entries(source: &str, options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(keys::COMPILE, options)?;
    let entries = call.check(dxil_prep::entries(source, &call.options))?;
    Ok(array(&entries, entry))
}

fn entry(entry: &Entry) -> JsValue {
    object(&[
        ("name", entry.name.as_str().into()),
        ("stage", entry.stage.into()),
        ("profiles", texts(&entry.profiles)),
    ])
}

#[wasm_bindgen(js_name = lowestProfile)]
pub fn lowest_profile(source: &str, stage: &str, options: &JsValue) -> Thrown<String> {
    let call = Call::new(keys::COMPILE, options)?;
    call.check(dxil_prep::lowest_profile(source, stage, &call.options))
}

#[wasm_bindgen]
pub fn vocabulary() -> JsValue {
    let vocabulary = dxil_prep::vocabulary();
    let words = |words: &[&str]| array(words, |word| JsValue::from_str(word));
    object(&[
        ("functions", array(&vocabulary.functions, prototype)),
        ("methods", array(&vocabulary.methods, prototype)),
        ("scalars", words(&vocabulary.scalars)),
        ("objects", words(&vocabulary.objects)),
        ("constants", words(&vocabulary.constants)),
        ("semantics", words(&vocabulary.semantics)),
    ])
}

fn prototype(prototype: &Prototype) -> JsValue {
    object(&[
        ("name", prototype.name.into()),
        ("result", prototype.result.as_str().into()),
        ("parameters", texts(&prototype.parameters)),
        ("required", prototype.required.into()),
    ])
}
