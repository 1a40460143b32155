// `continuing`, `break if`, a `continue` in a switch, and operands that are not evaluated.
@group(0) @binding(0) var<storage, read> seeds: array<u32>;
@group(0) @binding(1) var<storage, read_write> results: array<vec2u>;
var<private> calls: u32;

fn counted(answer: bool) -> bool { calls++; return answer; }

fn walk(seed: u32) -> u32 {
  var value = seed % 97;
  var round = 0u;
  loop {
    switch value % 6 {
      case 0, 3: { value = value / 3 + 1; continue; }
      case 1: { if round > 8 { return value; } value += 10; }
      case 4, default: { while value % 5 != 0 { value++; if value % 7 == 0 { break; } } }
    }
    if counted(value > 40) && counted(value % 2 == 0) || counted(round == 2) { value += 13; }
    continuing { round++; break if round == 12; }
  }
  return value * 1000;
}

@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) at: u32) {
  let value = walk(seeds[at]);
  results[at] = vec2u(value, calls);
}
