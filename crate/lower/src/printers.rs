//! Passes that describe the module in the report, in LLVM's formats, and leave it as it is.

use std::fmt::Write;

use super::{Context, root_signature_analysis, translate_metadata};
use dxil::analysis::resources::Resources;
use dxil::{Program, Resource, ResourceClass, ResourceKind, ResourceProperties, ShaderFlags};
use ir::Module;
use source::Result;

/// `print<dxil-root-signature>`
pub fn root_signatures(module: &mut Module, context: &mut Context) -> Result<()> {
    let found = root_signature_analysis::result(module, context)?;
    let mut out = String::from("Root Signature Definitions\n");
    let mut by_function = vec![None; module.functions.len()];
    // One that is for no function is the whole module's; a string from the options stands in for
    // all.
    let mut own = found
        .chosen
        .as_ref()
        .filter(|_| found.definitions.is_empty());
    for definition in &found.definitions {
        *definition
            .function
            .map_or(&mut own, |function| &mut by_function[function.index()]) =
            Some(&definition.signature);
    }
    let named = module
        .functions
        .keys()
        .zip(by_function)
        .filter_map(|(id, signature)| Some((signature?, module.function_name(id))));
    for (signature, name) in own.map(|own| (own, "".into())).into_iter().chain(named) {
        let _ = writeln!(out, "Definition for '{name}':");
        signature.list(&mut out);
    }
    context.report += &out;
    Ok(())
}

/// `print<dxil-metadata>`
pub fn metadata(module: &mut Module, context: &mut Context) -> Result<()> {
    let (
        Program {
            model,
            dxil_version,
            entries,
            ..
        },
        out,
    ) = (translate_metadata::describe(module)?, &mut context.report);
    let validator = dxil::shader_info::stated_validator_version(module)?
        .map_or("0".into(), |version| version.to_string());
    let _ = writeln!(
        out,
        "Shader Model Version : 6.{}\nDXIL Version : {dxil_version}",
        model.minor
    );
    let _ = writeln!(
        out,
        "Target Shader Stage : {}\nValidator Version : {validator}",
        model.stage.name()
    );
    for entry in entries {
        let [x, y, z] = entry.threads;
        let _ = writeln!(
            out,
            " {}\n  Function Shader Stage : {}\n  NumThreads: {x},{y},{z}",
            entry.name,
            entry.stage.name()
        );
    }
    Ok(())
}

/// `print<dxil-resources>`
pub fn resources(module: &mut Module, context: &mut Context) -> Result<()> {
    let (records, bound, out) = (
        translate_metadata::describe_resources(module)?,
        Resources::collect(module)?,
        &mut context.report,
    );
    for (number, resource) in records.iter().flatten().enumerate() {
        let _ = writeln!(out, "Resource {number}:");
        let counter = bound.lists[resource.properties.class as usize]
            .get(resource.id as usize)
            .map_or([None; 2], |bound| bound.counter);
        let direction = ["Unknown", "Increment", "Decrement", "Invalid"]
            [usize::from(counter[0].is_some()) + 2 * usize::from(counter[1].is_some())];
        list_resource(module, resource, direction, out);
    }
    let insts = module
        .bodies()
        .flat_map(|(function, body)| body.insts().map(move |inst| (function, inst)));
    let calls: Vec<_> = insts
        .filter(|&(function, inst)| bound.made_by(function, inst).is_some())
        .collect();
    for (&(function, call), line) in calls.iter().zip(ir::text::print_insts(module, &calls)) {
        let Some((id, resource)) = bound.made_by(function, call) else {
            continue;
        };
        let before: usize = bound.lists[..resource.properties.class as usize]
            .iter()
            .map(Vec::len)
            .sum();
        let _ = write!(out, "Call bound to {}:{line}", before + id);
    }
    Ok(())
}

