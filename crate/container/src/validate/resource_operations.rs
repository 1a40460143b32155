//! Operations on handles: where a handle comes from, and the rules that buffers and textures share.

use super::facts::Call;
use super::validator::Validator;
use dxil::{DxOp, Overload, ResourceClass, ResourceKind, ResourceProperties};
use ir::{Op, Type, Value};

/// The field of `dx.types.ResRet` that says whether the access was mapped.
const STATUS_FIELD: u64 = 4;

/// The bit of an annotation's first word that marks a `reordercoherent` resource.
const REORDER_COHERENT: u32 = 1 << 16;

impl Validator<'_> {
    pub(super) fn resource_operation(&mut self, call: Call) {
        let Call { op, args, body, .. } = call;
        match op {
            DxOp::CreateHandle => return self.create_handle(call),
            DxOp::CreateHandleFromBinding => return self.create_handle_from_binding(call),
            DxOp::CreateHandleForLib => {
                self.require(
                    self.is_library(),
                    "Sm.OpcodeInInvalidFunction",
                    "only a library may call CreateHandleForLib",
                );
                return;
            }
            DxOp::AnnotateHandle => {
                let is_known = self.handles.properties(body, call.inst.into()).is_some();
                self.require(
                    is_known,
                    "Instr.OpConstRange",
                    "an annotation must be a constant with a kind of resource",
                );
                let words = self.handles.words::<2>(args[1]);
                if words.is_some_and(|[first, _]| first & REORDER_COHERENT != 0) {
                    self.report(
                        "Instr.ReorderCoherentRequiresSM69",
                        "reordercoherent needs shader model 6.9",
                    );
                }
                return;
            }
            DxOp::CreateHandleFromHeap => {
                self.constant_argument(args[1], "the choice of heap");
            }
            DxOp::CheckAccessFullyMapped => return self.mapped_status(call),
            DxOp::AnnotateNodeHandle | DxOp::AnnotateNodeRecordHandle => return,
            _ => {}
        }
        // Of the operations below, the first handle is the resource and the second the sampler.
        let mut found = [None; 2];
        for (index, &handle) in args.iter().enumerate() {
            let ty = body.type_of(self.module, handle);
            if !self.is_handle(ty) {
                continue;
            }
            let properties = self.handles.properties(body, handle);
            if handle.as_const().is_some() {
                return self.report(
                    "Instr.NoReadingUninitialized",
                    "the handle is undefined or null",
                );
            } else if properties.is_none() && self.types.handle == Some(ty) {
                return self.report(
                    "Instr.HandleNotFromCreateHandle",
                    "a handle must come straight from the call that creates or annotates it",
                );
            } else if let Some(slot) = found.get_mut(index) {
                // An annotation's kind outweighs its UAV bit.
                *slot = properties.map(|properties| match properties.kind {
                    ResourceKind::CBuffer => ResourceProperties {
                        class: ResourceClass::CBuffer,
                        ..properties
                    },
                    ResourceKind::Sampler => ResourceProperties {
                        class: ResourceClass::Sampler,
                        ..properties
                    },
                    _ => properties,
                });
            }
        }
        let [Some(resource), sampler] = found else {
            return;
        };
        match (op, sampler) {
            (
                DxOp::BufferLoad | DxOp::BufferStore | DxOp::RawBufferLoad | DxOp::RawBufferStore,
                _,
            ) => self.buffer_access(call, resource),
            (DxOp::CBufferLoad | DxOp::CBufferLoadLegacy, _) => self.cbuffer_load(call, resource),
            (DxOp::TextureLoad, _) => self.texture_load(call, resource),
            (DxOp::TextureStore, _) => {
                self.store(&args[4..], resource, true);
                let has_texels = resource.kind.is_texture() && !resource.kind.is_cube();
                self.require(
                    has_texels,
                    "Instr.ResourceKindForTextureStore",
                    "TextureStore needs a texture that is no cube",
                );
            }
            (DxOp::GetDimensions, _) => self.dimensions(call, resource.kind),
            (DxOp::BufferUpdateCounter, _) => self.counter(call, resource),
            (DxOp::AtomicBinOp | DxOp::AtomicCompareExchange, _) => {
                let has_width = call.overload != Overload::I64 || self.has_model(6);
                self.require(
                    has_width,
                    "Sm.OpcodeInInvalidFunction",
                    "64-bit atomics need shader model 6.6",
                );
                self.require(
                    resource.class == ResourceClass::Uav,
                    "Instr.AtomicIntrinNonUAV",
                    "an atomic operation needs a UAV",
                );
            }
            (
                DxOp::TextureGatherRaw
                | DxOp::WriteSamplerFeedback
                | DxOp::WriteSamplerFeedbackBias
                | DxOp::WriteSamplerFeedbackLevel
                | DxOp::WriteSamplerFeedbackGrad,
                _,
            ) => {}
            (_, Some(sampler)) => self.filtered_access(call, resource, sampler),
            _ => {}
        }
    }

    fn create_handle(&mut self, call: Call) {
        let module = self.module;
        if self.is_library() || self.program.dxil_version.at_least(1, 6) {
            return self.report(
                "Sm.OpcodeInInvalidFunction",
                "CreateHandle is for shader models up to 6.5, outside libraries",
            );
        }
        let Some(resource) = self.handles.resource(call.body, call.inst.into()) else {
            return self.report(
                "Instr.OpConstRange",
                "the class and id must be constants that name a record of !dx.resources",
            );
        };
        match module.as_int(call.args[2]) {
            Some(register) => {
                let range = resource.lower_bound.into()..=resource.upper_bound().into();
                self.require_within(register, range, "Instr.OpConstRange", "the register");
            }
            None => {
                let is_array = resource
                    .declared_type(module)
                    .is_some_and(|ty| matches!(module.types[ty], Type::Array { .. }));
                self.require(
                    is_array,
                    "Instr.OpConstRange",
                    "only an array of resources takes a computed register",
                );
            }
        }
    }

    fn create_handle_from_binding(&mut self, call: Call) {
        let Some([lower, upper, _space, class]) = self.handles.words(call.args[0]) else {
            return self.report("Instr.OpConstRange", "the binding must be a constant");
        };
        if ResourceClass::from_number(class).is_none() {
            return self.report(
                "Instr.OpConstRange",
                "the binding's class must be from 0 to 3",
            );
        }
        if let Some(register) = self.module.as_int(call.args[1]) {
            self.require_within(
                register,
                lower.into()..=upper.into(),
                "Instr.OpConstRange",
                "the register",
            );
        }
    }

    fn mapped_status(&mut self, call: Call) {
        let module = self.module;
        let is_status = match call.body.definition(call.args[0]) {
            Some((Op::ExtractValue, &[result, field])) => {
                let ty = call.body.type_of(module, result);
                self.types.is_result[ty.index()]
                    && module.types.fields(ty).len() == 5
                    && module.as_int(field) == Some(STATUS_FIELD)
            }
            _ => false,
        };
        self.require(
            is_status,
            "Instr.CheckAccessFullyMapped",
            "the argument must be the status field of a load or sample",
        );
    }

    pub(super) fn require_loadable(&mut self, resource: ResourceProperties) {
        let is_view = matches!(resource.class, ResourceClass::Srv | ResourceClass::Uav);
        self.require(
            is_view,
            "Instr.ResourceClassForLoad",
            "a load needs an SRV or a UAV",
        );
    }

    /// `args` start with four values and their mask.
    pub(super) fn store(&mut self, args: &[Value], resource: ResourceProperties, is_typed: bool) {
        self.require(
            resource.class == ResourceClass::Uav,
            "Instr.ResourceClassForUAVStore",
            "a store needs a UAV",
        );
        let Some(mask) = self.constant_argument(args[4], "the mask") else {
            return;
        };
        let defined = (0..4)
            .filter(|&lane| !self.module.is_undefined(args[lane]))
            .fold(0, |mask, lane| mask | 1 << lane);
        self.require(
            !is_typed || mask == 15,
            "Instr.WriteMaskForTypedUAVStore",
            "a typed store must have mask 15",
        );
        self.require(
            matches!(mask, 1 | 3 | 7 | 15),
            "Instr.WriteMaskGapForUAV",
            "the mask must be 1, 3, 7 or 15",
        );
        if self.require(
            mask & !defined == 0,
            "Instr.UndefinedValueForUAVStore",
            "the store writes an undefined value",
        ) {
            self.require(
                mask == defined,
                "Instr.WriteMaskMatchValueForUAVStore",
                "a value outside the mask must be undef",
            );
        }
    }

    fn dimensions(
        &mut self,
        Call {
            args,
            body,
            inst,
            caller,
            ..
        }: Call,
        kind: ResourceKind,
    ) {
        let is_buffer = matches!(
            kind,
            ResourceKind::TypedBuffer
                | ResourceKind::RawBuffer
                | ResourceKind::StructuredBuffer
                | ResourceKind::TBuffer
        );
        if !self.require(
            is_buffer || kind.is_texture(),
            "Instr.ResourceKindForGetDim",
            "only a buffer or a texture has dimensions",
        ) {
            return;
        }
        self.require(
            !is_buffer || self.module.is_undefined(args[1]),
            "Instr.MipLevelForGetDimension",
            "a buffer has no mip levels",
        );
        let meaningful: u64 = match kind {
            _ if is_buffer => 0b0001,
            ResourceKind::Texture1D => 0b1001,
            ResourceKind::Texture1DArray
            | ResourceKind::Texture2D
            | ResourceKind::Texture2DMS
            | ResourceKind::TextureCube => 0b1011,
            _ => 0b1111,
        };
        let mut holders = vec![inst];
        while let Some(holder) = holders.pop() {
            for user in body.users(holder) {
                match (body[user].op, body.operands(user)) {
                    (Op::ExtractValue, &[_, field]) => {
                        let is_meaningful = self
                            .module
                            .as_int(field)
                            .is_some_and(|field| meaningful >> field.min(63) & 1 != 0);
                        self.require(
                            is_meaningful,
                            "Instr.UndefResultForGetDimension",
                            "a dimension is read that this resource lacks",
                        );
                    }
                    (Op::Phi, _)
                        if self.calls.dimension_phis.insert([
                            caller.index() as u32,
                            user.index() as u32,
                            meaningful as u32,
                        ]) =>
                    {
                        holders.push(user)
                    }
                    (Op::Phi, _) => {}
                    _ => self.report(
                        "Instr.DxilStructUser",
                        "the dimensions may only be taken apart",
                    ),
                }
            }
        }
    }
}
