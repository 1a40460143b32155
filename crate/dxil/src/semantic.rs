//! Semantics, and what each means at each point where stages meet.

use strum::{EnumString, FromRepr, IntoStaticStr, VariantArray};

use crate::lookups::lookups;
use crate::stage::Stage;

/// How a pixel shader's input varies across a primitive.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumString,
    FromRepr,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Interpolation {
    #[strum(serialize = "")]
    Undefined,
    #[strum(serialize = "nointerpolation")]
    Constant,
    #[strum(serialize = "linear")]
    Linear,
    #[strum(serialize = "centroid")]
    LinearCentroid,
    #[strum(serialize = "noperspective")]
    LinearNoPerspective,
    #[strum(serialize = "noperspective centroid")]
    LinearNoPerspectiveCentroid,
    #[strum(serialize = "sample")]
    LinearSample,
    #[strum(serialize = "noperspective sample")]
    LinearNoPerspectiveSample,
}

lookups!(Interpolation);

impl Interpolation {
    pub fn is_per_sample(self) -> bool {
        matches!(self, Self::LinearSample | Self::LinearNoPerspectiveSample)
    }
}

/// One of an entry's three signatures.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumString,
    FromRepr,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum SignatureKind {
    Input,
    Output,
    #[strum(serialize = "patch constant or primitive")]
    PatchOrPrimitive,
}

lookups!(SignatureKind);

/// A signature of a stage, under DXC's name.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumString,
    FromRepr,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum SignaturePoint {
    #[strum(serialize = "VSIn")]
    VsIn,
    #[strum(serialize = "VSOut")]
    VsOut,
    #[strum(serialize = "HSCPIn")]
    HsIn,
    #[strum(serialize = "HSCPOut")]
    HsOut,
    #[strum(serialize = "PCOut")]
    PatchOut,
    #[strum(serialize = "DSIn")]
    PatchIn,
    #[strum(serialize = "DSCPIn")]
    DsIn,
    #[strum(serialize = "DSOut")]
    DsOut,
    #[strum(serialize = "GSVIn")]
    GsIn,
    #[strum(serialize = "GSOut")]
    GsOut,
    #[strum(serialize = "PSIn")]
    PsIn,
    #[strum(serialize = "PSOut")]
    PsOut,
    #[strum(serialize = "CSIn")]
    CsIn,
    #[strum(serialize = "MSIn")]
    MsIn,
    #[strum(serialize = "MSOut")]
    MsOut,
    #[strum(serialize = "MSPOut")]
    PrimitiveOut,
    #[strum(serialize = "ASIn")]
    AsIn,
}

lookups!(SignaturePoint);

