//! One element of a flat array, or some bytes of one.

use dxil::analysis::bits::reinterpret;
use dxil::analysis::leaves::Leaf;
use ir::{BinaryOp, Builder, TypeId, Value, low_bits};
use opt::memory::access::Place;

#[derive(Clone, Copy)]
pub struct Cell {
    pub place: Place,
    pub element: TypeId,
    pub bytes: u32,
    /// The lowest bit of the cell, if it is only a part of the element.
    pub shift: Option<Value>,
}

/// A value that has been moved to its cell's bytes of an element.
pub struct Patch {
    /// The value's bits, with zeros around them.
    pub bits: Value,
    /// A mask of the element's other bytes.
    pub others: Value,
}

impl Cell {
    pub fn load_element(self, builder: &mut Builder) -> Value {
        let whole = Leaf {
            offset: 0,
            ty: self.element,
        };
        self.place.load(builder, whole).into()
    }

    /// The cell's bytes of `element`, as a `ty`.
    pub fn part_of(self, builder: &mut Builder, element: Value, ty: TypeId) -> Value {
        let lowered = self.shifted(builder, BinaryOp::LShr, element);
        reinterpret(builder, lowered, ty)
    }

    /// Moves the low bytes of `value` to the cell's bytes.
    pub fn patch(self, builder: &mut Builder, value: Value) -> Patch {
        let bits = reinterpret(builder, value, self.element);
        let mask = builder.int(self.element, low_bits(self.bytes * 8));
        let bits = builder.binary(BinaryOp::And, bits, mask);
        let bits = self.shifted(builder, BinaryOp::Shl, bits);
        let mask = self.shifted(builder, BinaryOp::Shl, mask);
        let others = builder.binary_int(BinaryOp::Xor, mask, u64::MAX);
        Patch { bits, others }
    }

    fn shifted(self, builder: &mut Builder, op: BinaryOp, value: Value) -> Value {
        match self.shift {
            Some(shift) => builder.binary(op, value, shift),
            None => value,
        }
    }
}

impl Patch {
    pub fn apply(self, builder: &mut Builder, element: Value) -> Value {
        let kept = builder.binary(BinaryOp::And, element, self.others);
        builder.binary(BinaryOp::Or, kept, self.bits)
    }
}
