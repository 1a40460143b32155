//! The functions from which all others are reached: entries, and the initializer of static globals.

use dxil::Stage;
use dxil::shader_info::EntryInfo;
use ir::{FuncId, Header, Linkage, Module, Name, TypeId};
use source::{Result, Span};

use super::entries::Interface;
use super::generator::{add_function, define};
use super::globals::needs_initialization;
use super::mangling::mangled_name;
use super::properties::{partitioning, patch_function, read_attributes};
use super::unit::Unit;
use crate::program::{FunctionId, Global, GlobalKind};

/// The priority that clang gives a constructor.
const CONSTRUCTOR_PRIORITY: u32 = 65535;

/// Defines an entry that is not for ray tracing, and completes its description.
pub fn define_entry(
    unit: &mut Unit,
    module: &mut Module,
    id: FunctionId,
    entry: EntryInfo,
) -> Result<EntryInfo> {
    let program = unit.program;
    let function = &program.functions[id];
    let (wrapper, stage) = (entry.function, entry.stage);
    let mut interface = Interface::new(entry);
    read_attributes(function, &mut interface.entry)?;
    // An instance may depend on its entry, so that another entry's will not do.
    unit.instances.clear();
    define(unit, module, wrapper, |generator| {
        generator.wrapper(id, &mut interface)
    })?;
    if stage == Stage::Hull {
        // Without an input patch, DXC states one control point.
        let points = &mut interface.entry.tessellation.input_control_points;
        *points = (*points).max(1);
        unit.partitioning = Some(partitioning(function)?);
        let id = patch_function(program, id)?;
        let span = program.functions[id].span;
        let wrapper = add_function(module, &mangled_name(program, id)?, TypeId::VOID, &[], span);
        interface.is_patch_function = true;
        interface.entry.tessellation.patch_function = Some(wrapper);
        define(unit, module, wrapper, |generator| {
            generator.wrapper(id, &mut interface)
        })?;
    }
    define_pending(unit, module)?;
    unit.partitioning = None;
    if stage == Stage::Amplification {
        interface.entry.payload_bytes = unit.dispatched_bytes;
    }
    interface.entry.signatures = Some(interface.signatures);
    Ok(interface.entry)
}

pub fn define_pending(unit: &mut Unit, module: &mut Module) -> Result<()> {
    while let Some((instance, function)) = unit.pending.pop_front() {
        define(unit, module, function, |generator| {
            generator.function_body(instance)
        })?;
    }
    Ok(())
}

/// A function that initializes the wanted static globals in order, if any needs that.
pub fn initializer(
    unit: &mut Unit,
    module: &mut Module,
    is_wanted: &dyn Fn(&Global) -> bool,
) -> Result<Option<FuncId>> {
    let program = unit.program;
    let statics = program.globals.iter().filter(|(_, global)| {
        global.kind == GlobalKind::Static
            && is_wanted(global)
            && needs_initialization(program, global)
    });
    let mut statics: Vec<_> = statics.map(|(id, _)| id).collect();
    statics.sort_by_key(|&id| program.globals[id].defined_after);
    if statics.is_empty() {
        return Ok(None);
    }
    let function = add_function(module, "initialize.globals", TypeId::VOID, &[], Span::NONE);
    define(unit, module, function, |generator| {
        generator.enter_initializer();
        statics
            .iter()
            .try_for_each(|&id| generator.initialize_global(id))?;
        generator.builder.ret(None);
        Ok(())
    })?;
    define_pending(unit, module)?;
    Ok(Some(function))
}

/// Lists a function in `@llvm.global_ctors`.
pub fn list_constructor(module: &mut Module, function: FuncId) {
    let record = module
        .types
        .literal_struct(&[TypeId::I32, TypeId::PTR, TypeId::PTR], false);
    let fields = [
        module.const_i32(CONSTRUCTOR_PRIORITY),
        module.function_address(function),
        module.const_zero(TypeId::PTR),
    ];
    let only = module.const_aggregate(record, &fields);
    let list = module.types.array(record, 1);
    let initializer = module.const_aggregate(list, &[only]);
    let name = Name::Text(module.symbols.intern("llvm.global_ctors"));
    let header = Header::new(name, Linkage::Appending);
    module.add_global(ir::Global::new(header, list, 0, Some(initializer)));
}
