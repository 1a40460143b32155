//! Metadata nodes, named metadata and attachments.

use std::ops::Index;

use cranelift_entity::SecondaryMap;
use source::Span;

use crate::ids::{AttachmentsId, ConstId, MdId, Symbol};
use crate::interner::Interner;

impl AttachmentsId {
    pub const NONE: AttachmentsId = AttachmentsId::new(0);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Metadata {
    String(Symbol),
    Constant(ConstId),
    /// `!{...}`, with `None` for `null`.
    Node {
        operands: Box<[Option<MdId>]>,
        is_distinct: bool,
    },
    /// `!DILocation(line: 1, ...)` and its kin. The fields of `!DIExpression` have no labels.
    Specialized {
        kind: Symbol,
        fields: Box<[(Option<Symbol>, MdField)]>,
        is_distinct: bool,
    },
}

impl Metadata {
    /// Whether it is a node with an identity of its own, which no equal node shares.
    pub fn is_distinct(&self) -> bool {
        match *self {
            Metadata::Node { is_distinct, .. } | Metadata::Specialized { is_distinct, .. } => {
                is_distinct
            }
            Metadata::String(_) | Metadata::Constant(_) => false,
        }
    }
}

/// The value of one field of a specialized node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MdField {
    Node(MdId),
    String(Symbol),
    /// Anything else, as it was written: a number, `null`, `DW_TAG_member`, `DIFlagA | DIFlagB`.
    Text(Symbol),
}

#[derive(Clone, Debug)]
pub struct NamedMetadata {
    pub name: Symbol,
    pub operands: Vec<MdId>,
    pub span: Span,
}

#[derive(Clone, Default)]
pub struct MetadataTable {
    table: Interner<MdId, Metadata>,
    origins: SecondaryMap<MdId, Origin>,
}

/// Where a node was read, and its number there.
#[derive(Clone, Default)]
struct Origin {
    span: Span,
    number: Option<u32>,
}

impl Index<MdId> for MetadataTable {
    type Output = Metadata;

    fn index(&self, id: MdId) -> &Metadata {
        &self.table[id]
    }
}

impl MetadataTable {
    pub fn count(&self) -> usize {
        self.table.len()
    }

    pub fn intern(&mut self, metadata: Metadata) -> MdId {
        self.table.intern(metadata)
    }

    /// A node with an identity of its own, empty until it is defined: a forward reference, or a
    /// distinct node.
    pub fn reserve(&mut self) -> MdId {
        self.table.items.push(Metadata::Node {
            operands: Box::default(),
            is_distinct: false,
        })
    }

    pub fn define(&mut self, id: MdId, metadata: Metadata) {
        self.table.items[id] = metadata;
    }

    /// Defines a node that is not distinct, so that `intern` finds it from now on.
    pub fn define_shared(&mut self, id: MdId, metadata: Metadata) {
        self.table.fill(id, metadata);
    }

    pub fn set_origin(&mut self, id: MdId, span: Span, number: Option<u32>) {
        self.origins[id] = Origin { span, number };
    }

    pub fn span(&self, id: MdId) -> Span {
        self.origins[id].span
    }

    /// The `5` of `!5` in the source.
    pub fn number(&self, id: MdId) -> Option<u32> {
        self.origins[id].number
    }

    pub(crate) fn highest_number(&self) -> Option<u32> {
        self.origins
            .values()
            .filter_map(|origin| origin.number)
            .max()
    }

    pub fn node(&mut self, operands: &[Option<MdId>]) -> MdId {
        self.intern(Metadata::Node {
            operands: operands.into(),
            is_distinct: false,
        })
    }

    /// `distinct !{itself, rest...}`
    pub fn self_referring_node(&mut self, rest: &[Option<MdId>]) -> MdId {
        let id = self.reserve();
        let operands = [&[Some(id)], rest].concat().into();
        self.define(
            id,
            Metadata::Node {
                operands,
                is_distinct: true,
            },
        );
        id
    }

    /// The operands, if it is a plain node.
    pub fn operands(&self, id: MdId) -> Option<&[Option<MdId>]> {
        if let Metadata::Node { operands, .. } = &self[id] {
            Some(operands)
        } else {
            None
        }
    }

    pub fn operand(&self, id: MdId, index: usize) -> Option<MdId> {
        *self.operands(id)?.get(index)?
    }

    /// Whether it is a `tbaa` tag of a name, a parent and a flag, which LLVM turns into one of four
    /// operands as it reads.
    pub fn is_old_tbaa_tag(&self, tag: MdId) -> bool {
        let Some(&[name, _parent, _flag]) = self.operands(tag) else {
            return false;
        };
        name.is_none_or(|name| self.operands(name).is_none())
    }

    pub fn as_constant(&self, id: MdId) -> Option<ConstId> {
        if let Metadata::Constant(constant) = self[id] {
            Some(constant)
        } else {
            None
        }
    }

    pub fn as_string(&self, id: MdId) -> Option<Symbol> {
        if let Metadata::String(string) = self[id] {
            Some(string)
        } else {
            None
        }
    }

    /// The metadata that a node of either sort refers to.
    pub fn children(&self, id: MdId) -> impl DoubleEndedIterator<Item = MdId> + '_ {
        let operands = self.operands(id).unwrap_or(&[]);
        let fields = match &self[id] {
            Metadata::Specialized { fields, .. } => &fields[..],
            _ => &[],
        };
        let field_nodes = fields.iter().filter_map(|&(_, field)| match field {
            MdField::Node(node) => Some(node),
            _ => None,
        });
        operands.iter().flatten().copied().chain(field_nodes)
    }

    pub(super) fn constants_mut(&mut self) -> impl Iterator<Item = &mut ConstId> {
        self.table
            .items
            .values_mut()
            .filter_map(|metadata| match metadata {
                Metadata::Constant(constant) => Some(constant),
                _ => None,
            })
    }
}
