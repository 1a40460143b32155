//! The needs of one function, and the shader model and stages that its parts imply.

use ir::TypeId;

use super::barrier::Barrier;
use crate::{DxOp, Entry, Program, ShaderFlags, Stage, Stages, Version};

/// What a function needs in order to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    pub flags: ShaderFlags,
    /// The least shader model is 6.`minor`.
    pub minor: u32,
    pub stages: Stages,
}

impl Needs {
    pub(super) const NOTHING: Needs = Needs {
        flags: ShaderFlags::empty(),
        minor: 0,
        stages: Stages::ANY,
    };

    pub(super) fn add(&mut self, other: Needs) {
        self.flags |= other.flags;
        self.require_model(other.minor);
        self.stages &= other.stages;
    }

    pub(super) fn add_flags_if(&mut self, flags: ShaderFlags, condition: bool) {
        if condition {
            self.flags |= flags;
        }
    }

    fn require_model(&mut self, minor: u32) {
        self.minor = self.minor.max(minor);
    }

    /// Adds what the function needs because it is `entry`.
    pub(super) fn add_entry(&mut self, entry: &Entry) {
        let is_mesh = entry.stage.is_mesh_or_amplification();
        if self.flags.contains(ShaderFlags::USES_DERIVATIVES)
            && (is_mesh || entry.stage == Stage::Compute)
        {
            self.require_model(6);
            self.add_flags_if(ShaderFlags::DERIVATIVES_IN_MESH, is_mesh);
        }
        if entry.wave_size.min != 0 {
            let is_range = entry.wave_size.max != 0;
            self.require_model(if is_range { 8 } else { 6 });
        }
        if entry.stage != Stage::Library {
            self.require_model(entry.stage.since());
        }
    }

    /// Adds the shader model that its flags need.
    pub(super) fn add_model_of_flags(&mut self, validator: Version) {
        let has_any = |flags| self.flags.intersects(flags);
        let needs_6_6 = ShaderFlags::ATOMIC_64_ON_TYPED
            | ShaderFlags::ATOMIC_64_ON_GROUPSHARED
            | ShaderFlags::ATOMIC_64_ON_HEAP
            | ShaderFlags::RESOURCE_HEAP
            | ShaderFlags::SAMPLER_HEAP;
        let models = [
            (1, has_any(ShaderFlags::VIEW_ID | ShaderFlags::BARYCENTRICS)),
            (
                2,
                self.flags
                    .contains(ShaderFlags::NATIVE_LOW_PRECISION | ShaderFlags::LOW_PRECISION),
            ),
            (4, has_any(ShaderFlags::SHADING_RATE)),
            (5, has_any(ShaderFlags::RAY_TRACING_1_1)),
            (6, has_any(needs_6_6)),
            (
                7,
                has_any(ShaderFlags::ADVANCED_TEXTURE_OPS | ShaderFlags::WRITABLE_MSAA),
            ),
            (
                8,
                has_any(ShaderFlags::COMPARE_GRADIENT_OR_BIAS | ShaderFlags::EXTENDED_COMMAND_INFO),
            ),
        ];
        for (minor, is_needed) in models {
            // Earlier validators look only at the flags of shader models 6.1 and 6.2.
            if is_needed && (minor <= 2 || validator.at_least(1, 8)) {
                self.require_model(minor);
            }
        }
    }

    /// Adds the model and stages of one call, whose result has type `result`.
    pub(super) fn add_call(
        &mut self,
        program: &Program,
        op: DxOp,
        barrier: Option<Barrier>,
        result: TypeId,
    ) {
        let validator = program.validator_version;
        if !(program.model.is_library() && is_rewritten_by_linker(op, barrier, validator)) {
            self.require_model(op.since());
        }
        let mut stages = op.stages();
        if validator.minor < 8 && op.is_gradient() && op.since() == 0 {
            stages -= Stages::COMPUTE | Stages::MESH | Stages::AMPLIFICATION;
        } else if validator.minor < 5 {
            if op.is_wave() {
                stages = Stages::through(Stage::Callable);
            }
        } else if barrier.is_some_and(|barrier| barrier.needs_node) {
            stages &= Stages::LIBRARY | Stages::NODE;
        } else if barrier.is_some_and(|barrier| barrier.needs_group) {
            stages &= Stages::LIBRARY | Stages::GROUPS;
        } else if matches!(op, DxOp::AtomicBinOp | DxOp::AtomicCompareExchange)
            && result == TypeId::I64
        {
            self.require_model(6);
        }
        self.stages &= stages;
    }
}

/// Whether the linker turns a library's call into one that an older shader model has.
fn is_rewritten_by_linker(op: DxOp, barrier: Option<Barrier>, validator: Version) -> bool {
    match op {
        DxOp::RawBufferLoad | DxOp::RawBufferStore | DxOp::CreateHandleForLib | DxOp::QuadVote => {
            true
        }
        DxOp::AnnotateHandle | DxOp::CreateHandleFromBinding => validator.minor != 6,
        DxOp::BarrierByMemoryType => {
            validator.minor < 5 || barrier.is_some_and(|barrier| barrier.has_plain_form)
        }
        _ => false,
    }
}
