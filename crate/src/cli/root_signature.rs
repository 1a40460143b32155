//! `root-signature`

use std::path::PathBuf;

use clap::Args;

use super::failure::Outcome;
use super::options::RootSignatureVersionFlag;
use super::overwrite::{self, Contents};
use super::session::Session;

/// Compile an HLSL root signature string to a container
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep root-signature layout.txt -o layout.bin
  dxil-prep root-signature layout.txt -o layout.bin --root-signature-version 1.0")]
pub struct RootSignature {
    /// The file that holds the string; - is standard input
    #[arg(value_name = "IN.txt")]
    file: PathBuf,
    /// Where to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    version: RootSignatureVersionFlag,
}

impl RootSignature {
    pub fn run(&self, session: &mut Session) -> Outcome {
        overwrite::keep_inputs(session, &[&self.file], &[&self.output])?;
        overwrite::keep_other_kind(session, &self.file, &self.output, Contents::Binary)?;
        let source = session.read_text(&self.file)?;
        let version = self.version.root_signature_version.unwrap_or_default();
        let compiled = crate::compile_root_signature(&source, version)?;
        session.diagnose(&compiled.warnings);
        session.write_binary(&self.output, &compiled.bytes)
    }
}
