//! The passes that know nothing of any producer, and what they share.

// Passes.
pub mod dce;
pub mod early_cse;
pub mod fix_irreducible;
pub mod globaldce;
pub mod inline;
pub mod instcombine;
pub mod loop_simplify;
pub mod loop_unroll;
pub mod merge_returns;
pub mod scalarizer;
pub mod simplifycfg;
pub mod sroa;
pub mod strip;

// What passes are run by and built from.
pub mod cloning;
pub mod edges;
pub mod funnel;
pub mod loops;
pub mod manager;
pub mod memory;
mod select;
pub mod ssa;
