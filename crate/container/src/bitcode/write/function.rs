//! A function's block: its constants, a record for each instruction, and its attachments.

use super::{FLAGGED_BINARY, PLAIN_BINARY, PLAIN_CALL, UNNUMBERED, Writer};
use crate::bitcode::codes::{self, block, inst};
use crate::bitcode::stream::fold_sign;
use ir::*;
use source::Code;
use source::Diagnostic;

/// The numbers of what belongs to one function.
struct Locals<'a> {
    body: &'a Body,
    first_arg: u32,
    /// The `i32 1` that an alloca without a count takes.
    one: u32,
    results: Vec<u32>,
    blocks: Vec<u32>,
}

/// The operands that are values, and the indices of `extractvalue` and `insertvalue`, which are
/// plain numbers.
fn split_indices(op: Op, operands: &[Value]) -> (&[Value], &[Value]) {
    let values = match op {
        Op::ExtractValue => 1,
        Op::InsertValue => 2,
        _ => operands.len(),
    };
    operands.split_at(values.min(operands.len()))
}

impl Writer<'_> {
    pub(super) fn write_body(&mut self, function: &Function, body: &Body) {
        let first_arg = self.value_count;
        self.value_count += body.args.len() as u32;
        let (mut results, mut blocks) = (
            vec![UNNUMBERED; body.inst_count()],
            vec![UNNUMBERED; body.block_count()],
        );
        let (mut constants, mut block_count, mut result_count, mut needs_one) =
            (Vec::new(), 0, 0, false);
        let mut has_attachments = function.header.attachments != AttachmentsId::NONE;
        for block in body.blocks() {
            blocks[block.index()] = block_count;
            block_count += 1;
            for id in body.block_insts(block) {
                {
                    let operands = body.operands(id);
                    for constant in split_indices(body[id].op, operands)
                        .0
                        .iter()
                        .filter_map(|operand| operand.as_const())
                    {
                        // Most are known, and reading the span is a cache miss.
                        if self.constant_numbers[constant.index()] == UNNUMBERED {
                            self.span = body[id].span;
                            self.collect_constant(constant, &mut constants);
                        }
                    }
                    needs_one |= body.is(id, Opcodes::ALLOCA) && operands.is_empty();
                }
                if body[id].ty != TypeId::VOID {
                    results[id.index()] = result_count;
                    result_count += 1;
                }
                has_attachments |= body[id].attachments != ir::AttachmentsId::NONE;
            }
        }
        self.number_constants(&mut constants);
        let one = if needs_one {
            self.next_value()
        } else {
            UNNUMBERED
        };
        results
            .iter_mut()
            .for_each(|number| *number = number.saturating_add(self.value_count));
        let locals = Locals {
            body,
            first_arg,
            one,
            results,
            blocks,
        };

        self.stream.enter(block::FUNCTION);
        self.stream.record(inst::BLOCK_COUNT, &[block_count.into()]);
        self.write_constants(&constants, needs_one);
        for id in body.insts() {
            if !body.is(id, Opcodes::FLOAT_BINARY | Opcodes::INT_BINARY)
                || self.write_plain_binary(&locals, id).is_none()
            {
                self.write_instruction(function, &locals, id);
            }
            self.value_count += u32::from(body[id].ty != TypeId::VOID);
        }
        if has_attachments {
            self.write_attachments(function, body);
        }
        self.stream.exit();

        constants
            .iter()
            .for_each(|constant| self.constant_numbers[constant.index()] = UNNUMBERED);
        self.value_count = first_arg;
    }

    /// Half of a shader is arithmetic on earlier values of the right type, which skips the general
    /// route.
    #[inline]
    fn write_plain_binary(&mut self, locals: &Locals, id: InstId) -> Option<()> {
        let (body, inst) = (locals.body, &locals.body[id]);
        let (Op::Binary(op), &[left, right]) = (inst.op, body.operands(id)) else {
            return None;
        };
        let backs = [
            self.back(locals, left, inst.ty)?,
            self.back(locals, right, inst.ty)?,
        ];
        match codes::encode_flags(inst.op, inst.flags) {
            0 => self
                .stream
                .pair_record(PLAIN_BINARY, backs, op.number().into(), 4),
            flags => self.stream.pair_record(
                FLAGGED_BINARY,
                backs,
                u64::from(op.number()) | flags << 4,
                9,
            ),
        }
    }

    /// How far back a value is, if it is an earlier result or a constant, and of type `ty`.
    #[inline]
    fn back(&self, locals: &Locals, value: Value, ty: TypeId) -> Option<u64> {
        let number = match value.as_inst() {
            Some(inst) => locals.results[inst.index()],
            None => self.constant_numbers[value.as_const()?.index()],
        };
        let is_plain = number < self.value_count && locals.body.type_of(self.module, value) == ty;
        is_plain.then(|| u64::from(self.value_count - number))
    }

    fn write_instruction(&mut self, function: &Function, locals: &Locals, id: InstId) {
        let (inst, operands) = (&locals.body[id], locals.body.operands(id));
        self.span = inst.span;
        self.type_number(inst.ty);
        if let Op::Call {
            callee,
            site: CallSiteId::PLAIN,
            bundled: 0,
        } = inst.op
        {
            let is_written = self
                .write_plain_call(locals, callee, inst.ty, operands)
                .is_some();
            self.record.clear();
            if is_written {
                return;
            }
        }
        self.check_instruction(function, locals.body, id);
        let code = self.instruction_record(locals, inst, operands);
        self.emit(code);
    }

    /// So do most calls.
    #[inline]
    fn write_plain_call(
        &mut self,
        locals: &Locals,
        callee: FuncId,
        ty: TypeId,
        arguments: &[Value],
    ) -> Option<()> {
        let function_type = self.module.functions[callee].ty;
        let (result, parameters) = self.module.types.signature(function_type);
        if result != ty || parameters.len() != arguments.len() {
            return None;
        }
        self.push_type(function_type);
        let number = self.item_number(Item::Function(callee));
        self.record
            .push(self.value_count.wrapping_sub(number).into());
        for (&argument, &parameter) in arguments.iter().zip(parameters) {
            self.record.push(self.back(locals, argument, parameter)?);
        }
        self.stream.array_record(PLAIN_CALL, &self.record);
        Some(())
    }

    /// The number of a value or of a block.
    #[inline]
    fn number(&mut self, locals: &Locals, value: Value) -> u32 {
        let number = match (value.as_inst(), value.as_const(), value.as_block()) {
            (Some(inst), ..) => locals.results[inst.index()],
            (_, Some(constant), _) => self.constant_numbers[constant.index()],
            (.., Some(block)) => locals.blocks[block.index()],
            _ => value
                .as_arg()
                .map_or(UNNUMBERED, |arg| locals.first_arg + arg.index() as u32),
        };
        if number == UNNUMBERED {
            self.unnumbered(value);
        }
        number
    }

    #[cold]
    fn unnumbered(&mut self, value: Value) {
        match value.kind() {
            ValueKind::Metadata(_) => self.debug_info(),
            _ => self.fail(Diagnostic::error(
                Code::Bitcode,
                "an operand has no definition in this function",
            )),
        }
    }

    #[inline]
    pub(super) fn push_type(&mut self, ty: TypeId) {
        let number = self.type_number(ty);
        self.record.push(number);
    }

    #[inline]
    fn push_absolute(&mut self, locals: &Locals, values: &[Value]) {
        for &value in values {
            let number = self.number(locals, value);
            self.record.push(number.into());
        }
    }

    /// Pushes how far back each value is. One that is yet to come has its type too, if `typed`.
    #[inline]
    fn push_relative(&mut self, locals: &Locals, values: &[Value], typed: bool) {
        for &value in values {
            let number = self.number(locals, value);
            self.record
                .push(self.value_count.wrapping_sub(number).into());
            if typed && number >= self.value_count {
                self.push_type(locals.body.type_of(self.module, value));
            }
        }
    }

    /// Pushes a value that may need its type, and one whose type follows from it.
    #[inline]
    fn push_pair(&mut self, locals: &Locals, first: Value, second: Value) {
        self.push_relative(locals, &[first], true);
        self.push_relative(locals, &[second], false);
    }

    fn scope(&self, atomic: Atomic) -> u64 {
        (!atomic
            .scope
            .is_some_and(|scope| self.module.symbols.is(scope, codes::SINGLE_THREAD)))
        .into()
    }

    fn push_atomic(&mut self, atomic: Atomic) {
        self.record
            .extend([atomic.ordering.number().into(), self.scope(atomic)]);
    }

    fn push_access(&mut self, align: Align, flags: Flags, atomic: Option<Atomic>) {
        self.record.extend([
            align.0.min(codes::LARGEST_ALIGNMENT).into(),
            u64::from(flags.contains(Flags::VOLATILE)),
        ]);
        atomic
            .into_iter()
            .for_each(|atomic| self.push_atomic(atomic));
    }

    fn push_operation(
        &mut self,
        locals: &Locals,
        inst: &Inst,
        [left, right]: [Value; 2],
        number: u8,
    ) {
        self.push_pair(locals, left, right);
        self.record.push(number.into());
        match codes::encode_flags(inst.op, inst.flags) {
            0 => {}
            flags => self.record.push(flags),
        }
    }

    /// Fills the record, and returns its code.
    fn instruction_record(&mut self, locals: &Locals, inst: &Inst, operands: &[Value]) -> u32 {
        let module = self.module;
        match (inst.op, operands) {
            (Op::Binary(op), &[left, right]) => {
                self.push_operation(locals, inst, [left, right], op.number());
                inst::BINARY
            }
            (Op::ICmp(predicate), &[left, right]) => {
                self.push_operation(locals, inst, [left, right], predicate.number());
                inst::COMPARE
            }
            (Op::FCmp(predicate), &[left, right]) => {
                self.push_operation(locals, inst, [left, right], predicate.number());
                inst::COMPARE
            }
            (Op::Cast(op), [_]) => {
                self.push_relative(locals, operands, true);
                self.push_type(inst.ty);
                self.record.push(op.number().into());
                inst::CAST
            }
            (Op::Select, &[condition, then, otherwise]) => {
                self.push_pair(locals, then, otherwise);
                self.push_relative(locals, &[condition], true);
                inst::SELECT
            }
            (Op::InsertElement | Op::ShuffleVector, &[first, second, last]) => {
                self.push_pair(locals, first, second);
                self.push_relative(locals, &[last], inst.op == Op::InsertElement);
                if inst.op == Op::InsertElement {
                    inst::INSERT_ELEMENT
                } else {
                    inst::SHUFFLE
                }
            }
            (Op::ExtractElement, [_, _]) => {
                self.push_relative(locals, operands, true);
                inst::EXTRACT_ELEMENT
            }
            (Op::ExtractValue | Op::InsertValue, _) => {
                let (values, indices) = split_indices(inst.op, operands);
                self.push_relative(locals, values, true);
                self.record
                    .extend(indices.iter().filter_map(|&index| module.as_int(index)));
                if inst.op == Op::ExtractValue {
                    inst::EXTRACT_VALUE
                } else {
                    inst::INSERT_VALUE
                }
            }
            (
                Op::Call {
                    callee,
                    site,
                    bundled: 0,
                },
                _,
            ) => self.call_record(locals, callee, site, operands),
            (Op::Phi, _) => {
                self.push_type(inst.ty);
                for &[value, block] in operands.as_chunks().0 {
                    let back = i64::from(self.value_count) - i64::from(self.number(locals, value));
                    self.record.push(fold_sign(back));
                    self.push_absolute(locals, &[block]);
                }
                inst::PHI
            }
            (Op::Ret, _) => {
                self.push_relative(locals, operands, true);
                inst::RET
            }
            (Op::Br, [_] | [_, _, _]) => {
                let (condition, targets) = operands.split_at(operands.len() / 3);
                self.push_absolute(locals, targets);
                self.push_relative(locals, condition, false);
                inst::BR
            }
            (Op::Switch, &[value, ref targets @ ..]) => {
                self.push_type(locals.body.type_of(module, value));
                self.push_relative(locals, &[value], false);
                self.push_absolute(locals, targets);
                inst::SWITCH
            }
            (Op::Unreachable, _) => inst::UNREACHABLE,
            _ => self.memory_record(locals, inst, operands),
        }
    }

    fn memory_record(&mut self, locals: &Locals, inst: &Inst, operands: &[Value]) -> u32 {
        let is_volatile = u64::from(inst.flags.contains(Flags::VOLATILE));
        match (inst.op, operands) {
            (Op::Alloca { allocated, align }, [] | [_]) => {
                self.push_type(allocated);
                self.push_type(operands.first().map_or(TypeId::I32, |&count| {
                    locals.body.type_of(self.module, count)
                }));
                self.push_absolute(locals, operands);
                self.record
                    .extend(operands.is_empty().then_some(u64::from(locals.one)));
                self.record.push(
                    u64::from(align.0.min(codes::LARGEST_ALIGNMENT)) | codes::ALLOCA_HAS_VALUE_TYPE,
                );
                inst::ALLOCA
            }
            (Op::Gep { source }, _) => {
                self.record
                    .push(inst.flags.contains(Flags::INBOUNDS).into());
                self.push_type(source);
                self.push_relative(locals, operands, true);
                inst::GEP
            }
            (Op::Load { align, atomic }, [_]) => {
                self.push_relative(locals, operands, true);
                self.push_type(inst.ty);
                self.push_access(align, inst.flags, atomic);
                if atomic.is_some() {
                    inst::ATOMIC_LOAD
                } else {
                    inst::LOAD
                }
            }
            (Op::Store { align, atomic }, &[value, pointer]) => {
                self.push_relative(locals, &[pointer, value], true);
                self.push_access(align, inst.flags, atomic);
                if atomic.is_some() {
                    inst::ATOMIC_STORE
                } else {
                    inst::STORE
                }
            }
            (Op::AtomicRmw { op, atomic, .. }, &[pointer, value]) if op <= AtomicOp::UMin => {
                self.push_pair(locals, pointer, value);
                self.record.extend([op.number().into(), is_volatile]);
                self.push_atomic(atomic);
                inst::ATOMIC_RMW
            }
            (
                Op::CmpXchg {
                    atomic, failure, ..
                },
                &[pointer, expected, new],
            ) => {
                self.push_relative(locals, &[pointer], true);
                self.push_pair(locals, expected, new);
                self.record.push(is_volatile);
                self.push_atomic(atomic);
                self.record.extend([
                    failure.number().into(),
                    u64::from(inst.flags.contains(Flags::WEAK)),
                ]);
                inst::COMPARE_EXCHANGE
            }
            (Op::Fence(atomic), _) => {
                self.push_atomic(atomic);
                inst::FENCE
            }
            (op, _) => {
                self.unencodable_instruction(op);
                inst::UNREACHABLE
            }
        }
    }

    fn call_record(
        &mut self,
        locals: &Locals,
        callee: FuncId,
        site: CallSiteId,
        arguments: &[Value],
    ) -> u32 {
        let (site, ty) = (
            &self.module.call_sites[site],
            self.module.functions[callee].ty,
        );
        let tail = match site.tail {
            Some(TailCall::Tail) => codes::TAIL_CALL,
            Some(TailCall::MustTail) => codes::TAIL_CALL | codes::MUST_TAIL_CALL,
            Some(TailCall::NoTail) | None => 0,
        };
        let (attributes, number) = (
            self.attribute_number(site.attributes),
            self.item_number(Item::Function(callee)),
        );
        self.record.extend([
            attributes,
            u64::from(site.convention & 0x3ff) << 1 | tail | codes::CALL_HAS_TYPE,
        ]);
        self.push_type(ty);
        self.record
            .push(self.value_count.wrapping_sub(number).into());
        self.push_relative(locals, arguments, false);
        inst::CALL
    }
}
