//! The order in which parts list resources.

use dxil::{Program, Resource, ResourceClass};

/// PSV0 and RDAT list resources in another order than metadata does.
pub fn resources_in_part_order(program: &Program) -> impl Iterator<Item = &Resource> {
    [
        ResourceClass::CBuffer,
        ResourceClass::Sampler,
        ResourceClass::Srv,
        ResourceClass::Uav,
    ]
    .into_iter()
    .flat_map(|class| program.resources_of(class))
}
