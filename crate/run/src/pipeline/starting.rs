//! A pipeline file to start from, which runs as it is.

use rustc_hash::{FxHashMap, FxHashSet};

use super::format::Format;
use super::json::quoted;
use super::place::Place;
use super::starting_members::zero_members;
use super::supplied::is_supplied;
use super::wave_size::default_wave_size;
use crate::shader::{Shader, View};
use crate::signature::Varying;
use dxil::{ResourceClass, ResourceKind, ResourceProperties, SemanticKind, Stage};
use source::limits;

/// The side of a texture or a target.
const SIDE: u32 = 256;

/// The side of a cube, of a volume, and of every texture if there are too many to fit otherwise.
const SHORT_SIDE: u32 = 16;

/// The samples of a multisampled texture.
const SAMPLES: u32 = 4;

/// A buffer has an element for each thread of a group, and at least so many.
const LEAST_ELEMENTS: u32 = 16;

/// A larger buffer is given by its size.
const MOST_VALUES: u64 = 64;

/// Entries for an array of resources: a bounded one, and an unbounded one.
const MOST_ENTRIES: u32 = 256;
const UNBOUNDED_ENTRIES: u32 = 4;

/// The floats of four invocations: the corners of a square, so that derivatives are not zero.
const CORNERS: [[f64; 4]; 4] = [
    [0.0, 0.0, 1.0, 1.0],
    [1.0, 0.0, 1.0, 1.0],
    [0.0, 1.0, 1.0, 1.0],
    [1.0, 1.0, 1.0, 1.0],
];

/// A draw's positions, which go clockwise, and its other floats.
const TRIANGLE: [[f64; 4]; 3] = [
    [-1.0, -1.0, 0.5, 1.0],
    [0.0, 1.0, 0.5, 1.0],
    [1.0, -1.0, 0.5, 1.0],
];
const PRIMARY_COLOURS: [[f64; 4]; 3] = [
    [1.0, 0.0, 0.0, 1.0],
    [0.0, 1.0, 0.0, 1.0],
    [0.0, 0.0, 1.0, 1.0],
];

