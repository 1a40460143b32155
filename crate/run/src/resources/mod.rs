//! Operations on resources, with Direct3D's rule that what is out of range reads as zero and is not
//! written.

mod buffer;
mod cube;
mod footprint;
mod sampled;
mod sampling;
mod texture;
mod typed;

use rustc_hash::FxHashMap;

pub use sampled::Sampled;

use super::arithmetic;
use super::kernel::{LaneFunction, Types};
use super::operations::{Fields, fields};
use super::pipeline::{Binding, Data, Place, missing_binding};
use super::scalar::{self, Scalar};
use super::shader::{Operation, Shader};

use dxil::DxOp;
use dxil::{ResourceKind, ResourceProperties};
use ir::AtomicOp;
use source::{Code, Result, Span, fail};

/// One shader's way from its handles to the pipeline's bindings.
pub struct Resources<'a> {
    shader: &'a Shader,
    binding_at: FxHashMap<Place, usize>,
    /// By view: the handle that was last used, and its binding.
    recent: Vec<Option<(u64, usize)>>,
}

/// One lane's call of an operation.
pub struct Request<'a> {
    pub operation: &'a Operation,
    /// The first is a handle.
    pub arguments: &'a [u64],
    /// A helper lane reads, but changes nothing.
    pub is_helper: bool,
}

impl<'a> Resources<'a> {
    pub fn new(shader: &'a Shader, bindings: &[Binding]) -> Resources<'a> {
        let visible = bindings
            .iter()
            .enumerate()
            .filter(|(_, binding)| binding.is_visible_to(shader));
        let binding_at = visible
            .map(|(index, binding)| (binding.place, index))
            .collect();
        Resources {
            shader,
            binding_at,
            recent: vec![None; shader.views.len()],
        }
    }

    pub fn execute(&mut self, bindings: &mut [Binding], request: &Request) -> Result<Fields> {
        match self.access(bindings, request) {
            // Outside its triangle, a helper lane may compute an index that no pixel would.
            Err(_) if request.is_helper => Ok(fields(&[])),
            result => result,
        }
    }

    /// The texture and the sampler that an operation's first two arguments name.
    pub fn sampled<'b>(
        &mut self,
        bindings: &'b [Binding],
        operation: &Operation,
        [texture, sampler]: [u64; 2],
    ) -> Result<Sampled<'b>> {
        let (properties, texture) = self.resolve(bindings, texture)?;
        if !properties.kind.is_texture() {
            return wrong_kind(operation.op, properties.kind);
        }
        let (_, sampler) = self.resolve(bindings, sampler)?;
        Ok(Sampled::new(
            &bindings[texture].data,
            properties.kind,
            &bindings[sampler].sampler,
            operation.ty,
        ))
    }

    /// What the shader declares about a handle, and the index of what is bound there.
    fn resolve(
        &mut self,
        bindings: &[Binding],
        handle: u64,
    ) -> Result<(&'a ResourceProperties, usize)> {
        let index = (handle >> 32) as usize;
        let Some(view) = self.shader.views.get(index) else {
            return fail(
                Code::Unsupported,
                Span::NONE,
                "the shader uses a handle that it did not create",
            );
        };
        if let Some((recent_handle, binding)) = self.recent[index]
            && recent_handle == handle
        {
            return Ok((&view.properties, binding));
        }
        let place = Place {
            register: handle as u32,
            ..view.first
        };
        if !view.holds(place) {
            let message = format!(
                "the shader indexes its array of {} resources at {} out of range: {place}",
                view.count, view.first
            );
            return fail(Code::MissingBinding, Span::NONE, message);
        }
        let binding = *self
            .binding_at
            .get(&place)
            .ok_or_else(|| missing_binding(view, place))?;
        if view.properties.kind.is_texture() && bindings[binding].data.levels.is_empty() {
            let message = format!("{place} is a texture, so it needs `width` and `height`");
            return fail(Code::Pipeline, bindings[binding].span, message);
        }
        self.recent[index] = Some((handle, binding));
        Ok((&view.properties, binding))
    }

    fn access(&mut self, bindings: &mut [Binding], request: &Request) -> Result<Fields> {
        let Operation { op, ty, .. } = *request.operation;
        let (properties, index) = self.resolve(bindings, request.arguments[0])?;
        let kind = properties.kind;
        let Binding { data, counter, .. } = &mut bindings[index];
        let operands = &request.arguments[1..];
        // Without native 16-bit types, the first operations keep each minimum-precision value in 32
        // bits.
        let is_widened = matches!(op, DxOp::BufferLoad | DxOp::BufferStore | DxOp::CBufferLoad)
            && !self.shader.has_native_16_bit;
        let stored = buffer::stored_format(ty, is_widened);
        let start = buffer::offset(properties, operands);
        Ok(match op {
            DxOp::AtomicBinOp if request.is_helper => atomic(
                data,
                properties,
                ty,
                &operands[1..4],
                arithmetic::copy,
                [0; 2],
            ),
            DxOp::AtomicCompareExchange if request.is_helper => atomic(
                data,
                properties,
                ty,
                &operands[..3],
                arithmetic::copy,
                [0; 2],
            ),
            _ if request.is_helper && writes(op) => fields(&[]),
            DxOp::CBufferLoad => buffer::load(data, stored, ty, operands[0], 1),
            DxOp::CBufferLoadLegacy => {
                let count = request.operation.fields as usize;
                buffer::load(
                    data,
                    buffer::stored_format(ty, count == 4),
                    ty,
                    operands[0].wrapping_mul(16),
                    count,
                )
            }
            DxOp::BufferLoad if kind.is_typed() => typed::load(data, Some(operands[0]), ty),
            DxOp::BufferStore if kind.is_typed() => {
                typed::store(data, Some(operands[0]), ty, &operands[2..6], operands[6])
            }
            DxOp::BufferLoad | DxOp::RawBufferLoad => buffer::load(data, stored, ty, start, 4),
            DxOp::BufferStore | DxOp::RawBufferStore => {
                buffer::store(data, stored, ty, start, &operands[2..6], operands[6])
            }
            DxOp::BufferUpdateCounter => buffer::update_counter(counter, operands[0] as i8),
            DxOp::AtomicBinOp => atomic(
                data,
                properties,
                ty,
                &operands[1..4],
                atomic_kernel(operands[0]),
                [operands[4], 0],
            ),
            DxOp::AtomicCompareExchange => atomic(
                data,
                properties,
                ty,
                &operands[..3],
                arithmetic::compare_exchange,
                [operands[3], operands[4]],
            ),
            DxOp::GetDimensions if kind.is_texture() => {
                texture::dimensions(data, kind, operands[0])
            }
            DxOp::GetDimensions => {
                fields(&[data.bytes.len() as u64 / element_bytes(data, properties).max(1)])
            }
            DxOp::TextureLoad => typed::load(
                data,
                texture::element(data, kind, operands[0], &operands[1..4], &operands[4..7]),
                ty,
            ),
            DxOp::TextureStore | DxOp::TextureStoreSample => {
                let element = texture::element(data, kind, operands[8], &operands[..3], &[]);
                typed::store(data, element, ty, &operands[3..7], operands[7])
            }
            DxOp::Texture2DMSGetSamplePosition => {
                texture::sample_position(data.samples, operands[0])
            }
            _ => return wrong_kind(op, kind),
        })
    }
}

