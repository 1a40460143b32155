//! An entry point's properties, and whether its stage and model can run its code.

use std::ops::RangeInclusive;

use super::validator::{Place, Validator};
use dxil::analysis::compatibility::{Compatibility, Needs};
use dxil::{Entry, SemanticKind, ShaderFlags, SignatureKind, Stage, WaveSize};

/// Domains of the tessellator.
const ISOLINE: u32 = 1;
const TRIANGLE: u32 = 2;
pub const QUAD: u32 = 3;

/// The launch mode of a node that runs one thread for each record.
const THREAD_LAUNCH: u32 = 3;

const CONTROL_POINTS: u64 = 32;

/// The vertices of a geometry shader's input primitive; 0 if there is no such primitive.
pub fn vertices_of(primitive: u32) -> u32 {
    match primitive {
        // A point, a line or a triangle.
        1..=3 => primitive,
        // A line or a triangle with adjacency.
        6 => 4,
        7 => 6,
        // A patch of 1 to 32 control points.
        8..=39 => primitive - 7,
        _ => 0,
    }
}

/// One bit for each stream that a geometry shader has.
pub fn streams_of(entry: &Entry) -> u32 {
    if entry.geometry.output_topology == 0 {
        0
    } else {
        entry.geometry.active_streams & 15
    }
}

impl<'a> Validator<'a> {
    pub(super) fn entry(&mut self, entry: &'a Entry, compatibility: &Compatibility) {
        self.place = Place::Entry(entry);
        let has_stage = self.is_library() || entry.stage == self.program.model.stage;
        self.require(
            has_stage,
            "Meta.WellFormed",
            "its stage is not that of !dx.shaderModel",
        );
        // DXC's loader writes this flag over the first byte of any other stage's state.
        let is_early = entry.has_early_depth_stencil
            || !self.is_library()
                && self
                    .program
                    .flags
                    .contains(ShaderFlags::EARLY_DEPTH_STENCIL);
        let is_harmless = matches!(
            entry.stage,
            Stage::Pixel | Stage::Vertex | Stage::Compute | Stage::Node
        );
        self.require(
            !is_early || is_harmless,
            "Meta.FlagsUsage",
            "only a pixel shader tests depth and stencil early",
        );
        self.wave_size(entry);
        match entry.stage {
            _ if entry.stage == Stage::Compute || entry.is_node() => {
                self.threads(entry, [1024, 1024, 64], 1024)
            }
            Stage::Mesh => {
                self.threads(entry, [128; 3], 128);
                self.within(
                    entry.mesh.max_vertices,
                    0..=256,
                    "Sm.MeshShaderMaxVertexCount",
                    "the number of vertices",
                );
                self.within(
                    entry.mesh.max_primitives,
                    0..=256,
                    "Sm.MeshShaderMaxPrimitiveCount",
                    "the number of primitives",
                );
            }
            Stage::Amplification => self.threads(entry, [128; 3], 128),
            Stage::Geometry => self.geometry(entry),
            Stage::Hull => {
                self.hull(entry);
                self.tessellation(entry, "Sm.HSInputControlPointCountRange");
            }
            Stage::Domain => self.tessellation(entry, "Sm.DSInputControlPointCountRange"),
            _ => {}
        }
        if self.module.functions[entry.function].body.is_some() {
            self.compatibility(entry, compatibility.functions[entry.function.index()]);
        } else if self.require(
            entry.stage == Stage::Hull,
            "Meta.EntryFunction",
            "its function has no body",
        ) {
            let inputs = entry.tessellation.input_control_points;
            let outputs = entry.tessellation.output_control_points;
            self.require(
                inputs >= outputs,
                "Sm.HullPassThruControlPointCountMatch",
                "it passes on more control points than it gets",
            );
            let scalars = super::signatures::scalars(entry.signature(SignatureKind::Output))
                .saturating_mul(outputs.into());
            self.require_within(
                scalars,
                0..=3968,
                "Sm.OutputControlPointsTotalScalars",
                "the number of scalars in all control points",
            );
        }
    }

    fn within(&mut self, value: u32, range: RangeInclusive<u64>, rule: &'static str, what: &str) {
        self.require_within(value.into(), range, rule, what);
    }

