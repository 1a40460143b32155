//! The lists in which clang 19 and 20 declare resources: `!{ptr @global, kind, element type, i1
//! ROV, register, space}`.

use super::resources::symbol_to_come;
use dxil::analysis::resources::Contents;
use dxil::{ComponentType, Fields, Resource, ResourceClass, ResourceKind, ResourceProperties};
use ir::{Module, Type, TypeId};
use source::Result;

/// By class. There was no list of samplers.
pub const NAMES: [&str; 3] = ["hlsl.srvs", "hlsl.uavs", "hlsl.cbufs"];

/// The register of a resource that was declared without one.
const UNBOUND: u32 = u32::MAX;

pub fn read(module: &mut Module) -> Result<[Vec<Resource>; 4]> {
    let mut lists: [Vec<Resource>; 4] = Default::default();
    for ((name, &class), list) in NAMES.iter().zip(ResourceClass::ALL).zip(&mut lists) {
        for (id, record) in (0..).zip(Fields::named(module, name, "a resource's record")?) {
            list.push(read_record(module, record.exactly(6)?, class, id)?);
        }
        // One without a register goes after all that have one.
        let ends = list
            .iter()
            .filter(|resource| resource.lower_bound != UNBOUND)
            .map(|resource| resource.upper_bound().saturating_add(1));
        let mut next = ends.max().unwrap_or(0);
        for resource in list
            .iter_mut()
            .filter(|resource| resource.lower_bound == UNBOUND)
        {
            (resource.lower_bound, next) = (next, next.saturating_add(resource.range_size));
        }
        for resource in list {
            if let Some(global) = module
                .as_global(resource.symbol)
                .filter(|&global| module.globals[global].header.is_removed)
            {
                resource.symbol = symbol_to_come(module, module.globals[global].ty);
            }
        }
    }
    Ok(lists)
}

fn read_record(module: &Module, record: Fields, class: ResourceClass, id: u32) -> Result<Resource> {
    let symbol = record.at(0).constant()?;
    let global = module
        .as_global(symbol)
        .ok_or_else(|| record.at(0).must_be("a global"))?;
    let (element, range_size) = match module.types[module.globals[global].ty] {
        Type::Array { element, length: 0 } => (element, Resource::UNBOUNDED),
        Type::Array { element, length } => (
            element,
            u32::try_from(length).unwrap_or(Resource::UNBOUNDED),
        ),
        _ => (module.globals[global].ty, 1),
    };
    let kind =
        ResourceKind::from_number(record.int(1)?).filter(|&kind| kind != ResourceKind::Invalid);
    let mut properties = ResourceProperties::new(
        class,
        kind.ok_or_else(|| record.at(1).must_be("a kind of resource"))?,
    );
    let component_type = ComponentType::from_number(record.int(2)?)
        .ok_or_else(|| record.at(2).must_be("an element type"))?;
    properties.is_rasterizer_ordered = record.at(3).flag()?;
    match properties.kind {
        _ if class == ResourceClass::CBuffer => properties.size = size_in_rows(module, element),
        // The record does not say how many components an element has.
        ResourceKind::StructuredBuffer => properties.stride = component_type.bits().max(32) / 8,
        kind if kind.is_typed() => {
            (properties.component_type, properties.component_count) = (component_type, 1)
        }
        _ => {}
    }
    let (name, lower_bound, space, span) =
        (String::new(), record.int(4)?, record.int(5)?, record.span);
    Ok(Resource {
        id,
        symbol,
        name,
        space,
        lower_bound,
        range_size,
        properties,
        has_64_bit_atomics: false,
        span,
    })
}

fn size_in_rows(module: &Module, ty: TypeId) -> u32 {
    u32::try_from(Contents::in_rows(module, ty).size()).unwrap_or(u32::MAX)
}
