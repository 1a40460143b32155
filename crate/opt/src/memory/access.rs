//! Variables, and the instructions that read and write them.

use dxil::analysis::address::{Address, gcd};
use dxil::analysis::leaves::Leaf;
use ir::{Align, Body, Builder, CastOp, ConstId, Flags, Inst, InstId, Op, TypeId, Use, Value};

/// The size of the widest scalar. No access needs more alignment.
pub(super) const MAX_ALIGNMENT: u64 = 8;
/// The greatest power of two that an offset of 32 bits can be a multiple of.
const MAX_PERIOD: u32 = 1 << 31;

/// A pointer, with the alignment and volatility of an access to it.
#[derive(Clone, Copy)]
pub struct Place {
    pub pointer: Value,
    pub align: Align,
    pub flags: Flags,
}

impl Place {
    /// The place that a load, a store or an atomic operation accesses.
    pub fn of(builder: &Builder, inst: InstId) -> Option<Place> {
        let Inst { op, flags, .. } = builder.body[inst];
        let (Op::Load { align, .. }
        | Op::Store { align, .. }
        | Op::AtomicRmw { align, .. }
        | Op::CmpXchg { align, .. }) = op
        else {
            return None;
        };
        let natural = builder.module.types.alignment(accessed_type(builder, inst));
        Some(Place {
            pointer: builder.body.operand(inst, op.accessed_operand()?),
            align: Align::of(align.bytes().unwrap_or(natural)),
            flags: flags & Flags::VOLATILE,
        })
    }

    /// The place that lies `bytes` further on.
    pub fn plus(mut self, builder: &mut Builder, bytes: u32) -> Place {
        self.pointer = builder.offset_pointer(self.pointer, bytes.into());
        if bytes != 0 {
            self.align = self.align.min(Align::of(bytes.into()));
        }
        self
    }

    pub fn load(self, builder: &mut Builder, leaf: Leaf) -> InstId {
        let place = self.plus(builder, leaf.offset);
        let op = Op::Load {
            align: place.align,
            atomic: None,
        };
        builder.insert(op, leaf.ty, place.flags, &[place.pointer])
    }

    pub fn store(self, builder: &mut Builder, offset: u32, value: Value) {
        let place = self.plus(builder, offset);
        let op = Op::Store {
            align: place.align,
            atomic: None,
        };
        builder.insert(op, TypeId::VOID, place.flags, &[value, place.pointer]);
    }
}

/// The type that a load, a store or an atomic operation moves.
pub fn accessed_type(builder: &Builder, inst: InstId) -> TypeId {
    match builder.body[inst].op {
        Op::Store { .. } => builder.type_of(builder.body.operand(inst, 0)),
        Op::CmpXchg { .. } => builder.type_of(builder.body.operand(inst, 1)),
        _ => builder.body[inst].ty,
    }
}

/// The type of all that an alloca holds, unless it is no alloca or its length is computed.
pub fn allocated_type(builder: &mut Builder, value: Value) -> Option<TypeId> {
    let (Op::Alloca { allocated, .. }, operands) = builder.body.definition(value)? else {
        return None;
    };
    let Some(&count) = operands.first() else {
        return Some(allocated);
    };
    match builder.module.as_int(count)? {
        1 => Some(allocated),
        count => Some(builder.module.types.array(allocated, count)),
    }
}

/// The type of what an alloca or a global holds.
pub fn variable_type(builder: &mut Builder, base: Value) -> Option<TypeId> {
    match builder.module.as_global(base) {
        Some(global) => Some(builder.module.globals[global].ty),
        None => allocated_type(builder, base),
    }
}

/// The alignment that an alloca or a global states. That of another pointer is left to its
/// accesses.
pub fn variable_align(builder: &Builder, base: Value) -> Align {
    if let Some((Op::Alloca { align, .. }, _)) = builder.body.definition(base) {
        align
    } else if let Some(global) = builder.module.as_global(base) {
        builder.module.globals[global].header.align
    } else {
        Align::NONE
    }
}

