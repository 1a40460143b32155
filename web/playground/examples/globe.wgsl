struct Scene {
  view_projection: mat4x4f,
  colour: vec3f,
  stripes: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;

struct Surface {
  @builtin(position) clip: vec4f,
  @location(0) normal: vec3f,
}

@vertex
fn project(@location(0) position: vec3f,
           @location(1) normal: vec3f) -> Surface {
  let clip = scene.view_projection * vec4f(position, 1);
  return Surface(clip, normal);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
  let normal = normalize(surface.normal);
  let light = max(dot(normal, vec3f(0.3, 0.6, 0.74)), 0.0);
  let wave = sin(normal.y * scene.stripes);
  let paint = mix(scene.colour, vec3f(1), step(0.5, wave));
  return vec4f(paint * (0.2 + 0.8 * light), 1);
}