fn list_resource(module: &Module, resource: &Resource, direction: &str, out: &mut String) {
    let properties @ ResourceProperties { class, kind, .. } = resource.properties;
    let (is_view, number) = (class <= ResourceClass::Uav, |number: u32| {
        number.to_string()
    });
    let word = |words: &[&str], index: u32| {
        words
            .get(index as usize)
            .map_or(number(index), |&word| word.into())
    };
    let symbol = module
        .as_global(resource.symbol)
        .map(|global| ["ptr @", &module.global_name(global)].concat());
    let is_structured = kind == ResourceKind::StructuredBuffer;
    let lines = [
        (!resource.name.is_empty(), "Name: ", resource.name.clone()),
        (symbol.is_some(), "Symbol: ", symbol.unwrap_or_default()),
        (true, "Binding:\n    Record ID: ", number(resource.id)),
        (true, "  Space: ", number(resource.space)),
        (true, "  Lower Bound: ", number(resource.lower_bound)),
        (true, "  Size: ", number(resource.range_size)),
        (
            true,
            "Globally Coherent: ",
            number(properties.is_globally_coherent.into()),
        ),
        (true, "Counter Direction: ", direction.into()),
        (true, "Class: ", class.name().into()),
        (
            true,
            "Kind: ",
            if kind == ResourceKind::TypedBuffer {
                "Buffer"
            } else {
                kind.name()
            }
            .into(),
        ),
        (
            class == ResourceClass::CBuffer,
            "CBuffer size: ",
            number(properties.size),
        ),
        (
            class == ResourceClass::Sampler,
            "Sampler Type: ",
            word(&["Default", "Comparison", "Mono"], properties.sampler_mode),
        ),
        (
            class == ResourceClass::Uav,
            "IsROV: ",
            number(properties.is_rasterizer_ordered.into()),
        ),
        (
            kind.is_multisampled(),
            "Sample Count: ",
            number(properties.sample_count),
        ),
        (is_structured, "Buffer Stride: ", number(properties.stride)),
        (
            is_structured,
            "Alignment: ",
            number(properties.alignment_log2),
        ),
        (
            kind.is_typed(),
            "Element Type: ",
            properties.component_type.name().into(),
        ),
        (
            kind.is_typed(),
            "Element Count: ",
            number(properties.component_count),
        ),
        (
            is_view && kind.is_feedback(),
            "Feedback Type: ",
            word(&["MinMip", "MipRegionUsed"], properties.feedback_type),
        ),
    ];
    out.extend(
        lines
            .iter()
            .filter(|line| line.0)
            .flat_map(|(_, label, value)| ["  ", label, value, "\n"]),
    );
    out.push('\n');
}

/// `dxil-pretty-printer`
pub fn pretty_printer(module: &mut Module, context: &mut Context) -> Result<()> {
    context.report += &resource_table(module)?;
    Ok(())
}

/// The comment that stands at the top of `--emit ll`.
pub fn resource_table(module: &mut Module) -> Result<String> {
    const DIMENSIONS: &str = "invalid 1d 2d 2dMS 3d cube 1darray 2darray 2darrayMS cubearray buf - - NA NA tbuffer ras fbtex2d fbtex2darray";
    const WIDTHS: [usize; 7] = [30, 10, 7, 11, 7, 14, 9];
    let mut out = String::from(";\n; Resource Bindings:\n;\n");
    let mut row = |cells: [&str; 7]| {
        // A name must not end the comment.
        let _ = write!(
            out,
            "; {:1$}",
            cells[0].replace(char::is_control, "?"),
            WIDTHS[0]
        );
        cells
            .iter()
            .zip(WIDTHS)
            .skip(1)
            .for_each(|(cell, width)| _ = write!(out, " {cell:>width$}"));
        out.push('\n');
    };
    row(["Name", "Type", "Format", "Dim", "ID", "HLSL Bind", "Count"]);
    row(WIDTHS.map(|width| &"------------------------------"[..width]));
    for resource in translate_metadata::describe_resources(module)?
        .iter()
        .flatten()
    {
        let properties @ ResourceProperties { class, kind, .. } = resource.properties;
        let (class_name, prefix) = [
            ("SRV", "t"),
            ("UAV", "u"),
            ("cbuffer", "cb"),
            ("sampler", "s"),
        ][class as usize];
        let format = match kind {
            _ if kind.is_typed() => properties.component_type.name(),
            ResourceKind::StructuredBuffer => "struct",
            ResourceKind::CBuffer | ResourceKind::Sampler => "NA",
            _ => "byte",
        };
        let mut dimension = String::from(
            match (kind.is_raw_or_structured(), class, properties.has_counter) {
                (false, ..) => DIMENSIONS.split(' ').nth(kind as usize).unwrap_or(""),
                (true, ResourceClass::Uav, true) => "r/w+cnt",
                (true, ResourceClass::Uav, false) => "r/w",
                (true, ..) => "r/o",
            },
        );
        dimension.extend(
            kind.is_multisampled()
                .then(|| properties.sample_count.to_string()),
        );
        let mut register = format!("{prefix}{}", resource.lower_bound);
        register.extend((resource.space != 0).then(|| format!(",space{}", resource.space)));
        let count = if resource.range_size == Resource::UNBOUNDED {
            "unbounded".into()
        } else {
            resource.range_size.to_string()
        };
        row([
            &resource.name,
            class_name,
            format,
            &dimension,
            &format!("{}{}", prefix.to_ascii_uppercase(), resource.id),
            &register,
            &count,
        ]);
    }
    Ok(out + ";\n")
}

