//! Runs a compute shader of finished DXIL.
//!
//! `load` turns the module into a list of steps, `pipeline` reads what to bind, and `dispatch` runs each wave's
//! lanes through the steps together.

mod arithmetic;
mod dispatch;
mod lanes;
mod load;
mod operations;
mod output;
mod pipeline;
mod resources;
mod scalar;
mod shader;
mod wave;

pub use load::load;
pub use output::{RunOutput, RunResource};
#[cfg(all(feature = "js", target_arch = "wasm32"))]
pub use pipeline::Format;
pub use pipeline::starting_pipeline;

use self::pipeline::Pipeline;
use self::shader::Shader;
use crate::diagnostic::Result;

/// The span of an error is in `pipeline`.
pub fn run(shader: &Shader, pipeline: &str, max_steps: u64) -> Result<RunOutput> {
    let mut pipeline = Pipeline::parse(pipeline, shader)?;
    let steps = dispatch::dispatch(shader, &mut pipeline, max_steps)?;
    Ok(RunOutput { resources: pipeline.bindings.into_iter().map(RunResource::new).collect(), steps })
}
