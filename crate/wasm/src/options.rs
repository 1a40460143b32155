//! A JavaScript options object, read strictly: a misspelt option is an error, not a default.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};

use crate::values::{self, Thrown, misuse, object, read, strings, wrong_value};
use dxil_prep::{Diagnostic, Dialect, Emit, Error, Options, RootSignatureVersion, RunOptions};

/// The options that a function takes.
pub type Names = &'static [&'static str];

macro_rules! with_pass_options {
    ($($more:literal),*) => {
        &["filename", "dialect", "rootSignatureVersion", "rootSignature", "validatorVersion", "inputs", "outputs", $($more),*]
    };
}

pub const FILE: Names = &["filename"];
pub const ROOT_SIGNATURE: Names = &["filename", "rootSignatureVersion"];
pub const RUN: Names = &["filename", "maxSteps", "pictures"];
pub const OPT: Names = with_pass_options!();
pub const COMPILE: Names =
    with_pass_options!("validate", "skipPasses", "emit", "stopBefore", "stopAfter");
pub const TRACE: Names = with_pass_options!("validate", "skipPasses", "show");

/// The options of one call.
#[derive(Default)]
pub struct Call {
    filename: Option<String>,
    pub options: Options,
    pub run: RunOptions,
    /// The steps that `trace` prints, if not all.
    pub show: Option<Vec<u32>>,
}

impl Call {
    pub fn new(known: Names, given: &JsValue) -> Thrown<Call> {
        let mut call = Call::default();
        if given.is_undefined() {
            return Ok(call);
        }
        if !given.is_object() || Array::is_array(given) {
            return Err(wrong_value("options", "an object"));
        }
        for key in Object::keys(given.unchecked_ref::<Object>()) {
            let (name, value) = (
                key.as_string().unwrap_or_default(),
                Reflect::get(given, &key)?,
            );
            if !known.contains(&name.as_str()) {
                return Err(misuse(&[
                    "there is no option `",
                    &name,
                    "`; the options are ",
                    &known.join(", "),
                ]));
            }
            if !value.is_undefined() {
                call.set(&name, value)?;
            }
        }
        if call
            .options
            .stop_before
            .as_ref()
            .or(call.options.stop_after.as_ref())
            .is_some()
            && call.options.emit != Emit::Text
        {
            return Err(wrong_value("emit", "ll when the pipeline is stopped early"));
        }
        Ok(call)
    }

    fn set(&mut self, name: &str, value: JsValue) -> Thrown<()> {
        let text = || read::<String>(name, value.clone(), "a string");
        let semantics = || text().map(|list| Some(Options::parse_list(&list)));
        let options = &mut self.options;
        match name {
            "filename" => self.filename = Some(text()?),
            "emit" => {
                options.emit = Emit::from_name(&text()?)
                    .ok_or_else(|| wrong_value(name, "container, bc or ll"))?;
            }
            "dialect" => {
                let dialect = Dialect::from_name(&text()?);
                options.dialect = Some(
                    dialect
                        .ok_or_else(|| wrong_value(name, "llvm, clang21, clang22 or clang23"))?,
                );
            }
            "validatorVersion" => {
                let version = Options::parse_version(&text()?);
                options.validator_version =
                    Some(version.ok_or_else(|| wrong_value(name, "a version, such as 1.8"))?);
            }
            "rootSignatureVersion" => {
                let version = RootSignatureVersion::from_name(&text()?);
                options.root_signature_version =
                    Some(version.ok_or_else(|| wrong_value(name, "1.0, 1.1 or 1.2"))?);
            }
            "rootSignature" => options.root_signature = Some(text()?),
            "inputs" => options.inputs = semantics()?,
            "outputs" => options.outputs = semantics()?,
            "stopBefore" => options.stop_before = Some(text()?),
            "stopAfter" => options.stop_after = Some(text()?),
            "validate" => options.validate = read(name, value, "true or false")?,
            "skipPasses" => options.skip_passes = strings(name, value)?,
            "pictures" => self.run.pictures = super::run::read_pictures(&value)?,
            "show" => self.show = Some(read(name, value, "an array of step indices")?),
            _ => {
                let steps = value.as_f64().filter(|&steps| steps >= 1.0);
                self.run.max_steps =
                    steps.ok_or_else(|| wrong_value(name, "a positive number"))? as u64;
            }
        }
        Ok(())
    }

    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) -> JsValue {
        values::diagnostics(diagnostics, self.filename.as_deref().unwrap_or("input"))
    }

    /// What to throw for an error. `steps` are those of a trace, or `undefined`.
    pub fn refusal(&self, error: &Error, steps: JsValue) -> JsValue {
        object(&[
            ("diagnostics", self.diagnostics(error.diagnostics())),
            ("steps", steps),
        ])
    }

    pub fn check<T>(&self, result: Result<T, Error>) -> Thrown<T> {
        result.map_err(|error| self.refusal(&error, JsValue::UNDEFINED))
    }
}
