//! WGSL, GLSL and SPIR-V, which naga turns into HLSL.

use std::borrow::Cow;

use dxil::{ShaderModel, Stage};
use source::{Code, Diagnostic, Error, Result, Setting};
use translator::{EntryStage, Outline, Source, Translated};

use super::language::{Language, stage_of_path};
use super::options::Options;
use super::profile::Profile;

/// A source in any language.
#[derive(Clone)]
pub enum SourceFile<'a> {
    /// Text in the language that the options tell.
    Text(Cow<'a, str>),
    /// SPIR-V.
    Spirv(Cow<'a, [u8]>),
}

impl<'a> SourceFile<'a> {
    /// SPIR-V, if the options or the first bytes say so, and else text in any encoding.
    pub fn of_bytes(bytes: &'a [u8], options: &Options) -> Result<SourceFile<'a>> {
        let looks_like_spirv = options.language.is_none() && translator::is_spirv(bytes);
        if looks_like_spirv || options.source_language() == Language::Spirv {
            return Ok(SourceFile::Spirv(bytes.into()));
        }
        Ok(SourceFile::Text(source::decode(bytes)?))
    }

    pub(crate) fn language(&self, options: &Options) -> Language {
        match self {
            SourceFile::Text(_) => options.source_language(),
            SourceFile::Spirv(_) => Language::Spirv,
        }
    }

    /// [`translate`], for a caller that decodes text by itself.
    pub fn translate(&self, options: &Options) -> Result<Translated> {
        self.with_naga(options, naga::translate)
    }

    /// [`outline`], for a caller that decodes text by itself.
    pub fn outline(&self, options: &Options) -> Result<Outline> {
        self.with_naga(options, naga::outline)
    }

    /// For each line of the translation, its line in the source, or 0 if it has none.
    pub fn source_lines(&self, options: &Options) -> Result<Vec<u32>> {
        self.with_naga(options, naga::source_lines)
    }

    fn with_naga<T>(
        &self,
        options: &Options,
        action: fn(Source, &translator::Options) -> Result<T>,
    ) -> Result<T> {
        let language = self.language(options);
        let source = match (self, language) {
            (SourceFile::Spirv(bytes), _) => Source::Spirv(bytes),
            (SourceFile::Text(text), Language::Wgsl) => Source::Wgsl(text),
            (SourceFile::Text(text), Language::Glsl) => Source::Glsl(text),
            (_, Language::Spirv) => {
                let message = "SPIR-V is binary, and the input was given as text";
                return Err(Error::usage(message, "give its bytes"));
            }
            (_, Language::Hlsl | Language::Llvm) => {
                let message = "only WGSL, GLSL and SPIR-V are translated to HLSL";
                return Err(Diagnostic::error(Code::Usage, message)
                    .help("if the input is one of those, say so")
                    .suggest(Setting::Language, Some("wgsl"))
                    .into());
            }
        };
        options.check(language)?;
        let model = shader_model(options)?;
        let share = translator::Options {
            entry: options.entry.as_deref(),
            stage: stage(options, model)?,
            minor: model.map(|(_, minor)| minor),
            defines: &options.defines,
            overrides: &options.overrides,
            bindings: &options.bindings,
            varyings: options.varyings.as_deref(),
            skip_checks: &options.skip_checks,
        };
        action(source, &share)
    }
}

/// Gives an entry of a WGSL, GLSL or SPIR-V file as the HLSL that [`compile`](crate::compile)
/// would go on with.
pub fn translate(file: &[u8], options: &Options) -> Result<Translated> {
    SourceFile::of_bytes(file, options)?.translate(options)
}

/// The entries and the overrides of a WGSL, GLSL or SPIR-V file.
pub fn outline(file: &[u8], options: &Options) -> Result<Outline> {
    SourceFile::of_bytes(file, options)?.outline(options)
}

pub fn entry_stage(stage: Stage) -> Option<EntryStage> {
    EntryStage::from_name(stage.name())
}

/// The stage and the minor number of the profile.
fn shader_model(options: &Options) -> Result<Option<(EntryStage, u32)>> {
    let Some(profile) = options.parsed_profile()? else {
        return Ok(None);
    };
    if let Profile::Shader(ShaderModel { stage, minor }) = profile
        && let Some(stage) = entry_stage(stage)
    {
        return Ok(Some((stage, minor)));
    }
    let message = "WGSL, GLSL and SPIR-V compile only to vs, ps, cs, ms and as profiles";
    Err(Error::usage(
        message,
        "choose one of those, or leave the profile out",
    ))
}

/// The stage that the options, the profile and the file's name state, if they agree.
fn stage(options: &Options, model: Option<(EntryStage, u32)>) -> Result<Option<EntryStage>> {
    let of_profile = model.map(|(stage, _)| stage);
    let of_path = options.path.as_deref().and_then(stage_of_path);
    let stated = [
        (options.stage, "the chosen stage"),
        (of_profile, "the profile's stage"),
        (of_path, "the stage in the file's name"),
    ];
    let mut stated = stated
        .into_iter()
        .filter_map(|(stage, what)| Some((stage?, what)));
    let Some((stage, what)) = stated.next() else {
        return Ok(None);
    };
    match stated.find(|&(other, _)| other != stage) {
        None => Ok(Some(stage)),
        Some((other, other_what)) => {
            let message = format!(
                "{what} is {}, and {other_what} is {}",
                stage.name(),
                other.name()
            );
            Err(Diagnostic::error(Code::Target, message).into())
        }
    }
}

#[cfg(any(feature = "wgsl", feature = "glsl", feature = "spirv"))]
use translator as naga;

/// Without a call of naga, the linker leaves it out even where another package builds it.
#[cfg(not(any(feature = "wgsl", feature = "glsl", feature = "spirv")))]
mod naga {
    use source::{Error, Result};
    use translator::{Options, Source};

    pub fn translate<T>(_: Source, _: &Options) -> Result<T> {
        let message = "this build of dxil-prep does not read WGSL, GLSL or SPIR-V";
        Err(Error::usage(
            message,
            "turn on the Cargo feature wgsl, glsl or spirv",
        ))
    }

    pub use translate as outline;
    pub use translate as source_lines;
}
