//! Reads PSV0, of any version.

use super::{INFO_SIZES, Rows, destinations};
use crate::bytes::{Pool, Region};
use crate::fields::{
    Fields, Names, columns, list, name_of, numbers, range, registers, resource_kind_name,
    stage_name,
};
use crate::signature::COMPONENT_TYPES;
use dxil::{Interpolation, ResourceClass, SemanticKind, Stage};
use source::Result;

const NO_OR_YES: Names = &[(0, "no"), (1, "yes")];
const DOMAINS: Names = &[(1, "isoline"), (2, "triangle"), (3, "quad")];
const RESOURCE_TYPES: Names = &[
    (0, "invalid"),
    (1, "sampler"),
    (2, "CBV"),
    (3, "typed SRV"),
    (4, "raw SRV"),
    (5, "structured SRV"),
    (6, "typed UAV"),
    (7, "raw UAV"),
    (8, "structured UAV"),
    (9, "structured UAV with a counter"),
];

/// `stage` is the program header's, since version 0 does not say.
pub fn describe(mut part: Region, stage: Option<Stage>, fields: &mut Fields) -> Result<()> {
    let size = part.word()?;
    let mut info = part.take(size.into())?;
    let stage_words = info.words()?;
    let [min_lanes, max_lanes] = info.words()?;
    let version = INFO_SIZES[1..]
        .iter()
        .filter(|&&known| known <= size)
        .count();
    fields.add("Version", &version);
    let [
        number,
        uses_view_id,
        low,
        high,
        counts @ ..,
        inputs,
        out_0,
        out_1,
        out_2,
        out_3,
    ] = if version >= 1 {
        info.bytes::<12>()?
    } else {
        [stage.map_or(u8::MAX, |stage| stage as u8); 12]
    };
    fields.add("Stage", &stage_name(number.into()));
    let stage = Stage::from_number(number.into()).unwrap_or(Stage::Library);
    describe_stage(stage, stage_words, fields);
    if min_lanes != 0 {
        fields.add("Wave lanes", &range([min_lanes, max_lanes]));
    }
    let threads: [u32; 3] = if version >= 2 { info.words()? } else { [0; 3] };
    if threads != [0; 3] {
        fields.add("Threads", &numbers(&threads));
    }
    describe_resources(&mut part, fields)?;
    if version == 0 {
        return Ok(());
    }
    match stage {
        Stage::Geometry => fields.add("Most vertices", &u16::from_le_bytes([low, high])),
        Stage::Mesh => fields.add(
            "Output topology",
            &name_of(high.into(), &[(1, "line"), (2, "triangle")]),
        ),
        _ => {}
    }

    let size = part.word()?;
    let strings = Pool::new(part.take(size.into())?);
    if version >= 3 {
        fields.add("Entry", &strings.string(info.word()?)?);
    }
    let count = part.word()?;
    let indices = Pool::new(part.take(u64::from(count) * 4)?);
    let element_size = if counts == [0; 3] { 0 } else { part.word()? };
    for (label, count) in ["Input", "Output", "Patch or primitive"]
        .into_iter()
        .zip(counts)
    {
        for (id, record) in part
            .records(count.into(), element_size)?
            .into_iter()
            .enumerate()
        {
            fields.add(
                &format!("{label} {id}"),
                &element(record, &strings, &indices)?,
            );
        }
    }
    let rows = Rows {
        inputs,
        outputs: [out_0, out_1, out_2, out_3],
        patch_or_primitive: low,
    };
    describe_dependencies(part, stage, rows, uses_view_id != 0, fields)
}

fn describe_stage(stage: Stage, mut words: [u32; 4], fields: &mut Fields) {
    const POSITION: (&str, Names) = ("Writes a position", NO_OR_YES);
    let labels: &[(&str, Names)] = match stage {
        Stage::Vertex => &[POSITION],
        Stage::Hull => &[
            ("Input control points", &[]),
            ("Output control points", &[]),
            ("Domain", DOMAINS),
            (
                "Output primitive",
                &[
                    (1, "point"),
                    (2, "line"),
                    (3, "clockwise triangle"),
                    (4, "counter-clockwise triangle"),
                ],
            ),
        ],
        Stage::Domain => &[("Input control points", &[]), POSITION, ("Domain", DOMAINS)],
        Stage::Geometry => &[
            (
                "Input primitive",
                &[
                    (1, "point"),
                    (2, "line"),
                    (3, "triangle"),
                    (6, "line with adjacency"),
                    (7, "triangle with adjacency"),
                ],
            ),
            (
                "Output topology",
                &[(1, "points"), (3, "line strip"), (5, "triangle strip")],
            ),
            ("Stream mask", &[]),
            POSITION,
        ],
        Stage::Pixel => {
            words = [words[0] & 255, words[0] >> 8, 0, 0];
            &[
                ("Writes depth", NO_OR_YES),
                ("Runs for each sample", NO_OR_YES),
            ]
        }
        Stage::Mesh => {
            words = [words[0], words[2], words[3] & 0xffff, words[3] >> 16];
            &[
                ("Groupshared bytes", &[]),
                ("Payload bytes", &[]),
                ("Most vertices", &[]),
                ("Most primitives", &[]),
            ]
        }
        Stage::Amplification => &[("Payload bytes", &[])],
        _ => &[],
    };
    for ((label, names), word) in labels.iter().zip(words) {
        fields.add(label, &name_of(word, names));
    }
}

