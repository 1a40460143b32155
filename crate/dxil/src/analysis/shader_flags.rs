//! The shader flags that a module must declare, exactly as Microsoft's validator computes them.
//!
//! The program's own flags are an input too: those that no code decides are kept, and
//! `RESOURCES_MAY_NOT_ALIAS` comes out only if it went in, or if no flag at all went in.

use rustc_hash::FxHashMap;

use super::compatibility::{self, Compatibility, Needs};
use super::handles::Handles;
use super::intrinsics::{Intrinsic, Intrinsics};
use crate::ShaderFlags as F;
use crate::{
    DxOp, Entry, GROUPSHARED_SPACE, Program, ResourceClass, ResourceProperties, SemanticKind,
    ShaderFlags, SignatureKind, Stage,
};
use ir::{BinaryOp, Body, CastOp, FuncId, InstId, Module, Op, Type, TypeId, Value};

/// Flags that every function takes from the module.
const INHERITED: u64 =
    F::NATIVE_LOW_PRECISION.0 | F::DISABLE_OPTIMIZATIONS.0 | F::ALL_RESOURCES_BOUND.0;

/// Flags that the shader's author chooses.
const CHOSEN: u64 = INHERITED | F::DISABLE_MATH_REFACTORING.0 | F::EARLY_DEPTH_STENCIL.0;

/// Flags that the validator compares with what it computes.
pub const COMPARED: u64 =
    ((F::REQUIRES_GROUP.0 << 1) - 1) & !(CHOSEN | F::LEVEL_9_COMPARISON_FILTERING.0 | F::ROVS.0);

/// The flags of a module that may still call intrinsics. It misses those that depend on the
/// operands that lowering makes, such as a sample's clamp, so only [`Compatibility::of`] has the
/// last word.
pub fn before_lowering(
    module: &Module,
    program: &Program,
    intrinsics: &Intrinsics,
) -> Compatibility {
    Compatibility::from_scan(module, program, scan(module, program, Some(intrinsics)))
}

/// Adds what the resource table decides to the flags that the functions `used`.
pub(super) fn for_module(program: &Program, used: ShaderFlags) -> ShaderFlags {
    let (stage, version) = (program.model.stage, program.validator_version);
    let uavs = program.resources_of(ResourceClass::Uav);
    let registers: u64 = uavs.iter().map(|uav| u64::from(uav.range_size)).sum();
    let is_early_stage = match stage {
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry => true,
        Stage::Compute | Stage::Pixel => false,
        _ => !version.at_least(1, 8),
    };
    let mut flags = used | ShaderFlags(program.flags.0 & CHOSEN);
    if used.contains(F::USES_DERIVATIVES) && matches!(stage, Stage::Mesh | Stage::Amplification) {
        flags |= F::DERIVATIVES_IN_MESH;
    }
    flags.set(F::USES_DERIVATIVES | F::REQUIRES_GROUP, false);
    flags.set(
        F::ROVS,
        uavs.iter().any(|uav| uav.properties.is_rasterizer_ordered),
    );
    flags.set(
        F::MANY_UAVS,
        if version.at_least(1, 6) {
            registers > 8
        } else {
            uavs.len() > 8
        },
    );
    flags.set(F::UAVS_AT_EVERY_STAGE, registers > 0 && is_early_stage);
    let has_raw = program
        .all_resources()
        .any(|resource| resource.properties.kind.is_raw_or_structured());
    flags.set(F::RAW_AND_STRUCTURED_BUFFERS, has_raw);
    flags
}

/// What each function's own instructions need.
pub(super) struct Scan {
    pub functions: Vec<Needs>,
    pub callers: Vec<Vec<FuncId>>,
    pub atomic_64_uavs: Vec<usize>,
}

