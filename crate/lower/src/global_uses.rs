//! Which globals occur in which constants.

use ir::{ConstId, EntitySet, GlobalId, Module};

/// The constants that are, or are made from, the address of a global that `is_wanted`.
pub fn constants_naming(
    module: &Module,
    is_wanted: impl Fn(GlobalId) -> bool,
) -> EntitySet<ConstId> {
    let mut found = EntitySet::new();
    // One pass is enough, since operands have lower ids than the constants that hold them.
    for constant in module.constants.keys() {
        let operands = module.const_operands(constant);
        if module.as_global(constant).is_some_and(&is_wanted)
            || operands.iter().any(|&operand| found.contains(operand))
        {
            found.insert(constant);
        }
    }
    found
}

/// The globals that occur in `roots`, or in the initializer of one that does.
pub fn reachable_globals(module: &Module, roots: Vec<ConstId>) -> EntitySet<GlobalId> {
    let mut pending = roots;
    let mut visited = EntitySet::new();
    let mut reached = EntitySet::new();
    while let Some(constant) = pending.pop() {
        if !visited.insert(constant) {
            continue;
        }
        pending.extend(module.const_operands(constant));
        if let Some(global) = module.as_global(constant) {
            reached.insert(global);
            pending.extend(module.globals[global].initializer);
        }
    }
    reached
}

/// The globals that an instruction or an initializer names.
pub fn globals_in_use(module: &Module) -> EntitySet<GlobalId> {
    let initializers = module
        .live_globals()
        .filter_map(|(_, global)| global.initializer);
    let operands = module
        .bodies()
        .flat_map(|(_, body)| body.constant_operands());
    reachable_globals(module, initializers.chain(operands).collect())
}
