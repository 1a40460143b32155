//! The `Process...TessFactors` functions, which round factors as the hull shader's partitioning does.

use dxil::analysis::intrinsics::Intrinsic;
use ir::{FloatPredicate, Value, Values};
use source::{Code, Result};

use super::builtins::Call;
use super::generator::Generator;
use super::properties::Partitioning;
use crate::builtins::operation::{Formula, Reduction};

/// Below this, an odd partitioning has no inside.
const SMALL_FACTOR: f64 = 3.0;

impl Generator<'_, '_> {
    pub fn tessellation_factors(&mut self, formula: Formula, call: &Call) -> Result<Value> {
        let Some(partitioning) = self.unit.partitioning else {
            return self.refuse(
                Code::Target,
                format!("`{}` needs a hull shader", call.row.name),
            );
        };
        let values = call.values();
        let Formula::TessFactors(reduction) = formula else {
            for (name, &factor) in ["rounded_detail", "rounded_density"]
                .into_iter()
                .zip(&values)
            {
                let rounded = self.clamp_and_round(factor, partitioning).1;
                self.give(call, name, rounded)?;
            }
            return Ok(values[0]);
        };
        let (edges, scale) = (values[0], values[1]);
        let rounded_edges = self.clamp_and_round(edges, partitioning).1;
        self.give(call, "rounded", rounded_edges)?;

        let axes = self.lanes(scale).len();
        let edges = self.bounded(Intrinsic::MaxNum, edges, 1.0);
        let unscaled = self.reduce_edges(edges, axes, reduction);
        let scale = self.apply(Intrinsic::Saturate, &[scale]);
        let scaled = self.multiply(unscaled, scale);
        let (mut unrounded, mut inside) = self.clamp_and_round(scaled, partitioning);
        if partitioning == Partitioning::FractionalOdd {
            let fallback = if reduction == Reduction::Max {
                reduction
            } else {
                Reduction::Average
            };
            let typical = self.reduce_edges(edges, axes, fallback);
            let typical = self.bounded(Intrinsic::MinNum, typical, SMALL_FACTOR);
            inside = self.unless_small(inside, typical);
            if axes == 2 {
                let both = self.lanes(inside);
                let larger = self.apply(Intrinsic::MaxNum, &both);
                let larger = self.bounded(Intrinsic::MinNum, larger, SMALL_FACTOR);
                let larger = self.splat(larger, inside);
                inside = self.unless_small(inside, larger);
            }
            unrounded = inside;
        }
        for (name, value) in [("inside", inside), ("unrounded", unrounded)] {
            let is_quad = axes == 1 && self.lanes(edges).len() == 4;
            let value = if is_quad {
                self.vector(&[value, value])
            } else {
                value
            };
            self.give(call, name, value)?;
        }
        Ok(edges)
    }

    fn bounded(&mut self, bound: Intrinsic, factor: Value, limit: f64) -> Value {
        let limit = self.float_like(factor, limit);
        self.apply(bound, &[factor, limit])
    }

    fn unless_small(&mut self, factor: Value, replacement: Value) -> Value {
        let small = self.float_like(factor, SMALL_FACTOR);
        let is_small = self.builder.fcmp(FloatPredicate::Olt, factor, small);
        self.builder.select(is_small, replacement, factor)
    }

    /// The factor within the partitioning's range, and that rounded up.
    fn clamp_and_round(&mut self, factor: Value, partitioning: Partitioning) -> (Value, Value) {
        let (lowest, highest) = match partitioning {
            Partitioning::FractionalOdd => (1.0, 63.0),
            Partitioning::FractionalEven => (2.0, 64.0),
            _ => (1.0, 64.0),
        };
        let raised = self.bounded(Intrinsic::MaxNum, factor, lowest);
        let clamped = self.bounded(Intrinsic::MinNum, raised, highest);
        let steps: &[Intrinsic] = match partitioning {
            Partitioning::Integer => &[Intrinsic::Ceil],
            Partitioning::Pow2 => &[Intrinsic::Log2, Intrinsic::Ceil, Intrinsic::Exp2],
            _ => &[],
        };
        (
            clamped,
            steps
                .iter()
                .fold(clamped, |value, &step| self.apply(step, &[value])),
        )
    }

    /// One factor for each axis, from that axis's share of the edges.
    fn reduce_edges(&mut self, edges: Value, axes: usize, reduction: Reduction) -> Value {
        let edges = self.lanes(edges);
        let mut factors = Values::new();
        for share in edges.chunks(edges.len() / axes) {
            let mut factor = share[1..]
                .iter()
                .fold(share[0], |so_far, &edge| match reduction {
                    Reduction::Average => self.add(so_far, edge),
                    Reduction::Max => self.apply(Intrinsic::MaxNum, &[so_far, edge]),
                    Reduction::Min => self.apply(Intrinsic::MinNum, &[so_far, edge]),
                });
            if reduction == Reduction::Average {
                let weight = self.float_like(factor, 1.0 / share.len() as f64);
                factor = self.multiply(factor, weight);
            }
            factors.push(factor);
        }
        self.vector(&factors)
    }
}
