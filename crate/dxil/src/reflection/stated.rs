//! What a module states of its resources until `!dx.resources` is written.
//!
//! ```text
//! !dx.symbolTypes = !{!0}
//! !0 = !{ptr @Frame.name, %Frame undef}   ; a handle's name, and the type of the resource's symbol
//! !dx.memberNames = !{!1}
//! !1 = !{target("dx.CBuffer", %T) poison, !"time", null}   ; a handle's type, and each member's name
//! ```

use ir::{ConstId, GlobalId, MdId, Module, Symbol, TypeId};
use rustc_hash::FxHashMap;

use crate::shader_info::names;

/// States the type of each resource's symbol. A resource is known by the global that holds its
/// name, since two may be named alike.
pub fn state_symbol_types(module: &mut Module, types: &[(GlobalId, TypeId)]) {
    let mut records = Vec::new();
    for &(name, ty) in types {
        let constants = [module.global_address(name), module.const_undef(ty)];
        let operands = constants.map(|constant| Some(module.md_constant(constant)));
        records.push(module.metadata.node(&operands));
    }
    append(module, names::SYMBOL_TYPES, records);
}

/// States the names of the members of the cbuffers that have each type of handle.
pub fn state_member_names(module: &mut Module, cbuffers: &[(TypeId, Vec<Option<String>>)]) {
    let mut records = Vec::new();
    for (handle, members) in cbuffers {
        let handle = module.const_poison(*handle);
        let mut operands = vec![Some(module.md_constant(handle))];
        for name in members {
            operands.push(name.as_ref().map(|name| module.md_string(name)));
        }
        records.push(module.metadata.node(&operands));
    }
    append(module, names::MEMBER_NAMES, records);
}

fn append(module: &mut Module, name: &str, records: Vec<MdId>) {
    if !records.is_empty() {
        let all = [module.named_operands(name), &records].concat();
        module.set_named_metadata(name, all);
    }
}

pub fn remove_statements(module: &mut Module) {
    module.remove_named_metadata(names::SYMBOL_TYPES);
    module.remove_named_metadata(names::MEMBER_NAMES);
}

#[derive(Default)]
pub struct Statements {
    /// By the global that holds a resource's name.
    pub symbol_types: FxHashMap<GlobalId, TypeId>,
    /// By the type of a cbuffer's handle. The list is empty if two cbuffers disagree on it.
    pub member_names: FxHashMap<TypeId, Vec<Option<Symbol>>>,
}

impl Statements {
    pub fn read(module: &Module) -> Statements {
        let mut statements = Statements::default();
        for (subject, rest) in records(module, names::SYMBOL_TYPES) {
            if let (Some(name), &[Some(ty)]) = (module.as_global(subject), rest)
                && let Some(ty) = module.metadata.as_constant(ty)
            {
                let ty = module.constants[ty].ty;
                statements.symbol_types.insert(name, ty);
            }
        }
        for (subject, rest) in records(module, names::MEMBER_NAMES) {
            let name = |&name: &Option<MdId>| module.metadata.as_string(name?);
            let names: Vec<_> = rest.iter().map(name).collect();
            let entry = statements.member_names.entry(module.constants[subject].ty);
            let known = entry.or_insert_with(|| names.clone());
            if *known != names {
                known.clear();
            }
        }
        statements
    }
}

/// The constant that each record of `!name` starts with, and its other operands.
fn records<'a>(
    module: &'a Module,
    name: &str,
) -> impl Iterator<Item = (ConstId, &'a [Option<MdId>])> + use<'a> {
    module.named_operands(name).iter().filter_map(|&record| {
        let (&subject, rest) = module.metadata.operands(record)?.split_first()?;
        Some((module.metadata.as_constant(subject?)?, rest))
    })
}
