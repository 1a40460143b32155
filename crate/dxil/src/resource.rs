//! Classes and kinds of resources, component types, and the two words that `annotateHandle` takes.

numbered! {
    /// The register file that a resource is bound in.
    ResourceClass { Srv "SRV", Uav "UAV", CBuffer "CBV", Sampler "Sampler" }
}

impl ResourceClass {
    /// The letter of its registers in HLSL.
    pub fn letter(self) -> char {
        ['t', 'u', 'b', 's'][self as usize]
    }
}

numbered! {
    /// A resource's shape.
    ResourceKind {
        Invalid "Invalid", Texture1D "Texture1D", Texture2D "Texture2D", Texture2DMS "Texture2DMS",
        Texture3D "Texture3D", TextureCube "TextureCube", Texture1DArray "Texture1DArray",
        Texture2DArray "Texture2DArray", Texture2DMSArray "Texture2DMSArray", TextureCubeArray "TextureCubeArray",
        TypedBuffer "TypedBuffer", RawBuffer "RawBuffer", StructuredBuffer "StructuredBuffer", CBuffer "CBuffer",
        Sampler "Sampler", TBuffer "TBuffer", AccelerationStructure "RTAccelerationStructure",
        FeedbackTexture2D "FeedbackTexture2D", FeedbackTexture2DArray "FeedbackTexture2DArray",
    }
}

impl ResourceKind {
    /// Feedback textures do not count.
    pub fn is_texture(self) -> bool {
        (Self::Texture1D..=Self::TextureCubeArray).contains(&self)
    }

    /// Whether its elements have a [`ComponentType`].
    pub fn is_typed(self) -> bool {
        self.is_texture() || self == Self::TypedBuffer
    }

    pub fn is_raw_or_structured(self) -> bool {
        matches!(self, Self::RawBuffer | Self::StructuredBuffer)
    }

    pub fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMS | Self::Texture2DMSArray)
    }

    pub fn is_feedback(self) -> bool {
        self >= Self::FeedbackTexture2D
    }

    /// How many coordinates address an element, the array slice included.
    pub fn coordinates(self) -> usize {
        [0, 1, 2, 2, 3, 3, 2, 3, 3, 4, 1, 1, 2, 0, 0, 1, 0, 2, 3][self as usize]
    }

    /// How many texel offsets a load or a sample takes.
    pub fn offsets(self) -> usize {
        [0, 1, 2, 2, 3, 0, 1, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2][self as usize]
    }
}

numbered! {
    /// The scalar type of a typed resource or of a signature element, as metadata numbers it.
    ComponentType {
        Invalid "invalid", I1 "i1", I16 "i16", U16 "u16", I32 "i32", U32 "u32", I64 "i64", U64 "u64",
        F16 "f16", F32 "f32", F64 "f64", SNormF16 "snorm_f16", UNormF16 "unorm_f16", SNormF32 "snorm_f32",
        UNormF32 "unorm_f32", SNormF64 "snorm_f64", UNormF64 "unorm_f64", PackedS8x32 "p32i8", PackedU8x32 "p32u8",
    }
}

impl ComponentType {
    pub fn bits(self) -> u32 {
        [
            0_u8, 1, 16, 16, 32, 32, 64, 64, 16, 32, 64, 16, 16, 32, 32, 64, 64, 32, 32,
        ][self as usize]
            .into()
    }

    pub fn is_float(self) -> bool {
        (Self::F16..=Self::UNormF64).contains(&self)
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
    /// Of a typed resource.
    pub component_type: ComponentType,
    /// Of a typed resource. Metadata holds it only in the symbol's type.
    pub component_count: u32,
    /// Of a multisampled texture.
    pub sample_count: u32,
    /// Of a structured buffer.
    pub stride: u32,
    /// Of a structured buffer; 0 if unknown. Metadata does not hold it.
    pub alignment_log2: u32,
    /// Of a cbuffer, in bytes.
    pub size: u32,
    /// Of a sampler: 0 default, 1 comparison, 2 mono.
    pub sampler_mode: u32,
    /// Of a feedback texture: 0 min mip, 1 mip region used.
    pub feedback_type: u32,
}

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
        let first = self.kind as u32
            | (self.alignment_log2 & 15) << 8
            | u32::from(self.class == ResourceClass::Uav) << 12
            | u32::from(self.is_rasterizer_ordered) << 13
            | u32::from(self.is_globally_coherent) << 14
            | u32::from(self.has_counter || self.sampler_mode == Self::COMPARISON_SAMPLER) << 15;
        let second = match self.kind {
            ResourceKind::StructuredBuffer => self.stride,
            ResourceKind::CBuffer | ResourceKind::TBuffer => self.size,
            kind if kind.is_feedback() => self.feedback_type,
            kind if kind.is_typed() => {
                self.component_type as u32
                    | (self.component_count & 255) << 8
                    | (self.sample_count & 255) << 16
            }
            _ => 0,
        };
        [first, second]
    }

    /// The reverse of [`Self::words`]. An unknown kind or component type reads as `Invalid`.
    pub fn from_words([first, second]: [u32; 2]) -> ResourceProperties {
        let bit = |index: u32| first >> index & 1 != 0;
        let kind = ResourceKind::from_number(first & 255).unwrap_or(ResourceKind::Invalid);
        let class = match kind {
            _ if bit(12) => ResourceClass::Uav,
            ResourceKind::CBuffer => ResourceClass::CBuffer,
            ResourceKind::Sampler => ResourceClass::Sampler,
            _ => ResourceClass::Srv,
        };
        let mut read = ResourceProperties::new(class, kind);
        read.alignment_log2 = first >> 8 & 15;
        read.is_rasterizer_ordered = bit(13);
        read.is_globally_coherent = bit(14);
        read.has_counter = bit(15) && kind != ResourceKind::Sampler;
        match kind {
            ResourceKind::Sampler => read.sampler_mode = bit(15).into(),
            ResourceKind::StructuredBuffer => read.stride = second,
            ResourceKind::CBuffer | ResourceKind::TBuffer => read.size = second,
            _ if kind.is_feedback() => read.feedback_type = second,
            _ if kind.is_typed() => {
                read.component_type =
                    ComponentType::from_number(second & 255).unwrap_or(ComponentType::Invalid);
                read.component_count = second >> 8 & 255;
                read.sample_count = second >> 16 & 255;
            }
            _ => {}
        }
        read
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
