//! Attribute groups, and the lists made of them.

use ir::{AttrListId, AttrSetId, Attribute, AttributeValue, Symbol, check_count};
use source::{Result, limits};

use super::reader::{AttributeGroup, AttributeList, Reader};
use crate::bitcode::codes::{self, attribute, attribute_form};
use crate::bitcode::stream::Record;

impl Reader<'_> {
    /// The list that the next operand names.
    pub(super) fn take_attribute_list(&mut self, record: &mut Record) -> Result<AttrListId> {
        let list = record.take_entry(&self.attribute_lists, "list of attributes")?;
        self.budget.charge(record, list.bytes)?;
        Ok(list.id)
    }

    pub(super) fn read_attribute_groups(&mut self) -> Result<()> {
        let mut record = Record::default();
        let mut count = 0;
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            if record.code != attribute::GROUP {
                continue;
            }
            count += 1;
            check_count(count, limits::ATTRIBUTE_GROUPS, "groups of attributes")
                .map_err(|error| error.at_byte(record.offset))?;
            let number = record.take()?;
            let group = self.read_group(&mut record)?;
            self.attribute_groups.insert(number, group);
            self.check_counts(&record)?;
        }
        Ok(())
    }

    fn read_group(&mut self, record: &mut Record) -> Result<AttributeGroup> {
        // Bitcode has the function's slot at -1, and the IR at 0.
        let slot = (record.take()? as u32).wrapping_add(1) as usize;
        let bytes = record.rest().len() as u64;
        let mut attributes = Vec::new();
        while record.has_more() {
            if let Some(attribute) = self.take_attribute(record)? {
                attributes.push(attribute);
            }
        }
        let set = self.module.attribute_set(&attributes);
        Ok(AttributeGroup { slot, set, bytes })
    }

    /// `None` for an attribute with a number that takes none, which LLVM passes over too.
    fn take_attribute(&mut self, record: &mut Record) -> Result<Option<Attribute>> {
        let attribute = match record.take()? {
            attribute_form::KEY => Attribute {
                key: self.take_string(record),
                value: AttributeValue::String(None),
            },
            attribute_form::KEY_AND_VALUE => Attribute {
                key: self.take_string(record),
                value: AttributeValue::String(Some(self.take_string(record))),
            },
            attribute_form::KEYWORD => {
                let keyword = record.take_enum(codes::attribute_keyword, "attribute")?;
                Attribute {
                    key: self.module.symbols.intern(keyword),
                    value: AttributeValue::None,
                }
            }
            attribute_form::NUMBER => {
                let keyword = record.take_enum(codes::attribute_keyword, "attribute")?;
                let number = record.take()?;
                if !keyword.starts_with("align") && !keyword.starts_with("dereferenceable") {
                    return Ok(None);
                }
                Attribute {
                    key: self.module.symbols.intern(keyword),
                    value: AttributeValue::Int(number),
                }
            }
            form => return Err(record.unknown("form of attribute", form)),
        };
        Ok(Some(attribute))
    }

    /// Takes the operands up to a zero.
    fn take_string(&mut self, record: &mut Record) -> Symbol {
        let mut bytes = Vec::new();
        while let Some(byte @ 1..) = record.take_optional() {
            bytes.push(byte as u8);
        }
        self.module.symbols.intern(bytes)
    }

    pub(super) fn read_attribute_lists(&mut self) -> Result<()> {
        let mut record = Record::default();
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            let list = self.read_list(&record)?;
            self.attribute_lists.push(list);
        }
        Ok(())
    }

    /// A record of another kind takes up a number, and reads as an empty list.
    fn read_list(&mut self, record: &Record) -> Result<AttributeList> {
        let numbers = if record.code == attribute::LIST {
            record.rest()
        } else {
            &[]
        };
        let mut sets = Vec::new();
        let mut bytes = 0;
        for number in numbers {
            let Some(group) = self.attribute_groups.get(number) else {
                return Err(record.unknown("group of attributes", *number));
            };
            // One group in a far slot makes a long list.
            self.budget
                .charge(record, group.slot as u64 * size_of::<AttrSetId>() as u64)?;
            if sets.len() <= group.slot {
                sets.resize(group.slot + 1, AttrSetId::EMPTY);
            }
            sets[group.slot] = group.set;
            bytes += group.bytes;
        }
        let id = self.module.attribute_list(&sets);
        Ok(AttributeList { id, bytes })
    }
}
