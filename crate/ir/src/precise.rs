//! `!dx.precise`, which the builder carries from an instruction to those that replace it.

use crate::ids::AttachmentsId;
use crate::module::Module;

/// The attachment that forbids a driver to rearrange or approximate an operation.
const PRECISE: &str = "dx.precise";

impl Module {
    #[inline]
    pub fn is_precise(&self, attachments: AttachmentsId) -> bool {
        attachments != AttachmentsId::NONE && self.says_precise(attachments)
    }

    fn says_precise(&self, attachments: AttachmentsId) -> bool {
        let value = self
            .attachment(attachments, PRECISE)
            .and_then(|node| self.metadata.operand(node, 0));
        value
            .and_then(|value| self.md_as_int(value))
            .is_some_and(|value| value != 0)
    }

    /// A copy of `attachments`, with `!dx.precise`.
    pub fn with_precise(&mut self, attachments: AttachmentsId) -> AttachmentsId {
        let one = self.md_i32(1);
        let node = self.metadata.node(&[Some(one)]);
        self.with_attachment(attachments, PRECISE, Some(node))
    }
}
