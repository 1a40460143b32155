//! `inspect`

use super::arguments::{Arguments, Command, JSON};
use super::session::{Outcome, Session};

pub static COMMAND: Command = Command {
    name: "inspect",
    usage: "FILE",
    summary: "List a container's parts, stage, bindings, signatures and root signature",
    flags: &[&JSON],
    examples: &["inspect blur.dxil", "inspect blur.dxil --json"],
    run,
};

fn run(arguments: &Arguments, session: &mut Session) -> Outcome {
    let inspection = crate::inspect(&session.read(arguments.file()?)?)?;
    session.print(&if arguments.has(&JSON) { inspection.to_json() + "\n" } else { inspection.to_string() })
}
