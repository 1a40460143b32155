//! Entry points, which are marked by the attributes of their functions.

use ir::{FuncId, Module};
use source::{Code, Diagnostic, Result, fail};

use super::attributes::{attribute, set_attribute};
use super::names::{STAGE, THREADS, WAVE_SIZE};
use super::signatures::{Signatures, read_signatures};
use crate::{Stage, WaveSize};

/// What a front end states about one entry point.
#[derive(Clone, Debug)]
pub struct EntryInfo {
    pub function: FuncId,
    pub stage: Stage,
    /// The size of a thread group, in a stage that has groups.
    pub threads: Option<[u32; 3]>,
    /// Only a compute or node shader can ask for one.
    pub wave_size: Option<WaveSize>,
    pub signatures: Option<Signatures>,
}

impl EntryInfo {
    /// An entry of which only the stage is known.
    pub fn new(function: FuncId, stage: Stage) -> EntryInfo {
        EntryInfo {
            function,
            stage,
            threads: None,
            wave_size: None,
            signatures: None,
        }
    }

    /// The module's entries, in its order.
    pub fn read_all(module: &Module) -> Result<Vec<EntryInfo>> {
        let mut signatures = read_signatures(module)?;
        let mut entries = Vec::new();
        for (function, _) in module.bodies() {
            let mut entry = match stage_of(module, function)? {
                None | Some(Stage::Library) => continue,
                Some(stage) => EntryInfo::new(function, stage),
            };
            entry.threads = threads_of(module, function)?;
            if matches!(entry.stage, Stage::Compute | Stage::Node) {
                entry.wave_size = wave_size_of(module, function)?;
            }
            entry.signatures = signatures[function].take();
            entries.push(entry);
        }
        Ok(entries)
    }

    pub(super) fn write_attributes(&self, module: &mut Module) {
        let threads = self.threads.map(|[x, y, z]| format!("{x},{y},{z}"));
        let wave_size = self
            .wave_size
            .map(|size| format!("{},{},{}", size.min, size.max, size.preferred));
        set_attribute(module, self.function, STAGE, Some(self.stage.name()));
        set_attribute(module, self.function, THREADS, threads.as_deref());
        set_attribute(module, self.function, WAVE_SIZE, wave_size.as_deref());
    }
}

/// Whether the function is marked as an entry, even of a stage that does not exist.
pub fn is_entry(module: &Module, function: FuncId) -> bool {
    attribute(module, function, STAGE).is_some()
}

/// The function's stage, if it is an entry.
pub fn stage_of(module: &Module, function: FuncId) -> Result<Option<Stage>> {
    let Some(name) = attribute(module, function, STAGE) else {
        return Ok(None);
    };
    if let Some(stage) = Stage::from_name(&name) {
        return Ok(Some(stage));
    }
    let message = format!("\"{STAGE}\" names the unknown stage \"{name:.80}\"");
    Err(Diagnostic::error(Code::Target, message)
        .at(module.functions[function].header.span)
        .help("write compute, vertex or pixel")
        .into())
}

/// The size of the function's thread groups, if it states one.
pub fn threads_of(module: &Module, function: FuncId) -> Result<Option<[u32; 3]>> {
    three_numbers(module, function, THREADS, "x,y,z")
}

fn wave_size_of(module: &Module, function: FuncId) -> Result<Option<WaveSize>> {
    let numbers = three_numbers(module, function, WAVE_SIZE, "min,max,preferred")?;
    Ok(numbers.map(|[min, max, preferred]| WaveSize {
        min,
        max,
        preferred,
    }))
}

fn three_numbers(
    module: &Module,
    function: FuncId,
    key: &str,
    meaning: &str,
) -> Result<Option<[u32; 3]>> {
    let Some(text) = attribute(module, function, key) else {
        return Ok(None);
    };
    let numbers: Option<Vec<u32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok())
        .collect();
    if let Some(&[x, y, z]) = numbers.as_deref() {
        return Ok(Some([x, y, z]));
    }
    let span = module.functions[function].header.span;
    let message = format!("\"{key}\" must be three numbers, \"{meaning}\", and is \"{text:.80}\"");
    fail(Code::Metadata, span, message)
}