    fn threads(&mut self, entry: &Entry, most: [u64; 3], most_in_all: u64) {
        for (axis, what) in [
            "the number of threads in X",
            "the number of threads in Y",
            "the number of threads in Z",
        ]
        .iter()
        .enumerate()
        {
            self.within(
                entry.threads[axis],
                1..=most[axis],
                "Sm.ThreadGroupChannelRange",
                what,
            );
        }
        let threads = entry.threads.iter().fold(1_u64, |product, &count| {
            product.saturating_mul(count.into())
        });
        self.require_within(
            threads,
            0..=most_in_all,
            "Sm.MaxTheadGroup",
            "the number of threads in a group",
        );
    }

    fn wave_size(&mut self, entry: &Entry) {
        let WaveSize {
            min,
            max,
            preferred,
        } = entry.wave_size;
        let is_size =
            |size: u32| size == 0 || (size.is_power_of_two() && (4..=128).contains(&size));
        let (rule, message) = match () {
            _ if min == 0 && max == 0 && preferred == 0 => return,
            _ if min == 0 => (
                "Sm.WaveSizeAllZeroWhenUndefined",
                "a range of wave sizes needs a minimum",
            ),
            _ if !is_size(min) || !is_size(max) || (!is_size(preferred) && min != max) => (
                "Sm.WaveSizeValue",
                "a wave size is a power of two from 4 to 128",
            ),
            _ if max == 0 && preferred != 0 => (
                "Sm.WaveSizeMaxAndPreferredZeroWhenNoRange",
                "only a range of wave sizes has a preferred one",
            ),
            _ if max != 0 && max < min => (
                "Sm.WaveSizeMaxGreaterThanMin",
                "the greatest wave size is below the least",
            ),
            _ if max > min && preferred != 0 && !(min..=max).contains(&preferred) => (
                "Sm.WaveSizePreferredInRange",
                "the preferred wave size is outside the range",
            ),
            _ if entry.stage != Stage::Compute && !entry.is_node() => (
                "Sm.WaveSizeOnComputeOrNode",
                "only a compute or node shader has a wave size",
            ),
            _ => return,
        };
        self.report(rule, message);
    }

    fn geometry(&mut self, entry: &Entry) {
        let state = entry.geometry;
        self.within(
            state.max_vertices,
            0..=1024,
            "Sm.GSOutputVertexCountRange",
            "the number of output vertices",
        );
        self.within(
            state.instances,
            1..=32,
            "Sm.GSInstanceCountRange",
            "the number of instances",
        );
        let has_output = streams_of(entry) != 0 && matches!(state.output_topology, 1 | 3 | 5);
        self.require(
            has_output,
            "Sm.GSValidOutputPrimitiveTopology",
            "it needs a stream of points (1), line strips (3) or triangle strips (5)",
        );
        let has_input = state.input_primitive == 0 || vertices_of(state.input_primitive) != 0;
        self.require(
            has_input,
            "Sm.GSValidInputPrimitive",
            "its input primitive is unknown",
        );
    }

    fn hull(&mut self, entry: &Entry) {
        let state = entry.tessellation;
        let line = 2;
        let triangles = 3..=4;
        let has_points =
            state.input_control_points != 0 || entry.signature(SignatureKind::Input).is_empty();
        self.require(
            has_points,
            "Sm.ZeroHSInputControlPointWithInput",
            "it has inputs but no input control points",
        );
        self.within(
            state.output_control_points,
            1..=CONTROL_POINTS,
            "Sm.OutputControlPointCountRange",
            "the number of output control points",
        );
        self.require(
            state.partitioning != 0,
            "Meta.TessellatorPartition",
            "it has no partitioning",
        );
        self.require(
            !matches!(state.output_primitive, 0 | 5),
            "Meta.TessellatorOutputPrimitive",
            "it has no output primitive",
        );
        let is_wild = state.max_factor.clamp(1.0, 64.0).to_bits() != state.max_factor.to_bits();
        self.require(
            !is_wild,
            "Meta.MaxTessFactor",
            "the greatest tessellation factor must be from 1 to 64",
        );
        match state.domain {
            ISOLINE => self.require(
                !triangles.contains(&state.output_primitive),
                "Sm.IsoLineOutputPrimitiveMismatch",
                "an isoline domain cannot give triangles",
            ),
            _ => self.require(
                state.output_primitive != line,
                "Sm.TriOutputPrimitiveMismatch",
                "only an isoline domain gives lines",
            ),
        };
    }

