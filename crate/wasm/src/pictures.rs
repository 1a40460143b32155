//! The option `pictures`, which stands in for the PNG files that a pipeline names.

use std::collections::BTreeMap;

use dxil_prep::Picture;
use js_sys::{ArrayBuffer, Reflect, Uint8Array};
use wasm_bindgen::JsValue;

use crate::values::{Thrown, properties, read, wrong_value};

pub fn read_pictures(given: &JsValue) -> Thrown<BTreeMap<String, Picture>> {
    let expected = "an object with a picture under each name";
    let mut pictures = BTreeMap::new();
    for (name, value) in properties("pictures", given, expected)? {
        let picture = read_picture(&format!("pictures[{name:?}]"), &value)?;
        pictures.insert(name, picture);
    }
    Ok(pictures)
}

fn read_picture(name: &str, given: &JsValue) -> Thrown<Picture> {
    let expected = "{ width, height, data }, with four bytes of data for each pixel";
    let misshapen = || wrong_value(name, expected);
    let field = |key: &str| Reflect::get(given, &key.into()).map_err(|_| misshapen());
    let width = read(name, &field("width")?, expected)?;
    let height = read(name, &field("height")?, expected)?;
    let data = field("data")?;
    if !is_byte_array(&data)? {
        return Err(misshapen());
    }
    Picture::new(width, height, Uint8Array::new(&data).to_vec()).ok_or_else(misshapen)
}

/// Unlike `instanceof`, this also holds for the arrays of another realm, such as a frame.
fn is_byte_array(value: &JsValue) -> Thrown<bool> {
    Ok(ArrayBuffer::is_view(value) && Reflect::get(value, &"BYTES_PER_ELEMENT".into())? == 1)
}
