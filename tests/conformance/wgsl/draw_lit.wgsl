// Both stages read one uniform buffer, and the pixel shader loops over its lights.
struct Vertex { @builtin(position) position: vec4f, @location(0) normal: vec3f, @location(1) place: vec3f }
struct Light { place: vec3f, power: f32, colour: vec3f }
struct Scene { model: mat4x4f, lights: array<Light, 4> }
@group(0) @binding(0) var<uniform> scene_floats: Scene;

@vertex fn vs(@location(0) position: vec4f, @location(1) normal: vec4f) -> Vertex {
  return Vertex(position, normal.xyz + vec3f(0, 0, 2), (scene_floats.model * position).xyz);
}

@fragment fn fs(vertex: Vertex) -> @location(0) vec4f {
  var colour = vec3f(0.1);
  for (var index = 0; index < 4; index++) {
    let light = scene_floats.lights[index];
    let towards = light.place * 8 - vertex.place;
    let facing = abs(dot(normalize(vertex.normal), normalize(towards)));
    colour += light.colour * light.power * (facing + pow(facing + 0.01, 8)) / (1 + length(towards));
  }
  return vec4f(colour, 1);
}
