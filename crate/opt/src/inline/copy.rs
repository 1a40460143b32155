//! Puts a copy of a body in the place of one call.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{
    AttributeValue, BlockId, Body, Builder, CastOp, FIRST_PARAMETER_SLOT, Flags, FuncId, Inst,
    InstId, Module, Name, Op, Position, TypeId, Value,
};
use source::Inlining;

use super::call_graph::Call;
use super::records::RecordCopier;
use crate::cloning::Cloner;

/// Erases the call, and gives the value that its uses should get. The calls in the copy are added
/// to `worklist`, in order.
pub(super) fn inline_call(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    call: Call,
    callee: &Body,
    worklist: &mut Vec<Call>,
) -> Option<Value> {
    let site = builder.body[call.inst];
    let mut cloner = Cloner::default();
    for (index, parameter) in callee.args.keys().enumerate() {
        cloner.map(parameter, pass_argument(builder, intrinsics, call, index));
    }

    let mut records = RecordCopier::new(builder, call.inst);

    // The callee's entry joins the block of the call. A callee that is one straight block needs no
    // other.
    let entry = callee.entry_block()?;
    let call_block = builder.body.block_of(call.inst)?;
    let is_straight =
        callee.next_block(entry).is_none() && callee[callee.terminator(entry)?].op == Op::Ret;
    let continuation = if is_straight {
        None
    } else {
        builder.body.split_before(call.inst)
    };
    copy_blocks(builder.body, &mut cloner, callee, call_block);

    let is_precise = builder.module.is_precise(site.attachments);
    let mut inlining = Inlining::new(&mut builder.module.inlined_calls, site.span);
    let mut returns = Vec::new();
    for original in callee.insts() {
        let home = callee.block_of(original)?;
        let operands = callee.operand_list(original);
        let mut inst = adapted(builder.module, callee[original], is_precise);
        inst.span = inlining.copy(&mut builder.module.inlined_calls, inst.span);
        inst.span = records.locations.copy(builder.module, inst.span);
        records.read(builder.module, callee, original);
        builder.span = inst.span;
        builder.position = match continuation {
            Some(_) => Position::End(cloner.block(home)),
            None => Position::Before(call.inst),
        };
        if inst.op == Op::Ret {
            if let [result] = operands[..] {
                returns.push((result, home));
            }
            let next = continuation.map_or(call.inst, |block| builder.branch(block));
            records.write(builder.body, &mut cloner, next);
            continue;
        }
        let is_static_alloca = matches!(inst.op, Op::Alloca { .. })
            && home == entry
            && operands
                .iter()
                .all(|&count| cloner.value(count).as_const().is_some());
        if is_static_alloca {
            builder.at_function_start();
        }
        let copy = cloner.copy(builder.body, original, &inst, operands, builder.position);
        if !is_static_alloca {
            records.write(builder.body, &mut cloner, copy);
        }
        if let Some(callee) = defined_callee(builder.module, inst.op) {
            worklist.push(Call { inst: copy, callee });
        }
    }
    cloner.connect(builder.body);

    let result = match (&returns[..], continuation) {
        (&[(only, _)], _) => cloner.value(only),
        ([_, _, ..], Some(continuation)) => {
            let phi = builder.before(call.inst).phi(continuation, site.ty);
            for (value, block) in returns {
                builder
                    .body
                    .add_incoming(phi, cloner.value(value), cloner.block(block));
            }
            phi.into()
        }
        _ => builder.poison(site.ty),
    };
    builder.body.erase(call.inst);
    Some(result)
}

/// Lets `call_block` stand for the callee's entry, and adds an empty block for each of its others.
fn copy_blocks(body: &mut Body, cloner: &mut Cloner, callee: &Body, call_block: BlockId) {
    let mut copy = call_block;
    for original in callee.blocks() {
        if callee.entry_block() != Some(original) {
            copy = body.add_block_after(copy);
            body[copy].name = without_number(callee[original].name);
            body[copy].span = callee[original].span;
        }
        cloner.map(original, copy);
    }
}

fn defined_callee(module: &Module, op: Op) -> Option<FuncId> {
    op.callee()
        .filter(|&callee| module.functions[callee].body.is_some())
}

/// An instruction of the callee, as it must be in the caller.
fn adapted(module: &mut Module, mut inst: Inst, is_call_precise: bool) -> Inst {
    inst.name = without_number(inst.name);
    // Alias scopes hold within one call, and would be untrue between two copies.
    for kind in ["alias.scope", "noalias"] {
        if module.attachment(inst.attachments, kind).is_some() {
            inst.attachments = module.with_attachment(inst.attachments, kind, None);
        }
    }
    if is_call_precise {
        // A float operation without flags is precise.
        inst.flags.remove(Flags::FAST);
        // A call that is still to be inlined hands the mark on.
        if defined_callee(module, inst.op).is_some() {
            inst.attachments = module.with_precise(inst.attachments);
        }
    }
    inst
}

/// A number would be taken for that of one of the caller's values.
fn without_number(name: Name) -> Name {
    match name {
        Name::Number(_) => Name::None,
        _ => name,
    }
}

/// An argument of the call, or a fresh copy of its pointee if it is passed `byval`.
fn pass_argument(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    call: Call,
    index: usize,
) -> Value {
    let argument = builder.body.operand(call.inst, index);
    let Some(ty) = by_value_type(builder, call.inst, index) else {
        return argument;
    };
    let copy = builder.before(call.inst).alloca(ty);
    let size = builder.int(TypeId::I64, builder.module.types.size(ty));
    let is_volatile = builder.zero(TypeId::I1);
    let operands = [copy, argument, size, is_volatile];
    intrinsics.call(builder, Intrinsic::Memcpy, TypeId::VOID, &operands);
    builder.cast(CastOp::AddrSpaceCast, copy, builder.type_of(argument))
}

/// The type that an argument points to, if the callee or the call marks it `byval`.
fn by_value_type(builder: &Builder, call: InstId, index: usize) -> Option<TypeId> {
    let module = &*builder.module;
    let Op::Call { callee, site, .. } = builder.body[call].op else {
        return None;
    };
    let pointer_type = builder.type_of(builder.body.operand(call, index));
    module.types.space(pointer_type)?;
    let by_value = |list| module.attribute(list, FIRST_PARAMETER_SLOT + index, "byval");
    let attribute = by_value(module.functions[callee].attributes)
        .or_else(|| by_value(module.call_sites[site].attributes))?;
    match attribute {
        AttributeValue::Type(ty) => Some(ty),
        _ => module.types.pointee(pointer_type),
    }
}
