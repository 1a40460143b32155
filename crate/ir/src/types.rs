//! Types. All are interned but named structs, which have identity.

use std::ops::Index;

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use crate::data_layout::{DataLayout, Layout};
use crate::ids::{Symbol, TypeId};
use crate::interner::Interner;
use crate::symbol::Symbols;

/// The highest address space that LLVM takes.
pub const MOST_ADDRESS_SPACE: u64 = (1 << 24) - 1;

/// The widest integer type that LLVM takes.
pub(crate) const MOST_INTEGER_BITS: u64 = 1 << 23;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Label,
    Metadata,
    Token,
    Half,
    Float,
    Double,
    Int(u32),
    /// `ptr` has no pointee.
    Pointer {
        pointee: Option<TypeId>,
        space: u32,
    },
    Vector {
        element: TypeId,
        lanes: u32,
    },
    Array {
        element: TypeId,
        length: u64,
    },
    /// An opaque struct is named, and has no fields.
    Struct {
        name: Option<Symbol>,
        fields: Box<[TypeId]>,
        is_packed: bool,
        is_opaque: bool,
    },
    Function {
        result: TypeId,
        parameters: Box<[TypeId]>,
        is_variadic: bool,
    },
    /// `target("name", types..., numbers...)`
    Target {
        name: Symbol,
        types: Box<[TypeId]>,
        numbers: Box<[u32]>,
    },
}

/// Declares the types that have the same id in every module.
macro_rules! predefined {
    ($($index:literal $name:ident $ty:expr;)*) => {
        impl TypeId { $(pub const $name: TypeId = TypeId::new($index);)* }
        const PREDEFINED: &[Type] = &[$($ty),*];
    };
}

predefined! {
    0 VOID Type::Void;
    1 LABEL Type::Label;
    2 METADATA Type::Metadata;
    3 TOKEN Type::Token;
    4 HALF Type::Half;
    5 FLOAT Type::Float;
    6 DOUBLE Type::Double;
    7 I1 Type::Int(1);
    8 I8 Type::Int(8);
    9 I16 Type::Int(16);
    10 I32 Type::Int(32);
    11 I64 Type::Int(64);
    12 PTR Type::Pointer { pointee: None, space: 0 };
}

impl TypeId {
    /// Whether it is `half`, `float` or `double`.
    #[inline]
    pub fn is_float(self) -> bool {
        (Self::HALF..=Self::DOUBLE).contains(&self)
    }
}

#[derive(Clone)]
pub struct Types {
    pub(super) table: Interner<TypeId, Type>,
    named: FxHashMap<Symbol, TypeId>,
    pub(super) data_layout: DataLayout,
    pub(super) layouts: PrimaryMap<TypeId, Layout>,
}

impl Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.table[id]
    }
}

impl Types {
    pub(super) fn new(symbols: &mut Symbols) -> Types {
        let data_layout = DataLayout::new(symbols);
        let mut types = Types {
            table: Interner::default(),
            named: FxHashMap::default(),
            data_layout,
            layouts: PrimaryMap::new(),
        };
        for ty in PREDEFINED {
            types.intern(ty.clone());
        }
        types
    }

    pub fn count(&self) -> usize {
        self.table.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TypeId> + use<> {
        self.table.keys()
    }

    /// The id of any type but a named struct, which [`Self::named_struct`] makes.
    pub fn intern(&mut self, ty: Type) -> TypeId {
        let id = self.table.intern(ty);
        if id == self.layouts.next_key() {
            self.layouts.push(self.lay_out_one(id));
        }
        id
    }

    #[inline]
    pub fn int(&mut self, bits: u32) -> TypeId {
        match bits {
            1 => TypeId::I1,
            8 => TypeId::I8,
            16 => TypeId::I16,
            32 => TypeId::I32,
            64 => TypeId::I64,
            _ => self.intern(Type::Int(bits)),
        }
    }

    pub fn pointer(&mut self, pointee: Option<TypeId>, space: u32) -> TypeId {
        self.intern(Type::Pointer { pointee, space })
    }

    pub fn vector(&mut self, element: TypeId, lanes: u32) -> TypeId {
        self.intern(Type::Vector { element, lanes })
    }

    pub fn array(&mut self, element: TypeId, length: u64) -> TypeId {
        self.intern(Type::Array { element, length })
    }

    pub fn literal_struct(&mut self, fields: &[TypeId], is_packed: bool) -> TypeId {
        self.intern(Type::Struct {
            name: None,
            fields: fields.into(),
            is_packed,
            is_opaque: false,
        })
    }

    pub fn function(&mut self, result: TypeId, parameters: &[TypeId]) -> TypeId {
        self.intern(Type::Function {
            result,
            parameters: parameters.into(),
            is_variadic: false,
        })
    }

    pub fn find_struct(&self, name: Symbol) -> Option<TypeId> {
        self.named.get(&name).copied()
    }

    /// The struct of this name, which is opaque until it is defined.
    pub fn named_struct(&mut self, name: Symbol) -> TypeId {
        if let Some(known) = self.find_struct(name) {
            return known;
        }
        let id = self.table.items.push(Type::Struct {
            name: Some(name),
            fields: Box::default(),
            is_packed: false,
            is_opaque: true,
        });
        self.layouts.push(Layout::default());
        self.named.insert(name, id);
        id
    }

    /// Gives a named struct its fields. Types that already hold it get their sizes from
    /// `Module::lay_out`.
    pub fn define_struct(&mut self, name: Symbol, fields: &[TypeId], is_packed: bool) -> TypeId {
        let id = self.named_struct(name);
        self.table.items[id] = Type::Struct {
            name: Some(name),
            fields: fields.into(),
            is_packed,
            is_opaque: false,
        };
        self.layouts[id] = self.lay_out_one(id);
        id
    }

    #[inline]
    pub fn int_bits(&self, ty: TypeId) -> Option<u32> {
        if let Type::Int(bits) = self[ty] {
            Some(bits)
        } else {
            None
        }
    }

    /// The width of an integer or a float.
    #[inline]
    pub fn scalar_bits(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Int(bits) => Some(bits),
            Type::Half => Some(16),
            Type::Float => Some(32),
            Type::Double => Some(64),
            _ => None,
        }
    }

