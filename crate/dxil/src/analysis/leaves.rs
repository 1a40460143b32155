//! A type as the scalars that lie in its memory, and values and constants taken apart in the same
//! order.

use ir::{
    Builder, ConstId, ConstKind, Constant, Module, SecondaryMap, Type, TypeId, Types, Value, Values,
};
use source::{Code, Result, Span, fail, limits};

/// A number, pointer or handle. A vector of lanes that are not whole bytes, such as `<4 x i1>`, is
/// one leaf.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Leaf {
    pub offset: u32,
    pub ty: TypeId,
}

/// The leaves of `ty`, by rising offset. `dx.Padding` has none.
pub fn leaves(module: &Module, ty: TypeId, span: Span) -> Result<Vec<Leaf>> {
    let mut list = Vec::new();
    let mut budget = limits::VALUE_MEMBERS;
    match collect(module, ty, 0, &mut list, &mut budget) {
        Some(()) => Ok(list),
        None => too_many_members(span),
    }
}

/// The error for a value that is past [`limits::VALUE_MEMBERS`].
pub fn too_many_members<T>(span: Span) -> Result<T> {
    let limit = limits::VALUE_MEMBERS;
    let message = format!("a value has more than {limit} elements and fields");
    fail(Code::Limit, span, message)
}

/// Appends the leaves of a `ty` that lies at `offset`. `None` if the budget runs out.
fn collect(
    module: &Module,
    ty: TypeId,
    offset: u32,
    list: &mut Vec<Leaf>,
    budget: &mut usize,
) -> Option<()> {
    *budget = budget.checked_sub(1)?;
    let Some(count) = members_in_memory(module, ty) else {
        list.push(Leaf { offset, ty });
        return Some(());
    };
    for index in 0..count {
        let member = module.types.member(ty, index)?;
        let start = offset.wrapping_add(module.types.member_offset(ty, index) as u32);
        collect(module, member, start, list, budget)?;
    }
    Some(())
}

/// How many members have addresses of their own; `None` for a leaf.
pub fn members_in_memory(module: &Module, ty: TypeId) -> Option<u64> {
    match module.types[ty] {
        Type::Target { name, .. } if module.symbols.is(name, "dx.Padding") => Some(0),
        Type::Vector { element, .. } if !fills_its_bytes(&module.types, element) => None,
        _ => module.types.member_count(ty),
    }
}

fn fills_its_bytes(types: &Types, ty: TypeId) -> bool {
    types
        .scalar_bits(ty)
        .is_none_or(|bits| u64::from(bits) == types.size(ty) * 8)
}

/// Appends the value of each leaf to `parts`. The type has passed [`leaves`].
pub fn take_apart(builder: &mut Builder, value: Value, parts: &mut Vec<Value>) {
    let Some(count) = members_in_memory(builder.module, builder.type_of(value)) else {
        return parts.push(value);
    };
    for index in 0..count as u32 {
        let member = builder.extract(value, index);
        take_apart(builder, member, parts);
    }
}

/// A value of `ty` from the values of its leaves. The type has passed [`leaves`].
pub fn put_together(
    builder: &mut Builder,
    ty: TypeId,
    parts: &mut dyn Iterator<Item = Value>,
) -> Value {
    match members_in_memory(builder.module, ty) {
        None => parts.next().unwrap_or_else(|| builder.poison(ty)),
        Some(0) => builder.poison(ty),
        Some(count) => {
            let mut members = Values::new();
            for index in 0..count {
                let member = builder.module.types.member(ty, index).unwrap_or(ty);
                members.push(put_together(builder, member, parts));
            }
            builder.compose(ty, &members)
        }
    }
}

/// The last member that starts at or before `offset`: its index, offset and type.
pub fn member_at(types: &Types, ty: TypeId, offset: u64) -> Option<(u64, Leaf)> {
    let index = match types[ty] {
        Type::Array { element, .. } | Type::Vector { element, .. } => {
            offset.checked_div(types.size(element))?
        }
        _ => types
            .field_offsets(ty)
            .partition_point(|&start| start <= offset)
            .checked_sub(1)? as u64,
    };
    if index >= types.member_count(ty)? {
        return None;
    }
    let member = Leaf {
        ty: types.member(ty, index)?,
        offset: types.member_offset(ty, index) as u32,
    };
    Some((index, member))
}

