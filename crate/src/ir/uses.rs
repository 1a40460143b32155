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
        let Seat { operand_start, operand_count, .. } = self.seats[inst];
        &self.pool.values[operand_start as usize..operand_start as usize + operand_count as usize]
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
        debug_assert!(index < self.seats[inst].operand_count as usize);
        self.refill(self.seats[inst].operand_start as usize + index, value.into());
    }

    fn refill(&mut self, slot: usize, value: Value) {
        self.unlink(slot);
        self.pool.values[slot] = value;
        self.link(slot);
    }

    pub fn set_operands(&mut self, inst: InstId, operands: &[Value]) {
        let Seat { operand_start, operand_count, .. } = self.seats[inst];
        if operand_count as usize != operands.len() {
            self.truncate_operands(inst, 0);
            return self.append_operands(inst, operands);
        }
        for (slot, &value) in (operand_start as usize..).zip(operands) {
            if self.pool.values[slot] != value {
                self.refill(slot, value);
            }
        }
    }

    pub fn truncate_operands(&mut self, inst: InstId, count: usize) {
        self.drop_operands(inst, count);
    }

    #[inline(always)]
    pub(super) fn drop_operands(&mut self, inst: InstId, kept: usize) {
        let seat = &mut self.seats[inst];
        let (start, count) = (seat.operand_start as usize, seat.operand_count as usize);
        seat.operand_count = count.min(kept) as u32;
        for slot in start + kept..start + count {
            self.unlink(slot);
        }
    }

    /// Puts operands of `user` at the end of the pool, and gives the mark that they call for.
    #[inline(always)]
    pub(super) fn add_slots(&mut self, user: InstId, operands: &[Value]) -> Marks {
        let mut marks = Marks::NONE;
        for &value in operands {
            let slot = Slot::new(self.pool.links.len());
            let next = if value.as_const().is_some() {
                marks = Marks::CONSTANT;
                None
            } else {
                self.first_use_mut(value).and_then(|first| first.replace(slot))
            };
            if let Some(next) = next {
                self.pool.links[next.index()].previous = Some(slot);
            }
            self.pool.links.push(Link { user, previous: None, next });
            self.pool.values.push(value);
        }
        marks
    }

    /// The same for `count` operands of each instruction from `first` on. In bulk it takes half the time for each.
    #[inline(always)]
    pub(super) fn add_slot_rows(&mut self, first: InstId, count: usize, operands: &[Value]) -> Marks {
        let start = self.pool.links.len();
        let (mut user, mut left) = (first.index(), count);
        self.pool.values.extend(operands.iter().copied());
        self.pool.links.extend(operands.iter().map(|_| {
            if left == 0 {
                (user, left) = (user + 1, count);
            }
            left -= 1;
            Link { user: InstId::new(user), previous: None, next: None }
        }));
        let (seats, links) = (self.seats.as_mut_slice(), &mut self.pool.links[..]);
        let (mut marks, mut has_others) = (Marks::NONE, false);
        for (slot, value) in (start..).zip(operands) {
            if let Some(used) = value.as_inst() {
                if let Some(next) = seats[used.index()].first_use.replace(Slot::new(slot)) {
                    links[slot].next = Some(next);
                    links[next.index()].previous = Some(Slot::new(slot));
                }
            } else if value.as_const().is_some() {
                marks = Marks::CONSTANT;
            } else {
                has_others = true;
            }
        }
        if has_others {
            self.link_others(start);
        }
        marks
    }

    /// Links the arguments and blocks among the slots from `start` on.
    #[inline(never)]
    fn link_others(&mut self, start: usize) {
        for slot in start..self.pool.values.len() {
            if let ValueKind::Arg(_) | ValueKind::Block(_) = self.pool.values[slot].kind() {
                self.link(slot);
            }
        }
    }

    #[inline]
    fn mark(&mut self, inst: InstId, marks: Marks) {
        self.seats[inst].marks |= marks;
        self.marks |= marks;
    }

    pub fn append_operands(&mut self, inst: InstId, more: &[Value]) {
        let seat = &mut self.seats[inst];
        if seat.operand_count == 0 && !self.pool.is_owned(seat.operand_start as usize + more.len().max(1) - 1, inst) {
            (seat.operand_start, seat.operand_count) = (self.pool.len(), more.len() as u32);
            let marks = self.add_slots(inst, more);
            return self.mark(inst, marks);
        }
        for &value in more {
            let mut slot = (self.seats[inst].operand_start + self.seats[inst].operand_count) as usize;
            if self.pool.links.get(slot).is_some_and(|link| link.user != inst) {
                slot = self.move_operands_to_end(inst, more.len());
            }
            match self.pool.values.get_mut(slot) {
                Some(spare) => *spare = value,
                None => self.pool.push(inst, value),
            }
            self.seats[inst].operand_count += 1;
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
        (self.seats[inst].operand_start, self.seats[inst].operand_count) = (start as u32, old.len() as u32);
        (start..start + old.len()).for_each(|slot| self.link(slot));
        start + old.len()
    }

    #[inline]
    fn first_use(&self, value: Value) -> Option<Slot> {
        match value.kind() {
            ValueKind::Inst(inst) => self.seats[inst].first_use,
            ValueKind::Arg(arg) => self[arg].first_use,
            ValueKind::Block(block) => self[block].first_use,
            ValueKind::Const(_) | ValueKind::Metadata(_) => None,
        }
    }

    #[inline(always)]
    fn first_use_mut(&mut self, value: Value) -> Option<&mut Option<Slot>> {
        match value.as_inst() {
            Some(inst) => Some(&mut self.seats[inst].first_use),
            None => self.rare_first_use_mut(value),
        }
    }

    #[inline(never)]
    fn rare_first_use_mut(&mut self, value: Value) -> Option<&mut Option<Slot>> {
        let Some(block) = value.as_block() else { return value.as_arg().map(|arg| &mut self[arg].first_use) };
        // Every change to an edge comes by here.
        self.cfg.take();
        Some(&mut self[block].first_use)
    }

    #[inline]
    fn link(&mut self, slot: usize) {
        let value = self.pool.values[slot];
        if value.as_const().is_some() {
            return self.mark(self.pool.links[slot].user, Marks::CONSTANT);
        }
        let Some(first) = self.first_use_mut(value) else { return };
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
            Use { user, index: slot.index() - self.seats[user].operand_start as usize }
        })
    }

    /// The user of each use.
    #[inline]
    pub fn users<V: Into<Value>>(&self, value: V) -> impl Iterator<Item = InstId> + use<'_, V> {
        let links = &self.pool.links;
        successors(self.first_use(value.into()), |slot| links[slot.index()].next).map(|slot| links[slot.index()].user)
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

    /// The operands that are constants whose flag is set, in no order. It reads far less than a walk would.
    pub fn constant_operands(&self, is_wanted: &[bool]) -> Vec<ConstId> {
        let mut found = Vec::new();
        for (slot, value) in self.pool.values.iter().enumerate() {
            let Some(constant) = value.as_const().filter(|constant| is_wanted[constant.index()]) else { continue };
            let Seat { block, operand_start, operand_count, .. } = self.seats[self.pool.links[slot].user];
            let is_operand = (operand_start..operand_start + operand_count).contains(&(slot as u32));
            if is_operand && block.is_some_and(|block| self.is_placed(block)) {
                found.push(constant);
            }
        }
        found
    }

    pub(super) fn map_constants(&mut self, map: &[ConstId]) {
        for value in &mut self.pool.values {
            if let Some(old) = value.as_const()
                && let Some(&new) = map.get(old.index())
            {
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
        let [first, second] = [(); 2].map(|()| body.new_inst(&Inst::new(Op::Phi, TypeId::I32), &[a]));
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

    #[test]
    fn constants_that_were_dropped_or_erased_are_no_operands() {
        let mut body = Body::default();
        let block = body.new_block(Name::None);
        body.append_block(block);
        let constants = [0, 1, 2, 3].map(|index| Value::from(ConstId::new(index)));
        let mut insert = |operands| body.insert(&Inst::new(Op::Phi, TypeId::I32), operands, Position::End(block));
        let (cut, erased) = (insert(&constants[..3]), insert(&constants[3..]));
        body.truncate_operands(cut, 2);
        body.erase(erased);
        assert_eq!(body.constant_operands(&[false, true, true, true]), [ConstId::new(1)]);
    }
}
