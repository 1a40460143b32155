//! `dxil-forward-copies`: a variable that only holds a copy of a cbuffer's members is read from
//! the cbuffer.
//!
//! The copy may have another layout, so it is followed number by number. An index is taken to stay
//! inside its own array, which HLSL promises and LLVM does not.
//!
//! ```text
//! float4 local[64] = Table;
//! return local[i];             →    return Table[i];
//! ```

mod contents;

use dxil::Dialect;
use dxil::analysis::address::{Address, Term};
use dxil::analysis::intrinsics::Intrinsics;
use dxil::analysis::leaves::member_at;
use ir::{Builder, GlobalId, InstId, Module, Op, Opcodes, Type, TypeId, Types, Value, Values};
use opt::globalopt::statics_by_writer;
use opt::memory::access::{LocalUses, Place, step, variable_type};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Result;

use self::contents::{Contents, Origin};
use crate::Context;

/// How many places may be compared for each instruction of a function. It keeps the pass linear.
const WORK_PER_INSTRUCTION: usize = 64;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let has_stores = module
        .bodies()
        .any(|(_, body)| body.insts_of(Opcodes::STORE).next().is_some());
    if !has_stores || Dialect::of(module) != Dialect::Hlsl {
        return Ok(());
    }
    let intrinsics = Intrinsics::of(module);
    let statics: FxHashSet<_> = statics_by_writer(module).into_iter().collect();
    module.edit_bodies(&mut |builder| {
        let mut work_left = builder.body.inst_count() * WORK_PER_INSTRUCTION;
        let function = builder.function;
        for variable in variables(builder, &|global| statics.contains(&(global, function))) {
            let Some(reads) = plan_reads(builder, &intrinsics, &variable, &mut work_left) else {
                continue;
            };
            for (&load, lanes) in variable.loads.iter().zip(reads) {
                read_from_source(builder, load, &lanes);
            }
        }
        Ok(())
    })
}

/// A local or a static, with all its stores and this function's loads, in reverse post-order.
struct Variable {
    base: Value,
    stores: Vec<InstId>,
    loads: Vec<InstId>,
    /// Whether no load comes before a store.
    is_written_first: bool,
}

/// The variables in the order of their last stores, so a copy comes before a copy of it.
fn variables(builder: &Builder, is_own_static: &dyn Fn(GlobalId) -> bool) -> Vec<Variable> {
    let Builder { module, body, .. } = builder;
    let mut found = FxHashMap::<Value, (usize, Variable)>::default();
    let cfg = body.cfg();
    let insts = cfg
        .reverse_post_order()
        .iter()
        .flat_map(|&block| body.block_insts(block));
    for (number, inst) in insts.enumerate() {
        let Some(pointer) = body[inst].op.accessed_operand() else {
            continue;
        };
        let base = Address::of(module, body, body.operand(inst, pointer)).base;
        let (last_store, variable) = found.entry(base).or_insert_with(|| {
            (
                0,
                Variable {
                    base,
                    stores: Vec::new(),
                    loads: Vec::new(),
                    is_written_first: true,
                },
            )
        });
        if let Op::Load { .. } = body[inst].op {
            variable.loads.push(inst);
        } else {
            variable.stores.push(inst);
            variable.is_written_first &= variable.loads.is_empty();
            *last_store = number;
        }
    }
    let is_private = |base: Value| match base.as_inst() {
        Some(inst) => body.is(inst, Opcodes::ALLOCA) && LocalUses::of(body, inst).is_some(),
        None => module.as_global(base).is_some_and(is_own_static),
    };
    let mut found: Vec<_> = found.into_values().collect();
    found.retain(|(_, variable)| {
        variable.is_written_first && !variable.stores.is_empty() && is_private(variable.base)
    });
    found.sort_by_key(|&(last_store, _)| last_store);
    found.into_iter().map(|(_, variable)| variable).collect()
}

/// Where one lane of a load is in the cbuffer: at `origin`, and so many bytes on for each index.
struct LaneRead {
    origin: Origin,
    steps: Vec<u32>,
}

