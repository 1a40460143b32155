//! Where a value is.

use ir::Value;
use smallvec::SmallVec;

use crate::types::table::{BitRange, Type};

/// What an expression stands for: a value in a register, or somewhere that can be read or written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub ty: Type,
    pub storage: Storage,
    /// Whether the arithmetic that leads to a store here must not be rearranged.
    pub is_precise: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Storage {
    Register(Value),
    Memory(Value, Space),
    /// A uniform variable that holds resources. Each field of resource type is one range of
    /// registers, whatever arrays lie around it.
    Uniform {
        /// Its numbers, if it has any.
        pointer: Option<Value>,
        /// The first of its ranges, as an index of the unit's bindings.
        binding: u32,
        /// The index into those ranges that the arrays around it give.
        index: Value,
    },
    /// A parameter of the entry. Each field is one element of a signature, whatever arrays lie
    /// around it.
    Port {
        port: u32,
        /// The first of its fields, counted within the port.
        field: u32,
        /// The index into those elements that the arrays around it give.
        index: Value,
        /// The vertex or primitive, once the outermost array of such a port is indexed.
        vertex: Option<Value>,
    },
    /// One sample of a multisampled texture, which no pointer can address.
    Sample {
        texture: Value,
        coordinates: Value,
        sample: Value,
    },
    /// Some lanes of a vector or a matrix.
    Lanes(Box<Place>, SmallVec<[Lane; 4]>),
    /// A bit-field, and the integer that holds it.
    Bits(Box<Place>, BitRange),
}

/// Which memory a pointer leads to. That decides its layout, and whether it can change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    Private,
    /// Private memory that is never written.
    Constant,
    GroupShared,
    ConstantBuffer,
    /// A structured or byte address buffer.
    Buffer,
    /// A buffer that cannot change, so that a value is read only where it is used.
    ReadOnlyBuffer,
    /// An element of a typed buffer or a texture.
    Typed,
}

impl Space {
    /// Whether minimum precision takes 32 bits there.
    pub fn is_buffer(self) -> bool {
        matches!(
            self,
            Space::ConstantBuffer | Space::Buffer | Space::ReadOnlyBuffer
        )
    }

    /// Whether it is laid out as the thread's own variables are.
    pub fn is_variable(self) -> bool {
        matches!(self, Space::Private | Space::Constant | Space::GroupShared)
    }
}

/// A position in a matrix. A vector has only row 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lane {
    pub row: Value,
    pub column: Value,
}

impl Place {
    pub fn new(ty: Type, storage: Storage) -> Place {
        Place {
            ty,
            storage,
            is_precise: false,
        }
    }

    pub fn register(ty: Type, value: Value) -> Place {
        Place::new(ty, Storage::Register(value))
    }

    pub fn memory(ty: Type, pointer: Value, space: Space) -> Place {
        Place::new(ty, Storage::Memory(pointer, space))
    }

    /// A part of this place.
    pub fn part(&self, ty: Type, storage: Storage) -> Place {
        Place {
            ty,
            storage,
            is_precise: self.is_precise,
        }
    }

    /// Whether what is there stays the same for as long as the shader runs.
    pub fn is_immutable(&self) -> bool {
        matches!(
            self.storage,
            Storage::Register(_)
                | Storage::Uniform { .. }
                | Storage::Port { .. }
                | Storage::Memory(
                    _,
                    Space::Constant | Space::ConstantBuffer | Space::ReadOnlyBuffer
                )
        )
    }

    /// Visits the IR values that locate it, which are what a call passes for it.
    pub fn for_each_value(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        match &mut self.storage {
            Storage::Register(value) | Storage::Memory(value, _) => visit(value),
            Storage::Uniform {
                pointer: optional,
                index,
                ..
            }
            | Storage::Port {
                vertex: optional,
                index,
                ..
            } => {
                visit(index);
                if let Some(value) = optional {
                    visit(value);
                }
            }
            Storage::Sample {
                texture,
                coordinates,
                sample,
            } => {
                for value in [texture, coordinates, sample] {
                    visit(value);
                }
            }
            Storage::Lanes(whole, lanes) => {
                whole.for_each_value(visit);
                for lane in lanes {
                    visit(&mut lane.row);
                    visit(&mut lane.column);
                }
            }
            Storage::Bits(unit, _) => unit.for_each_value(visit),
        }
    }
}
