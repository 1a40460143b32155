//! The writer's own type check. A record leaves out every type that the reader can work out, so a
//! mismatch that got through would come back from DXC as "Invalid record". Here it has a message
//! and a source line.

use super::Writer;
use ir::*;
use source::Code;
use source::Diagnostic;

impl Writer<'_> {
    #[cold]
    fn mismatch(&mut self, what: &str, found: TypeId, relation: &str, expected: TypeId) {
        let (found, expected) = (
            self.module.type_text(found),
            self.module.type_text(expected),
        );
        self.fail(Diagnostic::error(
            Code::Type,
            format!("{what} has type {found}, but must {relation} {expected}"),
        ));
    }

    #[inline]
    pub(super) fn expect_type(&mut self, what: &str, found: TypeId, expected: TypeId) {
        if found != expected {
            self.mismatch(what, found, "have type", expected);
        }
    }

    #[inline]
    pub(super) fn expect_pointee(&mut self, what: &str, pointer: TypeId, pointee: TypeId) {
        if self.module.types.pointee(pointer) != Some(pointee) {
            self.mismatch(what, pointer, "point to", pointee);
        }
    }

    #[cold]
    pub(super) fn debug_info(&mut self) {
        let error = Diagnostic::error(
            Code::Bitcode,
            "debug information cannot be written into a DXIL program",
        );
        self.fail(error.help("let the pass strip-debug-info run"));
    }

    #[cold]
    pub(super) fn unencodable_instruction(&mut self, op: Op) {
        match op {
            Op::DebugRecord { .. } => self.debug_info(),
            Op::Call { .. } => self.no_encoding("a call with operand bundles"),
            Op::AtomicRmw { op, .. } => self.no_encoding(&format!("`atomicrmw {}`", op.text())),
            _ => self.no_encoding(&format!("`{}`", op.text())),
        }
    }

    pub(super) fn check_encodable(&mut self, ty: TypeId) {
        if let Type::Token
        | Type::Target { .. }
        | Type::Pointer { pointee: None, .. }
        | Type::Int(65..) = self.module.types[ty]
        {
            self.no_encoding(&format!("the type {}", self.module.type_text(ty)));
        }
    }

    pub(super) fn check_constant(&mut self, id: ConstId) {
        let module = self.module;
        let Constant { ty, kind } = &module.constants[id];
        match *kind {
            ConstKind::Aggregate(ref members) => {
                for (&member, index) in members.iter().zip(0..) {
                    let expected = module.types.member(*ty, index).unwrap_or(TypeId::VOID);
                    self.expect_type(
                        "a member of a constant",
                        module.constants[member].ty,
                        expected,
                    );
                }
            }
            ConstKind::Expr {
                op: Op::Gep { source },
                ref operands,
                ..
            } => {
                let base = operands
                    .first()
                    .map_or(TypeId::VOID, |&base| module.constants[base].ty);
                self.check_gep(
                    source,
                    base,
                    &mut operands.iter().skip(2).map(|&index| index.into()),
                    *ty,
                );
            }
            ConstKind::Expr {
                op: Op::Cast(_) | Op::Binary(_),
                ..
            } => {}
            ConstKind::Expr { op, .. } => self.no_encoding(&format!("a constant `{}`", op.text())),
            _ => {}
        }
    }

    /// `inner` are the indices after the first.
    fn check_gep(
        &mut self,
        source: TypeId,
        base: TypeId,
        inner: &mut dyn Iterator<Item = Value>,
        result: TypeId,
    ) {
        let module = self.module;
        self.expect_pointee("the base of `getelementptr`", base, source);
        let mut reached = source;
        for index in inner {
            reached = module
                .types
                .member(reached, module.as_int(index).unwrap_or(u64::MAX))
                .unwrap_or(TypeId::VOID);
        }
        self.expect_pointee("the result of `getelementptr`", result, reached);
    }

    pub(super) fn check_instruction(&mut self, function: &Function, body: &Body, id: InstId) {
        let (module, Inst { op, ty, .. }) = (self.module, &body[id]);
        let type_of = |value: &Value| body.type_of(module, *value);
        match (*op, body.operands(id)) {
            (Op::Binary(_), operands) | (Op::Select, [_, operands @ ..]) => {
                operands
                    .iter()
                    .for_each(|operand| self.expect_type("an operand", type_of(operand), *ty));
            }
            (Op::ICmp(_) | Op::FCmp(_) | Op::ShuffleVector, [left, right, ..]) => {
                self.expect_type("the second operand", type_of(right), type_of(left));
            }
            (Op::InsertElement, [_, value, _]) => {
                self.expect_type("the lane", type_of(value), module.types.scalar(*ty))
            }
            (Op::Phi, operands) => {
                operands
                    .iter()
                    .step_by(2)
                    .for_each(|value| self.expect_type("an incoming value", type_of(value), *ty));
            }
            (Op::Alloca { allocated, .. }, _) => {
                self.expect_pointee("the result of `alloca`", *ty, allocated)
            }
            (Op::Load { .. }, [pointer]) => {
                self.expect_pointee("the address", type_of(pointer), *ty)
            }
            (Op::Store { .. }, [value, pointer]) => {
                self.expect_pointee("the address", type_of(pointer), type_of(value))
            }
            (Op::AtomicRmw { .. } | Op::CmpXchg { .. }, [pointer, values @ ..]) => {
                values.iter().for_each(|value| {
                    self.expect_pointee("the address", type_of(pointer), type_of(value))
                });
            }
            (Op::Gep { source }, [base, indices @ ..]) => {
                self.check_gep(
                    source,
                    type_of(base),
                    &mut indices.iter().skip(1).copied(),
                    *ty,
                );
            }
            (Op::Call { callee, .. }, _) => self.check_call(callee, body, id),
            (Op::Ret, value) => {
                let returned = value.first().map_or(TypeId::VOID, type_of);
                self.expect_type(
                    "the returned value",
                    returned,
                    module.types.signature(function.ty).0,
                );
            }
            (Op::Br, [condition, _, _]) => {
                self.expect_type("the condition", type_of(condition), TypeId::I1)
            }
            (Op::Switch, [value, _, cases @ ..]) => {
                cases
                    .iter()
                    .step_by(2)
                    .for_each(|case| self.expect_type("a case", type_of(case), type_of(value)));
            }
            _ => {}
        }
    }

    fn check_call(&mut self, callee: FuncId, body: &Body, call: InstId) {
        let (module, arguments) = (self.module, body.call_args(call));
        let (result, parameters) = module.types.signature(module.functions[callee].ty);
        self.expect_type("the result of the call", body[call].ty, result);
        if arguments.len() != parameters.len() {
            let (name, taken, given) = (
                module.function_name(callee),
                parameters.len(),
                arguments.len(),
            );
            self.fail(Diagnostic::error(
                Code::Type,
                format!("@{name} takes {taken} arguments, but is given {given}"),
            ));
        }
        for (index, (&argument, &parameter)) in arguments.iter().zip(parameters).enumerate() {
            let found = body.type_of(module, argument);
            if found != parameter {
                let what = format!(
                    "argument {} of @{}",
                    index + 1,
                    module.function_name(callee)
                );
                self.expect_type(&what, found, parameter);
            }
        }
    }
}
