//! LLVM's own instructions, and their operands.

use super::validator::{Place, Validator};
use dxil::{DxOp, GROUPSHARED_SPACE, Stage};
use ir::{
    Align, AttachmentsId, BinaryOp, Body, CallSiteId, CastOp, ConstId, ConstKind,
    FIRST_PARAMETER_SLOT, FUNCTION_SLOT, FuncId, InstId, Op, Ordering, TailCall, Type, TypeId,
    Value,
};
use source::limits;

const GENERIC_SPACE: u32 = 4;
const NODE_RECORD_SPACE: u32 = 6;

impl<'a> Validator<'a> {
    pub(super) fn body(&mut self, id: FuncId, body: &'a Body) {
        let module = self.module;
        let stage = self.stage_of(id);
        let has_resource_globals =
            self.is_library() && self.program.all_resources().next().is_some();
        let lacks_groups = self.is_library()
            && self
                .entry_of(id)
                .is_some_and(|entry| !entry.stage.has_thread_groups());
        let mut ordered = Vec::new();
        for inst in body.insts() {
            let op = body[inst].op;
            let operands = body.operands(inst);
            self.place = Place::Instruction(id, inst);
            if body[inst].attachments != AttachmentsId::NONE {
                self.attachments(body, inst);
            }
            for constant in operands.iter().filter_map(|operand| operand.as_const()) {
                self.is_operand[constant.index()] = true;
                if lacks_groups && let Some(global) = module.as_global(constant) {
                    let is_private = module.globals[global].space != GROUPSHARED_SPACE;
                    self.require(
                        is_private,
                        "Sm.TGSMUnsupported",
                        "this stage has no groupshared memory",
                    );
                }
            }
            if has_resource_globals {
                self.resource_operands(body, inst);
            }
            let Op::Call { callee, site, .. } = op else {
                self.instruction(body, inst);
                continue;
            };
            if site != CallSiteId::PLAIN {
                self.call_site(site, callee);
                if module.call_sites[site].tail == Some(TailCall::MustTail) {
                    let holds = self.is_tail_call(id, body, inst, callee, site);
                    self.require(
                        holds,
                        "Bitcode.Valid",
                        "this call cannot be guaranteed to be a tail call",
                    );
                }
            }
            if self.is_operation(callee) {
                let called = self.operation(id, stage, body, inst, callee);
                let is_ordered = |op: &DxOp| {
                    (DxOp::SetMeshOutputCounts..=DxOp::DispatchMesh).contains(op)
                        || *op == DxOp::OutputComplete
                };
                ordered.extend(called.filter(is_ordered).map(|op| (op, inst)));
            } else if self.is_lifetime_marker(callee) {
                self.require(
                    module.as_int(operands[0]).is_some(),
                    "Bitcode.Valid",
                    "a lifetime marker's size must be a constant",
                );
            }
        }
        self.flow(id, body, &ordered);
    }

    /// Checks what a call says besides its operands, unless the last call of `callee` said the
    /// same.
    fn call_site(&mut self, site: CallSiteId, callee: FuncId) {
        if self.roles[callee.index()].checked_site.replace(site) != Some(site) {
            self.attributes(
                self.module.call_sites[site].attributes,
                self.module.functions[callee].ty,
            );
        }
    }

    /// A `musttail` call must be returned at once, and take what its caller takes in the same way.
    fn is_tail_call(
        &self,
        caller: FuncId,
        body: &Body,
        call: InstId,
        callee: FuncId,
        site: CallSiteId,
    ) -> bool {
        let module = self.module;
        let types = &self.module.types;
        let caller = &module.functions[caller];
        let site = &module.call_sites[site];
        let outline = |ty| types.children(ty).map(|part| types.space(part).ok_or(part));
        let is_passed_alike = |slot| {
            let has = |list, key| module.attribute(list, slot, key).is_some();
            ["sret", "byval", "inalloca", "inreg", "returned"]
                .iter()
                .all(|key| has(caller.attributes, key) == has(site.attributes, key))
        };
        let is_cast = |&next: &InstId| {
            body[next].op == Op::Cast(CastOp::Bitcast) && body.operand(next, 0) == call.into()
        };
        let result = body.next_inst(call).filter(is_cast).unwrap_or(call);
        let is_returned = |next: InstId| {
            body[next].op == Op::Ret
                && body
                    .operands(next)
                    .iter()
                    .all(|&value| value == result.into())
        };
        outline(caller.ty).eq(outline(module.functions[callee].ty))
            && caller.convention == site.convention
            && (FIRST_PARAMETER_SLOT..)
                .take(body.args.len())
                .all(is_passed_alike)
            && body.next_inst(result).is_some_and(is_returned)
    }

