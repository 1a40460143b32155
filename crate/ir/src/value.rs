//! An operand, in four bytes.

use std::num::NonZeroU32;

use smallvec::SmallVec;

use crate::ids::{ArgId, BlockId, ConstId, InstId, MdId, TAG_BITS};

/// A short list of operands or lanes.
pub type Values = SmallVec<[Value; 8]>;

/// Globals and functions are constants. A value that is passed for a `metadata` parameter stands
/// for itself, wrapped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(NonZeroU32);

macro_rules! kinds {
    ($($tag:literal $kind:ident $id:ident $getter:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ValueKind { $($kind($id)),* }

        impl Value {
            #[inline]
            pub fn kind(self) -> ValueKind {
                match self.tag() {
                    $($tag => ValueKind::$kind($id::new(self.index())),)*
                    _ => ValueKind::Const(ConstId::new(self.index())),
                }
            }

            $(#[inline]
            pub fn $getter(self) -> Option<$id> {
                (self.tag() == $tag).then(|| $id::new(self.index()))
            })*
        }

        $(impl From<$id> for Value {
            #[inline]
            fn from(id: $id) -> Value {
                let bits = (id.index() as u32) << TAG_BITS | $tag;
                Value(NonZeroU32::new(bits).expect("no tag is zero"))
            }
        })*
    };
}

kinds! {
    1 Inst InstId as_inst;
    2 Arg ArgId as_arg;
    3 Block BlockId as_block;
    4 Const ConstId as_const;
    5 Metadata MdId as_metadata;
}

impl Value {
    #[inline]
    fn tag(self) -> u32 {
        self.0.get() & ((1 << TAG_BITS) - 1)
    }

    #[inline]
    fn index(self) -> usize {
        (self.0.get() >> TAG_BITS) as usize
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.kind().fmt(formatter)
    }
}
