//! `compile`

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;
use rustc_hash::FxHashMap;

use super::dependencies::make_rule;
use super::failure::{Failure, Outcome};
use super::host::{STANDARD_STREAM, is_standard_stream};
use super::options::{PassOptions, check_pass_names, list_items, one_of};
use super::overwrite::{self, Contents};
use super::session::Session;
use super::shader::Shader;
use super::source_options::SourceOptions;
use crate::{Emit, Language, Options};

/// Compile HLSL or LLVM text to a signed DXIL container
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep compile blur.hlsl -o blur.dxil
  dxil-prep compile lit.hlsl -T ps_6_0 -E PSMain -D SHADOWS=1 -I include -o lit.dxil
  dxil-prep compile shaders/*.hlsl --out-dir build
  dxil-prep compile pixel.ll --inputs SV_Position,TEXCOORD0 --outputs SV_Target0 -o pixel.dxil
  dxil-prep compile blur.hlsl --stop-before dxil-op-lower")]
pub struct Compile {
    /// The shaders, as .hlsl or .ll; - is standard input
    #[arg(value_name = "INPUT", required_unless_present = "print_pipeline")]
    files: Vec<PathBuf>,
    /// Where to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Compile several inputs, each to DIR/NAME.dxil, .bc or .ll
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// Write a Make rule of the files that each output is made of
    #[arg(long, value_name = "FILE")]
    dependencies: Option<PathBuf>,
    /// What to write; a container by default
    #[arg(long, value_name = "FORM")]
    #[arg(value_parser = one_of(["container", "bc", "ll"], Emit::from_name))]
    emit: Option<Emit>,
    /// Write text, as LLVM's tools do with -S
    #[arg(short = 'S', long)]
    text: bool,
    #[command(flatten)]
    source_options: SourceOptions,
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
    /// Write the module as text after this pass has run, or after hlsl, the front end
    #[arg(long, value_name = "PASS")]
    stop_after: Option<String>,
    /// List the passes in order, and compile nothing
    #[arg(long)]
    print_pipeline: bool,
}

impl Compile {
    pub fn run(&self, session: &mut Session) -> Outcome {
        let options = self.options(session)?;
        if self.print_pipeline {
            return session.print(&self.list_of_passes(&options));
        }
        let outputs = self.outputs(options.emit)?;
        // It is made first, since a path such as `new/..` leads to the inputs only then.
        if let Some(directory) = &self.out_dir {
            session.create_directory(directory)?;
        }
        self.keep_files(session, &outputs, options.emit)?;
        let rules = vec![OnceLock::new(); outputs.len()];
        session.for_each(outputs.len(), &|session, index| {
            let shader = Shader::new(&self.files[index], &options);
            let rule = self.compile_one(session, shader, &outputs[index])?;
            rules[index].get_or_init(|| rule);
            Ok(())
        });
        // After a failure there is no file, since it might replace an include that is not known.
        let rules: Option<String> = rules.into_iter().map(OnceLock::into_inner).collect();
        match (&self.dependencies, rules) {
            (Some(path), Some(rules)) => session.write_text(path, rules.as_bytes()),
            _ => Ok(()),
        }
    }

    /// The passes for the language of the first input, and the optimization level.
    fn list_of_passes(&self, options: &Options) -> String {
        let first = self.files.first().cloned().unwrap_or_default();
        let language = Shader::new(&first, options).options.source_language();
        let passes = crate::pipeline_at(options.for_back_end(language).optimization);
        passes
            .iter()
            .map(|pass| format!("{}\n", pass.name))
            .collect()
    }

    /// Compiles one input and writes its output. Gives the Make rule for that.
    fn compile_one(
        &self,
        session: &mut Session,
        mut shader: Shader,
        output: &Path,
    ) -> Outcome<String> {
        let bytes = session.read(&shader.path)?;
        let compiled = shader.compile(&crate::decode(&bytes)?, session.host)?;
        session.diagnose(&compiled.warnings);
        session.note(&compiled.report);

        let mut files = shader.files();
        files.extend(self.pass_options.root_signature_file(session));
        let mut written = vec![output];
        written.extend(self.dependencies.as_deref());
        overwrite::keep_inputs(session, &files, &written)?;
        match shader.options.emit {
            Emit::Text => session.write_text(output, &compiled.bytes)?,
            _ => session.write_binary(output, &compiled.bytes)?,
        }
        Ok(make_rule(output, &files))
    }

    fn options(&self, session: &mut Session) -> Outcome<Options> {
        let mut options = self.pass_options.read(session)?;
        self.source_options.apply(&mut options)?;
        options.emit = self.emit()?;
        options.validate = !self.no_validate;
        options.skip_passes = list_items(&self.skip_passes);
        options.stop_before = self.stop_before.clone();
        options.stop_after = self.stop_after.clone();
        check_pass_names(&options.skip_passes)?;
        check_pass_names(&options.stop_before)?;
        let first_steps = [Language::Llvm, Language::Hlsl].map(Language::step_name);
        let is_pass = |name: &&String| !first_steps.contains(&name.as_str());
        check_pass_names(options.stop_after.iter().filter(is_pass))?;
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

        if let Some(dependencies) = &self.dependencies {
            check_dependency_file(session, dependencies, &inputs, &outputs)?;
        }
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

fn check_dependency_file(
    session: &Session,
    file: &Path,
    inputs: &[&Path],
    outputs: &[&Path],
) -> Outcome {
    if outputs.iter().any(|output| is_standard_stream(output)) {
        let message = "standard output has no name for a Make rule";
        return Err(Failure::usage(message, "give -o FILE"));
    }
    for output in outputs {
        overwrite::keep_apart(session, &[output, file])?;
    }
    overwrite::keep_inputs(session, inputs, &[file])?;
    overwrite::keep_other_kind(session, inputs[0], file, Contents::Text)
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
