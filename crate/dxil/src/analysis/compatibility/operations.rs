//! The shader flags that a call of a DXIL operation needs.

use ir::{Body, InstId, Module, Value};
use rustc_hash::FxHashMap;

use super::barrier::Barrier;
use super::needs::Needs;
use crate::analysis::handles::Handles;
use crate::{DxOp, Program, ResourceClass, ResourceProperties, ShaderFlags};

/// Any use of a UAV sets this flag. It is removed again if the module lets resources alias.
pub(super) const USES_UAV: ShaderFlags = ShaderFlags::RESOURCES_MAY_NOT_ALIAS;

/// Where a sample has its texel offsets, among the operands after the opcode.
const SAMPLE_OFFSETS: [usize; 3] = [6, 7, 8];

/// Where a load has its first and third texel offsets. The validator overlooks the second, and
/// refuses a flag that it does not expect.
const LOAD_OFFSETS: [usize; 2] = [5, 7];

/// The flags that using a resource needs.
pub(super) fn flags_of_resource(properties: ResourceProperties) -> ShaderFlags {
    match properties.class {
        ResourceClass::Uav if properties.kind.is_multisampled() => {
            USES_UAV | ShaderFlags::WRITABLE_MSAA
        }
        ResourceClass::Uav => USES_UAV,
        _ => ShaderFlags::empty(),
    }
}

/// The flags that an operation needs whatever the values of its operands. `type_flags` are those of
/// their types.
pub(super) fn flags_of_op(op: DxOp, type_flags: ShaderFlags) -> ShaderFlags {
    match op {
        DxOp::Fma if type_flags.contains(ShaderFlags::DOUBLES) => ShaderFlags::DOUBLE_EXTENSIONS,
        DxOp::CheckAccessFullyMapped => ShaderFlags::TILED_RESOURCES,
        DxOp::Msad => ShaderFlags::MSAD,
        DxOp::InnerCoverage => ShaderFlags::INNER_COVERAGE,
        DxOp::ViewID => ShaderFlags::VIEW_ID,
        DxOp::AllocateRayQuery | DxOp::GeometryIndex => ShaderFlags::RAY_TRACING_1_1,
        DxOp::AttributeAtVertex => ShaderFlags::BARYCENTRICS,
        DxOp::TextureStoreSample => ShaderFlags::WRITABLE_MSAA | ShaderFlags::ADVANCED_TEXTURE_OPS,
        DxOp::SampleCmpLevel | DxOp::TextureGatherRaw => ShaderFlags::ADVANCED_TEXTURE_OPS,
        DxOp::StartVertexLocation | DxOp::StartInstanceLocation => {
            ShaderFlags::EXTENDED_COMMAND_INFO
        }
        // These take derivatives, but the validator does not count them.
        DxOp::WriteSamplerFeedback | DxOp::WriteSamplerFeedbackBias => ShaderFlags::empty(),
        _ if op.is_gradient() => ShaderFlags::USES_DERIVATIVES,
        _ if op.is_wave() => ShaderFlags::WAVE_OPS,
        _ => ShaderFlags::empty(),
    }
}

/// Whether a load from a typed UAV with so many components needs `TYPED_UAV_LOAD_FORMATS`.
pub(super) fn needs_load_formats(program: &Program, components: u32) -> bool {
    components > 1 || !program.validator_version.at_least(1, 1)
}

/// Judges calls by their operands, and by the resources behind their handles.
pub(super) struct Operations<'a> {
    module: &'a Module,
    program: &'a Program,
    pub handles: Handles<'a>,
    /// The index of the first UAV with each lower bound, upper bound and space.
    uavs_by_binding: FxHashMap<[u32; 3], usize>,
    pub atomic_64_uavs: Vec<usize>,
}

