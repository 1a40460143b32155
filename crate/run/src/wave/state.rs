//! A wave's registers, and the lanes that run and wait.

use crate::shader::{Shader, Space};
use crate::slot::Slot;

/// A bit for each lane.
pub type Mask = u128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    EndOfTurn,
    Barrier,
    Finished,
}

/// Lanes that wait at a step.
#[derive(Clone, Copy)]
pub(super) struct Strand {
    pub(super) step: u32,
    pub(super) mask: Mask,
}

pub struct Wave {
    /// How many lanes each slot has. A small group needs fewer than `size`.
    pub(super) width: usize,
    /// The number of lanes that the shader is told.
    pub(super) size: u32,
    pub(super) registers: Vec<u64>,
    /// What a kernel has computed, before the lanes that are running take it.
    pub(super) results: Vec<u64>,
    /// Each lane's variables.
    pub(super) memory: Vec<u8>,
    /// In the function that runs; the earliest is last.
    pub(super) strands: Vec<Strand>,
    /// For each call under way, its caller's strands.
    pub(super) callers: Vec<Vec<Strand>>,
    /// The lanes that are running.
    pub(super) mask: Mask,
    /// The numbers of the lanes in `mask`.
    pub(super) active: Vec<u8>,
    /// Pixels that are not covered or were discarded. They run only so that their quad has
    /// derivatives.
    pub(super) helpers: Mask,
}

impl Wave {
    pub fn bytes_per_lane(shader: &Shader) -> u64 {
        u64::from(shader.slots) * 8 + shader.memory[Space::Thread as usize].len() as u64
    }

    pub fn new(shader: &Shader, width: usize, size: u32) -> Wave {
        let mut wave = Wave {
            width,
            size,
            registers: vec![0; shader.slots as usize * width],
            results: vec![0; width],
            memory: Vec::new(),
            strands: Vec::new(),
            callers: Vec::new(),
            mask: 0,
            active: Vec::new(),
            helpers: 0,
        };
        for &(slot, bits) in &shader.constants {
            wave.lanes_mut(slot).fill(bits);
        }
        wave
    }

    /// Puts the first `lanes` lanes at the entry point, with fresh variables and outputs of zero.
    pub fn start(&mut self, shader: &Shader, lanes: usize, helpers: Mask) {
        self.helpers = helpers;
        self.memory.clear();
        for _ in 0..lanes {
            self.memory
                .extend_from_slice(&shader.memory[Space::Thread as usize]);
        }
        for output in &shader.outputs {
            for column in 0..output.columns {
                self.lanes_mut(output.slot + column).fill(0);
            }
        }
        self.wait_at(shader.labels[0], Mask::MAX >> (Mask::BITS as usize - lanes));
    }

    /// A lane that the wave lacks reads as zero.
    #[inline]
    pub fn get(&self, slot: Slot, lane: usize) -> u64 {
        if lane < self.width {
            self.registers[slot as usize * self.width + lane]
        } else {
            0
        }
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, lane: usize, value: u64) {
        self.registers[slot as usize * self.width + lane] = value;
    }

    /// A slot's value in every lane.
    #[inline]
    pub fn lanes(&self, slot: Slot) -> &[u64] {
        &self.registers[slot as usize * self.width..][..self.width]
    }

    /// A slot's value in every lane, to be changed.
    #[inline]
    pub fn lanes_mut(&mut self, slot: Slot) -> &mut [u64] {
        &mut self.registers[slot as usize * self.width..][..self.width]
    }

    /// Gives `slot` its value from `results` in each running lane. The others keep what they had.
    pub(super) fn take_results(&mut self, slot: Slot) {
        let lanes = &mut self.registers[slot as usize * self.width..][..self.width];
        if self.active.len() == self.width {
            lanes.copy_from_slice(&self.results);
        } else {
            for &lane in &self.active {
                lanes[usize::from(lane)] = self.results[usize::from(lane)];
            }
        }
    }

    pub fn is_helper(&self, lane: usize) -> bool {
        self.helpers >> lane & 1 != 0
    }

    /// The running lanes in which `slot` is not zero.
    pub(super) fn ballot(&self, slot: Slot) -> Mask {
        let is_set = |lane: &&u8| self.get(slot, (**lane).into()) != 0;
        // Most conditions are uniform, and shifts of 128 bits are slow.
        match self.active.iter().filter(is_set).count() {
            0 => 0,
            count if count == self.active.len() => self.mask,
            _ => self
                .active
                .iter()
                .filter(is_set)
                .fold(0, |mask, &lane| mask | 1 << lane),
        }
    }

    pub(super) fn wait_at(&mut self, step: u32, mask: Mask) {
        if mask == 0 {
            return;
        }
        match self.strands.iter().rposition(|strand| strand.step >= step) {
            Some(position) if self.strands[position].step == step => {
                self.strands[position].mask |= mask
            }
            Some(position) => self.strands.insert(position + 1, Strand { step, mask }),
            None => self.strands.insert(0, Strand { step, mask }),
        }
    }
}
