//! The control flow graph of each function of a listing.

use std::ops::Range;

use ir::{Body, Module};
use rustc_hash::FxHashMap;

/// The blocks of one function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graph {
    /// The index of the listing's line that starts the definition.
    pub line: usize,
    /// In the order of the listing, so the entry is first.
    pub blocks: Vec<GraphBlock>,
}

/// A basic block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphBlock {
    /// The indices of its lines in the listing.
    pub lines: Range<usize>,
    /// For each edge that leaves it, in the order of the branch's operands, an index in `blocks`.
    pub successors: Vec<usize>,
}

/// `text` is the listing of `module`. It has the bodies in their order, and an empty line between
/// two blocks.
pub fn graphs(module: &Module, text: &str) -> Vec<Graph> {
    let mut lines = text.lines().enumerate();
    let mut graphs = Vec::new();
    for (_, body) in module.bodies() {
        let Some((line, _)) = lines.find(|(_, text)| text.starts_with("define ")) else {
            break;
        };
        let mut start = line + 1;
        let mut blocks = Vec::new();
        for successors in successors_of_each(body) {
            let end = lines.find(|&(_, text)| matches!(text, "" | "}"));
            let end = end.map_or(start, |(index, _)| index);
            let lines = start..end;
            blocks.push(GraphBlock { lines, successors });
            start = end + 1;
        }
        graphs.push(Graph { line, blocks });
    }
    graphs
}

fn successors_of_each(body: &Body) -> Vec<Vec<usize>> {
    let positions: FxHashMap<_, _> = body.blocks().zip(0..).collect();
    let successors = |block| {
        let targets = body.successors(block);
        let known = targets.filter_map(|target| positions.get(&target).copied());
        known.collect()
    };
    body.blocks().map(successors).collect()
}
