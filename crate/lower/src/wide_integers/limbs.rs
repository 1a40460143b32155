//! Arithmetic on lists of `i32` limbs, the lowest first.
//!
//! An integer's last limb has zeros above the integer's width. Nothing here but [`Splitter::wrap`]
//! and [`Splitter::sign_extend`] knows that width: the rest computes with all the bits of its
//! limbs.

use dxil::analysis::intrinsics::Intrinsic;
use ir::BinaryOp::{AShr, Add, And, LShr, Mul, Or, Shl, Xor};
use ir::{BinaryOp, InstId, IntPredicate, Position, TypeId, Value, Values, low_bits};

use super::splitter::{LIMB_BITS, Splitter, limb_count};

/// The bits of the last limb that lie above an integer's width.
pub fn spare_bits(bits: u32) -> u32 {
    bits.next_multiple_of(LIMB_BITS) - bits
}

pub struct Sum {
    pub limbs: Values,
    /// An `i1`. After a subtraction it is set if nothing was borrowed.
    pub carry: Value,
}

pub struct Division {
    pub quotient: Values,
    pub remainder: Values,
}

impl Splitter<'_, '_> {
    pub fn keep_low_bits(&mut self, limb: Value, bits: u32) -> Value {
        if bits == LIMB_BITS {
            limb
        } else {
            self.builder.binary_int(And, limb, low_bits(bits))
        }
    }

    /// The low `bits` bits.
    pub fn wrap(&mut self, limbs: &[Value], bits: u32) -> Values {
        let last = limb_count(bits) - 1;
        let mut wrapped = Values::from_slice(&limbs[..=last]);
        wrapped[last] = self.keep_low_bits(limbs[last], LIMB_BITS - spare_bits(bits));
        wrapped
    }

    pub fn zero_extend(&mut self, limbs: &[Value], count: usize) -> Values {
        let mut extended = Values::from_slice(limbs);
        extended.resize(count, self.builder.i32(0));
        extended
    }

    /// An integer of `bits` bits in `count` limbs, with its sign in all the bits above.
    pub fn sign_extend(&mut self, limbs: &[Value], bits: u32, count: usize) -> Values {
        let last = limbs.len() - 1;
        let spare = u64::from(spare_bits(bits));
        let raised = self.builder.binary_int(Shl, limbs[last], spare);
        let mut extended = Values::from_slice(limbs);
        extended[last] = self.builder.binary_int(AShr, raised, spare);
        let sign = self.sign_limb(&extended);
        extended.resize(count, sign);
        extended
    }

    /// A limb with the highest bit of `limbs` in all its bits.
    pub fn sign_limb(&mut self, limbs: &[Value]) -> Value {
        self.builder
            .binary_int(AShr, limbs[limbs.len() - 1], (LIMB_BITS - 1).into())
    }

    pub fn is_negative(&mut self, limbs: &[Value]) -> Value {
        self.builder
            .icmp_int(IntPredicate::Slt, limbs[limbs.len() - 1], 0)
    }

    pub fn select(&mut self, condition: Value, then: &[Value], otherwise: &[Value]) -> Values {
        then.iter()
            .zip(otherwise)
            .map(|(&then, &otherwise)| self.builder.select(condition, then, otherwise))
            .collect()
    }

    pub fn bitwise(&mut self, op: BinaryOp, left: &[Value], right: &[Value]) -> Values {
        left.iter()
            .zip(right)
            .map(|(&left, &right)| self.builder.binary(op, left, right))
            .collect()
    }

    pub fn complement(&mut self, limbs: &[Value]) -> Values {
        limbs
            .iter()
            .map(|&limb| self.builder.binary_int(Xor, limb, u64::MAX))
            .collect()
    }

    pub fn add(&mut self, left: &[Value], right: &[Value]) -> Sum {
        self.add_with_carry(left, right, false)
    }

    pub fn subtract(&mut self, left: &[Value], right: &[Value]) -> Sum {
        let complement = self.complement(right);
        self.add_with_carry(left, &complement, true)
    }

