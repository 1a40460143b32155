//! Where the bytes of a cbuffer or a structured buffer's element lie in the buffer.
//!
//! Address arithmetic follows the module's data layout. From clang 23 on that is the buffer's
//! layout too. Before, it is not: clang 21 describes a cbuffer with `dx.Layout` types but addresses
//! it as if it were packed, and clang 21 and 22 pack their structs and give a three-vector the size
//! of a four-vector. Their offsets are carried over member by member to HLSL's layout, which is
//! what the application fills the buffer by. A `dx.Layout` states its offsets itself; a structured
//! buffer is moved only in those two dialects.

use ir::{Module, Type, TypeId, Types};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::leaves::member_at;
use crate::{Dialect, ResourceKind};

/// The bytes of a cbuffer row.
pub const ROW: u64 = 16;

/// How members are placed in the buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    /// The data layout holds.
    AsAddressed,
    /// `dx.Layout` gives the offsets of fields, and each element of an array starts a row.
    Rows,
    /// Everything is aligned as its scalars are.
    Scalars,
    /// Everything is aligned as its scalars are, and arrays of bytes take no space. Clang fills up
    /// three-vectors with them, and HLSL has none of its own.
    ScalarsWithoutFillers,
}

/// The place of one type's members in the buffer.
struct Layout {
    size: u64,
    alignment: u64,
    offsets: Vec<u64>,
}

