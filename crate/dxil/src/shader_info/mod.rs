//! What a front end states about a shader besides its code, as typed data.
//!
//! The module is the only store: [`ShaderInfo::write`] spells the facts as LLVM's triple,
//! attributes, module flags and metadata, so printed text keeps them. [`ShaderInfo::read`] needs a
//! whole shader. A pass may be given a fragment, so it asks for one fact at a time, through the
//! functions here, and meets only the faults of the facts that it needs.

mod attributes;
mod denormals;
mod entry;
mod exports;
mod info;
mod module_flags;
pub mod names;
mod pointees;
mod signatures;
mod subobjects;
mod target;
#[cfg(test)]
mod tests;

pub use attributes::{has_attribute, retain_attributes};
pub use denormals::Denormals;
pub use entry::{EntryInfo, is_entry, patch_function_of, shader_functions, stage_of, threads_of};
pub use exports::exports;
pub use info::ShaderInfo;
pub use module_flags::{CompileFlags, LowPrecision, Packing, auto_binding_space};
pub use pointees::{declare_for_struct, remove_stated_pointees, state_pointee, stated_pointee};
pub use signatures::{
    MAX_SIGNATURE_ELEMENTS, STREAMS, SignatureTable, Signatures, read_signatures, write_signatures,
};
pub use subobjects::{Subobject, SubobjectKind};
pub use target::{
    has_native_16_bit, is_library, keeps_i16, set_validator_version, shader_model,
    stated_validator_version, validator_version,
};
