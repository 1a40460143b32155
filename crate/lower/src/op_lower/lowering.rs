//! The state of the pass, and the calls of operations that it makes.

use dxil::analysis::intrinsics::Intrinsics;
use dxil::shader_info::{has_native_16_bit, shader_model};
use dxil::{DxOp, OpFunctions, Overload, ResourceProperties, ShaderModel};
use ir::{Builder, FuncId, Module, Op, TypeId, Types, Value, Values};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostic, Result, fail};

/// What the module is compiled for, and the operations that it is known to have.
pub struct Target {
    pub model: ShaderModel,
    pub has_native_16_bit: bool,
    /// The operations that the module called before this pass.
    pub operations: OpFunctions,
    /// The function of each operation and overload that has been called.
    declarations: FxHashMap<(DxOp, TypeId), FuncId>,
}

impl Target {
    pub fn of(module: &Module) -> Result<Target> {
        Ok(Target {
            model: shader_model(module)?,
            has_native_16_bit: has_native_16_bit(module),
            operations: OpFunctions::of(module),
            declarations: FxHashMap::default(),
        })
    }
}

/// Lowers the calls of one function.
pub struct Lowering<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub intrinsics: &'a Intrinsics,
    pub target: &'a mut Target,
    /// The resource of each handle that has been made.
    pub handles: FxHashMap<Value, ResourceProperties>,
}

impl<'a, 'b> Lowering<'a, 'b> {
    pub fn new(
        builder: &'a mut Builder<'b>,
        intrinsics: &'a Intrinsics,
        target: &'a mut Target,
    ) -> Self {
        Lowering {
            builder,
            intrinsics,
            target,
            handles: FxHashMap::default(),
        }
    }

    pub fn types(&self) -> &Types {
        &self.builder.module.types
    }

    /// Calls an operation, or fails if the target lacks it or the arguments do not fit.
    pub fn call(&mut self, op: DxOp, overload: TypeId, args: &[Value]) -> Result<Value> {
        let callee = self.declare(op, overload)?;
        let mut operands = Values::from_slice(args);
        operands.insert(0, self.builder.i32(op as u32));
        let signature = self.builder.module.functions[callee].ty;
        let (result, parameters) = self.types().signature(signature);
        let operand_types = operands.iter().map(|&value| self.builder.type_of(value));
        if !operand_types.eq(parameters.iter().copied()) {
            let name = op.name();
            let message = format!("the DXIL operation {name} does not take these operands");
            return fail(Code::Intrinsic, self.builder.span, message);
        }
        Ok(self.builder.emit(Op::call(callee), result, &operands))
    }

    fn declare(&mut self, op: DxOp, overload: TypeId) -> Result<FuncId> {
        if let Some(&function) = self.target.declarations.get(&(op, overload)) {
            return Ok(function);
        }
        self.check_available(op, overload)?;
        let function = op.declare(self.builder.module, overload, self.target.has_native_16_bit);
        self.target.declarations.insert((op, overload), function);
        Ok(function)
    }

    fn check_available(&self, op: DxOp, overload: TypeId) -> Result<()> {
        let Builder { module, span, .. } = &*self.builder;
        let model = self.target.model;
        let name = op.name();
        let mut minor = op.since();
        // Threads of a group form quads only from shader model 6.6 on.
        if op.is_gradient() && model.stage.has_thread_groups() {
            minor = minor.max(6);
        }
        if minor > model.minor {
            let needed = ShaderModel { minor, ..model };
            let message = format!("{name} needs shader model 6.{minor}, and the target is {model}");
            let help = format!("compile the source for {needed}, or raise the model in the triple");
            let error = Diagnostic::error(Code::ShaderModel, message);
            return Err(error.at(*span).help(help).into());
        }
        if !model.is_library() && !op.is_in_stage(model.stage) {
            let message = format!("a {} shader cannot use {name}", model.stage.name());
            return fail(Code::ShaderModel, *span, message);
        }
        if !Overload::of(module, overload).is_some_and(|overload| op.has_overload(overload)) {
            let ty = module.type_text(overload);
            let message = format!("the DXIL operation {name} does not take `{ty}`");
            return fail(Code::Intrinsic, *span, message);
        }
        Ok(())
    }
}
