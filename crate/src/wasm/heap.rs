//! Grows the memory ahead of a large input. The allocator asks for 64 KiB at a time, and each request may start a
//! collection of the JavaScript heap.

/// Several times what most inputs take, since pages that are never written cost nothing.
const BYTES_PER_INPUT_BYTE: usize = 32;
const LARGE_INPUT: usize = 128 << 10;
/// Beyond this, most memory goes to a few large tables, which take few requests.
const MOST_BYTES: usize = 128 << 20;

pub fn prepare_for(input: &[u8]) {
    if input.len() >= LARGE_INPUT {
        // The allocator keeps what is freed. If there is not that much, the work may still fit.
        let mut room = Vec::<u8>::new();
        let _ = room.try_reserve_exact(input.len().saturating_mul(BYTES_PER_INPUT_BYTE).min(MOST_BYTES));
        std::hint::black_box(room);
    }
}
