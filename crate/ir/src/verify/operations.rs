//! The operands and the result that each operation calls for, as an instruction or as a constant
//! expression.

use rustc_hash::FxHashSet;

use super::check::{Check, fault, require};
use crate::constant::ConstKind;
use crate::ids::{ConstId, FuncId, TypeId};
use crate::instruction::{CallSite, Op};
use crate::keyword::{AtomicOp, CastOp, Ordering};
use crate::module::Module;
use crate::types::{Type, Types};
use crate::value::Value;

const I1: TypeId = TypeId::I1;
const LABEL: TypeId = TypeId::LABEL;
const VOID: TypeId = TypeId::VOID;

/// The operands whose types a message shows.
const SHOWN_OPERANDS: usize = 4;

/// Checks `op` with result `ty`. `operand_types` are those of `operands`.
pub fn check(
    module: &Module,
    op: Op,
    ty: TypeId,
    operands: &[Value],
    operand_types: &[TypeId],
) -> Check {
    if let Op::Call {
        callee,
        site,
        bundled,
    } = op
    {
        let (args, in_bundles) =
            operand_types.split_at(operand_types.len().saturating_sub(bundled.into()));
        if let Some(mismatch) = call_mismatch(module, callee, ty, args) {
            return fault(format!("@{} {mismatch}", module.function_name(callee)));
        }
        return check_bundles(&module.call_sites[site], in_bundles);
    }
    match broken_rule(module, op, ty, operands, operand_types) {
        None => Ok(()),
        Some(rule) => fault(explain(module, op, ty, operand_types, rule)),
    }
}

fn explain(module: &Module, op: Op, ty: TypeId, operand_types: &[TypeId], rule: &str) -> String {
    let shown = operand_types.iter().take(SHOWN_OPERANDS);
    let mut shown: Vec<String> = shown.map(|&ty| module.type_text(ty)).collect();
    if operand_types.len() > SHOWN_OPERANDS {
        shown.push("...".into());
    }
    let message = format!("`{}` {rule}; it has ({})", op.text(), shown.join(", "));
    if ty == VOID {
        return message;
    }
    format!("{message} and gives {}", module.type_text(ty))
}

