//! The record of one instruction.

use ir::{
    Align, Atomic, AtomicOp, CallSiteId, Flags, FuncId, Inst, Item, Op, TailCall, TypeId, Value,
    ValueKind,
};
use source::{Code, Diagnostic};

use super::numbering::Locals;
use super::writer::Writer;
use crate::bitcode::codes::{self, alloca, call, inst};
use crate::bitcode::stream::fold_sign;

/// The operands that are values, and the indices of `extractvalue` and `insertvalue`, which are
/// plain numbers.
pub fn split_indices(op: Op, operands: &[Value]) -> (&[Value], &[Value]) {
    let value_count = match op {
        Op::ExtractValue => 1,
        Op::InsertValue => 2,
        _ => operands.len(),
    };
    operands.split_at(value_count.min(operands.len()))
}

impl Writer<'_> {
    /// Builds the record, and returns its code.
    pub(super) fn instruction_record(
        &mut self,
        locals: &Locals,
        inst: &Inst,
        operands: &[Value],
    ) -> u32 {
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
            (Op::Cast(op), &[value]) => {
                self.push_typed(locals, value);
                self.push_type(inst.ty);
                self.push(op.number());
                inst::CAST
            }
            (Op::Select, &[condition, then, otherwise]) => {
                self.push_typed(locals, then);
                self.push_relative(locals, otherwise);
                self.push_typed(locals, condition);
                inst::SELECT
            }
            (Op::ExtractElement, &[vector, index]) => {
                self.push_typed(locals, vector);
                self.push_typed(locals, index);
                inst::EXTRACT_ELEMENT
            }
            (Op::InsertElement, &[vector, lane, index]) => {
                self.push_typed(locals, vector);
                self.push_relative(locals, lane);
                self.push_typed(locals, index);
                inst::INSERT_ELEMENT
            }
            (Op::ShuffleVector, &[first, second, mask]) => {
                self.push_typed(locals, first);
                self.push_relative(locals, second);
                self.push_relative(locals, mask);
                inst::SHUFFLE
            }
            (Op::ExtractValue, _) => {
                self.push_member_access(locals, inst.op, operands);
                inst::EXTRACT_VALUE
            }
            (Op::InsertValue, _) => {
                self.push_member_access(locals, inst.op, operands);
                inst::INSERT_VALUE
            }
            (
                Op::Call {
                    callee,
                    site,
                    bundled: 0,
                },
                _,
            ) => {
                self.push_call(locals, callee, site, operands);
                inst::CALL
            }
            (Op::Phi | Op::Ret | Op::Br | Op::Switch | Op::Unreachable, _) => {
                self.control_record(locals, inst, operands)
            }
            _ => self.memory_record(locals, inst, operands),
        }
    }

    fn control_record(&mut self, locals: &Locals, inst: &Inst, operands: &[Value]) -> u32 {
        match (inst.op, operands) {
            (Op::Phi, _) => {
                self.push_type(inst.ty);
                let (incoming, _) = operands.as_chunks();
                for &[value, block] in incoming {
                    let number = self.value_number(locals, value);
                    self.push(fold_sign(i64::from(self.values.count) - i64::from(number)));
                    self.push_absolute(locals, &[block]);
                }
                inst::PHI
            }
            (Op::Ret, _) => {
                self.push_all_typed(locals, operands);
                inst::RET
            }
            (Op::Br, &[target]) => {
                self.push_absolute(locals, &[target]);
                inst::BR
            }
            (Op::Br, &[condition, then, otherwise]) => {
                self.push_absolute(locals, &[then, otherwise]);
                self.push_relative(locals, condition);
                inst::BR
            }
            (Op::Switch, &[value, ref targets @ ..]) => {
                self.push_type(locals.body.type_of(self.module, value));
                self.push_relative(locals, value);
                self.push_absolute(locals, targets);
                inst::SWITCH
            }
            (Op::Unreachable, _) => inst::UNREACHABLE,
            (op, _) => self.refuse_instruction(op),
        }
    }

    fn memory_record(&mut self, locals: &Locals, inst: &Inst, operands: &[Value]) -> u32 {
        let is_volatile = inst.flags.contains(Flags::VOLATILE);
        match (inst.op, operands) {
            (Op::Alloca { allocated, align }, [] | [_]) => {
                self.push_type(allocated);
                if let &[count] = operands {
                    self.push_type(locals.body.type_of(self.module, count));
                    self.push_absolute(locals, &[count]);
                } else {
                    self.push_type(TypeId::I32);
                    self.push(locals.one.expect("an alloca without a count asks for it"));
                }
                self.push(codes::encode_alignment(align) | alloca::HAS_VALUE_TYPE);
                inst::ALLOCA
            }
            (Op::Gep { source }, _) => {
                self.push(inst.flags.contains(Flags::INBOUNDS));
                self.push_type(source);
                self.push_all_typed(locals, operands);
                inst::GEP
            }
            (Op::Load { align, atomic }, &[pointer]) => {
                self.push_typed(locals, pointer);
                self.push_type(inst.ty);
                self.push_access(align, is_volatile, atomic);
                if atomic.is_some() {
                    inst::ATOMIC_LOAD
                } else {
                    inst::LOAD
                }
            }
            (Op::Store { align, atomic }, &[value, pointer]) => {
                self.push_typed(locals, pointer);
                self.push_typed(locals, value);
                self.push_access(align, is_volatile, atomic);
                if atomic.is_some() {
                    inst::ATOMIC_STORE
                } else {
                    inst::STORE
                }
            }
            // The operations after `umin` are newer than LLVM 3.7.
            (Op::AtomicRmw { op, atomic, .. }, &[pointer, value]) if op <= AtomicOp::UMin => {
                self.push_typed(locals, pointer);
                self.push_relative(locals, value);
                self.push(op.number());
                self.push(is_volatile);
                self.push_atomic(atomic);
                inst::ATOMIC_RMW
            }
            (
                Op::CmpXchg {
                    atomic, failure, ..
                },
                &[pointer, expected, new],
            ) => {
                self.push_typed(locals, pointer);
                self.push_typed(locals, expected);
                self.push_relative(locals, new);
                self.push(is_volatile);
                self.push_atomic(atomic);
                self.push(failure.number());
                self.push(inst.flags.contains(Flags::WEAK));
                inst::COMPARE_EXCHANGE
            }
            (Op::Fence(atomic), _) => {
                self.push_atomic(atomic);
                inst::FENCE
            }
            (op, _) => self.refuse_instruction(op),
        }
    }

    /// Records the fault, and returns a code to go on with.
    fn refuse_instruction(&mut self, op: Op) -> u32 {
        match op {
            Op::DebugRecord { .. } => self.refuse("a `#dbg_` record"),
            Op::Call { .. } => self.refuse("a call with operand bundles"),
            Op::AtomicRmw { op, .. } => self.refuse(&format!("`atomicrmw {}`", op.text())),
            _ => self.refuse(&format!("`{}`", op.text())),
        }
        inst::UNREACHABLE
    }

    fn push_operation(
        &mut self,
        locals: &Locals,
        inst: &Inst,
        [left, right]: [Value; 2],
        opcode: u8,
    ) {
        self.push_typed(locals, left);
        self.push_relative(locals, right);
        self.push(opcode);
        self.push_flags(inst.op, inst.flags);
    }

    /// Flags end their record, and are left out if none is set.
    pub(super) fn push_flags(&mut self, op: Op, flags: Flags) {
        let bits = codes::encode_flags(op, flags);
        if bits != 0 {
            self.push(bits);
        }
    }

    fn push_member_access(&mut self, locals: &Locals, op: Op, operands: &[Value]) {
        let (values, indices) = split_indices(op, operands);
        self.push_all_typed(locals, values);
        self.record.extend(
            indices
                .iter()
                .filter_map(|&index| self.module.as_int(index)),
        );
    }

    fn push_call(
        &mut self,
        locals: &Locals,
        callee: FuncId,
        site: CallSiteId,
        arguments: &[Value],
    ) {
        let site = &self.module.call_sites[site];
        let convention =
            u64::from(site.convention & call::CONVENTION_MASK) << call::CONVENTION_SHIFT;
        let tail = match site.tail {
            Some(TailCall::Tail) => call::TAIL,
            Some(TailCall::MustTail) => call::TAIL | call::MUST_TAIL,
            Some(TailCall::NoTail) | None => 0,
        };
        self.push_attributes(site.attributes);
        self.push(convention | tail | call::HAS_TYPE);
        self.push_type(self.module.functions[callee].ty);
        let callee_number = self.item_number(Item::Function(callee));
        self.push(self.values.count.wrapping_sub(callee_number));
        let (_, parameters) = self
            .module
            .types
            .signature(self.module.functions[callee].ty);
        for (&argument, &parameter) in arguments.iter().zip(parameters) {
            if parameter == TypeId::METADATA {
                self.push_wrapped(locals, argument);
            } else {
                self.push_relative(locals, argument);
            }
        }
    }

    fn push_access(&mut self, align: Align, is_volatile: bool, atomic: Option<Atomic>) {
        self.push(codes::encode_alignment(align));
        self.push(is_volatile);
        if let Some(atomic) = atomic {
            self.push_atomic(atomic);
        }
    }

    fn push_atomic(&mut self, atomic: Atomic) {
        let symbols = &self.module.symbols;
        let is_single_thread = atomic
            .scope
            .is_some_and(|scope| symbols.is(scope, codes::SINGLE_THREAD));
        self.push(atomic.ordering.number());
        self.push(!is_single_thread);
    }

    /// The number of a value or of a block.
    pub(super) fn value_number(&mut self, locals: &Locals, value: Value) -> u32 {
        let number = match value.kind() {
            ValueKind::Inst(inst) => locals.results[inst],
            ValueKind::Const(constant) => self.values.constants[constant].number(),
            ValueKind::Block(block) => locals.blocks[block],
            ValueKind::Arg(arg) => Some(locals.first_arg + arg.index() as u32),
            ValueKind::Metadata(_) => None,
        };
        number.unwrap_or_else(|| {
            let message = "an operand has no definition in this function";
            self.fail(Diagnostic::error(Code::Bitcode, message));
            0
        })
    }

    fn push_absolute(&mut self, locals: &Locals, values: &[Value]) {
        for &value in values {
            let number = self.value_number(locals, value);
            self.push(number);
        }
    }

    /// Pushes how far back a value is, where the reader can work out its type.
    fn push_relative(&mut self, locals: &Locals, value: Value) {
        let number = self.value_number(locals, value);
        self.push(self.values.count.wrapping_sub(number));
    }

    /// Pushes how far back a value is, and its type if it is a forward reference.
    fn push_typed(&mut self, locals: &Locals, value: Value) {
        let number = self.value_number(locals, value);
        self.push(self.values.count.wrapping_sub(number));
        if number >= self.values.count {
            self.push_type(locals.body.type_of(self.module, value));
        }
    }

    fn push_all_typed(&mut self, locals: &Locals, values: &[Value]) {
        for &value in values {
            self.push_typed(locals, value);
        }
    }
}
