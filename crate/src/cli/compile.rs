//! `compile`

use std::path::{Path, PathBuf};

use clap::Args;
use rustc_hash::FxHashMap;

use super::failure::{Failure, Outcome};
use super::host::{STANDARD_STREAM, is_standard_stream};
use super::options::{PassOptions, check_pass_names, list_items, one_of};
use super::overwrite::{self, Contents};
use super::session::Session;
use crate::{Emit, Options};

/// Compile LLVM text to a signed DXIL container
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep compile blur.ll -o blur.dxil
  dxil-prep compile shaders/*.ll --out-dir build
  dxil-prep compile pixel.ll --inputs SV_Position,TEXCOORD0 --outputs SV_Target0 -o pixel.dxil
  dxil-prep compile blur.ll --stop-before dxil-op-lower")]
pub struct Compile {
    /// The shaders; - is standard input
    #[arg(value_name = "IN.ll", required_unless_present = "print_pipeline")]
    files: Vec<PathBuf>,
    /// Where to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Compile several inputs, each to DIR/NAME.dxil, .bc or .ll
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// What to write; a container by default
    #[arg(long, value_name = "FORM")]
    #[arg(value_parser = one_of(["container", "bc", "ll"], Emit::from_name))]
    emit: Option<Emit>,
    /// Write text, as LLVM's tools do with -S
    #[arg(short = 'S', long)]
    text: bool,
    #[command(flatten)]
    pass_options: PassOptions,
    /// Do not validate, and leave the container unsigned
    #[arg(long)]
    no_validate: bool,
    /// Leave these passes out
    #[arg(long, value_name = "PASSES")]
    skip_passes: Vec<String>,
    /// Write the module as text before this pass runs
    #[arg(long, value_name = "PASS")]
    stop_before: Option<String>,
    /// Write the module as text after this pass has run
    #[arg(long, value_name = "PASS")]
    stop_after: Option<String>,
    /// List the passes in order, and compile nothing
    #[arg(long)]
    print_pipeline: bool,
}

impl Compile {
    pub fn run(&self, session: &mut Session) -> Outcome {
        if self.print_pipeline {
            let names: Vec<&str> = crate::pipeline(false)
                .iter()
                .map(|pass| pass.name)
                .collect();
            return session.print(&format!("{}\n", names.join("\n")));
        }
        let options = self.options(session)?;
        let outputs = self.outputs(options.emit)?;
        // It is made first, since a path such as `new/..` leads to the inputs only then.
        if let Some(directory) = &self.out_dir {
            session.create_directory(directory)?;
        }
        self.keep_files(session, &outputs, options.emit)?;
        session.for_each(outputs.len(), &|session, index| {
            compile_one(session, &self.files[index], &outputs[index], &options)
        });
        Ok(())
    }

    fn options(&self, session: &mut Session) -> Outcome<Options> {
        let mut options = self.pass_options.read(session)?;
        options.emit = self.emit()?;
        options.validate = !self.no_validate;
        options.skip_passes = list_items(&self.skip_passes);
        options.stop_before = self.stop_before.clone();
        options.stop_after = self.stop_after.clone();
        check_pass_names(&options.skip_passes)?;
        check_pass_names(&options.stop_before)?;
        check_pass_names(&options.stop_after)?;
        Ok(options)
    }

    fn emit(&self) -> Outcome<Emit> {
        let wants_text = self.text || self.stop_before.is_some() || self.stop_after.is_some();
        match self.emit {
            None | Some(Emit::Text) if wants_text => Ok(Emit::Text),
            Some(_) if wants_text => {
                let message =
                    "-S, --stop-before and --stop-after write text, but --emit asks for binary";
                Err(Failure::usage(message, "leave --emit out"))
            }
            emit => Ok(emit.unwrap_or_default()),
        }
    }

    /// Where each input is written.
    fn outputs(&self, emit: Emit) -> Outcome<Vec<PathBuf>> {
        if let Some(directory) = &self.out_dir {
            return outputs_in(directory, &self.files, emit);
        }
        if self.files.len() > 1 {
            return Err(Failure::usage(
                "several inputs cannot share one output",
                "give --out-dir DIR",
            ));
        }
        match &self.output {
            Some(output) => Ok(vec![output.clone()]),
            None if emit == Emit::Text => Ok(vec![STANDARD_STREAM.into()]),
            None => Err(Failure::usage("no output is named", "give -o FILE")),
        }
    }

    /// Fails if an output would replace an input, or another file that looks like one.
    fn keep_files(&self, session: &Session, outputs: &[PathBuf], emit: Emit) -> Outcome {
        let mut inputs: Vec<&Path> = self.files.iter().map(PathBuf::as_path).collect();
        inputs.extend(self.pass_options.root_signature_file(session));
        let outputs: Vec<&Path> = outputs.iter().map(PathBuf::as_path).collect();
        overwrite::keep_inputs(session, &inputs, &outputs)?;

        let Some(output) = &self.output else {
            return Ok(());
        };
        let writes = if emit == Emit::Text {
            Contents::Text
        } else {
            Contents::Binary
        };
        overwrite::keep_other_kind(session, inputs[0], output, writes)
    }
}

fn compile_one(session: &mut Session, input: &Path, output: &Path, options: &Options) -> Outcome {
    let bytes = session.read(input)?;
    let compiled = crate::compile(&crate::decode(&bytes)?, options)?;
    session.diagnose(&compiled.warnings);
    session.note(&compiled.report);
    match options.emit {
        Emit::Text => session.write_text(output, &compiled.bytes),
        _ => session.write_binary(output, &compiled.bytes),
    }
}

fn outputs_in(directory: &Path, inputs: &[PathBuf], emit: Emit) -> Outcome<Vec<PathBuf>> {
    let extension = match emit {
        Emit::Bitcode => "bc",
        Emit::Text => "ll",
        _ => "dxil",
    };
    let mut inputs_by_output = FxHashMap::default();
    let mut outputs = Vec::new();
    for input in inputs {
        if is_standard_stream(input) {
            return Err(Failure::usage(
                "standard input has no name to give its output",
                "use -o FILE",
            ));
        }
        // In wasm, `Path` does not know that Windows separates with a backslash.
        let path = input.to_string_lossy();
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let output = format!("{stem}.{extension}");
        outputs.push(directory.join(&output));
        if let Some(other) = inputs_by_output.insert(output.clone(), input) {
            let message = format!(
                "{} and {path} would both be written to {output}",
                other.display()
            );
            return Err(Failure::usage(
                message,
                "rename one, or compile them to different directories",
            ));
        }
    }
    Ok(outputs)
}
