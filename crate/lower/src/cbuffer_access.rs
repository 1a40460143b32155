//! `dxil-cbuffer-access`: the globals that stand for a cbuffer's members become pointers into its
//! handle.
//!
//! `!hlsl.cbs` pairs them with the global that holds the handle. `dxil-resource-access` makes the
//! row loads.
//!
//! ```text
//! %v = load float, ptr addrspace(2) @scale
//!   =>
//! %h = load target("dx.CBuffer", %T), ptr @Constants.cb
//! %p = call ptr addrspace(2) @llvm.dx.resource.getpointer(%h, i32 16)
//! %v = load float, ptr addrspace(2) %p
//! ```

use dxil::ResourceKind;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::resources::{Contents, HandleType};
use ir::{
    Builder, ConstId, ConstKind, Constant, EntitySet, GlobalId, Module, Op, SecondaryMap, TypeId,
    Value, Values,
};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Result, fail};

use crate::Context;
use crate::cbuffer_records::{RECORDS, as_global};
use crate::global_uses::constants_naming;

const CBUFFER_SPACE: u32 = 2;

/// Where a member lies: the global that holds its cbuffer's handle, and its offset in bytes.
#[derive(Clone, Copy)]
struct Member {
    handle: GlobalId,
    offset: u32,
}

type Members = SecondaryMap<GlobalId, Option<Member>>;

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let members = read_records(module)?;
    module.remove_named_metadata(RECORDS);
    // A global that looks like a member but has no record is refused where it is used.
    let member_constants = constants_naming(module, |id| {
        let global = &module.globals[id];
        members[id].is_some() || (global.space == CBUFFER_SPACE && global.initializer.is_none())
    });
    let mut rewriter = Rewriter {
        members,
        member_constants,
        intrinsics: Intrinsics::of(module),
    };
    module.edit_bodies(&mut |builder| rewriter.rewrite(builder))
}

fn read_records(module: &Module) -> Result<Members> {
    let mut members = Members::new();
    for &record in module.named_operands(RECORDS) {
        let span = module.metadata.span(record);
        let Some([handle, globals @ ..]) = module.metadata.operands(record) else {
            continue;
        };
        // The optimizer leaves `null` for a global that it has removed.
        let Some(handle) = as_global(module, *handle) else {
            continue;
        };
        let handle_type = HandleType::of(module, module.globals[handle].ty, span)?;
        let fields =
            Contents::new(module, handle_type.contents, ResourceKind::CBuffer).members(module);
        if handle_type.properties.kind != ResourceKind::CBuffer || fields.len() < globals.len() {
            let message =
                "a record of `!hlsl.cbs` is a cbuffer's handle, then a global for each field";
            return fail(Code::Resource, span, message);
        }
        for (&global, (_, offset)) in globals.iter().zip(fields) {
            if let Some(global) = as_global(module, global) {
                let offset = offset as u32;
                members[global] = Some(Member { handle, offset });
            }
        }
    }
    Ok(members)
}

struct Rewriter {
    members: Members,
    /// The constants in which a member's address occurs.
    member_constants: EntitySet<ConstId>,
    intrinsics: Intrinsics,
}

impl Rewriter {
    fn rewrite(&mut self, builder: &mut Builder) -> Result<()> {
        // Every edge from one block must give a phi the same value.
        let mut on_edges = FxHashMap::default();
        for inst in builder.body.inst_list() {
            let operands = builder.body.operand_list(inst);
            for (index, operand) in operands.iter().enumerate() {
                let Some(constant) = operand.as_const() else {
                    continue;
                };
                if !self.member_constants.contains(constant) {
                    continue;
                }
                builder.before(inst);
                let value = if builder.body[inst].op == Op::Phi
                    && let Some(from) = operands[index + 1].as_block()
                {
                    builder.position = builder.body.before_terminator(from);
                    let value = match on_edges.get(&(constant, from)) {
                        Some(&known) => known,
                        None => self.materialize(builder, constant)?,
                    };
                    on_edges.insert((constant, from), value);
                    value
                } else {
                    self.materialize(builder, constant)?
                };
                builder.body.set_operand(inst, index, value);
            }
        }
        Ok(())
    }

    /// Computes a constant with instructions, if a member's address occurs in it.
    fn materialize(&mut self, builder: &mut Builder, constant: ConstId) -> Result<Value> {
        if !self.member_constants.contains(constant) {
            return Ok(constant.into());
        }
        let Constant { ty, kind } = builder.module.constants[constant].clone();
        let mut operands = Values::new();
        for operand in builder.module.const_operands(constant).to_vec() {
            operands.push(self.materialize(builder, operand)?);
        }
        Ok(match kind {
            ConstKind::Global(global) => self.member_pointer(builder, global, ty)?,
            ConstKind::Expr { op, flags, .. } => builder.insert(op, ty, flags, &operands).into(),
            _ => builder.compose(ty, &operands),
        })
    }

    fn member_pointer(
        &mut self,
        builder: &mut Builder,
        global: GlobalId,
        ty: TypeId,
    ) -> Result<Value> {
        let Some(Member { handle, offset }) = self.members[global] else {
            let name = builder.module.global_name(global);
            let message = format!("`{name}` is in a cbuffer's address space, but in no cbuffer");
            let help = "list it in `!hlsl.cbs`, after the global that holds the cbuffer's handle";
            let error = Diagnostic::error(Code::Resource, message);
            return Err(error.at(builder.span).help(help).into());
        };
        let address = builder.module.global_address(handle);
        let handle = builder.load(builder.module.globals[handle].ty, address.into());
        let args = [handle, builder.i32(offset)];
        Ok(self
            .intrinsics
            .call(builder, Intrinsic::GetPointer, ty, &args))
    }
}
