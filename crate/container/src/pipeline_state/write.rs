//! Builds PSV0 from a program's metadata, byte for byte as DXC does.

use super::{ELEMENT_SIZE, INFO_SIZES, Rows, destinations};
use crate::bytes::{pad_to_word, put_string, put_words};
use crate::resource_order::resources_in_part_order;
use crate::signature::{component_type, semantic_kind};
use dxil::{
    Entry, Program, Resource, ResourceClass, ResourceKind, SemanticKind, ShaderFlags,
    SignatureElement, SignatureKind, Stage,
};
use source::{Code, Diagnostic, Result};

pub fn write(program: &Program, entry: &Entry, groupshared_bytes: u32) -> Result<Vec<u8>> {
    let version = [1, 6, 8, 10]
        .iter()
        .filter(|&&minor| program.validator_version.at_least(1, minor))
        .count();
    let rows = rows(entry);
    let uses_view_id = program.flags.contains(ShaderFlags::VIEW_ID);
    let mut strings = vec![0];
    let mut indices = Vec::new();
    let mut elements = Vec::new();
    for &kind in SignatureKind::ALL {
        for element in entry.signature(kind) {
            let semantic = semantic_kind(element, program, kind);
            let has_name = semantic == SemanticKind::Arbitrary && !element.name.is_empty();
            let name = if has_name {
                put_string(&mut strings, element.name.as_bytes())
            } else {
                0
            };
            put_words(&mut elements, &[name, share_indices(&mut indices, element)]);
            elements.extend(element_bytes(element, semantic, program));
        }
    }
    let entry_name = if version >= 3 {
        put_string(&mut strings, entry.name.as_bytes())
    } else {
        0
    };
    pad_to_word(&mut strings);

    let mut out = Vec::new();
    put_words(&mut out, &[INFO_SIZES[version]]);
    put_words(&mut out, &stage_words(program, entry, groupshared_bytes));
    let lanes = if entry.stage == Stage::Compute {
        entry.wave_size.range()
    } else {
        None
    };
    put_words(&mut out, &lanes.unwrap_or([0, u32::MAX]));
    out.extend([entry.stage as u8, uses_view_id.into()]);
    out.extend(match entry.stage {
        Stage::Geometry => (entry.geometry.max_vertices as u16).to_le_bytes(),
        Stage::Hull | Stage::Domain | Stage::Mesh => {
            [rows.patch_or_primitive, entry.mesh.output_topology as u8]
        }
        _ => [0, 0],
    });
    out.extend(
        entry
            .signatures
            .iter()
            .map(|signature| signature.len() as u8),
    );
    out.push(rows.inputs);
    out.extend(rows.outputs);
    put_words(
        &mut out,
        &if entry.stage.has_thread_groups() {
            entry.threads
        } else {
            [0; 3]
        },
    );
    put_words(
        &mut out,
        &[
            entry_name,
            if entry.stage.has_thread_groups() {
                groupshared_bytes
            } else {
                0
            },
        ],
    );
    out.truncate(4 + INFO_SIZES[version] as usize);

    put_resources(&mut out, program, if version < 2 { 4 } else { 6 });
    if version == 0 {
        return Ok(out);
    }
    put_words(&mut out, &[strings.len() as u32]);
    out.extend(strings);
    put_words(&mut out, &[indices.len() as u32]);
    put_words(&mut out, &indices);
    if !elements.is_empty() {
        put_words(&mut out, &[ELEMENT_SIZE]);
        out.extend(elements);
    }
    let tables =
        dependencies(&program.view_id_state, entry.stage, rows, uses_view_id).ok_or_else(|| {
            let help =
                "remove !dx.viewIdState, or give it the counts and masks of these signatures";
            Diagnostic::error(
                Code::Metadata,
                "!dx.viewIdState is too short for the entry's signatures",
            )
            .at(entry.span)
            .help(help)
        })?;
    put_words(&mut out, &tables);
    Ok(out)
}

fn rows(entry: &Entry) -> Rows {
    let used = |kind, stream| {
        let placed = entry
            .signature(kind)
            .iter()
            .filter(|element| element.is_allocated() && element.stream == stream);
        placed
            .map(|element| (element.start_row as u32).wrapping_add(element.rows))
            .max()
            .unwrap_or(0) as u8
    };
    Rows {
        inputs: used(SignatureKind::Input, 0),
        outputs: [0, 1, 2, 3].map(|stream| used(SignatureKind::Output, stream)),
        patch_or_primitive: used(SignatureKind::PatchOrPrimitive, 0),
    }
}

/// Where an element's indices stand in `table`, which gains them if no run of it equals those of
/// the element's rows.
fn share_indices(
    table: &mut Vec<u32>,
    SignatureElement { indices, rows, .. }: &SignatureElement,
) -> u32 {
    let wanted = indices
        .get(..*rows as usize)
        .filter(|wanted| !wanted.is_empty());
    let found = wanted.and_then(|wanted| table.windows(wanted.len()).position(|run| run == wanted));
    found.unwrap_or_else(|| {
        table.extend(indices);
        table.len() - indices.len()
    }) as u32
}

