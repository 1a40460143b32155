//! A pointer as a base and a byte offset, however its GEPs are spelled.

use ir::{BinaryOp, Body, Builder, CastOp, ConstKind, Flags, Module, Op, TypeId, Value, Values};
use smallvec::SmallVec;

/// How many instructions back a fact about an index is looked for.
const LOOK_BACK: u32 = 4;

/// `index * scale` bytes. The index has any width, and is signed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub index: Value,
    pub scale: i32,
}

/// `constant` plus each term, in 32 bits.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Offset {
    pub constant: i32,
    pub terms: SmallVec<[Term; 2]>,
}

/// A pointer as a base and an offset. It names index values, so it is stale once one of those is
/// replaced.
#[derive(Clone)]
pub struct Address {
    /// The first value that is no GEP or pointer cast: a variable, an argument, a call, a phi, a
    /// select.
    pub base: Value,
    pub offset: Offset,
}

impl Address {
    /// Follows `pointer` back to its base. That takes time for each GEP on the way, and `sroa`
    /// keeps those chains short.
    pub fn of(module: &Module, body: &Body, pointer: Value) -> Address {
        let mut address = Address {
            base: pointer,
            offset: Offset::default(),
        };
        // In unreachable code a GEP can be its own base.
        for _ in 0..body.inst_count() + module.constants.len() {
            let (op, operands): (Op, Values) =
                if let Some((op, operands)) = body.definition(address.base) {
                    (op, operands.into())
                } else if let Some(ConstKind::Expr { op, operands, .. }) =
                    module.const_kind(address.base)
                {
                    (
                        *op,
                        operands.iter().map(|&operand| operand.into()).collect(),
                    )
                } else {
                    break;
                };
            match op {
                Op::Gep { source } => {
                    address
                        .offset
                        .add_indices(module, body, source, &operands[1..])
                }
                Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => {}
                _ => break,
            }
            address.base = operands[0];
        }
        address
    }
}

impl Offset {
    /// The offset, if it is known.
    pub fn as_constant(&self) -> Option<i32> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// The offset that lies `bytes` after this one.
    pub fn plus(&self, bytes: i32) -> Offset {
        Offset {
            constant: self.constant.wrapping_add(bytes),
            terms: self.terms.clone(),
        }
    }

    fn add_indices(&mut self, module: &Module, body: &Body, source: TypeId, indices: &[Value]) {
        let mut ty = source;
        for (position, &index) in indices.iter().enumerate() {
            if position > 0 {
                let outer = ty;
                let field = module.as_int(index).unwrap_or(0);
                ty = module.types.member(outer, field).unwrap_or(outer);
                if let Some(&start) = module.types.field_offsets(outer).get(field as usize) {
                    self.constant = self.constant.wrapping_add(start as i32);
                    continue;
                }
            }
            self.add_term(module, body, index, module.types.size(ty) as i32);
        }
    }

    /// Adds `index * scale`. A constant factor of the index moves into the scale, where it cannot
    /// have wrapped.
    pub fn add_term(&mut self, module: &Module, body: &Body, mut index: Value, mut scale: i32) {
        for _ in 0..LOOK_BACK {
            let Some((inner, factor)) = as_product(module, body, index) else {
                break;
            };
            index = inner;
            scale = scale.wrapping_mul(factor);
        }
        if let Some(constant) = module.as_signed(index) {
            self.constant = self
                .constant
                .wrapping_add(scale.wrapping_mul(constant as i32));
        } else if scale != 0 && !module.is_undefined(index) {
            self.terms.push(Term { index, scale });
        }
    }

    /// The greatest number known to divide the sum of the terms; 0 if there are none.
    pub fn stride(&self, module: &Module, body: &Body) -> u32 {
        self.terms.iter().fold(0, |stride, term| {
            let scale = term.scale.unsigned_abs();
            let zeros = known_low_zeros(module, body, term.index);
            gcd(stride, scale << zeros.min(scale.leading_zeros()))
        })
    }

