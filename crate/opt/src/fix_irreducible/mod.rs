//! `fix-irreducible`: gives each cycle that has several entries a single header, which DXIL
//! demands.
//!
//! The edges to the old entries go to a new block, from which a chain of tests goes on to the right
//! one. No code is duplicated. A switch would be shorter, but dxil-spirv cannot always structure
//! one that heads a loop.
//!
//! ```text
//! entry: br i1 %c, label %a, label %b         entry: br i1 %c, label %to.a, label %to.b
//! a:     br label %b                     →    hub:   %to = phi i32 [ 0, %to.a ], [ 1, %to.b ], [ 1, %a ], [ 0, %b ]
//! b:     br label %a                                 %is.a = icmp eq i32 %to, 0
//!                                                    br i1 %is.a, label %a, label %b
//! ```
//!
//! The entries of such a cycle have one immediate dominator. So it is enough to look at the graph
//! of siblings in the dominator tree, where an edge from any block stands for one from the sibling
//! above it. As no entry dominates another, values pass between them only in their phis, and only
//! those need moving.

mod exits;

use rustc_hash::FxHashMap;

use ir::cfg::{BlockLists, Cfg, Dominators};
use ir::*;
use source::limits;
use source::{Code, Result, fail};

pub fn run(module: &mut Module) -> Result<()> {
    module.edit_bodies(&mut |builder| {
        let cfg = builder.body.cfg();
        if !cfg.has_cycle() {
            return Ok(());
        }
        let dominators = cfg.dominators();
        if cfg.irreducible_edge().is_none() {
            return Ok(());
        }
        super::edges::LostEdges::new(builder.body).erase_unreachable(builder.body);
        let mut room = limits::DISPATCH_VALUES;
        for entries in entry_groups(&cfg, dominators) {
            add_hub(builder, "irreducible.hub", &entries, &mut room)?;
        }
        exits::unify(builder, &mut room)
    })
}

/// One entry of a cycle, with the blocks that enter it: all its predecessors but those that it
/// dominates.
struct Entry {
    block: BlockId,
    sources: Vec<BlockId>,
}

/// The strongly connected groups of siblings.
fn entry_groups(cfg: &Cfg, dominators: &Dominators) -> Vec<Vec<Entry>> {
    let (mut ancestors, mut edges) = (Vec::new(), Vec::new());
    for &block in dominators.pre_order() {
        ancestors.truncate(dominators.depth(block) as usize);
        ancestors.push(block);
        for &target in cfg.successors(block) {
            edges.extend(
                ancestors
                    .get(dominators.depth(target) as usize)
                    .map(|&sibling| (target, sibling)),
            );
        }
    }
    let entering = BlockLists::new(cfg.block_count(), &edges);

    // In reverse post-order, the blocks not yet taken that reach a block are those of its own
    // group.
    let (mut groups, mut is_taken) = (Vec::new(), vec![false; cfg.block_count()]);
    for &first in cfg.reverse_post_order() {
        let (mut group, mut pending) = (Vec::new(), vec![first]);
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut is_taken[block.index()], true) {
                let mut sources = cfg.predecessors(block).to_vec();
                sources.retain(|&source| !dominators.dominates(block, source));
                sources.dedup();
                group.push(Entry { block, sources });
                pending.extend_from_slice(entering.of(block));
            }
        }
        groups.extend((group.len() > 1).then_some(group));
    }
    groups
}

/// A block through which all edges to some entries pass.
struct Hub {
    block: BlockId,
    /// Each of its predecessors, with the source whose edge that stands on.
    edges: Vec<(BlockId, BlockId)>,
}

