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

use rustc_hash::FxHashMap;

use crate::Context;
use dxil::analysis::leaves::holds_references;
use ir::*;
use source::Result;

/// A larger global of numbers is likely indexed, and as a global it needs no code to get its first
/// value.
const SMALL_BYTES: u64 = 256;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if module.has_typed_pointers {
        return Ok(());
    }
    let mut is_local = candidates(module);
    if !is_local.contains(&true) {
        return Ok(());
    }
    keep_early_handles(module, &mut is_local);
    let entries = keep_shared_globals(module, &mut is_local);
    let mut names_local = vec![false; module.constants.len()];
    for (id, constant) in module.constants.iter() {
        names_local[id.index()] = match constant.kind {
            ConstKind::Global(global) => is_local[global.index()],
            _ => module
                .const_operands(id)
                .iter()
                .any(|operand| names_local[operand.index()]),
        };
    }
    for entry in entries {
        module.edit_body(entry, &mut |builder| {
            Localizer {
                names_local: &names_local,
                values: FxHashMap::default(),
                unfilled: Vec::new(),
            }
            .run(builder);
            Ok(())
        })?;
    }
    Ok(())
}

fn candidates(module: &Module) -> Vec<bool> {
    let holds_references = holds_references(module);
    let is_library = module
        .triple
        .as_deref()
        .is_some_and(|triple| triple.ends_with("-library"));
    let is_candidate = |(_, global): (GlobalId, &Global)| {
        let Header {
            linkage,
            visibility,
            ..
        } = global.header;
        let is_exported = is_library && !linkage.is_local() && visibility == Visibility::Default;
        let is_small = !global.is_constant && module.types.size(global.ty) <= SMALL_BYTES;
        (is_small || holds_references[global.ty.index()])
            && global.space == 0
            && global.initializer.is_some()
            && !is_exported
            && linkage != Linkage::Appending
    };
    module.globals.iter().map(is_candidate).collect()
}

/// Clang binds `$Globals` after the initializers that read it. `dxil-forward-handle-accesses` does
/// not mind the order.
fn keep_early_handles(module: &Module, is_local: &mut [bool]) {
    let is_cbuffer = |global: &GlobalId| match module.types[module.globals[*global].ty] {
        Type::Target { name, .. } => module.symbols.is(name, "dx.CBuffer"),
        _ => false,
    };
    let mut is_stored = vec![false; is_local.len()];
    for (_, body) in module.bodies() {
        for inst in body.insts_of(Opcodes::ACCESS) {
            let pointer = body[inst]
                .op
                .accessed_operand()
                .map(|index| body.operand(inst, index));
            if let Some(global) = pointer
                .and_then(|pointer| module.as_global(pointer))
                .filter(is_cbuffer)
            {
                is_stored[global.index()] |= matches!(body[inst].op, Op::Store { .. });
                is_local[global.index()] &= is_stored[global.index()];
            }
        }
    }
}

/// Clears the candidates that anything but an entry can reach, and gives the entries.
fn keep_shared_globals(module: &Module, is_local: &mut [bool]) -> Vec<FuncId> {
    let called = module.called_functions();
    let (mut entries, mut pending) = (Vec::new(), Vec::new());
    for (id, body) in module.bodies() {
        if !called.contains(id)
            && module
                .string_attribute(module.functions[id].attributes, "hlsl.shader")
                .is_some()
        {
            entries.push(id);
        } else {
            pending.extend(
                body.insts()
                    .flat_map(|inst| body.operands(inst))
                    .filter_map(|value| value.as_const()),
            );
        }
    }
    for (id, global) in module.live_globals() {
        pending.extend(
            global
                .initializer
                .filter(|_| !is_local[id.index()] && global.header.linkage != Linkage::Appending),
        );
    }
    let mut is_seen = vec![false; module.constants.len()];
    while let Some(constant) = pending.pop() {
        if !std::mem::replace(&mut is_seen[constant.index()], true) {
            pending.extend(module.const_operands(constant));
            if let Some(global) = module.as_global(constant) {
                is_local[global.index()] = false;
                pending.extend(module.globals[global].initializer);
            }
        }
    }
    entries
}

struct Localizer<'a> {
    /// Whether each constant is, or is made from, the address of a global that moves.
    names_local: &'a [bool],
    /// The instruction that stands for each such constant in this entry.
    values: FxHashMap<Value, Value>,
    /// Allocas that still need their first value.
    unfilled: Vec<(Value, ConstId)>,
}

impl Localizer<'_> {
    fn run(mut self, builder: &mut Builder) {
        for inst in builder.body.inst_list() {
            for index in 0..builder.body.operands(inst).len() {
                let old = builder.body.operand(inst, index);
                if let Some(constant) = old
                    .as_const()
                    .filter(|constant| self.names_local[constant.index()])
                {
                    builder.span = builder.body[inst].span;
                    let new = self.value_of(builder, constant);
                    builder.body.set_operand(inst, index, new);
                }
            }
        }
        while let Some((alloca, initializer)) = self.unfilled.pop() {
            let value = self.value_of(builder, initializer);
            builder.store(value, alloca);
        }
    }

    /// Spells a constant as instructions, ahead of all that the function had.
    fn value_of(&mut self, builder: &mut Builder, constant: ConstId) -> Value {
        if self.names_local.get(constant.index()) != Some(&true) {
            return constant.into();
        } else if let Some(&value) = self.values.get(&constant.into()) {
            return value;
        }
        let operands = builder.module.const_operands(constant).to_vec();
        let operands: Values = operands
            .iter()
            .map(|&operand| self.value_of(builder, operand))
            .collect();
        let value = match builder.module.constants[constant] {
            Constant {
                kind: ConstKind::Global(global),
                ..
            } => self.alloca_for(builder, global),
            Constant {
                kind: ConstKind::Expr { op, flags, .. },
                ty,
            } => builder.insert(op, ty, flags, &operands).into(),
            Constant { ty, .. } => builder.compose(ty, &operands),
        };
        self.values.insert(constant.into(), value);
        value
    }

    fn alloca_for(&mut self, builder: &mut Builder, global: GlobalId) -> Value {
        let Global {
            ty,
            initializer,
            header: Header { name, align, .. },
            ..
        } = builder.module.globals[global];
        let alloca = builder.insert(
            Op::Alloca {
                allocated: ty,
                align,
            },
            TypeId::PTR,
            Flags::empty(),
            &[],
        );
        builder
            .body
            .set_name(alloca, name.symbol().map_or(Name::None, Name::Text));
        let initializer =
            initializer.filter(|&initializer| !builder.module.is_undefined(initializer));
        self.unfilled
            .extend(initializer.map(|initializer| (Value::from(alloca), initializer)));
        alloca.into()
    }
}
