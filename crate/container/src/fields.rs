//! What a part holds, as labelled lines for people to read.

use std::fmt::Display;

use serde::Serialize;

use dxil::{ResourceClass, ResourceKind, ShaderFlags, Stage};

/// One decoded field of a container part. Both strings are for people, and may change from release
/// to release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PartField {
    /// What the field is.
    pub name: String,
    /// What it holds.
    pub value: String,
}

#[derive(Default)]
pub struct Fields(pub Vec<PartField>);

impl Fields {
    pub fn add(&mut self, name: &str, value: &dyn Display) {
        self.0.push(PartField {
            name: name.into(),
            value: value.to_string(),
        });
    }
}

/// The numbers of a field that have a name, each with that name.
pub type Names = &'static [(u32, &'static str)];

/// The name of `number`, or its digits if it has none.
pub fn name_of(number: u32, names: Names) -> String {
    match names.iter().find(|&&(named, _)| named == number) {
        Some(&(_, name)) => name.into(),
        None => number.to_string(),
    }
}

/// The name of each bit that is set. `names` goes by the position of the bit.
pub fn names_of_bits(bits: u32, names: Names) -> Vec<String> {
    (0..u32::BITS)
        .filter(|bit| bits >> bit & 1 != 0)
        .map(|bit| name_of(bit, names))
        .collect()
}

pub fn list(items: &[String]) -> String {
    if items.is_empty() {
        "none".into()
    } else {
        items.join(", ")
    }
}

pub fn numbers(numbers: &[u32]) -> String {
    list(&numbers.iter().map(u32::to_string).collect::<Vec<_>>())
}

/// Such as `32` or `16 to 64`.
pub fn range([least, most]: [u32; 2]) -> String {
    if least == most {
        least.to_string()
    } else {
        format!("{least} to {most}")
    }
}

/// Such as `xz`.
pub fn columns(mask: u32) -> String {
    if mask & 15 == 0 {
        "none".into()
    } else {
        names_of_bits(mask & 15, &[(0, "x"), (1, "y"), (2, "z"), (3, "w")]).concat()
    }
}

pub fn stage_name(number: u32) -> &'static str {
    Stage::from_number(number).map_or("unknown", Stage::name)
}

pub fn resource_kind_name(number: u32) -> &'static str {
    ResourceKind::from_number(number).map_or("unknown", ResourceKind::name)
}

/// Such as `t2, space 0` or `u0 to u3, space 1`.
pub fn registers(class: ResourceClass, space: u32, lower: u32, upper: u32) -> String {
    let letter = class.letter();
    match upper {
        _ if lower == u32::MAX => "unbound".into(),
        _ if upper == lower => format!("{letter}{lower}, space {space}"),
        u32::MAX => format!("{letter}{lower} onwards, space {space}"),
        _ => format!("{letter}{lower} to {letter}{upper}, space {space}"),
    }
}

/// The names of the bits in an SFI0 word.
pub fn feature_names(features: u64) -> Vec<String> {
    let native_16_bit = (ShaderFlags::LOW_PRECISION | ShaderFlags::NATIVE_LOW_PRECISION).features();
    let mut flags = ShaderFlags::default();
    let mut unnamed = features & !native_16_bit;
    flags.set(
        ShaderFlags::NATIVE_LOW_PRECISION,
        features & native_16_bit != 0,
    );
    for flag in (0..64)
        .map(|bit| ShaderFlags(1 << bit))
        .filter(|flag| features != 0 && features & flag.features() != 0)
    {
        flags |= flag;
        unnamed &= !flag.features();
    }
    flags
        .names()
        .into_iter()
        .map(String::from)
        .chain((unnamed != 0).then(|| format!("{unnamed:#x}")))
        .collect()
}
