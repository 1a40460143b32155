//! The pixel stage: rasterizes triangles, gathers their quads into waves and runs the pixel shader.
//!
//! A wave takes quads from as many triangles as fill it, so small triangles cost no more for each
//! pixel than large ones. Its pixels are merged in the order in which they were rasterized.

use super::assembly::Primitive;
use super::clip::Clipper;
use super::interpolate::{Face, Fragment, Interpolator};
use super::link::Linkage;
use super::merge::Merger;
use super::setup::Triangle;
use super::vertex::Vertices;
use super::watch::Watch;
use crate::machine::Machine;
use crate::output::RunResource;
use crate::pipeline::{Binding, Cull, Draw, Target};
use crate::wave::{Mask, Wave};
use source::Result;

pub struct PixelStage<'a> {
    machine: Machine<'a>,
    wave: Wave,
    linkage: &'a Linkage,
    draw: &'a Draw,
    clipper: Clipper,
    merger: Merger<'a>,
    /// The faces of the batch that is being drawn.
    faces: Vec<Face>,
    /// The quads that wait for the wave to fill.
    fragments: Vec<Fragment>,
    watch: Option<Watch<'a>>,
}

impl<'a> PixelStage<'a> {
    pub fn new(
        machine: Machine<'a>,
        linkage: &'a Linkage,
        draw: &'a Draw,
        targets: &'a mut [Target],
    ) -> Result<PixelStage<'a>> {
        let merger = Merger::new(machine.shader, draw, targets);
        Ok(PixelStage {
            wave: machine.new_wave(machine.wave_size, 0)?,
            watch: draw.pixel.map(|pixel| Watch::new(machine.shader, pixel)),
            machine,
            linkage,
            draw,
            clipper: Clipper::new(merger.size[0], merger.size[1]),
            merger,
            faces: Vec::new(),
            fragments: Vec::new(),
        })
    }

    /// What was seen of the watched pixel, if there is one, and the steps taken.
    pub fn finish(self) -> (Vec<RunResource>, u64) {
        let seen = self.watch.map(Watch::finish);
        (seen.unwrap_or_default(), self.machine.steps)
    }

    /// Draws primitives whose vertices are in `vertices`.
    pub fn draw(
        &mut self,
        batch: &[Primitive],
        vertices: &Vertices,
        bindings: &mut [Binding],
    ) -> Result<()> {
        self.faces.clear();
        for primitive in batch {
            self.add_faces(primitive, vertices);
        }
        let [width, height, _] = self.merger.size;
        // A rasterizer-ordered view must see all of one triangle's accesses before any of the
        // next's.
        let is_ordered = self
            .machine
            .shader
            .views
            .iter()
            .any(|view| view.properties.is_rasterizer_ordered);
        for face in 0..self.faces.len() {
            for mut quad in self.faces[face].triangle.quads([width, height]) {
                if let Some(watch) = &self.watch
                    && watch.place_in(&quad).is_none()
                {
                    continue;
                }
                self.merger.test_early(&self.faces[face], &mut quad);
                if quad.coverage != 0 {
                    self.fragments.push(Fragment { quad, face });
                }
                if self.fragments.len() * 4 == self.machine.wave_size as usize {
                    self.shade(vertices, bindings)?;
                }
            }
            if is_ordered {
                self.shade(vertices, bindings)?;
            }
        }
        self.shade(vertices, bindings)
    }

    /// Clips a primitive, and keeps the pieces that are not culled.
    fn add_faces(&mut self, primitive: &Primitive, vertices: &Vertices) {
        let [width, height, slices] = self.merger.size;
        let w = primitive
            .vertices
            .map(|vertex| self.linkage.position.offset(3).number(vertices, vertex));
        let slice = self.linkage.slice.map_or(0, |field| {
            vertices.get(primitive.vertices[0], field.index) as u32
        });
        // Direct3D takes a slice that the targets lack for the first.
        let slice = if slice < slices { slice } else { 0 };
        let Some((&hub, rim)) = self
            .clipper
            .clip(primitive, vertices, self.linkage)
            .split_first()
        else {
            return;
        };
        for edge in rim.windows(2) {
            let Some(triangle) = Triangle::new([hub, edge[0], edge[1]], [width, height]) else {
                continue;
            };
            let is_front = triangle.winding == self.draw.front_face;
            let side = if is_front { Cull::Front } else { Cull::Back };
            if self.draw.cull != side {
                self.faces.push(Face {
                    triangle,
                    primitive: *primitive,
                    w,
                    is_front,
                    slice,
                });
            }
        }
    }

    /// Runs the waiting quads as one wave, and merges its pixels.
    fn shade(&mut self, vertices: &Vertices, bindings: &mut [Binding]) -> Result<()> {
        if self.fragments.is_empty() {
            return Ok(());
        }
        let shader = self.machine.shader;
        let interpolator = Interpolator {
            inputs: &shader.inputs,
            linkage: self.linkage,
            vertices,
            faces: &self.faces,
            fragments: &self.fragments,
            pixel_size: self.draw.pixel_size.into(),
        };
        interpolator.set_inputs(&mut self.wave);
        let helpers = self.fragments.iter().rfold(0, |mask: Mask, fragment| {
            mask << 4 | Mask::from(!fragment.quad.coverage & 15)
        });
        let lanes = self.fragments.len() * 4;
        self.wave.start(shader, lanes, helpers);
        self.machine
            .finish(&mut self.wave, bindings, Some(&interpolator))?;
        self.merger.merge(&self.wave, &self.fragments, &self.faces);
        if let Some(watch) = &mut self.watch {
            let is_written = |lane| self.merger.has_written(lane);
            watch.record(&self.wave, &interpolator, is_written);
        }
        self.fragments.clear();
        Ok(())
    }
}
