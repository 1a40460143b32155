//! Sizes, alignments and field offsets under the module's `target datalayout`.

use cranelift_entity::SecondaryMap;
use source::limits;

use crate::data_layout::Layout;
use crate::ids::TypeId;
use crate::types::{Type, Types};

/// No vector is aligned to more bytes than this, however large it is.
const LARGEST_VECTOR_ALIGNMENT: u64 = 1 << 30;

impl Types {
    pub fn is_sized(&self, ty: TypeId) -> bool {
        self.layouts[ty].alignment != 0
    }

    /// The distance between elements of an array of it. A size past 64 bits saturates.
    #[inline]
    pub fn size(&self, ty: TypeId) -> u64 {
        self.layouts[ty].size
    }

    /// The bytes that a store of it writes.
    #[inline]
    pub fn store_size(&self, ty: TypeId) -> u64 {
        self.layouts[ty].store_size
    }

    pub fn alignment(&self, ty: TypeId) -> u64 {
        self.layouts[ty].alignment.max(1)
    }

    /// Where a struct's fields start.
    pub fn field_offsets(&self, ty: TypeId) -> &[u64] {
        &self.layouts[ty].offsets
    }

    /// Where an element or field starts.
    pub fn member_offset(&self, ty: TypeId, index: u64) -> u64 {
        match self[ty] {
            Type::Vector { element, .. } | Type::Array { element, .. } => {
                self.size(element).wrapping_mul(index)
            }
            _ => self
                .field_offsets(ty)
                .get(index as usize)
                .copied()
                .unwrap_or(0),
        }
    }

    /// The layout of a type whose children have theirs.
    pub(super) fn lay_out_one(&self, ty: TypeId) -> Layout {
        let rules = &self.data_layout;
        let bits = self.scalar_bits(ty).map_or(0, u64::from);
        let bytes = bits.div_ceil(8);
        match self[ty] {
            Type::Int(_) => Layout::new(bytes, rules.integer_alignment(bits)),
            Type::Half | Type::Float | Type::Double => {
                Layout::new(bytes, rules.floats.get(&bits).copied().unwrap_or(bytes))
            }
            Type::Vector { element, lanes } => self.lay_out_vector(element, lanes.into()),
            Type::Array { element, length } => self.lay_out_array(element, length),
            Type::Struct {
                is_packed,
                is_opaque: false,
                ..
            } => self.lay_out_struct(self.fields(ty), is_packed),
            Type::Target {
                name, ref numbers, ..
            } if name == rules.padding => {
                Layout::new(numbers.first().copied().unwrap_or(0).into(), 1)
            }
            Type::Target {
                name, ref types, ..
            } if name == rules.explicit_layout && !types.is_empty() => {
                let wrapped = &self.layouts[types[0]];
                Layout::new(wrapped.store_size, wrapped.alignment)
            }
            Type::Pointer { .. } | Type::Target { .. } => {
                Layout::new(rules.pointer_bytes, rules.pointer_bytes)
            }
            _ => Layout::default(),
        }
    }

    fn lay_out_vector(&self, element: TypeId, lanes: u64) -> Layout {
        let rules = &self.data_layout;
        if rules.vectors_are_arrays {
            return Layout::new(self.size(element) * lanes, self.alignment(element));
        }
        let lane_bits = self
            .scalar_bits(element)
            .map_or(rules.pointer_bytes * 8, u64::from);
        let bits = lane_bits * lanes;
        let bytes = bits.div_ceil(8);
        let alignment = if rules.vectors_align_as_elements {
            self.alignment(element)
        } else if let Some(&stated) = rules.vectors.get(&bits) {
            stated
        } else {
            bytes.min(LARGEST_VECTOR_ALIGNMENT).next_power_of_two()
        };
        Layout::new(bytes, alignment)
    }

    fn lay_out_array(&self, element: TypeId, length: u64) -> Layout {
        if !self.is_sized(element) {
            return Layout::default();
        }
        let size = self.size(element).saturating_mul(length);
        Layout::new(size, self.alignment(element))
    }

    fn lay_out_struct(&self, fields: &[TypeId], is_packed: bool) -> Layout {
        if !fields.iter().all(|&field| self.is_sized(field)) {
            return Layout::default();
        }
        let round_up = |bytes: u64, alignment| {
            bytes
                .checked_next_multiple_of(alignment)
                .unwrap_or(u64::MAX)
        };
        let mut offsets = Vec::new();
        let mut end = 0;
        let mut alignment = 1;
        for &field in fields {
            let field_alignment = if is_packed { 1 } else { self.alignment(field) };
            let offset = round_up(end, field_alignment);
            offsets.push(offset);
            end = offset.saturating_add(self.size(field));
            alignment = field_alignment.max(alignment);
        }
        Layout {
            offsets: offsets.into(),
            ..Layout::new(round_up(end, alignment), alignment)
        }
    }

    /// Lays out every type afresh, children first. It gives a type that holds itself or nests too
    /// deeply, if there is one. Without one, code may recurse on types.
    pub(super) fn lay_out_all(&mut self) -> Option<TypeId> {
        let mut depths = SecondaryMap::new();
        self.ids().find(|&ty| {
            self.lay_out_nested(ty, limits::NESTING, &mut depths)
                .is_none()
        })
    }

    /// Lays out `ty` and what it holds. It gives the depth of `ty`, unless that is past
    /// `max_depth`.
    fn lay_out_nested(
        &mut self,
        ty: TypeId,
        max_depth: u32,
        depths: &mut SecondaryMap<TypeId, u32>,
    ) -> Option<u32> {
        if depths[ty] == 0 {
            let max_child_depth = max_depth.checked_sub(1)?;
            let mut deepest = 0;
            for child in self.children(ty).collect::<Vec<_>>() {
                deepest = deepest.max(self.lay_out_nested(child, max_child_depth, depths)?);
            }
            depths[ty] = deepest + 1;
            self.layouts[ty] = self.lay_out_one(ty);
        }
        (depths[ty] <= max_depth).then_some(depths[ty])
    }
}

#[cfg(test)]
mod tests {
    use crate::{Module, TypeId};

    #[test]
    fn a_three_vector_follows_each_releases_rule() {
        for (rule, offsets, size) in [
            ("", [0, 16], 32),
            ("-v96:32:32", [0, 12], 16),
            ("-ve", [0, 12], 16),
        ] {
            let mut module = Module::default();
            let float3 = module.types.vector(TypeId::FLOAT, 3);
            let pair = module.types.literal_struct(&[float3, TypeId::I1], false);
            module.data_layout = Some(format!("e-p:32:32-i1:32{rule}"));
            module.lay_out().unwrap();
            assert_eq!(
                (module.types.field_offsets(pair), module.types.size(pair)),
                (&offsets[..], size)
            );
        }
    }

    #[test]
    fn a_struct_that_holds_itself_is_refused() {
        let mut module = Module::default();
        let name = module.symbols.intern("S");
        let inner = module.types.named_struct(name);
        module.types.define_struct(name, &[inner], false);
        assert!(module.lay_out().is_err());
    }
}
