//! `dxil-typed-pointers`: every pointer gets the pointee that LLVM 3.7 wants, and the module DXC's
//! triple and layout.
//!
//! It needs each pointer to be a variable, an argument or a GEP. It removes the casts from `ptr` to
//! `ptr`, and casts only where an access really has another type than its pointer.
//!
//! ```text
//! getelementptr [4 x i32], ptr %a, i32 0, i32 %i
//!   =>
//! getelementptr [4 x i32], [4 x i32]* %a, i32 0, i32 %i
//! ```

mod constants;
mod functions;
mod types;

use dxil::shader_info::names;
use dxil::shader_info::remove_stated_pointees;
use dxil::{TRIPLE, data_layout, uses_native_16_bit};
use ir::{EntitySet, Module};
use source::Result;

use self::constants::{bitcast, retype_constants, retype_function_lists};
use self::functions::{apply_stated_pointees, retype_arguments, retype_body};
use self::types::TypeMap;
use crate::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    module.has_typed_pointers = true;
    let mut types = TypeMap::new(module);
    for id in module.globals.keys() {
        module.globals[id].ty = types.get(module, module.globals[id].ty);
    }

    // A declaration's pointer parameters take the stated types, or else those of its first call.
    let mut has_final_type = EntitySet::new();
    let mut stating = Vec::new();
    let mut has_open_declarations = false;
    for id in module.functions.keys() {
        let function = &module.functions[id];
        let old_type = function.ty;
        let (_, parameters) = module.types.signature(old_type);
        let takes_pointer = parameters
            .iter()
            .any(|&ty| module.types.space(ty).is_some());
        let is_declaration = function.body.is_none() && !function.header.is_removed;
        module.functions[id].ty = types.get(module, old_type);
        if apply_stated_pointees(module, &mut types, id) {
            has_final_type.insert(id);
            stating.push(id);
        } else if takes_pointer && is_declaration {
            has_open_declarations = true;
        } else {
            has_final_type.insert(id);
        }
        module.edit_body(id, &mut |builder| {
            retype_arguments(builder, &mut types);
            Ok(())
        })?;
    }
    retype_constants(module, &mut types);
    module.edit_bodies(&mut |builder| retype_body(builder, &mut types, &mut has_final_type))?;
    if has_open_declarations {
        // Their addresses have changed type with them.
        retype_constants(module, &mut types);
    }

    for id in module.globals.keys() {
        if let Some(initializer) = module.globals[id].initializer {
            let initializer = bitcast(module, initializer, module.globals[id].ty);
            module.globals[id].initializer = Some(initializer);
        }
    }
    for id in stating {
        remove_stated_pointees(module, id);
    }
    retype_function_lists(module);
    module.data_layout = Some(data_layout(uses_native_16_bit(module)).into());
    module.triple = Some(TRIPLE.into());
    // The layout and the `!dx.*` metadata now say all that the flags did, and DXC writes none.
    module.remove_named_metadata(names::MODULE_FLAGS);
    module.lay_out()
}
