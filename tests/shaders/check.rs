//! Compiles one case, runs it and compares the values. It touches no file, so the browser's tests
//! use it too.

use dxil_prep::{Options, RunOptions, RunResource};
use serde_json::Value;

/// Gives the container. `case` is the text of the shader's `.json` file; without one the shader is
/// only compiled.
pub fn check(source: &str, case: Option<&str>) -> Result<Vec<u8>, String> {
    let container = dxil_prep::compile(source, &Options::default())
        .map_err(|error| error.to_string())?
        .bytes;
    let Some(case) = case else {
        return Ok(container);
    };
    let case: Value =
        serde_json::from_str(case).map_err(|error| format!("the .json file: {error}"))?;
    let pipeline = case["pipeline"].to_string();
    let output = dxil_prep::run(&container, &pipeline, &RunOptions::default())
        .map_err(|error| error.to_string())?;
    let resource = |name: &str| {
        output
            .resources
            .iter()
            .find(|found| found.name == name)
            .ok_or(format!("no `{name}`"))
    };

    let expected = case["expected"]
        .as_object()
        .filter(|expected| !expected.is_empty());
    for (name, values) in expected.ok_or("the .json file expects nothing")? {
        let values = values
            .as_array()
            .ok_or(format!("what is expected of `{name}` is no list"))?;
        compare(
            resource(name)?,
            values,
            case["epsilon"].as_f64().unwrap_or(0.0),
        )?;
    }
    for (name, count) in case["counters"].as_object().into_iter().flatten() {
        let counter = resource(name)?.counter.unwrap_or(0);
        if count.as_u64() != Some(counter.into()) {
            return Err(format!(
                "the counter of `{name}` is {counter}, expected {count}"
            ));
        }
    }
    Ok(container)
}

fn compare(resource: &RunResource, expected: &[Value], epsilon: f64) -> Result<(), String> {
    let (name, values): (_, Vec<String>) = (&resource.name, resource.values().collect());
    let all = values.join(", ");
    if values.len() != expected.len() {
        return Err(format!(
            "`{name}` has {} values, expected {}: {all}",
            values.len(),
            expected.len()
        ));
    }
    for (index, (got, want)) in values.iter().zip(expected).enumerate() {
        let want = want.as_str().map_or(want.to_string(), str::to_owned);
        if *got != want && !is_close(resource.format, got, &want, epsilon) {
            return Err(format!(
                "{name}[{index}] is {got}, expected {want}; all are {all}"
            ));
        }
    }
    Ok(())
}

/// With no epsilon, floats must be the same in their format, the sign of zero included.
fn is_close(format: &str, got: &str, want: &str, epsilon: f64) -> bool {
    let (Ok(got), Ok(want)) = (got.parse::<f64>(), want.parse::<f64>()) else {
        return false;
    };
    match format {
        "i16" | "i32" | "i64" | "u16" | "u32" | "u64" => false,
        _ if epsilon > 0.0 => (got - want).abs() <= epsilon,
        "f64" => got.to_bits() == want.to_bits(),
        _ => (got as f32).to_bits() == (want as f32).to_bits(),
    }
}