    /// The address space, if it is a pointer.
    #[inline]
    pub fn space(&self, ty: TypeId) -> Option<u32> {
        if let Type::Pointer { space, .. } = self[ty] {
            Some(space)
        } else {
            None
        }
    }

    /// Whether a vector may hold it: a number or a pointer.
    pub fn is_lane(&self, ty: TypeId) -> bool {
        self.scalar_bits(ty).is_some() || self.space(ty).is_some()
    }

    /// Whether an instruction's result or a constant may have it as its type.
    pub(crate) fn is_value(&self, ty: TypeId) -> bool {
        !matches!(
            self[ty],
            Type::Void | Type::Label | Type::Metadata | Type::Function { .. }
        )
    }

    /// Whether an array, a struct or a phi may hold it: any value but a token.
    pub(crate) fn is_member(&self, ty: TypeId) -> bool {
        self.is_value(ty) && ty != TypeId::TOKEN
    }

    pub(crate) fn is_variadic(&self, ty: TypeId) -> bool {
        matches!(
            self[ty],
            Type::Function {
                is_variadic: true,
                ..
            }
        )
    }

    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        if let Type::Pointer { pointee, .. } = self[ty] {
            pointee
        } else {
            None
        }
    }

    #[inline]
    pub fn lanes(&self, ty: TypeId) -> Option<u32> {
        if let Type::Vector { lanes, .. } = self[ty] {
            Some(lanes)
        } else {
            None
        }
    }

    /// A vector's element, or the type itself.
    #[inline]
    pub fn scalar(&self, ty: TypeId) -> TypeId {
        if let Type::Vector { element, .. } = self[ty] {
            element
        } else {
            ty
        }
    }

    /// `scalar`, in as many lanes as `shape` has.
    #[inline]
    pub fn shaped_like(&mut self, shape: TypeId, scalar: TypeId) -> TypeId {
        self.lanes(shape)
            .map_or(scalar, |lanes| self.vector(scalar, lanes))
    }

    /// Whether it is an array or a struct.
    #[inline]
    pub fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Array { .. } | Type::Struct { .. })
    }

    /// How many elements or fields a vector, array or struct has.
    pub fn member_count(&self, ty: TypeId) -> Option<u64> {
        match &self[ty] {
            Type::Vector { lanes, .. } => Some((*lanes).into()),
            Type::Array { length, .. } => Some(*length),
            Type::Struct { fields, .. } => Some(fields.len() as u64),
            _ => None,
        }
    }

    /// The type of an element or field. As in a GEP, only a struct checks the index.
    pub fn member(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match &self[ty] {
            Type::Vector { element, .. } | Type::Array { element, .. } => Some(*element),
            Type::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }

    /// What is left of `ty` without the arrays around it.
    pub fn innermost_element(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array { element, .. } = self[ty] {
            ty = element;
        }
        ty
    }

    /// A struct's fields; none for another type.
    pub fn fields(&self, ty: TypeId) -> &[TypeId] {
        if let Type::Struct { fields, .. } = &self[ty] {
            fields
        } else {
            &[]
        }
    }

    pub fn struct_name(&self, ty: TypeId) -> Option<Symbol> {
        if let Type::Struct { name, .. } = self[ty] {
            name
        } else {
            None
        }
    }

    /// The result and parameters of a function type.
    #[inline]
    pub fn signature(&self, ty: TypeId) -> (TypeId, &[TypeId]) {
        match &self[ty] {
            Type::Function {
                result, parameters, ..
            } => (*result, parameters),
            _ => (TypeId::VOID, &[]),
        }
    }

    /// The types that this one is written in terms of.
    pub fn children(&self, ty: TypeId) -> impl Iterator<Item = TypeId> + '_ {
        let (first, rest): (Option<TypeId>, &[TypeId]) = match &self[ty] {
            Type::Pointer { pointee, .. } => (*pointee, &[]),
            Type::Vector { element, .. } | Type::Array { element, .. } => (Some(*element), &[]),
            Type::Struct { fields: types, .. } | Type::Target { types, .. } => (None, types),
            Type::Function {
                result, parameters, ..
            } => (Some(*result), parameters),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }
}