impl<'a> Operations<'a> {
    pub fn new(module: &'a Module, program: &'a Program) -> Operations<'a> {
        let mut uavs_by_binding = FxHashMap::default();
        for (index, uav) in program.resources_of(ResourceClass::Uav).iter().enumerate() {
            let binding = [uav.lower_bound, uav.upper_bound(), uav.space];
            uavs_by_binding.entry(binding).or_insert(index);
        }
        Operations {
            module,
            program,
            handles: Handles::new(module, program),
            uavs_by_binding,
            atomic_64_uavs: Vec::new(),
        }
    }

    /// Adds a call of `op` to `needs`. `type_flags` are the flags of its types.
    pub fn add_call(
        &mut self,
        needs: &mut Needs,
        body: &Body,
        call: InstId,
        op: DxOp,
        type_flags: ShaderFlags,
    ) {
        let module = self.module;
        let validator = self.program.validator_version;
        let args = &body.operands(call)[1..];
        let barrier = Barrier::of(module, op, args);
        needs.flags |= flags_of_op(op, type_flags);
        needs.add_call(self.program, op, barrier, body[call].ty);
        if barrier.is_some_and(|barrier| barrier.needs_group) {
            needs.flags |= ShaderFlags::REQUIRES_GROUP;
        }
        let Some(&handle) = args.first() else {
            return;
        };
        match op {
            DxOp::BufferLoad | DxOp::TextureLoad => {
                needs.flags |= flags_of_offsets(args, &LOAD_OFFSETS);
                if let Some(resource) = self.properties(body, handle)
                    && resource.class == ResourceClass::Uav
                    && needs_load_formats(self.program, resource.component_count)
                {
                    needs.flags |= ShaderFlags::TYPED_UAV_LOAD_FORMATS;
                }
            }
            DxOp::SampleLevel | DxOp::SampleCmpLevelZero => {
                needs.flags |= flags_of_offsets(args, &SAMPLE_OFFSETS)
            }
            DxOp::Sample
            | DxOp::SampleBias
            | DxOp::SampleGrad
            | DxOp::SampleCmp
            | DxOp::SampleCmpGrad
            | DxOp::SampleCmpBias => {
                needs.flags |= flags_of_offsets(args, &SAMPLE_OFFSETS);
                if validator.at_least(1, 8) && is_clamped(module, args[args.len() - 1]) {
                    needs.flags |= ShaderFlags::TILED_RESOURCES;
                }
                // The validator lets the function's last sample decide.
                let is_new = matches!(op, DxOp::SampleCmpGrad | DxOp::SampleCmpBias);
                needs
                    .flags
                    .set(ShaderFlags::COMPARE_GRADIENT_OR_BIAS, is_new);
            }
            // Some releases of validator 1.9 demand the flag and others refuse it, so the module's
            // word is taken.
            DxOp::WriteSamplerFeedback
            | DxOp::WriteSamplerFeedbackBias
            | DxOp::WriteSamplerFeedbackLevel
            | DxOp::WriteSamplerFeedbackGrad
                if validator.at_least(1, 9) =>
            {
                needs.flags |= self.program.flags & ShaderFlags::SAMPLER_FEEDBACK;
            }
            DxOp::AtomicBinOp | DxOp::AtomicCompareExchange
                if type_flags.contains(ShaderFlags::INT64) =>
            {
                if let Some(resource) = self.properties(body, handle)
                    && resource.kind.is_typed()
                {
                    needs.flags |= ShaderFlags::ATOMIC_64_ON_TYPED;
                }
                match self.bound_uav(body, handle) {
                    Some(uav) => self.atomic_64_uavs.push(uav),
                    None => needs.flags |= ShaderFlags::ATOMIC_64_ON_HEAP,
                }
            }
            DxOp::CreateHandleFromHeap => {
                let is_sampler = args.get(1).is_some_and(|&flag| !module.is_zero(flag));
                needs.flags |= if is_sampler {
                    ShaderFlags::SAMPLER_HEAP
                } else {
                    ShaderFlags::RESOURCE_HEAP
                };
            }
            DxOp::CreateHandle | DxOp::CreateHandleForLib | DxOp::AnnotateHandle => {
                if let Some(resource) = self.properties(body, call.into()) {
                    needs.flags |= flags_of_resource(resource);
                }
            }
            _ => {}
        }
    }

    /// Whether the validator loses track of this handle: in a library it does not follow it into an
    /// array.
    fn is_element_in_library(&self, body: &Body, handle: Value) -> bool {
        let Some((DxOp::CreateHandleForLib, &[loaded])) = self.handles.call(body, handle) else {
            return false;
        };
        match body.definition(loaded) {
            Some((_, &[pointer, ..])) => self.module.as_global(pointer).is_none(),
            _ => true,
        }
    }

    /// A handle's properties, if the validator can find them.
    fn properties(&self, body: &Body, handle: Value) -> Option<ResourceProperties> {
        if self.is_element_in_library(body, handle) {
            return None;
        }
        self.handles.properties(body, handle)
    }

    /// The index of the UAV behind an annotated handle.
    fn bound_uav(&self, body: &Body, handle: Value) -> Option<usize> {
        let (DxOp::AnnotateHandle, &[created, _]) = self.handles.call(body, handle)? else {
            return None;
        };
        if let (DxOp::CreateHandleFromBinding, &[binding, ..]) = self.handles.call(body, created)? {
            let [lower, upper, space, class] = self.handles.words(binding)?;
            if class != ResourceClass::Uav as u32 {
                return None;
            }
            return self.uavs_by_binding.get(&[lower, upper, space]).copied();
        }
        let resource = self.handles.resource(body, created)?;
        if resource.properties.class != ResourceClass::Uav
            || self.is_element_in_library(body, created)
        {
            return None;
        }
        let index = resource.id as usize;
        (index < self.program.resources_of(ResourceClass::Uav).len()).then_some(index)
    }
}

/// A texel offset that is not a constant is an advanced texture operation.
fn flags_of_offsets(args: &[Value], positions: &[usize]) -> ShaderFlags {
    let mut offsets = positions.iter().filter_map(|&position| args.get(position));
    if offsets.any(|offset| offset.as_const().is_none()) {
        ShaderFlags::ADVANCED_TEXTURE_OPS
    } else {
        ShaderFlags::empty()
    }
}

/// Whether a sample's `clamp` operand limits its mip level.
fn is_clamped(module: &Module, clamp: Value) -> bool {
    match module.as_float(clamp) {
        Some(level) => level != 0.0,
        None => !module.is_undefined(clamp),
    }
}
