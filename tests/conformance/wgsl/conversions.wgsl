// A float that no integer holds is clamped. Rounding goes to even.
@group(0) @binding(0) var<storage, read> scale_floats: array<f32>;
@group(0) @binding(1) var<storage, read_write> results: array<vec4i>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) at: u32) {
  let values = array(2.5, -2.5, 3.5, 1e20, -1e20, 3e9, -0.75, 16777216.0);
  let value = values[at] * sign(abs(scale_floats[at]) + 1);
  results[2 * at] = vec4i(i32(value), i32(u32(value)), i32(round(value)), bitcast<i32>(value));
  results[2 * at + 1] = vec4i(i32(floor(value)), i32(ceil(value)), i32(trunc(value)), i32(bool(value)));
}
