//! From a type as it is written to the type that it names.

use source::{Code, Setting, Span, limits};

use super::scopes::Symbol;
use super::state::{Checked, Checker, error, refuse};
use crate::options::MatrixOrder;
use crate::program::TemplateValue;
use crate::syntax::tree::{self, BaseType, Dimension, Modifiers, Path, TypeName};
use crate::types::numeric::{Norm, Numeric, Shape};
use crate::types::scalar::Scalar;
use crate::types::spelling::{BuiltInType, built_in_type, with_16_bit_types};
use crate::types::table::Type;

/// The keywords that a typedef passes on to what is declared with it.
pub const INHERITED: Modifiers = Modifiers::CONST
    .union(Modifiers::PRECISE)
    .union(Modifiers::ROW_MAJOR)
    .union(Modifiers::COLUMN_MAJOR);

impl<'a> Checker<'a> {
    pub fn type_of(&mut self, name: &'a TypeName<'a>) -> Checked<Type> {
        self.type_with_modifiers(name).map(|(ty, _)| ty)
    }

    /// The type, and the keywords written with it or with its typedef.
    pub fn type_with_modifiers(&mut self, name: &'a TypeName<'a>) -> Checked<(Type, Modifiers)> {
        let (ty, modifiers) = self.type_to_name(name)?;
        if !modifiers.contains(Modifiers::TYPEDEF) {
            self.complete(ty, name.span)?;
        }
        Ok((ty, modifiers))
    }

    /// A type of which there is no value yet. If it is an instance, it may still lack its members.
    pub fn type_to_name(&mut self, name: &'a TypeName<'a>) -> Checked<(Type, Modifiers)> {
        let (base, inherited) = self.nested(name.span, |this| match &name.base {
            BaseType::Named(path) => this.named_type(path),
            BaseType::Unsigned(signed) => Ok((
                this.unsigned_type(signed.as_ref(), name.span)?,
                Modifiers::empty(),
            )),
            BaseType::Of(expr) => Ok((this.expression(expr)?.ty.concrete(), Modifiers::empty())),
            BaseType::Struct(definition) => Ok((this.struct_type(definition)?, Modifiers::empty())),
            BaseType::Enum(definition) => {
                Ok((this.enum_type(definition, name.span)?, Modifiers::empty()))
            }
        })?;
        let orders = Modifiers::ROW_MAJOR | Modifiers::COLUMN_MAJOR;
        let overridden = if name.modifiers.intersects(orders) {
            orders
        } else {
            Modifiers::empty()
        };
        let mut modifiers = name.modifiers | (inherited - overridden);
        // The pragma counts as a keyword, so a typedef keeps it.
        modifiers |= match name.default_order {
            Some(MatrixOrder::RowMajor) if !modifiers.intersects(orders) => Modifiers::ROW_MAJOR,
            Some(MatrixOrder::ColumnMajor) if !modifiers.intersects(orders) => {
                Modifiers::COLUMN_MAJOR
            }
            _ => Modifiers::empty(),
        };
        let stored = self.apply_modifiers(base, modifiers, name)?;
        Ok((
            self.array_of(stored, &name.dimensions, name.span)?,
            modifiers,
        ))
    }

    /// Applies the keywords that say how memory holds a value.
    fn apply_modifiers(
        &mut self,
        ty: Type,
        modifiers: Modifiers,
        name: &TypeName,
    ) -> Checked<Type> {
        let types = &mut self.program.types;
        let innermost = match types.innermost(ty) {
            Type::Numeric(mut numeric) => {
                if matches!(numeric.shape, Shape::Matrix(..)) {
                    numeric.order = match modifiers {
                        _ if modifiers.contains(Modifiers::ROW_MAJOR) => MatrixOrder::RowMajor,
                        _ if modifiers.contains(Modifiers::COLUMN_MAJOR) => {
                            MatrixOrder::ColumnMajor
                        }
                        _ => self.options.matrix_order,
                    };
                }
                if modifiers.intersects(Modifiers::UNORM | Modifiers::SNORM) {
                    if !numeric.scalar.is_float() {
                        return refuse(
                            Code::Type,
                            name.span,
                            "only a float can be `unorm` or `snorm`",
                        );
                    }
                    numeric.norm = if modifiers.contains(Modifiers::UNORM) {
                        Norm::Unsigned
                    } else {
                        Norm::Signed
                    };
                }
                numeric.into()
            }
            Type::Object(id) if modifiers.contains(Modifiers::GLOBALLYCOHERENT) => {
                let mut object = types[id];
                if !object.kind.is_writable() {
                    return refuse(
                        Code::Type,
                        name.span,
                        "only a writable resource can be `globallycoherent`",
                    );
                }
                object.is_globally_coherent = true;
                types.object(object)
            }
            _ => return Ok(ty),
        };
        Ok(types.with_innermost(ty, innermost))
    }

