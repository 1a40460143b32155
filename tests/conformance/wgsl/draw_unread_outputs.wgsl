// The pixel shader leaves out some outputs and takes the rest in another order, which Direct3D alone would not link.
struct Vertex { @builtin(position) position: vec4f, @location(0) unread: vec3f, @location(4) late: vec2f, @location(2) skipped: f32, @location(3) early: f32 }

@vertex fn vs(@location(3) data: vec4f, @location(0) position: vec4f) -> Vertex {
  return Vertex(position, data.xyz, data.zw, 9, data.x);
}

@fragment fn fs(@location(4) late: vec2f, @builtin(position) position: vec4f, @location(3) early: f32) -> @location(0) vec4f {
  return vec4f(late, early, position.z);
}
