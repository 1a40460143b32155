//! A texture together with the sampler that reads it.

use crate::pipeline::{Data, Sampler};
use crate::scalar::Scalar;
use dxil::ResourceKind;

/// A texture with a sampler, read as the type `ty`.
pub struct Sampled<'a> {
    pub data: &'a Data,
    pub kind: ResourceKind,
    pub sampler: &'a Sampler,
    pub ty: Scalar,
}

impl Sampled<'_> {
    pub fn is_cube(&self) -> bool {
        matches!(
            self.kind,
            ResourceKind::TextureCube | ResourceKind::TextureCubeArray
        )
    }

    /// How many axes are filtered.
    pub fn axes(&self) -> usize {
        if self.is_cube() {
            2
        } else {
            self.kind.offsets()
        }
    }
}
