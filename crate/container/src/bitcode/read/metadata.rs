//! Metadata blocks and attachments. Debug nodes take up their numbers and read as null.

use std::mem::take;

use ir::{AttachmentsId, FuncId, MdId, Metadata, NamedMetadata, Symbol};
use source::Result;

use super::reader::{Locals, Reader};
use crate::bitcode::codes::metadata;
use crate::bitcode::stream::Record;

impl Reader<'_> {
    pub(super) fn read_metadata(&mut self) -> Result<()> {
        // A node may name a later one, so nodes and names are filled in at the end.
        let mut nodes = Vec::new();
        let mut names = Vec::new();
        let mut record = Record::default();
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            match record.code {
                metadata::STRING => self
                    .metadata
                    .push(Some(self.module.md_string(record.text()))),
                metadata::VALUE => {
                    let constant = self.read_metadata_value(&record);
                    self.metadata.push(constant);
                }
                metadata::NODE | metadata::DISTINCT_NODE => {
                    let id = self.module.metadata.reserve();
                    self.check_counts(&record)?;
                    self.metadata.push(Some(id));
                    nodes.push((id, take(&mut record)));
                }
                metadata::LOCATION | metadata::FIRST_DEBUG..=metadata::LAST_DEBUG => {
                    self.metadata.push(None)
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
        for (id, record) in nodes {
            self.define_node(&record, id)?;
        }
        for (name, record) in names {
            self.define_named_metadata(&record, name)?;
        }
        Ok(())
    }

    /// `None` for a local value, which a function's block wraps for debug intrinsics.
    fn read_metadata_value(&mut self, record: &Record) -> Option<MdId> {
        let &[_type, number, ..] = record.rest() else {
            return None;
        };
        let constant = self.values.get(usize::try_from(number).ok()?)?.as_const()?;
        Some(self.module.md_constant(constant))
    }

    fn define_node(&mut self, record: &Record, id: MdId) -> Result<()> {
        // Operands count from 1, and 0 is null.
        let operand = |&number: &u64| match number {
            0 => Ok(None),
            _ => self.metadata_at(record, number - 1),
        };
        let node = Metadata::Node {
            operands: record.rest().iter().map(operand).collect::<Result<_>>()?,
            is_distinct: record.code == metadata::DISTINCT_NODE,
        };
        self.module.metadata.define(id, node);
        self.module.metadata.set_origin(id, record.span(), None);
        Ok(())
    }

    /// A name for debug information is left out.
    fn define_named_metadata(&mut self, record: &Record, name: Symbol) -> Result<()> {
        let mut operands = Vec::new();
        for &number in record.rest() {
            if let Some(node) = self.node_at(record, number)? {
                operands.push(node);
            }
        }
        let span = record.span();
        if operands.len() == record.rest().len() {
            self.module.named_metadata.push(NamedMetadata {
                name,
                operands,
                span,
            });
        } else {
            self.module.unread_debug_info = Some(span);
        }
        Ok(())
    }

    /// The node, string or constant with this number. `None` for debug information.
    fn metadata_at(&mut self, record: &Record, number: u64) -> Result<Option<MdId>> {
        let Some(id) = record.entry(&self.metadata, number, "metadata")? else {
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
        if found.is_some_and(|id| self.module.metadata.operands(id).is_none()) {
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
            } else if let Some(inst) = record.take_entry(&locals.instructions, "instruction")? {
                locals.body.set_attachments(inst, self.read_pairs(&record)?);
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
            match self.node_at(record, number)? {
                Some(node) => attachments.push((name, node)),
                None => self.module.unread_debug_info = Some(record.span()),
            }
        }
        Ok(self.module.attachments.intern(attachments.into()))
    }
}
