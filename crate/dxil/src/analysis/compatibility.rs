//! What each function of finished DXIL needs in order to run: a shader model, a stage and features
//! of the device.
//!
//! RDAT records it, and the validator holds it against each entry. Both follow the module's
//! validator version, since each release of the validator kept the answers of those before it.

use super::shader_flags::{self, Scan};
use crate::{DxOp, Entry, Program, ShaderFlags, Stage, Stages};
use ir::{Module, TypeId, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    pub flags: ShaderFlags,
    /// The least shader model is 6.`minor`.
    pub minor: u32,
    pub stages: Stages,
}

pub struct Compatibility {
    /// By function id. From validator 1.8 on, a function needs what its callees need.
    pub functions: Vec<Needs>,
    /// The flags that the module must declare.
    pub flags: ShaderFlags,
    /// The places, among the UAVs, of those that 64-bit atomics work on. There may be repeats.
    pub atomic_64_uavs: Vec<usize>,
}

impl Compatibility {
    pub fn of(module: &Module, program: &Program) -> Compatibility {
        Compatibility::from_scan(module, program, shader_flags::scan(module, program, None))
    }

    pub(super) fn from_scan(module: &Module, program: &Program, scan: Scan) -> Compatibility {
        let Scan {
            mut functions,
            callers,
            atomic_64_uavs,
        } = scan;
        let version = program.validator_version;
        let mut changed: Vec<_> = (0..functions.len())
            .filter(|_| version.at_least(1, 8))
            .collect();
        while let Some(callee) = changed.pop() {
            for caller in callers[callee].iter().map(|caller| caller.index()) {
                let (before, needs) = (functions[caller], functions[callee]);
                functions[caller].add(needs);
                changed.extend((functions[caller] != before).then_some(caller));
            }
        }

        let last_stage = match version.minor {
            ..5 => Stage::Callable,
            5..8 => Stage::Amplification,
            _ => Stage::Node,
        };
        let mut used = ShaderFlags::default();
        let entries = program.entries_by_function(functions.len());
        for (id, _) in module.bodies() {
            let (needs, entry) = (&mut functions[id.index()], entries[id.index()]);
            needs.stages &= match entry.map(|entry| entry.stage) {
                None | Some(Stage::Library) => Stages::through(last_stage),
                Some(stage) => stage.into(),
            };
            if let Some(entry) = entry.filter(|_| version.at_least(1, 8)) {
                needs.add_entry(entry);
            }
            needs.minor = needs
                .minor
                .max(model_for_flags(needs.flags, version.at_least(1, 8)));
            used |= needs.flags;
        }
        Compatibility {
            functions,
            flags: shader_flags::for_module(program, used),
            atomic_64_uavs,
        }
    }
}

/// Whether the releases of validator 1.9 expect different containers for a module that states that
/// version.
///
/// They differ on RDAT's tables for the graphics and compute stages, and on the flag for sampler
/// feedback.
pub fn divides_validator_1_9(module: &Module, program: &Program) -> bool {
    let has_stage_table = |entry: &Entry| entry.stage.profile() != "lib";
    let writes_feedback = module.live_functions().any(|(id, _)| {
        module
            .function_name(id)
            .starts_with("dx.op.writeSamplerFeedback")
    });
    writes_feedback || (program.model.is_library() && program.entries.iter().any(has_stage_table))
}

fn model_for_flags(flags: ShaderFlags, is_modern: bool) -> u32 {
    use ShaderFlags as F;
    let atomics = F::ATOMIC_64_ON_TYPED | F::ATOMIC_64_ON_GROUPSHARED | F::ATOMIC_64_ON_HEAP;
    let native_16_bit = if flags.contains(F::NATIVE_LOW_PRECISION) {
        F::LOW_PRECISION
    } else {
        F::default()
    };
    let models = [
        (8, F::COMPARE_GRADIENT_OR_BIAS | F::EXTENDED_COMMAND_INFO),
        (7, F::ADVANCED_TEXTURE_OPS | F::WRITABLE_MSAA),
        (6, atomics | F::RESOURCE_HEAP | F::SAMPLER_HEAP),
        (5, F::RAY_TRACING_1_1),
        (4, F::SHADING_RATE),
        (2, native_16_bit),
        (1, F::VIEW_ID | F::BARYCENTRICS),
    ];
    let mut known = models
        .into_iter()
        .filter(|&(minor, _)| is_modern || minor <= 2);
    known
        .find(|&(_, needing)| flags.intersects(needing))
        .map_or(0, |(minor, _)| minor)
}

impl Needs {
    pub(super) const NOTHING: Needs = Needs {
        flags: ShaderFlags(0),
        minor: 0,
        stages: Stages::ANY,
    };

