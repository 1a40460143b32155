//! The keys of a pipeline file, as serde reads them.
//!
//! A `RawValue` is read later, once it is known what it should hold.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::comparison::Comparison;

use super::format::Format;
pub use super::json::Whole;

use dxil::Stage;

/// Direct3D's limit on a texture's side.
pub const LONGEST_SIDE: u32 = 16384;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct File<'a> {
    #[serde(borrow)]
    pub groups: Option<&'a RawValue>,
    pub wave_size: Option<&'a RawValue>,
    pub resources: Option<&'a RawValue>,
    pub inputs: Option<&'a RawValue>,
    pub targets: Option<&'a RawValue>,
    pub draw: Option<&'a RawValue>,
    pub pixel: Option<&'a RawValue>,
    pub pixel_size: Option<Whole<1, LONGEST_SIDE>>,
}

/// The keys of a resource that say which others it has.
#[derive(Deserialize)]
pub struct ResourceHead<'a> {
    #[serde(borrow)]
    pub register: Option<&'a RawValue>,
    pub space: Option<Whole>,
    pub name: Option<String>,
    pub stage: Option<Visibility>,
}

/// The only shader of a draw that sees a resource.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Visibility {
    Vertex,
    Pixel,
}

impl Visibility {
    pub fn stage(self) -> Stage {
        match self {
            Visibility::Vertex => Stage::Vertex,
            Visibility::Pixel => Stage::Pixel,
        }
    }
}

/// A buffer, a texture, an input or a target.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct DataEntry<'a> {
    pub name: Option<String>,
    pub register: Option<IgnoredAny>,
    pub space: Option<IgnoredAny>,
    pub stage: Option<IgnoredAny>,
    pub format: Option<Format>,
    pub channels: Option<Whole<1, 4>>,
    #[serde(borrow)]
    pub values: Option<&'a RawValue>,
    pub hex: Option<&'a RawValue>,
    pub members: Option<&'a RawValue>,
    pub size: Option<Whole>,
    pub clear: Option<&'a RawValue>,
    pub png: Option<String>,
    pub counter: Option<Whole>,
    pub width: Option<Whole<1, LONGEST_SIDE>>,
    pub height: Option<Whole<1, LONGEST_SIDE>>,
    pub depth: Option<Whole<1, LONGEST_SIDE>>,
    pub mips: Option<Whole<1, 15>>,
    pub samples: Option<Whole<1, 32>>,
    pub per_instance: Option<bool>,
    pub blend: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct SamplerEntry<'a> {
    #[serde(rename = "name")]
    _name: Option<IgnoredAny>,
    #[serde(rename = "register")]
    _register: Option<IgnoredAny>,
    #[serde(rename = "space")]
    _space: Option<IgnoredAny>,
    #[serde(rename = "stage")]
    _stage: Option<IgnoredAny>,
    pub filter: Option<Filter>,
    pub mip_filter: Option<Filter>,
    #[serde(borrow)]
    pub address: Option<&'a RawValue>,
    pub border: Option<&'a RawValue>,
    pub compare: Option<Comparison>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct DrawEntry {
    pub vertices: Option<Whole>,
    pub instances: Option<Whole>,
    pub indices: Option<Vec<Whole>>,
    pub topology: Option<Topology>,
    pub cull: Option<Cull>,
    pub front_face: Option<Winding>,
    pub depth_compare: Option<Comparison>,
    pub depth_write: Option<bool>,
    /// This key and the next two are known only so that their refusal can say why.
    pub blend: Option<IgnoredAny>,
    pub stencil: Option<IgnoredAny>,
    pub samples: Option<Whole<1, 32>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topology {
    TriangleList,
    TriangleStrip,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cull {
    None,
    Front,
    Back,
}

/// The order of a triangle's corners as they are seen in the target.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Winding {
    Clockwise,
    CounterClockwise,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Filter {
    Point,
    Linear,
}

/// The keys that name pictures, without all others.
#[derive(Deserialize)]
pub struct PictureKeys {
    pub resources: Option<Vec<PictureKey>>,
    pub targets: Option<Vec<PictureKey>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct PictureKey {
    pub png: Option<String>,
}
