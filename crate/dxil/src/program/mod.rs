//! The `!dx.*` metadata of finished DXIL as plain data: [`Program::read`] and [`Program::write`].
//!
//! Numbers are kept as the metadata has them, right or wrong: judging them is the validator's job.

mod data;
mod entry;
mod fields;
mod read;
mod read_entry;
mod read_resources;
mod read_signature;
mod resource;
mod tags;
mod update;
mod write;

pub use data::Program;
pub use entry::{
    Entry, Geometry, Mesh, Node, NodeId, NodePort, SignatureElement, Tessellation, WaveSize,
};
pub use fields::{Field, Fields};
pub use resource::Resource;
