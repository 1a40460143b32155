//! The IR types and constants for HLSL's.

use dxil::ResourceKind;
use ir::{ConstId, TypeId, Value};

use super::generator::Generator;
use super::place::Space;
use crate::constant::Constant;
use crate::types::layout::align;
use crate::types::numeric::{Numeric, Shape};
use crate::types::object::{Access, ObjectKind};
use crate::types::scalar::Scalar;
use crate::types::table::{Object, StructId, Type};

pub fn scalar_type(scalar: Scalar) -> TypeId {
    match (scalar.is_float(), scalar.concrete().bits()) {
        (true, 16) => TypeId::HALF,
        (true, 32) => TypeId::FLOAT,
        (true, _) => TypeId::DOUBLE,
        (false, 1) => TypeId::I1,
        (false, 16) => TypeId::I16,
        (false, 32) => TypeId::I32,
        (false, _) => TypeId::I64,
    }
}

/// The scalar that memory holds in place of another.
pub fn stored_scalar(scalar: Scalar, space: Space) -> Scalar {
    if scalar == Scalar::Bool || space.is_buffer() {
        scalar.in_buffer()
    } else {
        scalar.concrete()
    }
}

impl Generator<'_, '_> {
    pub fn numeric_type(&mut self, numeric: Numeric) -> TypeId {
        self.vector_type(scalar_type(numeric.scalar), numeric.lanes())
    }

    /// The type of a value in a register. For what no register holds it is `void`.
    pub fn register_type(&mut self, ty: Type) -> TypeId {
        match (ty, ty.numeric()) {
            (_, Some(numeric)) => self.numeric_type(numeric),
            (Type::Object(id), _) => self.handle_type(self.types[id]),
            _ => TypeId::VOID,
        }
    }

    /// The type in any memory but a constant buffer, which is addressed in bytes.
    pub fn memory_type(&mut self, ty: Type, space: Space) -> TypeId {
        if let Some(numeric) = ty.numeric() {
            if self.unit.model.is_library()
                && space.is_variable()
                && let Some(shared) = self.shared_type(numeric)
            {
                return shared;
            }
            let (count, length) = numeric.stored_vectors();
            let vector =
                self.vector_type(scalar_type(stored_scalar(numeric.scalar, space)), length);
            return if count == 1 {
                vector
            } else {
                self.builder.module.types.array(vector, count.into())
            };
        }
        match ty {
            Type::Array(id) => {
                let element = self.memory_type(self.types[id].element, space);
                self.builder
                    .module
                    .types
                    .array(element, self.types[id].length.unwrap_or(0).into())
            }
            Type::Struct(id) => self.struct_type(id, space),
            Type::Object(id) => self.handle_type(self.types[id]),
            _ => TypeId::I32,
        }
    }

    fn struct_type(&mut self, id: StructId, space: Space) -> TypeId {
        let key = (id, space.is_buffer());
        if let Some(&known) = self.unit.structs.get(&key) {
            return known;
        }
        let definition = &self.types[id];
        let mut fields = Vec::new();
        for &slot in &definition.slots {
            let field = self.memory_type(slot, space);
            // A payload keeps its struct in the finished DXIL, where only a library may have vectors.
            fields.push(if self.unit.model.is_library() {
                field
            } else {
                self.without_vectors(field)
            });
        }
        let module = &mut *self.builder.module;
        let stem = format!(
            "{}.{}",
            if definition.is_class {
                "class"
            } else {
                "struct"
            },
            if definition.name.is_empty() {
                "anon"
            } else {
                &definition.name
            }
        );
        let mut name = module.symbols.intern(&stem);
        if module
            .types
            .find_struct(name)
            .is_some_and(|other| module.types.fields(other) != fields)
        {
            name = module
                .symbols
                .intern(format!("{stem}.{}", self.unit.structs.len()));
        }
        let ty = module.types.define_struct(name, &fields, false);
        self.unit.structs.insert(key, ty);
        ty
    }

    fn without_vectors(&mut self, ty: TypeId) -> TypeId {
        match self.builder.module.types[ty] {
            ir::Type::Vector { element, lanes } => {
                self.builder.module.types.array(element, lanes.into())
            }
            ir::Type::Array { element, length } => {
                let element = self.without_vectors(element);
                self.builder.module.types.array(element, length)
            }
            _ => ty,
        }
    }

    /// What a typed buffer or a texture holds, as one vector.
    pub fn typed_element(&self, object: Object) -> Numeric {
        let components = self.types.flatten(object.element);
        let scalar = components
            .first()
            .and_then(|first| first.numeric())
            .map_or(Scalar::F32, |numeric| numeric.scalar);
        Numeric::new(scalar, Shape::of_lanes(components.len()))
    }

