//! HLSL's `[branch]` and `[flatten]`, from LLVM's spelling to DXC's.

use dxil::shader_info::names::{BRANCH_HINT, DXIL_BRANCH_HINT};
use ir::{Builder, InstId, Module};
use source::Result;

use super::error::error;

const NO_HINT: u64 = 0;
const BRANCH: u64 = 1;
const FLATTEN: u64 = 2;

pub fn translate(module: &mut Module) -> Result<()> {
    module.edit_bodies(&mut |builder| {
        let body = &builder.body;
        let branches: Vec<_> = body
            .blocks()
            .filter_map(|block| body.terminator(block))
            .collect();
        for branch in branches {
            translate_hint(builder, branch)?;
        }
        Ok(())
    })
}

/// DXC and the tools that follow it pass over a hint that does not start with itself, as LLVM's
/// does not.
fn translate_hint(builder: &mut Builder, branch: InstId) -> Result<()> {
    let Builder { module, body, .. } = builder;
    let attachments = body[branch].attachments;
    let Some(old) = module.attachment(attachments, BRANCH_HINT) else {
        return Ok(());
    };
    let hint = module
        .metadata
        .operand(old, 1)
        .and_then(|value| module.md_as_int(value));
    let new = match hint {
        Some(NO_HINT) => None,
        Some(hint @ (BRANCH | FLATTEN)) => {
            let operands = [
                module.md_string(DXIL_BRANCH_HINT),
                module.md_i32(hint as u32),
            ];
            Some(module.metadata.self_referring_node(&operands.map(Some)))
        }
        _ => {
            let message = "a branch hint must be 1 for [branch] or 2 for [flatten]";
            return Err(error(body[branch].span, message).into());
        }
    };
    let without = module.with_attachment(attachments, BRANCH_HINT, None);
    body.set_attachments(
        branch,
        module.with_attachment(without, DXIL_BRANCH_HINT, new),
    );
    Ok(())
}
