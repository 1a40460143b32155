//! The function that DXIL calls for a stage. It takes nothing, connects the user's function to the
//! signatures, and calls it.

use dxil::analysis::intrinsics::Intrinsic;
use dxil::shader_info::{EntryInfo, Signatures, declare_for_struct};
use dxil::{DxOp, SignatureKind, SignaturePoint, Stage};
use ir::{TypeId, Value};
use source::{Code, Result, Span, fail};

use super::calls::CopyOut;
use super::generator::Generator;
use super::place::{Place, Space, Storage};
use super::signatures::{Access, Declared, Port, PortField, add_elements};
use crate::program::{AttributeArgument, Direction, Function, FunctionId, Parameter};
use crate::syntax::tree::Modifiers;
use crate::types::object::{ObjectKind, Topology};
use crate::types::scalar::Scalar;
use crate::types::table::{Object, Semantic, Type};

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

/// What the wrappers of one entry find out about it.
pub struct Interface {
    pub entry: EntryInfo,
    pub signatures: Signatures,
    /// Whether the wrapper is that of a hull shader's patch constant function.
    pub is_patch_function: bool,
    /// A hull shader's control points, which its patch constant function may read too.
    input_patch: Option<(Type, Port)>,
    output_patch: Option<(Type, Port)>,
    streams: u8,
}

impl Interface {
    pub fn new(entry: EntryInfo) -> Interface {
        Interface {
            entry,
            signatures: Signatures::default(),
            is_patch_function: false,
            input_patch: None,
            output_patch: None,
            streams: 0,
        }
    }
}

