//! What DXC's flags ask of debug information, and where it goes.

use std::path::PathBuf;

use container::Container;
use container::debug::{hash_with_source, set_debug_name};
use source::{Code, Diagnostic, Result};

use crate::cli::failure::{Failure, Outcome};

#[derive(Default)]
pub struct Debug {
    /// `-Zi`
    pub is_full: bool,
    /// `-Zs`, which is never embedded.
    pub is_slim: bool,
    /// `-Qembed_debug`
    pub is_embedded: bool,
    /// `-Qstrip_debug`
    pub is_stripped: bool,
    /// `-Zss`
    pub hashes_source: bool,
    /// The value of `-Fd`.
    pub pdb: Option<String>,
}

impl Debug {
    pub fn is_wanted(&self) -> bool {
        self.is_full || self.is_slim
    }

    /// Refuses the flags that have no debug information to act on.
    pub fn check(&self) -> Outcome {
        let needy = [
            ("-Qembed_debug", self.is_embedded && !self.is_full),
            ("-Zss", self.hashes_source && !self.is_wanted()),
            ("-Fd", self.pdb.is_some() && !self.is_wanted()),
        ];
        match needy.into_iter().find(|&(_, lacks)| lacks) {
            Some((flag, _)) => {
                let message = format!("{flag} needs debug information, and none is asked for");
                Err(Failure::usage(message, "give -Zi"))
            }
            None => Ok(()),
        }
    }

    /// Whether debug information that has nowhere else to go stays in the container.
    fn is_embedded_by_default(&self) -> bool {
        self.is_full && !self.is_embedded && !self.is_stripped && self.pdb.is_none()
    }

    pub fn stays_in_container(&self) -> bool {
        (self.is_embedded && !self.is_stripped) || self.is_embedded_by_default()
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        let message = "debug information has no file, so the container holds it with the sources";
        let warning = Diagnostic::warning(Code::Container, message);
        self.is_embedded_by_default()
            .then(|| warning.help("give -Qembed_debug to say so, or -Fd FILE"))
    }

    /// The PDB's file, unless `-Fd` names only a folder.
    pub fn pdb_file(&self) -> Option<&str> {
        let pdb = self.pdb.as_deref();
        pdb.filter(|path| !path.ends_with(['/', '\\']))
    }

    /// Where the PDB of a container goes.
    pub fn pdb_path(&self, container: &Container) -> Result<Option<PathBuf>> {
        Ok(match (self.pdb_file(), &self.pdb) {
            (Some(file), _) => Some(file.into()),
            (None, Some(folder)) => {
                // The name goes into the folder even where a backslash parts no paths.
                let folder = format!("{}/", &folder[..folder.len() - 1]);
                Some(PathBuf::from(folder).join(container.default_debug_name()?))
            }
            (None, None) => None,
        })
    }

    /// A container with the hash and the PDB's name that the flags ask for. It is signed if and only
    /// if it was.
    pub fn named(&self, compiled: &[u8]) -> Result<Vec<u8>> {
        let original = Container::read(compiled)?;
        let mut bytes = compiled.to_vec();
        if self.hashes_source {
            bytes = hash_with_source(&original)?;
        }
        if let Some(file) = self.pdb_file()
            && original.part(container::DEBUG_NAME).is_some()
        {
            bytes = set_debug_name(&Container::read(&bytes)?, file)?;
        }
        if bytes != compiled && original.stored_digest() == container::digest(compiled) {
            container::sign(&mut bytes);
        }
        Ok(bytes)
    }
}
