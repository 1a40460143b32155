//! What a caller can choose, and the share of it that each half of the compiler gets.

use dxil::root_signature::RootSignatureVersion;
use dxil::shader_info::{CompileFlags, Denormals, Packing};
use dxil::{Dialect, ShaderModel};
use hlsl::{Edition, MatrixOrder};
use lower::Emit;
use source::{Code, Diagnostic, Error, Result, Setting};
use translator::{Bindings, Check, EntryStage};

use super::includes::Includes;
use super::language::Language;
use super::profile::Profile;

const HIGHEST_OPTIMIZATION: u8 = lower::Options::HIGHEST_OPTIMIZATION;

/// Options of `compile` and `opt`. Start from `Options::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The language of the source. See [`Self::source_language`] for the default.
    pub language: Option<Language>,
    /// The path of the source, beside which its includes are looked for.
    pub path: Option<String>,
    /// From 0 to 3. LLVM text gets only what lowering needs by default, and the others 3.
    pub optimization: Option<u8>,
    /// Writes debug information, with the text and the paths of the sources. The code stays the same.
    pub debug: bool,

    /// The stage and shader model of HLSL, such as `ps_6_0`, `lib_6_3` or `rootsig_1_1`. Without
    /// it, an entry that states its stage gets the lowest shader model that serves.
    pub profile: Option<String>,
    /// The entry function. For HLSL it is `main` by default, and otherwise the only one there is.
    pub entry: Option<String>,
    /// Each macro's name, with any parameters, and its replacement.
    pub defines: Vec<(String, String)>,
    /// The files that `#include` can find.
    pub includes: Includes,
    /// Where among those files it looks, besides the directories of the open files.
    pub include_directories: Vec<String>,
    /// The edition of the language.
    pub hlsl_version: Edition,
    /// Whether `half` and `min16float` are 16 bits wide, and `int16_t` exists.
    pub enable_16bit_types: bool,
    /// The order in memory of a matrix that states none.
    pub matrix_order: MatrixOrder,
    /// Whether all arithmetic is `precise`.
    pub ieee_strict: bool,
    /// Expands the operands of `##` before it pastes them, as FXC does.
    pub legacy_macro_expansion: bool,
    /// What arithmetic on `float` does with denormal numbers. A choice needs shader model 6.2.
    pub denormals: Denormals,
    /// Promises the driver that every resource is bound.
    pub all_resources_bound: bool,
    /// Tells the driver that two views may be of one resource.
    pub resources_may_alias: bool,
    /// Tells the driver not to optimize.
    pub forbid_driver_optimization: bool,
    /// How signatures are packed.
    pub packing: Packing,
    /// The space of resources that state none. In a library, only this gives them registers.
    pub auto_binding_space: Option<u32>,
    /// Whether a library exports every function that is not `static`.
    pub exports_by_default: bool,
    /// The only functions that a library offers, as in `f;g,h=i`, where `i` gets two other names.
    pub exports: Vec<String>,
    /// Whether a library offers only its entries.
    pub export_shaders_only: bool,
    /// Whether the `read` and `write` of a `[raypayload]` count. They can from shader model 6.6,
    /// and by default do from 6.7.
    pub payload_qualifiers: Option<bool>,
    /// The macro that holds the root signature.
    pub root_signature_macro: Option<String>,

    /// The stage of GLSL, or of the entry to take from WGSL or SPIR-V.
    pub stage: Option<EntryStage>,
    /// The name or the id of each `override` or specialization constant, and its value: a number,
    /// `true` or `false`.
    pub overrides: Vec<(String, String)>,
    /// Where the groups and bindings of those languages go.
    pub bindings: Bindings,
    /// The locations of a vertex shader's outputs to keep: those that its pixel shader reads.
    pub varyings: Option<Vec<u32>>,
    /// The code for safety that those languages are to do without.
    pub skip_checks: Vec<Check>,
    /// Whether the source is HLSL that naga wrote, so that a fault in it is not the caller's.
    pub(crate) is_translated: bool,

    /// What to write.
    pub emit: Emit,
    /// The producer whose quirks apply, in place of the one that `!llvm.ident` names.
    pub dialect: Option<Dialect>,
    /// The major and minor of `!dx.valver`, in place of the module's. For HLSL that is 1.8.
    pub validator_version: Option<(u32, u32)>,
    /// An HLSL root signature string, in place of the source's.
    pub root_signature: Option<String>,
    /// The version to write a root signature in.
    pub root_signature_version: Option<RootSignatureVersion>,
    /// The HLSL semantics of the inputs of a vertex or pixel shader in LLVM text, in order.
    pub inputs: Option<Vec<String>>,
    /// The HLSL semantics of its outputs, in order.
    pub outputs: Option<Vec<String>>,
    /// Whether to validate. A container that is not validated is not signed.
    pub validate: bool,
    /// The instructions that the module may grow to.
    pub max_instructions: usize,
    /// Passes to leave out.
    pub skip_passes: Vec<String>,
    /// Stop before the first run of this pass, and write the module as text.
    pub stop_before: Option<String>,
    /// Stop after the first run of this pass, or after [the first step](Language::step_name), and
    /// write the module as text.
    pub stop_after: Option<String>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            language: None,
            path: None,
            optimization: None,
            debug: false,
            profile: None,
            entry: None,
            defines: Vec::new(),
            includes: Includes::default(),
            include_directories: Vec::new(),
            hlsl_version: Edition::default(),
            enable_16bit_types: false,
            matrix_order: MatrixOrder::default(),
            ieee_strict: false,
            legacy_macro_expansion: false,
            denormals: Denormals::default(),
            all_resources_bound: false,
            resources_may_alias: false,
            forbid_driver_optimization: false,
            packing: Packing::default(),
            auto_binding_space: None,
            exports_by_default: false,
            exports: Vec::new(),
            export_shaders_only: false,
            payload_qualifiers: None,
            root_signature_macro: None,
            stage: None,
            overrides: Vec::new(),
            bindings: Bindings::default(),
            varyings: None,
            skip_checks: Vec::new(),
            is_translated: false,
            emit: Emit::default(),
            dialect: None,
            validator_version: None,
            root_signature: None,
            root_signature_version: None,
            inputs: None,
            outputs: None,
            validate: true,
            max_instructions: source::limits::MODULE_INSTRUCTIONS,
            skip_passes: Vec::new(),
            stop_before: None,
            stop_after: None,
        }
    }
}

