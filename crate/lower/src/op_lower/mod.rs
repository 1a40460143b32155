//! `dxil-op-lower`: each intrinsic becomes a call of a DXIL operation.
//!
//! It needs scalars, and handles that come straight from the calls that make them. Most intrinsics
//! pass their arguments on, as their row in the table says; handles, buffers and textures have code
//! of their own.
//!
//! ```text
//! %y = call float @llvm.sin(float %x)  =>  %y = call float @dx.op.unary.f32(i32 13, float %x)
//! ```

mod buffers;
mod handles;
mod non_uniform;
mod textures;
mod vectors;

pub use textures::constant_offset_argument;

use rustc_hash::FxHashMap;

use super::{Context, translate_metadata};
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::target;
use dxil::{DxOp, OpFunctions, Overload, ShaderModel, Stage};
use ir::*;
use source::{Code, Diagnostic, Result, fail};

pub fn run(module: &mut Module, context: &mut Context) -> Result<()> {
    let intrinsics = Intrinsics::of(module);
    let mut shared = Shared {
        model: target::shader_model(module)?,
        has_native_16_bit: target::has_native_16_bit(module),
        bindings: handles::Bindings::collect(module)?,
        declarations: FxHashMap::default(),
        passed_on: vec![None; module.functions.len()],
        operands: Vec::new(),
    };
    let is_missing = missing_functions(
        module,
        &intrinsics,
        context.is_whole_shader() && !shared.model.is_library(),
    );
    module.edit_bodies(&mut |builder| {
        let calls = builder
            .body
            .calls(&|callee| intrinsics[callee].is_some() || is_missing[callee.index()]);
        let mut lowering = Lowering {
            builder,
            shared: &mut shared,
            handles: FxHashMap::default(),
        };
        lowering.lower_handles(&intrinsics, &calls)?;
        for call in calls {
            if lowering.builder.body.block_of(call).is_some() {
                lowering.builder.before(call);
                lowering.lower(call, intrinsics.called_by(lowering.builder.body, call))?;
            }
        }
        Ok(())
    })?;
    module
        .functions
        .keys()
        .filter(|&id| intrinsics[id].is_some())
        .for_each(|id| module.remove_function(id));
    shared.bindings.remove_names(module);
    translate_metadata::refresh_flags(module)
}

/// For each function, whether it is declared and nothing will define it. A library may leave that
/// to the linker.
fn missing_functions(module: &Module, intrinsics: &Intrinsics, must_be_whole: bool) -> Vec<bool> {
    let operations = OpFunctions::of(module);
    let is_missing = |(id, function): (FuncId, &Function)| {
        let is_unknown =
            function.body.is_none() && intrinsics[id].is_none() && !operations.contains(id);
        is_unknown && (must_be_whole || module.function_name(id).starts_with("llvm."))
    };
    module.functions.iter().map(is_missing).collect()
}

struct Shared {
    model: ShaderModel,
    has_native_16_bit: bool,
    bindings: handles::Bindings,
    /// By operation and overload: the function, and the constant of the opcode.
    declarations: FxHashMap<(DxOp, TypeId), (FuncId, Value)>,
    /// The same by intrinsic function, once a call has shown that its arguments and result fit as
    /// they are.
    passed_on: Vec<Option<(FuncId, Value)>>,
    /// Those of the call being made.
    operands: Vec<Value>,
}

struct Lowering<'a, 'b> {
    builder: &'a mut Builder<'b>,
    shared: &'a mut Shared,
    /// The resource of each handle that has been made.
    handles: FxHashMap<Value, dxil::ResourceProperties>,
}

impl Lowering<'_, '_> {
    fn lower(&mut self, call: InstId, intrinsic: Option<Intrinsic>) -> Result<()> {
        self.builder.is_precise = self.is_precise(call, intrinsic);
        let callee = self.builder.body[call].op.callee();
        if let Some(known) = callee.and_then(|callee| self.shared.passed_on[callee.index()]) {
            self.redirect(call, known);
            return Ok(());
        }
        let args = Values::from_slice(self.builder.body.call_args(call));
        let results = match intrinsic.map(|intrinsic| (intrinsic, intrinsic.dx_op())) {
            Some((intrinsic, Some(op))) if intrinsic.accesses_resource() => {
                self.access(intrinsic, op, call, &args)?
            }
            Some((intrinsic, Some(op))) => self.pass_on(intrinsic, op, call, &args)?,
            _ => {
                return Err(self
                    .unsupported(call, intrinsic.is_some())
                    .at(self.builder.span)
                    .into());
            }
        };
        self.replace(call, results)?;
        args.into_iter()
            .for_each(|arg| self.erase_unused_chain(arg));
        Ok(())
    }

    /// Whether the operations for a call get `!dx.precise`. Without it, a driver may do all that
    /// `fast` allows.
    fn is_precise(&self, call: InstId, intrinsic: Option<Intrinsic>) -> bool {
        let builder = &*self.builder;
        let ty = builder.body[call].ty;
        let is_arithmetic =
            ty.is_float() && intrinsic.is_some_and(|intrinsic| !intrinsic.accesses_resource());
        let is_strict = is_arithmetic && !builder.fast_math.contains(Flags::UNSAFE_ALGEBRA);
        if !is_strict && !builder.is_precise {
            return false;
        }
        // Minimum precision leaves the width to the driver, so the validator refuses to have it
        // precise.
        let args = builder.body.call_args(call);
        let takes_half = args
            .iter()
            .any(|&arg| builder.module.types.scalar(builder.type_of(arg)) == TypeId::HALF);
        builder.computes_with_floats(ty, args) && (self.shared.has_native_16_bit || !takes_half)
    }

