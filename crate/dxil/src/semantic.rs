//! Semantics, and what each means at each point where stages meet.

use super::stage::Stage;

numbered! {
    /// A system value, under its canonical name, or a user's semantic.
    SemanticKind {
        Arbitrary "", VertexId "SV_VertexID", InstanceId "SV_InstanceID", Position "SV_Position",
        RenderTargetArrayIndex "SV_RenderTargetArrayIndex", ViewportArrayIndex "SV_ViewportArrayIndex",
        ClipDistance "SV_ClipDistance", CullDistance "SV_CullDistance",
        OutputControlPointId "SV_OutputControlPointID", DomainLocation "SV_DomainLocation",
        PrimitiveId "SV_PrimitiveID", GsInstanceId "SV_GSInstanceID", SampleIndex "SV_SampleIndex",
        IsFrontFace "SV_IsFrontFace", Coverage "SV_Coverage", InnerCoverage "SV_InnerCoverage", Target "SV_Target",
        Depth "SV_Depth", DepthLessEqual "SV_DepthLessEqual", DepthGreaterEqual "SV_DepthGreaterEqual",
        StencilRef "SV_StencilRef", DispatchThreadId "SV_DispatchThreadID", GroupId "SV_GroupID",
        GroupIndex "SV_GroupIndex", GroupThreadId "SV_GroupThreadID", TessFactor "SV_TessFactor",
        InsideTessFactor "SV_InsideTessFactor", ViewId "SV_ViewID", Barycentrics "SV_Barycentrics",
        ShadingRate "SV_ShadingRate", CullPrimitive "SV_CullPrimitive",
        StartVertexLocation "SV_StartVertexLocation", StartInstanceLocation "SV_StartInstanceLocation",
    }
}

numbered! {
    /// How a pixel shader's input varies across a primitive.
    Interpolation {
        Undefined "", Constant "nointerpolation", Linear "linear", LinearCentroid "centroid",
        LinearNoPerspective "noperspective", LinearNoPerspectiveCentroid "noperspective centroid",
        LinearSample "sample", LinearNoPerspectiveSample "noperspective sample",
    }
}

impl Interpolation {
    pub fn is_per_sample(self) -> bool {
        self >= Interpolation::LinearSample
    }
}

numbered! {
    /// One of an entry's three signatures.
    SignatureKind { Input "input", Output "output", PatchOrPrimitive "patch constant or primitive" }
}

numbered! {
    /// A signature of a stage, under DXC's name.
    SignaturePoint {
        VsIn "VSIn", VsOut "VSOut", HsIn "HSCPIn", HsOut "HSCPOut", PatchOut "PCOut", PatchIn "DSIn", DsIn "DSCPIn",
        DsOut "DSOut", GsIn "GSVIn", GsOut "GSOut", PsIn "PSIn", PsOut "PSOut", CsIn "CSIn", MsIn "MSIn",
        MsOut "MSOut", PrimitiveOut "MSPOut", AsIn "ASIn",
    }
}

impl SignaturePoint {
    pub fn of(stage: Stage, signature: SignatureKind) -> Option<SignaturePoint> {
        use SignaturePoint::*;
        let points: &[SignaturePoint] = match stage {
            Stage::Vertex => &[VsIn, VsOut],
            Stage::Hull => &[HsIn, HsOut, PatchOut],
            Stage::Domain => &[DsIn, DsOut, PatchIn],
            Stage::Geometry => &[GsIn, GsOut],
            Stage::Pixel => &[PsIn, PsOut],
            Stage::Compute => &[CsIn],
            Stage::Mesh => &[MsIn, MsOut, PrimitiveOut],
            Stage::Amplification => &[AsIn],
            _ => &[],
        };
        points.get(signature as usize).copied()
    }
}

/// What a semantic means at a signature point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpretation {
    /// It may not be used there.
    Unavailable,
    SystemValue,
    /// A system-generated value, packed last in its row.
    Generated,
    /// It is the user's own, whatever its name.
    Arbitrary,
    /// An operation reads it, and it has no element.
    NotInSignature,
    /// It has an element but no row.
    NotPacked,
    /// A render target, in the row of its index.
    Target,
    TessFactor,
    /// An operation reads it, and it has an element without a row.
    Shadow,
    ClipCull,
}

