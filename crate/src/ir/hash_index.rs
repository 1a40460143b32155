//! Finds interned items by hash. Being free of the item's type, one copy of the code serves every table.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// An item is at the first free slot from its hash on, so a lookup touches one cache line and growing is one sweep.
#[derive(Clone, Default)]
pub struct HashIndex {
    /// A hash and one more than its item's index, or zeros. At most half are taken.
    slots: Vec<(u32, u32)>,
    count: usize,
}

impl HashIndex {
    #[inline]
    pub fn hash(item: &(impl Hash + ?Sized)) -> u32 {
        Self::mix(FxBuildHasher.hash_one(item))
    }

    /// A hash of which each bit depends on all of `bits`.
    #[inline(always)]
    pub fn mix(bits: u64) -> u32 {
        ((bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        hash as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub fn find(&self, hash: u32, is_it: impl Fn(usize) -> bool) -> Option<usize> {
        let mut at = self.home(hash);
        loop {
            let &(other, entry) = self.slots.get(at)?;
            let index = entry.checked_sub(1)? as usize;
            if other == hash && is_it(index) {
                return Some(index);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    /// Reads the slots of these hashes, so that in a large table their cache misses overlap.
    pub fn warm(&self, hashes: &[u32]) {
        let entries = hashes.iter().filter_map(|&hash| self.slots.get(self.home(hash)));
        std::hint::black_box(entries.fold(0, |all, slot| all | slot.1));
    }

    pub fn insert(&mut self, hash: u32, index: usize) {
        self.count += 1;
        if self.count * 2 > self.slots.len() {
            self.grow(self.count);
        }
        self.place((hash, index as u32 + 1));
    }

    /// Makes room for so many more items.
    pub fn reserve(&mut self, more: usize) {
        if (self.count + more) * 2 > self.slots.len() {
            self.grow(self.count + more);
        }
    }

    #[inline(never)]
    fn grow(&mut self, count: usize) {
        let old = std::mem::take(&mut self.slots);
        // Zeroed pages that are read before they are written would each fault twice.
        self.slots.resize((count * 2).next_power_of_two().max(32), (0, 0));
        for slot in old {
            if slot.1 != 0 {
                self.place(slot);
            }
        }
    }

    #[inline(always)]
    fn place(&mut self, slot: (u32, u32)) {
        let mut at = self.home(slot.0);
        while self.slots[at].1 != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = slot;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_found_after_growth_collisions_and_wrapping() {
        let hash = |index: usize| u32::MAX - (index % 7) as u32;
        let mut table = HashIndex::default();
        assert_eq!(table.find(0, |_| true), None);
        (0..100).for_each(|index| table.insert(hash(index), index));
        assert!((0..100).all(|index| table.find(hash(index), |found| found == index) == Some(index)));
        assert_eq!(table.find(hash(0), |found| found == 1), None);
    }
}
