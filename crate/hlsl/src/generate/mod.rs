//! IR generation: a checked program in, and a module in the source phase out.
//!
//! The IR is plain, as clang's is without optimization. A matrix in a register is one vector of its
//! lanes, row by row. Structs and arrays are always in memory.

mod arithmetic;
mod bindings;
mod bit_fields;
mod builtins;
mod calls;
mod clang_names;
mod clip_planes;
mod debug;
mod debug_state;
mod debug_types;
mod entries;
mod expressions;
mod formulas;
mod generator;
mod globals;
mod handles;
mod leaves;
mod library;
mod linear_algebra;
mod mangling;
mod memory;
mod module;
mod parts;
mod place;
mod ports;
mod properties;
mod reflection;
mod resources;
mod roots;
mod signatures;
mod stage_parameters;
mod statements;
mod tessellation;
mod types;
mod unit;
mod votes;

pub use module::{find_entry, generate};
pub use properties::{root_signature, stated_stage};
