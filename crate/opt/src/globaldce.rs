//! `globaldce`: removes the functions and globals that no entry point or exported function reaches.
//!
//! Unlike LLVM's, it removes external globals too, and `llvm.used` and `llvm.compiler.used` keep
//! nothing alive: DXIL may hold no unused declaration. Of metadata, only `!dx.entryPoints` and
//! `!dx.resources` count as uses.
//!
//! ```text
//! @dead = internal global i32 0
//! declare float @llvm.sin.f32(float)    →    define void @main() { ret void }
//! define void @main() { ret void }
//! ```

use dxil::analysis::target::FUNCTION_LISTS;
use dxil::analysis::target::is_entry;
use ir::*;
use source::Result;

/// Whether a function is defined for callers outside the module.
pub fn is_called_from_outside(module: &Module, function: FuncId) -> bool {
    let Function { header, body, .. } = &module.functions[function];
    let is_exported = matches!(
        header.linkage,
        Linkage::External | Linkage::Weak | Linkage::WeakOdr
    );
    body.is_some() && (is_exported || is_entry(module, function))
}

pub fn run(module: &mut Module) -> Result<()> {
    let mut reached = Reached {
        constants: vec![false; module.constants.len()],
        functions: vec![false; module.functions.len()],
        globals: vec![false; module.globals.len()],
        pending_constants: Vec::new(),
        pending_functions: Vec::new(),
    };
    module
        .functions
        .keys()
        .filter(|&id| is_called_from_outside(module, id))
        .for_each(|id| reached.function(id));
    for list in FUNCTION_LISTS {
        module
            .find_global(list)
            .into_iter()
            .for_each(|global| reached.global(module, global));
    }
    reached.dxil_metadata(module);
    reached.follow(module);

    module
        .functions
        .keys()
        .filter(|id| !reached.functions[id.index()])
        .for_each(|id| module.remove_function(id));
    module
        .globals
        .keys()
        .filter(|id| !reached.globals[id.index()])
        .for_each(|id| module.remove_global(id));
    Ok(())
}

struct Reached {
    constants: Vec<bool>,
    functions: Vec<bool>,
    globals: Vec<bool>,
    pending_constants: Vec<ConstId>,
    pending_functions: Vec<FuncId>,
}

impl Reached {
    #[inline]
    fn constant(&mut self, constant: ConstId) {
        if !std::mem::replace(&mut self.constants[constant.index()], true) {
            self.pending_constants.push(constant);
        }
    }

    #[inline]
    fn function(&mut self, function: FuncId) {
        if !std::mem::replace(&mut self.functions[function.index()], true) {
            self.pending_functions.push(function);
        }
    }

    fn global(&mut self, module: &Module, global: GlobalId) {
        self.globals[global.index()] = true;
        module.globals[global]
            .initializer
            .into_iter()
            .for_each(|initializer| self.constant(initializer));
    }

    fn dxil_metadata(&mut self, module: &Module) {
        let mut pending = [
            module.named_operands("dx.entryPoints"),
            module.named_operands("dx.resources"),
        ]
        .concat();
        let mut is_seen = vec![false; module.metadata.count()];
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_seen[node.index()], true) {
                module
                    .metadata
                    .as_constant(node)
                    .into_iter()
                    .for_each(|constant| self.constant(constant));
                pending.extend(module.metadata.children(node));
            }
        }
    }

    fn follow(&mut self, module: &Module) {
        let holds_address = module.constants_with_addresses();
        loop {
            while let Some(constant) = self.pending_constants.pop() {
                match module.constants[constant].kind {
                    ConstKind::Global(global) => self.global(module, global),
                    ConstKind::Function(function) => self.function(function),
                    _ => module
                        .const_operands(constant)
                        .iter()
                        .for_each(|&operand| self.constant(operand)),
                }
            }
            let Some(function) = self.pending_functions.pop() else {
                return;
            };
            let Some(body) = &module.functions[function].body else {
                continue;
            };
            body.all_calls()
                .for_each(|(_, callee)| self.function(callee));
            body.constant_operands()
                .filter(|constant| holds_address[constant.index()])
                .for_each(|constant| self.constant(constant));
        }
    }
}
