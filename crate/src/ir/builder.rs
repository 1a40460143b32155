//! Inserts instructions. It folds nothing.

use smallvec::SmallVec;

use super::growth::Bounds;
use super::*;
use crate::diagnostic::Span;

/// A short list of operands or lanes.
pub type Values = SmallVec<[Value; 8]>;

pub struct Builder<'a> {
    pub module: &'a mut Module,
    pub body: &'a mut Body,
    pub function: FuncId,
    pub position: Position,
    /// What new instructions get, so that an error still finds its source line.
    pub span: Span,
    /// What new float operations get.
    pub fast_math: Flags,
    /// Whether new calls that compute with floats get `!dx.precise`. Other operations say it by having no flags.
    pub is_precise: bool,
    pub(super) bounds: Bounds,
}

impl<'a> Builder<'a> {
    /// A builder at the start of the function.
    pub(super) fn new(module: &'a mut Module, body: &'a mut Body, function: FuncId, bounds: Bounds) -> Builder<'a> {
        let position = body.entry_block().map_or(Position::End(BlockId::new(0)), |entry| body.after_phis(entry));
        let span = module.functions[function].header.span;
        Builder { module, body, function, position, span, fast_math: Flags::NONE, is_precise: false, bounds }
    }

    /// Goes before `inst`, and takes its span, its fast-math flags and its `!dx.precise`.
    #[inline]
    pub fn before(&mut self, inst: InstId) -> &mut Self {
        self.position = Position::Before(inst);
        self.span = self.body.span(inst);
        self.is_precise = self.module.is_precise(self.body.attachments(inst));
        self.fast_math = self.fast_math_of(inst);
        self
    }

    /// The fast-math flags of an instruction, which `!dx.precise` overrules.
    #[inline]
    pub fn fast_math_of(&self, inst: InstId) -> Flags {
        let is_precise = self.module.is_precise(self.body.attachments(inst));
        if is_precise { Flags::NONE } else { self.body.flags(inst) & Flags::FAST }
    }

    /// Goes after `inst` and any phis, and takes its span and fast-math flags.
    pub fn after(&mut self, inst: InstId) -> &mut Self {
        self.before(inst).position = self.body.after(inst);
        self
    }

    pub fn at(&mut self, position: Position) -> &mut Self {
        self.position = position;
        self
    }

    pub fn at_function_start(&mut self) -> &mut Self {
        self.position = self.body.entry_block().map_or(self.position, |entry| self.body.after_phis(entry));
        self
    }

    #[inline]
    pub fn type_of(&self, value: impl Into<Value>) -> TypeId {
        self.body.type_of(self.module, value.into())
    }

    /// An integer, or a vector with it in each lane.
    pub fn int(&mut self, ty: TypeId, value: u64) -> Value {
        self.module.const_bits(ty, value).into()
    }

    pub fn i32(&mut self, value: u32) -> Value {
        self.module.const_i32(value).into()
    }

    pub fn float(&mut self, ty: TypeId, value: f64) -> Value {
        self.module.const_float(ty, value).into()
    }

    pub fn zero(&mut self, ty: TypeId) -> Value {
        self.module.const_zero(ty).into()
    }

    pub fn undef(&mut self, ty: TypeId) -> Value {
        self.module.const_undef(ty).into()
    }

    pub fn poison(&mut self, ty: TypeId) -> Value {
        self.module.const_poison(ty).into()
    }

    pub fn insert(&mut self, op: Op, ty: TypeId, flags: Flags, operands: &[Value]) -> InstId {
        let mut inst = Inst { flags, span: self.span, ..Inst::new(op, ty) };
        if self.is_precise && op.callee().is_some() && self.computes_with_floats(ty, operands) {
            inst.attachments = self.module.with_precise(AttachmentsId::NONE);
        }
        self.body.insert(&inst, operands, self.position)
    }

    /// Whether an instruction has a result, and gives or takes floats.
    pub fn computes_with_floats(&self, result: TypeId, operands: &[Value]) -> bool {
        let types = &self.module.types;
        let holds_floats = |ty: TypeId| types.scalar(types.member(ty, 0).unwrap_or(ty)).is_float();
        let takes_floats = operands.iter().any(|&operand| holds_floats(self.type_of(operand)));
        result != TypeId::VOID && (holds_floats(result) || takes_floats)
    }

    /// An instruction with no flags, as a value.
    pub fn emit(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        self.insert(op, ty, Flags::NONE, operands).into()
    }

    /// Does [`Self::replace_uses`], and erases `old`.
    pub fn replace(&mut self, old: InstId, new: Value) {
        self.replace_uses(old, new);
        self.body.erase(old);
    }

    /// Gives the uses of `old` to `new`. A new instruction without a name takes that of `old`.
    pub fn replace_uses(&mut self, old: InstId, new: Value) {
        if let Some(new) = new.as_inst().filter(|&new| new > old && self.body.name(new) == Name::None) {
            self.body.set_name(new, self.body.name(old));
        }
        self.body.replace_uses(old, new);
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let flags = if op.is_float() { self.fast_math } else { Flags::NONE };
        self.insert(Op::Binary(op), self.type_of(left), flags, &[left, right]).into()
    }

    /// An operation whose right operand is the integer `right`.
    pub fn binary_int(&mut self, op: BinaryOp, left: Value, right: u64) -> Value {
        let right = self.int(self.type_of(left), right);
        self.binary(op, left, right)
    }

    /// A cast, or `value` itself if it has that type.
    pub fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Value {
        if self.type_of(value) == ty { value } else { self.emit(Op::Cast(op), ty, &[value]) }
    }

    /// Truncates or extends an integer, or each lane.
    pub fn resize(&mut self, value: Value, ty: TypeId, is_signed: bool) -> Value {
        let constant =
            if is_signed { self.module.as_signed(value).map(|int| int as u64) } else { self.module.as_int(value) };
        let bits = |ty| self.module.types.scalar_bits(self.module.types.scalar(ty));
        match constant {
            Some(constant) => self.int(ty, constant),
            None if bits(ty) < bits(self.type_of(value)) => self.cast(CastOp::Trunc, value, ty),
            None => self.cast(if is_signed { CastOp::SExt } else { CastOp::ZExt }, value, ty),
        }
    }

    pub fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        let ty = self.module.types.shaped_like(self.type_of(left), TypeId::I1);
        self.emit(Op::ICmp(predicate), ty, &[left, right])
    }

    /// A comparison with the integer `right`.
    pub fn icmp_int(&mut self, predicate: IntPredicate, left: Value, right: u64) -> Value {
        let right = self.int(self.type_of(left), right);
        self.icmp(predicate, left, right)
    }

    pub fn fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        let ty = self.module.types.shaped_like(self.type_of(left), TypeId::I1);
        self.insert(Op::FCmp(predicate), ty, self.fast_math, &[left, right]).into()
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.emit(Op::Select, self.type_of(then), &[condition, then, otherwise])
    }

    /// A phi at the start of `block`, with no edges yet.
    pub fn phi(&mut self, block: BlockId, ty: TypeId) -> InstId {
        let position = self.body.first_inst(block).map_or(Position::End(block), Position::Before);
        self.body.insert(&Inst { span: self.span, ..Inst::new(Op::Phi, ty) }, &[], position)
    }

    /// A local variable, at the start of the function.
    pub fn alloca(&mut self, allocated: TypeId) -> Value {
        let (position, ty) = (self.position, self.module.pointer_to(allocated, 0));
        let op = Op::Alloca { allocated, align: self.natural_align(allocated) };
        let alloca = self.at_function_start().emit(op, ty, &[]);
        self.position = position;
        alloca
    }

    fn natural_align(&self, ty: TypeId) -> Align {
        Align::of(self.module.types.alignment(ty))
    }

    pub fn load(&mut self, ty: TypeId, pointer: Value) -> Value {
        self.emit(Op::Load { align: self.natural_align(ty), atomic: None }, ty, &[pointer])
    }

    pub fn store(&mut self, value: Value, pointer: Value) -> InstId {
        let op = Op::Store { align: self.natural_align(self.type_of(value)), atomic: None };
        self.insert(op, TypeId::VOID, Flags::NONE, &[value, pointer])
    }

    /// A GEP of an opaque pointer.
    pub fn gep(&mut self, source: TypeId, pointer: Value, indices: &[Value]) -> Value {
        let operands: Values = [pointer].iter().chain(indices).copied().collect();
        self.emit(Op::Gep { source }, self.type_of(pointer), &operands)
    }

    /// An opaque pointer, `bytes` further on.
    pub fn offset_pointer(&mut self, pointer: Value, bytes: u64) -> Value {
        let offset = self.i32(bytes as u32);
        if bytes == 0 { pointer } else { self.gep(TypeId::I8, pointer, &[offset]) }
    }

    pub fn call(&mut self, callee: FuncId, args: &[Value]) -> Value {
        self.emit(Op::call(callee), self.module.types.signature(self.module.functions[callee].ty).0, args)
    }

    /// A lane, element or field. One of a constant is a constant, and a scalar is its own only lane.
    pub fn extract(&mut self, value: Value, index: u32) -> Value {
        let ty = self.type_of(value);
        let Some(member) = self.module.types.member(ty, index.into()) else { return value };
        if let Some(constant) = value.as_const().and_then(|constant| self.module.const_member(constant, index.into())) {
            return constant.into();
        }
        let op = if self.module.types.is_aggregate(ty) { Op::ExtractValue } else { Op::ExtractElement };
        let index = self.i32(index);
        self.emit(op, member, &[value, index])
    }

    /// The lanes of a vector, or a scalar alone.
    pub fn lanes(&mut self, value: Value) -> Values {
        (0..self.module.types.lanes(self.type_of(value)).unwrap_or(1)).map(|lane| self.extract(value, lane)).collect()
    }

    /// A vector, array or struct from its members; a scalar is its only member.
    pub fn compose(&mut self, ty: TypeId, members: &[Value]) -> Value {
        if let (None, &[only]) = (self.module.types.member_count(ty), members) {
            return only;
        }
        if let Some(constants) = members.iter().map(|member| member.as_const()).collect::<Option<Vec<_>>>() {
            return self.module.const_aggregate(ty, &constants).into();
        }
        let op = if self.module.types.is_aggregate(ty) { Op::InsertValue } else { Op::InsertElement };
        let mut whole = self.poison(ty);
        for (index, &member) in members.iter().enumerate() {
            let index = self.i32(index as u32);
            whole = self.emit(op, ty, &[whole, member, index]);
        }
        whole
    }

    pub fn branch(&mut self, target: BlockId) -> InstId {
        self.insert(Op::Br, TypeId::VOID, Flags::NONE, &[target.into()])
    }

    pub fn branch_if(&mut self, condition: Value, then: BlockId, otherwise: BlockId) -> InstId {
        self.insert(Op::Br, TypeId::VOID, Flags::NONE, &[condition, then.into(), otherwise.into()])
    }
}

/// The attachment that forbids a driver to rearrange or approximate an operation.
const PRECISE: &str = "dx.precise";

impl Module {
    #[inline]
    pub fn is_precise(&self, attachments: AttachmentsId) -> bool {
        if attachments == AttachmentsId::NONE {
            return false;
        }
        let value = self.attachment(attachments, PRECISE).and_then(|node| self.metadata.operand(node, 0));
        value.and_then(|value| self.md_as_int(value)).is_some_and(|value| value != 0)
    }

    /// The same attachments, and `!dx.precise`.
    pub fn with_precise(&mut self, attachments: AttachmentsId) -> AttachmentsId {
        let one = self.md_i32(1);
        let node = self.metadata.node(&[Some(one)]);
        self.with_attachment(attachments, PRECISE, Some(node))
    }
}
