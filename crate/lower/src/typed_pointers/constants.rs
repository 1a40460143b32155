//! Typed pointers in constants.

use dxil::analysis::target::FUNCTION_LISTS;
use ir::{CastOp, ConstId, ConstKind, Constant, Flags, GlobalId, Module, Op, TypeId, Values};

use super::types::TypeMap;

/// Which field of a record in `llvm.global_ctors` or `llvm.global_dtors` holds the function.
const FUNCTION_FIELD: usize = 1;

pub fn retype_constants(module: &mut Module, types: &mut TypeMap) {
    module.replace_constants(&mut |module, constant| retype(module, types, constant));
}

/// Retypes a constant whose operands have been retyped.
fn retype(module: &mut Module, types: &mut TypeMap, id: ConstId) -> ConstId {
    let Constant {
        ty: old_type,
        mut kind,
    } = module.constants[id].clone();
    let mut ty = types.get(module, old_type);
    match &mut kind {
        // LLVM 3.7 has no poison.
        ConstKind::Poison => return module.const_undef(ty),
        ConstKind::Global(global) => return module.global_address(*global),
        ConstKind::Function(function) => return module.function_address(*function),
        ConstKind::Expr { op, operands, .. } => match (op, module.types.space(ty)) {
            (Op::Cast(CastOp::Bitcast), _) if old_type == TypeId::PTR => return operands[0],
            (Op::Gep { source }, Some(space)) => {
                let mut values: Values = operands.iter().map(|&operand| operand.into()).collect();
                let gep = types.gep(module, *source, space, &mut values);
                *operands = values.iter().filter_map(|value| value.as_const()).collect();
                operands[0] = bitcast(module, operands[0], gep.base);
                *source = gep.source;
                ty = gep.result;
            }
            _ => {}
        },
        ConstKind::Aggregate(members) => {
            for (index, member) in (0..).zip(members) {
                if let Some(member_type) = module.types.member(ty, index) {
                    *member = bitcast(module, *member, member_type);
                }
            }
        }
        _ => {}
    }
    module.constant(ty, kind)
}

/// Casts a constant to `ty`, unless it has that type.
pub fn bitcast(module: &mut Module, constant: ConstId, ty: TypeId) -> ConstId {
    if module.constants[constant].ty == ty {
        return constant;
    }
    let cast = ConstKind::Expr {
        op: Op::Cast(CastOp::Bitcast),
        flags: Flags::empty(),
        operands: [constant].into(),
    };
    module.constant(ty, cast)
}

/// Gives the records of a library's constructors and destructors a `void ()*`, where any other
/// struct has an `i8*`.
pub fn retype_function_lists(module: &mut Module) {
    for name in FUNCTION_LISTS {
        if let Some(list) = module.find_global(name) {
            retype_function_list(module, list);
        }
    }
}

fn retype_function_list(module: &mut Module, list: GlobalId) {
    let mut records = match module.globals[list].initializer {
        Some(initializer) => module.const_operands(initializer).to_vec(),
        None => Vec::new(),
    };
    // LLVM's optimizer leaves empty lists and null functions, which have no `void ()*` to show.
    records.retain(|&record| {
        let fields = module.const_operands(record);
        let function = *fields.get(FUNCTION_FIELD).unwrap_or(&record);
        !module.is_zero(function) && !module.is_undefined(function)
    });
    for record in &mut records {
        *record = without_function_cast(module, *record);
    }
    let Some(&first) = records.first() else {
        module.remove_global(list);
        return;
    };
    let element = module.constants[first].ty;
    if records
        .iter()
        .all(|&record| module.constants[record].ty == element)
    {
        let ty = module.types.array(element, records.len() as u64);
        module.globals[list].initializer = Some(module.const_aggregate(ty, &records));
        module.globals[list].ty = ty;
    }
}

fn without_function_cast(module: &mut Module, record: ConstId) -> ConstId {
    let mut fields = module.const_operands(record).to_vec();
    if let Some(field) = fields.get_mut(FUNCTION_FIELD)
        && let &[function] = module.const_operands(*field)
        && module.as_function(function).is_some()
    {
        *field = function;
    }
    let field_types: Vec<_> = fields
        .iter()
        .map(|&field| module.constants[field].ty)
        .collect();
    let ty = module.types.literal_struct(&field_types, false);
    module.const_aggregate(ty, &fields)
}
