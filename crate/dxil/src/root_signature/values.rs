//! What the fields of a root signature hold, with Direct3D's numbers and HLSL's words.

use std::fmt;

use crate::Stage;

/// As a count, "unbounded"; as an offset in a table, "append".
pub const UNBOUNDED: u32 = u32::MAX;

/// What a field holds.
#[derive(Clone, Copy)]
pub enum Values {
    /// A number; in HLSL, with its class's letter in front and no keyword.
    Register,
    Number,
    /// A number, with a word for [`UNBOUNDED`].
    NumberOr(&'static str),
    Float,
    /// One of some values, whose words all start with `prefix`.
    OneOf {
        prefix: &'static str,
        words: &'static [(u32, &'static str)],
    },
    /// One of the [`FILTER_REDUCTIONS`] plus one of the [`FILTER_MODES`].
    Filter,
    /// A set of bits, each with its word.
    Flags(&'static [(u32, &'static str)]),
}

/// How HLSL spells one value. It prints as its prefix and name together.
#[derive(Clone, Copy)]
pub struct Word {
    pub value: u32,
    prefix: &'static str,
    pub name: &'static str,
}

impl fmt::Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.prefix, self.name)
    }
}

impl Values {
    /// Each value that has a word.
    pub fn words(self) -> Vec<Word> {
        let prefixed = |base: u32, prefix, words: &'static [(u32, &'static str)]| {
            words.iter().map(move |&(value, name)| Word {
                value: base + value,
                prefix,
                name,
            })
        };
        match self {
            Values::Register | Values::Number | Values::Float => Vec::new(),
            Values::NumberOr(name) => vec![Word {
                value: UNBOUNDED,
                prefix: "",
                name,
            }],
            Values::OneOf { prefix, words } => prefixed(0, prefix, words).collect(),
            Values::Flags(flags) => prefixed(0, "", flags).collect(),
            Values::Filter => FILTER_REDUCTIONS
                .into_iter()
                .flat_map(|(reduction, prefix)| prefixed(reduction, prefix, &FILTER_MODES))
                .collect(),
        }
    }

    /// A value as a number, and never as a word.
    pub fn spell_number(self, value: u32) -> String {
        match self {
            Values::Float => spell_float(value),
            _ => value.to_string(),
        }
    }

    pub fn word_for(self, value: u32) -> Option<Word> {
        self.words().into_iter().find(|word| word.value == value)
    }
}

/// The bits of `value` that are none of the `flags`.
pub fn unknown_bits(value: u32, flags: &[(u32, &str)]) -> u32 {
    flags.iter().fold(value, |rest, (bit, _)| rest & !bit)
}

/// The visibility of what every stage sees.
pub const VISIBLE_TO_ALL: u32 = 0;
pub const VISIBILITY_COUNT: usize = 8;

pub const VISIBILITIES: Values = Values::OneOf {
    prefix: "SHADER_VISIBILITY_",
    words: &[
        (0, "ALL"),
        (1, "VERTEX"),
        (2, "HULL"),
        (3, "DOMAIN"),
        (4, "GEOMETRY"),
        (5, "PIXEL"),
        (6, "AMPLIFICATION"),
        (7, "MESH"),
    ],
};

/// How a root signature singles out one stage.
pub struct StageAccess {
    /// The visibility of what only this stage sees.
    pub visibility: u32,
    /// The root flag that denies it access, or 0.
    pub deny_flag: u32,
}

impl StageAccess {
    pub fn of(stage: Stage) -> StageAccess {
        let (visibility, deny_flag) = match stage {
            Stage::Vertex => (1, 0x2),
            Stage::Hull => (2, 0x4),
            Stage::Domain => (3, 0x8),
            Stage::Geometry => (4, 0x10),
            Stage::Pixel => (5, 0x20),
            Stage::Amplification => (6, 0x100),
            Stage::Mesh => (7, 0x200),
            _ => (VISIBLE_TO_ALL, 0),
        };
        StageAccess {
            visibility,
            deny_flag,
        }
    }