impl SignaturePoint {
    pub fn of(stage: Stage, signature: SignatureKind) -> Option<SignaturePoint> {
        // Each list is indexed by `SignatureKind`.
        let points: &[SignaturePoint] = match stage {
            Stage::Vertex => &[Self::VsIn, Self::VsOut],
            Stage::Hull => &[Self::HsIn, Self::HsOut, Self::PatchOut],
            Stage::Domain => &[Self::DsIn, Self::DsOut, Self::PatchIn],
            Stage::Geometry => &[Self::GsIn, Self::GsOut],
            Stage::Pixel => &[Self::PsIn, Self::PsOut],
            Stage::Compute => &[Self::CsIn],
            Stage::Mesh => &[Self::MsIn, Self::MsOut, Self::PrimitiveOut],
            Stage::Amplification => &[Self::AsIn],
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

impl Interpretation {
    /// Whether the element stands in its signature without a row and a column.
    pub fn is_unpacked(self) -> bool {
        matches!(self, Self::NotPacked | Self::Shadow)
    }
}

macro_rules! semantics {
    ($($kind:ident $name:literal since $since:literal {
        $($interpretation:ident at $($point:ident)|+),*
    })*) => {
        /// A system value, under its canonical name, or a user's semantic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(EnumString, FromRepr, IntoStaticStr, VariantArray)]
        #[strum(ascii_case_insensitive)]
        pub enum SemanticKind { $(#[strum(serialize = $name)] $kind),* }

        impl SemanticKind {
            /// What it means at `point` in shader model 6.`minor`.
            pub fn interpretation(self, point: SignaturePoint, minor: u32) -> Interpretation {
                match (self, point, minor) {
                    $($((SemanticKind::$kind, $(SignaturePoint::$point)|+, $since..) => {
                        Interpretation::$interpretation
                    })*)*
                    _ => Interpretation::Unavailable,
                }
            }
        }
    };
}

// The rows are in the order that metadata numbers them. Each has the name, the minor number of the
// first shader model, and what the semantic means at each point where it is available.
semantics! {
    Arbitrary "" since 0 {
        Arbitrary at VsIn | VsOut | HsIn | HsOut | PatchOut | PatchIn | DsIn | DsOut
            | GsIn | GsOut | PsIn | MsOut | PrimitiveOut
    }
    VertexId "SV_VertexID" since 0 { SystemValue at VsIn }
    InstanceId "SV_InstanceID" since 0 {
        SystemValue at VsIn,
        Arbitrary at VsOut | HsIn | HsOut | DsIn | DsOut | GsIn | GsOut | PsIn
    }
    Position "SV_Position" since 0 {
        Arbitrary at VsIn | PatchOut | PatchIn,
        SystemValue at VsOut | HsIn | HsOut | DsIn | DsOut | GsIn | GsOut | PsIn | MsOut
    }
    RenderTargetArrayIndex "SV_RenderTargetArrayIndex" since 0 {
        Arbitrary at VsIn | PatchOut | PatchIn,
        SystemValue at VsOut | HsIn | HsOut | DsIn | DsOut | GsIn | GsOut | PsIn | PrimitiveOut
    }
    ViewportArrayIndex "SV_ViewportArrayIndex" since 0 {
        Arbitrary at VsIn | PatchOut | PatchIn,
        SystemValue at VsOut | HsIn | HsOut | DsIn | DsOut | GsIn | GsOut | PsIn | PrimitiveOut
    }
    ClipDistance "SV_ClipDistance" since 0 {
        Arbitrary at VsIn | PatchOut | PatchIn,
        ClipCull at VsOut | HsIn | HsOut | DsIn | DsOut | GsIn | GsOut | PsIn | MsOut
    }
    CullDistance "SV_CullDistance" since 0 {
        Arbitrary at VsIn | PatchOut | PatchIn,
        ClipCull at VsOut | HsIn | HsOut | DsIn | DsOut | GsIn | GsOut | PsIn | MsOut
    }
    OutputControlPointId "SV_OutputControlPointID" since 0 {}
    DomainLocation "SV_DomainLocation" since 0 { NotInSignature at PatchIn }
    PrimitiveId "SV_PrimitiveID" since 0 {
        NotInSignature at PatchIn,
        Shadow at GsIn,
        Generated at GsOut | PsIn,
        SystemValue at PrimitiveOut
    }
    GsInstanceId "SV_GSInstanceID" since 0 {}
    SampleIndex "SV_SampleIndex" since 0 { Shadow at PsIn }
    IsFrontFace "SV_IsFrontFace" since 0 { Generated at GsOut | PsIn }
    Coverage "SV_Coverage" since 0 { NotInSignature at PsIn, NotPacked at PsOut }
    InnerCoverage "SV_InnerCoverage" since 0 { NotInSignature at PsIn }
    Target "SV_Target" since 0 { Target at PsOut }
    Depth "SV_Depth" since 0 { NotPacked at PsOut }
    DepthLessEqual "SV_DepthLessEqual" since 0 { NotPacked at PsOut }
    DepthGreaterEqual "SV_DepthGreaterEqual" since 0 { NotPacked at PsOut }
    StencilRef "SV_StencilRef" since 0 { NotPacked at PsOut }
    DispatchThreadId "SV_DispatchThreadID" since 0 { NotInSignature at CsIn | MsIn | AsIn }
    GroupId "SV_GroupID" since 0 { NotInSignature at CsIn | MsIn | AsIn }
    GroupIndex "SV_GroupIndex" since 0 { NotInSignature at CsIn | MsIn | AsIn }
    GroupThreadId "SV_GroupThreadID" since 0 { NotInSignature at CsIn | MsIn | AsIn }
    TessFactor "SV_TessFactor" since 0 { TessFactor at PatchOut | PatchIn }
    InsideTessFactor "SV_InsideTessFactor" since 0 { TessFactor at PatchOut | PatchIn }
    ViewId "SV_ViewID" since 1 { NotInSignature at VsIn | PatchIn | PsIn | MsIn }
    Barycentrics "SV_Barycentrics" since 1 { NotPacked at PsIn }
    ShadingRate "SV_ShadingRate" since 4 {
        SystemValue at VsOut | HsIn | HsOut | DsIn | DsOut | GsIn | GsOut | PsIn | PrimitiveOut
    }
    CullPrimitive "SV_CullPrimitive" since 0 { NotInSignature at PsIn, NotPacked at PrimitiveOut }
    StartVertexLocation "SV_StartVertexLocation" since 8 { NotInSignature at VsIn }
    StartInstanceLocation "SV_StartInstanceLocation" since 8 { NotInSignature at VsIn }
}

lookups!(SemanticKind);

impl SemanticKind {
    pub fn is_depth(self) -> bool {
        matches!(
            self,
            Self::Depth | Self::DepthLessEqual | Self::DepthGreaterEqual
        )
    }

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
