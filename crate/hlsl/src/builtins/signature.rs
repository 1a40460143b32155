//! The signatures of built-in functions and methods.
//!
//! A signature is generic over a scalar type `T` and a shape, both found from the arguments.

use dxil::ResourceKind;

use super::operation::Operation;
use crate::types::numeric::Shape;
use crate::types::object::{Access, ObjectKind};
use crate::types::scalar::Scalar;

pub struct Builtin {
    pub name: &'static str,
    /// The objects that have this method. The object is then the first argument.
    pub receivers: Option<Receivers>,
    pub scalars: Scalars,
    pub shapes: Shapes,
    pub required: &'static [Parameter],
    /// A call may leave out any number of these from the end.
    pub optional: &'static [Parameter],
    pub result: Pattern,
    pub operation: Operation,
}

impl PartialEq for Builtin {
    fn eq(&self, other: &Builtin) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Builtin {
    pub fn parameters(&self) -> impl Iterator<Item = &'static Parameter> + use<> {
        self.required.iter().chain(self.optional)
    }

    /// Where a call keeps the argument for the parameter of this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        let index = self
            .parameters()
            .position(|parameter| parameter.name == name)?;
        Some(index + usize::from(self.receivers.is_some()))
    }
}

pub struct Parameter {
    pub name: &'static str,
    pub pattern: Pattern,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    Void,
    /// `T`, in the call's shape.
    T,
    /// `T`, in this shape.
    TAs(Shape),
    /// This scalar, in the call's shape.
    Like(Scalar),
    Fixed(Scalar, Shape),
    /// The call's matrix of `T`, transposed.
    Transposed,
    /// An operand or the result of `mul`, which has rules of its own.
    Product,
    Out(&'static Pattern),
    InOut(&'static Pattern),
    /// A `T` in shared memory or a resource, which is changed in place. It alone decides `T`.
    Destination,
    AnyStruct,
    Ray,
    Object(Receivers),
    /// The template argument, or else the argument's type, or else `uint`.
    Chosen,

    // These follow from the receiver. A parameter that it has no use for is left out.
    Element,
    /// Four of the element's scalar.
    Gathered,
    /// The floats that address a texture, with the slice of an array.
    Coordinates,
    /// The floats that address one slice.
    Gradient,
    /// The integers that address an element, and then the level if the texture has mips.
    Location,
    Offset,
    /// A `uint`, for a texture that has more than so many dimensions.
    Dimension(usize),
    /// A parameter that only these receivers have.
    Only(Receivers, &'static Pattern),
}

/// The scalars that `T` may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalars {
    Any,
    Numbers,
    /// All floats but `double`.
    Floats,
    FloatsAndDouble,
    Float32,
    Integers,
    Integers16Or32,
    Integers32,
    Integers64,
    // Other types convert to those above, and do not match those below.
    Double,
    Bits16,
    Bits32,
    Unsigned,
    Signed16Or32,
    AtomicIntegers,
    AtomicFloat,
}

impl Scalars {
    /// Whether other types are not converted to fit.
    pub fn is_exact(self) -> bool {
        !self.described().is_empty()
    }

    /// What an error says of a row whose arguments are not converted to fit.
    pub fn described(self) -> &'static str {
        match self {
            Scalars::Double => " of doubles",
            Scalars::Bits16 => " of 16-bit numbers",
            Scalars::Bits32 => " of 32-bit numbers",
            Scalars::Unsigned => " of unsigned integers",
            Scalars::Signed16Or32 => " of signed integers",
            Scalars::AtomicIntegers => " of 32-bit or 64-bit integers",
            Scalars::AtomicFloat => " of floats",
            _ => "",
        }
    }

    /// The `T` for arguments whose common type is `common`, if they match at all.
    pub fn choose(self, common: Scalar) -> Option<Scalar> {
        use Scalar::{
            Bool, F16, F32, F64, Half, I16, I32, I64, LiteralFloat, LiteralInt, U16, U32, U64,
        };
        let is_exact_integer = matches!(common, I16 | U16 | I32 | U32 | I64 | U64);
        Some(match (self, common) {
            (Scalars::Any, _) => common,
            (Scalars::Numbers, Bool) => F32,
            (Scalars::Numbers, _) => common,
            (Scalars::Floats | Scalars::FloatsAndDouble, LiteralInt) => LiteralFloat,
            (Scalars::Floats, F64) => F32,
            (Scalars::Floats | Scalars::FloatsAndDouble, _) if common.is_float() => common,
            (Scalars::Floats | Scalars::FloatsAndDouble | Scalars::Float32, _) => F32,
            (Scalars::Integers, _) if is_exact_integer => common,
            (Scalars::Integers16Or32, I16 | U16 | U32) => common,
            (Scalars::Integers32, U32) => U32,
            (Scalars::Integers64, U64) => U64,
            (Scalars::Integers64, _) => I64,
            (Scalars::Integers | Scalars::Integers16Or32 | Scalars::Integers32, _) => I32,
            (Scalars::Double, F64 | LiteralFloat | LiteralInt) => F64,
            (Scalars::Bits16, F16 | I16 | U16) => common,
            (Scalars::Bits16, LiteralFloat) => F16,
            (Scalars::Bits16, LiteralInt) => U16,
            (Scalars::Bits32, F32 | Half | I32 | U32 | LiteralFloat | LiteralInt) => {
                common.concrete()
            }
            (Scalars::Unsigned, U32 | U64) => common,
            (Scalars::Unsigned, LiteralInt) => U32,
            (Scalars::Signed16Or32, I16 | I32 | LiteralInt) => common.concrete(),
            (Scalars::AtomicIntegers, I32 | U32 | I64 | U64) => common,
            (Scalars::AtomicFloat, F32 | Half) => F32,
            _ => return None,
        })
    }
}

/// The shapes that a call may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shapes {
    All,
    /// A scalar counts as a vector of one lane.
    Vectors,
    Matrices,
    SquareMatrices,
}