    fn named_type(&mut self, path: &'a Path<'a>) -> Checked<(Type, Modifiers)> {
        let name = path.last.name;
        match (self.resolve(path)?, built_in_type(name.text)) {
            (Some(Symbol::Type(ty, modifiers)), _) => Ok((ty, modifiers)),
            (Some(_), _) => refuse(
                Code::Type,
                name.span,
                format!("`{}` is not a type", name.text),
            ),
            (None, Some(built_in)) => {
                let arguments =
                    self.template_values(path.last.arguments.as_deref().unwrap_or_default())?;
                self.complete_values(&arguments, name.span)?;
                Ok((
                    self.built_in(built_in, &arguments, name.span)?,
                    Modifiers::empty(),
                ))
            }
            (None, None) => Err(self.undefined(None, name).into()),
        }
    }

    fn built_in(
        &mut self,
        built_in: BuiltInType,
        arguments: &[TemplateValue],
        span: Span,
    ) -> Checked<Type> {
        let is_template = matches!(
            built_in,
            BuiltInType::Vector | BuiltInType::Matrix | BuiltInType::Object(_)
        );
        if !is_template && !arguments.is_empty() {
            return refuse(Code::Template, span, "this type takes no arguments");
        }
        Ok(match built_in {
            BuiltInType::Void => Type::Void,
            BuiltInType::String => Type::String,
            BuiltInType::Numeric(scalar, shape) => {
                Numeric::new(self.available_scalar(scalar, span)?, shape).into()
            }
            BuiltInType::Vector => {
                let (element, [length]) = numeric_arguments(arguments, span)?;
                Numeric {
                    shape: Shape::Vector(length),
                    ..element
                }
                .into()
            }
            BuiltInType::Matrix => {
                let (element, [rows, columns]) = numeric_arguments(arguments, span)?;
                Numeric {
                    shape: Shape::Matrix(rows, columns),
                    ..element
                }
                .into()
            }
            BuiltInType::Object(kind) => self.object_type(kind, arguments, span)?,
            BuiltInType::Effect => {
                return refuse(
                    Code::Type,
                    span,
                    "the types of effect files are only for variables, which are ignored",
                );
            }
            BuiltInType::Subobject => {
                return refuse(
                    Code::Type,
                    span,
                    "a subobject can only be a global outside namespaces",
                );
            }
            BuiltInType::Struct(which) => self.built_in_struct(which),
        })
    }

    pub fn available_scalar(&self, scalar: Scalar, span: Span) -> Checked<Scalar> {
        if self.options.has_16_bit_types {
            return Ok(with_16_bit_types(scalar));
        }
        if matches!(scalar, Scalar::F16 | Scalar::I16 | Scalar::U16) {
            let error = error(
                Code::Type,
                span,
                format!("`{}` needs 16-bit types", scalar.name()),
            );
            return Err(error
                .help("enable them, with shader model 6.2 or later")
                .suggest(Setting::Enable16BitTypes, None)
                .into());
        }
        Ok(scalar)
    }

    fn unsigned_type(&mut self, signed: Option<&'a Path<'a>>, span: Span) -> Checked<Type> {
        let Some(path) = signed else {
            return Ok(Type::UINT);
        };
        if let (Type::Numeric(numeric), _) = self.named_type(path)?
            && let Some(unsigned) = numeric.scalar.unsigned()
        {
            return Ok(numeric.with_scalar(unsigned).into());
        }
        refuse(Code::Type, span, "only an integer can be `unsigned`")
    }

