//! Running a shader, and drawing with two.

use std::collections::BTreeMap;

use run::{Picture, RunOutput};
use source::Result;
use source::limits;

/// How [`run`] and [`draw`] run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunOptions {
    /// The steps after which one group of threads, or one wave of vertices or pixels, is taken to
    /// be in an endless loop. A step is one instruction in one wave.
    pub max_steps: u64,
    /// The pictures that the pipeline's `png` keys name. [`pipeline_pictures`] lists those names.
    pub pictures: BTreeMap<String, Picture>,
}

impl Default for RunOptions {
    fn default() -> RunOptions {
        RunOptions {
            max_steps: limits::RUN_STEPS,
            pictures: BTreeMap::new(),
        }
    }
}

/// Runs the compute, vertex or pixel shader in `container` with the text of a pipeline file, and
/// gives its resources and outputs afterwards.
///
/// A diagnostic that has a location points into `pipeline`.
pub fn run(container: &[u8], pipeline: &str, options: &RunOptions) -> Result<RunOutput> {
    let shader = ::run::load(container)?;
    with_pipeline(pipeline, |pipeline| {
        ::run::run(shader, pipeline, &options.pictures, options.max_steps)
    })
}

/// Draws with the shaders in two containers and the text of a pipeline file, and gives its
/// resources and targets afterwards.
///
/// A diagnostic that has a location points into `pipeline`.
pub fn draw(
    vertex: &[u8],
    pixel: &[u8],
    pipeline: &str,
    options: &RunOptions,
) -> Result<RunOutput> {
    let shaders = [::run::load(vertex)?, ::run::load(pixel)?];
    with_pipeline(pipeline, |pipeline| {
        ::run::draw(shaders, pipeline, &options.pictures, options.max_steps)
    })
}

/// A pipeline file for the shader in `container`, with zeros bound to each of its resources. For a
/// vertex or pixel shader it has inputs for four invocations.
pub fn starting_pipeline(container: &[u8]) -> Result<String> {
    Ok(::run::starting_pipeline(::run::load(container)?))
}

/// A pipeline file for [`draw`] that draws one triangle with the shaders in two containers.
pub fn starting_draw(vertex: &[u8], pixel: &[u8]) -> Result<String> {
    ::run::starting_draw([::run::load(vertex)?, ::run::load(pixel)?])
}

/// The names in a pipeline file's `png` keys, for the caller to put in [`RunOptions::pictures`].
pub fn pipeline_pictures(pipeline: &str) -> Result<Vec<String>> {
    with_pipeline(pipeline, ::run::picture_names)
}

/// Calls `action` with the text of a pipeline file, and gives its errors their lines.
fn with_pipeline<T>(pipeline: &str, action: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let pipeline = source::tidy(pipeline)?;
    action(&pipeline).map_err(|error| error.located(&pipeline))
}
