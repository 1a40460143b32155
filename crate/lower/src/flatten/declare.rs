//! Declares the arrays of a layout, and rearranges initializers to fit them.

use dxil::analysis::leaves::read_constant;
use ir::{Align, Builder, ConstId, Flags, GlobalId, Inst, InstId, Linkage, Module, Op, Visibility};
use source::{Code, Result, Span, fail};

use super::layout::{Column, Layout};
use super::variables::Variable;

/// The global becomes the first array, and copies of it the others.
pub fn global_arrays(
    module: &mut Module,
    variable: &Variable,
    id: GlobalId,
    layout: &mut Layout,
) -> Result<()> {
    let mut template = module.globals[id].clone();
    template.header.visibility = Visibility::Default;
    if variable.is_shared {
        template.header.linkage = Linkage::External;
        template.is_constant = false;
        template.initializer = None;
    } else if template.initializer.is_some() {
        template.header.linkage = Linkage::Internal;
        template.is_constant |= !variable.is_written && !variable.escapes;
    }
    for number in 0..layout.arrays.len() {
        let array = &layout.arrays[number];
        let mut global = template.clone();
        global.ty = array.ty;
        global.header.align = Align::of(module.types.alignment(array.element));
        if let Some(old) = template.initializer {
            let new = initializer(module, layout, number, old, global.header.span)?;
            global.initializer = Some(new);
        }
        if number == 0 {
            module.globals[id] = global;
        } else {
            let copy = module.add_global(global);
            layout.arrays[number].base = module.global_address(copy).into();
        }
    }
    Ok(())
}

/// The alloca becomes the first array, and copies of it the others.
pub fn local_arrays(builder: &mut Builder, alloca: InstId, layout: &mut Layout) {
    let Inst { ty, name, .. } = builder.before(alloca).body[alloca];
    if !layout.keeps_bytes_in_place() {
        builder.body.forget_value(alloca);
    }
    for (number, array) in layout.arrays.iter_mut().enumerate() {
        let op = Op::Alloca {
            allocated: array.ty,
            align: Align::of(builder.module.types.alignment(array.element)),
        };
        if number == 0 {
            builder.body.set_op(alloca, op);
            builder.body.set_operands(alloca, &[]);
        } else {
            let copy = builder.insert(op, ty, Flags::empty(), &[]);
            builder.body.set_name(copy, name);
            array.base = copy.into();
        }
    }
}

/// What array `number` of the layout holds of the variable's initializer `old`.
pub fn initializer(
    module: &mut Module,
    layout: &Layout,
    number: usize,
    old: ConstId,
    span: Span,
) -> Result<ConstId> {
    let array = &layout.arrays[number];
    if module.is_undefined(old) || module.is_zero(old) {
        return Ok(module.const_zero(array.ty));
    }
    let mut elements = vec![module.const_zero(array.element); array.length as usize];
    for column in &layout.columns {
        if column.array != number {
            continue;
        }
        let indices = (column.rank..array.length).step_by(array.columns as usize);
        for (row, index) in (0..).zip(indices) {
            let Some(bits) = read_cell(module, layout, old, row, column) else {
                return fail(Code::Memory, span, "DXIL cannot keep an address in memory");
            };
            elements[index as usize] = module.const_bits(array.element, bits);
        }
    }
    if array.ty == array.element {
        return Ok(elements[0]);
    }
    Ok(module.const_aggregate(array.ty, &elements))
}

/// The bits of `constant` in one row of a column, unless they are part of an address.
fn read_cell(
    module: &mut Module,
    layout: &Layout,
    constant: ConstId,
    row: u64,
    column: &Column,
) -> Option<u64> {
    let start = row * u64::from(layout.row_bytes) + u64::from(column.start);
    // The lead is shorter than the first element, and holds nothing.
    let lead = u64::from(layout.lead);
    let empty_bytes = lead.saturating_sub(start);
    let int = module.types.int((column.bytes - empty_bytes as u32) * 8);
    let bits = read_constant(module, constant, start + empty_bytes - lead, int)?;
    Some(module.as_int(bits)? << (empty_bytes * 8))
}
