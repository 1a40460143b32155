//! The passes. `table.rs` names and orders them.

mod options;
mod table;

mod dce;
mod early_cse;
mod edges;
mod fix_irreducible;
mod globaldce;
mod inline;
mod instcombine;
mod legalize;
mod simplifycfg;
mod memory;
mod scalarizer;
mod strip;
mod typed_pointers;
mod wave_breaks;
mod post_optimization_validation;
mod prepare;
pub mod printers;
mod root_signature_analysis;
mod signatures;
mod translate_metadata;

pub use options::{Emit, Options};
pub use table::{Pass, find, passes, pipeline};

use crate::diagnostic::Diagnostic;

/// What passes share besides the module.
#[derive(Default)]
pub struct Context {
    pub options: Options,
    pub warnings: Vec<Diagnostic>,
    /// What the printers wrote.
    pub report: String,
    /// Whether the passes are the pipeline's, so that the module must be a whole shader. `opt` takes fragments.
    pub is_compiling: bool,
    pub root_signatures: Option<root_signature_analysis::RootSignatures>,
}
