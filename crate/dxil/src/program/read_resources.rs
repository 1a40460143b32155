//! Reads the four lists of resources.

use ir::{Module, TypeId};
use source::Result;

use super::fields::{Field, Fields};
use super::resource::Resource;
use super::tags::{cbuffer_tag, view_tag};
use crate::{ComponentType, ResourceClass, ResourceKind, ResourceProperties};

/// The stride of a structured buffer that states none.
const DEFAULT_STRIDE: u32 = 4;

/// How many types are looked at to count an element's components. Structs that share fields grow
/// exponentially.
const COMPONENT_BUDGET: usize = 256;

/// The resources of each [`ResourceClass`].
pub(super) fn read_lists(module: &Module, lists: Fields) -> Result<[Vec<Resource>; 4]> {
    let mut resources: [Vec<Resource>; 4] = Default::default();
    for (&class, list) in ResourceClass::ALL.iter().zip(lists.exactly(4)?.all()) {
        for record in list.list("a list of resources")?.all() {
            resources[class as usize].push(read_resource(module, class, record)?);
        }
    }
    Ok(resources)
}

/// Reads a record: six operands that every class has, those of the class, and a list of properties.
fn read_resource(module: &Module, class: ResourceClass, record: Field) -> Result<Resource> {
    let (what, count) = match class {
        ResourceClass::Srv => ("an SRV", 9),
        ResourceClass::Uav => ("a UAV", 11),
        ResourceClass::CBuffer => ("a cbuffer", 8),
        ResourceClass::Sampler => ("a sampler", 8),
    };
    let record = record.node(what)?.exactly(count)?;
    let kind = match class {
        ResourceClass::CBuffer => ResourceKind::CBuffer,
        ResourceClass::Sampler => ResourceKind::Sampler,
        _ => ResourceKind::from_number(record.int(6)?).unwrap_or(ResourceKind::Invalid),
    };
    let mut resource = Resource {
        id: record.int(0)?,
        symbol: record.at(1).constant()?,
        name: record.at(2).text()?,
        space: record.int(3)?,
        lower_bound: record.int(4)?,
        range_size: record.int(5)?,
        properties: ResourceProperties::new(class, kind),
        has_64_bit_atomics: false,
        span: record.span,
    };
    if kind.is_typed()
        && let Some(element) = resource.element_type(module)
    {
        let mut budget = COMPONENT_BUDGET;
        resource.properties.component_count = component_count(module, element, &mut budget);
    }
    let properties = &mut resource.properties;
    if kind == ResourceKind::StructuredBuffer {
        properties.stride = DEFAULT_STRIDE;
    }
    match class {
        ResourceClass::Srv => properties.sample_count = record.int(7)?,
        ResourceClass::Uav => {
            properties.is_globally_coherent = record.at(7).flag()?;
            properties.has_counter = record.at(8).flag()?;
            properties.is_rasterizer_ordered = record.at(9).flag()?;
        }
        ResourceClass::CBuffer => properties.size = record.int(6)?,
        ResourceClass::Sampler => {
            properties.sampler_mode = record.int(6)?;
            return Ok(resource);
        }
    }
    let list = record
        .at(count - 1)
        .list("a resource's list of properties")?;
    for (tag, value) in list.tags()? {
        read_property(tag, value, &mut resource)?;
    }
    Ok(resource)
}

fn read_property(tag: u32, value: Field, resource: &mut Resource) -> Result<()> {
    use ResourceClass::{CBuffer, Srv, Uav};
    let properties = &mut resource.properties;
    match (properties.class, tag) {
        (CBuffer, cbuffer_tag::IS_TBUFFER) => {
            if value.flag()? {
                properties.kind = ResourceKind::TBuffer;
            }
        }
        (Srv | Uav, view_tag::COMPONENT_TYPE) => {
            let known = ComponentType::from_number(value.int()?);
            properties.component_type = known.unwrap_or(ComponentType::Invalid);
        }
        (Srv | Uav, view_tag::STRIDE) => properties.stride = value.int()?,
        (Uav, view_tag::FEEDBACK_TYPE) => properties.feedback_type = value.int()?,
        (Uav, view_tag::HAS_64_BIT_ATOMICS) => resource.has_64_bit_atomics = value.flag()?,
        _ => return Err(value.unknown_tag(tag)),
    }
    Ok(())
}

/// The scalars in `ty`. Once the budget is spent, any type counts as one.
fn component_count(module: &Module, ty: TypeId, budget: &mut usize) -> u32 {
    let length = match module.types.member_count(ty) {
        Some(length) if *budget > 0 => length,
        _ => return 1,
    };
    *budget -= 1;
    let children = module.types.children(ty).take(COMPONENT_BUDGET);
    let counts = children.map(|child| component_count(module, child, budget));
    let sum = counts.fold(0, u32::saturating_add);
    // An array or a vector has its element as its only child.
    if module.types.fields(ty).is_empty() {
        sum.saturating_mul(length as u32)
    } else {
        sum
    }
}
