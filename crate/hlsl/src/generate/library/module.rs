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
use crate::program::GlobalKind;
use crate::syntax::tree::Modifiers;

pub fn library(unit: &mut Unit, module: &mut Module, info: &mut ShaderInfo) -> Result<()> {
    let program = unit.program;
    let exports = exports(program, unit.options)?;
    // These come first, so that nothing else takes their names.
    let declared = declare_all(unit, module, &exports)?;
    for (export, &function) in exports.iter().zip(&declared) {
        if export.stage.is_none() {
            define(unit, module, function, |generator| {
                generator.export(export.function)
            })?;
            info.exports.push(function);
        }
    }
    define_pending(unit, module)?;
    let exports_use_statics = check_statics_of_exports(unit)?;

    // Each entry initializes the static globals. A linker does so for the callers of an export.
    unit.initializer = initializer(unit, module)?;
    if let Some(function) = unit.initializer.filter(|_| exports_use_statics) {
        list_constructor(module, function);
    }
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

/// Whether the code so far, which is that of the exports, uses a static global that can change. It
/// fails if that is a resource, which nothing could keep between calls.
fn check_statics_of_exports(unit: &Unit) -> Result<bool> {
    let mut uses_any = false;
    for (id, global) in &unit.program.globals {
        let Some(place) = &unit.globals[id] else {
            continue;
        };
        let variable = &global.variable;
        if unit.program.types.holds_objects(variable.ty)
            && !variable.modifiers.contains(Modifiers::CONST)
        {
            let message = format!(
                "an exported function uses the static resource `{}`",
                variable.name
            );
            let error = Diagnostic::error(Code::Resource, message).at(variable.span);
            return Err(error
                .help("make it `const`, or use a local variable")
                .into());
        }
        uses_any |= global.kind == GlobalKind::Static
            && matches!(place.storage, Storage::Memory(_, Space::Private));
    }
    Ok(uses_any)
}
