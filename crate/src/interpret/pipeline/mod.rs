//! The pipeline file: how many groups to dispatch, and what is bound where.

mod binding;
mod format;
mod json;
mod place;
mod sampler;
mod starting;

pub use binding::{Binding, Level};
pub use format::Format;
pub use json::quoted;
pub use place::{Bank, Place};
use rustc_hash::FxHashMap;
pub use sampler::{Address, Sampler};
pub use starting::starting_pipeline;

use self::json::Json;
use super::shader::{Shader, View};
use crate::diagnostic::{Diagnostic, Error, Result, Span, fail};
use crate::dxil::WaveSize;
use crate::limits;

/// Direct3D's limit on each dimension of a dispatch.
const MOST_GROUPS: u32 = 65535;

pub struct Pipeline {
    pub groups: [u32; 3],
    pub wave_size: u32,
    pub bindings: Vec<Binding>,
    pub binding_at: FxHashMap<Place, usize>,
}

impl Pipeline {
    /// Reads a pipeline file for `shader`, whose declarations fill in what the file leaves out.
    pub fn parse(source: &str, shader: &Shader) -> Result<Pipeline> {
        if source.len() > limits::PIPELINE_BYTES {
            let message = format!("the pipeline file is larger than {} bytes", limits::PIPELINE_BYTES);
            return fail("limit", Span::new(0, 1), message);
        }
        let file = Json::parse(source)?;
        let object = file.object()?;
        object.allow_only("groups, waveSize, resources")?;
        let wave_size = parse_wave_size(object.get("waveSize"), shader.wave_size)?;
        let mut pipeline = Pipeline { groups: [1; 3], wave_size, bindings: Vec::new(), binding_at: Default::default() };
        if let Some(groups) = object.get("groups") {
            for (count, value) in pipeline.groups.iter_mut().zip(at_most(3, groups)?) {
                *count = value.integer(0, MOST_GROUPS)?;
            }
        }
        if let Some(resources) = object.get("resources") {
            pipeline.parse_resources(resources, shader)?;
        }
        let list = object.get("resources").unwrap_or(file).span();
        let unbound = shader
            .views
            .iter()
            .filter(|view| view.is_used && view.count == 1 && !pipeline.binding_at.contains_key(&view.first));
        Error::unless_empty(unbound.map(|view| missing_binding(view, view.first).at(list)).collect())?;
        Ok(pipeline)
    }

    fn parse_resources(&mut self, resources: Json, shader: &Shader) -> Result<()> {
        let mut bytes_left = limits::RUN_RESOURCE_BYTES;
        for entry in at_most(limits::RUN_RESOURCES, resources)? {
            let binding = Binding::parse(entry, &shader.views, bytes_left)?;
            bytes_left -= binding.bytes.len();
            if self.binding_at.insert(binding.place, self.bindings.len()).is_some() {
                return Err(entry.error(format!("{} is bound twice", binding.place)).into());
            }
            self.bindings.push(binding);
        }
        Ok(())
    }
}

pub fn missing_binding(view: &View, place: Place) -> Diagnostic {
    let name = if view.name.is_empty() { String::new() } else { format!(" `{}`", view.name_of(place)) };
    let kind = view.properties.kind.name();
    Diagnostic::error("missing-binding", format!("the pipeline binds nothing to {place}, the shader's {kind}{name}"))
        .help(format!("add {} to `resources`", starting::entry(view, place, 1)))
}

fn at_most<'a>(most: usize, array: Json<'a>) -> Result<impl Iterator<Item = Json<'a>>> {
    let items = array.items()?;
    if items.len() > most { Err(array.error(format!("expected at most {most} items")).into()) } else { Ok(items) }
}

/// The size that the shader prefers, or else the nearest to 32 that it allows.
fn default_wave_size(wanted: WaveSize) -> u32 {
    let size = match wanted {
        WaveSize { min: 0, .. } => 32,
        WaveSize { preferred: 0, min, max } => 32.min(max).max(min),
        WaveSize { preferred, .. } => preferred,
    };
    size.clamp(4, 128).next_power_of_two()
}

fn parse_wave_size(value: Option<Json>, wanted: WaveSize) -> Result<u32> {
    let Some(value) = value else { return Ok(default_wave_size(wanted)) };
    let size = value.integer(4, 128).ok().filter(|size| size.is_power_of_two());
    let size = size.ok_or_else(|| value.error("the wave size must be 4, 8, 16, 32, 64 or 128"))?;
    if wanted.min != 0 && !(wanted.min..=wanted.max.max(wanted.min)).contains(&size) {
        let error = value.error(format!("the shader's WaveSize does not allow {size} lanes"));
        return Err(error.help(format!("write {}, or leave `waveSize` out", default_wave_size(wanted))).into());
    }
    Ok(size)
}
