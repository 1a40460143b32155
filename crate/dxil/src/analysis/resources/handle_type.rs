//! What a handle's target extension type says about its resource.

use ir::{Module, Type, TypeId};
use source::{Code, Diagnostic, Result, Span};

use super::layout::Contents;
use crate::{ComponentType, ResourceClass, ResourceKind, ResourceProperties};

/// The most 32-bit channels that a typed resource's element has.
const CHANNELS: u32 = 4;

/// What a type such as `target("dx.TypedBuffer", float, 1, 0, 0)` says.
#[derive(Clone, Copy)]
pub struct HandleType {
    pub properties: ResourceProperties,
    /// A buffer's or texture's element, or all that a cbuffer holds; `void` for the rest.
    pub contents: TypeId,
    is_signed: bool,
}

impl HandleType {
    /// Reads `ty`. The error for one that is no handle type points at `span`.
    pub fn of(module: &Module, ty: TypeId, span: Span) -> Result<HandleType> {
        if let Some(handle) = HandleType::from_parameters(module, ty)
            && let Some(handle) = handle.with_contents(module)
        {
            return Ok(handle);
        }
        let name = match module.types[ty] {
            Type::Target { name, .. } => module.symbols.text(name),
            _ => "".into(),
        };
        let message = format!("this `{name}` is not a handle type of DXIL");
        let help = "docs/input.md lists the handle types and their parameters";
        Err(Diagnostic::error(Code::Resource, message)
            .at(span)
            .help(help)
            .into())
    }

    /// Reads what the type's name and numbers say.
    fn from_parameters(module: &Module, ty: TypeId) -> Option<HandleType> {
        let Type::Target {
            name,
            types,
            numbers,
        } = &module.types[ty]
        else {
            return None;
        };
        let contents = types.first().copied().unwrap_or(TypeId::VOID);
        let shape_among = |shape, is_allowed: fn(ResourceKind) -> bool| {
            ResourceKind::from_number(shape).filter(|&kind| is_allowed(kind))
        };
        let mut is_signed = false;
        let properties = match (module.symbols.bytes(*name), types.len(), &numbers[..]) {
            (b"dx.RawBuffer", 1, &[writable, ordered])
                if matches!(contents, TypeId::I8 | TypeId::VOID) =>
            {
                view(ResourceKind::RawBuffer, writable, ordered)
            }
            (b"dx.RawBuffer", 1, &[writable, ordered]) => {
                is_signed = true;
                view(ResourceKind::StructuredBuffer, writable, ordered)
            }
            (b"dx.TypedBuffer", 1, &[writable, ordered, signed]) => {
                is_signed = signed != 0;
                view(ResourceKind::TypedBuffer, writable, ordered)
            }
            (b"dx.Texture", 1, &[writable, ordered, signed, shape]) => {
                is_signed = signed != 0;
                view(
                    shape_among(shape, ResourceKind::is_texture)?,
                    writable,
                    ordered,
                )
            }
            (b"dx.MSTexture", 1, &[writable, sample_count, signed, shape]) => {
                is_signed = signed != 0;
                let kind = shape_among(shape, ResourceKind::is_multisampled)?;
                ResourceProperties {
                    sample_count,
                    ..view(kind, writable, 0)
                }
            }
            (b"dx.FeedbackTexture", 0, &[feedback_type @ 0..=1, shape]) => {
                let kind = shape_among(shape, ResourceKind::is_feedback)?;
                ResourceProperties {
                    feedback_type,
                    ..ResourceProperties::new(ResourceClass::Uav, kind)
                }
            }
            (b"dx.CBuffer", 1, _) => {
                ResourceProperties::new(ResourceClass::CBuffer, ResourceKind::CBuffer)
            }
            (b"dx.TBuffer", 1, []) => {
                ResourceProperties::new(ResourceClass::Srv, ResourceKind::TBuffer)
            }
            (b"dx.Sampler", 0, &[sampler_mode @ 0..=2]) => ResourceProperties {
                sampler_mode,
                ..ResourceProperties::new(ResourceClass::Sampler, ResourceKind::Sampler)
            },
            (b"dx.RTAccelerationStructure", 0, []) => {
                ResourceProperties::new(ResourceClass::Srv, ResourceKind::AccelerationStructure)
            }
            _ => return None,
        };
        Some(HandleType {
            properties,
            contents,
            is_signed,
        })
    }

    /// Adds the properties that follow from the contents. `None` if the resource cannot hold them.
    fn with_contents(mut self, module: &Module) -> Option<HandleType> {
        let types = &module.types;
        let properties = &mut self.properties;
        let kind = properties.kind;
        if kind.is_typed() {
            let scalar = types.scalar(self.contents);
            properties.component_type = component_type(scalar, self.is_signed)?;
            properties.component_count = types.lanes(self.contents).unwrap_or(1);
            let channels_each = types.scalar_bits(scalar)?.div_ceil(32);
            if properties.component_count * channels_each > CHANNELS {
                return None;
            }
        } else if kind == ResourceKind::StructuredBuffer || kind.has_rows() {
            if !types.is_sized(self.contents) {
                return None;
            }
            let layout = Contents::new(module, self.contents, kind);
            let size = u32::try_from(layout.size()).unwrap_or(u32::MAX);
            if kind.has_rows() {
                properties.size = size;
            } else {
                properties.stride = size;
                if types.is_aggregate(self.contents) {
                    properties.alignment_log2 = layout.alignment().ilog2();
                }
            }
        }
        Some(self)
    }

    /// The type as HLSL spells it, such as `RWBuffer<float4>`.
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
            _ => return format!("{prefix}{shape}"),
        };
        let lanes = module
            .types
            .lanes(self.contents)
            .map_or(String::new(), |lanes| lanes.to_string());
        format!("{prefix}{shape}<{element}{lanes}>")
    }
}

/// An SRV or a UAV, from the flags in its handle's type.
fn view(kind: ResourceKind, writable: u32, rasterizer_ordered: u32) -> ResourceProperties {
    let class = if writable != 0 {
        ResourceClass::Uav
    } else {
        ResourceClass::Srv
    };
    ResourceProperties {
        is_rasterizer_ordered: rasterizer_ordered != 0,
        ..ResourceProperties::new(class, kind)
    }
}

/// The component type for a scalar. No format has 64-bit channels, so such a scalar is two words.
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
