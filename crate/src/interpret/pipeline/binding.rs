//! One entry of a pipeline file's `resources`.

use super::format::{FORMATS, Format};
use super::json::{Json, Object};
use super::place::Place;
use super::sampler::{self, Sampler};
use crate::diagnostic::{Result, Span, fail};
use crate::dxil::{ResourceKind, ResourceProperties};
use crate::interpret::scalar;
use crate::interpret::shader::View;
use crate::limits;

const KEYS: &str =
    "name, register, space, format, channels, values, hex, size, counter, width, height, depth, mips, samples";

/// Direct3D's limit on a texture's side.
const LONGEST_SIDE: u32 = 16384;

pub struct Binding {
    pub name: String,
    pub place: Place,
    pub format: Format,
    pub channels: u32,
    pub bytes: Vec<u8>,
    /// `None` until it is given or used.
    pub counter: Option<u32>,
    /// A texture's mip levels; empty for all else.
    pub levels: Vec<Level>,
    pub samples: u32,
    pub sampler: Sampler,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Level {
    /// Elements in the levels before it.
    pub first: u64,
    /// Width, height, and depth or number of slices.
    pub size: [u32; 3],
}

impl Binding {
    pub fn parse(entry: Json, views: &[View], bytes_left: usize) -> Result<Binding> {
        let object = entry.object()?;
        let place = parse_place(entry, &object)?;
        object.allow_only(if place.bank.holds_samplers() { sampler::KEYS } else { KEYS })?;
        // An unbounded view of a heap says little about any one descriptor.
        let view = views.iter().find(|view| view.holds(place) && (view.count == 1 || !place.bank.is_heap()));
        let declared = view.map(|view| view.properties);
        let mut binding = Binding {
            name: object.get("name").map_or_else(|| Ok(place.to_string()), Json::string)?,
            place,
            format: parse_format(&object, declared)?,
            channels: object.integer("channels", 1, 4)?.unwrap_or(view.map_or(1, View::channels)),
            bytes: Vec::new(),
            counter: object.integer("counter", 0, u32::MAX)?,
            levels: Vec::new(),
            samples: object.integer("samples", 1, 32)?.unwrap_or(1),
            sampler: Sampler::parse(&object)?,
            span: entry.span(),
        };
        if !place.bank.holds_samplers() {
            let elements = binding.parse_levels(&object, declared.map(|declared| declared.kind))?;
            binding.parse_contents(&object, elements.map(|count| count * binding.element_bytes()), bytes_left)?;
        }
        Ok(binding)
    }

    pub fn element_bytes(&self) -> u64 {
        self.format.bytes() as u64 * u64::from(self.channels)
    }

    /// Gives the number of elements in a texture.
    fn parse_levels(&mut self, object: &Object, kind: Option<ResourceKind>) -> Result<Option<u64>> {
        let Some(width) = object.integer("width", 1, LONGEST_SIDE)? else {
            let is_texture = ["height", "depth", "mips", "samples"].iter().any(|key| object.get(key).is_some());
            return if is_texture || kind.is_some_and(ResourceKind::is_texture) {
                self.lacks_width()
            } else {
                Ok(None)
            };
        };
        let is_cube = matches!(kind, Some(ResourceKind::TextureCube | ResourceKind::TextureCubeArray));
        let height = object.integer("height", 1, LONGEST_SIDE)?.unwrap_or(if is_cube { width } else { 1 });
        let depth = object.integer("depth", 1, LONGEST_SIDE)?.unwrap_or(if is_cube { 6 } else { 1 });
        if is_cube && (width != height || depth % 6 != 0) {
            return fail("pipeline", self.span, "a cube's faces are square, and its `depth` counts 6 for each cube");
        }
        let shrinking = if kind == Some(ResourceKind::Texture3D) { 3 } else { 2 };
        let (mut size, mut first) = ([width, height, depth], 0);
        let most_mips = size[..shrinking].iter().fold(1, |most, side| most.max(side.ilog2() + 1));
        for _ in 0..object.integer("mips", 1, most_mips)?.unwrap_or(1) {
            self.levels.push(Level { first, size });
            first += size.iter().fold(u64::from(self.samples), |count, &side| count * u64::from(side));
            size[..shrinking].iter_mut().for_each(|side| *side = (*side / 2).max(1));
        }
        Ok(Some(first))
    }

    pub fn lacks_width<T>(&self) -> Result<T> {
        fail("pipeline", self.span, format!("`{}` is a texture, so it needs `width` and `height`", self.name))
    }

    fn parse_contents(&mut self, object: &Object, texture_bytes: Option<u64>, bytes_left: usize) -> Result<()> {
        let span = self.span;
        let zeros = |size: u64| match usize::try_from(size) {
            Ok(size) if size <= bytes_left => Ok(vec![0; size]),
            _ => fail("limit", span, format!("the resources hold more than {} bytes", limits::RUN_RESOURCE_BYTES)),
        };
        match (["values", "hex", "size"].map(|key| object.get(key)), texture_bytes) {
            ([Some(values), None, None], _) => {
                let (values, size) = (values.items()?, self.format.bytes());
                self.bytes = zeros((values.len() * size) as u64)?;
                for (index, value) in values.enumerate() {
                    let bits = self.format.parse(value.unquoted());
                    let bits = bits.ok_or_else(|| value.error(format!("this is no {} value", self.format.name)))?;
                    scalar::write(&mut self.bytes, (index * size) as u64, size, bits);
                }
            }
            ([None, Some(hex), None], _) => {
                let digits = hex_digits(hex)?;
                self.bytes = zeros(digits.len() as u64 / 2)?;
                self.bytes.iter_mut().zip(digits.chunks(2)).for_each(|(byte, pair)| *byte = pair[0] << 4 | pair[1]);
            }
            ([None, None, Some(size)], _) => self.bytes = zeros(size.integer(0, u32::MAX)?.into())?,
            ([None, None, None], Some(size)) => self.bytes = zeros(size)?,
            _ => return fail("pipeline", span, format!("`{}` needs one of `values`, `hex` and `size`", self.name)),
        }
        match texture_bytes {
            Some(size) if size != self.bytes.len() as u64 => {
                let (name, given) = (&self.name, self.bytes.len());
                fail("pipeline", span, format!("`{name}` has {given} bytes, but its size and format call for {size}"))
            }
            _ => Ok(()),
        }
    }
}

fn parse_place(entry: Json, object: &Object) -> Result<Place> {
    const HELP: &str = "write a register as HLSL does: t0, u1, b2, s3 or ResourceDescriptorHeap[4]";
    let register = object.get("register").ok_or_else(|| entry.error("this resource has no `register`").help(HELP))?;
    let space = object.integer("space", 0, u32::MAX)?.unwrap_or(0);
    let place = register.string().ok().and_then(|register| Place::parse(&register, space));
    place.ok_or_else(|| register.error("this is no register").help(HELP).into())
}

fn parse_format(object: &Object, declared: Option<ResourceProperties>) -> Result<Format> {
    let names = FORMATS.map(|format| format.name).join(", ");
    Ok(match (object.choice("format", &names)?, declared) {
        (Some(index), _) => FORMATS[index],
        (None, Some(declared)) => Format::of_component(declared.component_type),
        (None, None) => Format::U32,
    })
}

fn hex_digits(hex: Json) -> Result<Vec<u8>> {
    let text = hex.string()?;
    let digits = text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_digit(16).map(|digit| digit as u8));
    let digits = digits.collect::<Option<Vec<u8>>>().filter(|digits| digits.len() % 2 == 0);
    digits.ok_or_else(|| hex.error("expected pairs of hexadecimal digits").into())
}
