//! A source file on its way through the library, with the host's files as its includes.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use dxil::Stage;
use source::{Result, limits};

use super::host::{Host, is_standard_stream};
use crate::api::compile::{compile_file, preprocess_reading};
use crate::{IncludeResult, Included, Options, Output, SourceFile};

pub struct Shader {
    pub path: PathBuf,
    pub options: Options,
    /// The stage that a source without a profile is taken to have.
    pub stage: Option<Stage>,
    /// The files that were included, even by a compilation that failed.
    included: Vec<PathBuf>,
}

impl Shader {
    pub fn new(path: &Path, options: &Options) -> Shader {
        let mut options = options.clone();
        options.path = (!is_standard_stream(path)).then(|| path.to_string_lossy().into());
        Shader {
            path: path.into(),
            options,
            stage: None,
            included: Vec::new(),
        }
    }

    pub fn compile(&mut self, text: &str, host: &dyn Host) -> Result<Output> {
        self.compile_file(&SourceFile::Text(text.into()), host)
    }

    pub fn compile_bytes(&mut self, bytes: &[u8], host: &dyn Host) -> Result<Output> {
        self.compile_file(&SourceFile::of_bytes(bytes, &self.options)?, host)
    }

    fn compile_file(&mut self, file: &SourceFile, host: &dyn Host) -> Result<Output> {
        let stage = self.stage;
        self.with_includes(host, |options, read| {
            compile_file(file, options, stage, read)
        })
    }

    pub fn preprocess(&mut self, text: &str, host: &dyn Host) -> Result<Output> {
        self.with_includes(host, |options, read| {
            preprocess_reading(text, options, read)
        })
    }

    /// The source and the files that it has included.
    pub fn files(&self) -> Vec<&Path> {
        let all = [&self.path].into_iter().chain(&self.included);
        all.map(PathBuf::as_path).collect()
    }

    fn with_includes(
        &mut self,
        host: &dyn Host,
        action: impl FnOnce(&Options, &dyn Fn(&str) -> IncludeResult) -> Result<Output>,
    ) -> Result<Output> {
        let included = RefCell::new(&mut self.included);
        action(&self.options, &|path| {
            // An include never comes from standard input.
            let path = Path::new(if path == "-" { "./-" } else { path });
            let file = read_included(path, host)?;
            let mut included = included.borrow_mut();
            if file.is_some() && !included.iter().any(|known| known == path) {
                included.push(path.into());
            }
            Ok(file)
        })
    }
}

fn read_included(path: &Path, host: &dyn Host) -> IncludeResult {
    let Some(id) = host.file_id(path) else {
        return Ok(None);
    };
    let bytes = host.read(path, limits::INPUT_BYTES)?;
    let text = crate::decode(&bytes).map_err(|error| error.diagnostics()[0].message.clone())?;
    Ok(Some(Included {
        text: text.into(),
        identity: id.0,
    }))
}
