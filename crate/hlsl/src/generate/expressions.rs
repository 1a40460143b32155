//! Generates expressions.

use ir::{TypeId, Value};
use source::{Code, Result};

use super::generator::Generator;
use super::place::{Place, Space, Storage};
use crate::operator::BinaryOperator;
use crate::options::Edition;
use crate::program::{Expr, ExprKind};
use crate::types::numeric::{Numeric, Shape};
use crate::types::scalar::Scalar;
use crate::types::table::Type;

impl<'p> Generator<'_, 'p> {
    /// The value of an expression that is no struct or array.
    pub fn value(&mut self, expr: &'p Expr) -> Result<Value> {
        let place = self.evaluate(expr)?;
        self.builder.span = expr.span;
        self.load(&place)
    }

    /// Runs an expression, and gives where its result is. A variable's result is the variable.
    pub fn evaluate(&mut self, expr: &'p Expr) -> Result<Place> {
        let outer = std::mem::replace(&mut self.builder.span, expr.span);
        let place = self.evaluate_kind(expr)?;
        self.builder.span = outer;
        Ok(place)
    }

    /// Loads an operand, and leaves the span at the expression that it is part of.
    fn operand(&mut self, expr: &'p Expr) -> Result<Value> {
        let outer = self.builder.span;
        let value = self.value(expr)?;
        self.builder.span = outer;
        Ok(value)
    }

    /// The result of an expression that has none.
    pub fn nothing(&mut self, ty: Type) -> Place {
        Place::register(ty, self.builder.undef(TypeId::I32))
    }

    pub fn numeric(&self, ty: Type) -> Result<Numeric> {
        ty.numeric()
            .map_or_else(|| self.refuse(Code::Type, "this must be a number"), Ok)
    }

    /// This recurses as deep as the source nests, on a JavaScript engine's small stack. Its larger
    /// callees are `#[inline(never)]`, so that its frame stays small.
    fn evaluate_kind(&mut self, expr: &'p Expr) -> Result<Place> {
        let ty = expr.ty;
        let value = match &*expr.kind {
            ExprKind::Constant(lanes) => self.constant(lanes, self.numeric(ty)?.scalar),
            ExprKind::String(_) => return Ok(self.nothing(ty)),
            // A variable that its own initializer names has no value yet.
            ExprKind::Local(id) => {
                return Ok(self.locals[*id]
                    .clone()
                    .unwrap_or_else(|| self.temporary(ty)));
            }
            ExprKind::Global(id) => return Ok(self.global(*id)),
            ExprKind::Field(whole, index) => {
                let whole = self.evaluate(whole)?;
                return self.field(&whole, *index);
            }
            // As in DXC, an array's index runs before the array does.
            ExprKind::Index(whole, index) if whole.ty.is_aggregate() => {
                let index = self.operand(index)?;
                let whole = self.evaluate(whole)?;
                return self.element(&whole, index);
            }
            ExprKind::Index(whole, index) => {
                let whole = self.evaluate(whole)?;
                let index = self.operand(index)?;
                return self.element(&whole, index);
            }
            ExprKind::Swizzle(whole, lanes) => {
                let whole = self.evaluate(whole)?;
                return Ok(self.swizzle(&whole, lanes, ty));
            }
            ExprKind::Element {
                resource,
                coordinates,
                level,
            } => return self.subscript(resource, coordinates, level.as_ref()),
            ExprKind::Contents(buffer) => {
                let buffer = self.evaluate(buffer)?;
                return self.contents(&buffer, ty);
            }
            ExprKind::HeapElement(index) => self.operand(index)?,
            ExprKind::Convert(operand) => self.conversion(operand, ty)?,
            ExprKind::Compose(parts) => return self.compose(parts, expr),
            ExprKind::Unary(operator, operand) => {
                let operand = self.operand(operand)?;
                self.unary(*operator, self.numeric(ty)?.scalar, operand)
            }
            ExprKind::Binary(operator, left, right) => {
                let scalar = self.numeric(left.ty)?.scalar;
                let (left, right) = (self.operand(left)?, self.operand(right)?);
                self.binary(*operator, scalar, left, right)
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                return self.conditional(condition, [then, otherwise], ty);
            }
            // From HLSL 2021 on this is `select`, whose arguments run as those of any call.
            ExprKind::Select(condition, then, otherwise)
                if self.unit.options.edition >= Edition::Hlsl2021 =>
            {
                let otherwise = self.operand(otherwise)?;
                let then = self.operand(then)?;
                let condition = self.operand(condition)?;
                self.builder.select(condition, then, otherwise)
            }
            ExprKind::Select(condition, then, otherwise) => {
                let (condition, then, otherwise) = (
                    self.operand(condition)?,
                    self.operand(then)?,
                    self.operand(otherwise)?,
                );
                self.builder.select(condition, then, otherwise)
            }
            ExprKind::Assign(target, value) => return self.assignment(target, value),
            ExprKind::Update {
                operator,
                target,
                operand,
                scalar,
                gives_old_value,
            } => {
                let (old, new) = self.update(*operator, target, operand, *scalar)?;
                return Ok(if *gives_old_value { old } else { new });
            }
            ExprKind::Call(function, arguments) => return self.call(*function, arguments),
            ExprKind::Builtin(builtin, arguments) => return self.builtin(builtin, arguments, ty),
            ExprKind::Sequence(all) => {
                return all
                    .iter()
                    .try_fold(self.nothing(ty), |_, next| self.evaluate(next));
            }
            ExprKind::Initialize(id, value) => return self.local(*id, Some(value)),
        };
        Ok(Place::register(ty, value))
    }

    fn conversion(&mut self, operand: &'p Expr, to: Type) -> Result<Value> {
        let value = self.operand(operand)?;
        match (operand.ty.numeric(), to.numeric()) {
            (Some(from), Some(to)) => Ok(self.convert(value, from, to)),
            _ => self.heap_handle(value, to),
        }
    }

    #[inline(never)]
    fn compose(&mut self, parts: &'p [Expr], whole: &'p Expr) -> Result<Place> {
        let ty = whole.ty;
        if ty.is_aggregate()
            && let Some(components) = self.evaluator().components(whole)
        {
            let constant = self.stored_constant(&components, ty);
            return Ok(self.constant_table(constant, ty));
        }
        if parts.is_empty() && self.types.as_object(ty).is_some() {
            let query = self.temporary(ty);
            self.allocate_ray_queries(&query)?;
            return Ok(query);
        }
        if let [only] = parts
            && let Some(place) = self.cast_of_bit_fields(only, ty)?
        {
            return Ok(place);
        }
        let mut components = Vec::new();
        for part in parts {
            let place = self.evaluate(part)?;
            components.extend(self.components(&place)?);
        }
        if !ty.is_aggregate() {
            return Ok(Place::register(
                ty,
                self.assemble_value(ty, &mut components.into_iter().cycle())?,
            ));
        }
        let place = self.temporary(ty);
        self.store_components(&place, &components)?;
        Ok(place)
    }

    #[inline(never)]
    fn conditional(
        &mut self,
        condition: &'p Expr,
        operands: [&'p Expr; 2],
        ty: Type,
    ) -> Result<Place> {
        let condition = self.operand(condition)?;
        let blocks = [self.block("cond.true"), self.block("cond.false")];
        let end = self.block("cond.end");
        self.builder.branch_if(condition, blocks[0], blocks[1]);
        let result = if ty.is_aggregate() {
            self.temporary(ty)
        } else {
            self.nothing(ty)
        };
        let mut incoming = Vec::new();
        for (block, operand) in blocks.into_iter().zip(operands) {
            self.enter(block);
            match ty {
                Type::Void => drop(self.evaluate(operand)?),
                _ if ty.is_aggregate() => self.assign(&result, operand)?,
                _ => incoming.push((self.operand(operand)?, self.current_block())),
            }
            self.builder.branch(end);
        }
        self.enter(end);
        let Some(&(first, _)) = incoming.first() else {
            return Ok(result);
        };
        let phi = self.builder.phi(end, self.builder.type_of(first));
        for (value, block) in incoming {
            self.builder.body.add_incoming(phi, value, block);
        }
        Ok(Place::register(ty, phi.into()))
    }

    /// Evaluates an expression into a place of its type.
    pub fn assign(&mut self, target: &Place, value: &'p Expr) -> Result<()> {
        let source = self.evaluate(value)?;
        self.copy(target, &source)
    }

    /// Runs an expression. A number is loaded at once, so that later code cannot change it.
    pub fn snapshot(&mut self, expr: &'p Expr) -> Result<Place> {
        if expr.ty.is_aggregate() || self.types.is_port(expr.ty) {
            return self.evaluate(expr);
        }
        Ok(Place::register(expr.ty, self.operand(expr)?))
    }

    /// Runs both sides of an assignment in DXC's order: the value first, unless the target is a matrix
    /// or an aggregate.
    fn both_sides(&mut self, target: &'p Expr, value: &'p Expr) -> Result<(Place, Place)> {
        let shape = target.ty.numeric().map(|numeric| numeric.shape);
        if target.ty.is_aggregate() || matches!(shape, Some(Shape::Matrix(..))) {
            return Ok((self.evaluate(target)?, self.snapshot(value)?));
        }
        let source = self.snapshot(value)?;
        Ok((self.evaluate(target)?, source))
    }

    #[inline(never)]
    fn assignment(&mut self, target: &'p Expr, value: &'p Expr) -> Result<Place> {
        if let ExprKind::Compose(cast) = &*target.kind {
            let source = self.snapshot(value)?;
            let components = self.components(&source)?;
            let whole = self.evaluate(&cast[0])?;
            self.store_first_components(&whole, &components)?;
            return Ok(source);
        }
        let (target, source) = self.both_sides(target, value)?;
        self.copy(&target, &source)?;
        Ok(assigned(target, source))
    }

    /// Gives the target's value before and after.
    #[inline(never)]
    fn update(
        &mut self,
        operator: BinaryOperator,
        target: &'p Expr,
        operand: &'p Expr,
        scalar: Scalar,
    ) -> Result<(Place, Place)> {
        let own = self.numeric(target.ty)?.scalar;
        let (place, operand) = self.both_sides(target, operand)?;
        let operand = self.load(&operand)?;
        let old = self.load(&place)?;
        let widened = self.convert_scalars(old, own, scalar);
        let result = self.binary(operator, scalar, widened, operand);
        let new = self.convert_scalars(result, scalar, own);
        self.store(&place, new)?;
        let [old, new] = [old, new].map(|value| Place::register(target.ty, value));
        Ok((old, assigned(place, new)))
    }
}

/// The result of an assignment. A variable is itself, and can be written again. Other memory is
/// not read back, but for a bit-field, which keeps only a part of the value.
fn assigned(target: Place, value: Place) -> Place {
    match target.storage {
        Storage::Memory(_, Space::Private) | Storage::Bits(..) => target,
        _ => value,
    }
}
