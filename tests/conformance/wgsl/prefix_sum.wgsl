// Barriers in a loop, across more threads than a wave has.
@group(0) @binding(0) var<storage, read> seeds: array<u32>;
@group(0) @binding(1) var<storage, read_write> sums: array<u32>;
var<workgroup> partial: array<u32, 128>;

@compute @workgroup_size(128)
fn main(@builtin(local_invocation_index) at: u32) {
  partial[at] = seeds[at] % 1000;
  for (var stride = 1u; stride < 128; stride *= 2) {
    workgroupBarrier();
    var earlier = 0u;
    if at >= stride { earlier = partial[at - stride]; }
    workgroupBarrier();
    partial[at] += earlier;
  }
  let total = workgroupUniformLoad(&partial[127]);
  sums[at] = total - partial[at];
}
