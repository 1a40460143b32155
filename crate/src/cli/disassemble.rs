//! `disassemble`

use std::path::PathBuf;

use clap::Args;

use super::failure::Outcome;
use super::host::STANDARD_STREAM;
use super::overwrite::{self, Contents};
use super::session::Session;

/// Print a container or bitcode as text that `compile` takes back
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep disassemble blur.dxil
  dxil-prep disassemble blur.dxil -o edit-me.ll")]
pub struct Disassemble {
    /// The container or bitcode; - is standard input
    file: PathBuf,
    /// Where to write; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = STANDARD_STREAM)]
    output: PathBuf,
}

impl Disassemble {
    pub fn run(&self, session: &mut Session) -> Outcome {
        overwrite::keep_inputs(session, &[&self.file], &[&self.output])?;
        overwrite::keep_other_kind(session, &self.file, &self.output, Contents::Text)?;
        let text = crate::disassemble(&session.read(&self.file)?)?;
        session.write_text(&self.output, text.as_bytes())
    }
}
