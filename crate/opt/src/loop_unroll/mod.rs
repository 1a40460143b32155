//! `loop-unroll` and `loop-unroll-full`: replace a loop by a copy of each of its iterations.
//!
//! The iterations are peeled off, and folding then shows that what is left of the loop never runs.
//! Inner loops go first. Folding may tell the bound of another loop, so this repeats.
//!
//! ```text
//! for (i = 0; i < 3; i++)    →    sum += a[0]; sum += a[1]; sum += a[2];
//!   sum += a[i];
//! ```

mod check;
mod hints;
mod peel;
mod trip_count;

use dxil::analysis::effects::Effects;
use ir::cfg::Cfg;
use ir::{
    BlockId, Body, Builder, EntitySet, Inst, InstId, Module, Op, Opcodes, SecondaryMap, Type,
};
use source::{Code, Diagnostic, Result, limits};

pub use self::check::check;
use self::hints::Hint;
use self::trip_count::{Simulation, TripCount};
use crate::edges::{LostEdges, erase_unreachable};
use crate::instcombine::Strength;
use crate::loops::{Loop, headers};
use crate::manager::{Changed, Group, run_pass};
use crate::ssa::SsaUpdater;
use crate::{dce, instcombine, simplifycfg, sroa};

/// The iterations of a loop that is unrolled without `[unroll]`.
const MAX_WISHED_ITERATIONS: u32 = 1024;
/// The instructions that such a loop may become.
const MAX_WISHED_SIZE: u32 = 1 << 18;
/// The instructions that a loop may become when it is unrolled only for being small.
const SMALL_SIZE: u32 = 150;
/// The size of a call without operands.
const CALL_SIZE: u32 = 5;

/// Why a loop is to be unrolled.
#[derive(Clone, Copy)]
enum Demand {
    /// HLSL's `[unroll]`, with its count and the back edge that bears it.
    Required(Option<u32>, InstId),
    /// Its bound is known, and is at most this.
    UpTo(u32),
    /// Each iteration is to do the work of so many, unless the bound is lower.
    Repeated(u32),
    /// Its bound is known, and the copies are small.
    IfSmall,
}

/// The loops of one function that are to be unrolled.
#[derive(Default)]
pub struct Demands {
    by_header: SecondaryMap<BlockId, Option<Demand>>,
}

impl Demands {
    /// Asks for each loop around `inst` whose bound is known.
    pub fn add_loops_around(&mut self, body: &Body, inst: InstId) {
        let cfg = body.cfg();
        let mut next = body
            .block_of(inst)
            .and_then(|block| cfg.loops().innermost(block));
        while let Some(header) = next.filter(|&header| self.by_header[header].is_none()) {
            self.by_header[header] = Some(Demand::UpTo(MAX_WISHED_ITERATIONS + 1));
            next = cfg.loops().parent(header);
        }
    }
}

/// Runs `loop-unroll`: on the loops with a hint, and those that index a local array of resources.
pub fn run(module: &mut Module) -> Result<()> {
    unroll(module, Strength::Folding, &|builder, _| {
        let body = &*builder.body;
        let mut demands = Demands::default();
        for select in body.insts_of(Opcodes::SELECT) {
            if chooses_resource(builder, select) {
                demands.add_loops_around(body, select);
            }
        }
        let cfg = body.cfg();
        for header in headers(&cfg) {
            demands.by_header[header] = match hints::of_loop(builder, &cfg, header) {
                Some((Hint::Required(count), branch)) => Some(Demand::Required(count, branch)),
                Some((Hint::Full, _)) => Some(Demand::UpTo(MAX_WISHED_ITERATIONS + 1)),
                Some((Hint::Count(count), _)) => Some(Demand::Repeated(count)),
                Some((Hint::Disable, _)) => None,
                None => continue,
            };
        }
        demands
    })
}

/// Runs `loop-unroll-full`: on the small loops that have no hint and no loop inside.
pub fn run_on_small(module: &mut Module) -> Result<()> {
    unroll(module, Strength::Folding, &|builder, _| {
        let cfg = builder.body.cfg();
        let mut demands = Demands::default();
        for header in headers(&cfg) {
            if hints::of_loop(builder, &cfg, header).is_none() {
                demands.by_header[header] = Some(Demand::IfSmall);
            }
            if let Some(parent) = cfg.loops().parent(header) {
                demands.by_header[parent] = None;
            }
        }
        demands
    })
}

