//! What is remembered while debug information is generated.

use cranelift_entity::SecondaryMap;
use ir::{MdId, Module, TypeId};
use rustc_hash::FxHashMap;
use source::{Sources, Span};

use crate::program::FunctionId;
use crate::types::table::Type;

/// What all the functions of a module share.
pub struct DebugUnit<'p> {
    pub sources: &'p Sources<'p>,
    pub main_file: &'p str,
    /// All instances of a function, and its wrappers, have one subprogram.
    pub subprograms: SecondaryMap<FunctionId, Option<MdId>>,
    /// Outside a library, that of the entry.
    pub first_subprogram: Option<MdId>,
    /// Each type as variables in memory have it.
    pub types: FxHashMap<Type, Option<MdId>>,
    /// For each type, an IR type with its layout.
    pub layouts: FxHashMap<Type, TypeId>,
}

impl<'p> DebugUnit<'p> {
    pub fn new(module: &mut Module, sources: &'p Sources<'p>, main_file: &'p str) -> DebugUnit<'p> {
        let file = module.debug_file(main_file);
        module.add_compile_unit(file);
        DebugUnit {
            sources,
            main_file,
            subprograms: SecondaryMap::new(),
            first_subprogram: None,
            types: FxHashMap::default(),
            layouts: FxHashMap::default(),
        }
    }
}

/// The instructions that were made from one on, up to the next stretch.
pub struct Stretch {
    /// The index of the first.
    pub first: usize,
    /// Without one, they get no location.
    pub scope: Option<MdId>,
    /// Where they all stand, in place of their own spans.
    pub place: Option<Span>,
}
