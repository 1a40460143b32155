//! The fields of root signature elements: their names, defaults and values, and which kind has
//! which.

use super::{Class, Kind, RootSignatureVersion as Version, UNBOUNDED};

/// What a field holds.
#[derive(Clone, Copy)]
pub enum Values {
    /// A number; in HLSL, with its class's letter in front and no keyword.
    Register,
    Number,
    /// A number, with a word for the largest.
    NumberOr(&'static str),
    Float,
    /// One of the words: a shared prefix, the first word's value, and the rest counting up.
    OneOf(&'static str, u32, &'static [&'static str]),
    Filter,
    /// A set of bits, each with its word.
    Flags(&'static [(u32, &'static str)]),
}

const VISIBILITIES: Values = Values::OneOf(
    "SHADER_VISIBILITY_",
    0,
    &[
        "ALL",
        "VERTEX",
        "HULL",
        "DOMAIN",
        "GEOMETRY",
        "PIXEL",
        "AMPLIFICATION",
        "MESH",
    ],
);
const ADDRESS_MODES: Values = Values::OneOf(
    "TEXTURE_ADDRESS_",
    1,
    &["WRAP", "MIRROR", "CLAMP", "BORDER", "MIRROR_ONCE"],
);
const COMPARISONS: Values = Values::OneOf(
    "COMPARISON_",
    1,
    &[
        "NEVER",
        "LESS",
        "EQUAL",
        "LESS_EQUAL",
        "GREATER",
        "NOT_EQUAL",
        "GREATER_EQUAL",
        "ALWAYS",
    ],
);
const BORDER_COLORS: Values = Values::OneOf(
    "STATIC_BORDER_COLOR_",
    0,
    &[
        "TRANSPARENT_BLACK",
        "OPAQUE_BLACK",
        "OPAQUE_WHITE",
        "OPAQUE_BLACK_UINT",
        "OPAQUE_WHITE_UINT",
    ],
);
const ROOT_FLAGS: Values = Values::Flags(&[
    (0x1, "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT"),
    (0x2, "DENY_VERTEX_SHADER_ROOT_ACCESS"),
    (0x4, "DENY_HULL_SHADER_ROOT_ACCESS"),
    (0x8, "DENY_DOMAIN_SHADER_ROOT_ACCESS"),
    (0x10, "DENY_GEOMETRY_SHADER_ROOT_ACCESS"),
    (0x20, "DENY_PIXEL_SHADER_ROOT_ACCESS"),
    (0x40, "ALLOW_STREAM_OUTPUT"),
    (0x80, "LOCAL_ROOT_SIGNATURE"),
    (0x100, "DENY_AMPLIFICATION_SHADER_ROOT_ACCESS"),
    (0x200, "DENY_MESH_SHADER_ROOT_ACCESS"),
    (0x400, "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED"),
    (0x800, "SAMPLER_HEAP_DIRECTLY_INDEXED"),
]);
const SAMPLER_FLAGS: Values = Values::Flags(&[
    (0x1, "UINT_BORDER_COLOR"),
    (0x2, "NON_NORMALIZED_COORDINATES"),
]);

pub const DESCRIPTORS_VOLATILE: u32 = 0x1;
pub const DATA_VOLATILE: u32 = 0x2;
pub const DATA_STATIC: u32 = 0x8;
pub const DATA_FLAGS: u32 = 0xE;
pub const KEEPING_BOUNDS_CHECKS: u32 = 0x10000;
const RANGE_FLAGS: &[(u32, &str)] = &[
    (DESCRIPTORS_VOLATILE, "DESCRIPTORS_VOLATILE"),
    (
        KEEPING_BOUNDS_CHECKS,
        "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS",
    ),
    (DATA_VOLATILE, "DATA_VOLATILE"),
    (0x4, "DATA_STATIC_WHILE_SET_AT_EXECUTE"),
    (DATA_STATIC, "DATA_STATIC"),
];

/// A filter is one of these modes, plus 0x80 times the index of a reduction.
const FILTER_MODES: [(u32, &str); 9] = [
    (0x00, "MIN_MAG_MIP_POINT"),
    (0x01, "MIN_MAG_POINT_MIP_LINEAR"),
    (0x04, "MIN_POINT_MAG_LINEAR_MIP_POINT"),
    (0x05, "MIN_POINT_MAG_MIP_LINEAR"),
    (0x10, "MIN_LINEAR_MAG_MIP_POINT"),
    (0x11, "MIN_LINEAR_MAG_POINT_MIP_LINEAR"),
    (0x14, "MIN_MAG_LINEAR_MIP_POINT"),
    (0x15, "MIN_MAG_MIP_LINEAR"),
    (0x55, "ANISOTROPIC"),
];
const FILTER_REDUCTIONS: [&str; 4] = [
    "FILTER_",
    "FILTER_COMPARISON_",
    "FILTER_MINIMUM_",
    "FILTER_MAXIMUM_",
];

pub fn is_comparison_filter(filter: u32) -> bool {
    filter >> 7 == 1
}

impl Values {
    /// The word at `index`, as its value, prefix and rest.
    fn word(self, index: usize) -> Option<(u32, &'static str, &'static str)> {
        match self {
            Values::Register | Values::Number | Values::Float => None,
            Values::NumberOr(word) => (index == 0).then_some((UNBOUNDED, "", word)),
            Values::OneOf(prefix, first, words) => {
                Some((first + index as u32, prefix, words.get(index)?))
            }
            Values::Flags(flags) => flags.get(index).map(|&(bit, word)| (bit, "", word)),
            Values::Filter => {
                let (reduction, (mode, word)) = (
                    index / FILTER_MODES.len(),
                    FILTER_MODES[index % FILTER_MODES.len()],
                );
                Some((
                    mode + 0x80 * reduction as u32,
                    FILTER_REDUCTIONS.get(reduction)?,
                    word,
                ))
            }
        }
    }