/// The layout of what a buffer holds, and of each type in that.
pub struct Contents {
    ty: TypeId,
    rule: Rule,
    layouts: FxHashMap<TypeId, Layout>,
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
        let mut layouts = contents.layouts.iter();
        if layouts.all(|(&ty, layout)| contents.lies_as_addressed(module, ty, layout)) {
            contents.rule = Rule::AsAddressed;
        }
        contents
    }

    /// The contents of a cbuffer that only metadata lists, whose type says nothing of its layout.
    pub fn in_rows(module: &Module, ty: TypeId) -> Contents {
        Contents::by_rule(module, ty, Rule::Rows)
    }

    fn by_rule(module: &Module, ty: TypeId, rule: Rule) -> Contents {
        let mut contents = Contents {
            ty,
            rule,
            layouts: FxHashMap::default(),
        };
        contents.measure(module, ty);
        contents
    }

    pub fn size(&self) -> u64 {
        self.layouts[&self.ty].size
    }

    pub fn alignment(&self) -> u64 {
        self.layouts[&self.ty].alignment
    }

    /// Whether some member does not lie where it is addressed.
    pub fn is_rearranged(&self) -> bool {
        self.rule != Rule::AsAddressed
    }

    /// Whether the buffer has every byte that can be addressed, padding included, at that address.
    pub fn is_exact(&self, module: &Module) -> bool {
        !self.is_rearranged() && self.size() == module.types.size(self.ty)
    }

    fn lies_as_addressed(&self, module: &Module, ty: TypeId, layout: &Layout) -> bool {
        match module.types[ty] {
            Type::Array { element, .. } => self.stride(element) == module.types.size(element),
            _ => layout.offsets == module.types.field_offsets(without_layout(module, ty)),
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
        let size = self.layouts[&element].size;
        if self.rule == Rule::Rows {
            size.checked_next_multiple_of(ROW).unwrap_or(size)
        } else {
            size
        }
    }

    /// Finds the layout of `ty` and of its members.
    fn measure(&mut self, module: &Module, ty: TypeId) {
        if self.layouts.contains_key(&ty) {
            return;
        }
        let types = &module.types;
        let body = without_layout(module, ty);
        let members: Vec<_> = if types.is_aggregate(body) {
            types.children(body).collect()
        } else {
            Vec::new()
        };
        for &member in &members {
            self.measure(module, member);
        }
        let widest = members
            .iter()
            .map(|member| self.layouts[member].alignment)
            .max();
        let alignment = widest.unwrap_or(types.alignment(types.scalar(ty)));
        let (size, offsets) = if let Some(stated) = explicit_layout(module, ty) {
            let offsets = stated.offsets.iter().map(|&offset| offset.into());
            (stated.size.into(), offsets.collect())
        } else if self.rule == Rule::AsAddressed {
            (types.size(ty), types.field_offsets(ty).to_vec())
        } else {
            match types[ty] {
                Type::Array { element, length } if length > 0 => {
                    let last_start = self.stride(element).saturating_mul(length - 1);
                    (
                        last_start.saturating_add(self.layouts[&element].size),
                        Vec::new(),
                    )
                }
                Type::Struct { .. } => self.place_fields(module, types.fields(ty), alignment),
                Type::Vector { .. } => (types.store_size(ty), Vec::new()),
                _ => (types.size(ty), Vec::new()),
            }
        };
        self.layouts.insert(
            ty,
            Layout {
                size,
                alignment,
                offsets,
            },
        );
    }

    /// The size and offsets of a struct that does not state them.
    fn place_fields(&self, module: &Module, fields: &[TypeId], alignment: u64) -> (u64, Vec<u64>) {
        let align = |offset: u64, to: u64| offset.checked_next_multiple_of(to).unwrap_or(u64::MAX);
        let mut end = 0;
        let mut offsets = Vec::new();
        for &field in fields {
            let Layout {
                size, alignment, ..
            } = self.layouts[&field];
            let mut offset = align(end, alignment);
            if self.rule == Rule::Rows
                && (module.types.is_aggregate(field) || (offset % ROW).saturating_add(size) > ROW)
            {
                offset = align(offset, ROW);
            }
            offsets.push(offset);
            if !self.is_filler(module, field) {
                end = offset.saturating_add(size);
            }
        }
        // In a cbuffer, what follows a struct may share its last row.
        if self.rule != Rule::Rows {
            end = align(end, alignment);
        }
        (end, offsets)
    }

    pub fn ty(&self) -> TypeId {
        self.ty
    }

    /// The struct in a `dx.Layout`, or else `ty` itself.
    pub fn body(&self, module: &Module, ty: TypeId) -> TypeId {
        without_layout(module, ty)
    }

    /// A cbuffer's members: the type and place of each field that is not padding.
    pub fn members(&self, module: &Module) -> Vec<(TypeId, u64)> {
        self.fields(module, self.ty)
    }

    /// The type and place of each field that is not padding, in a struct among the contents' types.
    pub fn fields(&self, module: &Module, ty: TypeId) -> Vec<(TypeId, u64)> {
        let fields = module.types.fields(without_layout(module, ty));
        let offsets = self.layouts[&ty].offsets.iter().copied();
        (fields.iter().copied().zip(offsets))
            .filter(|&(field, _)| !self.is_filler(module, field))
            .collect()
    }

    /// The distance in the buffer between two elements of an array among the contents' types.
    pub fn placed_stride(&self, module: &Module, element: TypeId) -> u64 {
        if self.is_rearranged() {
            self.stride(element)
        } else {
            module.types.size(element)
        }
    }

    /// The type of the cbuffer's member that lies at `offset`.
    pub fn member_at(&self, module: &Module, offset: u64) -> Option<TypeId> {
        let offsets = &self.layouts[&self.ty].offsets;
        // `packoffset` can put them out of order.
        let index = offsets
            .binary_search(&offset)
            .ok()
            .or_else(|| offsets.iter().position(|&other| other == offset))?;
        module
            .types
            .fields(without_layout(module, self.ty))
            .get(index)
            .copied()
    }

    /// The member of `ty`, which is one of the contents' types, that is addressed at `offset`.
    pub fn step(&self, module: &Module, ty: TypeId, offset: u64) -> Step {
        let body = without_layout(module, ty);
        let mut element = ty;
        while let Type::Array { element: inner, .. } = module.types[element] {
            element = inner;
        }
        if self.is_filler(module, ty) || !module.types.is_aggregate(body) {
            return Step::Leaf;
        }
        if element != ty {
            return Step::Element {
                ty: element,
                addressed: module.types.size(element),
                placed: self.placed_stride(module, element),
            };
        }
        let Some((index, field)) = member_at(&module.types, body, offset) else {
            return Step::Leaf;
        };
        let placed = self.layouts[&ty]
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

/// What a `dx.Layout` states of a struct.
struct ExplicitLayout<'a> {
    ty: TypeId,
    size: u32,
    offsets: &'a [u32],
}

fn explicit_layout(module: &Module, ty: TypeId) -> Option<ExplicitLayout<'_>> {
    match &module.types[ty] {
        Type::Target {
            name,
            types,
            numbers,
        } if module.symbols.is(*name, "dx.Layout") => {
            let (&size, offsets) = numbers.split_first()?;
            Some(ExplicitLayout {
                ty: *types.first()?,
                size,
                offsets,
            })
        }
        _ => None,
    }
}

/// The struct in a `dx.Layout`, or else `ty` itself.
fn without_layout(module: &Module, ty: TypeId) -> TypeId {
    explicit_layout(module, ty).map_or(ty, |layout| layout.ty)
}

/// Whether clang made the struct `ty`. It starts a struct's name with its keyword.
fn is_from_clang(module: &Module, ty: TypeId) -> bool {
    module.types.struct_name(ty).is_some_and(|name| {
        let name = module.symbols.bytes(name);
        name.starts_with(b"struct.") || name.starts_with(b"class.")
    })
}

/// The rule for a structured buffer's element. A struct of clang's that is packed, or has a
/// three-vector, may not be as HLSL lays it out. Any other type means what the data layout says.
fn element_rule(module: &Module, ty: TypeId) -> Rule {
    match module.types[ty] {
        Type::Struct { is_packed, .. } if is_from_clang(module, ty) => {
            if holds_three_vector(&module.types, ty, &mut FxHashSet::default()) {
                Rule::ScalarsWithoutFillers
            } else if is_packed {
                Rule::Scalars
            } else {
                Rule::AsAddressed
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
    if types.lanes(ty) == Some(3) {
        return true;
    }
    seen.insert(ty)
        && types
            .children(ty)
            .any(|child| holds_three_vector(types, child, seen))
}
