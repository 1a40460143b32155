//! Debug information on its way through the pipeline. No pass sees it: see [`ir::debug`].

mod downgrade;
mod finish;
mod of_text;

use ir::Module;
use source::Result;

pub(crate) use finish::finish;
pub use of_text::locate_in_text;

use crate::context::Context;

/// The pass `strip-debug-info`. Debug information that is to be kept gets LLVM 3.7's forms.
pub(crate) fn strip_or_keep(module: &mut Module, context: &mut Context) -> Result<()> {
    if context.is_whole_shader() && context.options.debug {
        ir::debug::check(module)?;
        return downgrade::run(module);
    }
    ir::debug::strip(module);
    Ok(())
}