fn wrong_kind<T>(op: DxOp, kind: ResourceKind) -> Result<T> {
    let message = format!("{} is used on a {}", op.name(), kind.name());
    fail(Code::Unsupported, Span::NONE, message)
}

pub fn takes_sampler(op: DxOp) -> bool {
    (DxOp::Sample..=DxOp::SampleCmpLevelZero).contains(&op)
        || matches!(
            op,
            DxOp::SampleCmpLevel | DxOp::SampleCmpGrad | DxOp::SampleCmpBias | DxOp::CalculateLOD
        )
        || matches!(
            op,
            DxOp::TextureGather | DxOp::TextureGatherCmp | DxOp::TextureGatherRaw
        )
}

/// Whether it changes a resource.
pub fn writes(op: DxOp) -> bool {
    matches!(
        op,
        DxOp::BufferStore | DxOp::RawBufferStore | DxOp::TextureStore | DxOp::TextureStoreSample
    ) || matches!(
        op,
        DxOp::BufferUpdateCounter | DxOp::AtomicBinOp | DxOp::AtomicCompareExchange
    )
}

pub fn executes(op: DxOp) -> bool {
    takes_sampler(op)
        || writes(op)
        || (DxOp::TextureLoad..=DxOp::Texture2DMSGetSamplePosition).contains(&op)
        || matches!(
            op,
            DxOp::CBufferLoad | DxOp::CBufferLoadLegacy | DxOp::RawBufferLoad
        )
}

fn element_bytes(data: &Data, properties: &ResourceProperties) -> u64 {
    match properties.kind {
        ResourceKind::StructuredBuffer => properties.stride.into(),
        kind if kind.is_typed() => data.element_bytes(),
        _ => 1,
    }
}

fn atomic_kernel(code: u64) -> LaneFunction {
    let op = [
        AtomicOp::Add,
        AtomicOp::And,
        AtomicOp::Or,
        AtomicOp::Xor,
        AtomicOp::Min,
        AtomicOp::Max,
        AtomicOp::UMin,
        AtomicOp::UMax,
        AtomicOp::Xchg,
    ]
    .get(code as usize);
    op.and_then(|&op| arithmetic::of_atomic(op))
        .unwrap_or(arithmetic::copy)
}

fn atomic(
    data: &mut Data,
    properties: &ResourceProperties,
    ty: Scalar,
    coordinates: &[u64],
    kernel: LaneFunction,
    [b, c]: [u64; 2],
) -> Fields {
    let offset = match properties.kind {
        kind if kind.is_texture() => {
            typed::offset(data, texture::element(data, kind, 0, coordinates, &[]))
        }
        kind if kind.is_typed() => typed::offset(data, Some(coordinates[0])),
        _ => Some(buffer::offset(properties, coordinates)),
    };
    let Some(offset) = offset else {
        return fields(&[]);
    };
    let old = scalar::read(&data.bytes, offset, ty.bytes()).unwrap_or(0);
    scalar::write(
        &mut data.bytes,
        offset,
        ty.bytes(),
        kernel(Types::both(ty), old, b, c),
    );
    fields(&[old])
}
