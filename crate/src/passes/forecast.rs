//! Refuses a module whose vectors and aggregates have more scalars than it has room for, before any is made.

use crate::diagnostic::Result;
use crate::ir::*;
use crate::limits;

pub fn check_scalars(module: &mut Module) -> Result<()> {
    let widest = module.types.ids().map(|ty| members(&module.types, ty)).fold(0, usize::max);
    if widest.saturating_mul(module.inst_count()) <= limits::WIDE_GROWTH {
        return Ok(());
    }
    let (mut scalars, mut wide) = (0, 0);
    module.edit_bodies(&mut |builder| {
        let marks =
            Marks::KEEPS_TYPE | Marks::FCMP | Marks::ICMP | Marks::LOAD | Marks::STORE | Marks::CALL | Marks::REARRANGE;
        let too_many = builder.body.marked(marks).find(|&inst| {
            let least = least_scalars(builder, inst);
            (scalars, wide) = (scalars + least, wide + least.saturating_sub(limits::GROWTH_PER_INSTRUCTION));
            builder.check_room(scalars, wide).is_err()
        });
        too_many.map_or(Ok(()), |inst| builder.before(inst).check_room(scalars, wide))
    })
}

/// A larger aggregate has an error of its own.
fn members(types: &Types, ty: TypeId) -> usize {
    types.member_count(ty).map_or(0, |count| count.min(limits::VALUE_MEMBERS as u64) as usize)
}

fn least_scalars(builder: &Builder, inst: InstId) -> usize {
    let (types, body, ty) = (&builder.module.types, &*builder.body, builder.type_of(inst));
    match body.marks(inst).opcode() {
        // An aggregate may pass whole from one call to another.
        Marks::CALL => types.lanes(ty).unwrap_or(0) as usize,
        Marks::STORE => members(types, builder.type_of(body.operand(inst, 0))),
        // With a computed index, each lane takes a `select`.
        Marks::REARRANGE => match body.operands(inst) {
            [vector, .., index] if index.as_const().is_none() => members(types, builder.type_of(*vector)),
            _ => 0,
        },
        _ => members(types, ty),
    }
}
