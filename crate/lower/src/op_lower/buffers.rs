//! Loads, stores and atomics on buffers and textures.
//!
//! An operation moves at most four scalars. 64-bit ones go as pairs of words, except in a raw or
//! structured buffer from shader model 6.3 on.

use super::Lowering;
use super::vectors::{Results, Scalar};
use dxil::analysis::intrinsics::Intrinsic;
use dxil::{DxOp, ResourceKind, ResourceProperties};
use ir::*;
use source::{Code, Result, fail};

/// The field of a load's result that says whether its memory was mapped.
const STATUS: u32 = 4;

/// An operation that moves elements, with its operands up to the values.
pub struct Transfer {
    pub op: DxOp,
    pub operands: Values,
    /// In a raw or structured buffer, which operand is the byte offset.
    pub offset: Option<usize>,
}

impl Lowering<'_, '_> {
    pub fn access(
        &mut self,
        intrinsic: Intrinsic,
        op: DxOp,
        call: InstId,
        args: &[Value],
    ) -> Result<Results> {
        let (resource, ty) = (self.properties(args[0])?, self.builder.body[call].ty);
        let is_fit = match op {
            DxOp::BufferLoad | DxOp::BufferStore => resource.kind == ResourceKind::TypedBuffer,
            DxOp::RawBufferLoad | DxOp::RawBufferStore => resource.kind.is_raw_or_structured(),
            DxOp::BufferUpdateCounter => resource.kind == ResourceKind::StructuredBuffer,
            DxOp::CBufferLoadLegacy => resource.kind == ResourceKind::CBuffer,
            DxOp::GetDimensions | DxOp::AtomicBinOp | DxOp::AtomicCompareExchange => {
                resource.kind.is_typed() || resource.kind.is_raw_or_structured()
            }
            _ => resource.kind.is_texture(),
        };
        if !is_fit {
            let message = format!(
                "`llvm.{}` does not work on a {}",
                intrinsic.name(),
                resource.kind.name()
            );
            return fail(Code::Resource, self.builder.span, message);
        }
        match op {
            DxOp::BufferLoad | DxOp::RawBufferLoad => {
                let transfer = self.buffer_transfer(op, resource, args);
                let wants_status = self.builder.body.users(call).any(|user| {
                    self.builder
                        .body
                        .operands(user)
                        .get(1)
                        .is_none_or(|&index| !self.builder.module.is_zero(index))
                });
                self.load(
                    transfer,
                    self.builder.module.types.fields(ty)[0],
                    Some(wants_status),
                )
            }
            DxOp::BufferStore | DxOp::RawBufferStore => {
                let transfer = self.buffer_transfer(op, resource, args);
                self.store(transfer, args[args.len() - 1])
            }
            DxOp::CBufferLoadLegacy => {
                let scalar = self.builder.module.types.member(ty, 0).unwrap_or(ty);
                let mut operands = Values::from(args);
                self.define(&mut operands);
                let row = self.op(op, scalar, &operands)?;
                Ok(Results::fields(
                    row,
                    self.builder
                        .module
                        .types
                        .fields(self.builder.type_of(row))
                        .len() as u32,
                ))
            }
            DxOp::AtomicBinOp | DxOp::AtomicCompareExchange => self.atomic(op, resource, ty, args),
            DxOp::BufferUpdateCounter => Ok(Results::one(self.op(op, TypeId::VOID, args)?)),
            _ => self.texture(intrinsic, op, resource, ty, args),
        }
    }

