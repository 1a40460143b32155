//! How far a module has come on its way to DXIL.

use ir::Module;

use crate::shader_info::names::{
    DXIL_VERSION, ENTRY_POINTS, MODULE_FLAGS, SHADER_MODEL, SIGNATURES, VALIDATOR_VERSION,
};
use crate::{TRIPLE, data_layout};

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
    /// Finished DXIL, whose pointers are typed, so that LLVM 3.7's bitcode can hold it.
    Dxil,
}

impl Phase {
    pub fn of(module: &Module) -> Phase {
        if module.has_typed_pointers {
            Phase::Dxil
        } else if has(module, ENTRY_POINTS) {
            Phase::Described
        } else {
            Phase::Source
        }
    }

    /// The promises of this phase that `module` does not keep. Input may break them, which is for
    /// the validator to report, but no pass may.
    pub fn broken_promises(self, module: &Module) -> Vec<&'static str> {
        let is_dxc_layout = |layout| layout == data_layout(false) || layout == data_layout(true);
        let promises: &[(&str, bool)] = match self {
            Phase::Source => &[
                ("pointers are opaque", !module.has_typed_pointers),
                ("no entry point has a record", !has(module, ENTRY_POINTS)),
            ],
            Phase::Described => &[
                ("pointers are opaque", !module.has_typed_pointers),
                ("the entry points are listed", has(module, ENTRY_POINTS)),
                ("the shader model is stated", has(module, SHADER_MODEL)),
                ("the DXIL version is stated", has(module, DXIL_VERSION)),
                ("the validator is stated", has(module, VALIDATOR_VERSION)),
                ("only the entries hold signatures", !has(module, SIGNATURES)),
            ],
            Phase::Dxil => &[
                ("pointers are typed", module.has_typed_pointers),
                (
                    "the triple is DXC's",
                    module.triple.as_deref() == Some(TRIPLE),
                ),
                (
                    "the data layout is DXC's",
                    module.data_layout.as_deref().is_some_and(is_dxc_layout),
                ),
                ("there are no module flags", !has(module, MODULE_FLAGS)),
            ],
        };
        promises
            .iter()
            .filter(|&&(_, is_kept)| !is_kept)
            .map(|&(promise, _)| promise)
            .collect()
    }
}

fn has(module: &Module, name: &str) -> bool {
    module.find_named_metadata(name).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_is_told_which_promises_it_breaks() {
        let text =
            "!dx.entryPoints = !{}\n!dx.version = !{}\n!dx.valver = !{}\ndeclare void @f(ptr)";
        let module = ir::text::parse(text).unwrap();
        assert_eq!(Phase::of(&module), Phase::Described);
        let broken = Phase::Described.broken_promises(&module);
        assert_eq!(broken, ["the shader model is stated"]);
        let broken = Phase::Dxil.broken_promises(&module);
        assert!(broken.contains(&"pointers are typed"));
    }
}
