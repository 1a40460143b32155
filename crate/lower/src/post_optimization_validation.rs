//! `dxil-post-optimization-validation`: reports the faults that only show once unused resources are
//! gone.
//!
//! Needs: every binding is explicit.
//! Leaves: the module as it was. No counter goes both ways, no two resources share a register, and
//! the root signature binds every resource. In finished DXIL the first two are left to the
//! validator.

use super::{Context, root_signature_analysis, translate_metadata};
use dxil::analysis::resources::{BoundResource, Resources};
use ir::Module;
use source::{Code, Diagnostic, Error, Result};

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let mut found = Vec::new();
    for list in &Resources::collect(module)?.lists {
        found.extend(list.iter().filter_map(counter_fault));
        find_overlaps(list, &mut found);
    }
    Error::unless_empty(found)?;

    let Some(signature) = &root_signature_analysis::result(module, context)?.chosen else {
        return Ok(());
    };
    if dxil::root_signature::is_root_signature_module(module) {
        return signature.check();
    }
    let program = translate_metadata::describe(module)?;
    // A library's resources are those of all its entries together.
    program.entry().map_or_else(
        || signature.check(),
        |entry| signature.check_shader(entry.stage, &program),
    )
}

fn counter_fault(resource: &BoundResource) -> Option<Diagnostic> {
    let [Some(up), Some(down)] = resource.counter else {
        return None;
    };
    let message = "RWStructuredBuffers may increment or decrement their counters, but not both";
    let (span, earlier) = if up.start < down.start {
        (down, "incremented")
    } else {
        (up, "decremented")
    };
    Some(
        Diagnostic::error(Code::Resource, message)
            .at(span)
            .help(format!(
                "the counter of {} is {earlier} above",
                name(resource)
            )),
    )
}

fn name(resource: &BoundResource) -> &str {
    if resource.name.is_empty() {
        "(unnamed)"
    } else {
        &resource.name
    }
}

/// `list` is in order of space and first register.
fn find_overlaps(list: &[BoundResource], found: &mut Vec<Diagnostic>) {
    let end = |resource: &BoundResource| {
        let size = if resource.range_size == u32::MAX {
            1 << 32
        } else {
            u64::from(resource.range_size)
        };
        (resource.space, u64::from(resource.lower_bound) + size)
    };
    let Some((mut furthest, rest)) = list.split_first() else {
        return;
    };
    for resource in rest {
        if (resource.space, resource.lower_bound.into()) < end(furthest) {
            let message = format!(
                "resource {} at register {} overlaps with resource {} at register {} in space {}",
                name(furthest),
                furthest.lower_bound,
                name(resource),
                resource.lower_bound,
                resource.space
            );
            found.push(
                Diagnostic::error(Code::Resource, message)
                    .at(resource.span)
                    .help("move one to another register or space"),
            );
        }
        if end(resource) > end(furthest) {
            furthest = resource;
        }
    }
}
