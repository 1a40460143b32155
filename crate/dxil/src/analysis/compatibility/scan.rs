//! Walks each function for what its own instructions and signatures need.

use ir::{BinaryOp, Body, CastOp, FuncId, InstId, Module, Op, Opcodes, SecondaryMap, Type, TypeId};

use super::needs::Needs;
use super::operations::{Operations, USES_UAV, flags_of_op, flags_of_resource, needs_load_formats};
use crate::analysis::intrinsics::{Intrinsic, Intrinsics};
use crate::{
    DxOp, Entry, GROUPSHARED_SPACE, Program, ResourceClass, SemanticKind, ShaderFlags,
    SignatureKind, Stage,
};

/// The flags that every function takes from the module.
pub(super) const INHERITED: ShaderFlags = ShaderFlags::NATIVE_LOW_PRECISION
    .union(ShaderFlags::DISABLE_OPTIMIZATIONS)
    .union(ShaderFlags::ALL_RESOURCES_BOUND);

/// What each function needs, leaving its callees aside.
pub(super) struct Scan {
    /// By function id.
    pub functions: Vec<Needs>,
    pub callers: SecondaryMap<FuncId, Vec<FuncId>>,
    pub atomic_64_uavs: Vec<usize>,
}

struct Scanner<'a> {
    module: &'a Module,
    program: &'a Program,
    /// `None` once the module is lowered.
    intrinsics: Option<&'a Intrinsics>,
    operations: Operations<'a>,
    flags_of_types: SecondaryMap<TypeId, ShaderFlags>,
    /// The needs of the current function.
    needs: Needs,
}

/// Scans a module. `intrinsics` is given if it is not lowered yet.
pub(super) fn scan(module: &Module, program: &Program, intrinsics: Option<&Intrinsics>) -> Scan {
    let mut initial = Needs::NOTHING;
    initial.flags = program.flags & INHERITED;
    // Before 1.8 a function answers for every UAV of the module, used or not.
    if !program.validator_version.at_least(1, 8) {
        for uav in program.resources_of(ResourceClass::Uav) {
            initial.flags |= flags_of_resource(uav.properties);
        }
    }
    let mut scanner = Scanner {
        module,
        program,
        intrinsics,
        operations: Operations::new(module, program),
        flags_of_types: flags_of_types(module, intrinsics.is_none()),
        needs: initial,
    };
    let entries = program.entries_by_function(module.functions.len());
    let mut functions = vec![Needs::NOTHING; module.functions.len()];
    let mut callers: SecondaryMap<FuncId, Vec<FuncId>> = SecondaryMap::new();
    for (id, body) in module.bodies() {
        scanner.needs = initial;
        for inst in body.insts() {
            match body[inst].op.callee() {
                Some(callee) if module.functions[callee].body.is_some() => callers[callee].push(id),
                Some(callee) => scanner.add_call(body, inst, callee),
                None => scanner.add_instruction(body, inst),
            }
        }
        if let Some(entry) = entries[id.index()] {
            scanner.add_entry(entry);
        }
        scanner.remove_unknown_flags();
        functions[id.index()] = scanner.needs;
    }
    Scan {
        functions,
        callers,
        atomic_64_uavs: scanner.operations.atomic_64_uavs,
    }
}

/// What a value of each type needs.
fn flags_of_types(module: &Module, is_lowered: bool) -> SecondaryMap<TypeId, ShaderFlags> {
    let types = &module.types;
    let mut flags = SecondaryMap::with_default(ShaderFlags::empty());
    for ty in (0..types.count()).map(TypeId::new) {
        // The validator does not look into vectors, but lowering will take them apart.
        let scalar = if is_lowered { ty } else { types.scalar(ty) };
        flags[ty] = match scalar {
            TypeId::DOUBLE => ShaderFlags::DOUBLES,
            TypeId::HALF | TypeId::I16 => ShaderFlags::LOW_PRECISION,
            TypeId::I64 => ShaderFlags::INT64,
            _ if types.space(ty) == Some(GROUPSHARED_SPACE) => ShaderFlags::REQUIRES_GROUP,
            _ => continue,
        };
    }
    flags
}

