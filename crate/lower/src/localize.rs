//! `dxil-localize-globals`: an entry's small static globals become its locals, so that `sroa` can
//! promote them.
//!
//! It needs calls to be inlined. It leaves no handle or pointer in a global that only entries use.
//! Each thread has its own copy of a static global, so nothing changes but the place.
//!
//! ```text
//! @total = internal global i32 7          %total = alloca i32
//! %old = load i32, ptr @total         =>  store i32 7, ptr %total
//!                                         %old = load i32, ptr %total
//! ```

use dxil::analysis::leaves::holds_references;
use dxil::shader_info::is_entry;
use ir::{
    Builder, ConstId, ConstKind, EntitySet, Flags, FuncId, GlobalId, Linkage, Module, Name, Op,
    Opcodes, Type, TypeId, Value, Values, Visibility,
};
use rustc_hash::FxHashMap;
use source::Result;

use crate::Context;
use crate::global_uses::{constants_naming, reachable_globals};

/// A larger array of numbers is likely indexed, and as a global it needs no code to get its first
/// value.
const SMALL_BYTES: u64 = 256;
/// A struct of smaller parts falls apart into them. One of this size can hold a whole cbuffer.
const STRUCT_BYTES: u64 = 65536;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    let entries = uncalled_entries(module);
    let candidates = candidates(module);
    let shared = shared_globals(module, &entries, &candidates);
    let localized = constants_naming(module, |global| {
        candidates.contains(global) && !shared.contains(global)
    });
    for entry in module.functions.keys().filter(|&id| entries.contains(id)) {
        module.edit_body(entry, &mut |builder| {
            let localizer = Localizer {
                localized: &localized,
                values: FxHashMap::default(),
                uninitialized: Vec::new(),
            };
            localizer.run(builder);
            Ok(())
        })?;
    }
    Ok(())
}

fn uncalled_entries(module: &Module) -> EntitySet<FuncId> {
    let called = module.called_functions();
    let mut entries = EntitySet::new();
    for (id, _) in module.bodies() {
        if is_entry(module, id) && !called.contains(id) {
            entries.insert(id);
        }
    }
    entries
}

/// The globals that move if only entries use them.
fn candidates(module: &Module) -> EntitySet<GlobalId> {
    let holds_references = holds_references(module);
    let early_handles = cbuffers_loaded_before_stored(module);
    let triple = module.triple.as_deref().unwrap_or_default();
    let is_library = triple.ends_with("-library");
    let mut candidates = EntitySet::new();
    for (id, global) in module.globals.iter() {
        let linkage = global.header.linkage;
        let is_static =
            global.space == 0 && global.initializer.is_some() && linkage != Linkage::Appending;
        let is_exported =
            is_library && !linkage.is_local() && global.header.visibility == Visibility::Default;
        let is_worth_moving = holds_references[global.ty.index()]
            || (!global.is_constant && has_small_parts(module, global.ty));
        if is_static && is_worth_moving && !is_exported && !early_handles.contains(id) {
            candidates.insert(id);
        }
    }
    candidates
}

fn has_small_parts(module: &Module, ty: TypeId) -> bool {
    let size = module.types.size(ty);
    match &module.types[ty] {
        Type::Struct { fields, .. } if size > SMALL_BYTES => {
            size <= STRUCT_BYTES && fields.iter().all(|&field| has_small_parts(module, field))
        }
        _ => size <= SMALL_BYTES,
    }
}

/// Clang binds `$Globals` after the initializers that read it. Such a handle is left to
/// `dxil-forward-handle-accesses`, which does not mind the order.
fn cbuffers_loaded_before_stored(module: &Module) -> EntitySet<GlobalId> {
    let mut stored = EntitySet::new();
    let mut loaded_early = EntitySet::new();
    for (_, body) in module.bodies() {
        for inst in body.insts_of(Opcodes::ACCESS) {
            let op = body[inst].op;
            if let Some(pointer) = op.accessed_operand()
                && let Some(global) = module.as_global(body.operand(inst, pointer))
                && let Type::Target { name, .. } = module.types[module.globals[global].ty]
                && module.symbols.is(name, "dx.CBuffer")
            {
                if matches!(op, Op::Store { .. }) {
                    stored.insert(global);
                } else if !stored.contains(global) {
                    loaded_early.insert(global);
                }
            }
        }
    }
    loaded_early
}

/// The globals that can be reached from a function that is no entry, or from a global that stays.
fn shared_globals(
    module: &Module,
    entries: &EntitySet<FuncId>,
    candidates: &EntitySet<GlobalId>,
) -> EntitySet<GlobalId> {
    let mut roots = Vec::new();
    for (id, body) in module.bodies() {
        if !entries.contains(id) {
            roots.extend(body.constant_operands());
        }
    }
    for (id, global) in module.live_globals() {
        if !candidates.contains(id) && global.header.linkage != Linkage::Appending {
            roots.extend(global.initializer);
        }
    }
    reachable_globals(module, roots)
}

/// Moves the globals into one entry.
struct Localizer<'a> {
    /// The constants that are, or are made from, the address of a global that moves.
    localized: &'a EntitySet<ConstId>,
    /// The instruction that stands for each such constant in this entry.
    values: FxHashMap<ConstId, Value>,
    /// The allocas whose initializer is still to be stored.
    uninitialized: Vec<(Value, ConstId)>,
}

impl Localizer<'_> {
    fn run(mut self, builder: &mut Builder) {
        for inst in builder.body.inst_list() {
            for index in 0..builder.body.operands(inst).len() {
                if let Some(constant) = builder.body.operand(inst, index).as_const()
                    && self.localized.contains(constant)
                {
                    builder.span = builder.body[inst].span;
                    let value = self.materialize(builder, constant);
                    builder.body.set_operand(inst, index, value);
                }
            }
        }
        while let Some((alloca, initializer)) = self.uninitialized.pop() {
            let value = self.materialize(builder, initializer);
            builder.store(value, alloca);
        }
    }

    /// Computes a constant with instructions, ahead of all that the function had.
    fn materialize(&mut self, builder: &mut Builder, constant: ConstId) -> Value {
        if !self.localized.contains(constant) {
            return constant.into();
        }
        if let Some(&value) = self.values.get(&constant) {
            return value;
        }
        let mut operands = Values::new();
        for operand in builder.module.const_operands(constant).to_vec() {
            operands.push(self.materialize(builder, operand));
        }
        let ty = builder.type_of(constant);
        let value = match builder.module.constants[constant].kind {
            ConstKind::Global(global) => self.alloca_for(builder, global),
            ConstKind::Expr { op, flags, .. } => builder.insert(op, ty, flags, &operands).into(),
            _ => builder.compose(ty, &operands),
        };
        self.values.insert(constant, value);
        value
    }

    fn alloca_for(&mut self, builder: &mut Builder, id: GlobalId) -> Value {
        let global = &builder.module.globals[id];
        let name = global.header.name.symbol().map_or(Name::None, Name::Text);
        let op = Op::Alloca {
            allocated: global.ty,
            align: global.header.align,
        };
        let alloca = builder.insert(op, TypeId::PTR, Flags::empty(), &[]);
        builder.body.set_name(alloca, name);
        if let Some(initializer) = builder.module.globals[id].initializer
            && !builder.module.is_undefined(initializer)
        {
            self.uninitialized.push((alloca.into(), initializer));
        }
        alloca.into()
    }
}
