//! Texture operations, and the dimensions of any resource.

use super::Lowering;
use super::buffers::Transfer;
use super::vectors::{Results, Scalar};
use dxil::analysis::intrinsics::Intrinsic;
use dxil::{DxOp, ResourceClass, ResourceKind, ResourceProperties};
use ir::*;
use source::Result;

/// One group of an operation's operands after the handle, and which argument of the intrinsic gives
/// it.
#[derive(Clone, Copy)]
enum Group {
    Same(usize),
    Sampler,
    /// The mip level or sample, which a writable texture with one sample does not take.
    Level(usize),
    /// Integer coordinates, with the array slice.
    Texel(usize),
    /// Float coordinates, with the array slice.
    Position(usize),
    /// Float coordinates or gradients, without it.
    Direction(usize),
    /// The argument, and how many the operation takes.
    Offsets(usize, usize),
    /// `undef` if the intrinsic has no such argument.
    Clamp(usize),
    Flag(bool),
}

fn groups(intrinsic: Intrinsic) -> &'static [Group] {
    use Group::*;
    use Intrinsic as I;
    match intrinsic {
        I::LoadLevel | I::LoadSample => &[Level(2), Texel(1), Offsets(3, 3)],
        I::Sample | I::SampleClamp => &[Sampler, Position(2), Offsets(3, 3), Clamp(4)],
        I::SampleBias | I::SampleBiasClamp | I::SampleCmp | I::SampleCmpClamp => {
            &[Sampler, Position(2), Offsets(4, 3), Same(3), Clamp(5)]
        }
        I::SampleLevel | I::SampleCmpLevelZero => &[Sampler, Position(2), Offsets(4, 3), Same(3)],
        I::SampleGrad | I::SampleGradClamp => &[
            Sampler,
            Position(2),
            Offsets(5, 3),
            Direction(3),
            Direction(4),
            Clamp(6),
        ],
        I::Gather => &[Sampler, Position(2), Offsets(4, 2), Same(3)],
        I::GatherCmp => &[Sampler, Position(2), Offsets(5, 2), Same(4), Same(3)],
        I::CalculateLod => &[Sampler, Direction(2), Flag(true)],
        I::CalculateLodUnclamped => &[Sampler, Direction(2), Flag(false)],
        _ => &[Texel(1)],
    }
}

/// The argument that must be a constant before shader model 6.7. A gather's two offsets need not
/// be.
pub fn constant_offset_argument(intrinsic: Intrinsic) -> Option<usize> {
    groups(intrinsic).iter().find_map(|group| {
        if let Group::Offsets(at, 3) = *group {
            Some(at)
        } else {
            None
        }
    })
}

impl Lowering<'_, '_> {
    pub fn texture(
        &mut self,
        intrinsic: Intrinsic,
        op: DxOp,
        resource: ResourceProperties,
        ty: TypeId,
        args: &[Value],
    ) -> Result<Results> {
        if op == DxOp::GetDimensions {
            return self.dimensions(resource, ty, args);
        }
        let mut operands = Values::from(&args[..1]);
        for &group in groups(intrinsic) {
            operands.extend(self.group(group, op, resource, args)?);
        }
        let transfer = Transfer {
            op,
            operands,
            offset: None,
        };
        match op {
            DxOp::TextureStore => self.store(transfer, args[2]),
            DxOp::CalculateLOD => Ok(Results::one(self.op(op, ty, &transfer.operands)?)),
            _ => self.load(transfer, ty, None),
        }
    }

    fn group(
        &mut self,
        group: Group,
        op: DxOp,
        resource: ResourceProperties,
        args: &[Value],
    ) -> Result<Values> {
        let (kind, is_writable) = (resource.kind, resource.class == ResourceClass::Uav);
        let is_cube = matches!(
            kind,
            ResourceKind::TextureCube | ResourceKind::TextureCubeArray
        );
        match group {
            Group::Sampler => self.properties(args[1]).map(|_| Values::from(&args[1..2])),
            Group::Same(at) => self.spread(args[at], 1, 1, TypeId::I32),
            Group::Level(at) => self.spread(
                args[at],
                usize::from(!is_writable || kind.is_multisampled()),
                1,
                TypeId::I32,
            ),
            Group::Texel(at) => self.spread(args[at], kind.coordinates(), 3, TypeId::I32),
            Group::Position(at) => self.spread(args[at], kind.coordinates(), 4, TypeId::FLOAT),
            Group::Direction(at) => self.spread(
                args[at],
                if is_cube { 3 } else { kind.offsets() },
                3,
                TypeId::FLOAT,
            ),
            Group::Offsets(at, count)
                if self.builder.module.is_zero(args[at])
                    || self.builder.module.is_undefined(args[at]) =>
            {
                // Where there are none, DXC gives a sample zeros and a load nothing.
                let used = if op == DxOp::TextureLoad {
                    0
                } else {
                    kind.offsets()
                };
                Ok((0..count)
                    .map(|at| {
                        if at < used {
                            self.builder.i32(0)
                        } else {
                            self.builder.undef(TypeId::I32)
                        }
                    })
                    .collect())
            }
            Group::Offsets(at, count) => self.spread(args[at], kind.offsets(), count, TypeId::I32),
            Group::Clamp(at) => Ok(Values::from_slice(&[args
                .get(at)
                .copied()
                .unwrap_or_else(|| self.builder.undef(TypeId::FLOAT))])),
            Group::Flag(flag) => Ok(Values::from_slice(&[self
                .builder
                .int(TypeId::I1, flag.into())])),
        }
    }

    /// An intrinsic that takes a mip level gives the number of levels last, which the operation has
    /// in its fourth field.
    fn dimensions(
        &mut self,
        resource: ResourceProperties,
        ty: TypeId,
        args: &[Value],
    ) -> Result<Results> {
        let has_levels = resource.kind.is_texture() && !resource.kind.is_multisampled();
        let level = match args.get(1) {
            Some(&level) if has_levels => level,
            _ if has_levels => self.builder.i32(0),
            _ => self.builder.undef(TypeId::I32),
        };
        let dimensions = self.op(DxOp::GetDimensions, TypeId::VOID, &[args[0], level])?;
        let mut results = Results::fields(
            dimensions,
            self.builder.module.types.lanes(ty).unwrap_or(1).min(4),
        );
        if let (Some(last), Some(_)) = (results.0.last_mut(), args.get(1)) {
            *last = Scalar::Field(dimensions, 3);
        }
        Ok(results)
    }
}
