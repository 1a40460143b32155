//! What an entry needs bound: what it declares, and what naga adds.

use naga::{
    AddressSpace, ArraySize, BuiltIn, GlobalVariable, Handle, ImageClass, Module, ResourceBinding,
    StorageAccess, TypeInner,
};
use source::Span;

use super::faults;
use super::interface::Interface;
use crate::bindings::Slot;
use crate::options::EntryStage;
use crate::translation::{Register, RegisterClass, Resource, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    UniformBuffer,
    ReadBuffer,
    WrittenBuffer,
    Texture,
    /// naga makes an unordered access view of one, even if it is only read.
    StorageTexture,
    Sampler,
    AccelerationStructure,
}

/// One thing that needs a register.
#[derive(Clone)]
pub struct Need {
    pub role: Role,
    pub kind: Kind,
    /// The variable that it serves, with its name, binding and place.
    pub variable: Option<Handle<GlobalVariable>>,
    pub name: Option<String>,
    pub binding: Option<ResourceBinding>,
    pub place: Span,
    /// `None` for an array without a size.
    pub count: Option<u32>,
    pub is_array: bool,
}

impl Need {
    pub fn added(role: Role, kind: Kind, place: Span) -> Need {
        Need {
            role,
            kind,
            variable: None,
            name: None,
            binding: None,
            place,
            count: Some(1),
            is_array: false,
        }
    }

    pub fn class(&self) -> RegisterClass {
        match self.kind {
            Kind::UniformBuffer => RegisterClass::ConstantBuffer,
            Kind::ReadBuffer | Kind::Texture | Kind::AccelerationStructure => {
                RegisterClass::ShaderResource
            }
            Kind::WrittenBuffer | Kind::StorageTexture => RegisterClass::UnorderedAccess,
            Kind::Sampler => RegisterClass::Sampler,
        }
    }

    /// What a message calls it.
    pub fn title(&self) -> String {
        match (&self.name, self.binding, self.role) {
            (Some(name), ..) => format!("`{name}`"),
            (None, Some(at), _) => format!("binding {} of group {}", at.binding, at.group),
            (None, None, Role::Immediates) => "the immediates".into(),
            (None, None, Role::DrawOffsets | Role::GroupCount) => "naga's constants".into(),
            (None, None, _) => "naga's sampler heap".into(),
        }
    }

    pub fn at(&self, slot: Slot) -> Resource {
        Resource {
            name: self.name.clone(),
            group: self.binding.map(|at| at.group),
            binding: self.binding.map(|at| at.binding),
            role: self.role,
            register: Register {
                class: self.class(),
                number: slot.register,
            },
            space: slot.space.into(),
            count: self.count,
            index: None,
        }
    }
}

/// The needs of a module's only entry: by group and binding, then the immediates, then naga's
/// constants.
pub fn needs(
    module: &Module,
    interface: &Interface,
    draws_from_zero: bool,
    entry: Span,
) -> Vec<Need> {
    let variables = module.global_variables.iter();
    let mut needs: Vec<Need> = variables
        .flat_map(|(handle, _)| of_variable(module, handle))
        .collect();
    needs.sort_by_key(|need| (need.binding.is_none(), need.binding));

    let counts_vertices = interface.stage == EntryStage::Vertex
        && (interface.takes(BuiltIn::VertexIndex) || interface.takes(BuiltIn::InstanceIndex));
    if interface.takes(BuiltIn::NumWorkGroups) {
        needs.push(Need::added(Role::GroupCount, Kind::UniformBuffer, entry));
    } else if counts_vertices && !draws_from_zero {
        needs.push(Need::added(Role::DrawOffsets, Kind::UniformBuffer, entry));
    }
    needs
}

fn of_variable(module: &Module, handle: Handle<GlobalVariable>) -> Vec<Need> {
    let variable = &module.global_variables[handle];
    let ty = &module.types[variable.ty];
    let (element, count) = match ty.inner {
        TypeInner::BindingArray {
            base,
            size: ArraySize::Constant(size),
        } => (base, Some(size.get())),
        TypeInner::BindingArray { base, .. } => (base, None),
        _ => (variable.ty, Some(1)),
    };
    // A block of GLSL need not have a name besides that of its type.
    let names = [&variable.name, &ty.name].into_iter().flatten();
    let name = names.into_iter().find(|name| !name.is_empty());
    let need = |role, kind| Need {
        role,
        kind,
        variable: Some(handle),
        name: name.cloned(),
        binding: variable.binding,
        place: faults::span(module.global_variables.get_span(handle)),
        count,
        is_array: element != variable.ty,
    };
    let kind = match (variable.space, &module.types[element].inner) {
        (AddressSpace::Immediate, _) => return vec![need(Role::Immediates, Kind::UniformBuffer)],
        (AddressSpace::Uniform, _) => Kind::UniformBuffer,
        (AddressSpace::Storage { access }, _) if access.contains(StorageAccess::STORE) => {
            Kind::WrittenBuffer
        }
        (AddressSpace::Storage { .. }, _) => Kind::ReadBuffer,
        (AddressSpace::Handle, TypeInner::Image { class, .. }) => match class {
            ImageClass::Sampled { .. } | ImageClass::Depth { .. } => Kind::Texture,
            ImageClass::Storage { .. } => Kind::StorageTexture,
            ImageClass::External => {
                return vec![
                    need(Role::Declared, Kind::Texture),
                    need(Role::SecondPlane, Kind::Texture),
                    need(Role::ThirdPlane, Kind::Texture),
                    need(Role::PlaneParameters, Kind::UniformBuffer),
                ];
            }
        },
        (AddressSpace::Handle, TypeInner::Sampler { .. }) => Kind::Sampler,
        (AddressSpace::Handle, _) => Kind::AccelerationStructure,
        _ => return Vec::new(),
    };
    vec![need(Role::Declared, kind)]
}
