//! `disassemble`

use super::arguments::{Arguments, Command, OUTPUT};
use super::session::{Outcome, Session};

pub static COMMAND: Command = Command {
    name: "disassemble",
    usage: "FILE",
    summary: "Print a container or bitcode as text that `compile` takes back",
    flags: &[&OUTPUT],
    examples: &["disassemble blur.dxil", "disassemble blur.dxil -o edit-me.ll"],
    run,
};

fn run(arguments: &Arguments, session: &mut Session) -> Outcome {
    let (input, output) = (arguments.file()?, arguments.path(&OUTPUT));
    output.map_or(Ok(()), |output| session.keep_input(input, output))?;
    let text = crate::disassemble(&session.read(input)?)?;
    session.write_text(output, text.as_bytes())
}
