//! What of a module is written. The parts of a container are several views of one module.

use ir::{Item, Module, NamedMetadata};

#[derive(Clone, Copy)]
pub struct View<'a> {
    /// It is written in place of the module's own.
    pub named_metadata: &'a [NamedMetadata],
    /// Without bodies, each function is written as an external declaration.
    pub has_bodies: bool,
    /// Whether a global or function is written. Only metadata may name one that is not, and has
    /// null in its place.
    pub keeps: &'a dyn Fn(Item) -> bool,
}

impl<'a> View<'a> {
    pub fn whole(module: &'a Module) -> View<'a> {
        View {
            named_metadata: &module.named_metadata,
            has_bodies: true,
            keeps: &|_| true,
        }
    }
}
