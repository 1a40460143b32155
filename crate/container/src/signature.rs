//! ISG1, OSG1 and PSG1: a record for each row of each element of a signature, then the names.

use rustc_hash::FxHashMap;

use super::bytes::{Pool, Region, pad_to_word, put_string, put_words};
use super::fields::{Fields, Names, columns, name_of};
use super::record_order::{Keyed, sort_as_windows};
use dxil::{
    ComponentType, Entry, Interpretation, Program, SemanticKind, SignatureElement, SignatureKind,
    Stage, Version,
};
use source::Result;

const HEADER_SIZE: u32 = 8;
const RECORD_SIZE: u32 = 32;

/// Stream, name, semantic index, system value, component type, register, two masks, minimum
/// precision.
type Record = [u32; 8];

const LINE_DETAIL: u32 = 15;
const LINE_DENSITY: u32 = 16;

/// The names of [`component_type`]'s numbers.
pub const COMPONENT_TYPES: Names = &[
    (0, "unknown"),
    (1, "u32"),
    (2, "i32"),
    (3, "f32"),
    (4, "u16"),
    (5, "i16"),
    (6, "f16"),
    (7, "u64"),
    (8, "i64"),
    (9, "f64"),
];

/// Parts number component types differently from metadata.
pub fn component_type(component: ComponentType, validator: Version) -> u32 {
    let numbered = [
        ComponentType::U32,
        ComponentType::I32,
        ComponentType::F32,
        ComponentType::U16,
        ComponentType::I16,
        ComponentType::F16,
        ComponentType::U64,
        ComponentType::I64,
        ComponentType::F64,
    ]
    .iter()
    .position(|&other| other == component);
    numbered.map_or(
        u32::from(component == ComponentType::I1 && validator.at_least(1, 5)),
        |index| index as u32 + 1,
    )
}

/// What an element is in its signature: a system value that means nothing there is the user's own.
pub fn semantic_kind(
    element: &SignatureElement,
    program: &Program,
    kind: SignatureKind,
) -> SemanticKind {
    match element.interpretation(program.model.stage, kind, program.model.minor) {
        Interpretation::Arbitrary => SemanticKind::Arbitrary,
        _ => element.kind,
    }
}

/// Direct3D's number for a system value.
fn system_value(kind: SemanticKind, domain: u32) -> u32 {
    let by_domain = |values: [u32; 4]| values.get(domain as usize).copied().unwrap_or(0);
    match kind {
        SemanticKind::Position => 1,
        SemanticKind::ClipDistance => 2,
        SemanticKind::CullDistance => 3,
        SemanticKind::RenderTargetArrayIndex => 4,
        SemanticKind::ViewportArrayIndex => 5,
        SemanticKind::VertexId => 6,
        SemanticKind::PrimitiveId => 7,
        SemanticKind::InstanceId => 8,
        SemanticKind::IsFrontFace => 9,
        SemanticKind::SampleIndex => 10,
        SemanticKind::TessFactor => by_domain([0, LINE_DENSITY, 13, 11]),
        SemanticKind::InsideTessFactor => by_domain([0, 0, 14, 12]),
        SemanticKind::Barycentrics => 23,
        SemanticKind::ShadingRate => 24,
        SemanticKind::CullPrimitive => 25,
        SemanticKind::Target => 64,
        SemanticKind::Depth => 65,
        SemanticKind::Coverage => 66,
        SemanticKind::DepthGreaterEqual => 67,
        SemanticKind::DepthLessEqual => 68,
        SemanticKind::InnerCoverage => 70,
        SemanticKind::Arbitrary => 0,
        // DXC's conversion falls through to this for the kinds that no valid signature holds.
        _ => 69,
    }
}

/// The columns taken, and in the next byte those that an input always reads or an output never
/// writes.
fn masks(element: &SignatureElement, is_input: bool, validator: Version) -> u32 {
    let taken = element.column_mask();
    let used = element.usage_mask
        << if element.is_allocated() {
            element.start_column.clamp(0, 4)
        } else {
            0
        };
    let usage = match (validator.at_least(1, 5), is_input) {
        (true, true) => used,
        (true, false) => !used & 15,
        (false, true) => 0,
        (false, false) => !taken,
    };
    taken | (usage & 255) << 8
}