    fn buffer_transfer(
        &mut self,
        op: DxOp,
        resource: ResourceProperties,
        args: &[Value],
    ) -> Transfer {
        let (mut operands, undefined) = (Values::from(&args[..2]), self.builder.undef(TypeId::I32));
        let offset = match resource.kind {
            ResourceKind::StructuredBuffer => Some(2),
            ResourceKind::RawBuffer => Some(1),
            _ => None,
        };
        // LLVM 21 gives a byte-address buffer an offset after its index.
        if offset == Some(1)
            && !self.builder.module.is_undefined(args[2])
            && !self.builder.module.is_zero(args[2])
        {
            operands[1] = self.builder.binary(BinaryOp::Add, args[1], args[2]);
        }
        operands.extend((offset == Some(2)).then(|| args[2]));
        self.define(&mut operands);
        operands.resize(3, undefined);
        let op = match op {
            DxOp::RawBufferLoad if self.shared.model.minor < 2 => DxOp::BufferLoad,
            DxOp::RawBufferStore if self.shared.model.minor < 2 => DxOp::BufferStore,
            _ => op,
        };
        Transfer {
            op,
            operands,
            offset,
        }
    }

    /// The scalar in which `scalar` moves.
    fn unit(&self, transfer: &Transfer, scalar: TypeId) -> TypeId {
        let moves_64_bits = transfer.offset.is_some() && self.shared.model.minor >= 3;
        if matches!(scalar, TypeId::I64 | TypeId::DOUBLE) && !moves_64_bits {
            TypeId::I32
        } else {
            scalar
        }
    }

    /// The operands of the operation that starts `done` scalars in.
    fn advanced(&mut self, transfer: &Transfer, unit: TypeId, done: usize) -> Result<Values> {
        let (mut operands, bytes) = (
            transfer.operands.clone(),
            self.builder.module.types.store_size(unit) * done as u64,
        );
        match transfer.offset.map(|at| &mut operands[at]) {
            _ if done == 0 => {}
            Some(offset) => {
                *offset = match self.builder.module.as_int(*offset) {
                    Some(known) => self.builder.int(TypeId::I32, known + bytes),
                    None => self.builder.binary_int(BinaryOp::Add, *offset, bytes),
                }
            }
            None => {
                return fail(
                    Code::Resource,
                    self.builder.span,
                    "a typed element holds at most four 32-bit scalars",
                );
            }
        }
        Ok(operands)
    }

    fn mask_and_alignment(&mut self, unit: TypeId, count: usize) -> [Value; 2] {
        let alignment = self.builder.module.types.store_size(unit);
        [
            self.builder.int(TypeId::I8, low_bits(count as u32)),
            self.builder.int(TypeId::I32, alignment),
        ]
    }

    /// With `status`, the results end in whether all was mapped, or in a stand-in if that is not
    /// wanted.
    pub fn load(
        &mut self,
        transfer: Transfer,
        ty: TypeId,
        status: Option<bool>,
    ) -> Result<Results> {
        let types = &self.builder.module.types;
        let (scalar, lanes) = (types.scalar(ty), types.lanes(ty).unwrap_or(1) as usize);
        let unit = self.unit(&transfer, scalar);
        let count = if unit == scalar { lanes } else { lanes * 2 };
        let (mut results, mut is_mapped) = (Results::ready(&[]), None);
        for done in (0..count).step_by(4) {
            let (mut operands, taken) =
                (self.advanced(&transfer, unit, done)?, (count - done).min(4));
            if transfer.op == DxOp::RawBufferLoad {
                operands.extend(self.mask_and_alignment(unit, taken));
            }
            let loaded = self.op(transfer.op, unit, &operands)?;
            results.0.extend(Results::fields(loaded, taken as u32).0);
            if status == Some(true) {
                let status = self.builder.extract(loaded, STATUS);
                let is_all = self.op(DxOp::CheckAccessFullyMapped, TypeId::I32, &[status])?;
                is_mapped = Some(is_mapped.map_or(is_all, |before| {
                    self.builder.binary(BinaryOp::And, before, is_all)
                }));
            }
        }
        if unit != scalar {
            let words: Values = results.0.iter_mut().map(|word| self.scalar(word)).collect();
            results = Results::ready(
                &words
                    .chunks(2)
                    .map(|pair| self.join(pair, scalar))
                    .collect::<Result<Values>>()?,
            );
        }
        results.0.extend(
            status.map(|_| {
                Scalar::Ready(is_mapped.unwrap_or_else(|| self.builder.int(TypeId::I1, 1)))
            }),
        );
        Ok(results)
    }

