//! The name of one overload of an intrinsic, as LLVM spells it.

use ir::{Module, Type, TypeId};

use super::signature::Pattern;
use super::table::Intrinsic;

/// `declared` is the type of the result, then those of the parameters.
pub(super) fn mangled_name(module: &Module, intrinsic: Intrinsic, declared: &[TypeId]) -> String {
    let signature = intrinsic.signature();
    let mut name = format!("llvm.{}", intrinsic.name());
    for (position, (pattern, &ty)) in signature.patterns().zip(declared).enumerate() {
        let fields = module.types.fields(ty);
        let is_literal_struct = !fields.is_empty() && module.types.struct_name(ty).is_none();
        let overloaded = match pattern {
            Pattern::Pair(first, _) if first.is_open() => &fields[..1],
            Pattern::Any if is_literal_struct => fields,
            _ if pattern.is_open() || signature.generic_position() == Some(position) => &[ty],
            _ => &[],
        };
        for &ty in overloaded {
            name += &format!(".{}", mangle(module, ty));
        }
    }
    name
}

fn mangle(module: &Module, ty: TypeId) -> String {
    let members = || -> String {
        module
            .types
            .children(ty)
            .map(|member| mangle(module, member))
            .collect()
    };
    match &module.types[ty] {
        Type::Int(bits) => format!("i{bits}"),
        Type::Half => "f16".into(),
        Type::Float => "f32".into(),
        Type::Double => "f64".into(),
        Type::Pointer { space, .. } => format!("p{space}"),
        Type::Vector { .. } => format!("v{}{}", module.types.lanes(ty).unwrap_or(0), members()),
        Type::Array { length, .. } => format!("a{length}{}", members()),
        Type::Struct {
            name: Some(name), ..
        } => format!("s_{}s", module.symbols.text(*name)),
        Type::Target {
            name,
            types,
            numbers,
        } => {
            let mut parts = vec![module.symbols.text(*name).into_owned()];
            parts.extend(types.iter().map(|&ty| mangle(module, ty)));
            parts.extend(numbers.iter().map(u32::to_string));
            format!("t{}t", parts.join("_"))
        }
        _ => format!("sl_{}s", members()),
    }
}
