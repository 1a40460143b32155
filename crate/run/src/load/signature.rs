//! The slots of inputs, outputs and system values, and the steps that read and write them.

use std::ops::Range;

use super::function::Function;
use super::loader::{Loader, unsupported};
use crate::arithmetic;
use crate::kernel::Types;
use crate::pipeline::Format;
use crate::scalar::{I32, Scalar};
use crate::shader::{Component, Evaluation, Step, ThreadValue};
use crate::signature::{self, Semantic, Varying};
use crate::slot::Slot;
use dxil::{DxOp, Entry, Interpolation, SemanticKind, SignatureElement, SignatureKind};
use ir::{TypeId, Value};
use source::{Result, limits};

/// Direct3D's limit on the rows of a signature.
const MOST_ROWS: u32 = 32;

impl Loader<'_> {
    pub fn declare_signatures(&mut self, entry: &Entry) -> Result<()> {
        (self.shader.inputs, self.elements.inputs) =
            self.declare_signature(entry.signature(SignatureKind::Input))?;
        (self.shader.outputs, self.elements.outputs) =
            self.declare_signature(entry.signature(SignatureKind::Output))?;
        Ok(())
    }

    fn declare_signature(
        &mut self,
        elements: &[SignatureElement],
    ) -> Result<(Vec<Varying>, Vec<Range<usize>>)> {
        let mut varyings = Vec::new();
        let mut rows_of_elements = Vec::new();
        for element in elements {
            let first = varyings.len();
            let fits =
                (1..=MOST_ROWS).contains(&element.rows) && (1..=4).contains(&element.columns);
            if !fits
                || first > limits::RUN_SIGNATURE_ROWS
                || element.indices.len() != element.rows as usize
            {
                return unsupported(format!(
                    "the signature element `{}` has a shape that Direct3D refuses",
                    element.name
                ));
            }
            let format = Format::of_component(element.component_type);
            for (row, &index) in (0..).zip(&element.indices) {
                let register = [
                    (element.start_row as u32).wrapping_add(row),
                    element.start_column as u32,
                ];
                varyings.push(Varying {
                    semantic: Semantic {
                        name: element.name.clone(),
                        index,
                    },
                    kind: element.kind,
                    format,
                    ty: format.scalar(),
                    columns: element.columns,
                    interpolation: element.interpolation,
                    register: element.is_allocated().then_some(register),
                    slot: self.new_slots(element.columns as usize),
                    used_columns: 0,
                });
            }
            rows_of_elements.push(first..varyings.len());
        }
        Ok((varyings, rows_of_elements))
    }

    /// The slot of a system value that an operation reads. It is an input like any other to the
    /// stage.
    pub fn system_value(&mut self, kind: SemanticKind) -> Slot {
        if signature::find(&self.shader.inputs, kind).is_none() {
            let slot = self.new_slots(1);
            self.shader.inputs.push(Varying {
                semantic: Semantic {
                    name: kind.name().into(),
                    index: 0,
                },
                kind,
                format: Format::U32,
                ty: I32,
                columns: 1,
                interpolation: Interpolation::Constant,
                register: None,
                slot,
                used_columns: 0,
            });
        }
        let Some(input) = self
            .shader
            .inputs
            .iter_mut()
            .find(|input| input.kind == kind)
        else {
            return 0;
        };
        input.used_columns |= 1;
        input.slot
    }

    fn thread_value(&mut self, value: ThreadValue) -> Slot {
        if let Some(&(_, slot)) = self
            .shader
            .thread_values
            .iter()
            .find(|(known, _)| *known == value)
        {
            return slot;
        }
        let slot = self.new_slots(1);
        self.shader.thread_values.push((value, slot));
        slot
    }
}

impl Function<'_, '_> {
    /// Reads one of the values that place a thread in its dispatch.
    pub fn read_thread_value(&mut self, op: DxOp, arguments: &[Value]) -> Result<Slot> {
        let axis = arguments
            .first()
            .map_or(Some(0), |&axis| self.module.as_int(axis));
        let Some(axis) = axis.map(|axis| axis.min(2) as usize) else {
            return unsupported(format!("the component of {} is no constant", op.name()));
        };
        let slot = self.loader.thread_value(match op {
            DxOp::ThreadId => ThreadValue::InDispatch(axis),
            DxOp::GroupId => ThreadValue::Group(axis),
            DxOp::ThreadIdInGroup => ThreadValue::InGroup(axis),
            _ => ThreadValue::IndexInGroup,
        });
        Ok(self.copy_to_new(slot, 1))
    }

