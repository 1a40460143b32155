//! Interned byte strings. LLVM's names and strings need not be UTF-8.

use std::borrow::Cow;
use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::HashIndex;

id!(Symbol);

#[derive(Clone, Default)]
pub struct Symbols {
    bytes: Vec<u8>,
    ends: Vec<u32>,
    index: HashIndex,
}

/// Names that differ only in their last byte, as numbered ones do, lie near each other. That spares cache misses.
#[inline(always)]
fn hash(text: &[u8]) -> u32 {
    let [stem @ .., last] = text else { return 0 };
    let mut hasher = FxHasher::default();
    hasher.write(stem);
    HashIndex::mix(hasher.finish()).wrapping_add(u32::from(*last) * 3)
}

impl Symbols {
    /// Makes room for so many more.
    pub fn reserve(&mut self, more: usize) {
        self.index.reserve(more);
        self.ends.reserve(more);
    }

    pub fn intern(&mut self, text: impl AsRef<[u8]>) -> Symbol {
        self.intern_bytes(text.as_ref())
    }

    fn intern_bytes(&mut self, text: &[u8]) -> Symbol {
        let hash = hash(text);
        self.find_hashed(hash, text).unwrap_or_else(|| {
            self.index.insert(hash, self.ends.len());
            self.bytes.extend_from_slice(text);
            self.ends.push(self.bytes.len() as u32);
            Symbol::new(self.ends.len() - 1)
        })
    }

    /// The symbol for `text`, if anything has interned it.
    pub fn find(&self, text: impl AsRef<[u8]>) -> Option<Symbol> {
        self.find_hashed(hash(text.as_ref()), text.as_ref())
    }

    #[inline(always)]
    fn find_hashed(&self, hash: u32, text: &[u8]) -> Option<Symbol> {
        self.index.find(hash, |index| self.bytes(Symbol::new(index)) == text).map(Symbol::new)
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        let start = symbol.index().checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start as usize..self.ends[symbol.index()] as usize]
    }

    /// The text, with U+FFFD for what is not UTF-8.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        // The plain check is several times as fast.
        let bytes = self.bytes(symbol);
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }

    pub fn is(&self, symbol: Symbol, text: &str) -> bool {
        self.bytes(symbol) == text.as_bytes()
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }
}

/// What a value or block is called. Local names need not be unique: the printer tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Name {
    #[default]
    None,
    /// The `5` of `%5`, kept so that a value can have one number in the text of every pass.
    Number(u32),
    Text(Symbol),
    /// `%text.iN`, which costs no new symbol.
    Lane(Symbol, u16),
}

impl Name {
    /// The name for one scalar of a value that is split.
    pub fn lane(self, lane: usize) -> Name {
        match self {
            Name::Text(text) | Name::Lane(text, _) => Name::Lane(text, lane as u16),
            Name::None | Name::Number(_) => Name::None,
        }
    }

    pub fn symbol(self) -> Option<Symbol> {
        match self {
            Name::Text(text) | Name::Lane(text, _) => Some(text),
            Name::None | Name::Number(_) => None,
        }
    }
}