/// The contents of the constant global that `pointer` points into, and its offset there, if both
/// are known.
pub(crate) fn constant_behind(builder: &Builder, pointer: Value) -> Option<(ConstId, u32)> {
    let Address { base, offset } = Address::of(builder.module, builder.body, pointer);
    let global = &builder.module.globals[builder.module.as_global(base)?];
    if !global.is_constant || global.is_externally_initialized {
        return None;
    }
    Some((global.initializer?, offset.as_constant()?.try_into().ok()?))
}

/// Puts an alloca where it dominates everything.
pub fn hoist(builder: &mut Builder, alloca: InstId) {
    if let Some(entry) = builder.body.entry_block() {
        builder.body.place(alloca, builder.body.after_phis(entry));
    }
}

/// The offsets that an access may have: `start` plus any multiple of `period`. A constant one has
/// the period 0.
#[derive(Clone, Copy)]
pub struct Positions {
    pub start: i32,
    pub period: u32,
}

impl Positions {
    /// The positions of an access to `address`. Its alignment counts only where the address says
    /// nothing, as with a byte offset that was loaded, because real input overstates alignment.
    pub fn of(builder: &Builder, address: &Address, align: Align) -> Positions {
        let constant = address.offset.constant;
        let period = address
            .offset
            .stride(builder.module, builder.body)
            .min(MAX_PERIOD);
        if period == 0 {
            return Positions {
                start: constant,
                period,
            };
        }
        let align = match variable_align(builder, address.base) {
            Align::NONE => align,
            stated => align.min(stated),
        };
        let alignment = align.bytes().unwrap_or(1).min(MAX_ALIGNMENT) as u32;
        if period % 2 == 1 && alignment > 1 {
            return Positions {
                start: 0,
                period: alignment,
            };
        }
        let start = i64::from(constant).rem_euclid(period.into()) as i32;
        Positions { start, period }
    }

    pub fn plus(mut self, bytes: u32) -> Positions {
        self.start = self.start.wrapping_add_unsigned(bytes);
        self
    }

    /// The greatest number that divides every offset, and also `bytes`.
    pub fn common_divisor(self, bytes: u32) -> u32 {
        gcd(gcd(self.start.unsigned_abs(), self.period), bytes)
    }
}

/// The loads and stores of a local, and the GEPs and casts that lead to them.
#[derive(Default)]
pub struct LocalUses {
    pub accesses: Vec<InstId>,
    pub pointers: Vec<InstId>,
}

impl LocalUses {
    /// Gives `None` if the address is used in any other way.
    pub fn of(body: &Body, alloca: InstId) -> Option<LocalUses> {
        let mut found = LocalUses::default();
        found.add_users(body, alloca)?;
        let mut visited = 0;
        while let Some(&pointer) = found.pointers.get(visited) {
            found.add_users(body, pointer)?;
            visited += 1;
        }
        // A use list has the latest use first.
        found.accesses.reverse();
        Some(found)
    }

    fn add_users(&mut self, body: &Body, pointer: InstId) -> Option<()> {
        for Use { user, index } in body.uses(pointer) {
            match (body[user].op, index) {
                (Op::Load { .. }, 0) | (Op::Store { .. }, 1) => self.accesses.push(user),
                (Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast), 0) => {
                    self.pointers.push(user);
                }
                _ => return None,
            }
        }
        Some(())
    }
}

/// Erases the GEPs and casts that made `pointer`, as far as nothing else uses them.
pub fn erase_unused_pointer(body: &mut Body, mut pointer: Value) {
    while let Some(inst) = pointer.as_inst()
        && !body.is_used(inst)
        && let Some((Op::Gep { .. } | Op::Cast(_), &[base, ..])) = body.definition(pointer)
    {
        body.erase(inst);
        pointer = base;
    }
}

/// `base` plus `index` times `unit` bytes.
pub fn step(builder: &mut Builder, base: Value, index: Value, unit: u32) -> Value {
    let stride = builder.module.types.array(TypeId::I8, unit.into());
    builder.gep(stride, base, &[index])
}
