// Division and remainder are defined for a divisor of 0, and for the least integer over -1. Shifts wrap.
@group(0) @binding(0) var<storage, read> seeds: array<u32>;
@group(0) @binding(1) var<storage, read_write> results: array<vec4i>;

@compute @workgroup_size(16)
fn main(@builtin(local_invocation_index) at: u32) {
  let numerators = array(7, -7, -2147483647 - 1, 0);
  let divisors = array(0, -1, 2, -3);
  let a = numerators[at % 4];
  let b = divisors[at / 4];
  results[2 * at] = vec4i(a / b, a % b, i32(u32(a) / u32(b)), i32(u32(a) % u32(b)));
  results[2 * at + 1] = vec4i(a << seeds[at], a >> seeds[at], -a, abs(a));
}
