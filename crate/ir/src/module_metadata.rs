//! Makes and reads the metadata of a module: strings, numbers, named metadata, flags and
//! attachments.

use std::borrow::Cow;

use source::Span;

use crate::ids::{AttachmentsId, ConstId, MdId, TypeId};
use crate::metadata::{Metadata, NamedMetadata};
use crate::module::Module;

/// The named metadata that lists the module flags. Each is `!{behavior, key, value}`.
const MODULE_FLAGS: &str = "llvm.module.flags";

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
        let mut flags = self.named_operands(MODULE_FLAGS).iter();
        let &flag = flags.find(|&&flag| self.flag_key(flag).as_deref() == Some(key))?;
        self.metadata.operand(flag, 2)
    }

    /// Adds a module flag, on whose value modules that are linked must agree.
    pub fn add_module_flag(&mut self, key: impl AsRef<[u8]>, value: MdId) {
        const MUST_AGREE: u32 = 1;

        self.push_module_flag(MUST_AGREE, key, value);
    }

    /// Adds a module flag. `behaviour` says what a linker does where modules differ in it.
    pub(crate) fn push_module_flag(&mut self, behaviour: u32, key: impl AsRef<[u8]>, value: MdId) {
        let operands = [self.md_i32(behaviour), self.md_string(key), value];
        let mut flags = self.named_operands(MODULE_FLAGS).to_vec();
        flags.push(self.metadata.node(&operands.map(Some)));
        self.set_named_metadata(MODULE_FLAGS, flags);
    }

    fn flag_key(&self, flag: MdId) -> Option<Cow<'_, str>> {
        self.md_as_text(self.metadata.operand(flag, 1)?)
    }

    /// Removes the flags with these keys. The list itself goes with its last flag.
    pub fn remove_module_flags(&mut self, keys: &[&str]) {
        let flags = self.named_operands(MODULE_FLAGS);
        let is_kept = |&flag: &MdId| {
            self.flag_key(flag)
                .is_none_or(|key| !keys.contains(&key.as_ref()))
        };
        let kept: Vec<MdId> = flags.iter().copied().filter(is_kept).collect();
        if kept.len() == flags.len() {
            return;
        }
        if kept.is_empty() {
            self.remove_named_metadata(MODULE_FLAGS);
        } else {
            self.set_named_metadata(MODULE_FLAGS, kept);
        }
    }

    pub fn attachment(&self, attachments: AttachmentsId, kind: &str) -> Option<MdId> {
        self.attachments[attachments]
            .iter()
            .find(|&&(name, _)| self.symbols.is(name, kind))
            .map(|&(_, node)| node)
    }

    /// A copy of `attachments`, with `kind` set to `node` or taken out.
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
            .filter(|&(name, _)| name != kind);
        let pairs = others.chain(node.map(|node| (kind, node))).collect();
        self.attachments.intern(pairs)
    }
}
