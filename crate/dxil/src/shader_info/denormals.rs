//! How a shader treats 32-bit floats that are too small to be normalized.

use ir::{FuncId, Module};

use super::attributes::{attribute, set_attribute};
use super::names::DENORMALS;

/// What arithmetic on `float` does with denormal numbers. It takes effect from shader model 6.2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Denormals {
    /// The device chooses.
    #[default]
    Any,
    Preserve,
    FlushToZero,
}

impl Denormals {
    /// The value of the attribute, which is left out for the default.
    fn spelling(self) -> Option<&'static str> {
        match self {
            Denormals::Any => None,
            Denormals::Preserve => Some("preserve"),
            Denormals::FlushToZero => Some("ftz"),
        }
    }

    pub(super) fn of(module: &Module, function: FuncId) -> Denormals {
        let stated = attribute(module, function, DENORMALS);
        [Denormals::Preserve, Denormals::FlushToZero]
            .into_iter()
            .find(|mode| mode.spelling() == stated.as_deref())
            .unwrap_or_default()
    }

    pub(super) fn write(self, module: &mut Module, function: FuncId) {
        if let Some(value) = self.spelling() {
            set_attribute(module, function, DENORMALS, value);
        }
    }
}
