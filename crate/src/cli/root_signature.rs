//! `root-signature`

use super::arguments::{Arguments, Command, OUTPUT};
use super::compile::{ROOT_SIGNATURE_VERSION, root_signature_version};
use super::session::{Outcome, Session};

pub static COMMAND: Command = Command {
    name: "root-signature",
    usage: "IN.txt -o OUT",
    summary: "Compile an HLSL root signature string to a container",
    flags: &[&OUTPUT, &ROOT_SIGNATURE_VERSION],
    examples: &[
        "root-signature layout.txt -o layout.bin",
        "root-signature layout.txt -o layout.bin --root-signature-version 1.0",
    ],
    run,
};

fn run(arguments: &Arguments, session: &mut Session) -> Outcome {
    let (input, path) = (arguments.file()?, arguments.required(&OUTPUT)?);
    session.keep_input(input, path)?;
    let source = session.read_text(input)?;
    let output = crate::compile_root_signature(&source, root_signature_version(arguments).unwrap_or_default())?;
    session.diagnose(&output.warnings);
    session.write_binary(path, &output.bytes)
}
