//! A pipeline file to start from, which runs as it is.

use std::fmt::Write;

use super::{Format, Place, default_wave_size, quoted};
use crate::dxil::ResourceClass;
use crate::dxil::ResourceKind::*;
use crate::interpret::shader::{Shader, View};

/// The side of a texture; a cube's and a volume's are shorter.
const SIDE: u32 = 256;
const SHORT_SIDE: u32 = 16;

/// A buffer has an element for each thread of a group, and at least so many.
const LEAST_ELEMENTS: u32 = 16;

/// A larger buffer is given by its size.
const MOST_VALUES: u64 = 64;

/// Entries for an array of resources: a bounded one, and an unbounded one.
const MOST_ENTRIES: u32 = 256;
const UNBOUNDED_ENTRIES: u32 = 4;

pub fn starting_pipeline(shader: &Shader) -> String {
    let is_picture = |view: &View| view.properties.class == ResourceClass::Uav && view.properties.kind == Texture2D;
    let covered = if shader.views.iter().any(is_picture) { SIDE } else { 1 };
    let [columns, rows, _] = shader.threads.map(|threads| covered.div_ceil(threads));
    let wave_size = default_wave_size(shader.wave_size);
    let mut text =
        format!("{{\n  \"groups\": [{columns}, {rows}, 1],\n  \"waveSize\": {wave_size},\n  \"resources\": [");
    let mut listed = rustc_hash::FxHashMap::default();
    for (index, view) in shader.views.iter().enumerate() {
        let count = if view.count == u32::MAX { UNBOUNDED_ENTRIES } else { view.count.min(MOST_ENTRIES) };
        for register in (0..count).filter_map(|element| view.first.register.checked_add(element)) {
            let place = Place { register, ..view.first };
            let separator = if listed.is_empty() { "" } else { "," };
            if listed.insert(place, index).is_none() {
                let _ = write!(text, "{separator}\n    {}", entry(view, place, shader.thread_count()));
            }
        }
    }
    text + "\n  ]\n}\n"
}

/// The entry for one of a view's registers.
pub fn entry(view: &View, place: Place, threads: u32) -> String {
    let (name, register, properties) = (quoted(&view.name_of(place)), place.register_name(), &view.properties);
    let head = format!(r#""name": {name}, "register": "{register}", "space": {}"#, place.space);
    if place.bank.holds_samplers() {
        let compare = if properties.sampler_mode == 1 { r#", "compare": "less-equal""# } else { "" };
        return format!(r#"{{ {head}, "filter": "linear", "address": "clamp"{compare} }}"#);
    }
    let (format, channels) = match view.accessed_as {
        _ if properties.kind.is_typed() => (Format::of_component(properties.component_type), view.channels()),
        accessed_as => (accessed_as.map_or(Format::U32, Format::of_scalar), 1),
    };
    let elements = u64::from(threads.max(LEAST_ELEMENTS));
    let zeros = |bytes: u64| match bytes.div_ceil(format.bytes() as u64) {
        count @ ..=MOST_VALUES => format!(r#""values": [{}]"#, vec!["0"; count as usize].join(", ")),
        _ => format!(r#""size": {bytes}"#),
    };
    let shape = |[width, height, depth]: [u32; 3]| match depth {
        1 => format!(r#""width": {width}, "height": {height}"#),
        _ => format!(r#""width": {width}, "height": {height}, "depth": {depth}"#),
    };
    let contents = match properties.kind {
        Texture1D | Texture1DArray => shape([SIDE, 1, 1]),
        Texture3D => shape([SHORT_SIDE; 3]),
        TextureCube | TextureCubeArray => shape([SHORT_SIDE, SHORT_SIDE, 6]),
        Texture2DMS | Texture2DMSArray => format!(r#"{}, "samples": 4"#, shape([SIDE, SIDE, 1])),
        Texture2D | Texture2DArray => shape([SIDE, SIDE, 1]),
        StructuredBuffer => zeros(elements * u64::from(properties.stride)),
        CBuffer | TBuffer => zeros(u64::from(properties.size).next_multiple_of(16)),
        _ => zeros(elements * u64::from(channels) * format.bytes() as u64),
    };
    let channels = if properties.kind.is_typed() { format!(r#" "channels": {channels},"#) } else { String::new() };
    format!(r#"{{ {head}, "format": "{}",{channels} {contents} }}"#, format.name)
}
