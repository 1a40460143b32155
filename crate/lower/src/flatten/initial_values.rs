//! Groupshared memory starts undefined in DXIL, so an entry stores the initial values itself.
//!
//! The threads of the group share the elements of each array between them, and then meet at a
//! barrier.

use dxil::Dialect;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::shader_info::{names, stage_of};
use ir::{
    BinaryOp, Builder, ConstId, ConstKind, Flags, FuncId, Global, Header, InstId, IntPredicate,
    Linkage, Module, Name, Op, Opcodes, Position, Type, TypeId, Value,
};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostic, Result, Span};

use super::layout::Layout;
use super::variables::{FunctionAccesses, Variable};

/// One array or scalar of a groupshared variable, and what it must hold at first.
pub struct InitialValue {
    /// The number of the variable.
    variable: usize,
    target: Value,
    ty: TypeId,
    source: Source,
}

enum Source {
    /// The value of every element.
    Splat(ConstId),
    /// The address of a constant array like the target.
    Table(ConstId),
}

/// The initializer of a groupshared variable, if the program may depend on it.
pub fn required(module: &Module, variable: &Variable) -> Option<ConstId> {
    let initializer = module.globals[module.as_global(variable.base)?].initializer?;
    if !variable.is_shared {
        return None;
    }
    // Clang writes zero for a `groupshared` variable, which in HLSL has no initial value.
    let counts_zero = !Dialect::of(module).is_clang();
    has_contents(module, initializer, counts_zero).then_some(initializer)
}

fn has_contents(module: &Module, constant: ConstId, counts_zero: bool) -> bool {
    match &module.constants[constant].kind {
        ConstKind::Aggregate(members) => members
            .iter()
            .any(|&member| has_contents(module, member, counts_zero)),
        _ => !module.is_undefined(constant) && (counts_zero || !module.is_zero(constant)),
    }
}

impl InitialValue {
    /// `contents` is the value of array number `array` in the layout.
    pub fn new(
        module: &mut Module,
        variable: usize,
        layout: &Layout,
        array: usize,
        contents: ConstId,
    ) -> InitialValue {
        let array = &layout.arrays[array];
        let source = if array.ty == array.element {
            Source::Splat(contents)
        } else if module.is_zero(contents) {
            Source::Splat(module.const_zero(array.element))
        } else {
            let name = Name::Text(module.symbols.intern("initial"));
            let header = Header::new(name, Linkage::Internal);
            let mut table = Global::new(header, array.ty, 0, Some(contents));
            table.is_constant = true;
            let table = module.add_global(table);
            Source::Table(module.global_address(table))
        };
        InitialValue {
            variable,
            target: array.base,
            ty: array.ty,
            source,
        }
    }
}

pub fn cannot_store(span: Span) -> Diagnostic {
    let message = "this groupshared variable has an initial value, which only a compute entry \
                   can store, and code outside such an entry uses it";
    let help = "make its initializer `undef`, store the value in the entry, \
                and then use a barrier with group sync";
    Diagnostic::error(Code::Memory, message).at(span).help(help)
}

