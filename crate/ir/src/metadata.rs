//! Metadata nodes, named metadata and attachments.

use std::borrow::Cow;
use std::ops::Index;

use super::*;
use crate::interner::Interner;
use source::Span;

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
    /// The line of a node that was read, and its number there.
    origins: Vec<(Span, Option<u32>)>,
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
        self.origins
            .resize(self.origins.len().max(id.index() + 1), (Span::NONE, None));
        self.origins[id.index()] = (span, number);
    }

    pub fn span(&self, id: MdId) -> Span {
        self.origins
            .get(id.index())
            .map_or(Span::NONE, |origin| origin.0)
    }

    /// The `5` of `!5` in the source.
    pub fn number(&self, id: MdId) -> Option<u32> {
        self.origins.get(id.index())?.1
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
        self.define(
            id,
            Metadata::Node {
                operands: [&[Some(id)], rest].concat().into(),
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
        matches!(self.operands(tag), Some(&[first, _, _]) if first.is_none_or(|first| self.operands(first).is_none()))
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
        let fields = if let Metadata::Specialized { fields, .. } = &self[id] {
            &fields[..]
        } else {
            &[]
        };
        let nodes = fields.iter().filter_map(|field| {
            if let MdField::Node(node) = field.1 {
                Some(node)
            } else {
                None
            }
        });
        self.operands(id)
            .unwrap_or(&[])
            .iter()
            .flatten()
            .copied()
            .chain(nodes)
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

impl Module {
    pub fn md_string(&mut self, text: impl AsRef<[u8]>) -> MdId {
        self.metadata
            .intern(Metadata::String(self.symbols.intern(text)))
    }

    pub fn md_constant(&mut self, constant: ConstId) -> MdId {
        self.metadata.intern(Metadata::Constant(constant))
    }

    pub fn md_int(&mut self, ty: TypeId, value: u64) -> MdId {
        let constant = self.const_bits(ty, value);
        self.md_constant(constant)
    }

    pub fn md_i32(&mut self, value: u32) -> MdId {
        self.md_int(TypeId::I32, value.into())
    }

    /// `[N x i8] c"..."`
    pub fn md_bytes(&mut self, bytes: &[u8]) -> MdId {
        let members: Vec<ConstId> = bytes
            .iter()
            .map(|&byte| self.const_bits(TypeId::I8, byte.into()))
            .collect();
        let ty = self.types.array(TypeId::I8, bytes.len() as u64);
        let array = self.const_aggregate(ty, &members);
        self.md_constant(array)
    }

    /// A constant integer, zero-extended.
    pub fn md_as_int(&self, id: MdId) -> Option<u64> {
        self.as_int(self.metadata.as_constant(id)?)
    }

    pub fn md_as_text(&self, id: MdId) -> Option<Cow<'_, str>> {
        Some(self.symbols.text(self.metadata.as_string(id)?))
    }

    pub fn find_named_metadata(&self, name: &str) -> Option<&NamedMetadata> {
        let name = self.symbols.find(name)?;
        self.named_metadata.iter().find(|named| named.name == name)
    }

    /// The operands of `!name`; none if it is absent.
    pub fn named_operands(&self, name: &str) -> &[MdId] {
        self.find_named_metadata(name)
            .map_or(&[], |named| &named.operands)
    }

    /// Replaces `!name` where it stands, or adds it at the end.
    pub fn set_named_metadata(&mut self, name: &str, operands: Vec<MdId>) {
        let name = self.symbols.intern(name);
        match self
            .named_metadata
            .iter_mut()
            .find(|named| named.name == name)
        {
            Some(named) => named.operands = operands,
            None => self.named_metadata.push(NamedMetadata {
                name,
                operands,
                span: Span::NONE,
            }),
        }
    }

    pub fn remove_named_metadata(&mut self, name: &str) {
        self.named_metadata
            .retain(|named| !self.symbols.is(named.name, name));
    }

    /// The value of a module flag.
    pub fn module_flag(&self, key: &str) -> Option<MdId> {
        let has_key = |&&flag: &&MdId| {
            self.metadata
                .operand(flag, 1)
                .and_then(|id| self.md_as_text(id))
                == Some(key.into())
        };
        self.metadata.operand(
            *self
                .named_operands("llvm.module.flags")
                .iter()
                .find(has_key)?,
            2,
        )
    }

    /// The list itself goes with its last flag.
    pub fn remove_module_flags(&mut self, keys: &[&str]) {
        let key = |flag: MdId| self.md_as_text(self.metadata.operand(flag, 1)?);
        let mut flags = self.named_operands("llvm.module.flags").to_vec();
        let count = flags.len();
        flags.retain(|&flag| key(flag).is_none_or(|key| !keys.contains(&&*key)));
        match flags.len() {
            kept if kept == count => {}
            0 => self.remove_named_metadata("llvm.module.flags"),
            _ => self.set_named_metadata("llvm.module.flags", flags),
        }
    }

    pub fn attachment(&self, attachments: AttachmentsId, kind: &str) -> Option<MdId> {
        self.attachments[attachments]
            .iter()
            .find(|pair| self.symbols.is(pair.0, kind))
            .map(|pair| pair.1)
    }

    /// The same attachments, with `kind` set to `node` or taken out.
    pub fn with_attachment(
        &mut self,
        attachments: AttachmentsId,
        kind: &str,
        node: Option<MdId>,
    ) -> AttachmentsId {
        let kind = self.symbols.intern(kind);
        let others = self.attachments[attachments]
            .iter()
            .copied()
            .filter(|pair| pair.0 != kind);
        let pairs = others.chain(node.map(|node| (kind, node))).collect();
        self.attachments.intern(pairs)
    }
}
