//! The `!dx.*` metadata of finished DXIL as plain data: [`Program::read`] and [`Program::write`].
//!
//! Numbers are kept as the metadata has them, right or wrong: judging them is the validator's job.

mod entry;
mod fields;
mod read;
mod read_entry;
mod write;

pub use entry::*;
pub use fields::{Field, Fields};

use super::{ResourceClass, ResourceProperties, ShaderFlags, ShaderModel, Version};
use ir::{CastOp, ConstId, ConstKind, GlobalId, Module, Op, TypeId};
use source::Span;

/// All that a module's metadata says about it.
#[derive(Clone)]
pub struct Program {
    pub model: ShaderModel,
    pub dxil_version: Version,
    /// 1.0 if the module names none.
    pub validator_version: Version,
    pub flags: ShaderFlags,
    /// By [`ResourceClass`], each in the order of its list. In a valid program a resource's id is
    /// its place.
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
        self.entries.first().filter(|_| !self.model.is_library())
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

/// One record of `!dx.resources`.
#[derive(Clone)]
pub struct Resource {
    pub id: u32,
    /// A global in a library, perhaps under a bitcast; elsewhere `undef` of a pointer to the
    /// resource's struct.
    pub symbol: ConstId,
    pub name: String,
    pub space: u32,
    /// `u32::MAX` in a library that leaves the binding to the linker.
    pub lower_bound: u32,
    /// [`Resource::UNBOUNDED`], or the number of registers.
    pub range_size: u32,
    /// When read, the component count comes from the symbol's type.
    pub properties: ResourceProperties,
    pub has_64_bit_atomics: bool,
    pub span: Span,
}

impl Resource {
    pub const UNBOUNDED: u32 = u32::MAX;

    /// The last register; `u32::MAX` if unbounded. It wraps as in DXC, whose parts hold the wrapped
    /// number.
    pub fn upper_bound(&self) -> u32 {
        match self.range_size {
            Resource::UNBOUNDED => u32::MAX,
            size => self.lower_bound.wrapping_add(size).wrapping_sub(1),
        }
    }

    /// The global that stands for it in a library.
    pub fn global(&self, module: &Module) -> Option<GlobalId> {
        match &module.constants[self.symbol].kind {
            ConstKind::Expr {
                op: Op::Cast(CastOp::Bitcast),
                operands,
                ..
            } => module.as_global(*operands.first()?),
            _ => module.as_global(self.symbol),
        }
    }

    /// What the symbol points to: the resource's struct, or an array of them.
    pub fn declared_type(&self, module: &Module) -> Option<TypeId> {
        let pointee = module.types.pointee(module.constants[self.symbol].ty);
        pointee.or_else(|| Some(module.globals[self.global(module)?].ty))
    }

    /// The first field of its struct, which for a typed resource is the type of an element.
    pub fn element_type(&self, module: &Module) -> Option<TypeId> {
        module
            .types
            .fields(module.types.innermost_element(self.declared_type(module)?))
            .first()
            .copied()
    }
}
