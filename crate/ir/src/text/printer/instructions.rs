//! Blocks and instructions.

use super::state::Printer;
use crate::attribute::{FIRST_PARAMETER_SLOT, FUNCTION_SLOT, RETURN_SLOT};
use crate::body::{Body, Inst};
use crate::cfg::BlockLists;
use crate::constant::ConstKind;
use crate::flags::Flags;
use crate::ids::{BlockId, FuncId, InstId, TypeId};
use crate::instruction::{Align, Atomic, CallSite, Op};
use crate::item::Item;
use crate::keyword::{DebugRecordKind, TailCall};
use crate::value::{Value, ValueKind};

/// Where the comment that lists a block's predecessors starts.
const COMMENT_COLUMN: usize = 50;

/// Operands from this one on are written without a type.
pub fn first_bare_operand(op: Op) -> usize {
    match op {
        Op::ExtractValue => 1,
        Op::InsertValue => 2,
        _ => usize::MAX,
    }
}

/// Those of `flags` that LLVM 3.7 has for `op`.
fn legacy_flags(op: Op, flags: Flags) -> Flags {
    match op {
        Op::Binary(_) | Op::FCmp(_) if flags.contains(Flags::UNSAFE_ALGEBRA) => Flags::FAST,
        Op::Binary(_) | Op::FCmp(_) => {
            flags.difference(Flags::REASSOC | Flags::CONTRACT | Flags::AFN | Flags::DISJOINT)
        }
        _ => flags & (Flags::INBOUNDS | Flags::WEAK | Flags::VOLATILE),
    }
}

