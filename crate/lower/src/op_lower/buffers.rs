//! Loads, stores and atomics on buffers and textures.
//!
//! An operation moves at most four scalars. 64-bit ones go as pairs of words, except in a raw or
//! structured buffer from shader model 6.3 on.

use dxil::analysis::bits::reinterpret;
use dxil::analysis::resources::ROW;
use dxil::{DxOp, ResourceKind};
use ir::{BinaryOp, ConstKind, InstId, Op, TypeId, Value, Values, low_bits};
use source::{Code, Result, fail};

use super::lowering::Lowering;
use super::results::{Results, Scalar};

/// How many scalars one operation moves.
const COMPONENTS: usize = 4;
/// The field of a load's result that says whether its memory was mapped.
const STATUS_FIELD: u32 = 4;
/// How many coordinates an atomic operation takes, whatever the resource.
const ATOMIC_COORDINATES: usize = 3;

/// An operation that moves elements, with its operands up to the values.
pub struct Transfer {
    pub op: DxOp,
    pub operands: Values,
    /// In a raw or structured buffer, which operand is the byte offset.
    pub offset_operand: Option<usize>,
}

struct Loaded {
    scalars: Results,
    /// Whether all the memory was mapped, if that was asked for.
    is_mapped: Option<Value>,
}

impl Lowering<'_, '_> {
    pub fn load_buffer(
        &mut self,
        op: DxOp,
        kind: ResourceKind,
        call: InstId,
        args: &[Value],
    ) -> Result<Results> {
        let transfer = self.buffer_transfer(op, kind, args);
        self.load_result(transfer, call)
    }

    /// Loads what `call` gives: an element, or a struct of that and whether its memory was mapped.
    pub fn load_result(&mut self, transfer: Transfer, call: InstId) -> Result<Results> {
        let body = &*self.builder.body;
        let &[element, _] = self.types().fields(body[call].ty) else {
            return Ok(self.load(transfer, body[call].ty, false)?.scalars);
        };
        let reads_only_element = |user| match body.operands(user) {
            &[_, field, ..] => self.builder.module.is_zero(field),
            _ => false,
        };
        let needs_status = !body.users(call).all(reads_only_element);
        let Loaded {
            mut scalars,
            is_mapped,
        } = self.load(transfer, element, needs_status)?;
        let is_mapped = is_mapped.unwrap_or_else(|| self.builder.int(TypeId::I1, 1));
        scalars.0.push(Scalar::Ready(is_mapped));
        Ok(scalars)
    }

    pub fn store_buffer(
        &mut self,
        op: DxOp,
        kind: ResourceKind,
        args: &[Value],
    ) -> Result<Results> {
        let transfer = self.buffer_transfer(op, kind, args);
        self.store(transfer, args[args.len() - 1], None)
    }

    /// Lowers a load of a cbuffer's row as the struct `ty`.
    pub fn load_row(&mut self, ty: TypeId, args: &[Value]) -> Result<Results> {
        let scalar = self.types().member(ty, 0).unwrap_or(ty);
        let mut operands = Values::from(args);
        self.undefined_to_zero(&mut operands);
        let row = self.call(DxOp::CBufferLoadLegacy, scalar, &operands)?;
        Ok(self.all_scalars(row))
    }

    /// Does the same for a tbuffer, whose rows are the elements of a buffer of four words.
    pub fn load_typed_row(&mut self, call: InstId, args: &[Value]) -> Result<Results> {
        let ty = self.builder.type_of(call);
        let scalar = self.types().member(ty, 0).unwrap_or(ty);
        let size = self.types().store_size(scalar).clamp(1, ROW) as u32;
        let transfer = self.buffer_transfer(DxOp::BufferLoad, ResourceKind::TBuffer, args);
        let row = self.call(transfer.op, TypeId::I32, &transfer.operands)?;
        let mut scalars = Results::default();
        for field in 0..ROW as u32 / size {
            let value = if self.is_field_used(call, field) {
                self.read_from_words(row, field * size, scalar)?
            } else {
                self.builder.undef(scalar)
            };
            scalars.0.push(Scalar::Ready(value));
        }
        Ok(scalars)
    }

    fn is_field_used(&self, call: InstId, field: u32) -> bool {
        let body = &*self.builder.body;
        body.users(call)
            .any(|user| match (body[user].op, body.operands(user)) {
                (Op::ExtractValue, &[_, index]) => {
                    self.builder.module.as_int(index) == Some(field.into())
                }
                _ => true,
            })
    }

