//! Operations on handles: where a handle comes from, what its resource allows, and coordinates,
//! offsets and masks.

use super::facts::Call;
use super::validator::Validator;
use dxil::{ComponentType, DxOp, Overload, ResourceClass, ResourceKind, ResourceProperties};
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
                let has_texels = resource.kind.is_texture()
                    && !matches!(
                        resource.kind,
                        ResourceKind::TextureCube | ResourceKind::TextureCubeArray
                    );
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

    fn require_loadable(&mut self, resource: ResourceProperties) {
        let is_view = matches!(resource.class, ResourceClass::Srv | ResourceClass::Uav);
        self.require(
            is_view,
            "Instr.ResourceClassForLoad",
            "a load needs an SRV or a UAV",
        );
    }

    fn buffer_access(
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

    /// `args` start with four values and their mask.
    fn store(&mut self, args: &[Value], resource: ResourceProperties, is_typed: bool) {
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

    fn cbuffer_load(&mut self, call: Call, resource: ResourceProperties) {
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

    fn texture_load(&mut self, Call { args, .. }: Call, resource: ResourceProperties) {
        let module = self.module;
        let kind = resource.kind;
        let offsets = &args[5..8];
        let has_level = !module.is_undefined(args[1]);
        self.require_loadable(resource);
        if resource.class == ResourceClass::Uav {
            self.require(
                offsets.iter().all(|&offset| module.is_undefined(offset)),
                "Instr.OffsetOnUAVLoad",
                "a load from a UAV takes no offsets",
            );
            self.require(
                !has_level || kind.is_multisampled(),
                "Instr.MipOnUAVLoad",
                "a load from a UAV takes no mip level",
            );
        }
        let has_texels = kind.is_texture()
            && !matches!(
                kind,
                ResourceKind::TextureCube | ResourceKind::TextureCubeArray
            );
        if self.require(
            has_texels,
            "Instr.ResourceKindForTextureLoad",
            "TextureLoad needs a texture that is no cube",
        ) {
            self.require(
                has_level || !kind.is_multisampled(),
                "Instr.SampleIndexForLoad2DMS",
                "a multisampled texture needs a sample index",
            );
            self.texel_offsets(offsets, kind);
        }
    }

    fn texel_offsets(&mut self, offsets: &[Value], kind: ResourceKind) {
        let module = self.module;
        for (index, &offset) in offsets.iter().enumerate() {
            let is_given = !module.is_undefined(offset);
            if index > 0 && index >= kind.offsets() {
                self.require(
                    !is_given,
                    "Instr.ResourceOffsetTooMany",
                    "there are more offsets than the texture has dimensions",
                );
            } else if !module.is_undefined(offsets[0])
                && self.require(is_given, "Instr.ResourceOffsetMiss", "an offset is missing")
            {
                let is_small = self.has_model(7)
                    || module
                        .as_signed(offset)
                        .is_some_and(|offset| (-8..8).contains(&offset));
                if !is_small {
                    self.report_with_help(
                        "Instr.TextureOffset",
                        "before shader model 6.7 an offset must be a constant from -8 to 7",
                        "add it to the coordinates, or raise the shader model",
                    );
                }
            }
        }
    }

    fn coordinates(&mut self, coordinates: &[Value], count: usize) {
        for (index, &coordinate) in coordinates.iter().enumerate() {
            match (self.module.is_undefined(coordinate), index < count) {
                (true, true) => {
                    self.report("Instr.ResourceCoordinateMiss", "a coordinate is missing")
                }
                (false, false) => self.report(
                    "Instr.ResourceCoordinateTooMany",
                    "a coordinate that the texture lacks must be undef",
                ),
                _ => {}
            }
        }
    }

    /// A sample, a gather or `CalculateLOD`.
    fn filtered_access(
        &mut self,
        Call { op, args, .. }: Call,
        texture: ResourceProperties,
        sampler: ResourceProperties,
    ) {
        let module = self.module;
        let kind = texture.kind;
        let compares = matches!(
            op,
            DxOp::SampleCmp
                | DxOp::SampleCmpLevelZero
                | DxOp::SampleCmpLevel
                | DxOp::SampleCmpGrad
                | DxOp::SampleCmpBias
                | DxOp::TextureGatherCmp
        );
        let sampler_compares = sampler.sampler_mode == ResourceProperties::COMPARISON_SAMPLER;
        let (rule, suits) = match op {
            DxOp::CalculateLOD => (
                "Instr.SamplerModeForLOD",
                !sampler_compares || self.has_model(8),
            ),
            _ if compares => ("Instr.SamplerModeForSampleC", sampler_compares),
            _ => ("Instr.SamplerModeForSample", !sampler_compares),
        };
        let message = if compares {
            "the operation needs a comparison sampler"
        } else {
            "the operation needs a sampler that does not compare"
        };
        self.require(
            suits && sampler.class == ResourceClass::Sampler,
            rule,
            message,
        );
        self.require(
            texture.class == ResourceClass::Srv,
            "Instr.ResourceClassForSamplerGather",
            "only an SRV can be sampled",
        );
        if op.is_gradient() {
            self.require_derivatives();
        }

        let is_cube = matches!(
            kind,
            ResourceKind::TextureCube | ResourceKind::TextureCubeArray
        );
        let is_filterable = kind.is_texture() && !kind.is_multisampled();
        let (rule, suits) = match op {
            DxOp::CalculateLOD => ("Instr.ResourceKindForCalcLOD", is_filterable),
            DxOp::TextureGather | DxOp::TextureGatherCmp => (
                "Instr.ResourceKindForGather",
                is_cube || matches!(kind, ResourceKind::Texture2D | ResourceKind::Texture2DArray),
            ),
            _ if compares => (
                "Instr.ResourceKindForSampleC",
                is_filterable && kind != ResourceKind::Texture3D,
            ),
            _ => ("Instr.ResourceKindForSample", is_filterable),
        };
        if !suits {
            return self.report(
                rule,
                &format!("{} does not work on a {}", op.name(), kind.name()),
            );
        }
        if op == DxOp::CalculateLOD {
            let has_slice = matches!(
                kind,
                ResourceKind::Texture1DArray
                    | ResourceKind::Texture2DArray
                    | ResourceKind::TextureCubeArray
            );
            return self.coordinates(&args[2..5], kind.coordinates() - usize::from(has_slice));
        }
        self.coordinates(&args[2..6], kind.coordinates());
        if matches!(op, DxOp::TextureGather | DxOp::TextureGatherCmp) {
            let [has_first, has_second] =
                [args[6], args[7]].map(|offset| !module.is_undefined(offset));
            self.require(
                !is_cube || !(has_first || has_second),
                "Instr.ResourceOffsetTooMany",
                "a cube takes no offsets",
            );
            self.require(
                is_cube || !has_first || has_second,
                "Instr.ResourceOffsetMiss",
                "an offset is missing",
            );
            return;
        }
        self.texel_offsets(&args[6..9], kind);
        let component = texture.component_type;
        let takes_integers = self.has_model(7)
            && !compares
            && (ComponentType::I16..=ComponentType::U32).contains(&component);
        let is_sampled = (component.is_float() && component.bits() <= 32) || takes_integers;
        self.require(
            is_sampled,
            "Instr.SampleCompType",
            "a sampled texture must hold floats of 16 or 32 bits, or from shader model 6.7 such integers",
        );
        if matches!(op, DxOp::SampleBias | DxOp::SampleCmpBias) {
            let is_wild = module
                .as_float(args[args.len() - 2])
                .is_some_and(|bias| bias < -16.0 || bias as f32 > 15.99);
            self.require(
                !is_wild,
                "Instr.ImmBiasForSampleB",
                "a constant bias must be from -16 to 15.99",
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

    fn counter(&mut self, call: Call, resource: ResourceProperties) {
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
