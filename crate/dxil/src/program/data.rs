//! A whole program: its versions, flags, resources and entries.

use source::Span;

use super::entry::Entry;
use super::resource::Resource;
use crate::{ResourceClass, ShaderFlags, ShaderModel, Version};

/// All that a module's metadata says about it.
#[derive(Clone)]
pub struct Program {
    pub model: ShaderModel,
    pub dxil_version: Version,
    /// 1.0 if the module names none.
    pub validator_version: Version,
    pub flags: ShaderFlags,
    /// By [`ResourceClass`], each in the order of its list. In a valid program a resource's id is
    /// its index.
    pub resources: [Vec<Resource>; 4],
    /// Exactly one outside a library. A library's first record, which holds its flags and
    /// resources, is not among them.
    pub entries: Vec<Entry>,
    pub auto_binding_space: Option<u32>,
    /// The words of `!dx.viewIdState`; empty if it is absent.
    pub view_id_state: Vec<u32>,
    /// The record that holds the flags.
    pub span: Span,
}

impl Program {
    /// A program with no flags, resources or entries.
    pub fn new(model: ShaderModel, validator_version: Version) -> Program {
        Program {
            model,
            dxil_version: model.dxil_version(),
            validator_version,
            flags: ShaderFlags::default(),
            resources: Default::default(),
            entries: Vec::new(),
            auto_binding_space: None,
            view_id_state: Vec::new(),
            span: Span::NONE,
        }
    }

    /// The only entry. `None` for a library.
    pub fn entry(&self) -> Option<&Entry> {
        if self.model.is_library() {
            None
        } else {
            self.entries.first()
        }
    }

    /// For each of a module's `count` function ids, its entry.
    pub fn entries_by_function(&self, count: usize) -> Vec<Option<&Entry>> {
        let mut entries = vec![None; count];
        for entry in &self.entries {
            entries[entry.function.index()] = Some(entry);
        }
        entries
    }

    pub fn resources_of(&self, class: ResourceClass) -> &[Resource] {
        &self.resources[class as usize]
    }

    /// SRVs, UAVs, cbuffers, then samplers.
    pub fn all_resources(&self) -> impl Iterator<Item = &Resource> {
        self.resources.iter().flatten()
    }

    /// Whether `half` and `i16` are 16 bits wide, rather than minimum precision.
    pub fn has_native_16_bit(&self) -> bool {
        self.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION)
    }
}
