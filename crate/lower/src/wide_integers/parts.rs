//! Values that hold wide integers, as lists of parts: in registers, in constants and in memory.
//!
//! The parts of a wide integer are its limbs. Those of a vector, array or struct that holds one are
//! the parts of its members, in order. Any other value is its own only part.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::limbs::{LIMB_BITS, limb_count};
use super::{Splitter, wide_bits};
use dxil::analysis::leaves::{Leaf, members_in_memory};
use ir::{InstId, IntPredicate, Op, Type, TypeId, Types, Value, Values};
use opt::memory::Place;
use source::limits;
use source::{Code, Diagnostic, Result, fail};

/// By type: how many parts it has, or `None` if it holds no wide integer.
type PartCounts = FxHashMap<TypeId, Option<usize>>;

pub struct Parts<'a> {
    counts: &'a mut PartCounts,
    of_inst: FxHashMap<InstId, Values>,
    /// How many parts have been stored or read.
    handled: usize,
}

impl Parts<'_> {
    pub fn new(counts: &mut PartCounts) -> Parts<'_> {
        Parts {
            counts,
            of_inst: FxHashMap::default(),
            handled: 0,
        }
    }

    /// It recurses as deep as types nest, which is limited.
    fn count(&mut self, types: &Types, ty: TypeId) -> Option<usize> {
        if let Some(&known) = self.counts.get(&ty) {
            return known;
        }
        let count = match types[ty] {
            Type::Int(_) => wide_bits(types, ty).map(limb_count),
            Type::Vector { element, lanes } => self
                .count(types, element)
                .map(|count| count * lanes as usize),
            Type::Array { element, length } => {
                let length = usize::try_from(length).unwrap_or(usize::MAX);
                self.count(types, element)
                    .map(|count| count.saturating_mul(length))
            }
            _ => {
                let counts: Vec<_> = types
                    .fields(ty)
                    .iter()
                    .map(|&field| self.count(types, field))
                    .collect();
                let total = counts
                    .iter()
                    .map(|count| count.unwrap_or(1))
                    .fold(0, usize::saturating_add);
                counts.iter().any(Option::is_some).then_some(total)
            }
        };
        // An empty array has nothing to split.
        let count = count.filter(|&count| count > 0);
        self.counts.insert(ty, count);
        count
    }
}

impl Splitter<'_, '_> {
    pub fn holds_wide(&mut self, ty: TypeId) -> bool {
        self.parts.count(&self.builder.module.types, ty).is_some()
    }

    pub fn is_split(&mut self, value: Value) -> bool {
        self.holds_wide(self.builder.type_of(value))
    }

    fn part_count(&mut self, ty: TypeId) -> usize {
        self.parts
            .count(&self.builder.module.types, ty)
            .unwrap_or(1)
    }

    /// Fails if a value of this type is too large to be split.
    pub fn check_size(&mut self, ty: TypeId) -> Result<()> {
        if let Some(bits) = wide_bits(
            &self.builder.module.types,
            self.builder.module.types.scalar(ty),
        ) && bits > limits::INTEGER_BITS
        {
            let message = format!(
                "i{bits} is wider than the {} bits that an integer may have",
                limits::INTEGER_BITS
            );
            let error = Diagnostic::error(Code::Limit, message)
                .help("compute with an array of `i32` in a loop");
            return Err(error.at(self.builder.span).into());
        }
        if self.part_count(ty) > limits::VALUE_MEMBERS {
            let message = format!(
                "a value has more than {} limbs and members",
                limits::VALUE_MEMBERS
            );
            return fail(Code::Limit, self.builder.span, message);
        }
        Ok(())
    }

    /// Counts what takes time or memory without being an instruction.
    pub fn count_as_growth(&mut self, parts: usize) -> Result<()> {
        self.parts.handled += parts;
        self.builder.check_growth_by(self.parts.handled)
    }

    pub fn define(&mut self, inst: InstId, parts: Values) -> Result<()> {
        self.count_as_growth(parts.len())?;
        self.parts.of_inst.insert(inst, parts);
        Ok(())
    }

    pub fn parts_of(&mut self, value: Value) -> Result<Values> {
        if !self.is_split(value) {
            return Ok(Values::from_slice(&[value]));
        }
        let ty = self.builder.type_of(value);
        self.check_size(ty)?;
        let count = self.part_count(ty);
        self.count_as_growth(count)?;
        if let Some(parts) = value
            .as_inst()
            .and_then(|inst| self.parts.of_inst.get(&inst))
        {
            return Ok(parts.clone());
        }
        let module = &mut *self.builder.module;
        if let Some(words) = value
            .as_const()
            .and_then(|constant| module.wide_words(constant))
        {
            return Ok(words
                .into_iter()
                .map(|word| self.builder.i32(word))
                .collect());
        }
        let mut parts = Values::new();
        for index in 0..module.types.member_count(ty).unwrap_or(1) {
            let member = value
                .as_const()
                .and_then(|constant| self.builder.module.const_member(constant, index));
            let Some(member) = member else {
                return self.refuse("be a constant expression");
            };
            parts.extend(self.parts_of(member.into())?);
        }
        Ok(parts)
    }

