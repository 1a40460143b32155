//! The passes that know nothing of any producer, and what they share.

pub mod dce;
pub mod early_cse;
pub mod edges;
pub mod fix_irreducible;
pub mod funnel;
pub mod globaldce;
pub mod inline;
pub mod instcombine;
pub mod loop_simplify;
pub mod manager;
pub mod memory;
pub mod merge_returns;
pub mod scalarizer;
pub mod simplifycfg;
pub mod sroa;
pub mod strip;