fn element_bytes(element: &SignatureElement, semantic: SemanticKind, program: &Program) -> [u8; 8] {
    let (row, place) = match element.is_allocated() {
        true => (
            element.start_row as u8,
            0x40 | (element.start_column as u8) << 4,
        ),
        false => (0, 0),
    };
    let columns = element.columns as u8 & 15 | place;
    let component = component_type(element.component_type, program.validator_version) as u8;
    let mask_and_stream = element.dynamic_mask as u8 & 15 | (element.stream as u8 & 3) << 4;
    [
        element.rows as u8,
        row,
        columns,
        semantic as u8,
        component,
        element.interpolation as u8,
        mask_and_stream,
        0,
    ]
}

/// The sixteen bytes whose meaning depends on the stage.
fn stage_words(program: &Program, entry: &Entry, groupshared_bytes: u32) -> [u32; 4] {
    let has = |kind, wanted: &[SemanticKind]| {
        entry
            .signature(kind)
            .iter()
            .any(|element| wanted.contains(&semantic_kind(element, program, kind)))
    };
    let position = has(SignatureKind::Output, &[SemanticKind::Position]).into();
    let patch = &entry.tessellation;
    let geometry = &entry.geometry;
    let mesh = &entry.mesh;
    match entry.stage {
        Stage::Vertex => [position, 0, 0, 0],
        Stage::Hull => [
            patch.input_control_points,
            patch.output_control_points,
            patch.domain,
            patch.output_primitive,
        ],
        Stage::Domain => [patch.input_control_points, position, patch.domain, 0],
        Stage::Geometry => {
            // DXC keeps the topology with each active stream, so without either it has neither.
            let streams = if geometry.output_topology == 0 {
                0
            } else {
                geometry.active_streams & 15
            };
            let topology = if streams == 0 {
                0
            } else {
                geometry.output_topology
            };
            [geometry.input_primitive, topology, streams.max(1), position]
        }
        Stage::Pixel => {
            let writes_depth = has(
                SignatureKind::Output,
                &[
                    SemanticKind::Depth,
                    SemanticKind::DepthLessEqual,
                    SemanticKind::DepthGreaterEqual,
                ],
            );
            let runs_per_sample = has(SignatureKind::Input, &[SemanticKind::SampleIndex])
                || entry
                    .signature(SignatureKind::Input)
                    .iter()
                    .any(|element| element.interpolation.is_per_sample());
            [
                u32::from(writes_depth) | u32::from(runs_per_sample) << 8,
                0,
                0,
                0,
            ]
        }
        Stage::Mesh => [
            groupshared_bytes,
            0,
            entry.payload_bytes,
            mesh.max_vertices & 0xffff | mesh.max_primitives << 16,
        ],
        Stage::Amplification => [entry.payload_bytes, 0, 0, 0],
        _ => [0; 4],
    }
}

fn put_resources(out: &mut Vec<u8>, program: &Program, record_words: usize) {
    let count = program.all_resources().count() as u32;
    put_words(out, &[count]);
    if count != 0 {
        put_words(out, &[record_words as u32 * 4]);
    }
    for resource in resources_in_part_order(program) {
        let kind = resource.properties.kind as u32;
        let flags = resource.has_64_bit_atomics.into();
        let record = [
            resource_type(resource),
            resource.space,
            resource.lower_bound,
            resource.upper_bound(),
            kind,
            flags,
        ];
        put_words(out, &record[..record_words]);
    }
}

fn resource_type(resource: &Resource) -> u32 {
    let properties = &resource.properties;
    let shape = match properties.kind {
        ResourceKind::RawBuffer | ResourceKind::AccelerationStructure => 1,
        ResourceKind::StructuredBuffer => 2 + u32::from(properties.has_counter),
        _ => 0,
    };
    match properties.class {
        ResourceClass::Sampler => 1,
        ResourceClass::CBuffer => 2,
        ResourceClass::Srv => 3 + shape,
        ResourceClass::Uav => 6 + shape,
    }
}

/// The view masks and dependency tables: zeros, with what `!dx.viewIdState` says laid over them.
///
/// The state holds the number of input components, then for each destination the number of its
/// components (for a domain shader's second, of its sources), its view mask and its table.
fn dependencies(
    mut state: &[u32],
    stage: Stage,
    rows: Rows,
    uses_view_id: bool,
) -> Option<Vec<u32>> {
    let destinations = destinations(stage, rows, uses_view_id);
    let mut table_at: usize = destinations
        .iter()
        .map(|destination| destination.view_mask_words())
        .sum();
    let mut words = vec![
        0;
        table_at
            + destinations
                .iter()
                .map(|destination| destination.table_words())
                .sum::<usize>()
    ];
    let Some(&inputs) = state.split_off_first() else {
        return Some(words);
    };
    let first_outputs = *state.first()?;
    let mut mask_at = 0;
    for (index, destination) in destinations.iter().enumerate() {
        let count = *state.split_off_first()?;
        let (sources, outputs) = if (stage, index) == (Stage::Domain, 1) {
            (count, first_outputs)
        } else {
            (inputs, count)
        };
        let mask_words = outputs.div_ceil(32) as usize;
        let pieces = [
            (&mut mask_at, destination.view_mask_words(), 1),
            (&mut table_at, destination.table_words(), sources),
        ];
        for (at, length, masks) in pieces.into_iter().filter(|piece| piece.1 != 0) {
            let given = state.split_off(..mask_words.checked_mul(masks as usize)?)?;
            for (word, given) in words[*at..].iter_mut().zip(given) {
                *word = *given;
            }
            *at += length;
        }
    }
    Some(words)
}