    fn add_with_carry(&mut self, left: &[Value], right: &[Value], carry: bool) -> Sum {
        let mut carry = self.builder.int(TypeId::I1, carry.into());
        let mut limbs = Values::new();
        for (&left, &right) in left.iter().zip(right) {
            let partial = self.builder.binary(Add, left, right);
            let carried = self.builder.resize(carry, TypeId::I32, false);
            let sum = self.builder.binary(Add, partial, carried);
            let partial_wrapped = self.builder.icmp(IntPredicate::Ult, partial, left);
            let sum_wrapped = self.builder.icmp(IntPredicate::Ult, sum, partial);
            carry = self.builder.binary(Or, partial_wrapped, sum_wrapped);
            limbs.push(sum);
        }
        Sum { limbs, carry }
    }

    pub fn negate_if(&mut self, condition: Value, limbs: &[Value]) -> Values {
        let zero = self.zero_extend(&[], limbs.len());
        let negated = self.subtract(&zero, limbs).limbs;
        self.select(condition, &negated, limbs)
    }

    /// The low limbs of the product, by long multiplication. Each step fits an `i64`, carries
    /// included.
    pub fn multiply(&mut self, left: &[Value], right: &[Value]) -> Values {
        let mut product = self.zero_extend(&[], left.len());
        for (row, &factor) in left.iter().enumerate() {
            let factor = self.builder.resize(factor, TypeId::I64, false);
            let mut carry = self.builder.zero(TypeId::I64);
            for (sum, &other) in product[row..].iter_mut().zip(right) {
                let other = self.builder.resize(other, TypeId::I64, false);
                let earlier = self.builder.resize(*sum, TypeId::I64, false);
                let step = self.builder.binary(Mul, factor, other);
                let step = self.builder.binary(Add, step, earlier);
                let step = self.builder.binary(Add, step, carry);
                *sum = self.builder.resize(step, TypeId::I32, false);
                carry = self.builder.binary_int(LShr, step, LIMB_BITS.into());
            }
        }
        product
    }

    /// Unsigned long division, as a loop that finds one bit in each iteration. The builder goes on
    /// after the loop.
    pub fn divide(&mut self, dividend: &[Value], divisor: &[Value]) -> Option<Division> {
        let Position::Before(next) = self.builder.position else {
            return None;
        };
        let count = dividend.len();
        let start = self.builder.body.block_of(next)?;
        let end = self.builder.body.split_before(next)?;
        let loop_block = self.builder.body.add_block_after(start);
        self.builder.at_end(start).branch(loop_block);

        // The dividend moves up into the remainder, and the quotient comes in behind it.
        let first_state = self.zero_extend(dividend, 2 * count);
        let state_phis: Vec<InstId> = first_state
            .iter()
            .map(|_| self.builder.phi(loop_block, TypeId::I32))
            .collect();
        let counter = self.builder.phi(loop_block, TypeId::I32);
        self.builder.at_end(loop_block);
        let state: Values = state_phis.iter().map(|&phi| phi.into()).collect();
        let one = self.builder.i32(1);
        let shifted = self.shift_left(&state, one);
        let (quotient, remainder) = shifted.split_at(count);
        let difference = self.subtract(remainder, divisor);
        let remainder = self.select(difference.carry, &difference.limbs, remainder);
        let digit = self.builder.resize(difference.carry, TypeId::I32, false);
        let mut quotient = Values::from_slice(quotient);
        quotient[0] = self.builder.binary(Or, quotient[0], digit);

        let bits_done = self.builder.binary(Add, counter.into(), one);
        let bits = count as u64 * u64::from(LIMB_BITS);
        let has_more = self.builder.icmp_int(IntPredicate::Ult, bits_done, bits);
        self.builder.branch_if(has_more, loop_block, end);
        let zero = self.builder.i32(0);
        let body = &mut *self.builder.body;
        body.add_incoming(counter, zero, start);
        body.add_incoming(counter, bits_done, loop_block);
        for (index, &next_state) in quotient.iter().chain(&remainder).enumerate() {
            body.add_incoming(state_phis[index], first_state[index], start);
            body.add_incoming(state_phis[index], next_state, loop_block);
        }
        self.builder.at(Position::Before(next));
        Some(Division {
            quotient,
            remainder,
        })
    }

