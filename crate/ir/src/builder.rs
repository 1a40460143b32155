//! Inserts instructions. It folds nothing.

use source::{Code, Diagnostic, Result, Setting, Span};

use crate::body::{Body, Inst, Position};
use crate::flags::Flags;
use crate::ids::{AttachmentsId, BlockId, FuncId, InstId, TypeId};
use crate::instruction::{Align, Op};
use crate::keyword::{BinaryOp, CastOp, FloatPredicate, IntPredicate};
use crate::module::Module;
use crate::symbol::Name;
use crate::value::{Value, Values};

/// Passes get one from [`Module::edit_body`]. A front end makes its own, around a new [`Body`].
pub struct Builder<'a> {
    pub module: &'a mut Module,
    pub body: &'a mut Body,
    pub function: FuncId,
    pub position: Position,
    /// What new instructions get, so that an error still finds its source line.
    pub span: Span,
    /// What new float operations get.
    pub fast_math: Flags,
    /// Whether new calls that compute with floats get `!dx.precise`. Other operations say it by
    /// having no flags.
    pub is_precise: bool,
    /// How many instructions the body had at the start, which the budget has counted already.
    counted: usize,
}

impl<'a> Builder<'a> {
    /// A builder at the start of the function.
    pub fn new(module: &'a mut Module, body: &'a mut Body, function: FuncId) -> Builder<'a> {
        let entry = body
            .entry_block()
            .unwrap_or_else(|| body.add_block(Name::None));
        Builder {
            position: body.after_phis(entry),
            span: module.functions[function].header.span,
            fast_math: Flags::empty(),
            is_precise: false,
            counted: body.inst_count(),
            module,
            body,
            function,
        }
    }

    /// Charges what was built to the module's budget, and fails if it does not fit.
    pub fn finish(self) -> Result<()> {
        self.check_growth()?;
        self.module.budget.spent += self.body.inst_count() - self.counted;
        Ok(())
    }

    /// Fails once the module is past its budget. A loop that multiplies instructions calls it each
    /// time round.
    pub fn check_growth(&self) -> Result<()> {
        self.check_growth_by(0)
    }

    /// Fails unless the budget allows `more` instructions, or for as much other memory, such
    /// as the edges of new phis.
    pub fn check_growth_by(&self, more: usize) -> Result<()> {
        let budget = self.module.budget;
        let built = self.body.inst_count() - self.counted + self.body.record_count();
        if more.saturating_add(budget.spent + built) <= budget.limit {
            return Ok(());
        }
        let message = format!("the module grows past {} instructions", budget.limit);
        let remedy = "write loops in place of wide vectors, large aggregates or repeated calls, \
            or raise the budget";
        let error = Diagnostic::error(Code::Limit, message)
            .at(self.span)
            .help(remedy);
        Err(error.suggest(Setting::MaxInstructions, None).into())
    }

    /// Goes before `inst`, and takes its span, its fast-math flags and its `!dx.precise`.
    #[inline]
    pub fn before(&mut self, inst: InstId) -> &mut Self {
        self.position = Position::Before(inst);
        self.span = self.body[inst].span;
        self.is_precise = self.module.is_precise(self.body[inst].attachments);
        self.fast_math = self.fast_math_of(inst);
        self
    }

    /// The fast-math flags of an instruction, which `!dx.precise` overrules.
    #[inline]
    pub fn fast_math_of(&self, inst: InstId) -> Flags {
        let is_precise = self.module.is_precise(self.body[inst].attachments);
        if is_precise {
            Flags::empty()
        } else {
            self.body[inst].flags & Flags::FAST
        }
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
        if let Some(entry) = self.body.entry_block() {
            self.position = self.body.after_phis(entry);
        }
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
        let mut inst = Inst {
            flags,
            span: self.span,
            ..Inst::new(op, ty)
        };
        if self.is_precise && op.callee().is_some() && self.computes_with_floats(ty, operands) {
            inst.attachments = self.module.with_precise(AttachmentsId::NONE);
        }
        self.body.insert(&inst, operands, self.position)
    }

    /// Whether an instruction has a result, and gives or takes floats.
    pub fn computes_with_floats(&self, result: TypeId, operands: &[Value]) -> bool {
        let types = &self.module.types;
        let holds_floats = |ty: TypeId| types.scalar(types.member(ty, 0).unwrap_or(ty)).is_float();
        let takes_floats = operands
            .iter()
            .any(|&operand| holds_floats(self.type_of(operand)));
        result != TypeId::VOID && (holds_floats(result) || takes_floats)
    }

    /// An instruction with no flags, as a value.
    pub fn emit(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        self.insert(op, ty, Flags::empty(), operands).into()
    }

    /// Does [`Self::replace_uses`], and erases `old`.
    pub fn replace(&mut self, old: InstId, new: Value) {
        self.replace_uses(old, new);
        self.body.erase(old);
    }

    /// Gives the uses of `old` to `new`. A new instruction without a name takes that of `old`.
    pub fn replace_uses(&mut self, old: InstId, new: Value) {
        if let Some(new) = new.as_inst()
            && new > old
            && self.body[new].name == Name::None
        {
            self.body.set_name(new, self.body[old].name);
        }
        self.body.replace_uses(old, new);
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let flags = if op.is_float() {
            self.fast_math
        } else {
            Flags::empty()
        };
        self.insert(Op::Binary(op), self.type_of(left), flags, &[left, right])
            .into()
    }

    pub fn fneg(&mut self, value: Value) -> Value {
        self.insert(Op::FNeg, self.type_of(value), self.fast_math, &[value])
            .into()
    }

    /// An operation whose right operand is the integer `right`.
    pub fn binary_int(&mut self, op: BinaryOp, left: Value, right: u64) -> Value {
        let right = self.int(self.type_of(left), right);
        self.binary(op, left, right)
    }

    /// A cast, or `value` itself if it has that type.
    pub fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Value {
        if self.type_of(value) == ty {
            value
        } else {
            self.emit(Op::Cast(op), ty, &[value])
        }
    }

    /// Truncates or extends an integer, or each lane.
    pub fn resize(&mut self, value: Value, ty: TypeId, is_signed: bool) -> Value {
        let constant = if is_signed {
            self.module.as_signed(value).map(|int| int as u64)
        } else {
            self.module.as_int(value)
        };
        let bits = |ty| self.module.types.scalar_bits(self.module.types.scalar(ty));
        match constant {
            Some(constant) => self.int(ty, constant),
            None if bits(ty) < bits(self.type_of(value)) => self.cast(CastOp::Trunc, value, ty),
            None if is_signed => self.cast(CastOp::SExt, value, ty),
            None => self.cast(CastOp::ZExt, value, ty),
        }
    }

    /// The type of a comparison of `operand`: an `i1` for each lane.
    fn comparison_type(&mut self, operand: Value) -> TypeId {
        let ty = self.type_of(operand);
        self.module.types.shaped_like(ty, TypeId::I1)
    }

    pub fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        let ty = self.comparison_type(left);
        self.emit(Op::ICmp(predicate), ty, &[left, right])
    }

    /// A comparison with the integer `right`.
    pub fn icmp_int(&mut self, predicate: IntPredicate, left: Value, right: u64) -> Value {
        let right = self.int(self.type_of(left), right);
        self.icmp(predicate, left, right)
    }

    pub fn fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        let ty = self.comparison_type(left);
        self.insert(Op::FCmp(predicate), ty, self.fast_math, &[left, right])
            .into()
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.emit(
            Op::Select,
            self.type_of(then),
            &[condition, then, otherwise],
        )
    }

    /// A phi at the start of `block`, with no edges yet.
    pub fn phi(&mut self, block: BlockId, ty: TypeId) -> InstId {
        let position = self
            .body
            .first_inst(block)
            .map_or(Position::End(block), Position::Before);
        let mut phi = Inst::new(Op::Phi, ty);
        phi.span = self.span;
        self.body.insert(&phi, &[], position)
    }

    /// A local variable, at the start of the function.
    pub fn alloca(&mut self, allocated: TypeId) -> Value {
        let position = self.position;
        let ty = self.module.pointer_to(allocated, 0);
        let op = Op::Alloca {
            allocated,
            align: self.natural_align(allocated),
        };
        let alloca = self.at_function_start().emit(op, ty, &[]);
        self.position = position;
        alloca
    }

    fn natural_align(&self, ty: TypeId) -> Align {
        Align::of(self.module.types.alignment(ty))
    }

    pub fn load(&mut self, ty: TypeId, pointer: Value) -> Value {
        let op = Op::Load {
            align: self.natural_align(ty),
            atomic: None,
        };
        self.emit(op, ty, &[pointer])
    }

    pub fn store(&mut self, value: Value, pointer: Value) -> InstId {
        let op = Op::Store {
            align: self.natural_align(self.type_of(value)),
            atomic: None,
        };
        self.insert(op, TypeId::VOID, Flags::empty(), &[value, pointer])
    }

    /// A GEP of an opaque pointer.
    pub fn gep(&mut self, source: TypeId, pointer: Value, indices: &[Value]) -> Value {
        let operands: Values = [pointer].iter().chain(indices).copied().collect();
        self.emit(Op::Gep { source }, self.type_of(pointer), &operands)
    }

    /// A GEP of a pointer and its indices: a constant expression if they are all constant.
    pub fn address(&mut self, source: TypeId, flags: Flags, operands: &[Value]) -> Value {
        let (op, ty) = (Op::Gep { source }, self.type_of(operands[0]));
        let constants = operands.iter().map(|operand| operand.as_const());
        match constants.collect::<Option<Vec<_>>>() {
            Some(operands) => self.module.const_gep(source, flags, &operands).into(),
            None => self.insert(op, ty, flags, operands).into(),
        }
    }

    /// An opaque pointer, `bytes` further on.
    pub fn offset_pointer(&mut self, pointer: Value, bytes: u64) -> Value {
        let offset = self.i32(bytes as u32);
        if bytes == 0 {
            pointer
        } else {
            self.gep(TypeId::I8, pointer, &[offset])
        }
    }

    pub fn call(&mut self, callee: FuncId, args: &[Value]) -> Value {
        let signature = self.module.functions[callee].ty;
        let (result, _) = self.module.types.signature(signature);
        self.emit(Op::call(callee), result, args)
    }

    /// A lane, element or field. One of a constant is a constant, and a scalar is its own only
    /// lane.
    pub fn extract(&mut self, value: Value, index: u32) -> Value {
        let ty = self.type_of(value);
        let Some(member) = self.module.types.member(ty, index.into()) else {
            return value;
        };
        if let Some(whole) = value.as_const()
            && let Some(constant) = self.module.const_member(whole, index.into())
        {
            return constant.into();
        }
        let op = if self.module.types.is_aggregate(ty) {
            Op::ExtractValue
        } else {
            Op::ExtractElement
        };
        let index = self.i32(index);
        self.emit(op, member, &[value, index])
    }

    /// The lane of a vector at an index that may be computed.
    pub fn extract_element(&mut self, vector: Value, index: Value) -> Value {
        let lane = self.module.types.scalar(self.type_of(vector));
        self.emit(Op::ExtractElement, lane, &[vector, index])
    }

    /// The vector with one lane replaced, at an index that may be computed.
    pub fn insert_element(&mut self, vector: Value, lane: Value, index: Value) -> Value {
        self.emit(
            Op::InsertElement,
            self.type_of(vector),
            &[vector, lane, index],
        )
    }

    /// The lanes of a vector, or a scalar alone.
    pub fn lanes(&mut self, value: Value) -> Values {
        (0..self.module.types.lanes(self.type_of(value)).unwrap_or(1))
            .map(|lane| self.extract(value, lane))
            .collect()
    }

    /// A vector, array or struct from its members; a scalar is its only member.
    pub fn compose(&mut self, ty: TypeId, members: &[Value]) -> Value {
        if let (None, &[only]) = (self.module.types.member_count(ty), members) {
            return only;
        }
        let constants: Option<Vec<_>> = members.iter().map(|member| member.as_const()).collect();
        if let Some(constants) = constants {
            return self.module.const_aggregate(ty, &constants).into();
        }
        let op = if self.module.types.is_aggregate(ty) {
            Op::InsertValue
        } else {
            Op::InsertElement
        };
        let mut whole = self.poison(ty);
        for (index, &member) in members.iter().enumerate() {
            let index = self.i32(index as u32);
            whole = self.emit(op, ty, &[whole, member, index]);
        }
        whole
    }

    pub fn branch(&mut self, target: BlockId) -> InstId {
        self.insert(Op::Br, TypeId::VOID, Flags::empty(), &[target.into()])
    }

    pub fn branch_if(&mut self, condition: Value, then: BlockId, otherwise: BlockId) -> InstId {
        self.insert(
            Op::Br,
            TypeId::VOID,
            Flags::empty(),
            &[condition, then.into(), otherwise.into()],
        )
    }

    /// Each case is an integer of the type of `value`, and its block.
    pub fn switch(&mut self, value: Value, default: BlockId, cases: &[(u64, BlockId)]) -> InstId {
        let mut operands = vec![value, default.into()];
        for &(case, target) in cases {
            operands.extend([self.int(self.type_of(value), case), target.into()]);
        }
        self.insert(Op::Switch, TypeId::VOID, Flags::empty(), &operands)
    }

    pub fn ret(&mut self, value: Option<Value>) -> InstId {
        self.insert(Op::Ret, TypeId::VOID, Flags::empty(), value.as_slice())
    }

    pub fn unreachable(&mut self) -> InstId {
        self.insert(Op::Unreachable, TypeId::VOID, Flags::empty(), &[])
    }

    /// A new block at the end of the function.
    pub fn add_block(&mut self, name: &str) -> BlockId {
        let name = Name::Text(self.module.symbols.intern(name));
        let block = self.body.add_block(name);
        self.body[block].span = self.span;
        block
    }

    pub fn at_end(&mut self, block: BlockId) -> &mut Self {
        self.at(Position::End(block))
    }
}