/// `room` is how many more values the phis of hubs may hold.
fn add_hub(builder: &mut Builder, name: &str, entries: &[Entry], room: &mut usize) -> Result<Hub> {
    let name = Name::Text(builder.module.symbols.intern(name));
    let hub = builder.body.new_block(name);
    builder.body.place_block(hub, Some(entries[0].sources[0]));
    builder.span = builder
        .body
        .terminator(entries[0].block)
        .map_or(builder.span, |inst| builder.body[inst].span);

    // Each source gets a block of its own for each entry, so that the hub's phis can tell the edges
    // apart.
    let selector = builder.phi(hub, TypeId::I32);
    let mut edge_blocks = Vec::new();
    let mut edge_numbers = FxHashMap::default();
    for (number, entry) in entries.iter().enumerate() {
        let number = builder.i32(number as u32);
        for &source in &entry.sources {
            let edge = builder.body.add_block_after(source);
            builder.at(Position::End(edge)).branch(hub);
            builder
                .body
                .append_operands(selector, &[number, edge.into()]);
            edge_numbers.insert((source, entry.block), edge_blocks.len());
            edge_blocks.push(edge);
        }
        for found in builder.body.uses(entry.block).collect::<Vec<_>>() {
            let source = builder
                .body
                .block_of(found.user)
                .filter(|_| builder.body[found.user].op != Op::Phi);
            if let Some(&edge) = source.and_then(|source| edge_numbers.get(&(source, entry.block)))
            {
                builder
                    .body
                    .set_operand(found.user, found.index, edge_blocks[edge]);
            }
        }
    }
    let guards = add_guards(builder, hub, selector.into(), entries);

    // Entries share the hub's phis, since one edge carries values for one entry only.
    let mut carriers: FxHashMap<TypeId, Vec<InstId>> = FxHashMap::default();
    for (entry, guard) in entries.iter().zip(guards) {
        let mut taken: FxHashMap<TypeId, usize> = FxHashMap::default();
        for phi in builder.body.phis(entry.block).collect::<Vec<_>>() {
            let ty = builder.body[phi].ty;
            let (carriers, taken) = (
                carriers.entry(ty).or_default(),
                taken.entry(ty).or_default(),
            );
            if *taken == carriers.len() {
                let Some(less) = room.checked_sub(edge_blocks.len()) else {
                    let most = limits::DISPATCH_VALUES;
                    return fail(
                        Code::Limit,
                        builder.span,
                        format!("irreducible control flow needs over {most} phi values"),
                    );
                };
                let (carrier, nothing) = (builder.phi(hub, ty), builder.poison(ty));
                edge_blocks.iter().for_each(|&edge| {
                    builder
                        .body
                        .append_operands(carrier, &[nothing, edge.into()])
                });
                carriers.push(carrier);
                *room = less;
            }
            let carrier = carriers[*taken];
            *taken += 1;
            let mut kept = vec![carrier.into(), guard.into()];
            for (value, source) in builder.body.incoming(phi).collect::<Vec<_>>() {
                match edge_numbers.get(&(source, entry.block)) {
                    Some(edge) => builder.body.set_operand(carrier, edge * 2, value),
                    None => kept.extend([value, source.into()]),
                }
            }
            builder.body.set_operands(phi, &kept);
        }
    }
    let sources = entries
        .iter()
        .flat_map(|entry| entry.sources.iter().copied());
    Ok(Hub {
        block: hub,
        edges: edge_blocks.into_iter().zip(sources).collect(),
    })
}

/// Leads from `hub` to the entry whose number `selector` holds. Gives the block that branches to
/// each entry.
fn add_guards(
    builder: &mut Builder,
    hub: BlockId,
    selector: Value,
    entries: &[Entry],
) -> Vec<BlockId> {
    let mut guards = Vec::new();
    let mut guard = hub;
    for (number, pair) in entries.windows(2).enumerate() {
        let is_last = number + 2 == entries.len();
        let otherwise = if is_last {
            pair[1].block
        } else {
            builder.body.add_block_after(guard)
        };
        let is_chosen =
            builder
                .at(Position::End(guard))
                .icmp_int(IntPredicate::Eq, selector, number as u64);
        builder.branch_if(is_chosen, pair[0].block, otherwise);
        guards.push(guard);
        if !is_last {
            guard = otherwise;
        }
    }
    guards.push(guard);
    guards
}
