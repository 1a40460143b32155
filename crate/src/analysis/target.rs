//! What a module that is not lowered yet is compiled for.

use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::ShaderModel;
use crate::ir::{FuncId, Module};

pub fn shader_model(module: &Module) -> Result<ShaderModel> {
    let Some(triple) = &module.triple else {
        let help = "add a line such as: target triple = \"dxil-pc-shadermodel6.6-compute\"";
        return Err(Diagnostic::error("target", "the module has no target triple").help(help).into());
    };
    ShaderModel::from_triple(triple, module.triple_span)
}

/// Whether `half` and `i16` are 16 bits wide. If not, they mean minimum precision, and memory cannot hold them.
pub fn has_native_16_bit(module: &Module) -> bool {
    let is_asked = module.module_flag("dx.nativelowprec").and_then(|flag| module.md_as_int(flag)) > Some(0);
    is_asked && shader_model(module).map_or(true, |model| model.minor >= 2)
}

pub fn is_entry(module: &Module, function: FuncId) -> bool {
    module.string_attribute(module.functions[function].attributes, "hlsl.shader").is_some()
}