impl Options {
    /// The language that is stated, or else that of the path's extension. If neither tells, it is
    /// HLSL when there is a profile, and LLVM text otherwise.
    pub fn source_language(&self) -> Language {
        let of_path = || Language::of_path(self.path.as_deref()?);
        let of_profile = self.profile.as_ref().map(|_| Language::Hlsl);
        let known = self.language.or_else(of_path).or(of_profile);
        known.unwrap_or(Language::Llvm)
    }

    /// The items of a list with commas, for [`Self::inputs`] and the like.
    pub fn parse_list(text: &str) -> Vec<String> {
        text.split(',')
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(String::from)
            .collect()
    }

    /// The major and minor of a version such as `1.8`, for [`Self::validator_version`].
    pub fn parse_version(text: &str) -> Option<(u32, u32)> {
        lower::Options::parse_version(text)
    }

    /// An item of [`Self::defines`] from `NAME=VALUE`, or from `NAME`, whose value is 1.
    pub fn parse_define(text: &str) -> (String, String) {
        let (name, value) = text.split_once('=').unwrap_or((text, "1"));
        (name.into(), value.into())
    }

    /// Refuses what cannot be honoured for any source.
    pub(crate) fn check_alone(&self) -> Result<()> {
        if let Some(level) = self
            .optimization
            .filter(|&level| level > HIGHEST_OPTIMIZATION)
        {
            let message = format!("there is no optimization level {level}");
            return Err(Error::usage(message, "the levels are 0 to 3"));
        }
        self.parsed_profile().map(drop)
    }

    pub(crate) fn parsed_profile(&self) -> Result<Option<Profile>> {
        self.profile.as_deref().map(Profile::parse).transpose()
    }

    /// Refuses what cannot be honoured for a source in `language`.
    pub(crate) fn check(&self, language: Language) -> Result<()> {
        self.check_alone()?;
        if !language.is_translated() {
            self.check_without_naga()?;
        }
        match language {
            Language::Llvm => self.check_for_llvm(),
            _ => self.check_for_hlsl(),
        }
    }

    fn check_without_naga(&self) -> Result<()> {
        let choices = [
            ("a choice of stage", self.stage.is_some()),
            ("overrides", !self.overrides.is_empty()),
            ("a binding map", self.bindings != Bindings::default()),
            ("a choice of varyings", self.varyings.is_some()),
            ("a choice of checks", !self.skip_checks.is_empty()),
        ];
        let Some((choice, _)) = choices.into_iter().find(|&(_, is_made)| is_made) else {
            return Ok(());
        };
        let message = format!("only WGSL, GLSL and SPIR-V take {choice}");
        Err(Diagnostic::error(Code::Usage, message)
            .help("leave that option out, or if the input is one of those say so")
            .suggest(Setting::Language, Some("wgsl"))
            .into())
    }

    /// Leaves out the options that only WGSL, GLSL and SPIR-V take.
    pub(crate) fn without_naga(self) -> Options {
        Options {
            stage: None,
            overrides: Vec::new(),
            bindings: Bindings::default(),
            varyings: None,
            skip_checks: Vec::new(),
            ..self
        }
    }

