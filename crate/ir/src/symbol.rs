//! Interned byte strings, and names made of them. LLVM's names and strings need not be UTF-8.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::ids::Symbol;

#[derive(Clone, Default)]
pub struct Symbols {
    /// Every string, one after another.
    bytes: Vec<u8>,
    /// Where each ends.
    ends: Vec<u32>,
    /// The hash of each, with its symbol.
    index: HashTable<(u64, Symbol)>,
}

impl Symbols {
    pub fn intern(&mut self, text: impl AsRef<[u8]>) -> Symbol {
        self.intern_bytes(text.as_ref())
    }

    fn intern_bytes(&mut self, text: &[u8]) -> Symbol {
        let hash = FxBuildHasher.hash_one(text);
        if let Some(known) = self.find_hashed(hash, text) {
            return known;
        }
        let symbol = Symbol::new(self.ends.len());
        self.bytes.extend_from_slice(text);
        self.ends.push(self.bytes.len() as u32);
        self.index
            .insert_unique(hash, (hash, symbol), |&(hash, _)| hash);
        symbol
    }

    /// The symbol for `text`, if anything has interned it.
    pub fn find(&self, text: impl AsRef<[u8]>) -> Option<Symbol> {
        self.find_hashed(FxBuildHasher.hash_one(text.as_ref()), text.as_ref())
    }

    fn find_hashed(&self, hash: u64, text: &[u8]) -> Option<Symbol> {
        let &(_, symbol) = self
            .index
            .find(hash, |&(_, known)| self.bytes(known) == text)?;
        Some(symbol)
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        let start = symbol
            .index()
            .checked_sub(1)
            .map_or(0, |before| self.ends[before]);
        &self.bytes[start as usize..self.ends[symbol.index()] as usize]
    }

    /// The text, with U+FFFD for what is not UTF-8.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        let bytes = self.bytes(symbol);
        // Checking is several times as fast as converting, and passes read names often.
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
