//! `dxil-resource-access`: loads, stores and atomics through a pointer into a resource become calls
//! on its handle.
//!
//! It needs handles and resource pointers out of memory. Afterwards no pointer reaches into a
//! resource, and each handle comes straight from the call that makes it.
//!
//! ```text
//! %p = call ptr @llvm.dx.resource.getpointer(%h, i32 %i)
//! %q = getelementptr i8, ptr %p, i32 8                    =>  call @llvm.dx.resource.store.rawbuffer(%h, %i, i32 8, %v)
//! store float %v, ptr %q
//! ```

mod atomic;
mod buffer;
mod chunks;
mod compare;
mod merges;
mod min_precision;
mod null;
mod recipe;
mod typed;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Context;
use dxil::analysis::address::{Address, Offset};
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::resources::{Contents, HandleType};
use dxil::analysis::target;
use dxil::{Dialect, ResourceClass, ResourceKind};
use ir::*;
use opt::memory;
use source::{Code, Diagnostic, Result, fail};

fn makes_pointer(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::GetPointer | Intrinsic::GetBasePointer)
}

/// Whether it makes a pointer from its first operand.
fn is_step(op: Op) -> bool {
    matches!(
        op,
        Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast)
    )
}

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let mut intrinsics = Intrinsics::of(module);
    let has_native_16_bit = target::has_native_16_bit(module);
    let traits = Traits {
        has_native_16_bit,
        dialect: Dialect::of(module),
    };
    let mut handle_types = FxHashMap::default();
    module.edit_bodies(&mut |builder| {
        let is_source =
            |intrinsic: Intrinsic| intrinsic.creates_handle() || makes_pointer(intrinsic);
        let mut sources = intrinsics.calls(builder.body, &is_source);
        for is_root in [Intrinsic::creates_handle, makes_pointer] {
            let roots = sources
                .iter()
                .filter(|source| is_root(source.1))
                .map(|source| source.0)
                .collect();
            if merges::resolve(builder, &mut intrinsics, roots)? {
                sources = intrinsics.calls(builder.body, &is_source);
            }
        }
        null::refuse_uses(builder, &intrinsics)?;
        if !has_native_16_bit {
            min_precision::widen_accesses(builder, &mut intrinsics)?;
        }
        let pointers = sources
            .iter()
            .filter(|source| makes_pointer(source.1))
            .map(|source| source.0)
            .collect();
        let (mut pointers, users) = follow(builder.body, pointers, false);
        for user in users {
            // One that uses two such pointers is listed twice.
            if builder.body.block_of(user).is_some() {
                lower(
                    builder.before(user),
                    &mut intrinsics,
                    &mut handle_types,
                    traits,
                    user,
                )?;
                builder.check_growth()?;
            }
        }
        pointers
            .drain(..)
            .for_each(|pointer| builder.body.erase(pointer));
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, &makes_pointer);
    Ok(())
}

/// The roots with all that is derived from them, and their other users.
fn follow(body: &Body, roots: Vec<InstId>, through_merges: bool) -> (Vec<InstId>, Vec<InstId>) {
    let (mut derived, mut users, mut is_seen) = (roots, Vec::new(), vec![false; body.inst_count()]);
    let mut next = 0;
    while let Some(&value) = derived.get(next) {
        for user in body.users(value) {
            if !(is_step(body[user].op)
                || through_merges && matches!(body[user].op, Op::Phi | Op::Select))
            {
                users.push(user);
            } else if !std::mem::replace(&mut is_seen[user.index()], true) {
                derived.push(user);
            }
        }
        next += 1;
    }
    (derived, users)
}

/// Bytes in a resource.
#[derive(Clone)]
struct Place {
    handle: Value,
    handle_type: HandleType,
    /// The element, the texel, or a cbuffer's member by its offset. A byte-address buffer has all
    /// in `offset`.
    index: Value,
    /// The type of that member, where `offset` counts from it and not from the cbuffer's start.
    member: Option<TypeId>,
    offset: Offset,
}

/// What the module says about all of its accesses.
#[derive(Clone, Copy)]
struct Traits {
    has_native_16_bit: bool,
    dialect: Dialect,
}

/// What lowers one access.
struct Access<'a, 'b> {
    builder: &'a mut Builder<'b>,
    intrinsics: &'a mut Intrinsics,
    contents: &'a Contents,
    has_native_16_bit: bool,
    /// Each word is read or written by an atomic operation, which no driver merges, moves or leaves
    /// out.
    is_volatile: bool,
    /// What the address is known to be a multiple of. `None` where each scalar is taken to be
    /// aligned.
    alignment: Option<u32>,
    /// Whether a computed offset may lead into another element.
    may_leave_element: bool,
    place: Place,
}

