//! The parameters that only some stage has: patches, primitives, streams and the parts of a mesh.

use dxil::shader_info::declare_for_struct;
use dxil::{DxOp, SignatureElement, SignatureKind, Stage};
use source::{Code, Result, Span, fail};

use super::entries::Interface;
use super::generator::Generator;
use super::place::{Place, Space};
use super::signatures::{Access, Declared, Port, PortField};
use crate::syntax::tree::Modifiers;
use crate::types::object::{ObjectKind, Topology};
use crate::types::scalar::Scalar;
use crate::types::table::{Object, Type};

/// Each primitive that a geometry shader can take, with its number in DXIL and its vertices.
const PRIMITIVES: &[(Modifiers, u32, u32)] = &[
    (Modifiers::POINT, 1, 1),
    (Modifiers::LINE, 2, 2),
    (Modifiers::TRIANGLE, 3, 3),
    (Modifiers::LINEADJ, 6, 4),
    (Modifiers::TRIANGLEADJ, 7, 6),
];

/// The number of a patch as a geometry shader's primitive is this and its control points.
const PATCH_PRIMITIVES: u32 = 7;

impl Generator<'_, '_> {
    /// The place of a parameter, unless it is a plain input or output.
    pub fn special_parameter(
        &mut self,
        declared: Declared,
        interface: &mut Interface,
    ) -> Result<Option<Place>> {
        let object = self
            .types
            .as_object(declared.ty)
            .filter(|object| object.kind.is_port());
        let primitive = PRIMITIVES
            .iter()
            .find(|(modifier, ..)| declared.modifiers.contains(*modifier));
        let mesh_roles = Modifiers::VERTICES | Modifiers::PRIMITIVES | Modifiers::INDICES;
        let role = declared.modifiers & (mesh_roles | Modifiers::PAYLOAD);
        if interface.roles.intersects(role) {
            return fail(
                Code::Signature,
                declared.span,
                "an earlier parameter has the same role",
            );
        }
        interface.roles |= role;
        let port = match (interface.entry.stage, object, primitive) {
            (
                Stage::Geometry,
                Some(
                    object @ Object {
                        kind: ObjectKind::Stream(topology),
                        ..
                    },
                ),
                _,
            ) => self.stream(declared, object, topology, interface)?,
            (_, Some(patch), _) => self.patch(declared, patch, interface)?,
            (Stage::Geometry, _, Some(&(_, number, vertices))) => {
                let (element, length) = self.outermost_array(declared)?;
                if length != vertices {
                    return fail(
                        Code::Signature,
                        declared.span,
                        format!(
                            "this primitive has {vertices} vertices, and the array has {length}"
                        ),
                    );
                }
                set_once(
                    &mut interface.entry.geometry.input_primitive,
                    number,
                    declared.span,
                    "primitive",
                )?;
                self.per_vertex_inputs(element, interface)?
            }
            (Stage::Mesh, ..) if declared.modifiers.contains(Modifiers::PAYLOAD) => {
                return self.mesh_payload(declared, interface).map(Some);
            }
            (Stage::Mesh, ..) if declared.modifiers.intersects(mesh_roles) => {
                self.mesh_output(declared, interface)?
            }
            (stage, ..) if primitive.is_some() || !role.is_empty() => {
                let message = format!("a {} shader cannot have such a parameter", stage.name());
                return fail(Code::Signature, declared.span, message);
            }
            _ => return Ok(None),
        };
        Ok(Some(self.port_place(declared.ty, port)))
    }

