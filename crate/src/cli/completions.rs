//! `completions`

use clap::Args;
use clap_complete::Shell;

use super::failure::Outcome;
use super::messages::PROGRAM;
use super::session::Session;

/// Print a script that completes commands and options in a shell
#[derive(Args)]
#[command(after_help = "Example:
  source <(dxil-prep completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(&self, session: &mut Session, mut program: clap::Command) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, PROGRAM, &mut script);
        session.print(&String::from_utf8_lossy(&script))
    }
}
