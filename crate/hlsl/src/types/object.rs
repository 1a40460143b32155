//! The built-in types that are not numbers: resources, and what a stage reads and writes through.

use dxil::{ResourceClass, ResourceKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Read,
    Write,
    /// Writes that happen in the order of the primitives.
    Ordered,
    Append,
    Consume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    Points,
    Lines,
    Triangles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    Resource(ResourceKind, Access),
    ComparisonSampler,
    InputPatch,
    OutputPatch,
    Stream(Topology),
    RayQuery,
    /// An element of a descriptor heap. It becomes a resource of the type that it is assigned to.
    HeapResource,
    HeapSampler,
}

use Access::{Append, Consume, Ordered, Read, Write};
use ObjectKind::Resource;
use ResourceKind as Kind;

/// Where two names have one kind, messages use the first.
pub const OBJECTS: &[(&str, ObjectKind)] = &[
    ("Texture1D", Resource(Kind::Texture1D, Read)),
    ("Texture1DArray", Resource(Kind::Texture1DArray, Read)),
    ("Texture2D", Resource(Kind::Texture2D, Read)),
    ("Texture2DArray", Resource(Kind::Texture2DArray, Read)),
    ("Texture2DMS", Resource(Kind::Texture2DMS, Read)),
    ("Texture2DMSArray", Resource(Kind::Texture2DMSArray, Read)),
    ("Texture3D", Resource(Kind::Texture3D, Read)),
    ("TextureCube", Resource(Kind::TextureCube, Read)),
    ("TextureCubeArray", Resource(Kind::TextureCubeArray, Read)),
    ("Buffer", Resource(Kind::TypedBuffer, Read)),
    ("ByteAddressBuffer", Resource(Kind::RawBuffer, Read)),
    ("StructuredBuffer", Resource(Kind::StructuredBuffer, Read)),
    ("RWTexture1D", Resource(Kind::Texture1D, Write)),
    ("RWTexture1DArray", Resource(Kind::Texture1DArray, Write)),
    ("RWTexture2D", Resource(Kind::Texture2D, Write)),
    ("RWTexture2DArray", Resource(Kind::Texture2DArray, Write)),
    ("RWTexture2DMS", Resource(Kind::Texture2DMS, Write)),
    (
        "RWTexture2DMSArray",
        Resource(Kind::Texture2DMSArray, Write),
    ),
    ("RWTexture3D", Resource(Kind::Texture3D, Write)),
    ("RWBuffer", Resource(Kind::TypedBuffer, Write)),
    ("RWByteAddressBuffer", Resource(Kind::RawBuffer, Write)),
    (
        "RWStructuredBuffer",
        Resource(Kind::StructuredBuffer, Write),
    ),
    (
        "RasterizerOrderedTexture1D",
        Resource(Kind::Texture1D, Ordered),
    ),
    (
        "RasterizerOrderedTexture1DArray",
        Resource(Kind::Texture1DArray, Ordered),
    ),
    (
        "RasterizerOrderedTexture2D",
        Resource(Kind::Texture2D, Ordered),
    ),
    (
        "RasterizerOrderedTexture2DArray",
        Resource(Kind::Texture2DArray, Ordered),
    ),
    (
        "RasterizerOrderedTexture3D",
        Resource(Kind::Texture3D, Ordered),
    ),
    (
        "RasterizerOrderedBuffer",
        Resource(Kind::TypedBuffer, Ordered),
    ),
    (
        "RasterizerOrderedByteAddressBuffer",
        Resource(Kind::RawBuffer, Ordered),
    ),
    (
        "RasterizerOrderedStructuredBuffer",
        Resource(Kind::StructuredBuffer, Ordered),
    ),
    (
        "AppendStructuredBuffer",
        Resource(Kind::StructuredBuffer, Append),
    ),
    (
        "ConsumeStructuredBuffer",
        Resource(Kind::StructuredBuffer, Consume),
    ),
    (
        "FeedbackTexture2D",
        Resource(Kind::FeedbackTexture2D, Write),
    ),
    (
        "FeedbackTexture2DArray",
        Resource(Kind::FeedbackTexture2DArray, Write),
    ),
    ("ConstantBuffer", Resource(Kind::CBuffer, Read)),
    ("TextureBuffer", Resource(Kind::TBuffer, Read)),
    (
        "RaytracingAccelerationStructure",
        Resource(Kind::AccelerationStructure, Read),
    ),
    ("SamplerState", Resource(Kind::Sampler, Read)),
    ("sampler", Resource(Kind::Sampler, Read)),
    ("SamplerComparisonState", ObjectKind::ComparisonSampler),
    ("InputPatch", ObjectKind::InputPatch),
    ("OutputPatch", ObjectKind::OutputPatch),
    ("PointStream", ObjectKind::Stream(Topology::Points)),
    ("LineStream", ObjectKind::Stream(Topology::Lines)),
    ("TriangleStream", ObjectKind::Stream(Topology::Triangles)),
    ("RayQuery", ObjectKind::RayQuery),
];

impl ObjectKind {
    pub const SAMPLER: ObjectKind = Resource(Kind::Sampler, Read);

    pub fn from_name(name: &str) -> Option<ObjectKind> {
        OBJECTS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, kind)| kind)
    }

    pub fn name(self) -> &'static str {
        let row = OBJECTS.iter().find(|&&(_, kind)| kind == self);
        row.map_or("descriptor from a heap", |(name, _)| name)
    }

    /// Its kind in DXIL, if it is bound to a register.
    pub fn resource_kind(self) -> Option<ResourceKind> {
        match self {
            Resource(kind, _) => Some(kind),
            ObjectKind::ComparisonSampler => Some(Kind::Sampler),
            _ => None,
        }
    }

    pub fn class(self) -> Option<ResourceClass> {
        Some(match self.resource_kind()? {
            Kind::Sampler => ResourceClass::Sampler,
            Kind::CBuffer => ResourceClass::CBuffer,
            _ if self.is_writable() => ResourceClass::Uav,
            _ => ResourceClass::Srv,
        })
    }

    pub fn is_writable(self) -> bool {
        matches!(self, Resource(_, access) if access != Read)
    }

    /// Whether it is a `ConstantBuffer` or a `TextureBuffer`, which stands for what it holds.
    pub fn holds_constants(self) -> bool {
        matches!(self, Resource(Kind::CBuffer | Kind::TBuffer, _))
    }

    /// Whether it is a part of the entry's signatures, and no value that a variable could hold.
    pub fn is_port(self) -> bool {
        matches!(
            self,
            ObjectKind::InputPatch | ObjectKind::OutputPatch | ObjectKind::Stream(_)
        )
    }
}
