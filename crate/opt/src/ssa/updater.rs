//! Repairs the uses that a definition no longer dominates.

use ir::{Builder, InstId, Op, Use};
use rustc_hash::FxHashMap;
use source::Result;

use super::promote::{Variable, promote};
use super::uses::block_of_use;

/// Keeps uses right while a pass clones their definitions or adds edges around them.
///
/// The pass first detaches those uses, then edits freely, and then finishes. Meanwhile each value
/// travels through a local, whose store is cloned along with the definition. All the phis are then
/// placed at once, so the time is linear however many values there are.
#[derive(Default)]
pub struct SsaUpdater {
    variables: Vec<Variable>,
}

impl SsaUpdater {
    /// Makes `uses` read whichever copy of `definition` ran last, or `undef` if none did.
    pub fn detach(&mut self, builder: &mut Builder, definition: InstId, uses: &[Use]) {
        if uses.is_empty() {
            return;
        }
        let ty = builder.body[definition].ty;
        let local = builder.before(definition).alloca(ty);
        builder.after(definition).store(definition.into(), local);
        if let Some(alloca) = local.as_inst() {
            self.variables.push(Variable { alloca, ty });
        }

        // Every edge from one block must give a phi the same value.
        let mut loads_at_end = FxHashMap::default();
        for &found in uses {
            let value = match (
                builder.body[found.user].op,
                block_of_use(builder.body, found),
            ) {
                (Op::Phi, Some(block)) => *loads_at_end.entry(block).or_insert_with(|| {
                    let end = builder.body.before_terminator(block);
                    builder.at(end).load(ty, local)
                }),
                _ => builder.before(found.user).load(ty, local),
            };
            builder.body.set_operand(found.user, found.index, value);
        }
    }

    /// Places the phis that the detached uses need. The function has no unreachable blocks.
    pub fn finish(self, builder: &mut Builder) -> Result<()> {
        promote(builder, &self.variables)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ssa::uses_outside;

    #[test]
    fn a_new_edge_around_a_definition_gets_a_phi() {
        let text = "define i32 @f(i1 %c, i32 %n) {
            entry:
              br i1 %c, label %then, label %then
            then:
              %x = add i32 %n, 1
              br label %end
            end:
              ret i32 %x
            }";
        let mut module = ir::text::parse(text).unwrap();
        let mut add_edge = |builder: &mut Builder| {
            let blocks: Vec<_> = builder.body.blocks().collect();
            let insts = builder.body.inst_list();
            let mut updater = SsaUpdater::default();
            let uses = uses_outside(builder.body, insts[1], |block| block == blocks[1]);
            updater.detach(builder, insts[1], &uses);
            builder.body.set_operand(insts[0], 2, blocks[2]);
            updater.finish(builder)
        };
        module.edit_bodies(&mut add_edge).unwrap();
        ir::verify(&module).unwrap();
        let text = ir::text::print(&module).unwrap();
        assert!(
            text.contains("phi i32 [ undef, %entry ], [ %x, %then ]"),
            "{text}"
        );
        assert!(!text.contains("alloca"), "{text}");
    }
}
