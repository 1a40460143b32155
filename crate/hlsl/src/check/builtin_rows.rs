//! Matches a call against the rows of built-in functions and methods.

use dxil::ResourceKind;
use smallvec::SmallVec;

use super::calls::Call;
use super::state::Checker;
use crate::builtins::signature::{Builtin, Pattern, Receivers, Scalars, Shapes};
use crate::program::{Direction, Expr, TemplateValue};
use crate::types::numeric::{Numeric, Shape};
use crate::types::object::ObjectKind;
use crate::types::scalar::Scalar;
use crate::types::spelling::BuiltInStruct;
use crate::types::table::{Object, Type};

/// A row that fits a call.
pub struct Match {
    pub row: &'static Builtin,
    /// For each of the row's parameters that gets an argument, its type and direction.
    pub parameters: Vec<Option<(Type, Direction)>>,
    pub result: Type,
    /// Whether DXC's row would not fit. A user's overload then comes first.
    pub is_lenient: bool,
}

/// What a row's patterns stand for in one call.
struct Bindings {
    scalar: Scalar,
    shape: Shape,
    receiver: Option<Object>,
    chosen: Option<Type>,
}

impl Checker<'_> {
    pub fn receiver(&self, call: &Call) -> Option<Object> {
        self.program.types.as_object(call.object.as_ref()?.ty)
    }

    pub fn first_match(
        &mut self,
        mut rows: impl Iterator<Item = &'static Builtin>,
        call: &Call,
    ) -> Option<Match> {
        rows.find_map(|row| self.match_row(row, call))
    }

    fn match_row(&mut self, row: &'static Builtin, call: &Call) -> Option<Match> {
        let receiver = self.receiver(call);
        let mut given = call.arguments.iter();
        let mut pairs = SmallVec::<[_; 8]>::new();
        for (index, parameter) in row.parameters().enumerate() {
            let is_present = is_present(parameter.pattern, receiver);
            let argument = if is_present { given.next() } else { None };
            if is_present && argument.is_none() && index < row.required.len() {
                return None;
            }
            pairs.push(argument.map(|argument| (parameter.pattern, argument)));
        }
        let chosen = match call.template_arguments.as_deref() {
            Some(&[TemplateValue::Type(ty, _)])
                if !self.program.types.holds_objects(ty) && ty != Type::Void =>
            {
                Some(ty)
            }
            Some(_) => return None,
            None => None,
        };
        if given.next().is_some() {
            return None;
        }
        let bindings = Bindings {
            scalar: self.common_scalar(row, &pairs)?,
            shape: common_shape(row.shapes, &pairs)?,
            receiver,
            chosen,
        };
        let (types, result) = if row.result == Pattern::Product {
            product_types(bindings.scalar, &call.arguments)?
        } else {
            let mut types = Vec::new();
            for pair in &pairs {
                types.push(match pair {
                    Some((pattern, argument)) => {
                        Some(self.pattern_type(*pattern, &bindings, Some(argument.ty))?)
                    }
                    None => None,
                });
            }
            (types, self.pattern_type(row.result, &bindings, None)?)
        };
        let mut found = Match {
            row,
            parameters: Vec::new(),
            result,
            is_lenient: false,
        };
        for (pair, ty) in pairs.into_iter().zip(types) {
            let parameter = pair
                .zip(ty)
                .map(|((pattern, argument), ty)| (argument.ty, ty, direction(pattern)));
            if let Some((argument, ty, direction)) = parameter {
                self.passing_cost(argument, ty, direction)?;
                found.is_lenient |= is_lenient(row, argument, ty);
            }
            found
                .parameters
                .push(parameter.map(|(_, ty, direction)| (ty, direction)));
        }
        Some(found)
    }

    /// The call's `T`.
    fn common_scalar(&self, row: &Builtin, pairs: &[Option<(Pattern, &Expr)>]) -> Option<Scalar> {
        let mut common: Option<Scalar> = None;
        for &(pattern, argument) in pairs.iter().flatten() {
            if pattern == Pattern::Destination {
                return row.scalars.choose(argument.ty.numeric()?.scalar);
            }
            if matches!(
                without_direction(pattern),
                Pattern::T | Pattern::TAs(_) | Pattern::Product
            ) {
                let scalar = self.scalar_of_argument(argument, row.scalars)?;
                common = Some(common.map_or(scalar, |common| common.combine(scalar)));
            }
        }
        let scalar = row.scalars.choose(common.unwrap_or(Scalar::F32))?;
        let gives_t = matches!(row.result, Pattern::T | Pattern::TAs(_) | Pattern::Product);
        Some(if gives_t { scalar } else { scalar.concrete() })
    }

    /// For a function of bits, an integer literal is unsigned unless it is negative.
    fn scalar_of_argument(&self, argument: &Expr, scalars: Scalars) -> Option<Scalar> {
        let scalar = argument.ty.numeric()?.scalar.plain();
        if scalar != Scalar::LiteralInt
            || !matches!(
                scalars,
                Scalars::Integers | Scalars::Integers32 | Scalars::Integers64
            )
        {
            return Some(scalar);
        }
        let value = self
            .evaluator()
            .scalar(argument)
            .map_or(0, |value| value.as_int());
        let is_wide =
            scalars == Scalars::Integers64 || !(i32::MIN.into()..=u32::MAX.into()).contains(&value);
        Some(match (value < 0, is_wide) {
            (true, false) => Scalar::I32,
            (true, true) => Scalar::I64,
            (false, false) => Scalar::U32,
            (false, true) => Scalar::U64,
        })
    }

    /// The type that a pattern stands for. `argument` is what is passed for it.
    fn pattern_type(
        &mut self,
        pattern: Pattern,
        bindings: &Bindings,
        argument: Option<Type>,
    ) -> Option<Type> {
        let Bindings {
            scalar,
            shape,
            receiver,
            chosen,
        } = *bindings;
        let numeric = |scalar, shape| Some(Type::from(Numeric::new(scalar, shape)));
        let kind = receiver.and_then(|object| object.kind.resource_kind());
        match pattern {
            Pattern::Void => Some(Type::Void),
            Pattern::T => numeric(scalar, shape),
            Pattern::TAs(shape) => numeric(scalar, shape),
            Pattern::Destination => {
                argument.filter(|ty| ty.numeric().is_some_and(|numeric| numeric.lanes() == 1))
            }
            Pattern::Like(scalar) => numeric(self.scalar_in_use(scalar), shape),
            Pattern::Fixed(scalar, shape) => numeric(self.scalar_in_use(scalar), shape),
            Pattern::Transposed => numeric(
                scalar,
                Shape::Matrix(shape.dimensions().1, shape.dimensions().0),
            ),
            Pattern::Product => None,
            Pattern::Out(inner) | Pattern::InOut(inner) | Pattern::Only(_, inner) => {
                self.pattern_type(*inner, bindings, argument)
            }
            Pattern::AnyStruct => argument
                .map(|ty| {
                    self.program
                        .types
                        .as_object(ty)
                        .map_or(ty, |object| object.element)
                })
                .filter(|ty| matches!(ty, Type::Struct(_))),
            Pattern::Ray => Some(self.built_in_struct(BuiltInStruct::RayDesc)),
            Pattern::Object(receivers) => self.object_parameter(receivers, argument?),
            Pattern::Chosen => chosen
                .or(argument.map(Type::concrete))
                .or(Some(Type::UINT))
                .filter(|&ty| !self.program.types.holds_objects(ty)),
            Pattern::Element => receiver.map(|object| object.element),
            Pattern::Gathered => numeric(
                self.program
                    .types
                    .flatten(receiver?.element)
                    .first()?
                    .numeric()?
                    .scalar,
                Shape::Vector(4),
            ),
            Pattern::Coordinates => numeric(Scalar::F32, Shape::of_lanes(kind?.coordinates())),
            Pattern::Gradient => numeric(
                Scalar::F32,
                Shape::of_lanes(kind?.coordinates() - usize::from(is_array(kind?))),
            ),
            Pattern::Location => {
                let has_level = Receivers::Sampled.contains(receiver?.kind);
                numeric(
                    Scalar::I32,
                    Shape::of_lanes(kind?.coordinates() + usize::from(has_level)),
                )
            }
            Pattern::Offset => numeric(Scalar::I32, Shape::of_lanes(kind?.offsets())),
            Pattern::Dimension(_) => Some(Type::UINT),
        }
    }

    /// Without 16-bit types, a row's `float16_t` stands for the nearest that there is.
    fn scalar_in_use(&self, scalar: Scalar) -> Scalar {
        match scalar {
            Scalar::F16 if !self.options.has_16_bit_types => Scalar::Min16Float,
            Scalar::I16 if !self.options.has_16_bit_types => Scalar::Min16Int,
            Scalar::U16 if !self.options.has_16_bit_types => Scalar::Min16Uint,
            _ => scalar,
        }
    }

    /// The type of a parameter that takes an object. An element of a heap becomes what is needed.
    fn object_parameter(&mut self, receivers: Receivers, argument: Type) -> Option<Type> {
        let object = self.program.types.as_object(argument)?;
        let kind = match (object.kind, receivers) {
            (ObjectKind::HeapSampler, Receivers::Sampler | Receivers::AnySampler) => {
                ObjectKind::SAMPLER
            }
            (ObjectKind::HeapSampler, Receivers::ComparisonSampler) => {
                ObjectKind::ComparisonSampler
            }
            (ObjectKind::HeapResource, Receivers::AccelerationStructure) => {
                ObjectKind::from_name("RaytracingAccelerationStructure")?
            }
            (kind, _) => return receivers.contains(kind).then_some(argument),
        };
        Some(self.program.types.object(Object { kind, ..object }))
    }
}

