//! Derives from one module what STAT holds, and what the DXIL part is left with.
//!
//! Both only add nodes to the module that nothing in it names, so it means what it did.

use dxil::Program;
use dxil::reflection::Annotations;
use dxil::shader_info::names;
use ir::{EntitySet, Item, Module, NamedMetadata};
use source::Result;

use super::counters::counters;
use super::masks::entry_with_masks;
use super::records::{self, edit_resources};
use crate::bitcode::{self, View};

/// The module without bodies, with counts that follow its code.
pub fn reflection_bitcode(module: &mut Module, program: &Program) -> Result<Vec<u8>> {
    let mut named = module.named_metadata.clone();
    // Version 0.0 stands for the newest, whose metadata says what the bodies would.
    let zero = Some(module.md_i32(0));
    let newest = module.metadata.node(&[zero, zero]);
    records::set(module, &mut named, names::VALIDATOR_VERSION, vec![newest]);
    if let Some(entry) = entry_with_masks(module, program) {
        records::set(module, &mut named, names::ENTRY_POINTS, vec![entry]);
    }
    let annotations = module.named_operands(names::TYPE_ANNOTATIONS).to_vec();
    records::set(module, &mut named, names::TYPE_ANNOTATIONS, annotations);
    let counters = counters(module);
    records::set(module, &mut named, names::COUNTERS, vec![counters]);

    let mut symbols = EntitySet::new();
    let resources = program.all_resources();
    symbols.extend(resources.filter_map(|resource| resource.global(module)));
    let keeps = |item| match item {
        Item::Global(global) => symbols.contains(global),
        Item::Function(function) => !module.function_name(function).starts_with("dx.op."),
    };
    let view = View {
        named_metadata: &named,
        has_bodies: false,
        keeps: &keeps,
    };
    bitcode::write_view(module, view)
}

/// The module's named metadata, without what DXC strips from the DXIL part.
pub fn stripped_metadata(module: &mut Module, program: &Program) -> Vec<NamedMetadata> {
    let mut named = module.named_metadata.clone();
    let is_library = program.model.is_library();
    // A linker needs the annotations of functions for their minimum precision, and old validators
    // want them.
    let keeps_functions =
        (is_library && !program.has_native_16_bit()) || !program.validator_version.at_least(1, 5);
    let mut lists = Annotations::read(module).function_lists;
    lists.retain(|_| keeps_functions);
    records::set(module, &mut named, names::TYPE_ANNOTATIONS, lists);
    records::set(module, &mut named, names::COUNTERS, Vec::new());

    let mut resources = program.all_resources();
    if !is_library && resources.any(|resource| !resource.name.is_empty()) {
        let empty = Some(module.md_string(""));
        edit_resources(module, &mut named, &mut |_, _, _, operands| {
            operands[records::NAME] = empty;
        });
    }
    named
}
