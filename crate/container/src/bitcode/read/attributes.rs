//! Attribute groups, and the lists made of them.

use super::Reader;
use crate::bitcode::codes::{self, attribute};
use crate::bitcode::stream::Record;
use ir::{AttrListId, AttrSetId, Attribute, AttributeValue, Symbol, check_count};
use source::Result;
use source::limits;

impl Reader<'_> {
    /// The list that the next operand names.
    pub(super) fn attribute_list(&mut self, record: &mut Record) -> Result<AttrListId> {
        let (list, bytes) = record.pick(&self.attribute_lists, "list of attributes")?;
        self.charge(record, bytes).map(|()| list)
    }

    pub(super) fn read_attribute_groups(&mut self) -> Result<()> {
        let (mut record, mut groups) = (Record::default(), 0);
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            if record.code == attribute::GROUP {
                groups += 1;
                check_count(groups, limits::ATTRIBUTE_GROUPS, "groups of attributes")
                    .map_err(|error| error.at_byte(record.offset))?;
                // Bitcode has the function's slot at -1.
                let (number, slot) = (
                    record.take()?,
                    (record.take()? as u32).wrapping_add(1) as usize,
                );
                let (mut attributes, bytes) = (Vec::new(), record.rest().len() as u64);
                while let Some(form) = record.optional() {
                    attributes.extend(self.read_attribute(form, &mut record)?);
                }
                self.attribute_groups.insert(
                    number,
                    (slot, self.module.attribute_set(&attributes), bytes),
                );
                self.check_counts(&record)?;
            }
        }
        Ok(())
    }

    fn terminated_string(&mut self, record: &mut Record) -> Symbol {
        let bytes = std::iter::from_fn(|| {
            record
                .optional()
                .filter(|&byte| byte != 0)
                .map(|byte| byte as u8)
        });
        self.module.symbols.intern(bytes.collect::<Vec<u8>>())
    }

    fn read_attribute(&mut self, form: u64, record: &mut Record) -> Result<Option<Attribute>> {
        match form {
            codes::KEY_ATTRIBUTE | codes::KEY_VALUE_ATTRIBUTE => {
                let key = self.terminated_string(record);
                let value =
                    (form == codes::KEY_VALUE_ATTRIBUTE).then(|| self.terminated_string(record));
                Ok(Some(Attribute {
                    key,
                    value: AttributeValue::String(value),
                }))
            }
            codes::KEYWORD_ATTRIBUTE | codes::NUMBER_ATTRIBUTE => {
                let number = record.take()?;
                let keyword = codes::ATTRIBUTES
                    .split(' ')
                    .zip(1..)
                    .find(|pair| pair.1 == number);
                let keyword = keyword
                    .ok_or_else(|| record.unknown("attribute", number))?
                    .0;
                let has_number = form == codes::NUMBER_ATTRIBUTE;
                let value = if has_number {
                    AttributeValue::Int(record.take()?)
                } else {
                    AttributeValue::None
                };
                // As LLVM does, pass over a number for an attribute that takes none.
                let is_kept = !has_number
                    || keyword.starts_with("align")
                    || keyword.starts_with("dereferenceable");
                Ok(is_kept.then(|| Attribute {
                    key: self.module.symbols.intern(keyword),
                    value,
                }))
            }
            _ => Err(record.unknown("form of attribute", form)),
        }
    }

    pub(super) fn read_attribute_lists(&mut self) -> Result<()> {
        let mut record = Record::default();
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            let (mut slots, mut list_bytes) = (Vec::new(), 0);
            while let Some(number) = record.optional().filter(|_| record.code == attribute::LIST) {
                let group = self.attribute_groups.get(&number).copied();
                let (slot, set, bytes) =
                    group.ok_or_else(|| record.unknown("group of attributes", number))?;
                self.charge(&record, slot as u64 * size_of::<AttrSetId>() as u64)?;
                slots.resize(slots.len().max(slot + 1), AttrSetId::EMPTY);
                slots[slot] = set;
                list_bytes += bytes;
            }
            self.attribute_lists
                .push((self.module.attribute_list(&slots), list_bytes));
        }
        Ok(())
    }
}
