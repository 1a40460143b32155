//! The first step of a compilation: from text in any language to a module.

use dxil::root_signature::{RootSignatureVersion, set_serialized};
use dxil::shader_info::{Denormals, ShaderInfo};
use dxil::{ShaderModel, Version, define_dx_type};
use hlsl::{FrontEnd, Translation};
use ir::{Module, text};
use source::{Code, Diagnostic, Error, InlinedCalls, Result, Setting, Sources, Span};
use translator::Translated;

use super::blame;
use super::debug::embed_hlsl;
use super::includes::BorrowedReader;
use super::options::Options;
use super::profile::Profile;

/// The first shader model in which a shader can choose what happens to denormal numbers.
const DENORMALS_MINOR: u32 = 2;

const PAYLOAD_QUALIFIERS_MINOR: u32 = 6;

/// What a front end hands to the passes.
pub struct Input<'a> {
    pub module: Module,
    pub origin: Origin<'a>,
}

/// What is known about the texts that a module was made of.
pub struct Origin<'a> {
    pub sources: Sources<'a>,
    /// The front end's warnings, with their lines.
    pub warnings: Vec<Diagnostic>,
    /// The paths of the included files.
    pub dependencies: Vec<String>,
    /// What the main text is called, if it is HLSL that naga wrote.
    pub translated_name: Option<String>,
    pub translation: Option<translator::Translation>,
}

pub fn parse_llvm(source: &str) -> Result<Input<'_>> {
    let module = source::tidy(source).and_then(|text| text::parse_with(&text, define_dx_type));
    Ok(Input {
        module: module.map_err(|error| error.located(source))?,
        origin: Origin {
            sources: Sources::new(source),
            warnings: Vec::new(),
            dependencies: Vec::new(),
            translated_name: None,
            translation: None,
        },
    })
}

/// Goes on from naga's HLSL. `options` are those that it was written with.
pub fn read_translated(translated: Translated, options: &Options) -> Result<Input<'static>> {
    let translation = translated.translation;
    let options = options.for_translated(
        &translation.hlsl_entry,
        &translation.profile,
        translation.enable_16bit_types,
    );
    let hlsl = Hlsl {
        source: &translated.hlsl,
        options: &options,
        includes: BorrowedReader(&|_| Ok(None)),
    };
    let Input { module, origin } = hlsl.translate(Profile::parse(&translation.profile)?)?;
    let origin = Origin {
        sources: origin.sources.into_owned(),
        warnings: translated.warnings,
        dependencies: origin.dependencies,
        translated_name: origin.translated_name,
        translation: Some(translation),
    };
    Ok(Input { module, origin })
}

/// One HLSL file, with all that is needed to read it.
#[derive(Clone, Copy)]
pub struct Hlsl<'a, 'r> {
    pub source: &'a str,
    pub options: &'r Options,
    pub includes: BorrowedReader<'r>,
}

