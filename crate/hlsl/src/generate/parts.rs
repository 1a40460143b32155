//! Finds the place of a field, an element or a lane within another place.

use ir::{TypeId, Value};
use source::{Code, Result};

use super::generator::Generator;
use super::place::{Lane, Place, Space, Storage};
use super::types::{scalar_type, stored_scalar};
use crate::syntax::tree::Modifiers;
use crate::types::numeric::{Numeric, Shape};
use crate::types::table::Type;

impl Generator<'_, '_> {
    pub fn field(&mut self, whole: &Place, index: u32) -> Result<Place> {
        let Type::Struct(id) = whole.ty else {
            return self.refuse(Code::Type, "only a struct has fields");
        };
        let definition = &self.types[id];
        let field = &definition.fields[index as usize];
        if field.bits.is_some_and(|bits| bits.width == 0) {
            return Ok(self.temporary(field.ty));
        }
        let earlier = || {
            definition.slots[..field.slot as usize]
                .iter()
                .map(|&slot| self.types.summary(slot))
        };
        let storage = match whole.storage {
            Storage::Memory(pointer, space) => Storage::Memory(
                self.slot_pointer(pointer, space, whole.ty, field.slot),
                space,
            ),
            Storage::Uniform {
                pointer,
                binding,
                index,
            } => {
                let binding = binding + earlier().map(|summary| summary.objects).sum::<u32>();
                let pointer = pointer.map(|pointer| {
                    self.slot_pointer(pointer, Space::ConstantBuffer, whole.ty, field.slot)
                });
                match pointer {
                    Some(pointer) if !self.types.holds_objects(field.ty) => {
                        Storage::Memory(pointer, Space::ConstantBuffer)
                    }
                    _ => Storage::Uniform {
                        pointer,
                        binding,
                        index,
                    },
                }
            }
            Storage::Port {
                port,
                field: first,
                index,
                vertex,
            } => {
                let field = first + earlier().map(|summary| summary.numbers).sum::<u32>();
                Storage::Port {
                    port,
                    field,
                    index,
                    vertex,
                }
            }
            _ => {
                return self.refuse(
                    Code::Unsupported,
                    "this struct's fields cannot be reached; copy it to a variable first",
                );
            }
        };
        let mut part = whole.part(field.ty, storage);
        part.is_precise |= field.modifiers.contains(Modifiers::PRECISE);
        Ok(match field.bits {
            Some(bits) => part.part(field.ty, Storage::Bits(part.clone().into(), bits)),
            None => part,
        })
    }

    fn slot_pointer(&mut self, pointer: Value, space: Space, whole: Type, slot: u32) -> Value {
        if let (Space::ConstantBuffer, Type::Struct(id)) = (space, whole) {
            let offset = self.unit.rows.slot_offset(self.types, id, slot);
            return self.builder.offset_pointer(pointer, offset);
        }
        let source = self.memory_type(whole, space);
        let indices = [self.builder.i32(0), self.builder.i32(slot)];
        self.builder.gep(source, pointer, &indices)
    }

    /// An element of an array or a patch, a lane of a vector, or a row of a matrix.
    #[inline(never)]
    pub fn element(&mut self, whole: &Place, index: Value) -> Result<Place> {
        if let Some(numeric) = whole.ty.numeric() {
            return Ok(self.row_or_lane(whole, numeric, index));
        }
        let (element, length) = match whole.ty {
            Type::Array(id) => (self.types[id].element, self.types[id].length.unwrap_or(0)),
            Type::Object(id) => (self.types[id].element, self.types[id].number),
            _ => return self.refuse(Code::Type, "this cannot be indexed"),
        };
        let storage = match whole.storage {
            Storage::Memory(pointer, space) if whole.ty.is_aggregate() => Storage::Memory(
                self.element_pointer(pointer, space, whole.ty, element, index),
                space,
            ),
            // A patch that comes from another library is an array.
            Storage::Memory(pointer, space) if self.types.is_port(whole.ty) => {
                let point = self.memory_type(element, space);
                Storage::Memory(self.builder.gep(point, pointer, &[index]), space)
            }
            Storage::Uniform {
                pointer,
                binding,
                index: outer,
            } => Storage::Uniform {
                pointer: pointer.map(|pointer| {
                    self.element_pointer(pointer, Space::ConstantBuffer, whole.ty, element, index)
                }),
                binding,
                index: self.scale_and_add(outer, length, index),
            },
            Storage::Port {
                port,
                field,
                index: outer,
                vertex: None,
            } if self.unit.ports[port as usize].is_per_vertex => Storage::Port {
                port,
                field,
                index: outer,
                vertex: Some(index),
            },
            Storage::Port {
                port,
                field,
                index: outer,
                vertex,
            } => Storage::Port {
                port,
                field,
                index: self.scale_and_add(outer, length, index),
                vertex,
            },
            _ => {
                return self.refuse(
                    Code::Unsupported,
                    "this cannot be indexed; a patch must come from the entry's parameters",
                );
            }
        };
        Ok(whole.part(element, storage))
    }

