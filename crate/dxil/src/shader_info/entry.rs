//! Entry points, which are marked and described by the attributes of their functions.

use std::str::FromStr;

use ir::{EntitySet, FuncId, Module};
use source::{Code, Diagnostic, Result, fail};

use super::attributes::{attribute, set_attribute};
use super::names;
use super::signatures::{Signatures, read_signatures};
use crate::{Geometry, Mesh, Stage, Tessellation, WaveSize};

/// What a front end states about one entry point. A property that the stage lacks is not kept.
#[derive(Clone, Debug)]
pub struct EntryInfo {
    pub function: FuncId,
    pub stage: Stage,
    /// The size of a thread group, in a stage that has groups.
    pub threads: Option<[u32; 3]>,
    /// Only a compute or node shader can ask for one.
    pub wave_size: Option<WaveSize>,
    /// Elements need no place: `dxil-signatures` packs them.
    pub signatures: Option<Signatures>,
    /// Whether a pixel shader runs after the depth and stencil tests.
    pub has_early_depth_stencil: bool,
    /// Whether a pixel shader's helper lanes take part in its wave operations.
    pub waves_include_helper_lanes: bool,
    /// The size of a mesh or amplification shader's payload, of a ray's payload, or of a callable
    /// shader's parameter.
    pub payload_bytes: u32,
    /// The size of a hit shader's attributes.
    pub attribute_bytes: u32,
    pub geometry: Geometry,
    /// A domain shader has only the domain and the number of input control points.
    pub tessellation: Tessellation,
    pub mesh: Mesh,
}

impl EntryInfo {
    /// An entry of which only the stage is known.
    pub fn new(function: FuncId, stage: Stage) -> EntryInfo {
        /// What HLSL assumes without `[maxtessfactor]`.
        const MAX_TESSELLATION_FACTOR: f32 = 64.0;

        let mut entry = EntryInfo {
            function,
            stage,
            threads: None,
            wave_size: None,
            signatures: None,
            has_early_depth_stencil: false,
            waves_include_helper_lanes: false,
            payload_bytes: 0,
            attribute_bytes: 0,
            geometry: Geometry::default(),
            tessellation: Tessellation::default(),
            mesh: Mesh::default(),
        };
        match stage {
            Stage::Geometry => entry.geometry.instances = 1,
            Stage::Hull => entry.tessellation.max_factor = MAX_TESSELLATION_FACTOR,
            _ => {}
        }
        entry
    }

    /// The module's entries, in its order.
    pub fn read_all(module: &Module) -> Result<Vec<EntryInfo>> {
        let mut signatures = read_signatures(module)?;
        let mut entries = Vec::new();
        for (function, _) in module.bodies() {
            let mut entry = match stage_of(module, function)? {
                None | Some(Stage::Library) => continue,
                Some(stage) => EntryInfo::new(function, stage),
            };
            entry.read_attributes(module)?;
            entry.signatures = signatures[function].take();
            entries.push(entry);
        }
        Ok(entries)
    }

    /// The stage's properties that are one integer each, with the names of their attributes.
    fn integers(&mut self) -> Vec<(&'static str, &mut u32)> {
        let EntryInfo {
            geometry,
            tessellation,
            mesh,
            ..
        } = self;
        let payload = (names::PAYLOAD_SIZE, &mut self.payload_bytes);
        let domain = (names::DOMAIN, &mut tessellation.domain);
        let input_points = (
            names::INPUT_CONTROL_POINTS,
            &mut tessellation.input_control_points,
        );
        match self.stage {
            Stage::Geometry => vec![
                (names::INPUT_PRIMITIVE, &mut geometry.input_primitive),
                (names::MAX_VERTICES, &mut geometry.max_vertices),
                (names::STREAMS, &mut geometry.active_streams),
                (names::OUTPUT_TOPOLOGY, &mut geometry.output_topology),
                (names::INSTANCES, &mut geometry.instances),
            ],
            Stage::Hull => vec![
                domain,
                input_points,
                (
                    names::OUTPUT_CONTROL_POINTS,
                    &mut tessellation.output_control_points,
                ),
                (names::PARTITIONING, &mut tessellation.partitioning),
                (names::OUTPUT_TOPOLOGY, &mut tessellation.output_primitive),
            ],
            Stage::Domain => vec![domain, input_points],
            Stage::Mesh => vec![
                (names::MAX_VERTICES, &mut mesh.max_vertices),
                (names::MAX_PRIMITIVES, &mut mesh.max_primitives),
                (names::OUTPUT_TOPOLOGY, &mut mesh.output_topology),
                payload,
            ],
            Stage::Amplification | Stage::Miss | Stage::Callable => vec![payload],
            Stage::AnyHit | Stage::ClosestHit => {
                vec![payload, (names::ATTRIBUTE_SIZE, &mut self.attribute_bytes)]
            }
            _ => Vec::new(),
        }
    }

