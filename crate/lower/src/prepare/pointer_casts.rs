//! Casts from `ptr` to `ptr`, which mark where a pointer changes its pointee once pointers have
//! one.

use rustc_hash::FxHashMap;

use ir::{Builder, CastOp, ConstKind, InstId, Module, Op, Type, TypeId, Value};

/// Casts the pointer of each of these loads, stores and GEPs whose type is not the pointer's
/// pointee.
pub fn insert(builder: &mut Builder, accesses: &[InstId]) {
    // A pointer that does not say what it points at has the type that all its accesses agree on, or
    // else `i8`.
    let mut inferred: FxHashMap<Value, TypeId> = FxHashMap::default();
    let mut doubtful = Vec::new();
    for &access in accesses {
        let (index, ty) = match builder.body[access].op {
            Op::Gep { source } => (0, source),
            Op::Store { .. } => (1, builder.type_of(builder.body.operand(access, 0))),
            _ => (0, builder.body[access].ty),
        };
        let pointer = builder.body.operand(access, index);
        match stated_pointee(builder, pointer) {
            Some(pointee) if starts_with(builder.module, pointee, ty) => continue,
            Some(_) => {}
            None => {
                let agreed = inferred.entry(pointer).or_insert(ty);
                *agreed = if *agreed == ty { ty } else { TypeId::I8 };
            }
        }
        doubtful.push((access, index, pointer, ty));
    }
    for (access, index, pointer, ty) in doubtful {
        if inferred.get(&pointer) != Some(&ty) {
            let pointer_type = builder.type_of(pointer);
            let cast =
                builder
                    .before(access)
                    .emit(Op::Cast(CastOp::Bitcast), pointer_type, &[pointer]);
            builder.body.set_operand(access, index, cast);
        }
    }
}

fn stated_pointee(builder: &Builder, pointer: Value) -> Option<TypeId> {
    let module = &*builder.module;
    let step =
        |ty: TypeId, index: Value| module.types.member(ty, module.as_int(index).unwrap_or(0));
    match (builder.body.definition(pointer), module.const_kind(pointer)) {
        (Some((Op::Alloca { allocated, .. }, _)), _) => Some(allocated),
        (Some((Op::Gep { source }, operands)), _) => {
            operands.iter().skip(2).copied().try_fold(source, step)
        }
        (_, Some(&ConstKind::Global(global))) => Some(module.globals[global].ty),
        (
            _,
            Some(ConstKind::Expr {
                op: Op::Gep { source },
                operands,
                ..
            }),
        ) => operands
            .iter()
            .skip(2)
            .map(|&index| index.into())
            .try_fold(*source, step),
        _ => None,
    }
}

/// Whether `whole` is `part`, or an array of it at any depth.
fn starts_with(module: &Module, mut whole: TypeId, part: TypeId) -> bool {
    while let (false, Type::Array { element, .. }) = (whole == part, &module.types[whole]) {
        whole = *element;
    }
    whole == part
}