    /// The scalar that starts at byte `start` of the words that a load gave.
    fn read_from_words(&mut self, words: Value, start: u32, scalar: TypeId) -> Result<Value> {
        let mut word = self.builder.extract(words, start / 4);
        if matches!(scalar, TypeId::I64 | TypeId::DOUBLE) {
            let high = self.builder.extract(words, start / 4 + 1);
            return self.join_words(&[word, high], scalar);
        }
        if !start.is_multiple_of(4) {
            word = self
                .builder
                .binary_int(BinaryOp::LShr, word, u64::from(start % 4) * 8);
        }
        Ok(reinterpret(self.builder, word, scalar))
    }

    /// The transfer for the arguments `(handle, index, offset)`. A typed buffer has no offset.
    fn buffer_transfer(&mut self, op: DxOp, kind: ResourceKind, args: &[Value]) -> Transfer {
        let mut operands = Values::from(&args[..2]);
        let offset_operand = match kind {
            ResourceKind::StructuredBuffer => {
                operands.push(args[2]);
                Some(2)
            }
            ResourceKind::RawBuffer => {
                // LLVM 21 gives a byte-address buffer an offset after its index.
                if !self.is_zero_or_undefined(args[2]) {
                    operands[1] = self.builder.binary(BinaryOp::Add, args[1], args[2]);
                }
                Some(1)
            }
            _ => None,
        };
        self.undefined_to_zero(&mut operands);
        operands.resize(3, self.builder.undef(TypeId::I32));
        let has_raw_operations = self.target.model.minor >= 2;
        let op = match op {
            DxOp::RawBufferLoad if !has_raw_operations => DxOp::BufferLoad,
            DxOp::RawBufferStore if !has_raw_operations => DxOp::BufferStore,
            _ => op,
        };
        Transfer {
            op,
            operands,
            offset_operand,
        }
    }

    /// The type of the components in which `scalar` moves.
    fn component_type(&self, transfer: &Transfer, scalar: TypeId) -> TypeId {
        let moves_64_bits = (transfer.offset_operand.is_some() && self.target.model.minor >= 3)
            || transfer.op == DxOp::TextureGatherRaw;
        match scalar {
            TypeId::I64 | TypeId::DOUBLE if !moves_64_bits => TypeId::I32,
            _ => scalar,
        }
    }

    /// The operands of the operation that starts at the component numbered `first`.
    fn operands_from(
        &mut self,
        transfer: &Transfer,
        component: TypeId,
        first: usize,
    ) -> Result<Values> {
        let mut operands = transfer.operands.clone();
        if first == 0 {
            return Ok(operands);
        }
        let Some(index) = transfer.offset_operand else {
            let message = "a typed element holds at most four 32-bit scalars";
            return fail(Code::Resource, self.builder.span, message);
        };
        let offset = operands[index];
        let bytes = self.types().store_size(component) * first as u64;
        operands[index] = match self.builder.module.as_int(offset) {
            Some(offset) => self.builder.int(TypeId::I32, offset + bytes),
            None => self.builder.binary_int(BinaryOp::Add, offset, bytes),
        };
        Ok(operands)
    }

    fn component_mask(&mut self, count: usize) -> Value {
        self.builder.int(TypeId::I8, low_bits(count as u32))
    }

    fn alignment(&mut self, component: TypeId) -> Value {
        let bytes = self.types().store_size(component);
        self.builder.int(TypeId::I32, bytes)
    }

    fn load(&mut self, transfer: Transfer, ty: TypeId, needs_status: bool) -> Result<Loaded> {
        let scalar = self.types().scalar(ty);
        let lanes = self.types().lanes(ty).unwrap_or(1) as usize;
        let component = self.component_type(&transfer, scalar);
        let total = if component == scalar {
            lanes
        } else {
            lanes * 2
        };
        let mut scalars = Results::default();
        let mut is_mapped = None;
        for first in (0..total).step_by(COMPONENTS) {
            let count = COMPONENTS.min(total - first);
            let mut operands = self.operands_from(&transfer, component, first)?;
            if transfer.op == DxOp::RawBufferLoad {
                operands.extend([self.component_mask(count), self.alignment(component)]);
            }
            let loaded = self.call(transfer.op, component, &operands)?;
            scalars.0.extend(Results::fields(loaded, count as u32).0);
            if needs_status {
                let status = self.builder.extract(loaded, STATUS_FIELD);
                let check = self.call(DxOp::CheckAccessFullyMapped, TypeId::I32, &[status])?;
                is_mapped = Some(match is_mapped {
                    Some(earlier) => self.builder.binary(BinaryOp::And, earlier, check),
                    None => check,
                });
            }
        }
        if component != scalar {
            let words: Values = scalars
                .0
                .drain(..)
                .map(|word| word.get(self.builder))
                .collect();
            for pair in words.chunks(2) {
                scalars
                    .0
                    .push(Scalar::Ready(self.join_words(pair, scalar)?));
            }
        }
        Ok(Loaded { scalars, is_mapped })
    }

