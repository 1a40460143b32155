//! Puts a copy of a body in the place of one call.

use super::{Call, call_of_body};
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::*;
use source::Inlining;

/// What stands in the caller for each value of the callee.
struct Copies {
    args: Values,
    insts: Vec<Option<InstId>>,
    blocks: Vec<Option<BlockId>>,
}

impl Copies {
    /// `None` for an instruction that is not yet copied.
    fn of(&self, value: Value) -> Option<Value> {
        match value.kind() {
            ValueKind::Inst(inst) => self.insts[inst.index()].map(Value::from),
            ValueKind::Block(block) => self.blocks[block.index()].map(Value::from),
            ValueKind::Arg(arg) => self.args.get(arg.index()).copied(),
            ValueKind::Const(_) | ValueKind::Metadata(_) => Some(value),
        }
    }
}

/// Erases the call, and gives the value that its uses should get. The calls in the copy are added
/// to `calls`, in order.
pub fn replace_call(
    builder: &mut Builder,
    intrinsics: &mut Intrinsics,
    call: InstId,
    source: &Body,
    calls: &mut Vec<Call>,
) -> Option<Value> {
    let (block, entry) = (builder.body.block_of(call)?, source.entry_block()?);
    let is_precise = builder.module.is_precise(builder.body[call].attachments);
    let args = arguments(builder, intrinsics, call)?;
    let mut copies = Copies {
        args,
        insts: vec![None; source.inst_count()],
        blocks: vec![None; source.block_count()],
    };

    // A callee that is one straight block needs no new blocks. Of any other, the entry joins the
    // block of the call.
    let is_straight =
        source.next_block(entry).is_none() && source[source.terminator(entry)?].op == Op::Ret;
    let rest = if is_straight {
        None
    } else {
        builder.body.split_before(call)
    };
    copies.blocks[entry.index()] = Some(block);
    let mut previous = block;
    for original in source.blocks().skip(1) {
        previous = builder.body.add_block_after(previous);
        (builder.body[previous].name, builder.body[previous].span) =
            (kept(source[original].name), source[original].span);
        copies.blocks[original.index()] = Some(previous);
    }

    let mut inlining = Inlining::new(&mut builder.module.inlined_calls, builder.body[call].span);
    let placeholder = builder.poison(builder.body[call].ty);
    let (mut returned, mut forward_references) = (Vec::new(), Vec::new());
    for original in source.insts() {
        let Inst {
            op,
            ty,
            flags,
            name,
            span,
            attachments,
        } = source[original];
        let span = inlining.copy(&mut builder.module.inlined_calls, span);
        let home = source.block_of(original)?;
        let copied_home = copies.blocks[home.index()]?;
        builder.position = if is_straight {
            Position::Before(call)
        } else {
            Position::End(copied_home)
        };
        builder.span = span;
        if op == Op::Ret {
            returned.extend(
                source
                    .operands(original)
                    .iter()
                    .map(|&value| (value, copied_home)),
            );
            rest.into_iter().for_each(|rest| _ = builder.branch(rest));
            continue;
        }
        let operands: Values = source
            .operands(original)
            .iter()
            .map(|&v| copies.of(v).unwrap_or(placeholder))
            .collect();
        if matches!(op, Op::Alloca { .. })
            && home == entry
            && operands.iter().all(|count| count.as_const().is_some())
        {
            builder.at_function_start();
        }
        let name = kept(name);
        let mut attachments = without_scopes(builder.module, attachments);
        // A float operation without flags is precise. A call that is still to be inlined hands the
        // mark on.
        let flags = if is_precise {
            flags.difference(Flags::FAST)
        } else {
            flags
        };
        if is_precise && call_of_body(builder.module, source, original).is_some() {
            attachments = builder.module.with_precise(attachments);
        }
        let copy = builder.body.insert(
            &Inst {
                op,
                ty,
                flags,
                name,
                span,
                attachments,
            },
            &operands,
            builder.position,
        );
        let missing = source
            .operands(original)
            .iter()
            .enumerate()
            .filter(|(_, value)| copies.of(**value).is_none());
        forward_references.extend(missing.map(|(index, &value)| (copy, index, value)));
        copies.insts[original.index()] = Some(copy);
        calls.extend(call_of_body(builder.module, builder.body, copy));
    }
    for (copy, index, value) in forward_references {
        builder.body.set_operand(copy, index, copies.of(value)?);
    }

    let result = match (&returned[..], rest) {
        ([_, _, ..], Some(rest)) => {
            let ty = builder.body[call].ty;
            let phi = builder.before(call).phi(rest, ty);
            for (value, source) in returned {
                builder
                    .body
                    .append_operands(phi, &[copies.of(value)?, source.into()]);
            }
            phi.into()
        }
        ([(value, _)], _) => copies.of(*value)?,
        _ => placeholder,
    };
    builder.body.erase(call);
    Some(result)
}

/// A number would be taken for that of one of the caller's values.
fn kept(name: Name) -> Name {
    if let Name::Number(_) = name {
        Name::None
    } else {
        name
    }
}

/// Alias scopes hold within one call, and would be untrue between two copies.
fn without_scopes(module: &mut Module, attachments: AttachmentsId) -> AttachmentsId {
    if attachments == AttachmentsId::NONE {
        return attachments;
    }
    ["alias.scope", "noalias"]
        .iter()
        .fold(attachments, |kept, kind| {
            match module.attachment(kept, kind) {
                Some(_) => module.with_attachment(kept, kind, None),
                None => kept,
            }
        })
}

/// The call's arguments, with a fresh copy for each that is passed `byval`.
fn arguments(builder: &mut Builder, intrinsics: &mut Intrinsics, call: InstId) -> Option<Values> {
    let Op::Call { callee, site, .. } = builder.body[call].op else {
        return None;
    };
    let lists = [
        builder.module.functions[callee].attributes,
        builder.module.call_sites[site].attributes,
    ];
    let mut args = Values::from_slice(builder.body.call_args(call));
    for (index, arg) in args.iter_mut().enumerate() {
        let pointer = builder.type_of(*arg);
        let by_value = |&list| {
            builder
                .module
                .attribute(list, FIRST_PARAMETER_SLOT + index, "byval")
        };
        let copied = match builder
            .module
            .types
            .space(pointer)
            .and_then(|_| lists.iter().find_map(by_value))
        {
            Some(AttributeValue::Type(ty)) => Some(ty),
            untyped => untyped.and(builder.module.types.pointee(pointer)),
        };
        let Some(ty) = copied else { continue };
        let (copy, size) = (
            builder.before(call).alloca(ty),
            builder.module.types.size(ty),
        );
        let operands = [
            copy,
            *arg,
            builder.int(TypeId::I64, size),
            builder.zero(TypeId::I1),
        ];
        intrinsics.call(builder, Intrinsic::Memcpy, TypeId::VOID, &operands);
        *arg = builder.cast(CastOp::AddrSpaceCast, copy, pointer);
    }
    Some(args)
}
