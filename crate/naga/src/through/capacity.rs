//! Refuses a shader that is valid and too large for Direct3D, while its own lines are still known.

use naga::{AddressSpace, Module, TypeInner};
use source::{Code, Result, Span, fail, limits};

use super::faults;
use super::interface::Interface;
use crate::options::EntryStage;

const MOST_THREADS: u64 = 1024;
const MOST_MESH_THREADS: u64 = 128;
const MOST_LAYERS_OF_THREADS: u64 = 64;
const MOST_WORKGROUP_BYTES: u64 = 32 << 10;
const MOST_UNIFORM_BYTES: u64 = 64 << 10;
const MOST_VERTEX_INPUTS: u64 = 32;
const MOST_TARGETS: u64 = 8;

fn at_most(most: u64, count: u64, what: &str, place: Span) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    fail(
        Code::Limit,
        place,
        format!("Direct3D allows {most} {what}, and this needs {count}"),
    )
}

/// `module` holds only what one entry uses.
pub fn check(module: &Module, interface: &Interface, entry: Span) -> Result<()> {
    let [columns, rows, layers] = module.entry_points[0].workgroup_size.map(u64::from);
    let most_threads = match interface.stage {
        EntryStage::Mesh | EntryStage::Amplification => MOST_MESH_THREADS,
        _ => MOST_THREADS,
    };
    at_most(
        most_threads,
        (columns * rows).saturating_mul(layers),
        "threads in a workgroup",
        entry,
    )?;
    at_most(
        MOST_LAYERS_OF_THREADS,
        layers,
        "threads along a workgroup's z",
        entry,
    )?;
    if interface.stage == EntryStage::Vertex {
        at_most(
            MOST_VERTEX_INPUTS,
            interface.inputs.len() as u64,
            "vertex inputs",
            entry,
        )?;
    }
    if let (EntryStage::Pixel, Some(&last)) = (interface.stage, interface.outputs.last()) {
        at_most(MOST_TARGETS, u64::from(last) + 1, "targets", entry)?;
    }

    let mut workgroup_bytes = 0;
    for (handle, variable) in module.global_variables.iter() {
        let place = faults::span(module.global_variables.get_span(handle));
        let bytes = || u64::from(module.types[variable.ty].inner.size(module.to_ctx()));
        match variable.space {
            AddressSpace::Uniform | AddressSpace::Immediate => {
                at_most(
                    MOST_UNIFORM_BYTES,
                    bytes(),
                    "bytes in a uniform buffer",
                    place,
                )?;
            }
            AddressSpace::WorkGroup => {
                workgroup_bytes += bytes();
                at_most(
                    MOST_WORKGROUP_BYTES,
                    workgroup_bytes,
                    "bytes of workgroup memory",
                    place,
                )?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// naga and the HLSL front end both recurse on types.
pub fn check_type_nesting(module: &Module) -> Result<()> {
    // A type comes after its parts.
    let mut depths: Vec<u32> = Vec::new();
    for (handle, ty) in module.types.iter() {
        let depth_of =
            |part: naga::Handle<naga::Type>| depths.get(part.index()).copied().unwrap_or(0);
        let deepest_part = match &ty.inner {
            TypeInner::Array { base, .. } | TypeInner::Pointer { base, .. } => depth_of(*base),
            TypeInner::Struct { members, .. } => members
                .iter()
                .map(|member| depth_of(member.ty))
                .max()
                .unwrap_or(0),
            _ => 0,
        };
        if deepest_part == limits::NAGA_TYPE_NESTING {
            let message = format!(
                "types are nested more than {} deep",
                limits::NAGA_TYPE_NESTING
            );
            return fail(
                Code::Limit,
                faults::span(module.types.get_span(handle)),
                message,
            );
        }
        depths.push(deepest_part + 1);
    }
    Ok(())
}
