// Each way to interpolate, across triangles whose corners differ in w.
struct Vertex { @builtin(position) position: vec4f, @location(0) perspective: vec4f, @location(1) @interpolate(linear) straight: vec2f, @location(2) @interpolate(flat) first: i32 }

@vertex fn vs(@location(0) position: vec4f, @location(1) colour: vec4f) -> Vertex {
  return Vertex(position, colour, colour.zw, i32(colour.x * 100));
}

@fragment fn fs(vertex: Vertex) -> @location(0) vec4f {
  return vertex.perspective + vec4f(0, vertex.straight, f32(vertex.first));
}
