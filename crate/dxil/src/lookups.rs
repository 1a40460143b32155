//! The lookups that the enums which DXIL numbers have in common.

/// Gives an enum the lookups that `strum` derives as methods of its own, so that its users need
/// neither `strum` nor its traits.
macro_rules! lookups {
    ($enum:ident) => {
        impl $enum {
            /// Every member, by ascending number.
            pub const ALL: &[$enum] = <$enum as strum::VariantArray>::VARIANTS;

            pub fn from_number(number: u32) -> Option<$enum> {
                Self::from_repr(number as usize)
            }

            /// The member with this name, in any case.
            pub fn from_name(name: &str) -> Option<$enum> {
                name.parse().ok()
            }

            pub fn name(self) -> &'static str {
                self.into()
            }
        }
    };
}

pub(crate) use lookups;
