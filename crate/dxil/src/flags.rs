//! The shader flags of `!dx.entryPoints`, and the feature bits that SFI0 and RDAT hold.

use std::ops::{BitOr, BitOrAssign};

/// A set of shader flags, as metadata numbers them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShaderFlags(pub u64);

/// In the table, a flag that is no feature.
const NO: u8 = u8::MAX;

macro_rules! flags {
    ($($bit:literal $flag:ident $feature:tt $name:literal;)*) => {
        #[allow(dead_code)]
        impl ShaderFlags {
            $(pub const $flag: ShaderFlags = ShaderFlags(1 << $bit);)*
        }

        static FEATURE_BITS: &[u8] = &[$($feature),*];
        static NAMES: &str = concat!($($name, ";"),*);
    };
}

// Bit, constant, feature bit, name.
flags! {
    0 DISABLE_OPTIMIZATIONS NO "optimizations disabled";
    1 DISABLE_MATH_REFACTORING NO "math refactoring disabled";
    2 DOUBLES 0 "doubles";
    3 EARLY_DEPTH_STENCIL NO "early depth and stencil";
    4 RAW_AND_STRUCTURED_BUFFERS NO "raw and structured buffers";
    5 LOW_PRECISION 4 "low precision";
    6 DOUBLE_EXTENSIONS 5 "double extensions";
    7 MSAD 6 "msad";
    8 ALL_RESOURCES_BOUND NO "all resources bound";
    9 VIEWPORT_AND_TARGET_INDEX 13 "viewport or target index before the rasterizer";
    10 INNER_COVERAGE 10 "inner coverage";
    11 STENCIL_REF 9 "stencil reference";
    12 TILED_RESOURCES 8 "tiled resources";
    13 TYPED_UAV_LOAD_FORMATS 11 "additional typed UAV load formats";
    14 LEVEL_9_COMPARISON_FILTERING 7 "level 9 comparison filtering";
    15 MANY_UAVS 3 "64 UAVs";
    16 UAVS_AT_EVERY_STAGE 2 "UAVs at every stage";
    17 SHADER_MODEL_4_BUFFERS 1 "shader model 4 compute buffers";
    18 ROVS 12 "rasterizer ordered views";
    19 WAVE_OPS 14 "wave operations";
    20 INT64 15 "64-bit integers";
    21 VIEW_ID 16 "view id";
    22 BARYCENTRICS 17 "barycentrics";
    23 NATIVE_LOW_PRECISION NO "native 16-bit types";
    24 SHADING_RATE 19 "shading rate";
    25 RAY_TRACING_1_1 20 "ray tracing 1.1";
    26 SAMPLER_FEEDBACK 21 "sampler feedback";
    27 ATOMIC_64_ON_TYPED 22 "64-bit atomics on typed resources";
    28 ATOMIC_64_ON_GROUPSHARED 23 "64-bit atomics on groupshared memory";
    29 DERIVATIVES_IN_MESH 24 "derivatives in mesh and amplification shaders";
    30 RESOURCE_HEAP 25 "resource heap indexing";
    31 SAMPLER_HEAP 26 "sampler heap indexing";
    32 ATOMIC_64_ON_HEAP 28 "64-bit atomics on heap resources";
    33 RESOURCES_MAY_NOT_ALIAS NO "resources may not alias";
    34 ADVANCED_TEXTURE_OPS 29 "advanced texture operations";
    35 WRITABLE_MSAA 30 "writable multisampled textures";
    36 RESERVED NO "reserved";
    37 COMPARE_GRADIENT_OR_BIAS 31 "comparison with gradient or bias";
    38 EXTENDED_COMMAND_INFO 32 "extended command information";
    39 USES_DERIVATIVES 40 "uses derivatives";
    40 REQUIRES_GROUP 41 "requires a thread group";
}

impl ShaderFlags {
    /// Whether any of `flags` is set.
    pub fn contains(self, flags: ShaderFlags) -> bool {
        self.0 & flags.0 != 0
    }

    pub fn set(&mut self, flags: ShaderFlags, on: bool) {
        self.0 = if on {
            self.0 | flags.0
        } else {
            self.0 & !flags.0
        };
    }

    /// What the device must offer: the word of SFI0, and of a function in RDAT.
    pub fn features(self) -> u64 {
        let (minimum_precision, native_16_bit) = (1 << 4, 1 << 18);
        let set = FEATURE_BITS
            .iter()
            .enumerate()
            .filter(|&(bit, &feature)| self.0 >> bit & 1 != 0 && feature != NO);
        let features = set.fold(0, |features, (_, feature)| features | 1 << feature);
        let is_native =
            self.contains(Self::LOW_PRECISION) && self.contains(Self::NATIVE_LOW_PRECISION);
        if is_native {
            features ^ minimum_precision ^ native_16_bit
        } else {
            features
        }
    }

    /// The name of each flag that is set.
    pub fn names(self) -> Vec<&'static str> {
        NAMES
            .split_terminator(';')
            .enumerate()
            .filter(|(bit, _)| self.0 >> bit & 1 != 0)
            .map(|(_, name)| name)
            .collect()
    }
}

impl BitOr for ShaderFlags {
    type Output = ShaderFlags;

    fn bitor(self, other: ShaderFlags) -> ShaderFlags {
        ShaderFlags(self.0 | other.0)
    }
}

impl BitOrAssign for ShaderFlags {
    fn bitor_assign(&mut self, other: ShaderFlags) {
        self.0 |= other.0;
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
