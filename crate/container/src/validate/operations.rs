//! Calls of `dx.op` functions: the function, the stage and model, and the operations that need no
//! resource or signature.

use super::facts::Call;
use super::validator::Validator;
use dxil::analysis::compatibility::Barrier;
use dxil::{DxOp, Overload, Stage};
use ir::{Body, FuncId, InstId, TypeId, Value};

impl<'a> Validator<'a> {
    /// Checks a call of `callee`, and gives its operation if it is one that exists in `stage`.
    pub(super) fn operation(
        &mut self,
        caller: FuncId,
        stage: Stage,
        body: &'a Body,
        inst: InstId,
        callee: FuncId,
    ) -> Option<DxOp> {
        let (&opcode, args) = body.operands(inst).split_first()?;
        let number = self.constant_argument(opcode, "the opcode")?;
        let Some(op) = DxOp::from_number(number) else {
            self.report(
                "Instr.IllegalDXILOpCode",
                &format!("DXIL 1.8 has no operation {number}"),
            );
            return None;
        };
        let overload = match self.calls.declarations[callee.index()] {
            Some((class, overload)) if class == op.class() && op.has_overload(overload) => overload,
            _ => self.declaration(op, callee)?,
        };
        if !self.has_model(op.since()) {
            self.report(
                "Sm.Opcode",
                &format!("{} needs shader model 6.{}", op.name(), op.since()),
            );
            return None;
        }
        if !op.is_in_stage(stage) {
            self.report(
                "Sm.Opcode",
                &format!("the {} stage has no operation {}", stage.name(), op.name()),
            );
            return None;
        }
        self.arguments(
            Call {
                op,
                args,
                inst,
                body,
                caller,
                overload,
            },
            stage,
        );
        Some(op)
    }

    /// The value of an argument that must be a constant integer.
    pub(super) fn constant_argument(&mut self, argument: Value, what: &str) -> Option<u64> {
        let value = self.module.as_int(argument);
        if value.is_none() {
            self.report("Instr.OpConst", &format!("{what} must be a constant"));
        }
        value
    }

    /// The overload of `function`, if it is declared as `op` wants.
    fn declaration(&mut self, op: DxOp, function: FuncId) -> Option<Overload> {
        let module = self.module;
        let found = op
            .overload_of(module, function)
            .and_then(|ty| Some((ty, Overload::of(module, ty)?)));
        let Some((ty, overload)) = found.filter(|&(_, overload)| op.has_overload(overload)) else {
            self.report(
                "Instr.Oload",
                &format!(
                    "{} has no overload for the types of @{}",
                    op.name(),
                    module.function_name(function)
                ),
            );
            return None;
        };
        let name = op.function_name(module, ty);
        let has_type = op.has_type_of(module, function, ty, self.program.has_native_16_bit());
        // DXC renames the functions for a user's structs as it loads them.
        let has_name = module.function_name(function) == name
            || matches!(overload, Overload::Pointer | Overload::Object);
        if !has_type || !has_name {
            let rule = if has_type {
                "Instr.IllegalDXILOpFunction"
            } else {
                "Instr.CallOload"
            };
            self.report(
                rule,
                &format!(
                    "the opcode is that of {}, which needs @{name} as DXC declares it",
                    op.name()
                ),
            );
            return None;
        }
        self.calls.declarations[function.index()] = Some((op.class(), overload));
        Some(overload)
    }

