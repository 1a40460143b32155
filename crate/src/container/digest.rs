//! MD5, plain for the HASH part, and with Direct3D's own ending for the digest that "signs" a container.

use std::ops::Range;

/// Where a container holds its digest. All that follows is hashed.
pub const DIGEST: Range<usize> = 4..20;

const BLOCK: usize = 64;
const INITIAL: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
const SHIFTS: [[u32; 4]; 4] = [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];

#[rustfmt::skip]
const SINES: [u32; 64] = [
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
];

/// Sixteen steps, which take the words at `first`, `first + stride` and so on.
#[inline(always)]
fn round(state: &mut [u32; 4], words: &[u32; 16], number: usize, mix: impl Fn(u32, u32, u32) -> u32) {
    let (first, stride) = [(0, 1), (1, 5), (5, 3), (0, 7)][number];
    for step in 0..16 {
        let [a, b, c, d] = *state;
        let addend = SINES[number * 16 + step].wrapping_add(words[(first + stride * step) % 16]);
        let sum = a.wrapping_add(addend).wrapping_add(mix(b, c, d));
        *state = [d, b.wrapping_add(sum.rotate_left(SHIFTS[number][step % 4])), b, c];
    }
}

/// Mixes in the whole blocks of `bytes`, and returns what is left over.
fn absorb<'a>(state: &mut [u32; 4], bytes: &'a [u8]) -> &'a [u8] {
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    for block in blocks {
        let words = std::array::from_fn(|index| u32::from_le_bytes(block.as_chunks().0[index]));
        let mut mixed = *state;
        round(&mut mixed, &words, 0, |b, c, d| d ^ (b & (c ^ d)));
        round(&mut mixed, &words, 1, |b, c, d| (d & b) | (!d & c));
        round(&mut mixed, &words, 2, |b, c, d| b ^ c ^ d);
        round(&mut mixed, &words, 3, |b, c, d| c ^ (b | !d));
        *state = std::array::from_fn(|index| state[index].wrapping_add(mixed[index]));
    }
    rest
}

fn finish(mut state: [u32; 4], ending: &[u8]) -> [u8; 16] {
    absorb(&mut state, ending);
    std::array::from_fn(|index| state[index / 4].to_le_bytes()[index % 4])
}

pub fn md5(bytes: &[u8]) -> [u8; 16] {
    let mut state = INITIAL;
    let mut ending = [absorb(&mut state, bytes), &[0x80]].concat();
    ending.resize((ending.len() + 8).next_multiple_of(BLOCK) - 8, 0);
    ending.extend((bytes.len() as u64 * 8).to_le_bytes());
    finish(state, &ending)
}

/// The digest that `container` should hold. Unlike MD5's, its last block has the length at both ends.
pub fn digest(container: &[u8]) -> [u8; 16] {
    let hashed = container.get(DIGEST.end..).unwrap_or_default();
    let length = hashed.len() as u32;
    let mut state = INITIAL;
    let mut ending = [absorb(&mut state, hashed), &[0x80]].concat();
    let last_block = if ending.len() + 8 <= BLOCK { 0 } else { BLOCK };
    ending.resize(ending.len().max(last_block), 0);
    ending.splice(last_block..last_block, (length << 3).to_le_bytes());
    ending.resize(last_block + BLOCK - 4, 0);
    ending.extend((length << 1 | 1).to_le_bytes());
    finish(state, &ending)
}

/// Gives a container, which must have a header, its digest.
pub fn sign(container: &mut [u8]) {
    let digest = digest(container);
    container[DIGEST].copy_from_slice(&digest);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting(length: usize) -> Vec<u8> {
        (0..length).map(|index| index as u8).collect()
    }

    #[test]
    fn md5_is_standard_on_both_sides_of_the_padding_boundary() {
        let expected = [
            (0, 0xd41d8cd98f00b204e9800998ecf8427e),
            (55, 0x6912ee65fff2d9f9ce2508cddf8bcda0),
            (56, 0x51fdd1acda72405dfdfa03fcb85896d7),
            (200, 0xfb7001d34b8e82c9b579be5005d5b0a5),
        ];
        for (length, hash) in expected {
            assert_eq!(u128::from_be_bytes(md5(&counting(length))), hash, "{length} bytes");
        }
    }

    #[test]
    fn the_digest_has_a_short_and_a_long_ending() {
        let expected = [
            (75, 0x008d86a5e78b619da55bbb1ec9006dec),
            (76, 0xa6c60780133dd6429f955c45074d4162),
            (83, 0xe5ee7b301361e07d079ee60a926a2eca),
            (84, 0x4bf7ad06d216b95f4053be2eea4e0e20),
        ];
        for (length, hash) in expected {
            assert_eq!(u128::from_be_bytes(digest(&counting(length))), hash, "{length} bytes");
        }
    }
}
