//! Where the bytes of a cbuffer or a structured buffer's element lie in the buffer.
//!
//! Address arithmetic follows the module's data layout. From clang 23 on that is the buffer's
//! layout too. Before, it is not: clang 21 describes a cbuffer with `dx.Layout` types but addresses
//! it as if it were packed, and clang 21 and 22 pack their structs and give a three-vector the size
//! of a four-vector. Their offsets are carried over member by member to HLSL's layout, which is
//! what the application fills the buffer by. A `dx.Layout` states its offsets itself; a structured
//! buffer is moved only in those two dialects.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::leaves::member_at;
use crate::{Dialect, ResourceKind};
use ir::*;

/// The bytes of a cbuffer row.
pub const ROW: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    AsAddressed,
    /// `dx.Layout` gives the offsets of fields, and each element of an array starts a row.
    Rows,
    /// Everything is aligned as its scalars are.
    Scalars,
    /// The same, and arrays of bytes are what clang filled up three-vectors with: HLSL has none of
    /// its own.
    ScalarsWithoutFillers,
}

/// The place of one type's members in the buffer.
struct Shape {
    size: u64,
    alignment: u64,
    offsets: Vec<u64>,
}

pub struct Contents {
    ty: TypeId,
    rule: Rule,
    shapes: FxHashMap<TypeId, Shape>,
}

/// One step from a type to the member that holds some byte.
pub enum Step {
    /// The field's type, where it is addressed, and where it lies.
    Field {
        ty: TypeId,
        addressed: u64,
        placed: u64,
    },
    /// The innermost element's type, and the distance between two as addressed and as placed.
    Element {
        ty: TypeId,
        addressed: u64,
        placed: u64,
    },
    /// A scalar, a vector or padding.
    Leaf,
}

impl Contents {
    pub fn new(module: &Module, ty: TypeId, kind: ResourceKind) -> Contents {
        let rule = match kind {
            ResourceKind::CBuffer if explicit_layout(module, ty).is_some() => Rule::Rows,
            ResourceKind::StructuredBuffer
                if matches!(Dialect::of(module), Dialect::Clang21 | Dialect::Clang22) =>
            {
                element_rule(module, ty)
            }
            _ => Rule::AsAddressed,
        };
        let mut contents = Contents::by_rule(module, ty, rule);
        if contents
            .shapes
            .iter()
            .all(|(&ty, shape)| contents.lies_as_addressed(module, ty, shape))
        {
            contents.rule = Rule::AsAddressed;
        }
        contents
    }

    /// A cbuffer of the old lists, whose type says nothing of its layout.
    pub fn in_rows(module: &Module, ty: TypeId) -> Contents {
        Contents::by_rule(module, ty, Rule::Rows)
    }

    fn by_rule(module: &Module, ty: TypeId, rule: Rule) -> Contents {
        let mut contents = Contents {
            ty,
            rule,
            shapes: FxHashMap::default(),
        };
        contents.measure(module, ty);
        contents
    }

    pub fn size(&self) -> u64 {
        self.shapes[&self.ty].size
    }

    pub fn alignment(&self) -> u64 {
        self.shapes[&self.ty].alignment
    }

    /// Whether some member does not lie where it is addressed.
    pub fn is_rearranged(&self) -> bool {
        self.rule != Rule::AsAddressed
    }

    /// Whether the buffer has every byte that can be addressed, padding included, at that address.
    pub fn is_exact(&self, module: &Module) -> bool {
        !self.is_rearranged() && self.size() == module.types.size(self.ty)
    }

    fn lies_as_addressed(&self, module: &Module, ty: TypeId, shape: &Shape) -> bool {
        match module.types[ty] {
            Type::Array { element, .. } => self.stride(element) == module.types.size(element),
            _ => shape.offsets == module.types.field_offsets(body_of(module, ty)),
        }
    }

    fn is_filler(&self, module: &Module, ty: TypeId) -> bool {
        match module.types[ty] {
            Type::Target { name, .. } => module.symbols.is(name, "dx.Padding"),
            Type::Array { element, .. } => {
                element == TypeId::I8 && self.rule == Rule::ScalarsWithoutFillers
            }
            _ => false,
        }
    }

    fn stride(&self, element: TypeId) -> u64 {
        let size = self.shapes[&element].size;
        if self.rule == Rule::Rows {
            size.checked_next_multiple_of(ROW).unwrap_or(size)
        } else {
            size
        }
    }

    fn measure(&mut self, module: &Module, ty: TypeId) {
        if self.shapes.contains_key(&ty) {
            return;
        }
        let (types, body) = (&module.types, body_of(module, ty));
        let members: Vec<_> = if types.is_aggregate(body) {
            types.children(body).collect()
        } else {
            Vec::new()
        };
        members
            .iter()
            .for_each(|&member| self.measure(module, member));
        let widest = members
            .iter()
            .map(|member| self.shapes[member].alignment)
            .max();
        let alignment = widest.unwrap_or(types.alignment(types.scalar(ty)));
        let (size, offsets) = match (&types[ty], explicit_layout(module, ty)) {
            (_, Some((_, size, offsets))) => (
                size.into(),
                offsets.iter().map(|&offset| offset.into()).collect(),
            ),
            _ if self.rule == Rule::AsAddressed => {
                (types.size(ty), types.field_offsets(ty).to_vec())
            }
            (
                &Type::Array {
                    element,
                    length: length @ 1..,
                },
                _,
            ) => (
                self.stride(element)
                    .saturating_mul(length - 1)
                    .saturating_add(self.shapes[&element].size),
                Vec::new(),
            ),
            (Type::Struct { fields, .. }, _) => self.place_fields(module, fields, alignment),
            (Type::Vector { .. }, _) => (types.store_size(ty), Vec::new()),
            _ => (types.size(ty), Vec::new()),
        };
        self.shapes.insert(
            ty,
            Shape {
                size,
                alignment,
                offsets,
            },
        );
    }

