//! Reads an entry's signatures.

use source::{Code, Diagnostic, Result};

use super::entry::{Entry, SignatureElement};
use super::fields::{Field, Fields};
use super::tags::element_tag;
use crate::{
    ComponentType, Interpolation, Interpretation, SemanticKind, SignatureKind, Stage, Version,
};

/// Reads the tuple of three signatures into `entry`, whose stage is known.
pub(super) fn read_signatures(tuple: Field, entry: &mut Entry) -> Result<()> {
    if tuple.is_null() {
        return Ok(());
    }
    let signatures = tuple.node("the tuple of signatures")?.exactly(3)?;
    for (&kind, list) in SignatureKind::ALL.iter().zip(signatures.all()) {
        for element in list.list("a signature")?.all() {
            let record = element.node("a signature element")?.exactly(11)?;
            entry.signatures[kind as usize].push(read_element(record, entry.stage, kind)?);
        }
    }
    Ok(())
}

fn read_element(
    record: Fields,
    stage: Stage,
    signature: SignatureKind,
) -> Result<SignatureElement> {
    let byte = |index| record.int(index).map(|number| number & 0xFF);
    let unknown = |rule, what: &str| {
        let message = format!("the element has an unknown {what}");
        Diagnostic::error(Code::Rule(rule), message).at(record.span)
    };
    // The id must be a number, but the element's position is what counts.
    record.int(0)?;
    let mut element = SignatureElement {
        name: record.at(1).text()?,
        component_type: match ComponentType::from_number(byte(2)?) {
            Some(ComponentType::PackedS8x32 | ComponentType::PackedU8x32) => ComponentType::U32,
            known => known.ok_or_else(|| unknown("Meta.SignatureCompType", "component type"))?,
        },
        kind: SemanticKind::from_number(byte(3)?)
            .ok_or_else(|| unknown("Meta.SemaKindValid", "kind of semantic"))?,
        indices: read_indices(record.at(4))?,
        interpolation: Interpolation::from_number(byte(5)?)
            .ok_or_else(|| unknown("Meta.InterpModeValid", "interpolation mode"))?,
        rows: record.int(6)?,
        columns: byte(7)?,
        start_row: record.int(8)? as i32,
        start_column: (byte(9)? as i8).into(),
        stream: 0,
        dynamic_mask: 0,
        usage_mask: 0,
        span: record.span,
    };
    // The kind decides what an element is, not its name.
    match element.interpretation(stage, signature, Version::NEWEST.minor) {
        Interpretation::Arbitrary => element.kind = SemanticKind::Arbitrary,
        Interpretation::Unavailable => {}
        _ => element.name = element.kind.name().into(),
    }
    if element.indices.is_empty() && element.kind != SemanticKind::Arbitrary {
        element.indices.push(0);
    }
    let properties = record
        .at(10)
        .list("a signature element's list of properties")?;
    for (tag, value) in properties.tags()? {
        match tag {
            element_tag::STREAM => element.stream = value.int()?,
            element_tag::SYMBOL => {}
            element_tag::DYNAMIC_MASK => element.dynamic_mask = value.int()?,
            element_tag::USAGE_MASK => element.usage_mask = value.int()?,
            _ => return Err(value.unknown_tag(tag)),
        }
    }
    Ok(element)
}

fn read_indices(list: Field) -> Result<Vec<u32>> {
    let indices = list.node("a list of semantic indices")?;
    indices.all().map(|index| index.int()).collect()
}
