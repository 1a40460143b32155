//! The operations that only buffers have: loads, stores and counters.

use super::facts::Call;
use super::validator::Validator;
use dxil::{DxOp, Overload, ResourceClass, ResourceKind, ResourceProperties};

impl Validator<'_> {
    pub(super) fn buffer_access(
        &mut self,
        Call {
            op, args, overload, ..
        }: Call,
        resource: ResourceProperties,
    ) {
        let is_raw_operation = matches!(op, DxOp::RawBufferLoad | DxOp::RawBufferStore);
        let is_typed = matches!(
            resource.kind,
            ResourceKind::TypedBuffer | ResourceKind::TBuffer
        ) && !is_raw_operation;
        match op {
            DxOp::BufferStore | DxOp::RawBufferStore => self.store(&args[3..], resource, is_typed),
            _ => self.require_loadable(resource),
        }
        if is_raw_operation {
            let has_width = self.has_model(3) || !matches!(overload, Overload::I64 | Overload::F64);
            self.require(
                has_width,
                "Sm.64bitRawBufferLoadStore",
                "64-bit raw accesses need shader model 6.3",
            );
            let is_constant = self.module.as_int(args[args.len() - 1]).is_some();
            self.require(
                is_constant,
                "Instr.CoordinateCountForRawTypedBuf",
                "the alignment must be a constant",
            );
        }
        let has_offset = !self.module.is_undefined(args[2]);
        if resource.kind == ResourceKind::StructuredBuffer {
            self.require(
                has_offset,
                "Instr.CoordinateCountForStructBuf",
                "a structured buffer needs an index and an offset",
            );
        } else if self.require(
            is_typed || resource.kind == ResourceKind::RawBuffer,
            "Instr.ResourceKindForBufferLoadStore",
            "this kind of resource does not take this buffer operation",
        ) {
            self.require(
                !has_offset,
                "Instr.CoordinateCountForRawTypedBuf",
                "a raw or typed buffer takes undef as its second coordinate",
            );
        }
    }

    pub(super) fn cbuffer_load(&mut self, call: Call, resource: ResourceProperties) {
        let Some(index) = self.module.as_int(call.args[1]) else {
            return;
        };
        if self.require(
            resource.class == ResourceClass::CBuffer,
            "Instr.CBufferClassForCBufferHandle",
            "the handle is not a cbuffer's",
        ) {
            let offset = (index as i32).wrapping_mul(if call.op == DxOp::CBufferLoadLegacy {
                16
            } else {
                1
            });
            if offset >= 0 && resource.size as i32 > 0 {
                self.require_below(
                    offset as u64,
                    resource.size.into(),
                    "Instr.CBufferOutOfBound",
                    "the byte offset in the cbuffer",
                );
            }
        }
    }

    pub(super) fn counter(&mut self, call: Call, resource: ResourceProperties) {
        self.require(
            resource.class == ResourceClass::Uav,
            "Instr.BufferUpdateCounterOnUAV",
            "only a UAV has a counter",
        );
        self.require(
            resource.kind == ResourceKind::StructuredBuffer,
            "Sm.CounterOnlyOnStructBuf",
            "only a structured buffer has a counter",
        );
        self.require(
            resource.has_counter,
            "Instr.BufferUpdateCounterOnResHasCounter",
            "the buffer is declared without a counter",
        );
        let Some(is_up) = self
            .constant_argument(call.args[1], "the direction")
            .map(|step| step == 1)
        else {
            return;
        };
        // The validator follows only the handles of `CreateHandle`.
        if let Some((DxOp::CreateHandle, &[_, id, ..])) = self.handles.call(call.body, call.args[0])
            && let Some(known) = self
                .module
                .as_int(id)
                .and_then(|id| self.calls.counts_up.get_mut(id as usize))
        {
            let is_steady = *known.get_or_insert(is_up) == is_up;
            self.require(
                is_steady,
                "Instr.OnlyOneAllocConsume",
                "a counter may go up or down, but not both",
            );
        }
    }
}
