//! Reads a program's versions, its list of entries and its resources. It takes what DXC's loader
//! takes.

use super::read_entry::read_entry;
use super::*;
use crate::{ComponentType, ResourceKind, Stage};
use source::Code;
use source::{Diagnostic, Result, fail};

impl Program {
    /// The program that a module's `!dx.*` metadata describes.
    pub fn read(module: &Module) -> Result<Program> {
        let model = read_model(required(module, "dx.shaderModel", "the shader model")?)?;
        let validator_version = only(module, "dx.valver", "the validator version")?
            .map(read_version)
            .transpose()?;
        let mut program = Program::new(model, validator_version.unwrap_or(Version::new(1, 0)));
        program.dxil_version = read_version(required(module, "dx.version", "the DXIL version")?)?;
        if let Some(state) = only(module, "dx.viewIdState", "the view id state")? {
            program.view_id_state = state.exactly(1)?.at(0).array(TypeId::I32)?;
        }

        let records = Fields::named(module, "dx.entryPoints", "an entry point")?;
        let Some(first) = records.first() else {
            return Err(missing("dx.entryPoints").into());
        };
        if let (Some(second), false) = (records.get(1), model.is_library()) {
            return fail(
                Code::Rule("Meta.WellFormed"),
                second.span,
                format!("a {model} shader has one entry point, not several"),
            );
        }
        for (index, record) in records.iter().enumerate() {
            read_entry(record.exactly(5)?, index == 0, &mut program)?;
        }
        if !first.at(3).is_null() {
            program.resources = read_lists(module, first.at(3).node(RESOURCE_LISTS)?)?;
        }
        Ok(program)
    }

    /// `!dx.resources` alone, which a module has before it has entry points.
    pub fn read_resources(module: &Module) -> Result<[Vec<Resource>; 4]> {
        read_lists(module, required(module, "dx.resources", RESOURCE_LISTS)?)
    }
}

const RESOURCE_LISTS: &str = "the tuple of resource lists";

fn read_lists(module: &Module, lists: Fields) -> Result<[Vec<Resource>; 4]> {
    let mut resources: [Vec<Resource>; 4] = Default::default();
    for (&class, list) in ResourceClass::ALL.iter().zip(lists.exactly(4)?.all()) {
        for record in list.list("a list of resources")?.all() {
            resources[class as usize].push(read_resource(module, class, record)?);
        }
    }
    Ok(resources)
}

fn missing(name: &str) -> Diagnostic {
    Diagnostic::error(
        Code::Rule("Meta.Required"),
        format!("the module has no !{name}"),
    )
    .help("finished DXIL needs !dx.version, !dx.shaderModel and !dx.entryPoints")
}

/// The one node of `!name`.
fn only<'a>(module: &'a Module, name: &str, what: &'static str) -> Result<Option<Fields<'a>>> {
    let Some(named) = module.find_named_metadata(name) else {
        return Ok(None);
    };
    match named.operands[..] {
        [_] => Ok(Fields::named(module, name, what)?.pop()),
        _ => fail(
            Code::Rule("Meta.WellFormed"),
            named.span,
            format!("!{name} must list exactly one node"),
        ),
    }
}

fn required<'a>(module: &'a Module, name: &str, what: &'static str) -> Result<Fields<'a>> {
    only(module, name, what)?.ok_or_else(|| missing(name).into())
}

fn read_version(node: Fields) -> Result<Version> {
    Ok(Version::new(node.exactly(2)?.int(0)?, node.int(1)?))
}

fn read_model(node: Fields) -> Result<ShaderModel> {
    let (profile, major, minor) = (node.exactly(3)?.at(0).text()?, node.int(1)?, node.int(2)?);
    match Stage::from_profile(&profile) {
        Some(stage) if major == 6 => {
            Version::new(major, minor).require_known_model(node.span)?;
            Ok(ShaderModel { stage, minor })
        }
        _ => fail(
            Code::Rule("Sm.Name"),
            node.span,
            format!("{profile}_{major}_{minor} is not a shader model of DXIL"),
        ),
    }
}

fn read_resource(module: &Module, class: ResourceClass, record: Field) -> Result<Resource> {
    let (what, count) = [
        ("an SRV", 9),
        ("a UAV", 11),
        ("a cbuffer", 8),
        ("a sampler", 8),
    ][class as usize];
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
    let element = resource.element_type(module).filter(|_| kind.is_typed());
    let properties = &mut resource.properties;
    properties.component_count =
        element.map_or(0, |element| component_count(module, element, &mut 256));
    properties.stride = if kind == ResourceKind::StructuredBuffer {
        4
    } else {
        0
    };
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
    for (tag, value) in record
        .at(count - 1)
        .list("a resource's list of properties")?
        .tags()?
    {
        match (tag, class) {
            (0, ResourceClass::CBuffer) if value.flag()? => properties.kind = ResourceKind::TBuffer,
            (0, ResourceClass::CBuffer) => {}
            (0, _) => {
                properties.component_type =
                    ComponentType::from_number(value.int()?).unwrap_or(ComponentType::Invalid)
            }
            (1, ResourceClass::Srv | ResourceClass::Uav) => properties.stride = value.int()?,
            (2, ResourceClass::Uav) => properties.feedback_type = value.int()?,
            (3, ResourceClass::Uav) => resource.has_64_bit_atomics = value.flag()?,
            _ => return Err(value.unknown_tag(tag)),
        }
    }
    Ok(resource)
}

/// The scalars in `ty`. It looks at no more than `budget` types, since structs that share fields
/// grow exponentially.
fn component_count(module: &Module, ty: TypeId, budget: &mut u32) -> u32 {
    let Some(count) = module.types.member_count(ty).filter(|_| *budget > 0) else {
        return 1;
    };
    *budget -= 1;
    let members = module
        .types
        .children(ty)
        .take(256)
        .map(|member| component_count(module, member, budget));
    let once = members.fold(0, u32::saturating_add);
    if module.types.fields(ty).is_empty() {
        once.saturating_mul(count as u32)
    } else {
        once
    }
}
