//! `!dx.semantic.signatures`: LLVM's record of each entry's inputs and outputs. A fourth operand,
//! which LLVM does not have, lists the patch constants or a mesh's primitive outputs.

use std::ops::RangeInclusive;

use ir::{FuncId, MdId, Module, SecondaryMap, TypeId};
use source::Result;

use super::attributes::attribute;
use super::names::{SIGNATURES, STAGE};
use crate::{
    ComponentType, Field, Fields, Interpolation, SIGNATURE_ROWS, SemanticKind, SignatureElement,
    Stage,
};

/// The most elements of one signature, or of one stream. Each takes a column at least, or is one of
/// a few system values.
pub const MAX_SIGNATURE_ELEMENTS: usize = 4 * SIGNATURE_ROWS as usize + 16;

/// The output streams of a geometry shader.
pub const STREAMS: u32 = 4;

/// An entry's elements, by [`SignatureKind`](crate::SignatureKind). An element's id is its place.
pub type Signatures = [Vec<SignatureElement>; 3];

/// The signatures of each function that has a record.
pub type SignatureTable = SecondaryMap<FuncId, Option<Signatures>>;

/// The operands of an element's record.
mod operand {
    pub const ID: usize = 0;
    pub const NAME: usize = 1;
    pub const COMPONENT_TYPE: usize = 2;
    pub const KIND: usize = 3;
    pub const INDICES: usize = 4;
    pub const INTERPOLATION: usize = 5;
    pub const ROWS: usize = 6;
    pub const COLUMNS: usize = 7;
    pub const START_ROW: usize = 8;
    pub const START_COLUMN: usize = 9;
    pub const STREAM: usize = 12;
    pub const COUNT: usize = 13;
}

pub fn read_signatures(module: &Module) -> Result<SignatureTable> {
    let mut table = SignatureTable::new();
    for record in Fields::named(module, SIGNATURES, "a function's record of signatures")? {
        let record = record.exactly(record.count().clamp(3, 4))?;
        let Some(function) = module.as_function(record.at(0).constant()?) else {
            return Err(record.at(0).must_be("a function"));
        };
        let stage = attribute(module, function, STAGE).and_then(|name| Stage::from_name(&name));
        let output_streams = if stage == Some(Stage::Geometry) {
            STREAMS
        } else {
            1
        };
        table[function] = Some([
            read_signature(record.at(1), 1)?,
            read_signature(record.at(2), output_streams)?,
            read_signature(record.at(3), 1)?,
        ]);
    }
    Ok(table)
}

fn read_signature(field: Field, streams: u32) -> Result<Vec<SignatureElement>> {
    let list = field.list("a signature")?;
    if list.count() > MAX_SIGNATURE_ELEMENTS * streams as usize {
        return Err(list.error("has more elements than its 32 rows of 4 columns can hold"));
    }
    (0..)
        .zip(list.all())
        .map(|(id, element)| read_element(element.node("a signature element")?, id, streams))
        .collect()
}

fn read_element(record: Fields, id: u32, streams: u32) -> Result<SignatureElement> {
    let record = record.exactly(operand::COUNT)?;
    number_within(record.at(operand::ID), id..=id)?;
    // Component type 0 is the invalid one.
    let component_type = member(record.at(operand::COMPONENT_TYPE), 1, ComponentType::ALL)?;
    let rows = number_within(record.at(operand::ROWS), 1..=SIGNATURE_ROWS)?;
    let columns = number_within(record.at(operand::COLUMNS), 1..=4)?;

    let mut element = SignatureElement::new(component_type, rows, columns);
    element.name = record.at(operand::NAME).text()?;
    element.kind = member(record.at(operand::KIND), 0, SemanticKind::ALL)?;
    let indices = record.at(operand::INDICES);
    let indices = indices.node("a list of semantic indices")?;
    for index in indices.exactly(rows as usize)?.all() {
        element.indices.push(index.int()?);
    }
    element.interpolation = member(record.at(operand::INTERPOLATION), 0, Interpolation::ALL)?;
    element.start_row = record.int(operand::START_ROW)? as i32;
    element.start_column = (record.int(operand::START_COLUMN)? as i8).into();
    element.stream = number_within(record.at(operand::STREAM), 0..=streams - 1)?;
    element.span = record.span;
    Ok(element)
}

fn number_within(field: Field, range: RangeInclusive<u32>) -> Result<u32> {
    let number = field.int()?;
    if range.contains(&number) {
        return Ok(number);
    }
    let (low, high) = range.into_inner();
    if low == high {
        return Err(field.must_be(&low.to_string()));
    }
    Err(field.must_be(&format!("a number from {low} to {high}")))
}

/// The one of an enum's `members` that `field` numbers, from `first` on.
fn member<T: Copy>(field: Field, first: u32, members: &[T]) -> Result<T> {
    let last = members.len() as u32 - 1;
    Ok(members[number_within(field, first..=last)? as usize])
}

/// Replaces the module's records.
pub fn write_signatures(module: &mut Module, table: &SignatureTable) {
    let mut records = Vec::new();
    for (function, signatures) in table.iter() {
        let Some([inputs, outputs, third]) = signatures else {
            continue;
        };
        let address = module.function_address(function);
        let mut operands = vec![
            Some(module.md_constant(address)),
            write_signature(module, inputs),
            write_signature(module, outputs),
        ];
        if !third.is_empty() {
            operands.push(write_signature(module, third));
        }
        records.push(module.metadata.node(&operands));
    }
    if records.is_empty() {
        module.remove_named_metadata(SIGNATURES);
    } else {
        module.set_named_metadata(SIGNATURES, records);
    }
}

/// An empty signature is `null`.
fn write_signature(module: &mut Module, elements: &[SignatureElement]) -> Option<MdId> {
    if elements.is_empty() {
        return None;
    }
    let nodes: Vec<_> = (0..)
        .zip(elements)
        .map(|(id, element)| Some(write_element(module, id, element)))
        .collect();
    Some(module.metadata.node(&nodes))
}

fn write_element(module: &mut Module, id: u32, element: &SignatureElement) -> MdId {
    let indices: Vec<_> = element
        .indices
        .iter()
        .map(|&index| Some(module.md_i32(index)))
        .collect();
    let operands: [MdId; operand::COUNT] = [
        module.md_i32(id),
        module.md_string(&element.name),
        module.md_i32(element.component_type as u32),
        module.md_i32(element.kind as u32),
        module.metadata.node(&indices),
        module.md_i32(element.interpolation as u32),
        module.md_i32(element.rows),
        module.md_int(TypeId::I8, element.columns.into()),
        module.md_i32(element.start_row as u32),
        module.md_int(TypeId::I8, element.start_column as u64),
        // The two masks stay 0, since `dxil-translate-metadata` finds them in the final code.
        module.md_int(TypeId::I8, 0),
        module.md_int(TypeId::I8, 0),
        module.md_i32(element.stream),
    ];
    let node = module.metadata.node(&operands.map(Some));
    module.metadata.set_origin(node, element.span, None);
    node
}
