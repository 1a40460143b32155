//! Dominator and post-dominator trees, by Lengauer and Tarjan's algorithm.

use super::{BlockId, BlockLists, Cfg, UNSEEN};

#[derive(Clone, Copy)]
struct Node {
    parent: Option<BlockId>,
    depth: u32,
    /// Its subtree is `size` blocks from `start` in the pre-order.
    start: u32,
    size: u32,
}

const OUTSIDE: Node = Node {
    parent: None,
    depth: 0,
    start: UNSEEN,
    size: 0,
};

/// A tree of dominators, or a forest of post-dominators. Every query takes constant time.
pub struct Dominators {
    nodes: Vec<Node>,
    pre_order: Vec<BlockId>,
}

impl Dominators {
    pub(super) fn new(cfg: &Cfg) -> Dominators {
        let mut search = Search::new(cfg, &cfg.successors);
        cfg.order
            .iter()
            .take(1)
            .for_each(|&entry| search.add_root(entry));
        search.tree(&cfg.predecessors, &cfg.order)
    }

    /// Post-dominators. A block has no parent if its paths meet only by leaving the function. A
    /// loop that has no way out counts as leaving from its last block.
    pub fn post(cfg: &Cfg) -> Dominators {
        let mut search = Search::new(cfg, &cfg.predecessors);
        cfg.order
            .iter()
            .filter(|&&block| cfg.successors(block).is_empty())
            .for_each(|&exit| search.add_root(exit));
        cfg.order
            .iter()
            .rev()
            .for_each(|&block| search.add_root(block));
        let found: Vec<_> = search.vertices[1..]
            .iter()
            .map(|vertex| vertex.block)
            .collect();
        search.tree(&cfg.successors, &found)
    }

    #[inline]
    fn node(&self, block: BlockId) -> &Node {
        self.nodes.get(block.index()).unwrap_or(&OUTSIDE)
    }

    /// The immediate dominator.
    #[inline]
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.node(block).parent
    }

    /// 0 for the entry.
    #[inline]
    pub fn depth(&self, block: BlockId) -> u32 {
        self.node(block).depth
    }

    /// A block dominates itself. False if either is unreachable.
    #[inline]
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (above, below) = (self.node(above), self.node(below));
        below.start.wrapping_sub(above.start) < above.size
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
    numbers: Vec<u32>,
    vertices: Vec<Vertex>,
    path: Vec<u32>,
}

impl<'a> Search<'a> {
    fn new(cfg: &Cfg, edges: &'a BlockLists) -> Search<'a> {
        let vertices = Vec::with_capacity(cfg.order.len() + 1);
        let mut search = Search {
            edges,
            numbers: vec![UNSEEN; cfg.block_count()],
            vertices,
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
        if self.numbers[root.index()] != UNSEEN {
            return;
        }
        let mut stack = vec![(root, 0)];
        while let Some((block, parent)) = stack.pop() {
            if self.numbers[block.index()] == UNSEEN {
                let number = self.add_vertex(block, parent);
                self.numbers[block.index()] = number;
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
            let (
                Vertex {
                    ancestor, lowest, ..
                },
                own,
            ) = (*self.vertex(top), self.vertex(below).lowest);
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
                let source = self.numbers[source.index()];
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
        let mut nodes = vec![OUTSIDE; self.numbers.len()];
        for vertex in self.vertices[1..].iter().rev() {
            let parent =
                (vertex.dominator != 0).then(|| self.vertices[vertex.dominator as usize].block);
            let size = nodes[vertex.block.index()].size + 1;
            nodes[vertex.block.index()] = Node {
                parent,
                size,
                ..OUTSIDE
            };
            parent
                .iter()
                .for_each(|parent| nodes[parent.index()].size += size);
        }
        let mut pre_order = vec![BlockId::new(0); self.vertices.len() - 1];
        let (mut next_child, mut next_root) = (self.numbers, 0);
        for &block in order {
            let Node { parent, size, .. } = nodes[block.index()];
            let next = parent.map_or(&mut next_root, |parent| &mut next_child[parent.index()]);
            let start = std::mem::replace(next, *next + size);
            let depth = parent.map_or(0, |parent| nodes[parent.index()].depth + 1);
            nodes[block.index()] = Node {
                parent,
                depth,
                start,
                size,
            };
            (pre_order[start as usize], next_child[block.index()]) = (block, start + 1);
        }
        Dominators { nodes, pre_order }
    }
}
