//! Makes and reads the attribute sets and lists of a module.

use std::borrow::Cow;

use crate::attribute::{Attribute, AttributeValue, FUNCTION_SLOT};
use crate::ids::{AttrListId, AttrSetId};
use crate::module::Module;

impl Module {
    pub fn attribute_set(&mut self, attributes: &[Attribute]) -> AttrSetId {
        self.attribute_sets.intern(attributes.into())
    }

    pub fn attribute_list(&mut self, slots: &[AttrSetId]) -> AttrListId {
        let used = slots
            .iter()
            .rposition(|&set| set != AttrSetId::EMPTY)
            .map_or(0, |last| last + 1);
        self.attribute_lists.intern(slots[..used].into())
    }

    /// A list with these keywords on the function, and nothing else.
    pub fn function_attributes(&mut self, keywords: &[&str]) -> AttrListId {
        let keyword = |text: &&str| Attribute {
            key: self.symbols.intern(text),
            value: AttributeValue::None,
        };
        let attributes: Vec<_> = keywords.iter().map(keyword).collect();
        let set = self.attribute_set(&attributes);
        self.attribute_list(&[set])
    }

    pub fn attributes(&self, list: AttrListId, slot: usize) -> &[Attribute] {
        self.attribute_lists[list]
            .get(slot)
            .map_or(&[], |&set| &self.attribute_sets[set])
    }

    /// The value of the keyword or string attribute `key`.
    pub fn attribute(&self, list: AttrListId, slot: usize, key: &str) -> Option<AttributeValue> {
        self.attributes(list, slot)
            .iter()
            .find(|found| self.symbols.is(found.key, key))
            .map(|found| found.value)
    }

    /// The value of `"key"="value"` on the function.
    pub fn string_attribute(&self, list: AttrListId, key: &str) -> Option<Cow<'_, str>> {
        match self.attribute(list, FUNCTION_SLOT, key)? {
            AttributeValue::String(value) => {
                Some(value.map_or("".into(), |value| self.symbols.text(value)))
            }
            _ => None,
        }
    }
}