fn describe_resources(part: &mut Region, fields: &mut Fields) -> Result<()> {
    let count = part.word()?;
    let size = if count == 0 { 0 } else { part.word()? };
    for mut record in part.records(count, size)? {
        let [kind, space, lower, upper] = record.words()?;
        let class = match kind {
            1 => ResourceClass::Sampler,
            2 => ResourceClass::CBuffer,
            6.. => ResourceClass::Uav,
            _ => ResourceClass::Srv,
        };
        let mut line = name_of(kind, RESOURCE_TYPES);
        if let Ok([shape, flags]) = record.words() {
            line += &format!(
                " ({}){}",
                resource_kind_name(shape),
                if flags & 1 != 0 {
                    ", 64-bit atomics"
                } else {
                    ""
                }
            );
        }
        fields.add(&registers(class, space, lower, upper), &line);
    }
    Ok(())
}

fn element(mut record: Region, strings: &Pool, indices: &Pool) -> Result<String> {
    let [name, first_index] = record.words()?;
    let [
        rows,
        row,
        place,
        kind,
        component,
        interpolation,
        mask_and_stream,
        _,
    ] = record.bytes()?.map(u32::from);
    let name =
        strings.string(name)? + SemanticKind::from_number(kind).map_or("", SemanticKind::name);
    let indices = indices
        .slice(u64::from(first_index) * 4, u64::from(rows) * 4)?
        .word_list(rows)?;
    let mut line = format!(
        "{name} [{}], {} x {}",
        numbers(&indices),
        name_of(component, COMPONENT_TYPES),
        place & 15
    );
    if place & 0x40 != 0 {
        line += &format!(", row {row}, column {}", place >> 4 & 3);
    }
    if interpolation != 0
        && let Some(interpolation) = Interpolation::from_number(interpolation)
    {
        line += &format!(", {}", interpolation.name());
    }
    if mask_and_stream >> 4 != 0 {
        line += &format!(", stream {}", mask_and_stream >> 4);
    }
    if mask_and_stream & 15 != 0 {
        line += &format!(", {} indexed at run time", columns(mask_and_stream));
    }
    Ok(line)
}

/// A set of components, such as `0.xy, 2.w`.
fn components(mask: &[u32]) -> String {
    let rows = (0..mask.len() * 8)
        .map(|row| (row, mask[row / 8] >> (row % 8 * 4) & 15))
        .filter(|row| row.1 != 0);
    list(
        &rows
            .map(|(row, mask)| format!("{row}.{}", columns(mask)))
            .collect::<Vec<_>>(),
    )
}

fn describe_dependencies(
    mut part: Region,
    stage: Stage,
    rows: Rows,
    view_id: bool,
    fields: &mut Fields,
) -> Result<()> {
    let destinations = destinations(stage, rows, view_id);
    for destination in destinations
        .iter()
        .filter(|destination| destination.view_mask_words() != 0)
    {
        let mask = part.word_list(destination.view_mask_words() as u32)?;
        fields.add(
            &format!("From the view id to {}", destination.names.1),
            &components(&mask),
        );
    }
    for destination in destinations
        .iter()
        .filter(|destination| destination.table_words() != 0)
    {
        let table = part.word_list(destination.table_words() as u32)?;
        for (source, mask) in table.chunks(destination.mask_words()).enumerate() {
            if mask.iter().any(|&word| word != 0) {
                let (from, to) = destination.names;
                let column = columns(1 << (source % 4));
                fields.add(
                    &format!("From {from} {}.{column} to {to}", source / 4),
                    &components(mask),
                );
            }
        }
    }
    Ok(())
}
