//! `validate` and `sign`

use std::path::PathBuf;

use clap::Args;

use super::failure::Outcome;
use super::overwrite::{self, Contents};
use super::session::Session;

/// Check containers by the rules of Microsoft's validator, and their digests
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep validate blur.dxil
  dxil-prep validate build/*.dxil --error-format json")]
pub struct Validate {
    /// The containers; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Validate {
    pub fn run(&self, session: &mut Session) -> Outcome {
        session.for_each(self.files.len(), &|session, index| {
            let container = session.read(&self.files[index])?;
            Ok(crate::validate(&container)?)
        });
        Ok(())
    }
}

/// Give a valid container its digest
#[derive(Args)]
#[command(after_help = "Example:
  dxil-prep sign unsigned.dxil -o blur.dxil")]
pub struct Sign {
    /// The container; - is standard input
    file: PathBuf,
    /// Where to write, which may be the input; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Sign {
    pub fn run(&self, session: &mut Session) -> Outcome {
        overwrite::keep_other_kind(session, &self.file, &self.output, Contents::Binary)?;
        let signed = crate::sign(&session.read(&self.file)?)?;
        session.write_binary(&self.output, &signed)
    }
}
