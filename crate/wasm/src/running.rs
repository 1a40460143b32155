//! The functions that run shaders and draw with them.

use dxil_prep::{RunOutput, RunResource, Shader, SourceFile};
use js_sys::{Array, JSON, Uint8Array, Uint8ClampedArray};
use run::Format;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::keys;
use crate::options::Call;
use crate::values::{Thrown, array, bytes, object, parse};

#[wasm_bindgen(js_name = isCompiled)]
pub fn is_compiled(shader: &[u8]) -> bool {
    dxil_prep::is_compiled(shader)
}

#[wasm_bindgen]
pub fn run(given: &JsValue, pipeline: &str, options: &JsValue) -> Thrown<JsValue> {
    let call = running_call(&[given], options)?;
    let output = call.check(dxil_prep::run_shader(shader(given), pipeline, &call.run))?;
    Ok(run_result(&output))
}

#[wasm_bindgen]
pub fn draw(
    vertex: &JsValue,
    pixel: &JsValue,
    pipeline: &str,
    options: &JsValue,
) -> Thrown<JsValue> {
    let call = running_call(&[vertex, pixel], options)?;
    let output = dxil_prep::draw_shaders(shader(vertex), shader(pixel), pipeline, &call.run);
    Ok(run_result(&call.check(output)?))
}

fn running_call(shaders: &[&JsValue], options: &JsValue) -> Thrown<Call> {
    let mut call = Call::new(keys::RUN, options)?;
    call.run.compile = call.options.clone();
    if shaders.iter().any(|shader| shader.is_string()) {
        // A fault in a source names its own file, and one in the pipeline must not take that name.
        call.options.path = None;
    }
    Ok(call)
}

/// `given` is source as a string, or a container as a `Uint8Array`.
fn shader(given: &JsValue) -> Shader<'static> {
    match given.as_string() {
        Some(source) => Shader::Source(SourceFile::Text(source.into())),
        None => Shader::Compiled(Uint8Array::new(given).to_vec().into()),
    }
}

#[wasm_bindgen(js_name = startingPipeline)]
pub fn starting_pipeline(container: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(keys::FILE, options)?;
    let pipeline = call.check(dxil_prep::starting_pipeline(container))?;
    JSON::parse(&pipeline)
}

#[wasm_bindgen(js_name = startingDraw)]
pub fn starting_draw(vertex: &[u8], pixel: &[u8], options: &JsValue) -> Thrown<JsValue> {
    let call = Call::new(keys::FILE, options)?;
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
