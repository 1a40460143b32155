//! Reads an entry's values, and lays out a texture's mip levels.

use serde_json::value::RawValue;

use super::data::{Data, Level};
use super::format::Format;
use super::json::Node;
use super::schema::{DataEntry, LONGEST_SIDE, Whole};
use crate::picture::{Picture, Pictures};
use crate::scalar::{self, Scalar};
use dxil::ResourceKind;
use source::{Code, Diagnostic, Result};

/// What the shader says about an entry, which stands for the keys that the entry leaves out.
#[derive(Clone, Copy)]
pub struct Declared {
    pub format: Format,
    pub channels: u32,
    pub kind: Option<ResourceKind>,
}

impl Declared {
    pub const NOTHING: Declared = Declared {
        format: Format::U32,
        channels: 1,
        kind: None,
    };
}

/// Reads entries, and keeps their bytes together under a limit.
pub struct DataReader<'a> {
    pictures: &'a Pictures,
    /// What the entries are, such as "resources".
    what: &'static str,
    limit: usize,
    used: usize,
}

impl<'a> DataReader<'a> {
    pub fn new(pictures: &'a Pictures, what: &'static str, limit: usize) -> DataReader<'a> {
        DataReader {
            pictures,
            what,
            limit,
            used: 0,
        }
    }

    pub fn read<'f>(
        &mut self,
        node: &Node<'f>,
        entry: &DataEntry<'f>,
        declared: Declared,
    ) -> Result<Data> {
        if entry.members.is_some() {
            let error = node.error("only a cbuffer or a structured buffer has `members`");
            return Err(error.into());
        }
        let picture = entry
            .png
            .as_ref()
            .map(|name| self.picture(node, name))
            .transpose()?;
        let default_format = if picture.is_some() {
            Format::UNORM8
        } else {
            declared.format
        };
        let mut data = Data {
            format: entry.format.unwrap_or(default_format),
            channels: entry.channels.map_or(declared.channels, Whole::get),
            bytes: Vec::new(),
            levels: Vec::new(),
            samples: entry.samples.map_or(1, Whole::get),
        };
        let texels = data.lay_out(node, entry, declared.kind, picture)?;
        let texture_bytes = texels.map(|count| count * data.element_bytes());
        let sources = [
            entry.values.is_some(),
            entry.hex.is_some(),
            entry.size.is_some(),
            entry.clear.is_some(),
        ];
        let source_count = sources.into_iter().filter(|&is_given| is_given).count()
            + usize::from(picture.is_some());
        if source_count > 1 || (source_count == 0 && texture_bytes.is_none()) {
            let keys = if texels.is_some() {
                "`values`, `hex`, `clear` and `png`"
            } else {
                "`values`, `hex` and `size`"
            };
            return Err(node.error(format!("this needs one of {keys}")).into());
        }

        if let Some(values) = entry.values {
            data.bytes = self.values(&node.member("values", values), data.format)?;
        } else if let Some(hex) = entry.hex {
            data.bytes = self.hex(&node.member("hex", hex))?;
        } else {
            let size = entry.size.map(|size| size.get().into()).or(texture_bytes);
            data.bytes = self.zeros(node, size.unwrap_or(0))?;
        }
        let given = data.bytes.len() as u64;
        if let Some(size) = texture_bytes
            && size != given
        {
            return Err(node
                .error(format!(
                    "this has {given} bytes, but its size and format call for {size}"
                ))
                .into());
        }
        if let Some(texel) = entry.clear {
            self.clear(&node.member("clear", texel), &mut data)?;
        }
        if let Some(picture) = picture {
            data.fill_from(picture);
        }
        Ok(data)
    }

    fn picture(&self, node: &Node, name: &str) -> Result<&'a Picture> {
        let Some(picture) = self.pictures.get(name) else {
            let error = node.error(format!("the picture `{name}` was not given"));
            return Err(error
                .help("hand it over under that name in the option `pictures`")
                .into());
        };
        if picture.width().max(picture.height()) > LONGEST_SIDE {
            return Err(node
                .error(format!(
                    "a side of `{name}` is longer than {LONGEST_SIDE} pixels"
                ))
                .into());
        }
        Ok(picture)
    }

    fn zeros(&mut self, node: &Node, size: u64) -> Result<Vec<u8>> {
        if size > (self.limit - self.used) as u64 {
            let message = format!("the {} hold more than {} bytes", self.what, self.limit);
            return Err(Diagnostic::error(Code::Limit, message)
                .at(node.span())
                .into());
        }
        self.used += size as usize;
        Ok(vec![0; size as usize])
    }

    fn values(&mut self, list: &Node, format: Format) -> Result<Vec<u8>> {
        let values: Vec<&RawValue> = list.read()?;
        let mut bytes = self.zeros(list, (values.len() * format.bytes()) as u64)?;
        for (index, value) in values.into_iter().enumerate() {
            let Some(bits) = format.parse(value.get().trim_matches('"')) else {
                return Err(list
                    .item(index, value)
                    .error(format!("this is no {} value", format.name))
                    .into());
            };
            scalar::write(
                &mut bytes,
                (index * format.bytes()) as u64,
                format.bytes(),
                bits,
            );
        }
        Ok(bytes)
    }

    fn hex(&mut self, node: &Node) -> Result<Vec<u8>> {
        let text: String = node.read()?;
        let digits = text
            .chars()
            .filter(|c| !c.is_whitespace())
            .map(|c| c.to_digit(16).map(|digit| digit as u8));
        let Some(digits) = digits
            .collect::<Option<Vec<u8>>>()
            .filter(|digits| digits.len() % 2 == 0)
        else {
            return Err(node.error("expected pairs of hexadecimal digits").into());
        };
        let mut bytes = self.zeros(node, digits.len() as u64 / 2)?;
        for (byte, pair) in bytes.iter_mut().zip(digits.chunks(2)) {
            *byte = pair[0] << 4 | pair[1];
        }
        Ok(bytes)
    }

    fn clear(&mut self, node: &Node, data: &mut Data) -> Result<()> {
        let texel = self.values(node, data.format)?;
        self.used -= texel.len();
        if texel.len() as u64 != data.element_bytes() {
            return Err(node
                .error(format!(
                    "expected one value for each channel: {}",
                    data.channels
                ))
                .into());
        }
        data.fill(&texel);
        Ok(())
    }
}

