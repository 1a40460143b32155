//! A draw, by Direct3D's rules.
//!
//! | Stage | File |
//! |---|---|
//! | Which output feeds which input | `link` |
//! | Indices become triangles | `assembly` |
//! | The vertex shader runs on a batch of them | `vertex` |
//! | What lies outside the clip volume is cut off | `clip` |
//! | Corners snap to subpixels, and the covered quads are found | `setup` |
//! | Quads fill a wave, and the pixel shader runs | `pixel` |
//! | Its inputs are interpolated | `interpolate` |
//! | Its outputs pass the depth test into the targets | `merge` |
//! | One pixel's inputs and outputs are noted, if the pipeline names one | `watch` |

mod assembly;
mod clip;
mod interpolate;
mod link;
mod merge;
mod pixel;
mod setup;
mod vertex;
mod watch;

pub use link::link;

use self::assembly::Primitive;
use self::link::Linkage;
use self::pixel::PixelStage;
use self::vertex::{VertexStage, Vertices};
use super::machine::{Machine, out_of_steps};
use super::output::RunResource;
use super::pipeline::Pipeline;
use super::shader::Shader;
use source::Result;

/// The triangles whose vertices are shaded together. It bounds the memory of a draw of any length.
const BATCH: usize = 1024;

/// Gives what was seen of the watched pixel, and the number of steps taken.
pub fn draw(
    vertex: &Shader,
    pixel: &Shader,
    linkage: &Linkage,
    pipeline: &mut Pipeline,
    max_steps: u64,
) -> Result<(Vec<RunResource>, u64)> {
    let Pipeline {
        draw,
        bindings,
        inputs,
        inputs_span,
        targets,
        wave_size,
        ..
    } = pipeline;
    if u64::from(draw.count.max(1)) * u64::from(draw.instances) > max_steps {
        return out_of_steps(format!(
            "the draw has more vertices than the step limit of {max_steps}"
        ));
    }
    let machine = Machine::new(vertex, bindings, *wave_size, max_steps);
    let mut vertex_stage = VertexStage::new(machine, inputs, *inputs_span, draw.count)?;
    let mut pixel_stage = PixelStage::new(
        Machine::new(pixel, bindings, *wave_size, max_steps),
        linkage,
        draw,
        targets,
    )?;
    let mut batch = Vec::new();
    let mut vertices = Vertices::default();
    for instance in 0..draw.instances {
        let mut primitives = assembly::primitives(draw).peekable();
        while primitives.peek().is_some() {
            batch.clear();
            batch.extend(primitives.by_ref().take(BATCH));
            vertex_stage.shade(&mut batch, instance, &mut vertices, bindings)?;
            pixel_stage.draw(&batch, &vertices, bindings)?;
        }
    }
    let (seen, pixel_steps) = pixel_stage.finish();
    Ok((seen, vertex_stage.steps() + pixel_steps))
}

/// Runs a pixel shader on every pixel of its targets, by drawing one triangle that covers them.
pub fn cover_targets(
    pixel: &Shader,
    pipeline: &mut Pipeline,
    max_steps: u64,
) -> Result<(Vec<RunResource>, u64)> {
    let Pipeline {
        draw,
        bindings,
        inputs,
        targets,
        wave_size,
        ..
    } = pipeline;
    let linkage = link::link_to_covering_triangle(pixel, inputs)?;
    let mut stage = PixelStage::new(
        Machine::new(pixel, bindings, *wave_size, max_steps),
        &linkage,
        draw,
        targets,
    )?;
    stage.draw(
        &[Primitive {
            id: 0,
            vertices: [0, 1, 2],
        }],
        &Vertices::covering_triangle(),
        bindings,
    )?;
    Ok(stage.finish())
}
