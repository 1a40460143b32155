//! The versions of root signatures.

use strum::{EnumString, FromRepr, IntoStaticStr};

/// The version of a root signature.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, EnumString, FromRepr, IntoStaticStr,
)]
#[non_exhaustive]
pub enum RootSignatureVersion {
    /// 1.0.
    #[strum(serialize = "1.0")]
    V1_0 = 1,
    /// 1.1, which adds flags to root descriptors and descriptor ranges.
    #[default]
    #[strum(serialize = "1.1")]
    V1_1 = 2,
    /// 1.2, which adds flags to static samplers.
    #[strum(serialize = "1.2")]
    V1_2 = 3,
}

impl RootSignatureVersion {
    /// `1.0`, `1.1` or `1.2`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The version that has this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    /// The version that has this number in metadata and in `RTS0`.
    pub(super) fn from_number(number: u32) -> Option<Self> {
        Self::from_repr(number as usize)
    }
}
