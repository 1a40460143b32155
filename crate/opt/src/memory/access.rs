//! Variables, and the instructions that read and write them.

use dxil::analysis::address::{Address, Offset, gcd};
use dxil::analysis::leaves::Leaf;
use ir::*;

/// A pointer, with what a load or store says of it.
#[derive(Clone, Copy)]
pub struct Place {
    pub pointer: Value,
    pub align: Align,
    pub flags: Flags,
}

impl Place {
    /// That of a load, a store or an atomic operation.
    pub fn of(builder: &Builder, inst: InstId) -> Option<Place> {
        let Inst { op, flags, .. } = builder.body[inst];
        let (Op::Load { align, .. }
        | Op::Store { align, .. }
        | Op::AtomicRmw { align, .. }
        | Op::CmpXchg { align, .. }) = op
        else {
            return None;
        };
        let align = Align::of(
            align
                .bytes()
                .unwrap_or(builder.module.types.alignment(accessed_type(builder, inst))),
        );
        Some(Place {
            pointer: builder.body.operand(inst, op.accessed_operand()?),
            align,
            flags: flags & Flags::VOLATILE,
        })
    }

    pub fn plus(self, builder: &mut Builder, bytes: u32) -> Place {
        let align = if bytes == 0 {
            self.align
        } else {
            self.align.min(Align::of(bytes.into()))
        };
        Place {
            pointer: builder.offset_pointer(self.pointer, bytes.into()),
            align,
            ..self
        }
    }

    pub fn load(self, builder: &mut Builder, leaf: Leaf) -> InstId {
        let Place {
            pointer,
            align,
            flags,
        } = self.plus(builder, leaf.offset);
        builder.insert(
            Op::Load {
                align,
                atomic: None,
            },
            leaf.ty,
            flags,
            &[pointer],
        )
    }

    pub fn store(self, builder: &mut Builder, offset: u32, value: Value) {
        let Place {
            pointer,
            align,
            flags,
        } = self.plus(builder, offset);
        builder.insert(
            Op::Store {
                align,
                atomic: None,
            },
            TypeId::VOID,
            flags,
            &[value, pointer],
        );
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
    let (Op::Alloca { allocated, .. }, count) = builder.body.definition(value)? else {
        return None;
    };
    match count
        .first()
        .map_or(Some(1), |&count| builder.module.as_int(count))?
    {
        1 => Some(allocated),
        count => Some(builder.module.types.array(allocated, count)),
    }
}

/// The type of what an alloca or a global holds.
pub fn variable_type(builder: &mut Builder, base: Value) -> Option<TypeId> {
    allocated_type(builder, base)
        .or_else(|| Some(builder.module.globals[builder.module.as_global(base)?].ty))
}

/// The alignment that an alloca or a global states. That of another pointer is left to its
/// accesses.
pub fn variable_align(builder: &Builder, base: Value) -> Align {
    match (
        builder.body.definition(base),
        builder.module.as_global(base),
    ) {
        (Some((Op::Alloca { align, .. }, _)), _) => align,
        (_, Some(global)) => builder.module.globals[global].header.align,
        _ => Align::NONE,
    }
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
    /// The access's alignment counts only where the address says nothing, as a byte offset that was
    /// loaded does: clang 22 claims `align 8` for vectors that lie 6 bytes apart.
    pub fn of(builder: &Builder, address: &Address, align: Align) -> Positions {
        let Offset { constant, .. } = address.offset;
        let period = address
            .offset
            .stride(builder.module, builder.body)
            .min(1 << 31);
        let aligned = match variable_align(builder, address.base) {
            Align::NONE => align,
            stated => align.min(stated),
        };
        match aligned.bytes().unwrap_or(1).min(8) as u32 {
            _ if period == 0 => Positions {
                start: constant,
                period,
            },
            bytes if period % 2 == 1 && bytes > 1 => Positions {
                start: 0,
                period: bytes,
            },
            _ => Positions {
                start: i64::from(constant).rem_euclid(period.into()) as i32,
                period,
            },
        }
    }

    pub fn plus(self, bytes: u32) -> Positions {
        Positions {
            start: self.start.wrapping_add_unsigned(bytes),
            ..self
        }
    }

    /// The greatest number that divides every offset, and also `bytes`.
    pub fn common_divisor(self, bytes: u32) -> u32 {
        gcd(gcd(self.start.unsigned_abs(), self.period), bytes)
    }
}

/// The plain loads and stores of a local, and the GEPs and casts that lead to them.
#[derive(Default)]
pub struct LocalUses {
    pub accesses: Vec<InstId>,
    pub pointers: Vec<InstId>,
}

impl LocalUses {
    /// `None` if the address is used in any other way.
    pub fn of(body: &Body, alloca: InstId) -> Option<LocalUses> {
        let (mut found, mut next, mut pointer) = (LocalUses::default(), 0, Some(alloca));
        while let Some(current) = pointer {
            for Use { user, index } in body.uses(current) {
                match (body[user].op, index) {
                    (Op::Load { .. }, 0) | (Op::Store { .. }, 1) => found.accesses.push(user),
                    (Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast), 0) => {
                        found.pointers.push(user)
                    }
                    _ => return None,
                }
            }
            (pointer, next) = (found.pointers.get(next).copied(), next + 1);
        }
        found.accesses.reverse();
        Some(found)
    }
}

/// Erases the GEPs and casts that made `pointer`, as far as nothing else uses them.
pub fn erase_unused_pointer(body: &mut Body, mut pointer: Value) {
    while let Some(inst) = pointer.as_inst().filter(|&inst| !body.is_used(inst)) {
        let (Op::Gep { .. } | Op::Cast(_), &[base, ..]) = (body[inst].op, body.operands(inst))
        else {
            break;
        };
        body.erase(inst);
        pointer = base;
    }
}

/// `base` plus `index` times `unit` bytes.
pub fn step(builder: &mut Builder, base: Value, index: Value, unit: u32) -> Value {
    let stride = builder.module.types.array(TypeId::I8, unit.into());
    builder.gep(stride, base, &[index])
}
