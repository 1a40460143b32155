//! The `dx.op` functions of a module: their exact names and types, and the operation that a call
//! stands for.

use super::{DxOp, Effect, Overload, ShaderModel};
use ir::{Body, FuncId, InstId, Module, Type, TypeId};

/// The address space of groupshared memory.
pub const GROUPSHARED_SPACE: u32 = 3;

/// Whether `half` and `i16` have exactly 16 bits in a module from a front end, and are not a
/// minimum precision.
pub fn uses_native_16_bit(module: &Module) -> bool {
    let model =
        ShaderModel::from_triple(module.triple.as_deref().unwrap_or(""), module.triple_span);
    let flag = module
        .module_flag("dx.nativelowprec")
        .and_then(|flag| module.md_as_int(flag));
    flag.is_some_and(|flag| flag != 0) && model.is_ok_and(|model| model.minor >= 2)
}

/// The scalar overloads, in the order of [`Overload`].
const SCALARS: [(Overload, TypeId, &str); 9] = [
    (Overload::Void, TypeId::VOID, "void"),
    (Overload::F16, TypeId::HALF, "f16"),
    (Overload::F32, TypeId::FLOAT, "f32"),
    (Overload::F64, TypeId::DOUBLE, "f64"),
    (Overload::I1, TypeId::I1, "i1"),
    (Overload::I8, TypeId::I8, "i8"),
    (Overload::I16, TypeId::I16, "i16"),
    (Overload::I32, TypeId::I32, "i32"),
    (Overload::I64, TypeId::I64, "i64"),
];

impl Overload {
    /// `None` for a type that no operation is overloaded on.
    pub fn of(module: &Module, ty: TypeId) -> Option<Overload> {
        let is_struct = |ty| matches!(module.types[ty], Type::Struct { .. });
        match module.types.pointee(ty) {
            Some(pointee) => is_struct(pointee).then_some(Overload::Pointer),
            None if is_struct(ty) => Some(Overload::Object),
            None => SCALARS
                .iter()
                .find(|scalar| scalar.1 == ty)
                .map(|scalar| scalar.0),
        }
    }
}

/// An overload as the name of a function or struct ends in it.
fn suffix(module: &Module, ty: TypeId) -> String {
    match SCALARS.iter().find(|scalar| scalar.1 == ty) {
        Some(scalar) => scalar.2.into(),
        None => {
            let name = module
                .types
                .struct_name(module.types.pointee(ty).unwrap_or(ty));
            name.map_or(String::new(), |name| module.symbols.text(name).into())
        }
    }
}

/// A type of the table of classes, for one overload.
enum Spelled {
    Plain(TypeId),
    FloatPointer,
    /// Without fields it is a handle, which holds an `i8*`.
    Struct(String, Vec<TypeId>),
}

impl Spelled {
    fn new(module: &Module, spelling: &str, overload: TypeId, native_16_bit: bool) -> Spelled {
        const I32: TypeId = TypeId::I32;
        if let Some(scalar) = SCALARS.iter().find(|scalar| scalar.2 == spelling) {
            return Spelled::Plain(scalar.1);
        }
        let overloaded =
            |separator: &str, end: &str| [separator, &suffix(module, overload), end].concat();
        let (ending, fields) = match spelling {
            "T" => return Spelled::Plain(overload),
            "f32*" => return Spelled::FloatPointer,
            "ResRet" => (
                overloaded(".", ""),
                vec![overload, overload, overload, overload, I32],
            ),
            "CBufRet" => match module.types.scalar_bits(overload) {
                Some(16) if native_16_bit => (overloaded(".", ".8"), vec![overload; 8]),
                bits => (
                    overloaded(".", ""),
                    vec![overload; if bits == Some(64) { 2 } else { 4 }],
                ),
            },
            "four" => (overloaded("", ""), vec![overload; 4]),
            "Dimensions" | "fouri32" => (String::new(), vec![I32; 4]),
            "SamplePos" => (String::new(), vec![TypeId::FLOAT; 2]),
            "i32c" => (String::new(), vec![I32, TypeId::I1]),
            "ResBind" => (String::new(), vec![I32, I32, I32, TypeId::I8]),
            _ if spelling.ends_with("Handle") => (String::new(), Vec::new()),
            _ => (String::new(), vec![I32; 2]),
        };
        Spelled::Struct(["dx.types.", spelling, &ending].concat(), fields)
    }

    fn make(self, module: &mut Module) -> TypeId {
        match self {
            Spelled::Plain(ty) => ty,
            Spelled::FloatPointer => module.pointer_to(TypeId::FLOAT, 0),
            Spelled::Struct(name, mut fields) => {
                let name = module.symbols.intern(name);
                if fields.is_empty() {
                    fields.push(module.pointer_to(TypeId::I8, 0));
                }
                module
                    .types
                    .find_struct(name)
                    .unwrap_or_else(|| module.types.define_struct(name, &fields, false))
            }
        }
    }

    /// Like DXC, it knows a struct by its name alone.
    fn is(&self, module: &Module, ty: TypeId) -> bool {
        match self {
            Spelled::Plain(plain) => *plain == ty,
            Spelled::FloatPointer => {
                module.types[ty]
                    == Type::Pointer {
                        pointee: Some(TypeId::FLOAT),
                        space: 0,
                    }
            }
            Spelled::Struct(name, _) => module
                .types
                .struct_name(ty)
                .is_some_and(|own| module.symbols.is(own, name)),
        }
    }
}

/// `%dx.types.NAME`, for a struct that has no overloads: `Handle`, `ResBind`, `ResourceProperties`.
pub fn dx_type(module: &mut Module, name: &str) -> TypeId {
    Spelled::new(module, name, TypeId::VOID, false).make(module)
}

