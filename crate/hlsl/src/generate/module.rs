//! Generates a whole module: its entries, and all that they reach.

use cranelift_entity::SecondaryMap;
use dxil::shader_info::{EntryInfo, LowPrecision, ShaderInfo};
use dxil::{Dialect, ShaderModel, Stage};
use ir::{Module, TypeId};
use source::{Code, Diagnostic, Result, Setting, Sources, fail};

use super::bindings::Bindings;
use super::debug_state::DebugUnit;
use super::generator::add_function;
use super::library::library;
use super::properties::{definitions_named, root_signature, stated_stage, undefined_property};
use super::reflection::reflect;
use super::roots::{define_entry, initializer, list_constructor};
use super::unit::Unit;
use crate::options::Options;
use crate::program::{FunctionId, Program};
use crate::types::layout::{Layout, Packing};

/// Clang's, in which a vector is aligned as its scalars are.
const DATA_LAYOUT: &str =
    "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

/// Generates the module, and gives the facts about it for the caller to complete and write.
pub fn generate(
    program: &Program,
    options: &Options,
    sources: &Sources,
    model: ShaderModel,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Module, ShaderInfo)> {
    let mut module = Module::default();
    module.data_layout = Some(DATA_LAYOUT.into());
    module.lay_out()?;
    let mut rows = Layout::new(Packing::Rows);
    let mut unit = Unit {
        program,
        options,
        model,
        debug: (options.debug_name.as_ref()).map(|name| DebugUnit::new(&mut module, sources, name)),
        bindings: Bindings::of(program, options, &mut rows)?,
        rows,
        scalar_layout: Layout::new(Packing::Scalar),
        ports: Vec::new(),
        partitioning: None,
        dispatched_bytes: 0,
        copied_members: 0,
        initializer: None,
        instances: Default::default(),
        pending: Default::default(),
        uses_waves: wave_users(program),
        globals: SecondaryMap::new(),
        guards: SecondaryMap::new(),
        structs: Default::default(),
        intrinsics: Default::default(),
    };
    let mut info = ShaderInfo::new(model);
    info.dialect = Dialect::Hlsl;
    info.low_precision = Some(if options.has_16_bit_types {
        LowPrecision::Native
    } else {
        LowPrecision::Minimum
    });
    if model.is_library() {
        library(&mut unit, &mut module, &mut info)?;
    } else {
        shader(&mut unit, &mut module, &mut info)?;
    }
    reflect(&mut unit, &mut module);
    for entry in &info.entries {
        warnings.extend(undefined_property(
            entry,
            module.functions[entry.function].header.span,
        ));
    }
    Ok((module, info))
}

/// Generates a module with one entry.
fn shader(unit: &mut Unit, module: &mut Module, info: &mut ShaderInfo) -> Result<()> {
    let program = unit.program;
    let id = find_entry(program, unit.options)?;
    info.entries
        .push(entry(unit, module, id, info.model.stage)?);
    if let Some(attribute) = program.functions[id].attribute("rootsignature") {
        info.root_signature = Some(root_signature(attribute.text(), attribute.span)?);
    }
    if let Some(function) = initializer(unit, module, &|_| true)? {
        list_constructor(module, function);
    }
    Ok(())
}

pub fn find_entry(program: &Program, options: &Options) -> Result<FunctionId> {
    let name = options.entry.as_deref().unwrap_or("main");
    let mut found =
        definitions_named(program, name).filter(|&id| program.functions[id].scope.is_empty());
    match (found.next(), found.next()) {
        (Some(only), None) => Ok(only),
        (Some(first), Some(second)) => {
            let error = Diagnostic::error(
                Code::Overload,
                format!("the entry `{name}` cannot be overloaded"),
            );
            Err(error
                .at(program.functions[second].span)
                .note(program.functions[first].span, "it is also defined here")
                .into())
        }
        _ => {
            let error = Diagnostic::error(
                Code::Undefined,
                format!("there is no entry function `{name}`"),
            );
            let mut defined = program
                .functions
                .values()
                .filter(|function| function.owner.is_none())
                .map(|function| &*function.name);
            let meant = source::spelling::nearest(name, &mut defined);
            Err(error
                .help("name the function that is the entry")
                .suggest(Setting::Entry, meant)
                .into())
        }
    }
}

fn entry(unit: &mut Unit, module: &mut Module, id: FunctionId, stage: Stage) -> Result<EntryInfo> {
    let function = &unit.program.functions[id];
    if let Some(stated) = stated_stage(function)?.filter(|&stated| stated != stage) {
        let message = format!(
            "`{}` is a {} shader, and the profile is {}",
            function.name,
            stated.name(),
            unit.model
        );
        return fail(Code::Target, function.span, message);
    }
    let wrapper = add_function(module, &function.name, TypeId::VOID, &[], function.span);
    define_entry(unit, module, id, EntryInfo::new(wrapper, stage))
}

/// For each function, whether it or one that it calls uses a wave operation.
fn wave_users(program: &Program) -> SecondaryMap<FunctionId, bool> {
    let mut users: SecondaryMap<FunctionId, bool> = SecondaryMap::new();
    let mut callers: SecondaryMap<FunctionId, Vec<FunctionId>> = SecondaryMap::new();
    let mut pending = Vec::new();
    for (id, function) in &program.functions {
        pending.extend(function.uses_waves.then_some(id));
        for &(callee, _) in &function.calls {
            callers[callee].push(id);
        }
    }
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut users[id], true) {
            pending.extend(&callers[id]);
        }
    }
    users
}
