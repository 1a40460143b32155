//! `dxil-update-metadata`: computes anew what the metadata of finished DXIL says about its code:
//! the shader flags, each signature element's masks, and which inputs feed which outputs.
//!
//! All else in the metadata stays as it is spelled.
//!
//! ```text
//! %d = fpext float %x to double           ; added
//! !{i32 0, i64 16, i32 4, !3}    =>    !{i32 0, i64 20, i32 4, !3}
//! ```

use dxil::{OpFunctions, Program};
use ir::Module;
use source::Result;

use crate::Context;
use crate::translate_metadata::{describe_signature_use, refresh_flags};

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let stated = Program::read(module)?;
    let mut computed = stated.clone();
    describe_signature_use(module, &OpFunctions::of(module), &mut computed);
    computed.update_masks(module, &stated);
    if computed.view_id_state != stated.view_id_state {
        computed.write_view_id_state(module);
    }
    refresh_flags(module)
}
