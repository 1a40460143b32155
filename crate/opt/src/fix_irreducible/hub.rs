//! Leads the edges to several targets through one block, the hub.
//!
//! A phi in the hub tells which target was meant, and a chain of tests goes on to it. A switch
//! would be shorter, but dxil-spirv cannot always structure one that heads a loop.

use ir::{BlockId, Builder, InstId, IntPredicate, Name, TypeId, Value};
use rustc_hash::FxHashMap;
use source::Result;

use crate::edges::{add_edge_block, redirect_edges};

/// A block, and those of its predecessors whose edges are to pass through the hub.
pub(super) struct Target {
    pub block: BlockId,
    pub sources: Vec<BlockId>,
}

pub(super) struct Hub {
    pub block: BlockId,
    pub edges: Vec<Edge>,
    /// The place in `edges` of the edge from each source to each target.
    edge_numbers: FxHashMap<(BlockId, BlockId), usize>,
}

/// One way into a hub. Each has a block of its own, so that the hub's phis can tell them apart.
pub(super) struct Edge {
    pub source: BlockId,
    pub block: BlockId,
}

/// Makes the hubs of one function.
#[derive(Default)]
pub(super) struct Hubs {
    /// How many values their phis hold, which counts against the budget.
    phi_values: usize,
}

impl Hubs {
    pub fn add(&mut self, builder: &mut Builder, name: &str, targets: &[Target]) -> Result<Hub> {
        let name = Name::Text(builder.module.symbols.intern(name));
        let mut hub = Hub {
            block: builder.body.new_block(name),
            edges: Vec::new(),
            edge_numbers: FxHashMap::default(),
        };
        builder
            .body
            .place_block(hub.block, Some(targets[0].sources[0]));
        if let Some(terminator) = builder.body.terminator(targets[0].block) {
            builder.span = builder.body[terminator].span;
        }
        let selector = builder.phi(hub.block, TypeId::I32);
        for (number, target) in (0..).zip(targets) {
            hub.take_edges(builder, target, selector, number);
        }
        let guards = add_guards(builder, hub.block, selector.into(), targets);
        self.move_phis(builder, &hub, targets, &guards)?;
        Ok(hub)
    }

    /// A phi in `hub` that has poison on every edge.
    pub fn add_phi(&mut self, builder: &mut Builder, hub: &Hub, ty: TypeId) -> Result<InstId> {
        self.phi_values += hub.edges.len();
        builder.check_growth_by(self.phi_values)?;
        let phi = builder.phi(hub.block, ty);
        let poison = builder.poison(ty);
        for edge in &hub.edges {
            builder.body.add_incoming(phi, poison, edge.block);
        }
        Ok(phi)
    }

    /// Makes the values for the targets' phis travel in phis of the hub. Targets share those, since
    /// one edge carries values for one target only.
    fn move_phis(
        &mut self,
        builder: &mut Builder,
        hub: &Hub,
        targets: &[Target],
        guards: &[BlockId],
    ) -> Result<()> {
        let mut carriers_by_type: FxHashMap<TypeId, Vec<InstId>> = FxHashMap::default();
        for (target, &guard) in targets.iter().zip(guards) {
            let mut taken_by_type: FxHashMap<TypeId, usize> = FxHashMap::default();
            for phi in builder.body.phis(target.block).collect::<Vec<_>>() {
                let ty = builder.body[phi].ty;
                let carriers = carriers_by_type.entry(ty).or_default();
                let taken = taken_by_type.entry(ty).or_default();
                if *taken == carriers.len() {
                    carriers.push(self.add_phi(builder, hub, ty)?);
                }
                let carrier = carriers[*taken];
                *taken += 1;

                let mut kept = vec![carrier.into(), guard.into()];
                for (value, source) in builder.body.incoming(phi).collect::<Vec<_>>() {
                    match hub.edge_numbers.get(&(source, target.block)) {
                        Some(&edge) => set_incoming(builder, carrier, edge, value),
                        None => kept.extend([value, source.into()]),
                    }
                }
                builder.body.set_operands(phi, &kept);
            }
        }
        Ok(())
    }
}

impl Hub {
    /// Leads the edges to `target` into the hub, where they give `selector` the value `number`.
    fn take_edges(
        &mut self,
        builder: &mut Builder,
        target: &Target,
        selector: InstId,
        number: u32,
    ) {
        let number = builder.i32(number);
        for &source in &target.sources {
            let block = add_edge_block(builder, source, self.block);
            builder.body.add_incoming(selector, number, block);
            self.edge_numbers
                .insert((source, target.block), self.edges.len());
            self.edges.push(Edge { source, block });
        }
        redirect_edges(builder.body, target.block, |source| {
            let &edge = self.edge_numbers.get(&(source, target.block))?;
            Some(self.edges[edge].block)
        });
    }
}

/// Sets what a phi of a hub gets on the edge with this number.
pub(super) fn set_incoming(builder: &mut Builder, phi: InstId, edge: usize, value: Value) {
    builder.body.set_operand(phi, edge * 2, value);
}

/// Leads from `hub` to the target whose number `selector` holds. Gives the block that branches to
/// each target.
fn add_guards(
    builder: &mut Builder,
    hub: BlockId,
    selector: Value,
    targets: &[Target],
) -> Vec<BlockId> {
    let last = targets.len() - 1;
    let mut guards = vec![hub];
    for (number, target) in targets[..last].iter().enumerate() {
        let guard = guards[number];
        let otherwise = if number + 1 == last {
            // The last target needs no test of its own.
            guards.push(guard);
            targets[last].block
        } else {
            let next_guard = builder.body.add_block_after(guard);
            guards.push(next_guard);
            next_guard
        };
        builder.at_end(guard);
        let is_chosen = builder.icmp_int(IntPredicate::Eq, selector, number as u64);
        builder.branch_if(is_chosen, target.block, otherwise);
    }
    guards
}