    fn add(&mut self, other: Needs) {
        self.flags |= other.flags;
        self.minor = self.minor.max(other.minor);
        self.stages.0 &= other.stages.0;
    }

    fn add_entry(&mut self, entry: &Entry) {
        let is_mesh = matches!(entry.stage, Stage::Mesh | Stage::Amplification);
        if self.flags.contains(ShaderFlags::USES_DERIVATIVES)
            && (is_mesh || entry.stage == Stage::Compute)
        {
            self.minor = self.minor.max(6);
            if is_mesh {
                self.flags |= ShaderFlags::DERIVATIVES_IN_MESH;
            }
        }
        if entry.wave_size.min != 0 {
            self.minor = self.minor.max(if entry.wave_size.max == 0 { 6 } else { 8 });
        }
        if entry.stage != Stage::Library {
            self.minor = self.minor.max(entry.stage.since());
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
        use DxOp::*;
        let (version, is_library) = (program.validator_version, program.model.is_library());
        // The linker rewrites these for an older model.
        let is_rewritten = match op {
            RawBufferLoad | RawBufferStore | CreateHandleForLib | QuadVote => true,
            AnnotateHandle | CreateHandleFromBinding => version.minor != 6,
            BarrierByMemoryType => {
                version.minor < 5 || barrier.is_some_and(|barrier| barrier.has_old_form)
            }
            _ => false,
        };
        let mut minor = if is_library && is_rewritten {
            0
        } else {
            op.since()
        };
        let mut allowed = op.stages();
        if version.minor < 8 && op.is_gradient() && op <= DerivFineY {
            allowed &= !(Stages::COMPUTE | Stages::MESH | Stages::AMPLIFICATION);
        } else if version.minor < 5 {
            allowed = if op.is_wave() {
                Stages::through(Stage::Callable)
            } else {
                allowed
            };
        } else if barrier.is_some_and(|barrier| barrier.needs_node) {
            allowed &= Stages::LIBRARY | Stages::NODE;
        } else if barrier.is_some_and(|barrier| barrier.needs_group) {
            allowed &= Stages::LIBRARY | Stages::GROUPS;
        } else if matches!(op, AtomicBinOp | AtomicCompareExchange) && result == TypeId::I64 {
            minor = 6;
        }
        self.add(Needs {
            flags: ShaderFlags::default(),
            minor,
            stages: allowed,
        });
    }
}

/// What a call of one of the four barrier operations asks for.
#[derive(Clone, Copy)]
pub struct Barrier {
    pub needs_group: bool,
    pub needs_node: bool,
    /// Whether the plain `Barrier` operation can say the same.
    has_old_form: bool,
}

impl Barrier {
    /// Bits of the plain operation's mode.
    pub const DEVICE_FENCE: u64 = 2;
    pub const GROUP_FENCE: u64 = 4;
    pub const GROUPSHARED_FENCE: u64 = 8;
    /// Every kind of memory, which means those that the stage has.
    pub const ALL_MEMORY: u64 = 15;
    pub const ALL_SEMANTICS: u64 = 7;

    /// `args` are the operands after the opcode.
    pub fn of(module: &Module, op: DxOp, args: &[Value]) -> Option<Barrier> {
        let (uav, groupshared, nodes) = (1, 2, 12);
        let (group_sync, group_scope, device_scope) = (1, 2, 4);
        let number = |index: usize| module.as_int(*args.get(index)?);
        let memory = match op {
            DxOp::Barrier => {
                let needs_group = number(0).is_some_and(|mode| mode != Self::DEVICE_FENCE);
                return Some(Barrier {
                    needs_group,
                    needs_node: false,
                    has_old_form: true,
                });
            }
            DxOp::BarrierByMemoryType => number(0).unwrap_or(0),
            DxOp::BarrierByMemoryHandle | DxOp::BarrierByNodeRecordHandle => 0,
            _ => return None,
        };
        let (named, semantics) = (
            if memory == Self::ALL_MEMORY {
                0
            } else {
                memory
            },
            number(1).unwrap_or(0),
        );
        let fences_uavs = memory & uav != 0 && semantics & (group_scope | device_scope) != 0;
        let does_something =
            fences_uavs || memory & groupshared != 0 || semantics & group_sync != 0;
        Some(Barrier {
            needs_group: named & groupshared != 0 || semantics & (group_sync | group_scope) != 0,
            needs_node: named & nodes != 0 || op == DxOp::BarrierByNodeRecordHandle,
            has_old_form: named & !(uav | groupshared) == 0 && does_something,
        })
    }
}
