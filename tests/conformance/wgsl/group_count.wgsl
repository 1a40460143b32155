// Direct3D has no system value for the number of groups, so it comes from a buffer that `run` fills.
@group(0) @binding(0) var<storage, read_write> results: array<vec4u>;

@compute @workgroup_size(2, 1, 2)
fn main(
  @builtin(num_workgroups) groups: vec3u,
  @builtin(workgroup_id) group: vec3u,
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) at: u32,
) {
  results[(group.y * groups.x + group.x) * 4 + at] = vec4u(groups * 100 + id, at);
}