struct Scanner<'a> {
    module: &'a Module,
    program: &'a Program,
    handles: Handles<'a>,
    /// By type id: the flags of touching it.
    types: Vec<ShaderFlags>,
    is_unlowered: bool,
    /// By function id, before lowering.
    intrinsics: Vec<Option<Intrinsic>>,
    /// A UAV's place by its lower bound, upper bound and space.
    uavs_by_binding: FxHashMap<[u32; 3], usize>,
    atomic_64_uavs: Vec<usize>,
    /// By operation: the caller and callee of its last call, where a second such call can add
    /// nothing.
    last_calls: Vec<Option<(FuncId, FuncId)>>,
    /// Of the function in hand, with `RESOURCES_MAY_NOT_ALIAS` standing for the use of a UAV.
    needs: Needs,
}

pub(super) fn scan(module: &Module, program: &Program, intrinsics: Option<&Intrinsics>) -> Scan {
    let uavs = program.resources_of(ResourceClass::Uav);
    let mut scanner = Scanner {
        module,
        program,
        handles: Handles::new(module, program),
        types: module
            .types
            .ids()
            .map(|ty| of_type(module, ty, intrinsics.is_some()))
            .collect(),
        is_unlowered: intrinsics.is_some(),
        intrinsics: module
            .functions
            .keys()
            .map(|id| intrinsics?[id].filter(|found| !found.is_hint()))
            .collect(),
        uavs_by_binding: FxHashMap::default(),
        atomic_64_uavs: Vec::new(),
        last_calls: vec![None; DxOp::all().last().map_or(0, |last| last as usize + 1)],
        needs: Needs::NOTHING,
    };
    for (place, uav) in uavs.iter().enumerate().rev() {
        scanner
            .uavs_by_binding
            .insert([uav.lower_bound, uav.upper_bound(), uav.space], place);
    }
    // Before 1.8 a function answers for every UAV of the module, used or not.
    let mut declared = ShaderFlags(program.flags.0 & INHERITED);
    for uav in uavs
        .iter()
        .filter(|_| !program.validator_version.at_least(1, 8))
    {
        declared |= of_resource(uav.properties);
    }

    let count = module.functions.len();
    let entries = program.entries_by_function(count);
    let (mut functions, mut callers) = (vec![Needs::NOTHING; count], vec![Vec::new(); count]);
    for (id, body) in module.bodies() {
        scanner.needs = Needs {
            flags: declared,
            ..Needs::NOTHING
        };
        for inst in body.insts() {
            match body[inst].op {
                Op::Call { callee, .. } if module.functions[callee].body.is_some() => {
                    callers[callee.index()].push(id)
                }
                Op::Call { callee, .. } => scanner.call(id, body, inst, callee),
                _ => _ = scanner.instruction(body, inst),
            }
        }
        functions[id.index()] = scanner.finish_function(entries[id.index()]);
    }
    Scan {
        functions,
        callers,
        atomic_64_uavs: scanner.atomic_64_uavs,
    }
}

/// The validator does not look into vectors, but lowering will take them apart.
fn of_type(module: &Module, ty: TypeId, is_unlowered: bool) -> ShaderFlags {
    match if is_unlowered {
        module.types.scalar(ty)
    } else {
        ty
    } {
        TypeId::DOUBLE => F::DOUBLES,
        TypeId::HALF | TypeId::I16 => F::LOW_PRECISION,
        TypeId::I64 => F::INT64,
        _ if module.types.space(ty) == Some(GROUPSHARED_SPACE) => F::REQUIRES_GROUP,
        _ => F::default(),
    }
}

fn of_resource(properties: ResourceProperties) -> ShaderFlags {
    match properties.class {
        ResourceClass::Uav if properties.kind.is_multisampled() => {
            F::RESOURCES_MAY_NOT_ALIAS | F::WRITABLE_MSAA
        }
        ResourceClass::Uav => F::RESOURCES_MAY_NOT_ALIAS,
        _ => F::default(),
    }
}

