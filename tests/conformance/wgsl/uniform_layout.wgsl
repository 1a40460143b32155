// A uniform buffer has WGSL's offsets, which are not those of a cbuffer.
struct Light { direction: vec3f, range: f32, @size(32) tint: vec2f }
struct Scene {
  scale: f32,
  turn: mat3x2f,
  @align(16) lights: array<Light, 3>,
  basis: mat3x3f,
  pairs: array<mat2x2f, 2>,
  last: f32,
}
@group(0) @binding(0) var<uniform> scene_floats: Scene;
@group(2) @binding(5) var<storage, read_write> result_floats: array<vec4f>;

@compute @workgroup_size(3)
fn main(@builtin(local_invocation_index) at: u32) {
  let light = scene_floats.lights[at];
  result_floats[3 * at] = vec4f(scene_floats.basis * light.direction, light.range);
  result_floats[3 * at + 1] = vec4f(scene_floats.turn * light.direction, scene_floats.turn[at] + light.tint);
  result_floats[3 * at + 2] = vec4f(scene_floats.pairs[at % 2][1], scene_floats.scale, scene_floats.last);
}
