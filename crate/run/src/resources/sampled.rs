//! A texture together with the sampler that reads it.

use crate::pipeline::{Address, Data, Sampler};
use crate::scalar::Scalar;
use dxil::ResourceKind;

/// A texture with a sampler, read as the type `ty`.
pub struct Sampled<'a> {
    pub data: &'a Data,
    pub kind: ResourceKind,
    pub sampler: &'a Sampler,
    pub ty: Scalar,
    pub is_cube: bool,
    pub is_array: bool,
    /// A cube has no address mode: past the edge of a face lies the next face.
    pub address: [Address; 3],
    pub border: [f32; 4],
    /// How many axes are filtered.
    pub axes: usize,
}

impl<'a> Sampled<'a> {
    pub fn new(
        data: &'a Data,
        kind: ResourceKind,
        sampler: &'a Sampler,
        ty: Scalar,
    ) -> Sampled<'a> {
        let is_cube = kind.is_cube();
        let axes = if is_cube { 2 } else { kind.offsets() };
        Sampled {
            data,
            kind,
            sampler,
            ty,
            is_cube,
            address: if is_cube {
                [Address::Border; 3]
            } else {
                sampler.address
            },
            border: sampler.border.map(|number| number as f32),
            is_array: kind.coordinates() > axes,
            axes,
        }
    }
}
