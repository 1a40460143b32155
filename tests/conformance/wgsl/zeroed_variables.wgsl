// A variable starts as zeros, also on each round of a loop. Workgroup memory is left out, since wgpu's C library,
// which Python calls, does not clear it.
struct Tally { total: u32, cells: array<array<u32, 5>, 7> }
@group(0) @binding(0) var<storage, read_write> results: array<vec2u>;
var<private> tally: Tally;

@compute @workgroup_size(4, 2)
fn main(@builtin(local_invocation_index) at: u32) {
  for (var round = 0u; round < 3; round++) {
    var fresh = array<u32, 3>();
    fresh[round] += round + at;
    tally.total += fresh[0] + fresh[1] + fresh[2];
  }
  var unset: mat2x2f;
  results[at] = vec2u(tally.total, tally.cells[at % 7][4] + u32(unset[1].x));
}
