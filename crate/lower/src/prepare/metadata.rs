//! The metadata that DXIL allows on a module and on its globals and functions.

use dxil::shader_info::names;
use ir::{AttachmentsId, MdId, Module};

/// What the validator knows, and the last two, which the container's writer moves into parts.
const NAMED: &[&str] = &[
    "llvm.ident",
    names::MODULE_FLAGS,
    names::DXIL_VERSION,
    names::VALIDATOR_VERSION,
    names::SHADER_MODEL,
    names::RESOURCES,
    names::ENTRY_POINTS,
    names::TYPE_ANNOTATIONS,
    names::VIEW_ID_STATE,
    names::PAYLOAD_ANNOTATIONS,
    names::SUBOBJECTS,
    names::SERIALIZED_ROOT_SIGNATURE,
];

/// The last behaviour of a module flag that LLVM 3.7 has.
const APPEND_UNIQUE: u64 = 6;
/// The behaviour that a newer one becomes.
const WARNING: u32 = 2;

/// Filters all metadata but the attachments of instructions. A node that nothing reaches any more
/// is neither printed nor written.
pub fn filter_module(module: &mut Module) {
    module
        .named_metadata
        .retain(|named| NAMED.iter().any(|name| module.symbols.is(named.name, name)));

    let mut flags = module.named_operands(names::MODULE_FLAGS).to_vec();
    for flag in &mut flags {
        *flag = downgrade_flag(module, *flag).unwrap_or(*flag);
    }
    if !flags.is_empty() {
        module.set_named_metadata(names::MODULE_FLAGS, flags);
    }
    for function in module.functions.values_mut() {
        function.header.attachments = AttachmentsId::NONE;
    }
    for global in module.globals.values_mut() {
        global.header.attachments = AttachmentsId::NONE;
    }
}

/// The flag with a behaviour that LLVM 3.7 has, if its own is newer.
fn downgrade_flag(module: &mut Module, flag: MdId) -> Option<MdId> {
    let &[behaviour, key, value] = module.metadata.operands(flag)? else {
        return None;
    };
    if module.md_as_int(behaviour?)? <= APPEND_UNIQUE {
        return None;
    }
    let warning = module.md_i32(WARNING);
    Some(module.metadata.node(&[Some(warning), key, value]))
}