    fn arguments(&mut self, call: Call<'a>, stage: Stage) {
        let Call { op, args, .. } = call;
        match op {
            DxOp::Asin => self.require_finite(args[0], "Instr.NoIndefiniteAsin"),
            DxOp::Acos => self.require_finite(args[0], "Instr.NoIndefiniteAcos"),
            DxOp::Log => self.require_finite(args[0], "Instr.NoIndefiniteLog"),
            DxOp::DerivCoarseX | DxOp::DerivCoarseY | DxOp::DerivFineX | DxOp::DerivFineY => {
                self.require_finite(args[0], "Instr.NoIndefiniteDsxy");
                self.require_derivatives();
            }
            DxOp::IsNaN | DxOp::IsInf | DxOp::IsFinite | DxOp::IsNormal
                if call.overload == Overload::F16 =>
            {
                let remedy = match op {
                    DxOp::IsNormal => {
                        "test its exponent bits, or compile the HLSL again with DXC 1.9"
                    }
                    _ => "extend it to a float first, or compile the HLSL again with DXC 1.9",
                };
                self.report_with_help(
                    "Sm.IsSpecialFloat",
                    &format!("{} of a half needs shader model 6.9", op.name()),
                    remedy,
                );
            }
            DxOp::AllocateRayQuery => {
                let is_constant = args[0].as_const().is_some();
                self.require(
                    is_constant,
                    "Decl.AllocateRayQueryFlagsAreConst",
                    "a ray query's flags must be a constant",
                );
            }
            _ if (DxOp::FAbs..=DxOp::Dot4).contains(&op) => {}
            DxOp::ThreadId
            | DxOp::GroupId
            | DxOp::ThreadIdInGroup
            | DxOp::FlattenedThreadIdInGroup
                if stage == Stage::Node =>
            {
                let launch = self
                    .entry_of(call.caller)
                    .map_or(0, |entry| entry.node.launch);
                let has_it = launch == 1 || (launch == 2 && op >= DxOp::ThreadIdInGroup);
                self.require(
                    has_it,
                    "Instr.SVConflictingLaunchMode",
                    "a node with this launch mode has no such system value",
                );
            }
            _ => {
                self.barrier(call, stage);
                self.signature_operation(call);
                self.resource_operation(call);
            }
        }
    }

    fn require_finite(&mut self, argument: Value, rule: &'static str) {
        self.require(
            !self.module.as_float(argument).is_some_and(f64::is_infinite),
            rule,
            "the argument is infinite",
        );
    }

    pub(super) fn require_derivatives(&mut self) {
        let has_them = self.has_model(6) || !self.program.model.stage.has_thread_groups();
        self.require(
            has_them,
            "Sm.OpcodeInInvalidFunction",
            "derivatives in this stage need shader model 6.6",
        );
    }

    fn barrier(&mut self, Call { op, args, .. }: Call, stage: Stage) {
        let Some(barrier) = Barrier::of(self.module, op, args) else {
            return;
        };
        let may_have_group = stage.has_thread_groups() || stage == Stage::Library;
        let message = "a stage without thread groups can only fence device memory";
        self.require(
            may_have_group || !barrier.needs_group,
            "Instr.BarrierModeForNonCS",
            message,
        );
        if op == DxOp::Barrier {
            let Some(mode) = self.constant_argument(args[0], "the barrier's mode") else {
                return;
            };
            if !may_have_group {
                return;
            }
            let uav_fences = Barrier::DEVICE_FENCE | Barrier::GROUP_FENCE;
            self.require(
                mode & uav_fences != uav_fences,
                "Instr.BarrierModeUselessUGroup",
                "the barrier fences UAVs both for the group and for the device",
            );
            self.require(
                mode & (uav_fences | Barrier::GROUPSHARED_FENCE) != 0,
                "Instr.BarrierModeNoMemory",
                "the barrier fences no memory",
            );
            return;
        }
        let may_be_node = matches!(stage, Stage::Node | Stage::Library);
        self.require(
            may_be_node || !barrier.needs_node,
            "Instr.BarrierRequiresNode",
            "only a node has records to fence",
        );
        let flags = [
            (args[0], Barrier::ALL_MEMORY),
            (args[1], Barrier::ALL_SEMANTICS),
        ];
        for &(flags, known) in &flags[usize::from(op != DxOp::BarrierByMemoryType)..] {
            match self.module.as_int(flags) {
                Some(flags) => {
                    self.require(
                        flags & !known == 0,
                        "Instr.BarrierFlagInvalid",
                        "the barrier has an unknown flag",
                    );
                }
                None => self.report(
                    "Instr.BarrierNonConstantFlagArgument",
                    "a barrier's flags must be constants",
                ),
            }
        }
    }

    /// Whether `ty` is one of the three handles.
    pub(super) fn is_handle(&self, ty: TypeId) -> bool {
        self.types.handle == Some(ty) || self.types.node_handles.contains(&Some(ty))
    }
}
