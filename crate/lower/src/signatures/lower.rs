//! Turns each access into one operation for each of its scalars.

use super::access::Access;
use super::pack::Route;
use super::{Target, error};
use dxil::{DxOp, SignatureElement};
use ir::{BinaryOp, Builder, CastOp, FuncId, IntPredicate, Type, TypeId, Value};
use source::Result;

pub fn rewrite(
    builder: &mut Builder,
    accesses: &[Access],
    routes: &[Vec<Route>; 2],
    elements: &[Vec<SignatureElement>; 2],
    target: Target,
) -> Result<()> {
    for access in accesses {
        let route = *routes[access.side]
            .get(access.id)
            .ok_or_else(|| error(access.span, "the signature has no such element"))?;
        let scalar = if access.scalar == TypeId::I1 {
            TypeId::I32
        } else {
            access.scalar
        };
        let (op, rows, columns, is_of_type) = match route {
            Route::Operation(op) => (op, 1, 1, scalar == TypeId::I32),
            Route::Element(first) | Route::ElementPerRow { first, .. } => {
                let SignatureElement {
                    rows,
                    columns,
                    component_type: ty,
                    ..
                } = elements[access.side][first];
                let rows = if let Route::ElementPerRow { rows, .. } = route {
                    rows
                } else {
                    rows
                };
                let is_of_type = ty.is_float() == scalar.is_float()
                    && builder.module.types.scalar_bits(scalar) == Some(ty.bits());
                (
                    [DxOp::LoadInput, DxOp::StoreOutput][access.side],
                    rows,
                    columns,
                    is_of_type,
                )
            }
        };
        let row = access.constant_row(builder.module);
        let fault = match route {
            _ if !is_of_type => "the value is not of its element's type",
            _ if row.unwrap_or(0).saturating_add(access.rows) > rows
                || access.column + access.columns > columns =>
            {
                "the value reaches outside its element"
            }
            Route::ElementPerRow { .. } if row.is_none() => {
                "a render target cannot be chosen at run time"
            }
            _ => "",
        };
        if !fault.is_empty() {
            return Err(error(access.span, fault).into());
        }

        let callee = op.declare(builder.module, scalar, target.has_native_16_bit);
        let mut scalars = Scalars {
            access,
            route,
            op,
            callee,
            next_row: 0,
        };
        builder.before(access.call);
        if access.side == 1 {
            // The value is read again here, since the load that made it may have been replaced.
            let value = builder.body.call_args(access.call).last().copied();
            scalars.visit(
                builder,
                builder.type_of(value.unwrap_or(access.call.into())),
                value,
            );
            builder.body.erase(access.call);
        } else {
            let loaded = scalars.visit(builder, builder.body[access.call].ty, None);
            builder.replace(access.call, loaded);
        }
        builder.check_growth()?;
    }
    Ok(())
}

struct Scalars<'a> {
    access: &'a Access,
    route: Route,
    op: DxOp,
    callee: FuncId,
    /// Counted from the access's first.
    next_row: u32,
}

impl Scalars<'_> {
    /// Stores `stored`, or without it loads a value of type `ty`. Gives that value.
    fn visit(&mut self, builder: &mut Builder, ty: TypeId, stored: Option<Value>) -> Value {
        let mut members = Vec::new();
        for index in 0..builder.module.types.member_count(ty).unwrap_or(1) as u32 {
            let member = stored.map(|whole| builder.extract(whole, index));
            members.push(match builder.module.types[ty] {
                Type::Array { element, .. } => self.visit(builder, element, member),
                _ => {
                    let column = index % self.access.columns;
                    let scalar = self.scalar(builder, self.access.column + column, member);
                    self.next_row += u32::from(column + 1 == self.access.columns);
                    scalar
                }
            });
        }
        stored.unwrap_or_else(|| builder.compose(ty, &members))
    }

    fn scalar(&mut self, builder: &mut Builder, column: u32, stored: Option<Value>) -> Value {
        let is_bool = self.access.scalar == TypeId::I1;
        let mut arguments = vec![builder.i32(self.op as u32)];
        let known_row = self
            .access
            .constant_row(builder.module)
            .map(|row| row + self.next_row);
        let place = match (self.route, known_row) {
            (Route::Operation(_), _) => None,
            (Route::ElementPerRow { first, .. }, row) => {
                Some((first as u32 + row.unwrap_or(0), builder.i32(0)))
            }
            (Route::Element(id), Some(row)) => Some((id as u32, builder.i32(row))),
            (Route::Element(id), None) => {
                let first = builder.body.operand(self.access.call, 1);
                let row = if self.next_row == 0 {
                    first
                } else {
                    builder.binary_int(BinaryOp::Add, first, self.next_row.into())
                };
                Some((id as u32, row))
            }
        };
        if let Some((id, row)) = place {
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
}
