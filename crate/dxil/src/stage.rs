//! Shader stages, and sets of them.

use bitflags::bitflags;
use strum::{EnumString, FromRepr, IntoStaticStr, VariantArray};

use crate::lookups::lookups;

/// What DXC calls a shader kind, named as in a triple and in `"hlsl.shader"`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumString,
    FromRepr,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Stage {
    Pixel,
    Vertex,
    Geometry,
    Hull,
    Domain,
    Compute,
    Library,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Mesh,
    Amplification,
    Node,
}

lookups!(Stage);

impl Stage {
    /// The name in `!dx.shaderModel`. Ray tracing and node shaders exist only in libraries.
    pub fn profile(self) -> &'static str {
        match self {
            Stage::Pixel => "ps",
            Stage::Vertex => "vs",
            Stage::Geometry => "gs",
            Stage::Hull => "hs",
            Stage::Domain => "ds",
            Stage::Compute => "cs",
            Stage::Mesh => "ms",
            Stage::Amplification => "as",
            _ => "lib",
        }
    }

    pub fn from_profile(profile: &str) -> Option<Stage> {
        Stage::ALL
            .iter()
            .copied()
            .find(|stage| stage.profile() == profile)
    }

    /// The minor number of the first shader model that has it.
    pub fn since(self) -> u32 {
        match self {
            Stage::Node => 8,
            Stage::Mesh | Stage::Amplification => 5,
            _ if self == Stage::Library || self.is_ray_tracing() => 3,
            _ => 0,
        }
    }

    pub fn has_thread_groups(self) -> bool {
        Stages::GROUPS.has(self)
    }

    pub fn is_mesh_or_amplification(self) -> bool {
        matches!(self, Stage::Mesh | Stage::Amplification)
    }

    pub fn is_ray_tracing(self) -> bool {
        self != Stage::Library && Stages::RAYS.has(self)
    }
}

/// A set of stages: one bit for each, as RDAT holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stages(pub u16);

bitflags! {
    impl Stages: u16 {
        const PIXEL = 1 << Stage::Pixel as u16;
        const VERTEX = 1 << Stage::Vertex as u16;
        const GEOMETRY = 1 << Stage::Geometry as u16;
        const HULL = 1 << Stage::Hull as u16;
        const DOMAIN = 1 << Stage::Domain as u16;
        const COMPUTE = 1 << Stage::Compute as u16;
        const LIBRARY = 1 << Stage::Library as u16;
        const RAY_GENERATION = 1 << Stage::RayGeneration as u16;
        const INTERSECTION = 1 << Stage::Intersection as u16;
        const ANY_HIT = 1 << Stage::AnyHit as u16;
        const CLOSEST_HIT = 1 << Stage::ClosestHit as u16;
        const MISS = 1 << Stage::Miss as u16;
        const CALLABLE = 1 << Stage::Callable as u16;
        const MESH = 1 << Stage::Mesh as u16;
        const AMPLIFICATION = 1 << Stage::Amplification as u16;
        const NODE = 1 << Stage::Node as u16;

        const ANY = !0;
        /// The stages of the graphics pipeline that know their view.
        const GRAPHICS = Self::VERTEX.bits() | Self::HULL.bits() | Self::DOMAIN.bits()
            | Self::GEOMETRY.bits() | Self::PIXEL.bits() | Self::MESH.bits();
        /// The stages that run in thread groups.
        const GROUPS = Self::COMPUTE.bits() | Self::MESH.bits() | Self::AMPLIFICATION.bits()
            | Self::NODE.bits();
        /// Where lanes form quads.
        const QUADS = Self::LIBRARY.bits() | Self::PIXEL.bits() | Self::GROUPS.bits();
        /// Where a ray has hit something.
        const HITS = Self::LIBRARY.bits() | Self::INTERSECTION.bits() | Self::ANY_HIT.bits()
            | Self::CLOSEST_HIT.bits();
        /// Where a ray can be traced.
        const TRACERS = Self::LIBRARY.bits() | Self::RAY_GENERATION.bits()
            | Self::CLOSEST_HIT.bits() | Self::MISS.bits();
        /// The ray tracing stages, and the library functions that they call.
        const RAYS = Self::HITS.bits() | Self::TRACERS.bits() | Self::CALLABLE.bits();
    }
}

impl Stages {
    pub fn has(self, stage: Stage) -> bool {
        self.contains(stage.into())
    }

    /// The stages that are numbered no higher than `last`.
    pub(crate) fn through(last: Stage) -> Stages {
        Stages(u16::MAX >> (Stage::Node as u16 - last as u16))
    }
}

impl From<Stage> for Stages {
    fn from(stage: Stage) -> Stages {
        Stages(1 << stage as u16)
    }
}
