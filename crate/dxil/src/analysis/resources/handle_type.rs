//! What a handle's target extension type says about its resource.

use super::layout::Contents;
use crate::{ComponentType, ResourceClass, ResourceKind, ResourceProperties};
use ir::*;
use source::{Code, Diagnostic, Result, Span};

#[derive(Clone, Copy)]
pub struct HandleType {
    pub properties: ResourceProperties,
    /// A buffer's or texture's element, or all that a cbuffer holds; `void` for the rest.
    pub contents: TypeId,
    is_signed: bool,
}

impl HandleType {
    pub fn of(module: &Module, ty: TypeId, span: Span) -> Result<HandleType> {
        HandleType::read(module, ty).ok_or_else(|| {
            let name = if let Type::Target { name, .. } = module.types[ty] {
                module.symbols.text(name)
            } else {
                "".into()
            };
            let help = "docs/input.md lists the handle types and their parameters";
            Diagnostic::error(
                Code::Resource,
                format!("this `{name}` is not a handle type of DXIL"),
            )
            .at(span)
            .help(help)
            .into()
        })
    }

    fn read(module: &Module, ty: TypeId) -> Option<HandleType> {
        use ResourceKind::*;
        let Type::Target {
            name,
            types,
            numbers,
        } = &module.types[ty]
        else {
            return None;
        };
        let contents = types.first().copied().unwrap_or(TypeId::VOID);
        let view = |is_writable: u32, kind| {
            ResourceProperties::new(
                if is_writable != 0 {
                    ResourceClass::Uav
                } else {
                    ResourceClass::Srv
                },
                kind,
            )
        };
        let ordered = |is_writable, is_ordered: u32, kind| ResourceProperties {
            is_rasterizer_ordered: is_ordered != 0,
            ..view(is_writable, kind)
        };
        let kind = |number, is_fit: fn(ResourceKind) -> bool| {
            ResourceKind::from_number(number).filter(|&kind| is_fit(kind))
        };
        let (mut properties, is_signed) =
            match (module.symbols.bytes(*name), types.len(), &numbers[..]) {
                (b"dx.RawBuffer", 1, &[writable, rov])
                    if matches!(contents, TypeId::I8 | TypeId::VOID) =>
                {
                    (ordered(writable, rov, RawBuffer), 0)
                }
                (b"dx.RawBuffer", 1, &[writable, rov]) => {
                    (ordered(writable, rov, StructuredBuffer), 1)
                }
                (b"dx.TypedBuffer", 1, &[writable, rov, signed]) => {
                    (ordered(writable, rov, TypedBuffer), signed)
                }
                (b"dx.Texture", 1, &[writable, rov, signed, shape]) => (
                    ordered(writable, rov, kind(shape, ResourceKind::is_texture)?),
                    signed,
                ),
                (b"dx.MSTexture", 1, &[writable, sample_count, signed, shape]) => (
                    ResourceProperties {
                        sample_count,
                        ..view(writable, kind(shape, ResourceKind::is_multisampled)?)
                    },
                    signed,
                ),
                (b"dx.FeedbackTexture", 0, &[feedback_type @ 0..=1, shape]) => (
                    ResourceProperties {
                        feedback_type,
                        ..view(1, kind(shape, ResourceKind::is_feedback)?)
                    },
                    0,
                ),
                (b"dx.CBuffer", 1, _) => {
                    (ResourceProperties::new(ResourceClass::CBuffer, CBuffer), 0)
                }
                (b"dx.Sampler", 0, &[sampler_mode @ 0..=2]) => (
                    ResourceProperties {
                        sampler_mode,
                        ..ResourceProperties::new(ResourceClass::Sampler, Sampler)
                    },
                    0,
                ),
                (b"dx.RTAccelerationStructure", 0, []) => (view(0, AccelerationStructure), 0),
                _ => return None,
            };
        let size =
            |kind| u32::try_from(Contents::new(module, contents, kind).size()).unwrap_or(u32::MAX);
        match properties.kind {
            StructuredBuffer | CBuffer if !module.types.is_sized(contents) => return None,
            StructuredBuffer => {
                properties.stride = size(StructuredBuffer);
                let alignment = Contents::new(module, contents, StructuredBuffer).alignment();
                properties.alignment_log2 = if module.types.is_aggregate(contents) {
                    alignment.ilog2()
                } else {
                    0
                };
            }
            CBuffer => properties.size = size(CBuffer),
            kind if kind.is_typed() => {
                let scalar = module.types.scalar(contents);
                let words = if module.types.scalar_bits(scalar)? == 64 {
                    2
                } else {
                    1
                };
                properties.component_type = component_type(scalar, is_signed != 0)?;
                properties.component_count = module.types.lanes(contents).unwrap_or(1);
                (properties.component_count * words <= 4).then_some(())?;
            }
            _ => {}
        }
        Some(HandleType {
            properties,
            contents,
            is_signed: is_signed != 0,
        })
    }

    /// As HLSL spells it: `RWBuffer<float4>`.
    pub fn name(&self, module: &Module) -> String {
        let ResourceProperties {
            class,
            kind,
            is_rasterizer_ordered,
            ..
        } = self.properties;
        let prefix = match class {
            _ if is_rasterizer_ordered => "RasterizerOrdered",
            ResourceClass::Uav if !kind.is_feedback() => "RW",
            _ => "",
        };
        let shape = match kind {
            ResourceKind::TypedBuffer => "Buffer",
            ResourceKind::RawBuffer => "ByteAddressBuffer",
            ResourceKind::Sampler => "SamplerState",
            ResourceKind::AccelerationStructure => "RaytracingAccelerationStructure",
            _ => kind.name(),
        };
        let scalar = module.types.scalar(self.contents);
        let element = match (
            scalar,
            module.types.int_bits(scalar),
            module.types.struct_name(scalar),
        ) {
            (TypeId::HALF, ..) => "half".into(),
            (TypeId::FLOAT, ..) => "float".into(),
            (TypeId::DOUBLE, ..) => "double".into(),
            (_, Some(bits @ 16..), _) => {
                format!("{}int{bits}_t", if self.is_signed { "" } else { "u" })
            }
            (.., Some(name)) => module.symbols.text(name).into_owned(),
            _ if kind == ResourceKind::Sampler => self.properties.sampler_mode.to_string(),
            _ if kind.is_feedback() => self.properties.feedback_type.to_string(),
            _ => return [prefix, shape].concat(),
        };
        let lanes = module
            .types
            .lanes(self.contents)
            .map_or(String::new(), |lanes| lanes.to_string());
        format!("{prefix}{shape}<{element}{lanes}>")
    }
}

/// No format has 64-bit channels, so such an element is pairs of words.
fn component_type(scalar: TypeId, is_signed: bool) -> Option<ComponentType> {
    Some(match (scalar, is_signed) {
        (TypeId::HALF, _) => ComponentType::F16,
        (TypeId::FLOAT, _) => ComponentType::F32,
        (TypeId::I16, true) => ComponentType::I16,
        (TypeId::I16, false) => ComponentType::U16,
        (TypeId::I32, true) => ComponentType::I32,
        (TypeId::I32 | TypeId::I64 | TypeId::DOUBLE, _) => ComponentType::U32,
        _ => return None,
    })
}
