//! The string attributes of a function.

use std::borrow::Cow;

use ir::{AttrSetId, Attribute, AttributeValue, FUNCTION_SLOT, FuncId, Module};

pub fn attribute<'a>(module: &'a Module, function: FuncId, key: &str) -> Option<Cow<'a, str>> {
    module.string_attribute(module.functions[function].attributes, key)
}

/// Sets `"key"="value"`, or with `None` removes the key.
pub fn set_attribute(module: &mut Module, function: FuncId, key: &str, value: Option<&str>) {
    let list = module.functions[function].attributes;
    let key = module.symbols.intern(key);
    let mut attributes = module.attributes(list, FUNCTION_SLOT).to_vec();
    attributes.retain(|attribute| attribute.key != key);
    if let Some(value) = value {
        let text = (!value.is_empty()).then(|| module.symbols.intern(value));
        let value = AttributeValue::String(text);
        attributes.push(Attribute { key, value });
    }

    let mut sets = module.attribute_lists[list].to_vec();
    if sets.is_empty() {
        sets.push(AttrSetId::EMPTY);
    }
    sets[FUNCTION_SLOT] = module.attribute_set(&attributes);
    module.functions[function].attributes = module.attribute_list(&sets);
}
