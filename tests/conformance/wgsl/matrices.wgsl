// Matrices are columns in WGSL and rows in HLSL, so each product is written the other way round.
@group(0) @binding(0) var<storage, read> input_floats: array<mat3x4f>;
@group(0) @binding(1) var<storage, read_write> result_floats: array<mat4x4f>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) at: u32) {
  let m = input_floats[at];
  var square = m * transpose(input_floats[at + 4]);
  square[at][3 - at] = determinant(transpose(m) * m);
  result_floats[2 * at] = square - 0.5 * transpose(square);
  let flat = mat2x2f(m[0].xy, m[at % 3].zw);
  result_floats[2 * at + 1] = mat4x4f(m * m[1].xyz, vec4f(m[2] * m, 1), vec4f(flat * m[0].zw, flat[at % 2]), square[at]);
}
