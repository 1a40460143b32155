//! Tables indexed by typed ids.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use super::HashIndex;

/// A dense index from 0, so a `Vec` makes a side table.
pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

/// The low bits of an id are 1, so that it is never zero, and of a `Value` its kind.
pub(super) const TAG_BITS: u32 = 3;

/// An id type. `Option` of it is four bytes too.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(std::num::NonZeroU32);

        impl std::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.debug_tuple(stringify!($name)).field(&self.index()).finish()
            }
        }

        impl $name {
            #[inline]
            pub const fn new(index: usize) -> $name {
                match std::num::NonZeroU32::new((index as u32) << $crate::ir::arena::TAG_BITS | 1) {
                    Some(bits) => $name(bits),
                    None => $name(std::num::NonZeroU32::MIN),
                }
            }

            #[inline]
            pub const fn index(self) -> usize {
                (self.0.get() >> $crate::ir::arena::TAG_BITS) as usize
            }
        }

        impl $crate::ir::Id for $name {
            #[inline]
            fn from_index(index: usize) -> $name {
                $name::new(index)
            }

            #[inline]
            fn index(self) -> usize {
                $name::index(self)
            }
        }
    };
}

/// A `Vec` that is indexed by `I`. Nothing is ever taken out, so ids stay good.
#[derive(Clone)]
pub struct Arena<I, T> {
    items: Vec<T>,
    id: PhantomData<I>,
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Arena { items: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T> Arena<I, T> {
    #[inline]
    pub fn push(&mut self, item: T) -> I {
        self.items.push(item);
        I::from_index(self.items.len() - 1)
    }

    #[inline]
    pub fn extend(&mut self, items: impl Iterator<Item = T>) {
        self.items.extend(items);
    }

    /// The items by index, for a loop that should keep their place and number in registers.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.items
    }

    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.items
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.items.capacity()
    }

    pub fn grow_to(&mut self, capacity: usize) {
        self.items.reserve_exact(capacity.saturating_sub(self.items.len()));
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// The ids given out so far. It does not borrow the arena.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.items.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (I::from_index(index), item))
    }

    pub fn values_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.items.iter_mut()
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Arena<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.index()]
    }
}

/// An arena in which equal items share an id.
#[derive(Clone)]
pub struct Interner<I, T> {
    pub(super) items: Arena<I, T>,
    index: HashIndex,
}

impl<I, T> Default for Interner<I, T> {
    fn default() -> Self {
        Interner { items: Arena::default(), index: HashIndex::default() }
    }
}

impl<I: Id, T: Hash + Eq> Interner<I, T> {
    /// An interner whose id 0 is `first`.
    pub(super) fn starting_with(first: T) -> Self {
        let mut interner = Self::default();
        interner.intern(first);
        interner
    }

    pub fn intern(&mut self, item: T) -> I {
        let hash = HashIndex::hash(&item);
        if let Some(index) = self.index.find(hash, |index| self.items.items[index] == item) {
            return I::from_index(index);
        }
        self.index.insert(hash, self.items.len());
        self.items.push(item)
    }

    /// Prepares to intern these, if there are many.
    pub(super) fn expect(&mut self, items: impl Iterator<Item = T>) {
        let hashes: Vec<u32> = items.map(|item| HashIndex::hash(&item)).collect();
        self.index.reserve(hashes.len());
        self.index.warm(&hashes);
    }

    /// Puts `item` in a place that was kept for it. `intern` then gives that id, unless an equal item came first.
    pub(super) fn fill(&mut self, id: I, item: T) {
        let hash = HashIndex::hash(&item);
        if self.index.find(hash, |index| self.items.items[index] == item).is_none() {
            self.index.insert(hash, id.index());
        }
        self.items[id] = item;
    }
}

impl<I, T> std::ops::Deref for Interner<I, T> {
    type Target = Arena<I, T>;

    #[inline]
    fn deref(&self) -> &Arena<I, T> {
        &self.items
    }
}
