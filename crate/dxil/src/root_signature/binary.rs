//! The `RTS0` part: a header, the parameters' headers, their payloads and the static samplers, all
//! in 32-bit words.

use super::fields::{Field, present};
use super::{Class, Element, Kind, RootSignature, RootSignatureVersion as Version};
use source::limits;
use source::{Code, Diagnostic, Error, Result, Span};

pub const HEADER_BYTES: u32 = 24;
const PARAMETER_HEADER_BYTES: u32 = 12;

/// The fields that follow one another in an element's payload.
fn payload(kind: Kind, version: Version) -> impl Iterator<Item = Field> {
    use Field::*;
    let fields = match kind {
        Kind::Range(_) => &[Count, BaseRegister, Space, RangeFlags, Offset],
        Kind::StaticSampler => kind.all_fields(),
        // A parameter's visibility is in its header.
        _ => &kind.all_fields()[1..],
    };
    present(fields, version)
}

impl RootSignature {
    /// The bytes of the `RTS0` part, laid out as DXC does.
    pub fn write(&self) -> Vec<u8> {
        let mut words = vec![
            self.version as u32,
            self.parameters.len() as u32,
            HEADER_BYTES,
        ];
        words.extend([
            self.samplers.len() as u32,
            self.samplers_offset(),
            self.flags[Field::RootFlags],
        ]);
        let mut offset = HEADER_BYTES + PARAMETER_HEADER_BYTES * self.parameters.len() as u32;
        for parameter in &self.parameters {
            let number = Kind::PARAMETERS
                .iter()
                .take_while(|&&kind| kind != parameter.kind)
                .count();
            words.extend([number as u32, parameter[Field::Visibility], offset]);
            offset += self.size_of(parameter);
        }
        for (element, _) in self.elements() {
            match element.kind {
                Kind::Table => {
                    words.extend([element.ranges.len() as u32, 4 * (words.len() as u32 + 2)])
                }
                Kind::Range(class) => words.push(class as u32),
                _ => {}
            }
            words.extend(payload(element.kind, self.version).map(|field| element[field]));
        }
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// The bytes of an element's payload, with a table's ranges.
    pub(super) fn size_of(&self, element: &Element) -> u32 {
        match element.kind {
            Kind::Table => 8 + self.range_size() * element.ranges.len() as u32,
            kind => 4 * payload(kind, self.version).count() as u32,
        }
    }

    pub(super) fn range_size(&self) -> u32 {
        4 + 4 * payload(Kind::Range(Class::Srv), self.version).count() as u32
    }

    pub(super) fn samplers_offset(&self) -> u32 {
        HEADER_BYTES
            + self
                .parameters
                .iter()
                .map(|parameter| PARAMETER_HEADER_BYTES + self.size_of(parameter))
                .sum::<u32>()
    }

    /// Reads an `RTS0` part whose data starts at byte `base` of its file. The values are not
    /// checked: see `check`.
    pub fn read(data: &[u8], base: usize) -> Result<RootSignature> {
        let mut reader = Reader {
            data,
            base,
            at: 0,
            elements: 0,
        };
        let number = reader.word()?;
        let version =
            Version::from_number(number).ok_or_else(|| reader.unknown("version", number))?;
        let (parameters, mut header) = (reader.word()?, reader.word()? as usize);
        let (samplers, samplers_offset) = (reader.word()?, reader.word()? as usize);
        let mut signature = RootSignature::new(version);
        signature.flags[Field::RootFlags] = reader.word()?;

        for _ in 0..parameters {
            reader.at = header;
            let number = reader.word()?;
            let kind = *Kind::PARAMETERS
                .get(number as usize)
                .ok_or_else(|| reader.unknown("parameter type", number))?;
            let (visibility, offset) = (reader.word()?, reader.word()? as usize);
            header = std::mem::replace(&mut reader.at, offset);
            let mut parameter = reader.element(kind, version)?;
            parameter[Field::Visibility] = visibility;
            signature.add(parameter);
        }
        reader.at = samplers_offset;
        for _ in 0..samplers {
            signature.add(reader.element(Kind::StaticSampler, version)?);
        }
        Ok(signature)
    }
}

struct Reader<'a> {
    data: &'a [u8],
    base: usize,
    at: usize,
    /// Counted because tables can share their ranges, so that a small part names very many.
    elements: usize,
}

impl Reader<'_> {
    fn error(&self, at: usize, message: String) -> Error {
        Diagnostic::error(Code::RootSignature, message)
            .at_byte(self.base + at.min(self.data.len()))
            .into()
    }

    /// An error about the word just read.
    fn unknown(&self, what: &str, value: u32) -> Error {
        self.error(
            self.at - 4,
            format!("the root signature has the unknown {what} {value}"),
        )
    }

    fn word(&mut self) -> Result<u32> {
        let Some(bytes) = self.data.get(self.at..).and_then(<[u8]>::first_chunk) else {
            return Err(self.error(
                self.at,
                "the root signature reaches past the end of its part".into(),
            ));
        };
        self.at += 4;
        Ok(u32::from_le_bytes(*bytes))
    }

    fn element(&mut self, kind: Kind, version: Version) -> Result<Element> {
        self.elements += 1;
        if self.elements > limits::ROOT_SIGNATURE_ELEMENTS {
            return Err(self.error(self.at, super::rules::too_many_elements()));
        }
        let mut element = Element::new(kind, Span::NONE);
        for field in payload(kind, version) {
            element[field] = self.word()?;
        }
        if kind == Kind::Table {
            let count = self.word()?;
            self.at = self.word()? as usize;
            for _ in 0..count {
                let number = self.word()?;
                let class =
                    Class::from_number(number).ok_or_else(|| self.unknown("range type", number))?;
                element
                    .ranges
                    .push(self.element(Kind::Range(class), version)?);
            }
        }
        Ok(element)
    }
}
