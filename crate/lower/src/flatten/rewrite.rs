//! Declares the arrays of a layout, and makes accesses go to them.

use super::atomics;
use super::layout::{Column, Layout};
use super::variables::{Access, Variable};
use dxil::analysis::address::{Address, Offset, Term, gcd};
use dxil::analysis::bits::{Piece, read_bits, reinterpret};
use dxil::analysis::leaves::{Leaf, leaves, put_together, read_constant, take_apart};
use ir::*;
use opt::memory::access::{Place, Positions, accessed_type};
use source::{Code, Diagnostic, Result, Span, fail};

/// The global becomes the first array, and copies of it the others.
pub fn declare_globals(
    module: &mut Module,
    variable: &Variable,
    id: GlobalId,
    layout: &mut Layout,
) -> Result<()> {
    let mut global = module.globals[id].clone();
    let old = global.initializer;
    if variable.is_shared {
        (global.header.linkage, global.is_constant) = (Linkage::External, false);
    } else if old.is_some() {
        global.header.linkage = Linkage::Internal;
        global.is_constant |= !variable.is_written && !variable.is_pinned;
    }
    global.header.visibility = Visibility::Default;
    for number in 0..layout.arrays.len() {
        let array = &layout.arrays[number];
        (global.ty, global.header.align) =
            (array.ty, Align::of(module.types.alignment(array.element)));
        global.initializer = match old.filter(|_| !variable.is_shared) {
            Some(old) => Some(initializer(
                module,
                layout,
                number,
                old,
                global.header.span,
            )?),
            None => None,
        };
        if number == 0 {
            module.globals[id] = global.clone();
        } else {
            let other = module.add_global(global.clone());
            layout.arrays[number].base = module.global_address(other).into();
        }
    }
    Ok(())
}

/// What array `number` of the layout holds of the variable's initializer `old`.
pub fn initializer(
    module: &mut Module,
    layout: &Layout,
    number: usize,
    old: ConstId,
    span: Span,
) -> Result<ConstId> {
    if module.is_undefined(old) || module.is_zero(old) {
        return Ok(module.const_zero(layout.arrays[number].ty));
    }
    match rearranged(module, layout, number, old) {
        Some(new) => Ok(new),
        None => fail(Code::Memory, span, "DXIL cannot keep an address in memory"),
    }
}

fn rearranged(
    module: &mut Module,
    layout: &Layout,
    number: usize,
    old: ConstId,
) -> Option<ConstId> {
    let array = &layout.arrays[number];
    let is_number = |&member: &ConstId| {
        matches!(
            module.constants[member].kind,
            ConstKind::Int(_) | ConstKind::Float(_)
        )
    };
    let is_as_declared = layout.lead == 0
        && u64::from(layout.row_bytes) == module.types.size(array.element)
        && module.constants[old].ty == array.ty;
    if is_as_declared
        && matches!(&module.constants[old].kind, ConstKind::Aggregate(all) if all.iter().all(is_number))
    {
        return Some(old);
    }
    let mut elements = vec![module.const_zero(array.element); array.length as usize];
    for column in layout
        .columns
        .iter()
        .filter(|column| column.array == number)
    {
        let rows = elements
            .iter_mut()
            .skip(column.place as usize)
            .step_by(array.columns as usize);
        for (row, element) in (0..).zip(rows) {
            let start = row * u64::from(layout.row_bytes) + u64::from(column.start);
            // The lead is shorter than the first element, and holds nothing.
            let empty = u64::from(layout.lead).saturating_sub(start);
            let int = module.types.int((column.bytes - empty as u32) * 8);
            let read = read_constant(module, old, start + empty - u64::from(layout.lead), int)?;
            *element = module.const_bits(array.element, module.as_int(read)? << (empty * 8));
        }
    }
    Some(if array.ty == array.element {
        elements[0]
    } else {
        module.const_aggregate(array.ty, &elements)
    })
}

/// The alloca becomes the first array, and copies of it the others.
pub fn declare_locals(builder: &mut Builder, alloca: InstId, layout: &mut Layout) {
    let Inst { ty, name, .. } = builder.before(alloca).body[alloca];
    for (number, array) in layout.arrays.iter_mut().enumerate() {
        let op = Op::Alloca {
            allocated: array.ty,
            align: Align::of(builder.module.types.alignment(array.element)),
        };
        let local = if number == 0 {
            alloca
        } else {
            builder.insert(op, ty, Flags::empty(), &[])
        };
        builder.body.rewrite(
            local,
            &Inst {
                op,
                name,
                ..builder.body[local]
            },
        );
        array.base = local.into();
        builder.body.set_operands(local, &[]);
    }
}

