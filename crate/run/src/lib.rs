//! Runs compute, vertex and pixel shaders of finished DXIL.
//!
//! `load` turns a container into a list of steps, `pipeline` reads what to bind, and a `wave` runs
//! its lanes through the steps together. Three drivers feed the waves: `dispatch` for a compute
//! shader, `invoke` for a vertex or pixel shader alone, and `draw` for pixels that come from
//! triangles.

mod arithmetic;
mod dispatch;
mod draw;
mod invoke;
mod kernel;
mod load;
mod machine;
mod operations;
mod output;
mod picture;
mod pipeline;
#[cfg(feature = "png")]
mod png;
mod resources;
mod scalar;
mod shader;
mod signature;
mod slot;
mod wave;

pub use load::load;
pub use output::{RunOutput, RunResource};
pub use picture::{Picture, Pictures};
pub use pipeline::Format;
pub use pipeline::picture_names;

use self::pipeline::Pipeline;
use self::shader::Shader;
use dxil::Stage;
use source::Result;

/// Runs one shader. The span of an error is in `pipeline`.
pub fn run(
    shader: Shader,
    pipeline: &str,
    pictures: &Pictures,
    max_steps: u64,
) -> Result<RunOutput> {
    let mut pipeline = Pipeline::read(pipeline, std::slice::from_ref(&shader), pictures)?;
    let mut outputs = Vec::new();
    let steps;
    if shader.stage == Stage::Compute {
        steps = dispatch::dispatch(&shader, &mut pipeline, max_steps)?;
    } else if pipeline.targets.is_empty() {
        (outputs, steps) = invoke::invoke(&shader, &mut pipeline, max_steps)?;
    } else {
        (outputs, steps) = draw::cover_targets(&shader, &mut pipeline, max_steps)?;
    }
    Ok(RunOutput::new(pipeline, outputs, steps))
}

/// Draws with a vertex and a pixel shader. The span of an error is in `pipeline`.
pub fn draw(
    shaders: [Shader; 2],
    pipeline: &str,
    pictures: &Pictures,
    max_steps: u64,
) -> Result<RunOutput> {
    let [vertex, pixel] = &shaders;
    let linkage = draw::link(vertex, pixel)?;
    let mut pipeline = Pipeline::read(pipeline, &shaders, pictures)?;

    let (outputs, steps) = draw::draw(vertex, pixel, &linkage, &mut pipeline, max_steps)?;
    Ok(RunOutput::new(pipeline, outputs, steps))
}

/// A pipeline file that runs `shader` as it is.
pub fn starting_pipeline(shader: Shader) -> String {
    pipeline::starting_pipeline(&[shader])
}

/// A pipeline file that draws one triangle with a vertex and a pixel shader.
pub fn starting_draw(shaders: [Shader; 2]) -> Result<String> {
    draw::link(&shaders[0], &shaders[1])?;
    Ok(pipeline::starting_pipeline(&shaders))
}
