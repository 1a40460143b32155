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

use dxil::analysis::target::{FUNCTION_LISTS, is_entry};
use ir::{ConstId, ConstKind, EntitySet, FuncId, Function, GlobalId, Linkage, MdId, Module};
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
    let live = Liveness::of(module);
    for function in module.functions.keys() {
        if !live.functions.contains(function) {
            module.remove_function(function);
        }
    }
    for global in module.globals.keys() {
        if !live.globals.contains(global) {
            module.remove_global(global);
        }
    }
    Ok(())
}

/// Anything that can keep a function or a global alive.
#[derive(Clone, Copy)]
enum Item {
    Function(FuncId),
    Global(GlobalId),
    Constant(ConstId),
    Metadata(MdId),
}

#[derive(Default)]
struct Liveness {
    functions: EntitySet<FuncId>,
    globals: EntitySet<GlobalId>,
    constants: EntitySet<ConstId>,
    metadata: EntitySet<MdId>,
    /// Live items whose references are still to be followed.
    worklist: Vec<Item>,
}

impl Liveness {
    fn of(module: &Module) -> Liveness {
        let mut live = Liveness::default();
        live.mark_roots(module);
        while let Some(item) = live.worklist.pop() {
            live.mark_references(module, item);
        }
        live
    }

    fn mark(&mut self, item: Item) {
        let is_new = match item {
            Item::Function(function) => self.functions.insert(function),
            Item::Global(global) => self.globals.insert(global),
            Item::Constant(constant) => self.constants.insert(constant),
            Item::Metadata(node) => self.metadata.insert(node),
        };
        if is_new {
            self.worklist.push(item);
        }
    }

    fn mark_roots(&mut self, module: &Module) {
        for function in module.functions.keys() {
            if is_called_from_outside(module, function) {
                self.mark(Item::Function(function));
            }
        }
        for list in FUNCTION_LISTS {
            if let Some(global) = module.find_global(list) {
                self.mark(Item::Global(global));
            }
        }
        for name in ["dx.entryPoints", "dx.resources"] {
            for &node in module.named_operands(name) {
                self.mark(Item::Metadata(node));
            }
        }
    }

    fn mark_references(&mut self, module: &Module, item: Item) {
        match item {
            Item::Function(function) => {
                let Some(body) = &module.functions[function].body else {
                    return;
                };
                for inst in body.insts() {
                    if let Some(callee) = body[inst].op.callee() {
                        self.mark(Item::Function(callee));
                    }
                    let operands = body.operands(inst).iter();
                    for constant in operands.filter_map(|operand| operand.as_const()) {
                        self.mark(Item::Constant(constant));
                    }
                }
            }
            Item::Global(global) => {
                if let Some(initializer) = module.globals[global].initializer {
                    self.mark(Item::Constant(initializer));
                }
            }
            Item::Constant(constant) => match module.constants[constant].kind {
                ConstKind::Global(global) => self.mark(Item::Global(global)),
                ConstKind::Function(function) => self.mark(Item::Function(function)),
                _ => {
                    for &operand in module.const_operands(constant) {
                        self.mark(Item::Constant(operand));
                    }
                }
            },
            Item::Metadata(node) => {
                if let Some(constant) = module.metadata.as_constant(node) {
                    self.mark(Item::Constant(constant));
                }
                for child in module.metadata.children(node) {
                    self.mark(Item::Metadata(child));
                }
            }
        }
    }
}
