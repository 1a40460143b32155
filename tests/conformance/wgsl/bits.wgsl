// Counting, finding, taking and putting bits, with offsets that run past the word.
@group(0) @binding(0) var<storage, read> seeds: array<u32>;
@group(0) @binding(1) var<storage, read_write> results: array<array<u32, 12>>;

@compute @workgroup_size(16)
fn main(@builtin(local_invocation_index) at: u32) {
  let word = select(seeds[at] >> at, 0u, at == 3);
  let offset = seeds[at + 16] % 40;
  let count = seeds[at + 32] % 40;
  results[at] = array(
    countOneBits(word), countLeadingZeros(word), countTrailingZeros(word), reverseBits(word),
    firstLeadingBit(word), firstTrailingBit(word), u32(firstLeadingBit(-i32(word))), u32(countLeadingZeros(i32(word))),
    extractBits(word, offset, count), u32(extractBits(i32(word), offset, count)),
    insertBits(word, seeds[at + 48], offset, count), ~word ^ (word | 5u),
  );
}
