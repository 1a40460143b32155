//! Values that hold wide integers, as lists of parts: their lanes, members and constants.

use std::ops::Range;

use ir::{InstId, IntPredicate, Op, TypeId, Value, Values};
use smallvec::smallvec;
use source::Result;

use super::splitter::Splitter;

impl Splitter<'_, '_> {
    pub fn define(&mut self, inst: InstId, parts: Values) -> Result<()> {
        self.count_as_growth(parts.len())?;
        self.parts.insert(inst, parts);
        Ok(())
    }

    pub fn parts_of(&mut self, value: Value) -> Result<Values> {
        if !self.is_split(value) {
            return Ok(smallvec![value]);
        }
        let ty = self.builder.type_of(value);
        self.check_size(ty)?;
        let count = self.part_count(ty);
        self.count_as_growth(count)?;
        if let Some(inst) = value.as_inst()
            && let Some(parts) = self.parts.get(&inst)
        {
            return Ok(parts.clone());
        }
        let Some(constant) = value.as_const() else {
            return self.refuse("be a constant expression");
        };
        if let Some(words) = self.builder.module.wide_words(constant) {
            return Ok(words.iter().map(|&word| self.builder.i32(word)).collect());
        }
        let mut parts = Values::new();
        for index in 0..self.types().member_count(ty).unwrap_or(1) {
            let Some(member) = self.builder.module.const_member(constant, index) else {
                return self.refuse("be a constant expression");
            };
            parts.extend(self.parts_of(member.into())?);
        }
        Ok(parts)
    }

    /// The parts of each lane. A scalar is its own only lane.
    pub fn lanes_of(&mut self, value: Value) -> Result<Vec<Values>> {
        let parts = if self.is_split(value) {
            self.parts_of(value)?
        } else {
            self.builder.lanes(value)
        };
        let parts_per_lane = self.part_count(self.lane_type(value));
        Ok(parts
            .chunks(parts_per_lane)
            .map(Values::from_slice)
            .collect())
    }

    /// The parts of a scalar or vector, from those of its lanes.
    pub fn join_lanes(&mut self, ty: TypeId, lane_parts: Values) -> Values {
        if self.holds_wide(ty) {
            return lane_parts;
        }
        smallvec![self.builder.compose(ty, &lane_parts)]
    }

    /// Follows a path as far as it leads through split values. Gives the parts there, and the rest
    /// of the path.
    fn locate<'p>(&mut self, mut ty: TypeId, mut path: &'p [Value]) -> (Range<usize>, &'p [Value]) {
        let mut start = 0;
        while self.holds_wide(ty)
            && let Some((&index, rest)) = path.split_first()
        {
            let index = self.builder.module.as_int(index).unwrap_or(0);
            for earlier in 0..index {
                start += self.part_count(self.member_type(ty, earlier));
            }
            ty = self.member_type(ty, index);
            path = rest;
        }
        (start..start + self.part_count(ty), path)
    }

    pub fn extract_member(&mut self, whole: Value, path: &[Value]) -> Result<Values> {
        let parts = self.parts_of(whole)?;
        let (range, rest) = self.locate(self.builder.type_of(whole), path);
        let mut member = Values::from_slice(&parts[range]);
        for &index in rest {
            let index = self.builder.module.as_int(index).unwrap_or(0);
            member[0] = self.builder.extract(member[0], index as u32);
        }
        Ok(member)
    }

    pub fn insert_member(&mut self, whole: Value, member: Value, path: &[Value]) -> Result<Values> {
        let mut parts = self.parts_of(whole)?;
        let (range, rest) = self.locate(self.builder.type_of(whole), path);
        if rest.is_empty() {
            parts[range].copy_from_slice(&self.parts_of(member)?);
        } else {
            let holder = parts[range.start];
            let ty = self.builder.type_of(holder);
            let mut operands = vec![holder, member];
            operands.extend(rest);
            parts[range.start] = self.builder.emit(Op::InsertValue, ty, &operands);
        }
        Ok(parts)
    }

    /// Splits an `extractelement` or `insertelement` on a vector of wide integers.
    pub fn access_lane(&mut self, operands: &[Value]) -> Result<Values> {
        let lanes = self.lanes_of(operands[0])?;
        let index = self.parts_of(operands[operands.len() - 1])?[0];
        let index = self.builder.resize(index, TypeId::I32, false);
        let is_lane = |number: usize| {
            self.builder
                .icmp_int(IntPredicate::Eq, index, number as u64)
        };
        let is_chosen: Values = (0..lanes.len()).map(is_lane).collect();

        if let &[_, inserted, _] = operands {
            let inserted = self.parts_of(inserted)?;
            let replace =
                |(lane, is_chosen): (&Values, Value)| self.select(is_chosen, &inserted, lane);
            return Ok(lanes.iter().zip(is_chosen).flat_map(replace).collect());
        }
        let mut chosen = lanes[0].clone();
        for (lane, is_chosen) in lanes.iter().zip(is_chosen).skip(1) {
            chosen = self.select(is_chosen, lane, &chosen);
        }
        Ok(chosen)
    }

    pub fn shuffle(&mut self, left: Value, right: Value, mask: Value) -> Result<Values> {
        let mut lanes = self.lanes_of(left)?;
        lanes.extend(self.lanes_of(right)?);
        let mut parts = Values::new();
        for pick in self.builder.lanes(mask) {
            // Any lane will do for one that the mask leaves undefined.
            let index = self.builder.module.as_int(pick);
            let picked = index.and_then(|index| lanes.get(index as usize));
            parts.extend_from_slice(picked.unwrap_or(&lanes[0]));
        }
        Ok(parts)
    }
}
