//! Moves integer arithmetic into `i32` and `i64`.
//!
//! An `iN` lives in the low bits of the next of those. The bits above are left as they fall, and
//! are cleared or filled with the sign only for an instruction that would see them. A load, a store
//! or a call keeps its types, and gets casts.

use BinaryOp::*;
use rustc_hash::FxHashMap;

use super::low_bits::only_low_bits_matter;
use ir::*;
use source::{Code, Diagnostic, Result};

/// What the bits above a value's own width hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Upper {
    Anything,
    Zeros,
    Sign,
}

use Upper::*;

/// An instruction that has been given another type.
#[derive(Clone, Copy)]
struct Moved {
    width: u32,
    upper: Upper,
}

struct Retyper<'a, 'b> {
    builder: &'a mut Builder<'b>,
    odd_types: &'a [bool],
    moved: Vec<Option<Moved>>,
    /// The casts of values that keep their types. Each stands right after its value, so that any
    /// use can have it.
    casts: FxHashMap<(Value, TypeId, Upper), Value>,
    /// By block: the place after its phis.
    starts: Vec<Position>,
}

/// `order` is the reverse post-order of the blocks, which are all reachable.
pub fn retype(builder: &mut Builder, order: &[BlockId], odd_types: &[bool]) -> Result<()> {
    let insts: Vec<_> = order
        .iter()
        .flat_map(|&block| builder.body.block_insts(block))
        .collect();
    let is_low = only_low_bits_matter(builder, &insts);
    let starts = (0..builder.body.block_count())
        .map(|block| builder.body.after_phis(BlockId::new(block)))
        .collect();
    let (moved, casts) = (vec![None; is_low.len()], FxHashMap::default());
    let mut retyper = Retyper {
        builder,
        odd_types,
        moved,
        casts,
        starts,
    };
    insts
        .iter()
        .try_for_each(|&inst| retyper.choose_type(inst, is_low[inst.index()]))?;
    insts.iter().for_each(|&inst| retyper.mend_operands(inst));
    // A cast that now does nothing had to stay this long, to tell its users the width.
    for inst in insts {
        if let (Op::Cast(_), &[value]) = (builder.body[inst].op, builder.body.operands(inst))
            && builder
                .module
                .types
                .int_bits(builder.body[inst].ty)
                .is_some()
            && builder.type_of(value) == builder.body[inst].ty
        {
            builder.body.replace(inst, value);
        }
    }
    Ok(())
}

fn holder(width: u32) -> TypeId {
    if width <= 32 {
        TypeId::I32
    } else {
        TypeId::I64
    }
}

impl Retyper<'_, '_> {
    fn odd_width(&self, ty: TypeId) -> Option<u32> {
        self.builder
            .module
            .types
            .int_bits(ty)
            .filter(|_| self.odd_types.get(ty.index()) == Some(&true))
    }

    fn moved(&self, value: impl Into<Value>) -> Option<Moved> {
        *self.moved.get(value.into().as_inst()?.index())?
    }

    /// The type that a value is computed with.
    fn working_type(&self, value: Value) -> TypeId {
        let ty = self.builder.type_of(value);
        self.odd_width(ty).map_or(ty, holder)
    }

    fn choose_type(&mut self, inst: InstId, is_low: bool) -> Result<()> {
        let Inst { op, ty, span, .. } = self.builder.body[inst];
        let width = if is_low { Some(32) } else { self.odd_width(ty) };
        let given = self
            .builder
            .body
            .operands(inst)
            .iter()
            .filter(|operand| operand.as_inst().is_none());
        let widest = given
            .map(|&operand| self.odd_width(self.builder.type_of(operand)))
            .fold(width, Option::max);
        if let Some(bits @ 65..) = widest {
            let error = Diagnostic::error(
                Code::Unsupported,
                format!("DXIL has no i{bits}: its integers end at 64 bits"),
            );
            return Err(error
                .at(span)
                .help("compute the high and the low half as two i64 values")
                .into());
        }
        let is_arithmetic = matches!(op, Op::Binary(_) | Op::Select | Op::Phi | Op::Cast(_));
        if let Some(width) = width.filter(|_| is_arithmetic && op != Op::Cast(CastOp::Bitcast)) {
            self.moved[inst.index()] = Some(Moved {
                width,
                upper: Anything,
            });
            self.builder.body.rewrite(
                inst,
                &Inst {
                    ty: holder(width),
                    flags: Flags::empty(),
                    ..self.builder.body[inst]
                },
            );
        }
        Ok(())
    }

