//! The output merger: the depth test, and the writes to the targets.

use super::interpolate::{Face, Fragment};
use super::setup::Quad;
use crate::pipeline::{Comparison, Data, Draw, Target};
use crate::scalar::Scalar;
use crate::shader::Shader;
use crate::signature::{self, Varying};
use crate::wave::Wave;
use dxil::SemanticKind;

pub struct Merger<'a> {
    /// Width, height and slices of every target.
    pub size: [u32; 3],
    /// Each colour target that the shader writes, with its output.
    colours: Vec<(&'a mut Data, &'a Varying)>,
    depth: Option<&'a mut Data>,
    comparison: Comparison,
    writes_depth: bool,
    /// Whether the depth test comes before the pixel shader.
    is_test_early: bool,
    depth_output: Option<&'a Varying>,
    coverage_output: Option<&'a Varying>,
    /// The lanes of the wave whose pixels are written, each with its element of the targets.
    visible: Vec<(usize, u64)>,
}

impl<'a> Merger<'a> {
    /// There is at least one target.
    pub fn new(shader: &'a Shader, draw: &Draw, targets: &'a mut [Target]) -> Merger<'a> {
        let depth_output = shader.outputs.iter().find(|output| output.is_depth());
        let coverage_output = signature::find(&shader.outputs, SemanticKind::Coverage);
        // Unless the shader asks for an early test, it gets one only where nothing could tell.
        let needs_late_test = depth_output.is_some()
            || coverage_output.is_some()
            || shader.discards
            || shader.writes_resources;
        let mut merger = Merger {
            size: targets[0].size(),
            colours: Vec::new(),
            depth: None,
            comparison: draw.depth_comparison,
            writes_depth: draw.writes_depth,
            is_test_early: shader.has_early_depth_test || !needs_late_test,
            depth_output,
            coverage_output,
            visible: Vec::new(),
        };
        for target in targets {
            if target.is_depth() {
                merger.depth = Some(&mut target.data);
            } else if let Some(output) = shader
                .outputs
                .iter()
                .find(|output| output.semantic == target.semantic)
            {
                merger.colours.push((&mut target.data, output));
            }
        }
        merger
    }

    /// Takes the pixels that fail an early depth test out of a quad's coverage.
    pub fn test_early(&mut self, face: &Face, quad: &mut Quad) {
        if !self.is_test_early || self.depth.is_none() {
            return;
        }
        for index in 0..4 {
            let pixel = quad.pixel(index);
            if quad.covers(index)
                && !self.test_depth(self.element(face, pixel), interpolated_depth(face, pixel))
            {
                quad.coverage &= !(1 << index);
            }
        }
    }

    /// Writes the pixels that a wave has shaded, but for those that are masked out or hidden.
    pub fn merge(&mut self, wave: &Wave, fragments: &[Fragment], faces: &[Face]) {
        self.visible.clear();
        for (position, fragment) in fragments.iter().enumerate() {
            let face = &faces[fragment.face];
            for index in 0..4 {
                let lane = position * 4 + index;
                let pixel = fragment.quad.pixel(index);
                if !wave.is_helper(lane) && self.test_late(wave, lane, face, pixel) {
                    self.visible.push((lane, self.element(face, pixel)));
                }
            }
        }
        for (data, output) in &mut self.colours {
            for channel in 0..output.columns.min(data.channels) {
                let values = wave.lanes(output.slot + channel);
                let writes = self
                    .visible
                    .iter()
                    .map(|&(lane, element)| (element, values[lane]));
                data.set_channel(channel, output.ty, writes);
            }
        }
    }

    /// Whether a lane of the wave that was merged last reached the targets.
    pub fn has_written(&self, lane: usize) -> bool {
        self.visible.iter().any(|&(visible, _)| visible == lane)
    }

    /// Whether a shaded pixel passes its own coverage mask, and the depth test if that comes late.
    fn test_late(&mut self, wave: &Wave, lane: usize, face: &Face, pixel: [u32; 2]) -> bool {
        if let Some(output) = self.coverage_output
            && wave.get(output.slot, lane) & 1 == 0
        {
            return false;
        }
        if self.is_test_early {
            return true;
        }
        let depth = match self.depth_output {
            Some(output) => saturate(output.ty.decode(wave.get(output.slot, lane))),
            None => interpolated_depth(face, pixel),
        };
        self.test_depth(self.element(face, pixel), depth)
    }

    fn element(&self, face: &Face, [x, y]: [u32; 2]) -> u64 {
        let [width, height, _] = self.size;
        let row = u64::from(face.slice) * u64::from(height) + u64::from(y);
        row * u64::from(width) + u64::from(x)
    }

    /// Whether a pixel passes. If so, its depth is written.
    fn test_depth(&mut self, element: u64, depth: f32) -> bool {
        let Some(target) = &mut self.depth else {
            return true;
        };
        let stored = Scalar::Float.decode(target.get(element, 0, Scalar::Float));
        let passes = self.comparison.passes(depth.into(), stored);
        if passes && self.writes_depth {
            target.set(element, 0, Scalar::Float, depth.to_bits().into());
        }
        passes
    }
}

fn interpolated_depth(face: &Face, pixel: [u32; 2]) -> f32 {
    face.triangle.depth_at(face.triangle.centre(pixel))
}

/// Clamps to the viewport's depth range. A NaN becomes zero.
fn saturate(depth: f64) -> f32 {
    if depth > 0.0 {
        depth.min(1.0) as f32
    } else {
        0.0
    }
}