    fn read_attributes(&mut self, module: &Module) -> Result<()> {
        let function = self.function;
        let has = |key| attribute(module, function, key).is_some();
        self.threads = threads_of(module, function)?;
        self.waves_include_helper_lanes = has(names::HELPER_LANES);
        for (key, value) in self.integers() {
            if let Some([stated]) = numbers(module, function, key, "an integer")? {
                *value = stated;
            }
        }
        match self.stage {
            Stage::Compute | Stage::Node => self.wave_size = wave_size_of(module, function)?,
            Stage::Pixel => self.has_early_depth_stencil = has(names::EARLY_DEPTH_STENCIL),
            Stage::Hull => {
                self.tessellation.patch_function = patch_function_of(module, function)?;
                if let Some([factor]) = numbers(module, function, names::MAX_FACTOR, "a number")? {
                    self.tessellation.max_factor = factor;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds the entry's attributes to its function, which has none of them yet.
    pub(super) fn write_attributes(&self, module: &mut Module) {
        let mut attributes = vec![(names::STAGE, self.stage.name().to_owned())];
        if let Some([x, y, z]) = self.threads {
            attributes.push((names::THREADS, format!("{x},{y},{z}")));
        }
        if let Some(WaveSize {
            min,
            max,
            preferred,
        }) = self.wave_size
        {
            attributes.push((names::WAVE_SIZE, format!("{min},{max},{preferred}")));
        }
        if self.has_early_depth_stencil {
            attributes.push((names::EARLY_DEPTH_STENCIL, String::new()));
        }
        if self.waves_include_helper_lanes {
            attributes.push((names::HELPER_LANES, String::new()));
        }
        if let Some(function) = self.tessellation.patch_function {
            attributes.push((names::PATCH_FUNCTION, module.function_name(function).into()));
        }
        if self.stage == Stage::Hull {
            attributes.push((names::MAX_FACTOR, self.tessellation.max_factor.to_string()));
        }
        for (key, value) in self.clone().integers() {
            attributes.push((key, value.to_string()));
        }
        for (key, value) in attributes {
            set_attribute(module, self.function, key, &value);
        }
    }
}

/// Whether the function is marked as an entry, even of a stage that does not exist.
pub fn is_entry(module: &Module, function: FuncId) -> bool {
    attribute(module, function, names::STAGE).is_some()
}

/// The function's stage, if it is an entry.
pub fn stage_of(module: &Module, function: FuncId) -> Result<Option<Stage>> {
    let Some(name) = attribute(module, function, names::STAGE) else {
        return Ok(None);
    };
    if let Some(stage) = Stage::from_name(&name) {
        return Ok(Some(stage));
    }
    let message = format!(
        "\"{}\" names the unknown stage \"{name:.80}\"",
        names::STAGE
    );
    Err(Diagnostic::error(Code::Target, message)
        .at(module.functions[function].header.span)
        .help("write compute, vertex or pixel")
        .into())
}

/// The patch constant function that a hull shader's entry names.
pub fn patch_function_of(module: &Module, entry: FuncId) -> Result<Option<FuncId>> {
    let key = names::PATCH_FUNCTION;
    let Some(name) = attribute(module, entry, key) else {
        return Ok(None);
    };
    match module.find_function(&name) {
        Some(found) if module.functions[found].body.is_some() && !is_entry(module, found) => {
            Ok(Some(found))
        }
        _ => {
            let message = format!(
                "\"{key}\" must name a function that is defined and is no entry, and is \"{name:.80}\""
            );
            fail(Code::Metadata, module.functions[entry].header.span, message)
        }
    }
}

/// The functions that Direct3D calls: the entries, and their patch constant functions.
pub fn shader_functions(module: &Module) -> Result<EntitySet<FuncId>> {
    let mut functions = EntitySet::new();
    for (function, _) in module.bodies() {
        if is_entry(module, function) {
            functions.insert(function);
            functions.extend(patch_function_of(module, function)?);
        }
    }
    Ok(functions)
}

/// The size of the function's thread groups, if it states one.
pub fn threads_of(module: &Module, function: FuncId) -> Result<Option<[u32; 3]>> {
    numbers(module, function, names::THREADS, "three numbers, \"x,y,z\"")
}

fn wave_size_of(module: &Module, function: FuncId) -> Result<Option<WaveSize>> {
    let expected = "three numbers, \"min,max,preferred\"";
    let sizes = numbers(module, function, names::WAVE_SIZE, expected)?;
    Ok(sizes.map(|[min, max, preferred]| WaveSize {
        min,
        max,
        preferred,
    }))
}

/// Reads an attribute that holds `COUNT` numbers with commas between them.
fn numbers<T: FromStr, const COUNT: usize>(
    module: &Module,
    function: FuncId,
    key: &str,
    expected: &str,
) -> Result<Option<[T; COUNT]>> {
    let Some(text) = attribute(module, function, key) else {
        return Ok(None);
    };
    let parsed: Option<Vec<T>> = text
        .split(',')
        .map(|part| part.trim().parse().ok())
        .collect();
    if let Some(Ok(numbers)) = parsed.map(<[T; COUNT]>::try_from) {
        return Ok(Some(numbers));
    }
    let message = format!("\"{key}\" must be {expected}, and is \"{text:.80}\"");
    fail(
        Code::Metadata,
        module.functions[function].header.span,
        message,
    )
}
