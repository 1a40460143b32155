//! C++'s argument-dependent lookup: a function is also looked for in the namespaces of the types
//! of its arguments.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::calls::Call;
use super::dependence::Part;
use super::scopes::{Overloads, ScopeId, Serial, Symbol, add_overloads};
use super::state::Checker;
use crate::program::TemplateValue;
use crate::syntax::tree;
use crate::types::numeric::Shape;
use crate::types::table::Type;

impl<'a> Checker<'a> {
    /// Adds to the `overloads` that the name of a call has where it stands.
    pub fn add_associated_overloads(
        &self,
        overloads: &mut Overloads,
        call: &Call,
        arguments: &'a [tree::Expr<'a>],
    ) {
        let name = call.name.text;
        // A call that depends on a template's parameter sees what is declared after the template.
        let is_dependent = |argument| self.is_dependent(Part::Expr(argument));
        let sees_all = arguments.iter().any(is_dependent);
        let seen = if sees_all { Serial::MAX } else { self.seen };
        for namespace in self.associated_namespaces(call) {
            if let Some(Symbol::Functions(more)) = self.scopes.find_own(namespace, name, seen) {
                add_overloads(overloads, &more);
            }
        }
    }

    fn associated_namespaces(&self, call: &Call) -> SmallVec<[ScopeId; 2]> {
        let types = &self.program.types;
        let mut pending: SmallVec<[Type; 8]> =
            call.arguments.iter().map(|argument| argument.ty).collect();
        let mut visited = FxHashSet::default();
        let mut namespaces = SmallVec::new();
        while let Some(ty) = pending.pop() {
            let scope = match types.innermost(ty) {
                // In DXC, vectors, matrices and resources are templates of the global namespace.
                Type::Numeric(numeric) if numeric.shape != Shape::Scalar => Some(ScopeId::GLOBAL),
                Type::Object(id) => {
                    pending.push(types[id].element);
                    Some(ScopeId::GLOBAL)
                }
                Type::Enum(id, _) => self.enum_scopes[id],
                Type::Struct(id) if visited.insert(id) => {
                    let bases = types[id].fields.iter().take_while(|field| field.is_base);
                    pending.extend(bases.map(|base| base.ty));
                    for &value in &self.program.struct_arguments[id] {
                        if let TemplateValue::Type(argument, _) = value {
                            pending.push(argument);
                        }
                    }
                    self.struct_scopes[id]
                }
                _ => None,
            };
            let namespace = scope.map(|scope| self.scopes.namespace_of(scope));
            namespaces.extend(namespace.filter(|namespace| !namespaces.contains(namespace)));
        }
        namespaces
    }
}
