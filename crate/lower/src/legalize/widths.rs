//! Moves integer arithmetic into `i32` and `i64`.
//!
//! An `iN` lives in the low bits of the next of those. The bits above are left as they fall, and
//! are cleared or filled with the sign only for an instruction that would see them. A load, a store
//! or a call keeps its types, and gets casts.

use ir::BinaryOp::{AShr, And, LShr, Or, SDiv, SRem, Shl, UDiv, URem, Xor};
use ir::{
    BinaryOp, BlockId, Builder, CastOp, Flags, Inst, InstId, Op, Position, SecondaryMap, TypeId,
    Value, low_bits,
};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Result};

use self::Upper::{Anything, Sign, Zeros};
use super::low_bits::only_low_bits_matter;

/// The integer widths that a module may compute with.
#[derive(Clone, Copy)]
pub struct LegalWidths {
    pub has_16_bit: bool,
}

impl LegalWidths {
    /// The width of an integer type, if it is not one of these.
    pub fn illegal_width(self, builder: &Builder, ty: TypeId) -> Option<u32> {
        match builder.module.types.int_bits(ty)? {
            1 | 32 | 64 => None,
            16 if self.has_16_bit => None,
            width => Some(width),
        }
    }
}

/// What the bits above a value's own width hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Upper {
    Anything,
    Zeros,
    Sign,
}

/// An instruction that has been given another type.
#[derive(Clone, Copy)]
struct Retyped {
    /// How many low bits hold its value.
    width: u32,
    upper: Upper,
}

struct Retyper<'a, 'b> {
    builder: &'a mut Builder<'b>,
    legal: LegalWidths,
    retyped: SecondaryMap<InstId, Option<Retyped>>,
    /// The casts of values that keep their types. Each stands right after its value, so that any
    /// use can have it.
    casts: FxHashMap<(Value, TypeId, Upper), Value>,
    /// The position after each block's phis, found once since there may be many.
    after_phis: SecondaryMap<BlockId, Option<Position>>,
}

/// Retypes the blocks in `order`, which is the reverse post-order of all the function's blocks.
pub fn retype(builder: &mut Builder, order: &[BlockId], legal: LegalWidths) -> Result<()> {
    let mut insts = Vec::new();
    let mut after_phis = SecondaryMap::new();
    for &block in order {
        insts.extend(builder.body.block_insts(block));
        after_phis[block] = Some(builder.body.after_phis(block));
    }
    let can_narrow = only_low_bits_matter(builder, &insts);
    let mut retyper = Retyper {
        builder,
        legal,
        retyped: SecondaryMap::new(),
        casts: FxHashMap::default(),
        after_phis,
    };
    for &inst in &insts {
        retyper.choose_type(inst, can_narrow[inst])?;
    }
    for &inst in &insts {
        retyper.convert_operands(inst);
    }
    // A cast that now does nothing had to stay this long, to tell its users the width.
    for inst in insts {
        let Inst { op, ty, .. } = builder.body[inst];
        if let (Op::Cast(_), &[value]) = (op, builder.body.operands(inst))
            && builder.module.types.int_bits(ty).is_some()
            && builder.type_of(value) == ty
        {
            builder.body.replace(inst, value);
        }
    }
    Ok(())
}

/// The legal type whose low bits hold an integer of this width.
fn promoted_type(width: u32) -> TypeId {
    if width <= 32 {
        TypeId::I32
    } else {
        TypeId::I64
    }
}

impl Retyper<'_, '_> {
    fn illegal_width(&self, value: Value) -> Option<u32> {
        self.legal
            .illegal_width(self.builder, self.builder.type_of(value))
    }

    fn retyped(&self, value: Value) -> Option<Retyped> {
        self.retyped[value.as_inst()?]
    }

    /// The type that an instruction's first operand is computed with.
    fn operand_type(&self, inst: InstId) -> TypeId {
        let operand = self.builder.body.operand(inst, 0);
        self.illegal_width(operand)
            .map_or(self.builder.type_of(operand), promoted_type)
    }

    fn choose_type(&mut self, inst: InstId, can_narrow: bool) -> Result<()> {
        let width = if can_narrow {
            Some(32)
        } else {
            self.illegal_width(inst.into())
        };
        self.check_widths(inst, width)?;
        let op = self.builder.body[inst].op;
        let is_arithmetic = matches!(op, Op::Binary(_) | Op::Select | Op::Phi | Op::Cast(_));
        if let Some(width) = width
            && is_arithmetic
            && op != Op::Cast(CastOp::Bitcast)
        {
            let upper = Anything;
            self.retyped[inst] = Some(Retyped { width, upper });
            self.builder.body.set_type(inst, promoted_type(width));
            self.builder.body.set_flags(inst, Flags::empty());
        }
        Ok(())
    }

    /// Refuses a result, constant or argument that no legal type holds.
    fn check_widths(&self, inst: InstId, result_width: Option<u32>) -> Result<()> {
        let mut widest = result_width;
        for &operand in self.builder.body.operands(inst) {
            if operand.as_inst().is_none() {
                widest = widest.max(self.illegal_width(operand));
            }
        }
        let Some(bits @ 65..) = widest else {
            return Ok(());
        };
        let message = format!("DXIL has no i{bits}: its integers end at 64 bits");
        let help = "compute the high and the low half as two i64 values";
        let error = Diagnostic::error(Code::Unsupported, message);
        Err(error.at(self.builder.body[inst].span).help(help).into())
    }

