//! The command line. The native program and `npx dxil-prep` both run [`main`], each with its own
//! [`Host`].
//!
//! To add a command, write a file with its arguments and a `run` method, and add a variant to
//! [`Command`].

mod compile;
mod completions;
mod dependencies;
mod disassemble;
mod dxc;
mod failure;
mod host;
mod inspect;
mod messages;
mod naga_options;
mod opt;
mod options;
mod overwrite;
mod root_signature;
mod run;
mod session;
mod shader;
mod source_options;
mod strip;
mod usage;
mod validate;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use failure::Outcome;
pub use host::{FileId, Host, Job, Report};
use messages::{ErrorFormat, PROGRAM};
use session::Session;

/// Compiles HLSL, WGSL, GLSL, SPIR-V or LLVM IR to a signed DXIL container, without DXC or LLVM.
#[derive(Parser)]
#[command(
    name = PROGRAM,
    version,
    arg_required_else_help = false,
    args_override_self = true,
    after_help = "The file name - is standard input or output.\n\
                  Exit status: 0 done, 1 the input is faulty, 2 the command is."
)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    /// How diagnostics go to standard error
    #[arg(
        long,
        global = true,
        value_name = "FORMAT",
        default_value = "human",
        display_order = 100
    )]
    error_format: ErrorFormat,
}

#[derive(Subcommand)]
enum Command {
    Compile(compile::Compile),
    Dxc(dxc::Dxc),
    Opt(opt::Opt),
    Disassemble(disassemble::Disassemble),
    Inspect(inspect::Inspect),
    Validate(validate::Validate),
    Sign(validate::Sign),
    Strip(strip::Strip),
    RootSignature(root_signature::RootSignature),
    Run(run::Run),
    Completions(completions::Completions),
}

impl Command {
    fn run(&self, session: &mut Session) -> Outcome {
        match self {
            Command::Compile(command) => command.run(session),
            Command::Dxc(command) => command.run(session),
            Command::Opt(command) => command.run(session),
            Command::Disassemble(command) => command.run(session),
            Command::Inspect(command) => command.run(session),
            Command::Validate(command) => command.run(session),
            Command::Sign(command) => command.run(session),
            Command::Strip(command) => command.run(session),
            Command::RootSignature(command) => command.run(session),
            Command::Run(command) => command.run(session),
            Command::Completions(command) => command.run(session, CommandLine::command()),
        }
    }
}

/// Runs the command line `words`, which leave out the program's name, and returns the exit status.
pub fn main(words: Vec<OsString>, host: &dyn Host) -> u8 {
    let words = usage::with_two_dashes(words, &CommandLine::command());
    let parsed = CommandLine::try_parse_from([OsString::from(PROGRAM)].iter().chain(&words));
    let error_format = match &parsed {
        Ok(line) => line.error_format,
        Err(_) => usage::error_format_in(&words),
    };
    let mut session = Session::new(host, &words, error_format);
    let outcome = match parsed {
        Ok(line) => line.command.run(&mut session),
        Err(help) if !help.use_stderr() => session.print(&help.to_string()),
        Err(error) => Err(usage::explain(&error, &words)),
    };
    let report = session.finish(outcome);
    if !report.messages.is_empty() {
        host.write_error(&report.messages);
    }
    report.status
}