    /// The size and offsets of a struct that does not state them.
    fn place_fields(&self, module: &Module, fields: &[TypeId], alignment: u64) -> (u64, Vec<u64>) {
        let align = |offset: u64, to: u64| offset.checked_next_multiple_of(to).unwrap_or(u64::MAX);
        let (mut end, mut offsets) = (0, Vec::new());
        for &field in fields {
            let Shape {
                size, alignment, ..
            } = self.shapes[&field];
            let mut offset = align(end, alignment);
            if self.rule == Rule::Rows
                && (module.types.is_aggregate(field) || (offset % ROW).saturating_add(size) > ROW)
            {
                offset = align(offset, ROW);
            }
            offsets.push(offset);
            end = if self.is_filler(module, field) {
                end
            } else {
                offset.saturating_add(size)
            };
        }
        (
            if self.rule == Rule::Rows {
                end
            } else {
                align(end, alignment)
            },
            offsets,
        )
    }

    /// A cbuffer's members: the type and place of each field that is not padding.
    pub fn members(&self, module: &Module) -> Vec<(TypeId, u64)> {
        let fields = module
            .types
            .fields(body_of(module, self.ty))
            .iter()
            .copied();
        fields
            .zip(self.shapes[&self.ty].offsets.iter().copied())
            .filter(|&(field, _)| !self.is_filler(module, field))
            .collect()
    }

    /// The type of the cbuffer's member that lies at `offset`.
    pub fn member_at(&self, module: &Module, offset: u64) -> Option<TypeId> {
        let offsets = &self.shapes[&self.ty].offsets;
        // `packoffset` can put them out of order.
        let at = offsets
            .binary_search(&offset)
            .ok()
            .or_else(|| offsets.iter().position(|&other| other == offset))?;
        module
            .types
            .fields(body_of(module, self.ty))
            .get(at)
            .copied()
    }

    /// The member of `ty`, which is one of the contents' types, that is addressed at `offset`.
    pub fn step(&self, module: &Module, ty: TypeId, offset: u64) -> Step {
        let body = body_of(module, ty);
        let mut element = ty;
        while let Type::Array { element: inner, .. } = module.types[element] {
            element = inner;
        }
        if self.is_filler(module, ty) || !module.types.is_aggregate(body) {
            return Step::Leaf;
        }
        if element != ty {
            let addressed = module.types.size(element);
            let placed = if self.is_rearranged() {
                self.stride(element)
            } else {
                addressed
            };
            return Step::Element {
                ty: element,
                addressed,
                placed,
            };
        }
        let Some((index, field)) = member_at(&module.types, body, offset) else {
            return Step::Leaf;
        };
        let placed = self.shapes[&ty]
            .offsets
            .get(index as usize)
            .copied()
            .unwrap_or(field.offset.into());
        Step::Field {
            ty: field.ty,
            addressed: field.offset.into(),
            placed,
        }
    }
}

/// The struct, size and offsets of a `dx.Layout`.
fn explicit_layout(module: &Module, ty: TypeId) -> Option<(TypeId, u32, &[u32])> {
    let Type::Target {
        name,
        types,
        numbers,
    } = &module.types[ty]
    else {
        return None;
    };
    let (&size, offsets) = numbers
        .split_first()
        .filter(|_| module.symbols.is(*name, "dx.Layout"))?;
    Some((*types.first()?, size, offsets))
}

fn body_of(module: &Module, ty: TypeId) -> TypeId {
    explicit_layout(module, ty).map_or(ty, |layout| layout.0)
}

/// Clang names a struct after its keyword. One that is packed, or has a three-vector, may not be as
/// HLSL lays it out. Any other type means what the data layout says.
fn element_rule(module: &Module, ty: TypeId) -> Rule {
    match module.types[ty] {
        Type::Struct {
            name: Some(name),
            is_packed,
            ..
        } if [&b"struct."[..], b"class."]
            .iter()
            .any(|keyword| module.symbols.bytes(name).starts_with(keyword)) =>
        {
            match holds_three_vector(&module.types, ty, &mut FxHashSet::default()) {
                true => Rule::ScalarsWithoutFillers,
                false if is_packed => Rule::Scalars,
                false => Rule::AsAddressed,
            }
        }
        Type::Array { element, .. } => element_rule(module, element),
        Type::Vector { element, .. } if module.types.scalar_bits(element) >= Some(16) => {
            Rule::Scalars
        }
        _ => Rule::AsAddressed,
    }
}

fn holds_three_vector(types: &Types, ty: TypeId, seen: &mut FxHashSet<TypeId>) -> bool {
    types.lanes(ty) == Some(3)
        || seen.insert(ty)
            && types
                .children(ty)
                .any(|child| holds_three_vector(types, child, seen))
}
