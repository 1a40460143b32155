//! What passes share besides the module.

use dxil::root_signature::{Definition, RootSignature};
use source::Diagnostic;

use crate::options::Options;

/// What the passes may expect of the module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Any valid IR, as `opt` takes it. It may lack a triple or an entry.
    #[default]
    Fragment,
    /// A whole shader on its way through the pipeline.
    WholeShader,
}

/// What passes share besides the module.
#[derive(Default)]
pub struct Context {
    pub options: Options,
    pub mode: Mode,
    pub warnings: Vec<Diagnostic>,
    /// What the printers wrote.
    pub report: String,
    /// The result of `dxil-root-signature-analysis`, once it has run.
    pub root_signatures: Option<RootSignatures>,
}

impl Context {
    pub fn is_whole_shader(&self) -> bool {
        self.mode == Mode::WholeShader
    }
}

/// A module's root signatures. They are kept between passes, since their elements still know their
/// source lines.
pub struct RootSignatures {
    /// As the metadata has them.
    pub definitions: Vec<Definition>,
    /// The one for the container, in the version that it is written in.
    pub chosen: Option<RootSignature>,
}