/// `shaders` is one shader, or a vertex and a pixel shader.
pub fn starting_pipeline(shaders: &[Shader]) -> String {
    let first = &shaders[0];
    let mut members = Vec::new();
    if first.stage == Stage::Compute {
        members.push(groups(first));
    }
    members.push(format!(
        r#""waveSize": {}"#,
        default_wave_size(first.wave_size)
    ));
    if let [vertex, pixel] = shaders {
        members
            .push(r#""draw": { "vertices": 3, "instances": 1, "topology": "triangle-list", "cull": "none" }"#.into());
        let attributes = vertex
            .inputs
            .iter()
            .filter(|input| input.kind == SemanticKind::Arbitrary);
        members.push(list("inputs", attributes.map(attribute_entry).collect()));
        members.push(list("targets", target_entries(pixel)));
    } else if first.stage != Stage::Compute {
        members.push(list(
            "inputs",
            first
                .inputs
                .iter()
                .map(|input| input_entry(input, 4))
                .collect(),
        ));
    }
    members.push(list("resources", resource_entries(shaders)));
    format!("{{\n  {}\n}}\n", members.join(",\n  "))
}

fn list(key: &str, entries: Vec<String>) -> String {
    let lines: Vec<String> = entries
        .iter()
        .map(|entry| format!("\n    {entry}"))
        .collect();
    format!("\"{key}\": [{}\n  ]", lines.join(","))
}

/// Enough groups to cover a picture that the shader writes, or else one.
fn groups(shader: &Shader) -> String {
    let is_picture = |view: &View| {
        view.properties.class == ResourceClass::Uav
            && view.properties.kind == ResourceKind::Texture2D
    };
    let covered = if shader.views.iter().any(is_picture) {
        SIDE
    } else {
        1
    };
    let [columns, rows, _] = shader.threads.map(|threads| covered.div_ceil(threads));
    format!(r#""groups": [{columns}, {rows}, 1]"#)
}

/// An entry of `inputs` with values for some invocations. A longer one is given by its size.
pub fn input_entry(input: &Varying, invocations: u32) -> String {
    if u64::from(invocations) > MOST_VALUES {
        let bytes = u64::from(invocations) * u64::from(input.columns) * input.format.bytes() as u64;
        return format!(r#"{{ {}, "size": {bytes} }}"#, varying_keys(input));
    }
    let values = |invocation: u32| match input.default_values(invocation) {
        Some(values) => values,
        None if input.format.is_integer() => [0.0; 4],
        None => CORNERS[invocation as usize % 4],
    };
    entry_with_values(input, (0..invocations).map(values))
}

fn attribute_entry(input: &Varying) -> String {
    let name = input.semantic.name.to_ascii_uppercase();
    let values = match name.as_str() {
        _ if input.format.is_integer() => [[0.0; 4]; 3],
        "POSITION" | "SV_POSITION" | "POS" => TRIANGLE,
        // WGSL and GLSL have no semantics, and by custom the position comes first.
        "LOC" if input.semantic.index == 0 => TRIANGLE,
        _ => PRIMARY_COLOURS,
    };
    entry_with_values(input, values.into_iter())
}

fn entry_with_values(input: &Varying, sets: impl Iterator<Item = [f64; 4]>) -> String {
    let values = sets.flat_map(|set| set.into_iter().take(input.columns as usize));
    let values: Vec<String> = values.map(|value| value.to_string()).collect();
    format!(
        r#"{{ {}, "values": [{}] }}"#,
        varying_keys(input),
        values.join(", ")
    )
}

fn varying_keys(varying: &Varying) -> String {
    let name = quoted(&varying.semantic.to_string());
    format!(
        r#""name": {name}, "format": "{}", "channels": {}"#,
        varying.format.name, varying.columns
    )
}

fn target_entries(pixel: &Shader) -> Vec<String> {
    let shape = shape_keys([SIDE, SIDE, 1]);
    let colours = pixel
        .outputs
        .iter()
        .filter(|output| output.kind == SemanticKind::Target);
    let mut entries: Vec<String> = colours
        .map(|output| format!("{{ {}, {shape} }}", varying_keys(output)))
        .collect();
    if entries.is_empty() || pixel.outputs.iter().any(Varying::is_depth) {
        entries.push(format!(
            r#"{{ "name": "SV_Depth", "format": "f32", "channels": 1, {shape} }}"#
        ));
    }
    entries
}

/// One entry for each register. Where two shaders declare different things at a register, each gets
/// its own.
fn resource_entries(shaders: &[Shader]) -> Vec<String> {
    let mut first_declared = FxHashMap::default();
    let mut disputed = FxHashSet::default();
    for shader in shaders {
        for (view, place) in registers(shader) {
            let (stage, other) = *first_declared.entry(place).or_insert((shader.stage, view));
            if stage != shader.stage
                && (other.name != view.name || other.properties != view.properties)
            {
                disputed.insert(place);
            }
        }
    }
    let side = texture_side(shaders);
    let mut listed = FxHashSet::default();
    let mut entries = Vec::new();
    for shader in shaders {
        let static_samplers: FxHashSet<Place> = shader
            .static_samplers_among(shaders)
            .map(|(place, _)| place)
            .collect();
        for (view, place) in registers(shader) {
            let stage = disputed.contains(&place).then_some(shader.stage);
            if !static_samplers.contains(&place) && listed.insert((place, stage)) {
                entries.push(resource_entry(
                    view,
                    place,
                    stage,
                    shader.thread_count(),
                    side,
                ));
            }
        }
    }
    entries
}

/// The registers of a shader that get an entry: the first of each array, and those that it names.
/// One may come twice.
fn registers(shader: &Shader) -> impl Iterator<Item = (&View, Place)> {
    let views = shader
        .views
        .iter()
        .filter(|view| !is_supplied(shader, view));
    views.flat_map(|view| {
        let count = if view.count == u32::MAX {
            UNBOUNDED_ENTRIES
        } else {
            view.count.min(MOST_ENTRIES)
        };
        let registers = (0..count).filter_map(|element| view.first.register.checked_add(element));
        let named = view.constant_registers.iter().copied();
        let places = registers.chain(named).map(|register| Place {
            register,
            ..view.first
        });
        places
            .filter(|&place| view.holds(place))
            .map(move |place| (view, place))
    })
}

fn texture_side(shaders: &[Shader]) -> u32 {
    let places: FxHashMap<(Stage, Place), &View> = shaders
        .iter()
        .flat_map(|shader| registers(shader).map(|(view, place)| ((shader.stage, place), view)))
        .collect();
    let bytes_at_full_size = |view: &&View| {
        let texel = Format::of_component(view.properties.component_type).bytes() as u64
            * u64::from(view.channels());
        match view.properties.kind {
            ResourceKind::Texture2D | ResourceKind::Texture2DArray => {
                texel * u64::from(SIDE * SIDE)
            }
            kind if kind.is_multisampled() => texel * u64::from(SIDE * SIDE * SAMPLES),
            _ => 0,
        }
    };
    // The other half is left for buffers, cubes and volumes.
    let fits = places.values().map(bytes_at_full_size).sum::<u64>()
        <= limits::RUN_RESOURCE_BYTES as u64 / 2;
    if fits { SIDE } else { SHORT_SIDE }
}

/// The entry for a register that a pipeline file lacks.
pub fn missing_entry(view: &View, place: Place) -> String {
    resource_entry(view, place, None, 1, SIDE)
}

/// The entry for one of a view's registers.
fn resource_entry(
    view: &View,
    place: Place,
    stage: Option<Stage>,
    threads: u32,
    side: u32,
) -> String {
    let name = quoted(&view.name_of(place));
    let mut keys = vec![format!(
        r#""name": {name}, "register": "{}", "space": {}"#,
        place.register_name(),
        place.space
    )];
    keys.extend(stage.map(|stage| format!(r#""stage": "{}""#, stage.name())));
    let properties = &view.properties;
    if place.bank.holds_samplers() {
        keys.push(r#""filter": "linear", "address": "clamp""#.into());
        if properties.sampler_mode == ResourceProperties::COMPARISON_SAMPLER {
            keys.push(r#""compare": "less-equal""#.into());
        }
    } else if properties.kind.is_typed() {
        let format = Format::of_component(properties.component_type);
        keys.push(format!(
            r#""format": "{}", "channels": {}"#,
            format.name,
            view.channels()
        ));
        keys.push(contents_keys(view, format, view.channels(), threads, side));
    } else {
        let format = view.accessed_as.map_or(Format::U32, Format::of_scalar);
        keys.push(format!(r#""format": "{}""#, format.name));
        keys.push(contents_keys(view, format, 1, threads, side));
    }
    format!("{{ {} }}", keys.join(", "))
}

fn contents_keys(view: &View, format: Format, channels: u32, threads: u32, side: u32) -> String {
    let elements = u64::from(threads.max(LEAST_ELEMENTS));
    let zeros = |bytes: u64| match bytes.div_ceil(format.bytes() as u64) {
        count @ ..=MOST_VALUES => {
            format!(r#""values": [{}]"#, vec!["0"; count as usize].join(", "))
        }
        _ => format!(r#""size": {bytes}"#),
    };
    let by_member = |bytes: u64| match zero_members(view) {
        Some(members) => format!(r#""size": {bytes}, "members": {members}"#),
        None => zeros(bytes),
    };
    match view.properties.kind {
        ResourceKind::Texture1D | ResourceKind::Texture1DArray => shape_keys([side, 1, 1]),
        ResourceKind::Texture2D | ResourceKind::Texture2DArray => shape_keys([side, side, 1]),
        ResourceKind::Texture2DMS | ResourceKind::Texture2DMSArray => {
            format!(r#"{}, "samples": {SAMPLES}"#, shape_keys([side, side, 1]))
        }
        ResourceKind::Texture3D => shape_keys([SHORT_SIDE; 3]),
        ResourceKind::TextureCube | ResourceKind::TextureCubeArray => {
            shape_keys([SHORT_SIDE, SHORT_SIDE, 6])
        }
        ResourceKind::StructuredBuffer => by_member(elements * u64::from(view.properties.stride)),
        ResourceKind::CBuffer | ResourceKind::TBuffer => by_member(view.size_in_rows()),
        _ => zeros(elements * u64::from(channels) * format.bytes() as u64),
    }
}

fn shape_keys([width, height, depth]: [u32; 3]) -> String {
    match depth {
        1 => format!(r#""width": {width}, "height": {height}"#),
        _ => format!(r#""width": {width}, "height": {height}, "depth": {depth}"#),
    }
}
