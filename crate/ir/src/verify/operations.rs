//! The operands and the result that each operation calls for, as an instruction or as a constant
//! expression.

use super::values::is_value;
use super::*;

const I1: TypeId = TypeId::I1;
const LABEL: TypeId = TypeId::LABEL;
const VOID: TypeId = TypeId::VOID;

/// Checks `op` with result `ty`. `operand_types` are those of `operands`.
#[inline]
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
        return check_call(
            module,
            callee,
            &module.call_sites[site],
            bundled.into(),
            ty,
            operand_types,
        );
    }
    match broken_rule(module, op, ty, operands, operand_types) {
        None => Ok(()),
        Some(rule) => explain(module, op, ty, operand_types, rule),
    }
}

#[cold]
fn explain(module: &Module, op: Op, ty: TypeId, operand_types: &[TypeId], rule: &str) -> Check {
    let mut message = ["`", op.text(), "` ", rule, "; it has ("].concat();
    for (index, &operand) in operand_types.iter().take(4).enumerate() {
        message.extend([
            if index > 0 { ", " } else { "" },
            &module.type_text(operand),
        ]);
    }
    message.push_str(if operand_types.len() > 4 {
        ", ...)"
    } else {
        ")"
    });
    if ty != VOID {
        message.extend([" and gives ", &module.type_text(ty)]);
    }
    fault(message)
}

#[inline]
fn broken_rule(
    module: &Module,
    op: Op,
    ty: TypeId,
    operands: &[Value],
    of: &[TypeId],
) -> Option<&'static str> {
    let types = &module.types;
    let is_int = |ty| types.int_bits(ty).is_some();
    let has_ints = |ty| is_int(types.scalar(ty));
    let has_floats = |ty| types.scalar(ty).is_float();
    let has_pointers = |ty| types.space(types.scalar(ty)).is_some();
    let is_flags_for =
        |flags, shape| types.scalar(flags) == I1 && types.lanes(flags) == types.lanes(shape);
    let is_plain_value = |ty| is_value(types, ty) && ty != TypeId::TOKEN;
    let reaches = |pointer, value| {
        types.is_sized(value)
            && matches!(types[pointer], Type::Pointer { pointee, .. } if pointee.is_none_or(|to| to == value))
    };
    let (holds, rule) = match (op, of) {
        (Op::Binary(op), &[left, right]) if op.is_float() => (
            left == ty && right == ty && has_floats(ty),
            "needs two floats of one type",
        ),
        (Op::Binary(_), &[left, right]) => (
            left == ty && right == ty && has_ints(ty),
            "needs two integers of one type",
        ),
        (Op::FNeg, &[value]) => (value == ty && has_floats(ty), "needs a float"),
        (Op::Freeze, &[value]) => (value == ty && is_plain_value(ty), "needs a value"),
        (Op::Cast(cast), &[from]) => (
            is_valid_cast(types, cast, from, ty),
            "cannot convert between these types",
        ),
        (Op::ICmp(_), &[left, right]) => (
            left == right && (has_ints(left) || has_pointers(left)) && is_flags_for(ty, left),
            "needs two integers or pointers of one type",
        ),
        (Op::FCmp(_), &[left, right]) => (
            left == right && has_floats(left) && is_flags_for(ty, left),
            "needs two floats of one type",
        ),
        (Op::Select, &[condition, then, otherwise]) => (
            then == ty
                && otherwise == ty
                && is_plain_value(ty)
                && (condition == I1 || is_flags_for(condition, ty)),
            "needs an i1, or one for each lane, and two values of one type",
        ),
        (Op::Phi, _) => (
            is_plain_value(ty) && of.chunks(2).all(|edge| edge == [ty, LABEL]),
            "needs values of its own type",
        ),
        (Op::Alloca { allocated, .. }, [] | [_]) => (
            reaches(ty, allocated) && of.iter().all(|&count| is_int(count)),
            "needs a type with a size, and an integer count",
        ),
        (Op::Load { atomic, .. }, &[pointer]) => (
            reaches(pointer, ty)
                && atomic.is_none_or(|atomic| {
                    !matches!(atomic.ordering, Ordering::Release | Ordering::AcqRel)
                }),
            "needs a pointer to a type with a size, and cannot release",
        ),
        (Op::Store { atomic, .. }, &[value, pointer]) => (
            ty == VOID
                && reaches(pointer, value)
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
                value == ty && reaches(pointer, ty) && takes_value && is_ordered,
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
                && reaches(pointer, new)
                && (is_int(new) || types.space(new).is_some())
                && types.fields(ty) == [new, I1]
                && atomic.ordering.min(failure) != Ordering::Unordered,
            "needs a pointer, two integers of one type and two orderings",
        ),
        (Op::Fence(atomic), []) => (
            ty == VOID && atomic.ordering >= Ordering::Acquire,
            "must acquire or release",
        ),
        (Op::Gep { source }, [_, ..]) => match gep_target(module, source, operands, of) {
            Ok((space, reached, lanes)) => {
                let pointer = Type::Pointer {
                    pointee: module.has_typed_pointers.then_some(reached),
                    space,
                };
                (
                    types[types.scalar(ty)] == pointer && types.lanes(ty) == lanes,
                    "has the wrong result type",
                )
            }
            Err(rule) => (false, rule),
        },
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
            "needs two vectors of one type, and a constant vector of i32 that picks among their lanes",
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
            ty == VOID && matches!(of, [LABEL] | [I1, LABEL, LABEL]),
            "needs an i1 as its condition",
        ),
        (Op::Switch, &[value, LABEL, ref cases @ ..]) => (
            ty == VOID
                && is_int(value)
                && cases.chunks(2).all(|case| case == [value, LABEL])
                && has_distinct_cases(module, operands),
            "needs an integer, and cases that are different constants of its type",
        ),
        (Op::Ret, &[value]) => (ty == VOID && is_value(types, value), "needs a value"),
        (Op::Ret | Op::Unreachable, []) => (ty == VOID, "gives no value"),
        (Op::DebugRecord { .. }, _) => (
            ty == VOID && !of.contains(&LABEL),
            "takes values and metadata",
        ),
        _ => (false, "has the wrong number of operands"),
    };
    (!holds).then_some(rule)
}

