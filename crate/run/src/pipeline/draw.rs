//! The pipeline file's `draw`: the draw call, and the state of the rasterizer and the depth test.

use super::comparison::Comparison;
use super::input::Input;
use super::json::Node;
use super::schema::{Cull, DrawEntry, Topology, Whole, Winding};
use source::{Code, Diagnostic, Result};

/// The index that ends a strip and starts the next.
pub const STRIP_CUT: u32 = u32::MAX;

pub struct Draw {
    /// The number of indices if there are any, else of vertices.
    pub count: u32,
    pub indices: Option<Vec<u32>>,
    pub instances: u32,
    pub topology: Topology,
    pub cull: Cull,
    pub front_face: Winding,
    pub depth_comparison: Comparison,
    pub writes_depth: bool,
    /// The only pixel that is shaded, if the file names one.
    pub pixel: Option<[u32; 2]>,
    /// The side of a pixel of the targets, in the units of `SV_Position`.
    pub pixel_size: u32,
}

impl Draw {
    pub const ONE_TRIANGLE: Draw = Draw {
        count: 3,
        indices: None,
        instances: 1,
        topology: Topology::TriangleList,
        cull: Cull::None,
        front_face: Winding::Clockwise,
        depth_comparison: Comparison::Less,
        writes_depth: true,
        pixel: None,
        pixel_size: 1,
    };

    pub fn read(node: &Node, inputs: &[Input]) -> Result<Draw> {
        let entry: DrawEntry = node.read_object()?;
        refuse_blending(node, entry.blend.is_some())?;
        refuse_multisampling(node, entry.samples)?;
        if entry.stencil.is_some() {
            return refuse(node, "the stencil test", "leave out `stencil`");
        }
        let indices: Option<Vec<u32>> = entry
            .indices
            .map(|indices| indices.into_iter().map(Whole::get).collect());
        let vertices_given = inputs
            .iter()
            .find(|input| !input.is_per_instance)
            .map(|input| input.data.element_count());
        let count = indices
            .as_ref()
            .map(|indices| indices.len() as u32)
            .or(entry.vertices.map(Whole::get));
        let Some(count) = count.or(vertices_given.map(|count| count as u32)) else {
            return Err(node.error("this needs `vertices` or `indices`").into());
        };
        let default = Draw::ONE_TRIANGLE;
        let draw = Draw {
            count,
            indices,
            instances: entry.instances.map_or(default.instances, Whole::get),
            topology: entry.topology.unwrap_or(default.topology),
            cull: entry.cull.unwrap_or(default.cull),
            front_face: entry.front_face.unwrap_or(default.front_face),
            depth_comparison: entry.depth_compare.unwrap_or(default.depth_comparison),
            writes_depth: entry.depth_write.unwrap_or(default.writes_depth),
            ..default
        };
        draw.check_lengths(inputs)?;
        Ok(draw)
    }

    /// Whether `index` names no vertex, but ends a strip.
    pub fn is_cut(&self, index: u32) -> bool {
        index == STRIP_CUT && self.topology == Topology::TriangleStrip
    }

    fn check_lengths(&self, inputs: &[Input]) -> Result<()> {
        let vertices = match &self.indices {
            Some(indices) => {
                let last = indices.iter().filter(|&&index| !self.is_cut(index)).max();
                last.map_or(0, |&last| u64::from(last) + 1)
            }
            None => self.count.into(),
        };
        for input in inputs {
            let (needed, what) = if input.is_per_instance {
                (self.instances.into(), "instances")
            } else {
                (vertices, "vertices")
            };
            let given = input.data.element_count();
            if given < needed {
                let message = format!(
                    "`{}` has values for {given} {what}, and the draw reads {needed}",
                    input.semantic
                );
                return Err(Diagnostic::error(Code::Pipeline, message)
                    .at(input.span)
                    .into());
            }
        }
        Ok(())
    }
}

pub fn refuse_blending(node: &Node, is_asked_for: bool) -> Result<()> {
    if is_asked_for {
        return refuse(
            node,
            "blending",
            "leave out `blend`: each pixel then replaces the one under it",
        );
    }
    Ok(())
}

pub fn refuse_multisampling(node: &Node, samples: Option<Whole<1, 32>>) -> Result<()> {
    if samples.is_some_and(|samples| samples.get() > 1) {
        return refuse(
            node,
            "multisampling",
            "leave out `samples`: each pixel is then sampled at its centre",
        );
    }
    Ok(())
}

fn refuse<T>(node: &Node, feature: &str, remedy: &str) -> Result<T> {
    let message = format!("{feature} is not supported by `run`");
    Err(Diagnostic::error(Code::Unsupported, message)
        .at(node.span())
        .help(remedy)
        .into())
}
