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
mod pointee;
mod word_pairs;

use dxil::analysis::address::Address;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{
    Align, AttributeValue, Body, Builder, FIRST_PARAMETER_SLOT, Flags, InstId, IntPredicate,
    Module, Op, Opcodes, Value,
};
use opt::memory::access::{Place, variable_type};
use opt::memory::join::check_size;
use rustc_hash::FxHashMap;
use source::{Result, limits};

use self::emit::{Ends, Source, Transfer, TypeFacts};
use self::pointee::{Origin, Pointee};
use crate::context::Context;

/// An array of more bytes than this gets a loop.
const UNROLLED_BYTES: u64 = 512;
/// A copy of a constant is unrolled further, since its stores often turn back into a constant
/// table.
const UNROLLED_CONSTANT_BYTES: u64 = 64 << 10;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    let pass = Pass {
        intrinsics: Intrinsics::of(module),
        facts: TypeFacts::of(module),
    };
    module.edit_bodies(&mut |builder| pass.expand_function(builder))?;
    pass.intrinsics.remove_uncalled(module, &is_transfer);
    Ok(())
}

fn is_transfer(intrinsic: Intrinsic) -> bool {
    matches!(
        intrinsic,
        Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset
    )
}

struct Pass {
    intrinsics: Intrinsics,
    facts: TypeFacts,
}

impl Pass {
    fn expand_function(&self, builder: &mut Builder) -> Result<()> {
        if self.declares_references(builder.body) {
            disguised::retype_handles(builder, &self.intrinsics);
        }
        let copies = integer_copies(builder);
        // A loop splits its block, which is cheap from the end.
        for inst in builder
            .body
            .inst_list_of(Opcodes::CALL | Opcodes::LOAD)
            .into_iter()
            .rev()
        {
            if let Some(stores) = copies.get(&inst) {
                self.expand_integer_copy(builder.before(inst), inst, stores)?;
            } else if let Some(intrinsic) = self.intrinsics.called_by(builder.body, inst)
                && is_transfer(intrinsic)
            {
                self.expand_call(builder.before(inst), inst, intrinsic)?;
            }
            builder.check_growth()?;
        }
        word_pairs::split_carriers(builder, &self.intrinsics)
    }

    /// Whether a local variable holds a handle or a pointer.
    fn declares_references(&self, body: &Body) -> bool {
        body.insts().any(|inst| match body[inst].op {
            Op::Alloca { allocated, .. } => self.facts.holds_references(allocated),
            _ => false,
        })
    }

    /// The pointee of the end that says more about how to cut the bytes.
    fn pointee(&self, builder: &mut Builder, ends: Ends, length: u64) -> Pointee {
        let target = Pointee::of(builder, &self.intrinsics, ends.target.pointer, length);
        let Source::Memory(source) = ends.source else {
            return target;
        };
        let source = Pointee::of(builder, &self.intrinsics, source.pointer, length);
        let rank = |pointee: Pointee| (pointee.origin, self.facts.holds_references(pointee.ty));
        if rank(source) > rank(target) {
            source
        } else {
            target
        }
    }

    fn expand_integer_copy(
        &self,
        builder: &mut Builder,
        load: InstId,
        stores: &[InstId],
    ) -> Result<()> {
        let (Some(source), Some(target)) =
            (Place::of(builder, load), Place::of(builder, stores[0]))
        else {
            return Ok(());
        };
        let length = builder.module.types.store_size(builder.body[load].ty);
        let ends = Ends {
            target,
            source: Source::Memory(source),
        };
        let pointee = self.pointee(builder, ends, length);
        if pointee.origin == Origin::Unknown {
            return Ok(());
        }
        let mut transfer = Transfer::new(builder, &self.facts, pointee, u64::MAX, true);
        transfer.move_fields(ends, length)?;
        for &store in stores {
            if let Some(target) = Place::of(transfer.builder.before(store), store) {
                transfer.finish(target);
            }
            transfer.builder.body.erase(store);
        }
        builder.body.erase(load);
        Ok(())
    }

