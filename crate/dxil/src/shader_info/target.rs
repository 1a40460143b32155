//! The shader model and the validator that a module is compiled for.

use ir::Module;
use source::{Code, Diagnostic, Result};

use super::module_flags::LowPrecision;
use super::names::{MODULE_FLAGS, SHADER_MODEL, VALIDATOR_VERSION};
use crate::{Fields, Program, ShaderFlags, ShaderModel, Stage, Version};

/// The shader model that the triple names, or in finished DXIL the metadata.
pub fn shader_model(module: &Module) -> Result<ShaderModel> {
    if module.has_typed_pointers {
        return Ok(Program::read(module)?.model);
    }
    let Some(triple) = &module.triple else {
        let error = Diagnostic::error(Code::Target, "the module has no target triple");
        let help = "add a line such as: target triple = \"dxil-pc-shadermodel6.6-compute\"";
        return Err(error.help(help).into());
    };
    ShaderModel::from_triple(triple, module.triple_span)
}

pub(super) fn set_shader_model(module: &mut Module, model: ShaderModel) {
    let minor = model.minor;
    let stage = model.stage.name();
    module.triple = Some(format!("dxilv1.{minor}-pc-shadermodel6.{minor}-{stage}"));
}

/// Whether the module is a library, by `!dx.shaderModel` or, before that is written, by the triple.
pub fn is_library(module: &Module) -> bool {
    let Some(&model) = module.named_operands(SHADER_MODEL).first() else {
        return shader_model(module).is_ok_and(ShaderModel::is_library);
    };
    let profile = module.metadata.operand(model, 0);
    profile
        .and_then(|profile| module.md_as_text(profile))
        .is_some_and(|profile| profile == Stage::Library.profile())
}

/// Whether `half` and `i16` are 16 bits wide. If not, they mean minimum precision, and memory
/// cannot hold them.
pub fn has_native_16_bit(module: &Module) -> bool {
    low_precision(module) == Some(LowPrecision::Native)
        && !shader_model(module).is_ok_and(|model| model.minor < 2)
}

/// Whether `i16` stays in the DXIL: as a native type, or as the minimum precision that the module
/// states. Otherwise it has LLVM's exact 16 bits, which are computed in `i32`.
pub fn keeps_i16(module: &Module) -> bool {
    has_native_16_bit(module) || low_precision(module) == Some(LowPrecision::Minimum)
}

/// The mode that the module states. Finished DXIL does so in its shader flags.
fn low_precision(module: &Module) -> Option<LowPrecision> {
    if !module.has_typed_pointers {
        return LowPrecision::of(module);
    }
    let program = Program::read(module).ok()?;
    if program.has_native_16_bit() {
        return Some(LowPrecision::Native);
    }
    let has_minimum = program.flags.contains(ShaderFlags::LOW_PRECISION);
    has_minimum.then_some(LowPrecision::Minimum)
}

/// The version in `!dx.valver`, or else in the module flag that early releases of clang wrote.
pub fn stated_validator_version(module: &Module) -> Result<Option<Version>> {
    let (holder, node) = match module.named_operands(VALIDATOR_VERSION).first() {
        Some(&node) => (VALIDATOR_VERSION, Some(node)),
        None => (MODULE_FLAGS, module.module_flag(VALIDATOR_VERSION)),
    };
    let (Some(holder), Some(node)) = (module.find_named_metadata(holder), node) else {
        return Ok(None);
    };
    let fields = Fields::of(module, node, "the validator version", holder.span)?.exactly(2)?;
    Ok(Some(Version::new(fields.int(0)?, fields.int(1)?)))
}

/// The stated validator version, or else the first that knows the shader model.
pub fn validator_version(module: &Module) -> Result<Version> {
    match stated_validator_version(module)? {
        Some(version) => Ok(version),
        None => Ok(shader_model(module)?.dxil_version()),
    }
}

/// Writes `!dx.valver`, and removes the module flag.
pub fn set_validator_version(module: &mut Module, version: Version) {
    let numbers = [version.major, version.minor].map(|number| Some(module.md_i32(number)));
    let node = module.metadata.node(&numbers);
    module.set_named_metadata(VALIDATOR_VERSION, vec![node]);
    module.remove_module_flags(&[VALIDATOR_VERSION]);
}