impl<'p> Generator<'_, 'p> {
    /// Starts an entry of a library. Elsewhere `@llvm.global_ctors` does the same.
    pub fn initialize_statics(&mut self) {
        if let Some(initializer) = self.unit.initializer {
            self.builder.call(initializer, &[]);
        }
    }

    pub fn wrapper(&mut self, id: FunctionId, interface: &mut Interface) -> Result<()> {
        let function = &self.program.functions[id];
        self.initialize_statics();
        let mut copies = Vec::new();
        let mut result_port = None;
        if function.result != Type::Void {
            let declared = Declared {
                ty: function.result,
                name: &function.name,
                modifiers: function.modifiers,
                semantic: function.semantic.as_ref(),
                span: function.span,
            };
            result_port = Some(self.output(declared, interface)?);
        }
        let mut places = Vec::new();
        for parameter in &function.parameters {
            self.builder.span = function.locals[parameter.local].span;
            places.push(self.entry_parameter(function, parameter, interface, &mut copies)?);
        }
        self.builder.span = function.span;
        let result = self.call_with(id, places)?;
        copies.extend(result_port.map(|port| (port, result)));
        self.copy_out(&copies)?;
        self.clip_planes(function, &copies, interface)?;
        self.builder.ret(None);
        Ok(())
    }

    fn entry_parameter(
        &mut self,
        function: &'p Function,
        parameter: &'p Parameter,
        interface: &mut Interface,
        copies: &mut Vec<CopyOut>,
    ) -> Result<Place> {
        let variable = &function.locals[parameter.local];
        let declared = Declared {
            ty: parameter.ty,
            name: &variable.name,
            modifiers: variable.modifiers,
            semantic: parameter.semantic.as_ref(),
            span: variable.span,
        };
        if let Some(place) = self.special_parameter(declared, interface)? {
            return Ok(place);
        }
        if parameter.direction == Direction::In {
            return self.input(declared, interface);
        }
        let copy = self.temporary(parameter.ty);
        if parameter.direction == Direction::InOut {
            let input = self.input(declared, interface)?;
            self.copy(&copy, &input)?;
        }
        copies.push((self.output(declared, interface)?, copy.clone()));
        Ok(copy)
    }

    fn new_port(
        &mut self,
        declared: Declared,
        kind: SignatureKind,
        access: Access,
        interface: &mut Interface,
    ) -> Result<Port> {
        let point = SignaturePoint::of(interface.entry.stage, kind);
        let signature = &mut interface.signatures[kind as usize];
        let first = signature.len();
        let fields = add_elements(
            self.types,
            declared,
            point,
            self.unit.model.minor,
            signature,
        )?;
        if let Access::Stream(stream) = access {
            for element in &mut signature[first..] {
                element.stream = stream.into();
            }
        }
        Ok(Port {
            access,
            is_per_vertex: false,
            fields,
        })
    }

    fn port_place(&mut self, ty: Type, port: Port) -> Place {
        self.unit.ports.push(port);
        let storage = Storage::Port {
            port: self.unit.ports.len() as u32 - 1,
            field: 0,
            index: self.builder.i32(0),
            vertex: None,
        };
        Place::new(ty, storage)
    }

    /// An input that is one for the whole invocation.
    fn input(&mut self, declared: Declared, interface: &mut Interface) -> Result<Place> {
        let port = match interface.entry.stage {
            Stage::Domain => self.new_port(
                declared,
                SignatureKind::PatchOrPrimitive,
                Access::Load(DxOp::LoadPatchConstant),
                interface,
            )?,
            stage @ (Stage::Hull | Stage::Geometry) => {
                // Of these system values, only a geometry shader's primitive id has an element.
                let is_listed = stage == Stage::Geometry
                    && declared.semantic.is_some_and(|semantic| {
                        semantic.text.eq_ignore_ascii_case("SV_PrimitiveID")
                    });
                let point = is_listed.then_some(SignaturePoint::GsIn);
                let fields = add_elements(
                    self.types,
                    declared,
                    point,
                    self.unit.model.minor,
                    &mut interface.signatures[0],
                )?;
                Port {
                    access: Access::Load(DxOp::LoadInput),
                    is_per_vertex: false,
                    fields,
                }
            }
            _ => self.new_port(
                declared,
                SignatureKind::Input,
                Access::Load(DxOp::LoadInput),
                interface,
            )?,
        };
        Ok(self.port_place(declared.ty, port))
    }

    fn output(&mut self, declared: Declared, interface: &mut Interface) -> Result<Place> {
        let stage = interface.entry.stage;
        let (kind, op) = match stage {
            _ if interface.is_patch_function => {
                (SignatureKind::PatchOrPrimitive, DxOp::StorePatchConstant)
            }
            Stage::Vertex | Stage::Pixel | Stage::Hull | Stage::Domain => {
                (SignatureKind::Output, DxOp::StoreOutput)
            }
            _ => {
                return fail(
                    Code::Signature,
                    declared.span,
                    format!("a {} shader cannot have this output", stage.name()),
                );
            }
        };
        let port = self.new_port(declared, kind, Access::Store(op), interface)?;
        if stage == Stage::Hull && !interface.is_patch_function {
            interface
                .output_patch
                .get_or_insert((declared.ty, port.clone()));
        }
        Ok(self.port_place(declared.ty, port))
    }

    /// A parameter that only some stage has: a patch, a primitive, a stream or a part of a mesh.
    fn special_parameter(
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
        let span = declared.span;
        let has_same_points =
            |(ty, _): &&(Type, Port)| self.types.flatten(*ty) == self.types.flatten(patch.element);
        match (interface.entry.stage, patch.kind) {
            (Stage::Geometry, ObjectKind::InputPatch) => {
                set_once(
                    &mut interface.entry.geometry.input_primitive,
                    PATCH_PRIMITIVES + patch.number,
                    span,
                    "primitive",
                )?;
            }
            (Stage::Hull, ObjectKind::InputPatch) | (Stage::Domain, ObjectKind::OutputPatch) => {
                set_once(
                    &mut interface.entry.tessellation.input_control_points,
                    patch.number,
                    span,
                    "number of control points",
                )?;
                if let Some(known) = &interface.input_patch {
                    return match Some(known).filter(has_same_points) {
                        Some((_, port)) => Ok(port.clone()),
                        None => fail(
                            Code::Signature,
                            span,
                            "this patch differs from the shader's other input patch",
                        ),
                    };
                }
            }
            (Stage::Hull, ObjectKind::OutputPatch) if interface.is_patch_function => {
                let has_count = patch.number == interface.entry.tessellation.output_control_points;
                let Some((_, port)) = interface
                    .output_patch
                    .as_ref()
                    .filter(has_same_points)
                    .filter(|_| has_count)
                else {
                    return fail(
                        Code::Signature,
                        span,
                        "this patch differs from the control points that the hull shader gives",
                    );
                };
                return Ok(Port {
                    access: Access::Load(DxOp::LoadOutputControlPoint),
                    is_per_vertex: true,
                    fields: port.fields.clone(),
                });
            }
            (stage, kind) => {
                return fail(
                    Code::Signature,
                    span,
                    format!(
                        "this function of a {} shader cannot take a `{}`",
                        stage.name(),
                        kind.name()
                    ),
                );
            }
        }
        let port = self.per_vertex_inputs(point, interface)?;
        interface.input_patch = Some((patch.element, port.clone()));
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
            let expected = Type::vector(Scalar::U32, mesh.output_topology as u8 + 1);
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

    /// `[clipplanes]` adds a clip distance for each plane, from the position that is given out.
    fn clip_planes(
        &mut self,
        function: &'p Function,
        copies: &[CopyOut],
        interface: &mut Interface,
    ) -> Result<()> {
        let Some(attribute) = function.attribute("clipplanes") else {
            return Ok(());
        };
        let outputs = &interface.signatures[SignatureKind::Output as usize];
        let position = outputs
            .iter()
            .position(|element| element.kind == dxil::SemanticKind::Position);
        let Some(position) = position
            .map(|id| self.output_value(copies, id as u32))
            .transpose()?
            .flatten()
        else {
            return fail(
                Code::Attribute,
                attribute.span,
                "`clipplanes` needs an `SV_Position` output",
            );
        };
        let mut distances = Vec::new();
        for argument in &attribute.arguments {
            match argument {
                AttributeArgument::Expression(plane)
                    if plane.ty == Type::vector(Scalar::F32, 4) =>
                {
                    let plane = self.value(plane)?;
                    distances.push(self.intrinsic(
                        Intrinsic::FDot,
                        TypeId::FLOAT,
                        &[plane, position],
                    ));
                }
                _ => {
                    return fail(
                        Code::Attribute,
                        attribute.span,
                        "each clip plane must be a `float4`",
                    );
                }
            }
        }
        for (index, row) in distances.chunks(4).enumerate() {
            let (span, ty) = (attribute.span, Type::vector(Scalar::F32, row.len() as u8));
            let semantic = Semantic {
                text: format!("SV_ClipDistance{index}"),
                span,
            };
            let declared = Declared {
                ty,
                name: "",
                modifiers: Modifiers::empty(),
                semantic: Some(&semantic),
                span,
            };
            let (port, value) = (self.output(declared, interface)?, self.vector(row));
            self.store(&port, value)?;
        }
        Ok(())
    }

    /// The `float4` that is given out for an element.
    fn output_value(&mut self, copies: &[CopyOut], id: u32) -> Result<Option<Value>> {
        let mut found = None;
        for (port, source) in copies {
            let Storage::Port { port, .. } = port.storage else {
                continue;
            };
            let mut fields = self.unit.ports[port as usize].fields.clone().into_iter();
            self.for_each_leaf(source, &mut |this, leaf| {
                if matches!(fields.next(), Some(PortField::Element(own)) if own == id)
                    && leaf.ty == Type::vector(Scalar::F32, 4)
                {
                    found = Some(this.load(leaf)?);
                }
                Ok(())
            })?;
        }
        Ok(found)
    }
}

/// Sets a property that several parameters may state, if they agree.
fn set_once(property: &mut u32, value: u32, span: Span, what: &str) -> Result<()> {
    if *property != 0 && *property != value {
        return fail(
            Code::Signature,
            span,
            format!("an earlier parameter has another {what}"),
        );
    }
    *property = value;
    Ok(())
}
