//! The `dx.op` calls that are no kernel. Lanes take their turns in ascending order.

use super::lanes;
use super::state::Wave;

use crate::machine::Machine;
use crate::operations::{self, Fields, fields};
use crate::pipeline::Binding;
use crate::resources::{self, Request, Resources};

use crate::shader::{Family, Operation};
use crate::slot::Slot;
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
        let ty = operation.ty;
        match family {
            Family::Arithmetic(function) => {
                self.each_lane(operation, |_, _, arguments| Ok(function(ty, arguments)))
            }
            Family::Pack => self.each_lane(operation, |_, _, arguments| {
                Ok(fields(&[operations::pack(
                    ty,
                    arguments[0],
                    &arguments[1..5],
                )]))
            }),
            Family::Dot => {
                self.dot(operation);
                Ok(())
            }
            Family::Sample => self.sample(operation, &mut machine.resources, bindings),
            Family::Wave => {
                let voters = lanes::voters(self, machine.shader, operation.op);
                let mut previous = None;
                self.each_lane(operation, |wave, lane, arguments| {
                    let result = lanes::execute(wave, operation, voters, lane, arguments, previous);
                    previous = Some(result);
                    Ok(result)
                })
            }
            Family::Resource if self.is_uniform_read(operation) => {
                self.read_once(operation, &mut machine.resources, bindings)
            }
            Family::Resource => self.each_lane(operation, |wave, lane, arguments| {
                let request = Request {
                    operation,
                    arguments,
                    is_helper: wave.is_helper(lane),
                };
                machine.resources.execute(bindings, &request)
            }),
        }
    }

    /// Gives each running lane the result that `compute` makes of its number and its arguments.
    fn each_lane(
        &mut self,
        operation: &Operation,
        mut compute: impl FnMut(&Wave, usize, &[u64; MOST_ARGUMENTS]) -> Result<Fields>,
    ) -> Result<()> {
        let mut arguments = [0; MOST_ARGUMENTS];
        for index in 0..self.active.len() {
            let lane = usize::from(self.active[index]);
            self.gather(operation, lane, &mut arguments);
            let result = compute(self, lane, &arguments)?;
            for (field, &value) in (0..operation.fields).zip(&result) {
                self.set(operation.result + field, lane, value);
            }
        }
        Ok(())
    }

    /// The arguments are one vector's components, and then the other's. The sums are doubles, so
    /// that they are rounded only at the end.
    fn dot(&mut self, operation: &Operation) {
        let ty = operation.ty;
        let (left, right) = operation.arguments.split_at(operation.arguments.len() / 2);
        let mut sums = std::mem::take(&mut self.results);
        sums.fill((-0.0_f64).to_bits());
        for (&a, &b) in left.iter().zip(right) {
            for ((sum, &a), &b) in sums.iter_mut().zip(self.lanes(a)).zip(self.lanes(b)) {
                *sum = (f64::from_bits(*sum) + ty.decode(a) * ty.decode(b)).to_bits();
            }
        }
        for sum in &mut sums {
            *sum = ty.encode(f64::from_bits(*sum));
        }
        self.results = sums;
        self.take_results(operation.result);
    }

    /// A lane takes over the texture and sampler of the lane before it if it has the same handles,
    /// and its level of detail if it is also in the same quad.
    fn sample(
        &mut self,
        operation: &Operation,
        resources: &mut Resources,
        bindings: &[Binding],
    ) -> Result<()> {
        let is_gradient = operation.op.is_gradient();
        let mut bound = None;
        let mut quad = None;
        let mut lod = 0.0;
        self.each_lane(operation, |wave, lane, arguments| {
            let handles = [arguments[0], arguments[1]];
            let sampled = match &bound {
                Some((known, sampled)) if *known == handles => sampled,
                _ => match resources.sampled(bindings, operation, handles) {
                    Ok(sampled) => {
                        quad = None;
                        &bound.insert((handles, sampled)).1
                    }
                    // Outside its triangle, a helper lane may compute an index that no pixel would.
                    Err(_) if wave.is_helper(lane) => return Ok(fields(&[])),
                    Err(error) => return Err(error),
                },
            };
            if is_gradient && (quad != Some(lane / 4) || sampled.is_cube) {
                quad = Some(lane / 4);
                lod = sampled
                    .level_of_detail(&arguments[2..], &lanes::gradients(wave, operation, lane));
            }
            Ok(sampled.execute(operation.op, &arguments[2..], lod))
        })
    }

    /// Whether all the running lanes read the same place, as they most often do in a constant
    /// buffer. Helper lanes alone must raise no error, so they never count as such.
    fn is_uniform_read(&self, operation: &Operation) -> bool {
        !resources::writes(operation.op)
            && self.mask & !self.helpers != 0
            && operation
                .arguments
                .iter()
                .all(|&slot| self.is_uniform(slot))
    }

    /// Reads a resource once, for all the running lanes.
    fn read_once(
        &mut self,
        operation: &Operation,
        resources: &mut Resources,
        bindings: &mut [Binding],
    ) -> Result<()> {
        let mut arguments = [0; MOST_ARGUMENTS];
        self.gather(operation, self.active[0].into(), &mut arguments);
        let request = Request {
            operation,
            arguments: &arguments,
            is_helper: false,
        };
        let result = resources.execute(bindings, &request)?;

        for (field, &value) in (0..operation.fields).zip(&result) {
            self.results.fill(value);
            self.take_results(operation.result + field);
        }
        Ok(())
    }

    #[inline]
    fn gather(&self, operation: &Operation, lane: usize, arguments: &mut [u64]) {
        let registers = &self.registers[lane..];
        for (value, &slot) in arguments.iter_mut().zip(&operation.arguments) {
            *value = registers[slot as usize * self.width];
        }
    }

    /// Whether all the running lanes hold one value in `slot`.
    fn is_uniform(&self, slot: Slot) -> bool {
        let values = self.lanes(slot);
        let first = values[usize::from(self.active[0])];
        self.active
            .iter()
            .all(|&lane| values[usize::from(lane)] == first)
    }
}
