//! The functions that run shaders and draw with them.

use dxil_prep::{RunOutput, RunResource};
use js_sys::{Array, JSON, Uint8ClampedArray};
use run::Format;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::options::{self, Call};
use crate::values::{Thrown, array, bytes, object, parse};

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
    let call = Call::new(options::FILE, options)?;
    let pipeline = call.check(dxil_prep::starting_pipeline(container))?;
    JSON::parse(&pipeline)
}

#[wasm_bindgen(js_name = startingDraw)]
pub fn starting_draw(vertex: &[u8], pixel: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(options::FILE, options)?;
    let pipeline = call.check(dxil_prep::starting_draw(vertex, pixel))?;
    JSON::parse(&pipeline)
}

#[wasm_bindgen(js_name = spellValues)]
pub fn spell_values(contents: &[u8], format: &JsValue) -> Thrown<Array> {
    let format = parse("format", format, Format::named, "a format, such as f32")?;
    let spelled = Array::new();
    for value in contents.chunks_exact(format.bytes()) {
        let mut padded = [0; size_of::<u64>()];
        padded[..value.len()].copy_from_slice(value);
        spelled.push(&format.print(u64::from_le_bytes(padded)).into());
    }
    Ok(spelled)
}

fn run_result(output: &RunOutput) -> JsValue {
    object(&[
        ("resources", array(&output.resources, contents)),
        ("outputs", array(&output.outputs, contents)),
        // A `u64` would become a `bigint`.
        ("steps", (output.steps as f64).into()),
    ])
}

fn contents(resource: &RunResource) -> JsValue {
    let picture = resource.picture();
    let rgba = picture.map(|picture| Uint8ClampedArray::from(picture.rgba()));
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
        ("rgba", rgba.into()),
    ])
}
