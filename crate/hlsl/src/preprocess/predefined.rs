//! The macros that DXC defines before it reads a file.

use dxil::Stage;

use crate::options::Options;

const STAGES: &[(&str, Stage)] = &[
    ("__SHADER_STAGE_VERTEX", Stage::Vertex),
    ("__SHADER_STAGE_PIXEL", Stage::Pixel),
    ("__SHADER_STAGE_GEOMETRY", Stage::Geometry),
    ("__SHADER_STAGE_HULL", Stage::Hull),
    ("__SHADER_STAGE_DOMAIN", Stage::Domain),
    ("__SHADER_STAGE_COMPUTE", Stage::Compute),
    ("__SHADER_STAGE_AMPLIFICATION", Stage::Amplification),
    ("__SHADER_STAGE_MESH", Stage::Mesh),
    ("__SHADER_STAGE_LIBRARY", Stage::Library),
];

/// Each macro's name and value. The version is that of the release of DXC whose language this is.
pub fn predefined_macros(options: &Options) -> Vec<(&'static str, u32)> {
    let mut macros = vec![
        ("__hlsl_dx_compiler", 1),
        ("__DXC_VERSION_MAJOR", 1),
        ("__DXC_VERSION_MINOR", 8),
        ("__DXC_VERSION_RELEASE", 2505),
        ("__DXC_VERSION_COMMITS", 0),
        // DXC descends from Clang 3.7, and keeps its macros.
        ("__llvm__", 1),
        ("__clang__", 1),
        ("__clang_major__", 3),
        ("__clang_minor__", 7),
        ("__clang_patchlevel__", 0),
        ("__GNUC__", 4),
        ("__GNUC_MINOR__", 2),
        ("__GNUC_PATCHLEVEL__", 1),
        ("__LITTLE_ENDIAN__", 1),
        ("__ORDER_LITTLE_ENDIAN__", 1234),
        ("__ORDER_BIG_ENDIAN__", 4321),
        ("__BYTE_ORDER__", 1234),
        ("__HLSL_VERSION", options.edition as u32),
    ];
    macros.extend(STAGES.iter().map(|&(name, stage)| (name, stage as u32)));
    if let Some(profile) = options.profile {
        macros.extend([
            ("__SHADER_TARGET_STAGE", profile.stage as u32),
            ("__SHADER_TARGET_MAJOR", 6),
            ("__SHADER_TARGET_MINOR", profile.minor),
        ]);
    }
    if options.has_16_bit_types {
        macros.push(("__HLSL_ENABLE_16_BIT", 1));
    }
    macros
}
