//! The built-in functions that compare values across the lanes of a quad or a wave.

use dxil::DxOp;
use dxil::analysis::intrinsics::Intrinsic;
use ir::{BinaryOp, CastOp, TypeId, Value, Values};
use source::Result;

use super::generator::Generator;
use crate::types::scalar::Scalar;

impl Generator<'_, '_> {
    /// Before shader model 6.7, each lane reads the other three.
    pub fn quad_vote(&mut self, condition: Value, op: BinaryOp) -> Result<Value> {
        if self.unit.model.minor >= DxOp::QuadVote.since() {
            let is_all = self.builder.int(TypeId::I8, (op == BinaryOp::And).into());
            return self.operation(DxOp::QuadVote, TypeId::I1, &[condition, is_all]);
        }
        let own = self.builder.cast(CastOp::ZExt, condition, TypeId::I32);
        let mut vote = own;
        for across in [
            Intrinsic::QuadAcrossX,
            Intrinsic::QuadAcrossY,
            Intrinsic::QuadAcrossDiagonal,
        ] {
            let other = self.apply(across, &[own]);
            vote = self.builder.binary(op, vote, other);
        }
        Ok(self.convert_scalars(vote, Scalar::U32, Scalar::Bool))
    }

    /// The lanes of the wave in which every component is the same.
    pub fn wave_match(&mut self, x: Value) -> Result<Value> {
        let mut masks = Values::new();
        for lane in self.lanes(x) {
            let mask = self.operation(DxOp::WaveMatch, self.builder.type_of(lane), &[lane])?;
            masks.push(self.fields_as_vector(mask));
        }
        Ok(masks[1..].iter().fold(masks[0], |both, &mask| {
            self.builder.binary(BinaryOp::And, both, mask)
        }))
    }
}