/// Unrolls the loops that `demands_of` asks for in each function, until it asks for none that can
/// be unrolled. The copies are folded with `strength`.
pub fn unroll(
    module: &mut Module,
    strength: Strength,
    demands_of: &dyn Fn(&Builder, &Effects) -> Demands,
) -> Result<()> {
    if module.has_typed_pointers || !module.bodies().any(|(_, body)| body.cfg().has_cycle()) {
        return Ok(());
    }
    // The first folding makes the indices constant, and `sroa` then promotes the arrays.
    let mut fold = Group::once()
        .then("instcombine", |module| {
            instcombine::run_at(module, strength)
        })
        .then("sroa", sroa::run)
        .then("instcombine", |module| {
            instcombine::run_at(module, strength)
        })
        .then("simplifycfg", simplifycfg::run)
        .then("dce", dce::run);
    for _ in 0..limits::NESTING {
        let effects = Effects::of(module);
        let peeled = run_pass(module, "loop-peel", |module| {
            module.edit_bodies(&mut |builder| {
                let cfg = builder.body.cfg();
                if !cfg.has_cycle() || cfg.irreducible_edge().is_some() {
                    return Ok(());
                }
                let demands = demands_of(builder, &effects);
                peel_loops(builder, &effects, strength, &demands)
            })
        })?;
        if peeled == Changed::No {
            break;
        }
        fold.run(module)?;
    }
    Ok(())
}

/// How one loop is unrolled.
struct Unrolling {
    unrolled: Loop,
    copies: u32,
    rest: Rest,
}

/// What becomes of the loop itself, which follows the copies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    /// Folding shows that it never runs.
    Dead,
    /// It is left at this block's test, whatever that says.
    CutAt(BlockId),
    /// It goes on with the first copy.
    Repeats,
}

/// Peels the loops that can be unrolled and have no such loop inside.
fn peel_loops(
    builder: &mut Builder,
    effects: &Effects,
    strength: Strength,
    demands: &Demands,
) -> Result<()> {
    let cfg = builder.body.cfg();
    let mut unrollings = Vec::new();
    let mut waiting = EntitySet::new();
    for header in headers(&cfg).rev() {
        if !waiting.contains(header) {
            let Some(demand) = demands.by_header[header] else {
                continue;
            };
            let Some(unrolling) = plan(builder, &cfg, effects, strength, header, demand)? else {
                continue;
            };
            unrollings.push(unrolling);
        }
        waiting.extend(cfg.loops().parent(header));
    }
    if unrollings.is_empty() {
        return Ok(());
    }

    if builder.body.has_records() {
        peel::forget_values_after(builder.body, unrollings.iter().map(|it| &it.unrolled));
    }
    let mut updater = SsaUpdater::default();
    for Unrolling {
        unrolled,
        copies,
        rest,
    } in unrollings.iter().rev()
    {
        if let Some((_, branch)) = hints::of_loop(builder, &cfg, unrolled.header) {
            hints::remove(builder, branch);
        }
        peel::iterations(
            builder,
            &mut updater,
            unrolled,
            *copies,
            *rest == Rest::Repeats,
        )?;
    }
    let mut lost = LostEdges::new(builder.body);
    for Unrolling { unrolled, rest, .. } in &unrollings {
        let Rest::CutAt(test) = *rest else {
            continue;
        };
        let exit = builder
            .body
            .successors(test)
            .find(|&target| !unrolled.contains(target));
        if let Some(exit) = exit {
            lost.jump(builder, test, exit);
        }
    }
    lost.mend_all(builder.body);
    erase_unreachable(builder.body);
    updater.finish(builder)
}

