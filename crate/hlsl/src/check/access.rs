//! Checks the expressions that name a part of something, and whether that may be written.

use dxil::ResourceKind;
use source::{Code, Span};

use super::state::{Checked, Checker, error, refuse};
use crate::builtins::signature::Receivers;
use crate::constant::Constant;
use crate::options::Edition;
use crate::program::{Expr, ExprKind, GlobalKind, Variable};
use crate::syntax::tree::{self, ExprKind as Syntax, Modifiers, Name, Path};
use crate::types::numeric::{Lanes, Numeric, Shape};
use crate::types::object::ObjectKind;
use crate::types::scalar::Scalar;
use crate::types::table::{Object, Type};

impl<'a> Checker<'a> {
    pub fn member_access(
        &mut self,
        object: &'a tree::Expr<'a>,
        member: &'a Path<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let object = self.expression(object)?;
        let object = self.contents(object);
        let name = member.last.name;
        match object.ty {
            Type::Numeric(numeric) => self.swizzle(object, numeric, name, span),
            Type::Struct(id) => {
                self.require_complete(object.ty, object.span)?;
                let scope = self.qualifier(member)?.or(self.struct_scopes[id]);
                match self.resolve_segment(scope, &member.last)? {
                    Some(symbol) => self.symbol_value(symbol, Some(object), name.text, span),
                    None => Err(self.undefined(scope, name).into()),
                }
            }
            _ => self.length(&object, name, span),
        }
    }

    /// `.Length`, which patches have, and in HLSL 2016 arrays.
    fn length(&self, object: &Expr, name: Name, span: Span) -> Checked<Expr> {
        let types = &self.program.types;
        let length = match object.ty {
            Type::Array(id) if self.options.edition == Edition::Hlsl2016 => types[id].length,
            Type::Object(id)
                if matches!(
                    types[id].kind,
                    ObjectKind::InputPatch | ObjectKind::OutputPatch
                ) =>
            {
                Some(types[id].number)
            }
            _ => None,
        };
        match length {
            Some(length) if name.text == "Length" => Ok(Expr::constant(
                Constant::Int(length.into()),
                Type::UINT,
                span,
            )),
            _ => refuse(
                Code::Undefined,
                name.span,
                format!(
                    "`{}` has no member `{}`",
                    self.name_of(object.ty),
                    name.text
                ),
            ),
        }
    }

    /// What a `ConstantBuffer` holds. Any other value stays as it is.
    pub fn contents(&self, value: Expr) -> Expr {
        match self.program.types.as_object(value.ty) {
            Some(object) if object.kind.holds_constants() => {
                let span = value.span;
                Expr::new(ExprKind::Contents(value), object.element, span)
            }
            _ => value,
        }
    }

    fn swizzle(&self, whole: Expr, numeric: Numeric, name: Name, span: Span) -> Checked<Expr> {
        let lanes = match numeric.shape {
            Shape::Matrix(rows, columns) => matrix_lanes(name.text, rows, columns),
            shape => vector_lanes(name.text, shape.lanes()),
        };
        let Some(lanes) = lanes.filter(|lanes| (1..=4).contains(&lanes.len())) else {
            return refuse(
                Code::Undefined,
                name.span,
                format!(
                    "`{}` has no components `{}`",
                    self.name_of(whole.ty),
                    name.text
                ),
            );
        };
        let ty = numeric.with_shape(Shape::of_lanes(lanes.len())).into();
        Ok(self.folded(Expr::new(ExprKind::Swizzle(whole, lanes), ty, span)))
    }