fn check_call(
    module: &Module,
    callee: FuncId,
    site: &CallSite,
    bundled: usize,
    ty: TypeId,
    of: &[TypeId],
) -> Check {
    let function = &module.functions[callee];
    let (result, parameters) = module.types.signature(function.ty);
    let (args, in_bundles) = of.split_at(of.len().saturating_sub(bundled));
    let is_fit = |(&arg, &parameter): (&TypeId, &TypeId)| {
        arg == parameter || (parameter == TypeId::METADATA && is_value(&module.types, arg))
    };
    let wrong = if function.header.is_removed {
        "is called but removed".into()
    } else if args.len() != parameters.len() {
        format!(
            "takes {} arguments, but is given {}",
            parameters.len(),
            args.len()
        )
    } else if let Some(index) = args.iter().zip(parameters).position(|pair| !is_fit(pair)) {
        let [parameter, arg] = [parameters[index], args[index]].map(|ty| module.type_text(ty));
        format!(
            "takes {parameter} as argument {}, but is given {arg}",
            index + 1
        )
    } else if ty != result {
        [
            "returns ",
            &module.type_text(result),
            ", not ",
            &module.type_text(ty),
        ]
        .concat()
    } else {
        let counted: usize = site
            .bundles
            .iter()
            .map(|bundle| usize::from(bundle.1))
            .sum();
        return require(
            counted == in_bundles.len() && !in_bundles.contains(&LABEL),
            "the call's bundles are malformed",
        );
    };
    fault(["@", &module.function_name(callee), " ", &wrong].concat())
}

