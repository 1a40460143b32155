//! The functions that a library offers besides its entries.

use ir::{FuncId, Header, Linkage, Module, Visibility};
use source::Result;

use super::attributes::attribute;
use super::entry::shader_functions;
use super::names::EXPORT;

/// The definitions that the module exports if it is a library, in its order. Entries and their
/// patch constant functions are not among them.
pub fn exports(module: &Module) -> Result<Vec<FuncId>> {
    // LLVM 20 marks exports. Later releases hide everything else.
    let is_marked = |function| attribute(module, function, EXPORT).is_some();
    let marks_exports = module.functions.keys().any(is_marked);
    let is_export = |function| {
        if marks_exports {
            is_marked(function)
        } else {
            is_visible(&module.functions[function].header)
        }
    };
    let shaders = shader_functions(module)?;
    Ok(module
        .bodies()
        .map(|(function, _)| function)
        .filter(|&function| is_export(function) && !shaders.contains(function))
        .collect())
}

/// Whether other modules may count on a definition. They cannot on a `linkonce` one, of which each
/// user has its own copy.
fn is_visible(header: &Header) -> bool {
    let is_shared = matches!(
        header.linkage,
        Linkage::External | Linkage::Weak | Linkage::WeakOdr
    );
    is_shared && header.visibility != Visibility::Hidden
}
