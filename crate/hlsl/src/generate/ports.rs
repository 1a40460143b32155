//! Reads and writes the entry's parameters, lane by lane.

use dxil::{DxOp, OpType};
use ir::{IntPredicate, TypeId, Value, Values};
use source::{Code, Result};

use super::generator::Generator;
use super::memory::stored_position;
use super::place::{Lane, Place, Space, Storage};
use super::signatures::{Access, PortField};
use super::types::{scalar_type, stored_scalar};
use crate::types::numeric::Numeric;
use crate::types::scalar::Scalar;

/// One row of a port's field.
#[derive(Clone, Copy)]
struct Row {
    access: Access,
    field: Option<PortField>,
    row: Value,
    vertex: Option<Value>,
}

impl Generator<'_, '_> {
    /// Whether the place is a part of the entry's outputs.
    pub fn is_output(&self, place: &Place) -> bool {
        matches!(place.storage, Storage::Port { port, .. } if !matches!(self.unit.ports[port as usize].access, Access::Load(_)))
    }

    fn row(&mut self, whole: &Place, numeric: Numeric, vector: Value) -> Result<Row> {
        let Storage::Port {
            port,
            field,
            index,
            vertex,
        } = whole.storage
        else {
            return self.refuse(Code::Signature, "this is no parameter of the entry");
        };
        let port = &self.unit.ports[port as usize];
        Ok(Row {
            access: port.access,
            field: port.fields.get(field as usize).copied(),
            row: self.scale_and_add(index, numeric.stored_vectors().0.into(), vector),
            vertex,
        })
    }

    pub fn load_port(&mut self, whole: &Place, numeric: Numeric, lane: Lane) -> Result<Value> {
        let (vector, position) = stored_position(numeric, lane);
        let row = self.row(whole, numeric, vector)?;
        let (_, columns) = numeric.stored_vectors();
        if let Some(column) = self
            .as_constant(position)
            .filter(|&column| column < columns.into())
        {
            return self.load_column(row, column as u8, numeric.scalar);
        }
        // DXIL takes a computed row, but no computed column.
        let all = (0..columns)
            .map(|column| self.load_column(row, column, numeric.scalar))
            .collect::<Result<Values>>()?;
        let all = self.vector(&all);
        Ok(self.pick(all, position))
    }

    fn load_column(&mut self, row: Row, column: u8, scalar: Scalar) -> Result<Value> {
        match (row.access, row.field) {
            (_, Some(PortField::Operation(_))) if column > 2 => {
                Ok(self.builder.zero(scalar_type(scalar)))
            }
            (_, Some(PortField::Operation(op))) => self.system_value(op, column, scalar),
            (_, Some(PortField::False)) => Ok(self.builder.zero(scalar_type(scalar))),
            (Access::Load(op), Some(PortField::Element(id))) => {
                let stored = stored_scalar(scalar, Space::Private);
                let mut operands = vec![
                    self.builder.i32(id),
                    row.row,
                    self.builder.int(TypeId::I8, column.into()),
                ];
                if op != DxOp::LoadPatchConstant {
                    operands.push(
                        row.vertex
                            .unwrap_or_else(|| self.builder.undef(TypeId::I32)),
                    );
                }
                let value = self.operation(op, scalar_type(stored), &operands)?;
                Ok(self.convert_scalars(value, stored, scalar))
            }
            _ => self.refuse(Code::Signature, "this output can be written, but not read"),
        }
    }

    fn system_value(&mut self, op: DxOp, column: u8, scalar: Scalar) -> Result<Value> {
        let given = if op == DxOp::DomainLocation {
            Scalar::F32
        } else {
            Scalar::U32
        };
        let component = op.class().parameters().first().map(|parameter| {
            let ty = if parameter.ty == OpType::I8 {
                TypeId::I8
            } else {
                TypeId::I32
            };
            self.builder.int(ty, column.into())
        });
        let value = self.operation(op, scalar_type(given), component.as_slice())?;
        Ok(self.convert_scalars(value, given, scalar))
    }

    pub fn store_port(
        &mut self,
        whole: &Place,
        numeric: Numeric,
        lanes: &[Lane],
        values: &[Value],
    ) -> Result<()> {
        for (&lane, &value) in lanes.iter().zip(values) {
            let (vector, position) = stored_position(numeric, lane);
            let row = self.row(whole, numeric, vector)?;
            if row.access == Access::Indices {
                return self.emit_indices(row, numeric, lanes, values);
            }
            let stored = self.convert_scalars(
                value,
                numeric.scalar,
                stored_scalar(numeric.scalar, Space::Private),
            );
            if let Some(column) = self.as_constant(position) {
                self.store_column(row, column, stored)?;
                continue;
            }
            for column in 0..numeric.stored_vectors().1.into() {
                let is_meant = self
                    .builder
                    .icmp_int(IntPredicate::Eq, position, column.into());
                let (store, next) = (self.block("column"), self.block("column.next"));
                self.builder.branch_if(is_meant, store, next);
                self.enter(store);
                self.store_column(row, column, stored)?;
                self.fall_into(next);
            }
        }
        Ok(())
    }

    fn store_column(&mut self, row: Row, column: u32, value: Value) -> Result<()> {
        let op = match row.access {
            Access::Store(op) => op,
            Access::Stream(_) => DxOp::StoreOutput,
            _ => return self.refuse(Code::Signature, "this input cannot be written"),
        };
        let (id, element_row) = match (row.field, self.as_constant(row.row)) {
            (Some(PortField::Element(id)), _) => (id, row.row),
            (Some(PortField::Elements(first)), Some(index)) => (first + index, self.builder.i32(0)),
            _ => return self.refuse(Code::Signature, "this output cannot be written"),
        };
        let mut operands = vec![
            self.builder.i32(id),
            element_row,
            self.builder.int(TypeId::I8, column.into()),
            value,
        ];
        operands.extend(row.vertex);
        self.operation(op, self.builder.type_of(value), &operands)
            .map(drop)
    }

    fn emit_indices(
        &mut self,
        row: Row,
        numeric: Numeric,
        lanes: &[Lane],
        values: &[Value],
    ) -> Result<()> {
        let is_in_order = (0..)
            .zip(lanes)
            .all(|(column, lane)| self.as_constant(lane.column) == Some(column));
        let (true, Some(primitive)) = (
            is_in_order && lanes.len() == numeric.lanes().into(),
            row.vertex,
        ) else {
            return self.refuse(
                Code::Signature,
                "the indices of a primitive must be written all at once",
            );
        };
        let mut operands = [&[primitive], values].concat();
        operands.resize(4, self.builder.undef(TypeId::I32));
        self.operation(DxOp::EmitIndices, TypeId::VOID, &operands)
            .map(drop)
    }
}
