//! Inputs and outputs that are indexed at run time, and attributes away from a pixel's centre.

use super::lanes;
use super::state::Wave;
use crate::scalar::Scalar;
use crate::shader::{Component, Evaluation, Shader};
use crate::signature::Varying;
use crate::slot::Slot;

/// The triangles that a wave's pixels lie in. `input` is a position among the shader's inputs.
pub trait Primitives {
    /// An input's value at `offset` pixels from the centre of a lane's pixel.
    fn at_offset(&self, input: usize, column: u32, lane: usize, offset: [f64; 2]) -> u64;

    /// What one of the three vertices gave for an input.
    fn at_vertex(&self, input: usize, column: u32, lane: usize, vertex: usize) -> u64;
}

impl Wave {
    /// Outside its element, an input is zero.
    pub(super) fn read_input(
        &mut self,
        shader: &Shader,
        component: &Component,
        at: Evaluation,
        result: Slot,
        primitives: Option<&dyn Primitives>,
    ) {
        for lane in lanes::of_mask(self.mask) {
            let Some((index, column)) = self.locate(&shader.inputs, component, lane) else {
                self.set(result, lane, 0);
                continue;
            };
            let input = &shader.inputs[index];
            let value = match (at, primitives) {
                (Evaluation::Offset(offset), Some(primitives)) => {
                    primitives.at_offset(index, column, lane, self.snapped_offset(offset, lane))
                }
                (Evaluation::Offset(offset), None) if input.ty.is_float() => self.extrapolate(
                    input.ty,
                    input.slot + column,
                    lane,
                    self.snapped_offset(offset, lane),
                ),
                (Evaluation::Vertex(vertex), Some(primitives)) => primitives.at_vertex(
                    index,
                    column,
                    lane,
                    self.get(vertex, lane).min(2) as usize,
                ),
                _ => self.get(input.slot + column, lane),
            };
            self.set(result, lane, value);
        }
    }

    /// Outside its element, an output is not written.
    pub(super) fn write_output(&mut self, shader: &Shader, component: &Component, value: Slot) {
        for lane in lanes::of_mask(self.mask) {
            if let Some((index, column)) = self.locate(&shader.outputs, component, lane) {
                self.set(
                    shader.outputs[index].slot + column,
                    lane,
                    self.get(value, lane),
                );
            }
        }
    }

    /// The position in `signature` and the column that a lane names.
    fn locate(
        &self,
        signature: &[Varying],
        component: &Component,
        lane: usize,
    ) -> Option<(usize, u32)> {
        let index = component
            .rows
            .clone()
            .nth(self.get(component.row, lane) as u32 as usize)?;
        let column = self.get(component.column, lane) as u32;
        (column < signature[index].columns).then_some((index, column))
    }

    /// An offset counts sixteenths of a pixel in its low four bits, which are signed.
    fn snapped_offset(&self, offset: [Slot; 2], lane: usize) -> [f64; 2] {
        offset.map(|slot| Scalar::Int(4).signed(self.get(slot, lane)) as f64 / 16.0)
    }

    /// With no triangle to interpolate across, an input changes as it does across the quad.
    fn extrapolate(&self, ty: Scalar, slot: Slot, lane: usize, [x, y]: [f64; 2]) -> u64 {
        let along_x = lanes::difference(self, ty, slot, lane & !1, 1);
        let along_y = lanes::difference(self, ty, slot, lane & !2, 2);
        ty.encode(ty.decode(self.get(slot, lane)) + along_x * x + along_y * y)
    }
}
