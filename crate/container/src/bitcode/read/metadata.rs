//! Metadata blocks and attachments. Debug nodes take up their numbers and read as null.

use super::{Reader, span_of};
use crate::bitcode::codes::metadata;
use crate::bitcode::stream::Record;
use ir::{AttachmentsId, Body, FuncId, InstId, MdId, Metadata, NamedMetadata};
use source::Result;

impl Reader<'_> {
    pub(super) fn read_metadata(&mut self) -> Result<()> {
        // A node may name a later one, so nodes and names are filled in at the end.
        let (mut record, mut nodes, mut names) = (Record::default(), Vec::new(), Vec::new());
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            let made = match record.code {
                metadata::STRING => Some(self.module.md_string(record.text())),
                metadata::VALUE => {
                    // A function's block also wraps local values, for debug intrinsics.
                    let value = record
                        .rest()
                        .get(1)
                        .and_then(|&number| self.values.get(usize::try_from(number).ok()?));
                    value
                        .and_then(|value| value.as_const())
                        .map(|constant| self.module.md_constant(constant))
                }
                metadata::NODE | metadata::DISTINCT_NODE => {
                    let id = self.module.metadata.reserve();
                    self.check_counts(&record)?;
                    nodes.push((id, std::mem::take(&mut record)));
                    Some(id)
                }
                metadata::LOCATION | metadata::FIRST_DEBUG..=metadata::LAST_DEBUG => None,
                metadata::NAME => {
                    let name = self.module.symbols.intern(record.text());
                    if !self.stream.next_record(&mut record)? || record.code != metadata::NAMED_NODE
                    {
                        return Err(record.error("a metadata name is not followed by its nodes"));
                    }
                    names.push((name, std::mem::take(&mut record)));
                    continue;
                }
                metadata::KIND => {
                    self.kinds
                        .insert(record.take()?, self.module.symbols.intern(record.text()));
                    continue;
                }
                code => return Err(record.unknown("kind of metadata record", code.into())),
            };
            self.nodes.push(made);
        }

        for (id, record) in nodes {
            let operand = |&number: &u64| {
                if number == 0 {
                    Ok(None)
                } else {
                    self.node_at(number - 1, &record)
                }
            };
            let operands = record.rest().iter().map(operand).collect::<Result<_>>()?;
            self.module.metadata.define(
                id,
                Metadata::Node {
                    operands,
                    is_distinct: record.code != metadata::NODE,
                },
            );
            self.module.metadata.set_origin(id, span_of(&record), None);
        }
        for (name, record) in names {
            let mut operands = Vec::new();
            for &number in record.rest() {
                operands.extend(self.tuple_at(number, &record)?);
            }
            if operands.len() == record.rest().len() {
                self.module.named_metadata.push(NamedMetadata {
                    name,
                    operands,
                    span: span_of(&record),
                });
            } else {
                self.module.unread_debug_info = Some(span_of(&record));
            }
        }
        Ok(())
    }

    fn node_at(&mut self, number: u64, record: &Record) -> Result<Option<MdId>> {
        let found = usize::try_from(number)
            .ok()
            .and_then(|index| self.nodes.get(index));
        let node = *found.ok_or_else(|| record.unknown("metadata", number))?;
        let bytes = match node.map(|node| &self.module.metadata[node]) {
            Some(Metadata::String(text)) => self.module.symbols.bytes(*text).len() as u64,
            Some(Metadata::Constant(constant)) => self.constant_extent(*constant).bytes,
            _ => 0,
        };
        self.charge(record, bytes).map(|()| node)
    }

    /// The same, where a string or a constant may not stand.
    fn tuple_at(&mut self, number: u64, record: &Record) -> Result<Option<MdId>> {
        match self.node_at(number, record)? {
            Some(node) if self.module.metadata.operands(node).is_none() => {
                Err(record.unknown("metadata node", number))
            }
            node => Ok(node),
        }
    }

    /// `instructions` has an entry for each instruction record, and `None` for those that were
    /// dropped.
    pub(super) fn read_attachments(
        &mut self,
        function: FuncId,
        body: &mut Body,
        instructions: &[Option<InstId>],
    ) -> Result<()> {
        let mut record = Record::default();
        self.stream.enter()?;
        while self.stream.next_record(&mut record)? {
            if record.code != metadata::ATTACHMENT {
                continue;
            }
            if record.rest().len() % 2 == 0 {
                self.module.functions[function].header.attachments =
                    self.read_pairs(&mut record)?;
            } else if let Some(inst) = record.pick(instructions, "instruction")? {
                body.set_attachments(inst, self.read_pairs(&mut record)?);
            }
        }
        Ok(())
    }

    fn read_pairs(&mut self, record: &mut Record) -> Result<AttachmentsId> {
        let mut pairs = Vec::new();
        while let (Some(kind), Some(number)) = (record.optional(), record.optional()) {
            let kind = *self
                .kinds
                .get(&kind)
                .ok_or_else(|| record.unknown("kind of attachment", kind))?;
            self.charge(record, self.module.symbols.bytes(kind).len() as u64)?;
            match self.tuple_at(number, record)? {
                Some(node) => pairs.push((kind, node)),
                None => self.module.unread_debug_info = Some(span_of(record)),
            }
        }
        Ok(self.module.attachments.intern(pairs.into()))
    }
}
