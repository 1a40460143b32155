//! How a handle or a pointer is made, apart from the numbers that go into it, so that it can be
//! made again elsewhere.

use super::{is_step, makes_pointer};
use dxil::analysis::address::Offset;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::*;

/// The argument of a call that makes a handle which picks from its range.
const INDEX: usize = 3;

/// One instruction. `None` is the link before it if it is the first operand, and otherwise the next
/// ingredient.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Link {
    op: Op,
    ty: TypeId,
    operands: Vec<Option<Value>>,
}

/// From the call that makes the handle on. It is empty for a value that is its own only ingredient.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Recipe(Vec<Link>);

impl Recipe {
    /// The recipe of `value`, and its ingredients.
    pub fn of(builder: &Builder, intrinsics: &Intrinsics, value: Value) -> (Recipe, Values) {
        let (module, body) = (&*builder.module, &*builder.body);
        let (mut chain, mut cursor) = (Vec::new(), value.as_inst());
        loop {
            let Some(inst) = cursor.filter(|_| chain.len() <= body.inst_count()) else {
                return (Recipe::default(), Values::from_slice(&[value]));
            };
            chain.push(inst);
            cursor = match intrinsics.called_by(body, inst) {
                Some(called) if called.creates_handle() => break,
                called if called.is_some_and(makes_pointer) || is_step(body[inst].op) => {
                    body.operand(inst, 0).as_inst()
                }
                _ => None,
            };
        }
        let (mut recipe, mut ingredients) = (Recipe::default(), Values::new());
        for &inst in chain.iter().rev() {
            let (args, is_first) = (body.call_args(inst), recipe.0.is_empty());
            // A constant index is an ingredient too, so that the elements of one resource or array
            // share a recipe.
            let index = match intrinsics.called_by(body, inst) {
                Some(Intrinsic::HandleFromHeap) => Some(0),
                Some(Intrinsic::GetPointer) => {
                    Some(1).filter(|_| module.types.space(body[inst].ty) == Some(0))
                }
                Some(called) if called.creates_handle() => {
                    Some(INDEX).filter(|_| module.as_int(args[2]) != Some(1))
                }
                _ => None,
            };
            let operand = |(at, &arg): (usize, &Value)| {
                let is_ingredient =
                    (at > 0 || is_first) && (arg.as_const().is_none() || Some(at) == index);
                ingredients.extend(is_ingredient.then_some(arg));
                Some(arg).filter(|_| !is_ingredient && (at > 0 || is_first))
            };
            let op = body[inst].op.callee().map_or(body[inst].op, Op::call);
            recipe.0.push(Link {
                op,
                ty: body[inst].ty,
                operands: args.iter().enumerate().map(operand).collect(),
            });
        }
        (recipe, ingredients)
    }

    pub fn make(
        &self,
        builder: &mut Builder,
        intrinsics: &mut Intrinsics,
        ingredients: &[Value],
    ) -> Value {
        let (mut made, mut rest) = (None, ingredients.iter().copied());
        for link in &self.0 {
            let mut operands = Values::new();
            for operand in &link.operands {
                let Some(mut value) = operand.or_else(|| made.take()).or_else(|| rest.next())
                else {
                    break;
                };
                // Which way a lane came is not known to be the same across the wave.
                if std::ptr::eq(link, &self.0[0])
                    && value.as_const().is_none()
                    && builder.type_of(value) == TypeId::I32
                {
                    value =
                        intrinsics.call(builder, Intrinsic::NonUniformIndex, TypeId::I32, &[value]);
                }
                operands.push(value);
            }
            made = Some(builder.emit(link.op, link.ty, &operands));
        }
        made.unwrap_or_else(|| ingredients[0])
    }
}

/// `pointer`, moved by `offset`, with a GEP for each term so that its scale still shows.
pub fn displace(builder: &mut Builder, mut pointer: Value, offset: &Offset) -> Value {
    for term in &offset.terms {
        let unit = builder
            .module
            .types
            .array(TypeId::I8, (term.scale as u32).into());
        pointer = builder.gep(unit, pointer, &[term.index]);
    }
    builder.offset_pointer(pointer, offset.constant as u64)
}