    pub fn subscript(
        &mut self,
        whole: &'a tree::Expr<'a>,
        index: &'a tree::Expr<'a>,
        span: Span,
    ) -> Checked<Expr> {
        if let Some(kind) = self.descriptor_heap(whole) {
            return self.heap_element(kind, index, span);
        }
        let (mut whole, level) = self.subscripted(whole)?;
        self.spell_out(&mut whole);
        let index = self.expression(index)?;
        let types = &self.program.types;
        let (element, length) = match whole.ty {
            Type::Struct(_) => return self.call_operator("[]", whole, vec![index], span),
            Type::Array(id) => (types[id].element, types[id].length),
            Type::Numeric(
                numeric @ Numeric {
                    shape: Shape::Vector(length),
                    ..
                },
            ) => (Type::scalar(numeric.scalar), Some(length.into())),
            Type::Numeric(
                numeric @ Numeric {
                    shape: Shape::Matrix(rows, columns),
                    ..
                },
            ) => (Type::vector(numeric.scalar, columns), Some(rows.into())),
            Type::Object(id)
                if matches!(
                    types[id].kind,
                    ObjectKind::InputPatch | ObjectKind::OutputPatch
                ) =>
            {
                (types[id].element, Some(types[id].number))
            }
            Type::Object(id) => return self.resource_element(whole, types[id], index, level, span),
            other => {
                return refuse(
                    Code::Type,
                    span,
                    format!("a `{}` cannot be indexed", self.name_of(other)),
                );
            }
        };
        let index = self.index_value(index)?;
        if let (Some(length), Some(constant)) = (length, self.evaluator().scalar(&index))
            && constant.as_int() >= length.into()
            && matches!(
                whole.ty,
                Type::Numeric(Numeric {
                    shape: Shape::Vector(_),
                    ..
                })
            )
        {
            return refuse(
                Code::Type,
                index.span,
                format!("this index is outside the `{}`", self.name_of(whole.ty)),
            );
        }
        Ok(self.folded(Expr::new(ExprKind::Index(whole, index), element, span)))
    }

    /// What is indexed, and the level if that is `texture.mips[level]` or `texture.sample[index]`.
    fn subscripted(&mut self, syntax: &'a tree::Expr<'a>) -> Checked<(Expr, Option<Expr>)> {
        if let Syntax::Index(member, level) = &*syntax.kind
            && let Syntax::Member(texture, name) = &*member.kind
            && let Some(name @ ("mips" | "sample")) = name.as_word()
        {
            let texture = self.expression(texture)?;
            let receivers = if name == "mips" {
                Receivers::Sampled
            } else {
                Receivers::Multisampled
            };
            if self
                .program
                .types
                .as_object(texture.ty)
                .is_some_and(|object| receivers.contains(object.kind))
            {
                let level = self.expression(level)?;
                return Ok((texture, Some(self.index_value(level)?)));
            }
        }
        Ok((self.expression(syntax)?, None))
    }

    fn index_value(&mut self, index: Expr) -> Checked<Expr> {
        if index.ty.numeric().is_none_or(|numeric| numeric.lanes() > 1) {
            return refuse(
                Code::Type,
                index.span,
                format!(
                    "an index must be a scalar, and this is a `{}`",
                    self.name_of(index.ty)
                ),
            );
        }
        let span = index.span;
        self.cast(index, Type::UINT, span)
    }

    fn resource_element(
        &mut self,
        resource: Expr,
        object: Object,
        index: Expr,
        level: Option<Expr>,
        span: Span,
    ) -> Checked<Expr> {
        let count = match object.kind.resource_kind() {
            _ if Receivers::Indexed.contains(object.kind) => 1,
            Some(kind) if Receivers::Loaded.contains(object.kind) => {
                ResourceKind::coordinates(kind)
            }
            _ => {
                return refuse(
                    Code::Type,
                    span,
                    format!("a `{}` cannot be indexed", self.name_of(resource.ty)),
                );
            }
        };
        let coordinates = self.convert(
            index,
            Numeric::new(Scalar::U32, Shape::of_lanes(count)).into(),
        )?;
        let element = ExprKind::Element {
            resource,
            coordinates,
            level,
        };
        Ok(Expr::new(element, object.element, span))
    }

    fn descriptor_heap(&self, syntax: &tree::Expr) -> Option<ObjectKind> {
        let Syntax::Path(path) = &*syntax.kind else {
            return None;
        };
        let kind = match path.last.name.text {
            "ResourceDescriptorHeap" => ObjectKind::HeapResource,
            "SamplerDescriptorHeap" => ObjectKind::HeapSampler,
            _ => return None,
        };
        self.find(None, path.last.name.text)
            .is_none()
            .then_some(kind)
    }

