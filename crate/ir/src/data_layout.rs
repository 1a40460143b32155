//! The rules of a `target datalayout`, and the layout that they give one type.

use std::collections::BTreeMap;

use crate::ids::Symbol;
use crate::symbol::Symbols;

/// Alignments in bytes, by width in bits.
type Alignments = BTreeMap<u64, u64>;

#[derive(Clone)]
pub struct DataLayout {
    integers: Alignments,
    pub floats: Alignments,
    pub vectors: Alignments,
    pub pointer_bytes: u64,
    /// The item `ve` aligns a vector as its element.
    pub vectors_align_as_elements: bool,
    /// DXC's LLVM lays a vector out as an array, whatever the layout says.
    pub vectors_are_arrays: bool,
    /// The name of the target type that stands for a number of unused bytes.
    pub padding: Symbol,
    /// The name of the target type that wraps a struct with explicit offsets.
    pub explicit_layout: Symbol,
}

impl DataLayout {
    /// DXIL's layout with native 16-bit types, for a module that states none.
    pub fn new(symbols: &mut Symbols) -> DataLayout {
        DataLayout {
            integers: [(1, 4), (8, 1), (16, 2), (32, 4), (64, 8)].into(),
            floats: Alignments::new(),
            vectors: Alignments::new(),
            pointer_bytes: 4,
            vectors_align_as_elements: false,
            vectors_are_arrays: false,
            padding: symbols.intern("dx.Padding"),
            explicit_layout: symbols.intern("dx.Layout"),
        }
    }

    /// Takes the items that decide sizes, and skips the rest.
    pub fn parse(text: &str, symbols: &mut Symbols) -> DataLayout {
        let mut layout = DataLayout::new(symbols);
        for item in text.split('-') {
            layout.apply(item);
        }
        layout
    }

    /// Applies an item such as `i64:64`, `p:32:32` or `ve`.
    fn apply(&mut self, item: &str) {
        self.vectors_align_as_elements |= item == "ve";
        let Some((kind, rest)) = item.split_at_checked(1) else {
            return;
        };
        let mut numbers = rest.split(':').map(|number| number.parse::<u16>().ok());
        // This is a width, or for a pointer its address space.
        let subject = numbers.next().flatten();
        let Some(Some(bits)) = numbers.next() else {
            return;
        };
        let bytes = u64::from(bits / 8);
        if !bytes.is_power_of_two() {
            return;
        }
        if kind == "p" && subject.unwrap_or(0) == 0 {
            self.pointer_bytes = bytes;
        }
        let alignments = match kind {
            "i" => &mut self.integers,
            "f" => &mut self.floats,
            "v" => &mut self.vectors,
            _ => return,
        };
        if let Some(width) = subject {
            alignments.insert(width.into(), bytes);
        }
    }

    /// An integer has the alignment of the next stated width, or else that of the widest.
    pub fn integer_alignment(&self, bits: u64) -> u64 {
        let next = self.integers.range(bits..).next();
        let stated = next.or(self.integers.last_key_value());
        stated.map_or(1, |(_, &bytes)| bytes)
    }
}

/// How one type lies in memory. The default is that of a type without a size.
#[derive(Clone, Default)]
pub struct Layout {
    pub store_size: u64,
    pub size: u64,
    /// 0 for a type without a size.
    pub alignment: u64,
    /// Where the fields of a struct start.
    pub offsets: Box<[u64]>,
}

impl Layout {
    pub fn new(store_size: u64, alignment: u64) -> Layout {
        let size = store_size
            .checked_next_multiple_of(alignment)
            .unwrap_or(store_size);
        Layout {
            store_size,
            size,
            alignment,
            offsets: Box::default(),
        }
    }
}
