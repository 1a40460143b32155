//! The `RTS0` part: a header, the parameters' headers, their payloads and the static samplers, all
//! in 32-bit words.

use source::{Code, Diagnostic, Error, Result, Span, limits};

use super::element::Element;
use super::error::too_many_elements;
use super::fields::{Field, present};
use super::kind::Kind;
use super::signature::RootSignature;
use super::version::RootSignatureVersion as Version;
use crate::ResourceClass as Class;

const WORD_BYTES: u32 = 4;
pub const HEADER_BYTES: u32 = 24;
const PARAMETER_HEADER_BYTES: u32 = 12;
/// A table starts with the number of its ranges, and their offset.
const TABLE_HEADER_BYTES: u32 = 8;

/// The fields that follow one another in an element's payload.
fn payload(kind: Kind, version: Version) -> impl Iterator<Item = Field> {
    // The root flags are in the part's header, and a parameter's visibility is in its own.
    let fields = match kind {
        Kind::RootFlags | Kind::Table => &[][..],
        Kind::Constants => &[Field::Register, Field::Space, Field::Constants],
        Kind::Descriptor(_) => &[Field::Register, Field::Space, Field::DescriptorFlags],
        Kind::Range(_) => &[
            Field::Count,
            Field::BaseRegister,
            Field::Space,
            Field::RangeFlags,
            Field::Offset,
        ],
        Kind::StaticSampler => kind.all_fields(),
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
            self.samplers.len() as u32,
            self.samplers_offset(),
            self.flags[Field::RootFlags],
        ];
        let mut offset = HEADER_BYTES + PARAMETER_HEADER_BYTES * self.parameters.len() as u32;
        for parameter in &self.parameters {
            let number = Kind::PARAMETERS
                .iter()
                .take_while(|&&kind| kind != parameter.kind)
                .count();
            words.extend([number as u32, parameter[Field::Visibility], offset]);
            offset += self.size_of(parameter);
        }
        for element in self.roots().flat_map(Element::with_ranges) {
            match element.kind {
                Kind::Table => {
                    let ranges_offset = WORD_BYTES * words.len() as u32 + TABLE_HEADER_BYTES;
                    words.extend([element.ranges.len() as u32, ranges_offset]);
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
            Kind::Table => TABLE_HEADER_BYTES + self.range_size() * element.ranges.len() as u32,
            kind => WORD_BYTES * payload(kind, self.version).count() as u32,
        }
    }

    /// The bytes of one range: its class and its payload.
    pub(super) fn range_size(&self) -> u32 {
        let fields = payload(Kind::Range(Class::Srv), self.version).count() as u32;
        WORD_BYTES * (1 + fields)
    }

    pub(super) fn samplers_offset(&self) -> u32 {
        let size = |parameter| PARAMETER_HEADER_BYTES + self.size_of(parameter);
        HEADER_BYTES + self.parameters.iter().map(size).sum::<u32>()
    }

    /// Reads an `RTS0` part whose data starts at byte `base` of its file. The values are not
    /// checked: see [`Self::check`].
    pub fn read(data: &[u8], base: usize) -> Result<RootSignature> {
        let mut reader = Reader {
            data,
            base,
            offset: 0,
            elements: 0,
        };
        let number = reader.word()?;
        let version =
            Version::from_number(number).ok_or_else(|| reader.unknown("version", number))?;
        let parameters = reader.word()?;
        let mut next_header = reader.word()? as usize;
        let samplers = reader.word()?;
        let samplers_offset = reader.word()? as usize;
        let mut signature = RootSignature::new(version);
        signature.flags[Field::RootFlags] = reader.word()?;

        for _ in 0..parameters {
            reader.offset = next_header;
            let number = reader.word()?;
            let kind = *Kind::PARAMETERS
                .get(number as usize)
                .ok_or_else(|| reader.unknown("parameter type", number))?;
            let visibility = reader.word()?;
            let payload_offset = reader.word()? as usize;
            next_header = reader.offset;
            reader.offset = payload_offset;
            let mut parameter = reader.element(kind, version)?;
            parameter[Field::Visibility] = visibility;
            signature.add(parameter);
        }
        reader.offset = samplers_offset;
        for _ in 0..samplers {
            signature.add(reader.element(Kind::StaticSampler, version)?);
        }
        Ok(signature)
    }
}

struct Reader<'a> {
    data: &'a [u8],
    base: usize,
    offset: usize,
    /// Elements are counted because tables can share their ranges, so that a small part names very
    /// many.
    elements: usize,
}

impl Reader<'_> {
    fn error(&self, offset: usize, message: String) -> Error {
        Diagnostic::error(Code::RootSignature, message)
            .at_byte(self.base + offset.min(self.data.len()))
            .into()
    }

    /// An error about the word just read.
    fn unknown(&self, what: &str, value: u32) -> Error {
        self.error(
            self.offset - WORD_BYTES as usize,
            format!("the root signature has the unknown {what} {value}"),
        )
    }

    fn word(&mut self) -> Result<u32> {
        let Some(bytes) = self.data.get(self.offset..).and_then(<[u8]>::first_chunk) else {
            return Err(self.error(
                self.offset,
                "the root signature reaches past the end of its part".into(),
            ));
        };
        self.offset += WORD_BYTES as usize;
        Ok(u32::from_le_bytes(*bytes))
    }

    fn element(&mut self, kind: Kind, version: Version) -> Result<Element> {
        self.elements += 1;
        if self.elements > limits::ROOT_SIGNATURE_ELEMENTS {
            return Err(self.error(self.offset, too_many_elements()));
        }
        let mut element = Element::new(kind, Span::NONE);
        for field in payload(kind, version) {
            element[field] = self.word()?;
        }
        if kind == Kind::Table {
            let count = self.word()?;
            self.offset = self.word()? as usize;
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
