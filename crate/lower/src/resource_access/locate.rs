//! Translates an offset in the data layout, by which pointers address a buffer, to where Direct3D
//! places the byte.

use dxil::analysis::address::{Offset, Term};
use dxil::analysis::resources::Step;
use ir::{BinaryOp, Builder, TypeId, Types};

use super::access::Access;

/// Where a byte lies, and what the buffer's own type has there.
pub struct Located {
    pub offset: Offset,
    pub scalar: TypeId,
    /// The bytes from there to the end of the scalar; 0 in padding.
    pub bytes_left: u32,
}

/// An offset on its way down the buffer's type.
struct Descent {
    /// The part that is still in the data layout, from the start of the current member.
    rest: Offset,
    /// Where Direct3D places the current member.
    placed: Offset,
}

impl Access<'_, '_> {
    pub fn locate(&mut self, offset: Offset) -> Located {
        let mut ty = self.element_type();
        let builder = &mut *self.builder;
        let mut descent = Descent {
            rest: offset,
            placed: Offset::default(),
        };
        if let Some(member) = self.place.member {
            descent
                .placed
                .add_term(builder.module, builder.body, self.place.index, 1);
            ty = member;
        }
        loop {
            let start = descent.rest.constant.max(0) as u64;
            match self.contents.step(builder.module, ty, start) {
                Step::Field {
                    ty: field,
                    addressed,
                    placed,
                } => {
                    descent.enter_field(addressed as i32, placed as i32);
                    ty = field;
                }
                Step::Element {
                    ty: element,
                    addressed,
                    placed,
                } if (1..=i32::MAX as u64).contains(&addressed) => {
                    descent.enter_element(builder, element, addressed as i32, placed as i32);
                    ty = element;
                }
                _ => return descent.finish(&builder.module.types, ty),
            }
        }
    }
}

impl Descent {
    /// Enters a field that starts at `addressed` in the data layout, and at `placed` in the buffer.
    fn enter_field(&mut self, addressed: i32, placed: i32) {
        self.rest.constant = self.rest.constant.wrapping_sub(addressed);
        self.placed.constant = self.placed.constant.wrapping_add(placed);
    }

    /// Enters an array whose stride is `addressed` in the data layout, and `placed` in the buffer.
    fn enter_element(
        &mut self,
        builder: &mut Builder,
        element: TypeId,
        addressed: i32,
        placed: i32,
    ) {
        let is_respaced = addressed != placed;
        for term in std::mem::take(&mut self.rest.terms) {
            if term.scale % addressed == 0 {
                let scale = (term.scale / addressed).wrapping_mul(placed);
                self.placed.terms.push(Term { scale, ..term });
                continue;
            }
            let mut alone = Offset::default();
            alone.terms.push(term);
            let stride = alone.stride(builder.module, builder.body);
            if is_respaced && stride.is_multiple_of(addressed as u32) {
                let index = alone.emit(builder, addressed as u32);
                self.placed.terms.push(Term {
                    index,
                    scale: placed,
                });
            } else {
                self.rest.terms.push(term);
            }
        }
        // In a struct what is left indexes one of its arrays. In a scalar or vector it may count
        // any number of bytes.
        let types = &builder.module.types;
        let is_number = types.scalar_bits(types.scalar(element)).is_some();
        if is_respaced && is_number && !self.rest.terms.is_empty() {
            let bytes = std::mem::take(&mut self.rest).emit(builder, 1);
            let index = builder.binary_int(BinaryOp::UDiv, bytes, addressed as u64);
            self.placed.terms.push(Term {
                index,
                scale: placed,
            });
            let index = builder.binary_int(BinaryOp::URem, bytes, addressed as u64);
            self.rest.terms.push(Term { index, scale: 1 });
        }
        let skipped = self.rest.constant.div_euclid(addressed);
        self.enter_field(
            skipped.wrapping_mul(addressed),
            skipped.wrapping_mul(placed),
        );
    }

    /// Ends in a `ty`, which has no member to enter at the offset.
    fn finish(mut self, types: &Types, ty: TypeId) -> Located {
        let scalar = types.scalar(ty);
        let start = self.rest.constant as u32;
        let is_inside = u64::from(start) < types.store_size(ty) || !self.rest.terms.is_empty();
        let bytes_left = match types.scalar_bits(scalar) {
            Some(bits) if is_inside => {
                let bytes = bits.div_ceil(8);
                bytes - start % bytes
            }
            _ => 0,
        };
        self.placed.terms.extend(self.rest.terms);
        Located {
            offset: self.placed.plus(self.rest.constant),
            scalar,
            bytes_left,
        }
    }
}
