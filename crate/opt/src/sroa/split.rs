//! Cuts a local into slots, each a new alloca that is only loaded and stored whole.

use crate::memory::access::{LocalUses, Place, Positions, accessed_type, erase_unused_pointer};
use crate::memory::{choose, replace_at};
use dxil::analysis::address::{Address, Offset};
use dxil::analysis::bits::{Piece, read_bits};
use dxil::analysis::leaves::{Leaf, leaf_at, leaves, put_together, take_apart};
use ir::*;
use source::Result;
use source::limits;

/// Numbers that an index picks from more places than this stay in memory: selects would cost more.
const FEW_PLACES: usize = 4;

/// A local, and the one type that it is loaded and stored as.
pub type Scalar = (InstId, TypeId);

struct Access {
    inst: InstId,
    place: Place,
    leaves: Vec<Leaf>,
    /// The step between its places, or 0.
    period: u32,
    /// The offsets that it may have.
    places: Vec<u32>,
}

/// The bytes `start..end` of the local.
struct Slot {
    start: u32,
    end: u32,
    ty: Option<TypeId>,
    alloca: Option<Value>,
}

struct Local {
    ty: TypeId,
    /// Whether only its handles and pointers move out. Its numbers are weighed on their own, in the
    /// next round.
    is_references_only: bool,
    /// Whether its type says where the handles and pointers lie.
    declares_references: bool,
    slots: Vec<Slot>,
}

/// Adds to `scalars` the local itself, or the slots that take its place, or nothing.
pub fn split(
    builder: &mut Builder,
    alloca: InstId,
    ty: TypeId,
    holds: &[bool],
    scalars: &mut Vec<Scalar>,
) -> Result<()> {
    if let Some(only) = only_type(builder, alloca) {
        scalars.push((alloca, only));
        return Ok(());
    }
    let size = builder.module.types.size(ty);
    let Some(uses) = LocalUses::of(builder.body, alloca).filter(|_| size <= limits::VARIABLE_BYTES)
    else {
        return Ok(());
    };
    let has_reference =
        |&inst: &InstId| holds.get(accessed_type(builder, inst).index()) == Some(&true);
    let is_references_only = uses.accesses.iter().any(has_reference);
    let declares_references = holds.get(ty.index()).copied().unwrap_or(true);
    let mut local = Local {
        ty,
        is_references_only,
        declares_references,
        slots: Vec::new(),
    };

    let (mut accesses, mut numbers, mut room) =
        (Vec::new(), Vec::new(), (limits::MODULE_INSTRUCTIONS / 3));
    for inst in uses.accesses {
        let Some(place) = Place::of(builder, inst) else {
            continue;
        };
        let address = Address::of(builder.module, builder.body, place.pointer);
        let moved = accessed_type(builder, inst);
        let bytes = builder.module.types.store_size(moved);
        let Positions { start, period } = Positions::of(builder, &address, place.align);
        if is_references_only && holds.get(moved.index()) != Some(&true) {
            let is_cleared = builder.body.operand(inst, 0).as_const().is_some();
            numbers.extend(
                (!is_cleared && period == 0).then_some((start as u32, bytes.min(size) as u32)),
            );
            continue;
        }
        let Ok(leaves) = leaves(builder.module, moved, Default::default()) else {
            return Ok(());
        };
        let last = size.checked_sub(bytes).map_or(-1, |last| last as i32);
        let places = (start.max(0)..=last)
            .step_by(period.max(1) as usize)
            .map(|at| at as u32);
        let most = if is_references_only {
            limits::VALUE_MEMBERS
        } else {
            FEW_PLACES
        };
        let places: Vec<_> = places
            .take(if period == 0 {
                (start >= 0).into()
            } else {
                most + 1
            })
            .collect();
        let cost = places.len().saturating_mul(leaves.len());
        if places.len() > most || period != 0 && leaves.len() > most || cost > room {
            return Ok(());
        }
        room -= cost;
        accesses.push(Access {
            inst,
            place,
            leaves,
            period,
            places,
        });
    }
    // A pointer that is moved as a number cannot leave.
    if !local.cut(builder, &accesses)
        || numbers
            .iter()
            .any(|&(at, bytes)| !local.slots_in(at, bytes).is_empty())
    {
        return Ok(());
    }

    let name = builder.before(alloca).body[alloca].name;
    for (number, slot) in local.slots.iter_mut().enumerate() {
        let Some(ty) = slot.ty else { continue };
        let scalar = builder.insert(
            Op::Alloca {
                allocated: ty,
                align: Align::NONE,
            },
            TypeId::PTR,
            Flags::empty(),
            &[],
        );
        builder.body.set_name(scalar, name.lane(number));
        slot.alloca = Some(scalar.into());
        scalars.push((scalar, ty));
    }
    for access in &accesses {
        local.rewrite(builder.before(access.inst), access);
        builder.check_growth()?;
    }
    uses.pointers
        .iter()
        .for_each(|&pointer| erase_unused_pointer(builder.body, pointer.into()));
    if !builder.body.is_used(alloca) {
        builder.body.erase(alloca);
    }
    Ok(())
}

