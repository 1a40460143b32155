//! `dxil-forward-handle-accesses`: a load of a handle from a global becomes the call that made the
//! handle.
//!
//! The call is repeated at the load, so the store may be in another function, as it is in a
//! library. The stores go.
//!
//! ```text
//! store %made, ptr @Out  ...  %h = load ptr @Out  =>  %h = call @llvm.dx.resource.handlefrombinding(...)
//! ```

use rustc_hash::FxHashMap;

use super::Context;
use dxil::analysis::address::Address;
use dxil::analysis::intrinsics::Intrinsics;
use ir::*;
use source::{Code, Diagnostic, Result, Span};

/// A call whose arguments are all constants.
#[derive(Clone, PartialEq)]
struct Recipe {
    callee: FuncId,
    args: Values,
}

/// A global and an offset in it.
type Slot = (GlobalId, i32);

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    let holds_handles = dxil::analysis::leaves::holds_references(module);
    if !module
        .live_globals()
        .any(|(_, global)| holds_handles[global.ty.index()])
    {
        return Ok(());
    }
    let mut recipes = FxHashMap::<Slot, Recipe>::default();
    // A stored handle may itself come from a load, so go on while that finds more.
    loop {
        let mut has_forwarded = false;
        module.edit_bodies(&mut |builder| {
            for (inst, slot) in handle_accesses(builder.module, builder.body) {
                has_forwarded |= forward(builder, &intrinsics, &mut recipes, inst, slot)?;
            }
            Ok(())
        })?;
        if !has_forwarded {
            break;
        }
    }
    // What is left cannot be told at compile time.
    for (_, body) in module.bodies() {
        if let Some(&(inst, (global, _))) = handle_accesses(module, body).first() {
            let fault = if matches!(body[inst].op, Op::Load { .. }) {
                "is never given a binding"
            } else {
                VARIES
            };
            return Err(refuse(module, global, fault, body[inst].span).into());
        }
    }
    remove_idle_constructors(module);
    Ok(())
}

const VARIES: &str = "does not always hold the same binding";

fn refuse(module: &Module, global: GlobalId, fault: &str, span: Span) -> Diagnostic {
    let help = "store the result of one `handlefrombinding` call in it, or keep the handle in a local variable";
    Diagnostic::error(
        Code::Resource,
        format!("the handle in `{}` {fault}", module.global_name(global)),
    )
    .at(span)
    .help(help)
}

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
        let Address { base, offset } = Address::of(module, body, pointer);
        Some((inst, (module.as_global(base)?, offset.as_constant()?)))
    };
    body.insts().filter_map(access).collect()
}

/// Whether the access is gone.
fn forward(
    builder: &mut Builder,
    intrinsics: &Intrinsics,
    recipes: &mut FxHashMap<Slot, Recipe>,
    inst: InstId,
    slot: Slot,
) -> Result<bool> {
    if let Op::Load { .. } = builder.body[inst].op {
        let ty = builder.body[inst].ty;
        let gives = |recipe: &&Recipe| {
            builder
                .module
                .types
                .signature(builder.module.functions[recipe.callee].ty)
                .0
                == ty
        };
        match recipes.get(&slot).filter(gives) {
            _ if !builder.body.is_used(inst) => builder.body.erase(inst),
            Some(Recipe { callee, args }) => {
                let handle = builder.before(inst).call(*callee, args);
                builder.replace(inst, handle);
            }
            None => return Ok(false),
        }
        return Ok(true);
    }
    let stored = builder.body.operand(inst, 0);
    if !builder.module.is_undefined(stored) {
        let call = intrinsics
            .definition(builder.body, stored)
            .filter(|call| call.1.creates_handle());
        let Some((call, callee)) =
            call.and_then(|(call, _)| Some((call, builder.body[call].op.callee()?)))
        else {
            return Ok(false);
        };
        let recipe = Recipe {
            callee,
            args: builder.body.call_args(call).into(),
        };
        if recipe.args.iter().any(|arg| arg.as_const().is_none())
            || *recipes.entry(slot).or_insert(recipe.clone()) != recipe
        {
            return Err(refuse(builder.module, slot.0, VARIES, builder.body[inst].span).into());
        }
    }
    builder.body.erase(inst);
    Ok(true)
}

/// A library's constructors mostly do nothing but store handles.
fn remove_idle_constructors(module: &mut Module) {
    let intrinsics = Intrinsics::of(module);
    let is_idle = |body: &Body, inst: InstId| {
        body[inst].op == Op::Ret
            || intrinsics
                .called_by(body, inst)
                .is_some_and(|called| called.creates_handle())
    };
    let bodies = crate::linkage::constructors(module)
        .into_iter()
        .map(|id| module.functions[id].body.as_ref());
    if bodies
        .into_iter()
        .all(|body| body.is_some_and(|body| body.insts().all(|inst| is_idle(body, inst))))
        && let Some(list) = module.find_global(dxil::analysis::target::CONSTRUCTORS)
    {
        module.remove_global(list);
    }
}