impl Scanner<'_> {
    fn is_lowered(&self) -> bool {
        self.intrinsics.is_none()
    }

    /// The flags of the types of an instruction's result and operands.
    fn type_flags(&self, body: &Body, inst: InstId) -> ShaderFlags {
        let mut flags = self.flags_of_types[body[inst].ty];
        if body.is(inst, Opcodes::KEEPS_TYPE) {
            return flags;
        }
        for &operand in body.operands(inst) {
            flags |= self.flags_of_types[body.type_of(self.module, operand)];
        }
        flags
    }

    fn add_instruction(&mut self, body: &Body, inst: InstId) {
        let op = body[inst].op;
        match op {
            Op::ExtractElement | Op::InsertElement | Op::DebugRecord { .. } => return,
            // Lowering narrows its indices.
            Op::Gep { .. } if !self.is_lowered() => return,
            _ => {}
        }
        let mut flags = self.type_flags(body, inst);
        match op {
            Op::Binary(BinaryOp::FDiv)
            | Op::Cast(CastOp::UiToFp | CastOp::SiToFp | CastOp::FpToUi | CastOp::FpToSi)
                if flags.contains(ShaderFlags::DOUBLES) =>
            {
                flags |= ShaderFlags::DOUBLE_EXTENSIONS;
            }
            Op::AtomicRmw { .. } | Op::CmpXchg { .. } if flags.contains(ShaderFlags::INT64) => {
                flags |= ShaderFlags::ATOMIC_64_ON_GROUPSHARED;
            }
            _ => {}
        }
        self.needs.flags |= flags;
    }

    /// Adds a call of a declaration. Only those of intrinsics and operations count.
    fn add_call(&mut self, body: &Body, call: InstId, callee: FuncId) {
        let type_flags = self.type_flags(body, call);
        let ops = &self.operations.handles.ops;
        if let Some(intrinsic) = self.intrinsics.and_then(|intrinsics| intrinsics[callee])
            && !intrinsic.is_hint()
        {
            self.needs.flags |= type_flags;
            if let Some(op) = intrinsic.dx_op() {
                self.needs.flags |= flags_of_op(op, type_flags);
            }
            self.add_handle_type(body, call, intrinsic);
        } else if ops.contains(callee) {
            self.needs.flags |= type_flags;
            if let Some(op) = ops.op(self.module, body, call) {
                self.operations
                    .add_call(&mut self.needs, body, call, op, type_flags);
            }
        }
    }

    /// Reads from the handle's type what a lowered call has in its handle's properties.
    fn add_handle_type(&mut self, body: &Body, call: InstId, intrinsic: Intrinsic) {
        let module = self.module;
        let handle_type = match body.operands(call) {
            _ if intrinsic.creates_handle() => body[call].ty,
            [handle, ..] => body.type_of(module, *handle),
            [] => return,
        };
        let Type::Target {
            name,
            types,
            numbers,
        } = &module.types[handle_type]
        else {
            return;
        };
        let is_uav = !types.is_empty() && numbers.first() == Some(&1);
        let is_typed = !module.symbols.is(*name, "dx.RawBuffer");
        let components = match types.first() {
            Some(&element) if is_typed => module.types.lanes(element).unwrap_or(1),
            _ => 1,
        };
        let is_load = match intrinsic {
            Intrinsic::GetPointer => body
                .users(call)
                .any(|user| !matches!(body[user].op, Op::Store { .. })),
            _ => matches!(
                intrinsic.dx_op(),
                Some(DxOp::BufferLoad | DxOp::TextureLoad)
            ),
        };
        if is_uav {
            self.needs.flags |= USES_UAV;
            if is_load && needs_load_formats(self.program, components) {
                self.needs.flags |= ShaderFlags::TYPED_UAV_LOAD_FORMATS;
            }
        }
        let is_atomic = matches!(
            intrinsic,
            Intrinsic::AtomicBinOp | Intrinsic::AtomicCompareExchange
        );
        if is_atomic && is_typed && body[call].ty == TypeId::I64 {
            self.needs.flags |= ShaderFlags::ATOMIC_64_ON_TYPED;
        }
    }

    /// Adds what an entry's signatures and stage decide.
    fn add_entry(&mut self, entry: &Entry) {
        let validator = self.program.validator_version;
        let tessellates = matches!(entry.stage, Stage::Hull | Stage::Domain);
        let reads_index_early =
            entry.stage == Stage::Geometry || (tessellates && validator.at_least(1, 4));
        let writes_index_early = entry.stage == Stage::Vertex || tessellates;
        for (signature, is_index_early) in [
            (SignatureKind::Input, reads_index_early),
            (SignatureKind::Output, writes_index_early),
        ] {
            for element in entry.signature(signature) {
                self.needs.flags |= match element.kind {
                    SemanticKind::ViewportArrayIndex | SemanticKind::RenderTargetArrayIndex
                        if is_index_early =>
                    {
                        ShaderFlags::VIEWPORT_AND_TARGET_INDEX
                    }
                    SemanticKind::ShadingRate => ShaderFlags::SHADING_RATE,
                    SemanticKind::Barycentrics => ShaderFlags::BARYCENTRICS,
                    SemanticKind::StencilRef => ShaderFlags::STENCIL_REF,
                    _ => ShaderFlags::empty(),
                };
            }
        }
        // Before 1.8 the validator overlooks a library's mesh shaders.
        let is_seen =
            self.program.model.stage.is_mesh_or_amplification() || validator.at_least(1, 8);
        if is_seen
            && entry.stage.is_mesh_or_amplification()
            && self.needs.flags.contains(ShaderFlags::USES_DERIVATIVES)
        {
            self.needs.flags |= ShaderFlags::DERIVATIVES_IN_MESH;
        }
    }

    /// Removes the flags that the module's versions do not know, or that it rules out.
    fn remove_unknown_flags(&mut self) {
        let program = self.program;
        let flags = &mut self.needs.flags;
        if !program.validator_version.at_least(1, 8) {
            flags.remove(ShaderFlags::USES_DERIVATIVES | ShaderFlags::REQUIRES_GROUP);
        }
        if !program.validator_version.at_least(1, 6) {
            flags.remove(ShaderFlags::BARYCENTRICS);
        }
        let may_alias = !program.flags.is_empty()
            && !program.flags.contains(ShaderFlags::RESOURCES_MAY_NOT_ALIAS);
        if may_alias || !program.dxil_version.at_least(1, 7) {
            flags.remove(ShaderFlags::RESOURCES_MAY_NOT_ALIAS);
        }
    }
}
