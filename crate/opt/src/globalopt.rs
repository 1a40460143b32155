//! `globalopt`: a static global that is never written becomes a constant, and one that is never
//! read loses its stores.
//!
//! It is for the globals that are too large to become locals. The first lets loads fold, and the
//! second frees what was stored, and with it the resources that it came from.
//!
//! ```text
//! @table = internal global [99 x i32] [...]    →    @table = internal constant [99 x i32] [...]
//! ```

use ir::{
    Body, ConstId, ConstKind, Flags, FuncId, GlobalId, InstId, Module, Op, SecondaryMap, Use,
};
use source::Result;

#[derive(Clone, Default)]
struct Usage {
    is_read: bool,
    /// Whether anything but a plain load or store has its address.
    escapes: bool,
    stores: Vec<(FuncId, InstId)>,
}

pub fn run(module: &mut Module) -> Result<()> {
    let statics: Vec<_> = module
        .globals
        .keys()
        .filter(|&id| is_static(module, id))
        .collect();
    if statics.is_empty() {
        return Ok(());
    }
    let usages = usages(module);
    for id in statics {
        let usage = &usages[id];
        if usage.escapes {
            continue;
        }
        if usage.stores.is_empty() {
            module.globals[id].is_constant = true;
        } else if !usage.is_read {
            for &(function, store) in &usage.stores {
                if let Some(body) = &mut module.functions[function].body {
                    body.erase(store);
                }
            }
        }
    }
    Ok(())
}

/// The static globals that only one function stores to, and whose address goes nowhere else.
pub fn statics_by_writer(module: &Module) -> Vec<(GlobalId, FuncId)> {
    let usages = usages(module);
    let with_writer = |id| {
        let Usage {
            escapes, stores, ..
        } = &usages[id];
        let &(writer, _) = stores.first()?;
        let is_alone = !escapes && stores.iter().all(|&(function, _)| function == writer);
        (is_alone && is_static(module, id)).then_some((id, writer))
    };
    module.globals.keys().filter_map(with_writer).collect()
}

fn is_static(module: &Module, id: GlobalId) -> bool {
    let global = &module.globals[id];
    global.space == 0
        && global.header.linkage.is_local()
        && global.initializer.is_some()
        && !global.header.is_removed
        && !global.is_constant
        && !global.is_externally_initialized
}

fn usages(module: &Module) -> SecondaryMap<GlobalId, Usage> {
    let mut usages = SecondaryMap::<GlobalId, Usage>::new();
    // The global that each constant points into. A constant comes after its operands.
    let mut bases = SecondaryMap::<ConstId, Option<GlobalId>>::new();
    for id in (0..module.constants.len()).map(ConstId::new) {
        match &module.constants[id].kind {
            ConstKind::Global(global) => bases[id] = Some(*global),
            ConstKind::Expr {
                op: Op::Gep { .. },
                operands,
                ..
            } => bases[id] = bases[operands[0]],
            _ => {
                for global in module
                    .const_operands(id)
                    .iter()
                    .filter_map(|&operand| bases[operand])
                {
                    usages[global].escapes = true;
                }
            }
        }
    }
    for global in module
        .live_globals()
        .filter_map(|(_, holder)| bases[holder.initializer?])
    {
        usages[global].escapes = true;
    }
    for (function, body) in module.bodies() {
        for user in body.insts() {
            for (index, operand) in body.operands(user).iter().enumerate() {
                if let Some(global) = operand.as_const().and_then(|constant| bases[constant]) {
                    usages[global].add(function, body, Use { user, index });
                }
            }
        }
    }
    usages
}

impl Usage {
    /// Takes in a use of the global's address, and the uses of the pointers made from it.
    fn add(&mut self, function: FuncId, body: &Body, first: Use) {
        let mut pending = vec![first];
        while let Some(Use { user, index }) = pending.pop() {
            match (body[user].op, index) {
                _ if body[user].flags.contains(Flags::VOLATILE) => self.escapes = true,
                (Op::Gep { .. }, 0) => pending.extend(body.uses(user)),
                (Op::Load { .. }, 0) => self.is_read = true,
                (Op::Store { .. }, 1) => self.stores.push((function, user)),
                _ => self.escapes = true,
            }
        }
    }
}
