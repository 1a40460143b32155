//! A local that only ever gets one constant in each place is a constant table, and needs no stores.

use dxil::analysis::address::Address;
use ir::{Builder, ConstKind, InstId, Op, Opcodes, TypeId};
use opt::memory::access::{LocalUses, allocated_type};
use opt::memory::join::global_for_local;

/// A local with more bytes than this for each store is too sparse to be worth a table.
const BYTES_PER_STORE: u64 = 32;

pub fn move_to_globals(builder: &mut Builder) {
    for alloca in builder.body.inst_list_of(Opcodes::ALLOCA) {
        let Some(ty) = allocated_type(builder, alloca.into()) else {
            continue;
        };
        let Some(uses) = LocalUses::of(builder.body, alloca) else {
            continue;
        };
        let mut stores = uses.accesses;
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
        for store in stores {
            builder.body.erase(store);
        }
    }
}

/// The constant that each byte gets, if every store agrees. A load that comes before the store may
/// read anything, and so may read the constant.
fn contents(builder: &Builder, stores: &[InstId], size: u64) -> Option<Vec<Option<u8>>> {
    if size == 0 || size > stores.len() as u64 * BYTES_PER_STORE {
        return None;
    }
    let Builder { module, body, .. } = builder;
    let mut bytes = vec![None; size as usize];
    for &store in stores {
        let &[value, pointer] = body.operands(store) else {
            return None;
        };
        let bits = match module.const_kind(value)? {
            ConstKind::Int(bits) | ConstKind::Float(bits) => bits.to_le_bytes(),
            ConstKind::Undef | ConstKind::Poison => continue,
            _ => return None,
        };
        let offset = Address::of(module, body, pointer).offset.as_constant()?;
        let start = usize::try_from(offset).ok()?;
        let length = module.types.store_size(builder.type_of(value)) as usize;
        for (old, &new) in bytes.get_mut(start..)?.iter_mut().zip(bits.get(..length)?) {
            if old.is_some_and(|old| old != new) {
                return None;
            }
            *old = Some(new);
        }
    }
    Some(bytes)
}
