//! Dominator and post-dominator trees, by Lengauer and Tarjan's algorithm.

use cranelift_entity::SecondaryMap;

use super::block_lists::BlockLists;
use super::graph::Graph;
use crate::ids::BlockId;

/// The number of a block that the search has not reached.
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    parent: Option<BlockId>,
    depth: u32,
    /// Its subtree is `size` blocks from `start` in the pre-order.
    start: u32,
    size: u32,
}

/// The node of an unreachable block.
const OUTSIDE: Node = Node {
    parent: None,
    depth: 0,
    start: UNSEEN,
    size: 0,
};

/// A tree of dominators, or a forest of post-dominators. Every query takes constant time.
pub struct Dominators {
    nodes: SecondaryMap<BlockId, Node>,
    pre_order: Vec<BlockId>,
}

impl Dominators {
    pub(super) fn new(graph: &Graph) -> Dominators {
        let mut search = Search::new(&graph.successors);
        if let Some(&entry) = graph.order.first() {
            search.add_root(entry);
        }
        search.tree(&graph.predecessors, &graph.order)
    }

    /// Post-dominators. A block has no parent if its paths meet only by leaving the function. A
    /// loop that has no way out counts as leaving from its last block.
    pub fn post(graph: &Graph) -> Dominators {
        let mut search = Search::new(&graph.predecessors);
        for &block in &graph.order {
            if graph.successors(block).is_empty() {
                search.add_root(block);
            }
        }
        for &block in graph.order.iter().rev() {
            search.add_root(block);
        }
        let found: Vec<_> = search.vertices[1..]
            .iter()
            .map(|vertex| vertex.block)
            .collect();
        search.tree(&graph.successors, &found)
    }

    /// The immediate dominator.
    #[inline]
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.nodes[block].parent
    }

    /// 0 for the entry.
    #[inline]
    pub fn depth(&self, block: BlockId) -> u32 {
        self.nodes[block].depth
    }

    /// A block dominates itself. False if either is unreachable.
    #[inline]
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let Node { start, size, .. } = self.nodes[above];
        (start..start + size).contains(&self.nodes[below].start)
    }

    /// Each block, followed at once by those that it dominates. In a tree of dominators, a block
    /// also comes after its predecessors, but for the edges that close a cycle.
    pub fn pre_order(&self) -> &[BlockId] {
        &self.pre_order
    }
}

/// A block by its number in a depth-first search. Vertex 0 is above every root, and stands for no
/// block.
#[derive(Clone, Copy)]
struct Vertex {
    block: BlockId,
    search_parent: u32,
    /// A vertex further up the search tree, by a path that is shortened as it is walked.
    ancestor: u32,
    /// The vertex with the lowest semidominator on that path.
    lowest: u32,
    semidominator: u32,
    dominator: u32,
    /// The list of vertices whose semidominator this is, and this one's link in another's list. 0
    /// ends a list.
    first_waiting: u32,
    next_waiting: u32,
}

struct Search<'a> {
    edges: &'a BlockLists,
    numbers: SecondaryMap<BlockId, u32>,
    vertices: Vec<Vertex>,
    path: Vec<u32>,
}

