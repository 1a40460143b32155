//! `dxil-legalize`: rewrites the scalar instructions and control flow that DXIL does not have.
//!
//! It needs scalars, flat arrays and reducible control flow. It leaves no `freeze`, `fneg`,
//! `unreachable`, undefined operand, division by a constant 0, loop without an exit, exact `frem`,
//! or integer of a width that DXIL lacks. Calls keep their signatures and arguments. No pass after
//! it may fold constants, which could bring those back.
//!
//! ```text
//! %a = trunc i32 %x to i8         %b = add i32 %x, 1
//! %b = add i8 %a, 1          =>   %c = and i32 %b, 255
//! %c = zext i8 %b to i32
//! ```

mod control;
mod instructions;
mod low_bits;
mod remainder;
mod widths;

use dxil::OpFunctions;
use dxil::analysis::effects::Effects;
use dxil::analysis::intrinsics::Intrinsics;
use dxil::shader_info::keeps_i16;
use ir::{Body, Flags, Module, Opcodes};
use opt::dce::erase_dead;
use opt::edges::LostEdges;
use opt::instcombine::fold_expressions;
use source::Result;

use self::instructions::legalize_instructions;
use self::widths::LegalWidths;
use crate::Context;

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    fold_expressions(module);
    let legal = LegalWidths {
        has_16_bit: keeps_i16(module),
    };
    let effects = Effects::of(module);
    let operations = OpFunctions::of(module);
    let mut intrinsics = Intrinsics::of(module);
    module.edit_bodies(&mut |builder| {
        let mut lost = LostEdges::new(builder.body);
        control::avoid_unreachable(builder, &mut lost);
        let order = lost.erase_unreachable(builder.body);
        let remaining = legalize_instructions(builder, &order, legal)?;
        if remaining.had_freeze {
            drop_poison_flags(builder.body);
        }
        if remaining.needs_retyping {
            widths::retype(builder, &order, legal)?;
            legalize_instructions(builder, &order, legal)?;
            erase_dead(builder, &effects);
        }
        for inst in remaining.unreachables {
            control::replace_unreachable(builder, &operations, inst);
        }
        // Each splits its block, which is cheap from the end.
        for inst in remaining.exact_remainders.into_iter().rev() {
            remainder::expand(builder, inst);
            builder.check_growth()?;
        }
        control::give_loops_exits(builder, &mut intrinsics, &mut context.warnings);
        Ok(())
    })
}

/// Drops the flags that make poison. With `freeze` gone, nothing would stop that poison in a driver
/// that is built on LLVM.
fn drop_poison_flags(body: &mut Body) {
    let poison_flags = Flags::NUW | Flags::NSW | Flags::EXACT;
    for inst in body.inst_list_of(Opcodes::INT_BINARY) {
        body.set_flags(inst, body[inst].flags.difference(poison_flags));
    }
}