pub fn write(program: &Program, entry: &Entry, kind: SignatureKind) -> Vec<u8> {
    let validator = program.validator_version;
    let is_input = kind == SignatureKind::Input
        || (kind, entry.stage) == (SignatureKind::PatchOrPrimitive, Stage::Domain);
    let has_records = |element: &SignatureElement| {
        let interpretation = element.interpretation(entry.stage, kind, Version::NEWEST.minor);
        !matches!(
            interpretation,
            Interpretation::Unavailable | Interpretation::NotInSignature
        )
    };
    let elements = entry.signature(kind);
    let count: u32 = elements
        .iter()
        .filter(|&element| has_records(element))
        .map(|e| e.indices.len() as u32)
        .sum();

    let mut records = Vec::new();
    let mut names = Vec::new();
    let mut offsets = FxHashMap::<Vec<u8>, u32>::default();
    for element in elements {
        let semantic = semantic_kind(element, program, kind);
        let text = element.name.as_bytes();
        let name = match semantic {
            SemanticKind::Arbitrary if !validator.at_least(1, 7) => put_string(&mut names, text),
            _ => *offsets
                .entry(text.into())
                .or_insert_with(|| put_string(&mut names, text)),
        };
        if !has_records(element) {
            continue;
        }
        let precision = match element.component_type {
            _ if program.has_native_16_bit() => 0,
            ComponentType::F16 => 1,
            ComponentType::I16 => 4,
            ComponentType::U16 => 5,
            _ => 0,
        };
        let name = HEADER_SIZE + count * RECORD_SIZE + name;
        let component = component_type(element.component_type, validator);
        let masks = masks(element, is_input, validator);
        let mut value = system_value(semantic, entry.tessellation.domain);
        let mut register = element.start_row as u32;
        for &index in &element.indices {
            records.push([
                element.stream,
                name,
                index,
                value,
                component,
                register,
                masks,
                precision,
            ]);
            register = register.wrapping_add(if element.is_allocated() {
                element.rows / element.indices.len() as u32
            } else {
                0
            });
            value = if value == LINE_DENSITY {
                LINE_DETAIL
            } else {
                value
            };
        }
    }
    let mut records: Vec<_> = records
        .into_iter()
        .map(|value| Keyed {
            key: sort_key(&value),
            value,
        })
        .collect();
    sort_as_windows(&mut records);

    let mut out = Vec::new();
    put_words(&mut out, &[count, HEADER_SIZE]);
    for record in &records {
        put_words(&mut out, &record.value);
    }
    out.extend(names);
    if validator.at_least(1, 7) {
        pad_to_word(&mut out);
    }
    out
}

/// Stream, register and name.
fn sort_key(record: &Record) -> [u32; 3] {
    [record[0], record[5], record[1]]
}

fn read_records(part: Region) -> Result<Vec<Record>> {
    let [count, offset] = { part }.words()?;
    part.after(offset.into())?
        .records(count, RECORD_SIZE)?
        .iter_mut()
        .map(Region::words)
        .collect()
}

/// Whether `found` is `written` but for the order of records that tie, which differs between builds
/// of DXC.
pub fn is_equivalent(written: &[u8], found: &[u8]) -> bool {
    let (Ok(ours), Ok(theirs)) = (
        read_records(Region::file(written)),
        read_records(Region::file(found)),
    ) else {
        return false;
    };
    let records = HEADER_SIZE as usize..HEADER_SIZE as usize + ours.len() * RECORD_SIZE as usize;
    written.len() == found.len()
        && written[..records.start] == found[..records.start]
        && written[records.end..] == found[records.end..]
        && ours.iter().map(sort_key).eq(theirs.iter().map(sort_key))
        && ours.iter().all(|record| theirs.contains(record))
}

pub fn describe(part: Region, is_input: bool, fields: &mut Fields) -> Result<()> {
    let records = read_records(part)?;
    let names = Pool::new(part);
    let usage = if is_input {
        "always reads"
    } else {
        "never writes"
    };
    fields.add("Rows", &records.len());
    for [
        stream,
        name,
        index,
        value,
        component,
        register,
        masks,
        precision,
    ] in records
    {
        let mut line = name_of(component, COMPONENT_TYPES);
        line += &if register == u32::MAX {
            ", no register".into()
        } else {
            format!(", register {register}")
        };
        line += &format!(
            ", columns {}, {usage} {}",
            columns(masks),
            columns(masks >> 8)
        );
        for (label, number) in [
            ("system value", value),
            ("stream", stream),
            ("minimum precision", precision),
        ] {
            if number != 0 {
                line += &format!(", {label} {number}");
            }
        }
        fields.add(&format!("{}{index}", names.string(name)?), &line);
    }
    Ok(())
}
