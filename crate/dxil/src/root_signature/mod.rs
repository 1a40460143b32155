//! Root signatures: one model, with its metadata, HLSL string and binary forms, and its rules.
//!
//! Every element is a kind and a set of 32-bit fields, so each form is a table of which fields come
//! in which order.

mod binary;
mod bindings;
mod fields;
mod metadata;
mod parse;
mod print;
mod rules;
mod static_sampler;
#[cfg(test)]
mod tests;

use fields::Field;
pub use metadata::{
    Definition, is_root_signature_module, read_definitions, set_serialized, take_serialized,
};
pub use static_sampler::StaticSampler;

use crate::ResourceClass as Class;
use source::Span;

/// The version of a root signature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum RootSignatureVersion {
    /// 1.0.
    V1_0 = 1,
    /// 1.1, which adds flags to root descriptors and descriptor ranges.
    #[default]
    V1_1 = 2,
    /// 1.2, which adds flags to static samplers.
    V1_2 = 3,
}

impl RootSignatureVersion {
    const ALL: [Self; 3] = [Self::V1_0, Self::V1_1, Self::V1_2];

    /// `1.0`, `1.1` or `1.2`.
    pub fn name(self) -> &'static str {
        ["1.0", "1.1", "1.2"][self as usize - 1]
    }

    /// The version that [`name`](Self::name) spells so.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|version| version.name() == name)
    }

    /// The version that metadata and `RTS0` number so.
    fn from_number(number: u32) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|&version| version as u32 == number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    RootFlags,
    Constants,
    Descriptor(Class),
    Table,
    Range(Class),
    StaticSampler,
}

impl Kind {
    /// The kinds of root parameter, in the order that `RTS0` numbers them.
    const PARAMETERS: [Kind; 5] = [
        Kind::Table,
        Kind::Constants,
        Kind::Descriptor(Class::CBuffer),
        Kind::Descriptor(Class::Srv),
        Kind::Descriptor(Class::Uav),
    ];

    /// What may stand at the top level of a root signature.
    fn roots() -> impl Iterator<Item = Kind> {
        Kind::PARAMETERS
            .into_iter()
            .chain([Kind::RootFlags, Kind::StaticSampler])
    }

    /// What may stand in a descriptor table.
    fn ranges() -> impl Iterator<Item = Kind> {
        Class::ALL.iter().copied().map(Kind::Range)
    }

    /// Its name in HLSL. Metadata has the same, but with `Root` before a root descriptor's.
    fn keyword(self) -> &'static str {
        match self {
            Kind::RootFlags => "RootFlags",
            Kind::Constants => "RootConstants",
            Kind::Descriptor(class) | Kind::Range(class) => class.name(),
            Kind::Table => "DescriptorTable",
            Kind::StaticSampler => "StaticSampler",
        }
    }

    /// The class of the registers that it binds.
    fn class(self) -> Option<Class> {
        match self {
            Kind::RootFlags | Kind::Table => None,
            Kind::Constants => Some(Class::CBuffer),
            Kind::Descriptor(class) | Kind::Range(class) => Some(class),
            Kind::StaticSampler => Some(Class::Sampler),
        }
    }
}

/// As a count, "unbounded"; as an offset in a table, "append".
const UNBOUNDED: u32 = u32::MAX;

#[derive(Clone, Debug)]
struct Element {
    kind: Kind,
    /// Indexed by `Field`. Floats are held as their bits.
    values: [u32; Field::COUNT],
    /// A table's ranges.
    ranges: Vec<Element>,
    span: Span,
}

impl Element {
    fn new(kind: Kind, span: Span) -> Element {
        Element {
            kind,
            values: Field::defaults(),
            ranges: Vec::new(),
            span,
        }
    }
}

impl std::ops::Index<Field> for Element {
    type Output = u32;

    fn index(&self, field: Field) -> &u32 {
        &self.values[field as usize]
    }
}

impl std::ops::IndexMut<Field> for Element {
    fn index_mut(&mut self, field: Field) -> &mut u32 {
        &mut self.values[field as usize]
    }
}

#[derive(Clone, Debug)]
pub struct RootSignature {
    pub version: RootSignatureVersion,
    /// Its record in the metadata.
    pub span: Span,
    flags: Element,
    parameters: Vec<Element>,
    samplers: Vec<Element>,
}

impl RootSignature {
    fn new(version: RootSignatureVersion) -> RootSignature {
        let flags = Element::new(Kind::RootFlags, Span::NONE);
        RootSignature {
            version,
            span: Span::NONE,
            flags,
            parameters: Vec::new(),
            samplers: Vec::new(),
        }
    }

    fn add(&mut self, element: Element) {
        match element.kind {
            Kind::RootFlags => self.flags = element,
            Kind::StaticSampler => self.samplers.push(element),
            _ => self.parameters.push(element),
        }
    }

    /// Every element with the top-level one that it belongs to: its table for a range, else itself.
    fn elements(&self) -> impl Iterator<Item = (&Element, &Element)> {
        let roots = [&self.flags]
            .into_iter()
            .chain(&self.parameters)
            .chain(&self.samplers);
        roots.flat_map(|root| {
            [root]
                .into_iter()
                .chain(&root.ranges)
                .map(move |element| (element, root))
        })
    }

    /// Whether only version 1.2 can say the same.
    pub fn has_sampler_flags(&self) -> bool {
        self.samplers
            .iter()
            .any(|sampler| sampler[Field::SamplerFlags] != 0)
    }

    /// Changes the version. Fields that it gains mean what their absence did; those that it loses
    /// are dropped.
    pub fn convert(&mut self, version: RootSignatureVersion) {
        let old = std::mem::replace(&mut self.version, version);
        self.edit_elements(&|element| {
            for &field in element
                .kind
                .all_fields()
                .iter()
                .filter(|field| field.since() > old.min(version))
            {
                element[field] = field.value_when_absent(element.kind);
            }
        });
    }

    /// Makes every later error about it point at `span`.
    pub fn place_at(&mut self, span: Span) {
        self.span = span;
        self.edit_elements(&|element| element.span = span);
    }

    fn edit_elements(&mut self, edit: &dyn Fn(&mut Element)) {
        for root in [&mut self.flags]
            .into_iter()
            .chain(&mut self.parameters)
            .chain(&mut self.samplers)
        {
            edit(root);
            root.ranges.iter_mut().for_each(edit);
        }
    }
}