impl<'a> Search<'a> {
    fn new(edges: &'a BlockLists) -> Search<'a> {
        let mut search = Search {
            edges,
            numbers: SecondaryMap::with_default(UNSEEN),
            vertices: Vec::new(),
            path: Vec::new(),
        };
        search.add_vertex(BlockId::new(0), 0);
        search
    }

    fn add_vertex(&mut self, block: BlockId, parent: u32) -> u32 {
        let number = self.vertices.len() as u32;
        self.vertices.push(Vertex {
            block,
            search_parent: parent,
            ancestor: parent,
            lowest: number,
            semidominator: number,
            dominator: 0,
            first_waiting: 0,
            next_waiting: 0,
        });
        number
    }

    fn vertex(&mut self, number: u32) -> &mut Vertex {
        &mut self.vertices[number as usize]
    }

    /// Numbers what `root` reaches, unless an earlier root has reached it.
    fn add_root(&mut self, root: BlockId) {
        if self.numbers[root] != UNSEEN {
            return;
        }
        let mut stack = vec![(root, 0)];
        while let Some((block, parent)) = stack.pop() {
            if self.numbers[block] == UNSEEN {
                let number = self.add_vertex(block, parent);
                self.numbers[block] = number;
                stack.extend(self.edges.of(block).iter().map(|&next| (next, number)));
            }
        }
    }

    /// The vertex with the lowest semidominator from `start` upwards, among those numbered above
    /// `bound`.
    fn lowest_above(&mut self, start: u32, bound: u32) -> u32 {
        let mut top = start;
        while self.vertex(top).ancestor > bound {
            self.path.push(top);
            top = self.vertex(top).ancestor;
        }
        while let Some(below) = self.path.pop() {
            let Vertex {
                ancestor, lowest, ..
            } = *self.vertex(top);
            let own = self.vertex(below).lowest;
            if self.vertex(lowest).semidominator < self.vertex(own).semidominator {
                self.vertex(below).lowest = lowest;
            }
            self.vertex(below).ancestor = ancestor;
            top = below;
        }
        self.vertex(start).lowest
    }

    fn find_dominators(&mut self, entering: &BlockLists) {
        for number in (1..self.vertices.len() as u32).rev() {
            let mut waiting = self.vertex(number).first_waiting;
            while waiting != 0 {
                let lowest = self.lowest_above(waiting, number);
                self.vertex(waiting).dominator = if self.vertex(lowest).semidominator < number {
                    lowest
                } else {
                    number
                };
                waiting = self.vertex(waiting).next_waiting;
            }
            let Vertex {
                block,
                search_parent: mut best,
                ..
            } = *self.vertex(number);
            for source in entering.of(block) {
                let source = self.numbers[*source];
                let lowest = if source > number {
                    self.lowest_above(source, number)
                } else {
                    source
                };
                best = best.min(self.vertex(lowest).semidominator);
            }
            self.vertex(number).semidominator = best;
            self.vertex(number).next_waiting =
                std::mem::replace(&mut self.vertex(best).first_waiting, number);
        }
        for number in 1..self.vertices.len() as u32 {
            let Vertex {
                dominator,
                semidominator,
                ..
            } = *self.vertex(number);
            if dominator != semidominator {
                self.vertex(number).dominator = self.vertex(dominator).dominator;
            }
        }
    }

    /// `order` has each block after its dominator, and gives the order of siblings.
    fn tree(mut self, entering: &BlockLists, order: &[BlockId]) -> Dominators {
        self.find_dominators(entering);
        let mut nodes = SecondaryMap::with_default(OUTSIDE);
        for vertex in self.vertices[1..].iter().rev() {
            nodes[vertex.block].size += 1;
            if vertex.dominator != 0 {
                let parent = self.vertices[vertex.dominator as usize].block;
                nodes[vertex.block].parent = Some(parent);
                nodes[parent].size += nodes[vertex.block].size;
            }
        }
        // Each subtree takes the next free stretch of its parent's part of the pre-order.
        let mut pre_order = vec![BlockId::new(0); self.vertices.len() - 1];
        let mut next_child = SecondaryMap::<BlockId, u32>::new();
        let mut next_root = 0;
        for &block in order {
            let Node { parent, size, .. } = nodes[block];
            let next = parent.map_or(&mut next_root, |parent| &mut next_child[parent]);
            let start = *next;
            *next += size;
            next_child[block] = start + 1;
            nodes[block].start = start;
            nodes[block].depth = parent.map_or(0, |parent| nodes[parent].depth + 1);
            pre_order[start as usize] = block;
        }
        Dominators { nodes, pre_order }
    }
}