impl Module {
    /// A body with the arguments of `function`'s type and no blocks, for a [`Builder`] to fill.
    pub fn empty_body(&self, function: FuncId) -> Body {
        let mut body = Body::default();
        let (_, parameters) = self.types.signature(self.functions[function].ty);
        for &parameter in parameters {
            body.add_arg(parameter, Name::None);
        }
        body
    }

    /// Lends one function's body to `edit`, in a builder. A declaration is skipped.
    pub fn edit_body(
        &mut self,
        function: FuncId,
        edit: &mut dyn FnMut(&mut Builder) -> Result<()>,
    ) -> Result<()> {
        let Some(mut body) = self.functions[function].body.as_mut().map(std::mem::take) else {
            return Ok(());
        };
        let mut builder = Builder::new(self, &mut body, function);
        let result = edit(&mut builder).and_then(|()| builder.finish());
        self.functions[function].body = Some(body);
        result
    }

    /// Lends each body in turn to `edit`, in a builder.
    pub fn edit_bodies(&mut self, edit: &mut dyn FnMut(&mut Builder) -> Result<()>) -> Result<()> {
        self.functions
            .keys()
            .try_for_each(|function| self.edit_body(function, edit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Function, Header, Linkage};

    #[test]
    fn a_front_end_builds_a_whole_function() {
        let mut module = Module::default();
        let ty = module
            .types
            .function(TypeId::FLOAT, &[TypeId::I32, TypeId::FLOAT]);
        let header = Header::new(Name::Text(module.symbols.intern("f")), Linkage::External);
        let function = module.add_function(Function::new(header, ty));
        let mut body = module.empty_body(function);
        let [choice, x] = [0, 1].map(|index| Value::from(crate::ArgId::new(index)));

        let mut builder = Builder::new(&mut module, &mut body, function);
        let [negate, done, never] = ["negate", "done", "never"].map(|name| builder.add_block(name));
        builder.switch(choice, never, &[(1, negate), (2, done)]);
        let negated = builder.at_end(negate).fneg(x);
        builder.branch(done);
        let result = builder.phi(done, TypeId::FLOAT);
        builder
            .body
            .add_incoming(result, x, builder.body.entry_block().unwrap());
        builder.body.add_incoming(result, negated, negate);
        builder.at_end(done).ret(Some(result.into()));
        builder.at_end(never).unreachable();
        builder.finish().unwrap();
        module.functions[function].body = Some(body);

        crate::verify(&module).unwrap();
        let text = crate::text::print(&module).unwrap();
        assert!(
            text.contains("i32 2, label %done")
                && text.contains("phi float [ %1, %2 ], [ %3, %negate ]"),
            "{text}"
        );
    }

    #[test]
    fn erased_instructions_count_against_the_budget_until_compaction() {
        let mut module = crate::text::parse("define void @f() { ret void }").unwrap();
        module.budget.limit = 10;
        let churn = |module: &mut Module| {
            module.edit_bodies(&mut |builder| {
                for _ in 0..6 {
                    let garbage = builder.unreachable();
                    builder.body.erase(garbage);
                }
                Ok(())
            })
        };
        for _ in 0..3 {
            churn(&mut module).unwrap();
            module.compact();
        }
        churn(&mut module).unwrap();
        assert!(churn(&mut module).unwrap_err().is(Code::Limit));
    }
}
