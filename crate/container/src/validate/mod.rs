//! The rules of Microsoft's validator 1.9. A finding has the name of its rule as its code.
//!
//! Where a rule looks odd, it is because the aim is to agree with that validator, which has the
//! last word on a device.

mod annotations;
mod attachments;
mod attributes;
mod container;
mod entries;
mod findings;
mod flow;
mod functions;
mod globals;
mod instructions;
mod lists;
mod metadata;
mod operations;
mod resource_operations;
mod resources;
mod signature_operations;
mod signatures;
mod types;

pub use container::{Purpose, contents, digest};
use findings::{Finding, Place};

use dxil::analysis::compatibility::Compatibility;
use dxil::analysis::handles::Handles;
use dxil::{Entry, Program, Stage};
use ir::{CallSiteId, FuncId, Module};
use source::{Error, Result};

/// Checks a module that `ir::verify` accepts, with its root signature, before its container is
/// written.
pub fn module(module: &Module, program: &Program, root_signature: Option<&[u8]>) -> Result<()> {
    Error::unless_empty(
        check(module, program)
            .into_iter()
            .map(|finding| finding.diagnostic)
            .collect(),
    )?;
    match root_signature {
        Some(bytes) if !program.model.is_library() => container::root_signature(bytes, 0, program),
        _ => Ok(()),
    }
}

fn check(module: &Module, program: &Program) -> Vec<Finding> {
    let mut validator = Validator::new(module, program);
    validator.metadata();
    validator.resources();
    validator.annotations();
    validator.call_graph();
    for (id, function) in module.live_functions() {
        validator.function(id, function);
    }
    validator.globals();
    let compatibility = Compatibility::of(module, program);
    for (index, entry) in program.entries.iter().enumerate() {
        validator.entry(entry, &compatibility);
        validator.signatures(index, entry);
    }
    validator.flags(&compatibility);
    validator.findings
}

/// What the checks know of a function.
#[derive(Clone, Default)]
struct Role {
    /// Its place among the entries.
    entry: Option<usize>,
    /// The places of the hull shaders whose patch constant function it is.
    hulls: Vec<usize>,
    is_called: bool,
    /// The last call site whose attributes were checked against it.
    checked_site: Option<CallSiteId>,
    /// Whether an entry reaches it, other than as a patch constant function.
    is_under_entry: bool,
}

struct Validator<'a> {
    module: &'a Module,
    program: &'a Program,
    handles: Handles<'a>,
    findings: Vec<Finding>,
    /// What the next finding is about.
    place: Place<'a>,
    /// By function id.
    roles: Vec<Role>,
    /// By constant id: whether it is an operand of an instruction.
    is_operand: Vec<bool>,
    types: types::Facts,
    calls: operations::CallHistory,
    /// By the entry's place.
    accesses: Vec<signature_operations::Accesses>,
    /// By metadata id: the kinds of attachment as which the node has been checked.
    checked_nodes: Vec<u8>,
}

impl<'a> Validator<'a> {
    fn new(module: &'a Module, program: &'a Program) -> Validator<'a> {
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
            types: types::Facts::new(module, program),
            calls: operations::CallHistory::new(module, program),
            accesses: program
                .entries
                .iter()
                .map(signature_operations::Accesses::new)
                .collect(),
            checked_nodes: vec![0; module.metadata.count()],
        }
    }

    fn is_library(&self) -> bool {
        self.program.model.is_library()
    }

    /// Whether the shader model is at least 6.`minor`.
    fn has_model(&self, minor: u32) -> bool {
        self.program.model.minor >= minor
    }

    fn entry_of(&self, function: FuncId) -> Option<&'a Entry> {
        Some(&self.program.entries[self.roles[function.index()].entry?])
    }

    /// The stage that a function's instructions run in; `Library` if any stage may call it.
    fn stage_of(&self, function: FuncId) -> Stage {
        match self.entry_of(function) {
            _ if !self.is_library() => self.program.model.stage,
            Some(entry) => entry.stage,
            None if self.roles[function.index()].hulls.is_empty() => Stage::Library,
            None => Stage::Hull,
        }
    }
}