/// Whether an argument loses a dimension, or is an enum for a row that converts nothing.
fn is_lenient(row: &Builtin, argument: Type, parameter: Type) -> bool {
    let shape = |ty: Type| ty.numeric().map(|numeric| numeric.shape);
    match (shape(argument), shape(parameter)) {
        (Some(Shape::Vector(_) | Shape::Matrix(..)), Some(Shape::Scalar))
        | (Some(Shape::Matrix(..)), Some(Shape::Vector(_))) => true,
        _ => matches!(argument, Type::Enum(..)) && row.scalars.is_exact(),
    }
}

fn is_array(kind: ResourceKind) -> bool {
    use ResourceKind::{
        FeedbackTexture2DArray, Texture1DArray, Texture2DArray, Texture2DMSArray, TextureCubeArray,
    };
    matches!(
        kind,
        Texture1DArray
            | Texture2DArray
            | Texture2DMSArray
            | TextureCubeArray
            | FeedbackTexture2DArray
    )
}

/// Whether a method of this receiver has the parameter.
pub fn is_present(pattern: Pattern, receiver: Option<Object>) -> bool {
    let Some((object, kind)) =
        receiver.and_then(|object| Some((object.kind, object.kind.resource_kind()?)))
    else {
        return true;
    };
    // The faces of a cube are flat, though a direction picks one.
    let is_cube = kind.is_cube();
    match pattern {
        Pattern::Out(inner) => is_present(*inner, receiver),
        Pattern::Only(receivers, inner) => {
            receivers.contains(object) && is_present(*inner, receiver)
        }
        Pattern::Offset => kind.offsets() > 0,
        Pattern::Dimension(count) => kind.coordinates() - usize::from(is_cube) > count,
        _ => true,
    }
}

