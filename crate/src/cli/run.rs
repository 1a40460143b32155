//! `run`

use std::path::PathBuf;

use clap::Args;

use super::failure::{Failure, Outcome};
use super::host::is_standard_stream;
use super::session::Session;
use crate::{Options, RunOptions, bitcode, container};

/// Run a compute shader, given as a container or as .ll
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep run blur.dxil > blur.json
  dxil-prep run blur.dxil --pipeline blur.json
  dxil-prep run blur.ll --pipeline blur.json --json")]
pub struct Run {
    /// The shader; - is standard input
    file: PathBuf,
    /// What to bind and dispatch; without it, one is printed
    #[arg(long, value_name = "FILE")]
    pipeline: Option<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// The steps after which a shader is taken to be endless
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
}

impl Run {
    pub fn run(&self, session: &mut Session) -> Outcome {
        if is_standard_stream(&self.file) && self.pipeline.as_deref().is_some_and(is_standard_stream) {
            let message = "the shader and the pipeline cannot both come from standard input";
            return Err(Failure::usage(message, "name a file for one of them"));
        }
        let mut options = RunOptions::default();
        options.max_steps = self.max_steps.unwrap_or(options.max_steps);

        let mut shader = session.read(&self.file)?;
        if !shader.starts_with(&container::MAGIC) && !shader.starts_with(&bitcode::MAGIC) {
            let output = crate::compile(&crate::decode(&shader)?, &Options::default())?;
            session.diagnose(&output.warnings);
            shader = output.bytes;
        }
        let Some(pipeline) = &self.pipeline else { return session.print(&crate::starting_pipeline(&shader)?) };
        let output = crate::run(&shader, &session.read_text(pipeline)?, &options).map_err(|error| {
            let is_in_pipeline = error.diagnostics().iter().any(|diagnostic| diagnostic.location.is_some());
            Failure::from(error).in_file(if is_in_pipeline { pipeline } else { &self.file })
        })?;
        session.print(&if self.json { output.to_json() + "\n" } else { output.to_string() })
    }
}
