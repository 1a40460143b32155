//! The function that DXIL calls for a stage. It takes nothing, connects the user's function to the
//! signatures, and calls it.

use dxil::shader_info::{EntryInfo, Signatures};
use dxil::{DxOp, SignatureKind, SignaturePoint, Stage};
use source::{Code, Result, fail};

use super::calls::CopyOut;
use super::generator::Generator;
use super::place::{Place, Storage};
use super::signatures::{Access, Declared, Destination, Port, SystemValues, add_elements};
use crate::program::{Direction, Function, FunctionId, Parameter};
use crate::syntax::tree::Modifiers;
use crate::types::table::Type;

/// What the wrappers of one entry find out about it.
pub struct Interface {
    pub entry: EntryInfo,
    pub signatures: Signatures,
    /// Whether the wrapper is that of a hull shader's patch constant function.
    pub is_patch_function: bool,
    pub streams: u8,
    /// The roles in a mesh shader that a parameter has taken.
    pub roles: Modifiers,
    /// Those that the function being wrapped has read with an operation.
    system_values: SystemValues,
}

impl Interface {
    pub fn new(entry: EntryInfo) -> Interface {
        Interface {
            entry,
            signatures: Signatures::default(),
            is_patch_function: false,
            roles: Modifiers::empty(),
            system_values: SystemValues::default(),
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
        self.enter_subprogram(id);
        self.initialize_statics();
        interface.system_values.clear();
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
        let result = self.call_wrapped(id, places)?;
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

    pub fn new_port(
        &mut self,
        declared: Declared,
        kind: SignatureKind,
        access: Access,
        interface: &mut Interface,
    ) -> Result<Port> {
        let point = SignaturePoint::of(interface.entry.stage, kind);
        let signature = &mut interface.signatures[kind as usize];
        let first = signature.len();
        let mut destination = Destination {
            point,
            has_rows: true,
            minor: self.unit.model.minor,
            signature,
            system_values: &mut interface.system_values,
        };
        let fields = add_elements(self.types, declared, &mut destination)?;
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

    pub fn port_place(&mut self, ty: Type, port: Port) -> Place {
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
                let mut destination = Destination {
                    point: SignaturePoint::of(stage, SignatureKind::Input),
                    has_rows: false,
                    minor: self.unit.model.minor,
                    signature: &mut interface.signatures[SignatureKind::Input as usize],
                    system_values: &mut interface.system_values,
                };
                let fields = add_elements(self.types, declared, &mut destination)?;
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

    pub fn output(&mut self, declared: Declared, interface: &mut Interface) -> Result<Place> {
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
        Ok(self.port_place(declared.ty, port))
    }
}
