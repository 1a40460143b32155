//! What a module holds of debug information besides its locations and records.

use crate::ids::{FuncId, GlobalId, MdId};
use crate::metadata::NamedMetadata;

#[derive(Clone, Default)]
pub struct DebugInfo {
    /// `!llvm.dbg.*` and `!dx.source.*`.
    pub named: Vec<NamedMetadata>,
    /// The `!dbg` of each function that has one, as today's LLVM attaches them.
    pub functions: Vec<(FuncId, MdId)>,
    /// The `!dbg` of each global that has one.
    pub globals: Vec<(GlobalId, MdId)>,
}
