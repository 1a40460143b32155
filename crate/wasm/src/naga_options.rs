//! The options of WGSL, GLSL and SPIR-V. Only the second wasm file reads their values.

use dxil_prep::Options;
use wasm_bindgen::JsValue;

use crate::keys::Key;
use crate::values::Thrown;

#[cfg(not(feature = "naga"))]
pub fn set(_: &mut Options, key: Key, _: &JsValue) -> Thrown<()> {
    let name: &str = key.into();
    Err(crate::values::misuse(&format!(
        "`{name}` is an option of WGSL, GLSL and SPIR-V"
    )))
}

#[cfg(feature = "naga")]
pub use reading::set;

#[cfg(feature = "naga")]
mod reading {
    use dxil_prep::{BindingMap, Bindings, Check, EntryStage};
    use js_sys::JSON;

    use super::{JsValue, Key, Options, Thrown};
    use crate::values::{misuse, parse, properties, read, strings, wrong_value};

    pub fn set(options: &mut Options, key: Key, value: &JsValue) -> Thrown<()> {
        let name: &str = key.into();
        match key {
            Key::Stage => {
                let expected = "vertex, pixel, compute, mesh or amplification";
                options.stage = Some(parse(name, value, EntryStage::from_name, expected)?);
            }
            Key::Overrides => options.overrides = read_overrides(value)?,
            Key::Bindings => options.bindings = read_bindings(value)?,
            Key::Varyings => options.varyings = Some(read(name, value, "an array of locations")?),
            _ => {
                let names = strings(name, value)?;
                let checks: Option<_> = names.iter().map(|name| Check::from_name(name)).collect();
                let expected = "an array with some of indices, loops and zeroing";
                options.skip_checks = checks.ok_or_else(|| wrong_value(name, expected))?;
            }
        }
        Ok(())
    }

    fn read_overrides(given: &JsValue) -> Thrown<Vec<(String, String)>> {
        let expected = "an object with a number or a boolean under each name";
        let mut overrides = Vec::new();
        for (name, value) in properties("overrides", given, expected)? {
            let number = value.as_f64().map(|number| number.to_string());
            let text = number.or(value.as_bool().map(|truth| truth.to_string()));
            overrides.push((
                name,
                text.ok_or_else(|| wrong_value("overrides", expected))?,
            ));
        }
        Ok(overrides)
    }

    fn read_bindings(given: &JsValue) -> Thrown<Bindings> {
        if given == "sdl" {
            return Ok(Bindings::Sdl);
        }
        let expected = "sdl, or a binding map";
        properties("bindings", given, expected)?;
        // Unlike a JavaScript object, JSON is read with an eye for unknown keys.
        let json = JSON::stringify(given).map_err(|_| wrong_value("bindings", expected))?;
        let map = BindingMap::from_json(&String::from(json));
        map.map(Bindings::Map).map_err(|error| {
            misuse(&format!(
                "in `bindings`: {}",
                error.diagnostics()[0].message
            ))
        })
    }
}
