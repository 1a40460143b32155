//! Operands and use lists. Each operand is a link in its value's list, so every edit takes constant time for each use.
//!
//! Constants, and so globals and functions, have no lists: a pass finds their users with one scan.

use std::iter::successors;

use super::*;

id!(
    /// An operand's place in the pool.
    Slot
);

#[derive(Clone, Copy)]
struct Link {
    user: InstId,
    previous: Option<Slot>,
    next: Option<Slot>,
}

/// An instruction's operands lie side by side. Slots after them with the same user are its room to grow.
#[derive(Clone, Default)]
pub struct OperandPool {
    values: Vec<Value>,
    links: Vec<Link>,
}

impl OperandPool {
    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.values.len() as u32
    }

    pub(super) fn reserve(&mut self, more: usize) {
        self.values.reserve(more);
        self.links.reserve(more);
    }

    #[inline]
    fn is_owned(&self, slot: usize, user: InstId) -> bool {
        self.links.get(slot).is_some_and(|link| link.user == user)
    }

    #[inline]
    fn push(&mut self, user: InstId, value: Value) {
        self.values.push(value);
        self.links.push(Link { user, previous: None, next: None });
    }
}

/// Operand `index` of `user`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub user: InstId,
    pub index: usize,
}

impl Body {
    #[inline]
    pub fn operands(&self, inst: InstId) -> &[Value] {
        let Inst { operand_start, operand_count, .. } = self[inst];
        &self.pool.values[operand_start as usize..][..operand_count as usize]
    }

    #[inline]
    pub fn operand(&self, inst: InstId, index: usize) -> Value {
        self.operands(inst)[index]
    }

    /// A copy of the operands, for a loop that edits.
    #[inline]
    pub fn operand_list(&self, inst: InstId) -> Values {
        Values::from_slice(self.operands(inst))
    }

    /// A call's operands without those of its bundles.
    #[inline]
    pub fn call_args(&self, inst: InstId) -> &[Value] {
        let bundled = if let Op::Call { bundled, .. } = self[inst].op { bundled.into() } else { 0 };
        let operands = self.operands(inst);
        &operands[..operands.len().saturating_sub(bundled)]
    }

