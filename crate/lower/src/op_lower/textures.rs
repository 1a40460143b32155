//! Texture operations, and the dimensions of any resource.

use dxil::analysis::intrinsics::Intrinsic;
use dxil::{DxOp, Overload, ResourceClass, ResourceKind, ResourceProperties};
use ir::{InstId, TypeId, Value, Values};
use smallvec::smallvec;
use source::Result;

use super::buffers::Transfer;
use super::lowering::Lowering;
use super::results::{Results, Scalar};

/// The field of `getDimensions` that holds the number of mip levels.
const LEVELS_FIELD: u32 = 3;

/// Some consecutive operands of an operation. The number is the intrinsic's argument that gives
/// them.
#[derive(Clone, Copy)]
enum Group {
    /// One scalar that is passed on.
    Single(usize),
    /// A sampler, or the texture whose use is recorded.
    Handle(usize),
    /// The mip level or sample, which a writable texture with one sample does not take.
    Level(usize),
    /// Integer coordinates, with the array slice.
    Texel(usize),
    /// Float coordinates, with the array slice.
    Position(usize),
    /// Float coordinates or gradients, without the array slice.
    Direction(usize),
    /// The three texel offsets of a load or a sample.
    Offsets(usize),
    /// The two texel offsets of a gather.
    GatherOffsets(usize),
    /// The lowest level of detail, which is `undef` if the intrinsic has no such argument.
    Clamp(usize),
    /// A constant `i1`.
    Flag(bool),
}

/// The operands that follow the handle, in the operation that an intrinsic becomes.
fn groups(intrinsic: Intrinsic) -> &'static [Group] {
    use Group::{
        Clamp, Direction, Flag, GatherOffsets, Handle, Level, Offsets, Position, Single, Texel,
    };
    use Intrinsic as I;
    match intrinsic {
        I::LoadLevel | I::LoadSample => &[Level(2), Texel(1), Offsets(3)],
        I::Sample | I::SampleClamp => &[Handle(1), Position(2), Offsets(3), Clamp(4)],
        I::SampleBias | I::SampleBiasClamp | I::SampleCmp | I::SampleCmpClamp => {
            &[Handle(1), Position(2), Offsets(4), Single(3), Clamp(5)]
        }
        I::SampleLevel | I::SampleCmpLevelZero => &[Handle(1), Position(2), Offsets(4), Single(3)],
        I::SampleGrad | I::SampleGradClamp => &[
            Handle(1),
            Position(2),
            Offsets(5),
            Direction(3),
            Direction(4),
            Clamp(6),
        ],
        I::SampleCmpLevel => &[Handle(1), Position(2), Offsets(5), Single(3), Single(4)],
        I::SampleCmpBias => &[
            Handle(1),
            Position(2),
            Offsets(5),
            Single(3),
            Single(4),
            Clamp(6),
        ],
        I::SampleCmpGrad => &[
            Handle(1),
            Position(2),
            Offsets(6),
            Single(3),
            Direction(4),
            Direction(5),
            Clamp(7),
        ],
        I::SamplePosition => &[Single(1)],
        I::WriteFeedback => &[Handle(1), Handle(2), Position(3), Clamp(4)],
        I::WriteFeedbackBias => &[Handle(1), Handle(2), Position(3), Single(4), Clamp(5)],
        I::WriteFeedbackGrad => &[
            Handle(1),
            Handle(2),
            Position(3),
            Direction(4),
            Direction(5),
            Clamp(6),
        ],
        I::WriteFeedbackLevel => &[Handle(1), Handle(2), Position(3), Single(4)],
        I::GatherRaw => &[Handle(1), Position(2), GatherOffsets(3)],
        I::Gather => &[Handle(1), Position(2), GatherOffsets(4), Single(3)],
        I::GatherCmp => &[
            Handle(1),
            Position(2),
            GatherOffsets(5),
            Single(4),
            Single(3),
        ],
        I::CalculateLod => &[Handle(1), Direction(2), Flag(true)],
        I::CalculateLodUnclamped => &[Handle(1), Direction(2), Flag(false)],
        _ => &[Texel(1)],
    }
}

/// The argument that must be a constant before shader model 6.7. A gather's offsets need not be.
pub fn constant_offset_argument(intrinsic: Intrinsic) -> Option<usize> {
    groups(intrinsic).iter().find_map(|&group| match group {
        Group::Offsets(arg) => Some(arg),
        _ => None,
    })
}