fn plan(
    builder: &mut Builder,
    cfg: &Cfg,
    effects: &Effects,
    strength: Strength,
    header: BlockId,
    demand: Demand,
) -> Result<Option<Unrolling>> {
    let mut unrolled = Loop::of(cfg, header);
    let mut simulation = Simulation::new(builder, cfg, effects, strength, &unrolled);
    let size = size_of_copy(builder.body, &unrolled, &simulation);
    // The header runs once more than a body that follows the test.
    let limit = match demand {
        Demand::Required(count, _) => count
            .unwrap_or(u32::MAX)
            .min(limits::UNROLLED_ITERATIONS + 1),
        Demand::UpTo(limit) => limit.min(MAX_WISHED_SIZE / size + 1),
        Demand::Repeated(count) => count.min(MAX_WISHED_SIZE / size) + 1,
        Demand::IfSmall => SMALL_SIZE / size + 1,
    };
    let (copies, rest) = match (simulation.trip_count(builder, limit), demand) {
        (TripCount::Known(trips), _) => (trips, Rest::Dead),
        (_, Demand::Repeated(count @ 2..)) if count < limit => (count - 1, Rest::Repeats),
        (_, Demand::Required(Some(count), _)) if count <= limits::UNROLLED_ITERATIONS => {
            let Some(test) = loop_test(builder.body, cfg, &unrolled) else {
                return Ok(None);
            };
            let tests_last = cfg.successors(test).contains(&header);
            (count - u32::from(tests_last), Rest::CutAt(test))
        }
        (TripCount::TooHigh, Demand::Required(_, branch))
        | (_, Demand::Required(Some(_), branch)) => {
            return Err(too_many_iterations().at(builder.body[branch].span).into());
        }
        _ => return Ok(None),
    };
    if rest == Rest::Dead {
        for exit in exits_that_choose_resources(builder, cfg, effects, &unrolled) {
            unrolled.add(exit);
        }
    }
    Ok(Some(Unrolling {
        unrolled,
        copies,
        rest,
    }))
}

fn chooses_resource(builder: &Builder, inst: InstId) -> bool {
    let Inst { op, ty, .. } = builder.body[inst];
    op == Op::Select && matches!(builder.module.types[ty], Type::Target { .. })
}

/// The blocks before a `break` or a `return` that index a local array of resources. Each iteration
/// gets its own copy, where the index is constant. The lanes then meet one block later, so none of
/// these holds a convergent operation, branches, or leads into a loop.
fn exits_that_choose_resources(
    builder: &Builder,
    cfg: &Cfg,
    effects: &Effects,
    unrolled: &Loop,
) -> Vec<BlockId> {
    let body = &*builder.body;
    let is_convergent = |inst| effects.of_inst(builder.module, body, inst).is_convergent;
    let leads_on = |exit| match cfg.successors(exit) {
        [] => true,
        &[next] => cfg.retreating_predecessors(next).is_empty(),
        _ => false,
    };
    let targets = unrolled
        .blocks
        .iter()
        .flat_map(|&block| body.successors(block));
    let exits = targets.filter(|&exit| {
        !unrolled.contains(exit)
            && cfg.predecessors(exit).len() == 1
            && leads_on(exit)
            && body
                .block_insts(exit)
                .any(|inst| chooses_resource(builder, inst))
            && !body.block_insts(exit).any(is_convergent)
    });
    exits.collect()
}

fn too_many_iterations() -> Diagnostic {
    let limit = limits::UNROLLED_ITERATIONS;
    let message = format!("cannot unroll this loop: it has more than {limit} iterations");
    Diagnostic::error(Code::Limit, message).help("remove `[unroll]`")
}

/// About what one iteration costs once it is folded, and at least 1. As in DXC, a call costs as
/// much as its operands.
fn size_of_copy(body: &Body, unrolled: &Loop, simulation: &Simulation) -> u32 {
    let size = |inst: InstId| match (body[inst].op, body.operands(inst)) {
        _ if simulation.follows(inst.into()) => 0,
        (Op::Phi | Op::ExtractValue | Op::ExtractElement, _) | (Op::Br, [_]) => 0,
        (Op::Br | Op::Switch, &[condition, ..]) => u32::from(!simulation.follows(condition)),
        (Op::Call { .. }, operands) => CALL_SIZE + operands.len() as u32,
        _ => 1,
    };
    unrolled.insts(body).map(size).sum::<u32>().max(1)
}

/// The block that tests the loop's condition: the end of a `do` loop, or else the first way out
/// that every iteration comes to.
fn loop_test(body: &Body, cfg: &Cfg, unrolled: &Loop) -> Option<BlockId> {
    let latches = cfg.retreating_predecessors(unrolled.header);
    let is_test = |&block: &BlockId| {
        unrolled.is_left_from(body, block)
            && cfg.loops().innermost(block) == Some(unrolled.header)
            && latches
                .iter()
                .all(|&latch| cfg.dominators().dominates(block, latch))
    };
    latches
        .iter()
        .chain(&unrolled.blocks)
        .copied()
        .find(is_test)
}
