//! `dxil-resource-implicit-binding`: each resource without a register gets the first free ones of
//! its class and space.
//!
//! Resources are served by their order id, which is the order of their declarations.

use rustc_hash::FxHashMap;

use super::Context;
use dxil::Resource;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::resources::{Creation, HandleType};
use ir::*;
use source::{Code, Diagnostic, Result, Span};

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
            (args[0], args[1]) = (
                args[1],
                builder.i32(registers.get(&request).copied().unwrap_or(0)),
            );
            let ty = builder.body[call].ty;
            let handle = intrinsics.call(
                builder.before(call),
                Intrinsic::HandleFromBinding,
                ty,
                &args,
            );
            builder.replace(call, handle);
        }
        Ok(())
    })?;
    intrinsics.remove_uncalled(module, &is_implicit);
    Ok(())
}

/// Class, space, the first register or the order id, and the number of registers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Request([u32; 4]);

impl Request {
    fn read(module: &Module, body: &Body, call: InstId, intrinsic: Intrinsic) -> Result<Request> {
        let Creation {
            space,
            lower_bound,
            range_size,
            ..
        } = Creation::read(module, body, call, intrinsic)?;
        let class = HandleType::of(module, body[call].ty, body[call].span)?
            .properties
            .class;
        Ok(Request([class as u32, space, lower_bound, range_size]))
    }
}

fn allocate(module: &Module, intrinsics: &Intrinsics) -> Result<FxHashMap<Request, u32>> {
    let (mut taken, mut wanted, mut spans) = (
        Vec::new(),
        Vec::new(),
        FxHashMap::<Request, Span>::default(),
    );
    for (_, body) in module.bodies() {
        let has_binding = |intrinsic: Intrinsic| {
            intrinsic.creates_handle() && intrinsic != Intrinsic::HandleFromHeap
        };
        for (call, intrinsic) in intrinsics.calls(body, &has_binding) {
            let request = Request::read(module, body, call, intrinsic)?;
            if intrinsic == Intrinsic::HandleFromBinding {
                taken.push(request.0);
            } else if spans.insert(request, body[call].span).is_none() {
                wanted.push(request.0);
            }
        }
    }
    taken.sort_unstable();
    wanted.sort_unstable();

    let mut registers = FxHashMap::default();
    for group in wanted.chunk_by(|a, b| a[..2] == b[..2]) {
        let first = taken.partition_point(|other| other[..2] < group[0][..2]);
        let mut gaps = Gaps::between(
            taken[first..]
                .iter()
                .take_while(|other| other[..2] == group[0][..2]),
        );
        for &request in group {
            let register = gaps.take(request[3]).ok_or_else(|| {
                let message = format!(
                    "resource cannot be allocated: space {} has no room for it",
                    request[1]
                );
                let help = "give it a register, or move the unbounded array to a space of its own";
                Diagnostic::error(Code::Resource, message)
                    .at(spans[&Request(request)])
                    .help(help)
            })?;
            registers.insert(Request(request), register);
        }
    }
    Ok(registers)
}

/// The free ranges of one class and space, the highest first.
struct Gaps(Vec<std::ops::Range<u64>>);

impl Gaps {
    fn between<'a>(taken: impl Iterator<Item = &'a [u32; 4]>) -> Gaps {
        let (mut gaps, mut free) = (Vec::new(), 0);
        for &[.., lower, size] in taken {
            gaps.push(free..lower.into());
            free = free.max(if size == Resource::UNBOUNDED {
                END
            } else {
                u64::from(lower) + u64::from(size)
            });
        }
        gaps.push(free..END);
        gaps.retain(|gap| !gap.is_empty());
        gaps.reverse();
        Gaps(gaps)
    }

    fn take(&mut self, size: u32) -> Option<u32> {
        let is_unbounded = size == Resource::UNBOUNDED;
        let fits = |gap: &std::ops::Range<u64>| {
            if is_unbounded {
                gap.end == END
            } else {
                gap.end - gap.start >= size.into()
            }
        };
        let at = self.0.iter().rposition(fits)?;
        let gap = &mut self.0[at];
        let register = gap.start as u32;
        gap.start = if is_unbounded {
            END
        } else {
            gap.start + u64::from(size)
        };
        if gap.is_empty() {
            self.0.remove(at);
        }
        Some(register)
    }
}
