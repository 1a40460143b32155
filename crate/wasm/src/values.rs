//! JavaScript values, made and read.

use js_sys::{Array, Object, Reflect, Uint8Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};

/// A result whose error is what JavaScript catches.
pub type Thrown<T> = Result<T, JsValue>;

/// The name and the value of an object's property.
pub type Field = (&'static str, JsValue);

/// An object with those of the fields that are not `undefined`.
pub fn object(fields: &[Field]) -> JsValue {
    let object = JsValue::from(Object::new());
    for (name, value) in fields {
        if !value.is_undefined() {
            // A new plain object takes any property.
            Reflect::set(&object, &JsValue::from_str(name), value).unwrap_throw();
        }
    }
    object
}

pub fn array<T>(items: &[T], convert: impl Fn(&T) -> JsValue) -> JsValue {
    items.iter().map(convert).collect::<Array>().into()
}

pub fn texts(texts: &[String]) -> JsValue {
    array(texts, |text| text.into())
}

pub fn bytes(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).into()
}

/// What to throw for a wrong call. The wrapper makes a `TypeError` of it.
pub fn misuse(message: &str) -> JsValue {
    object(&[("misuse", message.into())])
}

pub fn wrong_value(name: &str, expected: &str) -> JsValue {
    misuse(&format!("`{name}` must be {expected}"))
}

/// Reads the argument or option `name`. `expected` says in words what a `T` is.
pub fn read<T: DeserializeOwned>(name: &str, value: &JsValue, expected: &str) -> Thrown<T> {
    serde_wasm_bindgen::from_value(value.clone()).map_err(|_| wrong_value(name, expected))
}

pub fn boolean(name: &str, value: &JsValue) -> Thrown<bool> {
    read(name, value, "true or false")
}

pub fn string(name: &str, value: &JsValue) -> Thrown<String> {
    read(name, value, "a string")
}

pub fn strings(name: &str, value: &JsValue) -> Thrown<Vec<String>> {
    read(name, value, "an array of strings")
}

/// Reads a string that `parser` must accept. `expected` says in words which strings it does.
pub fn parse<T>(
    name: &str,
    value: &JsValue,
    parser: fn(&str) -> Option<T>,
    expected: &str,
) -> Thrown<T> {
    parser(&string(name, value)?).ok_or_else(|| wrong_value(name, expected))
}

/// Reads a string that names one of `choices`.
pub fn choice<T: Copy>(name: &str, value: &JsValue, choices: &[(&str, T)]) -> Thrown<T> {
    let given = string(name, value)?;
    let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
    match names.iter().position(|known| *known == given) {
        Some(index) => Ok(choices[index].1),
        None => Err(wrong_value(name, &format!("one of {}", names.join(", ")))),
    }
}

/// Reads a limit. A cast to an integer saturates, so `Infinity` lifts it.
pub fn limit(name: &str, value: &JsValue) -> Thrown<f64> {
    match value.as_f64() {
        Some(number) if number >= 1.0 => Ok(number),
        _ => Err(wrong_value(name, "a positive number")),
    }
}

/// Reads the properties of an object that is not an array.
pub fn properties(name: &str, value: &JsValue, expected: &str) -> Thrown<Vec<(String, JsValue)>> {
    if !value.is_object() || Array::is_array(value) {
        return Err(wrong_value(name, expected));
    }
    let mut properties = Vec::new();
    for key in Object::keys(value.unchecked_ref::<Object>()) {
        properties.push((string(name, &key)?, Reflect::get(value, &key)?));
    }
    Ok(properties)
}