impl Data {
    /// Makes a texture's levels, and gives the number of its elements. A buffer has none.
    fn lay_out(
        &mut self,
        node: &Node,
        entry: &DataEntry,
        kind: Option<ResourceKind>,
        picture: Option<&Picture>,
    ) -> Result<Option<u64>> {
        let Some(width) = entry.width.map(Whole::get).or(picture.map(Picture::width)) else {
            let has_texture_keys = entry.height.is_some()
                || entry.depth.is_some()
                || entry.mips.is_some()
                || entry.samples.is_some()
                || entry.clear.is_some();
            if has_texture_keys || kind.is_some_and(ResourceKind::is_texture) {
                return Err(node
                    .error("this is a texture, so it needs `width` and `height`")
                    .into());
            }
            return Ok(None);
        };
        let is_cube = kind.is_some_and(ResourceKind::is_cube);
        let height = entry
            .height
            .map(Whole::get)
            .or(picture.map(Picture::height));
        let height = height.unwrap_or(if is_cube { width } else { 1 });
        let depth = entry.depth.map_or(if is_cube { 6 } else { 1 }, Whole::get);
        if is_cube && (width != height || !depth.is_multiple_of(6)) {
            return Err(node
                .error("a cube's faces are square, and its `depth` counts 6 for each cube")
                .into());
        }
        let mut size = [width, height, depth];
        if let Some(picture) = picture
            && (size != [picture.width(), picture.height(), 1] || self.samples != 1)
        {
            let message = format!(
                "the picture is one slice of {}x{} texels",
                picture.width(),
                picture.height()
            );
            return Err(node
                .error(message)
                .help("leave out `width`, `height`, `depth` and `samples`")
                .into());
        }

        let shrinking_axes = if kind == Some(ResourceKind::Texture3D) {
            3
        } else {
            2
        };
        let most_mips = size[..shrinking_axes]
            .iter()
            .fold(1, |most, side| most.max(side.ilog2() + 1));
        let mips = entry.mips.map_or(1, Whole::get);
        if mips > most_mips {
            return Err(node
                .error(format!("at this size, `mips` is from 1 to {most_mips}"))
                .into());
        }
        let mut count = 0;
        for _ in 0..mips {
            self.levels.push(Level { first: count, size });
            count += size.iter().fold(u64::from(self.samples), |count, &side| {
                count * u64::from(side)
            });
            for side in &mut size[..shrinking_axes] {
                *side = (*side / 2).max(1);
            }
        }
        Ok(Some(count))
    }

    /// Level 0 is the picture, and each further level is the one before it at half the size.
    fn fill_from(&mut self, picture: &Picture) {
        let mut picture = picture.clone();
        for level in self.levels.clone() {
            for (element, pixel) in (level.first..).zip(picture.rgba().chunks_exact(4)) {
                for (channel, &byte) in (0..self.channels).zip(pixel) {
                    let ty = if self.format.is_integer() {
                        scalar::I32
                    } else {
                        Scalar::Float
                    };
                    self.set(element, channel, ty, Format::UNORM8.load(byte.into(), ty));
                }
            }
            picture = picture.halved();
        }
    }
}
