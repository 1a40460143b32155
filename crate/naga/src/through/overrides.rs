//! The values of `override` and specialization constants.

use naga::back::PipelineConstants;
use naga::back::pipeline_constants::{PipelineConstantError, process_overrides};
use naga::valid::Capabilities;
use naga::{Module, Scalar, ScalarKind};
use source::{Code, Diagnostic, Result, Setting, Span, spelling};

use super::{faults, model};
use crate::translation::Override;

/// The largest finite `f16`.
const MOST_HALF: f64 = 65504.0;

/// The integers up to which the `f64` that naga takes is exact.
const MOST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// What naga calls a constant: its id, or else its name. Those with neither are naga's own.
fn key(constant: &naga::Override) -> Option<String> {
    constant
        .id
        .map(|id| id.to_string())
        .or(constant.name.clone())
}

fn name(constant: &naga::Override) -> Option<String> {
    constant.name.clone().or(key(constant))
}

fn scalar(module: &Module, constant: &naga::Override) -> Scalar {
    module.types[constant.ty]
        .inner
        .scalar()
        .unwrap_or(Scalar::F64)
}

fn type_name(scalar: Scalar) -> String {
    let bits = scalar.width * 8;
    match scalar.kind {
        ScalarKind::Bool => "bool".into(),
        ScalarKind::Sint => format!("i{bits}"),
        ScalarKind::Uint => format!("u{bits}"),
        _ => format!("f{bits}"),
    }
}

pub fn list(module: &Module) -> Vec<Override> {
    let constants = module.overrides.iter().map(|(_, constant)| constant);
    let listed = constants
        .filter(|constant| key(constant).is_some())
        .map(|constant| Override {
            name: constant.name.clone(),
            id: constant.id,
            type_name: type_name(scalar(module, constant)),
            has_default: constant.init.is_some(),
        });
    listed.collect()
}

/// The caller's values under naga's keys. Each names a constant of any entry, by name or by id.
pub fn values(module: &Module, given: &[(String, String)]) -> Result<PipelineConstants> {
    let mut values = PipelineConstants::default();
    for (wanted, text) in given {
        let is_meant = |constant: &naga::Override| {
            [key(constant), name(constant)].contains(&Some(wanted.clone()))
        };
        let Some((handle, constant)) = module
            .overrides
            .iter()
            .find(|(_, constant)| is_meant(constant))
        else {
            return Err(unknown(module, wanted).into());
        };
        let scalar = scalar(module, constant);
        let Some(value) = read_value(text, scalar) else {
            let message = format!(
                "`{text}` is no {} value, which `{wanted}` needs",
                type_name(scalar)
            );
            let place = faults::span(module.overrides.get_span(handle));
            return Err(Diagnostic::error(Code::Override, message).at(place).into());
        };
        values.insert(key(constant).unwrap_or_default(), value);
    }
    Ok(values)
}

fn unknown(module: &Module, wanted: &str) -> Diagnostic {
    let names: Vec<String> = module
        .overrides
        .iter()
        .filter_map(|(_, constant)| name(constant))
        .collect();
    let remedy = match spelling::nearest(wanted, &mut names.iter().map(String::as_str)) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if names.is_empty() => "it has none".into(),
        None => format!("it has `{}`", names.join("`, `")),
    };
    Diagnostic::error(
        Code::Override,
        format!("the source has no override `{wanted}`"),
    )
    .help(remedy)
}

/// naga would drop a fraction, and take any number for a `bool`.
fn read_value(text: &str, scalar: Scalar) -> Option<f64> {
    let value: f64 = match text {
        "true" if scalar == Scalar::BOOL => 1.0,
        "false" if scalar == Scalar::BOOL => 0.0,
        _ => text.parse().ok()?,
    };
    let integers = ((1_u128 << (scalar.width * 8)) as f64).min(MOST_EXACT);
    let is_whole = value.fract() == 0.0;
    let fits = match (scalar.kind, scalar.width) {
        (ScalarKind::Bool, _) => value == 0.0 || value == 1.0,
        (ScalarKind::Uint, _) => is_whole && (0.0..integers).contains(&value),
        (ScalarKind::Sint, _) => is_whole && (-integers / 2.0..integers / 2.0).contains(&value),
        (_, 2) => value.abs() <= MOST_HALF,
        (_, 4) => (value as f32).is_finite(),
        _ => value.is_finite(),
    };
    fits.then_some(value)
}

/// Makes constants of the overrides of a module that holds only what one entry uses.
pub fn apply(module: Module, mut values: PipelineConstants, entry: Span) -> Result<Module> {
    if module.overrides.is_empty() {
        return Ok(module);
    }
    let mut missing = Vec::new();
    let mut used = Vec::new();
    for (handle, constant) in module.overrides.iter() {
        let (Some(key), Some(name)) = (key(constant), name(constant)) else {
            continue;
        };
        if constant.init.is_none() && !values.contains_key(&key) {
            let example = if scalar(&module, constant) == Scalar::BOOL {
                "true"
            } else {
                "1"
            };
            let fault = Diagnostic::error(
                Code::Override,
                format!("the override `{name}` has no value"),
            );
            let fault = fault
                .at(faults::span(module.overrides.get_span(handle)))
                .help("give it one");
            missing.push(fault.suggest(Setting::Override, Some(&format!("{name}={example}"))));
        }
        used.push(key);
    }
    source::Error::unless_empty(missing)?;
    values.retain(|key, _| used.contains(key));

    let validated = model::validator(Capabilities::all()).validate(&module);
    let info = validated.map_err(|error| faults::of_validation(&error, Code::Invalid, entry))?;
    match process_overrides(&module, &info, None, &values) {
        Ok((module, _)) => Ok(module.into_owned()),
        Err(PipelineConstantError::ValidationError(error)) => {
            Err(faults::of_validation(&error, Code::Override, entry).into())
        }
        Err(error) => {
            let message = format!(
                "the overrides' values do not work: {}",
                faults::reasons(&error)
            );
            source::fail(Code::Override, entry, message)
        }
    }
}
