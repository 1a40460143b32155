//! Metadata: all nodes in one block of the module, each after its operands, and the attachments of
//! each function.

use rustc_hash::FxHashMap;

use super::{UNNUMBERED, Writer};
use crate::bitcode::codes::{self, block, metadata};
use ir::{AttachmentsId, Body, ConstId, Function, MdId, Metadata, Module, Symbol};

/// In place of a number: its operands are being numbered, or it is the address of something removed
/// and reads as null.
const OPEN: u32 = UNNUMBERED - 1;

/// What makes two pieces of metadata equal.
#[derive(PartialEq, Eq, Hash)]
enum Content {
    Constant(ConstId),
    /// The numbers of the operands.
    Node(Vec<Option<u64>>),
}

pub struct MetadataNumbers {
    by_content: FxHashMap<Content, u32>,
    numbers: Vec<u32>,
    order: Vec<MdId>,
    /// By symbol, the number of each kind of attachment.
    kind_numbers: Vec<u32>,
    /// The kinds that follow the fixed ones.
    own_kinds: Vec<Symbol>,
}

impl MetadataNumbers {
    pub fn new(module: &Module) -> MetadataNumbers {
        let mut kind_numbers = vec![UNNUMBERED; module.symbols.count()];
        for (number, name) in codes::FIXED_KINDS.split(' ').enumerate() {
            module
                .symbols
                .find(name)
                .into_iter()
                .for_each(|kind| kind_numbers[kind.index()] = number as u32);
        }
        let numbers = vec![UNNUMBERED; module.metadata.count()];
        MetadataNumbers {
            by_content: FxHashMap::default(),
            numbers,
            order: Vec::new(),
            kind_numbers,
            own_kinds: Vec::new(),
        }
    }

    /// Numbers metadata whose operands are numbered. Equal ones share a number, as they would after
    /// a trip through text.
    fn assign(&mut self, module: &Module, id: MdId) {
        let next = self.order.len() as u32;
        let number = match self.content(module, id) {
            Some(content) => *self.by_content.entry(content).or_insert(next),
            None => next,
        };
        if number == next {
            self.order.push(id);
        }
        self.numbers[id.index()] = number;
    }

    /// `None` for what has an identity of its own: a string, a distinct node, or a node in a cycle.
    fn content(&self, module: &Module, id: MdId) -> Option<Content> {
        let is_open_node = |operand: MdId| {
            self.number(operand).is_none() && module.metadata.operands(operand).is_some()
        };
        match &module.metadata[id] {
            Metadata::Constant(constant) => Some(Content::Constant(*constant)),
            Metadata::Node {
                operands,
                is_distinct: false,
            } if !module.metadata.children(id).any(is_open_node) => Some(Content::Node(
                operands
                    .iter()
                    .map(|&operand| self.number(operand?))
                    .collect(),
            )),
            _ => None,
        }
    }

    fn number(&self, id: MdId) -> Option<u64> {
        Some(self.numbers[id.index()])
            .filter(|&number| number < OPEN)
            .map(u64::from)
    }
}

fn points_at_removed(module: &Module, constant: ConstId) -> bool {
    let base = std::iter::successors(Some(constant), |&id| {
        module.const_operands(id).first().copied()
    })
    .last();
    base.and_then(|base| module.as_global(base))
        .is_some_and(|global| module.globals[global].header.is_removed)
        || base
            .and_then(|base| module.as_function(base))
            .is_some_and(|id| module.functions[id].header.is_removed)
}

