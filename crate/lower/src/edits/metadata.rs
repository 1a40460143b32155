//! `dxil-update-metadata`: computes anew what the metadata of finished DXIL says about its code:
//! the shader flags, each signature element's masks, and which inputs feed which outputs.
//!
//! All else in the metadata stays as it is spelled.
//!
//! ```text
//! %d = fpext float %x to double           ; added
//! !{i32 0, i64 16, i32 4, !3}    =>    !{i32 0, i64 20, i32 4, !3}
//! ```

use ir::Module;
use source::Result;

use crate::Context;
use crate::translate_metadata::{refresh_flags, refresh_signature_use};

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    refresh_signature_use(module)?;
    refresh_flags(module)
}
