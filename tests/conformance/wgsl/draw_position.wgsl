// A pixel's position has 1/w where Direct3D has w. The second triangle faces away.
@vertex fn vs(@location(0) position: vec4f) -> @builtin(position) vec4f { return position; }

@fragment fn fs(@builtin(position) position: vec4f, @builtin(front_facing) faces: bool) -> @location(0) vec4f {
  return position * select(-1.0, 1.0, faces);
}
