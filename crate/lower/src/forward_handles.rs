//! `dxil-forward-handle-accesses`: a load of a handle from a global becomes the call that made the
//! handle.
//!
//! The call is repeated at the load, so the store may be in another function, as it is in a
//! library. The stores go.
//!
//! ```text
//! store %made, ptr @Out
//! %h = load ptr @Out      =>  %h = call @llvm.dx.resource.handlefrombinding(...)
//! ```

use dxil::analysis::address::Address;
use dxil::analysis::intrinsics::Intrinsics;
use dxil::analysis::leaves::holds_references;
use dxil::analysis::target::CONSTRUCTORS;
use ir::{Body, Builder, FuncId, GlobalId, InstId, Module, Op, Type, Values};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Result, Span};

use crate::Context;
use crate::linkage::constructors;

/// A call that creates a handle. Its arguments are all constants, so it can be repeated anywhere.
#[derive(Clone, PartialEq)]
struct Binding {
    callee: FuncId,
    args: Values,
}

/// The place in a global where a handle is kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    global: GlobalId,
    offset: i32,
}

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let holds_handles = holds_references(module);
    if !module
        .live_globals()
        .any(|(_, global)| holds_handles[global.ty.index()])
    {
        return Ok(());
    }
    let mut forwarder = Forwarder {
        intrinsics: Intrinsics::of(module),
        bindings: FxHashMap::default(),
    };
    // A stored handle may itself come from a load, so go on while that finds more.
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        module.edit_bodies(&mut |builder| {
            for (inst, slot) in handle_accesses(builder.module, builder.body) {
                has_changed |= match builder.body[inst].op {
                    Op::Load { .. } => forwarder.forward_load(builder, inst, slot),
                    _ => forwarder.record_store(builder, inst, slot)?,
                };
            }
            Ok(())
        })?;
    }
    // The binding of an access that is left cannot be told at compile time.
    for (_, body) in module.bodies() {
        if let Some(&(inst, slot)) = handle_accesses(module, body).first() {
            let fault = match body[inst].op {
                Op::Load { .. } => UNBOUND,
                _ => VARIES,
            };
            return Err(refusal(module, slot, fault, body[inst].span).into());
        }
    }
    remove_idle_constructors(module, &forwarder.intrinsics);
    Ok(())
}

const UNBOUND: &str = "is never given a binding";
const VARIES: &str = "does not always hold the same binding";

fn refusal(module: &Module, slot: Slot, fault: &str, span: Span) -> Diagnostic {
    let name = module.global_name(slot.global);
    let help = "store the result of one `handlefrombinding` call in it, or keep the handle in a \
                local variable";
    Diagnostic::error(Code::Resource, format!("the handle in `{name}` {fault}"))
        .at(span)
        .help(help)
}

/// The loads and stores of a handle at a constant offset in a global.
fn handle_accesses(module: &Module, body: &Body) -> Vec<(InstId, Slot)> {
    let access = |inst: InstId| {
        let (ty, pointer) = match (body[inst].op, body.operands(inst)) {
            (Op::Load { .. }, &[pointer]) => (body[inst].ty, pointer),
            (Op::Store { .. }, &[value, pointer]) => (body.type_of(module, value), pointer),
            _ => return None,
        };
        let Type::Target { .. } = module.types[ty] else {
            return None;
        };
        let address = Address::of(module, body, pointer);
        let global = module.as_global(address.base)?;
        let offset = address.offset.as_constant()?;
        Some((inst, Slot { global, offset }))
    };
    body.insts().filter_map(access).collect()
}

struct Forwarder {
    intrinsics: Intrinsics,
    bindings: FxHashMap<Slot, Binding>,
}

impl Forwarder {
    /// Replaces a load if its slot's binding is known, and tells whether the load is gone.
    fn forward_load(&self, builder: &mut Builder, load: InstId, slot: Slot) -> bool {
        if !builder.body.is_used(load) {
            builder.body.erase(load);
            return true;
        }
        let Some(Binding { callee, args }) = self.bindings.get(&slot) else {
            return false;
        };
        let module = &builder.module;
        let (handle_type, _) = module.types.signature(module.functions[*callee].ty);
        if handle_type != builder.body[load].ty {
            return false;
        }
        let handle = builder.before(load).call(*callee, args);
        builder.replace(load, handle);
        true
    }

    /// Notes the binding that a store gives its slot, and tells whether the store is gone.
    fn record_store(&mut self, builder: &mut Builder, store: InstId, slot: Slot) -> Result<bool> {
        let Builder { module, body, .. } = builder;
        let stored = body.operand(store, 0);
        if let Some((call, intrinsic)) = self.intrinsics.definition(body, stored)
            && intrinsic.creates_handle()
            && let Some(callee) = body[call].op.callee()
        {
            let args = Values::from(body.call_args(call));
            let is_constant = args.iter().all(|arg| arg.as_const().is_some());
            let binding = Binding { callee, args };
            let first = self.bindings.entry(slot).or_insert(binding.clone());
            if !is_constant || *first != binding {
                return Err(refusal(module, slot, VARIES, body[store].span).into());
            }
        } else if !module.is_undefined(stored) {
            return Ok(false);
        }
        body.erase(store);
        Ok(true)
    }
}

/// Removes a library's list of constructors, if storing handles was all that they did.
fn remove_idle_constructors(module: &mut Module, intrinsics: &Intrinsics) {
    let is_idle = |function: FuncId| {
        let Some(body) = &module.functions[function].body else {
            return false;
        };
        body.insts()
            .all(|inst| match intrinsics.called_by(body, inst) {
                Some(intrinsic) => intrinsic.creates_handle(),
                None => body[inst].op == Op::Ret,
            })
    };
    if constructors(module).into_iter().all(is_idle)
        && let Some(list) = module.find_global(CONSTRUCTORS)
    {
        module.remove_global(list);
    }
}
