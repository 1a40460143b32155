//! Debug information: its nodes, the locations of instructions, and the operands of its intrinsics.

use ir::debug::schema::{self, Kind, LOCATION, Operand};
use ir::{Body, ConstId, Inst, InstId, MdId, Module, TypeId, Value, ValueKind};
use source::{Code, Diagnostic, Span};

use super::numbering::Locals;
use super::writer::Writer;
use crate::bitcode::codes::{block, inst, metadata};

/// The arguments of a call that stand for `metadata` parameters.
fn wrapped_arguments<'a>(
    module: &'a Module,
    body: &'a Body,
    inst: InstId,
) -> impl Iterator<Item = Value> {
    let parameters = body[inst].op.callee().map_or(&[][..], |callee| {
        module.types.signature(module.functions[callee].ty).1
    });
    let pairs = body.operands(inst).iter().zip(parameters);
    pairs.filter_map(|(&argument, &ty)| (ty == TypeId::METADATA).then_some(argument))
}

impl Writer<'_> {
    /// Numbers what an instruction's location and its wrapped arguments refer to. The location
    /// itself is written in place.
    pub(super) fn number_debug_operands(
        &mut self,
        body: &Body,
        inst: InstId,
        constants: &mut Vec<ConstId>,
    ) {
        let module = self.module;
        for argument in wrapped_arguments(module, body, inst) {
            match argument.kind() {
                ValueKind::Metadata(node) => self.number_node(node, constants),
                ValueKind::Const(constant) => {
                    self.collect_constant(constant, constants);
                    self.metadata.add_constant(constant);
                }
                ValueKind::Inst(_) | ValueKind::Arg(_) => self.wraps_values = true,
                ValueKind::Block(_) => {}
            }
        }
        if let Some(location) = module.attachment(body[inst].attachments, "dbg") {
            for child in module.metadata.children(location) {
                self.number_node(child, constants);
            }
        }
    }

    /// The kind of a debug node, and the numbers of its fields. `None` after a fault.
    fn debug_fields(&mut self, id: MdId) -> Option<(&'static Kind, Vec<u64>)> {
        let (kind, operands) = match schema::encode(self.module, id) {
            Ok(encoded) => encoded,
            Err(error) => {
                let diagnostic = error.diagnostics().first()?.clone();
                if diagnostic.span != Span::NONE {
                    self.span = diagnostic.span;
                }
                self.fail(diagnostic);
                return None;
            }
        };
        let numbers = operands.into_iter().map(|operand| match operand {
            Operand::Number(number) => number,
            Operand::Null => 0,
            Operand::String(text) => u64::from(self.metadata.add_string(text)) + 1,
            Operand::Node(node) => self.metadata.nullable(Some(node)),
        });
        Some((kind, numbers.collect()))
    }

    /// The code and the operands of a debug node's record.
    pub(super) fn debug_record(&mut self, id: MdId) -> Option<(u32, Vec<u64>)> {
        let (kind, mut record) = self.debug_fields(id)?;
        if let (LOCATION, [_, _, scope, _]) = (kind.name, &mut record[..]) {
            // A location's scope cannot be null, so it alone counts from 0.
            *scope = scope.saturating_sub(1);
        }
        record.insert(0, self.module.metadata[id].is_distinct().into());
        Some((kind.code, record))
    }

    /// Follows an instruction's record with its location. `last` has the operands of the one before.
    pub(super) fn write_location(&mut self, inst: &Inst, last: &mut Vec<u64>) {
        let Some(location) = self.module.attachment(inst.attachments, "dbg") else {
            return;
        };
        if !self.module.is_debug_node(location, LOCATION) {
            let message = "the !dbg of an instruction must be a !DILocation";
            return self.fail(Diagnostic::error(Code::Metadata, message));
        }
        match self.debug_fields(location) {
            Some((_, record)) if record == *last => self.emit(inst::DEBUG_LOCATION_AGAIN),
            Some((_, record)) => {
                self.stream.record(inst::DEBUG_LOCATION, &record);
                *last = record;
            }
            None => {}
        }
    }

    /// Writes the function's own metadata: one record for each of its values that is wrapped.
    pub(super) fn write_wrapped_values(&mut self, locals: &mut Locals) {
        if !self.wraps_values {
            return;
        }
        let module = self.module;
        let body = locals.body;
        let is_local =
            |value: &Value| matches!(value.kind(), ValueKind::Inst(_) | ValueKind::Arg(_));
        let arguments = body
            .insts()
            .flat_map(|inst| wrapped_arguments(module, body, inst));
        for value in arguments.filter(is_local) {
            if locals.wrapped.contains_key(&value) {
                continue;
            }
            if locals.wrapped.is_empty() {
                self.stream.enter(block::METADATA);
            }
            let number = self.metadata.entries.len() + locals.wrapped.len();
            locals.wrapped.insert(value, number as u32);
            let value_number = self.value_number(locals, value);
            self.push_type(body.type_of(module, value));
            self.push(value_number);
            self.emit(metadata::VALUE);
        }
        if !locals.wrapped.is_empty() {
            self.stream.exit();
        }
    }

    /// Pushes the argument for a `metadata` parameter. It counts back as a value does, but among the
    /// numbers of metadata.
    pub(super) fn push_wrapped(&mut self, locals: &Locals, argument: Value) {
        let number = match argument.kind() {
            ValueKind::Metadata(node) => self.metadata.number(node),
            ValueKind::Const(constant) => Some(self.metadata.add_constant(constant)),
            _ => locals.wrapped.get(&argument).copied(),
        };
        self.push(self.values.count.wrapping_sub(number.unwrap_or(0)));
    }
}
