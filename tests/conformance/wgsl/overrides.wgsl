// overrides: width=5 inverts=true 7=-2.5
// Constants that size a group and an array, and that depend on each other.
override width: u32;
override inverts = false;
@id(7) override gain: f32 = 1;
override twice = gain * 2;
@group(0) @binding(0) var<storage, read_write> result_floats: array<f32>;
var<workgroup> row: array<f32, width * 2>;

@compute @workgroup_size(width)
fn main(@builtin(local_invocation_index) at: u32) {
  row[at + width] = f32(at) * twice;
  workgroupBarrier();
  result_floats[at] = select(1.0, -1.0, inverts) * row[2 * width - 1 - at];
}
