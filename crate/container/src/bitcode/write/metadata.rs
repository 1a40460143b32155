//! Metadata: all nodes in one block of the module, each after its operands, and the attachments of
//! each function.

use std::iter::successors;

use ir::{AttachmentsId, Body, ConstId, ConstKind, Function, InstId, Item, MdId, Metadata, Module};
use source::Span;

use super::numbering::{MetadataContent, MetadataNumbers, Numbering, Visit};
use super::view::View;
use super::writer::Writer;
use crate::bitcode::codes::{FIXED_KINDS, block, metadata};

impl MetadataNumbers {
    fn number(&self, id: MdId) -> Option<u32> {
        self.by_id[id].number()
    }

    /// Numbers metadata whose operands are numbered. Equal ones share a number, as they would after
    /// a trip through text.
    fn assign(&mut self, module: &Module, id: MdId) {
        let next = self.entries.len() as u32;
        let number = match self.content(module, id) {
            Some(content) => *self.by_content.entry(content).or_insert(next),
            None => next,
        };
        if number == next {
            self.entries.push(id);
        }
        self.by_id[id] = Numbering::Numbered(number);
    }

    /// `None` for what has an identity of its own: a string, a distinct node, or a node in a cycle.
    fn content(&self, module: &Module, id: MdId) -> Option<MetadataContent> {
        let closes_cycle = |operand: MdId| {
            self.number(operand).is_none() && module.metadata.operands(operand).is_some()
        };
        match &module.metadata[id] {
            Metadata::Constant(constant) => Some(MetadataContent::Constant(*constant)),
            Metadata::Node {
                operands,
                is_distinct: false,
            } => {
                if module.metadata.children(id).any(closes_cycle) {
                    return None;
                }
                let numbers = operands.iter().map(|&operand| self.number(operand?));
                Some(MetadataContent::Node(numbers.collect()))
            }
            _ => None,
        }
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
            self.number_attachments(header.attachments, header.span, constants);
            for inst in body.insts() {
                self.number_attachments(body[inst].attachments, body[inst].span, constants);
            }
        }
    }

    fn number_attachments(
        &mut self,
        attachments: AttachmentsId,
        span: Span,
        constants: &mut Vec<ConstId>,
    ) {
        for &(kind, node) in &self.module.attachments[attachments] {
            self.span = span;
            self.number_node(node, constants);
            if self.metadata.kinds[kind].is_none() {
                let number = FIXED_KINDS.len() + self.metadata.custom_kinds.len();
                self.metadata.kinds[kind] = Some(number as u32);
                self.metadata.custom_kinds.push(kind);
            }
        }
    }

    fn number_node(&mut self, root: MdId, constants: &mut Vec<ConstId>) {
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
                        Metadata::Specialized { .. } => return self.refuse_debug_info(),
                        Metadata::String(_) | Metadata::Node { .. } => {}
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
                Visit::AfterOperands(id) => self.metadata.assign(module, id),
            }
        }
    }

    pub(super) fn write_metadata(&mut self) {
        let module = self.module;
        self.stream.enter(block::METADATA);
        for id in std::mem::take(&mut self.metadata.entries) {
            self.write_metadata_entry(id);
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

    fn write_metadata_entry(&mut self, id: MdId) {
        let module = self.module;
        match module.metadata[id] {
            Metadata::String(text) => {
                self.stream
                    .text_record(metadata::STRING, &[], module.symbols.bytes(text));
            }
            Metadata::Constant(constant) => {
                self.push_typed_constants(&[constant]);
                self.emit(metadata::VALUE);
            }
            Metadata::Node {
                ref operands,
                is_distinct,
            } => {
                for operand in operands {
                    // Operands count from 1, and 0 is null.
                    let number = operand.and_then(|id| self.metadata.number(id));
                    self.push(number.map_or(0, |number| number + 1));
                }
                self.emit(if is_distinct {
                    metadata::DISTINCT_NODE
                } else {
                    metadata::NODE
                });
            }
            Metadata::Specialized { .. } => {}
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
        let is_attached = |inst: InstId| body[inst].attachments != AttachmentsId::NONE;
        if own == AttachmentsId::NONE && !body.insts().any(is_attached) {
            return;
        }
        self.stream.enter(block::ATTACHMENTS);
        if own != AttachmentsId::NONE {
            self.push_attachments(own);
            self.emit(metadata::ATTACHMENT);
        }
        for (index, inst) in body.insts().enumerate() {
            if is_attached(inst) {
                self.push(index as u64);
                self.push_attachments(body[inst].attachments);
                self.emit(metadata::ATTACHMENT);
            }
        }
        self.stream.exit();
    }

    fn push_attachments(&mut self, attachments: AttachmentsId) {
        for &(kind, node) in &self.module.attachments[attachments] {
            self.push(self.metadata.kinds[kind].unwrap_or(0));
            self.push(self.metadata.number(node).unwrap_or(0));
        }
    }
}
