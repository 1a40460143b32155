//! The arguments of built-in object types, and the structs that are built in.

use dxil::ResourceKind;
use source::{Code, Span};

use super::scopes::{ScopeId, ScopeKind, Symbol};
use super::state::{Checked, Checker, refuse};
use crate::program::TemplateValue;
use crate::syntax::tree::Modifiers;
use crate::types::numeric::Shape;
use crate::types::object::ObjectKind;
use crate::types::scalar::Scalar;
use crate::types::spelling::BuiltInStruct;
use crate::types::table::{Field, Object, Type};

/// The most bytes in an element of a typed buffer or a texture.
const TYPED_ELEMENT_BYTES: usize = 16;

const FLOAT2: Type = Type::vector(Scalar::F32, 2);
const FLOAT3: Type = Type::vector(Scalar::F32, 3);
const FLOAT4: Type = Type::vector(Scalar::F32, 4);

fn fields_of(which: BuiltInStruct) -> &'static [(&'static str, Type)] {
    match which {
        BuiltInStruct::RayDesc => &[
            ("Origin", FLOAT3),
            ("TMin", Type::FLOAT),
            ("Direction", FLOAT3),
            ("TMax", Type::FLOAT),
        ],
        BuiltInStruct::BuiltInTriangleIntersectionAttributes => &[("barycentrics", FLOAT2)],
    }
}

impl Checker<'_> {
    pub fn object_type(
        &mut self,
        kind: ObjectKind,
        arguments: &[TemplateValue],
        span: Span,
    ) -> Checked<Type> {
        use ResourceKind::{AccelerationStructure, RawBuffer, Sampler, StructuredBuffer};
        use TemplateValue::{Integer, Type as Of};
        let resource = kind.resource_kind().unwrap_or(ResourceKind::Invalid);
        let is_patch = matches!(kind, ObjectKind::InputPatch | ObjectKind::OutputPatch);
        let has_any_element = resource == StructuredBuffer
            || kind.holds_constants()
            || matches!(kind, ObjectKind::Stream(_));
        let (mut element, number) = match *arguments {
            [] if matches!(resource, RawBuffer | Sampler | AccelerationStructure) => {
                (Type::Void, 0)
            }
            [] if resource.is_typed() => (FLOAT4, 0),
            [Of(element, _)] if resource.is_typed() || has_any_element => (element, 0),
            [Of(element, _), Integer(samples @ -1..=255)] if resource.is_multisampled() => {
                (element, samples)
            }
            [Of(element, _), Integer(points @ 1..=32)] if is_patch => (element, points),
            [Integer(feedback @ 0..=1)] if resource.is_feedback() => (Type::Void, feedback),
            [Integer(flags)] if kind == ObjectKind::RayQuery => (Type::Void, flags),
            _ => {
                return refuse(
                    Code::Template,
                    span,
                    format!("`{}` does not take these arguments", kind.name()),
                );
            }
        };
        if arguments
            .first()
            .is_some_and(|first| matches!(first, Of(_, _)))
        {
            self.check_element(kind, element, span)?;
        }
        // As in DXC, only the command line orders a matrix that is the whole element.
        if let Type::Numeric(numeric) = &mut element
            && resource == StructuredBuffer
            && matches!(numeric.shape, Shape::Matrix(..))
        {
            numeric.order = self.options.matrix_order;
        }
        Ok(self.program.types.object(Object {
            kind,
            element,
            number: number as u32,
            is_globally_coherent: false,
        }))
    }

    fn check_element(&mut self, kind: ObjectKind, element: Type, span: Span) -> Checked<()> {
        self.require_complete(element, span)?;
        let types = &self.program.types;
        let name = kind.name();
        let message = if types.holds_objects(element) && !kind.holds_constants() {
            format!("a `{name}` cannot hold resources")
        } else if kind.holds_constants() && !matches!(element, Type::Struct(_)) {
            format!("a `{name}` must hold a struct")
        } else if kind.resource_kind().is_some_and(ResourceKind::is_texture)
            && element
                .numeric()
                .is_none_or(|numeric| matches!(numeric.shape, Shape::Matrix(..)))
        {
            format!("an element of a `{name}` is a scalar or a vector")
        } else if kind.resource_kind().is_some_and(ResourceKind::is_typed)
            && !self.is_typed_element(element)
        {
            format!(
                "an element of a `{name}` is a scalar or a vector of at most {TYPED_ELEMENT_BYTES} bytes"
            )
        } else {
            return Ok(());
        };
        refuse(Code::Type, span, message)
    }

    fn is_typed_element(&self, element: Type) -> bool {
        let types = &self.program.types;
        if !(1..=4).contains(&types.components(element)) {
            return false;
        }
        let components = types.flatten(element);
        let size = components[0]
            .numeric()
            .map_or(0, |numeric| numeric.scalar.size() as usize);
        components
            .iter()
            .all(|&component| component == components[0])
            && size * components.len() <= TYPED_ELEMENT_BYTES
    }

    pub fn built_in_struct(&mut self, which: BuiltInStruct) -> Type {
        if let Some(&known) = self.built_in_structs.get(&which) {
            return known;
        }
        let name: &str = which.into();
        let id = self.add_struct(name.into(), Span::NONE);
        let scope = self.scopes.add(
            ScopeKind::Struct(id),
            Some(name.into()),
            Some(ScopeId::GLOBAL),
        );
        self.struct_scopes[id] = Some(scope);
        for (slot, &(name, ty)) in (0..).zip(fields_of(which)) {
            self.scopes
                .insert(scope, name, Symbol::Field(id, slot), Span::NONE);
            self.program.types[id].slots.push(ty);
            self.program.types[id].fields.push(Field {
                name: name.into(),
                ty,
                slot,
                bits: None,
                is_base: false,
                modifiers: Modifiers::empty(),
                semantic: None,
                span: Span::NONE,
            });
        }
        self.program.types.complete(id);
        self.built_in_structs.insert(which, Type::Struct(id));
        Type::Struct(id)
    }
}
