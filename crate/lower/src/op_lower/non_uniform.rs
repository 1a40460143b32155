//! Finds what is computed from the result of `nonuniformindex`, through variables too.

use dxil::analysis::address::Address;
use ir::{Builder, EntitySet, InstId, Opcodes, Type, Value};
use rustc_hash::FxHashMap;

/// The instructions that depend on one of `marks`.
///
/// With `may_be_marked_elsewhere`, another function may have left such a value in any global that
/// can be written.
pub fn dependents(
    builder: &Builder,
    marks: &[InstId],
    may_be_marked_elsewhere: bool,
) -> EntitySet<InstId> {
    let Builder { module, body, .. } = builder;
    let variable_of = |pointer: Value| Address::of(module, body, pointer).base;
    let mut pending = marks.to_vec();
    let mut readers = FxHashMap::<Value, Vec<InstId>>::default();
    for access in body.insts_of(Opcodes::LOAD | Opcodes::ATOMIC) {
        let Some(pointer) = body[access].op.accessed_operand() else {
            continue;
        };
        let variable = variable_of(body.operand(access, pointer));
        readers.entry(variable).or_default().push(access);
        if may_be_marked_elsewhere
            && let Some(global) = module.as_global(variable)
            && !module.globals[global].is_constant
        {
            pending.push(access);
        }
    }

    let mut dependents = EntitySet::new();
    while let Some(inst) = pending.pop() {
        // What is loaded through a handle is a new value, which needs a mark of its own.
        let is_handle = matches!(module.types[body[inst].ty], Type::Target { .. });
        if !dependents.insert(inst) || is_handle {
            continue;
        }
        pending.extend(body.users(inst));
        if !body.is(inst, Opcodes::STORE | Opcodes::ATOMIC | Opcodes::CALL) {
            continue;
        }
        for &operand in body.operands(inst) {
            if module.types.space(builder.type_of(operand)).is_some() {
                pending.extend(readers.remove(&variable_of(operand)).unwrap_or_default());
            }
        }
    }
    dependents
}
