//! Control flow: recursion, loops, and the operations that must come before or after others.

use super::validator::{Place, Validator};
use dxil::{DxOp, Entry, Stage};
use ir::cfg::{Cfg, Dominators, Loops};
use ir::{BlockId, Body, FuncId, InstId};

/// The bytes of payload that an amplification shader may give a mesh shader.
const PAYLOAD_BYTES: u64 = 16 << 10;

impl Validator<'_> {
    /// Notes which functions are called and which of them under an entry, and refuses recursion.
    pub(super) fn call_graph(&mut self) {
        let module = self.module;
        let mut calls = vec![Vec::new(); module.functions.len()];
        for (id, body) in module.bodies() {
            for (inst, callee) in body.all_calls() {
                self.roles[callee.index()].is_called = true;
                if module.functions[callee].body.is_some() {
                    calls[id.index()].push((inst, callee));
                }
            }
        }
        let mut roots = Vec::new();
        if self.is_library() {
            // Whatever is visible from outside counts as an entry.
            let visible = module
                .live_functions()
                .filter(|(_, function)| !function.header.linkage.is_local());
            roots.extend(visible.map(|(id, _)| (id, true)));
        }
        if let Some(entry) = self.program.entry() {
            roots.push((entry.function, true));
            roots.extend(
                entry
                    .tessellation
                    .patch_function
                    .map(|function| (function, false)),
            );
        }
        let mut is_seen = vec![false; calls.len()];
        let mut is_open = vec![false; calls.len()];
        for (root, is_entry) in roots {
            let mut path = vec![root];
            while let Some(&function) = path.last() {
                let index = function.index();
                self.roles[index].is_under_entry |= is_entry;
                is_seen[index] = true;
                is_open[index] = true;
                match calls[index].pop() {
                    Some((inst, callee)) if is_open[callee.index()] => {
                        self.place = Place::Instruction(function, inst);
                        self.report("Flow.NoRecursion", "this call is recursive");
                    }
                    Some((_, callee)) if !is_seen[callee.index()] => path.push(callee),
                    Some(_) => {}
                    None => {
                        is_open[index] = false;
                        path.pop();
                    }
                }
            }
        }
    }

    /// `ordered` holds the function's calls of the operations whose place in the flow matters.
    pub(super) fn flow(&mut self, id: FuncId, body: &Body, ordered: &[(DxOp, InstId)]) {
        let entry = self
            .entry_of(id)
            .filter(|entry| matches!(entry.stage, Stage::Mesh | Stage::Amplification));
        if body.blocks().nth(1).is_none() && ordered.is_empty() && entry.is_none() {
            return;
        }
        let cfg = body.cfg();
        if !cfg.has_cycle() && ordered.is_empty() && entry.is_none() {
            return;
        }
        let dominators = cfg.dominators();
        let place_of = |block: BlockId| {
            body.terminator(block)
                .map_or(Place::Function(id), |inst| Place::Instruction(id, inst))
        };
        if let Some((from, _)) = cfg.irreducible_edge() {
            self.place = place_of(from);
            return self.report(
                "Flow.Reducible",
                "this branch closes a loop that has more than one entry",
            );
        }
        for header in Loops::new(&cfg).endless(&cfg) {
            self.place = place_of(header);
            self.report("Flow.DeadLoop", "this loop has no exit");
        }

        let counts = self.only_call(
            id,
            ordered,
            DxOp::SetMeshOutputCounts,
            "Instr.MultipleSetMeshOutputCounts",
        );
        let payload = self.only_call(
            id,
            ordered,
            DxOp::GetMeshPayload,
            "Instr.MultipleGetMeshPayload",
        );
        let dispatch = self.only_call(id, ordered, DxOp::DispatchMesh, "Instr.NotOnceDispatchMesh");
        match entry {
            Some(entry) if entry.stage == Stage::Amplification => {
                self.dispatch(entry, body, &cfg, dispatch)
            }
            Some(entry) => {
                self.mesh_payload(entry, body, payload);
                self.mesh_outputs(id, body, &cfg, ordered, counts);
            }
            None => {}
        }
        if ordered.iter().any(|&(op, _)| op == DxOp::OutputComplete) {
            self.completed_records(id, body, dominators);
        }
    }

    /// Requires that the call `counts` of `SetMeshOutputCounts` comes before every output.
    fn mesh_outputs(
        &mut self,
        id: FuncId,
        body: &Body,
        cfg: &Cfg,
        calls: &[(DxOp, InstId)],
        counts: Option<InstId>,
    ) {
        let counts = counts.and_then(|inst| body.block_of(inst));
        for &(op, inst) in calls {
            if !matches!(
                op,
                DxOp::StoreVertexOutput | DxOp::StorePrimitiveOutput | DxOp::EmitIndices
            ) {
                continue;
            }
            self.place = Place::Instruction(id, inst);
            let Some(counts) = counts else {
                let message = "a mesh shader must call SetMeshOutputCounts before it writes";
                self.report("Instr.MissingSetMeshOutputCounts", message);
                continue;
            };
            let block = body.block_of(inst).filter(|&block| cfg.is_reachable(block));
            let is_after = block.is_none_or(|block| cfg.dominators().dominates(counts, block));
            let message = "SetMeshOutputCounts may not have run before this output";
            self.require(is_after, "Instr.NonDominatingSetMeshOutputCounts", message);
        }
    }

    /// The call of `op`, of which a function may have only one.
    fn only_call(
        &mut self,
        id: FuncId,
        calls: &[(DxOp, InstId)],
        op: DxOp,
        rule: &'static str,
    ) -> Option<InstId> {
        let mut calls = calls.iter().filter(|call| call.0 == op).map(|call| call.1);
        let first = calls.next();
        for again in calls {
            self.place = Place::Instruction(id, again);
            self.report(
                rule,
                &format!("a function may call {} only once", op.name()),
            );
        }
        first
    }

    fn mesh_payload(&mut self, entry: &Entry, body: &Body, call: Option<InstId>) {
        let Some(call) = call else { return };
        let types = &self.module.types;
        let declared = entry.payload_bytes.into();
        let bytes = types
            .pointee(body[call].ty)
            .map_or(0, |payload| types.size(payload));
        self.place = Place::Instruction(entry.function, call);
        self.require_within(
            declared,
            bytes..=u64::MAX,
            "Sm.MeshShaderPayloadSizeDeclared",
            "the declared size of the payload",
        );
        self.require_within(
            declared,
            0..=PAYLOAD_BYTES,
            "Sm.MeshShaderPayloadSize",
            "the declared size of the payload",
        );
    }

    fn dispatch(&mut self, entry: &Entry, body: &Body, cfg: &Cfg, call: Option<InstId>) {
        self.place = call.map_or(Place::Function(entry.function), |call| {
            Place::Instruction(entry.function, call)
        });
        let Some(call) = call else {
            return self.report(
                "Instr.NotOnceDispatchMesh",
                "an amplification shader must call DispatchMesh",
            );
        };
        let blocks = body.block_of(call).zip(body.entry_block());
        let always_runs =
            blocks.is_some_and(|(block, first)| Dominators::post(cfg).dominates(block, first));
        self.require(
            always_runs,
            "Instr.NonDominatingDispatchMesh",
            "every path through the shader must reach DispatchMesh",
        );

        let types = &self.module.types;
        let declared = entry.payload_bytes.into();
        let Some(pointer) = body
            .operands(call)
            .last()
            .map(|&payload| body.type_of(self.module, payload))
        else {
            return;
        };
        // The validator compares the declared size with that of the pointer.
        let least = types.size(pointer);
        self.require_within(
            declared,
            least..=u64::MAX,
            "Sm.AmplificationShaderPayloadSizeDeclared",
            "the declared size of the payload",
        );
        let bytes = types
            .pointee(pointer)
            .map_or(0, |payload| types.size(payload))
            .max(declared);
        self.require_within(
            bytes,
            0..=PAYLOAD_BYTES,
            "Sm.AmplificationShaderPayloadSize",
            "the size of the payload",
        );
    }

    /// Refuses the use of a node's record where an `OutputComplete` has surely ended it.
    fn completed_records(&mut self, id: FuncId, body: &Body, dominators: &Dominators) {
        let mut completed_in = vec![None; body.inst_count()];
        for &block in dominators.pre_order() {
            for inst in body.block_insts(block) {
                for record in body
                    .operands(inst)
                    .iter()
                    .filter_map(|operand| operand.as_inst())
                {
                    if completed_in[record.index()]
                        .is_some_and(|earlier| dominators.dominates(earlier, block))
                    {
                        self.place = Place::Instruction(id, inst);
                        self.report(
                            "Instr.NodeRecordHandleUseAfterComplete",
                            "the record is used after OutputComplete",
                        );
                    } else if self.handles.ops.op(self.module, body, inst)
                        == Some(DxOp::OutputComplete)
                    {
                        completed_in[record.index()] = Some(block);
                    }
                }
            }
        }
    }
}