impl Lowering<'_, '_> {
    pub fn texture(
        &mut self,
        intrinsic: Intrinsic,
        op: DxOp,
        resource: ResourceProperties,
        call: InstId,
        args: &[Value],
    ) -> Result<Results> {
        let ty = self.builder.type_of(call);
        let mut operands: Values = smallvec![args[0]];
        for &group in groups(intrinsic) {
            operands.extend(self.group_operands(group, op, resource, args)?);
        }
        let transfer = Transfer {
            op,
            operands,
            offset_operand: None,
        };
        match op {
            DxOp::TextureStore | DxOp::TextureStoreSample => {
                self.store(transfer, args[2], args.get(3).copied())
            }
            _ if op.has_overload(Overload::Void) => {
                let result = self.call(op, TypeId::VOID, &transfer.operands)?;
                Ok(self.all_scalars(result))
            }
            DxOp::CalculateLOD => Ok(Results::one(self.call(op, ty, &transfer.operands)?)),
            _ => self.load_result(transfer, call),
        }
    }

    fn group_operands(
        &mut self,
        group: Group,
        op: DxOp,
        resource: ResourceProperties,
        args: &[Value],
    ) -> Result<Values> {
        let kind = resource.kind;
        match group {
            Group::Handle(arg) => {
                self.properties(args[arg])?;
                Ok(smallvec![args[arg]])
            }
            Group::Single(arg) => self.padded_lanes(args[arg], 1, 1, TypeId::I32),
            Group::Level(arg) => {
                let has_level = resource.class != ResourceClass::Uav || kind.is_multisampled();
                self.padded_lanes(args[arg], has_level.into(), 1, TypeId::I32)
            }
            Group::Texel(arg) => self.padded_lanes(args[arg], kind.coordinates(), 3, TypeId::I32),
            Group::Position(arg) => {
                self.padded_lanes(args[arg], kind.coordinates(), 4, TypeId::FLOAT)
            }
            Group::Direction(arg) => {
                let dimensions = match kind {
                    ResourceKind::TextureCube | ResourceKind::TextureCubeArray => 3,
                    _ => kind.offsets(),
                };
                self.padded_lanes(args[arg], dimensions, 3, TypeId::FLOAT)
            }
            Group::Offsets(arg) => self.offsets(op, kind, args[arg], 3),
            Group::GatherOffsets(arg) => self.offsets(op, kind, args[arg], 2),
            Group::Clamp(arg) if arg < args.len() => Ok(smallvec![args[arg]]),
            Group::Clamp(_) => Ok(smallvec![self.builder.undef(TypeId::FLOAT)]),
            Group::Flag(flag) => Ok(smallvec![self.builder.int(TypeId::I1, flag.into())]),
        }
    }

    fn offsets(
        &mut self,
        op: DxOp,
        kind: ResourceKind,
        offsets: Value,
        count: usize,
    ) -> Result<Values> {
        if !self.is_zero_or_undefined(offsets) {
            return self.padded_lanes(offsets, kind.offsets(), count, TypeId::I32);
        }
        // Where there are no offsets, DXC gives a sample zeros and a load nothing.
        let mut operands = Values::new();
        if op != DxOp::TextureLoad {
            operands.resize(kind.offsets(), self.builder.i32(0));
        }
        operands.resize(count, self.builder.undef(TypeId::I32));
        Ok(operands)
    }

    /// Lowers `getdimensions`. A form that takes a mip level gives the number of levels last.
    pub fn dimensions(
        &mut self,
        kind: ResourceKind,
        ty: TypeId,
        args: &[Value],
    ) -> Result<Results> {
        let has_levels = kind.is_texture() && !kind.is_multisampled();
        let given_level = args.get(1).copied();
        let level = match given_level {
            _ if !has_levels => self.builder.undef(TypeId::I32),
            Some(level) => level,
            None => self.builder.i32(0),
        };
        let dimensions = self.call(DxOp::GetDimensions, TypeId::VOID, &[args[0], level])?;
        let count = self.types().lanes(ty).unwrap_or(1).min(LEVELS_FIELD + 1);
        let mut results = Results::fields(dimensions, count);
        if given_level.is_some()
            && let Some(last) = results.0.last_mut()
        {
            *last = Scalar::Field(dimensions, LEVELS_FIELD);
        }
        Ok(results)
    }
}
