//! Metadata: its numbering, references to it, and its definitions.

use std::mem;

use super::state::Printer;
use crate::ids::{AttachmentsId, MdId, Symbol};
use crate::metadata::{MdField, Metadata};
use crate::spelling::{Place, write_escaped};

impl Printer<'_> {
    /// Whether it is written in place, with no number. LLVM does that with expressions, which hold
    /// no nodes.
    fn is_inline(&self, id: MdId) -> bool {
        match self.module.metadata[id] {
            Metadata::String(_) | Metadata::Constant(_) => true,
            Metadata::Specialized {
                kind,
                is_distinct: false,
                ..
            } if !self.is_legacy => {
                self.module.symbols.is(kind, "DIExpression")
                    && self.module.metadata.children(id).next().is_none()
            }
            _ => false,
        }
    }

    /// Numbers a node and all that it reaches, each before its operands.
    pub(super) fn number_nodes(&mut self, root: MdId) {
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            if self.node_numbers[id].is_none() && !self.is_inline(id) {
                self.node_numbers[id] = Some(self.new_node_number(id));
                self.nodes.push(id);
                pending.extend(self.module.metadata.children(id).rev());
            }
        }
    }

    fn new_node_number(&self, id: MdId) -> u32 {
        if !self.is_listing {
            return self.nodes.len() as u32;
        }
        let by_id = self.first_free_node_number.wrapping_add(id.index() as u32);
        self.module.metadata.number(id).unwrap_or(by_id)
    }

    pub(super) fn attachments(&mut self, attachments: AttachmentsId, separator: &str) {
        for &(kind, node) in &self.module.attachments[attachments] {
            self.text(separator)
                .metadata_name(kind)
                .text(" ")
                .metadata(node);
        }
    }

    fn metadata_name(&mut self, name: Symbol) -> &mut Self {
        self.text("!").spell(name, |out, name| {
            let (digit, rest) = name.split_at(name.first().is_some_and(u8::is_ascii_digit).into());
            write_escaped(out, digit, Place::Escaped);
            write_escaped(out, rest, Place::MetadataName);
        })
    }

    pub(super) fn metadata(&mut self, id: MdId) -> &mut Self {
        if self.is_full() {
            return self;
        }
        self.number_nodes(id);
        match (self.node_numbers[id], &self.module.metadata[id]) {
            (Some(number), _) => self.text("!").number(number),
            (_, &Metadata::String(string)) => self.text("!").string(string),
            (_, &Metadata::Constant(constant)) if self.module.names_removed_item(constant) => {
                self.text("null")
            }
            (_, &Metadata::Constant(constant)) => self.typed_constant(constant),
            _ => self.node_contents(id),
        }
    }

    fn node_contents(&mut self, id: MdId) -> &mut Self {
        match &self.module.metadata[id] {
            Metadata::Node {
                operands,
                is_distinct,
            } => {
                self.text_if(*is_distinct, "distinct ").text("!{");
                for (index, operand) in operands.iter().enumerate() {
                    match *operand {
                        Some(operand) => self.comma(index).metadata(operand),
                        None => self.comma(index).text("null"),
                    };
                }
                self.text("}")
            }
            Metadata::Specialized {
                kind,
                fields,
                is_distinct,
            } => {
                self.text_if(*is_distinct, "distinct ")
                    .metadata_name(*kind)
                    .text("(");
                for (index, &(label, field)) in fields.iter().enumerate() {
                    self.comma(index);
                    if let Some(label) = label {
                        self.name(label).text(": ");
                    }
                    match field {
                        MdField::Node(node) => self.metadata(node),
                        MdField::String(string) => self.string(string),
                        MdField::Text(text) => self.symbol(text),
                    };
                }
                self.text(")")
            }
            Metadata::String(_) | Metadata::Constant(_) => self,
        }
    }

    pub(super) fn metadata_definitions(&mut self) {
        let module = self.module;
        self.section(!module.named_metadata.is_empty());
        for named in &module.named_metadata {
            self.metadata_name(named.name).text(" = !{");
            for (index, &node) in named.operands.iter().enumerate() {
                self.comma(index).metadata(node);
            }
            self.text("}").end_line(named.span);
        }
        let mut nodes = mem::take(&mut self.nodes);
        nodes.sort_unstable_by_key(|&id| (self.node_numbers[id], id));
        self.section(!nodes.is_empty());
        for id in nodes {
            self.metadata(id)
                .text(" = ")
                .node_contents(id)
                .end_line(module.metadata.span(id));
        }
    }
}
