//! `validate` and `sign`

use super::arguments::{Arguments, Command, OUTPUT};
use super::session::{Outcome, Session};

pub static VALIDATE: Command = Command {
    name: "validate",
    usage: "FILE...",
    summary: "Check containers by the rules of Microsoft's validator, and their digests",
    flags: &[],
    examples: &["validate blur.dxil", "validate build/*.dxil --error-format json"],
    run: validate,
};

pub static SIGN: Command = Command {
    name: "sign",
    usage: "FILE -o OUT",
    summary: "Give a valid container its digest",
    flags: &[&OUTPUT],
    examples: &["sign unsigned.dxil -o blur.dxil"],
    run: sign,
};

fn validate(arguments: &Arguments, session: &mut Session) -> Outcome {
    let files = arguments.files()?;
    session.for_each(files.len(), &|session, index| Ok(crate::validate(&session.read(&files[index])?)?))
}

fn sign(arguments: &Arguments, session: &mut Session) -> Outcome {
    let (input, output) = (arguments.file()?, arguments.required(&OUTPUT)?);
    let signed = crate::sign(&session.read(input)?)?;
    session.write_binary(output, &signed)
}
