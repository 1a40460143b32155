//! Which scalars a composite type has, and where each of its members lies among them.

use std::ops::Range;

use dxil::analysis::leaves::{leaves, members_in_memory};
use ir::{Builder, Module, Type, TypeId, Types, Value};
use rustc_hash::FxHashMap;
use source::Result;

pub(super) fn is_composite(types: &Types, ty: TypeId) -> bool {
    matches!(
        types[ty],
        Type::Vector { .. } | Type::Array { .. } | Type::Struct { .. }
    )
}

/// The type of each scalar, in order.
pub(super) fn scalar_types(builder: &Builder, ty: TypeId) -> Result<Vec<TypeId>> {
    let types = &builder.module.types;
    let mut scalars = Vec::new();
    for leaf in leaves(builder.module, ty, builder.span)? {
        let lanes = types.lanes(leaf.ty).unwrap_or(1) as usize;
        scalars.extend(std::iter::repeat_n(types.scalar(leaf.ty), lanes));
    }
    Ok(scalars)
}

/// Counts the scalars of types that have passed [`leaves`], which bounds their size.
#[derive(Default)]
pub(super) struct MemberRanges {
    /// Where each field of a struct starts among its scalars, and last their number.
    field_starts: FxHashMap<TypeId, Vec<usize>>,
}

impl MemberRanges {
    /// Where the member at `path` lies among the scalars of `ty`.
    pub fn of(&mut self, module: &Module, mut ty: TypeId, path: &[Value]) -> Range<usize> {
        let mut start = 0;
        for &index in path {
            let index = module.as_int(index).unwrap_or(0);
            let member = module.types.member(ty, index).unwrap_or(ty);
            start += match module.types[ty] {
                Type::Struct { .. } => self.field_starts(module, ty)[index as usize],
                _ => self.count(module, member) * index as usize,
            };
            ty = member;
        }
        start..start + self.count(module, ty)
    }

    fn count(&mut self, module: &Module, ty: TypeId) -> usize {
        match module.types[ty] {
            Type::Vector { lanes, .. } => lanes as usize,
            // The element of an empty array may have any size.
            Type::Array { length: 0, .. } => 0,
            Type::Array { element, length } => self.count(module, element) * length as usize,
            Type::Struct { ref fields, .. } => self.field_starts(module, ty)[fields.len()],
            _ => members_in_memory(module, ty).unwrap_or(1) as usize,
        }
    }

    fn field_starts(&mut self, module: &Module, ty: TypeId) -> &[usize] {
        if !self.field_starts.contains_key(&ty) {
            let mut starts = vec![0];
            for (index, &field) in module.types.fields(ty).iter().enumerate() {
                starts.push(starts[index] + self.count(module, field));
            }
            self.field_starts.insert(ty, starts);
        }
        &self.field_starts[&ty]
    }
}