/// What `op` needs and lacks, in words that follow its opcode in a message.
fn broken_rule(
    module: &Module,
    op: Op,
    ty: TypeId,
    operands: &[Value],
    operand_types: &[TypeId],
) -> Option<&'static str> {
    let types = &module.types;
    let is_int = |ty| types.int_bits(ty).is_some();
    let has_ints = |ty| is_int(types.scalar(ty));
    let has_floats = |ty| types.scalar(ty).is_float();
    let has_pointers = |ty| types.space(types.scalar(ty)).is_some();
    let is_mask_for =
        |mask, shape| types.scalar(mask) == I1 && types.lanes(mask) == types.lanes(shape);

    let points_to = |pointer, value| {
        let pointee = types.pointee(pointer).unwrap_or(value);
        types.space(pointer).is_some() && pointee == value && types.is_sized(value)
    };
    let (holds, rule) = match (op, operand_types) {
        (Op::Binary(op), &[left, right]) if op.is_float() => (
            left == ty && right == ty && has_floats(ty),
            "needs two floats of one type",
        ),
        (Op::Binary(_), &[left, right]) => (
            left == ty && right == ty && has_ints(ty),
            "needs two integers of one type",
        ),
        (Op::FNeg, &[value]) => (value == ty && has_floats(ty), "needs a float"),
        (Op::Freeze, &[value]) => (value == ty && types.is_member(ty), "needs a value"),
        (Op::Cast(cast), &[from]) => (
            is_valid_cast(types, cast, from, ty),
            "cannot convert between these types",
        ),
        (Op::ICmp(_), &[left, right]) => (
            left == right && (has_ints(left) || has_pointers(left)) && is_mask_for(ty, left),
            "needs two integers or pointers of one type",
        ),
        (Op::FCmp(_), &[left, right]) => (
            left == right && has_floats(left) && is_mask_for(ty, left),
            "needs two floats of one type",
        ),
        (Op::Select, &[condition, then, otherwise]) => (
            then == ty
                && otherwise == ty
                && types.is_member(ty)
                && (condition == I1 || is_mask_for(condition, ty)),
            "needs an i1, or one for each lane, and two values of one type",
        ),
        (Op::Phi, _) => (
            types.is_member(ty) && operand_types.chunks(2).all(|edge| edge == [ty, LABEL]),
            "needs values of its own type",
        ),
        (Op::Alloca { allocated, .. }, [] | [_]) => (
            points_to(ty, allocated) && operand_types.iter().all(|&count| is_int(count)),
            "needs a type with a size, and an integer count",
        ),
        (Op::Load { atomic, .. }, &[pointer]) => (
            points_to(pointer, ty)
                && atomic.is_none_or(|atomic| {
                    !matches!(atomic.ordering, Ordering::Release | Ordering::AcqRel)
                }),
            "needs a pointer to a type with a size, and cannot release",
        ),
        (Op::Store { atomic, .. }, &[value, pointer]) => (
            ty == VOID
                && points_to(pointer, value)
                && atomic.is_none_or(|atomic| {
                    !matches!(atomic.ordering, Ordering::Acquire | Ordering::AcqRel)
                }),
            "needs a value with a size and a pointer to it, and cannot acquire",
        ),
        (Op::AtomicRmw { op, atomic, .. }, &[pointer, value]) => {
            let takes_value = match op {
                AtomicOp::Xchg => is_int(value) || value.is_float() || types.space(value).is_some(),
                _ if op.text().starts_with('f') => has_floats(value),
                _ => is_int(value),
            };
            let is_ordered = atomic.ordering != Ordering::Unordered;
            (
                value == ty && points_to(pointer, ty) && takes_value && is_ordered,
                "needs a pointer, a value for its operation and an ordering",
            )
        }
        (
            Op::CmpXchg {
                atomic, failure, ..
            },
            &[pointer, expected, new],
        ) => (
            expected == new
                && points_to(pointer, new)
                && (is_int(new) || types.space(new).is_some())
                && types.fields(ty) == [new, I1]
                && atomic.ordering.min(failure) != Ordering::Unordered,
            "needs a pointer, two integers of one type and two orderings",
        ),
        (Op::Fence(atomic), []) => (
            ty == VOID && atomic.ordering >= Ordering::Acquire,
            "must acquire or release",
        ),
        (Op::Gep { source }, [_, ..]) => {
            match gep_target(module, source, operands, operand_types) {
                Ok(target) => {
                    let pointer = Type::Pointer {
                        pointee: module.has_typed_pointers.then_some(target.pointee),
                        space: target.space,
                    };
                    (
                        types[types.scalar(ty)] == pointer && types.lanes(ty) == target.lanes,
                        "has the wrong result type",
                    )
                }
                Err(rule) => (false, rule),
            }
        }
        (Op::ExtractElement, &[vector, index]) => (
            vector != ty && types.scalar(vector) == ty && is_int(index),
            "needs a vector and an integer",
        ),
        (Op::InsertElement, &[vector, value, index]) => (
            vector == ty && value != ty && types.scalar(ty) == value && is_int(index),
            "needs a vector, a value for one lane and an integer",
        ),
        (Op::ShuffleVector, &[left, right, mask]) => (
            left == right
                && types.scalar(left) == types.scalar(ty)
                && types.lanes(ty) == types.lanes(mask)
                && types
                    .lanes(left)
                    .is_some_and(|lanes| is_valid_mask(module, operands[2], mask, 2 * lanes)),
            "needs two vectors of one type, and a constant vector of i32 that picks among \
             their lanes",
        ),
        (Op::ExtractValue, &[aggregate, _, ..]) => (
            member_at(module, aggregate, &operands[1..]) == Some(ty),
            "needs an array or struct, and indices within it",
        ),
        (Op::InsertValue, &[aggregate, value, _, ..]) => (
            aggregate == ty && member_at(module, ty, &operands[2..]) == Some(value),
            "needs an array or struct, a value of the member's type, and indices within it",
        ),
        (Op::Br, _) => (
            ty == VOID && matches!(operand_types, [LABEL] | [I1, LABEL, LABEL]),
            "needs an i1 as its condition",
        ),
        (Op::Switch, &[value, LABEL, ref cases @ ..]) => (
            ty == VOID
                && is_int(value)
                && cases.chunks(2).all(|case| case == [value, LABEL])
                && has_distinct_cases(module, operands),
            "needs an integer, and cases that are different constants of its type",
        ),
        (Op::Ret, &[value]) => (ty == VOID && types.is_value(value), "needs a value"),
        (Op::Ret | Op::Unreachable, []) => (ty == VOID, "gives no value"),
        (Op::DebugRecord { .. }, _) => (
            ty == VOID && !operand_types.contains(&LABEL),
            "takes values and metadata",
        ),
        _ => (false, "has the wrong number of operands"),
    };
    (!holds).then_some(rule)
}

