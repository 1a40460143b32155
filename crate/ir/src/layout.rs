//! Sizes, alignments and field offsets under the module's `target datalayout`.

use super::{Symbol, Symbols, Type, TypeId, Types};
use source::limits;

#[derive(Clone)]
pub struct DataLayout {
    /// `(kind, bits, alignment in bytes)` for `i`, `f` and `v`. A later entry overrides an earlier
    /// one.
    alignments: Vec<(u8, u64, u64)>,
    pointer_bytes: u64,
    /// `ve`: a vector is aligned as its element.
    vectors_align_as_elements: bool,
    /// DXC's LLVM lays a vector out as an array, whatever the layout says.
    pub(super) vectors_are_arrays: bool,
    padding: Symbol,
    explicit_layout: Symbol,
}

impl DataLayout {
    /// DXIL's layout with native 16-bit types, for a module that states none.
    pub(super) fn new(symbols: &mut Symbols) -> DataLayout {
        DataLayout {
            alignments: vec![
                (b'i', 1, 4),
                (b'i', 8, 1),
                (b'i', 16, 2),
                (b'i', 32, 4),
                (b'i', 64, 8),
            ],
            pointer_bytes: 4,
            vectors_align_as_elements: false,
            vectors_are_arrays: false,
            padding: symbols.intern("dx.Padding"),
            explicit_layout: symbols.intern("dx.Layout"),
        }
    }

    /// Takes the items that decide sizes, and skips the rest.
    pub(super) fn parse(text: &str, symbols: &mut Symbols) -> DataLayout {
        let mut layout = DataLayout::new(symbols);
        for item in text.split('-') {
            let (Some(&kind), Some(rest)) = (item.as_bytes().first(), item.get(1..)) else {
                continue;
            };
            let mut numbers = rest
                .split(':')
                .map(|number| number.parse::<u16>().ok().map(u64::from));
            let (first, second) = (numbers.next().flatten(), numbers.next().flatten());
            match (
                kind,
                first,
                second
                    .map(|bits| bits / 8)
                    .filter(|bytes| bytes.is_power_of_two()),
            ) {
                (b'i' | b'f' | b'v', Some(bits), Some(bytes)) => {
                    layout.alignments.push((kind, bits, bytes))
                }
                (b'p', None | Some(0), Some(bytes)) => layout.pointer_bytes = bytes,
                _ => layout.vectors_align_as_elements |= item == "ve",
            }
        }
        layout
    }

    fn stated(&self, kind: u8, bits: u64) -> Option<u64> {
        self.alignments
            .iter()
            .rfind(|entry| (entry.0, entry.1) == (kind, bits))
            .map(|entry| entry.2)
    }

    /// That of the next stated width, or else of the widest.
    fn integer_alignment(&self, bits: u64) -> u64 {
        let widths = self
            .alignments
            .iter()
            .filter(|entry| entry.0 == b'i')
            .map(|entry| entry.1);
        let width = widths
            .clone()
            .filter(|&width| width >= bits)
            .min()
            .or(widths.max());
        width
            .and_then(|width| self.stated(b'i', width))
            .unwrap_or(1)
    }
}

#[derive(Clone)]
pub struct Layout {
    store_size: u64,
    size: u64,
    /// 0 for a type without a size.
    alignment: u32,
    offsets: Box<[u64]>,
}

impl Layout {
    pub(super) fn none() -> Layout {
        Layout::new(0, 0)
    }

    fn new(store_size: u64, alignment: u64) -> Layout {
        let size = store_size
            .checked_next_multiple_of(alignment)
            .unwrap_or(store_size);
        Layout {
            store_size,
            size,
            alignment: alignment as u32,
            offsets: Box::default(),
        }
    }
}

impl Types {
    pub fn is_sized(&self, ty: TypeId) -> bool {
        self.layouts[ty.index()].alignment != 0
    }

    /// The distance between elements of an array of it. A size past 64 bits saturates.
    #[inline]
    pub fn size(&self, ty: TypeId) -> u64 {
        self.layouts[ty.index()].size
    }

    /// The bytes that a store of it writes.
    #[inline]
    pub fn store_size(&self, ty: TypeId) -> u64 {
        self.layouts[ty.index()].store_size
    }

