//! `completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::failure::Outcome;
use super::session::Session;
use super::{CommandLine, PROGRAM};

/// Print a script that completes commands and options in a shell
#[derive(Args)]
#[command(after_help = "Example:
  source <(dxil-prep completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(&self, session: &mut Session) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut CommandLine::command(),
            PROGRAM,
            &mut script,
        );
        session.print(&String::from_utf8_lossy(&script))
    }
}
