//! The shader flags of `!dx.entryPoints`, and the feature bits that SFI0 and RDAT hold.

use bitflags::bitflags;

/// A set of shader flags, as metadata numbers them. It keeps bits that have no name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShaderFlags(pub u64);

struct Row {
    flag: ShaderFlags,
    name: &'static str,
    /// The bit of the feature that it asks of the device, or 0.
    feature: u64,
}

macro_rules! shader_flags {
    ($($flag:ident = bit $bit:literal, $name:literal $(, feature $feature:literal)?;)*) => {
        bitflags! {
            impl ShaderFlags: u64 { $(const $flag = 1 << $bit;)* }
        }

        static ROWS: &[Row] =
            &[$(Row { flag: ShaderFlags::$flag, name: $name, feature: 0 $(| 1 << $feature)? }),*];
    };
}

shader_flags! {
    DISABLE_OPTIMIZATIONS = bit 0, "optimizations disabled";
    DISABLE_MATH_REFACTORING = bit 1, "math refactoring disabled";
    DOUBLES = bit 2, "doubles", feature 0;
    EARLY_DEPTH_STENCIL = bit 3, "early depth and stencil";
    RAW_AND_STRUCTURED_BUFFERS = bit 4, "raw and structured buffers";
    LOW_PRECISION = bit 5, "low precision", feature 4;
    DOUBLE_EXTENSIONS = bit 6, "double extensions", feature 5;
    MSAD = bit 7, "msad", feature 6;
    ALL_RESOURCES_BOUND = bit 8, "all resources bound";
    VIEWPORT_AND_TARGET_INDEX = bit 9, "viewport or target index before the rasterizer", feature 13;
    INNER_COVERAGE = bit 10, "inner coverage", feature 10;
    STENCIL_REF = bit 11, "stencil reference", feature 9;
    TILED_RESOURCES = bit 12, "tiled resources", feature 8;
    TYPED_UAV_LOAD_FORMATS = bit 13, "additional typed UAV load formats", feature 11;
    LEVEL_9_COMPARISON_FILTERING = bit 14, "level 9 comparison filtering", feature 7;
    MANY_UAVS = bit 15, "64 UAVs", feature 3;
    UAVS_AT_EVERY_STAGE = bit 16, "UAVs at every stage", feature 2;
    SHADER_MODEL_4_BUFFERS = bit 17, "shader model 4 compute buffers", feature 1;
    ROVS = bit 18, "rasterizer ordered views", feature 12;
    WAVE_OPS = bit 19, "wave operations", feature 14;
    INT64 = bit 20, "64-bit integers", feature 15;
    VIEW_ID = bit 21, "view id", feature 16;
    BARYCENTRICS = bit 22, "barycentrics", feature 17;
    NATIVE_LOW_PRECISION = bit 23, "native 16-bit types";
    SHADING_RATE = bit 24, "shading rate", feature 19;
    RAY_TRACING_1_1 = bit 25, "ray tracing 1.1", feature 20;
    SAMPLER_FEEDBACK = bit 26, "sampler feedback", feature 21;
    ATOMIC_64_ON_TYPED = bit 27, "64-bit atomics on typed resources", feature 22;
    ATOMIC_64_ON_GROUPSHARED = bit 28, "64-bit atomics on groupshared memory", feature 23;
    DERIVATIVES_IN_MESH = bit 29, "derivatives in mesh and amplification shaders", feature 24;
    RESOURCE_HEAP = bit 30, "resource heap indexing", feature 25;
    SAMPLER_HEAP = bit 31, "sampler heap indexing", feature 26;
    ATOMIC_64_ON_HEAP = bit 32, "64-bit atomics on heap resources", feature 28;
    RESOURCES_MAY_NOT_ALIAS = bit 33, "resources may not alias";
    ADVANCED_TEXTURE_OPS = bit 34, "advanced texture operations", feature 29;
    WRITABLE_MSAA = bit 35, "writable multisampled textures", feature 30;
    RESERVED = bit 36, "reserved";
    COMPARE_GRADIENT_OR_BIAS = bit 37, "comparison with gradient or bias", feature 31;
    EXTENDED_COMMAND_INFO = bit 38, "extended command information", feature 32;
    USES_DERIVATIVES = bit 39, "uses derivatives", feature 40;
    REQUIRES_GROUP = bit 40, "requires a thread group", feature 41;
}

/// `LOW_PRECISION` asks for one of these two features, as `NATIVE_LOW_PRECISION` decides.
const MINIMUM_PRECISION_FEATURE: u64 = 1 << 4;
const NATIVE_16_BIT_FEATURE: u64 = 1 << 18;

impl ShaderFlags {
    /// What the device must offer: the word of SFI0, and of a function in RDAT.
    pub fn features(self) -> u64 {
        let features = self.rows().fold(0, |features, row| features | row.feature);
        if self.contains(Self::LOW_PRECISION | Self::NATIVE_LOW_PRECISION) {
            return (features & !MINIMUM_PRECISION_FEATURE) | NATIVE_16_BIT_FEATURE;
        }
        features
    }

    /// The name of each flag that is set.
    pub fn names(self) -> Vec<&'static str> {
        self.rows().map(|row| row.name).collect()
    }

    fn rows(self) -> impl Iterator<Item = &'static Row> {
        ROWS.iter().filter(move |row| self.contains(row.flag))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn low_precision_is_one_of_two_features() {
        let flags = ShaderFlags::LOW_PRECISION
            | ShaderFlags::DOUBLES
            | ShaderFlags::RAW_AND_STRUCTURED_BUFFERS;
        assert_eq!(flags.features(), 0x11);
        assert_eq!(
            (flags | ShaderFlags::NATIVE_LOW_PRECISION).features(),
            0x40001
        );
        assert_eq!(ShaderFlags::NATIVE_LOW_PRECISION.features(), 0);
        assert_eq!(
            flags.names(),
            ["doubles", "raw and structured buffers", "low precision"]
        );
    }
}