    /// Gives an instruction the operands that it needs, and notes what its own upper bits hold.
    fn convert_operands(&mut self, inst: InstId) {
        let Inst { op, ty, .. } = self.builder.body[inst];
        let is_retyped = self.retyped[inst].is_some();
        self.builder.before(inst);
        let upper = match op {
            Op::Binary(op) if is_retyped => self.convert_binary(inst, op),
            Op::Select if is_retyped => {
                let arms = [1, 2].map(|index| self.convert(inst, index, ty, Anything));
                if arms == [Zeros, Zeros] {
                    Zeros
                } else {
                    Anything
                }
            }
            Op::Phi if is_retyped => self.convert_all(inst, ty, Anything),
            Op::ICmp(predicate) if predicate.is_signed() => {
                self.convert_all(inst, self.operand_type(inst), Sign)
            }
            Op::ICmp(_) | Op::Switch => self.convert_all(inst, self.operand_type(inst), Zeros),
            Op::Cast(op) if op != CastOp::Bitcast => self.convert_cast(inst, op),
            _ => return self.restore_operands(inst),
        };
        if let Some(retyped) = &mut self.retyped[inst] {
            retyped.upper = upper;
        }
    }

    fn convert_binary(&mut self, inst: InstId, op: BinaryOp) -> Upper {
        let (left_needs, right_needs) = match op {
            UDiv | URem | LShr => (Zeros, Zeros),
            SDiv | SRem => (Sign, Sign),
            AShr => (Sign, Zeros),
            Shl => (Anything, Zeros),
            _ => (Anything, Anything),
        };
        let ty = self.builder.body[inst].ty;
        let left = self.convert(inst, 0, ty, left_needs);
        let right = self.convert(inst, 1, ty, right_needs);
        match (op, left, right) {
            (And, Zeros, _) | (And, _, Zeros) | (Or | Xor, Zeros, Zeros) => Zeros,
            _ => left_needs,
        }
    }

    fn convert_cast(&mut self, inst: InstId, op: CastOp) -> Upper {
        let upper = match op {
            CastOp::ZExt | CastOp::UiToFp => Zeros,
            CastOp::SExt | CastOp::SiToFp => Sign,
            _ => Anything,
        };
        let from = self.operand_type(inst);
        self.convert(inst, 0, from, upper);
        let Builder { module, body, .. } = self.builder;
        if let Some(from) = module.types.int_bits(from)
            && let Some(to) = module.types.int_bits(body[inst].ty)
        {
            let op = match op {
                _ if to < from => CastOp::Trunc,
                CastOp::SExt => CastOp::SExt,
                _ => CastOp::ZExt,
            };
            body.set_op(inst, Op::Cast(op));
            body.set_flags(inst, Flags::empty());
        }
        upper
    }

    /// Gives an instruction that keeps its types the operands that it had.
    fn restore_operands(&mut self, inst: InstId) {
        for (index, value) in self.builder.body.operand_list(inst).into_iter().enumerate() {
            if let Some(Retyped { width, .. }) = self.retyped(value) {
                let ty = self.builder.module.types.int(width);
                let narrow = self.builder.cast(CastOp::Trunc, value, ty);
                self.builder.body.set_operand(inst, index, narrow);
            }
        }
    }

    /// Converts every operand that is not a block.
    fn convert_all(&mut self, inst: InstId, ty: TypeId, upper: Upper) -> Upper {
        for index in 0..self.builder.body.operands(inst).len() {
            if self.builder.body.operand(inst, index).as_block().is_none() {
                self.convert(inst, index, ty, upper);
            }
        }
        upper
    }

    /// Makes an operand a `ty` with the `needed` upper bits, and tells what those now hold.
    fn convert(&mut self, inst: InstId, index: usize, ty: TypeId, needed: Upper) -> Upper {
        let mut value = self.builder.body.operand(inst, index);
        let mut upper = if needed == Sign { Sign } else { Zeros };
        if let Some(retyped) = self.retyped(value) {
            if needed == Anything {
                upper = retyped.upper;
            } else if needed != retyped.upper {
                value = self.extend_in_place(value, retyped.width, needed);
            }
        }
        if self.builder.type_of(value) != ty {
            value = self.cast_once(value, ty, upper);
        }
        self.builder.body.set_operand(inst, index, value);
        upper
    }

    fn extend_in_place(&mut self, value: Value, width: u32, upper: Upper) -> Value {
        if upper == Zeros {
            return self.builder.binary_int(And, value, low_bits(width));
        }
        let spare_bits = u64::from(width.next_multiple_of(32) - width);
        let raised = self.builder.binary_int(Shl, value, spare_bits);
        self.builder.binary_int(AShr, raised, spare_bits)
    }

    fn cast_once(&mut self, value: Value, ty: TypeId, upper: Upper) -> Value {
        if let Some(&cast) = self.casts.get(&(value, ty, upper)) {
            return cast;
        }
        let position = self.builder.position;
        self.builder.position = self.after_definition(value).unwrap_or(position);
        // An extension that other users still need is no reason to go by way of 64 bits.
        let source = match self.builder.body.definition(value) {
            Some((Op::Cast(CastOp::ZExt | CastOp::SExt), &[narrow]))
                if self.builder.type_of(narrow) == ty
                    && self.retyped(value).is_none()
                    && self.retyped(narrow).is_none() =>
            {
                narrow
            }
            _ => value,
        };
        let cast = self.builder.resize(source, ty, upper == Sign);
        self.builder.position = position;
        self.casts.insert((value, ty, upper), cast);
        cast
    }

    /// The first position at which a value can be used.
    fn after_definition(&self, value: Value) -> Option<Position> {
        let body = &*self.builder.body;
        match value.as_inst() {
            Some(phi) if body[phi].op == Op::Phi => self.after_phis[body.block_of(phi)?],
            Some(inst) => Some(body.after(inst)),
            None => self.after_phis[body.entry_block()?],
        }
    }
}
