//! A table in which equal items share an id.

use std::hash::{BuildHasher, Hash};
use std::ops::Deref;

use cranelift_entity::{EntityRef, PrimaryMap};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

#[derive(Clone)]
pub struct Interner<I: EntityRef, T> {
    /// An item that is pushed here directly has an identity of its own, and `intern` never finds
    /// it.
    pub(crate) items: PrimaryMap<I, T>,
    /// The hash and id of each shared item.
    index: HashTable<(u64, I)>,
}

impl<I: EntityRef, T> Default for Interner<I, T> {
    fn default() -> Self {
        Interner {
            items: PrimaryMap::new(),
            index: HashTable::new(),
        }
    }
}

impl<I: EntityRef, T: Hash + Eq> Interner<I, T> {
    /// An interner whose id 0 is `first`.
    pub(crate) fn starting_with(first: T) -> Self {
        let mut interner = Self::default();
        interner.intern(first);
        interner
    }

    pub fn intern(&mut self, item: T) -> I {
        let id = self.share(self.items.next_key(), &item);
        if id == self.items.next_key() {
            self.items.push(item);
        }
        id
    }

    /// Puts `item` in a place that was kept for it. `intern` then gives that id, unless an equal
    /// item came first.
    pub(crate) fn fill(&mut self, id: I, item: T) {
        self.share(id, &item);
        self.items[id] = item;
    }

    /// The id of an item equal to `item`. If there is none, `id` becomes that id.
    fn share(&mut self, id: I, item: &T) -> I {
        let hash = FxBuildHasher.hash_one(item);
        let is_equal = |&(_, known): &(u64, I)| self.items[known] == *item;
        let entry = self.index.entry(hash, is_equal, |&(hash, _)| hash);
        entry.or_insert((hash, id)).get().1
    }
}

impl<I: EntityRef, T> Deref for Interner<I, T> {
    type Target = PrimaryMap<I, T>;

    #[inline]
    fn deref(&self) -> &PrimaryMap<I, T> {
        &self.items
    }
}
