//! Attributes: groups, each a set in one slot, and the lists of groups that functions and calls name.

use rustc_hash::FxHashMap;

use super::Writer;
use crate::bitcode::codes::{self, attribute, block};
use crate::ir::{AttrListId, AttrSetId, Attribute, AttributeValue, Module};

/// Groups and lists count from 1; 0 is the empty list.
pub struct AttributeNumbers {
    list_numbers: Vec<u32>,
    /// By a set and its slot as bitcode numbers it.
    group_numbers: FxHashMap<(AttrSetId, u32), u32>,
    lists: Vec<Vec<u64>>,
    groups: Vec<Vec<u64>>,
}

impl AttributeNumbers {
    pub fn new(module: &Module) -> AttributeNumbers {
        let list_numbers = vec![0; module.attribute_lists.len()];
        AttributeNumbers { list_numbers, group_numbers: FxHashMap::default(), lists: Vec::new(), groups: Vec::new() }
    }
}

impl Writer<'_> {
    #[inline]
    pub(super) fn attribute_number(&mut self, list: AttrListId) -> u64 {
        if list != AttrListId::EMPTY && self.attributes.list_numbers[list.index()] == 0 {
            self.number_list(list);
        }
        self.attributes.list_numbers[list.index()].into()
    }

    #[cold]
    fn number_list(&mut self, list: AttrListId) {
        let sets = &self.module.attribute_lists[list];
        // Bitcode has the function's set last, in slot -1.
        let slots = (1..sets.len()).chain([0]).filter(|&slot| sets[slot] != AttrSetId::EMPTY);
        let groups = slots.map(|slot| self.group_number(sets[slot], (slot as u32).wrapping_sub(1))).collect();
        self.attributes.lists.push(groups);
        self.attributes.list_numbers[list.index()] = self.attributes.lists.len() as u32;
    }

    fn group_number(&mut self, set: AttrSetId, slot: u32) -> u64 {
        let next = self.attributes.groups.len() as u32 + 1;
        let number = *self.attributes.group_numbers.entry((set, slot)).or_insert(next);
        if number == next {
            let mut group = vec![number.into(), slot.into()];
            self.module.attribute_sets[set].iter().for_each(|&attribute| self.encode_attribute(attribute, &mut group));
            self.attributes.groups.push(group);
        }
        number.into()
    }

    fn encode_attribute(&mut self, Attribute { key, value }: Attribute, group: &mut Vec<u64>) {
        let symbols = &self.module.symbols;
        if let AttributeValue::String(value) = value {
            let value = value.filter(|&value| !symbols.bytes(value).is_empty());
            group.push(if value.is_some() { codes::KEY_VALUE_ATTRIBUTE } else { codes::KEY_ATTRIBUTE });
            for text in [key].into_iter().chain(value).map(|symbol| symbols.bytes(symbol)) {
                if text.contains(&0) {
                    self.no_encoding("an attribute with a zero byte in it");
                }
                group.extend(text.iter().map(|&byte| u64::from(byte)).chain([0]));
            }
            return;
        }
        match (codes::ATTRIBUTES.split(' ').position(|keyword| symbols.is(key, keyword)), value) {
            (Some(index), AttributeValue::Int(number)) => group.extend([codes::NUMBER_ATTRIBUTE, index as u64 + 1, number]),
            (Some(index), _) => group.extend([codes::KEYWORD_ATTRIBUTE, index as u64 + 1]),
            (None, _) => self.no_encoding(&format!("the attribute `{}`", symbols.text(key))),
        }
    }

    pub(super) fn write_attributes(&mut self) {
        let AttributeNumbers { groups, lists, .. } = &self.attributes;
        let blocks = [(block::ATTRIBUTE_GROUPS, attribute::GROUP, groups), (block::ATTRIBUTE_LISTS, attribute::LIST, lists)];
        for (block, code, records) in blocks.into_iter().filter(|_| !lists.is_empty()) {
            self.stream.enter(block);
            records.iter().for_each(|record| self.stream.record(code, record));
            self.stream.exit();
        }
    }
}
