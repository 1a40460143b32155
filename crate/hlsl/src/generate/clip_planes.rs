//! The attribute `[clipplanes]`.

use dxil::SignatureKind;
use dxil::analysis::intrinsics::Intrinsic;
use ir::{TypeId, Value};
use source::{Code, Result, fail};

use super::calls::CopyOut;
use super::entries::Interface;
use super::generator::Generator;
use super::place::Storage;
use super::signatures::{Declared, PortField};
use crate::program::{AttributeArgument, Function};
use crate::syntax::tree::Modifiers;
use crate::types::scalar::Scalar;
use crate::types::table::{Semantic, Type};

impl<'p> Generator<'_, 'p> {
    /// `[clipplanes]` adds a clip distance for each plane, from the position that is given out.
    pub fn clip_planes(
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
        for (index, distance) in distances.into_iter().enumerate() {
            let (span, ty) = (attribute.span, Type::FLOAT);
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
            let port = self.output(declared, interface)?;
            self.store(&port, distance)?;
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
