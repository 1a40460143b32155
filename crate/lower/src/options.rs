//! What a caller can choose.

use dxil::root_signature::RootSignatureVersion;
use dxil::{Dialect, Version};

/// What `compile` writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emit {
    /// A signed DXContainer.
    #[default]
    Container,
    /// Bare LLVM 3.7 bitcode.
    Bitcode,
    /// The finished DXIL as text.
    Text,
}

impl Emit {
    /// `container`, `bc` or `ll`.
    pub fn from_name(name: &str) -> Option<Emit> {
        match name {
            "container" => Some(Emit::Container),
            "bc" => Some(Emit::Bitcode),
            "ll" => Some(Emit::Text),
            _ => None,
        }
    }
}

/// The passes' share of a caller's options. Start from `Options::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What to write.
    pub emit: Emit,
    /// The optimization level, from 0 to [`Self::HIGHEST_OPTIMIZATION`]. Every level unrolls the
    /// loops that ask for it. With none, the input counts as optimized already. Finished DXIL is
    /// never optimized.
    pub optimization: Option<u8>,
    /// Whether debug information is kept.
    pub debug: bool,
    /// The producer whose quirks apply, in place of the one that `!llvm.ident` names.
    pub dialect: Option<Dialect>,
    /// The major and minor of `!dx.valver`, in place of the module's.
    pub validator_version: Option<(u32, u32)>,
    /// An HLSL root signature string, in place of the module's.
    pub root_signature: Option<String>,
    /// The version to write a root signature in.
    pub root_signature_version: Option<RootSignatureVersion>,
    /// The HLSL semantics of a vertex or pixel shader's inputs, in order.
    pub inputs: Option<Vec<String>>,
    /// The HLSL semantics of a vertex or pixel shader's outputs, in order.
    pub outputs: Option<Vec<String>>,
    /// Whether to validate. A container that is not validated is not signed.
    pub validate: bool,
    /// The instructions that the module may grow to.
    pub max_instructions: usize,
    /// Passes to leave out.
    pub skip_passes: Vec<String>,
    /// Stop before the first run of this pass, and write the module as text.
    pub stop_before: Option<String>,
    /// Stop after the first run of this pass, and write the module as text.
    pub stop_after: Option<String>,
}

impl Options {
    /// The level that has every optimization. A higher one does the same.
    pub const HIGHEST_OPTIMIZATION: u8 = 3;

    /// The major and minor of a version such as `1.8`, for [`Self::validator_version`].
    pub fn parse_version(text: &str) -> Option<(u32, u32)> {
        Version::parse(text).map(|version| (version.major, version.minor))
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            emit: Emit::default(),
            optimization: None,
            debug: false,
            dialect: None,
            validator_version: None,
            root_signature: None,
            root_signature_version: None,
            inputs: None,
            outputs: None,
            validate: true,
            max_instructions: source::limits::MODULE_INSTRUCTIONS,
            skip_passes: Vec::new(),
            stop_before: None,
            stop_after: None,
        }
    }
}