    pub fn store(&mut self, transfer: Transfer, value: Value) -> Result<Results> {
        let mut scalars = self.lanes(value);
        self.define(&mut scalars);
        let scalar = self.builder.type_of(scalars[0]);
        let unit = self.unit(&transfer, scalar);
        if unit != scalar {
            scalars = scalars
                .iter()
                .map(|&wide| self.split(wide))
                .collect::<Result<Vec<_>>>()?
                .concat()
                .into();
        }
        let mut last = value;
        for (run, values) in scalars.chunks(4).enumerate() {
            let mut operands = self.advanced(&transfer, unit, run * 4)?;
            // A typed store must write all four components, whatever the format has.
            let (filler, count) = if transfer.offset.is_some() {
                (self.builder.undef(unit), values.len())
            } else {
                (values[0], 4)
            };
            operands.extend((0..4).map(|lane| values.get(lane).copied().unwrap_or(filler)));
            let tail = self.mask_and_alignment(unit, count);
            operands.extend_from_slice(
                &tail[..if transfer.op == DxOp::RawBufferStore {
                    2
                } else {
                    1
                }],
            );
            last = self.op(transfer.op, unit, &operands)?;
        }
        Ok(Results::one(last))
    }

    fn join(&mut self, words: &[Value], ty: TypeId) -> Result<Value> {
        if ty == TypeId::DOUBLE {
            return self.op(DxOp::MakeDouble, ty, words);
        }
        let [low, high] = [words[0], words[1]].map(|word| self.builder.resize(word, ty, false));
        let high = self.builder.binary_int(BinaryOp::Shl, high, 32);
        Ok(self.builder.binary(BinaryOp::Or, low, high))
    }

    fn split(&mut self, wide: Value) -> Result<[Value; 2]> {
        if let Some(&(ConstKind::Int(bits) | ConstKind::Float(bits))) =
            self.builder.module.const_kind(wide)
        {
            return Ok([bits, bits >> 32].map(|word| self.builder.i32(word as u32)));
        }
        if self.builder.type_of(wide) == TypeId::DOUBLE {
            let pair = self.op(DxOp::SplitDouble, TypeId::DOUBLE, &[wide])?;
            return Ok([0, 1].map(|index| self.builder.extract(pair, index)));
        }
        let high = self.builder.binary_int(BinaryOp::LShr, wide, 32);
        Ok([wide, high].map(|word| self.builder.resize(word, TypeId::I32, false)))
    }

    fn atomic(
        &mut self,
        op: DxOp,
        resource: ResourceProperties,
        ty: TypeId,
        args: &[Value],
    ) -> Result<Results> {
        if ty == TypeId::I64 && self.shared.model.minor < 6 {
            let message = format!(
                "a 64-bit atomic needs shader model 6.6, and the target is {}",
                self.shared.model
            );
            return fail(Code::ShaderModel, self.builder.span, message);
        }
        let (before, after) = if op == DxOp::AtomicBinOp {
            (2, 1)
        } else {
            (1, 2)
        };
        let mut args = Values::from(args);
        self.define(&mut args);
        let (coordinates, undefined) = (
            &args[before..args.len() - after],
            self.builder.undef(TypeId::I32),
        );
        let coordinates = coordinates
            .iter()
            .copied()
            .take(resource.kind.coordinates())
            .chain([undefined; 3])
            .take(3);
        let operands: Values = args[..before]
            .iter()
            .copied()
            .chain(coordinates)
            .chain(args[args.len() - after..].iter().copied())
            .collect();
        Ok(Results::one(self.op(op, ty, &operands)?))
    }
}
