//! `run`

use std::path::{Path, PathBuf};

use clap::Args;
use dxil::Stage;

use super::failure::{Failure, Outcome};
use super::host::is_standard_stream;
use super::options::PassOptions;
use super::overwrite::{self, Contents};
use super::session::Session;
use super::shader::Shader;
use super::source_options::SourceOptions;
use crate::api::run::is_compiled;
use crate::{Error, Options, Picture, RunOptions, RunOutput, RunResource, Translation};

/// Run a compute, vertex or pixel shader, or draw with two
#[derive(Args)]
#[command(after_help = "Examples:
  dxil-prep run blur.dxil > blur.json
  dxil-prep run blur.dxil --pipeline blur.json
  dxil-prep run blur.hlsl --pipeline blur.json --json
  dxil-prep run lit.hlsl lit.hlsl -E VSMain -E PSMain --pipeline draw.json --png out.png
  dxil-prep run lit.wgsl lit.wgsl --pipeline draw.json --png out.png
  dxil-prep run vs.dxil ps.dxil --pipeline draw.json --png out.png")]
pub struct Run {
    /// The shader, as a container or a source file; - is standard input
    file: PathBuf,
    /// A pixel shader to draw with; FILE is then the vertex shader
    pixel: Option<PathBuf>,
    /// What to bind, and to dispatch or draw; without it, one is printed
    #[arg(long, value_name = "FILE")]
    pipeline: Option<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Write a target or a texture as a picture, instead of the table
    #[arg(long, value_name = "FILE", requires = "pipeline")]
    png: Option<PathBuf>,
    /// The target or texture that --png writes, by default the first that the shader can write
    #[arg(long, value_name = "NAME", requires = "png")]
    png_of: Option<String>,
    /// The steps after which a group or a wave is taken to be in an endless loop
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    #[command(
        flatten,
        next_help_heading = "Options for a shader that is given as source"
    )]
    source: SourceOptions,
    #[command(flatten)]
    passes: PassOptions,
}

impl Run {
    pub fn run(&self, session: &mut Session) -> Outcome {
        self.check_streams()?;
        let mut compile_options = self.passes.read(session)?;
        self.source.apply(&mut compile_options)?;
        if self.pixel.is_some()
            && (compile_options.inputs.is_some() || compile_options.outputs.is_some())
        {
            let remedy = "compile each shader with its own, and draw with the two containers";
            return Err(Failure::usage(
                "--inputs and --outputs describe one shader, and a draw has two",
                remedy,
            ));
        }
        let mut shaders = self.shaders(&compile_options)?;
        let (first, pixel) = read_shaders(&mut shaders, session)?;
        let Some(pipeline_path) = &self.pipeline else {
            let pipeline = match &pixel {
                Some(pixel) => crate::starting_draw(&first, pixel),
                None => crate::starting_pipeline(&first),
            };
            return session.print(&pipeline.map_err(|error| self.blame(error, &first))?);
        };

        let pipeline = session.read_text(pipeline_path)?;
        let mut options = RunOptions::default();
        options.max_steps = self.max_steps.unwrap_or(options.max_steps);
        let mut inputs = vec![pipeline_path.clone()];
        inputs.extend(shaders.iter().flat_map(Shader::files).map(Path::to_owned));
        inputs.extend(self.passes.root_signature_file(session).map(Path::to_owned));
        for name in crate::pipeline_pictures(&pipeline)? {
            let path = picture_path(pipeline_path, &name);
            options
                .pictures
                .insert(name, Picture::from_png(&session.read(&path)?)?);
            inputs.push(path);
        }
        if let Some(png) = &self.png {
            let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
            overwrite::keep_inputs(session, &inputs, &[png])?;
            overwrite::keep_other_kind(session, &self.file, png, Contents::Binary)?;
        }

        let output = match &pixel {
            Some(pixel) => crate::draw(&first, pixel, &pipeline, &options),
            None => crate::run(&first, &pipeline, &options),
        };
        let output = output.map_err(|error| self.blame(error, &first))?;

        if let Some(png) = &self.png {
            session.write_binary(png, &self.choose_picture(&output)?.to_png()?)?;
        }
        if self.json {
            session.print(&(output.to_json() + "\n"))?;
        } else if self.png.is_none() {
            session.print(&output.to_string())?;
        }
        Ok(())
    }

