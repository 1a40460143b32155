//! `dxil-finalize-linkage`: only entries and a library's exports stay visible, and what nothing names goes.
//!
//! Outside a library nothing would run `@llvm.global_ctors`, so the entry calls them.

use super::Context;
use crate::analysis::target;
use crate::diagnostic::Result;
use crate::ir::*;

pub const CONSTRUCTORS: &str = "llvm.global_ctors";
/// The globals that list a library's constructors and destructors.
pub const FUNCTION_LISTS: [&str; 2] = [CONSTRUCTORS, "llvm.global_dtors"];

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let is_library = target::shader_model(module).map_or(true, |model| model.is_library());
    if !is_library {
        call_constructors(module)?;
    }
    for global in module.globals.values_mut() {
        if global.initializer.is_some() && global.header.linkage != Linkage::Appending {
            make_internal(&mut global.header);
        }
    }

    // LLVM 20 marks exports; later releases hide everything else.
    let is_marked =
        |module: &Module, id| module.string_attribute(module.functions[id].attributes, "hlsl.export").is_some();
    let marks_exports = module.functions.ids().any(|id| is_marked(module, id));
    let mut is_named = vec![false; module.functions.len()];
    for (_, body) in module.bodies() {
        body.note_callees(&mut is_named);
    }
    module.constants.ids().filter_map(|id| module.as_function(id)).for_each(|id| is_named[id.index()] = true);

    for id in module.bodies().map(|(id, _)| id).collect::<Vec<_>>() {
        let Header { linkage, visibility, .. } = module.functions[id].header;
        let is_visible = linkage == Linkage::External && visibility == Visibility::Default;
        let is_export = is_library && if marks_exports { is_marked(module, id) } else { is_visible };
        if is_export || target::is_entry(module, id) {
            let header = &mut module.functions[id].header;
            (header.linkage, header.visibility) = (Linkage::External, Visibility::Default);
        } else if is_named[id.index()] {
            make_internal(&mut module.functions[id].header);
        } else {
            module.remove_function(id);
        }
    }
    Ok(())
}

fn make_internal(header: &mut Header) {
    (header.linkage, header.visibility, header.comdat) = (Linkage::Internal, Visibility::Default, None);
}

/// The functions of `@llvm.global_ctors`, in the order in which they run.
pub fn constructors(module: &Module) -> Vec<FuncId> {
    let list = module.find_global(CONSTRUCTORS).and_then(|global| module.globals[global].initializer);
    let mut found = Vec::new();
    for (at, &record) in list.map_or(&[][..], |list| module.const_operands(list)).iter().enumerate() {
        if let &[priority, function, ..] = module.const_operands(record)
            && let Some(function) = module.as_function(function)
            && module.types.signature(module.functions[function].ty) == (TypeId::VOID, &[])
        {
            found.push([module.as_int(priority).unwrap_or(0) as u32, at as u32, function.index() as u32, 0]);
        }
    }
    found.sort_unstable();
    found.iter().map(|record| FuncId::new(record[2] as usize)).collect()
}

fn call_constructors(module: &mut Module) -> Result<()> {
    let Some(list) = module.find_global(CONSTRUCTORS) else { return Ok(()) };
    let constructors = constructors(module);
    module.edit_bodies(&mut |builder| {
        if target::is_entry(builder.module, builder.function) {
            let called: rustc_hash::FxHashSet<_> = builder.body.all_calls().map(|(_, callee)| callee).collect();
            constructors.iter().filter(|id| !called.contains(id)).for_each(|&id| _ = builder.call(id, &[]));
        }
        Ok(())
    })?;
    module.remove_global(list);
    Ok(())
}
