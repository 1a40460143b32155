//! One wave: its lanes execute each step together.
//!
//! Where lanes part, those at the earliest step run first and the others wait for them to catch up. The order of
//! the steps makes them meet again after each branch, on each round of a loop, and after the loop.

use super::arithmetic::Types;
use super::dispatch::Group;
use super::operations::{self, Fields, fields};
use super::scalar;
use super::shader::{Family, Label, Operation, Shader, Slot, Space, Step};
use super::{lanes, resources};
use crate::diagnostic::{Result, Span, fail};
use crate::dxil::DxOp;

/// A bit for each lane.
pub type Mask = u128;

/// Steps after which the next wave of the group has its turn, so that one may spin on what another writes.
const TURN: u64 = 10_000;

/// The arguments of the operation that takes most.
const MOST_ARGUMENTS: usize = 17;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    EndOfTurn,
    Barrier,
    Finished,
}

/// Lanes that wait at a step.
#[derive(Clone, Copy)]
struct Strand {
    step: u32,
    mask: Mask,
}

pub struct Wave {
    /// How many lanes each slot has.
    width: usize,
    registers: Vec<u64>,
    /// Each lane's variables.
    memory: Vec<u8>,
    first_thread: u32,
    /// In the function that runs; the earliest is last.
    strands: Vec<Strand>,
    /// For each call under way, its caller's strands.
    callers: Vec<Vec<Strand>>,
    pub mask: Mask,
    /// The lanes of `mask`.
    pub active: Vec<u8>,
}

impl Wave {
    pub fn bytes_per_lane(shader: &Shader) -> u64 {
        u64::from(shader.slots) * 8 + shader.memory[Space::Thread as usize].len() as u64
    }

    pub fn new(shader: &Shader, width: usize) -> Wave {
        let mut registers = vec![0; shader.slots as usize * width];
        for &(slot, bits) in &shader.constants {
            registers[slot as usize * width..][..width].fill(bits);
        }
        let (memory, strands, callers, active) = Default::default();
        Wave { width, registers, memory, first_thread: 0, strands, callers, mask: 0, active }
    }

    pub fn start(&mut self, shader: &Shader, first_thread: u32) {
        let lanes = (shader.thread_count() - first_thread).min(self.width as u32);
        self.first_thread = first_thread;
        self.memory.clear();
        (0..lanes).for_each(|_| self.memory.extend_from_slice(&shader.memory[Space::Thread as usize]));
        self.wait_at(shader.labels[0], Mask::MAX >> (Mask::BITS - lanes));
    }

    /// A lane that the wave lacks reads as zero.
    #[inline]
    pub fn get(&self, slot: Slot, lane: usize) -> u64 {
        if lane < self.width { self.registers[slot as usize * self.width + lane] } else { 0 }
    }

    #[inline]
    fn set(&mut self, slot: Slot, lane: usize, value: u64) {
        self.registers[slot as usize * self.width + lane] = value;
    }

    /// The active lanes in which `slot` is not zero.
    pub fn ballot(&self, slot: Slot) -> Mask {
        let is_set = |lane: &&u8| self.get(slot, (**lane).into()) != 0;
        // Most conditions are uniform, and shifts of 128 bits are slow.
        match self.active.iter().filter(is_set).count() {
            0 => 0,
            count if count == self.active.len() => self.mask,
            _ => self.active.iter().filter(is_set).fold(0, |mask, &lane| mask | 1 << lane),
        }
    }

    fn wait_at(&mut self, step: u32, mask: Mask) {
        if mask == 0 {
            return;
        }
        let place = self.strands.iter().rposition(|strand| strand.step >= step);
        match place.map_or(0, |place| place + 1) {
            after @ 1.. if self.strands[after - 1].step == step => self.strands[after - 1].mask |= mask,
            after if after == self.strands.len() => self.strands.push(Strand { step, mask }),
            after => self.strands.insert(after, Strand { step, mask }),
        }
    }