    /// Arrays of `element`, with the first dimension outermost.
    pub fn array_of(
        &mut self,
        element: Type,
        dimensions: &'a [Dimension<'a>],
        span: Span,
    ) -> Checked<Type> {
        let mut ty = element;
        for dimension in dimensions.iter().rev() {
            self.require_complete(ty, span)?;
            let length = dimension
                .as_ref()
                .map(|length| self.array_length(length))
                .transpose()?;
            ty = self.program.types.array(ty, length);
            self.check_size(ty, span)?;
        }
        Ok(ty)
    }

    fn array_length(&mut self, length: &'a tree::Expr<'a>) -> Checked<u32> {
        match u32::try_from(self.integer_constant(length)?) {
            Ok(length @ 1..) => Ok(length),
            _ => refuse(
                Code::Type,
                length.span,
                "an array's length must be positive, and fit in 32 bits",
            ),
        }
    }

    pub fn check_size(&self, ty: Type, span: Span) -> Checked<()> {
        let types = &self.program.types;
        let summary = types.summary(ty);
        // Two more levels are the rows and columns of a matrix.
        if summary.depth + 2 >= limits::NESTING {
            return refuse(
                Code::Limit,
                span,
                format!("this type nests more than {} deep", limits::NESTING - 3),
            );
        }
        if summary.fields > limits::TYPE_PARTS {
            let message = format!("this type has more than {} fields", limits::TYPE_PARTS);
            return refuse(Code::Limit, span, message);
        }
        let is_resource_range = matches!(types.innermost(ty), Type::Object(_));
        if summary.components > limits::HLSL_COMPONENTS && !is_resource_range {
            return refuse(
                Code::Limit,
                span,
                format!(
                    "this type has more than {} components",
                    limits::HLSL_COMPONENTS
                ),
            );
        }
        Ok(())
    }

    /// Counts a value whose components are spelled out one by one, and fails past the limit.
    pub fn count_listed(&mut self, ty: Type, span: Span) -> Checked<()> {
        let components = self.program.types.components(ty);
        self.listed_components = self.listed_components.saturating_add(components);
        if self.listed_components <= limits::HLSL_LISTED_COMPONENTS {
            return Ok(());
        }
        let message = format!(
            "lists, casts and constants have more than {} components in all",
            limits::HLSL_LISTED_COMPONENTS
        );
        refuse(Code::Limit, span, message)
    }

    /// Fails unless a value can have this type.
    pub fn require_complete(&mut self, ty: Type, span: Span) -> Checked<()> {
        self.complete(ty, span)?;
        let types = &self.program.types;
        let message = match ty {
            Type::Void => "a value cannot be `void`".into(),
            Type::Struct(id) if types[id].summary.is_none() => {
                format!("`{}` is not defined yet", types.name(ty))
            }
            Type::Array(id) if types[id].length.is_none() => "this array needs a length".into(),
            _ => return Ok(()),
        };
        refuse(Code::Type, span, message)
    }
}

/// The arguments of `vector` or `matrix`, which default to `float` and 4.
fn numeric_arguments<const COUNT: usize>(
    arguments: &[TemplateValue],
    span: Span,
) -> Checked<(Numeric, [u8; COUNT])> {
    let element = match arguments.first() {
        None => Numeric::new(Scalar::F32, Shape::Scalar),
        Some(&TemplateValue::Type(Type::Numeric(element), _)) if element.shape == Shape::Scalar => {
            element
        }
        Some(_) => {
            return refuse(
                Code::Template,
                span,
                "the elements of a vector or a matrix must be scalars",
            );
        }
    };
    if arguments.len() > COUNT + 1 {
        return refuse(
            Code::Template,
            span,
            "this type is given too many arguments",
        );
    }
    let mut dimensions = [4; COUNT];
    for (dimension, argument) in dimensions.iter_mut().zip(arguments.iter().skip(1)) {
        let &TemplateValue::Integer(length @ 1..=4) = argument else {
            return refuse(
                Code::Template,
                span,
                "a vector or a matrix has 1 to 4 rows and columns before shader model 6.9",
            );
        };
        *dimension = length as u8;
    }
    Ok((element, dimensions))
}
