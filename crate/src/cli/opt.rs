//! `opt`

use std::path::PathBuf;

use clap::Args;

use super::failure::Outcome;
use super::host::STANDARD_STREAM;
use super::options::{PassOptions, check_pass_names, list_items};
use super::overwrite;
use super::session::Session;
use crate::Pass;

/// Run the named passes and print the module
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep opt --passes dxil-translate-metadata,dxil-prepare blur.ll
  dxil-prep opt -S -passes=scalarizer blur.ll -o scalar.ll
  dxil-prep opt --passes 'print<dxil-resources>' --disable-output blur.ll")]
pub struct Opt {
    /// The module; - is standard input
    #[arg(value_name = "IN.ll", required_unless_present = "print_passes")]
    file: Option<PathBuf>,
    /// Names with commas between; none only parses and prints
    #[arg(short, long, value_name = "PASSES")]
    passes: Vec<String>,
    /// Where to write; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = STANDARD_STREAM)]
    output: PathBuf,
    /// Taken for LLVM's sake: the output is always text
    #[arg(short = 'S', long)]
    text: bool,
    /// Do not print the module, only what printer passes write
    #[arg(long)]
    disable_output: bool,
    #[command(flatten)]
    pass_options: PassOptions,
    /// List every pass with what it does, and run nothing
    #[arg(long)]
    print_passes: bool,
}

impl Opt {
    pub fn run(&self, session: &mut Session) -> Outcome {
        let file = match &self.file {
            Some(file) if !self.print_passes => file,
            _ => return session.print(&list_of_passes()),
        };
        let passes = list_items(&self.passes);
        check_pass_names(&passes)?;
        let options = self.pass_options.read(session)?;
        // The module itself may be edited in place.
        let root_signature = self.pass_options.root_signature_file(session);
        overwrite::keep_inputs(session, root_signature.as_slice(), &[&self.output])?;

        let bytes = session.read(file)?;
        let passes: Vec<&str> = passes.iter().map(String::as_str).collect();
        let output = crate::opt(&crate::decode(&bytes)?, &passes, &options)?;
        session.diagnose(&output.warnings);
        session.note(&output.report);
        if self.disable_output {
            return Ok(());
        }
        session.write_text(&self.output, &output.bytes)
    }
}

fn list_of_passes() -> String {
    let passes = crate::passes();
    let width = passes.iter().map(|pass| pass.name.len()).max().unwrap_or(0);
    let row = |pass: &Pass| format!("  {:width$}  {}\n", pass.name, pass.summary);
    passes.iter().map(row).collect()
}
