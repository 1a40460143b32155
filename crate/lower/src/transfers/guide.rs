//! Finds the type of the memory that a pointer points into.

use dxil::analysis::address::Address;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::leaves::member_at;
use dxil::analysis::resources::{Contents, HandleType};
use ir::*;
use opt::memory::access::variable_type;
use source::Span;

/// Where a type was found. A later kind has more say.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Unknown,
    Variable,
    Buffer,
    CBuffer,
}

#[derive(Clone, Copy)]
pub struct Guide {
    pub kind: Kind,
    pub ty: TypeId,
    /// Where in `ty` the pointer points when its indices are 0.
    pub offset: i64,
    /// The type of the handle, if `ty` is what a resource holds.
    pub handle: Option<TypeId>,
}

/// How many phis and selects a pointer is followed through.
const MERGES: u32 = 4;

impl Guide {
    pub fn of(
        builder: &mut Builder,
        intrinsics: &Intrinsics,
        mut pointer: Value,
        length: u64,
    ) -> Guide {
        let (mut start, mut stride) = (0, 0);
        for _ in 0..MERGES {
            let Address { base, offset } = Address::of(builder.module, builder.body, pointer);
            start += i64::from(offset.constant);
            stride = stride.max(offset.stride(builder.module, builder.body));
            pointer = match builder.body.definition(base) {
                Some((Op::Phi, &[first, ..]) | (Op::Select, &[_, first, _])) => first,
                _ => {
                    let Some((kind, ty)) = pointee(builder, intrinsics, base) else {
                        break;
                    };
                    // The constant part of `a[i - 1]` lies outside.
                    let is_inside =
                        start >= 0 && start as u64 + length <= builder.module.types.size(ty);
                    let offset = if is_inside || stride == 0 {
                        start
                    } else {
                        start.rem_euclid(stride.into())
                    };
                    // A buffer is cut by its fields, so they must be where the guide says at every
                    // index.
                    if kind == Kind::Buffer
                        && !repeats(&builder.module.types, ty, offset as u64, length, stride)
                    {
                        break;
                    }
                    let call = intrinsics.definition(builder.body, base);
                    let handle =
                        call.map(|(call, _)| builder.type_of(builder.body.operand(call, 0)));
                    return Guide {
                        kind,
                        ty,
                        offset,
                        handle,
                    };
                }
            };
        }
        Guide {
            kind: Kind::Unknown,
            ty: TypeId::VOID,
            offset: 0,
            handle: None,
        }
    }
}

/// For each type, whether it is a handle whose resource has the padding bytes of its contents. A
/// typed element has not, nor has a buffer that lies in another layout than it is addressed in.
pub fn padded_resources(module: &Module) -> Vec<bool> {
    let is_padded = |ty| {
        matches!(module.types[ty], Type::Target { .. })
            && HandleType::of(module, ty, Span::NONE).is_ok_and(
                |HandleType {
                     properties,
                     contents,
                     ..
                 }| {
                    !properties.kind.is_typed()
                        && Contents::new(module, contents, properties.kind).is_exact(module)
                },
            )
    };
    module.types.ids().map(is_padded).collect()
}

/// Whether `length` bytes at `offset` in a `ty` have the same fields at any multiple of `stride`
/// further on.
fn repeats(types: &Types, mut ty: TypeId, mut offset: u64, length: u64, stride: u32) -> bool {
    let is_step = |ty| {
        u64::from(stride)
            .checked_rem(types.size(ty))
            .is_none_or(|rest| rest == 0)
    };
    if is_step(ty) {
        return true;
    }
    while let Some((_, member)) =
        member_at(types, ty, offset).filter(|_| offset.saturating_add(length) <= types.size(ty))
    {
        if matches!(types[ty], Type::Array { .. } | Type::Vector { .. }) && is_step(member.ty) {
            return true;
        }
        (ty, offset) = (member.ty, offset - u64::from(member.offset));
    }
    false
}

fn pointee(builder: &mut Builder, intrinsics: &Intrinsics, base: Value) -> Option<(Kind, TypeId)> {
    let (kind, ty) = match (intrinsics.definition(builder.body, base), base.as_arg()) {
        (Some((call, Intrinsic::GetPointer | Intrinsic::GetBasePointer)), _) => {
            let handle = builder.type_of(builder.body.operand(call, 0));
            let Type::Target { name, types, .. } = &builder.module.types[handle] else {
                return None;
            };
            (
                if builder.module.symbols.is(*name, "dx.CBuffer") {
                    Kind::CBuffer
                } else {
                    Kind::Buffer
                },
                *types.first()?,
            )
        }
        (_, Some(arg)) => {
            let list = builder.module.functions[builder.function].attributes;
            let mut attributes = builder
                .module
                .attributes(list, FIRST_PARAMETER_SLOT + arg.index())
                .iter();
            (
                Kind::Variable,
                attributes.find_map(|it| {
                    if let AttributeValue::Type(ty) = it.value {
                        Some(ty)
                    } else {
                        None
                    }
                })?,
            )
        }
        _ => (Kind::Variable, variable_type(builder, base)?),
    };
    // Plain bytes say nothing, in a variable or in a byte-address buffer.
    let element = if let Type::Array { element, .. } = builder.module.types[ty] {
        element
    } else {
        ty
    };
    (element != TypeId::I8).then_some((kind, ty))
}
