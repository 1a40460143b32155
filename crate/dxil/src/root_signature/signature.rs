//! A whole root signature.

use std::iter::once;

use source::Span;

use super::element::Element;
use super::fields::Field;
use super::kind::Kind;
use super::version::RootSignatureVersion;

/// The flags, root parameters and static samplers of a pipeline.
#[derive(Clone, Debug)]
pub struct RootSignature {
    pub version: RootSignatureVersion,
    /// Its record in the metadata.
    pub span: Span,
    pub(super) flags: Element,
    pub(super) parameters: Vec<Element>,
    pub(super) samplers: Vec<Element>,
}

impl RootSignature {
    pub(super) fn new(version: RootSignatureVersion) -> RootSignature {
        let flags = Element::new(Kind::RootFlags, Span::NONE);
        RootSignature {
            version,
            span: Span::NONE,
            flags,
            parameters: Vec::new(),
            samplers: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, element: Element) {
        match element.kind {
            Kind::RootFlags => self.flags = element,
            Kind::StaticSampler => self.samplers.push(element),
            _ => self.parameters.push(element),
        }
    }

    /// The elements at the top level: the flags, the parameters, then the static samplers.
    pub(super) fn roots(&self) -> impl Iterator<Item = &Element> {
        once(&self.flags)
            .chain(&self.parameters)
            .chain(&self.samplers)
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
        let common = self.version.min(version);
        self.version = version;
        self.edit_elements(|element| {
            for &field in element.kind.all_fields() {
                if field.since() > common {
                    element[field] = field.value_when_absent(element.kind);
                }
            }
        });
    }

    /// Makes every later error about it point at `span`.
    pub fn place_at(&mut self, span: Span) {
        self.span = span;
        self.edit_elements(|element| element.span = span);
    }

    fn edit_elements(&mut self, edit: impl Fn(&mut Element)) {
        for root in once(&mut self.flags)
            .chain(&mut self.parameters)
            .chain(&mut self.samplers)
        {
            edit(root);
            for range in &mut root.ranges {
                edit(range);
            }
        }
    }
}

/// The root flag of a signature whose arguments come from a shader table.
const LOCAL_ROOT_SIGNATURE: u32 = 0x80;

impl RootSignature {
    pub fn is_local(&self) -> bool {
        self.flags[Field::RootFlags] & LOCAL_ROOT_SIGNATURE != 0
    }

    pub fn make_local(&mut self) {
        self.flags[Field::RootFlags] |= LOCAL_ROOT_SIGNATURE;
    }
}