/// Without a layout, a store does nothing and a load gives zero.
pub fn access(builder: &mut Builder, access: &Access, layout: Option<&Layout>) -> Result<()> {
    let Access {
        inst, positions, ..
    } = *access;
    let (Some(layout), Some(place)) = (layout, Place::of(builder, inst)) else {
        let zero = builder.zero(builder.body[inst].ty);
        builder.body.replace(inst, zero);
        return Ok(());
    };
    let positions = positions.plus(layout.lead);
    let offset = match positions.period {
        0 => Offset {
            constant: positions.start,
            ..Offset::default()
        },
        _ => Address::of(builder.module, builder.body, place.pointer)
            .offset
            .plus(layout.lead as i32),
    };
    let (target, ty) = (
        Target {
            layout,
            offset,
            positions,
        },
        accessed_type(builder, inst),
    );
    let (leaves, mut parts) = (leaves(builder.module, ty, builder.span)?, Vec::new());
    match builder.body[inst].op {
        Op::Load { .. } => {
            parts.extend(leaves.iter().map(|&leaf| target.load(builder, leaf)));
            let whole = put_together(builder, ty, &mut parts.into_iter());
            builder.replace(inst, whole);
        }
        Op::Store { .. } => {
            take_apart(builder, builder.body.operand(inst, 0), &mut parts);
            leaves
                .iter()
                .zip(parts)
                .for_each(|(&leaf, part)| target.store(builder, leaf, part));
            builder.body.erase(inst);
        }
        _ => {
            let bytes = builder.module.types.store_size(ty) as u32;
            if target.piece_bytes(&builder.module.types, Leaf { offset: 0, ty }) != bytes {
                let error = Diagnostic::error(
                    Code::Memory,
                    "this atomic operation may lie across two elements of its variable",
                );
                return Err(error
                    .at(builder.span)
                    .help("put the number at a multiple of its size")
                    .into());
            }
            let cell = target.cell(builder, 0, bytes);
            atomics::redirect(builder, inst, ty, cell)?;
        }
    }
    Ok(())
}

/// Where one access goes.
struct Target<'a> {
    layout: &'a Layout,
    offset: Offset,
    positions: Positions,
}

/// An element, or some bytes of one.
#[derive(Clone, Copy)]
pub struct Cell {
    pub place: Place,
    pub element: TypeId,
    bytes: u32,
    /// For a part of the element: its lowest bit.
    pub shift: Option<Value>,
}

impl Cell {
    /// Its bytes of the element `word`, as a `ty`.
    pub fn part_of(self, builder: &mut Builder, word: Value, ty: TypeId) -> Value {
        let lowered = self
            .shift
            .map_or(word, |shift| builder.binary(BinaryOp::LShr, word, shift));
        reinterpret(builder, lowered, ty)
    }

    /// An element that holds the low bytes of `value` in its bytes, and a mask of the others.
    pub fn in_place(self, builder: &mut Builder, value: Value) -> (Value, Value) {
        let (bits, mask) = (
            reinterpret(builder, value, self.element),
            builder.int(self.element, low_bits(self.bytes * 8)),
        );
        let bits = builder.binary(BinaryOp::And, bits, mask);
        let [bits, mask] = [bits, mask].map(|low| {
            self.shift
                .map_or(low, |shift| builder.binary(BinaryOp::Shl, low, shift))
        });
        (bits, builder.binary_int(BinaryOp::Xor, mask, u64::MAX))
    }
}

