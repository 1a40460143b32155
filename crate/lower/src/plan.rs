//! Which passes a compilation runs: those that the module's phase calls for, from where it was
//! stopped.

use dxil::Phase;
use dxil::root_signature::is_root_signature_module;
use ir::Module;
use source::{Code, Diagnostic, Result};

use crate::chapters::chapter_of;
use crate::options::Options;
use crate::pass::Pass;
use crate::pipeline::{Row, rows};
use crate::resume;

/// All that a root signature without a shader goes through.
const ROOT_SIGNATURE_PASSES: [&str; 2] = [
    "dxil-root-signature-analysis",
    "dxil-post-optimization-validation",
];

/// The passes to run, in order.
#[derive(Default)]
pub struct Plan {
    pub passes: Vec<Pass>,
    /// For each pass, the index in the whole pipeline at which printed text goes on if that pass is
    /// next. It has one more entry, for the end. It is empty if the passes are not the pipeline's.
    positions: Vec<usize>,
    /// Whether the passes end in DXIL.
    pub is_whole: bool,
}

/// One run of a pass.
struct Step {
    pass: Pass,
    /// Its index in the whole pipeline.
    index: usize,
}

impl Plan {
    /// The plan of `opt`: just these passes.
    pub fn of_names(names: &[&str]) -> Result<Plan> {
        let passes = names.iter().map(|name| Pass::find(name));
        Ok(Plan {
            passes: passes.collect::<Result<_>>()?,
            positions: Vec::new(),
            is_whole: false,
        })
    }

    /// The plan of `compile`.
    pub fn of_pipeline(module: &mut Module, options: &Options) -> Result<Plan> {
        let pipeline = whole_pipeline();
        let start = resume::take_position(module, &pipeline)?.unwrap_or(0);
        let mut steps = due_steps(module, &pipeline, start);
        steps.retain(|step| rows()[step.index].runs_at(options.optimization));

        let mut stops = Vec::new();
        if let Some(name) = &options.stop_before {
            stops.push(first_run(&steps, name)?);
        }
        if let Some(name) = &options.stop_after {
            stops.push(first_run(&steps, name)? + 1);
        }
        let end = stops.iter().copied().min().unwrap_or(pipeline.len());
        steps.retain(|step| step.index < end);
        for name in &options.skip_passes {
            let skipped = Pass::find(name)?;
            steps.retain(|step| step.pass.name != skipped.name);
        }

        let indices = steps.iter().map(|step| step.index).chain([end]);
        Ok(Plan {
            passes: steps.iter().map(|step| step.pass).collect(),
            positions: indices.map(|index| index.max(start)).collect(),
            is_whole: stops.is_empty(),
        })
    }

    /// The title of the chapter of the pipeline that the pass at this index is in.
    pub fn chapter(&self, index: usize) -> Option<&'static str> {
        chapter_of(*self.positions.get(index)?)
    }

    /// Records in `module` where the pipeline goes on, once so many passes of this plan are done.
    pub fn record_position(&self, module: &mut Module, done: usize) {
        if let Some(&position) = self.positions.get(done) {
            resume::record_position(module, &whole_pipeline(), position);
        }
    }
}

/// The passes of every optimization level.
fn whole_pipeline() -> Vec<Pass> {
    rows().iter().map(Row::pass).collect()
}

/// The part of `pipeline` that the module still needs, if it goes on at index `start`.
fn due_steps(module: &Module, pipeline: &[Pass], start: usize) -> Vec<Step> {
    let phase = Phase::of(module);
    let has_shader = !is_root_signature_module(module);
    let mut steps = Vec::new();
    for (index, &pass) in pipeline.iter().enumerate() {
        // The passes that take finished DXIL run again even before `start`, since the options may
        // have changed.
        let is_ahead = index >= start || pass.takes(Phase::Dxil);
        let has_work = has_shader || ROOT_SIGNATURE_PASSES.contains(&pass.name);
        if is_ahead && has_work && pass.takes(phase) {
            steps.push(Step { pass, index });
        }
    }
    steps
}

/// The index in the whole pipeline of the first step that runs the named pass.
fn first_run(steps: &[Step], name: &str) -> Result<usize> {
    let name = Pass::find(name)?.name;
    if let Some(step) = steps.iter().find(|step| step.pass.name == name) {
        return Ok(step.index);
    }
    let message = format!("`{name}` is not among the passes that this input goes through");
    Err(Diagnostic::error(Code::UnknownPass, message).into())
}
