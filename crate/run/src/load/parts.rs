//! What a container's other parts add to its program: the names of resources, and static samplers.

use container::{Container, ProgramPart};
use dxil::Program;
use dxil::root_signature::{RootSignature, StaticSampler};
use source::Result;

/// DXC strips the names from the program, and keeps them in a copy of its metadata in `STAT`.
///
/// Direct3D runs a shader whatever that part holds, so one that cannot be read only leaves the
/// names out.
pub fn restore_names(container: &Container, program: &mut Program) {
    let Some(part) = container.part(container::REFLECTION) else {
        return;
    };
    let reflection = ProgramPart::read(part).and_then(|part| part.module());
    let Ok(reflection) = reflection.and_then(|module| Program::read(&module)) else {
        return;
    };
    for (resources, reflected) in program.resources.iter_mut().zip(reflection.resources) {
        for (resource, reflected) in resources.iter_mut().zip(reflected) {
            if resource.name.is_empty()
                && (resource.space, resource.lower_bound)
                    == (reflected.space, reflected.lower_bound)
            {
                resource.name = reflected.name;
            }
        }
    }
}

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
