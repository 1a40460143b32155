//! A type as the scalars that lie in its memory, and values and constants taken apart in the same
//! order.

use ir::*;
use source::limits;
use source::{Code, Result, Span, fail};

/// A number, pointer or handle. A vector of lanes that are not whole bytes, such as `<4 x i1>`, is
/// one leaf.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Leaf {
    pub offset: u32,
    pub ty: TypeId,
}

/// The leaves of `ty`, by rising offset. `dx.Padding` has none.
pub fn leaves(module: &Module, ty: TypeId, span: Span) -> Result<Vec<Leaf>> {
    let (mut list, mut room) = (Vec::new(), limits::VALUE_MEMBERS);
    match collect(module, Leaf { offset: 0, ty }, &mut list, &mut room) {
        Some(()) => Ok(list),
        None => too_many_members(span),
    }
}

pub fn too_many_members<T>(span: Span) -> Result<T> {
    fail(
        Code::Limit,
        span,
        format!(
            "a value has more than {} elements and fields",
            limits::VALUE_MEMBERS
        ),
    )
}

fn collect(module: &Module, at: Leaf, list: &mut Vec<Leaf>, room: &mut usize) -> Option<()> {
    *room = room.checked_sub(1)?;
    let Some(count) = members_in_memory(module, at.ty) else {
        list.push(at);
        return Some(());
    };
    (0..count).try_for_each(|index| {
        let offset = at
            .offset
            .wrapping_add(module.types.member_offset(at.ty, index) as u32);
        collect(
            module,
            Leaf {
                offset,
                ty: module.types.member(at.ty, index)?,
            },
            list,
            room,
        )
    })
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

/// The value of each leaf. The type has passed [`leaves`].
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
            let member = |index| {
                put_together(
                    builder,
                    builder.module.types.member(ty, index).unwrap_or(ty),
                    parts,
                )
            };
            let members: Values = (0..count).map(member).collect();
            builder.compose(ty, &members)
        }
    }
}

/// The last member that starts at or before `offset`: its index and place.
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
    let member = types
        .member(ty, index)
        .filter(|_| Some(index) < types.member_count(ty))?;
    Some((
        index,
        Leaf {
            offset: types.member_offset(ty, index) as u32,
            ty: member,
        },
    ))
}

/// The type of the leaf that starts at `offset`.
pub fn leaf_at(module: &Module, mut ty: TypeId, mut offset: u64) -> Option<TypeId> {
    while members_in_memory(module, ty).is_some() {
        let (_, member) = member_at(&module.types, ty, offset)?;
        (ty, offset) = (member.ty, offset - u64::from(member.offset));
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
    let bytes = u64::from(
        module
            .types
            .scalar_bits(ty)
            .filter(|&bits| bits <= 64)?
            .div_ceil(8),
    );
    let (mut bits, mut done) = (0, 0);
    while done < bytes {
        let (more, count) = bytes_at(module, constant, offset + done)?;
        (bits, done) = (bits | more << (8 * done), done + count);
    }
    Some(module.const_bits(ty, bits))
}

/// Some of the bytes from `offset` on, and how many: at least one.
fn bytes_at(module: &Module, mut constant: ConstId, mut offset: u64) -> Option<(u64, u64)> {
    loop {
        let Constant { ty, ref kind } = module.constants[constant];
        let left = module.types.store_size(ty).saturating_sub(offset);
        match kind {
            _ if left == 0 => return Some((0, 1)),
            ConstKind::Null | ConstKind::Undef | ConstKind::Poison => {
                return Some((0, left.min(8)));
            }
            ConstKind::Int(_) | ConstKind::Wide(_) if module.types.int_bits(ty) > Some(64) => {
                let word = *module.wide_words(constant)?.get(offset as usize / 4)?;
                return Some((
                    u64::from(word) >> (8 * (offset % 4)),
                    left.min(4 - offset % 4),
                ));
            }
            ConstKind::Int(bits) | ConstKind::Float(bits) if offset < 8 => {
                return Some((bits >> (8 * offset), left));
            }
            ConstKind::Aggregate(lanes) if members_in_memory(module, ty).is_none() => {
                let width = u64::from(module.types.scalar_bits(module.types.scalar(ty))?);
                let bit = |at: u64| {
                    module
                        .as_int(*lanes.get((at / width) as usize)?)?
                        .checked_shr((at % width) as u32)
                };
                return Some((
                    (0..8)
                        .map(|at| (bit(offset * 8 + at).unwrap_or(0) & 1) << at)
                        .sum(),
                    1,
                ));
            }
            ConstKind::Aggregate(members) => {
                let Some((index, member)) = member_at(&module.types, ty, offset) else {
                    return Some((0, 1));
                };
                (constant, offset) = (
                    *members.get(index as usize)?,
                    offset - u64::from(member.offset),
                );
            }
            _ => return None,
        }
    }
}

/// Whether a pointer or a handle lies anywhere in each type, by type id. DXIL's memory can hold
/// neither.
pub fn holds_references(module: &Module) -> Vec<bool> {
    fn visit(module: &Module, ty: TypeId, known: &mut [Option<bool>]) -> bool {
        let found = known[ty.index()].unwrap_or_else(|| match module.types[ty] {
            Type::Pointer { .. } => true,
            Type::Target { .. } => members_in_memory(module, ty).is_none(),
            _ => module
                .types
                .children(ty)
                .any(|child| visit(module, child, known)),
        });
        known[ty.index()] = Some(found);
        found
    }
    let mut known = vec![None; module.types.count()];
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
        parts.push(
            read_constant(
                builder.module,
                constant,
                u64::from(offset) + u64::from(leaf.offset),
                leaf.ty,
            )?
            .into(),
        );
    }
    Some(put_together(builder, ty, &mut parts.into_iter()))
}
