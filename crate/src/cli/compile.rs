//! `compile`, and the flags that it shares with `opt`.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use rustc_hash::FxHashMap;

use super::arguments::{Arguments, Command, Flag, OUTPUT};
use super::session::{Failure, Outcome, Session};
use crate::{Emit, Options, RootSignatureVersion};

pub static COMMAND: Command = Command {
    name: "compile",
    usage: "IN.ll -o OUT",
    summary: "Compile LLVM text to a signed DXIL container",
    flags: &[
        &OUTPUT,
        &OUT_DIR,
        &EMIT,
        &TEXT,
        &DIALECT,
        &VALIDATOR_VERSION,
        &ROOT_SIGNATURE,
        &ROOT_SIGNATURE_VERSION,
        &INPUTS,
        &OUTPUTS,
        &NO_VALIDATE,
        &SKIP_PASSES,
        &STOP_BEFORE,
        &STOP_AFTER,
        &PRINT_PIPELINE,
    ],
    examples: &[
        "compile blur.ll -o blur.dxil",
        "compile shaders/*.ll --out-dir build",
        "compile pixel.ll --inputs SV_Position,TEXCOORD0 --outputs SV_Target0 -o pixel.dxil",
        "compile blur.ll --stop-before dxil-op-lower",
    ],
    run,
};

static OUT_DIR: Flag = Flag::valued("out-dir", "DIR", "Compile several inputs, each to DIR/NAME.dxil, .bc or .ll");
static EMIT: Flag = Flag::valued("emit", "container|bc|ll", "What to write; a container by default");
pub static TEXT: Flag = Flag::switch("text", "Write text, as LLVM's tools do with -S").short('S');
pub static DIALECT: Flag = Flag::valued("dialect", "llvm|clang21|clang22|clang23", "Who wrote the input");
pub static VALIDATOR_VERSION: Flag = Flag::valued("validator-version", "1.N", "The validator version to write for");
pub static ROOT_SIGNATURE: Flag =
    Flag::valued("root-signature", "TEXT", "An HLSL root signature, or a file with one, to use instead");
pub static ROOT_SIGNATURE_VERSION: Flag =
    Flag::valued("root-signature-version", "1.0|1.1|1.2", "The version to write the root signature in");
pub static INPUTS: Flag = Flag::valued("inputs", "SEMANTICS", "The semantics of a vertex or pixel shader's inputs");
pub static OUTPUTS: Flag = Flag::valued("outputs", "SEMANTICS", "The semantics of its outputs");
static NO_VALIDATE: Flag = Flag::switch("no-validate", "Do not validate, and leave the container unsigned");
static SKIP_PASSES: Flag = Flag::valued("skip-passes", "PASSES", "Leave these passes out");
static STOP_BEFORE: Flag = Flag::valued("stop-before", "PASS", "Write the module as text before this pass runs");
static STOP_AFTER: Flag = Flag::valued("stop-after", "PASS", "Write the module as text after this pass has run");
static PRINT_PIPELINE: Flag = Flag::switch("print-pipeline", "List the passes in order, and compile nothing");

fn run(arguments: &Arguments, session: &mut Session) -> Outcome {
    if arguments.has(&PRINT_PIPELINE) {
        let mut names = String::new();
        crate::pipeline(false).iter().for_each(|pass| names.extend([pass.name, "\n"]));
        return session.print(&names);
    }
    let inputs = arguments.files()?;
    let options = options(arguments, session)?;
    let outputs = match (arguments.path(&OUTPUT), arguments.path(&OUT_DIR), inputs) {
        (Some(_), Some(_), _) => return Err(arguments.misuse("give -o or --out-dir, not both")),
        (None, Some(directory), _) => outputs_in(directory, inputs, options.emit)?,
        (Some(output), None, [_]) => vec![output.into()],
        (None, None, [_]) if options.emit == Emit::Text => vec!["-".into()],
        (None, None, [_]) => return Err(arguments.misuse("no output is named; give -o FILE")),
        (_, None, _) => return Err(arguments.misuse("several inputs need --out-dir DIR")),
    };
    // A misspelled pass is one fault of the command, not one for each input.
    for name in options.skip_passes.iter().chain(&options.stop_before).chain(&options.stop_after) {
        crate::passes::find(name)?;
    }
    for (input, output) in inputs.iter().zip(&outputs) {
        session.keep_input(input, output)?;
    }
    if let Some(directory) = arguments.path(&OUT_DIR) {
        session.create_directory(directory)?;
    }
    session.for_each(inputs.len(), &|session, index| {
        let bytes = session.read(&inputs[index])?;
        let output = crate::compile(&crate::decode(&bytes)?, &options)?;
        session.diagnose(&output.warnings);
        session.note(&output.report);
        match options.emit {
            Emit::Text => session.write_text(Some(&outputs[index]), &output.bytes),
            _ => session.write_binary(&outputs[index], &output.bytes),
        }
    })
}

