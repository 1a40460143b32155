//! Triangle set-up and coverage: snapping to subpixels, the top-left rule, and the quads that a
//! triangle touches.

use std::ops::Range;

use super::clip::Corner;
use crate::pipeline::Winding;

/// Direct3D snaps corners to 8 bits of subpixel.
const SUBPIXELS: i64 = 256;

/// Clipping keeps corners well within so many pixels of the origin, so the products below fit in 64
/// bits.
const REACH: f32 = 131_072.0;

/// A value that changes evenly across the screen.
#[derive(Clone, Copy)]
pub struct Plane {
    /// At the triangle's origin.
    start: f64,
    per_x: f64,
    per_y: f64,
}

impl Plane {
    /// The value at a point that is given from the triangle's origin.
    #[inline]
    pub fn at(&self, [x, y]: [f64; 2]) -> f64 {
        self.start + self.per_x * x + self.per_y * y
    }
}

/// A triangle on the screen: a whole primitive, or a piece of one that was clipped.
#[derive(Clone, Copy)]
pub struct Triangle {
    /// In subpixels, and clockwise.
    corners: [[i64; 2]; 3],
    /// In pixels: the point from which planes are measured.
    origin: [f64; 2],
    pub winding: Winding,
    pub depth: Plane,
    /// For each vertex of the primitive, its weight divided by w.
    pub weights_over_w: [Plane; 3],
}

/// Two rows of two pixels.
#[derive(Clone, Copy)]
pub struct Quad {
    /// The top left pixel, whose coordinates are even.
    pub x: u32,
    pub y: u32,
    /// A bit for each pixel that is covered: left then right, top then bottom.
    pub coverage: u8,
}

impl Quad {
    pub fn pixel(&self, index: usize) -> [u32; 2] {
        [self.x + (index as u32 & 1), self.y + (index as u32 >> 1)]
    }

    pub fn covers(&self, index: usize) -> bool {
        self.coverage >> index & 1 != 0
    }
}

impl Triangle {
    /// `None` if it has no area once it is snapped.
    pub fn new(clipped: [Corner; 3], size: [u32; 2]) -> Option<Triangle> {
        let [a, b, c] = [
            snap(&clipped[0], size)?,
            snap(&clipped[1], size)?,
            snap(&clipped[2], size)?,
        ];
        // Twice the area. The y axis points down, so it is positive for a clockwise triangle.
        let area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
        if area == 0 {
            return None;
        }
        let to_b = [0, 1].map(|axis| (b[axis] - a[axis]) as f64);
        let to_c = [0, 1].map(|axis| (c[axis] - a[axis]) as f64);
        let plane = |[at_a, at_b, at_c]: [f64; 3]| Plane {
            start: at_a,
            per_x: ((at_b - at_a) * to_c[1] - (at_c - at_a) * to_b[1]) * SUBPIXELS as f64
                / area as f64,
            per_y: ((at_c - at_a) * to_b[0] - (at_b - at_a) * to_c[0]) * SUBPIXELS as f64
                / area as f64,
        };
        Some(Triangle {
            corners: if area > 0 { [a, b, c] } else { [a, c, b] },
            origin: a.map(|coordinate| coordinate as f64 / SUBPIXELS as f64),
            winding: if area > 0 {
                Winding::Clockwise
            } else {
                Winding::CounterClockwise
            },
            depth: plane(clipped.map(|corner| corner.position[2] / corner.position[3])),
            weights_over_w: [0, 1, 2].map(|vertex| {
                plane(clipped.map(|corner| corner.weights[vertex] / corner.position[3]))
            }),
        })
    }

    /// The centre of a pixel, as the planes take it.
    #[inline]
    pub fn centre(&self, [x, y]: [u32; 2]) -> [f64; 2] {
        [
            f64::from(x) + 0.5 - self.origin[0],
            f64::from(y) + 0.5 - self.origin[1],
        ]
    }

    /// The depth at a point, as a depth target would hold it.
    #[inline]
    pub fn depth_at(&self, point: [f64; 2]) -> f32 {
        (self.depth.at(point) as f32).clamp(0.0, 1.0)
    }

    /// The quads of the viewport in which it covers a pixel, row by row.
    pub fn quads(self, size: [u32; 2]) -> impl Iterator<Item = Quad> {
        let [a, b, c] = self.corners.map(|[_, y]| y.div_euclid(SUBPIXELS));
        let top = a.min(b).min(c).max(0) & !1;
        let bottom = (a.max(b).max(c) + 1).min(size[1].into());
        (top..bottom).step_by(2).flat_map(move |y| {
            let upper = self.span(y, size);
            let lower = self.span(y + 1, size);
            let spans = [&upper, &lower].into_iter().filter(|span| !span.is_empty());
            let left = spans.clone().map(|span| span.start).min().unwrap_or(0) & !1;
            let right = spans.map(|span| span.end).max().unwrap_or(0);
            (left..right).step_by(2).filter_map(move |x| {
                let pair = |span: &Range<i64>| {
                    u8::from(span.contains(&x)) | u8::from(span.contains(&(x + 1))) << 1
                };
                let coverage = pair(&upper) | pair(&lower) << 2;
                (coverage != 0).then_some(Quad {
                    x: x as u32,
                    y: y as u32,
                    coverage,
                })
            })
        })
    }

    /// The pixels of row `y` whose centres it covers.
    fn span(&self, y: i64, [width, height]: [u32; 2]) -> Range<i64> {
        if y >= height.into() {
            return 0..0;
        }
        let mut span = 0..i64::from(width);
        for (index, from) in self.corners.iter().enumerate() {
            let to = self.corners[(index + 1) % 3];
            let run = to[0] - from[0];
            let rise = to[1] - from[1];
            // A centre that lies on an edge is covered only if that is a top or a left edge.
            let is_top_or_left = rise < 0 || (rise == 0 && run > 0);
            // Pixel x is on the inner side of the edge if `at_zero + per_pixel * x` is not
            // negative.
            let centre = [SUBPIXELS / 2, y * SUBPIXELS + SUBPIXELS / 2];
            let at_zero = run * (centre[1] - from[1])
                - rise * (centre[0] - from[0])
                - i64::from(!is_top_or_left);
            let per_pixel = -rise * SUBPIXELS;
            if per_pixel > 0 {
                span.start = span.start.max(-at_zero.div_euclid(per_pixel));
            } else if per_pixel < 0 {
                span.end = span.end.min(at_zero.div_euclid(-per_pixel) + 1);
            } else if at_zero < 0 {
                return 0..0;
            }
        }
        span
    }
}

/// A corner's place on the screen, in subpixels. The viewport transform is in single precision, as
/// on a GPU.
fn snap(corner: &Corner, [width, height]: [u32; 2]) -> Option<[i64; 2]> {
    let [x, y, _, w] = corner.position.map(|coordinate| coordinate as f32);
    let half_width = width as f32 / 2.0;
    let half_height = height as f32 / 2.0;
    let screen = [
        x / w * half_width + half_width,
        half_height - y / w * half_height,
    ];
    // Only the apex of the clip volume, where w is zero, has no place.
    let has_place = w > 0.0 && screen.iter().all(|coordinate| coordinate.abs() < REACH);
    has_place
        .then(|| screen.map(|coordinate| (coordinate * SUBPIXELS as f32).round_ties_even() as i64))
}