    /// The type of a resource's handle. Any other object is a number.
    pub fn handle_type(&mut self, object: Object) -> TypeId {
        let Some(kind) = object.kind.resource_kind() else {
            return TypeId::I32;
        };
        let writable = u32::from(object.kind.is_writable());
        let ordered = u32::from(matches!(
            object.kind,
            ObjectKind::Resource(_, Access::Ordered)
        ));
        match kind {
            ResourceKind::Sampler => self.target_type(
                "dx.Sampler",
                &[],
                &[(object.kind == ObjectKind::ComparisonSampler).into()],
            ),
            ResourceKind::AccelerationStructure => {
                self.target_type("dx.RTAccelerationStructure", &[], &[])
            }
            ResourceKind::RawBuffer => {
                self.target_type("dx.RawBuffer", &[TypeId::I8], &[writable, ordered])
            }
            ResourceKind::StructuredBuffer => {
                let element = self.memory_type(object.element, Space::Buffer);
                self.target_type("dx.RawBuffer", &[element], &[writable, ordered])
            }
            ResourceKind::CBuffer | ResourceKind::TBuffer => {
                let size = self.unit.rows.size(self.types, object.element);
                self.constant_buffer_type(kind, size)
            }
            _ if kind.is_feedback() => {
                self.target_type("dx.FeedbackTexture", &[], &[object.number, kind as u32])
            }
            _ => {
                let element = self.typed_element(object);
                let signed = u32::from(element.scalar.is_signed());
                let stored = [self.memory_type(element.into(), Space::Typed)];
                match kind {
                    ResourceKind::TypedBuffer => {
                        self.target_type("dx.TypedBuffer", &stored, &[writable, ordered, signed])
                    }
                    _ if kind.is_multisampled() => self.target_type(
                        "dx.MSTexture",
                        &stored,
                        &[writable, object.number, signed, kind as u32],
                    ),
                    _ => self.target_type(
                        "dx.Texture",
                        &stored,
                        &[writable, ordered, signed, kind as u32],
                    ),
                }
            }
        }
    }

    pub fn constant_buffer_type(&mut self, kind: ResourceKind, size: u64) -> TypeId {
        let types = &mut self.builder.module.types;
        let words = types.array(TypeId::I32, align(size, 4) / 4);
        let contents = types.literal_struct(&[words], false);
        let name = if kind == ResourceKind::TBuffer {
            "dx.TBuffer"
        } else {
            "dx.CBuffer"
        };
        self.target_type(name, &[contents], &[])
    }

    fn target_type(&mut self, name: &str, types: &[TypeId], numbers: &[u32]) -> TypeId {
        let name = self.builder.module.symbols.intern(name);
        self.builder.module.types.intern(ir::Type::Target {
            name,
            types: types.into(),
            numbers: numbers.into(),
        })
    }

    fn scalar_constant(&mut self, constant: Constant, scalar: Scalar) -> ConstId {
        let ty = scalar_type(scalar);
        match constant.convert(scalar.concrete()) {
            Constant::Int(value) => self.builder.module.const_bits(ty, value as u64),
            Constant::Float(value) => self.builder.module.const_float(ty, value),
        }
    }

    /// A scalar, a vector or a matrix in a register.
    pub fn constant(&mut self, lanes: &[Constant], scalar: Scalar) -> Value {
        let lanes: ir::Values = lanes
            .iter()
            .map(|&lane| self.scalar_constant(lane, scalar).into())
            .collect();
        self.vector(&lanes)
    }

    /// A value as a variable holds it.
    pub fn stored_constant(&mut self, components: &[Constant], ty: Type) -> ConstId {
        let mut scalars = Vec::new();
        self.stored_scalars(components, ty, &mut scalars);
        let stored = self.memory_type(ty, Space::Private);
        self.assemble(&mut scalars.into_iter(), stored)
    }

    /// Appends a value's scalars in the order of memory.
    fn stored_scalars(
        &mut self,
        mut components: &[Constant],
        ty: Type,
        scalars: &mut Vec<ConstId>,
    ) {
        let parts: Vec<Type> = match (ty, ty.numeric()) {
            (_, Some(numeric)) => {
                let mut lanes: Vec<u8> = (0..numeric.lanes()).collect();
                lanes.sort_by_key(|&lane| numeric.stored_position(lane));
                let scalar = stored_scalar(numeric.scalar, Space::Private);
                return scalars.extend(
                    lanes
                        .into_iter()
                        .map(|lane| self.scalar_constant(components[usize::from(lane)], scalar)),
                );
            }
            (Type::Struct(id), _) => self.types[id].slots.clone(),
            (Type::Array(id), _) if !components.is_empty() => {
                vec![self.types[id].element; self.types[id].length.unwrap_or(0) as usize]
            }
            _ => Vec::new(),
        };
        for part in parts {
            let (own, rest) = components.split_at(self.types.components(part) as usize);
            self.stored_scalars(own, part, scalars);
            components = rest;
        }
    }

    fn assemble(&mut self, scalars: &mut dyn Iterator<Item = ConstId>, ty: TypeId) -> ConstId {
        let types = &self.builder.module.types;
        match types.member_count(ty) {
            Some(count) if types.size(ty) > 0 => {
                let member_types: Vec<TypeId> = (0..count)
                    .filter_map(|index| types.member(ty, index))
                    .collect();
                let members: Vec<ConstId> = member_types
                    .into_iter()
                    .map(|member| self.assemble(scalars, member))
                    .collect();
                self.builder.module.const_aggregate(ty, &members)
            }
            Some(_) => self.builder.module.const_zero(ty),
            None => scalars
                .next()
                .unwrap_or_else(|| self.builder.module.const_zero(ty)),
        }
    }
}
