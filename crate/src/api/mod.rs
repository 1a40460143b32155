//! The public functions, which `lib.rs` exports by name.

pub mod blame;
pub mod compile;
pub mod debug;
pub mod disassemble;
pub mod entries;
pub mod front_end;
pub mod graph;
pub mod includes;
pub mod inspect;
pub mod language;
pub mod listing;
pub mod operations;
pub mod options;
pub mod output;
pub mod profile;
pub mod root_signature;
pub mod run;
pub mod translate;
pub mod validate;
