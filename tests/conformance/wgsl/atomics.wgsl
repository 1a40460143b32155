// Atomic operations whose results do not depend on the order of the threads.
struct Totals { bins: array<atomic<u32>, 8>, least: atomic<i32>, most: atomic<i32>, mask: atomic<u32>, product: atomic<u32> }
@group(0) @binding(0) var<storage, read> seeds: array<u32>;
@group(0) @binding(1) var<storage, read_write> totals: Totals;

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let seed = seeds[id.y * 24 + id.x];
  atomicSub(&totals.bins[seed % 8], 3u);
  atomicMin(&totals.least, i32(seed));
  atomicMax(&totals.most, i32(seed));
  atomicXor(&totals.mask, seed);
  var seen = atomicLoad(&totals.product);
  loop {
    let attempt = atomicCompareExchangeWeak(&totals.product, seen, seen * (seed | 1u));
    if attempt.exchanged { break; }
    seen = attempt.old_value;
  }
}
