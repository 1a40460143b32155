//! Classes and kinds of resources, component types, and the two words that `annotateHandle` takes.

use strum::{EnumString, FromRepr, IntoStaticStr, VariantArray};

use crate::lookups::lookups;

/// The register file that a resource is bound in.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumString,
    FromRepr,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum ResourceClass {
    #[strum(serialize = "SRV")]
    Srv,
    #[strum(serialize = "UAV")]
    Uav,
    #[strum(serialize = "CBV")]
    CBuffer,
    Sampler,
}

lookups!(ResourceClass);

impl ResourceClass {
    /// The letter of its registers in HLSL.
    pub fn letter(self) -> char {
        match self {
            Self::Srv => 't',
            Self::Uav => 'u',
            Self::CBuffer => 'b',
            Self::Sampler => 's',
        }
    }
}

/// A resource's shape.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumString,
    FromRepr,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum ResourceKind {
    Invalid,
    Texture1D,
    Texture2D,
    Texture2DMS,
    Texture3D,
    TextureCube,
    Texture1DArray,
    Texture2DArray,
    Texture2DMSArray,
    TextureCubeArray,
    TypedBuffer,
    RawBuffer,
    StructuredBuffer,
    CBuffer,
    Sampler,
    TBuffer,
    #[strum(serialize = "RTAccelerationStructure")]
    AccelerationStructure,
    FeedbackTexture2D,
    FeedbackTexture2DArray,
}

lookups!(ResourceKind);

impl ResourceKind {
    /// Whether it is a texture, other than a feedback texture.
    pub fn is_texture(self) -> bool {
        matches!(
            self,
            Self::Texture1D
                | Self::Texture2D
                | Self::Texture2DMS
                | Self::Texture3D
                | Self::TextureCube
                | Self::Texture1DArray
                | Self::Texture2DArray
                | Self::Texture2DMSArray
                | Self::TextureCubeArray
        )
    }

    /// Whether its elements have a [`ComponentType`].
    pub fn is_typed(self) -> bool {
        self.is_texture() || self == Self::TypedBuffer
    }

    pub fn is_raw_or_structured(self) -> bool {
        matches!(self, Self::RawBuffer | Self::StructuredBuffer)
    }

    /// Whether it holds constants in rows of 16 bytes.
    pub fn has_rows(self) -> bool {
        matches!(self, Self::CBuffer | Self::TBuffer)
    }

    pub fn is_cube(self) -> bool {
        matches!(self, Self::TextureCube | Self::TextureCubeArray)
    }

    pub fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMS | Self::Texture2DMSArray)
    }

    pub fn is_feedback(self) -> bool {
        matches!(self, Self::FeedbackTexture2D | Self::FeedbackTexture2DArray)
    }

    /// How many coordinates address an element, the array slice included.
    pub fn coordinates(self) -> usize {
        match self {
            Self::Texture1D | Self::TypedBuffer | Self::RawBuffer | Self::TBuffer => 1,
            Self::Texture2D
            | Self::Texture2DMS
            | Self::Texture1DArray
            | Self::StructuredBuffer
            | Self::FeedbackTexture2D => 2,
            Self::Texture3D
            | Self::TextureCube
            | Self::Texture2DArray
            | Self::Texture2DMSArray
            | Self::FeedbackTexture2DArray => 3,
            Self::TextureCubeArray => 4,
            _ => 0,
        }
    }

    /// How many texel offsets a load or a sample takes.
    pub fn offsets(self) -> usize {
        match self {
            Self::Texture1D | Self::Texture1DArray => 1,
            Self::Texture2D
            | Self::Texture2DMS
            | Self::Texture2DArray
            | Self::Texture2DMSArray
            | Self::FeedbackTexture2D
            | Self::FeedbackTexture2DArray => 2,
            Self::Texture3D => 3,
            _ => 0,
        }
    }
}

/// The scalar type of a typed resource or of a signature element, as metadata numbers it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumString,
    FromRepr,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum ComponentType {
    Invalid,
    I1,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    #[strum(serialize = "snorm_f16")]
    SNormF16,
    #[strum(serialize = "unorm_f16")]
    UNormF16,
    #[strum(serialize = "snorm_f32")]
    SNormF32,
    #[strum(serialize = "unorm_f32")]
    UNormF32,
    #[strum(serialize = "snorm_f64")]
    SNormF64,
    #[strum(serialize = "unorm_f64")]
    UNormF64,
    #[strum(serialize = "p32i8")]
    PackedS8x32,
    #[strum(serialize = "p32u8")]
    PackedU8x32,
}

lookups!(ComponentType);

impl ComponentType {
    pub fn bits(self) -> u32 {
        match self {
            Self::Invalid => 0,
            Self::I1 => 1,
            Self::I16 | Self::U16 | Self::F16 | Self::SNormF16 | Self::UNormF16 => 16,
            Self::I32
            | Self::U32
            | Self::F32
            | Self::SNormF32
            | Self::UNormF32
            | Self::PackedS8x32
            | Self::PackedU8x32 => 32,
            Self::I64 | Self::U64 | Self::F64 | Self::SNormF64 | Self::UNormF64 => 64,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(
            self,
            Self::F16
                | Self::F32
                | Self::F64
                | Self::SNormF16
                | Self::UNormF16
                | Self::SNormF32
                | Self::UNormF32
                | Self::SNormF64
                | Self::UNormF64
        )
    }
}

/// What a shader knows of a resource apart from its binding. A field that the kind lacks is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ResourceProperties {
    pub class: ResourceClass,
    pub kind: ResourceKind,
    pub is_rasterizer_ordered: bool,
    pub is_globally_coherent: bool,
    pub has_counter: bool,
    /// The scalar type of a typed resource's elements.
    pub component_type: ComponentType,
    /// How many scalars a typed resource's elements have. Metadata holds it only in the symbol's
    /// type.
    pub component_count: u32,
    /// The samples in each texel of a multisampled texture.
    pub sample_count: u32,
    /// The bytes of a structured buffer's elements.
    pub stride: u32,
    /// The alignment of a structured buffer's elements; 0 if unknown. Metadata does not hold it.
    pub alignment_log2: u32,
    /// The bytes of a cbuffer.
    pub size: u32,
    /// A sampler's mode: 0 default, 1 comparison, 2 mono.
    pub sampler_mode: u32,
    /// What a feedback texture records: 0 min mip, 1 mip region used.
    pub feedback_type: u32,
}

