//! Semantic analysis: the syntax tree in, and a checked program out.
//!
//! A template is kept as syntax, and checked anew for each list of arguments. So no type ever
//! depends on a parameter.

mod access;
mod associated;
mod attributes;
mod builtin_calls;
mod builtin_rows;
mod calls;
mod conversions;
mod declarations;
mod deduction;
mod dependence;
mod expressions;
mod flow;
mod functions;
mod instances;
mod lookup;
mod objects;
mod operators;
mod outside_members;
mod payloads;
mod reachable;
mod scopes;
mod state;
mod statements;
mod structs;
mod subobjects;
mod template_arguments;
mod templates;
mod types;
mod undeclared;
mod variables;
mod warnings;

pub use declarations::check;