/// A family of objects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receivers {
    /// The textures that have mips, and can be sampled.
    Sampled,
    /// Those but the volumes.
    Compared,
    Gathered,
    /// `Texture2D` and its array.
    Flat,
    /// The textures that can be addressed by texel: all but cubes.
    Loaded,
    Multisampled,
    /// The textures that cannot be written.
    ReadOnly,
    Textures,
    Buffers,
    /// The buffers that are indexed by element.
    Indexed,
    Structured,
    Counted,
    Append,
    Consume,
    Bytes,
    WritableBytes,
    Writable,
    Feedback,
    Streams,
    RayQuery,
    Sampler,
    ComparisonSampler,
    AnySampler,
    AccelerationStructure,
}

impl Receivers {
    pub fn contains(self, object: ObjectKind) -> bool {
        use ResourceKind::{
            AccelerationStructure, RawBuffer, Sampler, StructuredBuffer, Texture2D, Texture2DArray,
            Texture3D, TypedBuffer,
        };
        let ObjectKind::Resource(kind, access) = object else {
            return matches!(
                (self, object),
                (Self::Streams, ObjectKind::Stream(_))
                    | (Self::RayQuery, ObjectKind::RayQuery)
                    | (
                        Self::ComparisonSampler | Self::AnySampler,
                        ObjectKind::ComparisonSampler
                    )
            );
        };
        let is_sampled = kind.is_texture() && !kind.is_multisampled() && access == Access::Read;
        let is_cube = kind.is_cube();
        let is_queue = matches!(access, Access::Append | Access::Consume);
        match self {
            Self::Sampled => is_sampled,
            Self::Compared => is_sampled && kind != Texture3D,
            Self::Gathered => is_cube || Self::Flat.contains(object),
            Self::Flat => is_sampled && matches!(kind, Texture2D | Texture2DArray),
            Self::Loaded => kind.is_texture() && !is_cube,
            Self::Multisampled => kind.is_multisampled(),
            Self::ReadOnly => kind.is_texture() && access == Access::Read,
            Self::Textures => kind.is_texture(),
            Self::Buffers => matches!(kind, TypedBuffer | RawBuffer | StructuredBuffer),
            Self::Indexed => matches!(kind, TypedBuffer | StructuredBuffer) && !is_queue,
            Self::Structured => kind == StructuredBuffer,
            Self::Counted => kind == StructuredBuffer && object.is_writable() && !is_queue,
            Self::Append => access == Access::Append,
            Self::Consume => access == Access::Consume,
            Self::Bytes => kind == RawBuffer,
            Self::WritableBytes => kind == RawBuffer && object.is_writable(),
            Self::Writable => object.is_writable(),
            Self::Feedback => kind.is_feedback(),
            Self::Sampler | Self::AnySampler => kind == Sampler,
            Self::AccelerationStructure => kind == AccelerationStructure,
            Self::Streams | Self::RayQuery | Self::ComparisonSampler => false,
        }
    }
}

