//! `opt`

use super::arguments::{Arguments, Command, Flag, OUTPUT};
use super::compile::{self, INPUTS, OUTPUTS, ROOT_SIGNATURE, ROOT_SIGNATURE_VERSION, TEXT, VALIDATOR_VERSION};
use super::help;
use super::session::{Outcome, Session};

pub static COMMAND: Command = Command {
    name: "opt",
    usage: "--passes PASSES IN.ll",
    summary: "Run the named passes and print the module",
    flags: &[
        &PASSES,
        &OUTPUT,
        &TEXT,
        &DISABLE_OUTPUT,
        &compile::DIALECT,
        &VALIDATOR_VERSION,
        &ROOT_SIGNATURE,
        &ROOT_SIGNATURE_VERSION,
        &INPUTS,
        &OUTPUTS,
        &PRINT_PASSES,
    ],
    examples: &[
        "opt --passes dxil-translate-metadata,dxil-prepare blur.ll",
        "opt -S -passes=scalarizer blur.ll -o scalar.ll",
        "opt --passes 'print<dxil-resources>' --disable-output blur.ll",
    ],
    run,
};

static PASSES: Flag =
    Flag::valued("passes", "PASSES", "Names with commas between; none only parses and prints").short('p');
static DISABLE_OUTPUT: Flag = Flag::switch("disable-output", "Do not print the module, only what printer passes write");
static PRINT_PASSES: Flag = Flag::switch("print-passes", "List every pass with what it does, and run nothing");

fn run(arguments: &Arguments, session: &mut Session) -> Outcome {
    if arguments.has(&PRINT_PASSES) {
        let mut table = String::new();
        crate::passes().iter().for_each(|pass| help::row(&mut table, pass.name, pass.summary, 38));
        return session.print(&table);
    }
    let passes = arguments.list(&PASSES);
    for name in &passes {
        crate::passes::find(name)?;
    }
    let (input, options) = (arguments.file()?, compile::options(arguments, session)?);
    let bytes = session.read(input)?;
    let output = crate::opt(&crate::decode(&bytes)?, &passes, &options)?;
    session.diagnose(&output.warnings);
    session.note(&output.report);
    if arguments.has(&DISABLE_OUTPUT) { Ok(()) } else { session.write_text(arguments.path(&OUTPUT), &output.bytes) }
}
