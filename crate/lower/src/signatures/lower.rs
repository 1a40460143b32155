//! Turns each access into one operation for each of its scalars.

use dxil::shader_info::Signatures;
use dxil::{ComponentType, DxOp, SignatureElement};
use ir::{BinaryOp, Builder, CastOp, FuncId, IntPredicate, Module, Type, TypeId, Value};
use source::Result;

use super::access::Access;
use super::direction::Direction;
use super::elements::{Route, Routes, Target};
use super::error::error;

pub fn rewrite(
    builder: &mut Builder,
    accesses: &[Access],
    routes: &Routes,
    signatures: &Signatures,
    target: Target,
) -> Result<()> {
    for access in accesses {
        let signature = access.direction.signature() as usize;
        let Some(&route) = routes[signature].get(access.id) else {
            return Err(error(access.span, "the signature has no such element").into());
        };
        if let Some(fault) = fault(builder.module, access, route, &signatures[signature]) {
            return Err(error(access.span, fault).into());
        }

        let op = match (route, access.direction) {
            (Route::Operation(op), _) => op,
            (_, Direction::Input) => DxOp::LoadInput,
            (_, Direction::Output) => DxOp::StoreOutput,
        };
        let callee = op.declare(builder.module, overload(access), target.has_native_16_bit);
        let mut scalars = Scalars {
            access,
            route,
            op,
            callee,
            next_row: 0,
        };
        builder.before(access.call);
        if let (Direction::Output, &[.., value]) =
            (access.direction, builder.body.call_args(access.call))
        {
            // The value is read again here, since the load that made it may have been replaced.
            scalars.visit(builder, builder.type_of(value), Some(value));
            builder.body.erase(access.call);
        } else {
            let loaded = scalars.visit(builder, builder.body[access.call].ty, None);
            builder.replace(access.call, loaded);
        }
        builder.check_growth()?;
    }
    Ok(())
}

/// The type of the operations' values, which carry a `bool` in 32 bits.
fn overload(access: &Access) -> TypeId {
    match access.scalar {
        TypeId::I1 => TypeId::I32,
        scalar => scalar,
    }
}

/// Why the access does not fit what its route leads to, if it does not.
fn fault(
    module: &Module,
    access: &Access,
    route: Route,
    elements: &[SignatureElement],
) -> Option<&'static str> {
    let (component_type, rows, columns) = match route {
        Route::Operation(_) => (ComponentType::U32, 1, 1),
        Route::Element(id) => (
            elements[id].component_type,
            elements[id].rows,
            elements[id].columns,
        ),
        Route::ElementPerRow { first, rows } => (
            elements[first].component_type,
            rows,
            elements[first].columns,
        ),
    };
    let bits = match component_type {
        ComponentType::I1 => 32,
        other => other.bits(),
    };
    let scalar = overload(access);
    let row = access.constant_row(module);
    if component_type.is_float() != scalar.is_float()
        || module.types.scalar_bits(scalar) != Some(bits)
    {
        Some("the value is not of its element's type")
    } else if row.unwrap_or(0).saturating_add(access.rows) > rows
        || access.column + access.columns > columns
    {
        Some("the value reaches outside its element")
    } else if row.is_none() && matches!(route, Route::ElementPerRow { .. }) {
        Some("a render target cannot be chosen at run time")
    } else {
        None
    }
}

/// Walks the scalars of one access's value, in the order of their rows and columns.
struct Scalars<'a> {
    access: &'a Access,
    route: Route,
    op: DxOp,
    callee: FuncId,
    /// The row of the next scalar, counted from the access's first.
    next_row: u32,
}

impl Scalars<'_> {
    /// Stores `stored`, or without it loads a value of type `ty`. Gives that value.
    fn visit(&mut self, builder: &mut Builder, ty: TypeId, stored: Option<Value>) -> Value {
        let mut members = Vec::new();
        for index in 0..builder.module.types.member_count(ty).unwrap_or(1) as u32 {
            let member = stored.map(|whole| builder.extract(whole, index));
            if let Type::Array { element, .. } = builder.module.types[ty] {
                members.push(self.visit(builder, element, member));
                continue;
            }
            let column = index % self.access.columns;
            members.push(self.scalar(builder, self.access.column + column, member));
            if column + 1 == self.access.columns {
                self.next_row += 1;
            }
        }
        stored.unwrap_or_else(|| builder.compose(ty, &members))
    }

    fn scalar(&self, builder: &mut Builder, column: u32, stored: Option<Value>) -> Value {
        let is_bool = self.access.scalar == TypeId::I1;
        let mut arguments = vec![builder.i32(self.op as u32)];
        if let Some((id, row)) = self.element_and_row(builder) {
            // A load's last operand is a vertex, which these two stages do not choose.
            let last = match stored {
                Some(value) if is_bool => builder.cast(CastOp::ZExt, value, TypeId::I32),
                Some(value) => value,
                None => builder.undef(TypeId::I32),
            };
            arguments.extend([
                builder.i32(id),
                row,
                builder.int(TypeId::I8, column.into()),
                last,
            ]);
        }
        let result = builder.call(self.callee, &arguments);
        if is_bool && stored.is_none() {
            builder.icmp_int(IntPredicate::Ne, result, 0)
        } else {
            result
        }
    }

    /// The id and the row of the next scalar, unless an operation of its own reads it.
    fn element_and_row(&self, builder: &mut Builder) -> Option<(u32, Value)> {
        let first_row = self.access.constant_row(builder.module);
        Some(
            match (self.route, first_row.map(|row| row + self.next_row)) {
                (Route::Operation(_), _) => return None,
                (Route::ElementPerRow { first, .. }, row) => {
                    (first as u32 + row.unwrap_or(0), builder.i32(0))
                }
                (Route::Element(id), Some(row)) => (id as u32, builder.i32(row)),
                (Route::Element(id), None) => {
                    let mut row = builder.body.operand(self.access.call, 1);
                    if self.next_row > 0 {
                        row = builder.binary_int(BinaryOp::Add, row, self.next_row.into());
                    }
                    (id as u32, row)
                }
            },
        )
    }
}
