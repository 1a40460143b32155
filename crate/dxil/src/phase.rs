//! How far a module has come on its way to DXIL.

use ir::Module;

/// A module's phase. It is read from the module itself, so text that is printed and parsed again
/// keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// What a front end writes: entries are marked by attributes, and resources by the types of
    /// their handles.
    Source,
    /// The `!dx.*` metadata describes the shader, but pointers are still opaque and intrinsics may
    /// remain.
    Described,
    /// Finished DXIL, which LLVM 3.7's bitcode can hold.
    Dxil,
}

impl Phase {
    pub fn of(module: &Module) -> Phase {
        match module.find_named_metadata("dx.entryPoints") {
            None => Phase::Source,
            Some(_) if module.has_typed_pointers => Phase::Dxil,
            Some(_) => Phase::Described,
        }
    }
}