/// The type of a local's accesses, if it has nothing else and they need no splitting.
fn only_type(builder: &Builder, alloca: InstId) -> Option<TypeId> {
    let mut only = None;
    for Use { user, index } in builder.body.uses(alloca) {
        let ty = accessed_type(builder, user);
        let is_access = matches!(
            (builder.body[user].op, index),
            (Op::Load { .. }, 0) | (Op::Store { .. }, 1)
        );
        if !is_access || *only.get_or_insert(ty) != ty {
            return None;
        }
    }
    only.filter(|&ty| !builder.module.types.is_aggregate(ty))
}

fn is_number(types: &Types, ty: TypeId) -> bool {
    types.scalar_bits(ty).is_some()
}

impl Local {
    fn takes(&self, module: &Module, leaf: Leaf) -> bool {
        !self.is_references_only || !is_number(&module.types, module.types.scalar(leaf.ty))
    }

    /// Whether `leaf` of the access at `place` is to be reckoned with. An index picks only among
    /// handles of its type.
    fn can_lie_at(&self, module: &Module, access: &Access, place: u32, leaf: Leaf) -> bool {
        let is_picked = access.period != 0 && self.is_references_only && self.declares_references;
        !is_picked || leaf_at(module, self.ty, (place + leaf.offset).into()) == Some(leaf.ty)
    }

    /// Makes a slot between each two offsets where a leaf starts or ends. Only numbers can be cut
    /// or retyped.
    fn cut(&mut self, builder: &mut Builder, accesses: &[Access]) -> bool {
        let (mut footprints, mut cuts) = (Vec::<u64>::new(), Vec::<u64>::new());
        for access in accesses {
            for &leaf in access
                .leaves
                .iter()
                .filter(|&&leaf| self.takes(builder.module, leaf))
            {
                let places = access
                    .places
                    .iter()
                    .filter(|&&at| self.can_lie_at(builder.module, access, at, leaf));
                footprints.extend(
                    places.map(|&at| u64::from(at + leaf.offset) << 32 | leaf.ty.index() as u64),
                );
            }
        }
        footprints.sort_unstable();
        footprints.dedup();
        let types = &mut builder.module.types;
        let unpack = |key: u64| ((key >> 32) as u32, TypeId::new(key as u32 as usize));
        for (start, ty) in footprints.iter().map(|&key| unpack(key)) {
            cuts.extend([start.into(), u64::from(start) + types.store_size(ty)]);
        }
        cuts.sort_unstable();
        cuts.dedup();
        let slot = |pair: &[u64]| Slot {
            start: pair[0] as u32,
            end: pair[1] as u32,
            ty: None,
            alloca: None,
        };
        self.slots = cuts.windows(2).map(slot).collect();

        for (start, ty) in footprints.iter().map(|&key| unpack(key)) {
            let end = start + types.store_size(ty) as u32;
            let first = self.slots.partition_point(|slot| slot.end <= start);
            for slot in self.slots[first..]
                .iter_mut()
                .take_while(|slot| slot.start < end)
            {
                let is_whole = (slot.start, slot.end) == (start, end);
                slot.ty = Some(match slot.ty {
                    None if is_whole => ty,
                    old if is_number(types, ty) && old.is_none_or(|old| is_number(types, old)) => {
                        types.int((slot.end - slot.start) * 8)
                    }
                    _ => return false,
                });
            }
        }
        self.slots.retain(|slot| slot.ty.is_some());
        true
    }

