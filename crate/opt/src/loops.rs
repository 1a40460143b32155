//! Lists the blocks of loops.

use ir::cfg::Cfg;
use ir::{BlockId, SecondaryMap};

/// The blocks of each loop that `header_of` puts blocks in. Loops and blocks come in reverse
/// post-order, so each list starts with its header. `header_of` is asked in that order too.
pub fn group_blocks(
    cfg: &Cfg,
    mut header_of: impl FnMut(BlockId) -> Option<BlockId>,
) -> Vec<Vec<BlockId>> {
    let mut groups: Vec<Vec<BlockId>> = Vec::new();
    let mut group_of_header = SecondaryMap::new();
    for &block in cfg.reverse_post_order() {
        match header_of(block) {
            Some(header) if header == block => {
                group_of_header[header] = groups.len();
                groups.push(vec![header]);
            }
            Some(header) => groups[group_of_header[header]].push(block),
            None => {}
        }
    }
    groups
}
