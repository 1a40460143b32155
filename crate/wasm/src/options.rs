//! A JavaScript options object, read strictly: a misspelt option is an error, not a default.

use dxil_prep::{
    Denormals, Diagnostic, Dialect, Edition, Emit, Error, Language, MatrixOrder, Options, Packing,
    RootSignatureVersion, RunOptions,
};
use wasm_bindgen::JsValue;

use crate::diagnostics::diagnostic;
use crate::includes::read_includes;
use crate::keys::{Accepted, Key, find_key};
use crate::naga_options;
use crate::pictures::read_pictures;
use crate::values::{
    Thrown, array, boolean, choice, limit, object, parse, properties, read, string, strings,
    wrong_value,
};

const MATRIX_ORDERS: &[(&str, MatrixOrder)] = &[
    ("column-major", MatrixOrder::ColumnMajor),
    ("row-major", MatrixOrder::RowMajor),
];
const DENORMALS: &[(&str, Denormals)] = &[
    ("any", Denormals::Any),
    ("preserve", Denormals::Preserve),
    ("ftz", Denormals::FlushToZero),
];
const PACKINGS: &[(&str, Packing)] = &[
    ("prefix-stable", Packing::PrefixStable),
    ("optimized", Packing::Optimized),
];

/// The property with which the wrapper marks naga's HLSL: its entry, its profile, and whether it has
/// 16-bit types.
const TRANSLATED: &str = "translated";

/// The options of one call.
#[derive(Default)]
pub struct Call {
    pub options: Options,
    pub run: RunOptions,
    /// The steps that `trace` prints, if not all.
    pub show: Option<Vec<u32>>,
}

impl Call {
    pub fn new(accepted: Accepted, given: &JsValue) -> Thrown<Call> {
        let mut call = Call::default();
        if given.is_undefined() {
            return Ok(call);
        }
        let mut translated: Option<(String, String, bool)> = None;
        for (name, value) in properties("options", given, "an object")? {
            if name == TRANSLATED {
                translated = Some(read(TRANSLATED, &value, "left out")?);
                continue;
            }
            let key = find_key(accepted, &name)?;
            if !value.is_undefined() {
                call.set(key, &value)?;
            }
        }
        if let Some((entry, profile, has_16_bit_types)) = translated {
            call.options = call
                .options
                .for_translated(&entry, &profile, has_16_bit_types);
        }
        let stops_early = call.options.stop_before.is_some() || call.options.stop_after.is_some();
        if stops_early && call.options.emit != Emit::Text {
            return Err(wrong_value("emit", "ll when the pipeline is stopped early"));
        }
        Ok(call)
    }

