//! Finds what is computed from the result of `nonuniformindex`, through variables too.

use rustc_hash::FxHashMap;

use dxil::analysis::address::Address;
use ir::{Builder, InstId, Op, Opcodes, Type, Value};

/// For each instruction, whether one of `marks` feeds it.
///
/// With `may_be_marked_elsewhere`, another function may have left such a value in any global that
/// can be written.
pub fn fed_by(
    Builder { module, body, .. }: &Builder,
    marks: &[InstId],
    may_be_marked_elsewhere: bool,
) -> Vec<bool> {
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
            && module
                .as_global(variable)
                .is_some_and(|id| !module.globals[id].is_constant)
        {
            pending.push(access);
        }
    }
    let mut is_fed = vec![false; body.inst_count()];
    while let Some(inst) = pending.pop() {
        // What is loaded through a handle is a new value, which its own mark must say.
        let is_handle = matches!(module.types[body[inst].ty], Type::Target { .. });
        if std::mem::replace(&mut is_fed[inst.index()], true) || is_handle {
            continue;
        }
        pending.extend(body.users(inst));
        if matches!(
            body[inst].op,
            Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Call { .. }
        ) {
            let is_pointer =
                |&&operand: &&Value| module.types.space(body.type_of(module, operand)).is_some();
            for variable in body
                .operands(inst)
                .iter()
                .filter(is_pointer)
                .map(|&pointer| variable_of(pointer))
            {
                pending.extend(readers.remove(&variable).unwrap_or_default());
            }
        }
    }
    is_fed
}
