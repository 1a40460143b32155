//! The type of each resource's symbol, with the annotations that reflection reads it by.

use dxil::analysis::resources::{BoundResource, HandleType};
use dxil::reflection::{Annotations, Inference, Statements, remove_statements};
use dxil::{Dialect, Resource, ResourceKind};
use ir::{Module, TypeId};

pub struct Symbols {
    statements: Statements,
    annotations: Annotations,
    /// Our own front end states all that can be said, and its handles hold only words.
    may_infer: bool,
}

impl Symbols {
    pub fn read(module: &Module) -> Symbols {
        Symbols {
            statements: Statements::read(module),
            annotations: Annotations::read(module),
            may_infer: Dialect::of(module) != Dialect::Hlsl,
        }
    }

    /// The type that the front end states, or else that follows from the resource's handle.
    pub fn symbol_type(&mut self, module: &mut Module, resource: &BoundResource) -> TypeId {
        let name = resource.name_global;
        if let Some(&stated) = name.and_then(|name| self.statements.symbol_types.get(&name)) {
            return stated;
        }
        let Ok(handle) = HandleType::of(module, resource.handle_type, resource.span) else {
            return TypeId::I32;
        };
        let element = match self.infer(module, resource, &handle) {
            Some(annotated) => annotated,
            None => resource.plain_struct(module, &handle),
        };
        match resource.range_size {
            1 => element,
            Resource::UNBOUNDED => module.types.array(element, 0),
            length => module.types.array(element, length.into()),
        }
    }

    fn infer(
        &mut self,
        module: &mut Module,
        resource: &BoundResource,
        handle: &HandleType,
    ) -> Option<TypeId> {
        let kind = handle.properties.kind;
        if !self.may_infer || !(kind.has_rows() || kind == ResourceKind::StructuredBuffer) {
            return None;
        }
        let name = resource.struct_name(module, handle);
        let members = self.statements.member_names.get(&resource.handle_type);
        let mut inference = Inference::new(module, &mut self.annotations, handle.contents, kind);
        match members {
            _ if !kind.has_rows() => inference.wrapper(&name, ""),
            Some(names) if resource.range_size == 1 => inference.variables(&name, names),
            _ => inference.wrapper(&name, &resource.name),
        }
    }

    /// Leaves the module the annotations of these resources, and no others.
    pub fn finish(mut self, module: &mut Module, resources: &[Vec<Resource>]) {
        let resources = resources.iter().flatten();
        let symbols = resources.filter_map(|resource| resource.declared_type(module));
        self.annotations.retain_held_by(module, symbols.collect());
        self.annotations.write(module);
        remove_statements(module);
    }
}
