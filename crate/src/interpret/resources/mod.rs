//! Operations on resources, with Direct3D's rule that what is out of range reads as zero and is not written.

mod buffer;
mod sampling;
mod texture;
mod typed;

use super::arithmetic::{self, Kernel, Types};
use super::lanes::Gradients;
use super::operations::{Fields, fields};
use super::pipeline::{Binding, Pipeline, Place, missing_binding};
use super::scalar::{self, Scalar};
use super::shader::{Operation, Shader};
use crate::diagnostic::{Result, Span, fail};
use crate::dxil::DxOp::{self, *};
use crate::dxil::{ResourceKind, ResourceProperties};
use crate::ir::AtomicOp;

pub struct Resources<'a> {
    shader: &'a Shader,
    pipeline: &'a mut Pipeline,
    /// By view: the handle that was last used, and its binding.
    recent: Vec<Option<(u64, usize)>>,
}

impl<'a> Resources<'a> {
    pub fn new(shader: &'a Shader, pipeline: &'a mut Pipeline) -> Resources<'a> {
        Resources { shader, pipeline, recent: vec![None; shader.views.len()] }
    }

    /// What the shader declares about a handle, and the index of what is bound there.
    fn resolve(&mut self, handle: u64) -> Result<(&'a ResourceProperties, usize)> {
        let index = (handle >> 32) as usize;
        let Some(view) = self.shader.views.get(index) else {
            return fail("unsupported", Span::NONE, "the shader uses a handle that it did not create");
        };
        if let Some((_, binding)) = self.recent[index].filter(|recent| recent.0 == handle) {
            return Ok((&view.properties, binding));
        }
        let place = Place { register: handle as u32, ..view.first };
        if !view.holds(place) {
            let (first, count) = (view.first, view.count);
            let message = format!("the shader indexes its array of {count} resources at {first} out of range: {place}");
            return fail("missing-binding", Span::NONE, message);
        }
        let binding = *self.pipeline.binding_at.get(&place).ok_or_else(|| missing_binding(view, place))?;
        if view.properties.kind.is_texture() && self.pipeline.bindings[binding].levels.is_empty() {
            return self.pipeline.bindings[binding].lacks_width();
        }
        self.recent[index] = Some((handle, binding));
        Ok((&view.properties, binding))
    }
}

fn takes_sampler(op: DxOp) -> bool {
    (Sample..=SampleCmpLevelZero).contains(&op)
        || matches!(op, SampleCmpLevel | SampleCmpGrad | SampleCmpBias | CalculateLOD)
        || matches!(op, TextureGather | TextureGatherCmp | TextureGatherRaw)
}

pub fn executes(op: DxOp) -> bool {
    takes_sampler(op)
        || (TextureLoad..=Texture2DMSGetSamplePosition).contains(&op)
        || matches!(op, CBufferLoad | CBufferLoadLegacy | AtomicBinOp | AtomicCompareExchange)
        || matches!(op, RawBufferLoad | RawBufferStore | TextureStoreSample)
}

/// One lane's result. The first of its `arguments` is a handle.
pub fn execute(
    resources: &mut Resources,
    operation: &Operation,
    arguments: &[u64],
    gradients: Option<Gradients>,
) -> Result<Fields> {
    let (op, ty) = (operation.op, operation.ty);
    let (properties, index) = resources.resolve(arguments[0])?;
    let kind = properties.kind;
    if takes_sampler(op) && kind.is_texture() {
        let (sampler, bindings) = (resources.resolve(arguments[1])?.1, &resources.pipeline.bindings);
        let sampled = sampling::Sampled { binding: &bindings[index], kind, sampler: &bindings[sampler].sampler, ty };
        return Ok(sampled.execute(op, &arguments[2..], gradients));
    }
    let (binding, v) = (&mut resources.pipeline.bindings[index], &arguments[1..]);
    // Without native 16-bit types, the first operations keep each minimum-precision value in 32 bits.
    let is_widened = matches!(op, BufferLoad | BufferStore | CBufferLoad) && !resources.shader.has_native_16_bit;
    let stored = buffer::stored_format(ty, is_widened);
    let start = |coordinates: &[u64]| buffer::offset(properties, coordinates);
    Ok(match op {
        CBufferLoad => buffer::load(binding, stored, ty, v[0], 1),
        CBufferLoadLegacy => {
            let stored = buffer::stored_format(ty, operation.fields == 4);
            buffer::load(binding, stored, ty, v[0].wrapping_mul(16), operation.fields as usize)
        }
        BufferLoad if kind.is_typed() => typed::load(binding, Some(v[0]), ty),
        BufferStore if kind.is_typed() => typed::store(binding, Some(v[0]), ty, &v[2..6], v[6]),
        BufferLoad | RawBufferLoad => buffer::load(binding, stored, ty, start(v), 4),
        BufferStore | RawBufferStore => buffer::store(binding, stored, ty, start(v), &v[2..6], v[6]),
        BufferUpdateCounter => buffer::update_counter(binding, v[0] as i8),
        AtomicBinOp => atomic(binding, properties, ty, &v[1..4], atomic_kernel(v[0]), [v[4], 0]),
        AtomicCompareExchange => atomic(binding, properties, ty, &v[..3], arithmetic::compare_exchange, [v[3], v[4]]),
        GetDimensions if kind.is_texture() => texture::dimensions(binding, kind, v[0]),
        GetDimensions => fields(&[binding.bytes.len() as u64 / element_bytes(binding, properties).max(1)]),
        TextureLoad => typed::load(binding, texture::element(binding, kind, v[0], &v[1..4], &v[4..7]), ty),
        TextureStore | TextureStoreSample => {
            typed::store(binding, texture::element(binding, kind, v[8], &v[..3], &[]), ty, &v[3..7], v[7])
        }
        Texture2DMSGetSamplePosition => texture::sample_position(binding.samples, v[0]),
        _ => return fail("unsupported", Span::NONE, format!("{} is used on a {}", op.name(), kind.name())),
    })
}

fn element_bytes(binding: &Binding, properties: &ResourceProperties) -> u64 {
    match properties.kind {
        ResourceKind::StructuredBuffer => properties.stride.into(),
        kind if kind.is_typed() => binding.element_bytes(),
        _ => 1,
    }
}

fn atomic_kernel(code: u64) -> Kernel {
    use AtomicOp::*;
    let op = [Add, And, Or, Xor, Min, Max, UMin, UMax, Xchg].get(code as usize);
    op.and_then(|&op| arithmetic::of_atomic(op)).unwrap_or(arithmetic::copy)
}

fn atomic(
    binding: &mut Binding,
    properties: &ResourceProperties,
    ty: Scalar,
    coordinates: &[u64],
    kernel: Kernel,
    [b, c]: [u64; 2],
) -> Fields {
    let offset = match properties.kind {
        kind if kind.is_texture() => typed::offset(binding, texture::element(binding, kind, 0, coordinates, &[])),
        kind if kind.is_typed() => typed::offset(binding, Some(coordinates[0])),
        _ => Some(buffer::offset(properties, coordinates)),
    };
    let Some(offset) = offset else { return fields(&[]) };
    let old = scalar::read(&binding.bytes, offset, ty.bytes()).unwrap_or(0);
    scalar::write(&mut binding.bytes, offset, ty.bytes(), kernel(Types::both(ty), old, b, c));
    fields(&[old])
}
