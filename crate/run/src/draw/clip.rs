//! Clipping: cuts a triangle down to the polygon that lies between the near and far planes and
//! within the shader's clip distances.
//!
//! The sides are clipped only at a guard band far outside the viewport, since a cut moves an edge
//! by up to half a subpixel. Set-up leaves out the pixels between the two.

use super::assembly::Primitive;
use super::link::Linkage;
use super::vertex::Vertices;

/// The width of the guard band in pixels, as in Direct3D's fixed-point range.
const GUARD_BAND: f64 = 65536.0;

#[derive(Clone, Copy)]
pub struct Corner {
    /// In clip space.
    pub position: [f64; 4],
    /// How much of each vertex of the triangle it is. Attributes follow from these, so they are
    /// never clipped.
    pub weights: [f64; 3],
}

pub struct Clipper {
    /// The inside of each is where its dot product with a position is not negative.
    planes: [[f64; 4]; 6],
    polygon: Vec<Corner>,
    scratch: Vec<Corner>,
}

impl Clipper {
    pub fn new(width: u32, height: u32) -> Clipper {
        let [x, y] = [width, height].map(|side| GUARD_BAND / f64::from(side));
        let planes = [
            [0.0, 0.0, 1.0, 0.0],
            [0.0, 0.0, -1.0, 1.0],
            [1.0, 0.0, 0.0, x],
            [-1.0, 0.0, 0.0, x],
            [0.0, 1.0, 0.0, y],
            [0.0, -1.0, 0.0, y],
        ];
        Clipper {
            planes,
            polygon: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// The corners of what is left of a triangle, in its own winding. There may be none.
    pub fn clip(
        &mut self,
        primitive: &Primitive,
        vertices: &Vertices,
        linkage: &Linkage,
    ) -> &[Corner] {
        self.polygon.clear();
        for (&vertex, weights) in
            primitive
                .vertices
                .iter()
                .zip([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]])
        {
            let position =
                [0, 1, 2, 3].map(|column| linkage.position.offset(column).number(vertices, vertex));
            if !position.iter().all(|coordinate| coordinate.is_finite()) {
                return &[];
            }
            self.polygon.push(Corner { position, weights });
        }
        for field in &linkage.cull_distances {
            if !primitive
                .vertices
                .iter()
                .any(|&vertex| field.number(vertices, vertex) >= 0.0)
            {
                return &[];
            }
        }
        for plane in self.planes {
            self.cut(|corner| dot(plane, corner.position));
        }
        for field in &linkage.clip_distances {
            let distances = primitive
                .vertices
                .map(|vertex| field.number(vertices, vertex));
            if distances.iter().any(|distance| distance.is_nan()) {
                return &[];
            }
            // An infinite distance must not become a NaN under a weight of zero.
            let distances =
                distances.map(|distance| distance.clamp(f32::MIN.into(), f32::MAX.into()));
            self.cut(|corner| dot(distances, corner.weights));
        }
        &self.polygon
    }

    /// One step of Sutherland and Hodgman's algorithm: keeps the part where `distance` is not
    /// negative.
    fn cut(&mut self, distance: impl Fn(&Corner) -> f64) {
        if self.polygon.iter().all(|corner| distance(corner) >= 0.0) {
            return;
        }
        self.scratch.clear();
        for (index, here) in self.polygon.iter().enumerate() {
            let next = &self.polygon[(index + 1) % self.polygon.len()];
            let is_inside = distance(here) >= 0.0;
            if is_inside {
                self.scratch.push(*here);
            }
            if is_inside != (distance(next) >= 0.0) {
                // Two triangles walk their shared edge in opposite directions, and must get the
                // same point.
                let (inside, outside) = if is_inside {
                    (here, next)
                } else {
                    (next, here)
                };
                let share = distance(inside) / (distance(inside) - distance(outside));
                self.scratch.push(Corner {
                    position: mix(inside.position, outside.position, share),
                    weights: mix(inside.weights, outside.weights, share),
                });
            }
        }
        std::mem::swap(&mut self.polygon, &mut self.scratch);
    }
}

fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.into_iter().zip(b).map(|(a, b)| a * b).sum()
}

fn mix<const N: usize>(from: [f64; N], to: [f64; N], share: f64) -> [f64; N] {
    std::array::from_fn(|index| from[index] + (to[index] - from[index]) * share)
}
