// The functions of floats that naga spells otherwise in HLSL, or writes out.
@group(0) @binding(0) var<storage, read> input_floats: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> result_floats: array<array<vec4f, 7>>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) at: u32) {
  let a = input_floats[at];
  let b = input_floats[at + 8];
  let positive = abs(a) + 0.5;
  let parts = modf(a * 5);
  let split = frexp(positive * 9);
  result_floats[at] = array(
    vec4f(sin(a.x), cos(a.y), atan2(a.z, b.z), tanh(a.w)),
    vec4f(exp(a.x), log2(positive.y), pow(positive.z, b.z), inverseSqrt(positive.w)),
    vec4f(asinh(a.x), acosh(positive.y + 1), atanh(a.z / 2), degrees(a.w)),
    vec4f(reflect(a.xyz, normalize(b.xyz)) + cross(a.xyz, b.xyz), distance(a, b)),
    mix(a, b, smoothstep(vec4f(-1), vec4f(1), b)) + fma(a, b, step(a, b)),
    parts.fract + 10 * parts.whole + (a * 7) % positive,
    ldexp(split.fract, split.exp - 1) + saturate(a) + fract(b),
  );
}
