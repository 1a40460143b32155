//! Without native 16-bit types, `half` and `i16` mean minimum precision, and take 32 bits in a raw
//! or structured buffer.
//!
//! ```text
//! call @llvm.dx.resource.store.rawbuffer(%h, %i, %at, half %v)
//!   =>
//! %wide = fpext half %v to float
//! call @llvm.dx.resource.store.rawbuffer(%h, %i, %at, float %wide)
//! ```

use dxil::analysis::intrinsics::{Intrinsic, Intrinsics};
use dxil::analysis::leaves::leaves;
use dxil::analysis::resources::HandleType;
use ir::{Builder, CastOp, InstId, TypeId, Values};
use source::{Code, Diagnostic, Result};

/// The remedy that every error about minimum precision offers.
pub const USE_NATIVE: &str =
    "set the module flag `dx.nativelowprec` to 1, from shader model 6.2 on";

pub fn widen_accesses(builder: &mut Builder, intrinsics: &mut Intrinsics) -> Result<()> {
    let is_raw = |intrinsic| {
        matches!(
            intrinsic,
            Intrinsic::LoadRawBuffer | Intrinsic::StoreRawBuffer
        )
    };
    for (call, intrinsic) in intrinsics.calls(builder.body, &is_raw) {
        builder.before(call);
        if intrinsic == Intrinsic::LoadRawBuffer {
            widen_load(builder, intrinsics, call)?;
        } else {
            widen_store(builder, intrinsics, call)?;
        }
    }
    Ok(())
}

fn widen_load(builder: &mut Builder, intrinsics: &mut Intrinsics, call: InstId) -> Result<()> {
    let result = builder.body[call].ty;
    let narrow = builder.module.types.fields(result)[0];
    let (wide_scalar, narrowing) = match builder.module.types.scalar(narrow) {
        TypeId::HALF => (TypeId::FLOAT, CastOp::FpTrunc),
        TypeId::I16 => (TypeId::I32, CastOp::Trunc),
        _ => return Ok(()),
    };
    check_element(builder, call)?;
    let wide = builder.module.types.shaped_like(narrow, wide_scalar);
    let wide_result = builder
        .module
        .types
        .literal_struct(&[wide, TypeId::I1], false);
    let args = Values::from(builder.body.call_args(call));
    let loaded = intrinsics.call(builder, Intrinsic::LoadRawBuffer, wide_result, &args);
    let value = builder.extract(loaded, 0);
    let fields = [
        builder.cast(narrowing, value, narrow),
        builder.extract(loaded, 1),
    ];
    let whole = builder.compose(result, &fields);
    builder.replace(call, whole);
    Ok(())
}

fn widen_store(builder: &mut Builder, intrinsics: &mut Intrinsics, call: InstId) -> Result<()> {
    let mut args = Values::from(builder.body.call_args(call));
    let last = args.len() - 1;
    let narrow = builder.type_of(args[last]);
    match builder.module.types.scalar(narrow) {
        TypeId::HALF => check_element(builder, call)?,
        TypeId::I16 => {
            let message = "a minimum-precision `i16` takes 32 bits in a buffer, \
                           and this store does not say its sign";
            let help = format!("`sext` or `zext` it to `i32` first, or {USE_NATIVE}");
            let error = Diagnostic::error(Code::Resource, message);
            return Err(error.at(builder.span).help(help).into());
        }
        _ => return Ok(()),
    }
    let wide = builder.module.types.shaped_like(narrow, TypeId::FLOAT);
    args[last] = builder.cast(CastOp::FpExt, args[last], wide);
    intrinsics.call(builder, Intrinsic::StoreRawBuffer, TypeId::VOID, &args);
    builder.body.erase(call);
    Ok(())
}

/// A structured buffer's stride comes from its element, which must leave room for all 32 bits.
fn check_element(builder: &Builder, call: InstId) -> Result<()> {
    let module = &*builder.module;
    let handle = builder.body.operand(call, 0);
    let element = HandleType::of(module, builder.type_of(handle), builder.span)?.contents;
    if !module.types.is_sized(element) {
        return Ok(());
    }
    let leaves = leaves(module, element, builder.span)?;
    if leaves.iter().all(|leaf| module.types.size(leaf.ty) != 2) {
        return Ok(());
    }
    let message = "a minimum-precision value takes 32 bits in a buffer, \
                   and this buffer's element gives it 16";
    let help = format!("declare the element with `float` and `i32`, or {USE_NATIVE}");
    let error = Diagnostic::error(Code::Resource, message);
    Err(error.at(builder.span).help(help).into())
}