/// The library's options, from whichever of their flags the command has.
pub fn options(arguments: &Arguments, session: &mut Session) -> Outcome<Options> {
    let strings = |flag| arguments.list(flag).into_iter().map(String::from).collect();
    let wants_text = [&TEXT, &STOP_BEFORE, &STOP_AFTER].iter().any(|flag| arguments.has(flag));
    let emit = match arguments.text(&EMIT).and_then(Emit::from_name) {
        Some(Emit::Container | Emit::Bitcode) if wants_text => {
            return Err(arguments.misuse("-S, --stop-before and --stop-after write text, but --emit asks for binary"));
        }
        Some(emit) => emit,
        None if wants_text => Emit::Text,
        None => Emit::Container,
    };
    Ok(Options {
        emit,
        dialect: arguments.text(&DIALECT).and_then(crate::Dialect::from_name),
        validator_version: arguments.parsed(&VALIDATOR_VERSION, "a version such as 1.8", super::parse_version)?,
        root_signature: root_signature(arguments, session)?,
        root_signature_version: root_signature_version(arguments),
        inputs: arguments.has(&INPUTS).then(|| strings(&INPUTS)),
        outputs: arguments.has(&OUTPUTS).then(|| strings(&OUTPUTS)),
        validate: !arguments.has(&NO_VALIDATE),
        skip_passes: strings(&SKIP_PASSES),
        stop_before: arguments.text(&STOP_BEFORE).map(String::from),
        stop_after: arguments.text(&STOP_AFTER).map(String::from),
    })
}

pub fn root_signature_version(arguments: &Arguments) -> Option<RootSignatureVersion> {
    arguments.text(&ROOT_SIGNATURE_VERSION).and_then(RootSignatureVersion::from_name)
}

/// Every element of a root signature has brackets, so a value without them can only be a file's name.
fn root_signature(arguments: &Arguments, session: &mut Session) -> Outcome<Option<String>> {
    let Some(value) = arguments.text(&ROOT_SIGNATURE) else { return Ok(None) };
    let is_file = !(value.contains('(') || value.trim().is_empty()) || session.host.resolve(value.as_ref()).is_some();
    let text = if is_file { session.read_text(value.as_ref())? } else { value.into() };
    // Compiled alone, its faults are reported once, and at their own lines.
    crate::compile_root_signature(&text, root_signature_version(arguments).unwrap_or_default())
        .map_err(|error| Failure::from(error).in_file(if is_file { value } else { "--root-signature" }.as_ref()))?;
    Ok(Some(text))
}

fn outputs_in(directory: &OsStr, inputs: &[OsString], emit: Emit) -> Outcome<Vec<OsString>> {
    let extension = match emit {
        Emit::Container => ".dxil",
        Emit::Bitcode => ".bc",
        Emit::Text => ".ll",
    };
    let mut makers = FxHashMap::default();
    let mut outputs = Vec::new();
    for input in inputs {
        if input == "-" {
            return Err(Failure::usage("standard input has no name to give its output", "use -o FILE"));
        }
        // In wasm, `Path` does not know that Windows separates with a backslash.
        let path = input.to_string_lossy();
        let name = path.rsplit(['/', '\\']).next().unwrap_or("");
        let output = [name.rsplit_once('.').map_or(name, |(stem, _)| stem), extension].concat();
        outputs.push(Path::new(directory).join(&output).into());
        if let Some(other) = makers.insert(output.clone(), path.clone()) {
            let message = [&other, " and ", &path, " would both be written to ", &output].concat();
            return Err(Failure::usage(message, "rename one, or compile them to different directories"));
        }
    }
    Ok(outputs)
}
