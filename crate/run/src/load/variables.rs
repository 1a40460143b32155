//! Gives variables their memory, and constants their bits.

use super::loader::{Loader, unsupported};
use crate::arithmetic;
use crate::kernel::Types;
use crate::scalar::{self, I64};
use crate::shader::{Space, Variable};
use dxil::GROUPSHARED_SPACE;
use ir::{CastOp, ConstId, ConstKind, GlobalId, Module, Op, TypeId, Value};
use source::limits;
use source::{Code, Result, Span, fail};

impl Loader<'_> {
    /// Null and undefined pointers reach no byte.
    pub fn add_null_variable(&mut self) {
        self.shader.variables.push(Variable {
            space: Space::Constant,
            start: 0,
            size: 0,
        });
    }

    /// The address of a new variable of zeros.
    pub fn add_variable(&mut self, space: Space, size: u64) -> Result<u64> {
        let memory = &mut self.shader.memory[space as usize];
        let start = memory.len();
        if size > (limits::RUN_VARIABLE_BYTES - start) as u64 {
            let message = format!(
                "the shader's variables take more than {} bytes",
                limits::RUN_VARIABLE_BYTES
            );
            return fail(Code::Limit, Span::NONE, message);
        }
        memory.resize(start + size as usize, 0);
        self.shader.variables.push(Variable {
            space,
            start,
            size: size as usize,
        });
        Ok((self.shader.variables.len() as u64 - 1) << 32)
    }

    fn address(&mut self, id: GlobalId) -> Result<u64> {
        if let Some(address) = self.addresses[id] {
            return Ok(address);
        }
        let global = &self.module.globals[id];
        let space = match global.space {
            GROUPSHARED_SPACE => Space::Group,
            _ if global.is_constant => Space::Constant,
            _ => Space::Thread,
        };
        let start = self.shader.memory[space as usize].len() as u64;
        let address = self.add_variable(space, self.module.types.size(global.ty))?;
        self.addresses[id] = Some(address);
        if let Some(initializer) = global.initializer {
            initialize(
                self.module,
                &mut self.shader.memory[space as usize],
                start,
                initializer,
            )?;
        }
        Ok(address)
    }

    /// The bits of a constant scalar or pointer. An undefined one is zero.
    pub fn evaluate(&mut self, constant: ConstId, depth: u32) -> Result<u64> {
        let module = self.module;
        match &module.constants[constant].kind {
            ConstKind::Int(bits) | ConstKind::Float(bits) => Ok(*bits),
            ConstKind::Null | ConstKind::Undef | ConstKind::Poison => Ok(0),
            ConstKind::Global(global) => self.address(*global),
            ConstKind::Expr { op, operands, .. } if depth < limits::NESTING => {
                match (*op, &**operands) {
                    (Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast), &[value]) => {
                        self.evaluate(value, depth + 1)
                    }
                    (Op::Gep { source }, [base, indices @ ..]) => {
                        let indices: Vec<Value> =
                            indices.iter().map(|&index| index.into()).collect();
                        let (offset, terms) = element_offset(module, source, &indices);
                        if !terms.is_empty() {
                            return unsupported(
                                "a constant address has an index that is no integer".into(),
                            );
                        }
                        Ok(arithmetic::advance_pointer(
                            Types::both(I64),
                            offset,
                            1,
                            self.evaluate(*base, depth + 1)?,
                        ))
                    }
                    _ => unsupported(format!(
                        "a constant `{}` expression cannot be run",
                        op.text()
                    )),
                }
            }
            _ => unsupported("the shader has a constant that DXIL cannot hold".into()),
        }
    }
}

/// The recursion follows the constant's type, whose depth is limited.
fn initialize(module: &Module, memory: &mut [u8], offset: u64, constant: ConstId) -> Result<()> {
    let ty = module.constants[constant].ty;
    match &module.constants[constant].kind {
        ConstKind::Int(bits) | ConstKind::Float(bits) => {
            scalar::write(
                memory,
                offset,
                module.types.store_size(ty).min(8) as usize,
                *bits,
            );
        }
        ConstKind::Aggregate(members) if module.types.size(ty) != 0 => {
            for (index, &member) in members.iter().enumerate() {
                initialize(
                    module,
                    memory,
                    offset + module.types.member_offset(ty, index as u64),
                    member,
                )?;
            }
        }
        ConstKind::Aggregate(_) | ConstKind::Null | ConstKind::Undef | ConstKind::Poison => {}
        _ => return unsupported("a variable starts out with something other than numbers".into()),
    }
    Ok(())
}

/// What a GEP's indices add to its base: a constant number of bytes, and each other index with its
/// stride.
pub fn element_offset(
    module: &Module,
    source: TypeId,
    indices: &[Value],
) -> (u64, Vec<(Value, u64)>) {
    let mut offset = 0_u64;
    let mut terms = Vec::new();
    let mut ty = source;
    for (position, &index) in indices.iter().enumerate() {
        let constant = module.as_signed(index).map(|index| index as u64);
        let outer = ty;
        if position > 0 {
            ty = module
                .types
                .member(outer, constant.unwrap_or(0))
                .unwrap_or(outer);
        }
        match constant {
            Some(index) if position > 0 => {
                offset = offset.wrapping_add(module.types.member_offset(outer, index))
            }
            Some(index) => offset = offset.wrapping_add(module.types.size(ty).wrapping_mul(index)),
            None => terms.push((index, module.types.size(ty))),
        }
    }
    (offset, terms)
}