    /// Whether the stage sees an element that has this visibility.
    pub fn sees(&self, visibility: u32) -> bool {
        visibility == VISIBLE_TO_ALL || visibility == self.visibility
    }
}

pub const ADDRESS_MODES: Values = Values::OneOf {
    prefix: "TEXTURE_ADDRESS_",
    words: &[
        (1, "WRAP"),
        (2, "MIRROR"),
        (3, "CLAMP"),
        (4, "BORDER"),
        (5, "MIRROR_ONCE"),
    ],
};

pub const COMPARISONS: Values = Values::OneOf {
    prefix: "COMPARISON_",
    words: &[
        (1, "NEVER"),
        (2, "LESS"),
        (3, "EQUAL"),
        (4, "LESS_EQUAL"),
        (5, "GREATER"),
        (6, "NOT_EQUAL"),
        (7, "GREATER_EQUAL"),
        (8, "ALWAYS"),
    ],
};

pub const BORDER_COLORS: Values = Values::OneOf {
    prefix: "STATIC_BORDER_COLOR_",
    words: &[
        (0, "TRANSPARENT_BLACK"),
        (1, "OPAQUE_BLACK"),
        (2, "OPAQUE_WHITE"),
        (3, "OPAQUE_BLACK_UINT"),
        (4, "OPAQUE_WHITE_UINT"),
    ],
};

pub const ROOT_FLAGS: Values = Values::Flags(&[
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

pub const SAMPLER_FLAGS: Values = Values::Flags(&[
    (0x1, "UINT_BORDER_COLOR"),
    (0x2, "NON_NORMALIZED_COORDINATES"),
]);

pub const DESCRIPTORS_VOLATILE: u32 = 0x1;
pub const DATA_VOLATILE: u32 = 0x2;
const DATA_STATIC_WHILE_SET: u32 = 0x4;
pub const DATA_STATIC: u32 = 0x8;
pub const DATA_FLAGS: u32 = DATA_VOLATILE | DATA_STATIC_WHILE_SET | DATA_STATIC;
pub const KEEPING_BOUNDS_CHECKS: u32 = 0x10000;

pub const DESCRIPTOR_FLAGS: Values = Values::Flags(&[
    (DATA_VOLATILE, "DATA_VOLATILE"),
    (DATA_STATIC_WHILE_SET, "DATA_STATIC_WHILE_SET_AT_EXECUTE"),
    (DATA_STATIC, "DATA_STATIC"),
]);

pub const RANGE_FLAGS: Values = Values::Flags(&[
    (DESCRIPTORS_VOLATILE, "DESCRIPTORS_VOLATILE"),
    (
        KEEPING_BOUNDS_CHECKS,
        "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS",
    ),
    (DATA_VOLATILE, "DATA_VOLATILE"),
    (DATA_STATIC_WHILE_SET, "DATA_STATIC_WHILE_SET_AT_EXECUTE"),
    (DATA_STATIC, "DATA_STATIC"),
]);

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

const FILTER_MODE_BITS: u32 = 0x7F;
const COMPARISON_REDUCTION: u32 = 0x80;

const FILTER_REDUCTIONS: [(u32, &str); 4] = [
    (0, "FILTER_"),
    (COMPARISON_REDUCTION, "FILTER_COMPARISON_"),
    (0x100, "FILTER_MINIMUM_"),
    (0x180, "FILTER_MAXIMUM_"),
];

pub fn is_comparison_filter(filter: u32) -> bool {
    filter & !FILTER_MODE_BITS == COMPARISON_REDUCTION
}

/// A float that the string grammar reads back. It has no infinity, for which the largest float is
/// as good.
fn spell_float(bits: u32) -> String {
    let value = f32::from_bits(bits).clamp(f32::MIN, f32::MAX);
    if bits == 0 || (1e-4..1e7).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{:e}", f64::from(value))
    }
}
