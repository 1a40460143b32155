//! MD5, plain for the HASH part, and with Direct3D's own ending for the digest that "signs" a
//! container.

use std::ops::Range;

use md5::block_api::compress;
use md5::{Digest, Md5};

/// Where a container holds its digest. All that follows is hashed.
pub const DIGEST: Range<usize> = 4..20;

const BLOCK: usize = 64;
const INITIAL: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];

pub fn md5(bytes: &[u8]) -> [u8; 16] {
    Md5::digest(bytes).into()
}

/// The digest that `container` should hold. Unlike MD5's, its last block has the length at both
/// ends.
pub fn digest(container: &[u8]) -> [u8; 16] {
    let hashed = container.get(DIGEST.end..).unwrap_or_default();
    let length = hashed.len() as u32;
    let (blocks, rest) = hashed.as_chunks::<BLOCK>();
    let mut state = INITIAL;
    compress(&mut state, blocks);

    // What is left over lies between the two lengths if it fits there, and else in a block of its
    // own.
    let tail = [rest, &[0x80]].concat();
    let mut last = [0; BLOCK];
    if tail.len() <= BLOCK - 8 {
        last[4..][..tail.len()].copy_from_slice(&tail);
    } else {
        let mut block = [0; BLOCK];
        block[..tail.len()].copy_from_slice(&tail);
        compress(&mut state, &[block]);
    }
    last[..4].copy_from_slice(&(length << 3).to_le_bytes());
    last[BLOCK - 4..].copy_from_slice(&(length << 1 | 1).to_le_bytes());
    compress(&mut state, &[last]);
    std::array::from_fn(|index| state[index / 4].to_le_bytes()[index % 4])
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
            assert_eq!(
                u128::from_be_bytes(md5(&counting(length))),
                hash,
                "{length} bytes"
            );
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
            assert_eq!(
                u128::from_be_bytes(digest(&counting(length))),
                hash,
                "{length} bytes"
            );
        }
    }
}
