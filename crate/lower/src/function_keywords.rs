//! `dxil-strip-keywords`: takes the keyword attributes off each function definition, but for a
//! library's `nounwind`.
//!
//! They spoke to the optimizer and the inliner, and DXC writes none. The pass needs the metadata
//! translated, since `optnone` sets a shader flag.
//!
//! ```text
//! define void @main() convergent noinline "fp32-denorm-mode"="ftz"   =>   define void @main() "fp32-denorm-mode"="ftz"
//! ```

use super::Context;
use dxil::analysis::target;
use ir::{Attribute, AttributeValue, FUNCTION_SLOT, Module};
use source::Result;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let is_library = target::is_library(module);
    for function in module.functions.keys() {
        let list = module.functions[function].attributes;
        if module.functions[function].body.is_none()
            || module.attributes(list, FUNCTION_SLOT).is_empty()
        {
            continue;
        }
        let stays = |attribute: &Attribute| {
            matches!(attribute.value, AttributeValue::String(_))
                || is_library && module.symbols.is(attribute.key, "nounwind")
        };
        let kept: Vec<_> = module
            .attributes(list, FUNCTION_SLOT)
            .iter()
            .copied()
            .filter(stays)
            .collect();
        let mut sets = module.attribute_lists[list].to_vec();
        sets[FUNCTION_SLOT] = module.attribute_set(&kept);
        module.functions[function].attributes = module.attribute_list(&sets);
    }
    Ok(())
}