    /// In a library a resource is a global, which may only be indexed, loaded and passed to a call.
    fn resource_operands(&mut self, body: &Body, inst: InstId) {
        let is_allowed = match body[inst].op {
            Op::Gep { .. } | Op::Load { .. } | Op::Call { .. } => true,
            op => op == Op::Cast(CastOp::Bitcast) && !body.is_used(inst),
        };
        for &operand in body.operands(inst) {
            let cast = match self.module.const_kind(operand) {
                Some(ConstKind::Expr {
                    op: Op::Cast(_),
                    operands,
                    ..
                }) => operands.first().map(|&inner| inner.into()),
                _ => None,
            };
            if !is_allowed || cast.is_some() {
                let global = self.handles.global_behind(body, cast.unwrap_or(operand));
                let is_data = global
                    .and_then(|global| self.handles.resource_of_global(global))
                    .is_none();
                self.require(
                    is_data,
                    "Instr.ResourceUser",
                    "a resource may only be indexed, loaded and passed to a call",
                );
            }
        }
    }

    fn instruction(&mut self, body: &Body, inst: InstId) {
        let module = self.module;
        let op = body[inst].op;
        let ty = body[inst].ty;
        let operands = body.operands(inst);
        if !self.is_allowed(body, inst) {
            return self.report(
                "Instr.Allowed",
                &format!("DXIL has no {} instruction in this shader", op.text()),
            );
        }
        let mut has_bytes = self.types.is_byte[ty.index()] && !self.only_marks_lifetime(body, inst);
        let mut has_odd_integer = self.types.is_odd_integer[ty.index()];
        for &operand in operands {
            let operand_type = body.type_of(module, operand);
            has_bytes |= operand_type == TypeId::I8;
            has_odd_integer |= self.types.is_odd_integer[operand_type.index()];
            if let Some(constant) = operand.as_const() {
                self.constant_operand(op, operands, constant);
            }
        }
        self.require(
            !has_bytes,
            "Types.I8",
            "i8 is only for the constant arguments of operations",
        );
        self.require(
            !has_odd_integer,
            "Types.IntWidth",
            "an integer must have 1, 16, 32 or 64 bits",
        );

        match op {
            Op::Binary(division @ (BinaryOp::SDiv | BinaryOp::UDiv))
                if module.as_int(operands[1]) == Some(0) =>
            {
                let rule = if division == BinaryOp::SDiv {
                    "Instr.NoIDivByZero"
                } else {
                    "Instr.NoUDivByZero"
                };
                self.report(rule, "the divisor is zero");
            }
            Op::Alloca { allocated, align } => self.memory(allocated, align, false),
            Op::Load { align, atomic } => self.memory(ty, align, atomic.is_some()),
            Op::Store { align, atomic } => {
                self.memory(body.type_of(module, operands[0]), align, atomic.is_some())
            }
            Op::Gep { source } => self.address(source, ty, operands),
            Op::ExtractValue => {
                let from = body.type_of(module, operands[0]);
                let is_result = self.types.is_result[from.index()]
                    || matches!(body.definition(operands[0]), Some((Op::CmpXchg { .. }, _)));
                self.require(
                    is_result,
                    "Instr.ExtractValue",
                    "extractvalue takes only the result of an operation or of cmpxchg",
                );
            }
            Op::Cast(CastOp::Bitcast) => self.bitcast(body.type_of(module, operands[0]), ty),
            Op::Cast(CastOp::AddrSpaceCast) => {
                let spaces =
                    [ty, body.type_of(module, operands[0])].map(|ty| module.types.space(ty));
                self.require(
                    spaces.contains(&Some(GENERIC_SPACE)),
                    "Instr.NoGenericPtrAddrSpaceCast",
                    "one side of an addrspacecast must be space 4",
                );
            }
            Op::AtomicRmw { .. } | Op::CmpXchg { .. } => self.atomic(body, op, operands),
            _ => {}
        }
        if ty > TypeId::I64 && module.types.space(ty) == Some(GROUPSHARED_SPACE) {
            self.groupshared_pointer(body, op, operands);
        }
    }

