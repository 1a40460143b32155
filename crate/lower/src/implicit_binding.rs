//! `dxil-resource-implicit-binding`: each resource without a register gets the first free ones of
//! its class and space.
//!
//! Resources are served by their order id, which is the order of their declarations. Afterwards
//! every handle with a binding comes from `handlefrombinding`.
//!
//! ```text
//! handlefromimplicitbinding(order 7, space 0)  =>  handlefrombinding(space 0, register 2)
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use dxil::Resource;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::resources::{Creation, HandleType};
use ir::{Body, InstId, Module, Values};
use source::{Code, Diagnostic, Result};

use crate::Context;

/// One more than the last register.
const END: u64 = 1 << 32;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let mut intrinsics = Intrinsics::of(module);
    let is_implicit = |intrinsic| intrinsic == Intrinsic::HandleFromImplicitBinding;
    if !intrinsics.any(&is_implicit) {
        return Ok(());
    }
    let registers = allocate(module, &intrinsics)?;
    module.edit_bodies(&mut |builder| {
        for (call, intrinsic) in intrinsics.calls(builder.body, &is_implicit) {
            let request = Request::read(builder.module, builder.body, call, intrinsic)?;
            let mut args = Values::from(builder.body.call_args(call));
            args[0] = builder.i32(request.space.number);
            args[1] = builder.i32(registers[&request]);
            let ty = builder.before(call).type_of(call);
            let handle = intrinsics.call(builder, Intrinsic::HandleFromBinding, ty, &args);
            builder.replace(call, handle);
        }
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, &is_implicit);
    Ok(())
}

/// A register space of one resource class. Each has registers of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Space {
    class: u32,
    number: u32,
}

/// The registers that a resource asks for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Request {
    space: Space,
    /// The first register, or for an implicit binding the order id.
    lower_bound: u32,
    size: u32,
}

impl Request {
    fn read(module: &Module, body: &Body, call: InstId, intrinsic: Intrinsic) -> Result<Request> {
        let creation = Creation::read(module, body, call, intrinsic)?;
        let handle_type = HandleType::of(module, body[call].ty, body[call].span)?;
        Ok(Request {
            space: Space {
                class: handle_type.properties.class as u32,
                number: creation.space,
            },
            lower_bound: creation.lower_bound,
            size: creation.range_size,
        })
    }
}

/// Chooses the first register of each implicit binding.
fn allocate(module: &Module, intrinsics: &Intrinsics) -> Result<BTreeMap<Request, u32>> {
    let has_binding =
        |intrinsic: Intrinsic| intrinsic.creates_handle() && intrinsic != Intrinsic::HandleFromHeap;
    let mut explicit = BTreeMap::<Space, BTreeSet<Request>>::new();
    let mut implicit = BTreeMap::new();
    for (_, body) in module.bodies() {
        for (call, intrinsic) in intrinsics.calls(body, &has_binding) {
            let request = Request::read(module, body, call, intrinsic)?;
            if intrinsic == Intrinsic::HandleFromBinding {
                explicit.entry(request.space).or_default().insert(request);
            } else {
                implicit.insert(request, body[call].span);
            }
        }
    }

    let mut free = BTreeMap::new();
    let mut registers = BTreeMap::new();
    for (request, span) in implicit {
        let space = request.space;
        let gaps = free
            .entry(space)
            .or_insert_with(|| Gaps::between(explicit.remove(&space).unwrap_or_default()));
        let Some(register) = gaps.take(request.size) else {
            let message = format!(
                "resource cannot be allocated: space {} has no room for it",
                space.number
            );
            let help = "give it a register, or move the unbounded array to a space of its own";
            let error = Diagnostic::error(Code::Resource, message);
            return Err(error.at(span).help(help).into());
        };
        registers.insert(request, register);
    }
    Ok(registers)
}

/// One more than the last register of a resource that starts at `first`.
fn end_of(first: u64, size: u32) -> u64 {
    match size {
        Resource::UNBOUNDED => END,
        _ => first + u64::from(size),
    }
}

/// The free ranges of one space. The lowest comes last, where it is cheap to remove.
struct Gaps(Vec<Range<u64>>);

impl Gaps {
    fn between(taken: BTreeSet<Request>) -> Gaps {
        let mut gaps = Vec::new();
        let mut first_free = 0;
        for request in taken {
            let first = u64::from(request.lower_bound);
            gaps.push(first_free..first);
            first_free = first_free.max(end_of(first, request.size));
        }
        gaps.push(first_free..END);
        gaps.retain(|gap| !gap.is_empty());
        gaps.reverse();
        Gaps(gaps)
    }

    /// Takes the lowest `size` registers in a row, and returns the first of them.
    fn take(&mut self, size: u32) -> Option<u32> {
        let fits = |gap: &Range<u64>| end_of(gap.start, size) <= gap.end;
        let index = self.0.iter().rposition(fits)?;
        let gap = &mut self.0[index];
        let first = gap.start;
        gap.start = end_of(first, size);
        if gap.is_empty() {
            self.0.remove(index);
        }
        Some(first as u32)
    }
}