    /// Makes a call one of `callee`, with `opcode` before its arguments.
    fn redirect(&mut self, call: InstId, (callee, opcode): (FuncId, Value)) {
        let mut attachments = AttachmentsId::NONE;
        if self.builder.is_precise {
            attachments = self.builder.module.with_precise(attachments);
        }
        let body = &mut *self.builder.body;
        self.shared.operands.clear();
        self.shared.operands.push(opcode);
        self.shared
            .operands
            .extend(body.call_args(call).iter().copied());
        let Inst { ty, name, span, .. } = body[call];
        body.rewrite(
            call,
            &Inst {
                name,
                span,
                attachments,
                ..Inst::new(Op::call(callee), ty)
            },
        );
        body.set_operands(call, &self.shared.operands);
    }

    fn unsupported(&self, call: InstId, is_known: bool) -> Diagnostic {
        let name = self.builder.body[call]
            .op
            .callee()
            .map(|callee| self.builder.module.function_name(callee));
        let name = name.unwrap_or_default();
        if !name.starts_with("llvm.") {
            let help = "define it in this module, or compile a library, which can be linked";
            return Diagnostic::error(
                Code::UndefinedFunction,
                format!("`{name}` is called, but never defined"),
            )
            .help(help);
        }
        let error = Diagnostic::error(
            Code::Intrinsic,
            format!("Unsupported intrinsic `{name}` for DXIL lowering"),
        );
        if is_known {
            error.help("an earlier pass takes it out; `compile --print-pipeline` lists them")
        } else {
            error
        }
    }

    fn pass_on(
        &mut self,
        intrinsic: Intrinsic,
        op: DxOp,
        call: InstId,
        args: &[Value],
    ) -> Result<vectors::Results> {
        let ty = self.builder.body[call].ty;
        let takes_overload = !matches!(
            op,
            DxOp::MakeDouble | DxOp::Dot2AddHalf | DxOp::Barrier | DxOp::Discard
        );
        let overload = match args.first() {
            _ if op.has_overload(Overload::Void) => TypeId::VOID,
            Some(&first) if takes_overload => self.builder.type_of(first),
            _ => ty,
        };
        let constant_type = if op == DxOp::Barrier {
            TypeId::I32
        } else {
            TypeId::I8
        };
        let mut operands = Values::from_slice(args);
        operands.extend(
            intrinsic
                .op_constants()
                .iter()
                .map(|&constant| self.builder.int(constant_type, constant.into())),
        );
        let result = self.op(op, overload, &operands)?;
        if let Some(callee) = self.builder.body[call].op.callee()
            && operands.len() == args.len()
            && self.builder.type_of(result) == ty
            && self.builder.module.types.member_count(ty).is_none()
        {
            self.shared.passed_on[callee.index()] =
                self.shared.declarations.get(&(op, overload)).copied();
        }
        Ok(
            match self
                .builder
                .module
                .types
                .member_count(self.builder.type_of(result))
            {
                Some(count) => vectors::Results::fields(result, count as u32),
                // The count of bits is 32 bits wide whatever is counted.
                None if op == DxOp::Countbits => {
                    vectors::Results::one(self.builder.resize(result, ty, false))
                }
                None => vectors::Results::one(result),
            },
        )
    }

    /// A call of an operation, once it is known that the target has it and that the operands fit.
    fn op(&mut self, op: DxOp, overload: TypeId, args: &[Value]) -> Result<Value> {
        let (callee, opcode) = match self.shared.declarations.get(&(op, overload)) {
            Some(&known) => known,
            None => self.declare(op, overload)?,
        };
        let module = &*self.builder.module;
        let (result, parameters) = module.types.signature(module.functions[callee].ty);
        if !parameters[1..]
            .iter()
            .copied()
            .eq(args.iter().map(|&arg| self.builder.type_of(arg)))
        {
            return fail(
                Code::Intrinsic,
                self.builder.span,
                format!(
                    "the DXIL operation {} does not take these operands",
                    op.name()
                ),
            );
        }
        self.shared.operands.clear();
        self.shared.operands.push(opcode);
        self.shared.operands.extend_from_slice(args);
        Ok(self
            .builder
            .emit(Op::call(callee), result, &self.shared.operands))
    }

    fn declare(&mut self, op: DxOp, overload: TypeId) -> Result<(FuncId, Value)> {
        let (module, model) = (&*self.builder.module, self.shared.model);
        let refuse =
            |message: String| Diagnostic::error(Code::ShaderModel, message).at(self.builder.span);
        let since = if op.is_gradient() && model.stage.has_thread_groups() {
            op.since().max(6)
        } else {
            op.since()
        };
        if since > model.minor {
            let needed = ShaderModel {
                minor: since,
                ..model
            };
            let message = format!(
                "{} needs shader model 6.{since}, and the target is {model}",
                op.name()
            );
            return Err(refuse(message)
                .help(format!(
                    "compile with -T {needed}, or raise the model in the triple"
                ))
                .into());
        }
        if model.stage != Stage::Library && !op.is_in_stage(model.stage) {
            return Err(refuse(format!(
                "a {} shader cannot use {}",
                model.stage.name(),
                op.name()
            ))
            .into());
        }
        if !Overload::of(module, overload).is_some_and(|overload| op.has_overload(overload)) {
            let message = format!(
                "the DXIL operation {} does not take `{}`",
                op.name(),
                module.type_text(overload)
            );
            return fail(Code::Intrinsic, self.builder.span, message);
        }
        let known = (
            op.declare(self.builder.module, overload, self.shared.has_native_16_bit),
            self.builder.i32(op as u32),
        );
        self.shared.declarations.insert((op, overload), known);
        Ok(known)
    }
}