/// The patterns that the tables use most.
pub mod common {
    use super::{Pattern, Scalar, Shape};

    pub const BOOL: Pattern = Pattern::Fixed(Scalar::Bool, Shape::Scalar);
    pub const INT: Pattern = Pattern::Fixed(Scalar::I32, Shape::Scalar);
    pub const UINT: Pattern = Pattern::Fixed(Scalar::U32, Shape::Scalar);
    pub const UINT64: Pattern = Pattern::Fixed(Scalar::U64, Shape::Scalar);
    pub const FLOAT: Pattern = Pattern::Fixed(Scalar::F32, Shape::Scalar);
    pub const FLOAT2: Pattern = vector(Scalar::F32, 2);
    pub const FLOAT3: Pattern = vector(Scalar::F32, 3);
    pub const FLOAT4: Pattern = vector(Scalar::F32, 4);
    pub const UINT2: Pattern = vector(Scalar::U32, 2);
    pub const UINT3: Pattern = vector(Scalar::U32, 3);
    pub const UINT4: Pattern = vector(Scalar::U32, 4);
    pub const FLOAT3X4: Pattern = Pattern::Fixed(Scalar::F32, Shape::Matrix(3, 4));
    pub const FLOAT4X3: Pattern = Pattern::Fixed(Scalar::F32, Shape::Matrix(4, 3));
    pub const PACKED_I8: Pattern = Pattern::Fixed(Scalar::PackedI8, Shape::Scalar);
    pub const PACKED_U8: Pattern = Pattern::Fixed(Scalar::PackedU8, Shape::Scalar);
    /// One `T`, and vectors of it.
    pub const T1: Pattern = Pattern::TAs(Shape::Scalar);
    pub const T3: Pattern = Pattern::TAs(Shape::Vector(3));
    pub const T4: Pattern = Pattern::TAs(Shape::Vector(4));
    /// Whether a tiled resource was mapped where it was read.
    pub const STATUS: Pattern = Pattern::Out(&UINT);

    pub const fn vector(scalar: Scalar, length: u8) -> Pattern {
        Pattern::Fixed(scalar, Shape::Vector(length))
    }
}

/// A table of rows, each as `[@Receivers] name [<Scalars [, Shapes]>] (required [; optional]) ->
/// result => operation;`.
macro_rules! builtins {
    ($(
        $(@$receivers:ident)? $name:ident $(<$scalars:ident $(, $shapes:ident)?>)?
        ($($required:ident: $required_pattern:expr),* $(; $($optional:ident: $optional_pattern:expr),*)?)
        -> $result:expr => $operation:expr;
    )*) => {
        &[$(Builtin {
            name: stringify!($name),
            receivers: [$(Some(Receivers::$receivers),)? None][0],
            scalars: [$(Scalars::$scalars,)? Scalars::Any][0],
            shapes: [$($(Shapes::$shapes,)?)? Shapes::All][0],
            required: &[$(Parameter { name: stringify!($required), pattern: $required_pattern }),*],
            optional: &[$($(Parameter { name: stringify!($optional), pattern: $optional_pattern }),*)?],
            result: $result,
            operation: $operation,
        }),*]
    };
}

pub(super) use builtins;