    fn mend_operands(&mut self, inst: InstId) {
        let Inst { op, ty, .. } = self.builder.body[inst];
        let is_moved = self.moved(inst).is_some();
        self.builder.before(inst);
        let upper = match op {
            Op::Binary(op) if is_moved => {
                let (left, right) = match op {
                    UDiv | URem | LShr => (Zeros, Zeros),
                    SDiv | SRem => (Sign, Sign),
                    AShr => (Sign, Zeros),
                    Shl => (Anything, Zeros),
                    _ => (Anything, Anything),
                };
                let has_zeros = [
                    self.convert(inst, 0, ty, left),
                    self.convert(inst, 1, ty, right),
                ];
                match (op, has_zeros) {
                    (And, [true, _] | [_, true]) | (Or | Xor, [true, true]) => Zeros,
                    _ => left,
                }
            }
            Op::Select if is_moved => {
                if self.convert(inst, 1, ty, Anything) & self.convert(inst, 2, ty, Anything) {
                    Zeros
                } else {
                    Anything
                }
            }
            Op::Phi if is_moved => self.convert_each(inst, 2, ty, Anything),
            Op::ICmp(_) | Op::Switch => {
                let ty = self.working_type(self.builder.body.operand(inst, 0));
                let upper = if matches!(op, Op::ICmp(predicate) if predicate.is_signed()) {
                    Sign
                } else {
                    Zeros
                };
                self.convert_each(inst, if op == Op::Switch { 2 } else { 1 }, ty, upper)
            }
            Op::Cast(op) if op != CastOp::Bitcast => self.mend_cast(inst, op),
            _ => return self.restore_operands(inst),
        };
        self.moved[inst.index()]
            .iter_mut()
            .for_each(|moved| moved.upper = upper);
    }

    fn mend_cast(&mut self, inst: InstId, op: CastOp) -> Upper {
        let upper = match op {
            CastOp::ZExt | CastOp::UiToFp => Zeros,
            CastOp::SExt | CastOp::SiToFp => Sign,
            _ => Anything,
        };
        let from = self.working_type(self.builder.body.operand(inst, 0));
        self.convert(inst, 0, from, upper);
        let width = |ty| self.builder.module.types.int_bits(ty);
        if let (Some(from), Some(to)) = (width(from), width(self.builder.body[inst].ty)) {
            let extension = if op == CastOp::SExt { op } else { CastOp::ZExt };
            self.builder.body.set_op(
                inst,
                Op::Cast(if to < from { CastOp::Trunc } else { extension }),
            );
            self.builder.body.set_flags(inst, Flags::empty());
        }
        upper
    }

    /// Gives an instruction that keeps its types the operands that it had.
    fn restore_operands(&mut self, inst: InstId) {
        for (index, value) in self.builder.body.operand_list(inst).into_iter().enumerate() {
            if let Some(Moved { width, .. }) = self.moved(value) {
                let ty = self.builder.module.types.int(width);
                let narrow = self.builder.cast(CastOp::Trunc, value, ty);
                self.builder.body.set_operand(inst, index, narrow);
            }
        }
    }

    fn convert_each(&mut self, inst: InstId, step: usize, ty: TypeId, upper: Upper) -> Upper {
        (0..self.builder.body.operands(inst).len())
            .step_by(step)
            .for_each(|at| _ = self.convert(inst, at, ty, upper));
        upper
    }

    /// Makes an operand a `ty` with these upper bits, and tells whether they are known to be zeros.
    fn convert(&mut self, inst: InstId, index: usize, ty: TypeId, wanted: Upper) -> bool {
        let mut value = self.builder.body.operand(inst, index);
        let mut upper = if wanted == Sign { Sign } else { Zeros };
        match self.moved(value) {
            Some(moved) if wanted == Anything => upper = moved.upper,
            Some(moved) if wanted != moved.upper => {
                value = self.extend_in_place(value, moved.width, wanted)
            }
            _ => {}
        }
        if self.builder.type_of(value) != ty {
            value = self.cast_once(value, ty, upper);
        }
        self.builder.body.set_operand(inst, index, value);
        upper == Zeros
    }

    fn extend_in_place(&mut self, value: Value, width: u32, upper: Upper) -> Value {
        let spare = u64::from(width.next_multiple_of(32) - width);
        if upper == Zeros {
            return self.builder.binary_int(And, value, low_bits(width));
        }
        let raised = self.builder.binary_int(Shl, value, spare);
        self.builder.binary_int(AShr, raised, spare)
    }

    fn cast_once(&mut self, value: Value, ty: TypeId, upper: Upper) -> Value {
        if let Some(&cast) = self.casts.get(&(value, ty, upper)) {
            return cast;
        }
        let position = self.builder.position;
        let body = &*self.builder.body;
        let block = value
            .as_inst()
            .map_or(body.entry_block(), |inst| body.block_of(inst));
        self.builder.position = match value.as_inst().filter(|&inst| body[inst].op != Op::Phi) {
            Some(inst) => body.after(inst),
            None => block.map_or(position, |block| self.starts[block.index()]),
        };
        // An extension that other users still need is no reason to go by way of 64 bits.
        let source = match self
            .builder
            .body
            .definition(value)
            .filter(|_| self.moved(value).is_none())
        {
            Some((Op::Cast(CastOp::ZExt | CastOp::SExt), &[narrow]))
                if self.builder.type_of(narrow) == ty && self.moved(narrow).is_none() =>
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
}
