//! `print<dxil-resources>`: lists the resources and the calls that bind them.

use std::fmt::Display;

use dxil::analysis::resources::Resources;
use dxil::{Resource, ResourceClass, ResourceKind, ResourceProperties};
use ir::Module;
use source::Result;

use crate::context::Context;
use crate::translate_metadata::describe_resources;

pub fn resources(module: &mut Module, context: &mut Context) -> Result<()> {
    let records = describe_resources(module)?;
    let bound = Resources::collect(module)?;
    let report = &mut context.report;
    for (number, resource) in records.iter().flatten().enumerate() {
        *report += &format!("Resource {number}:\n");
        list_binding(module, resource, report);
        list_properties(
            &resource.properties,
            counter_direction(&bound, resource),
            report,
        );
        report.push('\n');
    }
    list_calls(module, &bound, report);
    Ok(())
}

fn field(report: &mut String, label: &str, value: impl Display) {
    *report += &format!("  {label}: {value}\n");
}

fn list_binding(module: &Module, resource: &Resource, report: &mut String) {
    if !resource.name.is_empty() {
        field(report, "Name", &resource.name);
    }
    if let Some(global) = module.as_global(resource.symbol) {
        field(
            report,
            "Symbol",
            format!("ptr @{}", module.global_name(global)),
        );
    }
    *report += "  Binding:\n";
    field(report, "  Record ID", resource.id);
    field(report, "  Space", resource.space);
    field(report, "  Lower Bound", resource.lower_bound);
    field(report, "  Size", resource.range_size);
}

fn counter_direction(bound: &Resources, resource: &Resource) -> &'static str {
    let list = &bound.lists[resource.properties.class as usize];
    match list.get(resource.id as usize).map(|found| found.counter) {
        None | Some([None, None]) => "Unknown",
        Some([Some(_), None]) => "Increment",
        Some([None, Some(_)]) => "Decrement",
        Some([Some(_), Some(_)]) => "Invalid",
    }
}

fn list_properties(properties: &ResourceProperties, counter_direction: &str, report: &mut String) {
    let ResourceProperties { class, kind, .. } = *properties;
    let kind_name = match kind {
        ResourceKind::TypedBuffer => "Buffer",
        _ => kind.name(),
    };
    field(
        report,
        "Globally Coherent",
        u8::from(properties.is_globally_coherent),
    );
    field(report, "Counter Direction", counter_direction);
    field(report, "Class", class.name());
    field(report, "Kind", kind_name);
    match class {
        ResourceClass::Srv => {}
        ResourceClass::Uav => field(report, "IsROV", u8::from(properties.is_rasterizer_ordered)),
        ResourceClass::CBuffer => field(report, "CBuffer size", properties.size),
        ResourceClass::Sampler => {
            let mode = word(&["Default", "Comparison", "Mono"], properties.sampler_mode);
            field(report, "Sampler Type", mode);
        }
    }
    if kind.is_multisampled() {
        field(report, "Sample Count", properties.sample_count);
    }
    if kind == ResourceKind::StructuredBuffer {
        field(report, "Buffer Stride", properties.stride);
        field(report, "Alignment", properties.alignment_log2);
    }
    if kind.is_typed() {
        field(report, "Element Type", properties.component_type.name());
        field(report, "Element Count", properties.component_count);
    }
    if kind.is_feedback() && matches!(class, ResourceClass::Srv | ResourceClass::Uav) {
        field(
            report,
            "Feedback Type",
            word(&["MinMip", "MipRegionUsed"], properties.feedback_type),
        );
    }
}

/// The word for `number`, or the number itself if it has none.
fn word(words: &[&str], number: u32) -> String {
    match words.get(number as usize) {
        Some(&word) => word.into(),
        None => number.to_string(),
    }
}

fn list_calls(module: &Module, bound: &Resources, report: &mut String) {
    let mut calls = Vec::new();
    let mut numbers = Vec::new();
    for (function, body) in module.bodies() {
        for inst in body.insts() {
            if let Some((id, resource)) = bound.made_by(function, inst) {
                let earlier_classes = &bound.lists[..resource.properties.class as usize];
                numbers.push(id + earlier_classes.iter().map(Vec::len).sum::<usize>());
                calls.push((function, inst));
            }
        }
    }
    for (number, line) in numbers.iter().zip(ir::text::print_insts(module, &calls)) {
        *report += &format!("Call bound to {number}:{line}");
    }
}
