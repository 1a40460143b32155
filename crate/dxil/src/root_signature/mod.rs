//! Root signatures: one model, with its metadata, HLSL string and binary forms, and its rules.
//!
//! Every element is a kind and a set of 32-bit fields, so each form is a table of which fields come
//! in which order.

mod binary;
mod bindings;
mod element;
mod error;
mod fields;
mod kind;
mod metadata;
mod parse;
mod print;
mod rules;
mod signature;
mod static_sampler;
#[cfg(test)]
mod tests;
mod tokens;
mod values;
mod version;

pub use metadata::{
    Definition, is_root_signature_module, read_definitions, set_serialized, take_serialized,
};
pub use signature::RootSignature;
pub use static_sampler::StaticSampler;
pub use version::RootSignatureVersion;
