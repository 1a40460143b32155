// Derivatives beside pixels that are discarded, into two targets.
struct Vertex { @builtin(position) position: vec4f, @location(0) data: vec4f }
struct Targets { @location(0) slopes: vec4f, @location(1) kept: vec4f }

@vertex fn vs(@location(0) position: vec4f, @location(1) data: vec4f) -> Vertex { return Vertex(position, data); }

@fragment fn fs(vertex: Vertex) -> Targets {
  let slopes = vec4f(dpdxFine(vertex.data.x), dpdyFine(vertex.data.y), fwidthFine(vertex.data.zw));
  if (u32(vertex.position.x) + u32(vertex.position.y)) % 3 == 0 { discard; }
  return Targets(slopes * 16, vertex.data);
}
