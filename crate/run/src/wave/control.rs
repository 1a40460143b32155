//! Runs a wave's steps, and parts and joins its lanes.

use super::lanes;
use super::state::{Mask, Pause, Strand, Wave};
use super::varyings::Primitives;
use crate::machine::Machine;
use crate::pipeline::Binding;
use crate::shader::{Shader, Step};
use crate::slot::Slot;
use source::{Code, Result, Span, fail};

/// Steps after which the next wave of the group has its turn, so that one may spin on what another
/// writes.
const TURN: u64 = 10_000;

/// The first lane of every quad.
const QUAD_LEADERS: Mask = Mask::MAX / 15;

impl Wave {
    /// Runs for one turn. `primitives` is given in a draw.
    pub fn run(
        &mut self,
        machine: &mut Machine,
        bindings: &mut [Binding],
        primitives: Option<&dyn Primitives>,
    ) -> Result<Pause> {
        let end_of_turn = machine.steps.saturating_add(TURN);
        while machine.steps < end_of_turn {
            let Some(Strand { step, mask }) = self.strands.pop() else {
                let Some(strands) = self.callers.pop() else {
                    return Ok(Pause::Finished);
                };
                self.strands = strands;
                continue;
            };
            let mask = mask & !self.dead_quads();
            if mask == 0 {
                continue;
            }
            if mask != self.mask {
                self.mask = mask;
                self.active.clear();
                self.active
                    .extend(lanes::of_mask(mask).map(|lane| lane as u8));
            }
            let has_met_barrier =
                self.run_strand(step, end_of_turn, machine, bindings, primitives)?;
            if has_met_barrier {
                return Ok(Pause::Barrier);
            }
        }
        Ok(Pause::EndOfTurn)
    }

    /// The lanes of quads in which all four are helpers. Nothing needs them, so they stop.
    fn dead_quads(&self) -> Mask {
        let pairs = self.helpers & self.helpers >> 1;
        (pairs & pairs >> 2 & QUAD_LEADERS) * 15
    }

    /// Runs the active lanes until they part, stop or must let others run. It says whether they met
    /// a barrier.
    fn run_strand(
        &mut self,
        mut next: u32,
        end_of_turn: u64,
        machine: &mut Machine,
        bindings: &mut [Binding],
        primitives: Option<&dyn Primitives>,
    ) -> Result<bool> {
        let shader = machine.shader;
        loop {
            next = self.run_together(next, end_of_turn, machine);
            let Some(step) = shader.steps.get(next as usize) else {
                return Ok(false);
            };
            machine.steps += 1;
            next += 1;
            match step {
                Step::Access(access) => self.access(access, machine),
                Step::Operation(family, operation) => {
                    self.operation(*family, operation, machine, bindings)?
                }
                Step::ReadInput {
                    component,
                    at,
                    result,
                } => self.read_input(shader, component, *at, *result, primitives),
                Step::WriteOutput { component, value } => {
                    self.write_output(shader, component, *value)
                }
                _ => {
                    self.transfer_control(step, next, shader)?;
                    return Ok(matches!(step, Step::Barrier));
                }
            }
        }
    }

    /// Puts each running lane to wait where `step` sends it. `next` is the step after it.
    fn transfer_control(&mut self, step: &Step, next: u32, shader: &Shader) -> Result<()> {
        let step_at = |label: u32| shader.labels[label as usize];
        match *step {
            Step::Barrier => self.wait_at(next, self.mask),
            Step::Discard { condition } => {
                self.helpers |= self.ballot(condition);
                self.wait_at(next, self.mask);
            }
            Step::Call(_) if self.callers.len() >= shader.functions => {
                return fail(
                    Code::Unsupported,
                    Span::NONE,
                    "the shader is recursive, which DXIL does not allow",
                );
            }
            Step::Call(label) => {
                self.wait_at(next, self.mask);
                let callee = vec![Strand {
                    step: step_at(label),
                    mask: self.mask,
                }];
                self.callers
                    .push(std::mem::replace(&mut self.strands, callee));
            }
            Step::Jump(label) => self.wait_at(step_at(label), self.mask),
            Step::Branch {
                condition,
                then,
                otherwise,
            } => {
                let taken = self.ballot(condition);
                self.wait_at(step_at(then), taken);
                self.wait_at(step_at(otherwise), self.mask & !taken);
            }
            Step::Switch {
                value,
                ref cases,
                default,
            } => {
                for lane in lanes::of_mask(self.mask) {
                    let label = cases
                        .get(&self.get(value, lane))
                        .copied()
                        .unwrap_or(default);
                    self.wait_at(step_at(label), 1 << lane);
                }
            }
            Step::Unreachable if self.mask & !self.helpers != 0 => {
                return fail(
                    Code::Unreachable,
                    Span::NONE,
                    "a thread reached `unreachable`",
                );
            }
            // Lanes that return wait nowhere.
            _ => {}
        }
        Ok(())
    }

    /// Runs arithmetic, and the branches that all lanes take without passing any that wait. It
    /// gives the first step that is neither. Most steps are, so this loop stands apart, with all
    /// that it needs in locals.
    fn run_together(&mut self, mut next: u32, end_of_turn: u64, machine: &mut Machine) -> u32 {
        let shader = machine.shader;
        let registers = &mut self.registers[..];
        let active = &self.active[..];
        let width = self.width;
        // A kernel computes the run of lanes from the first that is active to the last.
        let first = usize::from(active[0]);
        let results = &mut self.results[first..=usize::from(active[active.len() - 1])];
        let earliest_waiting = self.strands.last().map_or(u32::MAX, |strand| strand.step);
        let mut count = machine.steps;
        loop {
            let label = match shader.steps.get(next as usize) {
                Some(&Step::Compute {
                    kernel,
                    types,
                    operands: [a, b, c],
                    result,
                }) => {
                    let run_of = |slot: Slot| {
                        slot as usize * width + first..slot as usize * width + first + results.len()
                    };
                    let destination = run_of(result);
                    let operands = [
                        &registers[run_of(a)],
                        &registers[run_of(b)],
                        &registers[run_of(c)],
                    ];
                    (kernel.lanes)(types, operands, results);
                    let destination = &mut registers[destination];
                    if active.len() == results.len() {
                        destination.copy_from_slice(results);
                    } else {
                        // The lanes in between keep what they had.
                        for position in active.iter().map(|&lane| usize::from(lane) - first) {
                            destination[position] = results[position];
                        }
                    }
                    count += 1;
                    next += 1;
                    continue;
                }
                Some(&Step::Jump(label)) => label,
                Some(&Step::Branch {
                    condition,
                    then,
                    otherwise,
                }) => {
                    let conditions = &registers[condition as usize * width..];
                    match active
                        .iter()
                        .filter(|&&lane| conditions[usize::from(lane)] != 0)
                        .count()
                    {
                        0 => otherwise,
                        taken if taken == active.len() => then,
                        _ => break,
                    }
                }
                _ => break,
            };
            let target = shader.labels[label as usize];
            if count + 1 >= end_of_turn || earliest_waiting <= target {
                break;
            }
            count += 1;
            next = target;
        }
        machine.steps = count;
        next
    }
}
