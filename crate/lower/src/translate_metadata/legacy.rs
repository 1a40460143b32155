//! The lists in which clang 19 and 20 declare resources. A record is
//! `!{ptr @global, kind, element type, i1 ROV, register, space}`.

use dxil::analysis::resources::Contents;
use dxil::{ComponentType, Fields, Resource, ResourceClass, ResourceKind, ResourceProperties};
use ir::{ConstId, Module, Type, TypeId};
use source::Result;

/// The name of each list. There was none of samplers.
pub const LISTS: [(&str, ResourceClass); 3] = [
    ("hlsl.srvs", ResourceClass::Srv),
    ("hlsl.uavs", ResourceClass::Uav),
    ("hlsl.cbufs", ResourceClass::CBuffer),
];

/// The operands of a record.
mod operand {
    pub const GLOBAL: usize = 0;
    pub const KIND: usize = 1;
    pub const ELEMENT_TYPE: usize = 2;
    pub const IS_ROV: usize = 3;
    pub const REGISTER: usize = 4;
    pub const SPACE: usize = 5;
    pub const COUNT: usize = 6;
}

/// The register of a resource that was declared without one.
const UNBOUND: u32 = u32::MAX;

/// The resources of the lists, by class.
pub fn read(module: &mut Module) -> Result<[Vec<Resource>; 4]> {
    let mut lists: [Vec<Resource>; 4] = Default::default();
    for (name, class) in LISTS {
        let list = &mut lists[class as usize];
        for (id, record) in (0..).zip(Fields::named(module, name, "a resource's record")?) {
            list.push(read_record(
                module,
                record.exactly(operand::COUNT)?,
                class,
                id,
            )?);
        }
        bind_the_rest(list);
        for resource in list {
            if let Some(global) = module.as_global(resource.symbol)
                && module.globals[global].header.is_removed
            {
                resource.symbol = placeholder_symbol(module, module.globals[global].ty);
            }
        }
    }
    Ok(lists)
}

/// What holds a resource's type until the resource has a global: `undef` of a pointer to it.
pub fn placeholder_symbol(module: &mut Module, ty: TypeId) -> ConstId {
    let pointer = module.types.pointer(Some(ty), 0);
    module.const_undef(pointer)
}

/// Puts the resources without a register after all that have one.
fn bind_the_rest(list: &mut [Resource]) {
    let (unbound, bound): (Vec<_>, Vec<_>) = list
        .iter_mut()
        .partition(|resource| resource.lower_bound == UNBOUND);
    let ends = bound
        .iter()
        .map(|resource| resource.upper_bound().saturating_add(1));
    let mut next = ends.max().unwrap_or(0);
    for resource in unbound {
        resource.lower_bound = next;
        next = next.saturating_add(resource.range_size);
    }
}

fn read_record(module: &Module, record: Fields, class: ResourceClass, id: u32) -> Result<Resource> {
    let symbol = record.at(operand::GLOBAL).constant()?;
    let Some(global) = module.as_global(symbol) else {
        return Err(record.at(operand::GLOBAL).must_be("a global"));
    };
    let declared = module.globals[global].ty;
    let (ty, range_size) = match module.types[declared] {
        Type::Array { element, length: 0 } => (element, Resource::UNBOUNDED),
        Type::Array { element, length } => (
            element,
            u32::try_from(length).unwrap_or(Resource::UNBOUNDED),
        ),
        _ => (declared, 1),
    };
    Ok(Resource {
        id,
        symbol,
        name: String::new(),
        properties: read_properties(module, record, class, ty)?,
        lower_bound: record.int(operand::REGISTER)?,
        space: record.int(operand::SPACE)?,
        range_size,
        has_64_bit_atomics: false,
        span: record.span,
    })
}

fn read_properties(
    module: &Module,
    record: Fields,
    class: ResourceClass,
    ty: TypeId,
) -> Result<ResourceProperties> {
    let kind = match ResourceKind::from_number(record.int(operand::KIND)?) {
        None | Some(ResourceKind::Invalid) => {
            return Err(record.at(operand::KIND).must_be("a kind of resource"));
        }
        Some(kind) => kind,
    };
    let Some(component_type) = ComponentType::from_number(record.int(operand::ELEMENT_TYPE)?)
    else {
        return Err(record.at(operand::ELEMENT_TYPE).must_be("an element type"));
    };
    let mut properties = ResourceProperties::new(class, kind);
    properties.is_rasterizer_ordered = record.at(operand::IS_ROV).flag()?;
    // The record does not say how many components an element has, so it counts as one.
    if class == ResourceClass::CBuffer {
        properties.size = u32::try_from(Contents::in_rows(module, ty).size()).unwrap_or(u32::MAX);
    } else if kind == ResourceKind::StructuredBuffer {
        properties.stride = component_type.bits().max(32) / 8;
    } else if kind.is_typed() {
        properties.component_type = component_type;
        properties.component_count = 1;
    }
    Ok(properties)
}
