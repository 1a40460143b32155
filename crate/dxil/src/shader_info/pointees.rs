//! The types of the memory that a shader shares with Direct3D or with another library: payloads,
//! attributes and the parameters of exports.
//!
//! DXIL's pointers are typed, and both sides must agree on the type. While pointers are opaque,
//! `byref(T)` on a function's parameter or result says that it points at a `T`.

use ir::{
    AttrSetId, Attribute, AttributeValue, FIRST_PARAMETER_SLOT, FuncId, Module, RETURN_SLOT, TypeId,
};

use super::names::POINTEE;
use crate::DxOp;

/// The type that the pointer in an attribute slot is stated to point at.
pub fn stated_pointee(module: &Module, function: FuncId, slot: usize) -> Option<TypeId> {
    match module.attribute(module.functions[function].attributes, slot, POINTEE)? {
        AttributeValue::Type(ty) => Some(ty),
        _ => None,
    }
}

/// States what the pointer in an attribute slot points at.
pub fn state_pointee(module: &mut Module, function: FuncId, slot: usize, pointee: TypeId) {
    let key = module.symbols.intern(POINTEE);
    let mut sets = module.attribute_lists[module.functions[function].attributes].to_vec();
    sets.resize(sets.len().max(slot + 1), AttrSetId::EMPTY);
    let mut attributes = module.attribute_sets[sets[slot]].to_vec();
    attributes.retain(|attribute| attribute.key != key);
    attributes.push(Attribute {
        key,
        value: AttributeValue::Type(pointee),
    });
    sets[slot] = module.attribute_set(&attributes);
    module.functions[function].attributes = module.attribute_list(&sets);
}

/// Removes the statements, once the function's type says the same.
pub fn remove_stated_pointees(module: &mut Module, function: FuncId) {
    let mut sets = module.attribute_lists[module.functions[function].attributes].to_vec();
    for set in &mut sets {
        let mut attributes = module.attribute_sets[*set].to_vec();
        attributes.retain(|attribute| !module.symbols.is(attribute.key, POINTEE));
        *set = module.attribute_set(&attributes);
    }
    module.functions[function].attributes = module.attribute_list(&sets);
}

/// Declares an operation that takes or gives a pointer to the user's named struct, in the address
/// space `space`: `traceRay`, `reportHit`, `callShader`, `dispatchMesh` or `getMeshPayload`.
pub fn declare_for_struct(module: &mut Module, op: DxOp, pointee: TypeId, space: u32) -> FuncId {
    let pointer = module.pointer_to(pointee, space);
    let ty = op.function_type(module, pointer, false);
    let function = module.declare(&op.function_name(module, pointee), ty, op.attributes());
    let slot = match op.class().overloaded_parameter() {
        // The opcode comes before the parameters of the class.
        Some(index) => FIRST_PARAMETER_SLOT + 1 + index,
        None => RETURN_SLOT,
    };
    state_pointee(module, function, slot, pointee);
    function
}
