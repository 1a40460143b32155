//! A JavaScript options object, read strictly: a misspelt option is an error, not a default.

use dxil_prep::{Diagnostic, Dialect, Emit, Error, Options, RootSignatureVersion, RunOptions};
use strum::IntoStaticStr;
use wasm_bindgen::JsValue;

use crate::diagnostics::diagnostic;
use crate::pictures::read_pictures;
use crate::values::{
    Thrown, array, limit, misuse, object, parse, properties, read, string, strings, wrong_value,
};

/// A property of an options object.
#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum Key {
    Filename,
    Dialect,
    RootSignature,
    RootSignatureVersion,
    ValidatorVersion,
    Inputs,
    Outputs,
    MaxInstructions,
    Validate,
    SkipPasses,
    Emit,
    StopBefore,
    StopAfter,
    Show,
    MaxSteps,
    Pictures,
}

/// The options that a function takes, in groups that functions share.
pub type Accepted = &'static [&'static [Key]];

const PASS_KEYS: &[Key] = &[
    Key::Filename,
    Key::Dialect,
    Key::RootSignatureVersion,
    Key::RootSignature,
    Key::ValidatorVersion,
    Key::Inputs,
    Key::Outputs,
    Key::MaxInstructions,
];
const PIPELINE_KEYS: &[Key] = &[Key::Validate, Key::SkipPasses];
const OUTPUT_KEYS: &[Key] = &[Key::Emit, Key::StopBefore, Key::StopAfter];

pub const FILE: Accepted = &[&[Key::Filename]];
pub const ROOT_SIGNATURE: Accepted = &[&[Key::Filename, Key::RootSignatureVersion]];
pub const RUN: Accepted = &[&[Key::Filename, Key::MaxSteps, Key::Pictures]];
pub const OPT: Accepted = &[PASS_KEYS];
pub const COMPILE: Accepted = &[PASS_KEYS, PIPELINE_KEYS, OUTPUT_KEYS];
pub const TRACE: Accepted = &[PASS_KEYS, PIPELINE_KEYS, &[Key::Show]];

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
    pub fn new(accepted: Accepted, given: &JsValue) -> Thrown<Call> {
        let mut call = Call::default();
        if given.is_undefined() {
            return Ok(call);
        }
        for (name, value) in properties("options", given, "an object")? {
            let key = find_key(accepted, &name)?;
            if !value.is_undefined() {
                call.set(key, &value)?;
            }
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
            Key::Filename => self.filename = Some(string(name, value)?),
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
            Key::Validate => options.validate = read(name, value, "true or false")?,
            Key::SkipPasses => options.skip_passes = strings(name, value)?,
            Key::Emit => options.emit = parse(name, value, Emit::from_name, "container, bc or ll")?,
            Key::StopBefore => options.stop_before = Some(string(name, value)?),
            Key::StopAfter => options.stop_after = Some(string(name, value)?),
            Key::Show => self.show = Some(read(name, value, "an array of step indices")?),
            Key::MaxSteps => self.run.max_steps = limit(name, value)? as u64,
            Key::Pictures => self.run.pictures = read_pictures(value)?,
        }
        Ok(())
    }

    /// Converts diagnostics about this call's input.
    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) -> JsValue {
        let filename = self.filename.as_deref().unwrap_or("input");
        array(diagnostics, |each| diagnostic(each, filename))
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

fn find_key(accepted: Accepted, name: &str) -> Thrown<Key> {
    let keys = accepted.concat();
    let names: Vec<&str> = keys.iter().map(<&str>::from).collect();
    match names.iter().position(|known| *known == name) {
        Some(index) => Ok(keys[index]),
        None => Err(misuse(&format!(
            "there is no option `{name}`; the options are {}",
            names.join(", ")
        ))),
    }
}
