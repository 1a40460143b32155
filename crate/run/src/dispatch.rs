//! Runs the groups of a compute shader one after another, and the waves of a group in turns.

use super::machine::{Machine, out_of_steps};
use super::pipeline::{Binding, Pipeline};
use super::shader::{Shader, Space, ThreadValue};
use super::wave::{Pause, Wave};
use source::Result;

struct Dispatch<'a> {
    machine: Machine<'a>,
    bindings: &'a mut [Binding],
    /// The group that is running.
    group: [u32; 3],
    /// Its waves that have started and not finished.
    paused: Vec<(Wave, Pause)>,
    /// Finished waves, whose registers the next ones take over.
    spare: Vec<Wave>,
}

/// Gives the number of steps taken.
pub fn dispatch(shader: &Shader, pipeline: &mut Pipeline, max_steps: u64) -> Result<u64> {
    let [columns, rows, layers] = pipeline.groups.map(u64::from);
    if columns * rows * layers > max_steps {
        return out_of_steps(format!(
            "the dispatch has more groups than the step limit of {max_steps}"
        ));
    }
    let mut dispatch = Dispatch {
        machine: Machine::new(shader, &pipeline.bindings, pipeline.wave_size, max_steps),
        bindings: &mut pipeline.bindings,
        group: [0; 3],
        paused: Vec::new(),
        spare: Vec::new(),
    };
    for number in 0..columns * rows * layers {
        dispatch.group = [
            number % columns,
            number / columns % rows,
            number / columns / rows,
        ]
        .map(|id| id as u32);
        dispatch.run_group()?;
    }
    Ok(dispatch.machine.steps)
}

impl Dispatch<'_> {
    fn run_group(&mut self) -> Result<()> {
        self.machine.start_group();
        for first_thread in
            (0..self.machine.shader.thread_count()).step_by(self.machine.wave_size as usize)
        {
            let wave = self.start_wave(first_thread)?;
            self.give_turn(wave)?;
        }
        while !self.paused.is_empty() {
            let is_barrier_open = self
                .paused
                .iter()
                .all(|(_, pause)| *pause == Pause::Barrier);
            for (wave, pause) in std::mem::take(&mut self.paused) {
                if pause == Pause::Barrier && !is_barrier_open {
                    self.paused.push((wave, pause));
                } else {
                    self.give_turn(wave)?;
                }
            }
        }
        Ok(())
    }

    fn start_wave(&mut self, first_thread: u32) -> Result<Wave> {
        let shader = self.machine.shader;
        let width = self.machine.wave_size.min(shader.thread_count());
        let mut wave = match self.spare.pop() {
            Some(wave) => wave,
            None => self.machine.new_wave(width, self.paused.len())?,
        };
        self.machine
            .count_set_up(shader.memory[Space::Thread as usize].len() * width as usize);
        let lanes = width.min(shader.thread_count() - first_thread) as usize;
        for lane in 0..lanes {
            let in_group = place_in_group(shader, first_thread + lane as u32);
            for &(value, slot) in &shader.thread_values {
                wave.set(slot, lane, self.thread_value(value, in_group).into());
            }
        }
        wave.start(shader, lanes, 0);
        Ok(wave)
    }

    fn thread_value(&self, value: ThreadValue, in_group: [u32; 3]) -> u32 {
        let size = self.machine.shader.threads;
        match value {
            ThreadValue::InDispatch(axis) => self.group[axis] * size[axis] + in_group[axis],
            ThreadValue::Group(axis) => self.group[axis],
            ThreadValue::InGroup(axis) => in_group[axis],
            ThreadValue::IndexInGroup => {
                (in_group[2] * size[1] + in_group[1]) * size[0] + in_group[0]
            }
        }
    }

    fn give_turn(&mut self, mut wave: Wave) -> Result<()> {
        match wave.run(&mut self.machine, self.bindings, None)? {
            Pause::Finished => self.spare.push(wave),
            pause => self.paused.push((wave, pause)),
        }
        let [x, y, z] = self.group;
        self.machine
            .check_steps(|| format!("group ({x}, {y}, {z})"))
    }
}

/// The `SV_GroupThreadID` of the thread that is `number`th in the order of lanes.
fn place_in_group(shader: &Shader, number: u32) -> [u32; 3] {
    let [width, height, _] = shader.threads;
    let in_plane = number % (width * height);
    let z = number / (width * height);
    if !shader.has_square_quads {
        return [in_plane % width, in_plane / width, z];
    }
    let quad = in_plane / 4;
    let quads_in_row = width / 2;
    [
        quad % quads_in_row * 2 + (in_plane & 1),
        quad / quads_in_row * 2 + (in_plane >> 1 & 1),
        z,
    ]
}
