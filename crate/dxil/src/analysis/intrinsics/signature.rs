//! The signature of an intrinsic: which types it may be declared with.

use std::fmt;

use ir::{Type, TypeId, Types};

/// The types that may stand at one place in a signature. A plural takes a scalar or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Void,
    I1,
    I8,
    I32,
    F32,
    F64,
    /// A scalar integer of any width.
    Int,
    Ints,
    I32s,
    Floats,
    Numbers,
    Pointer,
    /// A target extension type.
    Handle,
    Any,
    /// The type parameter, which is one type throughout the signature.
    T,
    /// The scalar type of `T`.
    Element,
    /// The scalar type of `T`, or a vector of it of any length.
    Elements,
    /// A scalar for each lane of `T`.
    PerLane(&'static Pattern),
    /// A struct of two fields.
    Pair(&'static Pattern, &'static Pattern),
    /// Any further parameters, or none. It stands last.
    Rest,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: Pattern,
}

#[derive(Debug)]
pub struct Signature {
    /// What [`Pattern::T`] may be, if the signature has it.
    pub bound: Option<Pattern>,
    pub parameters: &'static [Parameter],
    pub result: Pattern,
}

impl Pattern {
    /// Whether it leaves a choice of types even when `T` is known.
    pub(super) fn is_open(self) -> bool {
        match self {
            Self::PerLane(scalar) => scalar.is_open(),
            Self::Int
            | Self::Ints
            | Self::I32s
            | Self::Floats
            | Self::Numbers
            | Self::Pointer
            | Self::Handle
            | Self::Any
            | Self::Elements => true,
            _ => false,
        }
    }

    /// Whether it takes `ty`, when `T` is `generic`.
    fn accepts(self, types: &Types, ty: TypeId, generic: TypeId) -> bool {
        let scalar = types.scalar(ty);
        match self {
            Self::Void => ty == TypeId::VOID,
            Self::I1 => ty == TypeId::I1,
            Self::I8 => ty == TypeId::I8,
            Self::I32 => ty == TypeId::I32,
            Self::F32 => ty == TypeId::FLOAT,
            Self::F64 => ty == TypeId::DOUBLE,
            Self::Int => types.int_bits(ty).is_some(),
            Self::Ints => types.int_bits(scalar).is_some(),
            Self::I32s => scalar == TypeId::I32,
            Self::Floats => scalar.is_float(),
            Self::Numbers => types.scalar_bits(scalar).is_some(),
            Self::Pointer => types.space(ty).is_some(),
            Self::Handle => matches!(types[ty], Type::Target { .. }),
            Self::Any | Self::Rest => true,
            Self::T => ty == generic,
            Self::Element => ty == types.scalar(generic),
            Self::Elements => scalar == types.scalar(generic),
            Self::PerLane(lane) => {
                types.lanes(ty) == types.lanes(generic) && lane.accepts(types, scalar, generic)
            }
            Self::Pair(first, second) => match *types.fields(ty) {
                [a, b] => first.accepts(types, a, generic) && second.accepts(types, b, generic),
                _ => false,
            },
        }
    }
}

impl Signature {
    /// The pattern of the result, then those of the parameters.
    pub(super) fn patterns(&self) -> impl Iterator<Item = Pattern> {
        let parameters = self.parameters.iter().map(|parameter| parameter.ty);
        std::iter::once(self.result).chain(parameters)
    }

    /// Where `T` first stands among the [`Self::patterns`].
    pub(super) fn generic_position(&self) -> Option<usize> {
        self.patterns().position(|pattern| pattern == Pattern::T)
    }

    fn is_variadic(&self) -> bool {
        self.parameters
            .last()
            .is_some_and(|last| last.ty == Pattern::Rest)
    }

    /// Whether it can be declared with more than one type.
    pub(super) fn is_overloaded(&self) -> bool {
        self.bound.is_some() || self.is_variadic() || self.patterns().any(Pattern::is_open)
    }

    /// Whether it takes `declared`: the type of a result, then those of the parameters.
    pub fn accepts(&self, types: &Types, declared: &[TypeId]) -> bool {
        let has_right_count = if self.is_variadic() {
            declared.len() >= self.parameters.len()
        } else {
            declared.len() == 1 + self.parameters.len()
        };
        if !has_right_count {
            return false;
        }
        let generic = self
            .generic_position()
            .map_or(TypeId::VOID, |position| declared[position]);
        let accepts = |(pattern, &ty): (Pattern, &TypeId)| pattern.accepts(types, ty, generic);
        self.bound.is_none_or(|bound| accepts((bound, &generic)))
            && self.patterns().zip(declared).all(accepts)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Void => "void",
            Self::I1 => "i1",
            Self::I8 => "i8",
            Self::I32 => "i32",
            Self::F32 => "float",
            Self::F64 => "double",
            Self::Int => "int",
            Self::Ints => "ints",
            Self::I32s => "i32s",
            Self::Floats => "floats",
            Self::Numbers => "numbers",
            Self::Pointer => "ptr",
            Self::Handle => "handle",
            Self::Any => "any",
            Self::T => "T",
            Self::Element => "element of T",
            Self::Elements => "elements of T",
            Self::Rest => "...",
            Self::PerLane(scalar) => return write!(formatter, "{scalar} per lane"),
            Self::Pair(first, second) => return write!(formatter, "{{{first}, {second}}}"),
        })
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let spell = |Parameter { name, ty }: &Parameter| format!("{name}: {ty}");
        let parameters: Vec<_> = self.parameters.iter().map(spell).collect();
        write!(formatter, "({}) -> {}", parameters.join(", "), self.result)?;
        if let Some(bound) = self.bound {
            write!(formatter, " where T: {bound}")?;
        }
        Ok(())
    }
}
