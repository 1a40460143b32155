//! Which globals and functions each function names.

use dxil::GROUPSHARED_SPACE;
use ir::{ConstId, ConstKind, FuncId, GlobalId, Module};

/// By function id. A list may have repeats.
pub struct References {
    pub globals: Vec<Vec<GlobalId>>,
    pub functions: Vec<Vec<FuncId>>,
}

impl References {
    pub fn of(module: &Module) -> References {
        let count = module.functions.len();
        let mut globals = vec![Vec::new(); count];
        let mut functions = vec![Vec::new(); count];
        let mut last_seen_in = vec![None; module.constants.len()];
        let mut unseen = Vec::<ConstId>::new();
        for (id, body) in module.bodies() {
            for inst in body.insts() {
                functions[id.index()].extend(body[inst].op.callee());
                unseen.extend(
                    body.operands(inst)
                        .iter()
                        .filter_map(|operand| operand.as_const()),
                );
                while let Some(constant) = unseen.pop() {
                    if last_seen_in[constant.index()].replace(id) == Some(id) {
                        continue;
                    }
                    match module.constants[constant].kind {
                        ConstKind::Function(function) => functions[id.index()].push(function),
                        ConstKind::Global(global) => globals[id.index()].push(global),
                        _ => unseen.extend(module.const_operands(constant)),
                    }
                }
            }
        }
        References { globals, functions }
    }

    /// The bytes of groupshared memory that a function and those it calls can reach.
    pub fn groupshared_bytes(&self, module: &Module, root: FuncId) -> u32 {
        let mut is_reached = vec![false; self.functions.len()];
        let mut is_counted = vec![false; module.globals.len()];
        let mut unseen = vec![root];
        let mut bytes = 0_u32;
        while let Some(function) = unseen.pop() {
            if !std::mem::replace(&mut is_reached[function.index()], true) {
                unseen.extend(&self.functions[function.index()]);
                for &id in &self.globals[function.index()] {
                    if !std::mem::replace(&mut is_counted[id.index()], true)
                        && module.globals[id].space == GROUPSHARED_SPACE
                    {
                        bytes = bytes.wrapping_add(module.types.size(module.globals[id].ty) as u32);
                    }
                }
            }
        }
        bytes
    }
}
