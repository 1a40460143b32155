//! What all the waves of one shader share, whatever its stage.

use super::pipeline::Binding;
use super::resources::Resources;
use super::shader::{Shader, Space};
use super::wave::{Pause, Primitives, Wave};
use source::{Code, Diagnostic, Result, Setting, Span, fail, limits};

/// Setting up so many bytes of variables counts as a step.
const BYTES_PER_STEP: usize = 1024;

pub struct Machine<'a> {
    pub shader: &'a Shader,
    pub wave_size: u32,
    /// The variables of the group that is running.
    pub shared: Vec<u8>,
    pub constant: Vec<u8>,
    pub resources: Resources<'a>,
    /// Since the run began.
    pub steps: u64,
    /// The steps that one group may take. Outside a compute shader, each wave is a group.
    max_steps: u64,
    steps_before_group: u64,
}

impl<'a> Machine<'a> {
    pub fn new(
        shader: &'a Shader,
        bindings: &[Binding],
        wave_size: u32,
        max_steps: u64,
    ) -> Machine<'a> {
        Machine {
            shader,
            wave_size,
            shared: Vec::new(),
            constant: shader.memory[Space::Constant as usize].clone(),
            resources: Resources::new(shader, bindings),
            steps: 0,
            max_steps,
            steps_before_group: 0,
        }
    }

    /// A wave of `width` lanes, beside `others` that are under way.
    pub fn new_wave(&self, width: u32, others: usize) -> Result<Wave> {
        let lanes = u64::from(width) * (others as u64 + 1);
        if Wave::bytes_per_lane(self.shader) * lanes >= limits::RUN_STATE_BYTES as u64 {
            let message = format!(
                "a group's values and variables take more than {} bytes",
                limits::RUN_STATE_BYTES
            );
            return fail(Code::Limit, Span::NONE, message);
        }
        Ok(Wave::new(self.shader, width as usize, self.wave_size))
    }

    pub fn start_group(&mut self) {
        self.steps_before_group = self.steps;
        self.shared
            .clone_from(&self.shader.memory[Space::Group as usize]);
        self.count_set_up(self.shared.len());
    }

    pub fn count_set_up(&mut self, bytes: usize) {
        self.steps += (bytes / BYTES_PER_STEP) as u64;
    }

    /// `group` says which one is running.
    pub fn check_steps(&self, group: impl FnOnce() -> String) -> Result<()> {
        if self.steps - self.steps_before_group <= self.max_steps {
            return Ok(());
        }
        out_of_steps(format!(
            "the step limit of {} ran out in {}: a loop may be endless",
            self.max_steps,
            group()
        ))
    }

    /// Runs a wave of vertices or pixels from its start to its end.
    pub fn finish(
        &mut self,
        wave: &mut Wave,
        bindings: &mut [Binding],
        primitives: Option<&dyn Primitives>,
    ) -> Result<()> {
        self.start_group();
        loop {
            let pause = wave.run(self, bindings, primitives)?;
            self.check_steps(|| format!("a wave of the {} shader", self.shader.stage.name()))?;
            if pause == Pause::Finished {
                return Ok(());
            }
        }
    }
}

pub fn out_of_steps<T>(message: String) -> Result<T> {
    Err(Diagnostic::error(Code::StepLimit, message)
        .help("if the shader needs more, raise the limit")
        .suggest(Setting::MaxSteps, None)
        .into())
}
