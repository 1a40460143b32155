//! `dxil-pretty-printer`: lists the resources as the table that DXC's disassembly starts with.

use dxil::{Resource, ResourceClass, ResourceKind, ResourceProperties};
use ir::Module;
use source::Result;

use crate::context::Context;
use crate::translate_metadata::describe_resources;

const HEADINGS: [&str; 7] = ["Name", "Type", "Format", "Dim", "ID", "HLSL Bind", "Count"];
const WIDTHS: [usize; 7] = [30, 10, 7, 11, 7, 14, 9];

pub fn pretty_printer(module: &mut Module, context: &mut Context) -> Result<()> {
    context.report += &resource_table(module)?;
    Ok(())
}

/// The table, as the comment that stands at the top of DXIL's text.
pub fn resource_table(module: &mut Module) -> Result<String> {
    Ok(table_of(&describe_resources(module)?))
}

pub(super) fn table_of(resources: &[Vec<Resource>; 4]) -> String {
    let mut table = String::from(";\n; Resource Bindings:\n;\n");
    table += &line(HEADINGS.map(String::from));
    table += &line(WIDTHS.map(|width| "-".repeat(width)));
    for resource in resources.iter().flatten() {
        table += &line(cells(resource));
    }
    table + ";\n"
}

fn line([name, rest @ ..]: [String; 7]) -> String {
    let [name_width, widths @ ..] = WIDTHS;
    // A name must not end the comment.
    let mut line = format!("; {:name_width$}", name.replace(char::is_control, "?"));
    for (cell, width) in rest.iter().zip(widths) {
        line += &format!(" {cell:>width$}");
    }
    line + "\n"
}

fn cells(resource: &Resource) -> [String; 7] {
    let properties = &resource.properties;
    let (class, prefix) = match properties.class {
        ResourceClass::Srv => ("SRV", "t"),
        ResourceClass::Uav => ("UAV", "u"),
        ResourceClass::CBuffer => ("cbuffer", "cb"),
        ResourceClass::Sampler => ("sampler", "s"),
    };
    let format = match properties.kind {
        kind if kind.is_typed() => properties.component_type.name(),
        ResourceKind::StructuredBuffer => "struct",
        ResourceKind::CBuffer | ResourceKind::Sampler => "NA",
        _ => "byte",
    };
    let mut dimension = String::from(dimension(properties));
    if properties.kind.is_multisampled() {
        dimension += &properties.sample_count.to_string();
    }
    let id = format!("{}{}", prefix.to_ascii_uppercase(), resource.id);
    let register = match resource.space {
        0 => format!("{prefix}{}", resource.lower_bound),
        space => format!("{prefix}{},space{space}", resource.lower_bound),
    };
    let count = match resource.range_size {
        Resource::UNBOUNDED => "unbounded".into(),
        size => size.to_string(),
    };
    [
        resource.name.clone(),
        class.into(),
        format.into(),
        dimension,
        id,
        register,
        count,
    ]
}

fn dimension(properties: &ResourceProperties) -> &'static str {
    match properties.kind {
        ResourceKind::Invalid => "invalid",
        ResourceKind::Texture1D => "1d",
        ResourceKind::Texture2D => "2d",
        ResourceKind::Texture2DMS => "2dMS",
        ResourceKind::Texture3D => "3d",
        ResourceKind::TextureCube => "cube",
        ResourceKind::Texture1DArray => "1darray",
        ResourceKind::Texture2DArray => "2darray",
        ResourceKind::Texture2DMSArray => "2darrayMS",
        ResourceKind::TextureCubeArray => "cubearray",
        ResourceKind::TypedBuffer => "buf",
        ResourceKind::TBuffer => "tbuffer",
        ResourceKind::AccelerationStructure => "ras",
        ResourceKind::FeedbackTexture2D => "fbtex2d",
        ResourceKind::FeedbackTexture2DArray => "fbtex2darray",
        ResourceKind::CBuffer | ResourceKind::Sampler => "NA",
        ResourceKind::RawBuffer | ResourceKind::StructuredBuffer => match properties.class {
            ResourceClass::Uav if properties.has_counter => "r/w+cnt",
            ResourceClass::Uav => "r/w",
            _ => "r/o",
        },
    }
}
