//! What a command line in DXC's form asks for.

use std::path::PathBuf;

use super::debug::Debug;
use super::warnings::Warnings;
use crate::{Options, Strippable};

#[derive(Default)]
pub struct Request {
    pub task: Task,
    /// The words that are no flags.
    pub inputs: Vec<String>,
    pub options: Options,
    pub warnings: Warnings,
    pub debug: Debug,

    pub container: Option<PathBuf>,
    pub listing: Option<PathBuf>,
    pub header: Option<PathBuf>,
    /// The name of the array in the header.
    pub variable: Option<String>,
    pub root_signature: Option<PathBuf>,
    pub hash: Option<PathBuf>,
    pub reflection: Option<PathBuf>,
    /// The file of `-Fd`, unless that names a folder.
    pub pdb: Option<PathBuf>,
    pub preprocessed: Option<PathBuf>,
    pub messages: Option<PathBuf>,
    pub dependencies: Option<PathBuf>,
    /// Whether a dependency file is written even if none is named.
    pub wants_dependencies: bool,
    /// What the container is written without, besides debug information.
    pub stripped: Vec<Strippable>,
    /// Whether the root signature is written in place of the container.
    pub extracts_root_signature: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Task {
    #[default]
    Compile,
    /// `inputs_before` is how many of the inputs stand before the flag.
    Preprocess {
        inputs_before: usize,
    },
    ListDependencies,
    Help,
    Version,
}

impl Request {
    /// The files that are made of a compiled shader.
    pub fn products(&self) -> impl Iterator<Item = &PathBuf> {
        let named = [
            &self.container,
            &self.listing,
            &self.header,
            &self.root_signature,
            &self.hash,
            &self.reflection,
            &self.pdb,
        ];
        named.into_iter().flatten()
    }

    /// Whether any file is made of a compiled shader. A PDB in a folder has no name before that.
    pub fn has_products(&self) -> bool {
        self.products().next().is_some() || self.debug.pdb.is_some()
    }

    /// Every file that is written.
    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        let others = [&self.preprocessed, &self.messages, &self.dependencies];
        self.products().chain(others.into_iter().flatten())
    }
}
