//! `dxil-strip-keywords`: takes the keyword attributes off each function definition, but for a
//! library's `nounwind`.
//!
//! They spoke to the optimizer and the inliner, and DXC writes none. The pass needs the metadata
//! translated, since `optnone` sets a shader flag.
//!
//! ```text
//! define void @main() convergent noinline "fp32-denorm-mode"="ftz"   =>   define void @main() "fp32-denorm-mode"="ftz"
//! ```

use dxil::shader_info::{is_library, retain_attributes};
use ir::{AttributeValue, FuncId, Module};
use source::Result;

use crate::context::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let is_library = is_library(module);
    let defined: Vec<FuncId> = module.bodies().map(|(function, _)| function).collect();
    for function in defined {
        retain_attributes(module, function, |module, attribute| {
            matches!(attribute.value, AttributeValue::String(_))
                || (is_library && module.symbols.is(attribute.key, "nounwind"))
        });
    }
    Ok(())
}
