// Pointers as arguments, and arrays and structs as values.
struct Pair { low: u32, high: u32 }
@group(0) @binding(0) var<storage, read> seeds: array<array<u32, 6>>;
@group(0) @binding(1) var<storage, read_write> sorted: array<array<u32, 6>>;
var<private> extremes: Pair;

fn ordered(a: u32, b: u32) -> Pair { return Pair(min(a, b), max(a, b)); }

fn exchange(list: ptr<function, array<u32, 6>>, at: u32) {
  let pair = ordered((*list)[at], (*list)[at + 1]);
  (*list)[at] = pair.low;
  (*list)[at + 1] = pair.high;
}

fn note(to: ptr<private, Pair>, list: array<u32, 6>) { *to = ordered(list[5], list[0]); }

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) at: u32) {
  var list = seeds[at];
  for (var step = 0u; step < 25; step++) { exchange(&list, step % 5); }
  note(&extremes, list);
  let middle = &list[2];
  *middle = extremes.high - extremes.low;
  sorted[at] = list;
}
