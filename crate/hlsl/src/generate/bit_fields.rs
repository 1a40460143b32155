//! Reads and writes bit-fields within the integers that hold them.

use ir::{BinaryOp, Value};
use source::Result;

use super::generator::Generator;
use super::place::{Place, Storage};
use crate::program::Expr;
use crate::types::numeric::Shape;
use crate::types::scalar::Scalar;
use crate::types::table::{BitRange, Type};

impl<'p> Generator<'_, 'p> {
    /// The integer that holds a bit-field, as a place of the unsigned type of its width.
    pub fn bit_unit(unit: &Place, scalar: Scalar) -> (Place, Scalar) {
        let integer = scalar.in_buffer().unsigned().unwrap_or(Scalar::U32);
        (
            unit.part(Type::scalar(integer), unit.storage.clone()),
            integer,
        )
    }

    pub fn load_bits(&mut self, unit: &Place, bits: BitRange, scalar: Scalar) -> Result<Value> {
        let (unit, integer) = Self::bit_unit(unit, scalar);
        let all = self.load(&unit)?;
        let spare = integer.bits() - bits.width;
        let at_top = self
            .builder
            .binary_int(BinaryOp::Shl, all, (spare - bits.shift).into());
        let shift = if scalar.is_signed() {
            BinaryOp::AShr
        } else {
            BinaryOp::LShr
        };
        let value = self.builder.binary_int(shift, at_top, spare.into());
        Ok(self.convert_scalars(value, integer, scalar))
    }

    pub fn store_bits(
        &mut self,
        unit: &Place,
        bits: BitRange,
        scalar: Scalar,
        value: Value,
    ) -> Result<()> {
        let (unit, integer) = Self::bit_unit(unit, scalar);
        let mask = ir::low_bits(bits.width);
        let old = self.load(&unit)?;
        let others = self
            .builder
            .binary_int(BinaryOp::And, old, !(mask << bits.shift));
        let value = self.convert_scalars(value, scalar, integer);
        let cut = self.builder.binary_int(BinaryOp::And, value, mask);
        let own = self
            .builder
            .binary_int(BinaryOp::Shl, cut, bits.shift.into());
        let new = self.builder.binary(BinaryOp::Or, others, own);
        self.store(&unit, new)
    }

    /// A cast between a scalar and a type with bit-fields, if this is one. As in DXC it moves whole
    /// integers, which is how shaders pack and unpack them.
    pub fn cast_of_bit_fields(&mut self, operand: &'p Expr, ty: Type) -> Result<Option<Place>> {
        let is_scalar = |ty: Type| {
            ty.numeric()
                .is_some_and(|numeric| numeric.shape == Shape::Scalar)
        };
        if is_scalar(operand.ty) && self.types.holds_bit_fields(ty) {
            let scalar = self.evaluate(operand)?;
            let components = self.components(&scalar)?;
            let whole = self.temporary(ty);
            self.for_each_leaf(&whole, &mut |this, leaf| {
                this.store_components(&Self::whole_integer(leaf), &components)
            })?;
            return Ok(Some(whole));
        }
        if is_scalar(ty) && self.types.holds_bit_fields(operand.ty) {
            let whole = self.evaluate(operand)?;
            let mut first = None;
            self.for_each_leaf(&whole, &mut |_, leaf| {
                first.get_or_insert_with(|| Self::whole_integer(leaf));
                Ok(())
            })?;
            let components = self.components(&first.unwrap_or(whole))?;
            let value = self.assemble_value(ty, &mut components.into_iter())?;
            return Ok(Some(Place::register(ty, value)));
        }
        Ok(None)
    }

    /// The integer that holds a place, if that is a bit-field, and else the place itself.
    fn whole_integer(leaf: &Place) -> Place {
        match (&leaf.storage, leaf.ty.numeric()) {
            (Storage::Bits(unit, _), Some(numeric)) => Self::bit_unit(unit, numeric.scalar).0,
            _ => leaf.clone(),
        }
    }
}
