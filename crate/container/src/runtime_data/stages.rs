//! RDAT's tables for the stages of the graphics and compute pipelines.
//!
//! Release 1.9.2602 of DXC writes and demands them at validator version 1.9, and later releases
//! refuse them. So they are only built to check that release's libraries.

use super::tables::{Builder, NOTHING, Table};
use dxil::{Entry, SemanticKind, ShaderFlags, SignatureElement, SignatureKind, Stage};

/// Bits of a function's flags.
const WRITES_POSITION: u8 = 1 << 1;
const WRITES_DEPTH: u8 = 1 << 2;
const RUNS_PER_SAMPLE: u8 = 1 << 3;
const USES_VIEW_ID: u8 = 1 << 4;

/// The offset and size of a view mask or a dependency table, which DXC always leaves empty.
const NO_BYTES: [u32; 2] = [0, 0];

/// The flags that come with the tables. `needs` are the shader flags of the entry's code.
pub fn flags(entry: &Entry, needs: ShaderFlags) -> u8 {
    let writes = |kinds: &[SemanticKind]| {
        entry
            .signature(SignatureKind::Output)
            .iter()
            .any(|element| kinds.contains(&element.kind))
    };
    let is_per_sample = |element: &SignatureElement| {
        element.interpolation.is_per_sample() || element.kind == SemanticKind::SampleIndex
    };
    let mut flags = 0;
    if needs.contains(ShaderFlags::VIEW_ID) {
        flags |= USES_VIEW_ID;
    }
    if entry.stage != Stage::Hull && writes(&[SemanticKind::Position]) {
        flags |= WRITES_POSITION;
    }
    if writes(&[
        SemanticKind::Depth,
        SemanticKind::DepthLessEqual,
        SemanticKind::DepthGreaterEqual,
    ]) {
        flags |= WRITES_DEPTH;
    }
    if entry.stage == Stage::Pixel
        && entry
            .signature(SignatureKind::Input)
            .iter()
            .any(is_per_sample)
    {
        flags |= RUNS_PER_SAMPLE;
    }
    flags
}

/// Adds the entry's record to the table of its stage, and gives the record's number.
pub fn write(builder: &mut Builder, entry: &Entry, groupshared_bytes: u32) -> u32 {
    let (table, signatures, empty_tables) = match entry.stage {
        Stage::Vertex => (Table::VertexShaders, &entry.signatures[..2], 1),
        Stage::Pixel => (Table::PixelShaders, &entry.signatures[..2], 0),
        Stage::Hull => (Table::HullShaders, &entry.signatures[..], 4),
        Stage::Domain => (Table::DomainShaders, &entry.signatures[..], 3),
        Stage::Geometry => (Table::GeometryShaders, &entry.signatures[..2], 2),
        Stage::Compute => (Table::ComputeShaders, &entry.signatures[..0], 0),
        Stage::Mesh => (Table::MeshShaders, &entry.signatures[1..], 2),
        Stage::Amplification => (Table::AmplificationShaders, &entry.signatures[..0], 0),
        _ => return NOTHING,
    };
    let mut record: Vec<u32> = signatures
        .iter()
        .map(|elements| write_signature(builder, elements))
        .collect();
    record.extend(NO_BYTES.repeat(empty_tables));
    if entry.stage.has_thread_groups() {
        record.extend([builder.list(&entry.threads), groupshared_bytes]);
    }
    record.extend(stage_words(entry));
    builder.record(table, &record)
}

/// The words that end a record.
fn stage_words(entry: &Entry) -> Vec<u32> {
    let patch = &entry.tessellation;
    match entry.stage {
        Stage::Hull => {
            let points = [patch.input_control_points, patch.output_control_points];
            vec![pack([
                points[0],
                points[1],
                patch.domain,
                patch.output_primitive,
            ])]
        }
        Stage::Domain => vec![pack([patch.input_control_points, patch.domain, 0, 0])],
        Stage::Geometry => {
            let state = &entry.geometry;
            let outputs = entry.signature(SignatureKind::Output);
            let streams = outputs
                .iter()
                .fold(0, |mask, element| mask | 1 << (element.stream & 3));
            // It is the topology of stream 0 that is recorded.
            let topology = if state.active_streams & 1 == 0 {
                0
            } else {
                state.output_topology
            };
            vec![pack([
                state.input_primitive,
                topology,
                state.max_vertices,
                streams,
            ])]
        }
        Stage::Mesh => {
            let bytes_that_depend_on_view = 0;
            let counts = entry.mesh.max_vertices & 0xffff | entry.mesh.max_primitives << 16;
            vec![
                bytes_that_depend_on_view,
                entry.payload_bytes,
                counts,
                entry.mesh.output_topology & 0xff,
            ]
        }
        Stage::Amplification => vec![entry.payload_bytes],
        _ => Vec::new(),
    }
}

fn write_signature(builder: &mut Builder, elements: &[SignatureElement]) -> u32 {
    let records: Vec<u32> = elements
        .iter()
        .map(|element| write_element(builder, element))
        .collect();
    builder.list(&records)
}

fn write_element(builder: &mut Builder, element: &SignatureElement) -> u32 {
    let name = builder.string(element.name.as_bytes());
    let indices = builder.list(&element.indices);
    let row = if element.is_allocated() {
        element.start_row as u32
    } else {
        0xff
    };
    let meaning = pack([
        element.kind as u32,
        element.component_type as u32,
        element.interpolation as u32,
        row,
    ]);
    let columns = element.columns.wrapping_sub(1) & 3 | (element.start_column as u32 & 3) << 2;
    let masks = element.usage_mask & 15 | (element.dynamic_mask & 15) << 4;
    let layout = pack([columns | (element.stream & 3) << 4, masks, 0, 0]);
    builder.record(Table::SignatureElements, &[name, indices, meaning, layout])
}

/// A word of the low byte of each number.
fn pack(numbers: [u32; 4]) -> u32 {
    u32::from_le_bytes(numbers.map(|number| number as u8))
}