    /// The parts of each lane. A scalar is its own only lane.
    pub fn lanes_of(&mut self, value: Value) -> Result<Vec<Values>> {
        if !self.is_split(value) {
            return Ok(self
                .builder
                .lanes(value)
                .iter()
                .map(|&lane| Values::from_slice(&[lane]))
                .collect());
        }
        let lane_type = self
            .builder
            .module
            .types
            .scalar(self.builder.type_of(value));
        let parts_per_lane = self.part_count(lane_type);
        Ok(self
            .parts_of(value)?
            .chunks(parts_per_lane)
            .map(Values::from_slice)
            .collect())
    }

    /// The parts of a scalar or vector, from those of its lanes.
    pub fn join_lanes(&mut self, ty: TypeId, lane_parts: Values) -> Values {
        if self.holds_wide(ty) {
            return lane_parts;
        }
        Values::from_slice(&[self.builder.compose(ty, &lane_parts)])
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

    fn member_type(&self, ty: TypeId, index: u64) -> TypeId {
        self.builder
            .module
            .types
            .member(ty, index)
            .unwrap_or(TypeId::VOID)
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
            let operands = [&[holder, member], rest].concat();
            parts[range.start] =
                self.builder
                    .emit(Op::InsertValue, self.builder.type_of(holder), &operands);
        }
        Ok(parts)
    }

    /// `extractelement` or `insertelement` on a vector of wide integers.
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
        let lanes = [self.lanes_of(left)?, self.lanes_of(right)?].concat();
        let mut parts = Values::new();
        for pick in self.builder.lanes(mask) {
            // Any lane will do for one that the mask leaves undefined.
            let picked = self
                .builder
                .module
                .as_int(pick)
                .and_then(|pick| lanes.get(pick as usize));
            parts.extend_from_slice(picked.unwrap_or(&lanes[0]));
        }
        Ok(parts)
    }

    pub fn load(&mut self, place: Place, ty: TypeId) -> Result<Values> {
        let mut parts = Values::new();
        for leaf in self.layout(ty)? {
            let loaded = place.load(self.builder, leaf.stored).into();
            parts.push(match leaf.limb_bits {
                Some(bits) => {
                    let limb = self.builder.resize(loaded, TypeId::I32, false);
                    self.keep_low_bits(limb, bits)
                }
                None => loaded,
            });
        }
        Ok(parts)
    }

    pub fn store(&mut self, place: Place, ty: TypeId, parts: &[Value]) -> Result<()> {
        for (leaf, &part) in self.layout(ty)?.into_iter().zip(parts) {
            let value = if leaf.limb_bits.is_some() {
                self.builder.resize(part, leaf.stored.ty, false)
            } else {
                part
            };
            place.store(self.builder, leaf.stored.offset, value);
        }
        Ok(())
    }

    /// Where each part of a type lies in memory.
    fn layout(&mut self, ty: TypeId) -> Result<Vec<StoredPart>> {
        self.check_size(ty)?;
        let mut layout = Vec::new();
        let mut pending = vec![Leaf { offset: 0, ty }];
        while let Some(leaf) = pending.pop() {
            if !self.holds_wide(leaf.ty) {
                layout.push(StoredPart {
                    stored: leaf,
                    limb_bits: None,
                });
            } else if let Some(bits) = wide_bits(&self.builder.module.types, leaf.ty) {
                self.check_size(leaf.ty)?;
                for start in (0..bits).step_by(LIMB_BITS as usize) {
                    let limb_bits = LIMB_BITS.min(bits - start);
                    let ty = self.builder.module.types.int(limb_bits.next_multiple_of(8));
                    let stored = Leaf {
                        offset: leaf.offset.wrapping_add(start / 8),
                        ty,
                    };
                    layout.push(StoredPart {
                        stored,
                        limb_bits: Some(limb_bits),
                    });
                }
            } else if let Some(count) = members_in_memory(self.builder.module, leaf.ty) {
                for index in (0..count).rev() {
                    let offset = self.builder.module.types.member_offset(leaf.ty, index) as u32;
                    pending.push(Leaf {
                        offset: leaf.offset.wrapping_add(offset),
                        ty: self.member_type(leaf.ty, index),
                    });
                }
            } else {
                return self.refuse("lie in memory as a lane that is packed against the next");
            }
        }
        Ok(layout)
    }
}

struct StoredPart {
    /// The last limb of an integer takes only the bytes that it needs.
    stored: Leaf,
    /// For a limb, how many of its bits belong to the integer.
    limb_bits: Option<u32>,
}
