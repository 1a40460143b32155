//! Running shaders and drawing, for JavaScript.

use std::collections::BTreeMap;

use js_sys::{Array, ArrayBuffer, JSON, Object, Reflect, Uint8Array, Uint8ClampedArray};
use wasm_bindgen::prelude::*;

use crate::options::{self, Call};
use crate::values::{Thrown, bytes, object, read, wrong_value};
use dxil_prep::{Picture, RunOutput, RunResource};

#[wasm_bindgen]
pub fn run(container: &[u8], pipeline: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(options::RUN, options)?;
    let pipeline = call.check(dxil_prep::decode(pipeline))?;
    let output = call.check(dxil_prep::run(container, &pipeline, &call.run))?;
    Ok(run_result(&output))
}

#[wasm_bindgen]
pub fn draw(vertex: &[u8], pixel: &[u8], pipeline: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(options::RUN, options)?;
    let pipeline = call.check(dxil_prep::decode(pipeline))?;
    let output = call.check(dxil_prep::draw(vertex, pixel, &pipeline, &call.run))?;
    Ok(run_result(&output))
}

#[wasm_bindgen(js_name = startingPipeline)]
pub fn starting_pipeline(container: &[u8], options: &JsValue) -> Thrown<JsValue> {
    JSON::parse(&Call::new(options::FILE, options)?.check(dxil_prep::starting_pipeline(container))?)
}

#[wasm_bindgen(js_name = startingDraw)]
pub fn starting_draw(vertex: &[u8], pixel: &[u8], options: &JsValue) -> Thrown<JsValue> {
    JSON::parse(&Call::new(options::FILE, options)?.check(dxil_prep::starting_draw(vertex, pixel))?)
}

/// Reads the option `pictures`.
pub fn read_pictures(given: &JsValue) -> Thrown<BTreeMap<String, Picture>> {
    if !given.is_object() || Array::is_array(given) {
        return Err(wrong_value(
            "pictures",
            "an object with a picture under each name",
        ));
    }
    let mut pictures = BTreeMap::new();
    for key in Object::keys(given.unchecked_ref::<Object>()) {
        let name = key.as_string().unwrap_or_default();
        let picture = read_picture(&format!("pictures[{name:?}]"), &Reflect::get(given, &key)?)?;
        pictures.insert(name, picture);
    }
    Ok(pictures)
}

fn read_picture(name: &str, given: &JsValue) -> Thrown<Picture> {
    let expected = "{ width, height, data }, with four bytes of data for each pixel";
    let field =
        |key: &str| Reflect::get(given, &key.into()).map_err(|_| wrong_value(name, expected));
    let width = read(name, field("width")?, expected)?;
    let height = read(name, field("height")?, expected)?;
    let data = field("data")?;
    // This holds for the arrays of another realm too, as `instanceof` does not.
    let is_bytes =
        ArrayBuffer::is_view(&data) && Reflect::get(&data, &"BYTES_PER_ELEMENT".into())? == 1;
    if !is_bytes {
        return Err(wrong_value(name, expected));
    }
    Picture::new(width, height, Uint8Array::new(&data).to_vec())
        .ok_or_else(|| wrong_value(name, expected))
}

fn run_result(output: &RunOutput) -> JsValue {
    object(&[
        (
            "resources",
            output
                .resources
                .iter()
                .map(contents)
                .collect::<Array>()
                .into(),
        ),
        (
            "outputs",
            output
                .outputs
                .iter()
                .map(contents)
                .collect::<Array>()
                .into(),
        ),
        ("steps", (output.steps as f64).into()),
    ])
}

fn contents(resource: &RunResource) -> JsValue {
    object(&[
        ("name", resource.name.as_str().into()),
        ("register", resource.register.as_str().into()),
        ("space", resource.space.into()),
        ("format", resource.format.into()),
        ("channels", resource.channels.into()),
        ("width", resource.width.into()),
        ("height", resource.height.into()),
        ("counter", resource.counter.into()),
        ("bytes", bytes(&resource.bytes)),
        (
            "rgba",
            resource
                .picture()
                .map(|picture| Uint8ClampedArray::from(picture.rgba()))
                .into(),
        ),
    ])
}
