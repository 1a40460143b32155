//! A compute shader in the form that a wave executes.

use rustc_hash::FxHashMap;

use super::arithmetic::{Kernel, Types};
use super::operations::Fields;
use super::pipeline::Place;
use super::scalar::Scalar;
use crate::dxil::{DxOp, ResourceProperties, WaveSize};

/// A register, which holds one scalar for each lane. A struct takes several in a row. Slot 0 holds 0.
pub type Slot = u32;

/// An index into [`Shader::labels`]. Label 0 is the entry point.
pub type Label = u32;

#[derive(Default)]
pub struct Shader {
    /// In an order in which lanes at a later step wait for those at an earlier one.
    pub steps: Vec<Step>,
    /// The step that each label stands for.
    pub labels: Vec<u32>,
    pub slots: u32,
    pub constants: Vec<(Slot, u64)>,
    /// A pointer is an index into these in its high half, and an offset in its low half.
    pub variables: Vec<Variable>,
    /// The first contents of each [`Space`].
    pub memory: [Vec<u8>; 3],
    /// A handle is an index into these in its high half, and a register in its low half.
    pub views: Vec<View>,
    pub functions: usize,
    pub threads: [u32; 3],
    pub wave_size: WaveSize,
    /// Whether four lanes in a row are a 2x2 square of threads.
    pub has_square_quads: bool,
    pub has_native_16_bit: bool,
}

impl Shader {
    pub fn thread_count(&self) -> u32 {
        self.threads.iter().product()
    }
}

pub enum Step {
    Compute {
        kernel: Kernel,
        types: Types,
        operands: [Slot; 3],
        result: Slot,
    },
    Load {
        ty: Scalar,
        pointer: Slot,
        result: Slot,
    },
    Store {
        ty: Scalar,
        pointer: Slot,
        value: Slot,
    },
    /// The kernel makes the new value from the old one, which is the result, and the operands.
    Atomic {
        kernel: Kernel,
        ty: Scalar,
        pointer: Slot,
        operands: [Slot; 2],
        result: Slot,
    },
    Operation(Family, Operation),
    Barrier,
    Call(Label),
    Return,
    Jump(Label),
    Branch {
        condition: Slot,
        then: Label,
        otherwise: Label,
    },
    Switch {
        value: Slot,
        cases: FxHashMap<u64, Label>,
        default: Label,
    },
    Unreachable,
}

/// What an operation needs besides its arguments.
#[derive(Clone, Copy)]
pub enum Family {
    Arithmetic(fn(Scalar, &[u64]) -> Fields),
    Pack,
    /// The lane's place in the dispatch.
    Identity,
    /// Other lanes.
    Wave,
    Resource,
}

/// A `dx.op` call that is no [`Kernel`].
pub struct Operation {
    pub op: DxOp,
    /// Its overload, or the type of its result if it has none.
    pub ty: Scalar,
    /// Without the opcode. There are as many as the operation takes.
    pub arguments: Box<[Slot]>,
    pub result: Slot,
    pub fields: u32,
}

/// Who shares a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Thread,
    Group,
    Constant,
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub space: Space,
    pub start: usize,
    pub size: usize,
}

/// What the shader declares about a range of registers, or about a descriptor that it takes from a heap.
pub struct View {
    pub name: String,
    pub first: Place,
    pub count: u32,
    pub properties: ResourceProperties,
    pub is_used: bool,
    /// The type of the first access.
    pub accessed_as: Option<Scalar>,
}

impl View {
    pub fn holds(&self, place: Place) -> bool {
        let index = place.register.checked_sub(self.first.register);
        (place.bank, place.space) == (self.first.bank, self.first.space) && index.is_some_and(|at| at < self.count)
    }

    pub fn channels(&self) -> u32 {
        self.properties.component_count.clamp(1, 4)
    }

    pub fn name_of(&self, place: Place) -> String {
        match self.count {
            _ if self.name.is_empty() => place.to_string(),
            1 => self.name.clone(),
            _ => format!("{}[{}]", self.name, place.register.wrapping_sub(self.first.register)),
        }
    }
}
