//! The needs of a whole module: those of its functions, joined along calls, and its shader flags.

use ir::{FuncId, Module};

use super::needs::Needs;
use super::scan::{INHERITED, Scan, scan};
use crate::analysis::intrinsics::Intrinsics;
use crate::{Entry, Program, ResourceClass, ShaderFlags, Stage, Stages};

/// The flags that the shader's author chooses.
const CHOSEN: ShaderFlags = INHERITED
    .union(ShaderFlags::DISABLE_MATH_REFACTORING)
    .union(ShaderFlags::EARLY_DEPTH_STENCIL);

/// The bits of the flags that the validator compares with what it computes.
pub const COMPARED_FLAGS: u64 = ShaderFlags::all()
    .difference(CHOSEN)
    .difference(ShaderFlags::LEVEL_9_COMPARISON_FILTERING)
    .difference(ShaderFlags::ROVS)
    .bits();

/// How many UAV registers every device has.
const BASIC_UAVS: u64 = 8;

/// What a module and each of its functions need.
pub struct Compatibility {
    /// By function id. From validator 1.8 on, a function needs what its callees need.
    pub functions: Vec<Needs>,
    /// The flags that the module must declare.
    pub flags: ShaderFlags,
    /// The indices of the UAVs that 64-bit atomics work on. There may be repeats.
    pub atomic_64_uavs: Vec<usize>,
}

impl Compatibility {
    /// The needs of finished DXIL.
    pub fn of(module: &Module, program: &Program) -> Compatibility {
        Compatibility::from_scan(module, program, scan(module, program, None))
    }

    /// The needs of a module that may still call intrinsics. It misses the flags that depend on the
    /// operands that lowering makes, such as a sample's clamp, so [`Self::of`] has the last word.
    pub fn before_lowering(
        module: &Module,
        program: &Program,
        intrinsics: &Intrinsics,
    ) -> Compatibility {
        Compatibility::from_scan(module, program, scan(module, program, Some(intrinsics)))
    }

    fn from_scan(module: &Module, program: &Program, mut scan: Scan) -> Compatibility {
        let validator = program.validator_version;
        if validator.at_least(1, 8) {
            propagate_to_callers(module, &mut scan);
        }
        let known_stages = Stages::through(match validator.minor {
            ..5 => Stage::Callable,
            5..8 => Stage::Amplification,
            _ => Stage::Node,
        });
        let mut used = ShaderFlags::empty();
        let entries = program.entries_by_function(module.functions.len());
        for (id, _) in module.bodies() {
            let needs = &mut scan.functions[id.index()];
            let entry = entries[id.index()];
            needs.stages &= match entry.map(|entry| entry.stage) {
                None | Some(Stage::Library) => known_stages,
                Some(stage) => stage.into(),
            };
            if let Some(entry) = entry
                && validator.at_least(1, 8)
            {
                needs.add_entry(entry);
            }
            needs.add_model_of_flags(validator);
            used |= needs.flags;
        }
        Compatibility {
            functions: scan.functions,
            flags: module_flags(program, used),
            atomic_64_uavs: scan.atomic_64_uavs,
        }
    }
}

/// Makes each function need what its callees need.
fn propagate_to_callers(module: &Module, scan: &mut Scan) {
    let mut worklist: Vec<FuncId> = module.functions.keys().collect();
    while let Some(callee) = worklist.pop() {
        let added = scan.functions[callee.index()];
        for &caller in &scan.callers[callee] {
            let needs = &mut scan.functions[caller.index()];
            let before = *needs;
            needs.add(added);
            if *needs != before {
                worklist.push(caller);
            }
        }
    }
}

/// Adds what the resource table decides to the flags that the functions `used`.
fn module_flags(program: &Program, used: ShaderFlags) -> ShaderFlags {
    let stage = program.model.stage;
    let validator = program.validator_version;
    let mut flags = used | (program.flags & CHOSEN);
    if used.contains(ShaderFlags::USES_DERIVATIVES) && stage.is_mesh_or_amplification() {
        flags |= ShaderFlags::DERIVATIVES_IN_MESH;
    }
    // Only functions have these two.
    flags.remove(ShaderFlags::USES_DERIVATIVES | ShaderFlags::REQUIRES_GROUP);

    let uavs = program.resources_of(ResourceClass::Uav);
    let has_rovs = uavs.iter().any(|uav| uav.properties.is_rasterizer_ordered);
    flags.set(ShaderFlags::ROVS, has_rovs);

    let registers: u64 = uavs.iter().map(|uav| u64::from(uav.range_size)).sum();
    let uav_count = if validator.at_least(1, 6) {
        registers
    } else {
        uavs.len() as u64
    };
    flags.set(ShaderFlags::MANY_UAVS, uav_count > BASIC_UAVS);

    let are_uavs_optional = match stage {
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry => true,
        Stage::Compute | Stage::Pixel => false,
        _ => !validator.at_least(1, 8),
    };
    flags.set(
        ShaderFlags::UAVS_AT_EVERY_STAGE,
        registers > 0 && are_uavs_optional,
    );

    let mut resources = program.all_resources();
    let has_raw = resources.any(|resource| resource.properties.kind.is_raw_or_structured());
    flags.set(ShaderFlags::RAW_AND_STRUCTURED_BUFFERS, has_raw);
    flags
}

/// Whether the releases of validator 1.9 expect different containers for a module that states that
/// version.
///
/// They differ on RDAT's tables for the graphics and compute stages, and on the flag for sampler
/// feedback.
pub fn divides_validator_1_9(module: &Module, program: &Program) -> bool {
    let has_stage_table = |entry: &Entry| entry.stage.profile() != "lib";
    let mut names = module
        .live_functions()
        .map(|(id, _)| module.function_name(id));
    let writes_feedback = names.any(|name| name.starts_with("dx.op.writeSamplerFeedback"));
    writes_feedback || (program.model.is_library() && program.entries.iter().any(has_stage_table))
}
