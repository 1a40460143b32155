//! The attributes of a function itself, as opposed to those of its parameters.

use std::borrow::Cow;

use ir::{AttrSetId, Attribute, AttributeValue, FUNCTION_SLOT, FuncId, Module};

/// The value of a string attribute. It is empty if the attribute is only a key.
pub fn attribute<'a>(module: &'a Module, function: FuncId, key: &str) -> Option<Cow<'a, str>> {
    module.string_attribute(module.functions[function].attributes, key)
}

/// Sets `"key"="value"`.
pub fn set_attribute(module: &mut Module, function: FuncId, key: &str, value: &str) {
    let key = module.symbols.intern(key);
    let text = (!value.is_empty()).then(|| module.symbols.intern(value));
    let mut attributes = attributes_of(module, function);
    attributes.retain(|attribute| attribute.key != key);
    attributes.push(Attribute {
        key,
        value: AttributeValue::String(text),
    });
    replace_attributes(module, function, &attributes);
}

/// Keeps only those of the function's own attributes that pass the test.
pub fn retain_attributes(
    module: &mut Module,
    function: FuncId,
    is_kept: impl Fn(&Module, &Attribute) -> bool,
) {
    let mut attributes = attributes_of(module, function);
    let count = attributes.len();
    attributes.retain(|attribute| is_kept(module, attribute));
    if attributes.len() < count {
        replace_attributes(module, function, &attributes);
    }
}

fn attributes_of(module: &Module, function: FuncId) -> Vec<Attribute> {
    let list = module.functions[function].attributes;
    module.attributes(list, FUNCTION_SLOT).to_vec()
}

fn replace_attributes(module: &mut Module, function: FuncId, attributes: &[Attribute]) {
    let mut sets = module.attribute_lists[module.functions[function].attributes].to_vec();
    if sets.is_empty() {
        sets.push(AttrSetId::EMPTY);
    }
    sets[FUNCTION_SLOT] = module.attribute_set(attributes);
    module.functions[function].attributes = module.attribute_list(&sets);
}

/// Whether a function has a string attribute, of any value.
pub fn has_attribute(module: &Module, function: FuncId, key: &str) -> bool {
    attribute(module, function, key).is_some()
}
