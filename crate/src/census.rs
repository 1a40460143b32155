//! Counts bytes of a kind in a text that may be huge, eight at a time: `memchr` takes them one by one in wasm.

/// A byte of the sum then cannot overflow. Short calls also let a wasm engine optimize the loop while it is needed.
const CHUNK: usize = 255 * 8;
const ONES: u64 = u64::MAX / 255;

/// How many of `bytes` are `wanted`.
pub fn count(bytes: &[u8], wanted: u8) -> usize {
    if cfg!(target_arch = "wasm32") {
        count_masked(bytes, 0xFF, wanted)
    } else {
        memchr::memchr_iter(wanted, bytes).count()
    }
}

/// Where the one is that has `before` others before it.
pub fn nth(bytes: &[u8], wanted: u8, mut before: usize) -> Option<usize> {
    for (index, chunk) in bytes.chunks(CHUNK).enumerate() {
        match before.checked_sub(count(chunk, wanted)) {
            Some(left) => before = left,
            None => return memchr::memchr_iter(wanted, chunk).nth(before).map(|at| index * CHUNK + at),
        }
    }
    None
}

pub fn is_ascii(text: &str) -> bool {
    #[inline(never)]
    fn chunk_is_ascii(chunk: &[u8]) -> bool {
        let (words, rest) = chunk.as_chunks();
        words.iter().fold(0, |bits, &word| bits | u64::from_le_bytes(word)) & (ONES * 0x80) == 0 && rest.is_ascii()
    }
    text.as_bytes().chunks(CHUNK).all(chunk_is_ascii)
}

/// The length of `text` in characters, and in UTF-16 units.
pub fn lengths(text: &str) -> (usize, usize) {
    if is_ascii(text) {
        return (text.len(), text.len());
    }
    let characters = text.len() - count_masked(text.as_bytes(), 0xC0, 0x80);
    (characters, characters + count_masked(text.as_bytes(), 0xF0, 0xF0))
}

fn count_masked(bytes: &[u8], mask: u8, wanted: u8) -> usize {
    bytes.chunks(CHUNK).map(|chunk| count_in_chunk(chunk, mask, wanted)).sum()
}

#[inline(never)]
fn count_in_chunk(chunk: &[u8], mask: u8, wanted: u8) -> usize {
    const LOW_BITS: u64 = ONES * 0x7F;
    let (words, rest) = chunk.as_chunks();
    let mut sums = 0;
    for &word in words {
        let difference = (u64::from_le_bytes(word) & (ONES * u64::from(mask))) ^ (ONES * u64::from(wanted));
        sums += !(((difference & LOW_BITS) + LOW_BITS) | difference) >> 7 & ONES;
    }
    let in_words: usize = sums.to_le_bytes().into_iter().map(usize::from).sum();
    in_words + rest.iter().filter(|&byte| byte & mask == wanted).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_places_hold_across_words_and_chunks() {
        let bytes: Vec<u8> = (0..3 * CHUNK + 5).map(|at| (at * at / 7) as u8).collect();
        for wanted in [0, 1, b',', 0x80, 0xFF] {
            let places: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at] == wanted).collect();
            assert_eq!([count(&bytes, wanted), count_masked(&bytes, 0xFF, wanted)], [places.len(); 2]);
            (0..=places.len()).for_each(|index| assert_eq!(nth(&bytes, wanted, index), places.get(index).copied()));
        }
        assert_eq!(count_masked(&[7; 2 * CHUNK + 1], 0xFF, 7), 2 * CHUNK + 1);
    }

    #[test]
    fn a_character_past_the_first_plane_is_two_units() {
        assert_eq!(lengths(&"a😀é€".repeat(1000)), (4000, 5000));
    }

    #[test]
    fn one_other_character_is_found_anywhere_among_ascii() {
        for before in [0, 7, 8, CHUNK - 1, CHUNK, CHUNK + 9] {
            let plain = "a".repeat(before);
            assert_eq!(lengths(&plain), (before, before));
            assert_eq!(lengths(&[&plain, "é"].concat()), (before + 1, before + 1));
            assert!(is_ascii(&plain) && !is_ascii(&[&plain, "é", &plain].concat()));
        }
    }
}
