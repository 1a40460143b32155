//! `print-dx-shader-flags`: lists the flags of the module and of its functions.

use dxil::ShaderFlags;
use ir::Module;
use source::Result;

use crate::context::Context;
use crate::translate_metadata;

/// What a device must offer, by the number of its bit in `SFI0`.
#[rustfmt::skip]
const FEATURES: &[(u32, &str)] = &[
    (0, "Double-precision floating point"),
    (1, "Raw and Structured buffers"),
    (2, "UAVs at every shader stage"),
    (3, "64 UAV slots"),
    (4, "Minimum-precision data types"),
    (5, "Double-precision extensions for 11.1"),
    (6, "Shader extensions for 11.1"),
    (7, "Comparison filtering for feature level 9"),
    (8, "Tiled resources"),
    (9, "PS Output Stencil Ref"),
    (10, "PS Inner Coverage"),
    (11, "Typed UAV Load Additional Formats"),
    (12, "Raster Ordered UAVs"),
    (13, "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer"),
    (14, "Wave level operations"),
    (15, "64-Bit integer"),
    (16, "View Instancing"),
    (17, "Barycentrics"),
    (18, "Native low-precision data types"),
    (19, "Shading Rate"),
    (20, "Raytracing tier 1.1 features"),
    (21, "Sampler feedback"),
    (22, "64-bit Atomics on Typed Resources"),
    (23, "64-bit Atomics on Group Shared"),
    (24, "Derivatives in mesh and amplification shaders"),
    (25, "Resource descriptor heap indexing"),
    (26, "Sampler descriptor heap indexing"),
    (28, "64-bit Atomics on Heap Resources"),
    (29, "Advanced Texture Ops"),
    (30, "Writeable MSAA Textures"),
    (31, "SampleCmp with gradient or bias"),
    (32, "Extended command info"),
];

/// The flags that are no features.
#[rustfmt::skip]
const MODULE_FLAGS: &[(ShaderFlags, &str)] = &[
    (ShaderFlags::DISABLE_OPTIMIZATIONS, "Disable shader optimizations"),
    (ShaderFlags::DISABLE_MATH_REFACTORING, "Disable math refactoring"),
    (ShaderFlags::EARLY_DEPTH_STENCIL, "Force early depth-stencil test"),
    (ShaderFlags::RAW_AND_STRUCTURED_BUFFERS, "Raw and structured buffers"),
    (ShaderFlags::LOW_PRECISION, "Low-precision data types present"),
    (ShaderFlags::ALL_RESOURCES_BOUND, "All resources bound for the duration of shader execution"),
    (ShaderFlags::NATIVE_LOW_PRECISION, "Enable native low-precision data types"),
    (ShaderFlags::RESOURCES_MAY_NOT_ALIAS, "Any UAV may not alias any other UAV"),
];

pub fn shader_flags(module: &mut Module, context: &mut Context) -> Result<()> {
    let program = translate_metadata::describe(module)?;
    let found = translate_metadata::compute_flags(module, &program);
    let report = &mut context.report;
    *report += "; Combined Shader Flags for Module\n";
    *report += &format!("; Shader Flags Value: {:#010x}\n;\n", found.flags.bits());
    if !found.flags.is_empty() {
        explain(found.flags, report);
    }
    *report += "; Shader Flags for Module Functions\n";
    for (function, _) in module.bodies() {
        // LLVM does not have these two.
        let flags = found.functions[function.index()].flags
            - ShaderFlags::USES_DERIVATIVES
            - ShaderFlags::REQUIRES_GROUP;
        let name = module.function_name(function);
        *report += &format!("; Function {name} : {:#010x}\n;\n", flags.bits());
    }
    Ok(())
}

fn explain(flags: ShaderFlags, report: &mut String) {
    *report += "; Note: shader requires additional functionality:\n";
    for &(bit, name) in FEATURES {
        if flags.features() >> bit & 1 != 0 {
            *report += &format!(";       {name}\n");
        }
    }
    *report += "; Note: extra DXIL module flags:\n";
    for &(flag, name) in MODULE_FLAGS {
        if flags.contains(flag) {
            *report += &format!(";       {name}\n");
        }
    }
    *report += ";\n";
}
