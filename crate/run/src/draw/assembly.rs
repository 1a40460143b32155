//! Primitive assembly: the triangles of a list or a strip.

use crate::pipeline::{Draw, Topology};

#[derive(Clone, Copy)]
pub struct Primitive {
    /// Its `SV_PrimitiveID`.
    pub id: u32,
    /// The first is the provoking vertex, which gives the values that are not interpolated.
    pub vertices: [u32; 3],
}

/// The triangles of one instance. Vertices that complete no triangle are dropped.
pub fn primitives(draw: &Draw) -> impl Iterator<Item = Primitive> {
    let mut recent = [0; 3];
    // The vertices since the start, or since the last cut of a strip.
    let mut run_length = 0_u32;
    let triangles = (0..draw.count).filter_map(move |position| {
        let index = draw
            .indices
            .as_ref()
            .map_or(position, |indices| indices[position as usize]);
        if draw.is_cut(index) {
            run_length = 0;
            return None;
        }
        recent = [recent[1], recent[2], index];
        run_length += 1;
        match draw.topology {
            Topology::TriangleList => run_length.is_multiple_of(3).then_some(recent),
            Topology::TriangleStrip if run_length < 3 => None,
            // Every second triangle is turned over, so that all of a strip faces one way.
            Topology::TriangleStrip if run_length.is_multiple_of(2) => {
                Some([recent[0], recent[2], recent[1]])
            }
            Topology::TriangleStrip => Some(recent),
        }
    });
    triangles
        .zip(0..)
        .map(|(vertices, id)| Primitive { id, vertices })
}
