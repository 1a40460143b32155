//! `fix-irreducible`: gives each cycle that has several entries a single header, which DXIL
//! demands.
//!
//! The edges to the old entries go to a hub, from which a chain of tests goes on to the right one.
//! No code is duplicated.
//!
//! ```text
//! entry: br i1 %c, label %a, label %b      entry: br i1 %c, label %to.a, label %to.b
//! a:     br label %b                    →  hub:   %to = phi i32 [ 0, %to.a ], [ 1, %to.b ],
//! b:     br label %a                                            [ 1, %a ], [ 0, %b ]
//!                                                 %is.a = icmp eq i32 %to, 0
//!                                                 br i1 %is.a, label %a, label %b
//! ```
//!
//! The entries of such a cycle have one immediate dominator. So it is enough to look at the graph
//! of siblings in the dominator tree, where an edge from any block stands for one from the sibling
//! above it. As no entry dominates another, values pass between them only in their phis, and only
//! those need moving.

mod exits;
mod hub;

use ir::cfg::{BlockLists, Cfg};
use ir::{EntitySet, Module};
use source::Result;

use self::hub::{Hubs, Target};
use crate::edges::erase_unreachable;

pub fn run(module: &mut Module) -> Result<()> {
    module.edit_bodies(&mut |builder| {
        let cfg = builder.body.cfg();
        if cfg.irreducible_edge().is_none() {
            return Ok(());
        }
        erase_unreachable(builder.body);
        let mut hubs = Hubs::default();
        for entries in entries_of_cycles(&cfg) {
            hubs.add(builder, "irreducible.hub", &entries)?;
        }
        exits::unify(builder, &mut hubs)
    })
}

/// The strongly connected groups of siblings. The sources of each entry are all its predecessors
/// but those that it dominates.
fn entries_of_cycles(cfg: &Cfg) -> Vec<Vec<Target>> {
    let dominators = cfg.dominators();
    let entering_siblings = entering_siblings(cfg);
    let mut cycles = Vec::new();
    let mut grouped = EntitySet::new();
    // In reverse post-order, the blocks in no group yet that reach a block are those of its group.
    for &first in cfg.reverse_post_order() {
        let mut entries = Vec::new();
        let mut worklist = vec![first];
        while let Some(block) = worklist.pop() {
            if grouped.insert(block) {
                let mut sources = cfg.predecessors(block).to_vec();
                sources.retain(|&source| !dominators.dominates(block, source));
                sources.dedup();
                entries.push(Target { block, sources });
                worklist.extend_from_slice(entering_siblings.of(block));
            }
        }
        if entries.len() > 1 {
            cycles.push(entries);
        }
    }
    cycles
}

/// For each block, the siblings in the dominator tree that have an edge to it from their subtree.
fn entering_siblings(cfg: &Cfg) -> BlockLists {
    let dominators = cfg.dominators();
    let mut ancestors = Vec::new();
    let mut edges = Vec::new();
    for &block in dominators.pre_order() {
        ancestors.truncate(dominators.depth(block) as usize);
        ancestors.push(block);
        for &target in cfg.successors(block) {
            if let Some(&sibling) = ancestors.get(dominators.depth(target) as usize) {
                edges.push((target, sibling));
            }
        }
    }
    BlockLists::new(cfg.block_count(), &edges)
}
