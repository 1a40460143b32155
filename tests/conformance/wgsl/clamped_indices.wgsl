// An index past the end of a variable reaches its last element.
@group(0) @binding(0) var<storage, read> seeds: array<u32>;
@group(0) @binding(1) var<storage, read_write> results: array<vec4u>;
var<private> table: array<u32, 5> = array(1, 2, 3, 4, 5);

@compute @workgroup_size(16)
fn main(@builtin(local_invocation_index) at: u32) {
  var local = array(10u, 20, 30);
  var lanes = vec3u(7, 8, 9);
  local[at] += 100;
  lanes[at] = 0;
  table[at - 2] = 50;
  results[at] = vec4u(local[2], lanes.z, table[4] + table[seeds[at]], local[i32(at) - 8]);
}