    /// `LoadInput` and the operations that evaluate an attribute. The arguments start with element,
    /// row and column.
    pub fn read_input(
        &mut self,
        op: DxOp,
        result_type: TypeId,
        arguments: &[Value],
    ) -> Result<Slot> {
        let (component, fixed_slot) = self.component(SignatureKind::Input, arguments)?;
        let types = Types {
            from: self.loader.shader.inputs[component.rows.start].ty,
            to: self.scalar(result_type)?,
        };
        let at = match op {
            DxOp::EvalSnapped => {
                Evaluation::Offset([self.slot(arguments[3])?, self.slot(arguments[4])?])
            }
            DxOp::AttributeAtVertex => Evaluation::Vertex(self.slot(arguments[3])?),
            // A pixel has one sample, so that and its centroid lie at its centre.
            _ => Evaluation::Centre,
        };
        let slot = match (at, fixed_slot) {
            (Evaluation::Centre, Some(slot)) => slot,
            _ => {
                let result = self.loader.new_slots(1);
                self.push(Step::ReadInput {
                    component,
                    at,
                    result,
                });
                result
            }
        };
        Ok(self.convert(slot, types))
    }

    pub fn write_output(&mut self, arguments: &[Value]) -> Result<()> {
        let (component, fixed_slot) = self.component(SignatureKind::Output, arguments)?;
        let types = Types {
            from: self.scalar_of(arguments[3])?,
            to: self.loader.shader.outputs[component.rows.start].ty,
        };
        let value = self.slot(arguments[3])?;
        let value = self.convert(value, types);
        match fixed_slot {
            Some(slot) => self.copy(value, slot, 1),
            None => self.push(Step::WriteOutput { component, value }),
        }
        Ok(())
    }

    /// What an element, a row and a column name, and its slot if that is known before the shader
    /// runs.
    fn component(
        &mut self,
        signature: SignatureKind,
        arguments: &[Value],
    ) -> Result<(Component, Option<Slot>)> {
        let row_slot = self.slot(arguments[1])?;
        let column_slot = self.slot(arguments[2])?;
        let [element, row, column] =
            [0, 1, 2].map(|position| self.module.as_int(arguments[position]));
        let (elements, varyings) = match signature {
            SignatureKind::Input => (&self.loader.elements.inputs, &mut self.loader.shader.inputs),
            _ => (
                &self.loader.elements.outputs,
                &mut self.loader.shader.outputs,
            ),
        };
        let Some(rows) = element
            .and_then(|element| elements.get(usize::try_from(element).ok()?))
            .cloned()
        else {
            return unsupported(format!(
                "the shader uses an element that its {} signature lacks",
                signature.name()
            ));
        };
        let mut fixed_slot = None;
        for (this_row, varying) in (0..).zip(&mut varyings[rows.clone()]) {
            for this_column in 0..varying.columns {
                if row.is_none_or(|row| row == this_row)
                    && column.is_none_or(|column| column == u64::from(this_column))
                {
                    varying.used_columns |= 1 << this_column;
                    fixed_slot = row.and(column).map(|_| varying.slot + this_column);
                }
            }
        }
        Ok((
            Component {
                rows,
                row: row_slot,
                column: column_slot,
            },
            fixed_slot,
        ))
    }

    /// An operation's overload may be narrower or wider than its element.
    fn convert(&mut self, value: Slot, types: Types) -> Slot {
        match (types.from, types.to) {
            (from, to) if from.bits() == to.bits() => value,
            (Scalar::Int(_), _) | (_, Scalar::Int(_)) => {
                self.compute(arithmetic::TRUNCATE, types, [value, 0, 0])
            }
            _ => self.compute(arithmetic::FLOAT_TO_FLOAT, types, [value, 0, 0]),
        }
    }
}
