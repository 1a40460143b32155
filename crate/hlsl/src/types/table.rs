//! Every kind of type, and the table that holds the parts of composite ones.

use std::ops::{Index, IndexMut};

use cranelift_entity::{PrimaryMap, entity_impl};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use source::Span;

use super::numeric::{Numeric, Shape};
use super::object::ObjectKind;
use super::scalar::Scalar;
use crate::options::MatrixOrder;
use crate::syntax::tree::Modifiers;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StructId(u32);
entity_impl!(StructId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EnumId(u32);
entity_impl!(EnumId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrayId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId(u32);

/// `==` also compares how a value is stored. [`Types::same`] is the language's identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    String,
    Numeric(Numeric),
    /// With its underlying type.
    Enum(EnumId, Scalar),
    Array(ArrayId),
    Struct(StructId),
    Object(ObjectId),
}

impl Type {
    pub const BOOL: Type = Type::scalar(Scalar::Bool);
    pub const INT: Type = Type::scalar(Scalar::I32);
    pub const UINT: Type = Type::scalar(Scalar::U32);
    pub const FLOAT: Type = Type::scalar(Scalar::F32);

    pub const fn scalar(scalar: Scalar) -> Type {
        Type::Numeric(Numeric::new(scalar, Shape::Scalar))
    }

    pub const fn vector(scalar: Scalar, length: u8) -> Type {
        Type::Numeric(Numeric::new(scalar, Shape::Vector(length)))
    }

    /// The type as a number, which for an enum is its underlying type.
    pub fn numeric(self) -> Option<Numeric> {
        match self {
            Type::Numeric(numeric) => Some(numeric),
            Type::Enum(_, scalar) => Some(Numeric::new(scalar, Shape::Scalar)),
            _ => None,
        }
    }

    pub fn is_aggregate(self) -> bool {
        matches!(self, Type::Array(_) | Type::Struct(_))
    }

    pub fn is_literal(self) -> bool {
        self.numeric()
            .is_some_and(|numeric| numeric.scalar.is_literal())
    }

    /// The type with `int` or `float` in place of a literal's.
    pub fn concrete(self) -> Type {
        match self {
            Type::Numeric(numeric) if self.is_literal() => {
                numeric.with_scalar(numeric.scalar.concrete()).into()
            }
            _ => self,
        }
    }
}

impl From<Numeric> for Type {
    fn from(numeric: Numeric) -> Type {
        Type::Numeric(numeric)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Array {
    pub element: Type,
    /// `None` for an unbounded array of resources, or until an initializer tells the length.
    pub length: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Object {
    pub kind: ObjectKind,
    /// Its argument that is a type, or `void`.
    pub element: Type,
    /// Its argument that is a number: samples, control points, ray flags or the type of feedback.
    pub number: u32,
    pub is_globally_coherent: bool,
}

#[derive(Clone)]
pub struct Semantic {
    /// As it is written, with its index.
    pub text: String,
    pub span: Span,
}

pub struct Struct {
    /// With its namespaces and template arguments. It is empty if the struct has no name.
    pub name: String,
    /// Whether it is declared with `class`, which changes only its name in DXIL.
    pub is_class: bool,
    /// Base classes come first.
    pub fields: Vec<Field>,
    /// What memory holds: each field, but only one integer for the bit-fields that share it.
    pub slots: Vec<Type>,
    /// Known once the definition is complete.
    pub summary: Option<Summary>,
    pub span: Span,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    pub slot: u32,
    pub bits: Option<BitRange>,
    /// Whether it is a base, or a struct without a name whose fields count as the outer one's.
    pub is_base: bool,
    pub modifiers: Modifiers,
    pub semantic: Option<Semantic>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitRange {
    pub shift: u32,
    pub width: u32,
}

impl BitRange {
    /// Whether it is the first bit-field of the integer that holds it.
    pub fn starts_integer(self) -> bool {
        self.shift == 0 && self.width > 0
    }
}

/// Facts about all that a type holds, kept so that no question walks a large type again.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// How many scalars and objects it flattens to.
    pub components: u64,
    /// How many fields of object type it has, with those in an array counted once.
    pub objects: u32,
    /// How many fields of numbers it has, with those in an array counted once. Each is an element
    /// in a signature.
    pub numbers: u32,
    /// How many fields and bases it has at every depth, with those in an array counted once.
    pub fields: u32,
    /// How deep its structs and arrays nest.
    pub depth: u32,
    pub has_bit_fields: bool,
    pub has_arrays: bool,
}

pub struct Enum {
    pub name: String,
    pub is_scoped: bool,
    /// Whether it states no type and has no negative value, so that C++ stores it as a `uint`.
    pub is_stored_unsigned: bool,
}

#[derive(Default)]
pub struct Types {
    pub structs: PrimaryMap<StructId, Struct>,
    pub enums: PrimaryMap<EnumId, Enum>,
    arrays: IndexSet<Array, FxBuildHasher>,
    objects: IndexSet<Object, FxBuildHasher>,
}

impl Index<StructId> for Types {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id]
    }
}

impl IndexMut<StructId> for Types {
    fn index_mut(&mut self, id: StructId) -> &mut Struct {
        &mut self.structs[id]
    }
}

impl Index<ArrayId> for Types {
    type Output = Array;

    fn index(&self, id: ArrayId) -> &Array {
        &self.arrays[id.0 as usize]
    }
}

impl Index<ObjectId> for Types {
    type Output = Object;

    fn index(&self, id: ObjectId) -> &Object {
        &self.objects[id.0 as usize]
    }
}

impl Types {
    pub fn array(&mut self, element: Type, length: Option<u32>) -> Type {
        let (index, _) = self.arrays.insert_full(Array { element, length });
        Type::Array(ArrayId(index as u32))
    }

    pub fn object(&mut self, object: Object) -> Type {
        let (index, _) = self.objects.insert_full(object);
        Type::Object(ObjectId(index as u32))
    }

    pub fn as_array(&self, ty: Type) -> Option<Array> {
        if let Type::Array(id) = ty {
            Some(self[id])
        } else {
            None
        }
    }

    pub fn as_object(&self, ty: Type) -> Option<Object> {
        if let Type::Object(id) = ty {
            Some(self[id])
        } else {
            None
        }
    }

    /// Whether it is a patch or a stream.
    pub fn is_port(&self, ty: Type) -> bool {
        self.as_object(ty)
            .is_some_and(|object| object.kind.is_port())
    }

    /// What is left of a type without the arrays around it.
    pub fn innermost(&self, mut ty: Type) -> Type {
        while let Type::Array(id) = ty {
            ty = self[id].element;
        }
        ty
    }

    /// The arrays of `ty`, around another innermost element.
    pub fn with_innermost(&mut self, ty: Type, innermost: Type) -> Type {
        let Some(array) = self.as_array(ty) else {
            return innermost;
        };
        let element = self.with_innermost(array.element, innermost);
        self.array(element, array.length)
    }

    /// Whether two types are one to the language, though memory may hold them differently.
    pub fn same(&self, left: Type, right: Type) -> bool {
        match (left, right) {
            (Type::Numeric(left), Type::Numeric(right)) => {
                (left.scalar, left.shape) == (right.scalar, right.shape)
            }
            (Type::Array(left), Type::Array(right)) => {
                self[left].length == self[right].length
                    && self.same(self[left].element, self[right].element)
            }
            (Type::Object(left), Type::Object(right)) => {
                let (left, right) = (self[left], self[right]);
                (left.kind, left.number) == (right.kind, right.number)
                    && self.same(left.element, right.element)
            }
            _ => left == right,
        }
    }

    pub fn summary(&self, ty: Type) -> Summary {
        let leaf = |components, objects| Summary {
            components,
            objects,
            numbers: 1 - objects,
            ..Summary::default()
        };
        match ty {
            Type::Void => Summary::default(),
            Type::Numeric(numeric) => leaf(numeric.lanes().into(), 0),
            Type::String | Type::Enum(..) => leaf(1, 0),
            Type::Object(_) => leaf(1, 1),
            Type::Struct(id) => self[id].summary.unwrap_or_default(),
            Type::Array(id) => {
                let element = self.summary(self[id].element);
                let length = self[id].length.unwrap_or(0);
                Summary {
                    components: element.components.saturating_mul(length.into()),
                    depth: element.depth + 1,
                    has_arrays: true,
                    ..element
                }
            }
        }
    }

    /// Ends the definition of a struct.
    pub fn complete(&mut self, id: StructId) {
        let mut whole = Summary::default();
        for field in &self[id].fields {
            let part = self.summary(field.ty);
            whole.components = whole.components.saturating_add(part.components);
            whole.objects = whole.objects.saturating_add(part.objects);
            if field.bits.is_none_or(BitRange::starts_integer) {
                whole.numbers = whole.numbers.saturating_add(part.numbers);
            }
            whole.fields = whole.fields.saturating_add(part.fields).saturating_add(1);
            whole.depth = whole.depth.max(part.depth + 1);
            whole.has_bit_fields |= part.has_bit_fields || field.bits.is_some();
            whole.has_arrays |= part.has_arrays;
        }
        self[id].summary = Some(whole);
    }

    pub fn components(&self, ty: Type) -> u64 {
        self.summary(ty).components
    }

    pub fn holds_objects(&self, ty: Type) -> bool {
        self.summary(ty).objects > 0
    }

    pub fn holds_bit_fields(&self, ty: Type) -> bool {
        self.summary(ty).has_bit_fields
    }

    /// The type of each component, in the order of an initializer list.
    pub fn flatten(&self, ty: Type) -> Vec<Type> {
        let mut components = Vec::new();
        self.flatten_into(ty, &mut components);
        components
    }

    fn flatten_into(&self, ty: Type, components: &mut Vec<Type>) {
        match ty {
            _ if self.components(ty) == 0 => {}
            Type::Numeric(numeric) => {
                components.extend((0..numeric.lanes()).map(|_| Type::scalar(numeric.scalar)))
            }
            Type::Struct(id) => {
                for field in &self[id].fields {
                    self.flatten_into(field.ty, components);
                }
            }
            Type::Array(id) => {
                for _ in 0..self[id].length.unwrap_or(0) {
                    self.flatten_into(self[id].element, components);
                }
            }
            _ => components.push(ty),
        }
    }

    /// The fields that lead from a struct to one of its bases, or none to the struct itself.
    pub fn path_to_base(&self, derived: StructId, base: StructId) -> Option<Vec<u32>> {
        if derived == base {
            return Some(Vec::new());
        }
        (0..).zip(&self[derived].fields).find_map(|(index, field)| {
            let (true, Type::Struct(direct)) = (field.is_base, field.ty) else {
                return None;
            };
            let mut path = self.path_to_base(direct, base)?;
            path.insert(0, index);
            Some(path)
        })
    }

    /// The type as HLSL spells it.
    pub fn name(&self, ty: Type) -> String {
        match ty {
            Type::Void => "void".into(),
            Type::String => "string".into(),
            Type::Numeric(numeric) if numeric.order == MatrixOrder::RowMajor => {
                format!("row_major {numeric}")
            }
            Type::Numeric(numeric) => numeric.with_scalar(numeric.scalar.concrete()).to_string(),
            Type::Enum(id, _) => self.enums[id].name.clone(),
            Type::Struct(id) if self[id].name.is_empty() => "struct".into(),
            Type::Struct(id) => self[id].name.clone(),
            Type::Array(_) => self.array_name(ty),
            Type::Object(id) => {
                let Object {
                    kind,
                    element,
                    number,
                    ..
                } = self[id];
                match (element, number) {
                    (Type::Void, 0) => kind.name().into(),
                    (Type::Void, _) => format!("{}<{number}>", kind.name()),
                    (_, 0) => format!("{}<{}>", kind.name(), self.name(element)),
                    _ => format!("{}<{}, {number}>", kind.name(), self.name(element)),
                }
            }
        }
    }

    fn array_name(&self, mut ty: Type) -> String {
        let mut name = self.name(self.innermost(ty));
        while let Some(array) = self.as_array(ty) {
            name += &array
                .length
                .map_or("[]".into(), |length| format!("[{length}]"));
            ty = array.element;
        }
        name
    }
}