    fn outermost_array<'d>(&self, declared: Declared<'d>) -> Result<(Declared<'d>, u32)> {
        match self.types.as_array(declared.ty) {
            Some(array) => Ok((
                Declared {
                    ty: array.element,
                    ..declared
                },
                array.length.unwrap_or(0),
            )),
            None => fail(
                Code::Signature,
                declared.span,
                format!("`{}` must be an array", declared.name),
            ),
        }
    }

    fn per_vertex_inputs(&mut self, vertex: Declared, interface: &mut Interface) -> Result<Port> {
        let port = self.new_port(
            vertex,
            SignatureKind::Input,
            Access::Load(DxOp::LoadInput),
            interface,
        )?;
        Ok(Port {
            is_per_vertex: true,
            ..port
        })
    }

    fn patch(
        &mut self,
        declared: Declared,
        patch: Object,
        interface: &mut Interface,
    ) -> Result<Port> {
        let point = Declared {
            ty: patch.element,
            ..declared
        };
        if declared.modifiers.contains(Modifiers::OUT) {
            return fail(
                Code::Signature,
                declared.span,
                "a patch can only be an input",
            );
        }
        let (span, entry) = (declared.span, &mut interface.entry);
        let (property, value) = match (entry.stage, patch.kind) {
            (Stage::Geometry, ObjectKind::InputPatch) => (
                &mut entry.geometry.input_primitive,
                PATCH_PRIMITIVES + patch.number,
            ),
            (Stage::Hull, ObjectKind::InputPatch) | (Stage::Domain, ObjectKind::OutputPatch) => {
                (&mut entry.tessellation.input_control_points, patch.number)
            }
            (Stage::Hull, ObjectKind::OutputPatch) if interface.is_patch_function => {
                (&mut entry.tessellation.output_control_points, patch.number)
            }
            (stage, kind) => {
                let (stage, kind) = (stage.name(), kind.name());
                let message = format!("this function of a {stage} shader cannot take a `{kind}`");
                return fail(Code::Signature, span, message);
            }
        };
        set_once(property, value, span, "number of control points")?;
        match patch.kind {
            _ if !interface.is_patch_function => self.per_vertex_inputs(point, interface),
            ObjectKind::InputPatch => {
                self.known_points(point, SignatureKind::Input, DxOp::LoadInput, interface)
            }
            _ => {
                let load = DxOp::LoadOutputControlPoint;
                self.known_points(point, SignatureKind::Output, load, interface)
            }
        }
    }

    /// The control points that a patch constant function reads. It finds the hull shader's elements
    /// by their semantics, so its struct may be another.
    fn known_points(
        &mut self,
        point: Declared,
        kind: SignatureKind,
        load: DxOp,
        interface: &Interface,
    ) -> Result<Port> {
        let mut own = Interface::new(interface.entry.clone());
        let mut port = self.new_port(point, kind, Access::Load(load), &mut own)?;
        port.is_per_vertex = true;
        for field in &mut port.fields {
            if let PortField::Element(id) = field {
                let wanted = &own.signatures[kind as usize][*id as usize];
                *id = find_element(&interface.signatures[kind as usize], wanted)?;
            }
        }
        Ok(port)
    }

    fn stream(
        &mut self,
        declared: Declared,
        stream: Object,
        topology: Topology,
        interface: &mut Interface,
    ) -> Result<Port> {
        let number = interface.streams;
        if number >= 4 || !declared.modifiers.contains(Modifiers::INOUT) {
            return fail(
                Code::Signature,
                declared.span,
                "a geometry shader has up to four streams, and each is `inout`",
            );
        }
        interface.streams += 1;
        let geometry = &mut interface.entry.geometry;
        geometry.active_streams |= 1 << number;
        let topology = match topology {
            Topology::Points => 1,
            Topology::Lines => 3,
            Topology::Triangles => 5,
        };
        set_once(
            &mut geometry.output_topology,
            topology,
            declared.span,
            "kind of stream",
        )?;
        self.new_port(
            Declared {
                ty: stream.element,
                ..declared
            },
            SignatureKind::Output,
            Access::Stream(number),
            interface,
        )
    }

    fn mesh_output(&mut self, declared: Declared, interface: &mut Interface) -> Result<Port> {
        let (element, length) = self.outermost_array(declared)?;
        let mesh = &mut interface.entry.mesh;
        let port = if declared.modifiers.contains(Modifiers::VERTICES) {
            set_once(
                &mut mesh.max_vertices,
                length,
                declared.span,
                "number of vertices",
            )?;
            self.new_port(
                element,
                SignatureKind::Output,
                Access::Store(DxOp::StoreVertexOutput),
                interface,
            )?
        } else if declared.modifiers.contains(Modifiers::PRIMITIVES) {
            set_once(
                &mut mesh.max_primitives,
                length,
                declared.span,
                "number of primitives",
            )?;
            self.new_port(
                element,
                SignatureKind::PatchOrPrimitive,
                Access::Store(DxOp::StorePrimitiveOutput),
                interface,
            )?
        } else {
            set_once(
                &mut mesh.max_primitives,
                length,
                declared.span,
                "number of primitives",
            )?;
            let corners = match (mesh.output_topology, element.ty.numeric()) {
                (0, Some(indices)) => indices.lanes().clamp(2, 3),
                (topology, _) => topology as u8 + 1,
            };
            let expected = Type::vector(Scalar::U32, corners);
            if element.ty != expected {
                return fail(
                    Code::Signature,
                    declared.span,
                    format!(
                        "the indices of this topology are `{}`",
                        self.types.name(expected)
                    ),
                );
            }
            Port {
                access: Access::Indices,
                is_per_vertex: true,
                fields: Vec::new(),
            }
        };
        Ok(Port {
            is_per_vertex: true,
            ..port
        })
    }

    fn mesh_payload(&mut self, declared: Declared, interface: &mut Interface) -> Result<Place> {
        if !matches!(declared.ty, Type::Struct(_)) || self.types.holds_objects(declared.ty) {
            return fail(
                Code::Signature,
                declared.span,
                "a payload must be a struct of numbers",
            );
        }
        let pointee = self.memory_type(declared.ty, Space::Private);
        interface.entry.payload_bytes =
            self.unit.scalar_layout.size(self.types, declared.ty) as u32;
        let callee = declare_for_struct(self.builder.module, DxOp::GetMeshPayload, pointee, 0);
        let opcode = self.builder.i32(DxOp::GetMeshPayload as u32);
        Ok(Place::memory(
            declared.ty,
            self.builder.call(callee, &[opcode]),
            Space::Constant,
        ))
    }
}

/// Sets a property that several parameters may state, if they agree.
fn set_once(property: &mut u32, value: u32, span: Span, what: &str) -> Result<()> {
    if *property != 0 && *property != value {
        return fail(
            Code::Signature,
            span,
            format!("the shader states another {what} elsewhere"),
        );
    }
    *property = value;
    Ok(())
}

/// The id of the element that has the semantics and the type of `wanted`.
fn find_element(signature: &[SignatureElement], wanted: &SignatureElement) -> Result<u32> {
    let is_same = |element: &SignatureElement| {
        element.name.eq_ignore_ascii_case(&wanted.name)
            && element.indices == wanted.indices
            && (element.component_type, element.columns) == (wanted.component_type, wanted.columns)
    };
    match signature.iter().position(is_same) {
        Some(id) => Ok(id as u32),
        None => {
            let message = format!(
                "the patch constant function reads `{}`, which the hull shader's control points \
                 lack, or have with another type",
                wanted.name
            );
            fail(Code::Signature, wanted.span, message)
        }
    }
}
