//! What a container's other parts add to its program: static samplers.

use container::Container;
use dxil::root_signature::{RootSignature, StaticSampler};
use source::Result;

/// `None` if the container has no root signature.
pub fn static_samplers(container: &Container) -> Result<Option<Vec<StaticSampler>>> {
    let Some(part) = container.part(container::ROOT_SIGNATURE) else {
        return Ok(None);
    };
    Ok(Some(
        RootSignature::read(part.data, part.offset)?
            .static_samplers()
            .collect(),
    ))
}
