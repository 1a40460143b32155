//! A function's block: its constants, its instructions and its attachments.

use ir::{Body, ConstId, Function, Op, SecondaryMap, TypeId};
use rustc_hash::FxHashMap;

use super::instruction::split_indices;
use super::numbering::{Locals, Numbering};
use super::writer::Writer;
use crate::bitcode::codes::{block, inst};

impl Writer<'_> {
    pub(super) fn write_body(&mut self, function: &Function, body: &Body) {
        let first_arg = self.values.count;
        self.values.count += body.args.len() as u32;
        let mut constants = self.collect_operand_constants(body);
        self.number_constants(&mut constants);
        let mut locals = self.number_locals(body, first_arg);

        self.stream.enter(block::FUNCTION);
        self.stream
            .record(inst::BLOCK_COUNT, &[body.blocks().count() as u64]);
        self.write_constants(&constants, locals.one.is_some());
        self.write_wrapped_values(&mut locals);
        let mut last_location = Vec::new();
        for id in body.insts() {
            self.span = body[id].span;
            self.type_number(body[id].ty);
            self.check_instruction(function, body, id);
            let code = self.instruction_record(&locals, &body[id], body.operands(id));
            self.emit(code);
            self.write_location(&body[id], &mut last_location);
            if body[id].ty != TypeId::VOID {
                self.values.count += 1;
            }
        }
        self.write_attachments(function, body);
        self.stream.exit();

        // The next function uses the same numbers again.
        for constant in constants {
            self.values.constants[constant] = Numbering::Unvisited;
        }
        self.values.count = first_arg;
    }

    /// The constants that a body uses and the module's block does not hold.
    fn collect_operand_constants(&mut self, body: &Body) -> Vec<ConstId> {
        let mut constants = Vec::new();
        for id in body.insts() {
            self.span = body[id].span;
            let (values, _) = split_indices(body[id].op, body.operands(id));
            for constant in values.iter().filter_map(|value| value.as_const()) {
                self.collect_constant(constant, &mut constants);
            }
        }
        constants
    }

    /// Results are numbered ahead, since an instruction may use a later one.
    fn number_locals<'a>(&mut self, body: &'a Body, first_arg: u32) -> Locals<'a> {
        let needs_one = body
            .insts()
            .any(|id| matches!(body[id].op, Op::Alloca { .. }) && body.operands(id).is_empty());
        let one = needs_one.then(|| self.values.allocate());
        let mut results = SecondaryMap::new();
        results.resize(body.inst_count());
        let with_results = body.insts().filter(|&id| body[id].ty != TypeId::VOID);
        for (number, id) in (self.values.count..).zip(with_results) {
            results[id] = Some(number);
        }
        let mut blocks = SecondaryMap::new();
        for (number, block) in (0..).zip(body.blocks()) {
            blocks[block] = Some(number);
        }
        Locals {
            body,
            first_arg,
            one,
            results,
            blocks,
            wrapped: FxHashMap::default(),
        }
    }
}
