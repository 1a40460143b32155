//! The scalars of the vectors and structs that some intrinsics still take and give.

use super::Lowering;
use ir::*;
use source::{Code, Result, fail};

#[derive(Clone, Copy)]
pub enum Scalar {
    Ready(Value),
    /// A field of what an operation gave, which is extracted only if it is used.
    Field(Value, u32),
}

/// A call's result, scalar by scalar.
pub struct Results(pub smallvec::SmallVec<[Scalar; 8]>);

impl Results {
    pub fn one(value: Value) -> Results {
        Results::ready(&[value])
    }

    pub fn ready(values: &[Value]) -> Results {
        Results(values.iter().copied().map(Scalar::Ready).collect())
    }

    pub fn fields(whole: Value, count: u32) -> Results {
        Results(
            (0..count)
                .map(|index| Scalar::Field(whole, index))
                .collect(),
        )
    }
}

impl Lowering<'_, '_> {
    /// The lanes of an operand, taken from the `insertelement`s that built it where there are such.
    pub fn lanes(&mut self, mut vector: Value) -> Values {
        let Some(count) = self
            .builder
            .module
            .types
            .lanes(self.builder.type_of(vector))
        else {
            return Values::from_slice(&[vector]);
        };
        let mut lanes: smallvec::SmallVec<[_; 8]> = smallvec::smallvec![None; count as usize];
        for _ in 0..count {
            let Some((Op::InsertElement, &[rest, value, index])) =
                self.builder.body.definition(vector)
            else {
                break;
            };
            let Some(lane) = self
                .builder
                .module
                .as_int(index)
                .and_then(|index| lanes.get_mut(index as usize))
            else {
                break;
            };
            lane.get_or_insert(value);
            vector = rest;
        }
        (0..count)
            .zip(lanes)
            .map(|(index, lane)| lane.unwrap_or_else(|| self.builder.extract(vector, index)))
            .collect()
    }

    /// Exactly `count` scalars of type `ty`: the first `used` lanes of `vector`, then `undef`.
    pub fn spread(
        &mut self,
        vector: Value,
        used: usize,
        count: usize,
        ty: TypeId,
    ) -> Result<Values> {
        let mut lanes = self.lanes(vector);
        if lanes.len() < used {
            return fail(
                Code::Intrinsic,
                self.builder.span,
                format!(
                    "this resource takes {used} coordinates here, not {}",
                    lanes.len()
                ),
            );
        }
        lanes.truncate(used);
        self.define(&mut lanes);
        lanes.resize(count, self.builder.undef(ty));
        Ok(lanes)
    }

    /// The validator refuses an undefined value where an operation reads one.
    pub fn define(&mut self, values: &mut [Value]) {
        for value in values {
            if self.builder.module.is_undefined(*value) {
                *value = self.builder.zero(self.builder.type_of(*value));
            }
        }
    }

    pub fn erase_unused_chain(&mut self, mut vector: Value) {
        let body = &mut *self.builder.body;
        while let (Some(inst), Some((Op::InsertElement, &[rest, ..]))) =
            (vector.as_inst(), body.definition(vector))
        {
            if body.is_used(inst) {
                break;
            }
            body.erase(inst);
            vector = rest;
        }
    }

    pub fn scalar(&mut self, scalar: &mut Scalar) -> Value {
        let value = match *scalar {
            Scalar::Ready(value) => value,
            Scalar::Field(whole, index) => self.builder.extract(whole, index),
        };
        *scalar = Scalar::Ready(value);
        value
    }

    /// Gives the uses of `call` to the scalars that it stands for, and erases it.
    pub fn replace(&mut self, call: InstId, Results(mut scalars): Results) -> Result<()> {
        let ty = self.builder.body[call].ty;
        if let [Scalar::Ready(value)] = scalars[..]
            && self.builder.type_of(value) == ty
            && self.builder.module.types.member_count(ty).is_none()
        {
            self.builder.replace(call, value);
            return Ok(());
        }
        let mut wanted = TypeList::new();
        scalar_types(&self.builder.module.types, ty, scalars.len(), &mut wanted);
        let type_of = |scalar: &Scalar| match *scalar {
            Scalar::Ready(value) => Some(self.builder.type_of(value)),
            Scalar::Field(whole, index) => self
                .builder
                .module
                .types
                .member(self.builder.type_of(whole), index.into()),
        };
        if wanted.len() > scalars.len()
            || wanted
                .iter()
                .zip(&scalars)
                .any(|(&ty, scalar)| type_of(scalar) != Some(ty))
        {
            let message = format!(
                "this operation does not give `{}`",
                self.builder.module.type_text(ty)
            );
            return fail(Code::Intrinsic, self.builder.span, message);
        }
        self.replace_member(call, &mut scalars);
        self.builder.body.erase(call);
        Ok(())
    }

