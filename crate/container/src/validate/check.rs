//! Runs every check of a module, in the order in which findings are reported.

use super::annotations::Annotated;
use super::validator::{Finding, Validator};
use dxil::Program;
use dxil::analysis::compatibility::Compatibility;
use ir::Module;

pub fn check(module: &Module, program: &Program, annotations: Annotated) -> Vec<Finding> {
    let mut validator = Validator::new(module, program);
    validator.metadata();
    validator.resources();
    validator.annotations(annotations);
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
