//! The limits on a module's tables, which whatever reads a module checks as it goes.

use source::{Code, Diagnostic, limits};

use crate::module::Module;

pub fn too_many(limit: usize, what: &str) -> Diagnostic {
    Diagnostic::error(
        Code::Limit,
        format!("the input has more than {limit} {what}"),
    )
}

pub fn check_count(count: usize, limit: usize, what: &str) -> Result<(), Box<Diagnostic>> {
    if count <= limit {
        Ok(())
    } else {
        Err(too_many(limit, what).into())
    }
}

impl Module {
    pub fn check_counts(&self) -> Result<(), Box<Diagnostic>> {
        check_count(
            self.functions.len() + self.globals.len(),
            limits::ITEMS,
            "functions and globals",
        )?;
        check_count(self.types.count(), limits::TYPES, "types")?;
        check_count(
            self.metadata.count(),
            limits::METADATA,
            "metadata nodes and values",
        )?;
        check_count(
            self.attribute_sets.len(),
            limits::ATTRIBUTE_SETS,
            "sets of attributes",
        )
    }
}