/// The type of the leaf that starts at `offset`.
pub fn leaf_at(module: &Module, mut ty: TypeId, mut offset: u64) -> Option<TypeId> {
    while members_in_memory(module, ty).is_some() {
        let (_, member) = member_at(&module.types, ty, offset)?;
        ty = member.ty;
        offset -= u64::from(member.offset);
    }
    (offset == 0).then_some(ty)
}

/// What a load of the number type `ty` reads at `offset` in a constant. Padding and undefined bytes
/// read as zero. `None` if it meets an address.
pub fn read_constant(
    module: &mut Module,
    constant: ConstId,
    offset: u64,
    ty: TypeId,
) -> Option<ConstId> {
    let width = module.types.scalar_bits(ty).filter(|&bits| bits <= 64)?;
    let mut bits = 0;
    let mut bytes_read = 0;
    while bytes_read < u64::from(width.div_ceil(8)) {
        let (chunk, length) = bytes_at(module, constant, offset + bytes_read)?;
        bits |= chunk << (8 * bytes_read);
        bytes_read += length;
    }
    Some(module.const_bits(ty, bits))
}

/// Some of a constant's bytes from `offset` on, and how many: at least one.
fn bytes_at(module: &Module, mut constant: ConstId, mut offset: u64) -> Option<(u64, u64)> {
    const PADDING_BYTE: (u64, u64) = (0, 1);
    loop {
        let Constant { ty, ref kind } = module.constants[constant];
        let remaining = module.types.store_size(ty).saturating_sub(offset);
        match kind {
            _ if remaining == 0 => return Some(PADDING_BYTE),
            ConstKind::Null | ConstKind::Undef | ConstKind::Poison => {
                return Some((0, remaining.min(8)));
            }
            ConstKind::Int(_) | ConstKind::Wide(_) if module.types.int_bits(ty) > Some(64) => {
                let word = *module.wide_words(constant)?.get(offset as usize / 4)?;
                let skipped = offset % 4;
                return Some((u64::from(word) >> (8 * skipped), remaining.min(4 - skipped)));
            }
            ConstKind::Int(bits) | ConstKind::Float(bits) if offset < 8 => {
                return Some((bits >> (8 * offset), remaining));
            }
            ConstKind::Aggregate(lanes) if members_in_memory(module, ty).is_none() => {
                let width = module.types.scalar_bits(module.types.scalar(ty))?;
                return Some((packed_byte(module, lanes, width.into(), offset), 1));
            }
            ConstKind::Aggregate(members) => {
                let Some((index, member)) = member_at(&module.types, ty, offset) else {
                    return Some(PADDING_BYTE);
                };
                constant = *members.get(index as usize)?;
                offset -= u64::from(member.offset);
            }
            _ => return None,
        }
    }
}

/// The byte at `offset` in a vector whose lanes are packed, at `width` bits each.
fn packed_byte(module: &Module, lanes: &[ConstId], width: u64, offset: u64) -> u64 {
    let bit_at = |position: u64| {
        let lane = module.as_int(*lanes.get((position / width) as usize)?)?;
        Some(lane.checked_shr((position % width) as u32)? & 1)
    };
    (0..8)
        .map(|bit| bit_at(offset * 8 + bit).unwrap_or(0) << bit)
        .sum()
}

/// Whether a pointer or a handle lies anywhere in each type, by type id. DXIL's memory can hold
/// neither.
pub fn holds_references(module: &Module) -> Vec<bool> {
    fn visit(module: &Module, ty: TypeId, known: &mut SecondaryMap<TypeId, Option<bool>>) -> bool {
        let found = known[ty].unwrap_or_else(|| match module.types[ty] {
            Type::Pointer { .. } => true,
            Type::Target { .. } => members_in_memory(module, ty).is_none(),
            _ => module
                .types
                .children(ty)
                .any(|child| visit(module, child, known)),
        });
        known[ty] = Some(found);
        found
    }
    let mut known = SecondaryMap::new();
    module
        .types
        .ids()
        .map(|ty| visit(module, ty, &mut known))
        .collect()
}

/// What a load of any type reads at `offset` in a constant, unless it meets an address or is too
/// large.
pub fn read_value(
    builder: &mut Builder,
    constant: ConstId,
    offset: u32,
    ty: TypeId,
) -> Option<Value> {
    let mut parts = Vec::new();
    for leaf in leaves(builder.module, ty, builder.span).ok()? {
        let start = u64::from(offset) + u64::from(leaf.offset);
        parts.push(read_constant(builder.module, constant, start, leaf.ty)?.into());
    }
    Some(put_together(builder, ty, &mut parts.into_iter()))
}