    /// The offset divided by `unit` and rounded down, if that needs no division at run time.
    pub fn divided(&self, unit: u32) -> Option<Offset> {
        let unit = i32::try_from(unit).ok().filter(|&unit| unit > 0)?;
        let divide = |term: &Term| {
            (term.scale % unit == 0).then_some(Term {
                scale: term.scale / unit,
                ..*term
            })
        };
        let terms = self.terms.iter().map(divide).collect::<Option<_>>()?;
        Some(Offset {
            constant: self.constant.div_euclid(unit),
            terms,
        })
    }

    /// The offset divided by `unit` and rounded down, as an `i32`. A constant one makes no
    /// instruction.
    pub fn emit(&self, builder: &mut Builder, unit: u32) -> Value {
        if let Some(quotient) = self.divided(unit) {
            return quotient.emit_sum(builder);
        }
        let bytes = self.emit_sum(builder);
        if unit.is_power_of_two() {
            builder.binary_int(BinaryOp::LShr, bytes, unit.ilog2().into())
        } else {
            builder.binary_int(BinaryOp::UDiv, bytes, unit.into())
        }
    }

    /// Computes the offset. The outermost GEP's terms come first in the list and last in the sum,
    /// so that neighbours share a prefix.
    fn emit_sum(&self, builder: &mut Builder) -> Value {
        let mut sum = None;
        for term in self.terms.iter().rev() {
            let index = builder.resize(term.index, TypeId::I32, true);
            let product = match term.scale as u32 {
                1 => index,
                scale if scale.is_power_of_two() => {
                    builder.binary_int(BinaryOp::Shl, index, scale.ilog2().into())
                }
                scale => builder.binary_int(BinaryOp::Mul, index, scale.into()),
            };
            sum = Some(sum.map_or(product, |sum| builder.binary(BinaryOp::Add, sum, product)));
        }
        match (sum, self.constant as u32) {
            (None, constant) => builder.i32(constant),
            (Some(sum), 0) => sum,
            (Some(sum), constant) => builder.binary_int(BinaryOp::Add, sum, constant.into()),
        }
    }
}

/// An integer as `index * factor`, if the instruction that makes it is a product or an extension
/// that cannot wrap in 32 bits.
fn as_product(module: &Module, body: &Body, value: Value) -> Option<(Value, i32)> {
    let inst = value.as_inst()?;
    let cannot_wrap = body[inst].flags.intersects(Flags::NUW | Flags::NSW);
    let (index, factor) = match (body[inst].op, body.operands(inst)) {
        (Op::Cast(CastOp::ZExt | CastOp::SExt), &[narrow]) => (narrow, 1),
        (Op::Binary(op), &[left, right]) if cannot_wrap => match (op, module.as_int(right)?) {
            (BinaryOp::Shl, shift @ 0..31) => (left, 1 << shift),
            (BinaryOp::Mul, factor) => (left, factor as i32),
            _ => return None,
        },
        _ => return None,
    };
    let bits = module.types.int_bits(body.type_of(module, index))?;
    (bits >= 32).then_some((index, factor))
}

/// How many low bits of an integer are known to be zero, up to 31.
pub fn known_low_zeros(module: &Module, body: &Body, value: Value) -> u32 {
    low_zeros_within(module, body, value, LOOK_BACK)
}

fn low_zeros_within(module: &Module, body: &Body, value: Value, depth: u32) -> u32 {
    let zeros = |value| low_zeros_within(module, body, value, depth - 1);
    let definition = if depth > 0 {
        body.definition(value)
    } else {
        None
    };
    let count = match definition {
        Some((Op::Cast(CastOp::ZExt | CastOp::SExt | CastOp::Trunc), &[from])) => zeros(from),
        Some((Op::Select, &[_, then, otherwise])) => zeros(then).min(zeros(otherwise)),
        Some((Op::Binary(op), &[left, right])) => match op {
            BinaryOp::Shl => zeros(left) + module.as_int(right).unwrap_or(0).min(31) as u32,
            BinaryOp::Mul => zeros(left) + zeros(right),
            BinaryOp::And => zeros(left).max(zeros(right)),
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::Or | BinaryOp::Xor => {
                zeros(left).min(zeros(right))
            }
            _ => 0,
        },
        _ => module.as_int(value).map_or(0, u64::trailing_zeros),
    };
    count.min(31)
}

/// The greatest common divisor. That of 0 and `n` is `n`.
pub fn gcd(mut left: u32, mut right: u32) -> u32 {
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}
