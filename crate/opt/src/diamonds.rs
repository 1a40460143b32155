//! Runs both arms of a branch, and picks their results with selects.

use ir::{AttachmentsId, BlockId, Body, Builder, InstId, Op, Position, Value, Values};

use crate::edges::{has_hint, jump_from, only_predecessor};

/// How much of a block may run whichever way a branch goes.
pub(crate) struct Allowance<'a> {
    pub total: usize,
    /// `None` for an instruction that must not be speculated.
    pub cost: &'a dyn Fn(InstId) -> Option<usize>,
}

impl Allowance<'_> {
    /// Whether only one edge leads to `block`, and all before its terminator may be speculated.
    pub fn covers(&self, body: &Body, block: BlockId) -> bool {
        let mut insts = body
            .block_insts(block)
            .take_while(|&inst| !body[inst].op.is_terminator());
        only_predecessor(body, block).is_some()
            && insts
                .try_fold(self.total, |left, inst| {
                    left.checked_sub((self.cost)(inst)?)
                })
                .is_some()
    }

    /// Where `arm` leads, if it is covered and ends in a plain jump.
    fn past_arm(&self, body: &Body, arm: BlockId) -> Option<BlockId> {
        let (jump, target) = jump_from(body, arm)?;
        (!has_hint(body, jump) && self.covers(body, arm)).then_some(target)
    }
}

/// A conditional branch.
#[derive(Clone, Copy)]
pub(crate) struct Fork {
    pub branch: InstId,
    pub condition: Value,
    pub then: BlockId,
    pub otherwise: BlockId,
}

impl Fork {
    /// The one that ends `block`.
    pub fn of(body: &Body, block: BlockId) -> Option<Fork> {
        let branch = body.terminator(block)?;
        let (Op::Br, &[condition, then, otherwise]) = (body[branch].op, body.operands(branch))
        else {
            return None;
        };
        Some(Fork {
            branch,
            condition,
            then: then.as_block()?,
            otherwise: otherwise.as_block()?,
        })
    }

    /// Moves all of `arm` but its terminator in front of the branch.
    pub fn speculate(&self, body: &mut Body, arm: BlockId) {
        while let Some(inst) = body.first_inst(arm)
            && !body[inst].op.is_terminator()
        {
            body.place(inst, Position::Before(self.branch));
        }
    }
}

/// A branch whose arms meet at once. One of the arms may be the join itself.
pub(crate) struct Diamond {
    block: BlockId,
    fork: Fork,
    pub join: BlockId,
}

impl Diamond {
    /// The one that starts at the end of `block`, if `allowance` covers each arm.
    pub fn find(body: &Body, block: BlockId, allowance: &Allowance) -> Option<Diamond> {
        let fork = Fork::of(body, block)?;
        let past_then = allowance.past_arm(body, fork.then);
        let past_otherwise = allowance.past_arm(body, fork.otherwise);
        let join = match past_then {
            Some(join) if join == fork.otherwise || past_otherwise == Some(join) => join,
            _ if past_otherwise == Some(fork.then) => fork.then,
            _ => return None,
        };
        Some(Diamond { block, fork, join })
    }

    /// Whether the join has at most `limit` phis, which are all of numbers and all `is_fit`.
    pub fn has_few_phis(
        &self,
        builder: &Builder,
        limit: usize,
        is_fit: impl Fn(InstId) -> bool,
    ) -> bool {
        let types = &builder.module.types;
        builder
            .body
            .phis(self.join)
            .enumerate()
            .all(|(number, phi)| {
                let is_number = types
                    .scalar_bits(types.scalar(builder.body[phi].ty))
                    .is_some();
                number < limit && is_number && is_fit(phi)
            })
    }

    pub fn flatten(self, builder: &mut Builder) {
        let Fork {
            branch,
            then,
            otherwise,
            ..
        } = self.fork;
        let arms = [then, otherwise]
            .into_iter()
            .filter(|&arm| arm != self.join);
        for arm in arms.clone() {
            self.fork.speculate(builder.body, arm);
        }
        for phi in builder.body.phis(self.join).collect::<Vec<_>>() {
            self.select_for(builder, phi);
        }
        builder.body.set_operands(branch, &[self.join.into()]);
        builder.body.set_attachments(branch, AttachmentsId::NONE);
        for arm in arms {
            builder.body.skip_records(arm, self.join);
            builder.body.erase_block(arm);
        }
    }

    /// Puts a select in the place of a phi's two edges from the arms.
    fn select_for(&self, builder: &mut Builder, phi: InstId) {
        let source_of = |arm| if arm == self.join { self.block } else { arm };
        let (mut then, mut otherwise) = (None, None);
        let mut others = Values::new();
        for (value, source) in builder.body.incoming(phi) {
            if source == source_of(self.fork.then) {
                then = Some(value);
            } else if source == source_of(self.fork.otherwise) {
                otherwise = Some(value);
            } else {
                others.extend([value, source.into()]);
            }
        }
        let (Some(then), Some(otherwise)) = (then, otherwise) else {
            return;
        };
        builder.before(phi).at(Position::Before(self.fork.branch));
        let select = builder.select(self.fork.condition, then, otherwise);
        if others.is_empty() {
            builder.replace(phi, select);
        } else {
            others.extend([select, self.block.into()]);
            builder.body.set_operands(phi, &others);
        }
    }
}
