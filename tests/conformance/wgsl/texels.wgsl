// Loads, gathers and stores texels, and asks for sizes.
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var point_wrap: sampler;
@group(1) @binding(0) var edges: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(4, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(picture);
  if any(id.xy >= textureDimensions(edges)) { return; }
  let here = textureLoad(picture, id.xy, 0);
  let around = textureGather(1, picture, point_wrap, (vec2f(id.xy) + 0.9) / vec2f(size));
  textureStore(edges, id.xy, here - around + f32(textureNumLevels(picture)));
}
