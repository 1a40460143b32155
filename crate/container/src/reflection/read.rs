//! Reads a container's reflection, whoever wrote it.
//!
//! Direct3D runs a shader whatever its reflection holds, so a part that cannot be read counts as
//! absent.

use dxil::reflection::{Annotations, Member, TreeReader};
use dxil::{Program, Resource};
use ir::Module;

use super::import::Importer;
use super::records::{self, edit_resources};
use crate::frame::{self, Container, FourCc};
use crate::program_part::ProgramPart;

/// For each class, the tree of each resource that has one, in the order of `Program::resources`.
pub type Layouts = [Vec<Option<Member>>; 4];

/// The trees that a module's own annotations give.
pub fn layouts(module: &Module, program: &Program) -> Layouts {
    let mut reader = TreeReader::new(module, program);
    let trees = |list: &Vec<Resource>| list.iter().map(|resource| reader.tree(resource)).collect();
    program.resources.each_ref().map(trees)
}

/// Whether two records are about the same resource.
fn is_same(own: &Resource, reflected: &Resource) -> bool {
    let key = |resource: &Resource| {
        let kind = resource.properties.kind;
        (kind, resource.space, resource.lower_bound)
    };
    key(own) == key(reflected)
}

impl Container<'_> {
    fn copy_in(&self, code: FourCc) -> Option<(Module, Program)> {
        let module = ProgramPart::read(self.part(code)?).ok()?.module().ok()?;
        let program = Program::read(&module).ok()?;
        Some((module, program))
    }

    /// The copy of the program that Microsoft's reflection reads, unless that is the program.
    fn reflected_copy(&self) -> Option<(Module, Program)> {
        self.copy_in(frame::REFLECTION)
            .or_else(|| self.copy_in(frame::DEBUG_DXIL))
    }

    /// Gives the resources of the DXIL part's `program` their names, and finds what they hold.
    pub fn reflect(&self, module: &Module, program: &mut Program) -> Layouts {
        let Some((copy, reflected)) = self.reflected_copy() else {
            return layouts(module, program);
        };
        let mut all = layouts(&copy, &reflected);
        let classes = program.resources.iter_mut().zip(reflected.resources);
        for ((own, reflected), trees) in classes.zip(&mut all) {
            trees.resize(own.len(), None);
            for ((own, reflected), tree) in own.iter_mut().zip(reflected).zip(trees) {
                if is_same(own, &reflected) {
                    own.name = reflected.name;
                } else {
                    *tree = None;
                }
            }
        }
        all
    }

    /// Gives the module of the DXIL or the ILDB part what was stripped from it: the names of its
    /// resources, their symbols' types, and the annotations. It tells whether there was a STAT part
    /// to take them from.
    pub fn restore_reflection(&self, module: &mut Module) -> bool {
        let copy = self.copy_in(frame::REFLECTION);
        let (Some((copy, reflected)), Ok(program)) = (copy, Program::read(module)) else {
            return false;
        };
        let mut named = module.named_metadata.clone();
        let mut importer = Importer::new(&copy, module);
        // A global is the same in both, so only an undefined symbol is copied.
        let symbols = reflected.resources.each_ref().map(|list| {
            let copy_symbol = |resource: &Resource| importer.constant(resource.symbol, 0);
            list.iter().map(copy_symbol).collect::<Vec<_>>()
        });
        restore_annotations(&copy, &mut importer, &mut named);

        edit_resources(module, &mut named, &mut |module, class, place, operands| {
            let own = &program.resources[class][place];
            let Some(found) = reflected.resources[class].get(place) else {
                return;
            };
            if !is_same(own, found) {
                return;
            }
            operands[records::NAME] = Some(module.md_string(&found.name));
            if own.global(module).is_none()
                && let Some(symbol) = symbols[class][place]
            {
                operands[records::SYMBOL] = Some(module.md_constant(symbol));
            }
        });
        module.named_metadata = named;
        true
    }

    /// Whether it has no STAT part, and `module` holds nothing that only such a part would keep.
    pub(crate) fn goes_without_reflection(&self, module: &Module) -> bool {
        let has_names = |program: Program| {
            let mut resources = program.all_resources();
            !program.model.is_library() && resources.any(|resource| !resource.name.is_empty())
        };
        let would_lose = || {
            self.part(frame::DEBUG_DXIL).is_none()
                && (Annotations::read(module).has_structs()
                    || Program::read(module).is_ok_and(has_names))
        };
        self.part(frame::REFLECTION).is_none() && !would_lose()
    }
}

/// Copies the lists of structs and of functions, each unless the module has its own.
fn restore_annotations(copy: &Module, importer: &mut Importer, named: &mut Vec<ir::NamedMetadata>) {
    let name = dxil::shader_info::names::TYPE_ANNOTATIONS;
    let own = Annotations::read(importer.into);
    let functions = Annotations::read(copy).function_lists;
    let mut lists = importer.into.named_operands(name).to_vec();
    for &list in copy.named_operands(name).iter().take(2) {
        let is_of_functions = functions.contains(&list);
        let is_wanted = if is_of_functions {
            own.function_lists.is_empty()
        } else {
            !own.has_structs()
        };
        if is_wanted && let Some(list) = importer.metadata(list, 0) {
            lists.insert(if is_of_functions { lists.len() } else { 0 }, list);
        }
    }
    records::set(importer.into, named, name, lists);
}
