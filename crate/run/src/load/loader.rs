//! The shader while it is loaded: its slots, labels, constants and functions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::pipeline::Place;
use crate::shader::{Label, Shader};
use crate::slot::Slot;
use ir::{Body, FuncId, GlobalId, Module, SecondaryMap};
use source::{Code, Result, Span, fail, limits};

/// The fields of the widest struct that an operation gives.
pub const MOST_FIELDS: usize = 8;

/// The ways to find one of the shader's views.
#[derive(Default)]
pub struct ViewIndex {
    pub by_class: [Vec<usize>; 4],
    /// By first register, and for a heap also by properties.
    pub by_place: FxHashMap<(Place, u32, [u32; 2]), usize>,
    pub by_handle: FxHashMap<Slot, usize>,
}

/// For each element of the two signatures, its rows among the shader's varyings.
#[derive(Default)]
pub struct ElementIndex {
    pub inputs: Vec<Range<usize>>,
    pub outputs: Vec<Range<usize>>,
}

pub fn unsupported<T>(message: String) -> Result<T> {
    fail(Code::Unsupported, Span::NONE, message)
}

pub struct Loader<'a> {
    pub module: &'a Module,
    pub shader: Shader,
    pub constants: FxHashMap<u64, Slot>,
    pub addresses: SecondaryMap<GlobalId, Option<u64>>,
    pub callees: SecondaryMap<FuncId, Option<Callee>>,
    pub unloaded: Vec<(FuncId, &'a Body, Callee)>,
    pub views: ViewIndex,
    pub elements: ElementIndex,
    pub uses_quads: bool,
}

/// DXIL has no recursion, so a function's parameters, result and locals each have one place.
#[derive(Clone, Copy)]
pub struct Callee {
    pub label: Label,
    /// Each parameter has [`MOST_FIELDS`] slots.
    pub parameters: Slot,
    pub result: Slot,
}

impl<'a> Loader<'a> {
    pub fn new(module: &'a Module, shader: Shader) -> Loader<'a> {
        Loader {
            module,
            shader,
            constants: FxHashMap::default(),
            addresses: SecondaryMap::new(),
            callees: SecondaryMap::new(),
            unloaded: Vec::new(),
            views: ViewIndex::default(),
            elements: ElementIndex::default(),
            uses_quads: false,
        }
    }

    pub fn new_slots(&mut self, count: usize) -> Slot {
        let first = self.shader.slots;
        self.shader.slots = first
            .saturating_add(count as u32)
            .min(limits::RUN_STATE_BYTES as u32);
        first
    }

    pub fn new_labels(&mut self, count: usize) -> Label {
        let first = self.shader.labels.len();
        self.shader.labels.resize(first + count, 0);
        first as Label
    }

    pub fn place_label(&mut self, label: Label) {
        self.shader.labels[label as usize] = self.shader.steps.len() as u32;
    }

    pub fn constant(&mut self, bits: u64) -> Slot {
        self.constants.get(&bits).copied().unwrap_or_else(|| {
            let slot = self.constant_fields(&[bits]);
            self.constants.insert(bits, slot);
            slot
        })
    }

    pub fn constant_fields(&mut self, fields: &[u64]) -> Slot {
        let first = self.new_slots(fields.len());
        self.shader
            .constants
            .extend((first..).zip(fields.iter().copied()));
        first
    }

    pub fn callee(&mut self, function: FuncId) -> Result<Callee> {
        if let Some(callee) = self.callees[function] {
            return Ok(callee);
        }
        let Some(body) = &self.module.functions[function].body else {
            return unsupported(format!(
                "@{} has no body to run",
                self.module.function_name(function)
            ));
        };
        let parameters = self.new_slots(body.args.len() * MOST_FIELDS);
        let result = self.new_slots(MOST_FIELDS);
        let callee = Callee {
            label: self.new_labels(1),
            parameters,
            result,
        };
        self.callees[function] = Some(callee);
        self.unloaded.push((function, body, callee));
        self.shader.functions += 1;
        Ok(callee)
    }
}
