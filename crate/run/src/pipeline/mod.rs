//! The pipeline file: what to dispatch or draw, and what is bound where.

mod binding;
mod comparison;
mod data;
mod data_reader;
mod draw;
mod format;
mod input;
mod json;
mod members;
mod place;
mod sampler;
mod schema;
mod starting;
mod starting_members;
mod supplied;
mod target;
mod wave_size;

pub use binding::{Binding, missing_binding};
pub use comparison::Comparison;
pub use data::{Data, Level};
pub use draw::Draw;
pub use format::Format;
pub use input::Input;
pub use json::quoted;
pub use place::{Bank, Place};
pub use sampler::{Address, Reduction, Sampler};
pub use schema::{Cull, Filter, Topology, Winding};
pub use starting::{input_entry, starting_pipeline};
pub use target::Target;

use serde_json::value::RawValue;

use self::data_reader::DataReader;
use self::json::{Node, Whole};
use self::schema::{File, PictureKeys};
use self::wave_size::{default_wave_size, read_wave_size};
use super::picture::Pictures;
use super::shader::Shader;
use dxil::Stage;
use source::limits;
use source::{Code, Error, Result, Span, fail};

/// Direct3D's limit on each dimension of a dispatch.
const MOST_GROUPS: u32 = 65535;

pub struct Pipeline {
    pub groups: [u32; 3],
    pub wave_size: u32,
    pub bindings: Vec<Binding>,
    /// For the first shader.
    pub inputs: Vec<Input>,
    /// Where a missing input is reported.
    pub inputs_span: Span,
    pub targets: Vec<Target>,
    /// One triangle, unless there are two shaders.
    pub draw: Draw,
}

impl Pipeline {
    /// Reads a pipeline file for one shader, or for a vertex and a pixel shader. Their declarations
    /// fill in what the file leaves out.
    pub fn read(text: &str, shaders: &[Shader], pictures: &Pictures) -> Result<Pipeline> {
        let root = root(text)?;
        let file: File = root.read_object()?;
        check_keys(&root, &file, shaders)?;
        let first = &shaders[0];
        let last = &shaders[shaders.len() - 1];
        let items = |key, list: Option<_>, most| {
            list.map_or(Ok(Vec::new()), |list| root.member(key, list).items(most))
        };
        let span_of =
            |list: Option<_>| list.map_or(root.span(), |list| root.member("", list).span());

        let mut groups = [1; 3];
        for (count, value) in groups.iter_mut().zip(items("groups", file.groups, 3)?) {
            *count = value.read::<Whole<0, MOST_GROUPS>>()?.get();
        }
        let wave_size = match file.wave_size {
            Some(size) => read_wave_size(&root.member("waveSize", size), first.wave_size)?,
            None => default_wave_size(first.wave_size),
        };

        let mut reader = DataReader::new(pictures, "resources", limits::RUN_RESOURCE_BYTES);
        let resources = items("resources", file.resources, limits::RUN_RESOURCES)?;
        let bindings = binding::read_bindings(
            &resources,
            span_of(file.resources),
            shaders,
            groups,
            &mut reader,
        )?;
        let inputs = input::read_inputs(
            &items("inputs", file.inputs, limits::RUN_RESOURCES)?,
            &first.inputs,
            &mut reader,
        )?;

        let mut reader = DataReader::new(pictures, "targets", limits::RUN_TARGET_BYTES);
        let targets = items("targets", file.targets, limits::RUN_RESOURCES)?;
        let targets = target::read_targets(&targets, &last.outputs, &mut reader)?;
        let mut draw = match file.draw {
            Some(draw) => Draw::read(&root.member("draw", draw), &inputs)?,
            None => Draw::ONE_TRIANGLE,
        };
        draw.pixel_size = file.pixel_size.map_or(draw.pixel_size, Whole::get);
        if let Some(pixel) = file.pixel {
            draw.pixel = Some(target::read_pixel(&root.member("pixel", pixel), &targets)?);
        }
        Ok(Pipeline {
            groups,
            wave_size,
            bindings,
            inputs,
            inputs_span: span_of(file.inputs),
            targets,
            draw,
        })
    }
}

/// The names that the file's `png` keys hold, each once.
pub fn picture_names(text: &str) -> Result<Vec<String>> {
    let keys: PictureKeys = root(text)?.read_object()?;
    let entries = keys.resources.into_iter().chain(keys.targets).flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.png).collect();
    names.sort();
    names.dedup();
    Ok(names)
}

fn root(text: &str) -> Result<Node<'_>> {
    if text.len() > limits::PIPELINE_BYTES {
        let message = format!(
            "the pipeline file is larger than {} bytes",
            limits::PIPELINE_BYTES
        );
        return fail(Code::Limit, Span::new(0, 1), message);
    }
    Node::root(text)
}

/// Refuses a file that was written for other shaders than these.
fn check_keys<'a>(root: &Node<'a>, file: &File<'a>, shaders: &[Shader]) -> Result<()> {
    let refuse = |key: &str, value: Option<&'a RawValue>, reason: &str| match value {
        Some(value) => Err(Error::from(root.member(key, value).error(reason))),
        None => Ok(()),
    };
    let last_stage = shaders[shaders.len() - 1].stage;
    if last_stage == Stage::Compute {
        refuse("inputs", file.inputs, "a compute shader has no inputs")?;
    } else {
        refuse("groups", file.groups, "only a compute shader has groups")?;
    }
    if shaders.len() == 1 {
        refuse(
            "draw",
            file.draw,
            "a draw takes two shaders: a vertex shader, then a pixel shader",
        )?;
    }
    if last_stage != Stage::Pixel {
        refuse("targets", file.targets, "only a pixel shader has targets")?;
    }
    let has_targets = file
        .targets
        .is_some_and(|list| root.member("targets", list).items(0).is_err());
    if shaders.len() == 2 && (file.draw.is_none() || !has_targets) {
        let error =
            root.error("a vertex and a pixel shader need `draw`, and an entry in `targets`");
        return Err(error.help("their starting pipeline has both").into());
    }
    Ok(())
}
