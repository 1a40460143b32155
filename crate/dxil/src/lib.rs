//! Facts about DXIL, as tables: operations, stages, resources and semantics, and the `!dx.*`
//! metadata.

pub mod analysis;
pub mod reflection;
pub mod root_signature;
pub mod shader_info;

mod dialect;
mod flags;
mod lookups;
mod ops;
mod packing;
mod phase;
mod program;
mod resource;
mod semantic;
mod shader_model;
mod stage;

pub use dialect::Dialect;
pub use flags::ShaderFlags;
pub use ops::{
    DxOp, Effect, OpClass, OpFunctions, OpType, Overload, Parameter, define_dx_type, dx_type,
    find_dx_type, is_result_struct, unmangled,
};
pub use packing::{Conflict, Rows, SIGNATURE_ROWS, Shape};
pub use phase::Phase;
pub use program::{
    Entry, Field, Fields, Geometry, Mesh, Node, NodeId, NodePort, Program, Resource,
    SignatureElement, Tessellation, WaveSize,
};
pub use resource::{ComponentType, ResourceClass, ResourceKind, ResourceProperties};
pub use semantic::{
    Interpolation, Interpretation, SemanticKind, SignatureKind, SignaturePoint, split_semantic,
};
pub use shader_model::{
    GROUPSHARED_SPACE, ShaderModel, TRIPLE, Version, data_layout, uses_native_16_bit,
};
pub use stage::{Stage, Stages};