impl Writer<'_> {
    /// Numbers all metadata that a name or an attachment reaches, and collects its constants.
    pub(super) fn number_metadata(&mut self, constants: &mut Vec<ConstId>) {
        let module = self.module;
        for named in &module.named_metadata {
            self.span = named.span;
            named
                .operands
                .iter()
                .for_each(|&node| self.number_node(node, constants));
        }
        let fixed_kinds = codes::FIXED_KINDS.split(' ').count();
        for (id, body) in module.bodies().filter(|_| module.attachments.len() > 1) {
            let header = &module.functions[id].header;
            let instructions = body
                .insts()
                .map(|inst| (body[inst].attachments, body[inst].span));
            for (attachments, span) in [(header.attachments, header.span)]
                .into_iter()
                .chain(instructions)
            {
                for &(kind, node) in &module.attachments[attachments] {
                    self.span = span;
                    self.number_node(node, constants);
                    let MetadataNumbers {
                        kind_numbers,
                        own_kinds,
                        ..
                    } = &mut self.metadata;
                    if kind_numbers[kind.index()] == UNNUMBERED {
                        kind_numbers[kind.index()] = (fixed_kinds + own_kinds.len()) as u32;
                        own_kinds.push(kind);
                    }
                }
            }
        }
    }

    fn number_node(&mut self, root: MdId, constants: &mut Vec<ConstId>) {
        let module = self.module;
        if self.metadata.numbers[root.index()] != UNNUMBERED {
            return;
        }
        let mut stack = vec![(root, false)];
        while let Some((id, operands_are_done)) = stack.pop() {
            if operands_are_done {
                self.metadata.assign(module, id);
            } else if self.metadata.numbers[id.index()] == UNNUMBERED {
                self.metadata.numbers[id.index()] = OPEN;
                match module.metadata[id] {
                    Metadata::Constant(constant) if points_at_removed(module, constant) => continue,
                    Metadata::Constant(constant) => self.collect_constant(constant, constants),
                    Metadata::Specialized { .. } => return self.debug_info(),
                    Metadata::String(_) | Metadata::Node { .. } => {}
                }
                stack.push((id, true));
                stack.extend(
                    module
                        .metadata
                        .children(id)
                        .rev()
                        .map(|operand| (operand, false)),
                );
            }
        }
    }

    pub(super) fn write_metadata(&mut self) {
        let module = self.module;
        self.stream.enter(block::METADATA);
        for id in std::mem::take(&mut self.metadata.order) {
            match module.metadata[id] {
                Metadata::String(text) => {
                    self.stream
                        .text_record(metadata::STRING, &[], module.symbols.bytes(text))
                }
                Metadata::Constant(constant) => {
                    self.push_type(module.constants[constant].ty);
                    self.record
                        .push(self.constant_numbers[constant.index()].into());
                    self.emit(metadata::VALUE);
                }
                Metadata::Node {
                    ref operands,
                    is_distinct,
                } => {
                    let numbers = operands
                        .iter()
                        .map(|operand| operand.and_then(|id| self.metadata.number(id)));
                    self.record
                        .extend(numbers.map(|number| number.map_or(0, |number| number + 1)));
                    self.emit(if is_distinct {
                        metadata::DISTINCT_NODE
                    } else {
                        metadata::NODE
                    });
                }
                Metadata::Specialized { .. } => {}
            }
        }
        for named in &module.named_metadata {
            self.stream
                .text_record(metadata::NAME, &[], module.symbols.bytes(named.name));
            self.record.extend(
                named
                    .operands
                    .iter()
                    .filter_map(|&node| self.metadata.number(node)),
            );
            self.emit(metadata::NAMED_NODE);
        }
        self.stream.exit();

        // Some readers number nodes by their place in the block, so the kinds get a block of their
        // own.
        self.stream.enter(block::METADATA);
        let own_kinds = self
            .metadata
            .own_kinds
            .iter()
            .map(|&kind| module.symbols.bytes(kind));
        for (number, name) in codes::FIXED_KINDS
            .split(' ')
            .map(str::as_bytes)
            .chain(own_kinds)
            .enumerate()
        {
            self.stream
                .text_record(metadata::KIND, &[number as u64], name);
        }
        self.stream.exit();
    }

    pub(super) fn write_attachments(&mut self, function: &Function, body: &Body) {
        let instructions = body
            .insts()
            .zip(0..)
            .map(|(inst, place)| (Some(place), body[inst].attachments));
        self.stream.enter(block::ATTACHMENTS);
        for (place, attachments) in [(None, function.header.attachments)]
            .into_iter()
            .chain(instructions)
        {
            if attachments != AttachmentsId::NONE {
                self.record.extend(place);
                for &(kind, node) in &self.module.attachments[attachments] {
                    let kind = self.metadata.kind_numbers[kind.index()].into();
                    self.record
                        .extend([kind, self.metadata.number(node).unwrap_or(0)]);
                }
                self.emit(metadata::ATTACHMENT);
            }
        }
        self.stream.exit();
    }
}
