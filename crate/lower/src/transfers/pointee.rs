//! Finds the type of the memory that a pointer points into.

use dxil::analysis::address::Address;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::leaves::member_at;
use dxil::analysis::resources::{Contents, HandleType};
use ir::{
    ArgId, AttributeValue, Builder, EntitySet, FIRST_PARAMETER_SLOT, Module, Op, Type, TypeId,
    Types, Value,
};
use opt::memory::access::variable_type;
use source::Span;

/// How many phis and selects a pointer is followed through.
const MERGE_DEPTH: u32 = 4;

/// Where a type was found. When the two ends of a copy disagree, the later origin wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Unknown,
    Variable,
    Buffer,
    CBuffer,
}

#[derive(Clone, Copy)]
pub struct Pointee {
    pub origin: Origin,
    pub ty: TypeId,
    /// Where in `ty` the pointer points when its indices are 0.
    pub offset: i64,
    /// The type of the handle, if `ty` is what a resource holds.
    pub handle: Option<TypeId>,
}

impl Pointee {
    const UNKNOWN: Pointee = Pointee {
        origin: Origin::Unknown,
        ty: TypeId::VOID,
        offset: 0,
        handle: None,
    };

    /// The memory in which `length` bytes are accessed through `pointer`.
    pub fn of(
        builder: &mut Builder,
        intrinsics: &Intrinsics,
        mut pointer: Value,
        length: u64,
    ) -> Pointee {
        let mut start = 0;
        let mut stride = 0;
        for _ in 0..MERGE_DEPTH {
            let Address { base, offset } = Address::of(builder.module, builder.body, pointer);
            start += i64::from(offset.constant);
            stride = stride.max(offset.stride(builder.module, builder.body));
            if let Some((Op::Phi, &[first, ..]) | (Op::Select, &[_, first, _])) =
                builder.body.definition(base)
            {
                pointer = first;
                continue;
            }
            let Some(mut pointee) = Pointee::at_base(builder, intrinsics, base) else {
                break;
            };
            let types = &builder.module.types;
            // The constant part of `a[i - 1]` lies outside.
            let is_inside = start >= 0 && start as u64 + length <= types.size(pointee.ty);
            if !is_inside && stride != 0 {
                start = start.rem_euclid(stride.into());
            }
            pointee.offset = start;
            // A buffer is cut by its fields, so they must be in the same places at every index.
            let has_fixed_fields = pointee.origin != Origin::Buffer
                || repeats(types, pointee.ty, start as u64, length, stride);
            if pointee.is_plain_bytes(types) || !has_fixed_fields {
                break;
            }
            return pointee;
        }
        Pointee::UNKNOWN
    }

    fn at_base(builder: &mut Builder, intrinsics: &Intrinsics, base: Value) -> Option<Pointee> {
        if let Some((call, Intrinsic::GetPointer | Intrinsic::GetBasePointer)) =
            intrinsics.definition(builder.body, base)
        {
            let handle = builder.type_of(builder.body.operand(call, 0));
            return Pointee::in_resource(builder.module, handle);
        }
        let ty = match base.as_arg() {
            Some(arg) => stated_type(builder, arg)?,
            None => variable_type(builder, base)?,
        };
        Some(Pointee {
            origin: Origin::Variable,
            ty,
            offset: 0,
            handle: None,
        })
    }

    fn in_resource(module: &Module, handle: TypeId) -> Option<Pointee> {
        let Type::Target { name, types, .. } = &module.types[handle] else {
            return None;
        };
        let origin = if module.symbols.is(*name, "dx.CBuffer") {
            Origin::CBuffer
        } else {
            Origin::Buffer
        };
        Some(Pointee {
            origin,
            ty: *types.first()?,
            offset: 0,
            handle: Some(handle),
        })
    }

    /// Plain bytes say nothing about what they hold, in a variable or in a byte-address buffer.
    fn is_plain_bytes(&self, types: &Types) -> bool {
        self.ty == TypeId::I8
            || matches!(
                types[self.ty],
                Type::Array {
                    element: TypeId::I8,
                    ..
                }
            )
    }

    /// Whether the bytes between the fields exist. They do not in a typed element, nor in a buffer
    /// that lies in another layout than it is addressed in.
    pub fn has_padding(&self, padded_handles: &EntitySet<TypeId>) -> bool {
        self.handle
            .is_none_or(|handle| padded_handles.contains(handle))
    }
}

/// The types of the handles whose resources have the padding bytes of their contents.
pub fn padded_handles(module: &Module) -> EntitySet<TypeId> {
    let mut padded = EntitySet::new();
    for ty in module.types.ids() {
        if !matches!(module.types[ty], Type::Target { .. }) {
            continue;
        }
        let Ok(handle) = HandleType::of(module, ty, Span::NONE) else {
            continue;
        };
        let kind = handle.properties.kind;
        if !kind.is_typed() && Contents::new(module, handle.contents, kind).is_exact(module) {
            padded.insert(ty);
        }
    }
    padded
}

/// The type that an attribute such as `byval` or `sret` gives to what an argument points at.
fn stated_type(builder: &Builder, arg: ArgId) -> Option<TypeId> {
    let module = &*builder.module;
    let list = module.functions[builder.function].attributes;
    let attributes = module.attributes(list, FIRST_PARAMETER_SLOT + arg.index());
    attributes
        .iter()
        .find_map(|attribute| match attribute.value {
            AttributeValue::Type(ty) => Some(ty),
            _ => None,
        })
}

/// Whether `length` bytes at `offset` in a `ty` have the same fields at any multiple of `stride`
/// further on.
fn repeats(types: &Types, mut ty: TypeId, mut offset: u64, length: u64, stride: u32) -> bool {
    let divides_stride = |ty| {
        let size = types.size(ty);
        size == 0 || u64::from(stride).is_multiple_of(size)
    };
    if divides_stride(ty) {
        return true;
    }
    while offset.saturating_add(length) <= types.size(ty) {
        let Some((_, member)) = member_at(types, ty, offset) else {
            break;
        };
        let is_sequence = matches!(types[ty], Type::Array { .. } | Type::Vector { .. });
        if is_sequence && divides_stride(member.ty) {
            return true;
        }
        ty = member.ty;
        offset -= u64::from(member.offset);
    }
    false
}
