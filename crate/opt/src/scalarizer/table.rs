//! The scalars that stand for each vector, array and struct of one function.

use std::ops::Range;

use dxil::analysis::leaves::{leaves, put_together, take_apart};
use ir::{Builder, InstId, SecondaryMap, Value, Values};
use rustc_hash::FxHashMap;
use source::Result;

use super::members::{MemberRanges, is_composite};

/// This many entries of the table, or edges of phis, count as one instruction against the budget.
const SCALARS_PER_INSTRUCTION: usize = 2;

#[derive(Default)]
pub(super) struct ScalarTable {
    /// All the lists of scalars, one after another.
    pool: Vec<Value>,
    /// The scalars that replace an instruction.
    split: SecondaryMap<InstId, Option<Range<usize>>>,
    /// The scalars that were read from a constant, or from a value that stays whole.
    extracted: FxHashMap<Value, Range<usize>>,
    member_ranges: MemberRanges,
    charged: usize,
}

impl ScalarTable {
    fn split_range(&self, value: Value) -> Option<Range<usize>> {
        self.split[value.as_inst()?].clone()
    }

    pub fn is_split(&self, value: Value) -> bool {
        self.split_range(value).is_some()
    }

    /// The scalars of a value, if they were asked for or took its place.
    pub fn known(&self, value: Value) -> Option<&[Value]> {
        let range = self
            .split_range(value)
            .or_else(|| self.extracted.get(&value).cloned())?;
        Some(&self.pool[range])
    }

    pub fn stays_whole(&self, value: Value) -> bool {
        value.as_const().is_none() && !self.is_split(value)
    }

    /// Counts scalars that take memory without being instructions against the budget.
    pub fn charge(&mut self, builder: &Builder, scalars: usize) -> Result<()> {
        self.charged = self.charged.saturating_add(scalars);
        builder.check_growth_by(self.charged / SCALARS_PER_INSTRUCTION)
    }

    fn add(&mut self, builder: &Builder, scalars: &[Value]) -> Result<Range<usize>> {
        self.charge(builder, scalars.len())?;
        let start = self.pool.len();
        self.pool.extend_from_slice(scalars);
        Ok(start..self.pool.len())
    }

    /// Records the scalars that replace `inst`.
    pub fn define(&mut self, builder: &Builder, inst: InstId, scalars: &[Value]) -> Result<()> {
        self.split[inst] = Some(self.add(builder, scalars)?);
        Ok(())
    }

    /// The scalars of any value. Those of one that stays whole are extracted once, where it is
    /// defined.
    pub fn scalars(&mut self, builder: &mut Builder, value: Value) -> Result<&[Value]> {
        let range = self.range(builder, value)?;
        Ok(&self.pool[range])
    }

    fn range(&mut self, builder: &mut Builder, value: Value) -> Result<Range<usize>> {
        if let Some(range) = self.split_range(value) {
            return Ok(range);
        }
        if let Some(range) = self.extracted.get(&value) {
            return Ok(range.clone());
        }
        let scalars = extract_all(builder, value)?;
        let range = self.add(builder, &scalars)?;
        self.extracted.insert(value, range.clone());
        Ok(range)
    }

    /// Builds a value that was split again.
    pub fn rebuild(&mut self, builder: &mut Builder, value: Value) -> Result<Value> {
        let ty = builder.type_of(value);
        let mut scalars = self.scalars(builder, value)?;
        if !builder.module.types.is_aggregate(ty) {
            return Ok(builder.compose(ty, scalars));
        }
        let mut parts = Vec::new();
        for leaf in leaves(builder.module, ty, builder.span)? {
            let count = builder.module.types.lanes(leaf.ty).unwrap_or(1) as usize;
            let lanes = scalars.split_off(..count).unwrap_or_default();
            parts.push(builder.compose(leaf.ty, lanes));
        }
        Ok(put_together(builder, ty, &mut parts.into_iter()))
    }

    /// The scalars that `extractvalue` picks.
    pub fn member(
        &mut self,
        builder: &mut Builder,
        whole: Value,
        path: &[Value],
    ) -> Result<Values> {
        let range = self.range(builder, whole)?;
        let within = self
            .member_ranges
            .of(builder.module, builder.type_of(whole), path);
        Ok(Values::from_slice(&self.pool[range][within]))
    }

    /// Records the result of the `insertvalue` `inst`. A chain of them shares one list, and so
    /// takes linear time.
    pub fn insert_member(
        &mut self,
        builder: &mut Builder,
        inst: InstId,
        whole: Value,
        member: Value,
        path: &[Value],
    ) -> Result<()> {
        let range = match self.split_range(whole) {
            Some(range) if builder.body.only_use(whole).is_some() => range,
            _ => {
                let copy = self.scalars(builder, whole)?.to_vec();
                self.add(builder, &copy)?
            }
        };
        let within = self
            .member_ranges
            .of(builder.module, builder.type_of(whole), path);
        let inserted = self.range(builder, member)?;
        let start = range.start + within.start;
        self.pool
            .copy_within(inserted.start..inserted.start + within.len(), start);
        self.split[inst] = Some(range);
        Ok(())
    }
}

/// Extracts every scalar of `value`, right after its definition. A scalar is its own only one.
fn extract_all(builder: &mut Builder, value: Value) -> Result<Values> {
    let ty = builder.type_of(value);
    if !is_composite(&builder.module.types, ty) {
        return Ok(Values::from_slice(&[value]));
    }
    let position = builder.position;
    match value.as_inst() {
        Some(inst) => builder.at(builder.body.after(inst)),
        None => builder.at_function_start(),
    };
    let mut parts = Vec::new();
    if builder.module.types.is_aggregate(ty) {
        // Listing the leaves refuses a type that is too large to take apart.
        parts.reserve(leaves(builder.module, ty, builder.span)?.len());
        take_apart(builder, value, &mut parts);
    } else {
        parts.push(value);
    }
    let mut scalars = Values::new();
    for part in parts {
        scalars.extend(builder.lanes(part));
        builder.check_growth()?;
    }
    builder.position = position;
    Ok(scalars)
}
