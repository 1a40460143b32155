//! Metadata: all nodes in one block of the module, each after its operands, and the attachments of
//! each function.

use std::iter::successors;

use ir::{
    AttachmentsId, Body, ConstId, ConstKind, Function, InstId, Item, MdId, Metadata, Module, Symbol,
};

use super::numbering::{MetadataContent, MetadataEntry, Numbering, Visit};
use super::view::View;
use super::writer::Writer;
use crate::bitcode::codes::{FIXED_KINDS, block, metadata};

impl Writer<'_> {
    /// Numbers metadata whose operands are numbered. Equal ones share a number, as they would after
    /// a trip through text.
    fn assign_number(&mut self, id: MdId) {
        let number = match self.module.metadata[id] {
            Metadata::String(text) => self.metadata.add_string(text),
            Metadata::Constant(constant) => self.metadata.add_constant(constant),
            _ => {
                let content = self.node_content(id);
                self.metadata.add(MetadataEntry::Node(id), content)
            }
        };
        self.metadata.by_id[id] = Numbering::Numbered(number);
    }

    /// `None` for a node with an identity of its own: one that is distinct, or in a cycle.
    fn node_content(&mut self, id: MdId) -> Option<MetadataContent> {
        let table = &self.module.metadata;
        let closes_cycle = |operand: MdId| {
            self.metadata.number(operand).is_none() && table.as_constant(operand).is_none()
        };
        let has_identity = table[id].is_distinct() || table.children(id).any(closes_cycle);
        let Some(operands) = table.operands(id) else {
            // This also numbers its strings, which must come before it.
            let (code, record) = self.debug_record(id)?;
            return (!has_identity).then_some(MetadataContent::Debug(code, record));
        };
        let numbers = operands.iter().map(|&it| self.metadata.number(it?));
        (!has_identity).then(|| MetadataContent::Node(numbers.collect()))
    }
}

/// Whether a constant is an address in a global or function that has been removed, or that the view
/// leaves out.
fn points_at_removed(module: &Module, view: View, constant: ConstId) -> bool {
    let bases = successors(Some(constant), |&id| {
        module.const_operands(id).first().copied()
    });
    let item = match module.constants[bases.last().unwrap_or(constant)].kind {
        ConstKind::Global(global) => Item::Global(global),
        ConstKind::Function(function) => Item::Function(function),
        _ => return false,
    };
    module.header(item).is_removed || !(view.keeps)(item)
}

