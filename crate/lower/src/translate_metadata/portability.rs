//! Changes to `!dx.*` metadata that keep its meaning, and make every release of the validator
//! accept its container.

use dxil::analysis::compatibility::divides_validator_1_9;
use dxil::shader_info::names::ENTRY_POINTS;
use dxil::shader_info::set_validator_version;
use dxil::{Program, SignatureKind, Stage, Version};
use ir::{MdId, Module};
use source::Result;

use super::flags::refresh_flags;

/// The place of the signatures in an entry point's record.
const SIGNATURES_FIELD: usize = 2;

/// The place of the semantic indices in a signature element's record.
const INDICES_FIELD: usize = 4;

pub fn run(module: &mut Module) -> Result<()> {
    if module.named_operands(ENTRY_POINTS).is_empty() {
        return Ok(());
    }
    let program = Program::read(module)?;
    drop_surplus_indices(module, &program);

    // Where no container of version 1.9 suits every release of that validator, one of version 1.8
    // does.
    if program.validator_version == Version::new(1, 9) && divides_validator_1_9(module, &program) {
        set_validator_version(module, Version::new(1, 8));
        refresh_flags(module)?;
    }
    Ok(())
}

/// Where a mesh shader's output array has the semantic itself, DXC 1.8 lists an index for each
/// vertex or primitive. Those past the element's rows name nothing, and validator 1.9 refuses them.
fn drop_surplus_indices(module: &mut Module, program: &Program) {
    let Some(entry) = program.entry().filter(|entry| entry.stage == Stage::Mesh) else {
        return;
    };
    for &kind in SignatureKind::ALL {
        for (id, element) in entry.signature(kind).iter().enumerate() {
            let rows = element.rows as usize;
            if rows == 0 || element.indices.len() <= rows {
                continue;
            }
            let kept: Vec<_> = element.indices[..rows]
                .iter()
                .map(|&index| Some(module.md_i32(index)))
                .collect();
            let indices = module.metadata.node(&kept);
            let record = module.named_operands(ENTRY_POINTS)[0];
            let path = [SIGNATURES_FIELD, kind as usize, id, INDICES_FIELD];
            if let Some(record) = with_replaced(module, record, &path, indices) {
                module.set_named_metadata(ENTRY_POINTS, vec![record]);
            }
        }
    }
}

/// A copy of `node` that has `new` where the operand numbers of `path` lead.
fn with_replaced(module: &mut Module, node: MdId, path: &[usize], new: MdId) -> Option<MdId> {
    let Some((&place, rest)) = path.split_first() else {
        return Some(new);
    };
    let mut operands = module.metadata.operands(node)?.to_vec();
    let operand = operands.get_mut(place)?;
    *operand = Some(with_replaced(module, (*operand)?, rest, new)?);
    let copy = module.metadata.node(&operands);
    module
        .metadata
        .set_origin(copy, module.metadata.span(node), None);
    Some(copy)
}
