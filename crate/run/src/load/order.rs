//! The order of a function's blocks that makes lanes meet again as soon as they can.
//!
//! Each block comes after its predecessors, and a loop's blocks stand together, before all that the
//! loop leads to.

use ir::cfg::Loops;
use ir::{BlockId, Body, SecondaryMap};

#[derive(Clone, Copy)]
pub enum Stop {
    Block { block: BlockId, is_header: bool },
    LoopEnd { header: BlockId },
}

pub fn stops(body: &Body) -> Vec<Stop> {
    let cfg = body.cfg();
    let loops = Loops::new(&cfg);
    // Both hold blocks last to first. An inner loop is there as its header.
    let mut pending = Vec::new();
    let mut members: SecondaryMap<BlockId, Vec<Stop>> = SecondaryMap::new();
    for &block in cfg.reverse_post_order().iter().rev() {
        let is_header = loops.innermost(block) == Some(block);
        let around = if is_header {
            loops.parent(block)
        } else {
            loops.innermost(block)
        };
        let list = match around {
            Some(header) => &mut members[header],
            None => &mut pending,
        };
        list.push(Stop::Block { block, is_header });
    }
    let mut stops = Vec::new();
    while let Some(stop) = pending.pop() {
        stops.push(stop);
        if let Stop::Block {
            block,
            is_header: true,
        } = stop
        {
            pending.push(Stop::LoopEnd { header: block });
            pending.append(&mut members[block]);
        }
    }
    stops
}
