// A whole struct is copied without its padding, and an array's length follows from the buffer's size.
struct Item { id: u32, corner: vec3u, sizes: array<vec2u, 2>, flag: i32 }
struct Store { count: u32, items: array<Item> }
@group(0) @binding(0) var<storage, read> source: Store;
@group(1) @binding(0) var<storage, read_write> copied: Store;

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var item = source.items[id.x];
  item.sizes[id.x % 2].y += item.corner[id.x % 3];
  copied.items[arrayLength(&copied.items) - 1 - id.x] = item;
  if id.x == 0 { copied.count = arrayLength(&source.items); }
}
