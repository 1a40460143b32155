//! Attributes: groups, each a set in one slot, and the lists of groups that functions and calls
//! name.

use rustc_hash::FxHashMap;

use super::{UNNUMBERED, Writer};
use crate::bitcode::codes::{self, attribute, block};
use ir::{AttrListId, AttrSetId, Attribute, AttributeValue, Module};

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
        let list_numbers = vec![UNNUMBERED; module.attribute_lists.len()];
        AttributeNumbers {
            list_numbers,
            group_numbers: FxHashMap::default(),
            lists: Vec::new(),
            groups: Vec::new(),
        }
    }
}

fn keyword_number(keyword: &[u8]) -> Option<u64> {
    codes::ATTRIBUTES
        .split(' ')
        .zip(1..)
        .find(|pair| pair.0.as_bytes() == keyword)
        .map(|pair| pair.1)
}

/// What LLVM 3.7 can say of `memory(effects)`, which is a list such as `read, argmem: readwrite`.
fn memory_keywords(effects: &str) -> &'static [&'static str] {
    let accesses = || {
        effects
            .split(',')
            .map(str::trim)
            .filter(|effect| !effect.ends_with("none"))
    };
    match (
        accesses().all(|effect| effect.ends_with("read")),
        accesses().all(|effect| effect.starts_with("argmem")),
    ) {
        _ if accesses().next().is_none() => &["readnone"],
        (true, true) => &["argmemonly", "readonly"],
        (true, false) => &["readonly"],
        (false, true) => &["argmemonly"],
        (false, false) => &[],
    }
}

impl Writer<'_> {
    #[inline]
    pub(super) fn attribute_number(&mut self, list: AttrListId) -> u64 {
        if self.attributes.list_numbers[list.index()] == UNNUMBERED {
            self.number_list(list);
        }
        self.attributes.list_numbers[list.index()].into()
    }

    #[cold]
    fn number_list(&mut self, list: AttrListId) {
        let sets = &self.module.attribute_lists[list];
        // Bitcode has the function's set last, in slot -1.
        let slots = (1..sets.len()).chain(0..sets.len().min(1));
        let groups = slots.map(|slot| self.group_number(sets[slot], (slot as u32).wrapping_sub(1)));
        let groups: Vec<u64> = groups.filter(|&number| number != 0).collect();
        let AttributeNumbers {
            list_numbers,
            lists,
            ..
        } = &mut self.attributes;
        list_numbers[list.index()] = if groups.is_empty() {
            0
        } else {
            lists.len() as u32 + 1
        };
        lists.extend(Some(groups).filter(|groups| !groups.is_empty()));
    }

    /// 0 if LLVM 3.7 has nothing to say of the set.
    fn group_number(&mut self, set: AttrSetId, slot: u32) -> u64 {
        if let Some(&number) = self.attributes.group_numbers.get(&(set, slot)) {
            return number.into();
        }
        let mut items = Vec::new();
        self.module.attribute_sets[set]
            .iter()
            .for_each(|&attribute| self.encode_attribute(attribute, &mut items));
        let number = if items.is_empty() {
            0
        } else {
            self.attributes.groups.len() as u32 + 1
        };
        if number != 0 {
            self.attributes
                .groups
                .push([&[number.into(), slot.into()], &items[..]].concat());
        }
        self.attributes.group_numbers.insert((set, slot), number);
        number.into()
    }

    fn encode_attribute(&mut self, Attribute { key, value }: Attribute, group: &mut Vec<u64>) {
        let symbols = &self.module.symbols;
        if let AttributeValue::String(value) = value {
            let value = value.filter(|&value| !symbols.bytes(value).is_empty());
            group.push(if value.is_some() {
                codes::KEY_VALUE_ATTRIBUTE
            } else {
                codes::KEY_ATTRIBUTE
            });
            for text in [key]
                .into_iter()
                .chain(value)
                .map(|symbol| symbols.bytes(symbol))
            {
                if text.contains(&0) {
                    self.no_encoding("an attribute with a zero byte in it");
                }
                group.extend(text.iter().map(|&byte| u64::from(byte)).chain([0]));
            }
            return;
        }
        if let (AttributeValue::Text(effects), true) = (value, symbols.is(key, "memory")) {
            let kinds = memory_keywords(&symbols.text(effects))
                .iter()
                .filter_map(|word| keyword_number(word.as_bytes()));
            return group.extend(kinds.flat_map(|kind| [codes::KEYWORD_ATTRIBUTE, kind]));
        }
        match (keyword_number(symbols.bytes(key)), value) {
            (Some(kind), AttributeValue::Int(number)) => {
                group.extend([codes::NUMBER_ATTRIBUTE, kind, number])
            }
            (Some(kind), _) => group.extend([codes::KEYWORD_ATTRIBUTE, kind]),
            (None, _) => self.no_encoding(&format!("the attribute `{}`", symbols.text(key))),
        }
    }

    pub(super) fn write_attributes(&mut self) {
        let AttributeNumbers { groups, lists, .. } = &self.attributes;
        let blocks = [
            (block::ATTRIBUTE_GROUPS, attribute::GROUP, groups),
            (block::ATTRIBUTE_LISTS, attribute::LIST, lists),
        ];
        for (block, code, records) in blocks.into_iter().filter(|_| !lists.is_empty()) {
            self.stream.enter(block);
            records
                .iter()
                .for_each(|record| self.stream.record(code, record));
            self.stream.exit();
        }
    }
}
