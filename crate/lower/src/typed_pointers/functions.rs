//! Typed pointers in the arguments and instructions of functions.

use dxil::shader_info::stated_pointee;
use ir::{
    Builder, CastOp, EntitySet, FIRST_PARAMETER_SLOT, FuncId, Inst, InstId, Module, Op, Opcodes,
    RETURN_SLOT, Type, TypeId, Use, Value,
};
use opt::memory::accessed_type;
use source::{Code, Diagnostic, Result};

use super::types::TypeMap;

/// Gives the pointers in a function's type the pointees that its attributes state. Says whether
/// they state any.
pub fn apply_stated_pointees(module: &mut Module, types: &mut TypeMap, function: FuncId) -> bool {
    let mut ty = module.types[module.functions[function].ty].clone();
    let mut states_any = false;
    if let Type::Function {
        result, parameters, ..
    } = &mut ty
    {
        let slots = (FIRST_PARAMETER_SLOT..).zip(parameters.iter_mut());
        for (slot, pointer) in slots.chain([(RETURN_SLOT, result)]) {
            if let Some(pointee) = stated_pointee(module, function, slot)
                && let Some(space) = module.types.space(*pointer)
            {
                let pointee = types.get(module, pointee);
                *pointer = module.pointer_to(pointee, space);
                states_any = true;
            }
        }
    }
    module.functions[function].ty = module.types.intern(ty);
    states_any
}

/// Makes each pointer argument point at what it is stated to, or else at what it is used as.
pub fn retype_arguments(builder: &mut Builder, types: &mut TypeMap) {
    let mut parameters = Vec::new();
    for (slot, arg) in (FIRST_PARAMETER_SLOT..).zip(builder.body.args.keys()) {
        let mut ty = builder.body[arg].ty;
        if let Some(space) = builder.module.types.space(ty) {
            let pointee = stated_pointee(builder.module, builder.function, slot)
                .or_else(|| infer_pointee(builder, arg.into()))
                .unwrap_or(TypeId::I32);
            let pointee = types.get(builder.module, pointee);
            ty = builder.module.pointer_to(pointee, space);
        }
        builder.body[arg].ty = types.get(builder.module, ty);
        parameters.push(builder.body[arg].ty);
    }
    set_parameters(builder.module, builder.function, &parameters);
}

/// The type that the first GEP or access through a pointer, or through a cast of it, expects.
fn infer_pointee(builder: &Builder, pointer: Value) -> Option<TypeId> {
    let body = &*builder.body;
    let casts = body
        .users(pointer)
        .filter(|&user| body[user].op == Op::Cast(CastOp::Bitcast));
    let mut uses = body
        .uses(pointer)
        .chain(casts.flat_map(|cast| body.uses(cast)));
    uses.find_map(|Use { user, index }| match body[user].op {
        Op::Gep { source } => Some(source),
        op if op.accessed_operand() == Some(index) => Some(accessed_type(builder, user)),
        _ => None,
    })
}

fn set_parameters(module: &mut Module, function: FuncId, types: &[TypeId]) {
    let mut ty = module.types[module.functions[function].ty].clone();
    if let Type::Function { parameters, .. } = &mut ty {
        *parameters = types.into();
    }
    module.functions[function].ty = module.types.intern(ty);
}

/// Retypes all instructions. A callee that is not in `has_final_type` takes the types of its first
/// call's arguments.
pub fn retype_body(
    builder: &mut Builder,
    types: &mut TypeMap,
    has_final_type: &mut EntitySet<FuncId>,
) -> Result<()> {
    for inst in builder.body.inst_list_of(!Opcodes::ARITHMETIC) {
        retype_result(builder, types, inst)?;
    }
    for inst in builder.body.inst_list_of(!Opcodes::ARITHMETIC) {
        if let Some(callee) = builder.body[inst].op.callee()
            && has_final_type.insert(callee)
        {
            let count = parameters(builder.module, callee).len();
            let args = builder.body.operands(inst).iter().take(count);
            let arg_types: Vec<_> = args.map(|&arg| builder.type_of(arg)).collect();
            set_parameters(builder.module, callee, &arg_types);
        }
        cast_pointer_operands(builder, inst)?;
    }
    Ok(())
}

fn parameters(module: &Module, function: FuncId) -> &[TypeId] {
    module.types.signature(module.functions[function].ty).1
}

fn retype_result(builder: &mut Builder, types: &mut TypeMap, inst: InstId) -> Result<()> {
    let Builder { module, body, .. } = builder;
    let Inst { op, ty, .. } = body[inst];
    body.set_type(inst, types.get(module, ty));
    let Some(space) = module.types.space(ty) else {
        return Ok(());
    };
    match op {
        Op::Alloca { allocated, align } => {
            let allocated = types.get(module, allocated);
            body.set_op(inst, Op::Alloca { allocated, align });
            body.set_type(inst, module.pointer_to(allocated, space));
        }
        Op::Gep { source } => {
            let mut operands = body.operand_list(inst);
            let gep = types.gep(module, source, space, &mut operands);
            body.set_op(inst, Op::Gep { source: gep.source });
            body.set_type(inst, gep.result);
            body.set_operands(inst, &operands);
        }
        Op::Cast(CastOp::Bitcast) => body.replace(inst, body.operand(inst, 0)),
        Op::Call { callee, .. } if stated_pointee(module, callee, RETURN_SLOT).is_some() => {
            body.set_type(inst, module.types.signature(module.functions[callee].ty).0);
        }
        _ => return Err(inexpressible(&body[inst]).into()),
    }
    Ok(())
}

/// Casts each pointer operand that does not point at what the instruction expects.
fn cast_pointer_operands(builder: &mut Builder, inst: InstId) -> Result<()> {
    let op = builder.body[inst].op;
    for index in 0..builder.body.operands(inst).len() {
        let operand = builder.body.operand(inst, index);
        let ty = builder.type_of(operand);
        let Some(space) = builder.module.types.space(ty) else {
            continue;
        };
        let expected = match op {
            Op::Gep { source } => builder.module.pointer_to(source, space),
            Op::Call { callee, .. } => {
                *parameters(builder.module, callee).get(index).unwrap_or(&ty)
            }
            _ if op.accessed_operand() == Some(index) => {
                let pointee = accessed_type(builder, inst);
                builder.module.pointer_to(pointee, space)
            }
            _ => return Err(inexpressible(&builder.body[inst]).into()),
        };
        let cast = builder
            .before(inst)
            .cast(CastOp::Bitcast, operand, expected);
        builder.body.set_operand(inst, index, cast);
    }
    Ok(())
}

fn inexpressible(inst: &Inst) -> Diagnostic {
    let opcode = inst.op.text();
    let message = format!("DXIL has no `{opcode}` that makes or takes such a pointer");
    let help =
        "a pointer must lead from one variable, resource or argument to its loads and stores";
    Diagnostic::error(Code::Pointer, message)
        .at(inst.span)
        .help(help)
}
