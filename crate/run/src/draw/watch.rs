//! The pipeline file's `pixel`: what went into and came out of each invocation at one pixel.

use super::interpolate::Interpolator;
use super::setup::Quad;
use crate::output::RunResource;
use crate::pipeline::Format;
use crate::shader::Shader;
use crate::wave::{Primitives, Wave};

pub struct Watch<'a> {
    shader: &'a Shader,
    pixel: [u32; 2],
    inputs: Vec<RunResource>,
    outputs: Vec<RunResource>,
    written: RunResource,
}

impl<'a> Watch<'a> {
    pub fn new(shader: &'a Shader, pixel: [u32; 2]) -> Watch<'a> {
        Watch {
            shader,
            pixel,
            inputs: shader.inputs.iter().map(RunResource::of_input).collect(),
            outputs: shader.outputs.iter().map(RunResource::of_output).collect(),
            written: RunResource::without_values("written".into(), Format::U32, 1),
        }
    }

    /// The pixel's place in a quad that covers it.
    pub fn place_in(&self, quad: &Quad) -> Option<usize> {
        (0..4).find(|&index| quad.covers(index) && quad.pixel(index) == self.pixel)
    }

    /// Notes the pixel's invocations in a wave that has finished. `is_written` tells of a lane
    /// whether it reached the targets.
    pub fn record(
        &mut self,
        wave: &Wave,
        interpolator: &Interpolator,
        is_written: impl Fn(usize) -> bool,
    ) {
        for (position, fragment) in interpolator.fragments.iter().enumerate() {
            let Some(index) = self.place_in(&fragment.quad) else {
                continue;
            };
            let lane = position * 4 + index;
            // The wave holds only the columns that the shader reads.
            for (input, varying) in self.shader.inputs.iter().enumerate() {
                for column in 0..varying.columns {
                    let value = interpolator.at_offset(input, column, lane, [0.0; 2]);
                    push(&mut self.inputs[input], value, varying.format);
                }
            }
            for (varying, result) in self.shader.outputs.iter().zip(&mut self.outputs) {
                for column in 0..varying.columns {
                    let value = if wave.is_helper(lane) {
                        0
                    } else {
                        wave.get(varying.slot + column, lane)
                    };
                    push(result, value, varying.format);
                }
            }
            push(&mut self.written, is_written(lane).into(), Format::U32);
        }
    }

    pub fn finish(self) -> Vec<RunResource> {
        [self.inputs, self.outputs, vec![self.written]].concat()
    }
}

fn push(resource: &mut RunResource, value: u64, format: Format) {
    let bytes = value.to_le_bytes();
    resource.bytes.extend(&bytes[..format.bytes()]);
}
