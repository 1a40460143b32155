//! What a module is compiled for.

use crate::{Fields, ShaderModel, Stage, Version};
use ir::{FuncId, Module};
use source::{Code, Diagnostic, Result};

pub const VALIDATOR_VERSION: &str = "dx.valver";

pub const CONSTRUCTORS: &str = "llvm.global_ctors";
pub const DESTRUCTORS: &str = "llvm.global_dtors";
/// The globals that list a library's constructors and destructors.
pub const FUNCTION_LISTS: [&str; 2] = [CONSTRUCTORS, DESTRUCTORS];

pub fn shader_model(module: &Module) -> Result<ShaderModel> {
    let Some(triple) = &module.triple else {
        let help = "add a line such as: target triple = \"dxil-pc-shadermodel6.6-compute\"";
        return Err(
            Diagnostic::error(Code::Target, "the module has no target triple")
                .help(help)
                .into(),
        );
    };
    ShaderModel::from_triple(triple, module.triple_span)
}

/// Whether `half` and `i16` are 16 bits wide. If not, they mean minimum precision, and memory
/// cannot hold them.
pub fn has_native_16_bit(module: &Module) -> bool {
    has_flag(module, "dx.nativelowprec")
        && shader_model(module).map_or(true, |model| model.minor >= 2)
}

pub fn is_entry(module: &Module, function: FuncId) -> bool {
    module
        .string_attribute(module.functions[function].attributes, "hlsl.shader")
        .is_some()
}

/// By `!dx.shaderModel`, or before that is written by the triple.
pub fn is_library(module: &Module) -> bool {
    match module.named_operands("dx.shaderModel").first() {
        Some(&model) => {
            module
                .metadata
                .operand(model, 0)
                .and_then(|name| module.md_as_text(name))
                == Some("lib".into())
        }
        None => shader_model(module).is_ok_and(ShaderModel::is_library),
    }
}

/// Whether the module flag `key` is there, and not 0.
pub fn has_flag(module: &Module, key: &str) -> bool {
    module
        .module_flag(key)
        .and_then(|value| module.md_as_int(value))
        .is_some_and(|value| value != 0)
}

/// The stage that `"hlsl.shader"` names, if the function is an entry.
pub fn stage_of(module: &Module, function: FuncId) -> Result<Option<Stage>> {
    let function = &module.functions[function];
    let Some(name) = module.string_attribute(function.attributes, "hlsl.shader") else {
        return Ok(None);
    };
    let unknown = || {
        Diagnostic::error(
            Code::Target,
            format!("\"hlsl.shader\" names the unknown stage \"{name:.80}\""),
        )
        .at(function.header.span)
    };
    Ok(Some(Stage::from_name(&name).ok_or_else(|| {
        unknown().help("write compute, vertex or pixel")
    })?))
}

/// From `!dx.valver`, or else from the module flag that early releases of clang wrote.
pub fn stated_validator_version(module: &Module) -> Result<Option<Version>> {
    let named = module
        .find_named_metadata(VALIDATOR_VERSION)
        .and_then(|named| Some((*named.operands.first()?, named.span)));
    let flag = || {
        Some((
            module.module_flag(VALIDATOR_VERSION)?,
            module.find_named_metadata("llvm.module.flags")?.span,
        ))
    };
    let Some((node, span)) = named.or_else(flag) else {
        return Ok(None);
    };
    let node = Fields::of(module, node, "the validator version", span)?.exactly(2)?;
    Ok(Some(Version::new(node.int(0)?, node.int(1)?)))
}

/// The stated one, or else the first that knows the shader model.
pub fn validator_version(module: &Module) -> Result<Version> {
    stated_validator_version(module)?.map_or_else(|| Ok(shader_model(module)?.dxil_version()), Ok)
}
