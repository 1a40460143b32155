//! What passes share besides the module.

use dxil::root_signature::{Definition, RootSignature};
use source::Diagnostic;

use crate::options::Options;

/// What passes share besides the module.
#[derive(Default)]
pub struct Context {
    pub options: Options,
    pub warnings: Vec<Diagnostic>,
    /// What the printers wrote.
    pub report: String,
    /// Whether the passes are the pipeline's, so that the module must be a whole shader. `opt`
    /// takes fragments.
    pub is_compiling: bool,
    /// The result of `dxil-root-signature-analysis`, once it has run.
    pub root_signatures: Option<RootSignatures>,
}

/// A module's root signatures. They are kept between passes, since their elements still know their
/// source lines.
pub struct RootSignatures {
    /// As the metadata has them.
    pub definitions: Vec<Definition>,
    /// The one for the container, in the version that it is written in.
    pub chosen: Option<RootSignature>,
}
