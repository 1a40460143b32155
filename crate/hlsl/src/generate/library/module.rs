//! Generates a whole library.

use dxil::shader_info::{EntryInfo, ShaderInfo};
use ir::{FuncId, Module, TypeId};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Result, Span, fail};

use super::exports::{Export, exports};
use super::rays::{annotate_payloads, describe_entry};
use super::subobjects::subobject;
use crate::generate::generator::{add_function, define};
use crate::generate::place::{Space, Storage};
use crate::generate::properties::{check_attributes, patch_function, root_signature};
use crate::generate::roots::{define_entry, define_pending, initializer, list_constructor};
use crate::generate::unit::Unit;
use crate::program::{Global, GlobalKind};

pub fn library(unit: &mut Unit, module: &mut Module, info: &mut ShaderInfo) -> Result<()> {
    let program = unit.program;
    let exports = exports(program, unit.options)?;
    // These come first, so that nothing else takes their names.
    let declared = declare_all(unit, module, &exports)?;
    for (export, &function) in exports.iter().zip(&declared) {
        if export.stage.is_none() {
            define(unit, module, function, |generator| {
                generator.enter_subprogram(export.function);
                generator.export(export.function)
            })?;
            info.exports.push(function);
        }
    }
    define_pending(unit, module)?;
    // Each entry initializes the static globals. A linker does so for the callers of an export.
    if uses_statics(unit) {
        let holds_numbers = |global: &Global| !program.types.holds_objects(global.variable.ty);
        if let Some(function) = initializer(unit, module, &holds_numbers)? {
            list_constructor(module, function);
        }
    }
    refuse_static_resources(unit)?;
    unit.initializer = initializer(unit, module, &|_| true)?;
    let mut patch_functions = FxHashMap::default();
    for (export, &function) in exports.iter().zip(&declared) {
        let Some(stage) = export.stage else {
            continue;
        };
        let mut entry = entry(unit, module, export, EntryInfo::new(function, stage))?;
        if let Some(own) = &mut entry.tessellation.patch_function {
            // Hull shaders that name the same function share the first one's wrapper.
            let id = patch_function(program, export.function)?;
            *own = *patch_functions.entry(id).or_insert(*own);
        }
        info.entries.push(entry);
    }
    annotate_payloads(unit, module);
    info.subobjects = program
        .subobjects
        .iter()
        .map(subobject)
        .collect::<Result<_>>()?;
    info.auto_binding_space = unit.options.auto_binding_space;
    Ok(())
}

fn declare_all(unit: &mut Unit, module: &mut Module, exports: &[Export]) -> Result<Vec<FuncId>> {
    // Only a generator knows the IR's types, and it needs a function to work in.
    let scratch = add_function(module, "declare.exports", TypeId::VOID, &[], Span::NONE);
    let declared = define(unit, module, scratch, |generator| {
        let declare = |export: &Export| {
            let function = &generator.program.functions[export.function];
            let module = &mut *generator.builder.module;
            match export.stage {
                Some(stage) if !stage.is_ray_tracing() => Ok(add_function(
                    module,
                    &export.name,
                    TypeId::VOID,
                    &[],
                    function.span,
                )),
                Some(stage) => {
                    describe_entry(
                        generator.unit,
                        function,
                        &mut EntryInfo::new(scratch, stage),
                    )?;
                    generator.declare_shared(export.function, &export.name)
                }
                None => generator.declare_shared(export.function, &export.name),
            }
        };
        exports.iter().map(declare).collect()
    });
    module.remove_function(scratch);
    declared
}

fn entry(
    unit: &mut Unit,
    module: &mut Module,
    export: &Export,
    mut entry: EntryInfo,
) -> Result<EntryInfo> {
    let program = unit.program;
    let function = &program.functions[export.function];
    if entry.stage.since() > unit.model.minor {
        let (stage, minor) = (entry.stage.name(), entry.stage.since());
        let message = format!(
            "a {stage} shader needs shader model 6.{minor}, and the target is {}",
            unit.model
        );
        return fail(Code::ShaderModel, function.span, message);
    }
    if entry.stage.is_ray_tracing() {
        check_attributes(function, entry.stage)?;
        describe_entry(unit, function, &mut entry)?;
        define(unit, module, entry.function, |generator| {
            generator.enter_subprogram(export.function);
            generator.initialize_statics();
            generator.export(export.function)
        })?;
        define_pending(unit, module)?;
        return Ok(entry);
    }
    // A library keeps no root signature of an entry.
    if let Some(attribute) = function.attribute("rootsignature") {
        root_signature(attribute.text(), attribute.span)?;
    }
    define_entry(unit, module, export.function, entry)
}

/// Whether the code so far uses a static global that can change.
fn uses_statics(unit: &Unit) -> bool {
    unit.program.globals.iter().any(|(id, global)| {
        let storage = unit.globals[id].as_ref().map(|place| &place.storage);
        global.kind == GlobalKind::Static
            && matches!(storage, Some(Storage::Memory(_, Space::Private)))
    })
}

/// Fails if the code so far, which is that of the exports, uses a static resource. Nothing could
/// keep it between calls.
fn refuse_static_resources(unit: &Unit) -> Result<()> {
    for (id, Global { variable, .. }) in &unit.program.globals {
        if unit.globals[id].is_some() && unit.program.types.holds_objects(variable.ty) {
            let message = format!(
                "an exported function depends on the static resource `{}`",
                variable.name
            );
            let error = Diagnostic::error(Code::Resource, message).at(variable.span);
            return Err(error
                .help("use a local variable, or the resource itself")
                .into());
        }
    }
    Ok(())
}
