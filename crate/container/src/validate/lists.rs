//! The globals that LLVM 3.7 knows by name: its lists of constructors, of destructors and of what
//! counts as used.

use super::validator::Validator;
use ir::{CastOp, ConstId, ConstKind, Global, GlobalId, Linkage, Module, Name, Op, Type, TypeId};

impl Validator<'_> {
    /// Checks a global if it is one of the lists.
    pub(super) fn llvms_list(&mut self, id: GlobalId, list: &Global) {
        let module = self.module;
        let element = if let Type::Array { element, .. } = module.types[list.ty] {
            Some(element)
        } else {
            None
        };
        let (is_sound, message) = match &*module.global_name(id) {
            "llvm.global_ctors" | "llvm.global_dtors" => (
                element.is_none_or(|element| is_function_record(module, element)),
                "it must be an appending array of { i32, void ()*, i8* }",
            ),
            "llvm.used" | "llvm.compiler.used" => {
                let names_items = |value| {
                    let members = module.const_operands(value);
                    !members.is_empty()
                        && members.iter().all(|&member| is_named_item(module, member))
                };
                let holds_pointers =
                    element.is_none_or(|element| module.types.space(element).is_some());
                (
                    holds_pointers && list.initializer.is_none_or(names_items),
                    "it must be an appending array of named globals and functions",
                )
            }
            _ => return,
        };
        let fits_linkage = list.initializer.is_none() || list.header.linkage == Linkage::Appending;
        self.require(is_sound && fits_linkage, "Bitcode.Valid", message);
    }
}

/// A priority, a function and perhaps the data that it belongs to.
fn is_function_record(module: &Module, ty: TypeId) -> bool {
    let types = &module.types;
    let &[TypeId::I32, function, ref data @ ..] = types.fields(ty) else {
        return false;
    };
    let Type::Pointer {
        pointee: Some(callee),
        space: 0,
    } = types[function]
    else {
        return false;
    };
    matches!(&types[callee], Type::Function { result: TypeId::VOID, parameters, is_variadic: false } if parameters.is_empty())
        && data.len() <= 1
        && data
            .iter()
            .all(|&data| types.pointee(data) == Some(TypeId::I8))
}

/// Whether it is the address of a global or function that has a name, under casts that keep the
/// address.
fn is_named_item(module: &Module, constant: ConstId) -> bool {
    let name = match module.constants[constant].kind {
        ConstKind::Global(id) => module.globals[id].header.name,
        ConstKind::Function(id) => module.functions[id].header.name,
        ConstKind::Expr {
            op: Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast),
            ..
        } => {
            let [base, indices @ ..] = module.const_operands(constant) else {
                return false;
            };
            return indices.iter().all(|&index| module.is_zero(index))
                && is_named_item(module, *base);
        }
        _ => return false,
    };
    matches!(name, Name::Text(_))
}
