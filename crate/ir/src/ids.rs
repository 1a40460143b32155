//! The typed ids by which everything in a module is named.
//!
//! An id is a dense index from 0, so it keys a `PrimaryMap`, a `SecondaryMap` or an `EntitySet`.

use std::fmt;
use std::num::NonZeroU32;

use cranelift_entity::EntityRef;

/// The low bits that a `Value` uses for its kind. In an id they are 1, so that it is never zero.
pub(crate) const TAG_BITS: u32 = 3;

/// Declares id types. An `Option` of one is four bytes too.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU32);

        impl $name {
            #[inline]
            pub const fn new(index: usize) -> $name {
                $name(NonZeroU32::new((index as u32) << TAG_BITS | 1).expect("the low bit is set"))
            }

            #[inline]
            pub const fn index(self) -> usize {
                (self.0.get() >> TAG_BITS) as usize
            }
        }

        impl EntityRef for $name {
            #[inline]
            fn new(index: usize) -> $name {
                $name::new(index)
            }

            #[inline]
            fn index(self) -> usize {
                $name::index(self)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                write!(formatter, "{}({})", stringify!($name), self.index())
            }
        }
    )*};
}

ids! {
    /// An interned string of bytes.
    Symbol,
    TypeId,
    ConstId,
    GlobalId,
    FuncId,
    /// A metadata node, string or constant.
    MdId,
    /// The `!kind !node` pairs of an instruction, function or global.
    AttachmentsId,
    /// The attributes of one function, result or parameter.
    AttrSetId,
    /// The attribute sets of a function or a call: the function's, the result's, then each
    /// parameter's.
    AttrListId,
    CallSiteId,
    /// An argument of the function whose body it is in.
    ArgId,
    BlockId,
    InstId,
    /// An operand's place in its body's pool.
    Slot,
}
