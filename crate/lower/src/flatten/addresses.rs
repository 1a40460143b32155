//! Makes up the addresses that `ptrtoint` asks for.
//!
//! No integer can become a pointer again, so any numbers will do that keep variables apart and
//! offsets true.

use ir::{Builder, TypeId, Value};
use opt::memory::access::variable_align;
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Result};

#[derive(Default)]
pub struct Addresses {
    by_variable: FxHashMap<usize, u64>,
    /// The end of the last variable that got an address.
    end: u64,
}

impl Addresses {
    /// The address of variable `number`, which starts at `base`. An argument has no type.
    pub fn of(
        &mut self,
        builder: &Builder,
        number: usize,
        base: Value,
        ty: Option<TypeId>,
    ) -> Result<i32> {
        let refuse = |message| {
            let help = "compare or subtract indices in place of addresses";
            let error = Diagnostic::error(Code::Pointer, message);
            Err(error.at(builder.span).help(help).into())
        };
        let Some(ty) = ty else {
            return refuse("an exported function cannot know the address that its argument holds");
        };
        let types = &builder.module.types;
        let stated_align = variable_align(builder, base).bytes().unwrap_or(1);
        let align = stated_align.max(types.alignment(ty));
        let start = *self.by_variable.entry(number).or_insert_with(|| {
            // A gap keeps the first variable from 0, and the end of each from the start of the
            // next.
            let start = (self.end + 1).next_multiple_of(align);
            self.end = start + types.size(ty);
            start
        });
        if self.end > i32::MAX as u64 {
            return refuse("the variables whose addresses are taken do not fit in 31 bits");
        }
        Ok(start as i32)
    }
}
