//! Loads, stores and atomics on variables.

use super::state::Wave;
use crate::kernel::Types;
use crate::machine::Machine;
use crate::scalar;
use crate::shader::{Access, AccessKind, Space};
use crate::slot::Slot;

impl Wave {
    /// Outside its variable, a load gives zero and a store does nothing.
    pub(super) fn access(&mut self, access: &Access, machine: &mut Machine) {
        let shader = machine.shader;
        let ty = access.ty;
        let size = ty.bytes();
        for &lane in &self.active {
            let lane = usize::from(lane);
            let at = |slot: Slot| slot as usize * self.width + lane;
            let pointer = self.registers[at(access.pointer)];
            let variable = shader
                .variables
                .get((pointer >> 32) as usize)
                .unwrap_or(&shader.variables[0]);
            let memory = match variable.space {
                Space::Thread => {
                    &mut self.memory[lane * shader.memory[Space::Thread as usize].len()..]
                }
                Space::Group => &mut machine.shared,
                Space::Constant => &mut machine.constant,
            };
            let bytes = &mut memory[variable.start..][..variable.size];
            let offset = u64::from(pointer as u32);
            match access.kind {
                AccessKind::Load { result } => {
                    self.registers[at(result)] =
                        ty.wrap(scalar::read(bytes, offset, size).unwrap_or(0));
                }
                AccessKind::Store { value } => {
                    scalar::write(bytes, offset, size, self.registers[at(value)])
                }
                AccessKind::Atomic {
                    kernel,
                    operands: [b, c],
                    result,
                } => {
                    let old = ty.wrap(scalar::read(bytes, offset, size).unwrap_or(0));
                    let new = kernel(
                        Types::both(ty),
                        old,
                        self.registers[at(b)],
                        self.registers[at(c)],
                    );
                    scalar::write(bytes, offset, size, new);
                    self.registers[at(result)] = old;
                }
            }
        }
    }
}
