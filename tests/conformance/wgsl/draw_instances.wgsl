// Vertices that come from their indices and a storage buffer alone.
struct Vertex { @builtin(position) position: vec4f, @location(0) @interpolate(flat) instance: u32 }
@group(0) @binding(0) var<storage, read> colour_floats: array<vec4f>;

@vertex fn vs(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Vertex {
  let corners = array(vec2f(0, 0), vec2f(0, 1), vec2f(1, 0), vec2f(1, 0), vec2f(0, 1), vec2f(1, 1));
  return Vertex(vec4f(corners[vertex] * 0.75 - 0.875 + f32(instance) * 0.5, 0, 1), instance);
}

@fragment fn fs(vertex: Vertex) -> @location(0) vec4f { return colour_floats[vertex.instance]; }
