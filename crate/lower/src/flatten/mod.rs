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

mod atomics;
mod initial_values;
mod layout;
mod rewrite;
mod tables;
mod variables;

use crate::Context;
use dxil::uses_native_16_bit;
use initial_values::InitialValue;
use ir::*;
use layout::Layout;
use opt::edges::erase_unreachable;
use opt::memory::access::erase_unused_pointer;
use opt::memory::survey::Survey;
use opt::memory::{chains, join, merges};
use source::limits;
use source::{Code, Result, fail};
use variables::Variables;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if module.has_typed_pointers || !resolve_pointers(module)? {
        return Ok(());
    }
    let mut variables = Variables::new(module);
    module.edit_bodies(&mut |builder| variables.collect(builder))?;

    let native_16_bit = uses_native_16_bit(module);
    let mut layouts = Vec::with_capacity(variables.list.len());
    for variable in &variables.list {
        layouts.push(Layout::choose(module, variable, native_16_bit)?);
    }
    check_initialized_size(module, &variables, &layouts)?;
    let initial_values = declare_globals(module, &variables, &mut layouts)?;
    for function in &variables.functions {
        module.edit_body(function.id, &mut |builder| {
            for number in function.variables.clone() {
                if let (Some(layout), Some(alloca)) =
                    (&mut layouts[number], variables.list[number].base.as_inst())
                {
                    rewrite::declare_locals(builder, alloca, layout);
                }
            }
            // An atomic operation may split its block, which is cheap from the end.
            for (at, access) in function.accesses.iter().enumerate().rev() {
                let kind = access.kind(builder.before(access.inst));
                let layout = access.variable.and_then(|number| layouts[number].as_ref());
                rewrite::access(builder, access, layout)?;
                builder.check_growth()?;
            }
            erase_unused_memory(builder);
            initial_values::store_at_entry(builder, function, &initial_values)
        })?;
    }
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
        let wanted = initial_values::wanted(module, variable);
        if wanted.is_some() && variable.is_pinned {
            return Err(initial_values::cannot_store(span).into());
        }
        let Some(layout) = layout else { continue };
        rewrite::declare_globals(module, variable, global, layout)?;
        let Some(old) = wanted else { continue };
        for array in 0..layout.arrays.len() {
            let contents = rewrite::initializer(module, layout, array, old, span)?;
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
    let mut elements = 0;
    for (variable, layout) in variables.list.iter().zip(layouts) {
        let Some(global) = module
            .as_global(variable.base)
            .map(|id| &module.globals[id])
        else {
            continue;
        };
        if global
            .initializer
            .is_some_and(|value| !module.is_zero(value) && !module.is_undefined(value))
        {
            elements += layout
                .iter()
                .flat_map(|layout| &layout.arrays)
                .map(|array| u64::from(array.length))
                .sum::<u64>();
        }
        if elements > limits::INITIALIZED_ELEMENTS {
            let message = format!(
                "the initial values of globals have more than {} elements",
                limits::INITIALIZED_ELEMENTS
            );
            return fail(Code::Limit, global.header.span, message);
        }
    }
    Ok(())
}

/// Leaves each pointer into a variable as a short chain of GEPs from it. False if the module has no
/// memory.
fn resolve_pointers(module: &mut Module) -> Result<bool> {
    let (mut has_memory, mut with_merges) = (false, Vec::new());
    module.edit_bodies(&mut |builder| {
        let survey = Survey::of(builder);
        if survey.has_locals || survey.has_accesses || survey.has_merges {
            has_memory = true;
            erase_unreachable(builder.body);
        }
        if survey.has_chains {
            chains::shorten(builder);
        }
        if survey.has_locals {
            tables::move_to_globals(builder);
        }
        with_merges.extend(survey.has_merges.then_some(builder.function));
        Ok(())
    })?;
    join::globals(module, &with_merges)?;
    with_merges
        .iter()
        .try_for_each(|&function| module.edit_body(function, &mut merges::index_merged_pointers))?;
    Ok(has_memory)
}

fn erase_unused_memory(builder: &mut Builder) {
    let mut allocas = Vec::new();
    for inst in builder
        .body
        .inst_list_of(Opcodes::ALLOCA | Opcodes::GEP | Opcodes::CAST)
    {
        match builder.body[inst].op {
            Op::Alloca { .. } => allocas.push(inst),
            Op::Gep { .. } | Op::Cast(CastOp::AddrSpaceCast) => {
                erase_unused_pointer(builder.body, inst.into())
            }
            _ => {}
        }
    }
    allocas.retain(|&alloca| !builder.body.is_used(alloca));
    allocas
        .iter()
        .for_each(|&alloca| builder.body.erase(alloca));
}
