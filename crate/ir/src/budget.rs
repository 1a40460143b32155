//! The one bound on how far passes may grow a module.

use source::limits;

/// How many instructions a module may have. A builder checks it when it finishes, and a loop that
/// multiplies instructions checks it on the way.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub limit: usize,
    /// What the module had when it was last compacted, and all that builders have made since.
    pub spent: usize,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget {
            limit: limits::MODULE_INSTRUCTIONS,
            spent: 0,
        }
    }
}