/// What a device must offer, by the bits of `SFI0`.
const FEATURES: &str = "Double-precision floating point;Raw and Structured buffers;UAVs at every shader stage;\
    64 UAV slots;Minimum-precision data types;Double-precision extensions for 11.1;Shader extensions for 11.1;\
    Comparison filtering for feature level 9;Tiled resources;PS Output Stencil Ref;PS Inner Coverage;\
    Typed UAV Load Additional Formats;Raster Ordered UAVs;\
    SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer;Wave level operations;\
    64-Bit integer;View Instancing;Barycentrics;Native low-precision data types;Shading Rate;\
    Raytracing tier 1.1 features;Sampler feedback;64-bit Atomics on Typed Resources;64-bit Atomics on Group Shared;\
    Derivatives in mesh and amplification shaders;Resource descriptor heap indexing;Sampler descriptor heap indexing;;\
    64-bit Atomics on Heap Resources;Advanced Texture Ops;Writeable MSAA Textures;SampleCmp with gradient or bias;\
    Extended command info";

/// The flags that are no features.
const MODULE_FLAGS: [(ShaderFlags, &str); 8] = [
    (
        ShaderFlags::DISABLE_OPTIMIZATIONS,
        "Disable shader optimizations",
    ),
    (
        ShaderFlags::DISABLE_MATH_REFACTORING,
        "Disable math refactoring",
    ),
    (
        ShaderFlags::EARLY_DEPTH_STENCIL,
        "Force early depth-stencil test",
    ),
    (
        ShaderFlags::RAW_AND_STRUCTURED_BUFFERS,
        "Raw and structured buffers",
    ),
    (
        ShaderFlags::LOW_PRECISION,
        "Low-precision data types present",
    ),
    (
        ShaderFlags::ALL_RESOURCES_BOUND,
        "All resources bound for the duration of shader execution",
    ),
    (
        ShaderFlags::NATIVE_LOW_PRECISION,
        "Enable native low-precision data types",
    ),
    (
        ShaderFlags::RESOURCES_MAY_NOT_ALIAS,
        "Any UAV may not alias any other UAV",
    ),
];

/// `print-dx-shader-flags`
pub fn shader_flags(module: &mut Module, context: &mut Context) -> Result<()> {
    let program = translate_metadata::describe(module)?;
    let (found, out) = (
        translate_metadata::compute_flags(module, &program),
        &mut context.report,
    );
    let _ = writeln!(
        out,
        "; Combined Shader Flags for Module\n; Shader Flags Value: {:#010x}\n;",
        found.flags.0
    );
    if found.flags != ShaderFlags::default() {
        let features = FEATURES
            .split(';')
            .enumerate()
            .filter(|(bit, _)| found.flags.features() >> bit & 1 != 0);
        out.push_str("; Note: shader requires additional functionality:\n");
        out.extend(features.flat_map(|(_, name)| [";       ", name, "\n"]));
        out.push_str("; Note: extra DXIL module flags:\n");
        out.extend(
            MODULE_FLAGS
                .iter()
                .filter(|row| found.flags.contains(row.0))
                .flat_map(|row| [";       ", row.1, "\n"]),
        );
        out.push_str(";\n");
    }
    out.push_str("; Shader Flags for Module Functions\n");
    for (function, _) in module.bodies() {
        let mut flags = found.functions[function.index()].flags;
        flags.set(
            ShaderFlags::USES_DERIVATIVES | ShaderFlags::REQUIRES_GROUP,
            false,
        );
        let _ = writeln!(
            out,
            "; Function {} : {:#010x}\n;",
            module.function_name(function),
            flags.0
        );
    }
    Ok(())
}
