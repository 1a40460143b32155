//! `dxil-mem-intrinsics`: `memcpy`, `memmove` and `memset` become loads and stores, in a loop if
//! they are many.
//!
//! It does best once `sroa` has shown where pointers point. The pieces are the fields of a type
//! that one of the pointers leads to, so that handles stay handles and floats stay floats. Padding
//! moves too, wherever it exists. A wide integer that is only loaded to be stored is such a copy
//! too.
//!
//! ```text
//! %s = alloca { i32, float }                  %a = load i32, ptr %s
//! call @llvm.memcpy(ptr %d, ptr %s, i32 8) => store i32 %a, ptr %d
//!                                             %b = load float, ptr %s.4
//!                                             store float %b, ptr %d.4
//! ```

mod disguised;
mod emit;
mod guide;
mod word_pairs;

use crate::Context;
use dxil::analysis::address::{Address, known_low_zeros};
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::leaves::holds_references;
use emit::{Ends, Source, Transfer};
use guide::{Guide, Kind};
use ir::*;
use opt::memory::access::{Place, variable_type};
use opt::memory::join::check_size;
use source::Result;

/// An array of more bytes than this gets a loop.
const UNROLLED_BYTES: u64 = 512;
/// The same for a copy of a constant, whose stores often turn back into a constant table.
const UNROLLED_CONSTANT_BYTES: u64 = 64 << 10;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    let is_transfer = |intrinsic| {
        matches!(
            intrinsic,
            Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset
        )
    };
    let pass = Expansion {
        intrinsics: Intrinsics::of(module),
        holds_references: holds_references(module),
        padded_resources: guide::padded_resources(module),
    };
    module.edit_bodies(&mut |builder| {
        if pass.declares_references(builder) {
            disguised::retype_handles(builder, &pass.intrinsics);
        }
        let is_work = |&inst: &InstId| match builder.body[inst].op {
            Op::Call { callee, .. } => pass.intrinsics[callee].is_some_and(is_transfer),
            Op::Load { atomic: None, .. } => is_copied_integer(builder, inst),
            _ => false,
        };
        let work: Vec<InstId> = builder
            .body
            .insts_of(Opcodes::CALL | Opcodes::LOAD)
            .filter(is_work)
            .collect();
        // A loop splits its block, which is cheap from the end.
        for (at, &inst) in work.iter().enumerate().rev() {
            let kind = kind_of(builder.before(inst), inst);
            match pass.intrinsics.called_by(builder.body, inst) {
                Some(intrinsic) => pass.expand_call(builder, inst, intrinsic)?,
                None => pass.expand_integer_copy(builder, inst)?,
            }
            builder.check_growth()?;
        }
        word_pairs::split_carriers(builder, &pass.intrinsics)
    })?;
    if pass.intrinsics.any(&is_transfer) {
        pass.intrinsics.remove_uncalled(module, &is_transfer);
    }
    Ok(())
}

/// What decides how many instructions a transfer becomes: what it points into, and its length.
fn kind_of(Builder { module, body, .. }: &Builder, inst: InstId) -> (TypeId, Values) {
    let base = |&operand: &Value| Address::of(module, body, operand).base;
    (
        body[inst].ty,
        body.operands(inst).iter().map(base).collect(),
    )
}

/// Whether a load of several words is only stored again, as LLVM spells a short `memcpy`.
fn is_copied_integer(Builder { module, body, .. }: &Builder, load: InstId) -> bool {
    module
        .types
        .int_bits(body[load].ty)
        .is_some_and(|bits| bits % 32 == 0 && (64..=1024).contains(&bits))
        && body
            .users(load)
            .all(|user| matches!(body[user].op, Op::Store { atomic: None, .. }))
}

struct Expansion {
    intrinsics: Intrinsics,
    holds_references: Vec<bool>,
    padded_resources: Vec<bool>,
}

impl Expansion {
    fn guide(&self, builder: &mut Builder, ends: Ends, length: u64) -> Guide {
        let target = Guide::of(builder, &self.intrinsics, ends.target.pointer, length);
        let Source::Memory(source) = ends.source else {
            return target;
        };
        let source = Guide::of(builder, &self.intrinsics, source.pointer, length);
        let rank = |guide: &Guide| {
            (
                guide.kind,
                self.holds_references.get(guide.ty.index()).copied(),
            )
        };
        if rank(&source) > rank(&target) {
            source
        } else {
            target
        }
    }