/// For each [`SemanticKind`], a letter for each [`SignaturePoint`]; `interpretation` is the key.
/// Columns are vertex (in, out), hull (in, out, patch), domain (patch, in, out), geometry, pixel,
/// compute, mesh, amplification.
static INTERPRETATIONS: [[u8; 17]; 33] = [
    *b"aaaaaaaaaaa...aa.", // Arbitrary
    *b"s................", // VertexID
    *b"saaa..aaaaa......", // InstanceID
    *b"asssaasssss...s..", // Position
    *b"asssaasssss....s.", // RenderTargetArrayIndex
    *b"asssaasssss....s.", // ViewportArrayIndex
    *b"acccaaccccc...c..", // ClipDistance
    *b"acccaaccccc...c..", // CullDistance
    *b".................", // OutputControlPointID
    *b".....o...........", // DomainLocation
    *b".....o..hgg....s.", // PrimitiveID
    *b".................", // GSInstanceID
    *b"..........h......", // SampleIndex
    *b".........gg......", // IsFrontFace
    *b"..........on.....", // Coverage
    *b"..........o......", // InnerCoverage
    *b"...........t.....", // Target
    *b"...........n.....", // Depth
    *b"...........n.....", // DepthLessEqual
    *b"...........n.....", // DepthGreaterEqual
    *b"...........n.....", // StencilRef
    *b"............oo..o", // DispatchThreadID
    *b"............oo..o", // GroupID
    *b"............oo..o", // GroupIndex
    *b"............oo..o", // GroupThreadID
    *b"....ff...........", // TessFactor
    *b"....ff...........", // InsideTessFactor
    *b"o....o....o..o...", // ViewID
    *b"..........n......", // Barycentrics
    *b".sss..sssss....s.", // ShadingRate
    *b"..........o....n.", // CullPrimitive
    *b"o................", // StartVertexLocation
    *b"o................", // StartInstanceLocation
];

impl SemanticKind {
    /// The kind of a semantic without its index. `None` for an unknown name that starts with `SV_`.
    pub fn of_name(name: &str) -> Option<SemanticKind> {
        let is_system = name
            .get(..3)
            .is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_"));
        if is_system {
            SemanticKind::from_name(name)
        } else {
            Some(SemanticKind::Arbitrary)
        }
    }

    /// What it means at `point` in shader model 6.`minor`.
    pub fn interpretation(self, point: SignaturePoint, minor: u32) -> Interpretation {
        let since = match self {
            SemanticKind::ViewId | SemanticKind::Barycentrics => 1,
            SemanticKind::ShadingRate => 4,
            SemanticKind::StartVertexLocation | SemanticKind::StartInstanceLocation => 8,
            _ => 0,
        };
        match INTERPRETATIONS[self as usize][point as usize] {
            _ if minor < since => Interpretation::Unavailable,
            b'a' => Interpretation::Arbitrary,
            b's' => Interpretation::SystemValue,
            b'g' => Interpretation::Generated,
            b'c' => Interpretation::ClipCull,
            b't' => Interpretation::Target,
            b'f' => Interpretation::TessFactor,
            b'h' => Interpretation::Shadow,
            b'n' => Interpretation::NotPacked,
            b'o' => Interpretation::NotInSignature,
            _ => Interpretation::Unavailable,
        }
    }
}

/// Splits `TEXCOORD3` into its name and index. An index that overflows stays in the name.
pub fn split_semantic(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|c: char| c.is_ascii_digit());
    semantic[name.len()..]
        .parse()
        .map_or((semantic, 0), |index| (name, index))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_semantic_means_different_things_at_different_points() {
        let position = SemanticKind::of_name(split_semantic("sv_position0").0).unwrap();
        let points = [
            SignaturePoint::VsIn,
            SignaturePoint::PsIn,
            SignaturePoint::PsOut,
        ];
        let expected = [
            Interpretation::Arbitrary,
            Interpretation::SystemValue,
            Interpretation::Unavailable,
        ];
        assert_eq!(
            points.map(|point| position.interpretation(point, 0)),
            expected
        );
        assert_eq!(SemanticKind::of_name("SV_Nothing"), None);
    }
}
