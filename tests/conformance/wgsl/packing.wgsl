// Packed bytes and halves. Each value is one that every format holds exactly, or that is clamped.
@group(0) @binding(0) var<storage, read> seeds: array<u32>;
@group(0) @binding(1) var<storage, read_write> words: array<array<u32, 8>>;
@group(0) @binding(2) var<storage, read_write> unpacked_floats: array<array<vec4f, 3>>;

@compute @workgroup_size(16)
fn main(@builtin(local_invocation_index) at: u32) {
  let word = seeds[at];
  let quarters = vec2f(f32(word % 64), -f32(word % 9)) / 4;
  let wide = unpack4xI8(word) * 3;
  words[at] = array(
    pack4x8unorm(unpack4x8unorm(word)), pack2x16unorm(unpack2x16unorm(word)), pack2x16float(quarters),
    pack4xI8(wide), pack4xI8Clamp(wide), pack4xU8Clamp(unpack4xU8(word) * 2),
    dot4U8Packed(word, seeds[at + 1]), u32(dot4I8Packed(word, seeds[at + 1])),
  );
  let halves = unpack2x16float(word & 0xb7ffb7ffu | 0x20002000u);
  unpacked_floats[at] = array(unpack4x8unorm(word), unpack4x8snorm(word), vec4f(halves, unpack2x16snorm(word)));
}