/// Stores, at the start of the function, the initial values of the variables that it accesses.
pub fn store_at_entry(
    builder: &mut Builder,
    function: &FunctionAccesses,
    values: &[InitialValue],
) -> Result<()> {
    let accessed: FxHashSet<usize> = function
        .accesses
        .iter()
        .filter_map(|access| access.variable)
        .collect();
    let values: Vec<_> = values
        .iter()
        .filter(|value| accessed.contains(&value.variable))
        .collect();
    let Some(first) = values.first() else {
        return Ok(());
    };
    builder.span = match builder.module.as_global(first.target) {
        Some(global) => builder.module.globals[global].header.span,
        None => builder.module.functions[function.id].header.span,
    };
    let stage = stage_of(builder.module, function.id)?;
    if !stage.is_some_and(|stage| stage.has_thread_groups()) {
        return Err(cannot_store(builder.span).into());
    }
    let Some(start) = first_after_allocas(builder) else {
        return Ok(());
    };
    let mut intrinsics = Intrinsics::of(builder.module);
    builder.at(Position::Before(start));
    let thread = intrinsics.call(builder, Intrinsic::FlatThreadIdInGroup, TypeId::I32, &[]);
    let Some(entry) = builder.body.block_of(start) else {
        return Ok(());
    };
    let Some(rest) = builder.body.split_before(start) else {
        return Ok(());
    };
    let threads = group_size(builder.module, function.id);
    builder.at_end(entry);
    for value in values {
        store_share(builder, value, thread, threads);
        builder.check_growth()?;
    }
    intrinsics.call(builder, Intrinsic::GroupBarrierSync, TypeId::VOID, &[]);
    builder.branch(rest);
    Ok(())
}

/// Gathers the allocas, which must stay in the entry block, at its start.
fn first_after_allocas(builder: &mut Builder) -> Option<InstId> {
    let body = &mut *builder.body;
    let start = body
        .block_insts(body.entry_block()?)
        .find(|&inst| !body.is(inst, Opcodes::ALLOCA))?;
    for alloca in body.inst_list_of(Opcodes::ALLOCA) {
        body.place(alloca, Position::Before(start));
    }
    Some(start)
}

/// The threads in an entry's group. A count that is missing or malformed is taken as 1, since
/// `dxil-translate-metadata` refuses it later.
fn group_size(module: &Module, entry: FuncId) -> u32 {
    let counts = module
        .string_attribute(module.functions[entry].attributes, names::THREADS)
        .unwrap_or_default();
    counts
        .split(',')
        .map(|count| count.trim().parse().unwrap_or(1))
        .fold(1, u32::saturating_mul)
}

/// Each thread stores the element with its own number, and every `threads`-th after it. The builder
/// is at the end of an open block, before and after.
fn store_share(builder: &mut Builder, value: &InitialValue, thread: Value, threads: u32) {
    let Position::End(before) = builder.position else {
        return;
    };
    let length = builder.module.types.member_count(value.ty).unwrap_or(1);
    let storing = builder.body.add_block_after(before);
    let after = builder.body.add_block_after(storing);
    let has_share = builder.icmp_int(IntPredicate::Ult, thread, length);
    builder.branch_if(has_share, storing, after);
    builder.at_end(storing);
    if length <= threads.into() {
        store_element(builder, value, thread);
        builder.branch(after);
    } else {
        let index = builder.phi(storing, TypeId::I32);
        store_element(builder, value, index.into());
        let next = builder.binary_int(BinaryOp::Add, index.into(), threads.into());
        let has_more = builder.icmp_int(IntPredicate::Ult, next, length);
        builder.branch_if(has_more, storing, after);
        builder.body.add_incoming(index, thread, before);
        builder.body.add_incoming(index, next, storing);
    }
    builder.at_end(after);
}

fn store_element(builder: &mut Builder, value: &InitialValue, index: Value) {
    let contents = match value.source {
        Source::Splat(contents) => contents.into(),
        Source::Table(table) => {
            let pointer = element_pointer(builder, value.ty, table.into(), index);
            let element = builder.module.types.innermost_element(value.ty);
            builder.load(element, pointer)
        }
    };
    let pointer = element_pointer(builder, value.ty, value.target, index);
    builder.store(contents, pointer);
}

/// A scalar is its own only element.
fn element_pointer(builder: &mut Builder, ty: TypeId, base: Value, index: Value) -> Value {
    if !matches!(builder.module.types[ty], Type::Array { .. }) {
        return base;
    }
    let operands = [base, builder.i32(0), index];
    let op = Op::Gep { source: ty };
    let gep = builder.insert(op, builder.type_of(base), Flags::INBOUNDS, &operands);
    gep.into()
}