    /// The one shader, or the two of a draw.
    fn shaders(&self, options: &Options) -> Outcome<Vec<Shader>> {
        let mut first = Shader::new(&self.file, options);
        let Some(path) = &self.pixel else {
            return Ok(vec![first]);
        };
        let mut pixel = Shader::new(path, options);
        self.source.share(&mut first, Stage::Vertex)?;
        self.source.share(&mut pixel, Stage::Pixel)?;
        Ok(vec![first, pixel])
    }

    fn check_streams(&self) -> Outcome {
        let inputs = [
            Some(&self.file),
            self.pixel.as_ref(),
            self.pipeline.as_ref(),
        ];
        if inputs
            .into_iter()
            .flatten()
            .filter(|path| is_standard_stream(path))
            .count()
            > 1
        {
            return Err(Failure::usage(
                "two inputs cannot both come from standard input",
                "name a file for one of them",
            ));
        }
        if self.json && self.png.as_deref().is_some_and(is_standard_stream) {
            return Err(Failure::usage(
                "the picture and the JSON cannot both go to standard output",
                "give --png a file",
            ));
        }
        Ok(())
    }

    /// Puts an error in the file that it is about. `first` is the first shader.
    fn blame(&self, error: Error, first: &[u8]) -> Failure {
        let is_in_pipeline = error
            .diagnostics()
            .iter()
            .any(|diagnostic| diagnostic.location.is_some());
        let path = match (&self.pipeline, &self.pixel) {
            (Some(pipeline), _) if is_in_pipeline => pipeline,
            (_, Some(pixel)) if crate::starting_pipeline(first).is_ok() => pixel,
            _ => &self.file,
        };
        Failure::from(error).in_file(path)
    }

    fn choose_picture(&self, output: &RunOutput) -> Outcome<Picture> {
        let entries = output.outputs.iter().chain(&output.resources);
        let textures: Vec<&RunResource> = entries.filter(|entry| entry.width.is_some()).collect();
        let chosen = match &self.png_of {
            Some(name) => textures
                .iter()
                .find(|texture| texture.name.eq_ignore_ascii_case(name)),
            // A colour target's register is `o` and its index, and a depth target has none.
            None => {
                let is_written = |texture: &&&RunResource| texture.register.starts_with(['o', 'u']);
                textures
                    .iter()
                    .find(is_written)
                    .or(textures.iter().find(|texture| texture.register.is_empty()))
            }
        };
        if let Some(picture) = chosen.and_then(|texture| texture.picture()) {
            return Ok(picture);
        }
        let message = match &self.png_of {
            Some(name) => format!("the pipeline has no target or texture named `{name}`"),
            None => "the pipeline has no target, and no texture in a `u` register".to_owned(),
        };
        if textures.is_empty() {
            return Err(Failure::usage(
                message,
                "add one, with `width` and `height`",
            ));
        }
        let names: Vec<&str> = textures
            .iter()
            .map(|texture| texture.name.as_str())
            .collect();
        Err(Failure::usage(
            message,
            format!("give --png-of one of {}", names.join(", ")),
        ))
    }
}

/// The first shader, and the pixel shader of a draw.
fn read_shaders(
    shaders: &mut [Shader],
    session: &mut Session,
) -> Outcome<(Vec<u8>, Option<Vec<u8>>)> {
    let [vertex, pixel] = shaders else {
        return Ok((read_shader(&mut shaders[0], session)?.0, None));
    };
    if !vertex.options.source_language().is_translated() {
        return Ok((
            read_shader(vertex, session)?.0,
            Some(read_shader(pixel, session)?.0),
        ));
    }
    // naga leaves out the outputs that the pixel shader does not read, or the two might not link.
    let (pixel, translation) = read_shader(pixel, session)?;
    vertex.options.varyings = translation.map(|translation| translation.inputs);
    Ok((read_shader(vertex, session)?.0, Some(pixel)))
}

/// The bytes of a container or of bitcode. Source is compiled.
fn read_shader(
    shader: &mut Shader,
    session: &mut Session,
) -> Outcome<(Vec<u8>, Option<Translation>)> {
    let bytes = session.read(&shader.path)?;
    if is_compiled(&bytes) {
        return Ok((bytes, None));
    }
    let output = shader.compile_bytes(&bytes, session.host)?;
    session.diagnose(&output.warnings);
    Ok((output.bytes, output.translation))
}

/// A picture is named from the folder of its pipeline file. It never comes from standard input.
fn picture_path(pipeline: &Path, name: &str) -> PathBuf {
    let folder = pipeline
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    folder.unwrap_or(Path::new(".")).join(name)
}
