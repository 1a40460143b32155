//! Reads a program's versions, its list of entries and its resources. It takes what DXC's loader
//! takes.

use ir::{Module, TypeId};
use source::{Code, Diagnostic, Result, fail};

use super::data::Program;
use super::fields::Fields;
use super::read_entry::read_entry;
use super::read_resources::read_lists;
use super::resource::Resource;
use crate::shader_info::names;
use crate::{ShaderModel, Stage, Version};

const RESOURCE_LISTS: &str = "the tuple of resource lists";

impl Program {
    /// The program that a module's `!dx.*` metadata describes.
    pub fn read(module: &Module) -> Result<Program> {
        let model = read_model(required(module, names::SHADER_MODEL, "the shader model")?)?;
        let validator_version =
            match only(module, names::VALIDATOR_VERSION, "the validator version")? {
                Some(node) => read_version(node)?,
                None => Version::new(1, 0),
            };
        let mut program = Program::new(model, validator_version);
        program.dxil_version =
            read_version(required(module, names::DXIL_VERSION, "the DXIL version")?)?;
        if let Some(state) = only(module, "dx.viewIdState", "the view id state")? {
            program.view_id_state = state.exactly(1)?.at(0).array(TypeId::I32)?;
        }

        let records = Fields::named(module, names::ENTRY_POINTS, "an entry point")?;
        let Some(first) = records.first() else {
            return Err(missing(names::ENTRY_POINTS).into());
        };
        if let Some(second) = records.get(1)
            && !model.is_library()
        {
            return fail(
                Code::Rule("Meta.WellFormed"),
                second.span,
                format!("a {model} shader has one entry point, not several"),
            );
        }
        for (index, record) in records.iter().enumerate() {
            read_entry(record.exactly(5)?, index == 0, &mut program)?;
        }
        let resources = first.at(3);
        if !resources.is_null() {
            program.resources = read_lists(module, resources.node(RESOURCE_LISTS)?)?;
        }
        Ok(program)
    }

    /// Reads `!dx.resources` alone, which a module has before it has entry points.
    pub fn read_resources(module: &Module) -> Result<[Vec<Resource>; 4]> {
        read_lists(module, required(module, names::RESOURCES, RESOURCE_LISTS)?)
    }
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
    let profile = node.exactly(3)?.at(0).text()?;
    let version = Version::new(node.int(1)?, node.int(2)?);
    match Stage::from_profile(&profile) {
        Some(stage) if version.major == 6 => {
            version.require_known_model(node.span)?;
            Ok(ShaderModel {
                stage,
                minor: version.minor,
            })
        }
        _ => fail(
            Code::Rule("Sm.Name"),
            node.span,
            format!(
                "{profile}_{}_{} is not a shader model of DXIL",
                version.major, version.minor
            ),
        ),
    }
}