impl Target<'_> {
    /// The size of the pieces in which a leaf moves, each of which lies in one element.
    fn piece_bytes(&self, types: &Types, leaf: Leaf) -> u32 {
        let (bytes, positions) = (
            types.store_size(leaf.ty) as u32,
            self.positions.plus(leaf.offset),
        );
        let (column, row_bytes) = (
            self.layout.column_at(positions.start as u32),
            self.layout.row_bytes,
        );
        let fills_column = bytes == column.bytes
            && positions.period % row_bytes == 0
            && positions.start as u32 % row_bytes == column.start;
        if fills_column {
            bytes
        } else {
            positions.common_divisor(gcd(bytes, row_bytes))
        }
    }

    fn cell(&self, builder: &mut Builder, at: u32, bytes: u32) -> Cell {
        let (offset, positions) = (self.offset.plus(at as i32), self.positions.plus(at));
        let column = self.layout.column_at(positions.start as u32);
        let element = self.layout.arrays[column.array].element;
        let shift = (bytes < column.bytes).then(|| {
            if positions.period % column.bytes == 0 {
                return builder.int(element, (positions.start as u32 % column.bytes * 8).into());
            }
            let offset = offset.emit(builder, 1);
            let byte = builder.binary_int(BinaryOp::And, offset, (column.bytes - 1).into());
            let bit = builder.binary_int(BinaryOp::Shl, byte, 3);
            builder.resize(bit, element, false)
        });
        let (pointer, align) = (
            self.pointer(builder, &offset, column),
            Align::of(builder.module.types.alignment(element)),
        );
        // What is still volatile is private to a thread, so nothing can observe it.
        Cell {
            place: Place {
                pointer,
                align,
                flags: Flags::empty(),
            },
            element,
            bytes,
            shift,
        }
    }

    fn pointer(&self, builder: &mut Builder, offset: &Offset, column: Column) -> Value {
        let (array, row_bytes) = (&self.layout.arrays[column.array], self.layout.row_bytes);
        if array.ty == array.element {
            return array.base;
        }
        let mut row = offset.divided(row_bytes).unwrap_or_else(|| {
            let term = Term {
                index: offset.emit(builder, row_bytes),
                scale: 1,
            };
            Offset {
                constant: 0,
                terms: [term].into_iter().collect(),
            }
        });
        row.terms
            .iter_mut()
            .for_each(|term| term.scale = term.scale.wrapping_mul(array.columns as i32));
        row.constant = row.constant.wrapping_mul(array.columns as i32);
        let operands = [
            array.base,
            builder.i32(0),
            row.plus(column.place as i32).emit(builder, 1),
        ];
        let (op, ty, flags) = (
            Op::Gep { source: array.ty },
            builder.type_of(array.base),
            Flags::INBOUNDS,
        );
        match operands.iter().map(|operand| operand.as_const()).collect() {
            Some(operands) => builder
                .module
                .constant(
                    ty,
                    ConstKind::Expr {
                        op,
                        flags,
                        operands,
                    },
                )
                .into(),
            None => builder.insert(op, ty, flags, &operands).into(),
        }
    }

    fn load(&self, builder: &mut Builder, leaf: Leaf) -> Value {
        let (bytes, mut pieces) = (self.piece_bytes(&builder.module.types, leaf), Vec::new());
        for at in (0..builder.module.types.store_size(leaf.ty) as u32).step_by(bytes as usize) {
            let cell = self.cell(builder, leaf.offset + at, bytes);
            let mut value = cell
                .place
                .load(
                    builder,
                    Leaf {
                        offset: 0,
                        ty: cell.element,
                    },
                )
                .into();
            if cell.shift.is_some() {
                let piece = builder.module.types.int(bytes * 8);
                value = cell.part_of(builder, value, piece);
            }
            pieces.push(Piece {
                start: u64::from(at) * 8,
                value,
            });
        }
        read_bits(builder, &pieces, 0, leaf.ty)
    }

    fn store(&self, builder: &mut Builder, leaf: Leaf, value: Value) {
        let bytes = self.piece_bytes(&builder.module.types, leaf);
        for at in (0..builder.module.types.store_size(leaf.ty) as u32).step_by(bytes as usize) {
            let cell @ Cell { place, element, .. } = self.cell(builder, leaf.offset + at, bytes);
            let bits = read_bits(
                builder,
                &[Piece { start: 0, value }],
                u64::from(at) * 8,
                element,
            );
            if cell.shift.is_none() {
                place.store(builder, 0, bits);
                continue;
            }
            let (bits, others) = cell.in_place(builder, bits);
            if self.layout.is_shared {
                // Another thread may be writing the element's other bytes.
                for (op, operand) in [(AtomicOp::And, others), (AtomicOp::Or, bits)] {
                    let op = Op::AtomicRmw {
                        op,
                        align: place.align,
                        atomic: Atomic::SEQ_CST,
                    };
                    builder.emit(op, element, &[place.pointer, operand]);
                }
            } else {
                let old = place.load(
                    builder,
                    Leaf {
                        offset: 0,
                        ty: element,
                    },
                );
                let kept = builder.binary(BinaryOp::And, old.into(), others);
                let new = builder.binary(BinaryOp::Or, kept, bits);
                place.store(builder, 0, new);
            }
        }
    }
}
