//! A shader in the form that a wave executes.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::kernel::{Kernel, LaneFunction, Types};
use super::operations::Fields;
use super::pipeline::{Bank, Place, Sampler};
use super::scalar::Scalar;
use super::signature::Varying;
use super::slot::Slot;
use dxil::reflection::Member;
use dxil::root_signature::StaticSampler;
use dxil::{DxOp, ResourceClass, ResourceProperties, Stage, WaveSize};

/// An index into [`Shader::labels`]. Label 0 is the entry point.
pub type Label = u32;

pub struct Shader {
    /// Compute, vertex or pixel.
    pub stage: Stage,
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
    /// `None` if its container has no root signature.
    pub static_samplers: Option<Vec<StaticSampler>>,
    pub functions: usize,
    pub wave_size: WaveSize,
    pub has_native_16_bit: bool,
    pub writes_resources: bool,

    /// The size of a compute shader's group.
    pub threads: [u32; 3],
    /// The slots that a dispatch fills before a wave starts.
    pub thread_values: Vec<(ThreadValue, Slot)>,
    /// Whether four lanes in a row are a 2x2 square of threads.
    pub has_square_quads: bool,

    pub inputs: Vec<Varying>,
    pub outputs: Vec<Varying>,
    pub discards: bool,
    /// `[earlydepthstencil]`
    pub has_early_depth_test: bool,
    /// `[WaveOpsIncludeHelperLanes]`
    pub helpers_join_wave_operations: bool,
}

impl Shader {
    /// A shader with no steps yet.
    pub fn new(stage: Stage) -> Shader {
        Shader {
            stage,
            steps: Vec::new(),
            labels: Vec::new(),
            slots: 0,
            constants: Vec::new(),
            variables: Vec::new(),
            memory: Default::default(),
            views: Vec::new(),
            static_samplers: None,
            functions: 0,
            wave_size: WaveSize::default(),
            has_native_16_bit: false,
            writes_resources: false,
            threads: [1; 3],
            thread_values: Vec::new(),
            has_square_quads: false,
            inputs: Vec::new(),
            outputs: Vec::new(),
            discards: false,
            has_early_depth_test: false,
            helpers_join_wave_operations: false,
        }
    }

    pub fn thread_count(&self) -> u32 {
        self.threads.iter().product()
    }

    /// The static samplers that it sees. The `shaders` of a draw share a root signature, which any
    /// of them may hold.
    pub fn static_samplers_among<'a>(
        &'a self,
        shaders: &'a [Shader],
    ) -> impl Iterator<Item = (Place, Sampler)> {
        let samplers = [self]
            .into_iter()
            .chain(shaders)
            .find_map(|shader| shader.static_samplers.as_ref());
        samplers
            .into_iter()
            .flatten()
            .filter(|sampler| sampler.is_visible_to(self.stage))
            .map(|sampler| {
                let place = Place {
                    bank: Bank::Registers(ResourceClass::Sampler),
                    space: sampler.space,
                    register: sampler.register,
                };
                (place, Sampler::from_static(sampler))
            })
    }
}

/// A system value that places a thread in its dispatch. Three of them have an axis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ThreadValue {
    InDispatch(usize),
    Group(usize),
    InGroup(usize),
    IndexInGroup,
}

pub enum Step {
    Compute {
        kernel: Kernel,
        types: Types,
        operands: [Slot; 3],
        result: Slot,
    },
    Access(Access),
    Operation(Family, Operation),
    /// Most reads of an input need no step, since its slot holds the value.
    ReadInput {
        component: Component,
        at: Evaluation,
        result: Slot,
    },
    WriteOutput {
        component: Component,
        value: Slot,
    },
    /// Turns lanes into helpers.
    Discard {
        condition: Slot,
    },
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

/// An access to a variable.
pub struct Access {
    pub ty: Scalar,
    pub pointer: Slot,
    pub kind: AccessKind,
}

#[derive(Clone, Copy)]
pub enum AccessKind {
    Load {
        result: Slot,
    },
    Store {
        value: Slot,
    },
    /// The kernel makes the new value from the old one, which is the result, and the operands.
    Atomic {
        kernel: LaneFunction,
        operands: [Slot; 2],
        result: Slot,
    },
}

/// A scalar of a signature element.
pub struct Component {
    /// The element's rows among the shader's inputs or outputs.
    pub rows: Range<usize>,
    pub row: Slot,
    pub column: Slot,
}

/// Where an input is evaluated.
#[derive(Clone, Copy)]
pub enum Evaluation {
    Centre,
    /// In sixteenths of a pixel from its centre.
    Offset([Slot; 2]),
    Vertex(Slot),
}

/// What an operation needs besides its arguments.
#[derive(Clone, Copy)]
pub enum Family {
    Arithmetic(fn(Scalar, &[u64]) -> Fields),
    Pack,
    /// A dot product of two vectors of one type.
    Dot,
    /// A texture and a sampler.
    Sample,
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

/// What the shader declares about a range of registers, or about a descriptor that it takes from a
/// heap.
pub struct View {
    pub name: String,
    pub first: Place,
    pub count: u32,
    pub properties: ResourceProperties,
    pub is_used: bool,
    /// The registers that the shader reaches with a constant index.
    pub constant_registers: BTreeSet<u32>,
    /// The type of the first access.
    pub accessed_as: Option<Scalar>,
    /// What a cbuffer or a structured buffer's element holds, if the container says.
    pub layout: Option<Member>,
}

impl View {
    pub fn holds(&self, place: Place) -> bool {
        let index = place.register.checked_sub(self.first.register);
        (place.bank, place.space) == (self.first.bank, self.first.space)
            && index.is_some_and(|at| at < self.count)
    }

    pub fn channels(&self) -> u32 {
        self.properties.component_count.clamp(1, 4)
    }

    /// The bytes of a cbuffer or a tbuffer, in whole rows. A tbuffer's record has no size.
    pub fn size_in_rows(&self) -> u64 {
        let reflected = self.layout.as_ref().map_or(0, |layout| layout.size);
        u64::from(self.properties.size.max(reflected)).next_multiple_of(16)
    }

    pub fn name_of(&self, place: Place) -> String {
        match self.count {
            _ if self.name.is_empty() => place.to_string(),
            1 => self.name.clone(),
            _ => format!(
                "{}[{}]",
                self.name,
                place.register.wrapping_sub(self.first.register)
            ),
        }
    }
}