/// The flags that an operation has whatever its operands.
fn of_op(op: DxOp) -> ShaderFlags {
    use DxOp::*;
    match op {
        CheckAccessFullyMapped => F::TILED_RESOURCES,
        Msad => F::MSAD,
        InnerCoverage => F::INNER_COVERAGE,
        ViewID => F::VIEW_ID,
        AllocateRayQuery | GeometryIndex => F::RAY_TRACING_1_1,
        AttributeAtVertex => F::BARYCENTRICS,
        TextureStoreSample => F::WRITABLE_MSAA | F::ADVANCED_TEXTURE_OPS,
        SampleCmpLevel | TextureGatherRaw => F::ADVANCED_TEXTURE_OPS,
        StartVertexLocation | StartInstanceLocation => F::EXTENDED_COMMAND_INFO,
        WriteSamplerFeedback | WriteSamplerFeedbackBias => F::default(),
        _ if op.is_gradient() => F::USES_DERIVATIVES,
        _ if op.is_wave() => F::WAVE_OPS,
        _ => F::default(),
    }
}

/// The common operations whose needs follow from their function alone.
fn ignores_operands(op: DxOp) -> bool {
    (DxOp::FAbs..=DxOp::Dot4).contains(&op)
        || matches!(
            op,
            DxOp::CBufferLoadLegacy
                | DxOp::BufferStore
                | DxOp::RawBufferLoad
                | DxOp::RawBufferStore
        )
}