    fn slots_in(&self, start: u32, bytes: u32) -> &[Slot] {
        let later = &self.slots[self.slots.partition_point(|slot| slot.end <= start)..];
        &later[..later.partition_point(|slot| slot.start < start.saturating_add(bytes))]
    }

    /// For each place of the access, the number that the index has there and the slots that hold
    /// `leaf`.
    fn choices<'a>(
        &'a self,
        module: &Module,
        access: &Access,
        leaf: Leaf,
    ) -> Vec<(u32, &'a [Slot])> {
        let bytes = module.types.store_size(leaf.ty) as u32;
        let places = access
            .places
            .iter()
            .filter(|&&at| self.can_lie_at(module, access, at, leaf));
        places
            .map(|&at| {
                (
                    at / access.period.max(1),
                    self.slots_in(at + leaf.offset, bytes),
                )
            })
            .collect()
    }

    fn rewrite(&self, builder: &mut Builder, access: &Access) {
        // The index is read only now, since rewriting another access may have replaced it.
        let offset = match access.places.len() {
            0 | 1 => Offset::default(),
            _ => Address::of(builder.module, builder.body, access.place.pointer).offset,
        };
        let index = offset.emit(builder, access.period.max(1));
        let mut parts = Vec::with_capacity(access.leaves.len());
        if let Op::Load { .. } = builder.body[access.inst].op {
            parts.extend(
                access
                    .leaves
                    .iter()
                    .map(|&leaf| self.load(builder, access, leaf, index)),
            );
            let whole = put_together(
                builder,
                builder.body[access.inst].ty,
                &mut parts.into_iter(),
            );
            builder.replace(access.inst, whole);
        } else {
            take_apart(builder, builder.body.operand(access.inst, 0), &mut parts);
            access
                .leaves
                .iter()
                .zip(parts)
                .for_each(|(&leaf, part)| self.store(builder, access, leaf, index, part));
            builder.body.erase(access.inst);
        }
    }

    fn load(&self, builder: &mut Builder, access: &Access, leaf: Leaf, index: Value) -> Value {
        if !self.takes(builder.module, leaf) {
            return access.place.load(builder, leaf).into();
        }
        let mut values = Vec::new();
        for (number, slots) in self.choices(builder.module, access, leaf) {
            let load = |slot: &Slot| {
                Some(Piece {
                    start: u64::from(slot.start - slots[0].start) * 8,
                    value: builder.load(slot.ty?, slot.alloca?),
                })
            };
            let pieces: Vec<_> = slots.iter().filter_map(load).collect();
            values.push((number, read_bits(builder, &pieces, 0, leaf.ty)));
        }
        choose(builder, index, &values).unwrap_or_else(|| builder.undef(leaf.ty))
    }

    fn store(
        &self,
        builder: &mut Builder,
        access: &Access,
        leaf: Leaf,
        index: Value,
        value: Value,
    ) {
        if !self.takes(builder.module, leaf) {
            return access.place.store(builder, leaf.offset, value);
        }
        if builder.module.is_undefined(value) {
            return;
        }
        let choices = self.choices(builder.module, access, leaf);
        for &(number, slots) in &choices {
            for slot in slots {
                let (Some(ty), Some(alloca)) = (slot.ty, slot.alloca) else {
                    continue;
                };
                let start = u64::from(slot.start - slots[0].start) * 8;
                let mut part = read_bits(builder, &[Piece { start: 0, value }], start, ty);
                if choices.len() > 1 {
                    let old = builder.load(ty, alloca);
                    part = replace_at(builder, index, number, part, old);
                }
                builder.store(part, alloca);
            }
        }
    }
}