fn without_direction(pattern: Pattern) -> Pattern {
    match pattern {
        Pattern::Out(inner) | Pattern::InOut(inner) => *inner,
        other => other,
    }
}

fn direction(pattern: Pattern) -> Direction {
    match pattern {
        Pattern::Out(_) => Direction::Out,
        Pattern::InOut(_) | Pattern::Destination => Direction::InOut,
        _ => Direction::In,
    }
}

/// The call's shape: the least that its vectors or matrices have in common.
fn common_shape(shapes: Shapes, pairs: &[Option<(Pattern, &Expr)>]) -> Option<Shape> {
    let mut common = Shape::Scalar;
    for &(pattern, argument) in pairs.iter().flatten() {
        if matches!(without_direction(pattern), Pattern::T | Pattern::Like(_)) {
            common = match (common, argument.ty.numeric()?.shape) {
                (Shape::Scalar, shape) | (shape, Shape::Scalar) => shape,
                (Shape::Vector(left), Shape::Vector(right)) => Shape::Vector(left.min(right)),
                (Shape::Matrix(rows, columns), Shape::Matrix(other_rows, other_columns)) => {
                    Shape::Matrix(rows.min(other_rows), columns.min(other_columns))
                }
                _ => return None,
            };
        }
    }
    match (shapes, common) {
        (Shapes::All, _)
        | (Shapes::Vectors, Shape::Scalar | Shape::Vector(_))
        | (Shapes::Matrices, Shape::Matrix(..)) => Some(common),
        (Shapes::SquareMatrices, Shape::Matrix(rows, columns)) => {
            Some(Shape::Matrix(rows.min(columns), rows.min(columns)))
        }
        (Shapes::Matrices | Shapes::SquareMatrices, Shape::Scalar) => Some(Shape::Matrix(1, 1)),
        _ => None,
    }
}

/// The parameters and the result of `mul`. Inner dimensions that differ are cut to the smaller.
fn product_types(scalar: Scalar, arguments: &[Expr]) -> Option<(Vec<Option<Type>>, Type)> {
    use Shape::{Matrix, Vector};
    let (left, right) = (
        arguments[0].ty.numeric()?.shape,
        arguments[1].ty.numeric()?.shape,
    );
    let (left, right, result) = match (left, right) {
        (Shape::Scalar, other) | (other, Shape::Scalar) => (left, right, other),
        (Vector(length), Vector(other)) => (
            Vector(length.min(other)),
            Vector(length.min(other)),
            Shape::Scalar,
        ),
        (Vector(length), Matrix(rows, columns)) => (
            Vector(length.min(rows)),
            Matrix(length.min(rows), columns),
            Vector(columns),
        ),
        (Matrix(rows, columns), Vector(length)) => (
            Matrix(rows, length.min(columns)),
            Vector(length.min(columns)),
            Vector(rows),
        ),
        (Matrix(rows, inner), Matrix(other, columns)) => (
            Matrix(rows, inner.min(other)),
            Matrix(inner.min(other), columns),
            Matrix(rows, columns),
        ),
    };
    let ty = |shape| Type::from(Numeric::new(scalar, shape));
    Some((vec![Some(ty(left)), Some(ty(right))], ty(result)))
}
