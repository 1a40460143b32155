//! The resources that naga adds to a shader, which a pipeline file need not bind.
//!
//! They are known by naga's names for them, which the container keeps.

use crate::shader::{Shader, View};
use dxil::{ResourceClass, Stage};

/// The name is reserved, so no variable of WGSL, GLSL or SPIR-V gets it.
const CONSTANTS: &str = "_NagaConstants";

/// What follows an external texture's name, in those of its parts.
const PLANES: [&str; 3] = ["_plane0_", "_plane1_", "_plane2_"];
const PARAMETERS: &str = "_params";

/// The rows of `NagaExternalTextureParams` that leave the first plane's colours as they are.
const UNCHANGED_COLOURS: [[f32; 4]; 12] = [
    // From YUV.
    [1.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0],
    [0.0, 0.0, 0.0, 1.0],
    // Between gamuts.
    [1.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0],
    // The two transfer functions.
    [1.0, 1.0, 1.0, 1.0],
    [1.0, 1.0, 1.0, 1.0],
    // The two transforms of coordinates, of six numbers each.
    [1.0, 0.0, 0.0, 1.0],
    [0.0, 0.0, 1.0, 0.0],
    [0.0, 1.0, 0.0, 0.0],
];

/// The last row: a size of zeros, which stands for the first plane's, and one plane.
const ONE_PLANE: [u32; 4] = [0, 0, 1, 0];

/// Whether the interpreter binds `view` when the pipeline file does not.
pub fn is_supplied(shader: &Shader, view: &View) -> bool {
    contents(shader, view, [1; 3]).is_some()
}

/// The words that the interpreter binds to `view`, if it is one of naga's. A plane gets none.
pub fn contents(shader: &Shader, view: &View, groups: [u32; 3]) -> Option<Vec<u32>> {
    if view.name == CONSTANTS && view.properties.class == ResourceClass::CBuffer {
        // Every draw starts at vertex 0 and instance 0.
        let is_drawn = shader.stage != Stage::Compute;
        return Some(if is_drawn { [0; 3] } else { groups }.into());
    }
    let has = |texture: &str, part: &str| {
        let mut names = shader.views.iter().map(|view| view.name.as_str());
        names.any(|name| name.strip_prefix(texture) == Some(part))
    };
    let is_part = |part: &str| {
        let texture = view.name.strip_suffix(part);
        texture.is_some_and(|texture| has(texture, PLANES[0]) && has(texture, PARAMETERS))
    };
    if is_part(PARAMETERS) {
        let floats = UNCHANGED_COLOURS.as_flattened().iter();
        return Some(
            floats
                .map(|float| float.to_bits())
                .chain(ONE_PLANE)
                .collect(),
        );
    }
    (is_part(PLANES[1]) || is_part(PLANES[2])).then(Vec::new)
}