/// How a call with arguments of the types `args` and the result `ty` does not suit `callee`.
fn call_mismatch(module: &Module, callee: FuncId, ty: TypeId, args: &[TypeId]) -> Option<String> {
    let function = &module.functions[callee];
    if function.header.is_removed {
        return Some("is called but removed".into());
    }
    let (result, parameters) = module.types.signature(function.ty);
    if args.len() != parameters.len() {
        return Some(format!(
            "takes {} arguments, but is given {}",
            parameters.len(),
            args.len()
        ));
    }
    for (position, (&arg, &parameter)) in (1..).zip(args.iter().zip(parameters)) {
        let is_wrapped = parameter == TypeId::METADATA && module.types.is_value(arg);
        if arg != parameter && !is_wrapped {
            let [parameter, arg] = [parameter, arg].map(|ty| module.type_text(ty));
            return Some(format!(
                "takes {parameter} as argument {position}, but is given {arg}"
            ));
        }
    }
    if ty != result {
        let [result, stated] = [result, ty].map(|ty| module.type_text(ty));
        return Some(format!("returns {result}, not {stated}"));
    }
    None
}

fn check_bundles(site: &CallSite, operand_types: &[TypeId]) -> Check {
    let counts = site.bundles.iter().map(|&(_, count)| usize::from(count));
    require(
        counts.sum::<usize>() == operand_types.len() && !operand_types.contains(&LABEL),
        "the call's bundles are malformed",
    )
}

fn is_valid_cast(types: &Types, cast: CastOp, from: TypeId, to: TypeId) -> bool {
    let source = types.scalar(from);
    let target = types.scalar(to);
    let is_int = |ty| types.int_bits(ty).is_some();
    let is_pointer = |ty| types.space(ty).is_some();
    let narrows = types.scalar_bits(source) > types.scalar_bits(target);
    let widens = types.scalar_bits(source) < types.scalar_bits(target);
    let keeps_space = types.space(source) == types.space(target);
    let converts_lane = match cast {
        CastOp::Trunc => is_int(source) && is_int(target) && narrows,
        CastOp::ZExt | CastOp::SExt => is_int(source) && is_int(target) && widens,
        CastOp::FpTrunc => source.is_float() && target.is_float() && narrows,
        CastOp::FpExt => source.is_float() && target.is_float() && widens,
        CastOp::FpToUi | CastOp::FpToSi => source.is_float() && is_int(target),
        CastOp::UiToFp | CastOp::SiToFp => is_int(source) && target.is_float(),
        CastOp::PtrToInt | CastOp::PtrToAddr => is_pointer(source) && is_int(target),
        CastOp::IntToPtr => is_int(source) && is_pointer(target),
        CastOp::AddrSpaceCast => is_pointer(source) && is_pointer(target) && !keeps_space,
        CastOp::Bitcast if is_pointer(source) => keeps_space,
        CastOp::Bitcast => {
            let bits = total_bits(types, from);
            return bits.is_some() && bits == total_bits(types, to);
        }
    };
    converts_lane && types.lanes(from) == types.lanes(to)
}

