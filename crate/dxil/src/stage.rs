//! Stages, versions, shader models and the target triple.

use std::fmt;

use source::{Code, Diagnostic, Result, Span};

numbered! {
    /// What DXC calls a shader kind, named as in a triple and in `"hlsl.shader"`.
    Stage {
        Pixel "pixel", Vertex "vertex", Geometry "geometry", Hull "hull", Domain "domain", Compute "compute",
        Library "library", RayGeneration "raygeneration", Intersection "intersection", AnyHit "anyhit",
        ClosestHit "closesthit", Miss "miss", Callable "callable", Mesh "mesh", Amplification "amplification",
        Node "node",
    }
}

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
            _ if self >= Stage::Library => 3,
            _ => 0,
        }
    }

    pub fn has_thread_groups(self) -> bool {
        Stages(stages::GROUPS).contains(self)
    }

    pub fn is_ray_tracing(self) -> bool {
        (Stage::RayGeneration..=Stage::Callable).contains(&self)
    }
}

/// A set of stages: one bit for each, as RDAT holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stages(pub u16);

impl Stages {
    pub fn contains(self, stage: Stage) -> bool {
        self.0 >> stage as u16 & 1 != 0
    }
}

/// Bits of [`Stages`].
pub mod stages {
    use super::Stage;

    pub const PIXEL: u16 = 1 << Stage::Pixel as u16;
    pub const VERTEX: u16 = 1 << Stage::Vertex as u16;
    pub const GEOMETRY: u16 = 1 << Stage::Geometry as u16;
    pub const HULL: u16 = 1 << Stage::Hull as u16;
    pub const DOMAIN: u16 = 1 << Stage::Domain as u16;
    pub const COMPUTE: u16 = 1 << Stage::Compute as u16;
    pub const LIBRARY: u16 = 1 << Stage::Library as u16;
    pub const RAY_GENERATION: u16 = 1 << Stage::RayGeneration as u16;
    pub const INTERSECTION: u16 = 1 << Stage::Intersection as u16;
    pub const ANY_HIT: u16 = 1 << Stage::AnyHit as u16;
    pub const CLOSEST_HIT: u16 = 1 << Stage::ClosestHit as u16;
    pub const MISS: u16 = 1 << Stage::Miss as u16;
    pub const CALLABLE: u16 = 1 << Stage::Callable as u16;
    pub const MESH: u16 = 1 << Stage::Mesh as u16;
    pub const AMPLIFICATION: u16 = 1 << Stage::Amplification as u16;
    pub const NODE: u16 = 1 << Stage::Node as u16;

    pub const ANY: u16 = u16::MAX;
    pub const GRAPHICS: u16 = VERTEX | HULL | DOMAIN | GEOMETRY | PIXEL | MESH;
    pub const GROUPS: u16 = COMPUTE | MESH | AMPLIFICATION | NODE;
    pub const QUADS: u16 = LIBRARY | PIXEL | GROUPS;
    pub const HITS: u16 = LIBRARY | INTERSECTION | ANY_HIT | CLOSEST_HIT;
    pub const TRACERS: u16 = LIBRARY | RAY_GENERATION | CLOSEST_HIT | MISS;
    pub const RAYS: u16 = HITS | TRACERS | CALLABLE;
}

/// The version of DXIL, of a validator or of a shader model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
}

impl Version {
    /// The newest DXIL that we know, and the first validator that has all of it.
    pub const NEWEST: Version = Version::new(1, 8);

    /// The newest validator whose containers we know.
    pub const NEWEST_VALIDATOR: Version = Version::new(1, 9);

    pub const fn new(major: u32, minor: u32) -> Version {
        Version { major, minor }
    }

    /// Reads `1.8`.
    pub fn parse(text: &str) -> Option<Version> {
        let (major, minor) = text.split_once('.')?;
        Some(Version::new(major.parse().ok()?, minor.parse().ok()?))
    }

    pub fn at_least(self, major: u32, minor: u32) -> bool {
        self >= Version::new(major, minor)
    }