    /// The options for the HLSL that naga wrote. Those that would change its meaning are reset.
    #[doc(hidden)]
    pub fn for_translated(&self, entry: &str, profile: &str, has_16_bit_types: bool) -> Options {
        let name = self.path.as_deref().unwrap_or("input");
        Options {
            language: Some(Language::Hlsl),
            path: Some(format!("{name}.hlsl")),
            profile: Some(profile.into()),
            entry: Some(entry.into()),
            defines: Vec::new(),
            // naga uses `?:` and `&&` on vectors.
            hlsl_version: Edition::Hlsl2018,
            enable_16bit_types: has_16_bit_types,
            matrix_order: MatrixOrder::default(),
            root_signature_macro: None,
            is_translated: true,
            ..self.clone().without_naga()
        }
    }

    fn check_for_llvm(&self) -> Result<()> {
        let choices = [
            ("profile", self.profile.is_some()),
            ("entry", self.entry.is_some()),
            ("16-bit types", self.enable_16bit_types),
            ("matrix order", self.matrix_order != MatrixOrder::default()),
            ("strictness", self.ieee_strict),
            ("denormal mode", self.denormals != Denormals::default()),
            ("shader flags", self.all_resources_bound),
            ("shader flags", self.resources_may_alias),
            ("shader flags", self.forbid_driver_optimization),
            ("packing", self.packing != Packing::default()),
            ("binding space", self.auto_binding_space.is_some()),
            ("exports", self.exports_by_default),
            ("exports", !self.exports.is_empty()),
            ("exports", self.export_shaders_only),
            ("payloads", self.payload_qualifiers.is_some()),
            ("root signature", self.root_signature_macro.is_some()),
        ];
        let Some((choice, _)) = choices.into_iter().find(|&(_, is_made)| is_made) else {
            return Ok(());
        };
        let message = format!("the input is read as LLVM text, which states its own {choice}");
        Err(Diagnostic::error(Code::Usage, message)
            .help("leave that option out, or if the input is HLSL say so")
            .suggest(Setting::Language, Some("hlsl"))
            .into())
    }

    fn check_for_hlsl(&self) -> Result<()> {
        if self.inputs.is_some() || self.outputs.is_some() {
            let message = "the source states the semantics of its own inputs and outputs";
            return Err(Error::usage(message, "give them only for LLVM text"));
        }
        if self.dialect.is_some_and(|dialect| dialect != Dialect::Llvm) {
            let message = "a dialect says which clang wrote LLVM text, and the input is none";
            return Err(Error::usage(message, "leave it out"));
        }
        Ok(())
    }

    pub(crate) fn for_front_end(&self, profile: Option<ShaderModel>) -> hlsl::Options {
        hlsl::Options {
            path: self.path.clone().unwrap_or_default(),
            debug_name: self.debug.then(|| self.hlsl_name().into()),
            profile,
            entry: self.entry.clone(),
            edition: self.hlsl_version,
            defines: self.defines.clone(),
            include_directories: self.include_directories.clone(),
            has_16_bit_types: self.enable_16bit_types,
            matrix_order: self.matrix_order,
            is_ieee_strict: self.ieee_strict,
            expands_before_pasting: self.legacy_macro_expansion,
            auto_binding_space: self.auto_binding_space,
            exports_by_default: self.exports_by_default,
            exports: self.exports.clone(),
            payload_qualifiers: self.payload_qualifiers,
            root_signature_macro: self.root_signature_macro.clone(),
        }
    }

    /// What debug information calls HLSL. Without a path, that is DXC's name for it.
    pub(crate) fn hlsl_name(&self) -> &str {
        self.path.as_deref().unwrap_or("hlsl.hlsl")
    }

    pub(crate) fn compile_flags(&self) -> CompileFlags {
        CompileFlags {
            disable_optimizations: self.forbid_driver_optimization,
            all_resources_bound: self.all_resources_bound,
            resources_may_alias: self.resources_may_alias,
        }
    }

    pub(crate) fn for_back_end(&self, language: Language) -> lower::Options {
        let mut options = lower::Options::default();
        options.optimization = match language {
            Language::Llvm => self.optimization,
            _ => self.optimization.or(Some(HIGHEST_OPTIMIZATION)),
        };
        options.debug = self.debug;
        options.emit = self.emit;
        options.dialect = self.dialect;
        options.validator_version = self.validator_version;
        options.root_signature = self.root_signature.clone();
        options.root_signature_version = self.root_signature_version;
        options.inputs = self.inputs.clone();
        options.outputs = self.outputs.clone();
        options.validate = self.validate;
        options.max_instructions = self.max_instructions;
        options.skip_passes = self.skip_passes.clone();
        options.stop_before = self.stop_before.clone();
        options.stop_after = self.stop_after.clone();
        options
    }
}
