//! Generates a whole module: its entries, and all that they reach.

use cranelift_entity::SecondaryMap;
use dxil::root_signature::{RootSignature, RootSignatureVersion};
use dxil::shader_info::{EntryInfo, LowPrecision, ShaderInfo};
use dxil::{ShaderModel, Stage};
use ir::{FuncId, Global, Header, Linkage, Module, Name, TypeId};
use source::{Code, Diagnostic, Result, Setting, Span, fail};

use super::bindings::Bindings;
use super::entries::Interface;
use super::generator::{add_function, define};
use super::globals::needs_initialization;
use super::properties::{partitioning, read_attributes, required, stated_stage};
use super::unit::Unit;
use crate::options::Options;
use crate::program::{Direction, FunctionId, GlobalKind, Program};
use crate::types::layout::{Layout, Packing};
use crate::types::table::Type;

/// Clang's, in which a vector is aligned as its scalars are.
const DATA_LAYOUT: &str =
    "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

/// The priority that clang gives a constructor.
const CONSTRUCTOR_PRIORITY: u32 = 65535;

/// Generates the module, and gives the facts about it for the caller to complete and write.
pub fn generate(
    program: &Program,
    options: &Options,
    model: ShaderModel,
) -> Result<(Module, ShaderInfo)> {
    let mut module = Module::default();
    module.data_layout = Some(DATA_LAYOUT.into());
    module.lay_out()?;
    let mut rows = Layout::new(Packing::Rows);
    let mut unit = Unit {
        program,
        options,
        model,
        bindings: Bindings::of(program, options, &mut rows)?,
        rows,
        scalar_layout: Layout::new(Packing::Scalar),
        ports: Vec::new(),
        partitioning: None,
        dispatched_bytes: 0,
        instances: Default::default(),
        pending: Default::default(),
        uses_waves: wave_users(program),
        globals: SecondaryMap::new(),
        guards: SecondaryMap::new(),
        structs: Default::default(),
        intrinsics: Default::default(),
    };
    let mut info = ShaderInfo::new(model);
    info.low_precision = Some(if options.has_16_bit_types {
        LowPrecision::Native
    } else {
        LowPrecision::Minimum
    });
    if model.is_library() {
        return fail(
            Code::Unsupported,
            Span::NONE,
            "dxil-prep does not compile libraries from HLSL",
        );
    }
    let id = find_entry(program, options)?;
    info.entries
        .push(entry(&mut unit, &mut module, id, model.stage)?);
    if let Some(attribute) = program.functions[id].attribute("rootsignature") {
        info.root_signature = Some(root_signature(attribute.text(), attribute.span)?);
    }
    constructor(&mut unit, &mut module)?;
    Ok((module, info))
}

pub fn root_signature(text: &str, span: Span) -> Result<RootSignature> {
    let parsed = RootSignature::parse(text, RootSignatureVersion::default());
    let mut root_signature =
        parsed.map_err(|error| error.map(&|diagnostic| diagnostic.span = span))?;
    root_signature.place_at(span);
    Ok(root_signature)
}

/// The functions of this name that are defined, and are no methods or templates.
fn definitions_named<'p>(
    program: &'p Program,
    name: &'p str,
) -> impl Iterator<Item = FunctionId> + 'p {
    let functions = program.functions.iter();
    functions.filter_map(move |(id, function)| {
        let is_plain =
            function.owner.is_none() && !function.is_template_instance && function.body.is_some();
        (is_plain && function.name == name).then_some(id)
    })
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
    let mut interface = Interface::new(EntryInfo::new(wrapper, stage));
    read_attributes(function, &mut interface.entry)?;
    define(unit, module, wrapper, |generator| {
        generator.wrapper(id, &mut interface)
    })?;
    if stage == Stage::Hull {
        unit.partitioning = Some(partitioning(function)?);
        interface.entry.tessellation.patch_function =
            Some(patch_function(unit, module, id, &mut interface)?);
    }
    define_pending(unit, module)?;
    if stage == Stage::Amplification {
        interface.entry.payload_bytes = unit.dispatched_bytes;
    }
    interface.entry.signatures = Some(interface.signatures);
    Ok(interface.entry)
}

fn patch_function(
    unit: &mut Unit,
    module: &mut Module,
    hull: FunctionId,
    interface: &mut Interface,
) -> Result<FuncId> {
    let program = unit.program;
    let attribute = required(&program.functions[hull], "patchconstantfunc", Stage::Hull)?;
    // Of its overloads, DXC takes the last that gives anything.
    let has_outputs = |&id: &FunctionId| {
        let function = &program.functions[id];
        function.result != Type::Void
            || function
                .parameters
                .iter()
                .any(|parameter| parameter.direction != Direction::In)
    };
    let Some(id) = definitions_named(program, attribute.text())
        .filter(has_outputs)
        .last()
    else {
        return fail(
            Code::Undefined,
            attribute.span,
            format!("there is no patch constant function `{}`", attribute.text()),
        );
    };
    let wrapper = add_function(
        module,
        attribute.text(),
        TypeId::VOID,
        &[],
        program.functions[id].span,
    );
    interface.is_patch_function = true;
    define(unit, module, wrapper, |generator| {
        generator.wrapper(id, interface)
    })?;
    Ok(wrapper)
}

fn define_pending(unit: &mut Unit, module: &mut Module) -> Result<()> {
    while let Some((instance, function)) = unit.pending.pop_front() {
        define(unit, module, function, |generator| {
            generator.function_body(instance)
        })?;
    }
    Ok(())
}

/// Lists a function in `@llvm.global_ctors` that initializes the static globals, in order.
fn constructor(unit: &mut Unit, module: &mut Module) -> Result<()> {
    let program = unit.program;
    let statics = program.globals.iter().filter(|(_, global)| {
        global.kind == GlobalKind::Static && needs_initialization(program, global)
    });
    let statics: Vec<_> = statics.map(|(id, _)| id).collect();
    if statics.is_empty() {
        return Ok(());
    }
    let function = add_function(module, "initialize.globals", TypeId::VOID, &[], Span::NONE);
    define(unit, module, function, |generator| {
        statics
            .iter()
            .try_for_each(|&id| generator.initialize_global(id))?;
        generator.builder.ret(None);
        Ok(())
    })?;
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
    let header = Header::new(
        Name::Text(module.symbols.intern("llvm.global_ctors")),
        Linkage::Appending,
    );
    module.add_global(Global::new(header, list, 0, Some(initializer)));
    define_pending(unit, module)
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
