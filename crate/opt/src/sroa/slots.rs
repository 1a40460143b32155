//! Cuts the bytes of a local into slots, so that every access covers whole slots.

use dxil::analysis::leaves::Leaf;
use ir::{TypeId, Types};

/// The bytes `start..end` of a local, which become one SSA variable.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub start: u32,
    pub end: u32,
    pub ty: TypeId,
}

/// The slots of one local, by rising offset. Bytes that nothing accesses are in none.
pub(super) struct Slots(pub Vec<Slot>);

impl Slots {
    /// Makes a slot between each two offsets where one of `leaves` starts or ends. It fails if a
    /// handle or a pointer overlaps anything else, since only numbers can be cut or retyped.
    pub fn cut(types: &mut Types, mut leaves: Vec<Leaf>) -> Option<Slots> {
        leaves.sort_unstable_by_key(|leaf| (leaf.offset, leaf.ty));
        leaves.dedup();
        let end_of = |types: &Types, leaf: Leaf| leaf.offset + types.store_size(leaf.ty) as u32;
        let mut cuts: Vec<u32> = leaves
            .iter()
            .flat_map(|&leaf| [leaf.offset, end_of(types, leaf)])
            .collect();
        cuts.sort_unstable();
        cuts.dedup();

        // The slot that starts at each cut.
        let mut slots: Vec<Option<Slot>> = vec![None; cuts.len()];
        for leaf in leaves {
            let first = cuts.partition_point(|&cut| cut < leaf.offset);
            let last = cuts.partition_point(|&cut| cut < end_of(types, leaf));
            for index in first..last {
                let start = cuts[index];
                let end = cuts[index + 1];
                let old = slots[index];
                let is_number = |ty| types.scalar_bits(ty).is_some();
                let ty = if old.is_none() && last == first + 1 {
                    leaf.ty
                } else if is_number(leaf.ty) && old.is_none_or(|old| is_number(old.ty)) {
                    types.int((end - start) * 8)
                } else {
                    return None;
                };
                slots[index] = Some(Slot { start, end, ty });
            }
        }
        Some(Slots(slots.into_iter().flatten().collect()))
    }

    /// The indices of the slots that overlap the `size` bytes at `offset`.
    pub fn overlapping(&self, offset: u32, size: u32) -> std::ops::Range<usize> {
        let first = self.0.partition_point(|slot| slot.end <= offset);
        let end = offset.saturating_add(size);
        first..first + self.0[first..].partition_point(|slot| slot.start < end)
    }
}