    pub fn run(&mut self, group: &mut Group) -> Result<Pause> {
        let end_of_turn = group.steps.saturating_add(TURN);
        while group.steps < end_of_turn {
            let Some(Strand { step, mask }) = self.strands.pop() else {
                let Some(strands) = self.callers.pop() else { return Ok(Pause::Finished) };
                self.strands = strands;
                continue;
            };
            if mask != self.mask {
                self.mask = mask;
                self.active.clear();
                self.active.extend(lanes::of_mask(mask).map(|lane| lane as u8));
            }
            if self.run_strand(step, end_of_turn, group)? {
                return Ok(Pause::Barrier);
            }
        }
        Ok(Pause::EndOfTurn)
    }

    /// Runs the active lanes until they part, stop or must let others run. It says whether they met a barrier.
    fn run_strand(&mut self, mut next: u32, end_of_turn: u64, group: &mut Group) -> Result<bool> {
        let shader = group.shader;
        let at = |label: Label| shader.labels[label as usize];
        loop {
            next = self.run_together(next, end_of_turn, group);
            let Some(step) = shader.steps.get(next as usize) else { return Ok(false) };
            (group.steps, next) = (group.steps + 1, next + 1);
            match *step {
                Step::Load { .. } | Step::Store { .. } | Step::Atomic { .. } => {
                    self.access(step, group);
                    continue;
                }
                Step::Operation(family, ref operation) => {
                    self.operation(family, operation, group)?;
                    continue;
                }
                Step::Barrier => self.wait_at(next, self.mask),
                Step::Call(_) if self.callers.len() >= shader.functions => {
                    return fail("unsupported", Span::NONE, "the shader is recursive, which DXIL does not allow");
                }
                Step::Call(label) => {
                    self.wait_at(next, self.mask);
                    let callee = vec![Strand { step: at(label), mask: self.mask }];
                    self.callers.push(std::mem::replace(&mut self.strands, callee));
                }
                // Arithmetic never gets here.
                Step::Return | Step::Compute { .. } => {}
                Step::Jump(label) => self.wait_at(at(label), self.mask),
                Step::Branch { condition, then, otherwise } => {
                    let taken = self.ballot(condition);
                    self.wait_at(at(then), taken);
                    self.wait_at(at(otherwise), self.mask & !taken);
                }
                Step::Switch { value, ref cases, default } => {
                    for lane in lanes::of_mask(self.mask) {
                        self.wait_at(at(cases.get(&self.get(value, lane)).copied().unwrap_or(default)), 1 << lane);
                    }
                }
                Step::Unreachable => return fail("unreachable", Span::NONE, "a thread reached `unreachable`"),
            }
            return Ok(matches!(step, Step::Barrier));
        }
    }

    /// Runs arithmetic, and the branches that all lanes take without passing any that wait. It gives the first step
    /// that is neither. Most steps are, so this loop stands apart, with all that it needs in locals.
    #[inline(never)]
    fn run_together(&mut self, mut next: u32, end_of_turn: u64, group: &mut Group) -> u32 {
        let (steps, labels) = (&group.shader.steps[..], &group.shader.labels[..]);
        let (registers, active, width) = (&mut self.registers[..], &self.active[..], self.width);
        let (earliest, mut count) = (self.strands.last().map_or(u32::MAX, |strand| strand.step), group.steps);
        loop {
            let label = match steps.get(next as usize) {
                Some(&Step::Compute { kernel, types, operands: [a, b, c], result }) => {
                    for &lane in active {
                        let at = |slot: Slot| slot as usize * width + usize::from(lane);
                        registers[at(result)] = kernel(types, registers[at(a)], registers[at(b)], registers[at(c)]);
                    }
                    (count, next) = (count + 1, next + 1);
                    continue;
                }
                Some(&Step::Jump(label)) => label,
                Some(&Step::Branch { condition, then, otherwise }) => {
                    let mut taken = 0;
                    for &lane in active {
                        taken += usize::from(registers[condition as usize * width + usize::from(lane)] != 0);
                    }
                    match taken {
                        0 => otherwise,
                        _ if taken == active.len() => then,
                        _ => break,
                    }
                }
                _ => break,
            };
            let target = labels[label as usize];
            if count + 1 >= end_of_turn || earliest <= target {
                break;
            }
            (count, next) = (count + 1, target);
        }
        group.steps = count;
        next
    }

