//! Runs the groups of a dispatch one after another, and the waves of a group in turns.

use super::pipeline::Pipeline;
use super::resources::Resources;
use super::shader::{Shader, Space};
use super::wave::{Pause, Wave};
use crate::diagnostic::{Diagnostic, Result, Span, fail};
use crate::limits;

/// Setting up so many bytes of variables counts as a step.
const BYTES_PER_STEP: usize = 1024;

/// What the waves of a group share.
pub struct Group<'a> {
    pub shader: &'a Shader,
    pub id: [u32; 3],
    pub wave_size: u32,
    pub shared: Vec<u8>,
    pub constant: Vec<u8>,
    pub resources: Resources<'a>,
    /// Since the dispatch began.
    pub steps: u64,
    max_steps: u64,
    /// Finished waves, whose registers the next ones take over.
    spare_waves: Vec<Wave>,
}

/// Gives the number of steps taken.
pub fn dispatch(shader: &Shader, pipeline: &mut Pipeline, max_steps: u64) -> Result<u64> {
    let [columns, rows, layers] = pipeline.groups.map(u64::from);
    if columns * rows * layers > max_steps {
        return out_of_steps(format!("the dispatch has more groups than the step limit of {max_steps}"));
    }
    let mut group = Group {
        shader,
        id: [0; 3],
        wave_size: pipeline.wave_size,
        shared: Vec::new(),
        constant: shader.memory[Space::Constant as usize].clone(),
        resources: Resources::new(shader, pipeline),
        steps: 0,
        max_steps,
        spare_waves: Vec::new(),
    };
    for number in 0..columns * rows * layers {
        group.id = [number % columns, number / columns % rows, number / columns / rows].map(|id| id as u32);
        group.run()?;
    }
    Ok(group.steps)
}

impl Group<'_> {
    fn run(&mut self) -> Result<()> {
        self.shared.clone_from(&self.shader.memory[Space::Group as usize]);
        self.steps += (self.shared.len() / BYTES_PER_STEP) as u64;
        let mut paused = Vec::new();
        for first_thread in (0..self.shader.thread_count()).step_by(self.wave_size as usize) {
            let mut wave = self.take_wave(paused.len())?;
            wave.start(self.shader, first_thread);
            self.give_turn(wave, &mut paused)?;
        }
        while !paused.is_empty() {
            let is_barrier_open = paused.iter().all(|(_, pause)| *pause == Pause::Barrier);
            for (wave, pause) in std::mem::take(&mut paused) {
                match pause {
                    Pause::Barrier if !is_barrier_open => paused.push((wave, pause)),
                    _ => self.give_turn(wave, &mut paused)?,
                }
            }
        }
        Ok(())
    }

    fn take_wave(&mut self, paused: usize) -> Result<Wave> {
        let width = self.wave_size.min(self.shader.thread_count()) as usize;
        if Wave::bytes_per_lane(self.shader) * (width * (paused + 1)) as u64 >= limits::RUN_STATE_BYTES as u64 {
            let message = format!("a group's values and variables take more than {} bytes", limits::RUN_STATE_BYTES);
            return fail("limit", Span::NONE, message);
        }
        self.steps += (self.shader.memory[Space::Thread as usize].len() * width / BYTES_PER_STEP) as u64;
        Ok(self.spare_waves.pop().unwrap_or_else(|| Wave::new(self.shader, width)))
    }

    fn give_turn(&mut self, mut wave: Wave, paused: &mut Vec<(Wave, Pause)>) -> Result<()> {
        match wave.run(self)? {
            Pause::Finished => self.spare_waves.push(wave),
            pause => paused.push((wave, pause)),
        }
        if self.steps <= self.max_steps {
            return Ok(());
        }
        let (limit, [x, y, z]) = (self.max_steps, self.id);
        out_of_steps(format!("the step limit of {limit} ran out in group ({x}, {y}, {z}): a loop may be endless"))
    }
}

fn out_of_steps<T>(message: String) -> Result<T> {
    Err(Diagnostic::error("step-limit", message).help("if the shader needs more, raise it with --max-steps").into())
}
