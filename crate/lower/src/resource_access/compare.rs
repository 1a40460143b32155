//! Comparisons of pointers into resources.

use dxil::ResourceKind;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use ir::{BinaryOp, Builder, IntPredicate, TypeId, Value, Values};

use super::place::Place;
use super::pointers::index_argument;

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
    let Some(left_origin) = Origin::of(builder, intrinsics, left.handle) else {
        return unrelated;
    };
    let Some(right_origin) = Origin::of(builder, intrinsics, right.handle) else {
        return unrelated;
    };
    if left_origin.binding != right_origin.binding {
        return unrelated;
    }
    // Two pointers are equal if these pairs are, and their offsets too.
    let mut pairs = vec![(left_origin.index, right_origin.index)];
    if left.kind().is_texture() {
        let left_texel = builder.lanes(left.index);
        let right_texel = builder.lanes(right.index);
        pairs.extend(left_texel.into_iter().zip(right_texel));
    }
    let left = byte_offset(builder, left);
    let right = byte_offset(builder, right);
    let mut outcome = builder.icmp(predicate, left, right);
    let joining = match predicate {
        IntPredicate::Eq => BinaryOp::And,
        IntPredicate::Ne => BinaryOp::Or,
        // The order of two resources, or of two texels, is not defined.
        _ => return outcome,
    };
    for (left, right) in pairs {
        if left == right {
            continue;
        }
        let part = builder.icmp(predicate, left, right);
        outcome = builder.binary(joining, outcome, part);
    }
    outcome
}

/// A heap or a range of registers, as the call that makes a handle names it.
#[derive(PartialEq)]
struct Binding {
    creator: Intrinsic,
    handle_type: TypeId,
    args: Values,
}

/// Where a handle comes from.
struct Origin {
    binding: Binding,
    index: Value,
}

impl Origin {
    fn of(builder: &Builder, intrinsics: &Intrinsics, handle: Value) -> Option<Origin> {
        let (call, creator) = intrinsics.definition(builder.body, handle)?;
        if !creator.creates_handle() {
            return None;
        }
        let args = builder.body.call_args(call);
        let position = index_argument(creator);
        let binding = Binding {
            creator,
            handle_type: builder.type_of(handle),
            args: Values::from(&args[..position]),
        };
        Some(Origin {
            binding,
            index: args[position],
        })
    }
}

/// The distance of a place from the start of its buffer, or of its texel.
fn byte_offset(builder: &mut Builder, place: Place) -> Value {
    let stride = match place.kind() {
        kind if kind.is_texture() => return place.offset.emit(builder, 1),
        ResourceKind::CBuffer | ResourceKind::TBuffer => 1,
        _ => builder.module.types.size(place.handle_type.contents) as i32,
    };
    let mut offset = place.offset;
    offset.add_term(builder.module, builder.body, place.index, stride);
    offset.emit(builder, 1)
}