    pub fn alignment(&self, ty: TypeId) -> u64 {
        self.layouts[ty.index()].alignment.max(1).into()
    }

    /// Where a struct's fields start.
    pub fn field_offsets(&self, ty: TypeId) -> &[u64] {
        &self.layouts[ty.index()].offsets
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

    pub(super) fn lay_out_one(&self, ty: TypeId) -> Layout {
        let rules = &self.data_layout;
        let bytes = |bits: u64| bits.div_ceil(8);
        match &self[ty] {
            &Type::Int(bits) => {
                Layout::new(bytes(bits.into()), rules.integer_alignment(bits.into()))
            }
            Type::Half | Type::Float | Type::Double => {
                let bits = self.scalar_bits(ty).unwrap_or(0).into();
                Layout::new(bytes(bits), rules.stated(b'f', bits).unwrap_or(bytes(bits)))
            }
            &Type::Vector { element, lanes } if rules.vectors_are_arrays => Layout::new(
                self.size(element) * u64::from(lanes),
                self.alignment(element),
            ),
            &Type::Vector { element, lanes } => {
                let bits = self
                    .scalar_bits(element)
                    .map_or(rules.pointer_bytes * 8, u64::from)
                    * u64::from(lanes);
                let natural = match rules.vectors_align_as_elements {
                    true => self.alignment(element),
                    false => rules
                        .stated(b'v', bits)
                        .unwrap_or(bytes(bits).min(1 << 30).next_power_of_two()),
                };
                Layout::new(bytes(bits), natural)
            }
            &Type::Array { element, length } if self.is_sized(element) => Layout::new(
                self.size(element).saturating_mul(length),
                self.alignment(element),
            ),
            Type::Struct {
                fields,
                is_packed,
                is_opaque: false,
                ..
            } if fields.iter().all(|&f| self.is_sized(f)) => {
                let (mut end, mut alignment) = (0_u64, 1);
                let place = |&field: &TypeId| {
                    let wanted = if *is_packed { 1 } else { self.alignment(field) };
                    let offset = end.checked_next_multiple_of(wanted).unwrap_or(u64::MAX);
                    (end, alignment) = (
                        offset.saturating_add(self.size(field)),
                        wanted.max(alignment),
                    );
                    offset
                };
                let offsets = fields.iter().map(place).collect();
                let size = end.checked_next_multiple_of(alignment).unwrap_or(u64::MAX);
                Layout {
                    offsets,
                    ..Layout::new(size, alignment)
                }
            }
            Type::Target { name, numbers, .. } if *name == rules.padding => {
                Layout::new(numbers.first().copied().unwrap_or(0).into(), 1)
            }
            Type::Target { name, types, .. }
                if *name == rules.explicit_layout && !types.is_empty() =>
            {
                Layout {
                    offsets: Box::default(),
                    ..self.layouts[types[0].index()].clone()
                }
            }
            Type::Pointer { .. } | Type::Target { .. } => {
                Layout::new(rules.pointer_bytes, rules.pointer_bytes)
            }
            _ => Layout::none(),
        }
    }

    /// Lays out every type afresh, children first. It gives a type that holds itself or nests too
    /// deeply, if there is one. Without one, code may recurse on types.
    pub(super) fn lay_out_all(&mut self) -> Option<TypeId> {
        let mut depths = vec![0; self.count()];
        self.ids().find(|&ty| {
            self.lay_out_nested(ty, limits::NESTING, &mut depths)
                .is_none()
        })
    }

    fn lay_out_nested(&mut self, ty: TypeId, room: u32, depths: &mut [u32]) -> Option<u32> {
        if depths[ty.index()] == 0 {
            let (mut depth, room) = (0, room.checked_sub(1)?);
            for child in self.children(ty).collect::<Vec<_>>() {
                depth = depth.max(self.lay_out_nested(child, room, depths)?);
            }
            depths[ty.index()] = depth + 1;
            self.layouts[ty.index()] = self.lay_out_one(ty);
        }
        Some(depths[ty.index()]).filter(|&depth| depth <= room)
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
