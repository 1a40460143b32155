//! `dxil-cbuffer-access`: the globals that stand for a cbuffer's members become pointers into its
//! handle.
//!
//! `!hlsl.cbs` pairs them with the global that holds the handle. `dxil-resource-access` makes the
//! row loads.
//!
//! ```text
//! %v = load float, ptr addrspace(2) @scale  =>  %h = load target("dx.CBuffer", %T), ptr @Constants.cb
//!                                               %p = call ptr addrspace(2) @llvm.dx.resource.getpointer(%h, i32 16)
//!                                               %v = load float, ptr addrspace(2) %p
//! ```

use super::Context;
use dxil::ResourceKind;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::resources::{Contents, HandleType};
use ir::*;
use source::{Code, Diagnostic, Result, fail};

const RECORDS: &str = "hlsl.cbs";
const CBUFFER_SPACE: u32 = 2;

#[derive(Clone, Copy)]
struct Member {
    handle: GlobalId,
    offset: u32,
}

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let members = read_records(module)?;
    module.remove_named_metadata(RECORDS);
    let is_member = |global: &Global| global.space == CBUFFER_SPACE && global.initializer.is_none();
    if !module
        .live_globals()
        .any(|(id, global)| members[id.index()].is_some() || is_member(global))
    {
        return Ok(());
    }
    // Operands have lower ids than the constants that hold them.
    let mut names_member = Vec::with_capacity(module.constants.len());
    for id in module.constants.keys() {
        let global = module.as_global(id);
        let is_one = global.is_some_and(|global| {
            members[global.index()].is_some() || is_member(&module.globals[global])
        });
        names_member.push(
            is_one
                || module
                    .const_operands(id)
                    .iter()
                    .any(|operand| names_member[operand.index()]),
        );
    }
    let mut rewriter = Rewriter {
        members,
        names_member,
        intrinsics: Intrinsics::of(module),
    };
    module.edit_bodies(&mut |builder| rewriter.rewrite(builder))
}

/// For each global, the member that it is.
fn read_records(module: &Module) -> Result<Vec<Option<Member>>> {
    let mut members = vec![None; module.globals.len()];
    let global =
        |operand: &Option<MdId>| module.as_global(module.metadata.as_constant((*operand)?)?);
    for &record in module.named_operands(RECORDS) {
        let span = module.metadata.span(record);
        let Some((first, rest)) = module
            .metadata
            .operands(record)
            .and_then(<[_]>::split_first)
        else {
            continue;
        };
        // The optimizer leaves `null` for a global that it has removed.
        let Some(handle) =
            global(first).filter(|&handle| !module.globals[handle].header.is_removed)
        else {
            continue;
        };
        let handle_type = HandleType::of(module, module.globals[handle].ty, span)?;
        let fields =
            Contents::new(module, handle_type.contents, ResourceKind::CBuffer).members(module);
        if handle_type.properties.kind != ResourceKind::CBuffer || fields.len() < rest.len() {
            return fail(
                Code::Resource,
                span,
                "a record of `!hlsl.cbs` is a cbuffer's handle, then a global for each field",
            );
        }
        for (member, (_, offset)) in rest.iter().zip(fields) {
            if let Some(member) = global(member) {
                members[member.index()] = Some(Member {
                    handle,
                    offset: offset as u32,
                });
            }
        }
    }
    Ok(members)
}

struct Rewriter {
    members: Vec<Option<Member>>,
    /// For each constant, whether a member occurs in it.
    names_member: Vec<bool>,
    intrinsics: Intrinsics,
}

impl Rewriter {
    fn names_member(&self, value: Value) -> Option<ConstId> {
        value
            .as_const()
            .filter(|constant| self.names_member.get(constant.index()) == Some(&true))
    }

    fn rewrite(&mut self, builder: &mut Builder) -> Result<()> {
        // Every edge from one block must give a phi the same value.
        let mut on_edges = rustc_hash::FxHashMap::<(Value, Value), Value>::default();
        for inst in builder.body.inst_list() {
            for index in 0..builder.body.operands(inst).len() {
                let Some(constant) = self.names_member(builder.body.operand(inst, index)) else {
                    continue;
                };
                builder.before(inst);
                let value = if builder.body[inst].op == Op::Phi {
                    let edge = (constant.into(), builder.body.operand(inst, index + 1));
                    builder.position = edge.1.as_block().map_or(builder.position, |from| {
                        builder.body.before_terminator(from)
                    });
                    let value = on_edges
                        .get(&edge)
                        .map_or_else(|| self.compute(builder, constant), |&known| Ok(known))?;
                    *on_edges.entry(edge).or_insert(value)
                } else {
                    self.compute(builder, constant)?
                };
                builder.body.set_operand(inst, index, value);
            }
        }
        Ok(())
    }

    fn compute(&mut self, builder: &mut Builder, constant: ConstId) -> Result<Value> {
        let Constant { ty, kind } = builder.module.constants[constant].clone();
        if let ConstKind::Global(global) = kind {
            let Some(Member { handle, offset }) = self.members[global.index()] else {
                let message = format!(
                    "`{}` is in a cbuffer's address space, but in no cbuffer",
                    builder.module.global_name(global)
                );
                let help =
                    "list it in `!hlsl.cbs`, after the global that holds the cbuffer's handle";
                return Err(Diagnostic::error(Code::Resource, message)
                    .at(builder.span)
                    .help(help)
                    .into());
            };
            let address = builder.module.global_address(handle);
            let args = [
                builder.load(builder.module.globals[handle].ty, address.into()),
                builder.i32(offset),
            ];
            return Ok(self
                .intrinsics
                .call(builder, Intrinsic::GetPointer, ty, &args));
        }
        let mut operands = Values::new();
        for operand in builder.module.const_operands(constant).to_vec() {
            operands.push(
                self.names_member(operand.into())
                    .map_or(Ok(operand.into()), |inner| self.compute(builder, inner))?,
            );
        }
        Ok(match kind {
            ConstKind::Expr { op, flags, .. } => builder.insert(op, ty, flags, &operands).into(),
            _ => builder.compose(ty, &operands),
        })
    }
}
