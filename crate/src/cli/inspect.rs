//! `inspect`

use std::path::PathBuf;

use clap::Args;

use super::failure::Outcome;
use super::session::Session;

/// List a container's parts, stage, bindings, signatures and root signature
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep inspect blur.dxil
  dxil-prep inspect blur.dxil --json")]
pub struct Inspect {
    /// The container; - is standard input
    file: PathBuf,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(&self, session: &mut Session) -> Outcome {
        let inspection = crate::inspect(&session.read(&self.file)?)?;
        let text = if self.json {
            inspection.to_json() + "\n"
        } else {
            inspection.to_string()
        };
        session.print(&text)
    }
}
