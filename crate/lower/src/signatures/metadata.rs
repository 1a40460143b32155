//! `!dx.semantic.signatures`: LLVM's record of each entry's inputs and outputs.

use dxil::{ComponentType, Fields, Interpolation, SIGNATURE_ROWS, SemanticKind, SignatureElement};
use ir::{MdId, Module, TypeId};
use source::Result;

pub const NAMED_METADATA: &str = "dx.semantic.signatures";

/// By function id: its inputs and outputs, if it has a record.
pub type Signatures = Vec<Option<[Vec<SignatureElement>; 2]>>;

pub fn read(module: &Module) -> Result<Signatures> {
    let mut signatures = vec![None; module.functions.len()];
    for record in Fields::named(module, NAMED_METADATA, "a function's record of signatures")? {
        let mut sides = [Vec::new(), Vec::new()];
        for (side, elements) in sides.iter_mut().enumerate() {
            let list = record.exactly(3)?.at(1 + side).list("a signature")?;
            if list.count() > super::access::MOST_ELEMENTS as usize {
                return Err(list.error("has more elements than its 32 rows of 4 columns can hold"));
            }
            for (id, element) in (0..).zip(list.all()) {
                elements.push(read_element(
                    element.node("a signature element")?.exactly(13)?,
                    id,
                )?);
            }
        }
        let function = module
            .as_function(record.at(0).constant()?)
            .ok_or_else(|| record.at(0).must_be("a function"))?;
        signatures[function.index()] = Some(sides);
    }
    Ok(signatures)
}

fn read_element(record: Fields, id: u32) -> Result<SignatureElement> {
    let within = |index: usize, low: u32, high: u32| match record.int(index)? {
        number if (low..=high).contains(&number) => Ok(number),
        _ if low == high => Err(record.at(index).must_be(&low.to_string())),
        _ => Err(record
            .at(index)
            .must_be(&format!("a number from {low} to {high}"))),
    };
    within(0, id, id)?;
    let component_type =
        ComponentType::ALL[within(2, 1, ComponentType::ALL.len() as u32 - 1)? as usize];
    let mut element = SignatureElement::new(
        component_type,
        within(6, 1, SIGNATURE_ROWS)?,
        within(7, 1, 4)?,
    );
    element.name = record.at(1).text()?;
    element.kind = SemanticKind::ALL[within(3, 0, SemanticKind::ALL.len() as u32 - 1)? as usize];
    let indices = record
        .at(4)
        .node("a list of semantic indices")?
        .exactly(element.rows as usize)?;
    element.indices = indices
        .all()
        .map(|index| index.int())
        .collect::<Result<_>>()?;
    element.interpolation =
        Interpolation::ALL[within(5, 0, Interpolation::ALL.len() as u32 - 1)? as usize];
    (element.start_row, element.start_column) =
        (record.int(8)? as i32, (record.int(9)? as i8).into());
    (element.stream, element.span) = (within(12, 0, 0)?, record.span);
    Ok(element)
}

/// The two masks are written as 0: `dxil-translate-metadata` finds them in the final code.
pub fn write(module: &mut Module, signatures: &Signatures) {
    let mut records = Vec::new();
    for (function, sides) in module.functions.keys().zip(signatures) {
        let Some(sides) = sides else { continue };
        let address = module.function_address(function);
        let mut operands = vec![Some(module.md_constant(address))];
        for elements in sides {
            let nodes: Vec<_> = (0..)
                .zip(elements)
                .map(|(id, element)| Some(write_element(module, id, element)))
                .collect();
            operands.push((!nodes.is_empty()).then(|| module.metadata.node(&nodes)));
        }
        records.push(module.metadata.node(&operands));
    }
    if records.is_empty() {
        module.remove_named_metadata(NAMED_METADATA)
    } else {
        module.set_named_metadata(NAMED_METADATA, records)
    }
}

fn write_element(module: &mut Module, id: u32, element: &SignatureElement) -> MdId {
    let indices: Vec<_> = element
        .indices
        .iter()
        .map(|&index| Some(module.md_i32(index)))
        .collect();
    let operands = [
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
        module.md_int(TypeId::I8, 0),
        module.md_int(TypeId::I8, 0),
        module.md_i32(element.stream),
    ];
    let node = module.metadata.node(&operands.map(Some));
    module.metadata.set_origin(node, element.span, None);
    node
}