    /// A phi's value and block for each edge.
    pub fn incoming(&self, phi: InstId) -> impl Iterator<Item = (Value, BlockId)> + '_ {
        self.operands(phi).chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].as_block()?)))
    }

    pub fn set_operand(&mut self, inst: InstId, index: usize, value: impl Into<Value>) {
        debug_assert!(index < self[inst].operand_count as usize);
        let slot = self[inst].operand_start as usize + index;
        self.unlink(slot);
        self.pool.values[slot] = value.into();
        self.link(slot);
    }

    pub fn set_operands(&mut self, inst: InstId, operands: &[Value]) {
        self.truncate_operands(inst, 0);
        self.append_operands(inst, operands);
    }

    pub fn truncate_operands(&mut self, inst: InstId, count: usize) {
        let Inst { operand_start, operand_count, .. } = self[inst];
        (count..operand_count as usize).for_each(|index| self.unlink(operand_start as usize + index));
        self[inst].operand_count = operand_count.min(count as u32);
    }

    /// Puts operands of `user` at the end of the pool.
    #[inline(always)]
    pub(super) fn add_slots(&mut self, user: InstId, operands: &[Value]) {
        for &value in operands {
            let slot = Slot::new(self.pool.links.len());
            let next = self.first_use_mut(value).and_then(|first| first.replace(slot));
            self.pool.values.push(value);
            self.pool.links.push(Link { user, previous: None, next });
            if let Some(next) = next {
                self.pool.links[next.index()].previous = Some(slot);
            }
        }
    }

    pub fn append_operands(&mut self, inst: InstId, more: &[Value]) {
        if self[inst].operand_count == 0 && !self.pool.is_owned(self[inst].operand_start as usize, inst) {
            (self[inst].operand_start, self[inst].operand_count) = (self.pool.len(), more.len() as u32);
            return self.add_slots(inst, more);
        }
        for &value in more {
            let mut slot = (self[inst].operand_start + self[inst].operand_count) as usize;
            if self.pool.links.get(slot).is_some_and(|link| link.user != inst) {
                slot = self.move_operands_to_end(inst, more.len());
            }
            match self.pool.values.get_mut(slot) {
                Some(spare) => *spare = value,
                None => self.pool.push(inst, value),
            }
            self[inst].operand_count += 1;
            self.link(slot);
        }
    }

    /// Doubles the room, so that a phi can gain edges one at a time. It gives the first free slot.
    #[cold]
    fn move_operands_to_end(&mut self, inst: InstId, more: usize) -> usize {
        let (old, start) = (self.operand_list(inst), self.pool.len() as usize);
        self.truncate_operands(inst, 0);
        for index in 0..old.len() + more.max(old.len()) {
            self.pool.push(inst, old.get(index).copied().unwrap_or(inst.into()));
        }
        (self[inst].operand_start, self[inst].operand_count) = (start as u32, old.len() as u32);
        (start..start + old.len()).for_each(|slot| self.link(slot));
        start + old.len()
    }

    #[inline]
    fn first_use(&self, value: Value) -> Option<Slot> {
        match value.kind() {
            ValueKind::Inst(inst) => self[inst].first_use,
            ValueKind::Arg(arg) => self[arg].first_use,
            ValueKind::Block(block) => self[block].first_use,
            ValueKind::Const(_) | ValueKind::Metadata(_) => None,
        }
    }

    #[inline(always)]
    fn first_use_mut(&mut self, value: Value) -> Option<&mut Option<Slot>> {
        // The commonest kinds come first.
        if let Some(inst) = value.as_inst() {
            return Some(&mut self[inst].first_use);
        }
        if value.as_const().is_some() {
            return None;
        }
        match value.as_block() {
            Some(block) => Some(&mut self[block].first_use),
            None => value.as_arg().map(|arg| &mut self[arg].first_use),
        }
    }

    #[inline]
    fn link(&mut self, slot: usize) {
        let Some(first) = self.first_use_mut(self.pool.values[slot]) else { return };
        let next = first.replace(Slot::new(slot));
        (self.pool.links[slot].previous, self.pool.links[slot].next) = (None, next);
        if let Some(next) = next {
            self.pool.links[next.index()].previous = Some(Slot::new(slot));
        }
    }

    #[inline(always)]
    fn unlink(&mut self, slot: usize) {
        let value = self.pool.values[slot];
        if value.as_const().is_some() {
            return;
        }
        let Link { previous, next, .. } = self.pool.links[slot];
        let Some(first) = self.first_use_mut(value) else { return };
        match previous {
            Some(previous) => self.pool.links[previous.index()].next = next,
            None => *first = next,
        }
        if let Some(next) = next {
            self.pool.links[next.index()].previous = previous;
        }
    }

    /// The uses of an instruction, argument or block, newest first.
    #[inline]
    pub fn uses<V: Into<Value>>(&self, value: V) -> impl Iterator<Item = Use> + use<'_, V> {
        successors(self.first_use(value.into()), |slot| self.pool.links[slot.index()].next).map(|slot| {
            let user = self.pool.links[slot.index()].user;
            Use { user, index: slot.index() - self[user].operand_start as usize }
        })
    }

    /// The user of each use.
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
        uses.next().filter(|_| uses.next().is_none())
    }

    pub fn replace_uses(&mut self, old: impl Into<Value>, new: impl Into<Value>) {
        self.move_uses(old.into(), new.into());
    }

    fn move_uses(&mut self, old: Value, new: Value) {
        let mut cursor = self.first_use_mut(old).filter(|_| old != new).and_then(Option::take);
        while let Some(slot) = cursor {
            cursor = self.pool.links[slot.index()].next;
            self.pool.values[slot.index()] = new;
            self.link(slot.index());
        }
    }

    pub(super) fn map_constants(&mut self, map: &[ConstId]) {
        for value in &mut self.pool.values {
            if let Some(&new) = value.as_const().and_then(|old| map.get(old.index())) {
                *value = new.into();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn use_lists_follow_operands_that_grow_move_and_shrink() {
        let mut body = Body::default();
        let [a, b] = [(); 2].map(|()| Value::from(body.add_arg(TypeId::I32, Name::None)));
        let [first, second] = [(); 2].map(|()| body.new_inst(Op::Phi, TypeId::I32, &[a]));
        for _ in 0..5 {
            body.append_operands(first, &[b]);
            body.append_operands(second, &[a]);
        }
        body.truncate_operands(second, 2);
        body.replace_uses(a, b);
        body.set_operand(first, 3, a);
        assert_eq!(body.operands(first), [b, b, b, a, b, b]);
        assert_eq!(body.only_use(a), Some(Use { user: first, index: 3 }));
        assert_eq!(body.uses(b).count(), 7);
    }
}
