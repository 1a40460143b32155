//! Casts from `ptr` to `ptr`, which mark where a pointer changes its pointee once pointers have
//! one.

use rustc_hash::FxHashMap;

use ir::{Builder, CastOp, ConstKind, InstId, Module, Op, Type, TypeId, Value};

/// A load, store or GEP.
struct Access {
    inst: InstId,
    /// The index of its pointer among its operands.
    operand: usize,
    /// What it takes the pointer to point at.
    ty: TypeId,
}

/// Casts the pointer of each load, store and GEP whose type is not the pointer's pointee.
pub fn insert(builder: &mut Builder) {
    // A pointer that does not say what it points at has the type that all its accesses agree on, or
    // else `i8`.
    let mut inferred: FxHashMap<Value, TypeId> = FxHashMap::default();
    let mut candidates = Vec::new();
    for inst in builder.body.insts() {
        let (operand, ty) = match builder.body[inst].op {
            Op::Gep { source } => (0, source),
            Op::Store { .. } => (1, builder.type_of(builder.body.operand(inst, 0))),
            Op::Load { .. } => (0, builder.body[inst].ty),
            _ => continue,
        };
        let pointer = builder.body.operand(inst, operand);
        match stated_pointee(builder, pointer) {
            Some(pointee) if starts_with(builder.module, pointee, ty) => continue,
            Some(_) => {}
            None => {
                let agreed = inferred.entry(pointer).or_insert(ty);
                if *agreed != ty {
                    *agreed = TypeId::I8;
                }
            }
        }
        candidates.push(Access { inst, operand, ty });
    }
    for Access { inst, operand, ty } in candidates {
        let pointer = builder.body.operand(inst, operand);
        if inferred.get(&pointer) != Some(&ty) {
            let pointer_type = builder.type_of(pointer);
            let cast =
                builder
                    .before(inst)
                    .emit(Op::Cast(CastOp::Bitcast), pointer_type, &[pointer]);
            builder.body.set_operand(inst, operand, cast);
        }
    }
}

/// What a variable or a GEP points at.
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
    while whole != part
        && let Type::Array { element, .. } = module.types[whole]
    {
        whole = element;
    }
    whole == part
}
