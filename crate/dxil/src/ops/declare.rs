//! The `dx.op` functions of a module: their exact names and types, and the operation that a call
//! stands for.

use ir::{Body, Builder, EntitySet, FuncId, InstId, Module, Type, TypeId, Value};

use super::table::{DxOp, Effect};
use super::types::{OpType, overload_name};

const PREFIX: &str = "dx.op.";

impl DxOp {
    /// Its overload, if it has only one and that is `void` or a scalar.
    fn only_overload(self) -> Option<TypeId> {
        match self.overloads() {
            [only] => only.scalar(),
            _ => None,
        }
    }

    /// The name of its function, such as `dx.op.unary.f32`.
    pub fn function_name(self, module: &Module, overload: TypeId) -> String {
        let class = self.class().name();
        match overload {
            TypeId::VOID => format!("{PREFIX}{class}"),
            _ => format!("{PREFIX}{class}.{}", overload_name(module, overload)),
        }
    }

    /// The types of its function's parameters, the opcode included.
    fn parameter_types(self) -> impl Iterator<Item = OpType> {
        let parameters = self.class().parameters().iter();
        std::iter::once(OpType::I32).chain(parameters.map(|parameter| parameter.ty))
    }

    /// Its function, declared as DXC declares it. An operation with only one overload ignores
    /// `overload`; for any other, check [`DxOp::has_overload`] first.
    pub fn declare(self, module: &mut Module, overload: TypeId, native_16_bit: bool) -> FuncId {
        let overload = self.only_overload().unwrap_or(overload);
        let ty = self.function_type(module, overload, native_16_bit);
        module.declare(&self.function_name(module, overload), ty, self.attributes())
    }

    pub(crate) fn function_type(
        self,
        module: &mut Module,
        overload: TypeId,
        native_16_bit: bool,
    ) -> TypeId {
        let mut declare = |ty: OpType| ty.declare(module, overload, native_16_bit);
        let result = declare(self.class().result());
        let parameters: Vec<_> = self.parameter_types().map(declare).collect();
        module.types.function(result, &parameters)
    }

    /// The attributes that DXC declares its function with.
    pub fn attributes(self) -> &'static [&'static str] {
        match self.effect() {
            Effect::None => &["nounwind", "readnone"],
            Effect::Read => &["nounwind", "readonly"],
            Effect::Any => &["nounwind"],
            Effect::Barrier => &["noduplicate", "nounwind"],
            Effect::NoReturn => &["noreturn", "nounwind"],
        }
    }

    /// Inserts a call, and declares its function if need be. `arguments` are those after the
    /// opcode.
    pub fn call(
        self,
        builder: &mut Builder,
        overload: TypeId,
        native_16_bit: bool,
        arguments: &[Value],
    ) -> Value {
        let callee = self.declare(builder.module, overload, native_16_bit);
        let mut operands = vec![builder.int(TypeId::I32, self as u64)];
        operands.extend_from_slice(arguments);
        builder.call(callee, &operands)
    }

    /// The overload that `function` would be for this operation, to judge by its type.
    pub fn overload_of(self, module: &Module, function: FuncId) -> Option<TypeId> {
        let (result, parameters) = module.types.signature(module.functions[function].ty);
        if let Some(only) = self.only_overload() {
            return Some(only);
        }
        match self.class().result() {
            OpType::T => Some(result),
            OpType::ResRet | OpType::CBufRet | OpType::Four => {
                module.types.fields(result).first().copied()
            }
            _ => parameters
                .get(1 + self.class().overloaded_parameter()?)
                .copied(),
        }
    }

    /// Whether `function` has the type that [`DxOp::declare`] would give it.
    pub fn has_type_of(
        self,
        module: &Module,
        function: FuncId,
        overload: TypeId,
        native_16_bit: bool,
    ) -> bool {
        let ty = module.functions[function].ty;
        if !matches!(
            module.types[ty],
            Type::Function {
                is_variadic: false,
                ..
            }
        ) {
            return false;
        }
        let (result, parameters) = module.types.signature(ty);
        let is_right = |(expected, &found): (OpType, &TypeId)| {
            expected.matches(module, found, overload, native_16_bit)
        };
        parameters.len() == self.parameter_types().count()
            && is_right((self.class().result(), &result))
            && self.parameter_types().zip(parameters).all(is_right)
    }
}

/// `name` from `\01?name@@YAXXZ`, as DXC calls a function of a library.
pub fn unmangled(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"\x01?")
        .and_then(|rest| rest.split(|&byte| byte == b'@').next())
        .unwrap_or(name)
}

/// Which functions of a module are named `dx.op.*`. It does not know those that are added later.
pub struct OpFunctions(EntitySet<FuncId>);

impl OpFunctions {
    pub fn of(module: &Module) -> OpFunctions {
        let mut functions = EntitySet::new();
        for (id, function) in module.functions.iter() {
            if let Some(name) = function.header.name.symbol()
                && module.symbols.bytes(name).starts_with(PREFIX.as_bytes())
            {
                functions.insert(id);
            }
        }
        OpFunctions(functions)
    }

    #[inline]
    pub fn contains(&self, function: FuncId) -> bool {
        self.0.contains(function)
    }

    /// The operation that `inst` calls. Until the module is validated, its other operands may be
    /// anything.
    pub fn op(&self, module: &Module, body: &Body, inst: InstId) -> Option<DxOp> {
        if !self.contains(body[inst].op.callee()?) {
            return None;
        }
        let opcode = *body.operands(inst).first()?;
        DxOp::from_number(module.as_int(opcode)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_declaration_is_recognized_as_itself() {
        let mut module = Module::default();
        module.has_typed_pointers = true;
        for op in DxOp::all() {
            for ty in op
                .overloads()
                .iter()
                .filter_map(|overload| overload.scalar())
            {
                let function = op.declare(&mut module, ty, true);
                assert_eq!(
                    module.function_name(function),
                    op.function_name(&module, ty)
                );
                assert_eq!(op.overload_of(&module, function), Some(ty), "{}", op.name());
                assert!(op.has_type_of(&module, function, ty, true), "{}", op.name());
            }
        }
    }

    #[test]
    fn a_cbuffer_row_has_eight_native_halves() {
        for (native, name, fields) in [
            (true, "dx.types.CBufRet.f16.8", 8),
            (false, "dx.types.CBufRet.f16", 4),
        ] {
            let mut module = Module::default();
            let function = DxOp::CBufferLoadLegacy.declare(&mut module, TypeId::HALF, native);
            let (row, _) = module.types.signature(module.functions[function].ty);
            assert_eq!(
                module.function_name(function),
                "dx.op.cbufferLoadLegacy.f16"
            );
            assert_eq!(
                module.symbols.text(module.types.struct_name(row).unwrap()),
                name
            );
            assert_eq!(module.types.fields(row).len(), fields);
            assert!(!DxOp::CBufferLoadLegacy.has_type_of(&module, function, TypeId::HALF, !native));
        }
    }
}
