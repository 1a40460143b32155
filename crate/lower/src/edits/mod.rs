//! The passes that only finished DXIL goes through. They bring all that follows from its code up to
//! date, since someone may have edited the text. What was not edited keeps its meaning.

pub mod declarations;
pub mod intrinsics;
pub mod metadata;
