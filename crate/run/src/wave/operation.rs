//! The `dx.op` calls that are no kernel. They are made one lane at a time, in ascending order.

use super::lanes;
use super::state::Wave;
use crate::machine::Machine;
use crate::operations::{self, Fields, fields};
use crate::pipeline::Binding;
use crate::resources::{self, Request};
use crate::shader::{Family, Operation, Slot};
use source::Result;

/// The arguments of the operation that takes most.
const MOST_ARGUMENTS: usize = 17;

impl Wave {
    pub(super) fn operation(
        &mut self,
        family: Family,
        operation: &Operation,
        machine: &mut Machine,
        bindings: &mut [Binding],
    ) -> Result<()> {
        let mut arguments = [0; MOST_ARGUMENTS];
        let mut previous: Option<Fields> = None;
        let voters = lanes::voters(self, machine.shader, operation.op);
        let is_gradient = operation.op.is_gradient();
        let is_plain_read =
            matches!(family, Family::Resource) && !is_gradient && !resources::writes(operation.op);
        // Most often all lanes read the same row of a constant buffer. Helper lanes alone must
        // raise no error.
        if is_plain_read
            && self.helpers & self.mask != self.mask
            && operation
                .arguments
                .iter()
                .all(|&slot| self.is_uniform(slot))
        {
            return self.read_once(operation, machine, bindings);
        }
        for index in 0..self.active.len() {
            let lane = usize::from(self.active[index]);
            self.gather(operation, lane, &mut arguments);
            let result = match family {
                Family::Arithmetic(function) => function(operation.ty, &arguments),
                Family::Pack => fields(&[operations::pack(
                    operation.ty,
                    arguments[0],
                    &arguments[1..5],
                )]),
                Family::Wave => lanes::execute(self, operation, voters, lane, &arguments, previous),
                Family::Resource => {
                    let gradients = is_gradient.then(|| lanes::gradients(self, operation, lane));
                    let request = Request {
                        operation,
                        arguments: &arguments,
                        gradients,
                        is_helper: self.is_helper(lane),
                    };
                    machine.resources.execute(bindings, &request)?
                }
            };
            for (slot, value) in (operation.result..operation.result + operation.fields).zip(result)
            {
                self.set(slot, lane, value);
            }
            previous = Some(result);
        }
        Ok(())
    }

    /// Reads a resource once, for all the running lanes.
    fn read_once(
        &mut self,
        operation: &Operation,
        machine: &mut Machine,
        bindings: &mut [Binding],
    ) -> Result<()> {
        let mut arguments = [0; MOST_ARGUMENTS];
        self.gather(operation, self.active[0].into(), &mut arguments);
        let request = Request {
            operation,
            arguments: &arguments,
            gradients: None,
            is_helper: false,
        };
        let result = machine.resources.execute(bindings, &request)?;
        for (slot, value) in (operation.result..operation.result + operation.fields).zip(result) {
            for &lane in &self.active {
                self.registers[slot as usize * self.width + usize::from(lane)] = value;
            }
        }
        Ok(())
    }

    fn gather(&self, operation: &Operation, lane: usize, arguments: &mut [u64]) {
        for (value, &slot) in arguments.iter_mut().zip(&operation.arguments) {
            *value = self.get(slot, lane);
        }
    }

    /// Whether all the running lanes hold one value in `slot`.
    fn is_uniform(&self, slot: Slot) -> bool {
        let first = self.get(slot, self.active[0].into());
        self.active
            .iter()
            .all(|&lane| self.get(slot, lane.into()) == first)
    }
}
