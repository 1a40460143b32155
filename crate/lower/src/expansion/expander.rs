//! Chooses how an intrinsic is expanded, and holds the steps that all expansions share.

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::{DxOp, Overload};
use ir::{BinaryOp, Builder, CastOp, FloatPredicate, Module, TypeId, Types, Value, Values};
use source::{Code, Result, fail};

/// Whether an elementwise intrinsic on this scalar is a DXIL operation.
pub fn has_operation(
    module: &Module,
    intrinsic: Intrinsic,
    scalar: TypeId,
    keeps_i16: bool,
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
        (_, Overload::I16) if !keeps_i16 => false,
        _ => op.has_overload(overload),
    }
}

pub struct Expander<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub intrinsics: &'a mut Intrinsics,
    pub keeps_i16: bool,
}

impl Expander<'_, '_> {
    /// Computes the result of a call, which is a `ty`.
    pub fn expand(&mut self, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Result<Value> {
        use Intrinsic::{Degrees, Lerp, Radians, Rcp};
        let arg_types: Vec<_> = args.iter().map(|&arg| self.builder.type_of(arg)).collect();
        let is_too_wide = |&ty: &TypeId| self.types().int_bits(self.types().scalar(ty)) > Some(64);
        if is_too_wide(&ty) || arg_types.iter().any(is_too_wide) {
            return self.refuse(intrinsic, "integers of more than 64 bits");
        }
        if !intrinsic.is_elementwise() {
            return self.vector(intrinsic, ty, args);
        }
        // These need only instructions, which take whole vectors too.
        let is_arithmetic = matches!(intrinsic, Degrees | Radians | Rcp | Lerp);
        if is_arithmetic && arg_types.iter().all(|&arg_type| arg_type == ty) {
            return self.float(intrinsic, ty, args);
        }
        let scalar = self.types().scalar(ty);
        let mut lanes = Values::new();
        for args in self.args_by_lane(args) {
            lanes.push(self.call_as(intrinsic, scalar, &args)?);
        }
        Ok(self.builder.compose(ty, &lanes))
    }

    pub fn types(&self) -> &Types {
        &self.builder.module.types
    }

    /// The scalar arguments for each lane of the first argument.
    pub fn args_by_lane(&mut self, args: &[Value]) -> Vec<Values> {
        let count = self.types().lanes(self.builder.type_of(args[0]));
        let mut lanes = Vec::new();
        for lane in 0..count.unwrap_or(1) {
            let scalars = args.iter().map(|&arg| self.builder.extract(arg, lane));
            lanes.push(scalars.collect());
        }
        lanes
    }

    /// Calls an elementwise intrinsic on scalars, or expands it in turn if it has no operation.
    pub fn call_as(
        &mut self,
        intrinsic: Intrinsic,
        result: TypeId,
        args: &[Value],
    ) -> Result<Value> {
        let ty = self.builder.type_of(args[0]);
        if has_operation(self.builder.module, intrinsic, ty, self.keeps_i16) {
            Ok(self.intrinsics.call(self.builder, intrinsic, result, args))
        } else if ty.is_float() {
            self.float(intrinsic, result, args)
        } else {
            self.integer(intrinsic, result, args)
        }
    }

    /// Does [`Self::call_as`] for an intrinsic whose result has the type of its first argument.
    pub fn call(&mut self, intrinsic: Intrinsic, args: &[Value]) -> Result<Value> {
        self.call_as(intrinsic, self.builder.type_of(args[0]), args)
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        self.builder.binary(op, left, right)
    }

    pub fn scaled(&mut self, x: Value, factor: f64) -> Value {
        let factor = self.builder.float(self.builder.type_of(x), factor);
        self.binary(BinaryOp::FMul, x, factor)
    }

    pub fn compare(&mut self, predicate: FloatPredicate, x: Value, number: f64) -> Value {
        let number = self.builder.float(self.builder.type_of(x), number);
        self.builder.fcmp(predicate, x, number)
    }

    /// Selects between two float constants of type `ty`.
    pub fn choose(&mut self, condition: Value, ty: TypeId, then: f64, otherwise: f64) -> Value {
        let [then, otherwise] = [then, otherwise].map(|number| self.builder.float(ty, number));
        self.builder.select(condition, then, otherwise)
    }

    /// Extends a half to a float, and leaves a float or a double as it is.
    pub fn at_least_float(&mut self, x: Value) -> Value {
        match self.builder.type_of(x) {
            TypeId::HALF => self.builder.cast(CastOp::FpExt, x, TypeId::FLOAT),
            _ => x,
        }
    }

    /// Splits a double into a struct of its low and its high word.
    pub fn split_double(&mut self, x: Value) -> Value {
        let types = &mut self.builder.module.types;
        let pair = types.literal_struct(&[TypeId::I32; 2], false);
        self.intrinsics
            .call(self.builder, Intrinsic::SplitDouble, pair, &[x])
    }

    /// Fails with a message that ends in "for `what`".
    pub fn refuse<T>(&self, intrinsic: Intrinsic, what: &str) -> Result<T> {
        let message = format!("DXIL has no `llvm.{}` for {what}", intrinsic.name());
        fail(Code::Intrinsic, self.builder.span, message)
    }
}