    fn set(&mut self, key: Key, value: &JsValue) -> Thrown<()> {
        let name: &str = key.into();
        let options = &mut self.options;
        match key {
            Key::Filename => options.path = Some(string(name, value)?),
            Key::Language => {
                options.language = Some(parse(
                    name,
                    value,
                    Language::from_name,
                    "hlsl, wgsl, glsl, spirv or ll",
                )?)
            }
            Key::Optimization => options.optimization = Some(read(name, value, "0, 1, 2 or 3")?),
            Key::Debug => options.debug = boolean(name, value)?,
            Key::Dialect => {
                let expected = format!("one of {}", Dialect::ALL.map(Dialect::name).join(", "));
                options.dialect = Some(parse(name, value, Dialect::from_name, &expected)?);
            }
            Key::RootSignature => options.root_signature = Some(string(name, value)?),
            Key::RootSignatureVersion => {
                let expected = "1.0, 1.1 or 1.2";
                let version = parse(name, value, RootSignatureVersion::from_name, expected)?;
                options.root_signature_version = Some(version);
            }
            Key::ValidatorVersion => {
                let expected = "a version, such as 1.8";
                let version = parse(name, value, Options::parse_version, expected)?;
                options.validator_version = Some(version);
            }
            Key::Inputs => options.inputs = Some(Options::parse_list(&string(name, value)?)),
            Key::Outputs => options.outputs = Some(Options::parse_list(&string(name, value)?)),
            Key::MaxInstructions => options.max_instructions = limit(name, value)? as usize,
            Key::Profile => options.profile = Some(string(name, value)?),
            Key::Entry => options.entry = Some(string(name, value)?),
            Key::Defines => options.defines = read_defines(value)?,
            Key::Includes => options.includes = read_includes(value)?,
            Key::IncludeDirectories => options.include_directories = strings(name, value)?,
            Key::HlslVersion => {
                let expected = "2016, 2017, 2018, 2021 or 202x";
                options.hlsl_version = parse(name, value, Edition::from_name, expected)?;
            }
            Key::Enable16BitTypes => options.enable_16bit_types = boolean(name, value)?,
            Key::MatrixOrder => options.matrix_order = choice(name, value, MATRIX_ORDERS)?,
            Key::IeeeStrict => options.ieee_strict = boolean(name, value)?,
            Key::Denormals => options.denormals = choice(name, value, DENORMALS)?,
            Key::AllResourcesBound => options.all_resources_bound = boolean(name, value)?,
            Key::ResourcesMayAlias => options.resources_may_alias = boolean(name, value)?,
            Key::ForbidDriverOptimization => {
                options.forbid_driver_optimization = boolean(name, value)?
            }
            Key::Packing => options.packing = choice(name, value, PACKINGS)?,
            Key::AutoBindingSpace => {
                options.auto_binding_space = Some(read(name, value, "the number of a space")?)
            }
            Key::ExportsByDefault => options.exports_by_default = boolean(name, value)?,
            Key::Exports => options.exports = strings(name, value)?,
            Key::ExportShadersOnly => options.export_shaders_only = boolean(name, value)?,
            Key::PayloadQualifiers => options.payload_qualifiers = Some(boolean(name, value)?),
            Key::RootSignatureMacro => options.root_signature_macro = Some(string(name, value)?),
            Key::Stage | Key::Overrides | Key::Bindings | Key::Varyings | Key::SkipChecks => {
                naga_options::set(options, key, value)?
            }
            Key::Validate => options.validate = boolean(name, value)?,
            Key::SkipPasses => options.skip_passes = strings(name, value)?,
            Key::Emit => {
                options.emit = parse(name, value, Emit::from_name, "container, bc, ll or hlsl")?
            }
            Key::StopBefore => options.stop_before = Some(string(name, value)?),
            Key::StopAfter => options.stop_after = Some(string(name, value)?),
            Key::Show => self.show = Some(read(name, value, "an array of step indices")?),
            Key::MaxSteps => self.run.max_steps = limit(name, value)? as u64,
            Key::Pictures => self.run.pictures = read_pictures(value)?,
        }
        Ok(())
    }

    /// The name of the main input.
    pub fn filename(&self) -> &str {
        self.options.path.as_deref().unwrap_or("input")
    }

    /// Converts diagnostics about this call's input.
    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) -> JsValue {
        array(diagnostics, |each| diagnostic(each, self.filename()))
    }

    /// What to throw for an error. `steps` are those of a trace, or `undefined`.
    pub fn refusal(&self, error: &Error, steps: JsValue) -> JsValue {
        object(&[
            ("diagnostics", self.diagnostics(error.diagnostics())),
            ("steps", steps),
        ])
    }

    /// Turns the library's error into what JavaScript catches.
    pub fn check<T>(&self, result: Result<T, Error>) -> Thrown<T> {
        result.map_err(|error| self.refusal(&error, JsValue::UNDEFINED))
    }
}

fn read_defines(given: &JsValue) -> Thrown<Vec<(String, String)>> {
    let expected = "an object with a string or a number under each name";
    let mut defines = Vec::new();
    for (name, value) in properties("defines", given, expected)? {
        let number = || value.as_f64().map(|number| number.to_string());
        let text = value.as_string().or_else(number);
        defines.push((name, text.ok_or_else(|| wrong_value("defines", expected))?));
    }
    Ok(defines)
}
