//! The vertex stage: fetches attributes and runs the vertex shader.

use rustc_hash::FxHashMap;

use super::assembly::Primitive;
use crate::invoke::find_sources;
use crate::machine::Machine;
use crate::pipeline::{Binding, Input};
use crate::scalar::Scalar;
use crate::wave::Wave;
use dxil::SemanticKind;
use source::{Code, Result, Span, fail};

/// Shaded vertices. Each is the columns of all the vertex shader's outputs in a row; a field is a
/// position among them.
#[derive(Default)]
pub struct Vertices {
    fields: usize,
    values: Vec<u64>,
}

impl Vertices {
    /// The fields at which the covering triangle's two outputs start.
    pub const COVERING_POSITION: usize = 0;
    pub const COVERING_TEXCOORD: usize = 4;

    /// A triangle that covers the viewport, with coordinates that run from 0 to 1 across it from
    /// the top left.
    pub fn covering_triangle() -> Vertices {
        let vertices = [
            [-1.0, 1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
            [3.0, 1.0, 0.0, 1.0, 2.0, 0.0, 0.0, 1.0],
            [-1.0, -3.0, 0.0, 1.0, 0.0, 2.0, 0.0, 1.0],
        ];
        Vertices {
            fields: 8,
            values: vertices
                .as_flattened()
                .iter()
                .map(|&value| Scalar::Float.encode(value))
                .collect(),
        }
    }

    #[inline]
    pub fn get(&self, vertex: u32, field: usize) -> u64 {
        self.values[vertex as usize * self.fields + field]
    }
}

pub struct VertexStage<'a> {
    machine: Machine<'a>,
    wave: Wave,
    /// By input of the shader.
    sources: Vec<Option<&'a Input>>,
    /// The distinct indices of the batch, and the position of each among them.
    indices: Vec<u32>,
    positions: FxHashMap<u32, u32>,
}

impl<'a> VertexStage<'a> {
    /// `list` is where a missing input is reported, and `count` is how many values it should have.
    pub fn new(
        machine: Machine<'a>,
        inputs: &'a [Input],
        list: Span,
        count: u32,
    ) -> Result<VertexStage<'a>> {
        let sources = find_sources(machine.shader, inputs, list, count)?;
        for (input, source) in machine.shader.inputs.iter().zip(&sources) {
            if let Some(source) = source
                && input.kind != SemanticKind::Arbitrary
            {
                return fail(
                    Code::Pipeline,
                    source.span,
                    format!("a draw makes `{}` itself, so leave it out", input.semantic),
                );
            }
        }
        let wave = machine.new_wave(machine.wave_size, 0)?;
        Ok(VertexStage {
            machine,
            wave,
            sources,
            indices: Vec::new(),
            positions: FxHashMap::default(),
        })
    }

    pub fn steps(&self) -> u64 {
        self.machine.steps
    }

    /// Shades each vertex of `batch` once into `shaded`, and makes the primitives name their
    /// vertices there.
    pub fn shade(
        &mut self,
        batch: &mut [Primitive],
        instance: u32,
        shaded: &mut Vertices,
        bindings: &mut [Binding],
    ) -> Result<()> {
        self.indices.clear();
        self.positions.clear();
        for vertex in batch
            .iter_mut()
            .flat_map(|primitive| &mut primitive.vertices)
        {
            *vertex = *self.positions.entry(*vertex).or_insert_with(|| {
                self.indices.push(*vertex);
                self.indices.len() as u32 - 1
            });
        }

        let shader = self.machine.shader;
        shaded.fields = shader
            .outputs
            .iter()
            .map(|output| output.columns as usize)
            .sum();
        shaded.values.clear();
        for indices in self.indices.chunks(self.machine.wave_size as usize) {
            for (input, source) in shader.inputs.iter().zip(&self.sources) {
                for column in input.used() {
                    for (value, &index) in self
                        .wave
                        .lanes_mut(input.slot + column)
                        .iter_mut()
                        .zip(indices)
                    {
                        *value = match (source, input.kind) {
                            (Some(source), _) if source.is_per_instance => {
                                source.data.get(instance.into(), column, input.ty)
                            }
                            (Some(source), _) => source.data.get(index.into(), column, input.ty),
                            (None, SemanticKind::VertexId) => input.ty.wrap(index.into()),
                            (None, SemanticKind::InstanceId) => input.ty.wrap(instance.into()),
                            // There is one view, and a draw starts at vertex 0 and instance 0.
                            (None, _) => 0,
                        };
                    }
                }
            }
            self.wave.start(shader, indices.len(), 0);
            self.machine.finish(&mut self.wave, bindings, None)?;
            for lane in 0..indices.len() {
                let slots = shader
                    .outputs
                    .iter()
                    .flat_map(|output| output.slot..output.slot + output.columns);
                shaded
                    .values
                    .extend(slots.map(|slot| self.wave.get(slot, lane)));
            }
        }
        Ok(())
    }
}
