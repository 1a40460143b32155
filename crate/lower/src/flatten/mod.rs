//! `dxil-flatten-arrays`: every variable becomes a scalar or flat arrays of one legal type each.
//!
//! It needs handles and pointers to have left memory. It leaves each access as a load, store or
//! atomic operation of the element type, through one GEP from the base, and no phi, select or
//! comparison of pointers into variables.
//!
//! ```text
//! @g = addrspace(3) global [8 x <4 x float>]       @g = addrspace(3) global [32 x float]
//! %p = getelementptr [16 x i8], ptr @g, i32 %i  => %at = shl i32 %i, 2
//! ```

mod addresses;
mod atomics;
mod cell;
mod declare;
mod initial_values;
mod interfaces;
mod layout;
mod rewrite;
mod tables;
mod variables;

use dxil::shader_info::keeps_i16;
use ir::{Body, Builder, CastOp, Module, Op, Opcodes};
use opt::edges::erase_unreachable;
use opt::memory::access::erase_unused_pointer;
use opt::memory::{chains, join, merges};
use source::{Code, Result, fail, limits};

use self::initial_values::InitialValue;
use self::interfaces::Interfaces;
use self::layout::Layout;
use self::variables::{FunctionAccesses, Variables};
use crate::context::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    resolve_pointers(module)?;
    let mut variables = Variables::apart_from(Interfaces::resolve(module)?);
    module.edit_bodies(&mut |builder| variables.collect(builder))?;

    let keeps_i16 = keeps_i16(module);
    let mut layouts = Vec::new();
    for variable in &variables.list {
        layouts.push(Layout::choose(module, variable, keeps_i16)?);
    }
    check_initialized_size(module, &variables, &layouts)?;
    let initial_values = declare_globals(module, &variables, &mut layouts)?;
    for function in &variables.functions {
        module.edit_body(function.id, &mut |builder| {
            rewrite_function(builder, function, &variables, &mut layouts)?;
            initial_values::store_at_entry(builder, function, &initial_values)
        })?;
    }
    Ok(())
}

fn rewrite_function(
    builder: &mut Builder,
    function: &FunctionAccesses,
    variables: &Variables,
    layouts: &mut [Option<Layout>],
) -> Result<()> {
    for number in function.variables.clone() {
        if let Some(layout) = &mut layouts[number]
            && let Some(alloca) = variables.list[number].base.as_inst()
        {
            declare::local_arrays(builder, alloca, layout);
        }
    }
    // An atomic operation may split its block, which is cheap from the end.
    for access in function.accesses.iter().rev() {
        let layout = access.variable.and_then(|number| layouts[number].as_ref());
        rewrite::access(builder.before(access.inst), access, layout)?;
        builder.check_growth()?;
    }
    erase_unused_memory(builder.body);
    Ok(())
}

/// Declares the arrays of each global, and gives the initial values that entries must store in
/// groupshared ones.
fn declare_globals(
    module: &mut Module,
    variables: &Variables,
    layouts: &mut [Option<Layout>],
) -> Result<Vec<InitialValue>> {
    let mut values = Vec::new();
    for (number, (variable, layout)) in variables.list.iter().zip(layouts).enumerate() {
        let Some(global) = module.as_global(variable.base) else {
            continue;
        };
        let span = module.globals[global].header.span;
        let required = initial_values::required(module, variable);
        if required.is_some() && variable.escapes {
            return Err(initial_values::cannot_store(span).into());
        }
        let Some(layout) = layout else { continue };
        declare::global_arrays(module, variable, global, layout)?;
        let Some(old) = required else { continue };
        for array in 0..layout.arrays.len() {
            let contents = declare::initializer(module, layout, array, old, span)?;
            values.push(InitialValue::new(module, number, layout, array, contents));
        }
    }
    Ok(values)
}

/// Each element of an initial value is written out, however short the text that gave it.
fn check_initialized_size(
    module: &Module,
    variables: &Variables,
    layouts: &[Option<Layout>],
) -> Result<()> {
    let limit = limits::INITIALIZED_ELEMENTS;
    let is_written_out = |value| !module.is_zero(value) && !module.is_undefined(value);
    let mut elements = 0;
    for (variable, layout) in variables.list.iter().zip(layouts) {
        let (Some(id), Some(layout)) = (module.as_global(variable.base), layout) else {
            continue;
        };
        let global = &module.globals[id];
        if !global.initializer.is_some_and(is_written_out) {
            continue;
        }
        for array in &layout.arrays {
            elements += u64::from(array.length);
        }
        if elements > limit {
            let message = format!("the initial values of globals have more than {limit} elements");
            return fail(Code::Limit, global.header.span, message);
        }
    }
    Ok(())
}

/// Leaves each pointer into a variable as a short chain of GEPs from it.
fn resolve_pointers(module: &mut Module) -> Result<()> {
    module.edit_bodies(&mut |builder| {
        erase_unreachable(builder.body);
        chains::shorten(builder);
        tables::move_to_globals(builder);
        Ok(())
    })?;
    let functions: Vec<_> = module.bodies().map(|(id, _)| id).collect();
    join::globals(module, &functions)?;
    module.edit_bodies(&mut merges::index_merged_pointers)
}

fn erase_unused_memory(body: &mut Body) {
    for inst in body.inst_list_of(Opcodes::GEP | Opcodes::CAST) {
        if matches!(
            body[inst].op,
            Op::Gep { .. } | Op::Cast(CastOp::AddrSpaceCast)
        ) {
            erase_unused_pointer(body, inst.into());
        }
    }
    for alloca in body.inst_list_of(Opcodes::ALLOCA) {
        if !body.is_used(alloca) {
            body.erase(alloca);
        }
    }
}
