//! The state that all the checks share. Each other file adds its checks to [`Validator`].

use super::facts::{Accesses, CallHistory, TypeFacts};
use dxil::analysis::handles::Handles;
use dxil::{Entry, Program, Resource, SignatureElement, Stage};
use ir::{CallSiteId, FuncId, GlobalId, InstId, Module};
use source::{Diagnostic, Span};

pub struct Finding {
    pub diagnostic: Diagnostic,
    /// For a module without a source, in which a span says nothing.
    pub instruction: Option<(FuncId, InstId)>,
}

#[derive(Clone, Copy)]
pub enum Place<'a> {
    At(Span),
    Instruction(FuncId, InstId),
    Function(FuncId),
    Global(GlobalId),
    Entry(&'a Entry),
    Resource(&'a Resource),
    Element(&'a SignatureElement),
}

/// What the checks know of a function.
#[derive(Clone, Default)]
pub struct Role {
    /// Its place among the entries.
    pub entry: Option<usize>,
    /// The places of the hull shaders whose patch constant function it is.
    pub hulls: Vec<usize>,
    pub is_called: bool,
    /// The last call site whose attributes were checked against it.
    pub checked_site: Option<CallSiteId>,
    /// Whether an entry reaches it, other than as a patch constant function.
    pub is_under_entry: bool,
}

pub struct Validator<'a> {
    pub module: &'a Module,
    pub program: &'a Program,
    pub handles: Handles<'a>,
    pub findings: Vec<Finding>,
    /// What the next finding is about.
    pub place: Place<'a>,
    /// By function id.
    pub roles: Vec<Role>,
    /// By constant id: whether it is an operand of an instruction.
    pub is_operand: Vec<bool>,
    pub types: TypeFacts,
    pub calls: CallHistory,
    /// By the entry's place.
    pub accesses: Vec<Accesses>,
    /// By metadata id: the kinds of attachment as which the node has been checked.
    pub checked_nodes: Vec<u8>,
}

impl<'a> Validator<'a> {
    pub fn new(module: &'a Module, program: &'a Program) -> Validator<'a> {
        let mut roles = vec![Role::default(); module.functions.len()];
        for (index, entry) in program.entries.iter().enumerate() {
            roles[entry.function.index()].entry = Some(index);
            if let (Stage::Hull, Some(function)) = (entry.stage, entry.tessellation.patch_function)
            {
                roles[function.index()].hulls.push(index);
            }
        }
        Validator {
            module,
            program,
            handles: Handles::new(module, program),
            findings: Vec::new(),
            place: Place::At(program.span),
            roles,
            is_operand: vec![false; module.constants.len()],
            types: TypeFacts::new(module, program),
            calls: CallHistory::new(module, program),
            accesses: program.entries.iter().map(Accesses::new).collect(),
            checked_nodes: vec![0; module.metadata.count()],
        }
    }

    pub fn is_library(&self) -> bool {
        self.program.model.is_library()
    }

    /// Whether the shader model is at least 6.`minor`.
    pub fn has_model(&self, minor: u32) -> bool {
        self.program.model.minor >= minor
    }

    pub fn entry_of(&self, function: FuncId) -> Option<&'a Entry> {
        Some(&self.program.entries[self.roles[function.index()].entry?])
    }

    /// The stage that a function's instructions run in; `Library` if any stage may call it.
    pub fn stage_of(&self, function: FuncId) -> Stage {
        match self.entry_of(function) {
            _ if !self.is_library() => self.program.model.stage,
            Some(entry) => entry.stage,
            None if self.roles[function.index()].hulls.is_empty() => Stage::Library,
            None => Stage::Hull,
        }
    }
}
