//! The passes that know nothing of any producer, and what they share.

// Passes.
pub mod adce;
pub mod dce;
pub mod debug_records;
pub mod dse;
pub mod early_cse;
pub mod fix_irreducible;
pub mod flattencfg;
pub mod globaldce;
pub mod globalopt;
pub mod gvn;
pub mod gvn_hoist;
pub mod inline;
pub mod instcombine;
pub mod jump_threading;
pub mod licm;
pub mod loop_simplify;
pub mod loop_unroll;
pub mod merge_returns;
pub mod scalarizer;
pub mod sccp;
pub mod simplifycfg;
pub mod sroa;
pub mod strip;

// What passes are run by and built from.
pub mod cloning;
mod diamonds;
pub mod edges;
pub mod funnel;
pub mod loops;
pub mod manager;
pub mod memory;
mod select;
pub mod ssa;
mod value_table;
