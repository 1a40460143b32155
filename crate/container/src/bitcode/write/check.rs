//! The writer's own type check. A record leaves out every type that the reader can work out, so a
//! mismatch that got through would come back from DXC as "Invalid record". Here it has a message
//! and a source line.

use ir::{Body, ConstId, ConstKind, Constant, FuncId, Function, InstId, Op, Type, TypeId, Value};
use source::{Code, Diagnostic};

use super::writer::Writer;

impl Writer<'_> {
    fn mismatch(&mut self, what: &str, found: TypeId, relation: &str, expected: TypeId) {
        let found = self.module.type_text(found);
        let expected = self.module.type_text(expected);
        let message = format!("{what} has type {found}, but must {relation} {expected}");
        self.fail(Diagnostic::error(Code::Type, message));
    }

    pub(super) fn expect_type(&mut self, what: &str, found: TypeId, expected: TypeId) {
        if found != expected {
            self.mismatch(what, found, "have type", expected);
        }
    }

    pub(super) fn expect_pointee(&mut self, what: &str, pointer: TypeId, pointee: TypeId) {
        if self.module.types.pointee(pointer) != Some(pointee) {
            self.mismatch(what, pointer, "point to", pointee);
        }
    }

    pub(super) fn check_type(&mut self, ty: TypeId) {
        let is_encodable = match self.module.types[ty] {
            Type::Token | Type::Target { .. } => false,
            Type::Pointer { pointee, .. } => pointee.is_some(),
            Type::Int(bits) => bits <= u64::BITS,
            _ => true,
        };
        if !is_encodable {
            self.refuse(&format!("the type {}", self.module.type_text(ty)));
        }
    }

    pub(super) fn check_constant(&mut self, id: ConstId) {
        let module = self.module;
        let Constant { ty, kind } = &module.constants[id];
        match kind {
            ConstKind::Aggregate(members) => {
                for (index, &member) in (0..).zip(members) {
                    let found = module.constants[member].ty;
                    let expected = module.types.member(*ty, index).unwrap_or(TypeId::VOID);
                    self.expect_type("a member of a constant", found, expected);
                }
            }
            ConstKind::Expr { op, operands, .. } => match (*op, &operands[..]) {
                (Op::Gep { source }, [base, indices @ ..]) => {
                    let indices: Vec<Value> = indices.iter().map(|&index| index.into()).collect();
                    self.check_gep(source, module.constants[*base].ty, &indices, *ty);
                }
                (Op::Cast(_) | Op::Binary(_), _) => {}
                _ => self.refuse(&format!("a constant `{}`", op.text())),
            },
            _ => {}
        }
    }

    fn check_gep(&mut self, source: TypeId, base: TypeId, indices: &[Value], result: TypeId) {
        let module = self.module;
        self.expect_pointee("the base of `getelementptr`", base, source);
        let mut reached = source;
        // The first index steps over whole values of the source type.
        for &index in indices.iter().skip(1) {
            let index = module.as_int(index).unwrap_or(u64::MAX);
            reached = module.types.member(reached, index).unwrap_or(TypeId::VOID);
        }
        self.expect_pointee("the result of `getelementptr`", result, reached);
    }

    pub(super) fn check_instruction(&mut self, function: &Function, body: &Body, id: InstId) {
        let module = self.module;
        let ty = body[id].ty;
        let type_of = |value: &Value| body.type_of(module, *value);
        match (body[id].op, body.operands(id)) {
            (Op::Binary(_), operands) | (Op::Select, [_, operands @ ..]) => {
                for operand in operands {
                    self.expect_type("an operand", type_of(operand), ty);
                }
            }
            (Op::ICmp(_) | Op::FCmp(_) | Op::ShuffleVector, [left, right, ..]) => {
                self.expect_type("the second operand", type_of(right), type_of(left));
            }
            (Op::InsertElement, [_, value, _]) => {
                self.expect_type("the lane", type_of(value), module.types.scalar(ty));
            }
            (Op::Phi, operands) => {
                for value in operands.iter().step_by(2) {
                    self.expect_type("an incoming value", type_of(value), ty);
                }
            }
            (Op::Alloca { allocated, .. }, _) => {
                self.expect_pointee("the result of `alloca`", ty, allocated);
            }
            (Op::Load { .. }, [pointer]) => {
                self.expect_pointee("the address", type_of(pointer), ty)
            }
            (Op::Store { .. }, [value, pointer]) => {
                self.expect_pointee("the address", type_of(pointer), type_of(value));
            }
            (Op::AtomicRmw { .. } | Op::CmpXchg { .. }, [pointer, values @ ..]) => {
                for value in values {
                    self.expect_pointee("the address", type_of(pointer), type_of(value));
                }
            }
            (Op::Gep { source }, [base, indices @ ..]) => {
                self.check_gep(source, type_of(base), indices, ty)
            }
            (Op::Call { callee, .. }, _) => self.check_call(callee, body, id),
            (Op::Ret, value) => {
                let found = value.first().map_or(TypeId::VOID, type_of);
                let (expected, _) = module.types.signature(function.ty);
                self.expect_type("the returned value", found, expected);
            }
            (Op::Br, [condition, _, _]) => {
                self.expect_type("the condition", type_of(condition), TypeId::I1)
            }
            (Op::Switch, [value, _, cases @ ..]) => {
                for case in cases.iter().step_by(2) {
                    self.expect_type("a case", type_of(case), type_of(value));
                }
            }
            _ => {}
        }
    }

    fn check_call(&mut self, callee: FuncId, body: &Body, call: InstId) {
        let module = self.module;
        let arguments = body.call_args(call);
        let (result, parameters) = module.types.signature(module.functions[callee].ty);
        self.expect_type("the result of the call", body[call].ty, result);
        if arguments.len() != parameters.len() {
            let name = module.function_name(callee);
            let taken = parameters.len();
            let given = arguments.len();
            let message = format!("@{name} takes {taken} arguments, but is given {given}");
            self.fail(Diagnostic::error(Code::Type, message));
        }
        for (index, (&argument, &parameter)) in arguments.iter().zip(parameters).enumerate() {
            let found = body.type_of(module, argument);
            if found != parameter && parameter != TypeId::METADATA {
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
