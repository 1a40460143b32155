//! Finds the bytes of a resource that a pointer names.

use std::collections::hash_map::Entry;

use dxil::analysis::address::{Address, Offset};
use dxil::analysis::intrinsics::Intrinsics;
use dxil::analysis::resources::{Contents, HandleType};
use dxil::{ResourceClass, ResourceKind};
use ir::{BinaryOp, Builder, InstId, TypeId, Value};
use rustc_hash::FxHashMap;
use source::{Code, Result, fail};

use super::pointers::makes_pointer;

/// Bytes in a resource.
#[derive(Clone)]
pub struct Place {
    pub handle: Value,
    pub handle_type: HandleType,
    /// The element, the texel, or the offset of a cbuffer's member. It is 0 for a byte-address
    /// buffer.
    pub index: Value,
    /// The type of the cbuffer's member, if `offset` counts from it and not from the cbuffer's
    /// start.
    pub member: Option<TypeId>,
    pub offset: Offset,
}

/// Caches the description of each handle type, since a large struct is slow to lay out.
#[derive(Default)]
pub struct HandleTypes(FxHashMap<TypeId, (HandleType, Contents)>);

impl HandleTypes {
    pub fn describe(
        &mut self,
        builder: &mut Builder,
        handle: Value,
    ) -> Result<&(HandleType, Contents)> {
        match self.0.entry(builder.type_of(handle)) {
            Entry::Occupied(entry) => Ok(entry.into_mut()),
            Entry::Vacant(entry) => {
                let handle_type = HandleType::of(builder.module, *entry.key(), builder.span)?;
                let contents = Contents::new(
                    builder.module,
                    handle_type.contents,
                    handle_type.properties.kind,
                );
                Ok(entry.insert((handle_type, contents)))
            }
        }
    }
}

impl Place {
    /// Gives `None` for a value that is no pointer into a resource.
    pub fn of(
        builder: &mut Builder,
        intrinsics: &Intrinsics,
        handle_types: &mut HandleTypes,
        pointer: Value,
    ) -> Result<Option<Place>> {
        let ty = builder.type_of(pointer);
        if builder.module.types.space(ty).is_none() {
            return Ok(None);
        }
        let Address { base, mut offset } = Address::of(builder.module, builder.body, pointer);
        let call = match intrinsics.definition(builder.body, base) {
            Some((call, intrinsic)) if makes_pointer(intrinsic) => call,
            _ => return Ok(None),
        };
        let handle = builder.body.operand(call, 0);
        let given_index = builder.body.call_args(call).get(1).copied();
        let zero = builder.i32(0);
        let (handle_type, contents) = handle_types.describe(builder, handle)?;
        let mut index = checked_index(builder, call, handle_type, given_index.unwrap_or(zero))?;

        let kind = handle_type.properties.kind;
        let mut member = None;
        if kind.has_rows()
            && contents.is_rearranged()
            && given_index.is_some()
            && let Some(start) = builder.module.as_int(index)
        {
            member = contents.member_at(builder.module, start);
        }
        if kind == ResourceKind::RawBuffer || (kind.has_rows() && member.is_none()) {
            offset.add_term(builder.module, builder.body, index, 1);
            index = zero;
        } else if !kind.is_texture() && !kind.has_rows() {
            index = step_to_element(builder, index, &mut offset, handle_type.contents);
        }
        Ok(Some(Place {
            handle,
            handle_type: *handle_type,
            index,
            member,
            offset,
        }))
    }

    pub fn kind(&self) -> ResourceKind {
        self.handle_type.properties.kind
    }

    /// Only a UAV can change while the shader runs.
    pub fn is_writable(&self) -> bool {
        self.handle_type.properties.class == ResourceClass::Uav
    }

    /// Moves to the element in which a computed offset ends up.
    pub fn wrap_into_element(&mut self, builder: &mut Builder) {
        let size = builder.module.types.size(self.handle_type.contents) as i32;
        let [element, inside] = element_and_offset(builder, self.index, &self.offset, size);
        self.index = element;
        self.offset = Offset::default();
        self.offset
            .add_term(builder.module, builder.body, inside, 1);
    }
}

/// The index of a `getpointer` call as 32-bit coordinates, if it has as many as the resource takes.
fn checked_index(
    builder: &mut Builder,
    call: InstId,
    handle_type: &HandleType,
    index: Value,
) -> Result<Value> {
    let kind = handle_type.properties.kind;
    let ty = builder.type_of(index);
    let given = builder.module.types.lanes(ty).unwrap_or(1) as usize;
    let expected = if kind.is_texture() {
        kind.coordinates()
    } else {
        1
    };
    let has_elements = kind.is_typed() || kind.is_raw_or_structured() || kind.has_rows();
    if !has_elements || given != expected {
        let name = handle_type.name(builder.module);
        let message = format!("a {name} has no element at an index of this type");
        return fail(Code::Resource, builder.body[call].span, message);
    }
    let coordinates = builder.module.types.shaped_like(ty, TypeId::I32);
    Ok(builder.resize(index, coordinates, false))
}

/// Moves the whole elements of `offset` to the index, since address arithmetic may step from one
/// element to another as in an array.
fn step_to_element(
    builder: &mut Builder,
    index: Value,
    offset: &mut Offset,
    element: TypeId,
) -> Value {
    let Ok(size @ 1..) = i32::try_from(builder.module.types.size(element)) else {
        return index;
    };
    let mut steps = Offset::default();
    for term in std::mem::take(&mut offset.terms) {
        if term.scale % size == 0 {
            steps.terms.push(term);
        } else {
            offset.terms.push(term);
        }
    }
    if offset.terms.is_empty() {
        let inside = offset.constant.rem_euclid(size);
        steps.constant = offset.constant.wrapping_sub(inside);
        offset.constant = inside;
    }
    if steps == Offset::default() {
        return index;
    }
    let steps = steps.emit(builder, size as u32);
    builder.binary(BinaryOp::Add, index, steps)
}

/// Where the byte lies that is `offset` from the start of element `index`: its element, and its
/// offset in that.
pub fn element_and_offset(
    builder: &mut Builder,
    index: Value,
    offset: &Offset,
    stride: i32,
) -> [Value; 2] {
    let mut from_start = offset.clone();
    from_start.add_term(builder.module, builder.body, index, stride);
    let bytes = from_start.emit(builder, 1);
    [BinaryOp::UDiv, BinaryOp::URem].map(|op| builder.binary_int(op, bytes, stride as u64))
}
