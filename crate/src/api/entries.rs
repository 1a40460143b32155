//! The entries that an HLSL source holds, for an editor that offers them.

use dxil::Stage;
use source::{Error, Result};

use super::compile::lowest_model;
use super::front_end::Hlsl;
use super::includes::BorrowedReader;
use super::options::Options;

/// A function that can be compiled as a shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// What [`Options::entry`] takes.
    pub name: String,
    /// Such as `pixel`. An entry for ray tracing has `library`.
    pub stage: &'static str,
    /// Every profile of that stage, from the oldest.
    pub profiles: Vec<String>,
}

/// The functions of an HLSL source whose attributes or semantics tell a stage, in the order of the
/// file.
pub fn entries(source: &str, options: &Options) -> Result<Vec<Entry>> {
    let front_end_options = options.for_front_end(None);
    let (found, _) = with_hlsl(source, options, |hlsl| {
        hlsl.read(|front_end, includes| front_end.entries(&front_end_options, includes))
    })?;
    let describe = |(name, stage): (String, Stage)| {
        let minors = stage.since()..=dxil::Version::NEWEST.minor;
        let profile = |minor| dxil::ShaderModel { stage, minor }.to_string();
        Entry {
            name,
            stage: stage.name(),
            profiles: minors.map(profile).collect(),
        }
    };
    Ok(found.into_iter().map(describe).collect())
}

/// The oldest profile of `stage` for which the options' entry compiles, or else the newest.
pub fn lowest_profile(source: &str, stage: &str, options: &Options) -> Result<String> {
    let Some(stage) = Stage::from_name(stage) else {
        let message = format!("`{stage}` is no stage");
        return Err(Error::usage(message, "name one, such as pixel"));
    };
    let model = with_hlsl(source, options, |hlsl| lowest_model(hlsl, Some(stage)))?;
    Ok(model.to_string())
}

fn with_hlsl<'a, T>(
    source: &'a str,
    options: &Options,
    action: impl FnOnce(Hlsl<'a, '_>) -> T,
) -> T {
    action(Hlsl {
        source,
        options,
        includes: BorrowedReader(&|path| options.includes.read(path)),
    })
}
