//! `compile`

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;
use rustc_hash::FxHashMap;

use super::dependencies::make_rule;
use super::failure::{Failure, Outcome};
use super::host::{STANDARD_STREAM, is_standard_stream};
use super::naga_options::LayoutOptions;
use super::options::{PassOptions, check_pass_names, list_items, one_of};
use super::overwrite::{self, Contents};
use super::session::Session;
use super::shader::Shader;
use super::source_options::SourceOptions;
use crate::api::language::stage_of_path;
use crate::{Emit, Language, Options, Translation};

/// Compile HLSL, WGSL, GLSL, SPIR-V or LLVM text to a signed DXIL container
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep compile blur.hlsl -o blur.dxil
  dxil-prep compile lit.hlsl -T ps_6_0 -E PSMain -D SHADOWS=1 -I include -o lit.dxil
  dxil-prep compile lit.wgsl -E fs_main --bindings sdl --translation lit.json -o lit.dxil
  dxil-prep compile shaders/*.hlsl --out-dir build
  dxil-prep compile pixel.ll --inputs SV_Position,TEXCOORD0 --outputs SV_Target0 -o pixel.dxil
  dxil-prep compile blur.hlsl --stop-before dxil-op-lower")]
pub struct Compile {
    /// The shaders, as .hlsl, .wgsl, .vert, .frag, .comp, .glsl, .spv or .ll; - is standard input
    #[arg(value_name = "INPUT", required_unless_present = "print_pipeline")]
    files: Vec<PathBuf>,
    /// Where to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Compile several inputs, each to DIR/NAME.dxil, .bc, .ll or .hlsl
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// Write a Make rule of the files that each output is made of
    #[arg(long, value_name = "FILE")]
    dependencies: Option<PathBuf>,
    /// Write how to bind a shader of WGSL, GLSL or SPIR-V, as JSON
    #[arg(long, value_name = "FILE", conflicts_with = "out_dir")]
    translation: Option<PathBuf>,
    /// What to write; a container by default, and hlsl is what naga makes of the source
    #[arg(long, value_name = "FORM")]
    #[arg(value_parser = one_of(["container", "bc", "ll", "hlsl"], Form::from_name))]
    emit: Option<Form>,
    /// Write text, as LLVM's tools do with -S
    #[arg(short = 'S', long)]
    text: bool,
    #[command(flatten)]
    source_options: SourceOptions,
    #[command(flatten)]
    layout_options: LayoutOptions,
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

/// What is written for each input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Compiled(Emit),
    /// naga's HLSL.
    Hlsl,
}

impl Form {
    fn from_name(name: &str) -> Option<Form> {
        match name {
            "hlsl" => Some(Form::Hlsl),
            _ => Emit::from_name(name).map(Form::Compiled),
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Form::Hlsl => "hlsl",
            Form::Compiled(Emit::Bitcode) => "bc",
            Form::Compiled(Emit::Text) => "ll",
            Form::Compiled(_) => "dxil",
        }
    }

    fn contents(self) -> Contents {
        match self {
            Form::Hlsl => Contents::Hlsl,
            Form::Compiled(Emit::Text) => Contents::Text,
            Form::Compiled(_) => Contents::Binary,
        }
    }
}

impl Compile {
    pub fn run(&self, session: &mut Session) -> Outcome {
        let form = self.form()?;
        let options = self.options(form, session)?;
        if self.print_pipeline {
            return session.print(&self.list_of_passes(&options));
        }
        let outputs = self.outputs(form)?;
        // It is made first, since a path such as `new/..` leads to the inputs only then.
        if let Some(directory) = &self.out_dir {
            session.create_directory(directory)?;
        }
        self.keep_files(session, &outputs, form)?;
        let rules = vec![OnceLock::new(); outputs.len()];
        session.for_each(outputs.len(), &|session, index| {
            let shader = Shader::new(&self.files[index], &options);
            let rule = self.compile_one(session, shader, form, &outputs[index])?;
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
        form: Form,
        output: &Path,
    ) -> Outcome<String> {
        let bytes = session.read(&shader.path)?;
        let (product, translation) = produce(session, &mut shader, &bytes, form)?;
        if self.translation.is_some() && translation.is_none() {
            let message = "only WGSL, GLSL and SPIR-V have a translation to describe";
            return Err(Failure::usage(
                message,
                "leave --translation out; `inspect` describes any container",
            ));
        }

        let mut files = shader.files();
        files.extend(self.option_files(session));
        let mut written = vec![output];
        written.extend(self.side_outputs());
        overwrite::keep_inputs(session, &files, &written)?;
        match form.contents() {
            Contents::Binary => session.write_binary(output, &product)?,
            _ => session.write_text(output, &product)?,
        }
        if let (Some(path), Some(translation)) = (&self.translation, translation) {
            session.write_text(path, (translation.to_json() + "\n").as_bytes())?;
        }
        Ok(make_rule(output, &files))
    }

    /// The files that options are read from.
    fn option_files(&self, session: &Session) -> Vec<&Path> {
        let files = [
            self.pass_options.root_signature_file(session),
            self.layout_options.map_file(),
        ];
        files.into_iter().flatten().collect()
    }

    /// The text files that are written besides the outputs.
    fn side_outputs(&self) -> Vec<&Path> {
        let files = self.dependencies.iter().chain(&self.translation);
        files.map(PathBuf::as_path).collect()
    }

    fn options(&self, form: Form, session: &mut Session) -> Outcome<Options> {
        let mut options = self.pass_options.read(session)?;
        self.source_options.apply(&mut options)?;
        self.layout_options.apply(&mut options, session)?;
        if let Form::Compiled(emit) = form {
            options.emit = emit;
        }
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

    fn form(&self) -> Outcome<Form> {
        let wants_text = self.text || self.stop_before.is_some() || self.stop_after.is_some();
        match self.emit {
            None | Some(Form::Compiled(Emit::Text)) if wants_text => Ok(Form::Compiled(Emit::Text)),
            Some(_) if wants_text => {
                let message =
                    "-S and the --stop options write text, but --emit asks for another form";
                Err(Failure::usage(message, "leave --emit out"))
            }
            form => Ok(form.unwrap_or(Form::Compiled(Emit::default()))),
        }
    }

    /// Where each input is written.
    fn outputs(&self, form: Form) -> Outcome<Vec<PathBuf>> {
        if let Some(directory) = &self.out_dir {
            return outputs_in(directory, &self.files, form);
        }
        if self.files.len() > 1 {
            return Err(Failure::usage(
                "several inputs cannot share one output",
                "give --out-dir DIR",
            ));
        }
        match &self.output {
            Some(output) => Ok(vec![output.clone()]),
            None if form.contents() != Contents::Binary => Ok(vec![STANDARD_STREAM.into()]),
            None => Err(Failure::usage("no output is named", "give -o FILE")),
        }
    }

    /// Fails if an output would replace an input, or another file that looks like one.
    fn keep_files(&self, session: &Session, outputs: &[PathBuf], form: Form) -> Outcome {
        let mut inputs: Vec<&Path> = self.files.iter().map(PathBuf::as_path).collect();
        inputs.extend(self.option_files(session));
        let outputs: Vec<&Path> = outputs.iter().map(PathBuf::as_path).collect();
        overwrite::keep_inputs(session, &inputs, &outputs)?;

        if self.dependencies.is_some() && outputs.iter().any(|output| is_standard_stream(output)) {
            let message = "standard output has no name for a Make rule";
            return Err(Failure::usage(message, "give -o FILE"));
        }
        check_side_outputs(session, &self.side_outputs(), &inputs, &outputs)?;
        let Some(output) = &self.output else {
            return Ok(());
        };
        overwrite::keep_other_kind(session, inputs[0], output, form.contents())
    }
}

/// What to write for the `bytes` of a shader, and its translation if it has one.
fn produce(
    session: &mut Session,
    shader: &mut Shader,
    bytes: &[u8],
    form: Form,
) -> Outcome<(Vec<u8>, Option<Translation>)> {
    if form == Form::Hlsl {
        let translated = crate::translate(bytes, &shader.options)?;
        session.diagnose(&translated.warnings);
        return Ok((translated.hlsl.into_bytes(), Some(translated.translation)));
    }
    let compiled = shader.compile_bytes(bytes, session.host)?;
    session.diagnose(&compiled.warnings);
    session.note(&compiled.report);
    Ok((compiled.bytes, compiled.translation))
}

fn check_side_outputs(
    session: &Session,
    files: &[&Path],
    inputs: &[&Path],
    outputs: &[&Path],
) -> Outcome {
    overwrite::keep_apart(session, files)?;
    for file in files {
        for output in outputs {
            if is_standard_stream(output) && is_standard_stream(file) {
                let message = "two outputs would go to standard output";
                return Err(Failure::usage(message, "give one of them a file"));
            }
            overwrite::keep_apart(session, &[output, file])?;
        }
        overwrite::keep_inputs(session, inputs, &[file])?;
        overwrite::keep_other_kind(session, inputs[0], file, Contents::Text)?;
    }
    Ok(())
}

fn outputs_in(directory: &Path, inputs: &[PathBuf], form: Form) -> Outcome<Vec<PathBuf>> {
    let extension = form.extension();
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
        let stem = match name.rsplit_once('.') {
            // The stages of one GLSL program differ only in their extensions.
            Some((stem, _)) if stage_of_path(&name[stem.len()..]).is_none() => stem,
            _ => name,
        };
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
