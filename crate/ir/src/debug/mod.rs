//! Debug information, which has two forms.
//!
//! Text and bitcode have it *spelled out*, as LLVM does: `!dbg` attachments, calls of `llvm.dbg.*`
//! or `#dbg_*` records, and named metadata. [`lift`] moves all that to where no pass looks, so the
//! code cannot depend on it:
//!
//! | What | Where it is kept |
//! |---|---|
//! | An instruction's `!DILocation` | In its span, which a builder gives to what replaces it |
//! | Where a variable is | In a [`Record`] between two instructions, whose value is no use |
//! | The compile unit and the sources | In the module's [`DebugInfo`] |

mod check;
pub mod dwarf;
mod edits;
mod forms;
pub(crate) mod info;
mod inlining;
mod nodes;
mod pieces;
pub(crate) mod records;
pub mod schema;
pub(crate) mod settle;
mod unit;

pub use check::check;
pub use forms::{COMPILE_UNITS, find, lift, spelled_out, strip};
pub use info::DebugInfo;
pub use inlining::InlinedLocations;
pub use nodes::{Argument, location_of, with_location};
pub use pieces::Piece;
pub use records::{Record, RecordKind};
pub use unit::{SOURCE_ARGUMENTS, SOURCE_CONTENTS, SOURCE_DEFINES, SOURCE_MAIN_FILE};