    fn heap_element(
        &mut self,
        kind: ObjectKind,
        index: &'a tree::Expr<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let index = self.expression(index)?;
        let index = self.index_value(index)?;
        let ty = self.program.types.object(Object {
            kind,
            element: Type::Void,
            number: 0,
            is_globally_coherent: false,
        });
        Ok(Expr::new(ExprKind::HeapElement(index), ty, span))
    }

    /// The local or global of which an expression names a part.
    fn root_variable(&mut self, expr: &Expr) -> Option<&mut Variable> {
        match *expr.root().kind {
            ExprKind::Local(id) => {
                Some(&mut self.program.functions[self.position.function?].locals[id])
            }
            ExprKind::Global(id) => Some(&mut self.program.globals[id].variable),
            _ => None,
        }
    }

    /// Notes that the variable may change.
    pub fn note_written(&mut self, expr: &Expr) {
        if let Some(variable) = self.root_variable(expr) {
            variable.is_written = true;
        }
    }

    /// Fails unless the expression names something that may be written.
    pub fn require_writable(&mut self, target: &Expr) -> Checked<()> {
        let span = target.span;
        let mut part = target;
        while let ExprKind::Field(whole, _)
        | ExprKind::Index(whole, _)
        | ExprKind::Swizzle(whole, _) = &*part.kind
        {
            if let ExprKind::Swizzle(_, lanes) = &*part.kind
                && (1..lanes.len()).any(|index| lanes[..index].contains(&lanes[index]))
            {
                return refuse(
                    Code::Type,
                    span,
                    "a swizzle that repeats a component cannot be written",
                );
            }
            part = whole;
        }
        match &*part.kind {
            ExprKind::Global(id)
                if matches!(self.program.globals[*id].kind, GlobalKind::Uniform(_)) =>
            {
                let message = format!(
                    "`{}` comes from the application, and cannot be written",
                    self.program.globals[*id].variable.name
                );
                Err(error(Code::Type, span, message)
                    .help("declare it `static`, or write a copy")
                    .into())
            }
            ExprKind::Element { resource, .. } => match self.program.types.as_object(resource.ty) {
                Some(object) if object.kind.is_writable() => Ok(()),
                _ => refuse(
                    Code::Type,
                    span,
                    format!("a `{}` cannot be written", self.name_of(resource.ty)),
                ),
            },
            // These give their target, which was found writable.
            ExprKind::Assign(..)
            | ExprKind::Update {
                gives_old_value: false,
                ..
            } => Ok(()),
            _ => match self.root_variable(target) {
                Some(variable) if variable.modifiers.contains(Modifiers::CONST) => {
                    let error = error(
                        Code::Type,
                        span,
                        format!("`{}` is `const`, and cannot be written", variable.name),
                    );
                    Err(error.note(variable.span, "it is declared here").into())
                }
                Some(variable) => {
                    variable.is_written = true;
                    Ok(())
                }
                None => refuse(
                    Code::Type,
                    span,
                    "this is no variable, so it cannot be written",
                ),
            },
        }
    }
}

fn vector_lanes(letters: &str, length: u8) -> Option<Lanes> {
    ["xyzw", "rgba"].into_iter().find_map(|set| {
        let lane = |letter| set[..length.into()].find(letter).map(|lane| lane as u8);
        letters.chars().map(lane).collect()
    })
}

/// The lanes of `_m00_m12`, which counts from 0, or of `_11_23`, which counts from 1.
fn matrix_lanes(text: &str, rows: u8, columns: u8) -> Option<Lanes> {
    let lane = |element: &str| {
        let (row, column) = match *element.as_bytes() {
            [b'm', row, column] => (row.checked_sub(b'0')?, column.checked_sub(b'0')?),
            [row, column] => (row.checked_sub(b'1')?, column.checked_sub(b'1')?),
            _ => return None,
        };
        (row < rows && column < columns).then(|| row * columns + column)
    };
    text.strip_prefix('_')?.split('_').map(lane).collect()
}
