//! Clang's `!hlsl.cbs`. Each record has the global that holds a cbuffer's handle, and then one for
//! each member.

use dxil::reflection::state_member_names;
use ir::{GlobalId, MdId, Module};

pub const RECORDS: &str = "hlsl.cbs";

/// The global that an operand of a record names, unless it has been removed.
pub fn as_global(module: &Module, operand: Option<MdId>) -> Option<GlobalId> {
    let global = module.as_global(module.metadata.as_constant(operand?)?)?;
    (!module.globals[global].header.is_removed).then_some(global)
}

/// Copies the members' names to `!dx.memberNames`, for reflection. It has to come before
/// `globaldce`, which removes the globals of unused members.
pub fn keep_member_names(module: &mut Module) {
    let name_of = |&member: &Option<MdId>| {
        let header = &module.globals[as_global(module, member)?].header;
        let name = module.symbols.text(header.name.symbol()?);
        Some(demangled(&name).unwrap_or_else(|| name.into()))
    };
    let mut cbuffers = Vec::new();
    for &record in module.named_operands(RECORDS) {
        if let Some([handle, members @ ..]) = module.metadata.operands(record)
            && let Some(handle) = as_global(module, *handle)
        {
            let names = members.iter().map(name_of).collect();
            cbuffers.push((module.globals[handle].ty, names));
        }
    }
    state_member_names(module, &cbuffers);
}

/// The variable's own name in one that the Itanium ABI has mangled, such as `_ZN5Scene4timeE`.
fn demangled(name: &str) -> Option<String> {
    let mut rest = name.strip_prefix("_Z")?;
    let mut last = None;
    while !matches!(rest, "" | "E") {
        rest = rest.trim_start_matches(['N', 'L']);
        let (length, text) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let (part, after) = text.split_at_checked(length.parse().ok()?)?;
        (last, rest) = (Some(part), after);
    }
    last.map(String::from)
}
