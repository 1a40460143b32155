//! Which passes a compilation runs: those that the module's phase calls for, from where it was
//! stopped.

use super::{Options, Pass, find, pipeline, resume};
use dxil::Phase;
use dxil::root_signature::is_root_signature_module;
use ir::Module;
use source::{Code, Diagnostic, Result};

/// All that a root signature without a shader goes through.
const ROOT_SIGNATURE_PASSES: [&str; 2] = [
    "dxil-root-signature-analysis",
    "dxil-post-optimization-validation",
];

/// The passes to run, in order.
pub struct Plan {
    pub passes: Vec<Pass>,
    /// For each pass, the index in the whole pipeline at which printed text goes on if that pass is
    /// next. It has one more entry, for the end. It is empty if the passes are not the pipeline's.
    positions: Vec<usize>,
    /// Whether the passes end in DXIL.
    pub is_whole: bool,
}

impl Plan {
    /// The plan of `opt`: just these passes.
    pub fn of_names(names: &[&str]) -> Result<Plan> {
        let passes = names.iter().map(|name| find(name)).collect::<Result<_>>()?;
        Ok(Plan {
            passes,
            positions: Vec::new(),
            is_whole: false,
        })
    }

    /// The plan of `compile`.
    pub fn of_pipeline(module: &mut Module, options: &Options) -> Result<Plan> {
        let pipeline = pipeline(false);
        let start = resume::take_position(module, &pipeline)?.unwrap_or(0);
        let phase = Phase::of(module);
        let is_root_signature = is_root_signature_module(module);
        // The passes that take finished DXIL run again even before `start`, since the options may
        // have changed.
        let is_due = |index: usize, pass: &Pass| {
            let is_ahead = index >= start || pass.takes(Phase::Dxil);
            is_ahead
                && pass.takes(phase)
                && (!is_root_signature || ROOT_SIGNATURE_PASSES.contains(&pass.name))
        };
        let mut due: Vec<usize> = (0..pipeline.len())
            .filter(|&index| is_due(index, &pipeline[index]))
            .collect();

        let index_of = |name: &str| {
            let name = find(name)?.name;
            let found = due
                .iter()
                .copied()
                .find(|&index| pipeline[index].name == name);
            let message = format!("`{name}` is not among the passes that this input goes through");
            Result::Ok(found.ok_or_else(|| Diagnostic::error(Code::UnknownPass, message))?)
        };
        let before = options.stop_before.as_deref().map(index_of).transpose()?;
        let after = options
            .stop_after
            .as_deref()
            .map(index_of)
            .transpose()?
            .map(|index| index + 1);
        let stop = before.into_iter().chain(after).min();
        let end = stop.unwrap_or(pipeline.len());

        let skipped = options
            .skip_passes
            .iter()
            .map(|name| Ok(find(name)?.name))
            .collect::<Result<Vec<_>>>()?;
        due.retain(|&index| index < end && !skipped.contains(&pipeline[index].name));
        Ok(Plan {
            passes: due.iter().map(|&index| pipeline[index]).collect(),
            positions: due
                .iter()
                .chain([&end])
                .map(|&index| index.max(start))
                .collect(),
            is_whole: stop.is_none(),
        })
    }

    /// Records in `module` where the pipeline goes on, once so many passes of this plan are done.
    pub fn record_position(&self, module: &mut Module, done: usize) {
        if let Some(&position) = self.positions.get(done) {
            resume::record_position(module, &pipeline(false), position);
        }
    }
}