    fn is_allowed(&self, body: &Body, inst: InstId) -> bool {
        let has_more = || {
            matches!(
                self.program.model.stage,
                Stage::Library | Stage::Mesh | Stage::Amplification
            )
        };
        match body[inst].op {
            Op::FNeg | Op::Freeze | Op::Fence(_) | Op::InsertValue | Op::DebugRecord { .. } => {
                false
            }
            Op::Cast(cast) => !matches!(
                cast,
                CastOp::PtrToInt | CastOp::IntToPtr | CastOp::PtrToAddr
            ),
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => has_more(),
            Op::Unreachable => {
                let callee = body
                    .previous_inst(inst)
                    .and_then(|previous| body[previous].op.callee());
                let attributes = callee
                    .filter(|&callee| self.is_operation(callee))
                    .map(|id| self.module.functions[id].attributes);
                has_more()
                    && attributes.is_some_and(|list| {
                        self.module
                            .attribute(list, FUNCTION_SLOT, "noreturn")
                            .is_some()
                    })
            }
            _ => true,
        }
    }

    fn only_marks_lifetime(&self, body: &Body, inst: InstId) -> bool {
        let is_marker = |user: InstId| {
            body[user]
                .op
                .callee()
                .is_some_and(|callee| self.is_lifetime_marker(callee))
        };
        self.has_model(6)
            && body[inst].op == Op::Cast(CastOp::Bitcast)
            && body.users(inst).all(is_marker)
    }

    fn constant_operand(&mut self, op: Op, operands: &[Value], constant: ConstId) {
        let module = self.module;
        let is_defined = match &module.constants[constant].kind {
            ConstKind::Undef | ConstKind::Poison => match op {
                Op::Phi => true,
                Op::InsertElement | Op::Store { .. } => operands[0] == constant.into(),
                Op::ShuffleVector => operands[1] == constant.into(),
                _ => false,
            },
            ConstKind::Expr { operands, .. } => {
                !operands.iter().any(|&operand| module.is_undefined(operand))
            }
            _ => true,
        };
        self.require(
            is_defined,
            "Instr.NoReadingUninitialized",
            "the instruction reads an undefined value",
        );
    }

    /// A variable, load or store.
    pub(super) fn memory(&mut self, ty: TypeId, align: Align, is_atomic: bool) {
        self.require_storable(ty);
        self.require(
            align <= Align::of(1 << 29),
            "Bitcode.Valid",
            "LLVM 3.7 has no alignment this large",
        );
        let is_word = align != Align::NONE && (TypeId::I8..=TypeId::I64).contains(&ty);
        self.require(
            !is_atomic || is_word,
            "Bitcode.Valid",
            "an atomic load or store needs an integer and an alignment",
        );
    }

    fn address(&mut self, source: TypeId, pointer: TypeId, operands: &[Value]) {
        let module = self.module;
        let types = &self.module.types;
        let Some(target) = types.pointee(pointer) else {
            return;
        };
        self.require_storable(target);
        let mut offset = 0_u64;
        let mut ty = None;
        for &index in &operands[1..] {
            let Some(index) = module.as_signed(index).map(|index| index as u64) else {
                return;
            };
            offset = offset.wrapping_add(ty.map_or(types.size(source).wrapping_mul(index), |ty| {
                types.member_offset(ty, index)
            }));
            ty = ty.map_or(Some(source), |ty| types.member(ty, index));
        }
        let is_inside = offset.wrapping_add(types.size(target)) as u32 <= types.size(source) as u32;
        self.require(
            is_inside,
            "Instr.InBoundsAccess",
            "the constant address lies outside what its base points to",
        );
    }

