//! `print<dxil-root-signature>`: lists each function's root signature.

use ir::Module;
use source::Result;

use crate::context::Context;
use crate::root_signature_analysis;

pub fn root_signatures(module: &mut Module, context: &mut Context) -> Result<()> {
    let found = root_signature_analysis::result(module, context)?;
    let mut listed: Vec<_> = found
        .definitions
        .iter()
        .map(|found| (found.function, &found.signature))
        .collect();
    // A string from the options stands in for all definitions.
    if listed.is_empty() {
        listed.extend(found.chosen.iter().map(|signature| (None, signature)));
    }
    // The whole module's comes first, and has no name.
    listed.sort_by_key(|&(function, _)| function.map(|function| function.index()));

    let mut text = String::from("Root Signature Definitions\n");
    for (function, signature) in listed {
        let name = function.map(|function| module.function_name(function));
        text += &format!("Definition for '{}':\n", name.unwrap_or_default());
        signature.list(&mut text);
    }
    context.report += &text;
    Ok(())
}