    /// Shifts left by `amount`, which is an `i32` below the number of bits in the limbs.
    pub fn shift_left(&mut self, limbs: &[Value], amount: Value) -> Values {
        let reversed: Values = limbs.iter().rev().copied().collect();
        let zero = self.builder.i32(0);
        let mut shifted = self.shift_to_start(&reversed, amount, zero, [Shl, LShr]);
        shifted.reverse();
        shifted
    }

    /// Shifts right by the `i32` `amount`, with the limb `fill` coming in from above.
    pub fn shift_right(&mut self, limbs: &[Value], amount: Value, fill: Value) -> Values {
        self.shift_to_start(limbs, amount, fill, [LShr, Shl])
    }

    /// Moves bits toward the start of the list: whole limbs by each bit of the amount, and then the
    /// rest.
    fn shift_to_start(
        &mut self,
        limbs: &[Value],
        amount: Value,
        fill: Value,
        [shift, opposite_shift]: [BinaryOp; 2],
    ) -> Values {
        let mut limbs = Values::from_slice(limbs);
        let moved_by = |limbs: &[Value], step: usize| -> Values {
            (0..limbs.len())
                .map(|index| limbs.get(index + step).copied().unwrap_or(fill))
                .collect()
        };
        let mut step = 1;
        while step < limbs.len() {
            let bit = self
                .builder
                .binary_int(And, amount, step as u64 * u64::from(LIMB_BITS));
            let is_set = self.builder.icmp_int(IntPredicate::Ne, bit, 0);
            limbs = self.select(is_set, &moved_by(&limbs, step), &limbs);
            step *= 2;
        }
        let within = self.builder.binary_int(And, amount, (LIMB_BITS - 1).into());
        let rest = self.builder.binary_int(Xor, within, (LIMB_BITS - 1).into());
        let mut shifted = Values::new();
        for (&limb, next) in limbs.iter().zip(moved_by(&limbs, 1)) {
            let kept = self.builder.binary(shift, limb, within);
            // In two steps, since a shift by the whole width of a limb is undefined.
            let entering = self.builder.binary_int(opposite_shift, next, 1);
            let entering = self.builder.binary(opposite_shift, entering, rest);
            shifted.push(self.builder.binary(Or, kept, entering));
        }
        shifted
    }

    /// Compares two integers: the highest limb that differs decides. Only the last has a sign.
    pub fn compare_limbs(
        &mut self,
        predicate: IntPredicate,
        left: &[Value],
        right: &[Value],
    ) -> Value {
        let unsigned = match predicate {
            IntPredicate::Sgt => IntPredicate::Ugt,
            IntPredicate::Sge => IntPredicate::Uge,
            IntPredicate::Slt => IntPredicate::Ult,
            IntPredicate::Sle => IntPredicate::Ule,
            other => other,
        };
        let mut holds = self.builder.icmp(unsigned, left[0], right[0]);
        for index in 1..left.len() {
            let predicate = if index == left.len() - 1 {
                predicate
            } else {
                unsigned
            };
            let holds_here = self.builder.icmp(predicate, left[index], right[index]);
            let is_tied = self
                .builder
                .icmp(IntPredicate::Eq, left[index], right[index]);
            holds = self.builder.select(is_tied, holds, holds_here);
        }
        holds
    }

    /// `Ctlz` or `Cttz` as an `i32`, of limbs that are listed from the end at which the count
    /// stops.
    pub fn count_zeros(
        &mut self,
        intrinsic: Intrinsic,
        limbs: impl Iterator<Item = Value>,
    ) -> Value {
        let zero_is_poison = self.builder.zero(TypeId::I1);
        let mut total = self.builder.i32(0);
        for limb in limbs {
            let within_limb = self.call(intrinsic, &[limb, zero_is_poison]);
            let is_empty = self.builder.icmp_int(IntPredicate::Eq, limb, 0);
            let past_limb = self.builder.binary_int(Add, total, LIMB_BITS.into());
            total = self.builder.select(is_empty, past_limb, within_limb);
        }
        total
    }
}
