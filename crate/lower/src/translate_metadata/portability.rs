//! Changes to `!dx.*` metadata that keep its meaning, and make every release of the validator
//! accept its container.

use dxil::analysis::compatibility::divides_validator_1_9;
use dxil::shader_info::names::ENTRY_POINTS;
use dxil::shader_info::set_validator_version;
use dxil::{Program, Stage, Version};
use ir::Module;
use source::Result;

use super::flags::refresh_flags;

pub fn run(module: &mut Module) -> Result<()> {
    if module.named_operands(ENTRY_POINTS).is_empty() {
        return Ok(());
    }
    let program = Program::read(module)?;
    // Where a mesh shader's output array has the semantic itself, DXC 1.8 lists an index for each
    // vertex or primitive. Validator 1.9 refuses those past the element's rows.
    if program.model.stage == Stage::Mesh {
        program.drop_surplus_indices(module);
    }

    // Where no container of version 1.9 suits every release of that validator, one of version 1.8
    // does.
    if program.validator_version == Version::new(1, 9) && divides_validator_1_9(module, &program) {
        set_validator_version(module, Version::new(1, 8));
        refresh_flags(module)?;
    }
    Ok(())
}