    fn bitcast(&mut self, mut from: TypeId, mut to: TypeId) {
        let types = &self.module.types;
        if self.has_model(6)
            && types[to]
                == (Type::Pointer {
                    pointee: Some(TypeId::I8),
                    space: 0,
                })
        {
            return;
        }
        if let (Some(before), Some(after)) = (types.pointee(from), types.pointee(to)) {
            if types.size(before) != types.size(after) {
                return self.report(
                    "Instr.PtrBitCast",
                    "a pointer may only be cast to one to a type of the same size",
                );
            }
            from = types.innermost_element(before);
            to = types.innermost_element(after);
        }
        let has_struct = [from, to]
            .iter()
            .any(|&ty| matches!(types[ty], Type::Struct { .. }));
        if self.require(
            !has_struct || self.is_library(),
            "Instr.StructBitCast",
            "only a library may cast to or from a struct",
        ) {
            let has_width = self.program.has_native_16_bit()
                || types.store_size(from).min(types.store_size(to)) >= 4;
            if !has_width {
                self.report_with_help(
                    "Instr.MinPrecisonBitCast",
                    "a minimum-precision value has no bits to cast",
                    "enable native 16-bit types, which need shader model 6.2",
                );
            }
        }
    }

    fn atomic(&mut self, body: &Body, op: Op, operands: &[Value]) {
        let module = self.module;
        let mut pointer = operands[0];
        let ty = body.type_of(module, operands[1]);
        let is_ordered = match op {
            Op::CmpXchg {
                atomic, failure, ..
            } => {
                failure <= atomic.ordering
                    && matches!(
                        failure,
                        Ordering::Monotonic | Ordering::Acquire | Ordering::SeqCst
                    )
            }
            _ => {
                !matches!(op, Op::AtomicRmw { atomic, .. } if atomic.ordering == Ordering::Unordered)
            }
        };
        let is_word = (TypeId::I8..=TypeId::I64).contains(&ty);
        self.require(
            is_ordered && is_word,
            "Bitcode.Valid",
            "LLVM 3.7 has no atomic instruction of this type and ordering",
        );
        self.require(
            ty != TypeId::I64 || self.has_model(6),
            "Sm.OpcodeInInvalidFunction",
            "64-bit atomics need shader model 6.6",
        );
        let is_shared = matches!(
            module.types.space(body.type_of(module, pointer)),
            Some(GROUPSHARED_SPACE | NODE_RECORD_SPACE)
        );
        self.require(
            is_shared,
            "Instr.AtomicOpNonGroupsharedOrRecord",
            "an atomic instruction needs groupshared memory or a node's record",
        );
        for _ in 0..limits::NESTING {
            let Some((Op::Gep { .. } | Op::Cast(CastOp::Bitcast), inner)) =
                body.definition(pointer)
            else {
                break;
            };
            pointer = inner[0];
        }
        let is_constant = self
            .handles
            .global_behind(body, pointer)
            .is_some_and(|global| module.globals[global].is_constant);
        self.require(
            !is_constant,
            "Instr.AtomicConst",
            "an atomic instruction cannot change a constant",
        );
    }

    fn groupshared_pointer(&mut self, body: &Body, op: Op, operands: &[Value]) {
        let module = self.module;
        let base = operands.first().map(|&base| match module.const_kind(base) {
            Some(ConstKind::Expr {
                op: Op::Gep { .. },
                operands,
                ..
            }) => operands[0].into(),
            _ => base,
        });
        let is_global = base.is_some_and(|base| module.as_global(base).is_some());
        let is_traced = match op {
            Op::Gep { .. } => is_global,
            Op::Cast(CastOp::Bitcast) => {
                is_global
                    || matches!(
                        base.and_then(|base| body.definition(base)),
                        Some((Op::Gep { .. }, _))
                    )
            }
            _ => false,
        };
        self.require(
            is_traced,
            "Instr.FailToResloveTGSMPointer",
            "a groupshared pointer must be one getelementptr from its global, or a cast of that",
        );
    }
}
