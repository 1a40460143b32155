//! Pairs the calls that create handles with the records of `!dx.resources`.

use dxil::analysis::resources::{Creation, Resources};
use dxil::shader_info::names;
use dxil::{Program, Resource, ResourceProperties};
use ir::{EntitySet, FuncId, GlobalId, InstId, Module};
use rustc_hash::FxHashMap;
use source::Result;

use crate::translate_metadata;

/// What tells a resource from all others: its registers, or in a library that has none its name.
#[derive(PartialEq, Eq, Hash)]
struct Registers {
    class: u32,
    space: u32,
    lower_bound: u32,
    range_size: u32,
    name: Option<String>,
}

fn name_if_unassigned(name: &str, lower_bound: u32) -> Option<String> {
    (lower_bound == Resource::UNASSIGNED).then(|| name.into())
}

pub struct Bindings {
    resources: Resources,
    /// The records of `!dx.resources`. An earlier pass may have written more of them than are left.
    records: FxHashMap<Registers, Resource>,
    /// The globals that held the resources' names.
    names: Vec<GlobalId>,
}

impl Bindings {
    /// Reads the resources, and writes `!dx.resources` if it is not there: after this pass nothing
    /// else says what they were.
    pub fn collect(module: &mut Module) -> Result<Bindings> {
        let resources = Resources::collect(module)?;
        let mut records = FxHashMap::default();
        if resources.all().next().is_some() {
            if module.find_named_metadata(names::RESOURCES).is_none() {
                translate_metadata::write_resources(module, &resources)?;
            }
            for record in Program::read_resources(module)?.into_iter().flatten() {
                let registers = Registers {
                    class: record.properties.class as u32,
                    space: record.space,
                    lower_bound: record.lower_bound,
                    range_size: record.range_size,
                    name: name_if_unassigned(&record.name, record.lower_bound),
                };
                records.insert(registers, record);
            }
        }
        Ok(Bindings {
            resources,
            records,
            names: Vec::new(),
        })
    }

    /// Finds the properties and the record of the resource that a call binds, and notes the global
    /// that holds its name.
    pub fn resolve(
        &mut self,
        function: FuncId,
        call: InstId,
        creation: &Creation,
    ) -> Option<(ResourceProperties, &Resource)> {
        self.names.extend(creation.name);
        let (_, resource) = self.resources.made_by(function, call)?;
        let registers = Registers {
            class: resource.properties.class as u32,
            space: creation.space,
            lower_bound: creation.lower_bound,
            range_size: creation.range_size,
            name: name_if_unassigned(&resource.name, creation.lower_bound),
        };
        Some((resource.properties, self.records.get(&registers)?))
    }

    /// Removes the globals that held the names of resources, unless something else uses them.
    pub fn remove_names(&self, module: &mut Module) {
        let in_bodies = module
            .bodies()
            .flat_map(|(_, body)| body.constant_operands());
        let in_constants = module
            .constants
            .keys()
            .flat_map(|id| module.const_operands(id));
        let mut used = EntitySet::new();
        for constant in in_bodies.chain(in_constants.copied()) {
            if let Some(global) = module.as_global(constant) {
                used.insert(global);
            }
        }
        for &name in &self.names {
            if !used.contains(name) && module.globals[name].header.linkage.is_local() {
                module.remove_global(name);
            }
        }
    }
}
