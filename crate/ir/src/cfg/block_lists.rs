//! A list of blocks for each block.

use crate::ids::BlockId;

/// A list of blocks for each block, all in one allocation.
#[derive(PartialEq, Eq)]
pub struct BlockLists {
    /// Where the list of each block starts in `members`, and then where the last one ends.
    starts: Vec<u32>,
    members: Vec<BlockId>,
}

impl BlockLists {
    /// From `(owner, member)` pairs, whose order each list keeps.
    pub fn new(block_count: usize, pairs: &[(BlockId, BlockId)]) -> BlockLists {
        let mut starts = vec![0; block_count + 1];
        for (owner, _) in pairs {
            starts[owner.index()] += 1;
        }
        // A counting sort: each entry becomes its list's end, and moves back as the list is filled.
        for index in 0..block_count {
            starts[index + 1] += starts[index];
        }
        let mut members = vec![BlockId::new(0); pairs.len()];
        for &(owner, member) in pairs.iter().rev() {
            starts[owner.index()] -= 1;
            members[starts[owner.index()] as usize] = member;
        }
        BlockLists { starts, members }
    }

    #[inline]
    pub fn of(&self, owner: BlockId) -> &[BlockId] {
        match self.starts.get(owner.index()..owner.index() + 2) {
            Some(&[start, end]) => &self.members[start as usize..end as usize],
            _ => &[],
        }
    }
}