    fn declares_references(&self, Builder { body, .. }: &Builder) -> bool {
        let holds = |ty: TypeId| self.holds_references.get(ty.index()) == Some(&true);
        body.insts_of(Opcodes::ALLOCA)
            .any(|inst| matches!(body[inst].op, Op::Alloca { allocated, .. } if holds(allocated)))
    }

    fn expand_integer_copy(&self, builder: &mut Builder, load: InstId) -> Result<()> {
        let place = |store| Some((store, Place::of(builder, store)?));
        let stores: Vec<_> = builder.body.users(load).filter_map(place).collect();
        let (Some(source), Some(&(_, target))) = (Place::of(builder, load), stores.first()) else {
            return Ok(());
        };
        let length = builder.module.types.store_size(builder.body[load].ty);
        let ends = Ends {
            target,
            source: Source::Memory(source),
        };
        let guide = self.guide(builder, ends, length);
        if guide.kind == Kind::Unknown {
            return Ok(());
        }
        let mut transfer = Transfer::new(builder.before(load), self, guide, u64::MAX, true);
        transfer.cover_all(ends, length)?;
        for (store, target) in stores {
            transfer.builder.before(store);
            transfer.finish(target);
            transfer.builder.body.erase(store);
        }
        builder.body.erase(load);
        Ok(())
    }

    fn expand_call(&self, builder: &mut Builder, call: InstId, intrinsic: Intrinsic) -> Result<()> {
        let &[target, source, length, is_volatile] = builder.body.call_args(call) else {
            return Ok(());
        };
        let flags = if builder.module.is_zero(is_volatile) {
            Flags::empty()
        } else {
            Flags::VOLATILE
        };
        let [target, from] = [(0, target), (1, source)].map(|(at, pointer)| Place {
            pointer,
            align: align(builder, call, at),
            flags,
        });
        let ends = Ends {
            target,
            source: if intrinsic == Intrinsic::Memset {
                Source::Byte(source)
            } else {
                Source::Memory(from)
            },
        };
        let known = builder.module.as_int(length);
        check_size(known.unwrap_or(0), builder.span)?;

        let [to_base, from_base] =
            [target, from].map(|end| Address::of(builder.module, builder.body, end.pointer).base);
        let are_apart = to_base != from_base
            && [to_base, from_base]
                .iter()
                .all(|&it| variable_type(builder, it).is_some());
        let may_overlap = intrinsic == Intrinsic::Memmove && !are_apart;
        let is_constant = builder
            .module
            .as_global(from_base)
            .is_some_and(|id| builder.module.globals[id].is_constant);
        let unrolled = if is_constant {
            UNROLLED_CONSTANT_BYTES
        } else {
            UNROLLED_BYTES
        };
        let guide = self.guide(builder, ends, known.unwrap_or(0));

        let mut transfer = Transfer::new(builder, self, guide, unrolled, may_overlap);
        match known.filter(|&length| !may_overlap || length <= unrolled) {
            Some(length) => transfer.cover_all(ends, length)?,
            None => {
                let backwards = may_overlap
                    .then(|| is_above(transfer.builder, target.pointer, source, guide))
                    .flatten();
                let multiple = 1
                    << known_low_zeros(transfer.builder.module, transfer.builder.body, length)
                        .min(3);
                transfer.cover_by_units(ends, length, multiple, backwards)?;
            }
        }
        transfer.finish(target);
        builder.body.erase(call);
        Ok(())
    }
}

fn align(Builder { module, body, .. }: &Builder, call: InstId, argument: usize) -> Align {
    let Op::Call { site, .. } = body[call].op else {
        return Align::NONE;
    };
    match module.attribute(
        module.call_sites[site].attributes,
        FIRST_PARAMETER_SLOT + argument,
        "align",
    ) {
        Some(AttributeValue::Int(bytes)) => Align::of(bytes),
        _ => Align::of(1),
    }
}

/// Whether the target lies above the source, where they can overlap.
fn is_above(builder: &mut Builder, target: Value, source: Value, guide: Guide) -> Option<Value> {
    let [to, from] =
        [target, source].map(|pointer| Address::of(builder.module, builder.body, pointer));
    if to.base == from.base {
        let [to, from] = [to, from].map(|address| address.offset.emit(builder, 1));
        return Some(builder.icmp(IntPredicate::Sgt, to, from));
    }
    let are_comparable =
        guide.kind != Kind::CBuffer && builder.type_of(target) == builder.type_of(source);
    are_comparable.then(|| builder.icmp(IntPredicate::Ugt, target, source))
}
