//! Interpolation: the inputs of the pixel shader at a point of a triangle.

use std::array::from_fn;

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

/// The four pixels of a quad, each at one offset from its centre.
struct Samples<'a> {
    face: &'a Face,
    quad: Quad,
    offset: [f64; 2],
    /// By vertex and pixel: the vertex's weight divided by w.
    weights_over_w: [[f64; 4]; 3],
    /// By pixel: w in clip space.
    w: [f64; 4],
}

impl<'a> Samples<'a> {
    #[inline]
    fn new(face: &'a Face, quad: Quad, offset: [f64; 2]) -> Samples<'a> {
        let mut samples = Samples {
            face,
            quad,
            offset,
            weights_over_w: [[0.0; 4]; 3],
            w: [0.0; 4],
        };
        for pixel in 0..4 {
            let point = samples.point(pixel);
            let over_w: [f64; 3] = from_fn(|vertex| face.triangle.weights_over_w[vertex].at(point));
            for (weights, weight) in samples.weights_over_w.iter_mut().zip(over_w) {
                weights[pixel] = weight;
            }
            samples.w[pixel] = 1.0 / (over_w[0] + over_w[1] + over_w[2]);
        }
        samples
    }

    /// Where a pixel is sampled, as the triangle's planes take it.
    #[inline]
    fn point(&self, pixel: usize) -> [f64; 2] {
        let [x, y] = self.face.triangle.centre(self.quad.pixel(pixel));
        [x + self.offset[0], y + self.offset[1]]
    }

    /// A vertex's weight at each pixel.
    #[inline]
    fn weights(&self, vertex: usize, correction: Correction) -> [f64; 4] {
        let w = match correction {
            Correction::Perspective => self.w,
            Correction::None => [self.face.w[vertex]; 4],
        };
        from_fn(|pixel| self.weights_over_w[vertex][pixel] * w[pixel])
    }

    /// A column of `SV_Position`, whose w is that of clip space and not its reciprocal.
    fn position(&self, pixel: usize, column: usize) -> f64 {
        let triangle = &self.face.triangle;
        match column {
            0 | 1 => f64::from(self.quad.pixel(pixel)[column]) + 0.5 + self.offset[column],
            2 if self.quad.covers(pixel) => triangle.depth_at(self.point(pixel)).into(),
            // A helper lane's depth goes on past 0 and 1, so that its derivatives are right.
            2 => triangle.depth.at(self.point(pixel)),
            _ => self.w[pixel],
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
    pub pixel_size: f64,
}

impl Interpolator<'_> {
    /// Sets every input that the shader reads to its value at the centre of each pixel.
    pub fn set_inputs(&self, wave: &mut Wave) {
        let mut samples = Vec::with_capacity(self.fragments.len());
        let mut first_lane = 0;
        for fragments in self.fragments.chunk_by(|a, b| a.face == b.face) {
            let face = &self.faces[fragments[0].face];
            samples.clear();
            samples.extend(
                fragments
                    .iter()
                    .map(|fragment| Samples::new(face, fragment.quad, [0.0; 2])),
            );
            for (index, input) in self.inputs.iter().enumerate() {
                for column in input.used() {
                    let lanes = &mut wave.lanes_mut(input.slot + column)[first_lane..];
                    self.evaluate(index, column, &samples, lanes.as_chunks_mut().0);
                }
            }
            first_lane += 4 * fragments.len();
        }
    }

    /// Computes one column of an input at each pixel of some quads, which all lie in one face.
    fn evaluate(&self, input: usize, column: u32, quads: &[Samples], values: &mut [[u64; 4]]) {
        let ty = self.inputs[input].ty;
        let face = quads[0].face;
        let values = &mut values[..quads.len()];
        match self.linkage.sources[input] {
            Source::Interpolated(field, correction) => {
                let field = field.offset(column);
                let [a, b, c] =
                    from_fn(|corner| field.number(self.vertices, face.primitive.vertices[corner]));
                // A value that is the same at all three stays exact, even an infinity.
                if a == b && a == c {
                    return values.fill([ty.encode(a); 4]);
                }
                each_quad(quads, values, |quad| {
                    let toward_b = quad.weights(1, correction);
                    let toward_c = quad.weights(2, correction);
                    ty.encode_four(from_fn(|pixel| {
                        a + (b - a) * toward_b[pixel] + (c - a) * toward_c[pixel]
                    }))
                });
            }
            Source::Flat(field) => values.fill(
                [self.vertices
                    .get(face.primitive.vertices[0], field.offset(column).index);
                    4],
            ),
            Source::Barycentrics(correction) => each_quad(quads, values, |quad| {
                quad.weights(column.min(2) as usize, correction)
                    .map(|weight| ty.of_number(weight))
            }),
            Source::Position => each_quad(quads, values, |quad| {
                let scale = if column < 2 { self.pixel_size } else { 1.0 };
                from_fn(|pixel| ty.of_number(quad.position(pixel, column as usize) * scale))
            }),
            Source::IsFrontFace => values.fill([face.is_front.into(); 4]),
            Source::PrimitiveId => values.fill([ty.wrap(face.primitive.id.into()); 4]),
            Source::Coverage => each_quad(quads, values, |samples| {
                from_fn(|pixel| samples.quad.covers(pixel).into())
            }),
            Source::Constant(constant) => values.fill([constant[column as usize]; 4]),
        }
    }
}

fn each_quad(quads: &[Samples], values: &mut [[u64; 4]], compute: impl Fn(&Samples) -> [u64; 4]) {
    for (values, quad) in values.iter_mut().zip(quads) {
        *values = compute(quad);
    }
}

impl Primitives for Interpolator<'_> {
    fn at_offset(&self, input: usize, column: u32, lane: usize, offset: [f64; 2]) -> u64 {
        let fragment = &self.fragments[lane / 4];
        let samples = Samples::new(&self.faces[fragment.face], fragment.quad, offset);
        let mut values = [[0; 4]];
        self.evaluate(input, column, &[samples], &mut values);
        values[0][lane % 4]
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
