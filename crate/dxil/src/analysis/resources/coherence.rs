//! Which UAVs must be globally coherent.

use ir::{Body, InstId, Module};
use source::{Code, Diagnostic, Result, Span};

use crate::analysis::intrinsics::{Intrinsic, Intrinsics};
use crate::{ResourceClass, ResourceProperties};

/// Named metadata which says that thread groups pass data to one another, so that UAVs must be
/// globally coherent.
pub const COHERENT_UAVS: &str = "dx.coherent.uavs";

/// Where a raw or structured buffer is loaded from through `handle`.
pub fn first_load(intrinsics: &Intrinsics, body: &Body, handle: InstId) -> Option<Span> {
    let is_load =
        |&user: &InstId| intrinsics.called_by(body, user) == Some(Intrinsic::LoadRawBuffer);
    let load = body.users(handle).find(is_load)?;
    Some(body[load].span)
}

/// Makes a UAV globally coherent if the module asks for that. One with a counter cannot be, which
/// is harmless as long as the shader has no `load` from it.
pub fn set_coherence(
    module: &Module,
    properties: &mut ResourceProperties,
    load: Option<Span>,
) -> Result<()> {
    if properties.class != ResourceClass::Uav || module.find_named_metadata(COHERENT_UAVS).is_none()
    {
        return Ok(());
    }
    properties.is_globally_coherent = !properties.has_counter;
    if let Some(span) = load
        && properties.has_counter
    {
        let message = "the shader orders memory between thread groups, \
                       which DXIL cannot do for a buffer with a counter";
        let help = "make its atomic operations `monotonic` or `syncscope(\"workgroup\")`, \
                    or count in another buffer";
        return Err(Diagnostic::error(Code::Resource, message)
            .at(span)
            .help(help)
            .into());
    }
    Ok(())
}
