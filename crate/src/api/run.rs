//! Running a compute shader.

use crate::diagnostic::Result;
use crate::interpret::{self, RunOutput};
use crate::{container, limits, text};

/// How [`run`] runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunOptions {
    /// The steps after which the dispatch is taken to be endless. A step is one instruction in one wave.
    pub max_steps: u64,
}

impl Default for RunOptions {
    fn default() -> RunOptions {
        RunOptions { max_steps: limits::RUN_STEPS }
    }
}

/// Runs the compute shader in `container` with the text of a pipeline file, and gives its resources afterwards.
///
/// A diagnostic that has a location points into `pipeline`.
pub fn run(container: &[u8], pipeline: &str, options: &RunOptions) -> Result<RunOutput> {
    let shader = interpret::load(&container::read_module(container)?)?;
    let pipeline = text::tidy(pipeline)?;
    interpret::run(&shader, &pipeline, options.max_steps).map_err(|error| error.located(&pipeline))
}

/// A pipeline file for the compute shader in `container`, with zeros bound to each of its resources.
pub fn starting_pipeline(container: &[u8]) -> Result<String> {
    Ok(interpret::starting_pipeline(&interpret::load(&container::read_module(container)?)?))
}
