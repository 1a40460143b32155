//! The option `includes`: texts by path, or a function that gives them.

use dxil_prep::{IncludeResult, Included, Includes};
use js_sys::{Error, Function};
use wasm_bindgen::{JsCast, JsValue};

use crate::values::{Thrown, properties, string};

pub fn read_includes(given: &JsValue) -> Thrown<Includes> {
    if let Some(reader) = given.dyn_ref::<Function>().cloned() {
        return Ok(Includes::from_reader(move |path| ask(&reader, path)));
    }
    let expected = "a function, or an object with a text under each path";
    let mut files = Vec::new();
    for (path, value) in properties("includes", given, expected)? {
        let text = string(&format!("includes[{path:?}]"), &value)?;
        files.push((path, text));
    }
    Ok(Includes::from_map(files))
}

fn ask(reader: &Function, path: &str) -> IncludeResult {
    let identity = Includes::normalize(path);
    let answer = reader.call1(&JsValue::UNDEFINED, &identity.as_str().into());
    let text = answer.map_err(reason)?.as_string();
    Ok(text.map(|text| Included { text, identity }))
}

/// The words of what a reader has thrown.
fn reason(thrown: JsValue) -> String {
    let message = Error::message(thrown.unchecked_ref());
    message.into()
}
