//! The limits on how many instructions the passes make.
//!
//! One is on them all. The other is on wide expansions, so that a large input cannot spend on a few instructions the
//! room that it has for many, and is refused long before it has used that up.

use super::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits::{GROWTH_PER_INSTRUCTION, MODULE_GROWTH, MODULE_INSTRUCTIONS, WIDE_GROWTH};

/// Wide growth from one forecast to the next. Each may walk the function, so there are few.
const FORECAST_INTERVAL: usize = WIDE_GROWTH / 16;

/// What the passes have made of a module so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Growth {
    /// The instructions that they may still make, once one has begun.
    left: Option<usize>,
    /// What counts against [`WIDE_GROWTH`].
    wide: usize,
}

/// Counts of instructions in a builder's body.
pub(super) struct Bounds {
    /// What it may reach.
    most: usize,
    /// Where the expansion under way becomes wide.
    wide_from: usize,
}

impl Module {
    /// The bounds for a body of this module that has `count` instructions.
    pub(super) fn bounds(&self, count: usize) -> Bounds {
        let left = self.growth.left.unwrap_or_else(|| {
            let read = self.inst_count();
            (MODULE_GROWTH + read * GROWTH_PER_INSTRUCTION).min(MODULE_INSTRUCTIONS.saturating_sub(read))
        });
        Bounds { most: count + left, wide_from: usize::MAX }
    }
}

impl Builder<'_> {
    /// Goes before `inst`. What is made until [`Self::end_expansion`] takes its place.
    #[inline]
    pub fn begin_expansion(&mut self, inst: InstId) -> &mut Self {
        self.bounds.wide_from = self.body.inst_count() + GROWTH_PER_INSTRUCTION;
        self.before(inst)
    }

    #[inline]
    pub fn end_expansion(&mut self) -> Result<()> {
        let result = self.check_growth();
        self.module.growth.wide += self.body.inst_count().saturating_sub(self.bounds.wide_from);
        self.bounds.wide_from = usize::MAX;
        result
    }

    /// The same. Now and then, once there are many wide ones, it also fails if there is no room for those in `later`
    /// that are like this one.
    #[inline]
    pub fn end_expansion_among<T>(&mut self, later: &[T], is_alike: impl Fn(&Builder, &T) -> bool) -> Result<()> {
        let before = self.module.growth.wide;
        self.end_expansion()?;
        if self.module.growth.wide / FORECAST_INTERVAL == before / FORECAST_INTERVAL {
            return Ok(());
        }
        let (wide, alike) =
            (self.module.growth.wide - before, later.iter().filter(|other| is_alike(self, other)).count());
        self.check_room(alike.saturating_mul(wide + GROWTH_PER_INSTRUCTION), alike.saturating_mul(wide))
    }

    /// Fails once the function is past a limit. A loop that multiplies instructions calls it on each round.
    #[inline]
    pub fn check_growth(&self) -> Result<()> {
        self.check_room(0, 0)
    }

    /// The same, counting as instructions `more` things that take room, such as the edges of new phis. Of those, `wide`
    /// are beyond the share of the instruction that they stand for.
    #[inline]
    pub fn check_room(&self, more: usize, wide: usize) -> Result<()> {
        let count = self.body.inst_count();
        let wide = wide.saturating_add(self.module.growth.wide + count.saturating_sub(self.bounds.wide_from));
        match count.saturating_add(more) <= self.bounds.most && wide <= WIDE_GROWTH {
            true => Ok(()),
            false => self.too_many_instructions(wide > WIDE_GROWTH),
        }
    }

    #[cold]
    fn too_many_instructions(&self, is_wide: bool) -> Result<()> {
        let message = match is_wide {
            true => format!("wide operations expand to more than {WIDE_GROWTH} instructions"),
            false => format!("the function grows past {} instructions", self.bounds.most),
        };
        let remedy = "write a loop in place of operations on very wide vectors or large aggregates";
        Err(Diagnostic::error("limit", message).at(self.span).help(remedy).into())
    }

    /// Leaves to later builders the room that this one has not used.
    pub(super) fn return_room(&mut self) {
        self.module.growth.left = Some(self.bounds.most.saturating_sub(self.body.inst_count()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes expansions of these sizes, where `room` is left for wide ones. Each has `alike` more of its kind to come.
    fn fits(room: usize, sizes: &[usize], alike: usize) -> bool {
        let mut module = crate::text::parse("define void @f() { ret void }").unwrap();
        module.growth.wide = WIDE_GROWTH - room;
        let expand = |builder: &mut Builder, size| {
            let zero = builder.begin_expansion(InstId::new(0)).i32(0);
            (0..size).for_each(|_| _ = builder.binary(BinaryOp::Add, zero, zero));
            builder.end_expansion_among(&[vec![true; alike], vec![false]].concat(), |_, &is_alike| is_alike)
        };
        // A builder for each, since the count runs on from pass to pass.
        sizes.iter().all(|&size| module.edit_bodies(&mut |builder| expand(builder, size)).is_ok())
    }

    #[test]
    fn only_what_is_beyond_the_share_of_each_instruction_is_wide() {
        assert!(fits(0, &[16; 100], 0));
        assert!(fits(10, &[20, 1, 22], 0));
        assert!(!fits(10, &[20, 1, 23], 0));
    }

    #[test]
    fn a_forecast_counts_those_to_come_as_the_one_at_hand() {
        assert!(fits(FORECAST_INTERVAL + 4, &[20], FORECAST_INTERVAL / 4));
        assert!(!fits(FORECAST_INTERVAL + 4, &[20], FORECAST_INTERVAL / 4 + 1));
        assert!(fits(WIDE_GROWTH, &[20], WIDE_GROWTH));
    }
}
