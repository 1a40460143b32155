//! The passes that lower a front end's IR to DXIL. `registry.rs` names them, and `pipeline.rs`
//! orders them.

mod chapters;
mod context;
pub mod debug;
mod options;
mod pass;
mod pipeline;
mod plan;
mod registry;
pub mod resume;

mod cbuffer_access;
mod common_forms;
mod data_scalarization;
mod dialect;
mod edits;
mod expansion;
mod first_bit_high;
mod flatten;
mod flow;
mod forward_copies;
mod forward_handles;
mod function_keywords;
mod global_uses;
mod helper_lanes;
mod implicit_binding;
mod lane_indices;
mod legalize;
mod linkage;
mod localize;
mod narrow_loads;
mod op_lower;
mod orderings;
mod post_optimization_validation;
mod precise;
mod prepare;
pub mod printers;
mod resource_access;
mod resource_symbols;
mod root_signature_analysis;
mod signatures;
mod spill;
mod split_structs;
mod transfers;
mod translate_metadata;
mod traps;
mod typed_pointers;
mod unroll_offsets;
mod wave_breaks;
mod wide_integers;

pub use context::{Context, Mode};
pub use options::{Emit, Options};
pub use pass::Pass;
pub use pipeline::{pipeline, pipeline_at};
pub use plan::Plan;
pub use registry::passes;
