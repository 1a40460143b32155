//! Facts about DXIL, as tables: operations, stages, resources and semantics, and the `!dx.*`
//! metadata.

/// An enum numbered from 0, with a name for each member.
macro_rules! numbered {
    ($(#[$doc:meta])* $enum:ident { $($(#[$member_doc:meta])* $member:ident $name:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $enum { $($(#[$member_doc])* $member),* }

        #[allow(dead_code)]
        impl $enum {
            pub const ALL: &[$enum] = &[$($enum::$member),*];

            pub fn from_number(number: u32) -> Option<$enum> {
                Self::ALL.get(number as usize).copied()
            }

            /// The member with this name, in any case.
            pub fn from_name(name: &str) -> Option<$enum> {
                Self::ALL.iter().copied().find(|member| member.name().eq_ignore_ascii_case(name))
            }

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

pub mod analysis;
pub mod root_signature;
pub mod shader_info;

mod declare;
mod dialect;
mod flags;
mod op_classes;
mod ops;
mod packing;
mod phase;
mod program;
mod resource;
mod semantic;
mod stage;

pub use declare::*;
pub use dialect::Dialect;
pub use flags::*;
pub use op_classes::*;
pub use ops::*;
pub use packing::*;
pub use phase::Phase;
pub use program::*;
pub use resource::*;
pub use semantic::*;
pub use stage::*;