    /// Outside its variable, a load gives zero and a store does nothing.
    fn access(&mut self, step: &Step, group: &mut Group) {
        let (Step::Load { ty, pointer, .. } | Step::Store { ty, pointer, .. } | Step::Atomic { ty, pointer, .. }) =
            *step
        else {
            return;
        };
        let (shader, size) = (group.shader, ty.bytes());
        for index in 0..self.active.len() {
            let lane = usize::from(self.active[index]);
            let (address, at) = (self.get(pointer, lane), |slot: Slot| slot as usize * self.width + lane);
            let variable = shader.variables.get((address >> 32) as usize).unwrap_or(&shader.variables[0]);
            let memory = match variable.space {
                Space::Thread => &mut self.memory[lane * shader.memory[Space::Thread as usize].len()..],
                Space::Group => &mut group.shared,
                Space::Constant => &mut group.constant,
            };
            let (bytes, offset) = (&mut memory[variable.start..][..variable.size], address as u32 as u64);
            match *step {
                Step::Store { value, .. } => scalar::write(bytes, offset, size, self.registers[at(value)]),
                Step::Load { result, .. } | Step::Atomic { result, .. } => {
                    let old = ty.wrap(scalar::read(bytes, offset, size).unwrap_or(0));
                    if let Step::Atomic { kernel, operands: [b, c], .. } = *step {
                        let new = kernel(Types::both(ty), old, self.registers[at(b)], self.registers[at(c)]);
                        scalar::write(bytes, offset, size, new);
                    }
                    self.registers[at(result)] = old;
                }
                _ => {}
            }
        }
    }

    fn operation(&mut self, family: Family, operation: &Operation, group: &mut Group) -> Result<()> {
        let (mut arguments, mut previous) = ([0; MOST_ARGUMENTS], None);
        for index in 0..self.active.len() {
            let lane = usize::from(self.active[index]);
            arguments.iter_mut().zip(&operation.arguments).for_each(|(value, &slot)| *value = self.get(slot, lane));
            let result = match family {
                Family::Arithmetic(function) => function(operation.ty, &arguments),
                Family::Pack => fields(&[operations::pack(operation.ty, arguments[0], &arguments[1..5])]),
                Family::Identity => fields(&[self.identity(operation.op, arguments[0] as usize, lane, group).into()]),
                Family::Wave => lanes::execute(self, operation, lane, &arguments, previous),
                Family::Resource => {
                    let gradients = operation.op.is_gradient().then(|| lanes::gradients(self, operation, lane));
                    resources::execute(&mut group.resources, operation, &arguments, gradients)?
                }
            };
            self.set_fields(operation, lane, &result);
            previous = Some(result);
        }
        Ok(())
    }

    fn set_fields(&mut self, operation: &Operation, lane: usize, result: &Fields) {
        (0..operation.fields).for_each(|field| self.set(operation.result + field, lane, result[field as usize]));
    }

    fn identity(&self, op: DxOp, axis: usize, lane: usize, group: &Group) -> u32 {
        let (size, number, axis) = (group.shader.threads, self.first_thread + lane as u32, axis.min(2));
        let (plane, z) = (number % (size[0] * size[1]), number / (size[0] * size[1]));
        let in_group = if group.shader.has_square_quads {
            let (quad, quads_in_row) = (plane / 4, size[0] / 2);
            [quad % quads_in_row * 2 + (plane & 1), quad / quads_in_row * 2 + (plane >> 1 & 1), z]
        } else {
            [plane % size[0], plane / size[0], z]
        };
        match op {
            DxOp::ThreadId => group.id[axis] * size[axis] + in_group[axis],
            DxOp::GroupId => group.id[axis],
            DxOp::ThreadIdInGroup => in_group[axis],
            DxOp::FlattenedThreadIdInGroup => (z * size[1] + in_group[1]) * size[0] + in_group[0],
            DxOp::WaveGetLaneIndex => lane as u32,
            _ => group.wave_size,
        }
    }
}
