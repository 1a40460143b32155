//! The choices that a front end states in `!llvm.module.flags`.

use ir::Module;

use super::names::{
    ALL_RESOURCES_BOUND, AUTO_BINDING_SPACE, DISABLE_OPTIMIZATIONS, NATIVE_16_BIT,
    OPTIMIZED_PACKING, RESOURCES_MAY_ALIAS,
};

/// What `half` and `i16` mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LowPrecision {
    /// They have at least 16 bits, and memory cannot hold them.
    Minimum,
    /// They have exactly 16 bits. This takes effect from shader model 6.2.
    Native,
}

impl LowPrecision {
    /// The mode that the module states, if it states one.
    pub fn of(module: &Module) -> Option<LowPrecision> {
        module.module_flag(NATIVE_16_BIT)?;
        if is_set(module, NATIVE_16_BIT) {
            Some(LowPrecision::Native)
        } else {
            Some(LowPrecision::Minimum)
        }
    }

    /// States this mode in `module`.
    pub fn write(self, module: &mut Module) {
        set_flag(
            module,
            NATIVE_16_BIT,
            Some(u32::from(self == LowPrecision::Native)),
        );
    }
}

/// The compiler's switches that become shader flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CompileFlags {
    pub disable_optimizations: bool,
    pub all_resources_bound: bool,
    pub resources_may_alias: bool,
}

impl CompileFlags {
    pub fn of(module: &Module) -> CompileFlags {
        CompileFlags {
            disable_optimizations: is_set(module, DISABLE_OPTIMIZATIONS),
            all_resources_bound: is_set(module, ALL_RESOURCES_BOUND),
            resources_may_alias: is_set(module, RESOURCES_MAY_ALIAS),
        }
    }

    pub(super) fn write(self, module: &mut Module) {
        for (key, is_on) in [
            (DISABLE_OPTIMIZATIONS, self.disable_optimizations),
            (ALL_RESOURCES_BOUND, self.all_resources_bound),
            (RESOURCES_MAY_ALIAS, self.resources_may_alias),
        ] {
            set_flag(module, key, is_on.then_some(1));
        }
    }
}

/// How the elements of a signature are given their rows and columns. Stages that meet must have
/// been packed the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Packing {
    /// In order, so that two signatures that start alike are packed alike.
    #[default]
    PrefixStable,
    /// Into few rows, which serves only stages whose signatures are equal.
    Optimized,
}

impl Packing {
    pub fn of(module: &Module) -> Packing {
        if is_set(module, OPTIMIZED_PACKING) {
            Packing::Optimized
        } else {
            Packing::PrefixStable
        }
    }

    pub(super) fn write(self, module: &mut Module) {
        set_flag(
            module,
            OPTIMIZED_PACKING,
            (self == Packing::Optimized).then_some(1),
        );
    }
}

/// The space in which the front end gave registers to resources that had none, if it states one.
pub fn auto_binding_space(module: &Module) -> Option<u32> {
    Some(module.md_as_int(module.module_flag(AUTO_BINDING_SPACE)?)? as u32)
}

pub(super) fn set_auto_binding_space(module: &mut Module, space: Option<u32>) {
    set_flag(module, AUTO_BINDING_SPACE, space);
}

/// Whether the flag is there, and not 0.
fn is_set(module: &Module, key: &str) -> bool {
    module
        .module_flag(key)
        .and_then(|value| module.md_as_int(value))
        .is_some_and(|value| value != 0)
}

/// Sets the flag, or with `None` removes it.
fn set_flag(module: &mut Module, key: &str, value: Option<u32>) {
    module.remove_module_flags(&[key]);
    if let Some(value) = value {
        let value = module.md_i32(value);
        module.add_module_flag(key, value);
    }
}