    /// Refuses a shader model that is newer than ours, before its new operations and types cause
    /// other errors.
    pub fn require_known_model(self, span: Span) -> Result<()> {
        let newest = Version::new(6, Version::NEWEST.minor);
        if self <= newest {
            return Ok(());
        }
        let message = format!("shader model {self} is not supported: the newest is {newest}");
        let remedy = format!("compile the shader for shader model {newest} or earlier");
        Err(Diagnostic::error(Code::Rule("Sm.Name"), message)
            .at(span)
            .help(remedy)
            .into())
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}

/// A stage at shader model 6.`minor`. Prints as `cs_6_0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShaderModel {
    pub stage: Stage,
    pub minor: u32,
}

/// The triple of finished DXIL.
pub const TRIPLE: &str = "dxil-ms-dx";

/// The data layout of finished DXIL.
pub fn data_layout(native_16_bit: bool) -> &'static str {
    if native_16_bit {
        "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
    } else {
        "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
    }
}

impl ShaderModel {
    pub fn is_library(self) -> bool {
        self.stage == Stage::Library
    }

    pub fn dxil_version(self) -> Version {
        Version::new(1, self.minor)
    }

    /// Reads `dxil[v1.N]-vendor-shadermodel6.N-stage`, which stands at `span`. The vendor may be
    /// left out. A ray tracing or node stage gives a library, as does a missing stage.
    pub fn from_triple(triple: &str, span: Span) -> Result<ShaderModel> {
        let refuse = |reason: &str| {
            let help = "a DXIL triple looks like dxil-pc-shadermodel6.6-compute; clang sets it from -T cs_6_6";
            Diagnostic::error(
                Code::Target,
                format!("the target triple \"{triple}\" {reason}"),
            )
            .at(span)
            .help(help)
        };
        let mut fields = triple.split('-');
        let version = fields
            .next()
            .and_then(|arch| arch.strip_prefix("dxil"))
            .ok_or_else(|| refuse("is not DXIL"))?;
        let model = fields.find_map(|field| field.strip_prefix("shadermodel"));
        let model = model.ok_or_else(|| refuse("names no shader model"))?;
        let minor = match Version::parse(model) {
            Some(Version { major: 6, minor }) if minor <= Version::NEWEST.minor => minor,
            None if model == "6" => 0,
            None if model == "6.x" => Version::NEWEST.minor,
            _ => return Err(refuse("has a shader model outside 6.0 to 6.8").into()),
        };
        if !version.is_empty() && version.strip_prefix('v').and_then(Version::parse).is_none() {
            return Err(refuse("is not DXIL").into());
        }
        let stage = fields.next().map_or(Some(Stage::Library), Stage::from_name);
        let stage = stage.ok_or_else(|| refuse("names no shader stage"))?;
        Ok(ShaderModel {
            stage: if stage.profile() == "lib" {
                Stage::Library
            } else {
                stage
            },
            minor,
        })
    }
}

impl fmt::Display for ShaderModel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}_6_{}", self.stage.profile(), self.minor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(triple: &str) -> String {
        match ShaderModel::from_triple(triple, Span::NONE) {
            Ok(model) => model.to_string(),
            Err(error) => error.diagnostics()[0].message.replace(triple, ""),
        }
    }

    #[test]
    fn triples_give_their_shader_model() {
        assert_eq!(read("dxilv1.5-unknown-shadermodel6.5-compute"), "cs_6_5");
        assert_eq!(read("dxil--shadermodel6.0-pixel"), "ps_6_0");
        assert_eq!(read("dxil-pc-shadermodel6.3-miss"), "lib_6_3");
    }

    #[test]
    fn a_wrong_triple_is_told_what_it_lacks() {
        assert!(read("x86_64-pc-linux-gnu").ends_with("is not DXIL"));
        assert!(read(TRIPLE).ends_with("names no shader model"));
        assert!(read("dxil-pc-shadermodel6.9-compute").ends_with("outside 6.0 to 6.8"));
        assert!(read("dxil-pc-shadermodel6.0-gnu").ends_with("names no shader stage"));
    }
}
