//! Compares each analysis with its definition, on seeded random graphs.

use super::*;
use crate::{BlockId, Body, Inst, Name, Op, Position, TypeId, Value};

fn body_of(graph: &[Vec<usize>]) -> Body {
    let mut body = Body::default();
    let blocks: Vec<_> = graph.iter().map(|_| body.new_block(Name::None)).collect();
    for (&block, targets) in blocks.iter().zip(graph) {
        let targets: Vec<Value> = targets
            .iter()
            .map(|&target| blocks[target].into())
            .collect();
        let terminator = body.new_inst(&Inst::new(Op::Switch, TypeId::VOID), &targets);
        body.append_block(block);
        body.place(terminator, Position::End(block));
    }
    body
}

fn random_graphs() -> impl Iterator<Item = Vec<Vec<usize>>> {
    let mut state = 1_u64;
    let mut below = move |bound: usize| {
        state = state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    (0..600).map(move |round| {
        let size = 2 + round % 11;
        (0..size)
            .map(|_| {
                (0..[0, 1, 1, 2, 2, 3][below(6)])
                    .map(|_| 1 + below(size - 1))
                    .collect()
            })
            .collect()
    })
}

/// What `start` reaches, itself included, without entering `avoided`.
fn reached(graph: &[Vec<usize>], start: usize, avoided: Option<usize>) -> Vec<bool> {
    let (mut seen, mut stack) = (vec![false; graph.len()], vec![start]);
    while let Some(node) = stack.pop() {
        if Some(node) != avoided && !std::mem::replace(&mut seen[node], true) {
            stack.extend(&graph[node]);
        }
    }
    seen
}

fn pairs(cfg: &Cfg) -> impl Iterator<Item = (BlockId, BlockId)> + '_ {
    cfg.order
        .iter()
        .flat_map(|&a| cfg.order.iter().map(move |&b| (a, b)))
}

#[test]
fn a_dominator_is_on_every_path_from_the_entry() {
    for graph in random_graphs() {
        let cfg = body_of(&graph).compute_cfg();
        let tree = cfg.dominators();
        for (a, b) in pairs(&cfg) {
            assert_eq!(
                tree.dominates(a, b),
                !reached(&graph, 0, Some(a.index()))[b.index()],
                "{graph:?}"
            );
            assert_eq!(
                tree.parent(b) == Some(a),
                tree.dominates(a, b) && tree.depth(a) + 1 == tree.depth(b)
            );
        }
    }
}

#[test]
fn a_post_dominator_is_on_every_path_to_an_exit() {
    for graph in random_graphs() {
        let cfg = body_of(&graph).compute_cfg();
        let tree = Dominators::post(&cfg);
        assert_eq!(tree.pre_order().len(), cfg.order.len());
        let leaves = |from: BlockId, avoided| {
            reached(&graph, from.index(), avoided)
                .iter()
                .zip(&graph)
                .any(|(&seen, next)| seen && next.is_empty())
        };
        if cfg.order.iter().all(|&block| leaves(block, None)) {
            pairs(&cfg).for_each(|(a, b)| {
                assert_eq!(
                    tree.dominates(a, b),
                    !leaves(b, Some(a.index())),
                    "{graph:?}"
                )
            });
        }
    }
}

#[test]
fn a_loop_holds_what_reaches_a_latch_without_its_header() {
    for graph in random_graphs() {
        let cfg = body_of(&graph).compute_cfg();
        let tree = cfg.dominators();
        let loops = Loops::new(&cfg);
        for (header, block) in pairs(&cfg).filter(|(header, block)| header != block) {
            let seen = reached(&graph, block.index(), Some(header.index()));
            let is_inside = cfg
                .predecessors(header)
                .iter()
                .any(|&b| tree.dominates(header, b) && seen[b.index()]);
            assert_eq!(loops.contains(header, block), is_inside, "{graph:?}");
        }
    }
}

#[test]
fn a_cycle_with_two_entries_is_irreducible() {
    let is_reducible = |graph: &[Vec<usize>]| {
        let cfg = body_of(graph).compute_cfg();
        cfg.irreducible_edge().is_none()
    };
    assert!(!is_reducible(&[vec![1, 2], vec![2], vec![1, 3], vec![]]));
    assert!(is_reducible(&[vec![1, 3], vec![2], vec![1, 3], vec![]]));
}

#[test]
fn only_an_outermost_loop_can_be_endless() {
    let cfg = body_of(&[vec![1], vec![1, 2], vec![3], vec![3, 2]]).compute_cfg();
    assert_eq!(Loops::new(&cfg).endless(&cfg), [BlockId::new(2)]);
}

#[test]
fn a_deep_nest_needs_no_stack() {
    const DEPTH: usize = 20_000;
    let mut graph: Vec<_> = (0..=DEPTH).map(|block| vec![block + 1]).collect();
    graph.extend(
        (1..=DEPTH)
            .map(|level| vec![DEPTH + 1 - level, DEPTH + 1 + level])
            .chain([vec![]]),
    );
    let cfg = body_of(&graph).compute_cfg();
    let loops = Loops::new(&cfg);
    assert_eq!(
        loops.parent(BlockId::new(DEPTH)),
        Some(BlockId::new(DEPTH - 1))
    );
    assert_eq!(
        Dominators::post(&cfg).depth(BlockId::new(0)) as usize,
        2 * DEPTH + 1
    );
}
