//! Versions, shader models and the target triple.

use std::fmt;

use ir::Module;
use source::{Code, Diagnostic, Result, Span};

use crate::stage::Stage;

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

/// The address space of groupshared memory.
pub const GROUPSHARED_SPACE: u32 = 3;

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
        ShaderModel::parse_triple(triple).map_err(|reason| {
            let message = format!("the target triple \"{triple}\" {reason}");
            let help = "a DXIL triple looks like dxil-pc-shadermodel6.6-compute; \
                        clang sets it from -T cs_6_6";
            Diagnostic::error(Code::Target, message)
                .at(span)
                .help(help)
                .into()
        })
    }

    /// The error says what is wrong with the triple.
    fn parse_triple(triple: &str) -> std::result::Result<ShaderModel, &'static str> {
        let mut fields = triple.split('-');
        let architecture = fields.next().unwrap_or_default();
        let version = architecture.strip_prefix("dxil").ok_or("is not DXIL")?;
        let model = fields
            .find_map(|field| field.strip_prefix("shadermodel"))
            .ok_or("names no shader model")?;
        let minor = match Version::parse(model) {
            Some(Version { major: 6, minor }) if minor <= Version::NEWEST.minor => minor,
            None if model == "6" => 0,
            None if model == "6.x" => Version::NEWEST.minor,
            _ => return Err("has a shader model outside 6.0 to 6.8"),
        };
        if !version.is_empty() && version.strip_prefix('v').and_then(Version::parse).is_none() {
            return Err("is not DXIL");
        }
        let mut stage = match fields.next() {
            Some(name) => Stage::from_name(name).ok_or("names no shader stage")?,
            None => Stage::Library,
        };
        if stage.profile() == "lib" {
            stage = Stage::Library;
        }
        Ok(ShaderModel { stage, minor })
    }
}

/// Whether `half` and `i16` have exactly 16 bits in a module from a front end, and are not a
/// minimum precision.
pub fn uses_native_16_bit(module: &Module) -> bool {
    let flag = module.module_flag("dx.nativelowprec");
    let is_requested = flag.and_then(|flag| module.md_as_int(flag)).unwrap_or(0) != 0;
    let triple = module.triple.as_deref().unwrap_or_default();
    is_requested && ShaderModel::parse_triple(triple).is_ok_and(|model| model.minor >= 2)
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