type HandleTypes = FxHashMap<TypeId, (HandleType, Contents)>;

fn lower(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    handle_types: &mut HandleTypes,
    Traits {
        has_native_16_bit,
        dialect,
    }: Traits,
    inst: InstId,
) -> Result<()> {
    let Inst {
        op,
        ty,
        flags,
        span,
        ..
    } = builder.body[inst];
    let mut places = [None, None];
    for (place, pointer) in places.iter_mut().zip(builder.body.operand_list(inst)) {
        *place = find_place(builder, intrinsics, handle_types, pointer)?;
    }
    let mut place = match (op, places) {
        (Op::ICmp(predicate), places) => {
            let result = compare::compare(builder, intrinsics, predicate, places);
            builder.replace(inst, result);
            return Ok(());
        }
        (Op::Store { .. }, [None, Some(place)]) => place,
        (Op::Load { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. }, [Some(place), None]) => place,
        _ => {
            let message = format!(
                "this `{}` takes a pointer into a resource, which has no address in DXIL",
                op.text()
            );
            let help = "load from the pointer or store through it, and pass the value on";
            return Err(Diagnostic::error(Code::Resource, message)
                .at(span)
                .help(help)
                .into());
        }
    };
    let properties = place.handle_type.properties;
    if !matches!(op, Op::Load { .. }) && properties.class != ResourceClass::Uav {
        return fail(
            Code::Resource,
            span,
            format!(
                "a {} cannot be written",
                place.handle_type.name(builder.module)
            ),
        );
    }
    // HLSL indexes only inside an element.
    let may_leave_element = !dialect.is_clang();
    if may_leave_element
        && properties.kind == ResourceKind::TypedBuffer
        && place.offset.as_constant().is_none()
    {
        let size = builder.module.types.size(place.handle_type.contents) as i32;
        let [element, inside] = element_and_offset(builder, place.index, &place.offset, size);
        place.index = element;
        place.offset = Offset::default();
        place
            .offset
            .add_term(builder.module, builder.body, inside, 1);
    }
    let contents = &handle_types[&builder.type_of(place.handle)].1;
    let operands = builder.body.operand_list(inst);
    // Nothing changes a resource that cannot be written, so any load of it will do.
    let can_change = properties.class == ResourceClass::Uav;
    let is_volatile = can_change && flags.contains(Flags::VOLATILE);
    // HLSL aligns every scalar, though clang says `align 1` for the fields of its packed structs.
    let stated = memory::Place::of(builder, inst).and_then(|place| place.align.bytes());
    let alignment = stated
        .filter(|_| !dialect.is_clang())
        .map(|bytes| bytes.min(8) as u32);
    let mut access = Access {
        builder,
        intrinsics,
        contents,
        has_native_16_bit,
        is_volatile,
        alignment,
        may_leave_element,
        place,
    };
    let is_typed = properties.kind.is_typed();
    let is_indivisible =
        |atomic: Option<Atomic>| can_change && atomic.is_some() || is_volatile && is_typed;
    let result = match op {
        Op::Load { atomic, .. } if is_indivisible(atomic) => access.atomic_load(ty)?,
        Op::Store { atomic, .. } if is_indivisible(atomic) => {
            access.atomic_store(operands[0])?;
            builder.body.erase(inst);
            return Ok(());
        }
        Op::Load { .. } => {
            let stored = stored_type(access.builder, ty);
            let value = if is_typed {
                access.load_typed(stored)
            } else {
                access.load_chunks(stored)
            }?;
            builder.cast(CastOp::Bitcast, value, ty)
        }
        Op::Store { .. } => {
            let stored = stored_type(access.builder, access.builder.type_of(operands[0]));
            let value = access.builder.cast(CastOp::Bitcast, operands[0], stored);
            if is_typed {
                access.store_typed(value)
            } else {
                access.store_chunks(value)
            }?;
            builder.body.erase(inst);
            return Ok(());
        }
        _ => access.atomic(op, ty, &operands[1..])?,
    };
    builder.replace(inst, result);
    Ok(())
}

/// The optimizer reads one bit of a whole vector as a lane of `<128 x i1>`. Such a value moves as
/// whole integers.
fn stored_type(builder: &mut Builder, ty: TypeId) -> TypeId {
    let types = &mut builder.module.types;
    let bits = types
        .lanes(ty)
        .zip(types.int_bits(types.scalar(ty)))
        .filter(|(_, bits)| bits % 8 != 0);
    match bits.map(|(lanes, bits)| lanes * bits) {
        Some(bits @ 65..) if bits % 8 == 0 => {
            let unit = 1 << bits.trailing_zeros().min(5);
            let int = types.int(unit);
            types.vector(int, bits / unit)
        }
        _ => ty,
    }
}

