//! Loads and stores of values that hold wide integers.

use dxil::analysis::leaves::{Leaf, members_in_memory};
use ir::{TypeId, Value, Values};
use opt::memory::Place;
use source::Result;

use super::splitter::{LIMB_BITS, Splitter, wide_bits};

struct StoredPart {
    /// The last limb of an integer takes only the bytes that it needs.
    stored: Leaf,
    /// For a limb, how many of its bits belong to the integer.
    limb_bits: Option<u32>,
}

impl Splitter<'_, '_> {
    pub fn load(&mut self, place: Place, ty: TypeId) -> Result<Values> {
        let mut parts = Values::new();
        for leaf in self.layout(ty)? {
            let loaded = place.load(self.builder, leaf.stored).into();
            parts.push(match leaf.limb_bits {
                Some(bits) => {
                    let limb = self.builder.resize(loaded, TypeId::I32, false);
                    self.keep_low_bits(limb, bits)
                }
                None => loaded,
            });
        }
        Ok(parts)
    }

    pub fn store(&mut self, place: Place, ty: TypeId, parts: &[Value]) -> Result<()> {
        for (leaf, &part) in self.layout(ty)?.into_iter().zip(parts) {
            let value = if leaf.limb_bits.is_some() {
                self.builder.resize(part, leaf.stored.ty, false)
            } else {
                part
            };
            place.store(self.builder, leaf.stored.offset, value);
        }
        Ok(())
    }

    /// Where each part of a type lies in memory.
    fn layout(&mut self, ty: TypeId) -> Result<Vec<StoredPart>> {
        self.check_size(ty)?;
        let mut layout = Vec::new();
        let mut pending = vec![Leaf { offset: 0, ty }];
        while let Some(leaf) = pending.pop() {
            if !self.holds_wide(leaf.ty) {
                layout.push(StoredPart {
                    stored: leaf,
                    limb_bits: None,
                });
            } else if let Some(bits) = wide_bits(self.types(), leaf.ty) {
                self.check_size(leaf.ty)?;
                for start in (0..bits).step_by(LIMB_BITS as usize) {
                    let limb_bits = LIMB_BITS.min(bits - start);
                    let ty = self.builder.module.types.int(limb_bits.next_multiple_of(8));
                    let stored = Leaf {
                        offset: leaf.offset.wrapping_add(start / 8),
                        ty,
                    };
                    layout.push(StoredPart {
                        stored,
                        limb_bits: Some(limb_bits),
                    });
                }
            } else if let Some(count) = members_in_memory(self.builder.module, leaf.ty) {
                for index in (0..count).rev() {
                    let offset = self.builder.module.types.member_offset(leaf.ty, index) as u32;
                    pending.push(Leaf {
                        offset: leaf.offset.wrapping_add(offset),
                        ty: self.member_type(leaf.ty, index),
                    });
                }
            } else {
                return self.refuse("lie in memory as a lane that is packed against the next");
            }
        }
        Ok(layout)
    }
}
