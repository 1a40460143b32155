//! A shader's PDB: a file of the Multi-Stream Format, one of whose streams is a container with the
//! debug parts.

use source::{Code, Result, Span, fail};

use crate::bytes::put_words;
use crate::frame::{self, Container, FourCc, assemble};

const MAGIC: &[u8; 32] = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0";
const BLOCK_BYTES: usize = 512;

/// The blocks before the block map: the superblock, and the two maps of free blocks.
const FIXED_BLOCKS: usize = 3;
const FREE_BLOCK_MAP: u32 = 1;

/// The version of the stream that identifies a PDB, as Visual C++ 7.0 wrote it.
const VERSION: u32 = 20_000_404;

const PARTS: [FourCc; 4] = [
    frame::DEBUG_NAME,
    frame::HASH,
    frame::REFLECTION,
    frame::DEBUG_DXIL,
];

/// The PDB of a container that has ILDB.
pub fn write_pdb(container: &Container) -> Result<Vec<u8>> {
    if container.part(frame::DEBUG_DXIL).is_none() {
        let message = "the container has no debug information to write";
        return fail(Code::Container, Span::NONE, message);
    }
    let copy = |code| Some((code, container.part(code)?.data.to_vec()));
    let parts: Vec<_> = PARTS.into_iter().filter_map(copy).collect();
    let identity = identity_stream(container.shader_hash()?);
    // The streams for types, modules and ids stay empty.
    Ok(multi_stream_file(&[
        &[],
        &identity,
        &[],
        &[],
        &[],
        &assemble(&parts),
    ]))
}

/// The stream by which a debugger matches the file to its shader.
fn identity_stream(hash: [u8; 16]) -> Vec<u8> {
    let (signature, age) = (0, 1);
    let mut stream = Vec::new();
    put_words(&mut stream, &[VERSION, signature, age]);
    stream.extend(hash);
    // An empty table of named streams, with a capacity of 1.
    put_words(&mut stream, &[0, 0, 1, 0, 0, 0, 0]);
    stream
}

fn blocks_for(bytes: usize) -> usize {
    bytes.div_ceil(BLOCK_BYTES)
}

/// Lays out the superblock, the block map, the directory and the streams, each in blocks that follow
/// one another. The block map lists the directory's blocks, and the directory those of each stream.
fn multi_stream_file(streams: &[&[u8]]) -> Vec<u8> {
    let stream_blocks: usize = streams.iter().map(|it| blocks_for(it.len())).sum();
    let directory_bytes = 4 * (1 + streams.len() + stream_blocks);
    let directory_start = FIXED_BLOCKS + blocks_for(4 * blocks_for(directory_bytes));
    let streams_start = directory_start + blocks_for(directory_bytes);
    let block_count = streams_start + stream_blocks;
    let words = |numbers: Vec<usize>| -> Vec<u8> {
        let words = numbers.into_iter().map(|number| number as u32);
        words.flat_map(u32::to_le_bytes).collect()
    };

    let mut superblock = MAGIC.to_vec();
    put_words(&mut superblock, &[BLOCK_BYTES as u32, FREE_BLOCK_MAP]);
    superblock.extend(words(vec![block_count, directory_bytes, 0, FIXED_BLOCKS]));
    superblock.resize(FIXED_BLOCKS * BLOCK_BYTES, 0);
    let block_map = words((directory_start..streams_start).collect());
    let mut directory = vec![streams.len()];
    directory.extend(streams.iter().map(|stream| stream.len()));
    directory.extend(streams_start..block_count);

    let mut file = Vec::with_capacity(block_count * BLOCK_BYTES);
    let tables = [&superblock[..], &block_map, &words(directory)];
    for section in tables.iter().chain(streams) {
        file.extend_from_slice(section);
        file.resize(file.len().next_multiple_of(BLOCK_BYTES), 0);
    }
    file
}
