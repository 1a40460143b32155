//! `dxil-finalize-linkage`: only entries and a library's exports stay visible, and what nothing
//! names goes.
//!
//! Outside a library nothing would run `@llvm.global_ctors` and `@llvm.global_dtors`, so the entry
//! calls them.

use rustc_hash::FxHashSet;

use super::Context;
use dxil::Dialect;
use dxil::analysis::target::{self, CONSTRUCTORS, DESTRUCTORS, FUNCTION_LISTS};
use ir::*;
use source::{Code, Diagnostic, Result};

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let is_library = target::shader_model(module).map_or(true, |model| model.is_library());
    check_function_lists(module)?;
    if !is_library {
        call_function_lists(module)?;
    }
    for global in module.globals.values_mut() {
        if global.initializer.is_some() && global.header.linkage != Linkage::Appending {
            make_internal(&mut global.header);
        }
    }

    // LLVM 20 marks exports; later releases hide everything else.
    let is_marked = |module: &Module, id| {
        module
            .string_attribute(module.functions[id].attributes, "hlsl.export")
            .is_some()
    };
    let marks_exports = module.functions.keys().any(|id| is_marked(module, id));
    let mut named = module.called_functions();
    named.extend(
        module
            .constants
            .keys()
            .filter_map(|id| module.as_function(id)),
    );

    for id in module.bodies().map(|(id, _)| id).collect::<Vec<_>>() {
        let is_visible = is_visible(&module.functions[id].header);
        let is_export = is_library
            && if marks_exports {
                is_marked(module, id)
            } else {
                is_visible
            };
        if is_export || target::is_entry(module, id) {
            let header = &mut module.functions[id].header;
            // DXC's linker knows neither weak definitions nor comdats.
            header.linkage = Linkage::External;
            header.visibility = Visibility::Default;
            header.comdat = None;
        } else if named.contains(id) {
            make_internal(&mut module.functions[id].header);
        } else {
            module.remove_function(id);
        }
    }
    Ok(())
}

/// Whether other modules may count on a definition. A `linkonce` one is not such: each user has its
/// own copy.
fn is_visible(header: &Header) -> bool {
    matches!(
        header.linkage,
        Linkage::External | Linkage::Weak | Linkage::WeakOdr
    ) && header.visibility != Visibility::Hidden
}

fn make_internal(header: &mut Header) {
    (header.linkage, header.visibility, header.comdat) =
        (Linkage::Internal, Visibility::Default, None);
}

/// The functions of `@llvm.global_ctors`, in the order in which they run.
pub fn constructors(module: &Module) -> Vec<FuncId> {
    listed_functions(module, CONSTRUCTORS)
}

/// The functions of a list, by rising priority.
fn listed_functions(module: &Module, list: &str) -> Vec<FuncId> {
    let records = module
        .find_global(list)
        .and_then(|global| module.globals[global].initializer);
    let mut found = Vec::new();
    for &record in records.map_or(&[][..], |records| module.const_operands(records)) {
        if let &[priority, function, ..] = module.const_operands(record)
            && let Some(function) = module.as_function(function)
        {
            found.push((module.as_int(priority), function));
        }
    }
    found.sort_by_key(|&(priority, _)| priority);
    found.into_iter().map(|(_, function)| function).collect()
}

fn check_function_lists(module: &Module) -> Result<()> {
    for list in FUNCTION_LISTS {
        for id in listed_functions(module, list) {
            let function = &module.functions[id];
            if module.types.signature(function.ty) != (TypeId::VOID, &[]) {
                let message = format!(
                    "@{list} lists @{}, which takes or returns a value",
                    module.function_name(id)
                );
                let error = Diagnostic::error(Code::Type, message)
                    .help("list a `void ()` function that calls it");
                return Err(error.at(function.header.span).into());
            }
        }
    }
    Ok(())
}

/// Makes each entry call the constructors first, and the destructors before it returns.
fn call_function_lists(module: &mut Module) -> Result<()> {
    let lists: Vec<GlobalId> = FUNCTION_LISTS
        .iter()
        .filter_map(|list| module.find_global(list))
        .collect();
    if lists.is_empty() {
        return Ok(());
    }
    let constructors = constructors(module);
    let destructors = listed_functions(module, DESTRUCTORS);
    let is_from_clang = Dialect::of(module).is_clang();
    module.edit_bodies(&mut |builder| {
        if !target::is_entry(builder.module, builder.function) {
            return Ok(());
        }
        // Clang's entries make these calls themselves, and its libraries keep the lists as well.
        let called: FxHashSet<FuncId> =
            builder.body.all_calls().map(|(_, callee)| callee).collect();
        let is_left_to_us = |function: &&FuncId| !(is_from_clang && called.contains(function));
        for &constructor in constructors.iter().filter(is_left_to_us) {
            builder.call(constructor, &[]);
        }
        for terminator in builder.body.inst_list_of(Opcodes::TERMINATOR) {
            if builder.body[terminator].op == Op::Ret {
                for &destructor in destructors.iter().rev().filter(is_left_to_us) {
                    builder.before(terminator).call(destructor, &[]);
                }
                builder.check_growth()?;
            }
        }
        Ok(())
    })?;
    for list in lists {
        module.remove_global(list);
    }
    Ok(())
}
