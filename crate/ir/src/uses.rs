//! Operands and use lists. Each operand is a link in its value's list, so an edit takes constant
//! time for each use.
//!
//! Constants, and so globals and functions, have no lists: a pass finds their users with one scan.

use std::iter::successors;
use std::ops::Range;

use crate::body::{Body, UseLink};
use crate::debug::records::Fate;
use crate::ids::{BlockId, ConstId, InstId, Slot};
use crate::instruction::Op;
use crate::value::{Value, ValueKind, Values};

/// Operand `index` of `user`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub user: InstId,
    pub index: usize,
}

impl Body {
    #[inline]
    pub fn operand(&self, inst: InstId, index: usize) -> Value {
        self.operands(inst)[index]
    }

    /// A copy of the operands, for a loop that edits.
    pub fn operand_list(&self, inst: InstId) -> Values {
        Values::from_slice(self.operands(inst))
    }

    /// A call's operands without those of its bundles.
    pub fn call_args(&self, inst: InstId) -> &[Value] {
        let bundled = match self[inst].op {
            Op::Call { bundled, .. } => bundled.into(),
            _ => 0,
        };
        let operands = self.operands(inst);
        &operands[..operands.len().saturating_sub(bundled)]
    }

    /// A phi's value and block for each edge.
    pub fn incoming(&self, phi: InstId) -> impl Iterator<Item = (Value, BlockId)> + '_ {
        self.operands(phi)
            .chunks_exact(2)
            .filter_map(|pair| Some((pair[0], pair[1].as_block()?)))
    }

    pub fn add_incoming(&mut self, phi: InstId, value: Value, from: BlockId) {
        self.append_operands(phi, &[value, from.into()]);
    }

    pub fn set_operand(&mut self, inst: InstId, index: usize, value: impl Into<Value>) {
        let slots = self.slots(inst);
        debug_assert!(index < slots.len());
        self.set_slot(Slot::new(slots.start + index), value.into());
    }

    pub fn set_operands(&mut self, inst: InstId, operands: &[Value]) {
        let slots = self.slots(inst);
        if slots.len() != operands.len() {
            self.truncate_operands(inst, 0);
            return self.append_operands(inst, operands);
        }
        for (slot, &value) in slots.zip(operands) {
            self.set_slot(Slot::new(slot), value);
        }
    }

    /// Drops all operands but the first `count`.
    pub fn truncate_operands(&mut self, inst: InstId, count: usize) {
        for slot in self.slots(inst).skip(count) {
            self.unlink(Slot::new(slot));
            self.insts[inst].operand_count -= 1;
        }
    }

    pub fn append_operands(&mut self, inst: InstId, more: &[Value]) {
        let needed = self.slots(inst).len() + more.len();
        if !more.is_empty() && !self.owns_slot(inst, self.slots(inst).start + needed - 1) {
            // Doubling the capacity lets a phi gain its edges one at a time in linear time.
            let capacity = needed.max(2 * self.slots(inst).len());
            return self.move_operands(inst, more, capacity);
        }
        for &value in more {
            let slot = Slot::new(self.slots(inst).end);
            self.insts[inst].operand_count += 1;
            self.operands[slot.index()] = value;
            self.link(slot);
        }
    }

    /// Puts an instruction's operands, and then `more`, in `capacity` new slots at the end of the
    /// pool.
    fn move_operands(&mut self, inst: InstId, more: &[Value], capacity: usize) {
        let old = self.operand_list(inst);
        let count = old.len() + more.len();
        self.truncate_operands(inst, 0);
        self.insts[inst].operand_start = self.operands.len() as u32;
        self.insts[inst].operand_count = count as u32;
        self.push_operands(inst, &old);
        self.push_operands(inst, more);
        for _ in count..capacity {
            self.push_slot(inst, inst.into());
        }
    }

    /// Puts operands of `user` at the end of the pool.
    pub(crate) fn push_operands(&mut self, user: InstId, operands: &[Value]) {
        for &value in operands {
            let slot = self.push_slot(user, value);
            self.link(slot);
        }
    }

    fn push_slot(&mut self, user: InstId, value: Value) -> Slot {
        self.operands.push(value);
        self.use_links.push(UseLink {
            user,
            previous: None,
            next: None,
        })
    }

    fn slots(&self, inst: InstId) -> Range<usize> {
        let start = self.insts[inst].operand_start as usize;
        start..start + self.insts[inst].operand_count as usize
    }

    fn owns_slot(&self, inst: InstId, slot: usize) -> bool {
        self.use_links
            .get(Slot::new(slot))
            .is_some_and(|link| link.user == inst)
    }

    fn set_slot(&mut self, slot: Slot, value: Value) {
        if self.operands[slot.index()] != value {
            self.unlink(slot);
            self.operands[slot.index()] = value;
            self.link(slot);
        }
    }

    #[inline]
    fn first_use(&self, value: Value) -> Option<Slot> {
        match value.kind() {
            ValueKind::Inst(inst) => self.insts[inst].first_use,
            ValueKind::Arg(arg) => self[arg].first_use,
            ValueKind::Block(block) => self[block].first_use,
            ValueKind::Const(_) | ValueKind::Metadata(_) => None,
        }
    }

    /// The head of a use list that is about to change, if `value` has one.
    #[inline]
    fn first_use_mut(&mut self, value: Value) -> Option<&mut Option<Slot>> {
        match value.kind() {
            ValueKind::Inst(inst) => Some(&mut self.insts[inst].first_use),
            ValueKind::Arg(arg) => Some(&mut self[arg].first_use),
            ValueKind::Block(block) => {
                // Every change to an edge comes by here.
                self.cfg.take();
                Some(&mut self[block].first_use)
            }
            ValueKind::Const(_) | ValueKind::Metadata(_) => None,
        }
    }

    /// Puts `slot` at the head of its value's use list.
    #[inline]
    fn link(&mut self, slot: Slot) {
        self.edits += 1;
        let Some(first) = self.first_use_mut(self.operands[slot.index()]) else {
            return;
        };
        let next = first.replace(slot);
        self.use_links[slot].previous = None;
        self.use_links[slot].next = next;
        if let Some(next) = next {
            self.use_links[next].previous = Some(slot);
        }
    }

    /// Takes `slot` out of its value's use list.
    #[inline]
    fn unlink(&mut self, slot: Slot) {
        self.edits += 1;
        let UseLink { previous, next, .. } = self.use_links[slot];
        let Some(first) = self.first_use_mut(self.operands[slot.index()]) else {
            return;
        };
        match previous {
            Some(previous) => self.use_links[previous].next = next,
            None => *first = next,
        }
        if let Some(next) = next {
            self.use_links[next].previous = previous;
        }
    }

    /// The uses of an instruction, argument or block.
    ///
    /// Their order is that of past edits, which text does not keep. So no result may depend on it.
    #[inline]
    pub fn uses<V: Into<Value>>(&self, value: V) -> impl Iterator<Item = Use> + use<'_, V> {
        successors(self.first_use(value.into()), |&slot| {
            self.use_links[slot].next
        })
        .map(|slot| {
            let user = self.use_links[slot].user;
            Use {
                user,
                index: slot.index() - self.insts[user].operand_start as usize,
            }
        })
    }

    /// The user of each of [`Self::uses`].
    #[inline]
    pub fn users<V: Into<Value>>(&self, value: V) -> impl Iterator<Item = InstId> + use<'_, V> {
        self.uses(value).map(|found| found.user)
    }

    #[inline]
    pub fn is_used(&self, value: impl Into<Value>) -> bool {
        self.first_use(value.into()).is_some()
    }

    /// The use, if there is exactly one.
    pub fn only_use(&self, value: impl Into<Value>) -> Option<Use> {
        let mut uses = self.uses(value);
        let first = uses.next()?;
        uses.next().is_none().then_some(first)
    }

    pub fn replace_uses(&mut self, old: impl Into<Value>, new: impl Into<Value>) {
        self.move_uses(old.into(), new.into());
    }

    fn move_uses(&mut self, old: Value, new: Value) {
        if old == new {
            return;
        }
        if let Some(records) = &mut self.records
            && let Some(inst) = old.as_inst()
            && !matches!(records.fates[inst], Fate::Lost)
        {
            let ty = |inst: InstId| self.insts[inst].inst.ty;
            let is_retyped = new.as_inst().is_some_and(|new| ty(new) != ty(inst));
            records.fates[inst] = if is_retyped {
                Fate::Lost
            } else {
                Fate::Replaced(new)
            };
        }
        let mut cursor = self.first_use_mut(old).and_then(Option::take);
        while let Some(slot) = cursor {
            cursor = self.use_links[slot].next;
            self.operands[slot.index()] = new;
            self.link(slot);
        }
    }

    /// Replaces each constant operand by its entry in `map`, if it has one.
    pub(crate) fn map_constants(&mut self, map: &[ConstId]) {
        for value in &mut self.operands {
            if let Some(old) = value.as_const()
                && let Some(&new) = map.get(old.index())
            {
                *value = new.into();
                self.edits += u64::from(new != old);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Inst, Name, TypeId};

    #[test]
    fn use_lists_follow_operands_that_grow_move_and_shrink() {
        let mut body = Body::default();
        let [a, b] = [(); 2].map(|()| Value::from(body.add_arg(TypeId::I32, Name::None)));
        let [first, second] =
            [(); 2].map(|()| body.new_inst(&Inst::new(Op::Phi, TypeId::I32), &[a]));
        for _ in 0..5 {
            body.append_operands(first, &[b]);
            body.append_operands(second, &[a]);
        }
        body.truncate_operands(second, 2);
        body.replace_uses(a, b);
        body.set_operand(first, 3, a);
        assert_eq!(body.operands(first), [b, b, b, a, b, b]);
        assert_eq!(
            body.only_use(a),
            Some(Use {
                user: first,
                index: 3
            })
        );
        assert_eq!(body.uses(b).count(), 7);
    }
}
