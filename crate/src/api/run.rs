//! Running a shader, and drawing with two.

use std::borrow::Cow;
use std::collections::BTreeMap;

use container::bitcode;
use dxil::Stage;
use run::{Picture, RunOutput};
use source::Result;
use source::limits;
use translator::Bindings;

use super::compile::compile_file;
use super::options::Options;
use super::translate::SourceFile;

/// How [`run`] and [`draw`] run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunOptions {
    /// The steps after which one group of threads, or one wave of vertices or pixels, is taken to
    /// be in an endless loop. A step is one instruction in one wave.
    pub max_steps: u64,
    /// The pictures that the pipeline's `png` keys name. [`pipeline_pictures`] lists those names.
    pub pictures: BTreeMap<String, Picture>,
    /// How a shader that is given as source is compiled.
    pub compile: Options,
}

impl Default for RunOptions {
    fn default() -> RunOptions {
        RunOptions {
            max_steps: limits::RUN_STEPS,
            pictures: BTreeMap::new(),
            compile: Options::default(),
        }
    }
}

/// A shader to run, for a caller that decodes text by itself.
pub enum Shader<'a> {
    /// A container or bitcode.
    Compiled(Cow<'a, [u8]>),
    /// Source in any language.
    Source(SourceFile<'a>),
}

impl<'a> Shader<'a> {
    fn of_file(bytes: &'a [u8], options: &RunOptions) -> Result<Shader<'a>> {
        if is_compiled(bytes) {
            return Ok(Shader::Compiled(bytes.into()));
        }
        Ok(Shader::Source(SourceFile::of_bytes(
            bytes,
            &options.compile,
        )?))
    }
}

/// Runs the compute, vertex or pixel shader in a container or a source file with the text of a
/// pipeline file, and gives its resources and outputs afterwards.
///
/// A location that names no file points into `pipeline`.
pub fn run(shader: &[u8], pipeline: &str, options: &RunOptions) -> Result<RunOutput> {
    run_shader(Shader::of_file(shader, options)?, pipeline, options)
}

/// [`run`], with source as text.
pub fn run_shader(shader: Shader, pipeline: &str, options: &RunOptions) -> Result<RunOutput> {
    let (shader, _) = compiled(shader, None, None, &options.compile)?;
    let shader = ::run::load(&shader)?;
    with_pipeline(pipeline, |pipeline| {
        ::run::run(shader, pipeline, &options.pictures, options.max_steps)
    })
}

/// Draws with the shaders in two containers or source files and the text of a pipeline file, and
/// gives its resources and targets afterwards.
///
/// A location that names no file points into `pipeline`.
pub fn draw(
    vertex: &[u8],
    pixel: &[u8],
    pipeline: &str,
    options: &RunOptions,
) -> Result<RunOutput> {
    draw_shaders(
        Shader::of_file(vertex, options)?,
        Shader::of_file(pixel, options)?,
        pipeline,
        options,
    )
}

/// [`draw`], with sources as text.
pub fn draw_shaders(
    vertex: Shader,
    pixel: Shader,
    pipeline: &str,
    options: &RunOptions,
) -> Result<RunOutput> {
    let pixel = compiled(pixel, Some(Stage::Pixel), None, &options.compile);
    let varyings = pixel.as_ref().ok().and_then(|(_, inputs)| inputs.clone());
    // A fault in the vertex shader is reported first.
    let (vertex, _) = compiled(vertex, Some(Stage::Vertex), varyings, &options.compile)?;
    let (pixel, _) = pixel?;
    let shaders = [::run::load(&vertex)?, ::run::load(&pixel)?];
    with_pipeline(pipeline, |pipeline| {
        ::run::draw(shaders, pipeline, &options.pictures, options.max_steps)
    })
}

/// A pipeline file for the shader in `container`, with zeros bound to each of its resources. For a
/// vertex or pixel shader it has inputs for four invocations.
pub fn starting_pipeline(container: &[u8]) -> Result<String> {
    Ok(::run::starting_pipeline(::run::load(container)?))
}

/// A pipeline file for [`draw`] that draws one triangle with the shaders in two containers.
pub fn starting_draw(vertex: &[u8], pixel: &[u8]) -> Result<String> {
    ::run::starting_draw([::run::load(vertex)?, ::run::load(pixel)?])
}

/// The names in a pipeline file's `png` keys, for the caller to put in [`RunOptions::pictures`].
pub fn pipeline_pictures(pipeline: &str) -> Result<Vec<String>> {
    with_pipeline(pipeline, ::run::picture_names)
}

/// Whether `bytes` are a container or bitcode, and not source.
pub fn is_compiled(bytes: &[u8]) -> bool {
    bytes.starts_with(&container::MAGIC) || bytes.starts_with(&bitcode::MAGIC)
}

/// The `@location`s of a shader's inputs or outputs.
type Locations = Vec<u32>;

/// Compiles `shader` if it is source, and gives the locations that it reads if naga tells them. Its
/// errors name their file, which sets them apart from those in the pipeline.
fn compiled<'a>(
    shader: Shader<'a>,
    stage: Option<Stage>,
    varyings: Option<Locations>,
    options: &Options,
) -> Result<(Cow<'a, [u8]>, Option<Locations>)> {
    let file = match shader {
        Shader::Compiled(bytes) => return Ok((bytes, None)),
        Shader::Source(file) => file,
    };
    let mut options = options.clone();
    if file.language(&options).is_translated() {
        // A pipeline file names the source's own bindings.
        options.bindings = Bindings::default();
        options.varyings = varyings.or(options.varyings);
    }
    let output = compile_file(&file, &options, stage, &|path| options.includes.read(path));
    let unnamed = stage.map_or("shader", Stage::name);
    let name = options.path.as_deref().unwrap_or(unnamed);
    let output = output.map_err(|error| error.in_file(name))?;
    let inputs = output.translation.map(|translation| translation.inputs);
    Ok((output.bytes.into(), inputs))
}

/// Calls `action` with the text of a pipeline file, and gives its errors their lines.
fn with_pipeline<T>(pipeline: &str, action: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let pipeline = source::tidy(pipeline)?;
    action(&pipeline).map_err(|error| error.located(&pipeline))
}