    fn expand_call(&self, builder: &mut Builder, call: InstId, intrinsic: Intrinsic) -> Result<()> {
        let &[target, source, length, is_volatile] = builder.body.call_args(call) else {
            return Ok(());
        };
        let mut flags = Flags::empty();
        flags.set(Flags::VOLATILE, !builder.module.is_zero(is_volatile));
        let place = |argument| Place {
            pointer: builder.body.operand(call, argument),
            align: stated_align(builder, call, argument),
            flags,
        };
        let ends = Ends {
            target: place(0),
            source: match intrinsic {
                Intrinsic::Memset => Source::Byte(source),
                _ => Source::Memory(place(1)),
            },
        };
        let known_length = builder.module.as_int(length);
        check_size(known_length.unwrap_or(0), builder.span)?;

        let may_overlap = intrinsic == Intrinsic::Memmove && !are_apart(builder, target, source);
        let unrolled_bytes = if points_into_constant(builder, source) {
            UNROLLED_CONSTANT_BYTES
        } else {
            UNROLLED_BYTES
        };
        let pointee = self.pointee(builder, ends, known_length.unwrap_or(0));
        let mut transfer =
            Transfer::new(builder, &self.facts, pointee, unrolled_bytes, may_overlap);
        match known_length {
            Some(length) if !may_overlap || length <= unrolled_bytes => {
                transfer.move_fields(ends, length)?
            }
            _ if may_overlap => {
                let backwards = is_above(transfer.builder, target, source, pointee.origin);
                transfer.move_in_loop(ends, length, backwards)?;
            }
            _ => transfer.move_in_loop(ends, length, None)?,
        }
        transfer.finish(ends.target);
        builder.body.erase(call);
        Ok(())
    }
}

/// The loads of several words that are only stored again, as LLVM spells a short `memcpy`. Each has
/// its stores, in the order of the text.
fn integer_copies(builder: &Builder) -> FxHashMap<InstId, Vec<InstId>> {
    let Builder { module, body, .. } = builder;
    let is_plain_store = |inst: InstId| matches!(body[inst].op, Op::Store { atomic: None, .. });
    let is_whole_words =
        |bits: u32| bits.is_multiple_of(32) && (64..=limits::INTEGER_BITS).contains(&bits);
    let mut copies: FxHashMap<InstId, Vec<InstId>> = FxHashMap::default();
    for store in body.insts_of(Opcodes::STORE) {
        if let Some(load) = body.operand(store, 0).as_inst()
            && matches!(body[load].op, Op::Load { atomic: None, .. })
            && module
                .types
                .int_bits(body[load].ty)
                .is_some_and(is_whole_words)
        {
            copies.entry(load).or_default().push(store);
        }
    }
    copies.retain(|&load, _| body.users(load).all(is_plain_store));
    copies
}

fn stated_align(builder: &Builder, call: InstId, argument: usize) -> Align {
    let Op::Call { site, .. } = builder.body[call].op else {
        return Align::NONE;
    };
    let module = &*builder.module;
    let list = module.call_sites[site].attributes;
    match module.attribute(list, FIRST_PARAMETER_SLOT + argument, "align") {
        Some(AttributeValue::Int(bytes)) => Align::of(bytes),
        _ => Align::of(1),
    }
}

/// Whether two pointers lead into different variables.
fn are_apart(builder: &mut Builder, left: Value, right: Value) -> bool {
    let left = Address::of(builder.module, builder.body, left).base;
    let right = Address::of(builder.module, builder.body, right).base;
    left != right
        && variable_type(builder, left).is_some()
        && variable_type(builder, right).is_some()
}

fn points_into_constant(builder: &Builder, pointer: Value) -> bool {
    let Builder { module, body, .. } = builder;
    let base = Address::of(module, body, pointer).base;
    module
        .as_global(base)
        .is_some_and(|global| module.globals[global].is_constant)
}

/// Computes whether the target lies above the source. It gives `None` if they cannot overlap.
fn is_above(builder: &mut Builder, target: Value, source: Value, origin: Origin) -> Option<Value> {
    let to = Address::of(builder.module, builder.body, target);
    let from = Address::of(builder.module, builder.body, source);
    if to.base == from.base {
        let to = to.offset.emit(builder, 1);
        let from = from.offset.emit(builder, 1);
        return Some(builder.icmp(IntPredicate::Sgt, to, from));
    }
    if origin == Origin::CBuffer || builder.type_of(target) != builder.type_of(source) {
        return None;
    }
    Some(builder.icmp(IntPredicate::Ugt, target, source))
}