    /// The call is erased last, since new instructions go before it.
    fn replace_member(&mut self, inst: InstId, scalars: &mut [Scalar]) {
        let ty = self.builder.body[inst].ty;
        if let Some(count) = self.builder.module.types.member_count(ty) {
            let mut users: smallvec::SmallVec<[_; 8]> = self.builder.body.users(inst).collect();
            while let Some(user) = users.pop() {
                let (Op::ExtractElement | Op::ExtractValue, &[_, index]) =
                    (self.builder.body[user].op, self.builder.body.operands(user))
                else {
                    continue;
                };
                if let Some(index) = self
                    .builder
                    .module
                    .as_int(index)
                    .filter(|&index| index < count)
                {
                    let start = first_scalar(&self.builder.module.types, ty, index);
                    match scalars.get(start) {
                        Some(&Scalar::Field(whole, field))
                            if self.is_scalar(user) && self.builder.body.is_used(user) =>
                        {
                            self.extract_in_place(user, whole, field);
                            scalars[start] = Scalar::Ready(user.into());
                        }
                        _ => {
                            self.replace_member(user, &mut scalars[start..]);
                            self.builder.body.erase(user);
                        }
                    }
                }
            }
        }
        if self.builder.body.is_used(inst) {
            let value = self.whole(ty, scalars);
            self.builder.replace_uses(inst, value);
        }
    }

    fn is_scalar(&self, inst: InstId) -> bool {
        self.builder
            .module
            .types
            .scalar_bits(self.builder.body[inst].ty)
            .is_some()
    }

    /// Makes the reader of a lane read an operation's field. It moves up, since other readers may
    /// come to share it.
    fn extract_in_place(&mut self, reader: InstId, whole: Value, field: u32) {
        let (Inst { ty, name, .. }, field) = (self.builder.body[reader], self.builder.i32(field));
        let Builder {
            body,
            position,
            span,
            ..
        } = &mut *self.builder;
        body.rewrite(
            reader,
            &Inst {
                name,
                span: *span,
                ..Inst::new(Op::ExtractValue, ty)
            },
        );
        body.set_operands(reader, &[whole, field]);
        body.place(reader, *position);
    }

    fn whole(&mut self, ty: TypeId, scalars: &mut [Scalar]) -> Value {
        let Some(count) = self.builder.module.types.member_count(ty) else {
            return self.scalar(&mut scalars[0]);
        };
        let member = |index| {
            let types = &self.builder.module.types;
            let (start, member) = (
                first_scalar(types, ty, index),
                types.member(ty, index).unwrap_or(ty),
            );
            self.whole(member, &mut scalars[start..])
        };
        let members: Values = (0..count).map(member).collect();
        self.builder.compose(ty, &members)
    }
}

type TypeList = smallvec::SmallVec<[TypeId; 8]>;

/// Lists the scalars of `ty`, and stops soon after there are more than `most`. What is empty counts
/// as one.
fn scalar_types(types: &Types, ty: TypeId, most: usize, list: &mut TypeList) {
    let Some(count @ 1..) = types.member_count(ty) else {
        return list.push(ty);
    };
    for member in (0..count).map_while(|index| types.member(ty, index)) {
        if list.len() > most {
            break;
        }
        scalar_types(types, member, most, list);
    }
}

/// How many scalars lie before a member.
fn first_scalar(types: &Types, ty: TypeId, index: u64) -> usize {
    let count = |ty| {
        types
            .member_count(ty)
            .map_or(1, |count| first_scalar(types, ty, count))
    };
    match types[ty] {
        Type::Vector { .. } => index as usize,
        _ => (0..index)
            .filter_map(|earlier| types.member(ty, earlier))
            .map(count)
            .sum(),
    }
}