impl<'a> Hlsl<'a, '_> {
    pub fn translate(self, profile: Profile) -> Result<Input<'a>> {
        let (module, origin) = match profile {
            Profile::Shader(model) => self.shader(model)?,
            Profile::RootSignature(version) => self.root_signature(version)?,
        };
        Ok(Input { module, origin })
    }

    pub fn preprocess(self, profile: Option<Profile>) -> Result<(String, Origin<'a>)> {
        let model = match profile {
            Some(Profile::Shader(model)) => Some(model),
            _ => None,
        };
        let options = self.options.for_front_end(model);
        self.read(|front_end, includes| front_end.preprocess(&options, includes))
    }

    /// The first shader model of the stage that the entry states.
    pub fn stated_model(self) -> Result<ShaderModel> {
        let options = self.options.for_front_end(None);
        let (model, _) =
            self.read(|front_end, includes| front_end.stated_model(&options, includes))?;
        Ok(model)
    }

    fn shader(self, model: ShaderModel) -> Result<(Module, Origin<'a>)> {
        let options = self.options.for_front_end(Some(model));
        self.read(|front_end, includes| {
            let Translation {
                mut module,
                mut info,
            } = front_end.translate(&options, includes)?;
            state_choices(&mut info, self.options)?;
            narrow_exports(&mut info, self.options)?;
            info.write(&mut module);
            if self.options.debug {
                embed_hlsl(
                    &mut module,
                    &front_end.sources,
                    self.options,
                    &model.to_string(),
                );
            }
            Ok(module)
        })
    }

    /// A module that holds only the root signature in a macro. The entry's name may name the macro.
    fn root_signature(self, version: RootSignatureVersion) -> Result<(Module, Origin<'a>)> {
        let mut options = self.options.for_front_end(None);
        options.root_signature_macro = options.root_signature_macro.or(options.entry.take());
        self.read(|front_end, includes| {
            let Some(signature) = front_end.root_signature(&options, includes, version)? else {
                let message = "no macro with a root signature was found";
                return Err(Diagnostic::error(Code::RootSignature, message)
                    .help("name the macro as the entry")
                    .suggest(Setting::Entry, Some("MACRO"))
                    .into());
            };
            let mut module = Module::default();
            let triple = format!("dxil-unknown-shadermodel{}-rootsignature", version.name());
            module.triple = Some(triple);
            set_serialized(&mut module, &signature.write());
            Ok(module)
        })
    }

    /// Runs the front end, and gives its errors and warnings their lines.
    pub fn read<T>(
        mut self,
        action: impl FnOnce(&mut FrontEnd<'a>, &mut BorrowedReader) -> Result<T>,
    ) -> Result<(T, Origin<'a>)> {
        let mut front_end = FrontEnd::new(self.source);
        let result = action(&mut front_end, &mut self.includes);
        let mut origin = Origin {
            sources: front_end.sources,
            warnings: front_end.warnings,
            dependencies: front_end.dependencies,
            translated_name: None,
            translation: None,
        };
        if self.options.is_translated {
            origin.translated_name = self.options.path.clone();
            origin.warnings.clear();
        }
        let no_calls = InlinedCalls::default();
        origin.warnings.truncate(source::limits::DIAGNOSTICS);
        for warning in &mut origin.warnings {
            warning.locate(&origin.sources, &no_calls);
        }
        match result {
            Ok(made) => Ok((made, origin)),
            Err(error) => Err(origin.explain(error, &no_calls)),
        }
    }
}

impl Origin<'_> {
    /// Gives an error its lines, and puts the front end's warnings beside it.
    pub fn explain(&self, error: Error, calls: &InlinedCalls) -> Error {
        let mut error = error.located_in(&self.sources, calls);
        if let Some(name) = &self.translated_name {
            error = blame::in_translated_hlsl(error, name);
        }
        error.with_warnings(&self.warnings)
    }

    /// Whether the caller can act on a warning of a pass. None can about a line that naga wrote.
    pub fn concerns_caller(&self, warning: &Diagnostic) -> bool {
        self.translated_name.is_none() || warning.span == Span::NONE
    }
}

fn narrow_exports(info: &mut ShaderInfo, options: &Options) -> Result<()> {
    let is_narrowed = options.export_shaders_only || !options.exports.is_empty();
    if is_narrowed && !info.model.is_library() {
        let message = format!(
            "only a library has exports, and the target is {}",
            info.model
        );
        return Err(Diagnostic::error(Code::Usage, message)
            .help("choose a library's profile")
            .suggest(Setting::Profile, Some("lib_6_3"))
            .into());
    }
    if options.export_shaders_only {
        info.exports.clear();
    }
    Ok(())
}

/// Adds the choices that change no code, and that the front end therefore does not know.
fn state_choices(info: &mut ShaderInfo, options: &Options) -> Result<()> {
    let model = info.model;
    if options.denormals != Denormals::Any && model.minor < DENORMALS_MINOR {
        let message = format!("a denormal mode needs shader model 6.2, and the target is {model}");
        return Err(Diagnostic::error(Code::ShaderModel, message).into());
    }
    if options.payload_qualifiers == Some(true) && model.minor < PAYLOAD_QUALIFIERS_MINOR {
        let message =
            format!("payload qualifiers need shader model 6.6, and the target is {model}");
        return Err(Diagnostic::error(Code::ShaderModel, message).into());
    }
    info.validator_version = Some(Version::NEWEST);
    info.flags = options.compile_flags();
    info.packing = options.packing;
    info.denormals = options.denormals;
    Ok(())
}
