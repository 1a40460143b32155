//! Replaces the vectors and structs that some intrinsics still give by the scalars of operations.

use ir::{Builder, InstId, Op, Type, TypeId, Types, Value, Values};
use source::{Code, Result, fail};

use super::lowering::Lowering;

#[derive(Clone, Copy)]
pub enum Scalar {
    Ready(Value),
    /// A field of what an operation gave, which is extracted only if it is used.
    Field(Value, u32),
}

impl Scalar {
    pub fn get(self, builder: &mut Builder) -> Value {
        match self {
            Scalar::Ready(value) => value,
            Scalar::Field(whole, index) => builder.extract(whole, index),
        }
    }

    fn ty(self, builder: &Builder) -> Option<TypeId> {
        let types = &builder.module.types;
        match self {
            Scalar::Ready(value) => Some(builder.type_of(value)),
            Scalar::Field(whole, index) => types.member(builder.type_of(whole), index.into()),
        }
    }
}

/// A call's result, scalar by scalar.
#[derive(Default)]
pub struct Results(pub Vec<Scalar>);

impl Results {
    pub fn one(value: Value) -> Results {
        Results(vec![Scalar::Ready(value)])
    }

    /// The first `count` fields of a struct.
    pub fn fields(whole: Value, count: u32) -> Results {
        let fields = (0..count).map(|index| Scalar::Field(whole, index));
        Results(fields.collect())
    }
}

impl Lowering<'_, '_> {
    /// The fields of an operation's result, or the result itself if it is a scalar.
    pub fn all_scalars(&self, result: Value) -> Results {
        match self.types().member_count(self.builder.type_of(result)) {
            Some(count) => Results::fields(result, count as u32),
            None => Results::one(result),
        }
    }

    /// Gives the uses of `call` to the scalars that it stands for, and erases it.
    pub fn replace(&mut self, call: InstId, Results(mut scalars): Results) -> Result<()> {
        let ty = self.builder.type_of(call);
        let mut given = scalars.iter().map(|scalar| scalar.ty(self.builder));
        if !take_scalars(self.types(), ty, &mut given) {
            let ty = self.builder.module.type_text(ty);
            let message = format!("this operation does not give `{ty}`");
            return fail(Code::Intrinsic, self.builder.span, message);
        }
        match scalars[..] {
            // The operation takes the call's name, even if nothing uses it.
            [Scalar::Ready(value)] if self.builder.type_of(value) == ty => {
                self.builder.replace(call, value)
            }
            _ => replace_with_scalars(self.builder, call, &mut scalars),
        }
        Ok(())
    }
}

/// Takes a type from `given` for each scalar of `ty`, and tells whether all are the right ones. An
/// empty aggregate counts as a scalar, and so never matches.
fn take_scalars(
    types: &Types,
    ty: TypeId,
    given: &mut dyn Iterator<Item = Option<TypeId>>,
) -> bool {
    let Some(count @ 1..) = types.member_count(ty) else {
        return given.next() == Some(Some(ty));
    };
    let mut members = (0..count).map_while(|index| types.member(ty, index));
    members.all(|member| take_scalars(types, member, given))
}

/// Replaces and erases an instruction whose value starts at `scalars[0]`. A user that extracts a
/// member is replaced in turn, so that the whole is built only if something else needs it.
fn replace_with_scalars(builder: &mut Builder, inst: InstId, scalars: &mut [Scalar]) {
    let ty = builder.type_of(inst);
    let count = builder.module.types.member_count(ty).unwrap_or(0);
    let mut extractions = Vec::new();
    for user in builder.body.users(inst) {
        if let Op::ExtractElement | Op::ExtractValue = builder.body[user].op
            && let &[_, index] = builder.body.operands(user)
            && let Some(index) = builder.module.as_int(index)
            && index < count
        {
            extractions.push((index, user));
        }
    }
    // The order of uses must not show in the output, since text does not keep it.
    extractions.sort_by_key(|&(index, _)| index);
    for (index, user) in extractions {
        let start = scalars_before(&builder.module.types, ty, index);
        replace_with_scalars(builder, user, &mut scalars[start..]);
    }
    if builder.body.is_used(inst) {
        let value = compose(builder, ty, scalars);
        builder.replace_uses(inst, value);
    }
    builder.body.erase(inst);
}

/// Builds a `ty` from the first of `scalars`. A field is extracted once, and then shared.
fn compose(builder: &mut Builder, ty: TypeId, scalars: &mut [Scalar]) -> Value {
    let Some(count) = builder.module.types.member_count(ty) else {
        let value = scalars[0].get(builder);
        scalars[0] = Scalar::Ready(value);
        return value;
    };
    let mut members = Values::new();
    for index in 0..count {
        let start = scalars_before(&builder.module.types, ty, index);
        let member = builder.module.types.member(ty, index).unwrap_or(ty);
        members.push(compose(builder, member, &mut scalars[start..]));
    }
    builder.compose(ty, &members)
}

/// How many scalars lie before a member.
fn scalars_before(types: &Types, ty: TypeId, index: u64) -> usize {
    if let Type::Vector { .. } = types[ty] {
        return index as usize;
    }
    let scalar_count = |member| match types.member_count(member) {
        Some(count) => scalars_before(types, member, count),
        None => 1,
    };
    let earlier = (0..index).filter_map(|earlier| types.member(ty, earlier));
    earlier.map(scalar_count).sum()
}