// The first word of an annotation has the kind in its low byte, and then these.
const ALIGNMENT_SHIFT: u32 = 8;
const UAV_BIT: u32 = 12;
const RASTERIZER_ORDERED_BIT: u32 = 13;
const GLOBALLY_COHERENT_BIT: u32 = 14;
const COUNTER_OR_COMPARISON_BIT: u32 = 15;

impl ResourceProperties {
    pub const COMPARISON_SAMPLER: u32 = 1;

    pub fn new(class: ResourceClass, kind: ResourceKind) -> ResourceProperties {
        ResourceProperties {
            class,
            kind,
            is_rasterizer_ordered: false,
            is_globally_coherent: false,
            has_counter: false,
            component_type: ComponentType::Invalid,
            component_count: 0,
            sample_count: 0,
            stride: 0,
            alignment_log2: 0,
            size: 0,
            sampler_mode: 0,
            feedback_type: 0,
        }
    }

    /// The fields of `dx.types.ResourceProperties`.
    pub fn words(&self) -> [u32; 2] {
        let compares = self.sampler_mode == Self::COMPARISON_SAMPLER;
        let first = self.kind as u32
            | (self.alignment_log2 & 15) << ALIGNMENT_SHIFT
            | u32::from(self.class == ResourceClass::Uav) << UAV_BIT
            | u32::from(self.is_rasterizer_ordered) << RASTERIZER_ORDERED_BIT
            | u32::from(self.is_globally_coherent) << GLOBALLY_COHERENT_BIT
            | u32::from(self.has_counter || compares) << COUNTER_OR_COMPARISON_BIT;
        let second = match self.kind {
            ResourceKind::StructuredBuffer => self.stride,
            ResourceKind::CBuffer | ResourceKind::TBuffer => self.size,
            kind if kind.is_feedback() => self.feedback_type,
            kind if kind.is_typed() => u32::from_le_bytes([
                self.component_type as u8,
                self.component_count as u8,
                self.sample_count as u8,
                0,
            ]),
            _ => 0,
        };
        [first, second]
    }

    /// The reverse of [`Self::words`]. An unknown kind or component type reads as `Invalid`.
    pub fn from_words([first, second]: [u32; 2]) -> ResourceProperties {
        let bit = |index: u32| first >> index & 1 != 0;
        let kind = ResourceKind::from_number(first & 255).unwrap_or(ResourceKind::Invalid);
        let class = match kind {
            _ if bit(UAV_BIT) => ResourceClass::Uav,
            ResourceKind::CBuffer => ResourceClass::CBuffer,
            ResourceKind::Sampler => ResourceClass::Sampler,
            _ => ResourceClass::Srv,
        };
        let mut properties = ResourceProperties::new(class, kind);
        properties.alignment_log2 = (first >> ALIGNMENT_SHIFT) & 15;
        properties.is_rasterizer_ordered = bit(RASTERIZER_ORDERED_BIT);
        properties.is_globally_coherent = bit(GLOBALLY_COHERENT_BIT);
        properties.has_counter = bit(COUNTER_OR_COMPARISON_BIT) && kind != ResourceKind::Sampler;
        match kind {
            ResourceKind::Sampler => {
                properties.sampler_mode = bit(COUNTER_OR_COMPARISON_BIT).into()
            }
            ResourceKind::StructuredBuffer => properties.stride = second,
            ResourceKind::CBuffer | ResourceKind::TBuffer => properties.size = second,
            _ if kind.is_feedback() => properties.feedback_type = second,
            _ if kind.is_typed() => {
                let [component_type, components, samples, _] = second.to_le_bytes().map(u32::from);
                properties.component_type =
                    ComponentType::from_number(component_type).unwrap_or(ComponentType::Invalid);
                properties.component_count = components;
                properties.sample_count = samples;
            }
            _ => {}
        }
        properties
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn property_words_are_those_of_dxc() {
        let plain = ResourceProperties::new(ResourceClass::Uav, ResourceKind::TypedBuffer);
        let float4 = ResourceProperties {
            component_type: ComponentType::F32,
            component_count: 4,
            ..plain
        };
        let counted = ResourceProperties {
            kind: ResourceKind::StructuredBuffer,
            stride: 12,
            has_counter: true,
            ..plain
        };
        let sampler = ResourceProperties::new(ResourceClass::Sampler, ResourceKind::Sampler);
        let comparison = ResourceProperties {
            sampler_mode: 1,
            ..sampler
        };
        for (properties, words) in [
            (float4, [4106, 1033]),
            (counted, [36876, 12]),
            (comparison, [32782, 0]),
        ] {
            assert_eq!(properties.words(), words);
            assert_eq!(ResourceProperties::from_words(words), properties);
        }
    }
}
