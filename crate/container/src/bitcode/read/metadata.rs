//! Metadata blocks and attachments.

use std::mem::take;

use ir::debug::schema::Kind;
use ir::{AttachmentsId, FuncId, MdId, Metadata, NamedMetadata, Symbol};
use source::Result;

use super::reader::{Locals, MetadataSlot, Reader};
use crate::bitcode::codes::metadata;
use crate::bitcode::stream::Record;

fn is_node(code: u32) -> bool {
    matches!(code, metadata::NODE | metadata::DISTINCT_NODE) || Kind::with_code(code).is_some()
}

impl Reader<'_> {
    pub(super) fn read_metadata(&mut self) -> Result<()> {
        // A node may name a later one, so nodes and names are filled in at the end.
        let mut nodes = Vec::new();
        let mut names = Vec::new();
        let mut record = Record::default();
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            match record.code {
                metadata::STRING => {
                    let string = self.module.md_string(record.text());
                    self.metadata.push(MetadataSlot::Shared(string));
                }
                metadata::VALUE => {
                    let slot = self.read_metadata_value(&mut record)?;
                    self.metadata.push(slot);
                }
                code if is_node(code) => {
                    let id = self.module.metadata.reserve();
                    self.check_counts(&record)?;
                    self.metadata.push(MetadataSlot::Shared(id));
                    nodes.push((id, take(&mut record)));
                }
                metadata::FIRST_DEBUG..=metadata::LAST_DEBUG => {
                    self.metadata.push(MetadataSlot::Foreign)
                }
                metadata::NAME => {
                    let name = self.module.symbols.intern(record.text());
                    let has_next = self.stream.next_record(&mut record)?;
                    if !has_next || record.code != metadata::NAMED_NODE {
                        return Err(record.error("a metadata name is not followed by its nodes"));
                    }
                    names.push((name, take(&mut record)));
                }
                metadata::KIND => {
                    let number = record.take()?;
                    let name = self.module.symbols.intern(record.text());
                    self.attachment_kinds.insert(number, name);
                }
                code => return Err(record.unknown("kind of metadata record", code.into())),
            }
        }
        for (id, mut record) in nodes {
            let node = match Kind::with_code(record.code) {
                Some(kind) => self.read_debug_node(&mut record, kind)?,
                None => self.read_node(&record)?,
            };
            self.module.metadata.define(id, node);
            self.module.metadata.set_origin(id, record.span(), None);
        }
        for (name, record) in names {
            self.define_named_metadata(&record, name)?;
        }
        Ok(())
    }

    fn read_metadata_value(&mut self, record: &mut Record) -> Result<MetadataSlot> {
        let ty = self.take_value_type(record)?;
        let number = record.take()? as u32;
        let value = self.values.get(number as usize);
        Ok(match value.and_then(|value| value.as_const()) {
            Some(constant) => MetadataSlot::Shared(self.module.md_constant(constant)),
            None => MetadataSlot::Local { ty, number },
        })
    }

    fn read_node(&mut self, record: &Record) -> Result<Metadata> {
        let operand = |&number: &u64| self.nullable_metadata(record, number);
        Ok(Metadata::Node {
            operands: record.rest().iter().map(operand).collect::<Result<_>>()?,
            is_distinct: record.code == metadata::DISTINCT_NODE,
        })
    }

    fn define_named_metadata(&mut self, record: &Record, name: Symbol) -> Result<()> {
        let mut operands = Vec::new();
        for &number in record.rest() {
            if let Some(node) = self.node_at(record, number)? {
                operands.push(node);
            }
        }
        self.module.named_metadata.push(NamedMetadata {
            name,
            operands,
            span: record.span(),
        });
        Ok(())
    }

    /// What an operand names, if it counts from 1 and has 0 for null.
    pub(super) fn nullable_metadata(
        &mut self,
        record: &Record,
        number: u64,
    ) -> Result<Option<MdId>> {
        match number.checked_sub(1) {
            Some(number) => self.metadata_at(record, number),
            None => Ok(None),
        }
    }

    /// The node, string or constant with this number.
    pub(super) fn metadata_at(&mut self, record: &Record, number: u64) -> Result<Option<MdId>> {
        let MetadataSlot::Shared(id) = record.entry(&self.metadata, number, "metadata")? else {
            return Ok(None);
        };
        match self.module.metadata[id] {
            Metadata::String(text) => self.charge_symbol(record, text)?,
            Metadata::Constant(constant) => self
                .budget
                .charge(record, self.constant_extents[constant].bytes)?,
            _ => {}
        }
        Ok(Some(id))
    }

    /// The node with this number, where no string or constant may stand.
    fn node_at(&mut self, record: &Record, number: u64) -> Result<Option<MdId>> {
        let found = self.metadata_at(record, number)?;
        let table = &self.module.metadata;
        let is_leaf = |id| matches!(table[id], Metadata::String(_) | Metadata::Constant(_));
        if found.is_some_and(is_leaf) {
            return Err(record.unknown("metadata node", number));
        }
        Ok(found)
    }

    pub(super) fn read_attachments(&mut self, function: FuncId, locals: &mut Locals) -> Result<()> {
        let mut record = Record::default();
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            if record.code != metadata::ATTACHMENT {
                continue;
            }
            // The record holds pairs, after the number of an instruction if it is for one.
            let is_for_function = record.rest().len() % 2 == 0;
            if is_for_function {
                self.module.functions[function].header.attachments = self.read_pairs(&record)?;
            } else {
                let inst = record.take_entry(&locals.instructions, "instruction")?;
                let mut pairs = self.read_pairs(&record)?;
                let location = self.module.attachment(locals.body[inst].attachments, "dbg");
                if location.is_some() {
                    pairs = self.module.with_attachment(pairs, "dbg", location);
                }
                locals.body.set_attachments(inst, pairs);
            }
        }
        Ok(())
    }

    fn read_pairs(&mut self, record: &Record) -> Result<AttachmentsId> {
        let mut attachments = Vec::new();
        let (pairs, _) = record.rest().as_chunks();
        for &[kind, number] in pairs {
            let Some(&name) = self.attachment_kinds.get(&kind) else {
                return Err(record.unknown("kind of attachment", kind));
            };
            self.charge_symbol(record, name)?;
            attachments.extend(self.node_at(record, number)?.map(|node| (name, node)));
        }
        Ok(self.module.attachments.intern(attachments.into()))
    }
}