/// The width of a number, or of a vector of numbers.
fn total_bits(types: &Types, ty: TypeId) -> Option<u64> {
    let lane_bits = types.scalar_bits(types.scalar(ty))?;
    Some(u64::from(lane_bits) * u64::from(types.lanes(ty).unwrap_or(1)))
}

/// Whether `mask`, of type `ty`, is a constant vector of `i32` that picks among `lanes`.
fn is_valid_mask(module: &Module, mask: Value, ty: TypeId, lanes: u32) -> bool {
    if !matches!(module.types[ty], Type::Vector { element, .. } if element == TypeId::I32) {
        return false;
    }
    let picks_lane = |&member: &ConstId| match module.as_int(member) {
        Some(index) => index < lanes.into(),
        None => module.is_undefined(member),
    };
    match module.const_kind(mask) {
        Some(ConstKind::Aggregate(members)) => members.iter().all(picks_lane),
        Some(ConstKind::Null | ConstKind::Undef | ConstKind::Poison) => true,
        _ => false,
    }
}

/// The type that the indices of `extractvalue` or `insertvalue` lead to.
fn member_at(module: &Module, aggregate: TypeId, indices: &[Value]) -> Option<TypeId> {
    let types = &module.types;
    indices.iter().try_fold(aggregate, |ty, &index| {
        let is_within =
            |&index: &u64| types.is_aggregate(ty) && Some(index) < types.member_count(ty);
        types.member(ty, module.as_int(index).filter(is_within)?)
    })
}

/// Whether the cases among the operands of a `switch` are different numbers.
fn has_distinct_cases(module: &Module, operands: &[Value]) -> bool {
    // Equal constants have equal ids.
    let mut seen = FxHashSet::default();
    operands.iter().skip(2).step_by(2).all(|&case| {
        let is_number = matches!(
            module.const_kind(case),
            Some(ConstKind::Int(_) | ConstKind::Wide(_))
        );
        is_number && seen.insert(case)
    })
}

/// What a `getelementptr` gives.
pub struct GepTarget {
    pub space: u32,
    pub pointee: TypeId,
    /// How many pointers, if it gives a vector of them.
    pub lanes: Option<u32>,
}

/// Where a `getelementptr` leads, or the rule that it breaks.
pub fn gep_target(
    module: &Module,
    source: TypeId,
    operands: &[Value],
    operand_types: &[TypeId],
) -> Result<GepTarget, &'static str> {
    let types = &module.types;
    let base = operand_types.first().copied().unwrap_or(VOID);
    let Type::Pointer { pointee, space } = types[types.scalar(base)] else {
        return Err("needs a pointer");
    };
    if pointee.is_some_and(|pointee| pointee != source) || !types.is_sized(source) {
        return Err("needs a type with a size, and a pointer to that type");
    }
    let mut reached = source;
    let mut lanes = types.lanes(base);
    for (position, (&index, &ty)) in operands.iter().zip(operand_types).enumerate().skip(1) {
        if types.int_bits(types.scalar(ty)).is_none() {
            return Err("needs integers as indices");
        }
        if let Some(own) = types.lanes(ty)
            && *lanes.get_or_insert(own) != own
        {
            return Err("needs vectors of one length");
        }
        // The first index steps over whole values of the source type.
        if position == 1 {
            continue;
        }
        let field = match (&types[reached], module.as_int(index)) {
            (Type::Struct { .. }, Some(field)) if ty == TypeId::I32 => field,
            (Type::Struct { .. }, _) => return Err("needs a constant i32 to pick a field"),
            _ => 0,
        };
        reached = types
            .member(reached, field)
            .ok_or("has an index that leads outside its type")?;
    }
    Ok(GepTarget {
        space,
        pointee: reached,
        lanes,
    })
}