impl Writer<'_> {
    /// Numbers all metadata that a name or an attachment reaches, and collects its constants.
    pub(super) fn number_metadata(&mut self, constants: &mut Vec<ConstId>) {
        let module = self.module;
        for (number, name) in (0..).zip(FIXED_KINDS) {
            if let Some(kind) = module.symbols.find(name) {
                self.metadata.kinds[kind] = Some(number);
            }
        }
        for named in self.view.named_metadata {
            self.span = named.span;
            for &node in &named.operands {
                self.number_node(node, constants);
            }
        }
        for (id, body) in self.bodies() {
            let header = &module.functions[id].header;
            self.span = header.span;
            for &pair in &module.attachments[header.attachments] {
                self.number_attachment(pair, constants);
            }
            for inst in body.insts() {
                self.span = body[inst].span;
                self.number_debug_operands(body, inst, constants);
                for pair in self.listed_attachments(body, inst) {
                    self.number_attachment(pair, constants);
                }
            }
        }
    }

    fn number_attachment(&mut self, (kind, node): (Symbol, MdId), constants: &mut Vec<ConstId>) {
        self.number_node(node, constants);
        if self.metadata.kinds[kind].is_none() {
            let number = FIXED_KINDS.len() + self.metadata.custom_kinds.len();
            self.metadata.kinds[kind] = Some(number as u32);
            self.metadata.custom_kinds.push(kind);
        }
    }

    pub(super) fn number_node(&mut self, root: MdId, constants: &mut Vec<ConstId>) {
        let module = self.module;
        let mut stack = vec![Visit::BeforeOperands(root)];
        while let Some(visit) = stack.pop() {
            match visit {
                Visit::BeforeOperands(id) if self.metadata.by_id[id] == Numbering::Unvisited => {
                    self.metadata.by_id[id] = Numbering::Visited;
                    match module.metadata[id] {
                        Metadata::Constant(constant)
                            if points_at_removed(module, self.view, constant) =>
                        {
                            continue;
                        }
                        Metadata::Constant(constant) => self.collect_constant(constant, constants),
                        _ => {}
                    }
                    stack.push(Visit::AfterOperands(id));
                    stack.extend(
                        module
                            .metadata
                            .children(id)
                            .rev()
                            .map(Visit::BeforeOperands),
                    );
                }
                Visit::BeforeOperands(_) => {}
                Visit::AfterOperands(id) => self.assign_number(id),
            }
        }
    }

    pub(super) fn write_metadata(&mut self) {
        let module = self.module;
        self.stream.enter(block::METADATA);
        for index in 0..self.metadata.entries.len() {
            self.write_metadata_entry(self.metadata.entries[index]);
        }
        for named in self.view.named_metadata {
            self.stream
                .text_record(metadata::NAME, &[], module.symbols.bytes(named.name));
            for &node in &named.operands {
                if let Some(number) = self.metadata.number(node) {
                    self.push(number);
                }
            }
            self.emit(metadata::NAMED_NODE);
        }
        self.stream.exit();
    }

    fn write_metadata_entry(&mut self, entry: MetadataEntry) {
        let module = self.module;
        match entry {
            MetadataEntry::String(text) => {
                self.stream
                    .text_record(metadata::STRING, &[], module.symbols.bytes(text));
            }
            MetadataEntry::Constant(constant) => {
                self.push_typed_constants(&[constant]);
                self.emit(metadata::VALUE);
            }
            MetadataEntry::Node(id) => self.write_node(id),
        }
    }

    fn write_node(&mut self, id: MdId) {
        let table = &self.module.metadata;
        if let Some(operands) = table.operands(id) {
            for &operand in operands {
                self.push(self.metadata.nullable(operand));
            }
            self.emit(if table[id].is_distinct() {
                metadata::DISTINCT_NODE
            } else {
                metadata::NODE
            });
        } else if let Some((code, record)) = self.debug_record(id) {
            self.stream.record(code, &record);
        }
    }

    /// Some readers number nodes by their place in the block, so the kinds get a block of their own.
    pub(super) fn write_attachment_kinds(&mut self) {
        let symbols = &self.module.symbols;
        let fixed = FIXED_KINDS.into_iter().map(str::as_bytes);
        let custom = self
            .metadata
            .custom_kinds
            .iter()
            .map(|&kind| symbols.bytes(kind));
        self.stream.enter(block::METADATA);
        for (number, name) in (0..).zip(fixed.chain(custom)) {
            self.stream.text_record(metadata::KIND, &[number], name);
        }
        self.stream.exit();
    }

    pub(super) fn write_attachments(&mut self, function: &Function, body: &Body) {
        let own = function.header.attachments;
        let is_attached = |inst: InstId| self.listed_attachments(body, inst).next().is_some();
        if own == AttachmentsId::NONE && !body.insts().any(is_attached) {
            return;
        }
        self.stream.enter(block::ATTACHMENTS);
        if own != AttachmentsId::NONE {
            for &pair in &self.module.attachments[own] {
                self.push_attachment(pair);
            }
            self.emit(metadata::ATTACHMENT);
        }
        for (index, inst) in body.insts().enumerate() {
            let mut pairs = self.listed_attachments(body, inst).peekable();
            if pairs.peek().is_some() {
                self.push(index as u64);
                pairs.for_each(|pair| self.push_attachment(pair));
                self.emit(metadata::ATTACHMENT);
            }
        }
        self.stream.exit();
    }

    fn push_attachment(&mut self, (kind, node): (Symbol, MdId)) {
        self.push(self.metadata.kinds[kind].unwrap_or(0));
        self.push(self.metadata.number(node).unwrap_or(0));
    }
}

impl<'a> Writer<'a> {
    /// An instruction's attachments but its location, which has a record of its own.
    fn listed_attachments(
        &self,
        body: &Body,
        inst: InstId,
    ) -> impl Iterator<Item = (Symbol, MdId)> + use<'a> {
        let module = self.module;
        let pairs = module.attachments[body[inst].attachments].iter().copied();
        pairs.filter(|&(kind, _)| !module.symbols.is(kind, "dbg"))
    }
}
