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
    F16,
    F32,
    F64,
    /// A scalar integer of any width.
    Int,
    Ints,
    I32s,
    /// A scalar float of any width.
    Float,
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
    /// The first alone, or a struct of both.
    OrPair(&'static Pattern, &'static Pattern),
    /// A parameter that may be left out.
    Optional(&'static Pattern),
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
    fn is_required(self) -> bool {
        !matches!(self, Self::Optional(_) | Self::Rest)
    }

    /// Whether it leaves a choice of types even when `T` is known.
    pub(super) fn is_open(self) -> bool {
        match self {
            Self::PerLane(inner) | Self::OrPair(inner, _) => inner.is_open(),
            Self::Int
            | Self::Ints
            | Self::I32s
            | Self::Float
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
            Self::F16 => ty == TypeId::HALF,
            Self::F32 => ty == TypeId::FLOAT,
            Self::F64 => ty == TypeId::DOUBLE,
            Self::Int => types.int_bits(ty).is_some(),
            Self::Ints => types.int_bits(scalar).is_some(),
            Self::I32s => scalar == TypeId::I32,
            Self::Float => ty.is_float(),
            Self::Floats => scalar.is_float(),
            Self::Numbers => types.scalar_bits(scalar).is_some(),
            Self::Pointer => types.space(ty).is_some(),
            Self::Handle => matches!(types[ty], Type::Target { .. }),
            Self::Any | Self::Rest => true,
            Self::Optional(present) => present.accepts(types, ty, generic),
            Self::T => ty == generic,
            Self::Element => ty == types.scalar(generic),
            Self::Elements => scalar == types.scalar(generic),
            Self::PerLane(lane) => {
                types.lanes(ty) == types.lanes(generic) && lane.accepts(types, scalar, generic)
            }
            Self::OrPair(first, second) => {
                first.accepts(types, ty, generic)
                    || Self::Pair(first, second).accepts(types, ty, generic)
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

    /// Whether it can be declared with more than one type.
    pub(super) fn is_overloaded(&self) -> bool {
        let leaves_choice = |pattern: Pattern| pattern.is_open() || !pattern.is_required();
        self.bound.is_some() || self.patterns().any(leaves_choice)
    }

    /// Whether it takes `declared`: the type of a result, then those of the parameters.
    pub fn accepts(&self, types: &Types, declared: &[TypeId]) -> bool {
        let generic = self
            .generic_position()
            .and_then(|position| declared.get(position));
        let generic = generic.copied().unwrap_or(TypeId::VOID);
        let fits = |pattern: Pattern, ty| pattern.accepts(types, ty, generic);
        if self.bound.is_some_and(|bound| !fits(bound, generic)) {
            return false;
        }
        let required = self
            .patterns()
            .filter(|pattern| pattern.is_required())
            .count();
        let Some(mut spare) = declared.len().checked_sub(required) else {
            return false;
        };
        let mut position = 0;
        for pattern in self.patterns() {
            match pattern {
                Pattern::Rest => return true,
                Pattern::Optional(_) if spare > 0 && fits(pattern, declared[position]) => {
                    spare -= 1
                }
                Pattern::Optional(_) => continue,
                _ if fits(pattern, declared[position]) => {}
                _ => return false,
            }
            position += 1;
        }
        spare == 0
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Void => "void",
            Self::I1 => "i1",
            Self::I8 => "i8",
            Self::I32 => "i32",
            Self::F16 => "half",
            Self::F32 => "float",
            Self::F64 => "double",
            Self::Int => "int",
            Self::Ints => "ints",
            Self::I32s => "i32s",
            Self::Float => "any float",
            Self::Floats => "floats",
            Self::Numbers => "numbers",
            Self::Pointer => "ptr",
            Self::Handle => "handle",
            Self::Any => "any",
            Self::T => "T",
            Self::Element => "element of T",
            Self::Elements => "elements of T",
            Self::Rest => "...",
            Self::Optional(present) => return write!(formatter, "optional {present}"),
            Self::PerLane(scalar) => return write!(formatter, "{scalar} per lane"),
            Self::OrPair(first, second) => {
                return write!(formatter, "{first} or {}", Self::Pair(first, second));
            }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::intrinsics::Intrinsic;

    const I32: TypeId = TypeId::I32;

    #[test]
    fn optional_parameters_may_be_left_out_but_keep_their_order() {
        let mut module = ir::Module::default();
        let name = module.symbols.intern("dx.Sampler");
        let handle = module.types.intern(Type::Target {
            name,
            types: Default::default(),
            numbers: [0].into(),
        });
        let takes = |last: &[TypeId]| {
            let declared = [&[handle, I32, I32, I32], last].concat();
            Intrinsic::HandleFromBinding
                .signature()
                .accepts(&module.types, &declared)
        };
        assert!(takes(&[I32]));
        assert!(takes(&[I32, TypeId::I1]));
        assert!(takes(&[I32, TypeId::PTR]));
        assert!(takes(&[I32, TypeId::I1, TypeId::PTR]));
        assert!(!takes(&[]));
        assert!(!takes(&[I32, TypeId::PTR, TypeId::I1]));
        assert!(takes(&[I32, I32, TypeId::PTR]));
        assert!(!takes(&[I32, I32, TypeId::I1]));
        assert!(!takes(&[I32, I32, I32]));
    }

    #[test]
    fn a_dot_product_takes_each_of_its_scalars() {
        let types = &ir::Module::default().types;
        let takes = |count: usize| {
            Intrinsic::Dot3
                .signature()
                .accepts(types, &vec![TypeId::FLOAT; 1 + count])
        };
        assert_eq!([5, 6, 7].map(takes), [false, true, false]);
    }
}
