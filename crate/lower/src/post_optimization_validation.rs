//! `dxil-post-optimization-validation`: reports the faults that only show once unused resources are
//! gone.
//!
//! Needs: every binding is explicit.
//! Leaves: the module as it was. No counter goes both ways, no two resources share a register, and
//! the root signature binds every resource. In finished DXIL the first two are left to the
//! validator.

use dxil::Resource;
use dxil::analysis::resources::{BoundResource, Resources};
use dxil::root_signature::is_root_signature_module;
use ir::Module;
use source::{Code, Diagnostic, Error, Result};

use crate::context::Context;
use crate::{root_signature_analysis, translate_metadata};

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let mut faults = Vec::new();
    for list in &Resources::collect(module)?.lists {
        faults.extend(list.iter().filter_map(counter_fault));
        faults.extend(overlaps(list));
    }
    Error::unless_empty(faults)?;

    let Some(signature) = &root_signature_analysis::result(module, context)?.chosen else {
        return Ok(());
    };
    if is_root_signature_module(module) {
        return signature.check();
    }
    let program = translate_metadata::describe(module)?;
    match program.entry() {
        Some(entry) => signature.check_shader(entry.stage, &program),
        // A library's resources are those of all its entries together.
        None => signature.check(),
    }
}

fn counter_fault(resource: &BoundResource) -> Option<Diagnostic> {
    let [Some(increment), Some(decrement)] = resource.counter else {
        return None;
    };
    let (later, earlier) = if increment.start < decrement.start {
        (decrement, "incremented")
    } else {
        (increment, "decremented")
    };
    let message = "RWStructuredBuffers may increment or decrement their counters, but not both";
    let help = format!("the counter of {} is {earlier} above", name(resource));
    Some(
        Diagnostic::error(Code::Resource, message)
            .at(later)
            .help(help),
    )
}

fn name(resource: &BoundResource) -> &str {
    if resource.name.is_empty() {
        "(unnamed)"
    } else {
        &resource.name
    }
}

/// The errors for resources that share a register. `list` is in order of space and first register.
fn overlaps(list: &[BoundResource]) -> Vec<Diagnostic> {
    let Some((mut furthest, rest)) = list.split_first() else {
        return Vec::new();
    };
    let mut faults = Vec::new();
    for resource in rest
        .iter()
        .filter(|it| it.lower_bound != Resource::UNASSIGNED)
    {
        if (resource.space, resource.lower_bound.into()) < end(furthest) {
            let message = format!(
                "resource {} at register {} overlaps with resource {} at register {} in space {}",
                name(furthest),
                furthest.lower_bound,
                name(resource),
                resource.lower_bound,
                resource.space
            );
            let fault = Diagnostic::error(Code::Resource, message).at(resource.span);
            faults.push(fault.help("move one to another register or space"));
        }
        if end(resource) > end(furthest) {
            furthest = resource;
        }
    }
    faults
}

/// The resource's space, and the first register after it.
fn end(resource: &BoundResource) -> (u32, u64) {
    let size = match resource.range_size {
        Resource::UNBOUNDED => 1 << u32::BITS,
        size => u64::from(size),
    };
    (resource.space, u64::from(resource.lower_bound) + size)
}
