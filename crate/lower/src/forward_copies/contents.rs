//! Which of a variable's numbers come from a cbuffer, and from where in it.

use std::collections::BTreeMap;

use dxil::ResourceClass;
use dxil::analysis::address::Address;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::resources::HandleType;
use ir::{Builder, InstId, Op, TypeId, Value};
use source::Span;

/// How many instructions that rearrange lanes may stand between a load and a store.
const MAX_DEPTH: usize = 64;

/// A number in a cbuffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Origin {
    /// The pointer to the cbuffer's start.
    pub base: Value,
    pub offset: u32,
    pub ty: TypeId,
}

/// The numbers of a variable that are copies, by their offset, each with its end.
pub(super) struct Contents {
    copies: BTreeMap<u32, (u32, Origin)>,
}

impl Contents {
    /// What `stores` leave, if each goes to a fixed place and always runs before the next.
    pub fn after(
        builder: &mut Builder,
        intrinsics: &Intrinsics,
        stores: &[InstId],
    ) -> Option<Contents> {
        let cfg = builder.body.cfg();
        let mut contents = Contents {
            copies: BTreeMap::new(),
        };
        let mut previous = builder.body.entry_block()?;
        for &store in stores {
            let Builder { module, body, .. } = &*builder;
            let block = body.block_of(store)?;
            let (Op::Store { .. }, &[value, pointer]) = (body[store].op, body.operands(store))
            else {
                return None;
            };
            if !cfg
                .dominators()
                .dominates(std::mem::replace(&mut previous, block), block)
            {
                return None;
            }
            let start =
                u32::try_from(Address::of(module, body, pointer).offset.as_constant()?).ok()?;
            let ty = body.type_of(module, value);
            let size = u32::try_from(module.types.size(module.types.scalar(ty))).ok()?;
            for lane in 0..module.types.lanes(ty).unwrap_or(1) {
                let from = start.checked_add(lane.checked_mul(size)?)?;
                contents.write(
                    from,
                    from.checked_add(size)?,
                    origin_of(builder, intrinsics, value, lane),
                );
            }
        }
        Some(contents)
    }

    fn write(&mut self, start: u32, end: u32, origin: Option<Origin>) {
        while let Some((&overlapping, _)) = self
            .copies
            .range(..end)
            .next_back()
            .filter(|(_, copy)| copy.0 > start)
        {
            self.copies.remove(&overlapping);
        }
        self.copies
            .extend(origin.map(|origin| (start, (end, origin))));
    }

    /// Where the number of type `ty` at `offset` is from.
    pub fn origin(&self, offset: u32, ty: TypeId) -> Option<Origin> {
        let &(_, origin) = self.copies.get(&offset)?;
        (origin.ty == ty).then_some(origin)
    }
}

/// Follows one lane of `value` back to a load from a fixed place in a cbuffer.
fn origin_of(
    builder: &mut Builder,
    intrinsics: &Intrinsics,
    mut value: Value,
    mut lane: u32,
) -> Option<Origin> {
    let Builder { module, body, .. } = builder;
    for _ in 0..MAX_DEPTH {
        (value, lane) = match body.definition(value)? {
            (Op::ExtractElement, &[vector, index]) => (vector, module.as_int(index)? as u32),
            (Op::InsertElement, &[_, inserted, index]) if module.as_int(index)? == lane.into() => {
                (inserted, 0)
            }
            (Op::InsertElement, &[vector, ..]) => (vector, lane),
            (Op::ShuffleVector, &[left, right, mask]) => {
                let pick = module.const_member(mask.as_const()?, lane.into())?;
                let pick = module.as_int(pick)? as u32;
                match pick.checked_sub(module.types.lanes(body.type_of(module, left))?) {
                    Some(pick) => (right, pick),
                    None => (left, pick),
                }
            }
            (Op::Load { .. }, &[pointer]) => {
                let ty = module.types.scalar(body.type_of(module, value));
                module.types.scalar_bits(ty)?;
                let Address { base, offset } = Address::of(module, body, pointer);
                let (call, Intrinsic::GetBasePointer) = intrinsics.definition(body, base)? else {
                    return None;
                };
                let handle = HandleType::of(
                    module,
                    body.type_of(module, body.operand(call, 0)),
                    Span::NONE,
                )
                .ok()?;
                let start = u32::try_from(offset.as_constant()?).ok()?;
                let offset = start.checked_add(lane.checked_mul(module.types.size(ty) as u32)?)?;
                return (handle.properties.class == ResourceClass::CBuffer).then_some(Origin {
                    base,
                    offset,
                    ty,
                });
            }
            _ => return None,
        };
    }
    None
}