    fn element_pointer(
        &mut self,
        pointer: Value,
        space: Space,
        array: Type,
        element: Type,
        index: Value,
    ) -> Value {
        if space == Space::ConstantBuffer {
            let stride = self.unit.rows.stride(self.types, element);
            return self.step(pointer, TypeId::I8, stride, index);
        }
        let source = self.memory_type(array, space);
        let zero = self.builder.i32(0);
        self.builder.gep(source, pointer, &[zero, index])
    }

    /// A pointer that is `index` times `count` scalars further on.
    fn step(&mut self, pointer: Value, scalar: TypeId, count: u64, index: Value) -> Value {
        if self.as_constant(index) == Some(0) {
            return pointer;
        }
        let source = if count == 1 {
            scalar
        } else {
            self.builder.module.types.array(scalar, count)
        };
        self.builder.gep(source, pointer, &[index])
    }

    /// The address of a position in one of the vectors that hold a numeric value.
    pub fn lane_pointer(
        &mut self,
        pointer: Value,
        space: Space,
        numeric: Numeric,
        vector: Value,
        position: Value,
    ) -> Value {
        let scalar = scalar_type(stored_scalar(numeric.scalar, space));
        let start = match space {
            Space::ConstantBuffer => self.step(
                pointer,
                TypeId::I8,
                self.unit.rows.vector_stride(numeric),
                vector,
            ),
            _ => self.step(pointer, scalar, numeric.stored_vectors().1.into(), vector),
        };
        self.step(start, scalar, 1, position)
    }

    fn row_or_lane(&mut self, whole: &Place, numeric: Numeric, index: Value) -> Place {
        let zero = self.builder.i32(0);
        let (lanes, ty) = match numeric.shape {
            Shape::Matrix(_, columns) => {
                let row = (0..columns).map(|column| Lane {
                    row: index,
                    column: self.builder.i32(column.into()),
                });
                (row.collect(), Type::vector(numeric.scalar, columns))
            }
            _ => (
                vec![Lane {
                    row: zero,
                    column: index,
                }],
                Type::scalar(numeric.scalar),
            ),
        };
        self.select_lanes(whole, &lanes, ty)
    }

    /// The lanes with these numbers, as a value of type `ty`.
    #[inline(never)]
    pub fn swizzle(&mut self, whole: &Place, lanes: &[u8], ty: Type) -> Place {
        let columns = whole
            .ty
            .numeric()
            .map_or(1, |numeric| numeric.shape.dimensions().1);
        let lanes: Vec<Lane> = lanes
            .iter()
            .map(|&lane| self.lane_at(lane, columns))
            .collect();
        self.select_lanes(whole, &lanes, ty)
    }

    pub fn lane_at(&mut self, lane: u8, columns: u8) -> Lane {
        Lane {
            row: self.builder.i32((lane / columns).into()),
            column: self.builder.i32((lane % columns).into()),
        }
    }

    /// A choice among lanes that were chosen already is one among those of the first whole.
    fn select_lanes(&mut self, whole: &Place, lanes: &[Lane], ty: Type) -> Place {
        let Storage::Lanes(first, chosen) = &whole.storage else {
            return whole.part(ty, Storage::Lanes(whole.clone().into(), lanes.into()));
        };
        let columns = whole
            .ty
            .numeric()
            .map_or(1, |numeric| numeric.shape.dimensions().1);
        let rows: Vec<Value> = chosen.iter().map(|lane| lane.row).collect();
        let positions: Vec<Value> = chosen.iter().map(|lane| lane.column).collect();
        let within_first = lanes.iter().map(|lane| {
            let number = self.scale_and_add(lane.row, columns.into(), lane.column);
            Lane {
                row: self.pick_index(&rows, number),
                column: self.pick_index(&positions, number),
            }
        });
        whole.part(ty, Storage::Lanes(first.clone(), within_first.collect()))
    }

    /// `indices[number]`
    fn pick_index(&mut self, indices: &[Value], number: Value) -> Value {
        if indices.iter().all(|&index| index == indices[0]) {
            return indices[0];
        }
        if (0..)
            .zip(indices)
            .all(|(position, &index)| self.as_constant(index) == Some(position))
        {
            return number;
        }
        let all = self.vector(indices);
        self.pick(all, number)
    }

    /// The lane of a vector at an index that may be computed.
    pub fn pick(&mut self, vector: Value, index: Value) -> Value {
        let Some(count) = self
            .builder
            .module
            .types
            .lanes(self.builder.type_of(vector))
        else {
            return vector;
        };
        match self.as_constant(index) {
            Some(lane) if lane < count => self.lane(vector, lane as u8),
            _ => self.builder.extract_element(vector, index),
        }
    }
}
