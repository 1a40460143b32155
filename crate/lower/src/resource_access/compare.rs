//! Comparisons of pointers into resources.

use super::Place;
use dxil::ResourceKind;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{BinaryOp, Builder, IntPredicate, TypeId, Value};

/// Pointers into one resource compare as their offsets do. One into a resource equals no pointer
/// into another.
pub fn compare(
    builder: &mut Builder,
    intrinsics: &Intrinsics,
    predicate: IntPredicate,
    places: [Option<Place>; 2],
) -> Value {
    let unrelated = builder.int(TypeId::I1, (predicate == IntPredicate::Ne).into());
    let [Some(left), Some(right)] = places else {
        return unrelated;
    };
    let Some(array_indices) =
        indices_in_one_binding(builder, intrinsics, left.handle, right.handle)
    else {
        return unrelated;
    };
    // Two pointers are equal if these pairs are, and their offsets too.
    let mut pairs = vec![array_indices];
    if left.handle_type.properties.kind.is_texture() {
        let texels = [builder.lanes(left.index), builder.lanes(right.index)];
        pairs.extend(
            texels[0]
                .iter()
                .zip(&texels[1])
                .map(|(&left, &right)| [left, right]),
        );
    }
    let [left, right] = [left, right].map(|place| byte_offset(builder, place));
    let mut outcome = builder.icmp(predicate, left, right);
    let joining = match predicate {
        IntPredicate::Eq => BinaryOp::And,
        IntPredicate::Ne => BinaryOp::Or,
        // The order of two resources, or of two texels, is not defined.
        _ => return outcome,
    };
    for [left, right] in pairs.into_iter().filter(|[left, right]| left != right) {
        let part = builder.icmp(predicate, left, right);
        outcome = builder.binary(joining, outcome, part);
    }
    outcome
}

/// The index of each handle in its array or heap, if that is the same for both.
fn indices_in_one_binding(
    builder: &Builder,
    intrinsics: &Intrinsics,
    left: Value,
    right: Value,
) -> Option<[Value; 2]> {
    let [left, right] = [left, right].map(|handle| {
        let (call, intrinsic) = intrinsics
            .definition(builder.body, handle)
            .filter(|call| call.1.creates_handle())?;
        let index_at = if intrinsic == Intrinsic::HandleFromHeap {
            0
        } else {
            3
        };
        let args = builder.body.call_args(call);
        Some((
            (intrinsic, builder.type_of(handle), &args[..index_at]),
            args[index_at],
        ))
    });
    let (left_binding, left_index) = left?;
    let (right_binding, right_index) = right?;
    (left_binding == right_binding).then_some([left_index, right_index])
}

/// From the start of a buffer, or of a texel.
fn byte_offset(
    builder: &mut Builder,
    Place {
        handle_type,
        index,
        mut offset,
        ..
    }: Place,
) -> Value {
    let kind = handle_type.properties.kind;
    if !kind.is_texture() {
        let size = if kind == ResourceKind::CBuffer {
            1
        } else {
            builder.module.types.size(handle_type.contents)
        };
        offset.add_term(builder.module, builder.body, index, size as i32);
    }
    offset.emit(builder, 1)
}