    /// Stores `value`. A multisampled texture takes a `sample` after all other operands.
    pub fn store(
        &mut self,
        transfer: Transfer,
        value: Value,
        sample: Option<Value>,
    ) -> Result<Results> {
        let mut values = self.lanes(value);
        self.undefined_to_zero(&mut values);
        let scalar = self.builder.type_of(values[0]);
        let component = self.component_type(&transfer, scalar);
        if component != scalar {
            for wide in std::mem::take(&mut values) {
                values.extend(self.split_into_words(wide)?);
            }
        }
        let mut last_call = value;
        for (first, chunk) in (0..).step_by(COMPONENTS).zip(values.chunks(COMPONENTS)) {
            let mut operands = self.operands_from(&transfer, component, first)?;
            // A typed store must write all four components, whatever the format has.
            let (padding, count) = match transfer.offset_operand {
                Some(_) => (self.builder.undef(component), chunk.len()),
                None => (chunk[0], COMPONENTS),
            };
            operands.extend_from_slice(chunk);
            operands.extend(std::iter::repeat_n(padding, COMPONENTS - chunk.len()));
            operands.push(self.component_mask(count));
            if transfer.op == DxOp::RawBufferStore {
                operands.push(self.alignment(component));
            }
            operands.extend(sample);
            last_call = self.call(transfer.op, component, &operands)?;
        }
        Ok(Results::one(last_call))
    }

    fn join_words(&mut self, words: &[Value], ty: TypeId) -> Result<Value> {
        if ty == TypeId::DOUBLE {
            return self.call(DxOp::MakeDouble, ty, words);
        }
        let [low, high] = [words[0], words[1]].map(|word| self.builder.resize(word, ty, false));
        let high = self.builder.binary_int(BinaryOp::Shl, high, 32);
        Ok(self.builder.binary(BinaryOp::Or, low, high))
    }

    fn split_into_words(&mut self, wide: Value) -> Result<[Value; 2]> {
        if let Some(&(ConstKind::Int(bits) | ConstKind::Float(bits))) =
            self.builder.module.const_kind(wide)
        {
            return Ok([bits, bits >> 32].map(|word| self.builder.i32(word as u32)));
        }
        if self.builder.type_of(wide) == TypeId::DOUBLE {
            let pair = self.call(DxOp::SplitDouble, TypeId::DOUBLE, &[wide])?;
            return Ok([0, 1].map(|index| self.builder.extract(pair, index)));
        }
        let high = self.builder.binary_int(BinaryOp::LShr, wide, 32);
        Ok([wide, high].map(|word| self.builder.resize(word, TypeId::I32, false)))
    }

    pub fn atomic(
        &mut self,
        op: DxOp,
        kind: ResourceKind,
        ty: TypeId,
        args: &[Value],
    ) -> Result<Results> {
        let model = self.target.model;
        if ty == TypeId::I64 && model.minor < 6 {
            let message =
                format!("a 64-bit atomic needs shader model 6.6, and the target is {model}");
            return fail(Code::ShaderModel, self.builder.span, message);
        }
        let mut args = Values::from(args);
        self.undefined_to_zero(&mut args);
        // The coordinates lie between the handle with any operation, and the values.
        let (start, end) = match op {
            DxOp::AtomicBinOp => (2, args.len() - 1),
            _ => (1, args.len() - 2),
        };
        let mut operands = Values::from(&args[..end.min(start + kind.coordinates())]);
        operands.resize(start + ATOMIC_COORDINATES, self.builder.undef(TypeId::I32));
        operands.extend_from_slice(&args[end..]);
        Ok(Results::one(self.call(op, ty, &operands)?))
    }
}