impl Scanner<'_> {
    fn set(&mut self, flags: ShaderFlags, is_due: bool) {
        self.needs.flags.0 |= if is_due { flags.0 } else { 0 };
    }

    /// Adds the flags of an instruction's types, and gives them.
    fn instruction(&mut self, body: &Body, inst: InstId) -> ShaderFlags {
        let kind = body[inst].op;
        let is_skipped = match kind {
            Op::ExtractElement | Op::InsertElement | Op::DebugRecord { .. } => true,
            // Lowering narrows its indices.
            Op::Gep { .. } => self.is_unlowered,
            _ => false,
        };
        if is_skipped {
            return F::default();
        }
        let mut touched = self.types[body[inst].ty.index()];
        for &operand in body.operands(inst) {
            touched |= self.types[body.type_of(self.module, operand).index()];
        }
        self.needs.flags |= touched;
        match kind {
            Op::Binary(BinaryOp::FDiv)
            | Op::Cast(CastOp::UiToFp | CastOp::SiToFp | CastOp::FpToUi | CastOp::FpToSi) => {
                self.set(F::DOUBLE_EXTENSIONS, touched.contains(F::DOUBLES))
            }
            Op::AtomicRmw { .. } | Op::CmpXchg { .. } => {
                self.set(F::ATOMIC_64_ON_GROUPSHARED, touched.contains(F::INT64))
            }
            _ => {}
        }
        touched
    }

    #[inline]
    fn call(&mut self, caller: FuncId, body: &Body, inst: InstId, callee: FuncId) {
        let intrinsic = self.intrinsics[callee.index()];
        if intrinsic.is_none() && !self.handles.ops.contains(callee) {
            return;
        }
        let op = intrinsic.map_or_else(
            || self.handles.ops.op(self.module, body, inst),
            Intrinsic::dx_op,
        );
        if let Some(op) = op.filter(|&op| intrinsic.is_some() || ignores_operands(op))
            && self.last_calls[op as usize].replace((caller, callee)) == Some((caller, callee))
        {
            return;
        }
        let touched = self.instruction(body, inst);
        self.needs.flags |= op.map_or(F::default(), of_op);
        self.set(
            F::DOUBLE_EXTENSIONS,
            op == Some(DxOp::Fma) && touched.contains(F::DOUBLES),
        );
        match (intrinsic, op) {
            (Some(intrinsic), _) => self.intrinsic(body, inst, intrinsic),
            (None, Some(op)) => self.operation(body, inst, op, touched),
            (None, None) => {}
        }
    }

    /// Reads from the handle's type what a lowered call has in its handle's properties.
    fn intrinsic(&mut self, body: &Body, inst: InstId, intrinsic: Intrinsic) {
        let types = &self.module.types;
        let handle = if intrinsic.creates_handle() {
            Some(inst.into())
        } else {
            body.operands(inst).first().copied()
        };
        let Some(Type::Target {
            name,
            types: element,
            numbers,
        }) = handle.map(|handle| &types[body.type_of(self.module, handle)])
        else {
            return;
        };
        let is_uav = !element.is_empty() && numbers.first() == Some(&1);
        let is_typed = !self.module.symbols.is(*name, "dx.RawBuffer");
        let is_wide = element.first().and_then(|&element| types.lanes(element)) > Some(1);
        let is_load = match intrinsic {
            Intrinsic::GetPointer => body
                .users(inst)
                .any(|user| !matches!(body[user].op, Op::Store { .. })),
            _ => matches!(
                intrinsic.dx_op(),
                Some(DxOp::BufferLoad | DxOp::TextureLoad)
            ),
        };
        let is_atomic = matches!(
            intrinsic,
            Intrinsic::AtomicBinOp | Intrinsic::AtomicCompareExchange
        );
        self.set(F::RESOURCES_MAY_NOT_ALIAS, is_uav);
        self.set(
            F::TYPED_UAV_LOAD_FORMATS,
            is_uav && is_load && self.needs_formats(is_typed && is_wide),
        );
        self.set(
            F::ATOMIC_64_ON_TYPED,
            is_atomic && is_typed && body[inst].ty == TypeId::I64,
        );
    }

    fn needs_formats(&self, has_several_components: bool) -> bool {
        has_several_components || !self.program.validator_version.at_least(1, 1)
    }

    fn operation(&mut self, body: &Body, inst: InstId, op: DxOp, touched: ShaderFlags) {
        use DxOp::*;
        let (module, args) = (self.module, &body.operands(inst)[1..]);
        let barrier = compatibility::Barrier::of(module, op, args);
        self.needs
            .add_call(self.program, op, barrier, body[inst].ty);
        self.set(
            F::REQUIRES_GROUP,
            barrier.is_some_and(|barrier| barrier.needs_group),
        );
        let (Some(&first), Some(&last)) = (args.first(), args.last()) else {
            return;
        };
        let is_any_computed = |places: &[usize]| {
            places
                .iter()
                .flat_map(|&at| args.get(at))
                .any(|arg| arg.as_const().is_none())
        };
        match op {
            BufferLoad | TextureLoad => {
                // The validator overlooks a load's second offset, and refuses a flag that it does
                // not expect.
                self.set(F::ADVANCED_TEXTURE_OPS, is_any_computed(&[5, 7]));
                let uav = self
                    .properties(body, first)
                    .filter(|found| found.class == ResourceClass::Uav);
                self.set(
                    F::TYPED_UAV_LOAD_FORMATS,
                    uav.is_some_and(|uav| self.needs_formats(uav.component_count > 1)),
                );
            }
            SampleLevel | SampleCmpLevelZero => {
                self.set(F::ADVANCED_TEXTURE_OPS, is_any_computed(&[6, 7, 8]))
            }
            Sample | SampleBias | SampleGrad | SampleCmp | SampleCmpGrad | SampleCmpBias => {
                self.set(F::ADVANCED_TEXTURE_OPS, is_any_computed(&[6, 7, 8]));
                let is_clamped = module
                    .as_float(last)
                    .map_or(!module.is_undefined(last), |clamp| clamp != 0.0);
                self.set(
                    F::TILED_RESOURCES,
                    is_clamped && self.program.validator_version.at_least(1, 8),
                );
                // The validator lets the function's last sample decide.
                self.needs
                    .flags
                    .set(F::COMPARE_GRADIENT_OR_BIAS, op >= SampleCmpGrad);
            }
            // Some releases of validator 1.9 demand the flag and others refuse it, so the module's
            // word is taken.
            WriteSamplerFeedback
            | WriteSamplerFeedbackBias
            | WriteSamplerFeedbackLevel
            | WriteSamplerFeedbackGrad => {
                let is_declared = self.program.flags.contains(F::SAMPLER_FEEDBACK);
                self.set(
                    F::SAMPLER_FEEDBACK,
                    is_declared && self.program.validator_version.at_least(1, 9),
                );
            }
            AtomicBinOp | AtomicCompareExchange if touched.contains(F::INT64) => {
                self.set(
                    F::ATOMIC_64_ON_TYPED,
                    self.properties(body, first)
                        .is_some_and(|found| found.kind.is_typed()),
                );
                let uav = self.bound_uav(body, first);
                self.set(F::ATOMIC_64_ON_HEAP, uav.is_none());
                self.atomic_64_uavs.extend(uav);
            }
            CreateHandleFromHeap => {
                let is_sampler = args.get(1).is_some_and(|&flag| !module.is_zero(flag));
                self.set(
                    if is_sampler {
                        F::SAMPLER_HEAP
                    } else {
                        F::RESOURCE_HEAP
                    },
                    true,
                );
            }
            CreateHandle | CreateHandleForLib | AnnotateHandle => {
                self.needs.flags |= self
                    .properties(body, inst.into())
                    .map_or(F::default(), of_resource);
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
        body.definition(loaded)
            .and_then(|(_, operands)| self.module.as_global(*operands.first()?))
            .is_none()
    }

    fn properties(&self, body: &Body, handle: Value) -> Option<ResourceProperties> {
        self.handles
            .properties(body, handle)
            .filter(|_| !self.is_element_in_library(body, handle))
    }

    /// The place of the UAV behind an annotated handle.
    fn bound_uav(&self, body: &Body, handle: Value) -> Option<usize> {
        let (DxOp::AnnotateHandle, &[created, _]) = self.handles.call(body, handle)? else {
            return None;
        };
        if let (DxOp::CreateHandleFromBinding, &[binding, ..]) = self.handles.call(body, created)? {
            let [lower, upper, space, class] = self.handles.words(binding)?;
            return self
                .uavs_by_binding
                .get(&[lower, upper, space])
                .copied()
                .filter(|_| class == ResourceClass::Uav as u32);
        }
        let uav = self
            .handles
            .resource(body, created)
            .filter(|_| !self.is_element_in_library(body, created))?;
        let place = uav.id as usize;
        (uav.properties.class == ResourceClass::Uav
            && place < self.program.resources_of(ResourceClass::Uav).len())
        .then_some(place)
    }

    /// Adds what an entry's signatures decide, and takes out what the validator version does not
    /// know.
    fn finish_function(&mut self, entry: Option<&Entry>) -> Needs {
        let Program {
            model,
            validator_version: version,
            flags: declared,
            dxil_version,
            ..
        } = *self.program;
        if let Some(entry) = entry {
            self.signatures(entry);
            let is_mesh = |stage| matches!(stage, Stage::Mesh | Stage::Amplification);
            let counts = is_mesh(entry.stage) && (is_mesh(model.stage) || version.at_least(1, 8));
            self.set(
                F::DERIVATIVES_IN_MESH,
                counts && self.needs.flags.contains(F::USES_DERIVATIVES),
            );
        }
        let may_alias = declared.0 != 0 && !declared.contains(F::RESOURCES_MAY_NOT_ALIAS);
        for (flags, is_dropped) in [
            (
                F::USES_DERIVATIVES | F::REQUIRES_GROUP,
                !version.at_least(1, 8),
            ),
            (F::BARYCENTRICS, !version.at_least(1, 6)),
            (
                F::RESOURCES_MAY_NOT_ALIAS,
                may_alias || !dxil_version.at_least(1, 7),
            ),
        ] {
            self.needs.flags.0 &= if is_dropped { !flags.0 } else { u64::MAX };
        }
        self.needs
    }

    fn signatures(&mut self, entry: &Entry) {
        use SemanticKind::*;
        let tessellates = matches!(entry.stage, Stage::Hull | Stage::Domain);
        let reads_index = entry.stage == Stage::Geometry
            || (tessellates && self.program.validator_version.at_least(1, 4));
        let writes_index = entry.stage == Stage::Vertex || tessellates;
        for (signature, index_counts) in [
            (SignatureKind::Input, reads_index),
            (SignatureKind::Output, writes_index),
        ] {
            for element in entry.signature(signature) {
                match element.kind {
                    ViewportArrayIndex | RenderTargetArrayIndex => {
                        self.set(F::VIEWPORT_AND_TARGET_INDEX, index_counts)
                    }
                    ShadingRate => self.set(F::SHADING_RATE, true),
                    Barycentrics => self.set(F::BARYCENTRICS, true),
                    StencilRef => self.set(F::STENCIL_REF, true),
                    _ => {}
                }
            }
        }
    }
}
