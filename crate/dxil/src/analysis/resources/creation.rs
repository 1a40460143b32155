//! The arguments of a call that makes a handle, in the spelling of any release.

use ir::{Body, GlobalId, InstId, Module, TypeId, Value};
use source::{Code, Diagnostic, Result};

use super::traits::Traits;
use crate::Resource;
use crate::analysis::intrinsics::Intrinsic;

/// The binding that a call makes a handle from.
#[derive(Clone, Copy)]
pub struct Creation {
    pub space: u32,
    /// The first register; for an implicit binding, its order id.
    pub lower_bound: u32,
    pub range_size: u32,
    /// The index into the range, counted from its first register.
    pub index: Value,
    /// The flag that releases up to 21 pass.
    pub is_non_uniform: bool,
    pub traits: Traits,
    /// The global that holds the name.
    pub name: Option<GlobalId>,
}

impl Creation {
    /// Reads a call of `handlefrombinding` or `handlefromimplicitbinding`.
    pub fn read(
        module: &Module,
        body: &Body,
        call: InstId,
        intrinsic: Intrinsic,
    ) -> Result<Creation> {
        let args = body.call_args(call);
        let [Some(first), Some(second), Some(range)] =
            [0, 1, 2].map(|index| module.as_int(args[index]).map(|int| int as u32))
        else {
            let message = "a binding's space, register and range size must be constants";
            return Err(Diagnostic::error(Code::Resource, message)
                .at(body[call].span)
                .help("only the index into the range may be computed")
                .into());
        };
        let (space, lower_bound) = if intrinsic == Intrinsic::HandleFromBinding {
            (first, second)
        } else {
            (second, first)
        };
        let non_uniform = args
            .get(4)
            .filter(|&&flag| body.type_of(module, flag) == TypeId::I1);
        Ok(Creation {
            space,
            lower_bound,
            // LLVM 23 writes 0 where the others write -1.
            range_size: if range == 0 {
                Resource::UNBOUNDED
            } else {
                range
            },
            index: args[3],
            is_non_uniform: non_uniform.is_some_and(|&flag| !module.is_zero(flag)),
            traits: Traits::read(module, body, call, 3)?,
            name: args.last().and_then(|&name| module.as_global(name)),
        })
    }

    /// The resource's name; empty if it has none.
    pub fn name(&self, module: &Module) -> String {
        let Some(text) = self
            .name
            .and_then(|global| module.globals[global].initializer)
        else {
            return String::new();
        };
        let bytes: Vec<u8> = module
            .const_operands(text)
            .iter()
            .map_while(|&byte| module.as_int(byte))
            .take_while(|&byte| byte != 0)
            .map(|byte| byte as u8)
            .collect();
        String::from_utf8_lossy(&bytes).into()
    }
}
