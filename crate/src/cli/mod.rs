//! The command line. The native program and `npx dxil-prep` both run [`main`], each with its own [`Host`].
//!
//! To add a command, write a file that defines a [`Command`] and list it in [`COMMANDS`]. Its flags are then parsed
//! and its help is printed from that one value.

mod arguments;
mod compile;
mod disassemble;
mod help;
mod host;
mod inspect;
mod opt;
mod root_signature;
mod run;
mod session;
mod validate;

use std::ffi::OsString;

use arguments::{Command, Request};
pub use arguments::{list_items, parse_version};
pub use host::{Host, Job, Report, progress_bar};
use session::Session;

static COMMANDS: &[&Command] = &[
    &compile::COMMAND,
    &opt::COMMAND,
    &disassemble::COMMAND,
    &inspect::COMMAND,
    &validate::VALIDATE,
    &validate::SIGN,
    &root_signature::COMMAND,
    &run::COMMAND,
];

/// Runs the command line `arguments`, which leave out the program's name, and returns the exit status.
pub fn main(arguments: Vec<OsString>, host: &dyn Host) -> u8 {
    let mut session = Session::new(host, arguments::asks_for_json_errors(&arguments));
    let outcome = arguments::parse(arguments).and_then(|request| match request {
        Request::Version => session.print(concat!("dxil-prep ", env!("CARGO_PKG_VERSION"), "\n")),
        Request::Help(None) => session.print(&help::overview()),
        Request::Help(Some(command)) => session.print(&help::of_command(command)),
        Request::Run(arguments) => (arguments.command.run)(&arguments, &mut session),
    });
    let report = session.finish(outcome);
    if !report.messages.is_empty() {
        host.write_error(&report.messages);
    }
    report.status
}
