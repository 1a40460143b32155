//! Attributes: groups, each a set in one slot, and the lists of groups that functions and calls
//! name.

use ir::{AttrListId, AttrSetId, Attribute, AttributeValue, Symbol};

use super::writer::Writer;
use crate::bitcode::codes::{self, attribute, attribute_form, block};

/// The slot of a function's own attributes. The result has slot 0, and the parameters follow.
const FUNCTION_SLOT: u32 = u32::MAX;

/// What LLVM 3.7 can say of `memory(effects)`, which is a list such as `read, argmem: readwrite`.
fn memory_keywords(effects: &str) -> &'static [&'static str] {
    let accesses: Vec<&str> = effects
        .split(',')
        .map(str::trim)
        .filter(|effect| !effect.ends_with("none"))
        .collect();
    if accesses.is_empty() {
        return &["readnone"];
    }
    let only_reads = accesses.iter().all(|access| access.ends_with("read"));
    let only_arguments = accesses.iter().all(|access| access.starts_with("argmem"));
    match (only_reads, only_arguments) {
        (true, true) => &["argmemonly", "readonly"],
        (true, false) => &["readonly"],
        (false, true) => &["argmemonly"],
        (false, false) => &[],
    }
}

impl Writer<'_> {
    pub(super) fn push_attributes(&mut self, list: AttrListId) {
        let number = self.attributes.lists[list].unwrap_or_else(|| self.number_list(list));
        self.attributes.lists[list] = Some(number);
        self.push(number);
    }

    fn number_list(&mut self, list: AttrListId) -> u64 {
        let Some((&function_set, other_sets)) = self.module.attribute_lists[list].split_first()
        else {
            return 0;
        };
        let mut groups = Vec::new();
        for (slot, &set) in (0..).zip(other_sets) {
            groups.push(self.group_number(set, slot));
        }
        groups.push(self.group_number(function_set, FUNCTION_SLOT));
        groups.retain(|&number| number != 0);
        if groups.is_empty() {
            return 0;
        }
        self.attributes.list_records.push(groups);
        self.attributes.list_records.len() as u64
    }

    /// 0 if LLVM 3.7 has nothing to say of the set.
    fn group_number(&mut self, set: AttrSetId, slot: u32) -> u64 {
        if let Some(&number) = self.attributes.groups.get(&(set, slot)) {
            return number;
        }
        let mut encoded = Vec::new();
        for &attribute in &self.module.attribute_sets[set] {
            self.encode_attribute(attribute, &mut encoded);
        }
        let mut number = 0;
        if !encoded.is_empty() {
            number = self.attributes.group_records.len() as u64 + 1;
            let mut record = vec![number, slot.into()];
            record.extend(encoded);
            self.attributes.group_records.push(record);
        }
        self.attributes.groups.insert((set, slot), number);
        number
    }

    fn encode_attribute(&mut self, Attribute { key, value }: Attribute, group: &mut Vec<u64>) {
        let symbols = &self.module.symbols;
        match value {
            AttributeValue::String(Some(text)) if !symbols.bytes(text).is_empty() => {
                group.push(attribute_form::KEY_AND_VALUE);
                self.encode_string(key, group);
                self.encode_string(text, group);
            }
            AttributeValue::String(_) => {
                group.push(attribute_form::KEY);
                self.encode_string(key, group);
            }
            AttributeValue::Text(effects) if symbols.is(key, "memory") => {
                for keyword in memory_keywords(&symbols.text(effects)) {
                    let kind = self.keyword_number(keyword.as_bytes());
                    group.extend([attribute_form::KEYWORD, kind]);
                }
            }
            AttributeValue::Int(number) => {
                let kind = self.keyword_number(symbols.bytes(key));
                group.extend([attribute_form::NUMBER, kind, number]);
            }
            _ => group.extend([
                attribute_form::KEYWORD,
                self.keyword_number(symbols.bytes(key)),
            ]),
        }
    }

    fn keyword_number(&mut self, keyword: &[u8]) -> u64 {
        codes::attribute_number(keyword).unwrap_or_else(|| {
            self.refuse(&format!(
                "the attribute `{}`",
                String::from_utf8_lossy(keyword)
            ));
            0
        })
    }

    fn encode_string(&mut self, string: Symbol, group: &mut Vec<u64>) {
        let text = self.module.symbols.bytes(string);
        if text.contains(&0) {
            self.refuse("an attribute with a zero byte in it");
        }
        group.extend(text.iter().map(|&byte| u64::from(byte)));
        group.push(0);
    }

    pub(super) fn write_attributes(&mut self) {
        if self.attributes.list_records.is_empty() {
            return;
        }
        self.stream.enter(block::ATTRIBUTE_GROUPS);
        for record in &self.attributes.group_records {
            self.stream.record(attribute::GROUP, record);
        }
        self.stream.exit();

        self.stream.enter(block::ATTRIBUTE_LISTS);
        for record in &self.attributes.list_records {
            self.stream.record(attribute::LIST, record);
        }
        self.stream.exit();
    }
}
