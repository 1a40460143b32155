//! `strip`

use std::path::PathBuf;

use clap::Args;

use super::failure::Outcome;
use super::overwrite::{self, Contents};
use super::session::Session;
use crate::Strippable;

/// Take debug information, reflection or other parts out of a container
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep strip blur.dxil -o shipped.dxil
  dxil-prep strip blur.dxil --parts debug,reflection -o shipped.dxil")]
pub struct Strip {
    /// The container; - is standard input
    file: PathBuf,
    /// What to take out: debug, reflection, private or root-signature
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "debug"
    )]
    #[arg(value_parser = strippable)]
    parts: Vec<Strippable>,
    /// Where to write, which may be the input; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

fn strippable(name: &str) -> Result<Strippable, &'static str> {
    Strippable::from_name(name).ok_or("give debug, reflection, private or root-signature")
}

impl Strip {
    pub fn run(&self, session: &mut Session) -> Outcome {
        overwrite::keep_other_kind(session, &self.file, &self.output, Contents::Binary)?;
        let stripped = crate::strip(&session.read(&self.file)?, &self.parts)?;
        session.write_binary(&self.output, &stripped)
    }
}
