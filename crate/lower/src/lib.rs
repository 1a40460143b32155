//! The passes. `table.rs` names and orders them.

mod options;
mod plan;
pub mod resume;
mod table;

mod cbuffer_access;
mod common_forms;
mod data_scalarization;
mod dialect;
mod expansion;
mod first_bit_high;
mod flatten;
mod forward_handles;
mod function_keywords;
mod implicit_binding;
mod legalize;
mod linkage;
mod localize;
mod op_lower;
mod orderings;
mod post_optimization_validation;
mod prepare;
pub mod printers;
mod resource_access;
mod resource_symbols;
mod root_signature_analysis;
mod signatures;
mod transfers;
mod translate_metadata;
mod traps;
mod typed_pointers;
mod unroll_offsets;
mod wave_breaks;
mod wide_integers;

pub use options::{Emit, Options};
pub use plan::Plan;
pub use table::{Pass, find, passes, pipeline};

use source::Diagnostic;

/// What passes share besides the module.
#[derive(Default)]
pub struct Context {
    pub options: Options,
    pub warnings: Vec<Diagnostic>,
    /// What the printers wrote.
    pub report: String,
    /// Whether the passes are the pipeline's, so that the module must be a whole shader. `opt`
    /// takes fragments.
    pub is_compiling: bool,
    pub root_signatures: Option<root_signature_analysis::RootSignatures>,
}
