//! `dxil-split-wide-integers`: an integer of more than 64 bits becomes limbs of 32.
//!
//! LLVM's optimizer makes such integers from ordinary code, as when it replaces a loop by a
//! formula. The pass needs calls inlined and copies expanded. It folds nothing, so `instcombine`
//! should follow. Vectors, arrays and structs that hold wide integers are taken apart with them.
//!
//! ```text
//! %c = xor i96 %a, %b   =>   %c0 = xor i32 %a0, %b0
//!                            %c1 = xor i32 %a1, %b1
//!                            %c2 = xor i32 %a2, %b2
//! ```

mod casts;
mod instructions;
mod limbs;
mod memory;
mod operations;
mod parts;
mod splitter;

use dxil::analysis::intrinsics::Intrinsics;
use ir::Module;
use source::Result;

use self::splitter::{PartCounts, Splitter, wide_bits};
use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let types = &module.types;
    if types.ids().all(|ty| wide_bits(types, ty).is_none()) {
        return Ok(());
    }
    let mut intrinsics = Intrinsics::of(module);
    let mut part_counts = PartCounts::default();
    module.edit_bodies(&mut |builder| {
        Splitter::new(builder, &mut intrinsics, &mut part_counts).split_function()
    })?;
    intrinsics.remove_uncalled(module, &|_| true);
    Ok(())
}
