//! A local that only ever gets one constant in each place is a constant table, and needs no stores.

use dxil::analysis::address::Address;
use ir::*;
use opt::memory::access::{LocalUses, allocated_type};
use opt::memory::join::global_for_local;

/// A local with more bytes than this for each store is too sparse to be worth a table.
const BYTES_PER_STORE: u64 = 32;

pub fn move_to_globals(builder: &mut Builder) {
    for alloca in builder.body.inst_list_of(Opcodes::ALLOCA) {
        let Some(ty) = allocated_type(builder, alloca.into()) else {
            continue;
        };
        let Some(LocalUses {
            accesses: mut stores,
            ..
        }) = LocalUses::of(builder.body, alloca)
        else {
            continue;
        };
        stores.retain(|&inst| matches!(builder.body[inst].op, Op::Store { .. }));
        let Some(bytes) = contents(builder, &stores, builder.module.types.size(ty)) else {
            continue;
        };

        let module = &mut *builder.module;
        let bytes: Vec<_> = bytes
            .iter()
            .map(|byte| module.const_bits(TypeId::I8, byte.unwrap_or(0).into()))
            .collect();
        let ty = module.types.array(TypeId::I8, bytes.len() as u64);
        let table = module.const_aggregate(ty, &bytes);
        let global = global_for_local(builder, alloca, table);
        builder.module.globals[global].is_constant = true;
        stores.iter().for_each(|&store| builder.body.erase(store));
    }
}

/// A load that comes before the store may read anything, and so may read the constant.
fn contents(
    Builder { module, body, .. }: &Builder,
    stores: &[InstId],
    size: u64,
) -> Option<Vec<Option<u8>>> {
    let mut bytes = vec![
        None;
        (1..=stores.len() as u64 * BYTES_PER_STORE)
            .contains(&size)
            .then_some(size as usize)?
    ];
    for &store in stores {
        let &[value, pointer] = body.operands(store) else {
            return None;
        };
        let bits = match module.const_kind(value)? {
            ConstKind::Int(bits) | ConstKind::Float(bits) => bits.to_le_bytes(),
            ConstKind::Undef | ConstKind::Poison => continue,
            _ => return None,
        };
        let start =
            usize::try_from(Address::of(module, body, pointer).offset.as_constant()?).ok()?;
        let stored = bits.get(..module.types.store_size(body.type_of(module, value)) as usize)?;
        for (old, &new) in bytes.get_mut(start..)?.iter_mut().zip(stored) {
            (*old.get_or_insert(new) == new).then_some(())?;
        }
    }
    Some(bytes)
}