fn find_place(
    builder: &mut Builder,
    intrinsics: &Intrinsics,
    handle_types: &mut HandleTypes,
    pointer: Value,
) -> Result<Option<Place>> {
    if builder
        .module
        .types
        .space(builder.type_of(pointer))
        .is_none()
    {
        return Ok(None);
    }
    let Address { base, mut offset } = Address::of(builder.module, builder.body, pointer);
    let Some((call, _)) = intrinsics
        .definition(builder.body, base)
        .filter(|call| makes_pointer(call.1))
    else {
        return Ok(None);
    };
    let (args, zero) = (Values::from(builder.body.call_args(call)), builder.i32(0));
    let (handle, mut index) = (args[0], args.get(1).copied().unwrap_or(zero));
    let (handle_type, contents) = match handle_types.entry(builder.type_of(handle)) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(slot) => {
            let found = HandleType::of(builder.module, *slot.key(), builder.span)?;
            slot.insert((
                found,
                Contents::new(builder.module, found.contents, found.properties.kind),
            ))
        }
    };
    let kind = handle_type.properties.kind;
    let lanes = builder
        .module
        .types
        .lanes(builder.type_of(index))
        .unwrap_or(1) as usize;
    let has_elements =
        kind.is_typed() || kind.is_raw_or_structured() || kind == ResourceKind::CBuffer;
    if !has_elements
        || lanes
            != if kind.is_texture() {
                kind.coordinates()
            } else {
                1
            }
    {
        let name = handle_type.name(builder.module);
        return fail(
            Code::Resource,
            builder.body[call].span,
            format!("a {name} has no element at an index of this type"),
        );
    }
    let coordinates = builder
        .module
        .types
        .shaped_like(builder.type_of(index), TypeId::I32);
    index = builder.resize(index, coordinates, false);
    let has_member = kind == ResourceKind::CBuffer && contents.is_rearranged() && args.len() > 1;
    let member = builder
        .module
        .as_int(index)
        .filter(|_| has_member)
        .and_then(|at| contents.member_at(builder.module, at));
    if kind == ResourceKind::RawBuffer || kind == ResourceKind::CBuffer && member.is_none() {
        offset.add_term(builder.module, builder.body, index, 1);
        index = zero;
    } else if !kind.is_texture() && kind != ResourceKind::CBuffer {
        index = step_to_element(builder, index, &mut offset, handle_type.contents);
    }
    Ok(Some(Place {
        handle,
        handle_type: *handle_type,
        index,
        member,
        offset,
    }))
}

/// Address arithmetic may step from one element to another, as in an array.
fn step_to_element(
    builder: &mut Builder,
    index: Value,
    offset: &mut Offset,
    element: TypeId,
) -> Value {
    let Some(size) = i32::try_from(builder.module.types.size(element))
        .ok()
        .filter(|&size| size > 0)
    else {
        return index;
    };
    let is_step = |term: &&dxil::analysis::address::Term| term.scale % size == 0;
    let mut steps = Offset {
        constant: 0,
        terms: offset.terms.iter().filter(is_step).copied().collect(),
    };
    offset.terms.retain(|term| term.scale % size != 0);
    if offset.terms.is_empty() {
        steps.constant = offset
            .constant
            .wrapping_sub(offset.constant.rem_euclid(size));
        offset.constant = offset.constant.rem_euclid(size);
    }
    if steps == Offset::default() {
        return index;
    }
    let steps = steps.emit(builder, size as u32);
    builder.binary(BinaryOp::Add, index, steps)
}

/// Where the byte lies that is `offset` from the start of element `index`: its element, and its
/// offset in that.
fn element_and_offset(
    builder: &mut Builder,
    index: Value,
    offset: &Offset,
    stride: i32,
) -> [Value; 2] {
    let mut from_start = offset.clone();
    from_start.add_term(builder.module, builder.body, index, stride);
    let bytes = from_start.emit(builder, 1);
    [BinaryOp::UDiv, BinaryOp::URem].map(|op| builder.binary_int(op, bytes, stride as u64))
}

impl Access<'_, '_> {
    fn kind(&self) -> ResourceKind {
        self.place.handle_type.properties.kind
    }

    /// A call on the handle.
    fn call(&mut self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> Value {
        let args: Values = [self.place.handle].iter().chain(args).copied().collect();
        self.intrinsics.call(self.builder, intrinsic, result, &args)
    }

    /// A call that gives a `ty` and a status, of which only the first is wanted.
    fn call_load(&mut self, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Value {
        let result = self
            .builder
            .module
            .types
            .literal_struct(&[ty, TypeId::I1], false);
        let loaded = self.call(intrinsic, result, args);
        self.builder.extract(loaded, 0)
    }
}