    /// Each value that has a word, with the word's prefix and rest.
    pub fn words(self) -> impl Iterator<Item = (u32, &'static str, &'static str)> {
        (0..).map_while(move |index| self.word(index))
    }

    pub fn word_for(self, value: u32) -> Option<(&'static str, &'static str)> {
        self.words()
            .find(|word| word.0 == value)
            .map(|(_, prefix, rest)| (prefix, rest))
    }
}

struct Row {
    keyword: &'static str,
    llvm_name: &'static str,
    label: &'static str,
    values: Values,
    default: u32,
}

macro_rules! fields {
    ($($field:ident: $keyword:literal, $llvm_name:literal, $label:literal, $values:expr, $default:expr;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Field { $($field),* }

        const ROWS: &[Row] =
            &[$(Row { keyword: $keyword, llvm_name: $llvm_name, label: $label, values: $values, default: $default }),*];
    };
}

fields! {
    RootFlags: "", "RootFlags", "Flags", ROOT_FLAGS, 0;
    Visibility: "visibility", "ShaderVisibility", "Shader Visibility", VISIBILITIES, 0;
    Register: "", "ShaderRegister", "Shader Register", Values::Register, 0;
    BaseRegister: "", "BaseShaderRegister", "Base Shader Register", Values::Register, 0;
    Space: "space", "RegisterSpace", "Register Space", Values::Number, 0;
    Constants: "num32BitConstants", "Num32BitValues", "Num 32 Bit Values", Values::Number, 0;
    DescriptorFlags: "flags", "RootDescriptorFlag", "Flags", Values::Flags(RANGE_FLAGS.split_at(2).1), 0;
    Count: "numDescriptors", "NumDescriptors", "Num Descriptors", Values::NumberOr("unbounded"), 1;
    Offset: "offset", "OffsetInDescriptorsFromTableStart", "Offset In Descriptors From Table Start",
        Values::NumberOr("DESCRIPTOR_RANGE_OFFSET_APPEND"), UNBOUNDED;
    RangeFlags: "flags", "DescriptorFlag", "Flags", Values::Flags(RANGE_FLAGS), 0;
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
    pub(super) fn all_fields(self) -> &'static [Field] {
        use Field::*;
        match self {
            Kind::RootFlags => &[RootFlags],
            Kind::Constants => &[Visibility, Register, Space, Constants],
            Kind::Descriptor(_) => &[Visibility, Register, Space, DescriptorFlags],
            Kind::Table => &[Visibility],
            Kind::Range(_) => &[Count, BaseRegister, Space, Offset, RangeFlags],
            Kind::StaticSampler => &[
                Filter,
                AddressU,
                AddressV,
                AddressW,
                MipLodBias,
                MaxAnisotropy,
                Comparison,
                BorderColor,
                MinLod,
                MaxLod,
                Register,
                Space,
                Visibility,
                SamplerFlags,
            ],
        }
    }

    /// The fields that it has in `version`.
    pub(super) fn fields(self, version: Version) -> impl Iterator<Item = Field> {
        present(self.all_fields(), version)
    }

    /// The field that holds its first register.
    pub(super) fn register(self) -> Field {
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
