//! `dxil-finalize-linkage`: only entries, their patch constant functions and a library's exports
//! stay visible, and a function that nothing names goes.
//!
//! Needs: nothing.
//! Leaves: every other definition internal. Outside a library nothing would run
//! `@llvm.global_ctors` and `@llvm.global_dtors`, so the shader's own functions call them.
//!
//! ```text
//! define hidden float @helper()   =>   define internal float @helper()
//! ```

use dxil::Dialect;
use dxil::analysis::target::{CONSTRUCTORS, DESTRUCTORS, FUNCTION_LISTS};
use dxil::shader_info::{exports, shader_functions, shader_model};
use ir::{Builder, EntitySet, FuncId, Header, Linkage, Module, Op, TypeId, Visibility};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostic, Result};

use crate::context::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    // A fragment without a triple keeps its exports.
    let is_library = shader_model(module).map_or(true, |model| model.is_library());
    check_function_lists(module)?;
    let mut visible = shader_functions(module)?;
    if is_library {
        visible.extend(exports(module)?);
    } else {
        call_function_lists(module, &visible)?;
    }
    for global in module.globals.values_mut() {
        if global.initializer.is_some() && global.header.linkage != Linkage::Appending {
            set_linkage(&mut global.header, Linkage::Internal);
        }
    }

    let mut named = module.called_functions();
    named.extend(
        module
            .constants
            .keys()
            .filter_map(|id| module.as_function(id)),
    );
    let defined: Vec<FuncId> = module.bodies().map(|(function, _)| function).collect();
    for function in defined {
        if visible.contains(function) {
            set_linkage(&mut module.functions[function].header, Linkage::External);
        } else if named.contains(function) {
            set_linkage(&mut module.functions[function].header, Linkage::Internal);
        } else {
            module.remove_function(function);
        }
    }
    Ok(())
}

/// Sets a plain linkage, since DXC's linker knows neither visibility nor comdats.
fn set_linkage(header: &mut Header, linkage: Linkage) {
    header.linkage = linkage;
    header.visibility = Visibility::Default;
    header.comdat = None;
}

/// The functions of `@llvm.global_ctors`, in the order in which they run.
pub fn constructors(module: &Module) -> Vec<FuncId> {
    listed_functions(module, CONSTRUCTORS)
}

/// The functions of a list, by rising priority.
fn listed_functions(module: &Module, list: &str) -> Vec<FuncId> {
    let global = module.find_global(list);
    let Some(records) = global.and_then(|global| module.globals[global].initializer) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for &record in module.const_operands(records) {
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

/// Makes each of `shaders` call the constructors first, and the destructors before it returns.
fn call_function_lists(module: &mut Module, shaders: &EntitySet<FuncId>) -> Result<()> {
    let constructors = constructors(module);
    let mut destructors = listed_functions(module, DESTRUCTORS);
    destructors.reverse();
    for shader in shaders.iter() {
        module.edit_body(shader, &mut |builder| {
            call_around(builder, &constructors, &destructors)
        })?;
    }
    for list in FUNCTION_LISTS {
        if let Some(global) = module.find_global(list) {
            module.remove_global(global);
        }
    }
    Ok(())
}

/// Calls `first` at the start of the function, and `last` before each return.
fn call_around(builder: &mut Builder, first: &[FuncId], last: &[FuncId]) -> Result<()> {
    // Clang's entries make these calls themselves, and its libraries keep the lists as well.
    let mut called = FxHashSet::default();
    if Dialect::of(builder.module).is_clang() {
        called.extend(builder.body.all_calls().map(|(_, callee)| callee));
    }
    let is_uncalled = |function: &&FuncId| !called.contains(*function);
    for &function in first.iter().filter(is_uncalled) {
        builder.call(function, &[]);
    }
    for inst in builder.body.inst_list() {
        if builder.body[inst].op == Op::Ret {
            for &function in last.iter().filter(is_uncalled) {
                builder.before(inst).call(function, &[]);
            }
            builder.check_growth()?;
        }
    }
    Ok(())
}