/// `%dx.types.NAME`, if the module has it.
pub fn find_dx_type(module: &Module, name: &str) -> Option<TypeId> {
    module
        .types
        .find_struct(module.symbols.find(["dx.types.", name].concat())?)
}

/// Whether `ty` is one of the structs in which operations give several results.
pub fn is_result_struct(module: &Module, ty: TypeId, native_16_bit: bool) -> bool {
    let Some(&first) = module.types.fields(ty).first() else {
        return false;
    };
    let overloaded = match module.types.fields(ty).len() {
        5 => "ResRet",
        2 | 4 | 8 => "CBufRet",
        _ => "fouri32",
    };
    let spellings = [
        overloaded,
        "fouri32",
        "fouri16",
        "Dimensions",
        "SamplePos",
        "i32c",
        "twoi32",
        "splitdouble",
    ];
    spellings
        .iter()
        .any(|spelling| Spelled::new(module, spelling, first, native_16_bit).is(module, ty))
}

impl DxOp {
    /// Its overload, if it has only one and that is `void` or a scalar.
    fn only_overload(self) -> Option<TypeId> {
        let mut overloads = SCALARS.iter().filter(|scalar| self.has_overload(scalar.0));
        overloads
            .next()
            .filter(|_| overloads.next().is_none())
            .map(|scalar| scalar.1)
    }

    /// The name of its function, such as `dx.op.unary.f32`.
    pub fn function_name(self, module: &Module, overload: TypeId) -> String {
        match overload {
            TypeId::VOID => ["dx.op.", self.class().name()].concat(),
            _ => [
                "dx.op.",
                self.class().name(),
                ".",
                &suffix(module, overload),
            ]
            .concat(),
        }
    }

    /// Its result, then its parameters from the opcode on.
    fn signature(self, module: &Module, overload: TypeId, native_16_bit: bool) -> Vec<Spelled> {
        let parameters = self
            .class()
            .parameters()
            .into_iter()
            .map(|parameter| parameter.ty);
        let spellings = [self.class().result(), "i32"].into_iter().chain(parameters);
        spellings
            .map(|spelling| Spelled::new(module, spelling, overload, native_16_bit))
            .collect()
    }

    /// Its function, declared as DXC declares it. An operation with only one overload ignores
    /// `overload`; for any other, check [`DxOp::has_overload`] first. Each call spells the name
    /// out, so keep the result.
    pub fn declare(self, module: &mut Module, overload: TypeId, native_16_bit: bool) -> FuncId {
        let overload = self.only_overload().unwrap_or(overload);
        let spelled = self.signature(module, overload, native_16_bit);
        let types: Vec<_> = spelled.into_iter().map(|ty| ty.make(module)).collect();
        let ty = module.types.function(types[0], &types[1..]);
        let attributes: &[&str] = match self.effect() {
            Effect::None => &["nounwind", "readnone"],
            Effect::Read => &["nounwind", "readonly"],
            Effect::Any => &["nounwind"],
            Effect::Barrier => &["noduplicate", "nounwind"],
            Effect::NoReturn => &["noreturn", "nounwind"],
        };
        module.declare(&self.function_name(module, overload), ty, attributes)
    }

    /// The overload that `function` would be for this operation, to judge by its type.
    pub fn overload_of(self, module: &Module, function: FuncId) -> Option<TypeId> {
        let (result, parameters) = module.types.signature(module.functions[function].ty);
        self.only_overload()
            .or_else(|| match self.class().result() {
                "T" => Some(result),
                "ResRet" | "CBufRet" | "four" => module.types.fields(result).first().copied(),
                _ => parameters
                    .get(
                        1 + self
                            .class()
                            .parameters()
                            .iter()
                            .position(|found| found.ty == "T")?,
                    )
                    .copied(),
            })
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
        let (expected, found) = (
            self.signature(module, overload, native_16_bit),
            module.types.children(ty),
        );
        matches!(&module.types[ty], Type::Function { parameters, is_variadic: false, .. } if parameters.len() + 1 == expected.len())
            && expected
                .iter()
                .zip(found)
                .all(|(expected, found)| expected.is(module, found))
    }
}

/// `name` from `\01?name@@YAXXZ`, as DXC calls a function of a library.
pub fn unmangled(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"\x01?")
        .and_then(|rest| rest.split(|&byte| byte == b'@').next())
        .unwrap_or(name)
}

/// Which functions of a module are named `dx.op.*`. It does not know those that are added later.
pub struct OpFunctions(Vec<bool>);

impl OpFunctions {
    pub fn of(module: &Module) -> OpFunctions {
        let names = module
            .functions
            .iter()
            .map(|(_, function)| function.header.name.symbol());
        OpFunctions(
            names
                .map(|name| {
                    name.is_some_and(|name| module.symbols.bytes(name).starts_with(b"dx.op."))
                })
                .collect(),
        )
    }

    #[inline]
    pub fn contains(&self, function: FuncId) -> bool {
        self.0.get(function.index()) == Some(&true)
    }

    /// The operation that `inst` calls. Until the module is validated, its other operands may be
    /// anything.
    #[inline]
    pub fn op(&self, module: &Module, body: &Body, inst: InstId) -> Option<DxOp> {
        body[inst]
            .op
            .callee()
            .filter(|&callee| self.contains(callee))?;
        DxOp::from_number(module.as_int(*body.operands(inst).first()?)?)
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
            for (_, ty, _) in SCALARS
                .into_iter()
                .filter(|scalar| op.has_overload(scalar.0))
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
