//! Makes each access go to the arrays of its variable's layout.

use dxil::analysis::address::{Address, Offset, Term, gcd};
use dxil::analysis::bits::{Piece, read_bits};
use dxil::analysis::leaves::{Leaf, leaves, put_together, take_apart};
use ir::{Align, AtomicOp, BinaryOp, Builder, Flags, InstId, Op, TypeId, Value};
use opt::memory::access::{Place, Positions, accessed_type};
use source::{Code, Diagnostic, Result};

use super::atomics;
use super::cell::Cell;
use super::layout::{Column, Layout};
use super::variables::Access;

/// Rewrites one access. Without a layout, a store does nothing and a load gives zero.
pub fn access(builder: &mut Builder, access: &Access, layout: Option<&Layout>) -> Result<()> {
    let inst = access.inst;
    let (Some(layout), Some(place)) = (layout, Place::of(builder, inst)) else {
        let zero = builder.zero(builder.body[inst].ty);
        builder.body.replace(inst, zero);
        return Ok(());
    };
    let positions = access.positions.plus(layout.lead);
    let offset = if positions.period == 0 {
        Offset::default().plus(positions.start)
    } else {
        let address = Address::of(builder.module, builder.body, place.pointer);
        address.offset.plus(layout.lead as i32)
    };
    let target = Target {
        layout,
        offset,
        positions,
    };
    let ty = accessed_type(builder, inst);
    let leaves = leaves(builder.module, ty, builder.span)?;
    match builder.body[inst].op {
        Op::Load { .. } => {
            let parts: Vec<_> = leaves
                .iter()
                .map(|&leaf| target.load(builder, leaf))
                .collect();
            let whole = put_together(builder, ty, &mut parts.into_iter());
            builder.replace(inst, whole);
        }
        Op::Store { .. } => {
            let mut parts = Vec::new();
            take_apart(builder, builder.body.operand(inst, 0), &mut parts);
            for (&leaf, part) in leaves.iter().zip(parts) {
                target.store(builder, leaf, part);
            }
            builder.body.erase(inst);
        }
        _ => target.atomic(builder, inst, ty)?,
    }
    Ok(())
}

/// Where one access goes.
struct Target<'a> {
    layout: &'a Layout,
    offset: Offset,
    positions: Positions,
}

impl Target<'_> {
    fn load(&self, builder: &mut Builder, leaf: Leaf) -> Value {
        let size = builder.module.types.store_size(leaf.ty) as u32;
        let bytes = self.piece_bytes(leaf.offset, size);
        let mut pieces = Vec::new();
        for offset in (0..size).step_by(bytes as usize) {
            let cell = self.cell(builder, leaf.offset + offset, bytes);
            let mut value = cell.load_element(builder);
            if cell.shift.is_some() {
                let int = builder.module.types.int(bytes * 8);
                value = cell.part_of(builder, value, int);
            }
            let start = u64::from(offset) * 8;
            pieces.push(Piece { start, value });
        }
        read_bits(builder, &pieces, 0, leaf.ty)
    }

    fn store(&self, builder: &mut Builder, leaf: Leaf, value: Value) {
        let size = builder.module.types.store_size(leaf.ty) as u32;
        let bytes = self.piece_bytes(leaf.offset, size);
        let whole = [Piece { start: 0, value }];
        for offset in (0..size).step_by(bytes as usize) {
            let cell = self.cell(builder, leaf.offset + offset, bytes);
            let bits = read_bits(builder, &whole, u64::from(offset) * 8, cell.element);
            self.store_cell(builder, cell, bits);
        }
    }

    fn store_cell(&self, builder: &mut Builder, cell: Cell, bits: Value) {
        if cell.shift.is_none() {
            return cell.place.store(builder, 0, bits);
        }
        let patch = cell.patch(builder, bits);
        if self.layout.is_shared {
            // Another thread may be writing the element's other bytes.
            for (op, operand) in [(AtomicOp::And, patch.others), (AtomicOp::Or, patch.bits)] {
                let op = atomics::read_modify_write(op, cell.place.align);
                builder.emit(op, cell.element, &[cell.place.pointer, operand]);
            }
        } else {
            let old = cell.load_element(builder);
            let new = patch.apply(builder, old);
            cell.place.store(builder, 0, new);
        }
    }

    fn atomic(&self, builder: &mut Builder, inst: InstId, ty: TypeId) -> Result<()> {
        let size = builder.module.types.store_size(ty) as u32;
        if self.piece_bytes(0, size) != size {
            let message = "this atomic operation may lie across two elements of its variable";
            let help = "put the number at a multiple of its size";
            let error = Diagnostic::error(Code::Memory, message);
            return Err(error.at(builder.span).help(help).into());
        }
        let cell = self.cell(builder, 0, size);
        atomics::redirect(builder, inst, ty, cell)
    }

    /// The size of the pieces, each within one element, in which a scalar moves that has `size`
    /// bytes and lies `start` bytes into the access.
    fn piece_bytes(&self, start: u32, size: u32) -> u32 {
        let positions = self.positions.plus(start);
        let column = self.layout.column_at(positions.start as u32);
        let row_bytes = self.layout.row_bytes;
        let fills_column = size == column.bytes
            && positions.period.is_multiple_of(row_bytes)
            && positions.start as u32 % row_bytes == column.start;
        if fills_column {
            size
        } else {
            positions.common_divisor(gcd(size, row_bytes))
        }
    }

    /// The cell of `bytes` that lies `start` bytes into the access.
    fn cell(&self, builder: &mut Builder, start: u32, bytes: u32) -> Cell {
        let offset = self.offset.plus(start as i32);
        let positions = self.positions.plus(start);
        let column = self.layout.column_at(positions.start as u32);
        let element = self.layout.arrays[column.array].element;
        let shift = if bytes >= column.bytes {
            None
        } else if positions.period.is_multiple_of(column.bytes) {
            let byte = positions.start as u32 % column.bytes;
            Some(builder.int(element, (byte * 8).into()))
        } else {
            let offset = offset.emit(builder, 1);
            let byte = builder.binary_int(BinaryOp::And, offset, (column.bytes - 1).into());
            let bit = builder.binary_int(BinaryOp::Shl, byte, 3);
            Some(builder.resize(bit, element, false))
        };
        let place = Place {
            pointer: self.pointer(builder, &offset, column),
            align: Align::of(builder.module.types.alignment(element)),
            // What is still volatile is private to a thread, so nothing can observe it.
            flags: Flags::empty(),
        };
        Cell {
            place,
            element,
            bytes,
            shift,
        }
    }

    /// A pointer to the element of `column` in the row that holds byte `offset`.
    fn pointer(&self, builder: &mut Builder, offset: &Offset, column: Column) -> Value {
        let array = &self.layout.arrays[column.array];
        if array.ty == array.element {
            return array.base;
        }
        let mut row = self.row(builder, offset);
        let columns = array.columns as i32;
        for term in &mut row.terms {
            term.scale = term.scale.wrapping_mul(columns);
        }
        row.constant = row.constant.wrapping_mul(columns);
        let zero = builder.i32(0);
        let index = row.plus(column.rank as i32).emit(builder, 1);

        builder.address(array.ty, Flags::INBOUNDS, &[array.base, zero, index])
    }

    /// The number of the row that holds byte `offset`.
    fn row(&self, builder: &mut Builder, offset: &Offset) -> Offset {
        if let Some(row) = offset.divided(self.layout.row_bytes) {
            return row;
        }
        let index = offset.emit(builder, self.layout.row_bytes);
        let mut row = Offset::default();
        row.terms.push(Term { index, scale: 1 });
        row
    }
}
