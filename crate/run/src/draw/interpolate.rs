//! Interpolation: the inputs of the pixel shader at a point of a triangle.

use super::assembly::Primitive;
use super::link::{Correction, Linkage, Source};
use super::setup::{Quad, Triangle};
use super::vertex::Vertices;
use crate::signature::Varying;
use crate::wave::{Primitives, Wave};

/// A triangle on the screen, with what it keeps of its primitive.
#[derive(Clone, Copy)]
pub struct Face {
    pub triangle: Triangle,
    pub primitive: Primitive,
    /// The clip-space w of each vertex of the primitive.
    pub w: [f64; 3],
    pub is_front: bool,
    /// The slice of the targets that it is drawn to.
    pub slice: u32,
}

/// A quad that waits for the pixel shader. It will be four lanes of the wave.
#[derive(Clone, Copy)]
pub struct Fragment {
    pub quad: Quad,
    /// A position among the waiting faces.
    pub face: usize,
}

/// All that is known about one point of a face.
struct Sample {
    /// The weights of the three vertices, with and without perspective correction.
    corrected: [f64; 3],
    on_screen: [f64; 3],
    /// `SV_Position`, whose w is that of clip space and not its reciprocal.
    position: [f64; 4],
    is_covered: bool,
}

impl Sample {
    #[inline]
    fn new(face: &Face, quad: &Quad, index: usize, offset: [f64; 2]) -> Sample {
        let pixel = quad.pixel(index);
        let centre = face.triangle.centre(pixel);
        let point = [centre[0] + offset[0], centre[1] + offset[1]];
        let over_w = face.triangle.weights_over_w.map(|plane| plane.at(point));
        let w = 1.0 / (over_w[0] + over_w[1] + over_w[2]);
        let [x, y] = [0, 1].map(|axis| f64::from(pixel[axis]) + 0.5 + offset[axis]);
        // A helper lane's depth goes on past 0 and 1, so that its derivatives are right.
        let is_covered = quad.covers(index);
        let depth = if is_covered {
            face.triangle.depth_at(point).into()
        } else {
            face.triangle.depth.at(point)
        };
        Sample {
            corrected: over_w.map(|weight| weight * w),
            on_screen: [0, 1, 2].map(|vertex| over_w[vertex] * face.w[vertex]),
            position: [x, y, depth, w],
            is_covered,
        }
    }

    fn weights(&self, correction: Correction) -> &[f64; 3] {
        match correction {
            Correction::Perspective => &self.corrected,
            Correction::None => &self.on_screen,
        }
    }
}

/// The pixels of one wave.
pub struct Interpolator<'a> {
    pub inputs: &'a [Varying],
    pub linkage: &'a Linkage,
    pub vertices: &'a Vertices,
    pub faces: &'a [Face],
    pub fragments: &'a [Fragment],
}

impl Interpolator<'_> {
    /// Sets every input that the shader reads to its value at the centre of each pixel.
    pub fn set_inputs(&self, wave: &mut Wave) {
        for (position, fragment) in self.fragments.iter().enumerate() {
            let face = &self.faces[fragment.face];
            let samples =
                [0, 1, 2, 3].map(|index| Sample::new(face, &fragment.quad, index, [0.0; 2]));
            for (index, input) in self.inputs.iter().enumerate() {
                for column in input.used() {
                    let values = self.evaluate(index, column, face, &samples);
                    wave.lanes_mut(input.slot + column)[position * 4..][..4]
                        .copy_from_slice(&values);
                }
            }
        }
    }

    /// One column of an input at some points of a face.
    #[inline]
    fn evaluate<const N: usize>(
        &self,
        input: usize,
        column: u32,
        face: &Face,
        samples: &[Sample; N],
    ) -> [u64; N] {
        let ty = self.inputs[input].ty;
        let samples = samples.each_ref();
        match self.linkage.sources[input] {
            Source::Interpolated(field, correction) => {
                let [a, b, c] = face
                    .primitive
                    .vertices
                    .map(|vertex| field.offset(column).number(self.vertices, vertex));
                // A value that is the same at all three stays exact, even an infinity.
                if a == b && a == c {
                    return [ty.encode(a); N];
                }
                samples.map(|sample| {
                    let weights = sample.weights(correction);
                    ty.encode(a + (b - a) * weights[1] + (c - a) * weights[2])
                })
            }
            Source::Flat(field) => {
                [self.vertices
                    .get(face.primitive.vertices[0], field.offset(column).index); N]
            }
            Source::Barycentrics(correction) => samples
                .map(|sample| ty.of_number(sample.weights(correction)[column.min(2) as usize])),
            Source::Position => {
                samples.map(|sample| ty.of_number(sample.position[column as usize]))
            }
            Source::IsFrontFace => [face.is_front.into(); N],
            Source::PrimitiveId => [ty.wrap(face.primitive.id.into()); N],
            Source::Coverage => samples.map(|sample| sample.is_covered.into()),
            Source::Constant(values) => [values[column as usize]; N],
        }
    }
}

impl Primitives for Interpolator<'_> {
    fn at_offset(&self, input: usize, column: u32, lane: usize, offset: [f64; 2]) -> u64 {
        let fragment = &self.fragments[lane / 4];
        let face = &self.faces[fragment.face];
        let [value] = self.evaluate(
            input,
            column,
            face,
            &[Sample::new(face, &fragment.quad, lane % 4, offset)],
        );
        value
    }

    fn at_vertex(&self, input: usize, column: u32, lane: usize, vertex: usize) -> u64 {
        let vertex = self.faces[self.fragments[lane / 4].face].primitive.vertices[vertex];
        match self.linkage.sources[input] {
            Source::Flat(field) => self.vertices.get(vertex, field.offset(column).index),
            Source::Interpolated(field, _) => self.inputs[input]
                .ty
                .encode(field.offset(column).number(self.vertices, vertex)),
            _ => self.at_offset(input, column, lane, [0.0; 2]),
        }
    }
}
