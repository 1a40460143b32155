//! The records of `!dx.resources`, and their symbols.

use dxil::analysis::resources::{BoundResource, Resources};
use dxil::shader_info::{self, names};
use dxil::{Program, Resource};
use ir::{Global, Header, Linkage, Module, Name};
use source::Result;

use super::error::error;
use super::legacy;
use super::symbols::Symbols;

/// The resources by class, each in the order of their ids.
type Lists = [Vec<Resource>; 4];

/// Writes `!dx.resources` alone, for `dxil-op-lower`, after which no handle says what its resource
/// is.
pub fn write_resources(module: &mut Module, bound: &Resources) -> Result<()> {
    refuse_mixture(module, bound)?;
    let mut program = Program::new(
        shader_info::shader_model(module)?,
        shader_info::validator_version(module)?,
    );
    let mut symbols = Symbols::read(module);
    program.resources = records(module, bound, &mut symbols);
    symbols.finish(module, &program.resources);
    add_symbols(module, &mut program);
    program.write_resources(module);
    Ok(())
}

/// The records that the module has, or else those of its handles or of its old lists. A new
/// record's symbol is `undef` of a pointer to its type, until [`add_symbols`].
pub fn describe(module: &mut Module) -> Result<Lists> {
    describe_with(module, &mut Symbols::read(module))
}

/// Does [`describe`], and gathers in `symbols` the annotations that the caller goes on to write.
pub fn describe_with(module: &mut Module, symbols: &mut Symbols) -> Result<Lists> {
    if module.find_named_metadata(names::RESOURCES).is_some() {
        return Program::read_resources(module);
    }
    let bound = Resources::collect(module)?;
    refuse_mixture(module, &bound)?;
    if bound.all().next().is_some() {
        Ok(records(module, &bound, symbols))
    } else {
        legacy::read(module)
    }
}

fn refuse_mixture(module: &Module, bound: &Resources) -> Result<()> {
    let old = legacy::LISTS
        .iter()
        .find(|(name, _)| !module.named_operands(name).is_empty());
    let (Some((old, _)), Some(new)) = (old, bound.all().next()) else {
        return Ok(());
    };
    let message = format!(
        "the module mixes the old and new representation of resources: !{old}, and this handle"
    );
    Err(error(new.span, message)
        .help(format!(
            "make a handle for each resource of !{old}, and remove the list"
        ))
        .into())
}

fn records(module: &mut Module, bound: &Resources, symbols: &mut Symbols) -> Lists {
    let mut record = |(id, resource): (u32, &BoundResource)| {
        let ty = symbols.symbol_type(module, resource);
        Resource {
            id,
            symbol: legacy::placeholder_symbol(module, ty),
            name: resource.name.clone(),
            space: resource.space,
            lower_bound: resource.lower_bound,
            range_size: resource.range_size,
            properties: resource.properties,
            has_64_bit_atomics: resource.has_64_bit_atomics,
            span: resource.span,
        }
    };
    bound
        .lists
        .each_ref()
        .map(|list| (0..).zip(list).map(&mut record).collect())
}

/// Gives each resource its symbol. As in LLVM, that is an external constant that is named after its
/// resource. It holds the resource's type while pointers are opaque; outside a library,
/// `dxil-drop-resource-symbols` removes it afterwards.
pub fn add_symbols(module: &mut Module, program: &mut Program) {
    if module.has_typed_pointers {
        return;
    }
    for resource in program.resources.iter_mut().flatten() {
        if !module.is_undefined(resource.symbol) {
            continue;
        }
        let Some(ty) = module.types.pointee(module.constants[resource.symbol].ty) else {
            continue;
        };
        let name = if resource.name.is_empty() {
            Name::Number(0)
        } else {
            Name::Text(module.symbols.intern(&resource.name))
        };
        let header = Header {
            span: resource.span,
            ..Header::new(name, Linkage::External)
        };
        let global = module.add_global(Global {
            is_constant: true,
            ..Global::new(header, ty, 0, None)
        });
        resource.symbol = module.global_address(global);
    }
}
