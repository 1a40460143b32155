//! The profiles that HLSL is compiled for, by DXC's names.

use dxil::root_signature::RootSignatureVersion;
use dxil::{ShaderModel, Stage, Version};
use source::{Code, Diagnostic, Error, Result, Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    Shader(ShaderModel),
    /// A root signature in a container of its own.
    RootSignature(RootSignatureVersion),
}

impl Profile {
    /// Reads `ps_6_0` or `rootsig_1_1`.
    pub fn parse(name: &str) -> Result<Profile> {
        let (stage, version) = name.split_once('_').unwrap_or((name, ""));
        let dotted = version.replace('_', ".");
        if stage == "rootsig" {
            let version = RootSignatureVersion::from_name(&dotted);
            return version
                .map(Profile::RootSignature)
                .ok_or_else(|| unknown(name));
        }
        if stage == "node" {
            let message = "dxil-prep does not compile work graphs from HLSL";
            return Err(Error::usage(message, "compile node shaders with DXC"));
        }
        if name == "lib_6_x" {
            let message = "`lib_6_x` is for DXC's linker, and dxil-prep does not link";
            return Err(instead(message, Stage::Library, Version::NEWEST.minor));
        }
        match (Stage::from_profile(stage), Version::parse(&dotted)) {
            (Some(stage), Some(version)) => shader_model(stage, version).map(Profile::Shader),
            _ => Err(unknown(name)),
        }
    }
}

fn shader_model(stage: Stage, version: Version) -> Result<ShaderModel> {
    let newest = Version::new(6, Version::NEWEST.minor);
    if version > newest {
        let message = format!("shader model {version} is not supported: the newest is {newest}");
        return Err(instead(message, stage, newest.minor));
    }
    if version.major < 6 {
        let message = format!("shader model {version} is older than DXIL, which starts at 6.0");
        return Err(instead(message, stage, stage.since()));
    }
    if version.minor < stage.since() {
        let message = format!("shader model {version} has no {} shaders", stage.name());
        return Err(instead(message, stage, stage.since()));
    }
    let minor = version.minor;
    Ok(ShaderModel { stage, minor })
}

fn instead(message: impl Into<String>, stage: Stage, minor: u32) -> Error {
    let nearest = ShaderModel { stage, minor }.to_string();
    Diagnostic::error(Code::Usage, message)
        .help("choose another profile")
        .suggest(Setting::Profile, Some(&nearest))
        .into()
}

fn unknown(name: &str) -> Error {
    let remedy = "a profile is vs, ps, cs, gs, hs, ds, ms, as or lib with a shader model, \
                  as in ps_6_0; or rootsig_1_0 or rootsig_1_1";
    Error::usage(format!("`{name}` is no profile"), remedy)
}
