//! The types that DXIL's operations take and give.

use ir::{Module, Type, TypeId};
use strum::{IntoStaticStr, VariantArray};

/// What an operation is overloaded on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Overload {
    Void,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    /// A pointer to the user's struct.
    Pointer,
    /// A resource's struct.
    Object,
}

impl Overload {
    /// `None` for a type that no operation is overloaded on.
    pub fn of(module: &Module, ty: TypeId) -> Option<Overload> {
        let is_struct = |ty| matches!(module.types[ty], Type::Struct { .. });
        match module.types.pointee(ty) {
            Some(pointee) => is_struct(pointee).then_some(Overload::Pointer),
            None if is_struct(ty) => Some(Overload::Object),
            None => Overload::of_scalar(ty),
        }
    }

    fn of_scalar(ty: TypeId) -> Option<Overload> {
        let mut overloads = Overload::VARIANTS.iter().copied();
        overloads.find(|overload| overload.scalar() == Some(ty))
    }

    /// Its type, if that is `void` or a scalar.
    pub(super) fn scalar(self) -> Option<TypeId> {
        Some(match self {
            Overload::Void => TypeId::VOID,
            Overload::F16 => TypeId::HALF,
            Overload::F32 => TypeId::FLOAT,
            Overload::F64 => TypeId::DOUBLE,
            Overload::I1 => TypeId::I1,
            Overload::I8 => TypeId::I8,
            Overload::I16 => TypeId::I16,
            Overload::I32 => TypeId::I32,
            Overload::I64 => TypeId::I64,
            Overload::Pointer | Overload::Object => return None,
        })
    }
}

/// How an overload is spelled at the end of the name of a function or struct.
pub(super) fn overload_name(module: &Module, ty: TypeId) -> String {
    if let Some(scalar) = Overload::of_scalar(ty) {
        return <&str>::from(scalar).into();
    }
    let record = module.types.pointee(ty).unwrap_or(ty);
    match module.types.struct_name(record) {
        Some(name) => module.symbols.text(name).into(),
        None => String::new(),
    }
}

/// A type in the signature of a class of operations. A struct is named `dx.types.` and its variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum OpType {
    /// The overload.
    T,
    Void,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    F32Pointer,
    Handle,
    NodeHandle,
    NodeRecordHandle,
    /// Four of the overload, and a status.
    ResRet,
    /// A cbuffer row of the overload.
    CBufRet,
    /// Four of the overload.
    #[strum(serialize = "four")]
    Four,
    #[strum(serialize = "fouri32")]
    FourI32,
    #[strum(serialize = "twoi32")]
    TwoI32,
    #[strum(serialize = "i32c")]
    I32Carry,
    #[strum(serialize = "splitdouble")]
    SplitDouble,
    Dimensions,
    SamplePos,
    ResBind,
    ResourceProperties,
    NodeInfo,
    NodeRecordInfo,
}

const FLOAT_POINTER: Type = Type::Pointer {
    pointee: Some(TypeId::FLOAT),
    space: 0,
};

impl OpType {
    /// Its type at one overload. A struct that the module lacks is defined.
    pub(super) fn declare(
        self,
        module: &mut Module,
        overload: TypeId,
        native_16_bit: bool,
    ) -> TypeId {
        if let Some(ty) = self.plain(overload) {
            return ty;
        }
        if self == OpType::F32Pointer {
            return module.pointer_to(TypeId::FLOAT, 0);
        }
        let name = self.struct_name(module, overload, native_16_bit);
        let name = module.symbols.intern(name);
        let fields = self.fields(module, overload, native_16_bit);
        let known = module.types.find_struct(name);
        known.unwrap_or_else(|| module.types.define_struct(name, &fields, false))
    }

    /// Whether `ty` is its type at one overload. Like DXC, it knows a struct by its name alone.
    pub(super) fn matches(
        self,
        module: &Module,
        ty: TypeId,
        overload: TypeId,
        native_16_bit: bool,
    ) -> bool {
        if let Some(plain) = self.plain(overload) {
            return ty == plain;
        }
        if self == OpType::F32Pointer {
            return module.types[ty] == FLOAT_POINTER;
        }
        let expected = self.struct_name(module, overload, native_16_bit);
        let name = module.types.struct_name(ty);
        name.is_some_and(|name| module.symbols.is(name, &expected))
    }

