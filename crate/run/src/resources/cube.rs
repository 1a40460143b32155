//! The faces of a cube texture.

/// For each face: the axis that it faces, then those that u and v follow, each with its sign.
const FACES: [[(usize, f64); 3]; 6] = [
    [(0, 1.0), (2, -1.0), (1, -1.0)],
    [(0, -1.0), (2, 1.0), (1, -1.0)],
    [(1, 1.0), (0, 1.0), (2, 1.0)],
    [(1, -1.0), (0, 1.0), (2, -1.0)],
    [(2, 1.0), (0, 1.0), (1, -1.0)],
    [(2, -1.0), (0, -1.0), (1, -1.0)],
];

pub fn face_of(direction: [f64; 3]) -> usize {
    let [x, y, z] = direction.map(f64::abs);
    let axis = if z >= x && z >= y {
        2
    } else {
        usize::from(y >= x)
    };
    2 * axis + usize::from(direction[axis] < 0.0)
}

/// Where a direction meets the plane of a face, from 0 to 1 across the face.
pub fn project(direction: [f64; 3], face: usize) -> [f64; 3] {
    let [depth, u, v] = FACES[face].map(|(axis, sign)| direction[axis] * sign);
    [(u / depth + 1.0) / 2.0, (v / depth + 1.0) / 2.0, 0.0]
}

/// How far the place on its face moves when a direction changes by `change`.
pub fn change_on_face(direction: [f64; 3], change: [f64; 3]) -> [f64; 3] {
    let face = face_of(direction);
    let here = project(direction, face);
    let there = project([0, 1, 2].map(|axis| direction[axis] + change[axis]), face);
    [there[0] - here[0], there[1] - here[1], 0.0]
}

/// The texel that lies at `x` and `y` of a face, or just past its edge on the next face.
pub fn across_edge([x, y, slice]: [i64; 3], size: u32) -> [i64; 3] {
    let size = f64::from(size);
    let centre = |at: i64| (2.0 * at as f64 + 1.0) / size - 1.0;
    let mut direction = [0.0; 3];
    for ((axis, sign), length) in
        FACES[slice as usize % 6]
            .into_iter()
            .zip([1.0, centre(x), centre(y)])
    {
        direction[axis] = sign * length;
    }
    let face = face_of(direction);
    let [x, y, _] = project(direction, face).map(|at| (at * size).min(size - 1.0).max(0.0) as i64);
    [x, y, slice / 6 * 6 + face as i64]
}
