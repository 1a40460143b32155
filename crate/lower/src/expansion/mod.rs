//! `dxil-intrinsic-expansion`: an intrinsic that no DXIL operation stands for is written out with
//! those that do.
//!
//! That covers one whose operation lacks the call's type, too. Beyond plain arithmetic it works
//! lane by lane. It may make integers of any width, which `dxil-legalize` sees to.
//!
//! ```text
//! %y = call float @llvm.exp(float %x)  =>  %t = fmul float %x, log2(e)
//!                                          %y = call float @llvm.exp2(float %t)
//! ```

mod fences;
mod float;
mod integer;
mod special_values;
mod vector;

use super::Context;
use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::target;
use dxil::{DxOp, Overload};
use ir::*;
use source::{Code, Result, fail};

pub fn run(module: &mut Module, _: &mut Context) -> Result<()> {
    let mut intrinsics = Intrinsics::of(module);
    let has_native_16_bit = target::has_native_16_bit(module);
    let is_expanded = |function: FuncId| {
        let (result, parameters) = module.types.signature(module.functions[function].ty);
        let operand = parameters.first().copied().unwrap_or(result);
        intrinsics[function].is_some_and(|intrinsic| match intrinsic.is_elementwise() {
            true => !is_direct(
                module,
                intrinsic,
                module.types.scalar(operand),
                has_native_16_bit,
            ),
            false => vector::is_expanded(intrinsic, module.types.lanes(operand).is_some()),
        })
    };
    let is_expanded: Vec<bool> = module.functions.keys().map(is_expanded).collect();
    if !is_expanded.contains(&true) {
        return Ok(());
    }
    module.edit_bodies(&mut |builder| {
        fences::forbid_reassociation(builder.body, &intrinsics);
        let calls = builder
            .body
            .calls(&|callee| is_expanded.get(callee.index()) == Some(&true));
        for (at, &call) in calls.iter().enumerate() {
            let Some(intrinsic) = intrinsics.called_by(builder.body, call) else {
                continue;
            };
            let (Inst { op, ty, .. }, args) = (
                builder.body[call],
                Values::from(builder.body.call_args(call)),
            );
            let mut expander = Expander {
                builder: builder.before(call),
                intrinsics: &mut intrinsics,
                has_native_16_bit,
            };
            let value = expander.expand(intrinsic, ty, &args)?;
            builder.replace(call, value);
            builder.check_growth()?;
        }
        Ok(())
    })?;
    module
        .functions
        .keys()
        .zip(is_expanded)
        .filter(|pair| pair.1)
        .for_each(|(id, _)| module.remove_function(id));
    Ok(())
}

/// Whether an elementwise intrinsic on this scalar is a DXIL operation.
fn is_direct(
    module: &Module,
    intrinsic: Intrinsic,
    scalar: TypeId,
    has_native_16_bit: bool,
) -> bool {
    let (Some(op), Some(overload)) = (intrinsic.dx_op(), Overload::of(module, scalar)) else {
        return false;
    };
    match (op, overload) {
        (DxOp::MakeDouble | DxOp::LegacyF16ToF32, _) | (DxOp::LegacyF32ToF16, Overload::F32) => {
            true
        }
        // Drivers have only ever been given these on floats.
        (DxOp::IsNaN | DxOp::IsInf, Overload::F16)
        | (DxOp::WaveActiveOp, Overload::I1)
        | (_, Overload::I8) => false,
        (_, Overload::I16) if !has_native_16_bit => false,
        _ => op.has_overload(overload),
    }
}

struct Expander<'a, 'b> {
    builder: &'a mut Builder<'b>,
    intrinsics: &'a mut Intrinsics,
    has_native_16_bit: bool,
}

impl Expander<'_, '_> {
    fn expand(&mut self, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Result<Value> {
        for ty in args
            .iter()
            .map(|&arg| self.builder.type_of(arg))
            .chain([ty])
        {
            if self
                .builder
                .module
                .types
                .int_bits(self.builder.module.types.scalar(ty))
                > Some(64)
            {
                return self.refuse(intrinsic, "integers of more than 64 bits");
            }
        }
        if !intrinsic.is_elementwise() {
            return self.vector(intrinsic, ty, args);
        }
        if float::is_arithmetic(intrinsic)
            && args.iter().all(|&arg| self.builder.type_of(arg) == ty)
        {
            return self.float(intrinsic, ty, args);
        }
        let scalar = self.builder.module.types.scalar(ty);
        let lanes = self
            .each_lane(args)
            .iter()
            .map(|args| self.scalar(intrinsic, scalar, args))
            .collect::<Result<Values>>()?;
        Ok(self.builder.compose(ty, &lanes))
    }

    /// The arguments for each lane of the first.
    fn each_lane(&mut self, args: &[Value]) -> Vec<Values> {
        let count = self
            .builder
            .module
            .types
            .lanes(self.builder.type_of(args[0]))
            .unwrap_or(1);
        (0..count)
            .map(|lane| {
                args.iter()
                    .map(|&arg| self.builder.extract(arg, lane))
                    .collect()
            })
            .collect()
    }

    /// An elementwise intrinsic on scalars, as a call or written out.
    fn scalar(&mut self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> Result<Value> {
        let ty = self.builder.type_of(args[0]);
        if is_direct(self.builder.module, intrinsic, ty, self.has_native_16_bit) {
            Ok(self.intrinsics.call(self.builder, intrinsic, result, args))
        } else if ty.is_float() {
            self.float(intrinsic, result, args)
        } else {
            self.integer(intrinsic, result, args)
        }
    }

    /// One whose result has the type of its first argument.
    fn same(&mut self, intrinsic: Intrinsic, args: &[Value]) -> Result<Value> {
        self.scalar(intrinsic, self.builder.type_of(args[0]), args)
    }

    fn op(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        self.builder.binary(op, left, right)
    }

    fn refuse<T>(&self, intrinsic: Intrinsic, what: &str) -> Result<T> {
        fail(
            Code::Intrinsic,
            self.builder.span,
            format!("DXIL has no `llvm.{}` for {what}", intrinsic.name()),
        )
    }
}