fn is_valid_cast(types: &Types, cast: CastOp, from: TypeId, to: TypeId) -> bool {
    let (source, target) = (types.scalar(from), types.scalar(to));
    let ints = (types.int_bits(source), types.int_bits(target));
    let floats = [source, target].map(|ty| types.scalar_bits(ty).filter(|_| ty.is_float()));
    let spaces = (types.space(source), types.space(target));
    let is_lane_for_lane = match cast {
        CastOp::Trunc => matches!(ints, (Some(from), Some(to)) if from > to),
        CastOp::ZExt | CastOp::SExt => matches!(ints, (Some(from), Some(to)) if from < to),
        CastOp::FpTrunc => matches!(floats, [Some(from), Some(to)] if from > to),
        CastOp::FpExt => matches!(floats, [Some(from), Some(to)] if from < to),
        CastOp::FpToUi | CastOp::FpToSi => source.is_float() && ints.1.is_some(),
        CastOp::UiToFp | CastOp::SiToFp => ints.0.is_some() && target.is_float(),
        CastOp::PtrToInt | CastOp::PtrToAddr => spaces.0.is_some() && ints.1.is_some(),
        CastOp::IntToPtr => ints.0.is_some() && spaces.1.is_some(),
        CastOp::AddrSpaceCast => matches!(spaces, (Some(from), Some(to)) if from != to),
        CastOp::Bitcast if spaces.0.is_some() => spaces.0 == spaces.1,
        CastOp::Bitcast => {
            let bits = |ty| {
                Some(
                    u64::from(types.scalar_bits(types.scalar(ty))?)
                        * u64::from(types.lanes(ty).unwrap_or(1)),
                )
            };
            return bits(from).is_some() && bits(from) == bits(to);
        }
    };
    is_lane_for_lane && types.lanes(from) == types.lanes(to)
}

fn is_valid_mask(module: &Module, mask: Value, ty: TypeId, lanes: u32) -> bool {
    let picks = |&lane: &ConstId| {
        module
            .as_int(lane)
            .map_or(module.is_undefined(lane), |index| index < lanes.into())
    };
    matches!(
        module.types[ty],
        Type::Vector {
            element: TypeId::I32,
            ..
        }
    ) && match module.const_kind(mask) {
        Some(ConstKind::Aggregate(members)) => members.iter().all(picks),
        kind => matches!(
            kind,
            Some(ConstKind::Null | ConstKind::Undef | ConstKind::Poison)
        ),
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

fn has_distinct_cases(module: &Module, operands: &[Value]) -> bool {
    let is_number = |&&case: &&Value| {
        matches!(
            module.const_kind(case),
            Some(ConstKind::Int(_) | ConstKind::Wide(_))
        )
    };
    // Equal constants have equal ids.
    let numbers = operands
        .iter()
        .skip(2)
        .step_by(2)
        .filter(is_number)
        .filter_map(|case| case.as_const());
    let mut ids: Vec<u64> = numbers.map(|case| case.index() as u64).collect();
    ids.sort_unstable();
    ids.len() * 2 + 2 == operands.len() && ids.windows(2).all(|pair| pair[0] != pair[1])
}

/// Where a `getelementptr` leads: the address space, the type reached, and the lanes if it makes a
/// vector of pointers. Otherwise, the rule that it breaks.
pub fn gep_target(
    module: &Module,
    source: TypeId,
    operands: &[Value],
    operand_types: &[TypeId],
) -> std::result::Result<(u32, TypeId, Option<u32>), &'static str> {
    let types = &module.types;
    let base = operand_types.first().copied().unwrap_or(VOID);
    let Type::Pointer { pointee, space } = types[types.scalar(base)] else {
        return Err("needs a pointer");
    };
    if pointee.is_some_and(|pointee| pointee != source) || !types.is_sized(source) {
        return Err("needs a type with a size, and a pointer to that type");
    }
    let (mut reached, mut lanes) = (source, types.lanes(base));
    for (position, (&index, &ty)) in operands.iter().zip(operand_types).enumerate().skip(1) {
        if types.int_bits(types.scalar(ty)).is_none() {
            return Err("needs integers as indices");
        }
        if types
            .lanes(ty)
            .is_some_and(|own| lanes.replace(own).is_some_and(|other| other != own))
        {
            return Err("needs vectors of one length");
        }
        let field = match types[reached] {
            _ if position == 1 => continue,
            Type::Struct { .. } => module
                .as_int(index)
                .filter(|_| ty == TypeId::I32)
                .ok_or("needs a constant i32 to pick a field")?,
            _ => 0,
        };
        reached = types
            .member(reached, field)
            .ok_or("has an index that leads outside its type")?;
    }
    Ok((space, reached, lanes))
}
