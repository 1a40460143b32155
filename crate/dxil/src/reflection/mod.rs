//! The names, types and offsets of what buffers hold: `!dx.typeAnnotations`, what a front end
//! states before there are resource records, and the tree that an application sees.

mod annotations;
mod inferred;
mod member;
mod stated;
mod tree;

pub use annotations::{Annotations, FieldAnnotation, Matrix, StructAnnotation, tag as field_tag};
pub use inferred::Inference;
pub use member::{Kind, Member, Numbers};
pub use stated::{Statements, remove_statements, state_member_names, state_symbol_types};
pub use tree::TreeReader;
