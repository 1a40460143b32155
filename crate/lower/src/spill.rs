//! `dxil-spill-structs`: takes a library's structs apart and puts them together in memory.
//!
//! Libraries pass a matrix by value, as a struct. DXIL has no `insertvalue`, and allows
//! `extractvalue` only on the results of its operations. The pass runs after all that would put
//! the memory back into registers.
//!
//! ```text
//! %row = extractvalue %M %m, 0, 1   =>   store %M %m, ptr %slot
//!                                        %at = getelementptr %M, ptr %slot, i32 0, i32 0, i32 1
//!                                        %row = load <3 x float>, ptr %at
//! ```

use dxil::shader_info::is_library;
use ir::{Builder, InstId, Module, Op, Type, TypeId, Value, Values};
use rustc_hash::FxHashMap;
use source::Result;

use crate::context::Context;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    if !is_library(module) {
        return Ok(());
    }
    module.edit_bodies(&mut |builder| {
        let mut slots = FxHashMap::default();
        // The users of an instruction come first, so that it is unused if they were rewritten.
        for inst in builder.body.inst_list().into_iter().rev() {
            match builder.body[inst].op {
                Op::InsertValue | Op::ExtractValue if builder.body.users(inst).next().is_none() => {
                    builder.body.erase(inst)
                }
                Op::InsertValue => put_together(builder, inst),
                Op::ExtractValue => take_apart(builder, inst, &mut slots),
                _ => {}
            }
        }
        builder.check_growth()
    })
}

fn is_user_struct(module: &Module, ty: TypeId) -> bool {
    matches!(module.types[ty], Type::Struct { name: Some(name), .. }
        if !module.symbols.text(name).starts_with("dx."))
}

/// The operands of a value, if it is an instruction with this opcode.
fn operands_if(builder: &Builder, value: Value, op: Op) -> Option<Values> {
    let inst = value
        .as_inst()
        .filter(|&inst| builder.body[inst].op == op)?;
    Some(builder.body.operand_list(inst))
}

fn member(builder: &mut Builder, ty: TypeId, slot: Value, path: &[Value]) -> Value {
    let zero = builder.i32(0);
    builder.gep(ty, slot, &[&[zero], path].concat())
}

fn put_together(builder: &mut Builder, inst: InstId) {
    let ty = builder.type_of(inst);
    if !is_user_struct(builder.module, ty) {
        return;
    }
    let slot = builder.before(inst).alloca(ty);
    // A member is stored after the whole that it is inserted into.
    let mut pending = vec![(Value::from(inst), Values::new())];
    while let Some((value, path)) = pending.pop() {
        if let Some(operands) = operands_if(builder, value, Op::InsertValue) {
            pending.push((operands[1], [&path, &operands[2..]].concat().into()));
            pending.push((operands[0], path));
        } else if !builder.module.is_undefined(value) {
            let pointer = member(builder, ty, slot, &path);
            builder.store(value, pointer);
        }
    }
    let whole = builder.load(ty, slot);
    builder.replace(inst, whole);
}

/// `slots` holds the memory in which each struct is stored.
fn take_apart(builder: &mut Builder, inst: InstId, slots: &mut FxHashMap<Value, Value>) {
    let mut whole = Value::from(inst);
    let mut path = Values::new();
    while let Some(operands) = operands_if(builder, whole, Op::ExtractValue) {
        path.insert_from_slice(0, &operands[1..]);
        whole = operands[0];
    }
    let ty = builder.type_of(whole);
    if !is_user_struct(builder.module, ty) {
        return;
    }
    let slot = *slots.entry(whole).or_insert_with(|| {
        match whole.as_inst() {
            Some(definition) => builder.after(definition),
            None => builder.at_function_start(),
        };
        let slot = builder.alloca(ty);
        builder.store(whole, slot);
        slot
    });
    let pointer = member(builder.before(inst), ty, slot, &path);
    let value = builder.load(builder.type_of(inst), pointer);
    builder.replace(inst, value);
}
