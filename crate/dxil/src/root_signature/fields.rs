//! The fields of root signature elements: their names and defaults, and which kind has
//! which.

use super::kind::Kind;
use super::values::{
    ADDRESS_MODES, BORDER_COLORS, COMPARISONS, DATA_VOLATILE, DESCRIPTOR_FLAGS,
    DESCRIPTORS_VOLATILE, RANGE_FLAGS, ROOT_FLAGS, SAMPLER_FLAGS, UNBOUNDED, VISIBILITIES, Values,
};
use super::version::RootSignatureVersion as Version;
use crate::ResourceClass as Class;

struct Row {
    keyword: &'static str,
    llvm_name: &'static str,
    label: &'static str,
    values: Values,
    default: u32,
}

macro_rules! fields {
    ($(
        $field:ident: $keyword:literal, $llvm_name:literal, $label:literal,
        $values:expr, $default:expr;
    )*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Field { $($field),* }

        const ROWS: &[Row] = &[$(Row {
            keyword: $keyword,
            llvm_name: $llvm_name,
            label: $label,
            values: $values,
            default: $default,
        }),*];
    };
}

// A row has the keyword in HLSL, the name in LLVM's errors, the label in LLVM's listing, the values
// and DXC's default.
fields! {
    RootFlags: "", "RootFlags", "Flags", ROOT_FLAGS, 0;
    Visibility: "visibility", "ShaderVisibility", "Shader Visibility", VISIBILITIES, 0;
    Register: "", "ShaderRegister", "Shader Register", Values::Register, 0;
    BaseRegister: "", "BaseShaderRegister", "Base Shader Register", Values::Register, 0;
    Space: "space", "RegisterSpace", "Register Space", Values::Number, 0;
    Constants: "num32BitConstants", "Num32BitValues", "Num 32 Bit Values", Values::Number, 0;
    DescriptorFlags: "flags", "RootDescriptorFlag", "Flags", DESCRIPTOR_FLAGS, 0;
    Count: "numDescriptors", "NumDescriptors", "Num Descriptors", Values::NumberOr("unbounded"), 1;
    Offset: "offset", "OffsetInDescriptorsFromTableStart", "Offset In Descriptors From Table Start",
        Values::NumberOr("DESCRIPTOR_RANGE_OFFSET_APPEND"), UNBOUNDED;
    RangeFlags: "flags", "DescriptorFlag", "Flags", RANGE_FLAGS, 0;
    Filter: "filter", "Filter", "Filter", Values::Filter, 0x55;
    AddressU: "addressU", "AddressU", "Address U", ADDRESS_MODES, 1;
    AddressV: "addressV", "AddressV", "Address V", ADDRESS_MODES, 1;
    AddressW: "addressW", "AddressW", "Address W", ADDRESS_MODES, 1;
    MipLodBias: "mipLODBias", "MipLODBias", "Mip LOD Bias", Values::Float, 0;
    MaxAnisotropy: "maxAnisotropy", "MaxAnisotropy", "Max Anisotropy", Values::Number, 16;
    Comparison: "comparisonFunc", "ComparisonFunc", "Comparison Func", COMPARISONS, 4;
    BorderColor: "borderColor", "BorderColor", "Border Color", BORDER_COLORS, 2;
    MinLod: "minLOD", "MinLOD", "Min LOD", Values::Float, 0;
    MaxLod: "maxLOD", "MaxLOD", "Max LOD", Values::Float, f32::MAX.to_bits();
    SamplerFlags: "flags", "Static Sampler Flag", "Flags", SAMPLER_FLAGS, 0;
}

impl Field {
    pub const COUNT: usize = ROWS.len();

    /// What DXC gives a field that a string leaves out.
    pub fn defaults() -> [u32; Field::COUNT] {
        std::array::from_fn(|index| ROWS[index].default)
    }

    pub fn default(self) -> u32 {
        ROWS[self as usize].default
    }

    /// The word before `=` in HLSL; empty for a field that is written without one.
    pub fn keyword(self) -> &'static str {
        ROWS[self as usize].keyword
    }

    /// Its name in LLVM's errors.
    pub fn llvm_name(self) -> &'static str {
        ROWS[self as usize].llvm_name
    }

    /// Its name in `print<dxil-root-signature>`.
    pub fn label(self) -> &'static str {
        ROWS[self as usize].label
    }

    pub fn values(self) -> Values {
        ROWS[self as usize].values
    }

    /// Whether a string must give it.
    pub fn is_required(self) -> bool {
        matches!(
            self,
            Field::RootFlags | Field::Register | Field::BaseRegister | Field::Constants
        )
    }

    pub fn since(self) -> Version {
        match self {
            Field::DescriptorFlags | Field::RangeFlags => Version::V1_1,
            Field::SamplerFlags => Version::V1_2,
            _ => Version::V1_0,
        }
    }

    /// What the field means in the versions before it: in 1.0, everything is volatile.
    pub fn value_when_absent(self, kind: Kind) -> u32 {
        match self {
            Field::DescriptorFlags => DATA_VOLATILE,
            Field::RangeFlags if kind == Kind::Range(Class::Sampler) => DESCRIPTORS_VOLATILE,
            Field::RangeFlags => DESCRIPTORS_VOLATILE | DATA_VOLATILE,
            _ => 0,
        }
    }
}

impl Kind {
    /// Its fields in any version, in the order of a metadata node's operands.
    pub fn all_fields(self) -> &'static [Field] {
        match self {
            Kind::RootFlags => &[Field::RootFlags],
            Kind::Constants => &[
                Field::Visibility,
                Field::Register,
                Field::Space,
                Field::Constants,
            ],
            Kind::Descriptor(_) => &[
                Field::Visibility,
                Field::Register,
                Field::Space,
                Field::DescriptorFlags,
            ],
            Kind::Table => &[Field::Visibility],
            Kind::Range(_) => &[
                Field::Count,
                Field::BaseRegister,
                Field::Space,
                Field::Offset,
                Field::RangeFlags,
            ],
            Kind::StaticSampler => &[
                Field::Filter,
                Field::AddressU,
                Field::AddressV,
                Field::AddressW,
                Field::MipLodBias,
                Field::MaxAnisotropy,
                Field::Comparison,
                Field::BorderColor,
                Field::MinLod,
                Field::MaxLod,
                Field::Register,
                Field::Space,
                Field::Visibility,
                Field::SamplerFlags,
            ],
        }
    }

    /// The fields that it has in `version`.
    pub fn fields(self, version: Version) -> impl Iterator<Item = Field> {
        present(self.all_fields(), version)
    }

    /// The field that holds its first register.
    pub fn register(self) -> Field {
        if matches!(self, Kind::Range(_)) {
            Field::BaseRegister
        } else {
            Field::Register
        }
    }
}

/// Those of `fields` that `version` has.
pub fn present(fields: &'static [Field], version: Version) -> impl Iterator<Item = Field> {
    fields
        .iter()
        .copied()
        .filter(move |field| field.since() <= version)
}