/// The reads that stand for each load of the variable, if all its loads can be replaced.
fn plan_reads(
    builder: &mut Builder,
    intrinsics: &Intrinsics,
    variable: &Variable,
    work_left: &mut usize,
) -> Option<Vec<Vec<LaneRead>>> {
    let ty = variable_type(builder, variable.base)?;
    let contents = Contents::after(builder, intrinsics, &variable.stores)?;
    let Builder { module, body, .. } = &*builder;
    let cfg = body.cfg();
    let written_in = body.block_of(*variable.stores.last()?)?;
    let mut reads = Vec::new();
    for &load in &variable.loads {
        let offset = Address::of(module, body, body.operand(load, 0)).offset;
        if !cfg.dominators().dominates(written_in, body.block_of(load)?) {
            return None;
        }
        let start = u32::try_from(offset.constant).ok()?;
        let dimension = |term: &Term| Dimension::find(&module.types, ty, start, term.scale);
        let dimensions: Vec<_> = offset.terms.iter().map(dimension).collect::<Option<_>>()?;
        let places = dimensions.iter().try_fold(1_usize, |places, dimension| {
            places.checked_mul(dimension.length as usize)
        })?;
        let scalar = module.types.scalar(body[load].ty);
        let mut lanes = Vec::new();
        for lane in 0..module.types.lanes(body[load].ty).unwrap_or(1) {
            *work_left = work_left.checked_sub(places)?;
            let first = start + lane * module.types.size(scalar) as u32;
            lanes.push(plan_lane(&contents, first, scalar, &dimensions)?);
        }
        reads.push(lanes);
    }
    Some(reads)
}

/// An array that is indexed at run time.
struct Dimension {
    stride: u32,
    length: u32,
}

impl Dimension {
    /// The outermost array in `ty` with elements of `stride` bytes, whose first one holds `offset`.
    fn find(types: &Types, mut ty: TypeId, offset: u32, stride: i32) -> Option<Dimension> {
        let stride = u32::try_from(stride).ok()?;
        let mut offset = u64::from(offset);
        loop {
            let (index, member) = member_at(types, ty, offset)?;
            if !matches!(types[ty], Type::Struct { .. }) && types.size(member.ty) == stride.into() {
                let length = types.member_count(ty)?.try_into().ok()?;
                return (index == 0).then_some(Dimension { stride, length });
            }
            offset -= u64::from(member.offset);
            ty = member.ty;
        }
    }
}

/// Finds the steps from the second element of each dimension, and checks them on all the others.
fn plan_lane(
    contents: &Contents,
    first: u32,
    ty: TypeId,
    dimensions: &[Dimension],
) -> Option<LaneRead> {
    let origin = contents.origin(first, ty)?;
    let mut steps = Vec::new();
    // Each place in the variable, with its distance from `origin` in the cbuffer.
    let mut places = vec![(first, 0_u32)];
    for &Dimension { stride, length } in dimensions {
        let step = match length {
            0 | 1 => 0,
            _ => contents
                .origin(first.checked_add(stride)?, ty)?
                .offset
                .checked_sub(origin.offset)?,
        };
        steps.push(step);
        let along = |&(place, distance): &(u32, u32)| {
            (0..length).map(move |index| {
                (
                    place.wrapping_add(index * stride),
                    distance.wrapping_add(index.wrapping_mul(step)),
                )
            })
        };
        places = places.iter().flat_map(along).collect();
    }
    let is_in_step = |&(place, distance): &(u32, u32)| {
        contents.origin(place, ty)
            == Some(Origin {
                offset: origin.offset.wrapping_add(distance),
                ..origin
            })
    };
    places
        .iter()
        .all(is_in_step)
        .then_some(LaneRead { origin, steps })
}

fn read_from_source(builder: &mut Builder, load: InstId, lanes: &[LaneRead]) {
    let Some(place) = Place::of(builder, load) else {
        return;
    };
    // An index may be an earlier load that has been replaced, so it is looked up only now.
    let terms = Address::of(builder.module, builder.body, place.pointer)
        .offset
        .terms;
    let ty = builder.body[load].ty;
    builder.before(load);
    let mut values = Values::new();
    for LaneRead { origin, steps } in lanes {
        let mut pointer = builder.offset_pointer(origin.base, origin.offset.into());
        for (term, &bytes) in terms.iter().zip(steps).filter(|&(_, &bytes)| bytes != 0) {
            pointer = step(builder, pointer, term.index, bytes);
        }
        values.push(builder.load(origin.ty, pointer));
    }
    let value = builder.compose(ty, &values);
    builder.replace(load, value);
}