    /// Its type, if that is a scalar, `void` or the overload itself.
    fn plain(self, overload: TypeId) -> Option<TypeId> {
        Some(match self {
            OpType::T => overload,
            OpType::Void => TypeId::VOID,
            OpType::F16 => TypeId::HALF,
            OpType::F32 => TypeId::FLOAT,
            OpType::F64 => TypeId::DOUBLE,
            OpType::I1 => TypeId::I1,
            OpType::I8 => TypeId::I8,
            OpType::I16 => TypeId::I16,
            OpType::I32 => TypeId::I32,
            OpType::I64 => TypeId::I64,
            _ => return None,
        })
    }

    fn struct_name(self, module: &Module, overload: TypeId, native_16_bit: bool) -> String {
        let stem: &str = self.into();
        let suffix = overload_name(module, overload);
        match self {
            OpType::CBufRet if row_length(module, overload, native_16_bit) == 8 => {
                format!("dx.types.{stem}.{suffix}.8")
            }
            OpType::CBufRet | OpType::ResRet => format!("dx.types.{stem}.{suffix}"),
            OpType::Four => format!("dx.types.{stem}{suffix}"),
            _ => format!("dx.types.{stem}"),
        }
    }

    fn fields(self, module: &mut Module, overload: TypeId, native_16_bit: bool) -> Vec<TypeId> {
        const I32: TypeId = TypeId::I32;
        match self {
            OpType::Handle | OpType::NodeHandle | OpType::NodeRecordHandle => {
                vec![module.pointer_to(TypeId::I8, 0)]
            }
            OpType::ResRet => vec![overload, overload, overload, overload, I32],
            OpType::CBufRet => vec![overload; row_length(module, overload, native_16_bit)],
            OpType::Four => vec![overload; 4],
            OpType::Dimensions | OpType::FourI32 => vec![I32; 4],
            OpType::SamplePos => vec![TypeId::FLOAT; 2],
            OpType::I32Carry => vec![I32, TypeId::I1],
            OpType::ResBind => vec![I32, I32, I32, TypeId::I8],
            OpType::TwoI32
            | OpType::SplitDouble
            | OpType::ResourceProperties
            | OpType::NodeInfo
            | OpType::NodeRecordInfo => vec![I32; 2],
            _ => Vec::new(),
        }
    }
}

/// How many scalars a cbuffer row holds.
fn row_length(module: &Module, scalar: TypeId, native_16_bit: bool) -> usize {
    match module.types.scalar_bits(scalar) {
        Some(16) if native_16_bit => 8,
        Some(64) => 2,
        _ => 4,
    }
}

/// Declares a struct that has no overloads, such as `%dx.types.ResBind`.
pub fn dx_type(module: &mut Module, ty: OpType) -> TypeId {
    ty.declare(module, TypeId::VOID, false)
}

/// Defines the struct of DXIL that has this name, such as `dx.types.ResRet.f32`, if there is one.
pub fn define_dx_type(module: &mut Module, name: &str) -> Option<TypeId> {
    let scalars = Overload::VARIANTS.iter().filter_map(|it| it.scalar());
    for (overload, native_16_bit) in scalars.flat_map(|ty| [(ty, false), (ty, true)]) {
        for &ty in OpType::VARIANTS {
            let is_struct = ty.plain(overload).is_none() && ty != OpType::F32Pointer;
            if is_struct && ty.struct_name(module, overload, native_16_bit) == name {
                return Some(ty.declare(module, overload, native_16_bit));
            }
        }
    }
    None
}

/// Finds a struct that has no overloads, such as `%dx.types.Handle`.
pub fn find_dx_type(module: &Module, ty: OpType) -> Option<TypeId> {
    let name = ty.struct_name(module, TypeId::VOID, false);
    module.types.find_struct(module.symbols.find(name)?)
}

/// Whether `ty` is one of the structs in which operations give several results.
pub fn is_result_struct(module: &Module, ty: TypeId, native_16_bit: bool) -> bool {
    let fields = module.types.fields(ty);
    let Some(&first) = fields.first() else {
        return false;
    };
    let is = |candidate: OpType, overload| candidate.matches(module, ty, overload, native_16_bit);
    let is_loaded_from_resource = match fields.len() {
        5 => is(OpType::ResRet, first),
        2 | 4 | 8 => is(OpType::CBufRet, first),
        _ => false,
    };
    let others = [
        OpType::FourI32,
        OpType::Dimensions,
        OpType::SamplePos,
        OpType::I32Carry,
        OpType::TwoI32,
        OpType::SplitDouble,
    ];
    is_loaded_from_resource
        || is(OpType::Four, TypeId::I16)
        || others.into_iter().any(|other| is(other, TypeId::VOID))
}
