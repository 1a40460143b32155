//! The names of the built-in types.

use super::numeric::Shape;
use super::object::ObjectKind;
use super::scalar::Scalar;

/// The structs that every shader knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
pub enum BuiltInStruct {
    RayDesc,
    BuiltInTriangleIntersectionAttributes,
}

/// The parts of a ray tracing state object that a library can declare.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
pub enum SubobjectType {
    StateObjectConfig,
    GlobalRootSignature,
    LocalRootSignature,
    SubobjectToExportsAssociation,
    RaytracingShaderConfig,
    RaytracingPipelineConfig,
    RaytracingPipelineConfig1,
    TriangleHitGroup,
    ProceduralPrimitiveHitGroup,
}

#[derive(Clone, Copy)]
pub enum BuiltInType {
    Void,
    String,
    Numeric(Scalar, Shape),
    /// The templates `vector` and `matrix`.
    Vector,
    Matrix,
    Object(ObjectKind),
    Struct(BuiltInStruct),
    Subobject,
    /// One of [`EFFECT_TYPES`].
    Effect,
}

/// The types of the old effect files. Their variables are ignored.
pub const EFFECT_TYPES: &[&str] = &[
    "BlendState",
    "ComputeShader",
    "DepthStencilState",
    "DepthStencilView",
    "DomainShader",
    "GeometryShader",
    "HullShader",
    "PixelShader",
    "RasterizerState",
    "RenderTargetView",
    "Texture",
    "VertexShader",
    "pixelfragment",
    "pixelshader",
    "texture",
    "vertexfragment",
    "vertexshader",
];

/// The scalar that a name stands for when there are no 16-bit types.
pub const SCALARS: &[(&str, Scalar)] = &[
    ("float", Scalar::F32),
    ("uint", Scalar::U32),
    ("int", Scalar::I32),
    ("bool", Scalar::Bool),
    ("half", Scalar::Half),
    ("double", Scalar::F64),
    ("dword", Scalar::U32),
    ("min16float", Scalar::Min16Float),
    ("min10float", Scalar::Min10Float),
    ("min16int", Scalar::Min16Int),
    ("min12int", Scalar::Min12Int),
    ("min16uint", Scalar::Min16Uint),
    ("float16_t", Scalar::F16),
    ("float32_t", Scalar::F32),
    ("float64_t", Scalar::F64),
    ("int16_t", Scalar::I16),
    ("int32_t", Scalar::I32),
    ("int64_t", Scalar::I64),
    ("uint16_t", Scalar::U16),
    ("uint32_t", Scalar::U32),
    ("uint64_t", Scalar::U64),
    ("int8_t4_packed", Scalar::PackedI8),
    ("uint8_t4_packed", Scalar::PackedU8),
];

pub fn built_in_type(name: &str) -> Option<BuiltInType> {
    let (stem, shape) = split_shape(name);
    if let Some(&(_, scalar)) = SCALARS.iter().find(|(known, _)| *known == stem) {
        return Some(BuiltInType::Numeric(scalar, shape));
    }
    match name {
        "void" => Some(BuiltInType::Void),
        "string" => Some(BuiltInType::String),
        "vector" => Some(BuiltInType::Vector),
        "matrix" => Some(BuiltInType::Matrix),
        // The flags of ray tracing and of barriers are plain numbers.
        "RAY_FLAG"
        | "COMMITTED_STATUS"
        | "CANDIDATE_TYPE"
        | "MEMORY_TYPE_FLAG"
        | "BARRIER_SEMANTIC_FLAG" => Some(BuiltInType::Numeric(Scalar::U32, Shape::Scalar)),
        _ if EFFECT_TYPES.contains(&name) => Some(BuiltInType::Effect),
        _ if name.parse::<SubobjectType>().is_ok() => Some(BuiltInType::Subobject),
        _ => match ObjectKind::from_name(name) {
            Some(kind) => Some(BuiltInType::Object(kind)),
            None => name.parse().ok().map(BuiltInType::Struct),
        },
    }
}

/// Splits `float4x3` into `float` and its shape.
fn split_shape(name: &str) -> (&str, Shape) {
    match name.as_bytes() {
        [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => (
            &name[..name.len() - 3],
            Shape::Matrix(rows - b'0', columns - b'0'),
        ),
        [.., length @ b'1'..=b'4'] => (&name[..name.len() - 1], Shape::Vector(length - b'0')),
        _ => (name, Shape::Scalar),
    }
}

/// What a scalar's name means once 16-bit types are enabled.
pub fn with_16_bit_types(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Half => Scalar::F16,
        Scalar::Min10Float => Scalar::ExactMin10Float,
        Scalar::Min16Float => Scalar::ExactMin16Float,
        Scalar::Min12Int => Scalar::ExactMin12Int,
        Scalar::Min16Int => Scalar::ExactMin16Int,
        Scalar::Min16Uint => Scalar::ExactMin16Uint,
        other => other,
    }
}
