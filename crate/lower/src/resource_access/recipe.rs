//! How a handle or a pointer is made, apart from the numbers that go into it, so that it can be
//! made again elsewhere.

use dxil::analysis::address::Offset;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{Body, Builder, Inst, InstId, Op, TypeId, Value, Values};

use super::pointers::{derives_pointer, index_argument, makes_pointer};

/// The argument of a call that binds a handle which gives the size of its range of registers.
const RANGE_SIZE_ARGUMENT: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operand {
    /// The result of the link before.
    Previous,
    /// The next of the values that the recipe leaves open.
    Ingredient,
    Constant(Value),
}

/// One instruction of a recipe.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Link {
    op: Op,
    ty: TypeId,
    operands: Vec<Operand>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Recipe {
    /// The first makes the handle. A value that is its own only ingredient has none.
    links: Vec<Link>,
}

impl Recipe {
    /// The recipe of `value`, and its ingredients.
    pub fn of(builder: &Builder, intrinsics: &Intrinsics, value: Value) -> (Recipe, Values) {
        let body = &*builder.body;
        let Some(chain) = chain_to_handle(body, intrinsics, value) else {
            return (Recipe::default(), Values::from_slice(&[value]));
        };
        let mut links = Vec::new();
        let mut ingredients = Values::new();
        for &inst in chain.iter().rev() {
            // A constant index is an ingredient too, so that the elements of one resource or array
            // share a recipe.
            let index = element_argument(builder, intrinsics, inst);
            let mut operands = Vec::new();
            for (position, &arg) in body.call_args(inst).iter().enumerate() {
                if position == 0 && !links.is_empty() {
                    operands.push(Operand::Previous);
                } else if arg.as_const().is_none() || Some(position) == index {
                    operands.push(Operand::Ingredient);
                    ingredients.push(arg);
                } else {
                    operands.push(Operand::Constant(arg));
                }
            }
            let Inst { op, ty, .. } = body[inst];
            // Calls that differ only in their attributes make the same value.
            let op = op.callee().map_or(op, Op::call);
            links.push(Link { op, ty, operands });
        }
        (Recipe { links }, ingredients)
    }

    pub fn make(
        &self,
        builder: &mut Builder,
        intrinsics: &mut Intrinsics,
        ingredients: &[Value],
    ) -> Value {
        let mut previous = None;
        let mut remaining = ingredients.iter().copied();
        for link in &self.links {
            let makes_handle = previous.is_none();
            let mut operands = Values::new();
            for &operand in &link.operands {
                let value = match operand {
                    Operand::Previous => previous,
                    Operand::Ingredient => remaining.next(),
                    Operand::Constant(constant) => Some(constant),
                };
                let Some(mut value) = value else { break };
                // Which way a lane came is not known to be the same across the wave.
                if makes_handle
                    && value.as_const().is_none()
                    && builder.type_of(value) == TypeId::I32
                {
                    value =
                        intrinsics.call(builder, Intrinsic::NonUniformIndex, TypeId::I32, &[value]);
                }
                operands.push(value);
            }
            previous = Some(builder.emit(link.op, link.ty, &operands));
        }
        previous.unwrap_or_else(|| ingredients[0])
    }
}

/// The instructions from `value` back to the call that makes its handle, if there is such a call.
fn chain_to_handle(body: &Body, intrinsics: &Intrinsics, mut value: Value) -> Option<Vec<InstId>> {
    let mut chain = Vec::new();
    // In unreachable code a pointer may be derived from itself.
    while chain.len() <= body.inst_count() {
        let inst = value.as_inst()?;
        chain.push(inst);
        let called = intrinsics.called_by(body, inst);
        if called.is_some_and(Intrinsic::creates_handle) {
            return Some(chain);
        }
        if !called.is_some_and(makes_pointer) && !derives_pointer(body[inst].op) {
            return None;
        }
        value = body.operand(inst, 0);
    }
    None
}

/// Which argument picks an element of a resource, or a resource of an array or heap.
fn element_argument(builder: &Builder, intrinsics: &Intrinsics, inst: InstId) -> Option<usize> {
    let Builder { module, body, .. } = builder;
    match intrinsics.called_by(body, inst)? {
        Intrinsic::GetPointer if module.types.space(body[inst].ty) == Some(0) => Some(1),
        creator if creator.creates_handle() => {
            let has_choice = creator == Intrinsic::HandleFromHeap
                || module.as_int(body.operand(inst, RANGE_SIZE_ARGUMENT)) != Some(1);
            has_choice.then_some(index_argument(creator))
        }
        _ => None,
    }
}

/// Moves `pointer` by `offset`, with a GEP for each term so that its scale still shows.
pub fn displace(builder: &mut Builder, mut pointer: Value, offset: &Offset) -> Value {
    for term in &offset.terms {
        let bytes = u64::from(term.scale as u32);
        let unit = builder.module.types.array(TypeId::I8, bytes);
        pointer = builder.gep(unit, pointer, &[term.index]);
    }
    builder.offset_pointer(pointer, offset.constant as u64)
}