    /// What hull and domain shaders share.
    fn tessellation(&mut self, entry: &Entry, points_rule: &'static str) {
        self.within(
            entry.tessellation.input_control_points,
            0..=CONTROL_POINTS,
            points_rule,
            "the number of input control points",
        );
        let (edges, insides) = match entry.tessellation.domain {
            ISOLINE => (2, 0),
            TRIANGLE => (3, 1),
            QUAD => (4, 2),
            _ => {
                return self.report(
                    "Sm.ValidDomain",
                    "its domain must be isoline (1), triangle (2) or quad (3)",
                );
            }
        };
        for (kind, rows, rule) in [
            (
                SemanticKind::TessFactor,
                edges,
                "Sm.TessFactorSizeMatchDomain",
            ),
            (
                SemanticKind::InsideTessFactor,
                insides,
                "Sm.InsideTessFactorSizeMatchDomain",
            ),
        ] {
            let mut factors = entry
                .signature(SignatureKind::PatchOrPrimitive)
                .iter()
                .filter(|element| element.kind == kind)
                .peekable();
            if entry.stage == Stage::Hull && rows != 0 && factors.peek().is_none() {
                self.report(
                    "Sm.TessFactorForDomain",
                    &format!("it must write {}", kind.name()),
                );
            }
            if factors.any(|element| element.rows != rows || element.columns > 1) {
                self.report(
                    rule,
                    &format!(
                        "in this domain {} has {rows} rows of one column",
                        kind.name()
                    ),
                );
            }
        }
    }

    fn compatibility(&mut self, entry: &Entry, needs: Needs) {
        let stage = entry.stage;
        let [x, y, z] = entry.threads;
        // A call that is wrong by itself has been reported where it stands.
        let is_explained = self
            .findings
            .iter()
            .any(|finding| finding.diagnostic.code.starts_with("Sm.Opcode"));
        if !needs.stages.has(stage) && !is_explained {
            let is_old =
                !self.program.validator_version.at_least(1, 8) && stage.has_thread_groups();
            let message = "it uses, or calls a function that uses, what its stage lacks";
            if is_old {
                let help = "derivatives in this stage need validator version 1.8";
                self.report_with_help("Sm.IncompatibleStage", message, help);
            } else {
                self.report("Sm.IncompatibleStage", message);
            }
        }
        if !is_explained && !self.has_model(needs.minor) {
            self.report(
                "Sm.IncompatibleShaderModel",
                &format!("what it uses needs shader model 6.{}", needs.minor),
            );
        }
        if needs.flags.contains(ShaderFlags::USES_DERIVATIVES) && stage.has_thread_groups() {
            match stage {
                Stage::Node => self.require(
                    entry.node.launch != THREAD_LAUNCH,
                    "Sm.IncompatibleDerivLaunch",
                    "a thread-launch node has no derivatives",
                ),
                _ => self.require(
                    self.has_model(6),
                    "Sm.IncompatibleDerivInComputeShaderModel",
                    "derivatives in this stage need shader model 6.6",
                ),
            };
            let has_quads = if (y, z) == (1, 1) {
                x % 4 == 0
            } else {
                x % 2 == 0 && y % 2 == 0
            };
            self.require(
                has_quads,
                "Sm.IncompatibleThreadGroupDim",
                "derivatives need a multiple of 4 threads in one row, or even counts in X and Y",
            );
        }
        let has_group = stage.has_thread_groups()
            && (stage != Stage::Node || entry.node.launch != THREAD_LAUNCH);
        let needs_group = needs.flags.contains(ShaderFlags::REQUIRES_GROUP);
        self.require(
            has_group || !needs_group,
            "Sm.IncompatibleRequiresGroup",
            "it uses groupshared memory or a group barrier, but has no thread group",
        );
    }
}
