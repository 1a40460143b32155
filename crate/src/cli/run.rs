//! `run`

use super::arguments::{Arguments, Command, Flag, JSON};
use super::session::{Failure, Outcome, Session};
use crate::{Options, RunOptions, bitcode, container};

pub static COMMAND: Command = Command {
    name: "run",
    usage: "FILE --pipeline P.json",
    summary: "Run a compute shader, given as a container or as .ll",
    flags: &[&PIPELINE, &JSON, &MAX_STEPS],
    examples: &[
        "run blur.dxil > blur.json",
        "run blur.dxil --pipeline blur.json",
        "run blur.ll --pipeline blur.json --json",
    ],
    run,
};

static PIPELINE: Flag = Flag::valued("pipeline", "FILE", "What to bind and dispatch; without it, one is printed");
static MAX_STEPS: Flag = Flag::valued("max-steps", "N", "The steps after which a shader is taken to be endless");

fn run(arguments: &Arguments, session: &mut Session) -> Outcome {
    let (input, pipeline) = (arguments.file()?, arguments.path(&PIPELINE));
    if input == "-" && pipeline == Some(input) {
        return Err(arguments.misuse("the shader and the pipeline cannot both come from standard input"));
    }
    let mut options = RunOptions::default();
    let max_steps = arguments.parsed(&MAX_STEPS, "a whole number", |text| text.parse().ok())?;
    options.max_steps = max_steps.unwrap_or(options.max_steps);

    let mut shader = session.read(input)?;
    if !shader.starts_with(&container::MAGIC) && !shader.starts_with(&bitcode::MAGIC) {
        let output = crate::compile(&crate::decode(&shader)?, &Options::default())?;
        session.diagnose(&output.warnings);
        shader = output.bytes;
    }
    let Some(pipeline) = pipeline else { return session.print(&crate::starting_pipeline(&shader)?) };
    let output = crate::run(&shader, &session.read_text(pipeline)?, &options).map_err(|error| {
        let is_in_pipeline = error.diagnostics().iter().any(|diagnostic| diagnostic.location.is_some());
        Failure::from(error).in_file(if is_in_pipeline { pipeline } else { input })
    })?;
    session.print(&if arguments.has(&JSON) { output.to_json() + "\n" } else { output.to_string() })
}
