// tolerance: 0.02
// Samplers in two groups, one of them passed to a function. Lavapipe filters with 8-bit weights.
struct Vertex { @builtin(position) position: vec4f, @location(0) place: vec2f }
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear_wrap: sampler;
@group(1) @binding(1) var linear_clamp: sampler;
@group(1) @binding(2) var<uniform> tint_floats: vec4f;

fn look_up(source: texture_2d<f32>, how: sampler, place: vec2f) -> vec4f { return textureSample(source, how, place); }

@vertex fn vs(@location(0) position: vec4f, @location(1) place: vec4f) -> Vertex { return Vertex(position, place.xy * 2); }

@fragment fn fs(vertex: Vertex) -> @location(0) vec4f {
  let shifted = textureSampleLevel(picture, linear_clamp, vertex.place, 0, vec2i(1, -2));
  return look_up(picture, linear_wrap, vertex.place) + shifted * tint_floats;
}
