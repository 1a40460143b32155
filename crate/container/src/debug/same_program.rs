//! Reads ILDB in place of the DXIL part, if it is the same program.
//!
//! No validator compares the two, and a tool that patches the program may leave ILDB as it was.
//! Direct3D runs the DXIL part, so that is the truth.

use dxil::shader_info::names;
use ir::{ConstId, Item, MdId, Metadata, Module};
use rustc_hash::FxHashSet;
use source::Result;

use super::parts::{NAME_METADATA, debug_name};
use crate::bitcode::{self, View};
use crate::frame::{self, Container};
use crate::program_part::ProgramPart;

/// The metadata that tells what a program does. The rest is reflection.
const COMPARED: [&str; 7] = [
    names::DXIL_VERSION,
    names::VALIDATOR_VERSION,
    names::SHADER_MODEL,
    names::RESOURCES,
    names::ENTRY_POINTS,
    names::VIEW_ID_STATE,
    names::PAYLOAD_ANNOTATIONS,
];

impl Container<'_> {
    /// The module of ILDB, with the name in ILDN, if that is `program` with debug information and
    /// reflection. `None` if ILDB is absent, damaged, or another program.
    pub fn debug_module(&self, program: &Module) -> Option<Module> {
        let part = ProgramPart::read(self.part(frame::DEBUG_DXIL)?).ok()?;
        let mut module = part.module().ok()?;
        let has_unit = !module.named_operands(ir::debug::COMPILE_UNITS).is_empty();
        if !has_unit || !has_same_metadata(&module, program) {
            return None;
        }
        if code_of(&module, program).ok()? != code_of(program, program).ok()? {
            return None;
        }
        follow_order(&mut module, program);
        if let Some(name) = debug_name(self) {
            let name = module.md_string(name);
            let node = module.metadata.node(&[Some(name)]);
            module.set_named_metadata(NAME_METADATA, vec![node]);
        }
        Some(module)
    }
}

/// The bitcode of a module's functions, and of those globals that `program` has too. DXC takes unused
/// ones out of the DXIL part.
fn code_of(module: &Module, program: &Module) -> Result<Vec<u8>> {
    let mut bare = module.clone();
    ir::debug::strip(&mut bare);
    let keeps = |item| match item {
        Item::Global(id) => match bare.globals[id].header.name.symbol() {
            Some(_) => program.find_global(&bare.global_name(id)).is_some(),
            None => true,
        },
        Item::Function(_) => true,
    };
    let view = View {
        named_metadata: &[],
        keeps: &keeps,
        ..View::whole(&bare)
    };
    bitcode::write_view(&bare, view)
}

/// Whether the metadata is the same, but for the names that `program` has blanked.
fn has_same_metadata(debug: &Module, program: &Module) -> bool {
    let mut pending: Vec<(MdId, MdId)> = Vec::new();
    for name in COMPARED {
        let (ours, theirs) = (debug.named_operands(name), program.named_operands(name));
        if ours.len() != theirs.len() {
            return false;
        }
        pending.extend(ours.iter().copied().zip(theirs.iter().copied()));
    }
    let mut seen = FxHashSet::default();
    while let Some((ours, theirs)) = pending.pop() {
        if !seen.insert((ours, theirs)) {
            continue;
        }
        let is_same = match (&debug.metadata[ours], &program.metadata[theirs]) {
            (&Metadata::String(ours), &Metadata::String(theirs)) => {
                let theirs = program.symbols.bytes(theirs);
                theirs.is_empty() || theirs == debug.symbols.bytes(ours)
            }
            (&Metadata::Constant(ours), &Metadata::Constant(theirs)) => {
                summary(debug, ours) == summary(program, theirs)
            }
            (
                Metadata::Node { operands: ours, .. },
                Metadata::Node {
                    operands: theirs, ..
                },
            ) => {
                let pairs = || ours.iter().zip(theirs);
                pending.extend(pairs().filter_map(|(ours, theirs)| ours.zip(*theirs)));
                ours.len() == theirs.len() && pairs().all(|(a, b)| a.is_some() == b.is_some())
            }
            _ => false,
        };
        if !is_same || seen.len() > source::limits::METADATA {
            return false;
        }
    }
    true
}

/// What metadata can mean by a constant: its numbers, and the name of a function.
fn summary(module: &Module, constant: ConstId) -> (Vec<Option<u64>>, Option<String>) {
    let bits = |&part: &ConstId| {
        module
            .as_int(part)
            .or(module.as_float(part).map(f64::to_bits))
    };
    let parts = [&[constant], module.const_operands(constant)].concat();
    let function = module.as_function(constant);
    (
        parts.iter().map(bits).collect(),
        function.map(|id| module.function_name(id).into_owned()),
    )
}

/// Puts the named metadata in the order of the program's, so that compiling the module gives that
/// program's bytes again. What the program lacks comes last.
fn follow_order(module: &mut Module, program: &Module) {
    let symbols = &module.symbols;
    module.named_metadata.sort_by_cached_key(|named| {
        let name = symbols.bytes(named.name);
        let mut names = program.named_metadata.iter();
        let place = names.position(|other| program.symbols.bytes(other.name) == name);
        place.unwrap_or(usize::MAX)
    });
}