impl Printer<'_> {
    pub(super) fn body(&mut self, body: &Body) {
        if self.is_full() {
            return;
        }
        let mut edges = Vec::new();
        for source in body.blocks() {
            edges.extend(body.successors(source).map(|target| (target, source)));
        }
        let predecessors = BlockLists::new(body.block_count(), &edges);
        for block in body.blocks() {
            self.label(body, block, predecessors.of(block));
            for inst in body.block_insts(block) {
                self.instruction(body, inst);
            }
        }
    }

    fn label(&mut self, body: &Body, block: BlockId, predecessors: &[BlockId]) {
        let is_entry = body.entry_block() == Some(block);
        let is_number = self.locals.is_number(block.into());
        // Without its label, the entry is read as the number after the last argument's.
        if is_entry && is_number && !(self.is_listing && body.is_used(block)) {
            return;
        }
        self.section(!is_entry);
        let start = self.out.len();
        let is_comment = is_number && self.is_legacy && !self.is_listing;
        self.text_if(is_comment, "; <label>:");
        self.out.push_str(self.locals.spelling(block.into()));
        self.text_if(!is_comment, ":");
        if !is_entry {
            let padding = COMMENT_COLUMN.saturating_sub(self.out.len() - start);
            self.text(&" ".repeat(padding.max(1)));
            self.text(if predecessors.is_empty() {
                "; No predecessors!"
            } else {
                "; preds = "
            });
            for (index, &predecessor) in predecessors.iter().rev().enumerate() {
                self.comma(index).local(predecessor.into());
            }
        }
        self.end_line(body[block].span);
    }

    pub(super) fn local(&mut self, value: Value) -> &mut Self {
        if !self.is_full() {
            self.out.extend(["%", self.locals.spelling(value)]);
        }
        self
    }

    fn value(&mut self, value: Value) -> &mut Self {
        match value.kind() {
            ValueKind::Const(constant) => self.constant(constant),
            ValueKind::Metadata(metadata) => self.metadata(metadata),
            _ => self.local(value),
        }
    }

    fn typed_value(&mut self, body: &Body, value: Value) -> &mut Self {
        self.ty(body.type_of(self.module, value))
            .text(" ")
            .value(value)
    }

    /// An operand in a place where all is metadata, which then needs no type.
    fn wrapped_value(&mut self, body: &Body, value: Value) -> &mut Self {
        if value.as_metadata().is_some() {
            self.value(value)
        } else {
            self.typed_value(body, value)
        }
    }

    fn typed_values(&mut self, body: &Body, values: &[Value]) -> &mut Self {
        for (index, &value) in values.iter().enumerate() {
            self.comma(index).typed_value(body, value);
        }
        self
    }

    /// The opcode with its flags and its predicate.
    pub(super) fn opcode(&mut self, op: Op, flags: Flags) -> &mut Self {
        let is_atomic =
            matches!(op, Op::Load { atomic, .. } | Op::Store { atomic, .. } if atomic.is_some());
        self.text(op.text()).text_if(is_atomic, " atomic");
        let mut flags = flags & op.allowed_flags();
        if self.is_legacy {
            flags = legacy_flags(op, flags);
        }
        if flags.contains(Flags::FAST) {
            self.text(" fast");
            flags = flags.difference(Flags::FAST);
        }
        for &(flag, spelling) in Flags::SPELLINGS {
            if flags.contains(flag) {
                self.text(" ").text(spelling);
            }
        }
        match op {
            Op::ICmp(predicate) => self.text(" ").text(predicate.text()),
            Op::FCmp(predicate) => self.text(" ").text(predicate.text()),
            Op::AtomicRmw { op, .. } => self.text(" ").text(op.text()),
            _ => self,
        }
    }

    pub(super) fn instruction(&mut self, body: &Body, inst: InstId) {
        let Inst {
            op,
            ty,
            flags,
            span,
            attachments,
            ..
        } = body[inst];
        let operands = body.operands(inst);
        self.text("  ");
        if ty != TypeId::VOID {
            self.local(inst.into()).text(" = ");
        }
        match op {
            Op::Call { callee, site, .. } => {
                self.call(body, inst, callee, &self.module.call_sites[site])
            }
            Op::DebugRecord { kind, list } => self.debug_record(body, kind, list, operands),
            _ => self.opcode(op, flags).operands(body, inst),
        }
        self.atomic_and_alignment(op);
        self.attachments(attachments, ", ");
        if !self.is_full()
            && let Some(comment) = (self.comments)(body, inst)
        {
            // A name in it must not end the comment.
            let comment = comment.replace(char::is_control, "?");
            self.text("  ; ").text(&comment);
        }
        self.end_line(span);
    }

    fn operands(&mut self, body: &Body, inst: InstId) {
        let Inst { op, ty, span, .. } = body[inst];
        let operands = body.operands(inst);
        match (op, operands) {
            (Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_), &[left, right]) => {
                self.text(" ").typed_value(body, left);
                self.text(", ").value(right);
            }
            (Op::Cast(_), _) => {
                self.text(" ").typed_values(body, operands);
                self.text(" to ").ty(ty);
            }
            (Op::Phi, _) => {
                self.text(" ").ty(ty);
                for (index, edge) in operands.chunks_exact(2).enumerate() {
                    self.text_if(index > 0, ",").text(" [ ").value(edge[0]);
                    self.text(", ").value(edge[1]).text(" ]");
                }
            }
            (Op::ShuffleVector, &[left, right, mask]) => {
                self.text(" ").typed_values(body, &[left, right]);
                self.text(", ").shuffle_mask(body, mask);
            }
            (Op::Ret, []) => {
                self.text(" void");
            }
            (Op::Switch, [value, default, cases @ ..]) => {
                self.text(" ").typed_values(body, &[*value, *default]);
                self.text(" [").end_line(span);
                for case in cases.chunks(2) {
                    self.text("    ").typed_values(body, case).end_line(span);
                }
                self.text("  ]");
            }
            _ => self.plain_operands(body, inst),
        }
    }

    /// LLVM never writes a mask as a `splat`.
    fn shuffle_mask(&mut self, body: &Body, mask: Value) {
        let ty = body.type_of(self.module, mask);
        self.ty(ty).text(" ");
        match self.module.const_kind(mask) {
            Some(ConstKind::Aggregate(lanes)) => self.aggregate(ty, lanes, false),
            _ => self.value(mask),
        };
    }

    /// The operands with commas between them, after the type that the opcode takes, if any.
    fn plain_operands(&mut self, body: &Body, inst: InstId) {
        let Inst { op, ty, .. } = body[inst];
        let leading_type = match op {
            Op::Alloca { allocated, .. } => Some(allocated),
            Op::Gep { source } => Some(source),
            Op::Load { .. } => Some(ty),
            _ => None,
        };
        if let Some(ty) = leading_type {
            self.text(" ").ty(ty);
        }
        for (index, &operand) in body.operands(inst).iter().enumerate() {
            self.text_if(index > 0 || leading_type.is_some(), ",")
                .text(" ");
            if index >= first_bare_operand(op) {
                self.value(operand);
            } else {
                self.typed_value(body, operand);
            }
        }
    }

    fn atomic_and_alignment(&mut self, op: Op) {
        let (atomic, align) = match op {
            Op::Alloca { align, .. } => (None, align),
            Op::Load { atomic, align } | Op::Store { atomic, align } => (atomic, align),
            Op::AtomicRmw { atomic, align, .. } | Op::CmpXchg { atomic, align, .. } => (
                Some(atomic),
                if self.is_legacy { Align::NONE } else { align },
            ),
            Op::Fence(atomic) => (Some(atomic), Align::NONE),
            _ => return,
        };
        if let Some(atomic) = atomic {
            self.atomic(atomic);
        }
        if let Op::CmpXchg { failure, .. } = op {
            self.text(" ").text(failure.text());
        }
        self.align(", align ", align);
    }

    fn atomic(&mut self, atomic: Atomic) {
        if let Some(scope) = atomic.scope {
            if !self.is_legacy {
                self.text(" syncscope(").string(scope).text(")");
            } else if self.module.symbols.is(scope, "singlethread") {
                self.text(" singlethread");
            }
        }
        self.text(" ").text(atomic.ordering.text());
    }

    fn call(&mut self, body: &Body, inst: InstId, callee: FuncId, site: &CallSite) {
        let Inst { op, ty, flags, .. } = body[inst];
        let types = &self.module.types;
        let signature = self.module.functions[callee].ty;
        let (_, parameters) = types.signature(signature);
        if let Some(tail) = site.tail
            && (tail != TailCall::NoTail || !self.is_legacy)
        {
            self.text(tail.text()).text(" ");
        }
        self.opcode(op, flags).text(" ").convention(site.convention);
        self.attributes(site.attributes, RETURN_SLOT, "", " ");
        self.ty(if types.is_variadic(signature) {
            signature
        } else {
            ty
        });
        self.text(" ").item_name(Item::Function(callee)).text("(");
        let args = body.call_args(inst);
        for (index, &arg) in args.iter().enumerate() {
            self.comma(index);
            if parameters.get(index) == Some(&TypeId::METADATA) {
                self.text("metadata ").wrapped_value(body, arg);
            } else {
                self.ty(body.type_of(self.module, arg));
                self.attributes(site.attributes, FIRST_PARAMETER_SLOT + index, " ", "")
                    .text(" ")
                    .value(arg);
            }
        }
        self.text(")");
        self.group(self.slot(site.attributes, FUNCTION_SLOT));
        self.bundles(body, site, &body.operands(inst)[args.len()..]);
    }

    fn bundles(&mut self, body: &Body, site: &CallSite, mut bundled: &[Value]) {
        for (index, &(tag, count)) in site.bundles.iter().enumerate() {
            let (own, rest) = bundled.split_at(bundled.len().min(count.into()));
            self.text(if index == 0 { " [ " } else { ", " })
                .string(tag)
                .text("(")
                .typed_values(body, own)
                .text(")");
            bundled = rest;
        }
        self.text_if(!site.bundles.is_empty(), " ]");
    }

    fn debug_record(
        &mut self,
        body: &Body,
        kind: DebugRecordKind,
        list: Option<u16>,
        operands: &[Value],
    ) {
        self.text("  #dbg_").text(kind.text()).text("(");
        let (listed, rest) = operands.split_at(operands.len().min(list.unwrap_or(0).into()));
        if list.is_some() {
            self.text("!DIArgList(")
                .typed_values(body, listed)
                .text(")");
        }
        for (index, &operand) in rest.iter().enumerate() {
            self.comma(index + usize::from(list.is_some()))
                .wrapped_value(body, operand);
        }
        self.text(")");
    }
}
