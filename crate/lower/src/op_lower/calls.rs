//! Chooses how a call is lowered, and lowers those that only pass their arguments on.

use dxil::analysis::intrinsics::Intrinsic;
use dxil::{DxOp, Overload, ResourceKind};
use ir::{Flags, InstId, TypeId, Value, Values};
use source::{Code, Command, Diagnostic, Result, fail};

use super::lowering::Lowering;
use super::results::Results;
use crate::signatures::operations::signature_of;

impl Lowering<'_, '_> {
    pub fn lower_call(&mut self, call: InstId) -> Result<()> {
        self.builder.before(call);
        let Some(intrinsic) = self.intrinsics.called_by(self.builder.body, call) else {
            return Err(self.unsupported(call).into());
        };
        if intrinsic == Intrinsic::CastHandle {
            let handle = self.builder.body.operand(call, 0);
            self.properties(handle)?;
            if self.builder.type_of(handle) == self.builder.type_of(call) {
                self.builder.replace(call, handle);
                return Ok(());
            }
        }
        let Some(op) = intrinsic.dx_op() else {
            let error = self
                .unsupported(call)
                .help("an earlier pass takes it out; list the passes");
            return Err(error.suggest_command(Command::ListPasses).into());
        };
        self.builder.is_precise = self.is_precise(call, intrinsic);
        let args = Values::from_slice(self.builder.body.call_args(call));
        let results = if intrinsic.accesses_resource() {
            self.access_resource(intrinsic, op, call, &args)?
        } else if signature_of(op).is_some() {
            self.evaluate(op, &args)?
        } else {
            self.pass_on(intrinsic, op, self.builder.type_of(call), &args)?
        };
        self.replace(call, results)?;
        for arg in args {
            self.erase_unused_inserts(arg);
            self.erase_unused_input(op, arg);
        }
        Ok(())
    }

    fn unsupported(&self, call: InstId) -> Diagnostic {
        let name = match self.builder.body[call].op.callee() {
            Some(callee) => self.builder.module.function_name(callee),
            None => "".into(),
        };
        let error = if name.starts_with("llvm.") {
            let message = format!("Unsupported intrinsic `{name}` for DXIL lowering");
            Diagnostic::error(Code::Intrinsic, message)
        } else {
            let message = format!("`{name}` is called, but never defined");
            let help = "define it in this module, or compile a library, which can be linked";
            Diagnostic::error(Code::UndefinedFunction, message).help(help)
        };
        error.at(self.builder.span)
    }

    /// Whether the operations for a call get `!dx.precise`. Without it, a driver may do all that
    /// `fast` allows.
    fn is_precise(&self, call: InstId, intrinsic: Intrinsic) -> bool {
        let builder = &*self.builder;
        let ty = builder.body[call].ty;
        let is_arithmetic = ty.is_float() && !intrinsic.accesses_resource();
        let is_strict = is_arithmetic && !builder.fast_math.contains(Flags::UNSAFE_ALGEBRA);
        if !is_strict && !builder.is_precise {
            return false;
        }
        // Minimum precision leaves the width to the driver, so the validator refuses to have it
        // precise.
        let args = builder.body.call_args(call);
        let is_half = |&arg: &Value| self.types().scalar(builder.type_of(arg)) == TypeId::HALF;
        let has_minimum_precision = !self.target.has_native_16_bit && args.iter().any(is_half);
        builder.computes_with_floats(ty, args) && !has_minimum_precision
    }

    /// Calls the operation with the intrinsic's own arguments, and then the constants of its row.
    fn pass_on(
        &mut self,
        intrinsic: Intrinsic,
        op: DxOp,
        ty: TypeId,
        args: &[Value],
    ) -> Result<Results> {
        let overload = match (op, args) {
            _ if op.has_overload(Overload::Void) => TypeId::VOID,
            (DxOp::MakeDouble | DxOp::Dot2AddHalf, _) | (_, []) => ty,
            (_, &[first, ..]) => self.builder.type_of(first),
        };
        let constant_type = match op {
            DxOp::Barrier => TypeId::I32,
            _ => TypeId::I8,
        };
        let mut operands = Values::from_slice(args);
        for &constant in intrinsic.op_constants() {
            operands.push(self.builder.int(constant_type, constant.into()));
        }
        let result = self.call(op, overload, &operands)?;
        // The count of bits is 32 bits wide, whatever is counted.
        if op == DxOp::Countbits {
            return Ok(Results::one(self.builder.resize(result, ty, false)));
        }
        Ok(self.all_scalars(result))
    }

    fn access_resource(
        &mut self,
        intrinsic: Intrinsic,
        op: DxOp,
        call: InstId,
        args: &[Value],
    ) -> Result<Results> {
        let resource = self.properties(args[0])?;
        let kind = resource.kind;
        if !works_on(op, kind) {
            let message = format!(
                "`llvm.{}` does not work on a {}",
                intrinsic.name(),
                kind.name()
            );
            return fail(Code::Resource, self.builder.span, message);
        }
        let ty = self.builder.type_of(call);
        match op {
            DxOp::BufferLoad | DxOp::RawBufferLoad => self.load_buffer(op, kind, call, args),
            DxOp::BufferStore | DxOp::RawBufferStore => self.store_buffer(op, kind, args),
            DxOp::CBufferLoadLegacy if kind == ResourceKind::TBuffer => {
                self.load_typed_row(call, args)
            }
            DxOp::CBufferLoadLegacy => self.load_row(ty, args),
            DxOp::AtomicBinOp | DxOp::AtomicCompareExchange => self.atomic(op, kind, ty, args),
            DxOp::BufferUpdateCounter => Ok(Results::one(self.call(op, TypeId::VOID, args)?)),
            DxOp::GetDimensions => self.dimensions(kind, ty, args),
            _ => self.texture(intrinsic, op, resource, call, args),
        }
    }
}

fn works_on(op: DxOp, kind: ResourceKind) -> bool {
    match op {
        DxOp::BufferLoad | DxOp::BufferStore => kind == ResourceKind::TypedBuffer,
        DxOp::RawBufferLoad | DxOp::RawBufferStore => kind.is_raw_or_structured(),
        DxOp::BufferUpdateCounter => kind == ResourceKind::StructuredBuffer,
        DxOp::CBufferLoadLegacy => kind.has_rows(),
        DxOp::TextureStoreSample | DxOp::Texture2DMSGetSamplePosition => kind.is_multisampled(),
        DxOp::WriteSamplerFeedback
        | DxOp::WriteSamplerFeedbackBias
        | DxOp::WriteSamplerFeedbackGrad
        | DxOp::WriteSamplerFeedbackLevel => kind.is_feedback(),
        DxOp::GetDimensions | DxOp::AtomicBinOp | DxOp::AtomicCompareExchange => {
            kind.is_typed() || kind.is_raw_or_structured()
        }
        _ => kind.is_texture(),
    }
}
